"""The commands and buttons of the tracker, for a game that is played elsewhere."""
