"""Scenes as maps."""
