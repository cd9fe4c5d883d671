"""The course of a battle: fleets, the turn sequence, corrections and campaigns."""
