"""The sequence of play: set-up, turns, impulses, breaks and victory."""
