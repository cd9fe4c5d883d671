"""Firing each game's ordinary weapons by its own rules, from a sheet or from a weapon's name alone."""
