"""Suggested fire and the computer opponent. Both use only what their side may know."""
