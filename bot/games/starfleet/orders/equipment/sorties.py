"""Orders for craft that are flying: one of them by its number, or a whole squadron with `fighters`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

from bot.engine.battles.state import SHIP
from bot.engine.orders.verbs import Answer, Verb, Verbs
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import counted, quote
from bot.games.starfleet.model.equipment.bay import FIGHTERS, Sortie
from bot.games.starfleet.model.hexes import read_hex
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Craft, Ship, Unit
from bot.games.starfleet.orders.desk import Desk, enemy, in_sight, open_hex
from bot.games.starfleet.orders.equipment.subject import Subject
from bot.games.starfleet.orders.wording import THE_ENEMY
from bot.games.starfleet.rules.craft import bay, gunboats
from bot.games.starfleet.rules.craft.flight import FIRE_WAIT

verbs = Verbs()

CRAFT = ("shuttle", "fighter")
FASTEST = 30
_TERMINALS = r"""
WING.3: /(fighters|squadron|shuttles)\b[:,]?/
_RETURN: /(return|land|recall)\b( (to|on)\b)?/
_DROP_PACKS.3: /drop (the |warp |booster )*packs?\b/
SWAC_JOB.3: /(lend( ew)?|break locks?|attract( drones?)?|identify( seekers?)?)$/
_GO_WILD.3: /go wild\b/
"""

Changes = dict[str, Any]  # to the fields of a Sortie


def _friend(desk: Desk, name: str) -> Unit:
    unit = in_sight(desk, name)
    if unit.side != desk.seat:
        raise Illegal(f"{unit.shown} is an enemy. Name one of your own.")
    return unit


def _attack(desk: Desk, name: str | None) -> Changes:
    return {"course": "attack", "about": enemy(desk, name).id if name and name != THE_ENEMY else None}


def _chase(desk: Desk, kind: str, name: str) -> Changes:
    return _attack(desk, name) | {"course": "evade" if kind == "evade" else "attack"}


def _go_to(desk: Desk, typed: str) -> Changes:
    return {"course": "go to", "goal": open_hex(desk.battle, read_hex(typed))}


def _speed(desk: Desk, speed: int | None, reverse: str | None) -> Changes:
    if reverse or not 0 <= (speed or 0) <= FASTEST:
        raise Illegal(
            f"A shuttle or fighter flies ahead, at 0 to {FASTEST}, or its top speed if that is less (J1.2)."
        )
    return {"speed": speed}


def _return(desk: Desk, name: str | None) -> Changes:
    ship = _friend(desk, name) if name else None
    if ship and not (type(ship) is Ship and ship.shuttles_used):
        raise Illegal(f"{ship.shown} has no empty shuttle box to land in (J1.61).")
    return {"course": "return", "about": ship.id if ship else None}


# By the verb's name. The first five are a ship's verbs too.
_CHANGES: dict[str, Callable[..., Changes]] = {
    "attack": _attack,
    "chase": _chase,
    "go_to": _go_to,
    "speed": _speed,
    "at_will": lambda desk, typed: dict.fromkeys(
        ("at_will", "weapons_free"), not typed.endswith("hold fire")
    ),
    "come_home": _return,
    "escort": lambda desk, name: {"course": "escort", "about": _friend(desk, name).id if name else None},
    "chaff": lambda desk, on: {"chaff": on},
    "drop_packs": lambda desk: {"drop_packs": True},
}


def sortie_text(battle: Battle, sortie: Sortie) -> str:
    about = battle.unit(sortie.about)
    course = {
        "attack": f"attack {about.shown}" if about else "attack",
        "evade": f"evade {about.shown if about else THE_ENEMY}",
        "escort": f"escort {about.shown}" if about else "escort",
        "return": f"land on {about.shown}" if about else "return",
        "go to": f"go to {sortie.goal}",
    }[sortie.course]
    notes = {
        f"speed {sortie.speed}": sortie.speed is not None,
        "hold fire": not sortie.at_will,
        "fire at will": sortie.weapons_free and sortie.course != "attack",
        "chaff off": not sortie.chaff,
        "drop packs": sortie.drop_packs,
        "go wild": sortie.go_wild,
        "break locks" if sortie.job == "break" else sortie.job: sortie.job != "lend",
    }
    return "; ".join([course, *(note for note in notes if notes[note])])


def _order(desk: Desk, craft: Craft, changes: Changes) -> str:
    if not craft.manned:
        raise Illegal(
            f"{craft.shown} has no pilot, and takes no orders. A tractor beam can bring it aboard (J1.62)."
        )
    if changes.get("drop_packs") and not craft.packs:
        raise Illegal(f"{craft.shown} has no booster packs (J5.0).")
    craft.sortie = craft.sortie.model_copy(update=changes)
    return f"**{craft.shown}: {sortie_text(desk.battle, craft.sortie)}.**"


def shared_with_craft(ship_verbs: Iterable[Verb]) -> Iterator[Verb]:
    """Those that a craft takes in the same words mean something of their own to it."""

    def either(verb: Verb) -> Callable[..., Answer]:
        def enter(desk: Desk, unit: Ship | Craft, *args: Any) -> Answer:
            if type(unit) is Craft:
                return _order(desk, unit, _CHANGES[verb.name](desk, *args))
            return verb.enter(desk, unit, *args)

        return enter

    for verb in ship_verbs:
        yield replace(verb, kinds=(SHIP, *CRAFT), enter=either(verb)) if verb.name in _CHANGES else verb


@verbs.unit("_RETURN [PHRASE]", kinds=CRAFT)
def come_home(desk: Desk, craft: Craft, name: str | None) -> str:
    return _order(desk, craft, _return(desk, name))


@verbs.unit('"escort" [PHRASE]', kinds=CRAFT)
def escort(desk: Desk, craft: Craft, name: str | None) -> str:
    return _order(desk, craft, _CHANGES["escort"](desk, name))


@verbs.unit('"chaff" SWITCH', kinds=("fighter",))
def chaff(desk: Desk, craft: Craft, on: bool) -> str:
    return _order(desk, craft, {"chaff": on})


@verbs.unit("_GO_WILD", kinds=("shuttle",))
def go_wild(desk: Desk, craft: Craft) -> str:
    if craft.role != "SWAC":
        raise Illegal("Only a SWAC goes wild (J9.24). A ship launches a `weasel`.")
    return (
        _order(desk, craft, {"go_wild": True}) + " It then draws every enemy seeker within 15, until it dies."
    )


@verbs.unit("SWAC_JOB", kinds=("shuttle",))
def swac_job(desk: Desk, craft: Craft, typed: str) -> str:
    battle = desk.battle
    if craft.role != "SWAC" or craft.wild:
        raise Illegal(
            f"{craft.shown} is not a SWAC with a free channel (J9.1). A scout's order is `channel`."
        )
    if battle.step != "energy" and battle.clock - craft.launched_at > FIRE_WAIT:
        raise Illegal("A channel has one job a turn (G24.0). Change it with the next energy form.")
    return _order(desk, craft, {"job": typed.split(maxsplit=1)[0]})


@verbs.unit("_DROP_PACKS", kinds=(SHIP, *CRAFT))
def drop_packs(desk: Desk, unit: Ship | Craft) -> str:
    if isinstance(unit, Craft):
        return _order(desk, unit, {"drop_packs": True})
    if not gunboats.has_packs(unit):
        raise Illegal(
            f"{unit.shown} has no booster packs (K1.6). For its fighters', order `fighters drop packs`."
        )
    unit.bay.drop_packs = True
    return (
        f"**{unit.shown} drops its booster packs**, and with them half of its warp boxes, for good (K1.62)."
    )


def wing_of(battle: Battle, ship: Ship, kind: str) -> list[Craft]:
    """Its own that are flying, and any of its side's that have lost their ship."""
    homes = {each.id for each in battle.active(ship.side)} - {ship.id}
    flying = (each for each in battle.every(Craft) if each.side == ship.side and each.kind == kind)
    return [craft for craft in flying if craft.manned and craft.ship not in homes]


@verbs.unit("WING CARGO", fleetwide=True)
def wing(desk: Desk, ship: Ship, who: str, order: str) -> str:
    """A squadron's order also stands for the fighters that launch later."""
    battle, kind = desk.battle, "shuttle" if who.startswith("shuttle") else "fighter"
    clauses = desk.book.grammar.clauses(order)
    if not clauses or clauses[0].verb not in _CHANGES:
        raise Unreadable(
            f"I cannot read {quote(order)} as an order for {kind}s. Give `attack NAME`, `escort`, `evade NAME`, "
            "`go to 2215`, `return`, `speed 8`, `hold fire`, `fire at will`, `chaff off` or `drop packs`."
        )
    bay.stock(battle, ship)
    changes, flying = _CHANGES[clauses[0].verb](desk, *clauses[0].args), wing_of(battle, ship, kind)
    waiting = bay.aboard(ship, *FIGHTERS) if kind == "fighter" else []
    if not flying and not waiting:
        raise Illegal(f"{ship.shown} has no {kind}s {'left' if kind == 'fighter' else 'flying'}.")
    if changes.get("drop_packs") and battle.options.year < bay.SHUTTLE_PACKS:
        raise Illegal(f"Shuttles and fighters have booster packs from Y{bay.SHUTTLE_PACKS} (SG\\_.42).")
    for craft in map(desk.edit, flying):
        craft.sortie = craft.sortie.model_copy(update=changes)
    if kind == "shuttle":
        return f"**{ship.shown}'s {counted(len(flying), kind)}: {sortie_text(battle, desk.now(flying[0]).sortie)}.**"
    ship.bay.squadron = squadron = (ship.bay.squadron or Sortie()).model_copy(update=changes)
    return f"**{ship.shown}'s fighters: {sortie_text(battle, squadron)}.** {len(flying)} flying, {len(waiting)} aboard."


SUBJECT = Subject(verbs, terminals=_TERMINALS, before_a_name=("escort", "land on"))
