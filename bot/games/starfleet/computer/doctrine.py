"""The ways to fight a turn that the computer chooses among."""

from dataclasses import dataclass

POINT_BLANK = 2


@dataclass(frozen=True)
class Doctrine:
    """How a whole side fights one turn."""

    speed: int | None = None  # None is whatever arming leaves
    strike: int | None = None  # the range for which it holds its fire; None is at will
    overload: bool = False
    ecm: int = 0
    course: str = "attack"
    on_seeker: str = "ask"  # for a ship that a big seeker, or a shuttle that may be one, is after


USUAL = Doctrine()
JAM = Doctrine(ecm=6)
OVERLOAD = Doctrine(strike=2, overload=True, ecm=1)
CLOSE_IN = Doctrine(speed=12, strike=2, overload=True, ecm=6)
CHARGE = Doctrine(speed=20, strike=1, overload=True)
DASH = Doctrine(speed=24, strike=3)
STAND_OFF = Doctrine(strike=8, ecm=4, on_seeker="turn away")
CREEP = Doctrine(speed=8, strike=4, overload=True, ecm=4)
WAIT = Doctrine(speed=4, overload=True, ecm=4, on_seeker="weasel")
EVADE = Doctrine(speed=24, course="evade")

OPENERS = (USUAL, CLOSE_IN)
# Against a base, one imagined turn flatters hanging back, which only gives it more shots.
ASSAULT = (USUAL, CREEP, OVERLOAD, STAND_OFF)
# What is worth trying next when a doctrine is the best so far. The order is from self-play.
FOLLOW_UPS = {
    USUAL: (WAIT, OVERLOAD, EVADE, JAM),
    CLOSE_IN: (CREEP, CHARGE, EVADE, OVERLOAD),
    CREEP: (WAIT, EVADE, CHARGE),
    WAIT: (EVADE, CREEP),
    EVADE: (WAIT, STAND_OFF),
    CHARGE: (DASH, OVERLOAD),
    OVERLOAD: (CHARGE, STAND_OFF),
    STAND_OFF: (DASH, JAM),
    DASH: (),
    JAM: (),
}
