"""Fighter groups: launch, flight, dogfights, attacks and recovery, all from their standing missions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.events import Seat
from bot.engine.orders.forecast import by_chance
from bot.engine.plane import Point
from bot.games.fullthrust.model.attacks import Threat, Turn
from bot.games.fullthrust.model.facts import CraftLost, Dogfight, Released, Scrambled
from bot.games.fullthrust.model.orders import Task
from bot.games.fullthrust.model.ranges import in_range, nearest
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.terrain import clear_of_bodies
from bot.games.fullthrust.model.units import Group, Marker, Ship
from bot.games.fullthrust.rules import boarding, flight_deck, gunboats, hits, protection, wings
from bot.games.fullthrust.rules.terrain.passage import fly_round
from bot.games.fullthrust.rules.weapons import missiles, plasma_bolt
from bot.games.fullthrust.rules.weapons.weapon import band

MOVE, FAST_MOVE, SECONDARY_MOVE = 24, 36, 12
ATTACKS_WITHIN, SALVO_WITHIN = 6, 12
STAND_OFF, LONG_STAND_OFF = 3, 9


@dataclass
class Sortie:
    """What a group is doing in this turn."""

    group: Group
    task: Task
    target: Ship | Group | None = None
    opponent: Group | None = None  # in a dogfight
    lock: float = ATTACKS_WITHIN  # how near it must be to attack
    by_tube: bool = False  # it was launched from the deck in this turn


def fighters_of(battle: Battle, unit: Ship | Group) -> list[Group]:
    """The group itself, or a carrier's, flying or aboard."""
    own = (group for group in battle.groups if group.strength and group.side == unit.side)
    return [group for group in own if unit.id in (group.id, group.carrier)]


def _has_a_salvo(group: Group) -> bool:
    return group.flies_as("missile") and not group.torpedoes_spent


def _reach(group: Group) -> int:
    return gunboats.REACH if group.is_gunboats else SALVO_WITHIN if _has_a_salvo(group) else ATTACKS_WITHIN


def _stand_off(sortie: Sortie) -> float:
    """What can fire from beyond a PDS's reach stays there."""
    group = sortie.group
    if sortie.task != "attack":
        return STAND_OFF if sortie.task == "escort" else 0
    far = _reach(group) > ATTACKS_WITHIN and not any(boat.closes for boat in gunboats.armed(group))
    return LONG_STAND_OFF if far and isinstance(sortie.target, Ship) else STAND_OFF


def _is_spent(group: Group) -> bool:
    return group.torpedoes_spent and not gunboats.armed(group)


class _Quarry:
    """What one side's groups can be sent after in this turn."""

    def __init__(self, battle: Battle, side: Seat) -> None:
        ships = [ship for ship in battle.exposed() if not ship.cloak or ship.side == side]
        units: list[Ship | Group] = [*ships, *battle.flying()]
        self.battle, spared = battle, battle.at_peace(side)
        self.by_id = {unit.id: unit for unit in units}
        self.ships = [ship for ship in ships if ship.side not in spared]
        self._groups = [group for group in battle.flying() if group.side not in spared]

    def prey(self, group: Group) -> Sequence[Ship | Group]:
        """Gunboats with only point defence stay with their carrier, and shuttles avoid advanced screens."""
        if group.is_gunboats and not gunboats.armed(group):
            return []
        if group.flies_as("interceptor"):
            return self._groups
        if not group.troops:
            return self.ships
        return [ship for ship in self.ships if not protection.screens(self.battle, ship, group.at).advanced]


def _sortie(battle: Battle, group: Group, quarry: _Quarry) -> Sortie:
    mission, home = group.mission, battle.ship(group.carrier)
    done = mission.task == "return" or not group.endurance
    if (done or _is_spent(group)) and flight_deck.can_land(battle, group):
        return Sortie(group, "return", home)
    if done:
        return Sortie(group, "stay")
    if mission.task in ("fly", "stay"):
        return Sortie(group, mission.task)
    named = quarry.by_id.get(mission.target or 0)
    if named and (named.side == group.side) == (mission.task == "escort"):
        return Sortie(group, mission.task, named)
    if prey := nearest(group.at, quarry.prey(group)):
        return Sortie(group, "attack", prey[0])
    if home and home.on_table and home.side == group.side:
        return Sortie(group, "escort", home)
    return Sortie(group, "stay")


def bearing_on_flight(battle: Battle, side: Seat) -> set[int]:
    """The side's groups, and the units that settle where those fly in this turn."""
    groups = [group for group in battle.groups if group.strength]
    own = [group for group in groups if group.side == side]
    if any(group.flies_as("assault") for group in own):
        return set(battle.units)  # which ships they pass over hangs on the screens of each
    hunts = any(g.flies_as("interceptor", "multirole") or battle.get(Group, g.mission.target) for g in own)
    found, enemies = set[int](), {each: battle.enemies(each) for each in battle.sides}
    seen = {each: _Quarry(battle, each).ships for each in battle.sides}
    for group in groups if hunts else own:
        home = battle.ship(group.carrier)
        start = home.at if home and not group.flying else group.at
        near = (*nearest(start, enemies[group.side]), *nearest(start, seen[group.side]))
        found |= {group.id, group.carrier, group.mission.target or group.id, *(ship.id for ship in near)}
    jammers = (ship for ship in map(battle.ship, battle.area_defenders) if ship and ship.working("area ecm"))
    return found and found | {ship.id for ship in jammers}


def _fly(battle: Battle, group: Group, goal: Point, most: float, short: float = 0) -> None:
    if battle.blocker(group.at, goal):
        there = battle.nearest_on_table(fly_round(battle.terrain, group.at, goal, most, short))
        group.heading, group.at = group.at.bearing_to(there), there
    elif distance := min(most, max(0, group.at.range_to(goal) - short)):
        group.heading = group.at.bearing_to(goal)
        group.at = battle.nearest_on_table(group.at.step(group.heading, distance))


def _secondary_move(battle: Battle, sortie: Sortie, goal: Point) -> None:
    group = sortie.group
    most = gunboats.SECONDARY_MOVE if group.is_gunboats else SECONDARY_MOVE
    if group.endurance > 1 and 0 < group.at.range_to(goal) - sortie.lock <= most:
        group.endurance -= 1
        _fly(battle, group, goal, most, max(sortie.lock / 2, min(_stand_off(sortie), sortie.lock - 1)))


def launch_and_move(turn: Turn) -> list[Sortie]:
    """Phase 3. A group heads for where its target will be if that flies straight on."""
    battle, launched = turn.battle, set()
    carriers = {group.carrier for group in battle.groups if not group.flying}
    for ship in (ship for ship in battle.ships if ship.id in carriers and flight_deck.is_open(ship)):
        if groups := flight_deck.ready_to_launch(battle, ship, thrusting=bool(ship.last_helm.thrust)):
            for group in groups:
                flight_deck.take_off(ship, group)
                if not flight_deck.travels_itself(battle, group):
                    launched.add(group.id)
                elif not group.is_gunboats:
                    group.endurance -= 1
            turn.note(Scrambled(ship, groups))
    quarry = {side: _Quarry(battle, side) for side in {group.side for group in battle.flying()}}
    sorties = [_sortie(battle, group, quarry[group.side]) for group in battle.flying()]
    for sortie, goal in [(sortie, _goal(sortie)) for sortie in sorties]:
        group = sortie.group
        sortie.by_tube = group.id in launched and flight_deck.needs_the_deck(battle, group)
        move = gunboats.MOVE if group.is_gunboats else FAST_MOVE if group.flies_as("fast") else MOVE
        _fly(battle, group, goal, move / (2 if group.id in launched else 1), _stand_off(sortie))
        if group.flies_as("robot", "rack") and sortie.task == "attack":
            sortie.lock = _lock(battle, sortie)
            _secondary_move(battle, sortie, goal)
    return sorties


def _lock(battle: Battle, sortie: Sortie) -> float:
    """How near it must be to attack, given its target's ECM. Below 0, it cannot."""
    if not isinstance(sortie.target, Ship):
        return ATTACKS_WITHIN - (sortie.target.traits.count("ecm") if sortie.target else 0)
    lock = protection.lock(battle, sortie.target, missile=False)
    return lock if lock < 0 else lock + _reach(sortie.group) - ATTACKS_WITHIN


def _goal(sortie: Sortie) -> Point:
    if isinstance(sortie.target, Ship) and sortie.task != "escort":
        return sortie.target.coasts_to
    return sortie.target.at if sortie.target else sortie.group.mission.point or sortie.group.at


def follow_ships(turn: Turn, sorties: list[Sortie]) -> None:
    """Phases 5 and 6: escorts go along, groups land, and attackers make their secondary move."""
    landed, launched = Counter[int](), Counter(each.group.carrier for each in sorties if each.by_tube)
    for sortie in sorties:
        group, target = sortie.group, sortie.target
        if sortie.task == "attack":
            sortie.lock = _lock(turn.battle, sortie)
        if isinstance(target, Ship) and (not target.exposed or sortie.lock < 0):
            sortie.task, sortie.target = "stay", None
        elif isinstance(target, Ship) and sortie.task == "escort":
            start = target.trail[0]
            if group.at.range_to(start) <= ATTACKS_WITHIN:
                moved = Point(group.at.x + target.at.x - start.x, group.at.y + target.at.y - start.y)
                moved = clear_of_bodies(turn.battle.terrain, moved)
                group.at, group.heading = turn.battle.nearest_on_table(moved), target.heading
        elif isinstance(target, Ship) and sortie.task == "return":
            room = flight_deck.has_room(turn.battle, target, group, launched[target.id], landed[target.id])
            near = group.at.range_to(target.at) <= STAND_OFF
            if room and flight_deck.is_steady(target) and near and group.strength:
                landed[target.id] += not group.is_gunboats
                with by_chance():
                    flight_deck.recover(turn, target, group)
        elif target and not group.flies_as("robot", "rack"):
            _secondary_move(turn.battle, sortie, target.at)


def scramble(turn: Turn, sorties: list[Sortie]) -> None:
    """A carrier with that standing order, as fighters come in to attack it. Those in time join the sorties."""
    runs = (run.target for run in sorties if _in_reach(run) and not run.group.is_gunboats)
    attacked = {ship.id: ship for ship in runs if isinstance(ship, Ship) and ship.orders.standing.scramble}
    for ship in attacked.values():
        with by_chance():
            sorties += [Sortie(group, "escort", ship) for group in flight_deck.scramble(turn, ship)]


def _short_by(group: Group, unit: Ship | Group, lock: float = ATTACKS_WITHIN) -> float:
    return group.at.range_to(unit.at) - lock


def _in_reach(sortie: Sortie) -> bool:
    return bool(
        sortie.task == "attack" and sortie.target and _short_by(sortie.group, sortie.target, sortie.lock) <= 0
    )


def _can_engage(guard: Sortie, other: Sortie) -> bool:
    """An enemy group that is near, or is attacking the ship that the guard is with."""
    group, ward = guard.group, guard.target
    close_in = ward and max(_short_by(group, ward), _short_by(other.group, ward)) <= 0
    guarding = close_in and ward is other.target and _in_reach(other)
    lock = ATTACKS_WITHIN - other.group.traits.count("ecm")
    return bool(guarding or _short_by(group, other.group, lock) <= 0)


def _pair_off(sorties: list[Sortie]) -> None:
    """Escorts and groups on station take on one enemy group each; whoever is attacked fights back."""
    by_id = {sortie.group.id: sortie for sortie in sorties}
    for sortie in sorties:
        if isinstance(sortie.target, Group) and _in_reach(sortie) and sortie.target.id in by_id:
            sortie.opponent = sortie.target
    groups, taken = [each.group for each in sorties], {each.opponent.id for each in sorties if each.opponent}
    for guard in sorties:
        if guard.task in ("escort", "fly", "stay") and guard.group.endurance:
            others = [group for group in groups if group.side != guard.group.side]
            near = in_range(
                guard.group.at, 2 * ATTACKS_WITHIN, others
            )  # either side of the ship that it is with
            foes = [foe for foe in near if _can_engage(guard, by_id[foe.id])]
            guard.opponent = min(foes, key=lambda foe: foe.id in taken, default=None)
            taken |= {guard.opponent.id} if guard.opponent else set()
    for sortie in sorties:
        if sortie.opponent and not by_id[sortie.opponent.id].opponent:
            by_id[sortie.opponent.id].opponent = sortie.group


def dogfight(turn: Turn, sorties: list[Sortie]) -> None:
    """Phase 7, simultaneously, on the PDS table."""
    sorties = [sortie for sortie in sorties if sortie.group.flying and sortie.group.strength]
    _pair_off(sorties)
    volleys = []
    for group, foe in ((sortie.group, sortie.opponent) for sortie in sorties if sortie.opponent):
        if group.is_gunboats:
            hit = gunboats.dogfight(group, foe, turn.dice)
        else:
            scores = wings.dogfight_scores(group, foe, turn.battle.options.continuum)
            hit = hits.roll_scored(wings.dice_of(group), scores, turn.dice, "a dogfight")
        turn.note(Dogfight(group, foe, hit))
        volleys.append((group, foe, hit.damage))
    for group, foe, kills in volleys:
        group.endurance = max(0, group.endurance - 1)
        turn.note(CraftLost(foe, foe.lose(kills), "dogfight", group))


def _runs(sorties: list[Sortie]) -> list[tuple[Sortie, Ship]]:
    free = (run for run in sorties if _in_reach(run) and run.group.strength and not run.opponent)
    return [(run, run.target) for run in free if isinstance(run.target, Ship)]


def _rounds(battle: Battle, group: Group, target: Ship) -> list[dict[str, object]]:
    """What it looses, as markers' fields. Bombs wait for an enemy inside their blast, and no friendly ship."""
    seeking = {
        "weapon": missiles.SalvoRack.id,
        "at": target.at,
        "radius": missiles.SEEKS_WITHIN,
        "missile": True,
    }
    if _has_a_salvo(group):
        return [seeking | {"strength": min(missiles.MISSILES, group.strength)}]
    if not (loaded := list(gunboats.rounds(group))):
        return []
    distance, spared = group.at.range_to(target.at), battle.at_peace(group.side)
    in_the_blast = battle.exposed_within(group.at, plasma_bolt.RADIUS)
    clear = not any(ship.side in spared and ship is not target for ship in in_the_blast)
    kinds: dict[str, dict[str, object]] = {
        missiles.SalvoRack.id: seeking,
        missiles.RocketPod.id: {"target": target.id, "needs": 2 + band(distance, missiles.ROCKET_BAND)},
    }
    if clear and distance <= plasma_bolt.RADIUS:
        kinds[plasma_bolt.PlasmaBolt.id] = {"radius": plasma_bolt.RADIUS}
    boats = (boat for boat in loaded if boat.weapon in kinds)
    return [{"weapon": b.weapon, "at": group.at, "strength": b.rating} | kinds[b.weapon] for b in boats]


def release(turn: Turn, sorties: list[Sortie]) -> None:
    """Before point defence, groups that are not in a dogfight loose their ordnance. It attacks in this phase."""
    battle = turn.battle
    for run, target in _runs(sorties):
        group, markers = run.group, []
        spares = tuple(side for side in battle.at_peace(group.side)[1:] if side != target.side)
        with by_chance():
            gunboats.cull(turn, group)
        for fields in _rounds(battle, group, target):
            common = {"id": battle.unnamed_id(), "name": "", "side": group.side, "firer": group.id}
            markers.append(
                Marker.model_validate(common | {"bearing": group.heading, "spares": spares} | fields)
            )
            battle.units[markers[-1].id] = markers[-1]
        if markers:
            turn.note(Released(group, target, markers))
        if group.is_gunboats:
            for marker in markers:
                gunboats.spend(group, marker.weapon)
        elif markers:
            group.torpedoes_spent, run.task = True, "stay"
            group.endurance -= 1


def attack_runs(sorties: list[Sortie]) -> list[tuple[Group, Threat]]:
    return [(run.group, Threat(run.group, wings.menace(run.group), [ship])) for run, ship in _runs(sorties)]


def attack(turn: Turn, group: Group, threat: Threat) -> None:
    """Phase 8, for what point defence has left."""
    victim, lost, row = threat.victims[0], group.lose(threat.killed), wings.armament(group)
    group.endurance = max(0, group.endurance - (row.endurance if row else 1))
    if lost:
        turn.note(CraftLost(group, lost, "point defence"))
    if not group.strength:
        return
    if group.is_gunboats:
        gunboats.cull(turn, group)
        gunboats.fire(turn, group, victim)
    elif group.troops:
        boarding.land_shuttles(turn, group, victim)
    else:
        wings.strafe(turn, group, victim)


def break_away(turn: Turn) -> None:
    """After their attacks. A side's groups fly clear of the bombs that its own gunboats have dropped (ruling)."""
    battle = turn.battle
    bombs = [
        m for m in battle.markers if m.weapon == plasma_bolt.PlasmaBolt.id and battle.get(Group, m.firer)
    ]
    for group in battle.flying() if bombs else ():
        own = [bomb.at for bomb in bombs if bomb.side == group.side]
        ways = (group.at.step(group.heading + 180 + 45 * n, gunboats.SECONDARY_MOVE) for n in range(8))
        places = (group.at, *(at for at in ways if battle.holds(at) and not battle.blocker(group.at, at)))
        safe = (at for at in places if all(at.range_to(bomb) > plasma_bolt.RADIUS for bomb in own))
        group.at = next(safe, group.at)
