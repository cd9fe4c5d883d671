"""The orders of each fitting: a module each, and a line of the registry."""
