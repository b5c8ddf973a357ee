"""Every analysed decision as a row, and the questions that the rows answer."""
