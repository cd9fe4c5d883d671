"""Continuum's spinal mounts, which hit everything in a strip and leave their ship unable to steer for a turn."""

from collections.abc import Sequence
from math import ceil
from typing import ClassVar

from bot.engine.cards import RuleTable
from bot.engine.dice import Dice
from bot.engine.text import counted
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Shot, Turn
from bot.games.fullthrust.model.design import Cost, Mount, at_rate
from bot.games.fullthrust.model.movement import Drive
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.templates import Sweep
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules import hits
from bot.games.fullthrust.rules.hits import BEAM_SCORES, MEAN_D6
from bot.games.fullthrust.rules.weapons.guns import PLASMA_SCORES
from bot.games.fullthrust.rules.weapons.weapon import BeamWeapon

SIZES = {"short": (8, 24, 1), "medium": (16, 36, 1.5), "long": (32, 48, 2)}  # MASS, length and width


def _size(mount: Mount) -> tuple[int, int, float]:
    return SIZES[mount.traits[0] if mount.traits else "short"]


class SpinalBeam(BeamWeapon):
    id, name = "spinal beam", "Spinal beam"
    traits = one_of = varieties = tuple(SIZES)
    volley: ClassVar[int] = 12
    rate: ClassVar[int] = 4
    aiming = "line"
    always_fixed = takes_control = sweeps_small_craft = True

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(_size(mount)[0], self.rate)

    def reach(self, mount: Mount, target_mass: int = 1) -> float:
        return _size(mount)[1]

    def dice(self, attack: Attack) -> int:
        return self.volley if attack.range <= self.reach(attack.system) else 0

    def template(self, shot: Shot) -> Sweep:
        _, length, width = _size(shot.system)
        return Sweep(start=shot.ship.at, end=shot.ship.at.step(shot.bearing, length), diameter=width)

    def unready(self, ship: Ship, system: System, options: Options) -> str:
        return "it rests for a turn between shots" if system.wait else ""

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return "resting" if system.wait else ""

    def advised(self, shot: Shot) -> bool:
        """Only with room to coast for a turn, and then to stop."""
        ship = shot.ship
        run = ship.velocity + Drive(max(1, ship.drive.thrust)).braking_run(ship.velocity, ship.velocity)
        rest, battle = ship.at.step(ship.track, run), shot.battle
        return battle.holds(rest) and not battle.blocker(ship.at, rest)

    def spend(self, turn: Turn, shot: Shot) -> None:
        shot.system.used, shot.system.wait, shot.ship.reeling = True, 2, 2

    def tables(self) -> dict[str, RuleTable]:
        rows = [(name, *figures) for name, figures in SIZES.items()]
        return {"ft-strips": RuleTable("Sizes", ("Size", "MASS", "Length", "Width"), rows)}


class SpinalPlasma(SpinalBeam):
    id, name, volley, scores, ink = "spinal plasma", "Spinal plasma", 6, PLASMA_SCORES, "plasma"
    beam_dice = False

    def dice_text(self, attack: Attack) -> str:
        return counted(self.dice(attack), "plasma die", "plasma dice")


MASS_A_DIE = 50


class SpinalSingularity(SpinalBeam):
    """No screen counts. Each hit is a D6 for every 50 MASS of its target, or part of that (house rule)."""

    id, name, aliases = (
        "spinal singularity",
        "Spinal singularity",
        ("singularity", "point singularity projector"),
    )
    volley, rate, ink = 2, 5, "void"
    screened = beam_dice = False

    def dice_text(self, attack: Attack) -> str:
        return f"{self.dice(attack)} beam dice, {ceil(attack.target_mass / MASS_A_DIE)}D6 a hit"

    def expected(self, attack: Attack) -> float:
        return (
            self.dice(attack)
            * hits.mean_score(BEAM_SCORES[0], None)
            * MEAN_D6
            * ceil(attack.target_mass / MASS_A_DIE)
        )

    def kills(self, attack: Attack, heavy: bool, dice: Dice) -> tuple[int, Sequence[int]]:
        faces = dice.roll(self.dice(attack), f"the {self.name}")
        return hits.score(faces, BEAM_SCORES[0]), faces

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        count, faces = self.kills(attack, False, dice)
        throws = [
            dice.roll(ceil(attack.target_mass / MASS_A_DIE), "a singularity's damage") for _ in range(count)
        ]
        damage = [face for throw in throws for face in throw]
        return Hit({"rolled": faces, "damage": damage}, [Blow(sum(throw), "piercing") for throw in throws])
