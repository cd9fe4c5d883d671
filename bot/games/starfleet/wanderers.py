"""Wanderer asteroid ships (RJD1.1)."""


def internals_scored(volley: int) -> int:
    """Asteroid armour ignores half of each volley; an odd point still counts (RJD1.1B2)."""
    return volley - volley // 2
