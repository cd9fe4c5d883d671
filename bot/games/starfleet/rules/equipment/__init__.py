"""Fittings with rules of their own: a module each, and a line of the registry."""
