"""Orders for cloaks, ESGs, webs, stasis and displacement. Each may wait for an impulse, or for a range."""

from collections.abc import Sequence
from fractions import Fraction

from bot.engine.orders.forecast import Harm
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import counted, listing
from bot.games.starfleet.model.equipment.devices import Cloak, Cue, Jump, SphereOrder, StasisOrder, WebOrder
from bot.games.starfleet.model.hexes import FACINGS, IMPULSES, TURN_MODES
from bot.games.starfleet.model.units import Craft, Seeker, Ship, Unit
from bot.games.starfleet.orders.desk import Desk, impulse_to_come, in_sight
from bot.games.starfleet.orders.energy import line
from bot.games.starfleet.orders.equipment.subject import Subject
from bot.games.starfleet.play import defaults
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.play.forecast import forecast
from bot.games.starfleet.rules.equipment.devices import cloak as cloaks
from bot.games.starfleet.rules.equipment.devices import displacement, esg, web
from bot.games.starfleet.rules.equipment.devices import stasis as fields
from bot.games.starfleet.rules.equipment.devices.common import available
from bot.games.starfleet.rules.terrain.feature import check_works
from bot.games.starfleet.rules.weapons import devices

verbs, esg_verbs = Verbs(), Verbs()

LONGEST_RANGE = 100
CUE = "[when] [cue_range]"
TERMINALS = r"""
?cue_range: _RANGE NUMBER _OR_LESS?
_CLOAK: /cloak( on(?! impulse| [0-9]))?\b/
_UNCLOAK.2: /((un|de)-?cloak|cloak off)\b/
_ESG: /esgs?\b/
_ESG_OFF: /(off|drop)\b/
ESG_HABIT: /(auto|manual)\b/
_LAY_WEB.2: /lay (a )?web\b/
WEB_RING: /(in a )?ring\b/
_WEB_OFF.3: /(web off|stop laying( web)?)\b/
_WEB_POWER.3: /(reinforce web|web power)\b/
_STASIS_OFF.2: /stasis off\b/
_DISPLACE_SELF.2: /displace (it)?self\b/
CANCEL_DEVICE.3: /cancel (cloak|esg|stasis|displacement)\b/
"""


def _cue(desk: Desk, when: int | None, within: int | None) -> Cue:
    if when is not None:
        impulse_to_come(when, max(1, desk.battle.impulse))
    if not 0 <= (within or 0) <= LONGEST_RANGE:
        raise Illegal(f"Give a range from 0 to {LONGEST_RANGE}.")
    return Cue(when, within)


def cue_text(cue: Cue) -> str:
    """As it is typed, with a space before it."""
    within = "" if cue.range is None else f" at range {cue.range} or less"
    return (f" from impulse {cue.impulse}" if cue.impulse else "") + within


def _refill(desk: Desk, ship: Ship) -> Ship:
    """A draft of the ship, with a form that allows for the order."""
    if desk.battle.step == "energy":
        defaults.keep_safe(desk.battle, ship)
    return powered(desk.battle, ship)


def _mounts(ship: Ship, kind: type[devices.Device], name: str) -> list[int]:
    if not (places := devices.working(ship, kind)):
        raise Illegal(f"{ship.shown} has no {'working ' if devices.carries(ship, kind) else ''}{name}.")
    return places


def _movable(desk: Desk, name: str) -> Unit:
    unit = in_sight(desk, name)
    if not isinstance(unit, Ship | Seeker | Craft):
        raise Illegal(
            f"That works on a ship, a shuttle, a fighter or a seeker, and {unit.shown} is none of them."
        )
    return unit


def _cloak(ship: Ship) -> Cloak:
    if not ship.cloak:
        raise Illegal(f"{ship.shown} has no cloaking device (G13.0).")
    return ship.cloak


@verbs.unit(f"_CLOAK {CUE}", risky=True)
def cloak(desk: Desk, ship: Ship, when: int | None, within: int | None) -> str:
    battle, device, cue, cost = desk.battle, _cloak(ship), _cue(desk, when, within), ship.design.cloak or 0
    if not ship.left(cloaks.LINE):
        raise Illegal(f"{ship.shown}'s cloaking device is destroyed.")
    check_works(battle.terrain, "cloak")
    if device.on and cue == Cue():
        ship.plan.cloak = ship.plan.uncloak = None
        _refill(desk, ship)
        return f"**{ship.shown} stays cloaked.**"
    if device.raised == battle.turn:
        raise Illegal(
            "A cloak is switched on only once in a turn (G13.11). Order it with the next energy form."
        )
    ship.plan.cloak = cue
    if battle.step == "energy":
        ship.form.lines[cloaks.LINE] = Fraction(cost)
    if device.paid != battle.turn and available(_refill(desk, ship), cloaks.LINE) < cost:
        raise Illegal(
            f"The cloak costs {cost} energy, which is more than {ship.shown}'s batteries hold (G13.2). "
            "Order it with the next energy form."
        )
    return (
        f"**{ship.shown} will cloak{cue_text(cue)}**, for {cost} energy a turn. It fades out over 5 impulses, "
        "and cannot fire or guide seekers from the first (G13.14)."
    )


@verbs.unit(f"_UNCLOAK {CUE}", risky=True)
def uncloak(desk: Desk, ship: Ship, when: int | None, within: int | None) -> str:
    device, cue = _cloak(ship), _cue(desk, when, within)
    if not device.on and (cue == Cue() or not ship.plan.cloak):
        cancel_device(desk, ship, "cancel cloak")
        return f"**{ship.shown}'s cloak stays off.**"
    if device.lowered == desk.battle.turn:
        raise Illegal(
            "A cloak is switched off only once in a turn (G13.11). Order it with the next energy form."
        )
    ship.plan.uncloak = cue
    if desk.battle.step == "energy" and not cloaks.wants_power(ship):
        ship.form.lines.pop(cloaks.LINE, None)
    _refill(desk, ship)
    return f"**{ship.shown} will uncloak{cue_text(cue)}.** It can fire 5 impulses later (G13.15)."


@verbs.unit("CANCEL_DEVICE")
def cancel_device(desk: Desk, ship: Ship, typed: str) -> str:
    plan, name = ship.plan, typed.removeprefix("cancel ")
    if name == "cloak":
        plan.cloak = plan.uncloak = None
        ship.form.lines.pop(cloaks.LINE, None)
    elif name == "esg":
        plan.spheres = ()
    elif name == "stasis":
        plan.stasis = ()
    else:
        plan.jump = None
    _refill(desk, ship)
    return f"**{ship.shown} has no {'ESG' if name == 'esg' else name} orders waiting.**"


def _generators(ship: Ship, number: int | None) -> list[int]:
    places = _mounts(ship, devices.Esg, "ESG")
    named = [
        p for p in places if number is None or ship.mounts[p].name in (f"ESG {number}", "ESG" * (number == 1))
    ]
    if not named:
        raise Illegal(f"{ship.shown} has no working ESG {number}. It has {_names(ship, places)}.")
    return named


def _names(ship: Ship, places: Sequence[int]) -> str:
    return listing(ship.mounts[place].name for place in places)


@esg_verbs.unit(f'_ESG [NUMBER] "radius" NUMBER [_WITH NUMBER] {CUE}', risky=True)
def raise_esg(
    desk: Desk,
    ship: Ship,
    number: int | None,
    radius: int,
    energy: int | None,
    when: int | None,
    within: int | None,
) -> str:
    """With no number, every generator that can."""
    battle, named, cue = desk.battle, _generators(ship, number), _cue(desk, when, within)
    if radius not in esg.STRENGTH:
        raise Illegal(f"An ESG field has a radius from 0 to {max(esg.STRENGTH)}, not {radius} (G23.41).")
    if energy is not None:
        if not 1 <= energy <= devices.MOST_RELEASED:
            raise Illegal(f"An ESG releases from 1 to {devices.MOST_RELEASED} energy, not {energy} (G23.2).")
        if any(ship.mounts[place].type != devices.CAPACITOR_ESG.name for place in named):
            raise Illegal("An ESG with no capacitor releases all that it holds (G23.2). Leave `with` out.")
    draft, last = powered(battle, ship), battle.clock_on(IMPULSES)
    free = [place for place in named if (clock := esg.free_at(ship, place)) is not None and clock <= last]
    if not free:
        raise Illegal(
            f"{_names(ship, named)}: a field is up, or it must rest for the rest of this turn (G23.3)."
        )
    if not (places := [place for place in free if draft.mounts[place].energy]):
        raise Illegal(
            f"{_names(ship, free)}: no energy is stored. Give `arm ESG` with an energy form (G23.2)."
        )
    others = (order for order in ship.plan.spheres if order.mount not in places)
    ship.plan.spheres = (*others, *(SphereOrder(place, cue, radius, energy) for place in places))
    released = (min(int(draft.mounts[place].energy), energy or devices.MOST_RELEASED) for place in places)
    strengths = listing(str(esg.STRENGTH[radius][points - 1]) for points in released)
    return (
        f"**{ship.shown} will announce {_names(ship, places)}, radius {radius}{cue_text(cue)}**: strength "
        f"{strengths}, {esg.WARNING} impulses later. It strikes friends too (G23.5)."
    )


@esg_verbs.unit("_ESG [NUMBER] _ESG_OFF [when]")
def drop_esg(desk: Desk, ship: Ship, number: int | None, when: int | None) -> str:
    places, cue = _generators(ship, number), _cue(desk, when, None)
    kept = (o for o in ship.plan.spheres if o.mount not in places or (when and o.radius is not None))
    ship.plan.spheres = (*kept, *(SphereOrder(place, cue, None) for place in places))
    ship.plan.esg_at_will = False
    return f"**{ship.shown} drops {_names(ship, places)}{cue_text(cue)}**, and raises none unless ordered."


@esg_verbs.unit("_ESG ESG_HABIT")
def esg_habit(desk: Desk, ship: Ship, habit: str) -> str:
    _generators(ship, None)
    ship.plan.esg_at_will = habit == "auto"
    if habit == "auto":
        return f"**{ship.shown} raises its ESGs by itself** when an enemy is near and no friend is."
    return f"**{ship.shown} raises its ESGs only when ordered.**"


def _esg_harms(desk: Desk, ship: Ship) -> list[Harm]:
    if desk.is_trial or desk.confirmed or not ship.plan.spheres:
        return []
    harms = forecast(desk.battle, ship.side, breaks=False).harms
    return [harm for harm in harms if harm.unit == ship.id and harm.would.endswith("ESG")]


@verbs.unit(f"_LAY_WEB [WEB_RING] {CUE}", risky=True)
def lay_web(desk: Desk, ship: Ship, ring: str | None, when: int | None, within: int | None) -> str:
    battle, cue = desk.battle, _cue(desk, when, within)
    _mounts(ship, devices.WebGenerator, "web generator")
    if ship.is_base:
        raise Illegal("A base cannot move, so it lays no web. It can `reinforce web`.")
    check_works(battle.terrain, "web")
    ship.plan.web = WebOrder(cue, ring is not None)
    if ring or web.has_anchor(battle, ship):
        ship.form.least_speed = ship.form.cruise = web.LAYING_SPEED
    draft, fastest = _refill(desk, ship), TURN_MODES[ship.design.turn_mode][1] - 1
    if ring and not 0 < draft.speed <= fastest:
        raise Illegal(f"A ring takes a turn in every hex, so {ship.shown} needs a speed from 1 to {fastest}.")
    if not (hexes := available(draft, web.LINE) // web.HEX_COST):
        raise Illegal(
            f"Each hex of web costs {web.HEX_COST} energy, and {ship.shown} has not that much (G10.21). "
            "Order it with an energy form, at a low speed."
        )
    how = (
        "turning right until its 6 hexes close" if ring else "from the first anchor that it is at to the next"
    )
    return (
        f"**{ship.shown} will lay {'a ring of ' if ring else ''}web{cue_text(cue)}**, {how}. "
        f"It has the energy for {counted(hexes, 'hex', 'hexes')} this turn."
    )


@verbs.unit("_WEB_OFF")
def stop_web(desk: Desk, ship: Ship) -> str:
    _mounts(ship, devices.WebGenerator, "web generator")
    ship.plan.web = None
    _refill(desk, ship)
    return f"**{ship.shown} lays no more web.** One that has a loose end vanishes (G10.11)."


@verbs.unit("_WEB_POWER _WITH? (energy | AUTO)", risky=True)
def web_power(desk: Desk, ship: Ship, energy: Fraction | None) -> str:
    _mounts(ship, devices.WebGenerator, "web generator")
    return line(desk, ship, web.LINE, energy)


@verbs.unit(f'"stasis" PHRASE {CUE}', risky=True)
def stasis(desk: Desk, ship: Ship, name: str, when: int | None, within: int | None) -> str:
    battle, cue = desk.battle, _cue(desk, when, within)
    _mounts(ship, devices.StasisGenerator, "stasis field generator")
    if (target := _movable(desk, name)).id == ship.id:
        raise Illegal("A ship cannot put itself in stasis (G16.0).")
    if not fields.generators(ship, battle.clock_on(IMPULSES)):
        raise Illegal(
            f"{ship.shown}'s generator is resting, or holds {fields.MOST_HELD} units already (G16.3)."
        )
    others = tuple(order for order in ship.plan.stasis if order.target != target.id)
    held = any(hold.target == target.id for hold in ship.holds)
    ship.plan.stasis = others if held else (*others, StasisOrder(target.id, cue))
    ship.form.least_speed = ship.form.cruise = 0
    draft = _refill(desk, ship)
    if draft.speed and not (0 in draft.form.changes.values() or draft.stops_at or draft.plan.stop_on):
        raise Illegal(
            "A stasis field needs its ship stopped (G16.31). Order `speed 0` or `emergency stop` first."
        )
    if not held and available(draft, fields.LINE) < fields.COST:
        raise Illegal(
            f"A stasis field costs {fields.COST} energy, and {ship.shown} has not that much (G16.2)."
        )
    return (
        f"**{ship.shown} will hold {target.shown} in stasis{cue_text(cue)}**, once it is ahead and within "
        f"{fields.REACH}. That costs {fields.COST}, and {fields.COST} more each turn than the turn before."
    )


@verbs.unit("_STASIS_OFF [when]", risky=True)
def end_stasis(desk: Desk, ship: Ship, when: int | None) -> str:
    cue = _cue(desk, when, None)
    _mounts(ship, devices.StasisGenerator, "stasis field generator")
    waiting = [order for order in ship.plan.stasis if when and not order.release]
    targets = [hold.target for hold in ship.holds] + [order.target for order in waiting]
    ship.plan.stasis = (*waiting, *(StasisOrder(target, cue, release=True) for target in targets))
    _refill(desk, ship)
    return f"**{ship.shown}'s stasis field is off{cue_text(cue)}.**"


def _check_armed(desk: Desk, ship: Ship) -> None:
    _mounts(ship, devices.Displacer, "displacement device")
    if not displacement.armed(powered(desk.battle, ship)):
        raise Illegal(
            "A displacement device takes 2 warp energy on two turns running, and none is armed (G18.2)."
        )


@verbs.unit(f'"displace" PHRASE {CUE}')
def displace(desk: Desk, ship: Ship, name: str, when: int | None, within: int | None) -> str:
    _check_armed(desk, ship)
    target, cue = _movable(desk, name), _cue(desk, when, within)
    if target.id == ship.id:
        raise Illegal("Give the direction and the hexes, as in `displace self D 8`.")
    if target.is_base:
        raise Illegal(f"{target.shown} is a base, and its stabilisers hold it (G29.0).")
    ship.plan.jump = Jump(target.id, cue)
    return (
        f"**{ship.shown} will displace {target.shown}{cue_text(cue)}**, by a die of hexes in a random direction. "
        f"From here it works on {displacement.chance(ship, target)} or less (G18.33)."
    )


@verbs.unit(f"_DISPLACE_SELF FACING NUMBER {CUE}")
def displace_self(
    desk: Desk, ship: Ship, direction: int, hexes: int, when: int | None, within: int | None
) -> str:
    _check_armed(desk, ship)
    if ship.is_base:
        raise Illegal(f"{ship.shown} is a base, and its stabilisers hold it (G29.0).")
    if not 1 <= hexes <= displacement.FURTHEST:
        raise Illegal(
            f"A ship displaces itself from 1 to {displacement.FURTHEST} hexes, not {hexes} (G18.5)."
        )
    ship.plan.jump = jump = Jump(ship.id, _cue(desk, when, within), direction, hexes)
    return (
        f"**{ship.shown} will displace itself {counted(hexes, 'hex', 'hexes')} toward {FACINGS[direction]}"
        f"{cue_text(jump.cue)}.** On a 6 it goes astray. It cannot fire for {displacement.DAZED} impulses after."
    )


DEVICES = Subject(verbs, form=("web_power",), terminals=TERMINALS, before_a_name=("stasis", "displace"))
ESGS = Subject(esg_verbs, harms=_esg_harms)
