"""Damage sheets and other pages of boxes and figures."""
