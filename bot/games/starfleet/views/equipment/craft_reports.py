"""The facts of shuttles, fighters and PFs as the lines of a report."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.engine.battles.state import SHIP
from bot.engine.events import Event, decisive, detail, notable, private, working
from bot.engine.text import counted, listing
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Craft, Unit
from bot.games.starfleet.orders.equipment.shuttles import NAMES
from bot.games.starfleet.rules.craft import facts
from bot.games.starfleet.rules.craft.gunnery import CHAFF_WORKS
from bot.games.starfleet.views.reports import worded

_EVENTS = {
    "crippled": "is crippled",
    "dragged": "is dragged too fast by a tractor beam (G7.54)",
    "inert": "has lost its guidance, and stops",
    "lends": "lends its ship EW",
    "wild": "is a SWAC, and goes wild",
}
_Deck = facts.NotLaunched | facts.Disarmed | facts.DeckWork | facts.Examined
_Flight = facts.Landed | facts.CraftEvent | facts.PacksDropped | facts.Flotilla | facts.ChainReaction


def found_out(battle: Battle, craft: Craft) -> str:
    """For a side that knows what it is."""
    target = battle.unit(craft.target)
    notes = {
        "admin shuttle" if craft.role == "admin" else NAMES[craft.role]: True,
        "adrift": craft.adrift,
        f"warhead {craft.warhead}": craft.warhead and not craft.adrift,
        counted(craft.drones, "drone"): craft.drones,
        f"aimed at {target.shown if target else ''}": target,
    }
    return ", ".join(note for note in notes if notes[note])


def _some(units: Sequence[Unit]) -> str:
    kinds = Counter(unit.kind for unit in units)
    if len(units) < 3:
        return listing(unit.shown for unit in units)
    return listing(counted(count, kind) for kind, count in kinds.items())


@worded
def _sortied(fact: facts.Sortied, battle: Battle) -> Iterator[Event]:
    """A squadron's first launch is the news."""
    text = f"{fact.ship.shown} launches {_some(fact.craft)}."
    out = sum(each.kind == "fighter" and each.ship == fact.ship.id for each in battle.every(Craft))
    follows = all(each.kind == "fighter" for each in fact.craft) and out > len(fact.craft)
    yield detail(text, "fighter launch") if follows else notable(text)


@worded
def _strafed(fact: facts.Strafed, battle: Battle) -> Iterator[Event]:
    rolls = (
        f"#{craft.id} range {distance} die {die}{f'+{shift}' if shift else ''}: {damage}"
        for craft, (distance, die, shift, damage) in zip(fact.craft, fact.rolls, strict=True)
    )
    yield working(f"Phaser-3s at {fact.target.shown}: {'; '.join(rolls)}.")
    fire = "fires" if len(fact.craft) == 1 else "fire"
    text = f"{_some(fact.craft)} {fire} at {fact.target.shown}: {f'**{fact.total}**' if fact.total else 'no'} damage."
    yield notable(text) if fact.total and fact.target.kind == SHIP else detail(text, "shot")


@worded
def _drones_away(fact: facts.DronesAway, battle: Battle) -> Iterator[Event]:
    if fact.craft[0].role == "scatter-pack":
        yield notable(f"{fact.craft[0].shown} is a **scatter-pack**, and lets go {_some(fact.drones)}.")
    else:
        yield notable(
            f"{_some(fact.craft)} {'launches' if len(fact.craft) == 1 else 'launch'} {_some(fact.drones)}."
        )


@worded
def _rammed(fact: facts.Rammed, battle: Battle) -> Iterator[Event]:
    craft, target = fact.craft.shown, fact.target.shown
    ecm = f"die {fact.die} + shift {fact.shift}: {fact.damage} ({fact.rule})" if fact.die else "no EW shift"
    yield working(f"{craft} reaches {target}: warhead {fact.craft.warhead}, {ecm}.")
    yield notable(f"{craft} is a **suicide shuttle**, and hits {target} for **{fact.damage}** damage.")


@worded
def _chaff(fact: facts.Chaff, battle: Battle) -> Iterator[Event]:
    yield working(f"{fact.craft.shown}'s chaff: die {fact.die}, working on {CHAFF_WORKS} or less (D11.3).")
    result = f"it throws off {_some(fact.lost)}" if fact.lost else "it fails"
    yield notable(f"{fact.craft.shown} drops chaff, and {result}.")


@worded
def _probed(fact: facts.Probed, battle: Battle) -> Iterator[Event]:
    yield working(f"{fact.unit.shown}'s channel tries {fact.craft.shown}: die {fact.die} (G24.2).")
    if fact.identified:
        yield private(fact.unit.side, f"{fact.craft.shown} is identified: {found_out(battle, fact.craft)}.")


@worded
def _flight(fact: _Flight, battle: Battle) -> Iterator[Event]:
    match fact:
        case facts.Landed(craft, ship):
            yield notable(f"{craft.shown} lands on {ship.shown}.")
        case facts.CraftEvent(craft, what):
            yield notable(f"{craft.shown} {_EVENTS[what]}.")
        case facts.PacksDropped(units):
            yield notable(f"Booster packs are dropped by {_some(units)}.")
        case facts.Flotilla(tender, ships):
            yield notable(f"With {tender.shown}: {listing((ship.shown for ship in ships), most=12)}.")
        case facts.ChainReaction(ship, box):
            another = ", and takes another shuttle box with it" if box else ""
            yield decisive(
                f"**Chain reaction** in {ship.shown}'s bay: an armed craft explodes{another} (D12.10)."
            )


@worded
def _deck(fact: _Deck, battle: Battle) -> Iterator[Event]:
    ship = fact.ship
    match fact:
        case facts.NotLaunched(_, reason):
            yield private(ship.side, f"{ship.shown} could not launch as ordered: {reason.rstrip('.')}.")
        case facts.Disarmed():
            yield private(
                ship.side, f"{ship.shown} had no energy for a suicide shuttle, which is disarmed (J2.221)."
            )
        case facts.DeckWork(_, racks, packs):
            held = [f"{mount.name} holds {len(mount.ammunition)}" for mount in racks]
            held += [f"a scatter-pack holds {drones}" for drones in packs]
            yield private(ship.side, f"{ship.shown} has loaded drones: {listing(held)}.")
        case facts.Examined(_, craft, distance, die, identified):
            found = "identified" if identified else "not identified"
            yield working(f"{ship.shown}'s lab, range {distance}, die {die}: {craft.shown} {found}.")
            if identified:
                yield private(ship.side, f"{craft.shown} is identified: {found_out(battle, craft)}.")
