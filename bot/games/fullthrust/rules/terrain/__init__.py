"""Terrain, a module a kind. `passage.py` moves things through it, and `sight.py` fires through it."""
