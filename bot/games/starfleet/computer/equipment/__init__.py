"""How the computer uses each fitting, and fights it: a module each, and a line of the registry."""
