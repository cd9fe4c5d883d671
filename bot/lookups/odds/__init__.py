"""Exact chances, for an expression or by name."""
