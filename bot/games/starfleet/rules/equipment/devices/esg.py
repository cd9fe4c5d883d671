"""Expanding sphere generators (G23.0): a hollow ring round the ship, which strikes whatever meets it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from bot.engine.events import Fact
from bot.engine.orders.forecast import Harm
from bot.engine.text import listing
from bot.games.starfleet.model.equipment.devices import Sphere, SphereOrder
from bot.games.starfleet.model.hexes import IMPULSES, Hex
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Seeker, Ship, Unit
from bot.games.starfleet.rules.combat.damage import resolve
from bot.games.starfleet.rules.combat.radar import Radar
from bot.games.starfleet.rules.craft.flight import ram_waiting
from bot.games.starfleet.rules.equipment.cues import is_due
from bot.games.starfleet.rules.equipment.system import Act, Segment, System, hindrance, jolt
from bot.games.starfleet.rules.kind import Volley, expose, kind_of, void_weasel
from bot.games.starfleet.rules.kinds.mines import every_mine, set_off
from bot.games.starfleet.rules.kinds.seekers import strike_waiting
from bot.games.starfleet.rules.weapons.devices import MOST_RELEASED, Esg, carries, working
from bot.games.starfleet.rules.weapons.weapon import Weapon

# By radius, for 1 to 5 points of energy (G23.42).
STRENGTH = {0: (4, 8, 12, 16, 20), 1: (4, 7, 11, 15, 18), 2: (3, 7, 10, 13, 17), 3: (3, 6, 9, 12, 15)}
WARNING, LASTS, RESTS, AFTER_CANCELLING = 4, IMPULSES, IMPULSES, 8  # impulses
ASTEROID_LOSS = 2
# A ship that raises its own fields does so for an enemy this near, with no friend as near, and this much energy.
THREAT_RANGE, LEAST_WORTHWHILE = 8, 3
MARGIN = 3  # the most that a range can change in an impulse: a move, and an overheated round's two

Change = Literal["announced", "formed", "cancelled", "dropped", "expired", "spent", "destroyed", "planet"]


class SphereChange(Fact):
    ship: Ship
    mount: str
    change: Change
    radius: int
    strength: int
    impulse: int


class SphereStrikes(Fact):
    ship: Ship
    mount: str
    strength: int
    units: Sequence[Unit]


class SphereWorn(Fact):
    ship: Ship
    mount: str
    by: Literal["units", "asteroids", "field"]
    left: int


class FriendsFieldMet(Fact):
    """By a field that was ordered."""

    ship: Ship
    friend: Ship


def fields_of(ship: Ship) -> list[tuple[int, Sphere]]:
    """Those that are up, by mount."""
    return [(place, sphere) for place, sphere in ship.spheres.items() if sphere.state == "up"]


def free_at(ship: Ship, place: int) -> int | None:
    """The first clock at which that generator can announce a field; None while it has one."""
    sphere = ship.spheres.get(place)
    return 0 if sphere is None else sphere.until if sphere.state == "resting" else None


class Spheres(System):
    segments = (Segment.IMPULSE_START, Segment.MOVED, Segment.LAUNCH, Segment.TURN_END)

    def fitted(self, ship: Ship) -> bool:
        return carries(ship, Esg)

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        if segment is Segment.IMPULSE_START:
            is_up = any(fields_of(ship) for ship in battle.active())
            play.starts = {unit.id: unit.at for unit in battle.on_map()} if is_up else {}
        elif segment is Segment.MOVED:
            if play.starts:
                _meet(play)
                play.starts = {}
                strike_waiting(play)
                ram_waiting(play)
        elif segment is Segment.TURN_END:
            for ship in filter(self.fitted, battle.active()):
                ship.plan.spheres = ()
        else:
            radar = Radar(battle)
            for ship in filter(self.fitted, battle.active()):
                _tend(play, ship, next((away for away, _ in radar.contacts(ship)), None))

    def blocks(self, battle: Battle, unit: Unit, target: Unit, act: Act, weapon: Weapon | None) -> str | None:
        if act != "launch" or type(unit) is not Ship or not weapon or weapon.family == "plasma":
            return None
        is_ringed = any(sphere.radius and sphere.state != "resting" for sphere in unit.spheres.values())
        return "its own ESG field would strike the seeker (G23.5)" if is_ringed else None

    def harms(self, view: Battle, after: Battle, fact: Fact) -> Iterator[Harm]:
        if isinstance(fact, FriendsFieldMet):
            yield Harm(fact.ship.id, "hits friend", f"strike {fact.friend.shown}'s field with its ESG", True)
        if not isinstance(fact, SphereStrikes):
            return
        if friends := [unit.shown for unit in fact.units if unit.side == fact.ship.side and unit.in_sight]:
            yield Harm(
                fact.ship.id, "hits friend", f"strike {listing(friends, most=4)} with its ESG", grave=True
            )
        for unit in fact.units:
            if unit.side != fact.ship.side and isinstance(unit, Ship):
                yield Harm(unit.id, "hits itself", f"meet {fact.ship.shown}'s ESG field of {fact.strength}")


def _note(play: Play, ship: Ship, place: int, change: Change) -> None:
    sphere, name = ship.spheres[place], ship.mounts[place].name
    fact = SphereChange(ship, name, change, sphere.radius, sphere.strength, play.battle.impulse)
    if change == "announced":
        play.announce(ship, "launch", fact)
    else:
        play.note(fact)


def _end(play: Play, ship: Ship, place: int, change: Change) -> None:
    formed = ship.spheres[place].state == "up"
    _note(play, ship, place, "cancelled" if change == "dropped" and not formed else change)
    rest = RESTS - WARNING if formed else AFTER_CANCELLING
    ship.spheres[place] = Sphere(state="resting", until=play.battle.clock + rest)


def _tend(play: Play, ship: Ship, distance: int | None) -> None:
    """Segment 6B6: fields fall and form, and new ones are announced. `distance` is to the nearest enemy."""
    battle, intact = play.battle, working(ship, Esg)
    for place, sphere in list(ship.spheres.items()):
        if ship.frozen:
            sphere.until += 1
        elif sphere.state == "resting":
            if sphere.until <= battle.clock:
                del ship.spheres[place]
        elif place not in intact:
            _end(play, ship, place, "destroyed")
        elif not sphere.ordered and _friend_within(battle, ship, sphere.radius + MARGIN):
            _end(play, ship, place, "dropped")
        elif sphere.until <= battle.clock:
            _form(play, ship, place) if sphere.state == "announced" else _end(play, ship, place, "expired")
    if ship.frozen:
        return
    ordered = (order for order in ship.plan.spheres if is_due(battle, ship, order.cue, distance))
    done = [order for order in ordered if _carry_out(play, ship, order)]
    ship.plan.spheres = tuple(order for order in ship.plan.spheres if order not in done)
    if ship.plan.esg_at_will:
        _at_will(play, ship, intact, distance)


def _carry_out(play: Play, ship: Ship, order: SphereOrder) -> bool:
    """False if it has to wait."""
    sphere = ship.spheres.get(order.mount)
    if order.radius is None:
        if sphere and sphere.state != "resting":
            _end(play, ship, order.mount, "dropped")
        return True
    if sphere or not ship.mounts[order.mount].energy or hindrance(play.battle, ship, "fire"):
        return False
    _announce(play, ship, order.mount, order.radius, order.energy, ordered=True)
    return True


def _announce(play: Play, ship: Ship, place: int, radius: int, energy: int | None, *, ordered: bool) -> None:
    expose(play, ship)
    until = play.battle.clock + WARNING
    ship.spheres[place] = Sphere(
        state="announced", until=until, radius=radius, energy=energy, ordered=ordered
    )
    _note(play, ship, place, "announced")


def _at_will(play: Play, ship: Ship, intact: list[int], distance: int | None) -> None:
    """Every field for a ship that is closing; one at a time for seekers that will still be outside it."""
    battle, promised = play.battle, {order.mount for order in ship.plan.spheres}
    ready = [
        place
        for place in intact
        if place not in ship.spheres
        and place not in promised
        and ship.mounts[place].energy >= LEAST_WORTHWHILE
    ]
    if not ready or ship.hidden or ship.weasel is not None or hindrance(battle, ship, "fire"):
        return
    if ship.plan.at_will and distance is not None and 2 < distance <= THREAT_RANGE:
        radius = 2  # outside the reach of an explosion
    elif ship.plan.defend and all(each.state == "resting" for each in ship.spheres.values()):
        seekers = (s for s in battle.every(Seeker) if s.side != ship.side and s.kind != "plasma")
        if not any(
            1 + s.speed * WARNING // IMPULSES < s.at.range_to(ship.at) <= THREAT_RANGE for s in seekers
        ):
            return
        radius, ready = 1, ready[:1]
    else:
        return
    if not _friend_within(battle, ship, THREAT_RANGE):
        for place in ready:
            _announce(play, ship, place, radius, None, ordered=False)


def _friend_within(battle: Battle, ship: Ship, reach: int) -> bool:
    friends = (u for u in battle.on_map() if u.side == ship.side and u.id != ship.id and u.kind != "plasma")
    return any(ship.at.range_to(friend.at) <= reach for friend in friends)


def _form(play: Play, ship: Ship, place: int) -> None:
    sphere, mount = ship.spheres[place], ship.mounts[place]
    energy = min(int(mount.energy), sphere.energy or MOST_RELEASED)
    if not energy or hindrance(play.battle, ship, "fire"):
        _end(play, ship, place, "dropped")
        return
    mount.energy -= energy
    sphere.state, sphere.until = "up", play.battle.clock + LASTS
    sphere.strength = STRENGTH[sphere.radius][energy - 1]
    _note(play, ship, place, "formed")
    void_weasel(play, ship)


def _meet(play: Play) -> None:
    """Segment 6A3, before any seeker strikes. One ship's fields make one volley."""
    ships = [ship for ship in play.battle.active() if fields_of(ship) and not ship.frozen]
    for ship in ships:
        for place, sphere in fields_of(ship):
            _meet_terrain(play, ship, place, sphere)
    for number, ship in enumerate(ships):
        for other in ships[number + 1 :]:
            _meet_fields(play, ship, other)
    for ship in ships:
        volleys: list[Volley] = []
        for place, sphere in fields_of(ship) if ship.status == "active" else ():
            if met := [unit for unit in play.battle.on_map() if _meets(play, ship, sphere.radius, unit)]:
                volleys += _strike(play, ship, place, met)
            for mine in every_mine(play.battle) if ship.at != play.starts.get(ship.id) else ():
                if mine.at.range_to(ship.at) == sphere.radius and not mine.frozen:
                    volleys += set_off(play, mine, ship)
        resolve(play, volleys)


def _wear(
    play: Play, ship: Ship, place: int, points: int, by: Literal["units", "asteroids", "field"]
) -> None:
    sphere = ship.spheres[place]
    sphere.strength = max(0, sphere.strength - points)
    play.note(SphereWorn(ship, ship.mounts[place].name, by, sphere.strength))
    if not sphere.strength:
        _end(play, ship, place, "spent")


def _meet_terrain(play: Play, ship: Ship, place: int, sphere: Sphere) -> None:
    terrain, start = play.battle.terrain, play.starts.get(ship.id, ship.at)
    entered = {*ship.at.ring(sphere.radius)} - {*start.ring(sphere.radius)}
    if not entered.isdisjoint(terrain.bodies):
        _end(play, ship, place, "planet")
    elif rocks := len(entered & terrain.rocky_hexes):
        _wear(play, ship, place, ASTEROID_LOSS * rocks, "asteroids")


def _meet_fields(play: Play, ship: Ship, other: Ship) -> None:
    distance = ship.at.range_to(other.at)
    for place, _ in fields_of(ship):
        for its_place, theirs in fields_of(other):
            ours = ship.spheres[place]
            if (
                ours.state == "up"
                and abs(ours.radius - theirs.radius) <= distance <= ours.radius + theirs.radius
            ):
                if ship.side == other.side:
                    play.note(*([FriendsFieldMet(ship, other)] if ours.ordered else []))
                    play.note(*([FriendsFieldMet(other, ship)] if theirs.ordered else []))
                points = min(ours.strength, theirs.strength)
                _wear(play, ship, place, points, "field")
                _wear(play, other, its_place, points, "field")


def _meets(play: Play, ship: Ship, radius: int, unit: Unit) -> bool:
    """By the movement of either, it has come onto the ring or passed through it."""
    if unit.id == ship.id or unit.id not in play.starts or unit.frozen or not kind_of(unit).is_solid(unit):
        return False
    centre, start = play.starts[ship.id], play.starts[unit.id]
    if (centre, start) == (ship.at, unit.at):
        return False
    between: list[Hex] = unit.trail[-1:] if start.range_to(unit.at) > 1 else []
    ranges = [ship.at.range_to(at) for at in (*between, unit.at)]
    return radius in ranges or (centre.range_to(start) - radius) * (ranges[-1] - radius) < 0


def _strike(play: Play, ship: Ship, place: int, met: list[Unit]) -> list[Volley]:
    """A point at a time to each, the smallest first, until the field or they are gone (G23.5)."""
    battle, sphere = play.battle, ship.spheres[place]
    met.sort(key=lambda unit: -unit.size_class)
    for unit in met:
        expose(play, unit)
    play.note(SphereStrikes(ship, ship.mounts[place].name, sphere.strength, list(met)))
    for unit in met:
        if isinstance(unit, Ship):
            jolt(play, unit)
    volleys, spent = [], 0
    while met and spent < sphere.strength:
        for unit in met[: sphere.strength - spent]:
            volleys += kind_of(unit).hit(play, unit, 1, ship)
            spent += 1
        met = [unit for unit in met if unit.id in battle.units and kind_of(unit).is_solid(unit)]
    _wear(play, ship, place, spent, "units")
    return volleys
