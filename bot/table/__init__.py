"""The real bot on a simulated Discord (simcord), in a browser or from a script."""
