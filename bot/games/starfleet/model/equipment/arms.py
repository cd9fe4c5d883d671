"""What the further weapons have to remember."""

from typing import Literal, NamedTuple

from bot.engine.numbers import Exact
from bot.engine.secrecy import Public, Record, Secret
from bot.games.starfleet.model.hexes import Hex


class Pulses(Record):
    """Those that a PPD has still to fire."""

    target: Public[int]
    left: Public[int]
    energy: Public[Exact]  # that it began with
    locked: Public[bool] = False  # one has hit


Option = Literal["ECM", "ECCM", "speed", "fire control", "erratic", "tractor", "probe"]
ProbeLoad = Literal["weapon", "information"]


class Timed(NamedTuple):
    """An order for the first impulse of this turn that meets both of its conditions."""

    what: Option
    value: int  # points, a speed, 0 for off and 1 for on, or a unit; a probe's 0 is the ship's usual target
    impulse: int | None = None
    range: int | None = None  # to the unit that it names; else to the nearest enemy ship
    at: Hex | None = None  # where a probe goes, if not to a unit


class Raised(NamedTuple):
    """Points of EW that were bought in mid-turn."""

    clock: int
    kind: str
    points: int


class Gear(Record):
    """How a ship's options and lesser fittings stand."""

    erratic: Public[bool] = False
    erratic_turn: Public[int] = 0  # the last in which it paid for that
    erratic_changes: Public[bool] = False  # a start or a stop has been announced on this impulse
    passive_since: Public[int | None] = None  # the clock when its fire control went off ...
    active_at: Public[int | None] = None  # ... and when it will be on again
    raised: Public[tuple[Raised, ...]] = ()
    doubled: Public[tuple[str, ...]] = ()  # engines, this turn
    uims_lost: Public[int] = 0
    uim_ready_at: Public[int] = 0  # the clock, for a spare
    # This turn's tractor auctions:
    hold: Public[int] = 0  # points, on the unit that it holds
    negative: Public[int] = 0
    held: Public[int | None] = None  # as the last turn ended
    torpedoes_reloaded: Secret[int] = 0  # into its plasma racks
    probes_used: Public[int] = 0
    probe: Secret[ProbeLoad | None] = None
    probe_turns: Secret[int] = 0  # of arming
    research: Secret[int] = 0
