"""Orders for stasis fields and displacement devices."""

from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import counted
from bot.games.starfleet.model.equipment.devices import AWAY, SEEKERS, Jump, StasisOrder
from bot.games.starfleet.model.hexes import FACINGS, IMPULSES
from bot.games.starfleet.model.units import Craft, Seeker, Ship, Unit
from bot.games.starfleet.orders.desk import LONGEST_RANGE, Desk, in_sight
from bot.games.starfleet.orders.equipment.cues import (
    CUE,
    cue_text,
    mounts_of,
    read_cue,
    refill,
    will_stop,
)
from bot.games.starfleet.orders.equipment.subject import Subject
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.equipment.devices import displacement
from bot.games.starfleet.rules.equipment.devices import stasis as fields
from bot.games.starfleet.rules.weapons import devices

verbs = Verbs()

TERMINALS = r"""
_STASIS_OFF.2: /stasis off\b/
_STASIS_SEEKERS.2: /stasis (seekers?|rounds|drones)\b(?! #)/
_DISPLACE_SELF.2: /displace (it)?self\b/
_DISPLACE_SEEKERS.2: /displace (seekers?|rounds|drones)\b(?! #)/
JUMP_AWAY: /away\b/
"""


def _movable(desk: Desk, name: str) -> Unit:
    unit = in_sight(desk, name)
    if not isinstance(unit, Ship | Seeker | Craft):
        raise Illegal(
            f"That works on a ship, a shuttle, a fighter or a seeker, and {unit.shown} is none of them."
        )
    return unit


@verbs.unit(f'"stasis" PHRASE {CUE}', risky=True)
def stasis(desk: Desk, ship: Ship, name: str, when: int | None, within: int | None, event: str | None) -> str:
    mounts_of(ship, devices.StasisGenerator, "stasis field generator")
    if (target := _movable(desk, name)).id == ship.id:
        raise Illegal("A ship cannot put itself in stasis (G16.0).")
    return _hold(desk, ship, StasisOrder(target.id, read_cue(desk, when, within, event)), target.shown)


@verbs.unit("_STASIS_SEEKERS [when] [cue_range]", risky=True)
def stasis_seekers(desk: Desk, ship: Ship, when: int | None, within: int | None) -> str:
    mounts_of(ship, devices.StasisGenerator, "stasis field generator")
    return _hold(desk, ship, StasisOrder(SEEKERS, read_cue(desk, when, within)), "each enemy seeker")


def _hold(desk: Desk, ship: Ship, order: StasisOrder, what: str) -> str:
    """An order for a unit that is held already takes back the order to let go."""
    held = any(hold.target == order.target for hold in ship.holds)
    if not held and not fields.generators(ship, desk.battle.clock_on(IMPULSES)):
        raise Illegal(
            f"{ship.shown}'s generator is resting, or holds {fields.MOST_HELD} units already (G16.3)."
        )
    others = tuple(o for o in ship.plan.stasis if (not held if o.release else o.target != order.target))
    ship.plan.stasis = others if held else (*others, order)
    if not will_stop(draft := refill(desk, ship)):
        raise Illegal(
            "A stasis field needs its ship stopped (G16.31). Order `speed 0` or `emergency stop` first."
        )
    if not held and draft.stores.available(fields.LINE) < fields.COST:
        raise Illegal(
            f"A stasis field costs {fields.COST} energy, and {ship.shown} has not that much (G16.2)."
        )
    return (
        f"**{ship.shown} will hold {what} in stasis{cue_text(order.cue)}**, once it is ahead and within "
        f"{fields.REACH}. That costs {fields.COST}, and {fields.COST} more each turn than the turn before."
    )


@verbs.unit("_STASIS_OFF [when]", risky=True)
def end_stasis(desk: Desk, ship: Ship, when: int | None) -> str:
    cue = read_cue(desk, when)
    mounts_of(ship, devices.StasisGenerator, "stasis field generator")
    waiting = [order for order in ship.plan.stasis if when and not order.release]
    ship.plan.stasis = (*waiting, StasisOrder(ship.id, cue, release=True)) if waiting or ship.holds else ()
    refill(desk, ship)
    return f"**{ship.shown}'s stasis field is off{cue_text(cue)}.**"


def _check_armed(desk: Desk, ship: Ship) -> None:
    mounts_of(ship, devices.Displacer, "displacement device")
    if not displacement.armed(powered(desk.battle, ship)):
        raise Illegal(
            "A displacement device takes 2 warp energy on two turns running, and none is armed (G18.2)."
        )


@verbs.unit(f'"displace" PHRASE {CUE}')
def displace(
    desk: Desk, ship: Ship, name: str, when: int | None, within: int | None, event: str | None
) -> str:
    _check_armed(desk, ship)
    target, cue = _movable(desk, name), read_cue(desk, when, within, event)
    if target.id == ship.id:
        raise Illegal("Give the direction and the hexes, as in `displace self D 8`.")
    if target.is_base:
        raise Illegal(f"{target.shown} is a base, and its stabilisers hold it (G29.0).")
    if within == 0:
        raise Illegal("A displacement device does not work at range 0 (G18.33).")
    ship.plan.jump = Jump(target.id, cue)
    hexes = min(ship.at.range_to(target.at), within or LONGEST_RANGE)
    return (
        f"**{ship.shown} will displace {target.shown}{cue_text(cue)}**, by a die of hexes in a random direction. "
        f"At range {hexes} it works on {displacement.chance(ship, target, hexes)} or less (G18.33)."
    )


@verbs.unit("_DISPLACE_SEEKERS [when] [cue_range]")
def displace_seekers(desk: Desk, ship: Ship, when: int | None, within: int | None) -> str:
    _check_armed(desk, ship)
    cue = read_cue(desk, when, displacement.SEEKER_RANGE if within is None else within)
    ship.plan.jump = Jump(SEEKERS, cue)
    return f"**{ship.shown} will displace the first enemy seeker that it can{cue_text(cue)}.**"


@verbs.unit(f"_DISPLACE_SELF (FACING | JUMP_AWAY) [NUMBER] {CUE}")
def displace_self(
    desk: Desk,
    ship: Ship,
    direction: int,
    hexes: int | None,
    when: int | None,
    within: int | None,
    event: str | None,
) -> str:
    _check_armed(desk, ship)
    if ship.is_base:
        raise Illegal(f"{ship.shown} is a base, and its stabilisers hold it (G29.0).")
    hexes = displacement.FURTHEST if hexes is None else hexes
    if not 1 <= hexes <= displacement.FURTHEST:
        raise Illegal(
            f"A ship displaces itself from 1 to {displacement.FURTHEST} hexes, not {hexes} (G18.5)."
        )
    ship.plan.jump = jump = Jump(ship.id, read_cue(desk, when, within, event), direction, hexes)
    return (
        f"**{ship.shown} will displace itself {counted(hexes, 'hex', 'hexes')} {way_text(direction)}"
        f"{cue_text(jump.cue)}.** On a 6 it goes astray. It cannot fire for {displacement.DAZED} impulses after."
    )


def way_text(direction: int) -> str:
    return "away from the enemy" if direction == AWAY else f"toward {FACINGS[direction]}"


SUBJECT = Subject(
    verbs, terminals=TERMINALS, types={"JUMP_AWAY": lambda typed: AWAY}, before_a_name=("stasis", "displace")
)
