"""What the turn asks of a weapon. A new one subclasses `Weapon`, and has a line in `rules/registry.py`."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import ClassVar, Literal

from bot.engine.cards import RuleTable
from bot.engine.dice import Dice
from bot.engine.orders.forecast import by_chance
from bot.engine.pictures import Ink
from bot.engine.text import counted
from bot.games.fullthrust.model import arcs
from bot.games.fullthrust.model.arcs import Arcs
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Penetration, Shot, Turn
from bot.games.fullthrust.model.design import Cost, Mount
from bot.games.fullthrust.model.facts import Charging
from bot.games.fullthrust.model.options import Options
from bot.games.fullthrust.model.ranges import SLACK
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.templates import Template
from bot.games.fullthrust.model.units import Ship, Stance, System
from bot.games.fullthrust.rules import hits
from bot.games.fullthrust.rules.hits import Scores
from bot.games.fullthrust.rules.systems.kind import Kind

# Ordered with movement and launched in phase 4; ordered with movement and fired in phase 9; or neither.
Timing = Literal["launched", "announced", "direct"]
# At a ship, with a fire control; along a line; at a place; or wherever the mount points.
Aiming = Literal["ship", "line", "place", "none"]
Arming = Literal["", "charge", "charges itself", "power up"]
Picking = Literal["", "if told", "always"]


def band(distance: float, width: int) -> int:
    """0 for the nearest. A range exactly on an edge is in the nearer band (ruling)."""
    return max(0, math.ceil(distance / width) - 1)


class Weapon(Kind):
    """Unless it says otherwise, a weapon does the sum of its dice to one ship in the fore arc."""

    spinal: ClassVar[bool] = False
    aiming: ClassVar[Aiming] = "ship"
    penetration: ClassVar[Penetration] = "normal"
    ink: ClassVar[Ink] = "energy"
    screened: ClassVar[bool] = False  # screens reduce it
    blunted: ClassVar[bool] = False  # each level of advanced screen takes 1 off each of its damage dice
    beam_dice: ClassVar[bool] = False  # a holofield scatters them, rather than lengthening the range
    deceived: ClassVar[bool] = True  # by a holofield
    leads: ClassVar[bool] = False  # it is aimed at where its target will be
    takes_control: ClassVar[bool] = False  # it needs a fire control, though it is not aimed at a ship
    fires_aft: ClassVar[bool] = False
    stance: ClassVar[Stance] = ""  # if it must fire alone, what that does to its ship
    arming: ClassVar[Arming] = ""
    harmless: ClassVar[bool] = False  # it does no damage, so `expected` is a weight for choosing targets
    takes_any_ship: ClassVar[bool] = False  # friends and bobbled ships too
    aims_at_system: ClassVar[bool] = False
    sweeps_small_craft: ClassVar[bool] = False  # see `kills`
    mounts: ClassVar[Sequence[Arcs]] = (arcs.FORE,)  # unless `mountings` works them out
    most_range: ClassVar[float] = math.inf
    range_a_class: ClassVar[int] = 0  # if its reach grows with its class
    always_fixed: ClassVar[bool] = False
    ordered: ClassVar[Timing] = "direct"  # unless an option changes its `timing`
    table_text: ClassVar[str] = ""  # how its dice score, if that is always the same
    repair_rank = 4

    @property
    def keeps_its_charge(self) -> bool:
        """From turn to turn, so that to fire it at nothing is a loss."""
        return self.arming in ("charge", "charges itself")

    @property
    def hits_small_craft(self) -> bool:
        return self.sweeps_small_craft

    def mountings(self, rating: int) -> Sequence[Arcs]:
        return self.mounts

    def timing(self, options: Options) -> Timing:
        return self.ordered

    def picks_systems(self, ship: Ship, system: System) -> Picking:
        return "always" if self.aims_at_system else ""

    def fixed(self, mount: Mount) -> bool:
        """A fixed mount has half of the fore arc."""
        return self.always_fixed or "fixed" in mount.traits

    def reach(self, mount: Mount, target_mass: int = 1) -> float:
        return self.range_a_class * mount.rating or self.most_range

    def dice(self, attack: Attack) -> int:
        """How many it rolls; 0 is out of range. No screen or handicap changes that."""
        return int(attack.range <= self.reach(attack.system, attack.target_mass))

    def dice_text(self, attack: Attack) -> str:
        return self.table_text or f"{self.dice(attack)}D6"

    def expected(self, attack: Attack) -> float:
        return self.dice(attack) * hits.mean_blunted(attack.advanced if self.blunted else 0)

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        faces = dice.roll(self.dice(attack), f"the {self.name}")
        points = hits.blunted(faces, attack.advanced if self.blunted else 0)
        return Hit({"rolled": faces}, [Blow(sum(points), self.penetration)])

    def kills(self, attack: Attack, heavy: bool, dice: Dice) -> tuple[int, Sequence[int]]:
        """Fighters or missiles destroyed in its template, and the faces rolled."""
        return 0, ()

    def unready(self, ship: Ship, system: System, options: Options) -> str:
        """Why it cannot fire in this turn, by a rule of its own."""
        return "it has been used up" if system.empty else ""

    def fatal(self, ship: Ship, velocity: int) -> str:
        """Why firing it at that velocity would destroy its own ship."""
        return ""

    def advised(self, shot: Shot) -> bool:
        """Whether a legal shot is worth suggesting."""
        return True

    def template(self, shot: Shot) -> Template | None:
        return None

    def victims(self, shot: Shot) -> list[Ship]:
        if template := self.template(shot):
            return [ship for ship in caught(shot.battle, template) if ship.id != shot.ship.id]
        return [shot.target] if shot.target else []

    def spend(self, turn: Turn, shot: Shot) -> None:
        shot.system.used = True
        shot.system.spent += shot.system.rounds > 0

    def tables(self) -> dict[str, RuleTable]:
        return {}

    def cost_of_class(self, rating: int) -> Cost:
        return self.cost(Mount(kind=self.id, rating=rating, arcs=arcs.FORE))

    def price_table(self, ratings: Iterable[int]) -> RuleTable:
        rows = [(rating, *self.cost_of_class(rating)) for rating in ratings]
        return RuleTable(self.name, ("Class", "MASS", "Points"), rows)

    def range_table(self, rating: int, edges: Sequence[int]) -> RuleTable:
        system = System(kind=self.id, rating=rating)
        rows = [(f"{a}-{b}", self.dice_text(Attack(system, (a + b) / 2))) for a, b in pairwise(edges)]
        return RuleTable(f"Class {rating}" if rating else self.name, ("Range (mu)", "Dice"), rows)


def caught(battle: Battle, template: Template) -> list[Ship]:
    centre, radius = template.bounds
    return [ship for ship in battle.exposed_within(centre, radius + SLACK) if template.covers(ship.at)]


class BeamWeapon(Weapon):
    """Each die is scored on a table, by the target's screen."""

    scores: ClassVar[Sequence[Scores]] = hits.BEAM_SCORES
    screened = beam_dice = True

    def dice_text(self, attack: Attack) -> str:
        return counted(self.dice(attack), "beam die", "beam dice")

    def table(self, system: System) -> Sequence[Scores]:
        return self.scores

    def scoring(self, attack: Attack) -> tuple[Scores, Scores | None]:
        """One that ignores screens still meets advanced ones."""
        level = attack.screen if self.screened else attack.advanced
        return hits.scoring(self.table(attack.system), level, attack.holofield)

    def expected(self, attack: Attack) -> float:
        return self.dice(attack) * hits.mean_score(*self.scoring(attack))

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        return hits.roll_piercing(self.dice(attack), *self.scoring(attack), dice, f"the {self.name}")

    def kills(self, attack: Attack, heavy: bool, dice: Dice) -> tuple[int, Sequence[int]]:
        """One for each point; heavy fighters count as screened."""
        hit = self.roll(attack._replace(screen=int(heavy)), dice)
        return hit.damage, hit.faces


class Charged(Weapon):
    """It charges in phase 2 under a standing order, and may fire from the turn after it is full."""

    spinal = True
    arming: ClassVar[Arming] = "charge"
    overshoot: ClassVar[int] = 0  # how far its total can pass a full charge

    def full_charge(self, system: System, ftl_mass: int, options: Options) -> int:
        raise NotImplementedError

    def add_charge(self, system: System, ftl_mass: int, options: Options, dice: Dice) -> Sequence[int]:
        """One turn's charging; the answer is the faces rolled."""
        raise NotImplementedError

    def is_charging(self, ship: Ship, system: System) -> bool:
        return ship.orders.standing.charging.get(system.slot, self.arming == "charges itself")

    def begin_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        options = turn.battle.options
        full = self.full_charge(system, ship.frame.ftl_mass, options)
        if system.out or system.empty or system.charge >= full or not self.is_charging(ship, system):
            return
        with by_chance():
            faces = self.add_charge(system, ship.frame.ftl_mass, options, turn.dice)
            turn.note(Charging(ship, system, faces, full))

    def unready(self, ship: Ship, system: System, options: Options) -> str:
        return self.uncharged(system, ship.frame.ftl_mass, options)

    def uncharged(self, system: System, ftl_mass: int, options: Options) -> str:
        full = self.full_charge(system, ftl_mass, options)
        if system.empty:
            return "it has no charges left"
        if system.charge < full:
            return f"its total is {system.charge} of {full}, so it must charge first (`/arm`)"
        return f"it reached {system.charge} only in this turn, and fires from the next" if system.used else ""

    def spend(self, turn: Turn, shot: Shot) -> None:
        super().spend(turn, shot)
        shot.system.charge = 0

    def knocked_out(self, turn: Turn, ship: Ship, system: System) -> int:
        charge, system.charge = system.charge, 0
        return charge

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return f"charge {system.charge} of {self.full_charge(system, ship.frame.ftl_mass, options)}"
