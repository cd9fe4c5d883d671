"""The words for how a ship or a group stands."""

from bot.engine.text import counted, escape, listing
from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.movement import Plot
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship
from bot.games.fullthrust.rules.notation import label
from bot.games.fullthrust.rules.registry import WEAPONS, kind_of
from bot.games.fullthrust.rules.systems.equipment import EXPLODES_ON
from bot.games.fullthrust.views import wings

FATES = {"withdrew": "left the table", "jumped": "jumped out", "abandoned": "a hulk"}
CORE_RISK = f"unless it is repaired or dumped, it explodes on {EXPLODES_ON}+ at the end of each turn"


def motion_of(move: Plot) -> str:
    if move.drift is None:
        return f"course {move.course}, velocity {move.velocity}"
    way = f" on {round(move.drift) % 360:03}°" if move.velocity else ""
    return f"facing {move.course}, velocity {move.velocity}{way}"


def motion(ship: Ship) -> str:
    """Plain text."""
    if ship.unseen:
        return f"last seen on course {ship.course}"
    return motion_of(Plot((ship.at,), ship.course, ship.velocity, ship.track if ship.vector else None))


def condition(ship: Ship) -> str:
    """Plain text: whatever is special about a ship now."""
    if ship.fate == "captured":
        return f"captured by {ship.captor}"
    if ship.fate:
        return FATES.get(ship.fate, ship.fate)
    if ship.bobbles:
        known = all(bobble.turns_left for bobble in ship.bobbles)
        return (
            f"bobbled for {counted(sum(b.turns_left for b in ship.bobbles), 'turn')}" if known else "bobbled"
        )
    if ship.awaited:
        return "yet to arrive"
    if not ship.in_command:
        return "out of control"
    cloak = {"device": "cloaked", "field": "vanished"}.get(ship.cloak, "")
    stance = {"shroud": "shrouded", "ftl": "FTL powered"}.get(ship.stance, "")
    boarders = counted(len(ship.boarders), "boarder") if ship.boarders else ""
    blip = f"a blip ({ship.design.name})" if ship.blip and not ship.unidentified else ""
    return ", ".join(filter(None, [stance, cloak, boarders, "rolled" if ship.rolled else "", blip]))


def standing(ship: Ship) -> str:
    if ship.fate:
        return condition(ship)
    if ship.unidentified:
        return ship.design.type
    armour = f", armour {sum(ship.armour)}" if any(ship.design.armour) else ""
    return f"hull {ship.hull_left}/{ship.design.hull}{armour}"


def steered(fact: facts.Steered) -> str:
    name = fact.ship.shown
    if fact.made is None and fact.terrain:
        return f"{name} bobbles itself, as no move keeps it clear of {fact.terrain.shown}."
    if fact.made is None:
        return f"{name} bobbles itself, as no move keeps it on the table. `withdraw` lets it leave."
    instead = f"not `{fact.wanted}`" if fact.wanted.thrust else "not straight on"
    dropped = " Its order that allows no thrust is dropped." if fact.dropped else ""
    if fact.terrain:
        return f"{name} makes `{fact.made}`, {instead}, to be safe from {fact.terrain.shown}.{dropped}"
    if fact.why == "mine":
        return f"{name} makes `{fact.made}`, {instead}, to keep clear of a mine."
    if fact.why == "hazard":
        return f"{name} makes `{fact.made}`, {instead}, to keep clear of a template in flight or a friend's jump."
    return f"{name} makes `{fact.made}`, {instead}, to stay on the table.{dropped} `withdraw` lets it leave."


def group_state(group: Group) -> str:
    """Plain text."""
    aboard = "grounded" if group.grounded else "rearming" if group.rearming else "aboard"
    where = f"endurance {group.endurance}" if group.flying else aboard
    return (
        f"{wings.what_it_is(group)}, {where}"
        if group.strength
        else f"no {'gunboats' if group.is_gunboats else 'fighters'} left"
    )


def system_notes(battle: Battle, ship: Ship) -> list[str]:
    """Timers and ammunition that bear on this turn's orders."""
    systems = [s for s in ship.systems[1:] if not s.out and s.kind not in WEAPONS]
    notes = ((system, kind_of(system).note(ship, system, battle.options)) for system in systems)
    broken = [escape(label(ship, system)) for system in ship.systems if system.out or system.halved]
    damaged = [f"Damaged: {listing(broken, most=8)}."] if broken else []
    return [f"{escape(label(ship, system))}: {note}." for system, note in notes if note] + damaged
