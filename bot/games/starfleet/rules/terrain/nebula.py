"""A nebula (P6.0), over the whole map or a part of it."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from bot.engine.orders.forecast import by_chance
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.facts import ByChance
from bot.games.starfleet.model.hexes import Hex, Pose, line
from bot.games.starfleet.model.scenario import Terrain, covers
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Seeker, Ship, Unit, Weasel
from bot.games.starfleet.rules.allocation import written_part
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.combat.damage import GENERAL_COST
from bot.games.starfleet.rules.energy import MINIMUM_SHIELD_BOXES
from bot.games.starfleet.rules.equipment.system import Act, Segment
from bot.games.starfleet.rules.kind import kind_of, remove
from bot.games.starfleet.rules.movement.helm import Lookout
from bot.games.starfleet.rules.terrain.feature import Device, Feature, deadly
from bot.games.starfleet.rules.terrain.hazards import enter_hex
from bot.games.starfleet.rules.weapons.drones import DOGFIGHT

ECM = 9
DRIFTS_ON = (5, 15, 26)
MOST_REINFORCEMENT = 5  # for each shield, and in general
HEXES_A_DRONE_HIT = 4
_TURNS = (-1, -1, 0, 0, 1, 1)  # by a die
_LIMITS = {f"reinforce {n}": MOST_REINFORCEMENT for n in range(1, 7)} | {
    "general": MOST_REINFORCEMENT * GENERAL_COST
}
_BARRED: dict[Device, str] = {
    "cloak": "no cloak works",
    "web": "no web holds",
    "mine": "no mine works",
    "shuttle": "no shuttle, fighter or mine lasts",
    "tractor": "no tractor beam, stasis field or displacement device works",
    "transport": "no transporter works",
}


class Drift(NamedTuple):
    unit: Unit
    way: int | None  # the die for its direction, if it rolls one
    turn: int | None
    moved: bool
    turned: bool


class Drifted(ByChance):
    drifts: Sequence[Drift]


def limit(line: str) -> tuple[int, str] | None:
    why = f"a nebula allows {MOST_REINFORCEMENT} points of each kind of reinforcement (P6.0)"
    return (_LIMITS[line], why) if line in _LIMITS else None


def reinforce(ship: Ship, budget: Budget) -> None:
    """Spare power goes round the shields, since none can take much: the threatened one, general, the nearest."""
    first = ship.form.threatened
    shields = [(first + step - 1) % 6 + 1 for step in (0, 1, -1, 2, -2, 3)]
    lines = [f"reinforce {shield}" for shield in shields if ship.shields[shield - 1]]
    for each in (*lines[:1], "general", *lines[1:]):
        if each not in ship.form.lines:
            step = GENERAL_COST if each == "general" else 1
            budget.top_up(
                each, max(0, min(_LIMITS[each] - budget.lines.get(each, 0), budget.room() // step * step))
            )


class Nebula(Feature):
    field = "nebula"
    segments = (Segment.TURN_START, Segment.DRIFT, Segment.MOVED)

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        if segment is Segment.DRIFT:
            if battle.impulse in DRIFTS_ON:
                with by_chance():
                    _drift(play)
            return
        for ship in battle.active():  # however it came to be where it is
            ship.stores.dimmed &= segment is not Segment.TURN_START
            _set_shields(battle.terrain, ship)
        for web in battle.webs:
            if any(covers(battle.terrain.nebula, at) for at in web.hexes):
                web.energy = Fraction(0)

    def enter(self, play: Play, unit: Unit) -> None:
        if isinstance(unit, Ship):
            _set_shields(play.battle.terrain, unit)
        elif not covers(play.battle.terrain.nebula, unit.at):
            return
        elif isinstance(unit, Craft | Weasel) or (isinstance(unit, Seeker) and unit.drone == DOGFIGHT):
            remove(play, unit, "nebula")
        elif isinstance(unit, Seeker) and unit.kind != "round" and unit.flown not in (0, *unit.in_nebula):
            unit.in_nebula += (unit.flown,)
            if unit.kind == "plasma" or not len(unit.in_nebula) % HEXES_A_DRONE_HIT:
                kind_of(unit).hit(play, unit, 1, unit)

    def ecm(self, terrain: Terrain, firer: Hex, target: Hex) -> int:
        return ECM if any(covers(terrain.nebula, at) for at in line(firer, target)) else 0

    def bars(self, terrain: Terrain, at: Hex | None, device: Device) -> str | None:
        inside = covers(terrain.nebula, at) if at else _is_everywhere(terrain)
        return f"{_BARRED[device]} in a nebula (P6.0)" if inside else None

    def blocks(self, terrain: Terrain, unit: Unit, target: Unit, act: Act) -> str | None:
        return self.bars(terrain, target.at, act) if act == "tractor" or act == "transport" else None

    def suggest(self, battle: Battle, ship: Ship) -> None:
        """Full shields are power thrown away, unless it may fly out."""
        ship.stores.in_nebula = covers(battle.terrain.nebula, ship.at)
        if _is_everywhere(battle.terrain):
            with suppress(Illegal):
                ship.form.shields = "minimum" if written_part(ship).shields == "full" else None


def _is_everywhere(terrain: Terrain) -> bool:
    return any(zone.at is None for zone in terrain.nebula)


def _set_shields(terrain: Terrain, ship: Ship) -> None:
    """Full shields fall to minimum as it enters, and come back as it leaves. Reinforcement does not."""
    stores, minimum = ship.stores, [f"minimum {shield}" for shield in range(1, 7)]
    stores.in_nebula = covers(terrain.nebula, ship.at)
    if stores.in_nebula:
        stores.funds |= {
            line: Fraction(most) for line, most in _LIMITS.items() if stores.funds.get(line, 0) > most
        }
        if ship.shield_level == "full":
            ship.shield_level, stores.dimmed = "minimum", True
            stores.funds |= dict.fromkeys(minimum, Fraction(MINIMUM_SHIELD_BOXES))
    elif stores.dimmed:
        ship.shield_level, stores.dimmed = "full", False
        stores.funds = {line: energy for line, energy in stores.funds.items() if line not in minimum}


def _drift(play: Play) -> None:
    """A round only turns (FRJD1.412). What is anchored, or poses as a rock, stays as it is."""
    battle, drifts = play.battle, []
    for unit in battle.on_map():
        anchored = unit.is_base or unit.hidden or unit.frozen or unit.kind == "mine"
        if anchored or not covers(battle.terrain.nebula, unit.at):
            continue
        way = None if unit.kind == "round" else play.dice.d6(f"drift of {unit.name}")
        turn = play.dice.d6(f"swing of {unit.name}") if unit.kind in ("ship", "round") else None
        pose = unit.pose
        moved = way is not None and _is_bearable(battle, unit, pose._replace(at=pose.at.step(way - 1)))
        if moved and way:
            unit.shift(unit.at.step(way - 1), battle.clock)
        sixths = _TURNS[turn - 1] if turn else 0
        turned = bool(sixths) and _is_bearable(
            battle, unit, unit.pose._replace(heading=(pose.heading + sixths) % 6)
        )
        unit.facing = (unit.facing + sixths * turned) % 6
        drifts.append(Drift(unit, way, turn, moved, turned))
    if drifts:
        play.note(Drifted(drifts))
    for unit in (drift.unit for drift in drifts if drift.moved):
        if unit.id in battle.units and unit.in_play:
            enter_hex(play, unit)


def _is_bearable(battle: Battle, unit: Unit, pose: Pose) -> bool:
    """No drift takes a unit off the map or into a body, or leaves a ship with no safe course (house rule)."""
    if battle.map.edge_crossed(pose.at) or pose.at in dict(deadly(battle.terrain, unit.speed)):
        return False
    return not isinstance(unit, Ship) or Lookout.of(battle, unit, unit.speed).endures(
        pose, battle.impulse - 1
    )
