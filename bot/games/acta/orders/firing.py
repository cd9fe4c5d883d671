"""Orders for the Attack Phase. A weapon that an order does not name keeps the target that it had."""

import re
from collections.abc import Iterable, Sequence

from bot.engine.actions import Fire
from bot.engine.battles.state import find_target
from bot.engine.orders.desk import Desk
from bot.engine.orders.pages import page_of
from bot.engine.orders.verbs import Clause, Verbs
from bot.engine.refusals import Ambiguous, Illegal, Unreadable
from bot.engine.text import counted, fold, listing, quote
from bot.games.acta.model.orders import Shot
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.orders import moving
from bot.games.acta.play import gunnery
from bot.games.acta.rules import aiming

verbs = Verbs()


@verbs.unit("_FIRE [DICE] [WEAPON] _AT NAME", risky=True)
def fire(desk: Desk[Battle], ship: Ship, dice: int | None, weapon: str | None, name: str) -> None:
    battle, weapons = desk.battle, weapons_named(ship, weapon or "all")
    target = find_target(name, battle.ships, ship.side)
    able = able_to_fire(battle, ship, weapons, target)
    if not able:
        raise _no_shot(battle, ship, weapons, target)
    # What it had before matters only to the weapons and dice that this order leaves alone.
    shots = () if dice is None and len(able) == len(ship.mounts) else gunnery.shots_of(battle, ship)
    new = (
        gunnery.all_at(battle, ship, able, target)
        if dice is None
        else _split(ship, shots, able, target, dice)
    )
    systems = {shot.weapon for shot in new}
    kept = () if aiming.most_systems(ship) == 1 else [shot for shot in shots if shot.weapon not in systems]
    ship.amend(shots=tuple(sorted((*kept, *new))))


@verbs.unit("_HOLD NAME")
def hold_weapon(desk: Desk[Battle], ship: Ship, weapon: str) -> None:
    held = weapons_named(ship, weapon)
    kept = (shot for shot in gunnery.shots_of(desk.battle, ship) if shot.weapon not in held)
    ship.amend(shots=tuple(sorted(kept)))


@verbs.unit("_HOLD_ONLY", risky=True)
def hold(desk: Desk[Battle], ship: Ship) -> None:
    """Its fire or, in the Movement Phase, its position."""
    if desk.battle.step == "move":
        moving.stop(desk, ship)
    else:
        ship.amend(shots=())


def _squeezed(name: str) -> str:
    return re.sub(r"\W", "", re.sub(r"^ph(?=[ -]?\d)", "phaser", fold(name)))


def weapons_named(ship: Ship, typed: str) -> list[int]:
    """One system (`phaser-1 FH`, or `w2` by its place on the sheet), a kind (`phasers`), several, or all."""
    if len(several := typed.split(" and ")) > 1:
        return sorted({index for name in several for index in weapons_named(ship, name)})
    names = [_squeezed(name) for name in ship.weapon_names()]
    wanted = _squeezed(typed)
    if wanted in ("", "all", "fire", "everything"):
        return list(range(len(names)))
    exact = [index for index, name in enumerate(names) if wanted in (name, f"w{index + 1}")]
    kind = re.sub(r"(torpedo(es)?|s)$", "", wanted)
    if found := exact or [index for index, name in enumerate(names) if kind and name.startswith(kind)]:
        return found
    raise Unreadable(
        f"{ship.shown} has no weapon called {quote(typed)}. It has {listing(ship.weapon_names()) or 'none'}."
    )


def _why_not(battle: Battle, ship: Ship, index: int, target: Ship) -> str | None:
    """The rules' answer, counting the drones that the side's other ships have been ordered to fire."""
    if reason := aiming.why_no_shot(battle, ship, index, target):
        return reason
    full = ship.mounts[index].type == "drone" and _drones_full(battle, ship, target)
    return aiming.TOO_MANY_DRONES if full else None


def able_to_fire(battle: Battle, ship: Ship, weapons: Iterable[int], target: Ship) -> list[int]:
    return [index for index in weapons if not _why_not(battle, ship, index, target)]


def _no_shot(battle: Battle, ship: Ship, weapons: Sequence[int], target: Ship) -> Illegal:
    names = ship.weapon_names()
    reasons = {_why_not(battle, ship, index, target): names[index] for index in reversed(weapons)}
    why = "; ".join(f"{name}: {reason}" for reason, name in list(reasons.items())[::-1][:4])
    others = dict.fromkeys(each.shown for index in weapons for each in aiming.targets(battle, ship, index))
    instead = f" It could fire at {listing(others, 'or')}." if others else ""
    why = why or "It is unarmed"
    return Illegal(f"{ship.shown} cannot fire at {target.shown}. {why} (`/rule acta attacks`).{instead}")


def explain_idle(battle: Battle, ship: Ship) -> None:
    """Refuse with the cause, if it is that the ship has nothing to shoot at."""
    if not ship.now.attacked and battle.enemies(ship) and not aiming.has_a_shot(battle, ship):
        raise _no_shot(battle, ship, range(len(ship.mounts)), ship.nearest(battle.enemies(ship)))


def _split(ship: Ship, shots: Sequence[Shot], able: list[int], target: Ship, dice: int) -> tuple[Shot, ...]:
    """So many of one system's dice go to the target; its other shots keep what is left."""
    names = ship.weapon_names()
    if len(able) > 1:
        raise Ambiguous(f"Dice are split from one system. Which: {listing((names[i] for i in able), 'or')}?")
    index, left = able[0], aiming.dice_left(ship, able[0])
    if not 1 <= dice <= left:
        has = counted(left, "Attack Die", "Attack Dice")
        raise Illegal(f"{ship.shown}'s {names[index]} has {has}. Fire 1 to {left}.")
    new, left = [Shot(index, target.id, dice)], left - dice
    for shot in shots:
        if shot.weapon == index and shot.target != target.id and left:
            new.append(shot._replace(dice=min(shot.dice, left)))
            left -= new[-1].dice
    return tuple(new)


def _drones_full(battle: Battle, ship: Ship, target: Ship) -> bool:
    firers = {
        other.id
        for other in battle.on_table(ship.side)
        if other.orders.shots
        for shot in gunnery.ordered(other)
        if shot.target == target.id and other.mounts[shot.weapon].type == "drone"
    }
    return len({ship.id, *firers, *target.now.droned_by}) > aiming.MOST_DRONE_SHIPS


def fire_command(desk: Desk[Battle], action: Fire) -> None:
    """`/fire`. With no target named, the only one that the weapons can fire at."""
    battle, ship = desk.battle, desk.battle.own_ship(action.ship, desk.seat)
    moving.check_present(ship)
    if action.mode or action.reserve:
        raise Unreadable(
            "`mode` and `reserve` are for Accelerators. Here, Overload Weapons! is a special action that is "
            "ordered with the move."
        )
    target = action.target
    if not target and battle.step == "fire":
        weapons = weapons_named(ship, action.weapon)
        able = {each.id: each for index in weapons for each in aiming.targets(battle, ship, index)}
        if len(able) > 1:
            choices = listing((each.shown for each in able.values()), "or")
            raise Ambiguous(f"Which `target:`? {ship.shown} could fire that at {choices}.")
        target = f"#{ship.nearest(list(able.values()) or battle.enemies(ship)).id}"
    order = f"fire {action.weapon} at {target}"
    desk.give([ship], Clause("fire", (None, action.weapon, target or "")), text=order)
    desk.page = page_of("ship", ship)
