"""Reading, checking and entering orders."""
