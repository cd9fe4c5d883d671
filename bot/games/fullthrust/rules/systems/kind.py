"""What every kind of system can say about itself. Weapons add to it in `rules/weapons/weapon.py`."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from bot.games.fullthrust.model.arcs import Arcs
from bot.games.fullthrust.model.attacks import Menace, Turn
from bot.games.fullthrust.model.design import Cost, Frame, Mount
from bot.games.fullthrust.model.facts import Switched
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules.hits import BEAM_SCORES, Scores, minus_one, plus_one

COVERS_WITHIN = 6


class Kind:
    id: ClassVar[str]  # as written in ship files and stored in games: never change one
    name: ClassVar[str]
    aliases: ClassVar[Sequence[str]] = ()

    # In a design
    price: ClassVar[Cost] = Cost(0, 0)  # unless `cost` works it out
    classes: ClassVar[Sequence[int]] = ()
    usual_class: ClassVar[int] = 0
    traits: ClassVar[Sequence[str]] = ()
    varieties: ClassVar[Sequence[str]] = ()  # the traits that go in front of its name
    one_of: ClassVar[Sequence[str]] = ()  # traits that exclude each other
    counts_traits: ClassVar[bool] = False  # a trait may be written more than once
    usual_rounds: ClassVar[int] = 0
    most_rounds: ClassVar[int] = 0
    companion: ClassVar[str] = ""  # a system that it is no use without
    never_with: ClassVar[Sequence[str]] = ()  # other kinds

    # Under standing orders: each setting and what it does, the usual one first
    settings: ClassVar[Mapping[str, str]] = {}

    # Under fire
    checked: ClassVar[bool] = True  # at thresholds
    core: ClassVar[bool] = False
    structural: ClassVar[bool] = False  # only a lost hull row checks it
    lost_on_a_six: ClassVar[bool] = False  # at a threshold: it is then beyond repair
    takes_two_hits: ClassVar[bool] = False
    repairable: ClassVar[bool] = True
    repair_rank: ClassVar[int] = 5  # damage control starts with the lowest

    # In point defence
    kills_by_face: ClassVar[Mapping[Menace, Scores]] = {}
    dual_purpose: ClassVar[bool] = False  # it gives up its shot at ships
    rerolls_kills: ClassVar[bool] = False  # a 6, against fighters and salvoes
    covers_friends: ClassVar[bool] = False  # without an ADFC
    defends_in_arcs: ClassVar[bool] = False

    def mountings(self, rating: int) -> Sequence[Arcs]:
        """The arcs that it may have, the usual ones first."""
        return [()]

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return self.price

    def cost_on(self, mount: Mount, frame: Frame, options: Options) -> Cost:
        """For one whose price hangs on more of the ship than its MASS."""
        return self.cost(mount, frame.mass, options)

    def craft_points(self, mount: Mount) -> int:
        """Of the fighters or gunboats that come with it."""
        return 0

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        """The design rule that it breaks, if any."""
        if len(both := [trait for trait in self.one_of if trait in mount.traits]) > 1:
            return f"cannot be both {both[0]} and {both[1]}"
        if clash := next(filter(frame.has, self.never_with), ""):
            return f"cannot share a ship with a `{clash}`"
        return f"needs a `{self.companion}`" if self.companion and not frame.has(self.companion) else ""

    def check_bonus(self, ship: Ship) -> int:
        """Added to its threshold rolls."""
        return -self.core

    def check_rolls(self, system: System) -> int:
        return 1

    def choices(self, system: System) -> Mapping[str, str]:
        return self.settings

    def setting(self, system: System) -> str:
        """As everyone knows it."""
        return system.setting or next(iter(self.settings), "")

    def wanted(self, ship: Ship, system: System) -> str:
        """The setting that it takes when the movement orders are revealed."""
        return ship.orders.standing.settings.get(system.slot) or self.setting(system)

    def note(self, ship: Ship, system: System, options: Options) -> str:
        """Its charge, rounds or timer, in plain text."""
        left = f"{system.left} of {system.rounds} left" if self.most_rounds > 1 else ""
        return ", ".join(filter(None, [self.setting(system), left]))

    def defence(self, system: System, menace: Menace) -> Scores | None:
        """Kills by face, if it can be used against that. Of a classed gun, only class 1 can."""
        return self.kills_of(system, menace) if system.rating <= 1 else None

    def kills_of(self, system: System, menace: Menace) -> Scores | None:
        if menace == "light fighters":
            usual = self.kills_of(system, "fighters")
            return usual and plus_one(usual)
        if menace in ("gunboats", "heavy gunboats"):
            # A PDS kills on a 6, as it does a bolt, and a scattergun rolls a beam die.
            scores = BEAM_SCORES[0] if self.covers_friends else self.kills_by_face.get("bolt")
            scores = minus_one(scores) if scores and menace == "heavy gunboats" else scores
            return scores if scores and any(scores) else None
        if system.continuum and menace == "heavy fighters" and not self.covers_friends:
            light = self.kills_by_face.get("fighters")
            return light and minus_one(light)
        return self.kills_by_face.get(menace)

    def defence_dice(self, ship: Ship, system: System, distance: float) -> int:
        return 1

    def covers_within(self, ship: Ship) -> int:
        """How near a friend must be."""
        return COVERS_WITHIN

    def begin_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        """Phase 2, once the orders are revealed."""
        if self.settings and not system.out and (wanted := self.wanted(ship, system)) != self.setting(system):
            system.setting = wanted
            turn.note(Switched(ship, system, wanted))

    def after_moving(self, turn: Turn, ship: Ship, system: System) -> None:
        """The end of phase 5, for one that has `settings`."""

    def hyperdrive_used(self, turn: Turn, ship: Ship, system: System) -> None:
        pass

    def knocked_out(self, turn: Turn, ship: Ship, system: System) -> int:
        """Side effects of its failure; the answer is internal damage to its own ship."""
        return 0

    def end_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        """Phase 10, after repairs and after its `wait` has run down by one."""
