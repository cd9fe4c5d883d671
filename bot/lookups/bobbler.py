"""`/bobbler range`."""

from bot.games.fullthrust.weapons.bobbler import reach


def bobbler_range(bobbler_class: int, mass: int) -> str:
    return (
        f"**{reach(bobbler_class, mass)}** mu: 150 x class {bobbler_class} / MASS {mass}, rounded down "
        "(Bobbler, ruling)."
    )
