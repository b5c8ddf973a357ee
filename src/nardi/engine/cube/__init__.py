"""What results are worth: payoffs, the cube model and match equities."""
