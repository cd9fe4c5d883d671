"""The ways to fight a turn that the computer chooses among."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Doctrine:
    """How a whole side fights one turn."""

    speed: int | None = None  # None is whatever arming leaves
    strike: int | None = None  # the range for which it holds its fire; None is at will
    overload: bool = False
    ecm: int = 0
    course: str = "attack"
    on_seeker: str = "ask"  # for a ship that a big seeker, or a shuttle that may be one, is after


DOCTRINES = (
    Doctrine(),
    Doctrine(strike=2, overload=True, ecm=1),
    Doctrine(speed=8, strike=4, overload=True, ecm=4),
    Doctrine(strike=8, ecm=4, on_seeker="turn away"),
    Doctrine(speed=20, strike=1, overload=True),
    Doctrine(speed=24, course="evade"),
    Doctrine(speed=4, overload=True, ecm=4, on_seeker="weasel"),
    Doctrine(speed=12, strike=2, overload=True, ecm=6),
    Doctrine(speed=24, strike=3),
    Doctrine(ecm=6),
)
