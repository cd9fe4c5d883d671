"""A game master's corrections. They roll no dice, and say in public only what was set."""

import collections

from bot.engine.actions import AddUnit, Correction, MoveUnit
from bot.engine.battles.corrections import Corrections, Handling, whole_number
from bot.engine.designs import Design
from bot.engine.events import Seat, decisive
from bot.engine.plane import Point
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import counted, escape, find, fold, quote
from bot.games.fullthrust.model.arcs import arcs_text
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.movement import POINT
from bot.games.fullthrust.model.orders import Mission, ShipOrders
from bot.games.fullthrust.model.scenario import FASTEST
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Bobble, Counter, Group, Ship
from bot.games.fullthrust.orders import terrain
from bot.games.fullthrust.orders.grammar import read_point
from bot.games.fullthrust.play import muster
from bot.games.fullthrust.rules import gunnery
from bot.games.fullthrust.rules.damage import disable, mend
from bot.games.fullthrust.rules.deployment import read_course
from bot.games.fullthrust.rules.flight_deck import mount_of, size_of
from bot.games.fullthrust.rules.gunboats import BOATS
from bot.games.fullthrust.rules.gunnery import place
from bot.games.fullthrust.rules.notation import find_systems, label, read_details, read_mount, write_mount
from bot.games.fullthrust.rules.registry import WEAPONS, kind_of
from bot.games.fullthrust.rules.weapons.weapon import Charged
from bot.games.fullthrust.rules.wings import full_endurance

FIGURES = ("charge", "total", "rounds", "charges", "ammunition", "ammo", "timer", "arcs")
LONGEST_AIR = 6  # turns: the most that the die for a hit on life support gives
SETTABLE = (
    "You can set `side`, `bobble`, or a system's `charge`, `rounds`, `timer` or `arcs`, as in `ftl timer`."
)


def _point(battle: Battle, text: str) -> Point:
    point = read_point(text)
    if not point or not battle.holds(point):
        raise Illegal(
            f"{quote(text)} is not on the table. Give `x,y`, from `0,0` to `{battle.width},{battle.height}`."
        )
    return point


def _berth(battle: Battle, text: str) -> Point:
    """A place for a ship."""
    point = _point(battle, text)
    if body := next((each for each in battle.terrain if each.solid and each.covers(point)), None):
        raise Illegal(f"{place(point)} is inside {body.shown}, whose radius is {body.radius:g}.")
    return point


def _change_armour(ship: Ship, change: int) -> str:
    """Damage starts at the outermost layer, and repair at the innermost."""
    if not any(ship.design.armour):
        raise Illegal(f"{ship.shown} has no armour.")
    layers = range(len(ship.armour))
    for layer in layers if change > 0 else reversed(layers):
        before = ship.armour[layer]
        ship.armour[layer] = max(0, min(ship.design.armour[layer], before + change))
        change -= ship.armour[layer] - before
    return f"now has {sum(ship.armour)} armour"


def _change_systems(ship: Ship, name: str, change: int) -> str:
    systems, changed = find_systems(ship, name, ship.systems, "system"), {}
    for _ in range(abs(change)):
        system = next((s for s in systems if (not s.out if change < 0 else s.out or s.halved)), None)
        if system:
            (disable if change < 0 else mend)(system)
            state = "knocked out" if system.out else "halved" if system.halved else "working"
            if system.kind == "life support" and system.out:
                system.wait = LONGEST_AIR + 1
                state += f" (it fails after {LONGEST_AIR} more turns; set `life support timer` for fewer)"
            changed[system.slot] = f"{escape(label(ship, system))} {state}"
    if not changed:
        raise Illegal(f"That system on {ship.shown} is already {'knocked out' if change < 0 else 'working'}.")
    return f"now has its {', '.join(changed.values())}"


def _set_system(battle: Battle, ship: Ship, what: str, value: str) -> str:
    """`what` is a system, and may end in `charge`, `rounds`, `timer` or `arcs`."""
    *words, figure = what.split() or [""]
    name, figure = (" ".join(words), figure) if figure in FIGURES else (what, "")
    chargeable = [s for s in ship.systems if s.kind in WEAPONS and WEAPONS[s.kind].arming]
    wants_rounds = figure in ("rounds", "charges", "ammunition", "ammo")
    implied = [system for system in ship.systems if system.rounds] if wants_rounds else chargeable
    try:
        systems = find_systems(ship, name, ship.systems, "system") if name else implied
    except Unreadable as refusal:
        raise Unreadable(f"{refusal} {SETTABLE}") from None
    if not systems or (not name and len(systems) > 1):
        raise Unreadable(f"Name the system too. {SETTABLE}")
    system, named = systems[0], escape(label(ship, systems[0]))
    if figure == "arcs":
        if not (wanted := read_details(kind_of(system), fold(value)).arcs):
            raise Unreadable(f"Give arcs such as `F`, `FP-FS` or `all`, not {quote(value)}.")
        system.arcs = read_mount(write_mount(system.model_copy(update={"arcs": wanted}))).arcs
        return f"now has its {named} covering {arcs_text(system.arcs)}"
    if figure == "timer":
        system.wait = whole_number(value, "turns", 99)
        return f"now has {counted(system.wait, 'turn')} on its {named}'s timer"
    if system in chargeable and not wants_rounds:
        weapon, most = WEAPONS[system.kind], 1  # a cannon is powered up, or it is not
        if isinstance(weapon, Charged):
            most = weapon.full_charge(system, ship.frame.ftl_mass, battle.options) + weapon.overshoot
        system.charge, system.used = whole_number(value, "charge", most), False
        return f"now has a charge of {system.charge} in its {named}"
    if not system.rounds:
        raise Illegal(f"The {named} has no charge or rounds. {SETTABLE}")
    system.spent = system.rounds - whole_number(value, "rounds", system.rounds)
    return f"now has {system.left} of {system.rounds} in its {named}"


def _told(unit: Ship | Group, what: str) -> str:
    return f"**{unit.shown}** {what}."


class _Ships(Handling[Turn, Ship]):
    def move(self, play: Turn, unit: Ship, action: MoveUnit) -> str:
        unit.at = unit.at if action.to is None else _berth(play.battle, action.to)
        unit.course = unit.course if action.facing is None else read_course(action.facing)
        if action.speed is not None:
            unit.velocity = whole_number(action.speed, "velocity", FASTEST)
        unit.trail, unit.orders.placing = (), None
        if action.to and unit.hull_left and not play.battle.sides[unit.side].resigned:
            unit.fate, unit.outside, unit.arrival = "", False, None
        return _told(unit, f"is now at {place(unit.at)}, course {unit.course}, velocity {unit.velocity}")

    def damage(self, play: Turn, unit: Ship, points: int, system: str | None) -> str:
        """It forces no threshold check: the game master names the systems that fail."""
        return self.repair(play, unit, -points, system)

    def repair(self, play: Turn, unit: Ship, points: int, system: str | None) -> str:
        if fold(system or "") in ("armour", "armor", "shell"):
            return _told(unit, _change_armour(unit, points))
        if system and fold(system) != "hull":
            return _told(unit, _change_systems(unit, system, points))
        unit.damage = max(0, min(unit.design.hull, unit.damage - points))
        if not unit.hull_left:
            unit.fate = "destroyed"
            return _told(unit, "is destroyed")
        if unit.fate == "destroyed":
            unit.fate = "withdrew" if play.battle.sides[unit.side].resigned else ""
        return _told(unit, f"now has hull {unit.hull_left}/{unit.design.hull}")

    def set_value(self, play: Turn, unit: Ship, what: str, value: str) -> str:
        if what in ("cloak", "blip") and not whole_number(value, "turns", 0):
            unit.cloak, unit.last_seen = ("", None) if what == "cloak" else (unit.cloak, unit.last_seen)
            unit.blip = "" if what == "blip" else unit.blip
            return _told(unit, "is not cloaked" if what == "cloak" else "is identified")
        if what == "drift" and unit.vector:
            unit.drift = whole_number(value, "degrees", 360) % 360
            return _told(unit, f"now drifts on {unit.drift}°")
        if what in ("roll", "rolled"):
            unit.rolled = find(value, {"yes": True, "no": False, "1": True, "0": False}, "answer")
            return _told(unit, f"is now {'rolled' if unit.rolled else 'upright'}")
        if what not in ("bobble", "bobbled"):
            return _told(unit, _set_system(play.battle, unit, what, value))
        if turns := whole_number(value, "turns", 99):
            unit.bobbles = [Bobble(turns_left=turns)]
            return _told(unit, f"is now bobbled for {counted(turns, 'turn')}, counting this one")
        unit.bobbles = []
        if unit.outside:
            play.battle.bring_back(unit)
        return _told(unit, "is not bobbled")

    def hand_over(self, play: Turn, unit: Ship, side: Seat) -> str:
        """Its old side's orders are secret, so they go."""
        for group in play.battle.aboard(unit):
            group.side, group.mission = side, Mission()
        unit.side, unit.orders, unit.jumping = side, ShipOrders(), False
        unit.cloak, unit.last_seen = "", None
        for system in unit.systems:
            system.announced = False
        return _told(unit, f"now belongs to {side}")

    def remove(self, play: Turn, unit: Ship) -> str:
        unit.fate = "removed"
        return _told(unit, "is taken off the table")


class _Groups(Handling[Turn, Group]):
    def move(self, play: Turn, unit: Group, action: MoveUnit) -> str:
        if not unit.flying:
            raise Illegal(f"{unit.shown} is aboard its carrier.")
        if action.speed is not None:
            raise Illegal("Only a ship has a velocity.")
        unit.at = unit.at if action.to is None else _point(play.battle, action.to)
        unit.heading = unit.heading if action.facing is None else read_course(action.facing) % 12 * POINT
        return _told(unit, f"is now at {place(unit.at)}")

    def damage(self, play: Turn, unit: Group, points: int, system: str | None) -> str:
        return self.repair(play, unit, -points, system)

    def repair(self, play: Turn, unit: Group, points: int, system: str | None) -> str:
        unit.strength = max(0, min(size_of(play.battle, unit), unit.strength + points))
        if unit.is_gunboats and (mount := mount_of(play.battle, unit)):
            built = collections.Counter(trait for trait in mount.traits if trait in BOATS)
            lost = built - collections.Counter(unit.boats)
            unit.boats = (*unit.boats, *lost.elements())[: unit.strength]
        return _told(unit, f"now has {counted(unit.strength, 'gunboat' if unit.is_gunboats else 'fighter')}")

    def set_value(self, play: Turn, unit: Group, what: str, value: str) -> str:
        if what != "endurance":
            raise Illegal("For a fighter group you can set `side` or `endurance`.")
        unit.endurance = whole_number(value, what, full_endurance(unit.traits))
        return _told(unit, f"now has endurance {unit.endurance}")

    def hand_over(self, play: Turn, unit: Group, side: Seat) -> str:
        unit.side, unit.mission = side, Mission()
        return _told(unit, f"now belongs to {side}")

    def remove(self, play: Turn, unit: Group) -> str:
        unit.strength = 0
        return _told(unit, "is taken off the table")


class GameMaster(Corrections[Turn]):
    kinds = {"ship": _Ships(), "fighter group": _Groups()}
    counter_type = Counter
    most_points = 2000

    def apply(self, play: Turn, action: Correction) -> None:
        """Terrain is no unit."""
        battle = play.battle
        if isinstance(action, AddUnit) or not (feature := terrain.meant(battle, action.unit)):
            return super().apply(play, action)
        to = _point(battle, action.to) if isinstance(action, MoveUnit) and action.to else None
        return play.log.add(decisive(terrain.change(battle, feature, action, to)))

    def add_small(self, play: Turn, side: Seat, action: AddUnit) -> str | None:
        """Terrain belongs to no side."""
        at = _point(play.battle, action.at)
        return None if side else terrain.add(play.battle, action.unit, at, action.facing)

    def read_place(self, play: Turn, typed: str) -> Point:
        return _point(play.battle, typed)

    def place_text(self, place: Point) -> str:
        return f"at {gunnery.place(place)}"

    def read_facing(self, typed: str) -> int:
        return read_course(typed)

    def add_ship(self, play: Turn, side: Seat, design: Design, action: AddUnit) -> str:
        ship = muster.Fleets().enlist(play, side, design, action.unit)
        ship.at, ship.course = _berth(play.battle, action.at), read_course(action.facing or "12")
        return _told(ship, f"joins {side} at {place(ship.at)}, course {ship.course}, velocity 0")
