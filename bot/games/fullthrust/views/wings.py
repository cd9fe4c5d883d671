"""Fighters and gunboats: the words for their arms and orders, and the choices beyond a mission."""

from collections import Counter
from collections.abc import Iterator

from bot.engine.events import Event, Fact, decisive, notable
from bot.engine.orders.pages import Choice
from bot.engine.text import counted, escape, listing
from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship
from bot.games.fullthrust.orders.wings import can_snipe
from bot.games.fullthrust.rules import close_fire, gunnery
from bot.games.fullthrust.rules.flight_deck import IN_TIME_ON
from bot.games.fullthrust.rules.notation import label
from bot.games.fullthrust.rules.registry import ORDNANCE
from bot.games.fullthrust.rules.wings import ROLES

MOST_MARKS = 16


def what_it_is(group: Group) -> str:
    """Plain text."""
    spent = f", {listing(group.fired) or 'shot'} spent" if group.torpedoes_spent and group.flying else ""
    if group.is_gunboats:
        boats = ", ".join(f"{count} {name}" for name, count in Counter(group.boats).items())
        return f"{counted(group.strength, 'gunboat')} ({boats}){spent}"
    role = f" as {group.role}" if group.role and group.flying else ""
    troops = f" with {min(group.strength, len(group.troops))} aboard" if group.troops else ""
    return f"{group.strength} {' '.join([*group.traits, 'fighters'])}{role}{troops}{spent}"


def launched(groups: list[Group]) -> str:
    squadrons = sum(group.is_gunboats for group in groups)
    counts = {"fighter group": len(groups) - squadrons, "gunboat squadron": squadrons}
    return listing(counted(count, noun) for noun, count in counts.items() if count)


def reports(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Scrambled(carrier, groups):
            yield notable(f"{carrier.shown} launches {launched(list(groups))}.")
        case facts.Landed(group, 0):
            yield notable(
                f"{group.shown} docks, and cannot fly again: no boat bay is big enough to rearm it."
            )
        case facts.Landed(group, face):
            when = "cannot fly again" if group.grounded else f"can fly in {counted(group.rearming, 'turn')}"
            yield notable(f"{group.shown} lands, and {when} (rolled {face}).")
        case facts.Scramble(ship, 1):
            yield decisive(f"**{ship.shown} wrecks a hangar** as it scrambles (rolled 1).")
        case facts.Scramble(ship, face, groups):
            when = "" if not groups else " in time to fight" if face >= IN_TIME_ON else ", after the attack"
            yield notable(
                f"{ship.shown} scrambles {launched(list(groups)) or 'nothing'}{when} (rolled {face})."
            )
        case facts.Released(group, target, markers):
            rounds = Counter(ORDNANCE[marker.weapon].round_name for marker in markers)
            what = listing(name if n == 1 else f"{n} × {name}" for name, n in rounds.items())
            yield notable(f"{group.shown} looses its {what} at {target.shown}.")


def group_orders(battle: Battle, group: Group) -> str:
    """What follows its mission."""
    target, mark = battle.ship(group.mission.target), group.mission.mark
    seen = target and mark is not None and mark < len(target.systems)
    aim = (
        f", snipe {escape(label(target, target.systems[mark]))}"
        if seen and target and mark is not None
        else ""
    )
    return aim + (f", loadout {group.loadout}" if group.loadout else "")


def ordered(battle: Battle, ship: Ship) -> Iterator[str]:
    if ship.orders.standing.scramble and battle.aboard(ship):
        yield "Scrambles if attacked."
    if (group := battle.get(Group, ship.orders.engage)) and group.strength:
        guns = counted(len(close_fire.guns_on(battle, ship, group)), "gun")
        yield f"Engages {group.shown} {f'with {guns}' if battle.step == 'fire' else 'if it is in reach'}."


def standing_choices(battle: Battle, ship: Ship) -> Iterator[Choice]:
    if ship.orders.standing.scramble:
        yield Choice("Do not scramble", "scramble off")
    elif ship.fitted("hangar") and battle.aboard(ship):
        yield Choice("Scramble if attacked", "scramble", "4+ gets fighters out; a 1 wrecks a hangar")


def fire_choices(battle: Battle, ship: Ship) -> Iterator[Choice]:
    for group in close_fire.small_targets(battle, ship, battle.flying())[:4]:
        if guns := close_fire.guns_on(battle, ship, group):
            note = f"{counted(len(guns), 'gun')} at {gunnery.mu(ship.at.range_to(group.at))}, instead of at ships"
            yield Choice(f"Engage {group.name}", f"engage #{group.id}", note)


def group_choices(battle: Battle, group: Group) -> Iterator[Choice]:
    if group.flies_as("multirole"):
        others = (role for role in ROLES if role != (group.loadout or ROLES[0]))
        yield from (Choice(f"Arm as {role}", f"loadout {role}", "From its next launch") for role in others)
    target = battle.ship(group.mission.target)
    if can_snipe(group) and target and group.mission.task == "attack":
        marks = [each for each in gunnery.needle_marks(target) if each.slot != group.mission.mark]
        yield from (Choice(f"Snipe its {label(target, m)}", f"snipe w{m.slot}") for m in marks[:MOST_MARKS])
        if group.mission.mark is not None:
            yield Choice("Do not snipe", "snipe off")
