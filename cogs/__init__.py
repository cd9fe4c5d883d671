"""Discord only: read a command's options, call the referee, present the answer."""
