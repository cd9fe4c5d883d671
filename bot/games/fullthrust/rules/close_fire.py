"""Under `continuum`, what has nothing better to do in the fire phase takes a pot shot. It needs no orders."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.engine.orders.forecast import by_chance
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Shot, Turn
from bot.games.fullthrust.model.facts import CraftLost, Defended, Evaded
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship, System
from bot.games.fullthrust.rules import defence, gunnery, protection
from bot.games.fullthrust.rules.registry import WEAPONS, kind_of

PDS_REACH = 6
EVADES_FROM = 3  # dice; and a group keeps its last endurance for fighting
FIELDS = ("holofield", "stealth field", "reflex field")


class PotShot(NamedTuple):
    ship: Ship
    gun: System
    target: Ship | Group


def _is_bare(battle: Battle, ship: Ship, firer: Ship) -> bool:
    shielded = protection.screens(battle, ship, firer.at).level or any(map(ship.working, FIELDS))
    return (
        ship.exposed
        and not battle.blocker(firer.at, ship.at)
        and not (shielded or ship.cloak or any(ship.armour))
    )


def _by_pds(battle: Battle, ship: Ship, groups: list[Group]) -> Iterator[PotShot]:
    guns = [gun for gun in ship.working("pds") if not gun.used]
    if not guns or not defence.can_defend(ship) or ship.stance:
        return
    targets: list[Ship | Group] = [g for g in groups if ship.working("adfc")]
    near = (enemy for enemy in battle.enemies(ship.side) if ship.at.range_to(enemy.at) <= PDS_REACH)
    targets += [enemy for enemy in near if _is_bare(battle, enemy, ship)]
    if target := next((each for each in targets if ship.at.range_to(each.at) <= PDS_REACH), None):
        yield from (PotShot(ship, gun, target) for gun in guns)


def _by_guns(battle: Battle, ship: Ship, groups: list[Group], shots: Sequence[Shot]) -> Iterator[PotShot]:
    """With a spare fire control, at the nearest group that any can reach. Rounds and charges are kept."""
    own = [shot for shot in shots if shot.ship.id == ship.id]
    targets = {shot.target.id for shot in own if shot.target and gunnery.takes_fire_control(shot.system)}
    if len(targets) >= gunnery.fire_controls(ship) or protection.is_reflecting(ship):
        return
    busy = {shot.system.slot for shot in own} | set(ship.orders.aims)
    plain = (s for s in gunnery.weapons_of(ship) if s.slot not in busy and not (s.rounds or s.turret))
    aimed = (
        s
        for s in plain
        if (w := WEAPONS[s.kind]).aiming == "ship" and not (w.leads or w.arming or w.harmless)
    )
    guns = [gun for gun in aimed if not gunnery.unable(battle, ship, gun)]
    for group in groups:
        distance, off_bow = ship.at.range_to(group.at), ship.off_bow(group.at)
        able = [
            g for g in guns if gunnery.bears(ship, g, off_bow) and WEAPONS[g.kind].dice(Attack(g, distance))
        ]
        if able:
            yield from (PotShot(ship, gun, group) for gun in able)
            return


def pot_shots(battle: Battle, shots: Sequence[Shot] = ()) -> list[PotShot]:
    found: list[PotShot] = []
    for ship in battle.exposed() if battle.options.continuum else ():
        groups = [
            group
            for group in battle.flying()
            if group.side not in battle.at_peace(ship.side) and not battle.blocker(ship.at, group.at)
        ]
        groups.sort(key=lambda group: ship.at.range_to(group.at))
        found += [*_by_pds(battle, ship, groups), *(_by_guns(battle, ship, groups, shots) if groups else ())]
    return found


def fire(turn: Turn, planned: list[PotShot]) -> None:
    dice_on = Counter(shot.target.id for shot in planned if shot.gun.kind != "pds")
    evading = [g for g in turn.battle.flying() if dice_on[g.id] >= EVADES_FROM and g.endurance > 1]
    for group in evading:
        group.endurance -= 1
        turn.note(Evaded(group))
    kills = Counter[int]()
    for ship, gun, target in planned:
        gun.used = True
        with by_chance():
            if isinstance(target, Ship):
                face = turn.dice.d6("a PDS against a ship")
                turn.strike(
                    ship, "point defence", target, Hit({"rolled": [face]}, [Blow(face // 6, "normal")])
                )
            elif gun.kind == "pds" or target not in evading:
                kills[target.id] += _shoot(turn, ship, gun, target)
    for group in (group for group in turn.battle.flying() if group.id in kills):
        turn.note(CraftLost(group, group.lose(kills[group.id]), "ships' fire"))


def _shoot(turn: Turn, ship: Ship, gun: System, group: Group) -> int:
    """A PDS has its usual table. Any other weapon rolls one die, and kills on a 6."""
    if gun.kind == "pds" and (
        scores := kind_of(gun).defence(gun, "heavy fighters" if group.heavy else "fighters")
    ):
        faces, kills = defence.roll_kills(gun, "fighters", scores, turn.dice)
    else:
        faces = turn.dice.roll(1, "a ship's weapon against fighters")
        kills = faces.count(6)
    turn.note(Defended(ship, gun, group, faces, kills))
    return kills
