"""Terrain: a module for each kind, and a line for it in `registry`."""
