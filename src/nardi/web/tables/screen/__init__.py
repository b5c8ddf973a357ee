"""What each viewer is told at a table: the prompt, the choices with their prices, the result."""
