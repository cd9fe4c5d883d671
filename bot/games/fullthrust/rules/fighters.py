"""Fighter groups: launch, flight, dogfights, attacks and recovery, all from their standing missions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.orders.forecast import by_chance
from bot.engine.plane import Point
from bot.games.fullthrust.model.attacks import Blow, Hit, Threat, Turn
from bot.games.fullthrust.model.facts import CraftLost, Dogfight, Landed, Scrambled
from bot.games.fullthrust.model.orders import Mission, Task
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.terrain import clear_of_bodies
from bot.games.fullthrust.model.units import Group, Ship, System
from bot.games.fullthrust.rules import hits, protection
from bot.games.fullthrust.rules.hits import BEAM_SCORES, Scores
from bot.games.fullthrust.rules.systems.equipment import ON_A_SIX
from bot.games.fullthrust.rules.terrain.passage import fly_round

GROUP_SIZE = 6
MOVE, FAST_MOVE, SECONDARY_MOVE = 24, 36, 12
ATTACKS_WITHIN = 6
STAND_OFF = 3
LAUNCHES_WITHIN = 48  # of an enemy ship, unless ordered
CARRIER_HANGARS = 3  # with this many, a ship launches two groups a turn
TORPEDO_HITS_ON = 4


def full_strength(hangar: System) -> int:
    """A design may give a short group."""
    return min(GROUP_SIZE, hangar.rating or GROUP_SIZE)


def full_endurance(traits: Sequence[str]) -> int:
    return 9 if "long-range" in traits else 6


@dataclass
class Sortie:
    """What a group is doing in this turn."""

    group: Group
    task: Task
    target: Ship | Group | None = None
    opponent: Group | None = None  # in a dogfight
    lock: float = ATTACKS_WITHIN  # how near it must be to attack


def fighters_of(battle: Battle, unit: Ship | Group) -> list[Group]:
    """The group itself, or a carrier's, flying or aboard."""
    own = (group for group in battle.groups if group.strength and group.side == unit.side)
    return [group for group in own if unit.id in (group.id, group.carrier)]


def ready_to_launch(battle: Battle, ship: Ship) -> list[Group]:
    """Left to themselves, groups launch once an enemy is near."""
    groups = [
        g for g in battle.aboard(ship) if not g.rearming and not g.grounded and not ship.systems[g.hangar].out
    ]
    if groups and not ship.orders.launch:
        near = any(ship.at.range_to(enemy.at) <= LAUNCHES_WITHIN for enemy in battle.enemies(ship.side))
        kept = ("stay", "return") if near else ("stay", "return", "auto")
        groups = [group for group in groups if group.mission.task not in kept]
    groups.sort(key=lambda group: group.mission.task in ("auto", "stay", "return"))
    if battle.options.continuum:
        return groups
    return groups[: 2 if len(ship.fitted("hangar")) >= CARRIER_HANGARS else 1]


def _steady(ship: Ship) -> bool:
    """A carrier uses no thrust while it launches or recovers."""
    hidden = ship.cloak or ship.orders.cloak or protection.is_reflecting(ship)
    return ship.in_command and not ship.stance and not ship.last_helm.thrust and not hidden


def _sortie(battle: Battle, group: Group) -> Sortie:
    mission, home = group.mission, battle.ship(group.carrier)
    can_land = home and home.on_table and home.side == group.side and not home.systems[group.hangar].out
    if mission.task == "return" or not group.endurance or (group.torpedoes_spent and can_land):
        return Sortie(group, "return", home) if can_land else Sortie(group, "stay")
    if mission.task in ("fly", "stay"):
        return Sortie(group, mission.task)
    units: list[Ship | Group] = [
        *(ship for ship in battle.exposed() if not ship.cloak or ship.side == group.side),
        *battle.flying(),
    ]
    for unit in units:
        if unit.id == mission.target and (unit.side == group.side) == (mission.task == "escort"):
            return Sortie(group, mission.task, unit)
    hunts = Group if "interceptor" in group.traits else Ship
    spared = battle.at_peace(group.side)
    if prey := [unit for unit in units if unit.side not in spared and isinstance(unit, hunts)]:
        return Sortie(group, "attack", min(prey, key=lambda unit: group.at.range_to(unit.at)))
    return Sortie(group, "escort", home) if can_land else Sortie(group, "stay")


def _fly(battle: Battle, group: Group, goal: Point, most: float, short: float = 0) -> None:
    if battle.blocker(group.at, goal):
        there = battle.nearest_on_table(fly_round(battle.terrain, group.at, goal, most, short))
        group.heading, group.at = group.at.bearing_to(there), there
    elif distance := min(most, max(0, group.at.range_to(goal) - short)):
        group.heading = group.at.bearing_to(goal)
        group.at = battle.nearest_on_table(group.at.step(group.heading, distance))


def launch_and_move(turn: Turn) -> list[Sortie]:
    """Phase 3. A group heads for where its target will be if that flies straight on."""
    battle, launched = turn.battle, set()
    for ship in battle.ships:
        if ship.fitted("hangar") and _steady(ship) and (groups := ready_to_launch(battle, ship)):
            for group in groups:
                group.flying, group.at, group.heading = True, ship.at, ship.heading
                if group.mission.task in ("stay", "return"):
                    group.mission = Mission()
                launched.add(group.id)
            turn.note(Scrambled(ship, groups))
    sorties = [_sortie(battle, group) for group in battle.flying()]
    for sortie, goal in [(sortie, _goal(sortie)) for sortie in sorties]:
        group = sortie.group
        move = (FAST_MOVE if "fast" in group.traits else MOVE) / (2 if group.id in launched else 1)
        _fly(battle, group, goal, move, STAND_OFF if sortie.task in ("attack", "escort") else 0)
    return sorties


def _goal(sortie: Sortie) -> Point:
    if isinstance(sortie.target, Ship) and sortie.task != "escort":
        return sortie.target.coasts_to
    return sortie.target.at if sortie.target else sortie.group.mission.point or sortie.group.at


def follow_ships(turn: Turn, sorties: list[Sortie]) -> None:
    """Phases 5 and 6: escorts go along, groups land, and attackers make their secondary move."""
    landed = Counter[int]()
    for sortie in sorties:
        group, target = sortie.group, sortie.target
        if isinstance(target, Ship) and sortie.task == "attack":
            sortie.lock = protection.lock(turn.battle, target, missile=False)
        if isinstance(target, Ship) and (not target.exposed or sortie.lock < 0):
            sortie.task, sortie.target = "stay", None
        elif isinstance(target, Ship) and sortie.task == "escort":
            start = target.trail[0]
            if group.at.range_to(start) <= ATTACKS_WITHIN:
                moved = Point(group.at.x + target.at.x - start.x, group.at.y + target.at.y - start.y)
                moved = clear_of_bodies(turn.battle.terrain, moved)
                group.at, group.heading = turn.battle.nearest_on_table(moved), target.heading
        elif isinstance(target, Ship) and sortie.task == "return":
            # In Continuum, half of a carrier's groups may land in a turn.
            room = not turn.battle.options.continuum or 2 * landed[target.id] < len(target.fitted("hangar"))
            if room and _steady(target) and group.at.range_to(target.at) <= STAND_OFF and group.strength:
                landed[target.id] += 1
                with by_chance():
                    _recover(turn, group)
        elif target and group.endurance > 1 and 0 < _short_by(group, target, sortie.lock) <= SECONDARY_MOVE:
            group.endurance -= 1
            _fly(turn.battle, group, target.at, SECONDARY_MOVE, sortie.lock / 2)


def _recover(turn: Turn, group: Group) -> None:
    """On a 1 it never flies again; on a 6, next turn; otherwise the turn after."""
    face = turn.dice.d6("rearming fighters")
    group.flying, group.torpedoes_spent, group.endurance = False, False, full_endurance(group.traits)
    group.grounded, group.rearming = face == 1, 1 if face == 6 else 2
    turn.note(Landed(group, face))


def _short_by(group: Group, unit: Ship | Group, lock: float = ATTACKS_WITHIN) -> float:
    return group.at.range_to(unit.at) - lock


def _in_reach(sortie: Sortie) -> bool:
    return bool(
        sortie.task == "attack" and sortie.target and _short_by(sortie.group, sortie.target, sortie.lock) <= 0
    )


def _can_engage(guard: Sortie, other: Sortie) -> bool:
    """An enemy group that is near, or is attacking the ship that the guard is with."""
    group, ward = guard.group, guard.target
    guarding = ward and ward is other.target and _short_by(group, ward) <= 0 and _in_reach(other)
    return other.group.side != group.side and bool(guarding or _short_by(group, other.group) <= 0)


def _pair_off(sorties: list[Sortie]) -> None:
    """Escorts and groups on station take on one enemy group each; whoever is attacked fights back."""
    by_id = {sortie.group.id: sortie for sortie in sorties}
    for sortie in sorties:
        if isinstance(sortie.target, Group) and _in_reach(sortie) and sortie.target.id in by_id:
            sortie.opponent = sortie.target
    for guard in sorties:
        if guard.task in ("escort", "fly", "stay") and guard.group.endurance:
            taken = {sortie.opponent.id for sortie in sorties if sortie.opponent}
            foes = [other.group for other in sorties if _can_engage(guard, other)]
            guard.opponent = min(foes, key=lambda foe: foe.id in taken, default=None)
    for sortie in sorties:
        if sortie.opponent and not by_id[sortie.opponent.id].opponent:
            by_id[sortie.opponent.id].opponent = sortie.group


def _weak(scores: Scores) -> Scores:
    """In Continuum, fighters that are out of their role take 2 off their dice."""
    return hits.minus_one(hits.minus_one(scores))


def dogfight(turn: Turn, sorties: list[Sortie]) -> None:
    """Phase 7, simultaneously, on the PDS table. An exhausted group hits back only on a 6."""
    sorties = [sortie for sortie in sorties if sortie.group.flying and sortie.group.strength]
    _pair_off(sorties)
    volleys = []
    for group, foe in ((sortie.group, sortie.opponent) for sortie in sorties if sortie.opponent):
        scores = BEAM_SCORES[foe.heavy]
        if turn.battle.options.continuum:
            scores = _weak(BEAM_SCORES[0]) if {"attack", "torpedo"} & set(group.traits) else BEAM_SCORES[0]
            scores = hits.minus_one(scores) if foe.heavy else scores
        scores = hits.plus_one(scores) if "interceptor" in group.traits else scores
        scores = scores if group.endurance else ON_A_SIX
        hit = hits.roll_scored(group.strength, scores, turn.dice, "a dogfight")
        turn.note(Dogfight(group, foe, hit))
        volleys.append((group, foe, hit.damage))
    for group, foe, kills in volleys:
        group.endurance = max(0, group.endurance - 1)
        turn.note(CraftLost(foe, foe.lose(kills), "dogfight", group))


def attack_runs(sorties: list[Sortie]) -> list[tuple[Group, Threat]]:
    return [
        (run.group, Threat(run.group, "heavy fighters" if run.group.heavy else "fighters", [run.target]))
        for run in sorties
        if isinstance(run.target, Ship) and _in_reach(run) and run.group.strength and not run.opponent
    ]


def attack(turn: Turn, group: Group, threat: Threat) -> None:
    """Phase 8: a beam die for each fighter that point defence has left."""
    victim, lost = threat.victims[0], group.lose(threat.killed)
    group.endurance -= 1
    if lost:
        turn.note(CraftLost(group, lost, "point defence"))
    if not group.strength:
        return
    level, advanced = protection.screens(turn.battle, victim, group.at, beams=True)
    if "torpedo" in group.traits and not group.torpedoes_spent:
        group.torpedoes_spent = True
        faces = turn.dice.roll(group.strength, "fighters' torpedoes")
        points = hits.blunted([face for face in faces if face >= TORPEDO_HITS_ON], advanced)
        hit = Hit({"rolled": faces}, [Blow(each, "half-penetrating") for each in points])
    else:
        table = [hits.plus_one(row) if "attack" in group.traits else row for row in BEAM_SCORES]
        table = list(map(_weak, table)) if "interceptor" in group.traits else table
        hit = hits.roll_beams(group.strength, level, turn.dice, "fighters' fire", table)
    turn.strike(group, "fighters", victim, hit)
