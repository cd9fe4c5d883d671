"""No map: keeps charges and timers for a game that is played elsewhere, with the games' own rule modules."""
