"""Cloaks, ESGs, web, stasis and displacement."""
