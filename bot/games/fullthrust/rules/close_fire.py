"""Ships' fire at gunboats, and under `continuum` at fighters and with PDS. What is idle takes a pot shot unordered."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.engine.orders.forecast import by_chance
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Shot, Turn
from bot.games.fullthrust.model.facts import CraftLost, Defended, Evaded
from bot.games.fullthrust.model.ranges import in_range
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship, System
from bot.games.fullthrust.rules import defence, gunboats, gunnery, protection, wings
from bot.games.fullthrust.rules.hits import Scores
from bot.games.fullthrust.rules.registry import WEAPONS, kind_of
from bot.games.fullthrust.rules.systems.troops import BoardingTorpedo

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


def _pds_scores(gun: System, group: Group) -> Scores | None:
    return kind_of(gun).defence(gun, wings.menace(group))


def _by_pds(battle: Battle, ship: Ship, groups: list[Group]) -> Iterator[PotShot]:
    guns = [gun for gun in ship.working("pds") if not gun.used]
    if not guns or not battle.options.continuum or not defence.can_defend(ship) or ship.stance:
        return
    covered = in_range(ship.at, PDS_REACH, groups) if ship.working("adfc") else []
    targets: list[Ship | Group] = [group for group in covered if _pds_scores(guns[0], group)]
    near = in_range(ship.at, PDS_REACH, battle.enemies(ship.side))
    targets += [enemy for enemy in near if _is_bare(battle, enemy, ship)]
    yield from (PotShot(ship, gun, target) for target in targets[:1] for gun in guns)


def small_targets(battle: Battle, ship: Ship, flying: Sequence[Group]) -> list[Group]:
    """Of those, the ones that its weapons may fire at: the one that it was told to engage, and then the nearest."""
    spared, ordered = battle.at_peace(ship.side), ship.orders.engage
    groups = (g for g in flying if battle.options.continuum or g.is_gunboats)
    seen = (
        g for g in groups if (g.side not in spared or g.id == ordered) and not battle.blocker(ship.at, g.at)
    )
    return sorted(seen, key=lambda group: (group.id != ordered, ship.at.range_to(group.at)))


def _free_guns(battle: Battle, ship: Ship) -> list[System]:
    """Those that have no order of their own. Rounds and charges are kept."""
    free = (
        s for s in gunnery.weapons_of(ship) if s.slot not in ship.orders.aims and not (s.rounds or s.turret)
    )
    return [
        gun
        for gun in (() if protection.is_reflecting(ship) else free)
        if (w := WEAPONS[gun.kind]).aiming == "ship"
        and not (w.leads or w.arming or w.harmless or gun.kind == BoardingTorpedo.id)
        and not gunnery.unable(battle, ship, gun)
    ]


def _bearing_on(ship: Ship, guns: Sequence[System], group: Group) -> list[System]:
    distance = ship.at.range_to(group.at)
    reaching = (gun for gun in guns if WEAPONS[gun.kind].dice(Attack(gun, distance)))
    return [gun for gun in reaching if gunnery.bears(ship, gun, ship.off_bow(group.at))]


def guns_on(battle: Battle, ship: Ship, group: Group) -> list[System]:
    """The free ones that can hit it."""
    if not group.flying or not group.strength or battle.blocker(ship.at, group.at):
        return []
    return _bearing_on(ship, _free_guns(battle, ship), group)


def can_hit_any(battle: Battle, ship: Ship, groups: Sequence[Group]) -> bool:
    guns = _free_guns(battle, ship) if groups else []
    reach = max((WEAPONS[gun.kind].reach(gun) for gun in guns), default=0)
    near = (group for group in in_range(ship.at, reach, groups) if not battle.blocker(ship.at, group.at))
    return any(_bearing_on(ship, guns, group) for group in near)


def engaged_guns(battle: Battle, ship: Ship) -> list[System]:
    group = battle.get(Group, ship.orders.engage)
    return guns_on(battle, ship, group) if group else []


def _by_guns(battle: Battle, ship: Ship, groups: list[Group], own: Sequence[Shot]) -> Iterator[PotShot]:
    """With a spare fire control, at the first group that any can reach. `own` are the ship's other shots."""
    targets = {shot.target.id for shot in own if shot.target and gunnery.takes_fire_control(shot.system)}
    busy = {shot.system.slot for shot in own}
    idle = [gun for gun in _free_guns(battle, ship) if gun.slot not in busy]
    for group in groups if idle and len(targets) < gunnery.fire_controls(ship) else ():
        if able := _bearing_on(ship, idle, group):
            yield from (PotShot(ship, gun, group) for gun in able)
            return


def pot_shots(battle: Battle, shots: Sequence[Shot] = ()) -> list[PotShot]:
    flying = [group for group in battle.flying() if battle.options.continuum or group.is_gunboats]
    if not battle.options.continuum and not flying:
        return []
    found: list[PotShot] = []
    own: dict[int, list[Shot]] = defaultdict(list)
    for shot in shots:
        own[shot.ship.id].append(shot)
    for ship in battle.exposed():
        groups = small_targets(battle, ship, flying)
        found += [
            *_by_pds(battle, ship, groups),
            *(_by_guns(battle, ship, groups, own[ship.id]) if groups else ()),
        ]
    return found


def fire(turn: Turn, planned: list[PotShot]) -> None:
    dice_on = Counter(shot.target.id for shot in planned if shot.gun.kind != "pds")
    fighters = (group for group in turn.battle.flying() if not group.is_gunboats)
    evading = [g for g in fighters if dice_on[g.id] >= EVADES_FROM and g.endurance > 1]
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
    """A PDS has its usual table. At fighters, any other weapon rolls one die, and kills on a 6."""
    if gun.kind == "pds" and (scores := _pds_scores(gun, group)):
        faces, kills = defence.roll_kills(gun, wings.menace(group), scores, turn.dice)
    elif group.is_gunboats:
        faces, kills = gunboats.shot_at(gun, ship.at.range_to(group.at), group, turn.dice)
    else:
        faces = turn.dice.roll(1, "a ship's weapon against fighters")
        kills = sum(face + group.flies_as("light") >= 6 for face in faces)
    turn.note(Defended(ship, gun, group, faces, kills))
    return kills
