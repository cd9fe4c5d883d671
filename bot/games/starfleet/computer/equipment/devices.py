"""Cloaks, ESGs, webs, stasis, displacement and scout channels, as the computer uses and expects them.

Each is wished for under some doctrines and not others, so that playing the turn out decides.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from bot.engine.events import Seat
from bot.games.starfleet.computer.doctrine import POINT_BLANK, WAIT, Doctrine
from bot.games.starfleet.computer.equipment.tactic import Tactic
from bot.games.starfleet.model.equipment.devices import FADED, Cue, Jump, StasisOrder
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.orders.equipment.answers import OVERLOAD_RANGE
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.combat.radar import quarry
from bot.games.starfleet.rules.equipment import scouts
from bot.games.starfleet.rules.equipment.cues import nearest_enemy, seekers_near
from bot.games.starfleet.rules.equipment.devices import displacement, stasis, web
from bot.games.starfleet.rules.weapons.devices import (
    MOST_RELEASED,
    Displacer,
    Esg,
    StasisGenerator,
    WebGenerator,
    working,
)
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.rules.weapons.weapon import Launcher

CLOAK_WITHIN, UNCLOAK_AT, CLOAKED_SPEED = 25, 12, 8
RELOADING = 12  # energy that a cloaked ship keeps for housekeeping and arming
RING_BEYOND = 24  # hexes from the enemy, so that the ring is closed before it comes
ENOUGH_WEB = 20
STOPS_FROM, STOP_WITHIN = 12, 20  # for stasis: the doctrines of that speed or less, and the range
WEB_POWER = (24, 16, 8)  # the first that it can afford
# Points for what is left when the turn ends:
CLOAKED, WEB_HEX, WEB_STRENGTH, ESG_POINT = 4.0, 4.0, 1.2, 0.15


def _is_loaded(ship: Ship) -> bool:
    """Half of its heavy weapons."""
    heavy = [m for m in ship.mounts if not m.lost and WEAPONS[m.type].hit_as == "torpedo"]
    return 2 * sum(WEAPONS[m.type].loaded(ship, m) for m in heavy) >= len(heavy)


def _launches(unit: Unit) -> bool:
    return isinstance(unit, Ship) and any(
        isinstance(WEAPONS[m.type], Launcher) for m in unit.mounts if not m.lost
    )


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
            if doctrine.ecm > 1:  # which the cloak replaces
                yield from ("ecm 0", "fire plasma range 8", "cloak after firing")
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
    """While the enemy is far off it spins a ring. Then it reinforces it and fires out.

    Against a ringed ship it tries going into the web, which is the only place to fire from.
    """

    def favours(self, ships: Sequence[Ship]) -> list[Doctrine]:
        return [WAIT] if any(working(ship, WebGenerator) for ship in ships) else []

    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        if (distance := nearest_enemy(battle, ship)) is None:
            return
        if not working(ship, WebGenerator):
            target, closes = quarry(battle, ship), doctrine.strike in range(POINT_BLANK + 1)
            if target and closes and web.is_ringed(battle, target) and ship.at.range_to(target.at) > 1:
                yield from (f"speed {web.SHIP_IMPACT - 1}", f"pursue #{target.id}")
        elif (order := ship.plan.web) and web.laid_by(battle, ship):
            yield from ("ecm 0", *(["speed 0"] if order.ring else [f"speed {web.LAYING_SPEED}", "straight"]))
        elif doctrine.course == "evade":
            return
        elif tended := web.tended_by(battle, ship):
            yield "speed 0"
            if not doctrine.overload and tended.strength < ENOUGH_WEB:
                yield from ("ecm 0", *(f"web power {energy}" for energy in reversed(WEB_POWER)))
        elif doctrine.overload:
            return
        elif web.has_anchor(battle, ship) and _anchor_ahead(battle, ship):
            yield from ("ecm 0", "straight", f"speed {web.LAYING_SPEED}", "lay web")
        elif distance >= RING_BEYOND:
            yield from ("ecm 0", "speed 0", "lay web ring")

    def worth(self, battle: Battle, seat: Seat) -> float:
        tenders = [ship for ship in battle.active(seat) if working(ship, WebGenerator)] if battle.webs else []
        kept = (
            each
            for each in battle.webs
            if any(ship.at.range_to(at) <= 1 for ship in tenders for at in each.hexes)
        )
        return sum(
            WEB_HEX * min(web.RING, len(each.hexes)) + WEB_STRENGTH * min(ENOUGH_WEB, each.strength)
            for each in kept
        )


class Freezing(Tactic):
    """A frozen ship cannot be hurt. But it cannot guide its seekers, answer a volley or reload either."""

    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        if not working(ship, StasisGenerator) or not (target := quarry(battle, ship)):
            return
        if ship.holds:
            yield from ("speed 0", "stasis off") if doctrine.strike is not None else ("speed 0",)
        elif doctrine.speed in range(STOPS_FROM + 1) and ship.at.range_to(target.at) <= STOP_WITHIN:
            cue = "on seeker 2" if _launches(target) and doctrine.strike != POINT_BLANK else "after firing"
            yield from ("speed 0", f"stasis #{target.id} {cue}")

    def at_break(self, battle: Battle, ship: Ship) -> list[str]:
        if not working(ship, StasisGenerator) or not seekers_near(battle, ship, 2 * stasis.REACH):
            return []
        target = quarry(battle, ship)
        stop = ["emergency stop"] if ship.speed else []
        return [*stop, *([f"stasis #{target.id} on seeker 2"] if target else []), "stasis seekers range 1"]

    def guess(self, battle: Battle, seat: Seat) -> None:
        """An enemy that is stopped stays so, and freezes whoever launches at it."""
        for ship in battle.enemies(seat):
            if not ship.speed and working(ship, StasisGenerator) and (target := quarry(battle, ship)):
                ship.form.least_speed = ship.form.cruise = 0
                ship.plan.stasis = (StasisOrder(target.id, Cue(seeker=2)),)


class Displacing(Tactic):
    """A displaced ship loses its seekers, and cannot answer a volley for a while."""

    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        if not working(ship, Displacer) or not (target := quarry(battle, ship)):
            return
        if not _launches(target):
            yield f"displace #{target.id} after firing"
        elif doctrine.course == "evade" or doctrine.strike == OVERLOAD_RANGE:
            yield f"displace self away {displacement.FURTHEST} on seeker"
        else:
            yield f"displace #{target.id} on seeker"

    def at_break(self, battle: Battle, ship: Ship) -> list[str]:
        able = working(ship, Displacer) and seekers_near(battle, ship, 2 * displacement.SEEKER_RANGE)
        return [f"displace self away {displacement.FURTHEST} on seeker"] if able else []

    def guess(self, battle: Battle, seat: Seat) -> None:
        for ship in battle.enemies(seat):
            if working(ship, Displacer) and (target := quarry(battle, ship)):
                ship.plan.jump = Jump(target.id, Cue(seeker=displacement.SEEKER_RANGE))


class Scouting(Tactic):
    """The suggested jobs, or jamming the nearest enemy."""

    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        if not ship.left(scouts.BOX) or not (target := quarry(battle, ship)):
            return
        if doctrine.ecm and ship.at.range_to(target.at) <= scouts.REACH:
            yield from ("channels off", f"channel jam #{target.id} with {doctrine.ecm}", "channel break")
        elif ship.plan.duties is not None:
            yield "channels auto"
