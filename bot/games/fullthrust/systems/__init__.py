"""What a ship can carry: the kinds of system, their registry and their notation."""
