"""Ships and bases: damage meets their shields, and they stay in the battle's records when they go."""

from dataclasses import replace

from bot.engine.events import Seat
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.facts import Fate, Gone
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.combat.damage import facing_shield, share_out
from bot.games.starfleet.rules.combat.nonviolent import is_gentle
from bot.games.starfleet.rules.combat.spread import envelop
from bot.games.starfleet.rules.equipment.system import jolt, sweep_over
from bot.games.starfleet.rules.kind import Kind, Volley
from bot.games.starfleet.rules.movement.manoeuvres import move_ships
from bot.games.starfleet.rules.terrain.black_hole import wave_blow
from bot.games.starfleet.rules.weapons.weapon import Weapon

WEASEL_ECM = 6  # J3.2
DISENGAGED: tuple[Fate, ...] = ("edge", "acceleration", "separation", "sublight", "withdraws")


class Ships(Kind[Ship]):
    drawn_as = "ship"
    small_from = (15, 30)  # if it is nimble

    def move(self, play: Play) -> None:
        move_ships(play, play.battle.active())

    def check_target(self, unit: Ship, weapon: Weapon) -> None:
        if weapon.family == "anti-drone":
            raise Illegal("An anti-drone cannot hurt a ship (E5.0). Aim it at a drone, a round or a shuttle.")

    def ecm(self, battle: Battle, unit: Ship) -> int:
        weasel = battle.weasel_of(unit)
        return unit.ecm + (WEASEL_ECM if weasel and weasel.attracts(battle.clock) else 0)

    def small_target_ecm(self, unit: Ship, weapon: Weapon, distance: int) -> int:
        return (
            super().small_target_ecm(unit, weapon, distance) if unit.nimble and not unit.gear.erratic else 0
        )

    def check_tractor(self, unit: Ship) -> None:
        return

    def negative_tractor(self, unit: Ship, against: Seat) -> int:
        """The most that it will have bid this turn: by default, with its unused tractor energy (G7.35)."""
        if unit.side == against:
            return 0
        paid, spare, most = unit.gear.negative, unit.stores.funds.get("tractor", 0), unit.plan.resist
        return paid + (
            int(spare) if most is None else max(0, min(most - paid, int(spare + unit.stores.batteries)))
        )

    def hit(self, play: Play, unit: Ship, points: int, source: Unit) -> list[Volley]:
        return [Volley(unit, facing_shield(unit, source, play.battle.impulse), points, unit.sees(source))]

    def fired_on(self, play: Play, unit: Ship, points: int, firer: Ship, feedback: int) -> list[Volley]:
        play.battle.shots.append((play.battle.sides[firer.side].ink, firer.at, unit.at, points > 0))
        volleys = self.hit(play, unit, points, firer)
        if is_gentle(firer):
            volleys = [replace(each, gentle=True) for each in volleys]
        return volleys + self.hit(play, firer, feedback, unit) if feedback else volleys

    def enveloped(self, play: Play, unit: Ship, points: int, source: Unit) -> list[Volley]:
        envelop(play, unit, points, unit.sees(source))
        return []

    def blasted(self, play: Play, unit: Ship, points: int, source: Unit) -> list[Volley]:
        jolt(play, unit)
        return self.hit(play, unit, points, source)

    def remove(self, play: Play, unit: Ship, fate: Fate) -> None:
        unit.status = "disengaged" if fate in DISENGAGED else "destroyed"
        unit.holding = unit.berth = None
        play.note(Gone(unit, fate))

    def may_exit(self, battle: Battle, unit: Ship) -> bool:
        return battle.map.edge_crossed(unit.at) in battle.sides[unit.side].exits

    def hit_asteroids(self, play: Play, unit: Ship, points: int) -> list[Volley]:
        jolt(play, unit)
        return [Volley(unit, 4 if unit.reverse else 1, points, unit.at.step(unit.pose.heading))]

    def turned_by_wave(self, unit: Ship, hole: Hex) -> int | None:
        """Nothing turns a base (P9.3)."""
        _, facing = wave_blow(hole, unit.at, unit.facing)
        return None if unit.is_base or facing == unit.facing else facing

    def hit_by_wave(self, play: Play, unit: Ship, points: int, hole: Hex) -> list[Volley]:
        sweep_over(play, unit, points)
        shields, _ = wave_blow(hole, unit.at, unit.facing)
        return share_out(unit, points, list(shields), hole)
