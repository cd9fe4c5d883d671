"""Dice notation: reading it and rolling it."""
