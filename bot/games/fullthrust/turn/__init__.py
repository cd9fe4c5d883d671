"""The ten phases of a turn."""
