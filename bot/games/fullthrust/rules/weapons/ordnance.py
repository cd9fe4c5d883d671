"""Weapons that put a marker on the table in phase 4, to attack after the ships have moved."""

from typing import ClassVar

from bot.engine.pictures import Ink
from bot.games.fullthrust.model.attacks import Attack, Menace, Shot, Threat, Turn
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.templates import Disc, Sweep, Template
from bot.games.fullthrust.model.units import Craft, Marker, Ship, System
from bot.games.fullthrust.rules import protection
from bot.games.fullthrust.rules.weapons.weapon import Aiming, Weapon, caught

# A travelling template starts this far from its ship, and is this much further out after each turn.
FIRST_PLACED = 6
STRIDE = 24


class Ordnance(Weapon):
    aiming: ClassVar[Aiming] = "place"
    ink: ClassVar[Ink] = "hazard"
    ordered = "launched"
    leads: ClassVar[bool] = True
    round_name: ClassVar[str]
    warhead: ClassVar[int] = 1  # dice, unless `dice` works them out
    menace: ClassVar[Menace | None] = None
    indiscriminate: ClassVar[bool] = False  # it hits friends too
    burst: ClassVar[int] = 0  # mu: the radius of its blast, if it first closes on a ship in its template

    def dice(self, attack: Attack) -> int:
        return self.warhead

    def loaded(self, ship: Ship) -> list[System]:
        """Its magazines that can still be drawn on."""
        return [store for store in ship.working(self.companion) if store.left]

    def has_a_round(self, ship: Ship, system: System) -> bool:
        """The launchers before it have the first call on them."""
        before = [s for s in ship.working(self.id) if s.slot < system.slot and ship.orders.aims.get(s.slot)]
        return sum(store.left for store in self.loaded(ship)) > len(before)

    def reach_of(self, shot: Shot) -> float:
        return self.reach(shot.system)

    def least_reach_of(self, shot: Shot) -> float:
        return 0

    def flies_on(self, shot: Shot) -> float:
        """How much further than it is placed it can go."""
        return 0

    def meets(self, battle: Battle, marker: Marker, victim: Ship) -> Attack:
        """How it finds that ship's defences."""
        system = System(kind=self.id, traits=marker.traits, continuum=battle.options.continuum)
        return protection.meet(battle, self, system, marker.at, victim)._replace(range=0)

    def marker(self, shot: Shot) -> Marker:
        raise NotImplementedError

    def placed(self, shot: Shot, **fields: object) -> Marker:
        common = {"id": shot.battle.unnamed_id(), "name": "", "side": shot.ship.side, "firer": shot.ship.id}
        named = shot.target.side if shot.target else None
        spares = tuple(side for side in shot.battle.at_peace(shot.ship.side)[1:] if side != named)
        return Marker.model_validate(
            common | {"weapon": self.id, "at": shot.point, "bearing": shot.bearing, "spares": spares} | fields
        )

    def area(self, marker: Marker) -> Template:
        """What it covers in the coming ordnance phase."""
        return Disc(centre=marker.at, radius=marker.radius)

    def template(self, shot: Shot) -> Template:
        return self.area(self.marker(shot))

    def fly(self, battle: Battle, marker: Marker) -> None:
        """Phase 4, for ordnance that steers."""

    def threat(self, battle: Battle, marker: Marker) -> Threat:
        """Phase 6. A body shelters what is behind it."""
        inside = caught(battle, self.area(marker))
        return Threat(
            marker, self.menace, [ship for ship in inside if not battle.blocker(marker.at, ship.at)]
        )

    def burnt(self, battle: Battle, marker: Marker) -> list[Craft]:
        """The fighters and missiles that it attacks."""
        return []

    def impact(self, turn: Turn, marker: Marker, threat: Threat) -> None:
        """Phase 8. Unless it flies on, it leaves the marker with no strength."""
        for victim in threat.victims:
            attack = self.meets(turn.battle, marker, victim)
            hit = self.roll(attack, protection.spoilt(attack, turn.dice))
            turn.strike(marker, self.id, victim, hit)
        marker.strength = 0


class Travelling(Ordnance):
    """A round template that flies straight on from a fixed mount, 2 mu wider in each turn."""

    spinal = True
    aiming = "line"
    ink = "plasma"
    indiscriminate = always_fixed = True

    def marker(self, shot: Shot) -> Marker:
        at = shot.ship.at.step(shot.bearing, FIRST_PLACED)
        return self.placed(shot, at=at, strength=self.dice(Attack(shot.system, 0)))

    def area(self, marker: Marker) -> Sweep:
        length = STRIDE if marker.age else STRIDE - FIRST_PLACED
        return Sweep(start=marker.at, end=marker.at.step(marker.bearing, length), diameter=2 + 2 * marker.age)

    def threat(self, battle: Battle, marker: Marker) -> Threat:
        """A ship that follows its own shot down the line is not hit as it is launched (ruling)."""
        threat = super().threat(battle, marker)
        threat.victims = [ship for ship in threat.victims if marker.age or ship.id != marker.firer]
        return threat

    def fly_on(self, battle: Battle, marker: Marker, weakened: int) -> None:
        marker.at = self.area(marker).end
        marker.age += 1
        marker.strength = max(0, marker.strength - weakened) if battle.holds(marker.at) else 0
