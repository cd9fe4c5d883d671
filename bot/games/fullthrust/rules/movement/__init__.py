"""Moving the ships, and the special moves. The geometry of a move is in `model/`."""
