"""Orders for cloaks, ESGs and webs. Each may wait for a cue."""

from collections.abc import Sequence
from fractions import Fraction

from bot.engine.orders.forecast import Harm
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import counted, listing
from bot.games.starfleet.model.equipment.devices import Cloak, Cue, SphereOrder, WebOrder
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk
from bot.games.starfleet.orders.energy import line
from bot.games.starfleet.orders.equipment.cues import (
    CUE,
    CUE_TERMINALS,
    cue_text,
    mounts_of,
    read_cue,
    refill,
    will_stop,
)
from bot.games.starfleet.orders.equipment.subject import Ahead, Foresight, Subject
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.equipment.devices import cloak as cloaks
from bot.games.starfleet.rules.equipment.devices import esg, web
from bot.games.starfleet.rules.terrain.feature import check_works
from bot.games.starfleet.rules.weapons import devices

verbs, esg_verbs = Verbs(), Verbs()

SLOW_WARNING = 10  # hexes to a seeker, for a device that takes some impulses to work
TERMINALS = r"""
_CLOAK: /cloak( on(?! impulse| [0-9]| (a )?seeker))?\b/
_UNCLOAK.2: /((un|de)-?cloak|cloak off)\b/
_ESG: /esgs?\b/
_ESG_OFF: /(off|drop)\b/
ESG_HABIT: /(auto|manual)\b/
_LAY_WEB.2: /lay (a )?web\b/
WEB_RING: /(in a )?ring\b/
_WEB_OFF.3: /(web off|stop laying( web)?)\b/
_WEB_POWER.3: /(reinforce web|web power)\b/
_WARP.2: /warp( engines)?(?= (on|off)\b)/
CANCEL_DEVICE.3: /cancel (cloak|esg|stasis|displacement)\b/
"""


def _cloak(ship: Ship) -> Cloak:
    if not ship.cloak:
        raise Illegal(f"{ship.shown} has no cloaking device (G13.0).")
    return ship.cloak


@verbs.unit(f"_CLOAK {CUE}", risky=True)
def cloak(desk: Desk, ship: Ship, when: int | None, within: int | None, event: str | None) -> str:
    battle, device, cost = desk.battle, _cloak(ship), cloaks.cost_of(ship)
    cue = read_cue(desk, when, within, event, seeker=SLOW_WARNING)
    if not ship.left(cloaks.LINE):
        raise Illegal(f"{ship.shown}'s cloaking device is destroyed.")
    check_works(battle.terrain, "cloak")
    if device.on and cue == Cue():
        ship.plan.cloak = ship.plan.uncloak = None
        refill(desk, ship)
        return f"**{ship.shown} stays cloaked.**"
    if device.raised == battle.turn:
        raise Illegal(
            "A cloak is switched on only once in a turn (G13.11). Order it with the next energy form."
        )
    ship.plan.cloak = cue
    if battle.step == "energy":
        ship.form.lines[cloaks.LINE] = Fraction(cost)
    if device.paid != battle.turn and refill(desk, ship).stores.available(cloaks.LINE) < cost:
        raise Illegal(
            f"The cloak costs {cost} energy, which is more than {ship.shown}'s batteries hold (G13.2). "
            "Order it with the next energy form."
        )
    return (
        f"**{ship.shown} will cloak{cue_text(cue)}**, for {cost} energy a turn. It fades out over 5 impulses, "
        "and cannot fire or guide seekers from the first (G13.14)."
    )


@verbs.unit(f"_UNCLOAK {CUE}", risky=True)
def uncloak(desk: Desk, ship: Ship, when: int | None, within: int | None, event: str | None) -> str:
    device, cue = _cloak(ship), read_cue(desk, when, within, event)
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
    refill(desk, ship)
    return f"**{ship.shown} will uncloak{cue_text(cue)}.** It can fire 5 impulses later (G13.15)."


@verbs.unit("_WARP SWITCH", risky=True)
def warp(desk: Desk, ship: Ship, on: bool) -> str:
    _cloak(ship)
    if not cloaks.has_warp_engines(ship):
        raise Illegal(f"{ship.shown} has no warp engines, so its cloak always costs {ship.design.cloak}.")
    ship.form.warp_off = not on or not ship.warp
    if not on:  # or it would lose boxes for nothing
        ship.form.doubled = tuple(engine for engine in ship.form.doubled if engine == "impulse")
    if cloaks.LINE in ship.form.lines:
        ship.form.lines[cloaks.LINE] = Fraction(cloaks.cost_of(ship))
    refill(desk, ship)
    state = "make no power this turn" if ship.form.warp_off else "are on"
    return f"**{ship.shown}'s warp engines {state}.** Its cloak costs {cloaks.cost_of(ship)} (G13.21)."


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
    refill(desk, ship)
    return f"**{ship.shown} has no {'ESG' if name == 'esg' else name} orders waiting.**"


def _generators(ship: Ship, number: int | None) -> list[int]:
    places = mounts_of(ship, devices.Esg, "ESG")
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
    event: str | None,
) -> str:
    """With no number, every generator that can."""
    battle, named, cue = (
        desk.battle,
        _generators(ship, number),
        read_cue(desk, when, within, event, seeker=SLOW_WARNING),
    )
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
    places, cue = _generators(ship, number), read_cue(desk, when)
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


def _esg_harms(battle: Battle, ship: Ship, ahead: Ahead) -> list[Harm]:
    harms = ahead().harms if ship.plan.spheres else ()
    return [harm for harm in harms if harm.unit == ship.id and harm.would.endswith("ESG")]


@verbs.unit(f"_LAY_WEB [WEB_RING] {CUE}", risky=True)
def lay_web(
    desk: Desk, ship: Ship, ring: str | None, when: int | None, within: int | None, event: str | None
) -> str:
    battle, cue = desk.battle, read_cue(desk, when, within, event)
    mounts_of(ship, devices.WebGenerator, "web generator")
    if ship.is_base:
        raise Illegal("A base cannot move, so it lays no web. It can `reinforce web`.")
    check_works(battle.terrain, "web")
    begun = web.laid_by(battle, ship)
    if begun and (begun.centre is None) != (ring is None):
        raise Illegal(
            f"{ship.shown} is part way through a {'line' if ring else 'ring'}. Let it finish first."
        )
    if not ring and not web.has_anchors(battle, ship):
        raise Illegal(
            "A line of web starts at an asteroid or another Tholian ship, and there is none (G10.11). "
            "`lay web ring` needs no anchor."
        )
    ship.plan.web = WebOrder(cue, ring is not None, len(begun.hexes) if begun and ring else 0)
    draft = refill(desk, ship)
    if ring and not will_stop(draft):
        raise Illegal("A ship spins a ring round itself only while it is stopped. Order `speed 0` first.")
    if ring and not draft.speed and not web.has_room_for_a_ring(battle, ship):
        raise Illegal(f"There is no room for a ring round {ship.at}: a hex is off the map, or is taken.")
    if not (hexes := draft.stores.available(web.LINE) // web.HEX_COST):
        raise Illegal(
            f"Each hex of web costs {web.HEX_COST} energy, and {ship.shown} has not that much (G10.21). "
            "Order it with an energy form, at a low speed."
        )
    if ring:
        return (
            f"**{ship.shown} will spin a ring of web round itself{cue_text(cue)}**, a hex every {web.SPIN} "
            f"impulses. It has the energy for {min(web.RING, hexes + ship.plan.web.spun)} of the {web.RING} "
            "this turn. The ring stops nothing until it is closed and reinforced."
        )
    return (
        f"**{ship.shown} will lay web{cue_text(cue)}**, from the first anchor that it is at to the next. "
        f"It has the energy for {counted(hexes, 'hex', 'hexes')} this turn."
    )


@verbs.unit("_WEB_OFF")
def stop_web(desk: Desk, ship: Ship) -> str:
    mounts_of(ship, devices.WebGenerator, "web generator")
    ship.plan.web = None
    refill(desk, ship)
    return f"**{ship.shown} lays no more web.** One that has a loose end vanishes (G10.11)."


@verbs.unit("_WEB_POWER _WITH? (energy | AUTO)", risky=True)
def web_power(desk: Desk, ship: Ship, energy: Fraction | None) -> str:
    mounts_of(ship, devices.WebGenerator, "web generator")
    return line(desk, ship, web.LINE, energy)


SUBJECT = Subject(verbs, form=("web_power", "warp"), terminals=CUE_TERMINALS + TERMINALS)
ESGS = Subject(esg_verbs, foreseen=Foresight("plan", "spheres", _esg_harms))
