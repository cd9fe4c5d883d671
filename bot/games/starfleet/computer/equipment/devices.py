"""Cloaks, ESGs, webs, stasis, displacement and scout channels, as the computer uses and expects them.

Each is wished for under some doctrines and not others, so that playing the turn out decides.
"""

from collections.abc import Iterator
from fractions import Fraction

from bot.engine.events import Seat
from bot.games.starfleet.computer.doctrine import Doctrine
from bot.games.starfleet.computer.equipment.tactic import Tactic
from bot.games.starfleet.model.equipment.devices import FADED
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Seeker, Ship
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.combat.radar import quarry
from bot.games.starfleet.rules.equipment import scouts
from bot.games.starfleet.rules.equipment.devices import stasis, web
from bot.games.starfleet.rules.equipment.devices.common import nearest_enemy
from bot.games.starfleet.rules.weapons.devices import (
    MOST_RELEASED,
    Displacer,
    Esg,
    StasisGenerator,
    WebGenerator,
    working,
)
from bot.games.starfleet.rules.weapons.registry import WEAPONS

CLOAK_WITHIN, UNCLOAK_AT, CLOAKED_SPEED = 25, 12, 8
RELOADING = 12  # energy that a cloaked ship keeps for housekeeping and arming
RING_BEYOND = 40  # hexes from the enemy, so that the ring is closed before it comes
WEB_POWER = (24, 16, 8)  # the first that it can afford
# Points for what is left when the turn ends:
CLOAKED, WEB_HEX, WEB_STRENGTH, ESG_POINT = 4.0, 2.5, 0.6, 0.15


def _threats(battle: Battle, ship: Ship, within: int) -> list[Seeker]:
    near = (s for s in battle.every(Seeker) if s.side != ship.side and ship.at.range_to(s.at) <= within)
    return sorted(near, key=lambda seeker: ship.at.range_to(seeker.at))


def _is_loaded(ship: Ship) -> bool:
    """Half of its heavy weapons."""
    heavy = [m for m in ship.mounts if not m.lost and WEAPONS[m.type].hit_as == "torpedo"]
    return 2 * sum(WEAPONS[m.type].loaded(ship, m) for m in heavy) >= len(heavy)


def _anchor_ahead(battle: Battle, ship: Ship) -> bool:
    return any(ship.at.step(ship.facing, away) in battle.rocks for away in range(2, web.LAYING_SPEED + 1))


class Cloaking(Tactic):
    """It hides while it reloads, and comes out to fire."""

    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        if not ship.cloak or (distance := nearest_enemy(battle, ship)) is None:
            return
        spare = int(Budget.of(ship, hiding=False).total) - (ship.design.cloak or 0) - RELOADING
        if distance > CLOAK_WITHIN or doctrine.course == "evade" or spare < 0:
            yield "uncloak"
        elif _is_loaded(powered(battle, ship)):
            yield "uncloak" if doctrine.strike is None else f"uncloak range {UNCLOAK_AT}"
        else:
            yield from (
                f"speed {min(CLOAKED_SPEED, spare, doctrine.speed or CLOAKED_SPEED)}",
                "ecm 0",
                "cloak",
            )

    def at_break(self, battle: Battle, ship: Ship) -> list[str]:
        return ["cloak"] if ship.cloak and not ship.cloak.on and not _is_loaded(ship) else []

    def worth(self, battle: Battle, seat: Seat) -> float:
        reloading = (
            s for s in battle.active(seat) if s.cloak and s.cloak.fade == FADED and not _is_loaded(s)
        )
        return CLOAKED * sum(1 for _ in reloading)


class Spheres(Tactic):
    """Its own are raised at will, which spares its friends. It expects an enemy's to be full."""

    def guess(self, battle: Battle, seat: Seat) -> None:
        for ship in battle.enemies(seat):
            for place in working(ship, Esg):
                sphere = ship.spheres.get(place)
                ship.mounts[place].energy = Fraction(0 if sphere and sphere.state == "up" else MOST_RELEASED)
                if sphere and sphere.state == "announced":
                    sphere.radius = 2

    def worth(self, battle: Battle, seat: Seat) -> float:
        up = ((ship, sphere) for ship in battle.active() for sphere in ship.spheres.values())
        return ESG_POINT * sum(sphere.strength * (1 if ship.side == seat else -1) for ship, sphere in up)


class Weaving(Tactic):
    """While the enemy is far off it lays a ring. Then it sits in the middle, reinforces it and fires out."""

    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        if not working(ship, WebGenerator) or (distance := nearest_enemy(battle, ship)) is None:
            return
        if (order := ship.plan.web) and web.laid_by(battle, ship):
            yield from ("ecm 0", f"speed {web.LAYING_SPEED}", "lay web ring" if order.ring else "straight")
        elif doctrine.overload or doctrine.course == "evade":
            return
        elif tended := web.tended_by(battle, ship):
            inside = [at for at in ship.at.ring(1) if all(at.range_to(each) == 1 for each in tended.hexes)]
            yield from ("ecm 0", *([f"go to {inside[0]}", "speed 2"] if inside else ["speed 0"]))
            yield from (f"web power {energy}" for energy in reversed(WEB_POWER))
        elif web.has_anchor(battle, ship) and _anchor_ahead(battle, ship):
            yield from ("ecm 0", "straight", f"speed {web.LAYING_SPEED}", "lay web")
        elif distance >= RING_BEYOND and not battle.webs:
            yield from ("ecm 0", f"speed {web.LAYING_SPEED}", "lay web ring")

    def worth(self, battle: Battle, seat: Seat) -> float:
        tenders = [ship for ship in battle.active(seat) if working(ship, WebGenerator)] if battle.webs else []
        kept = (
            each
            for each in battle.webs
            if any(ship.at.range_to(at) <= 1 for ship in tenders for at in each.hexes)
        )
        return sum(WEB_HEX * min(web.RING, len(each.hexes)) + WEB_STRENGTH * each.strength for each in kept)


class Freezing(Tactic):
    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        """A frozen ship cannot be hurt, so it is worth holding only while friends deal with another."""
        if not working(ship, StasisGenerator) or not (target := quarry(battle, ship)):
            return
        if ship.holds and doctrine.strike is not None:
            yield "stasis off"
        elif doctrine.ecm and doctrine.strike is not None and ship.at.range_to(target.at) <= 3 * stasis.REACH:
            yield from ("speed 0", f"stasis #{target.id}")

    def at_break(self, battle: Battle, ship: Ship) -> list[str]:
        able = not ship.speed and working(ship, StasisGenerator)
        return [f"stasis #{s.id}" for s in _threats(battle, ship, 2 * stasis.REACH)[:1]] if able else []


class Displacing(Tactic):
    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        if working(ship, Displacer) and doctrine.strike is not None and (target := quarry(battle, ship)):
            yield f"displace #{target.id} range {max(1, doctrine.strike)}"  # after its own volley

    def at_break(self, battle: Battle, ship: Ship) -> list[str]:
        if not working(ship, Displacer) or not (threats := _threats(battle, ship, 4)):
            return []
        return [f"displace self {'ABCDEF'[threats[0].facing]} 12"]


class Scouting(Tactic):
    """The suggested jobs, or jamming the nearest enemy."""

    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        if not ship.left(scouts.BOX) or not (target := quarry(battle, ship)):
            return
        if doctrine.ecm and ship.at.range_to(target.at) <= scouts.REACH:
            yield from ("channels off", f"channel jam #{target.id} with {doctrine.ecm}", "channel break")
        elif ship.plan.duties is not None:
            yield "channels auto"
