"""Picture data in, image files out. Knows no game."""
