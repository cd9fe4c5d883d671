"""The battle in the computer's head: a guess for each secret, and what a turn of it comes to."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from heapq import nsmallest
from itertools import cycle

from bot.engine.copies import changed, copied
from bot.engine.dice import Dice
from bot.engine.events import Log, Seat
from bot.games.starfleet.computer.equipment.registry import TACTICS
from bot.games.starfleet.model.design import Battery, ShipDesign
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Seeker, Ship, Unit
from bot.games.starfleet.play.defaults import suggest
from bot.games.starfleet.play.forecast import guess_seekers, never_stop
from bot.games.starfleet.play.sequence import play_on
from bot.games.starfleet.rules.combat.radar import quarry
from bot.games.starfleet.rules.equipment.intelligence import knows
from bot.games.starfleet.rules.movement.helm import beaten
from bot.games.starfleet.rules.ships.outfit import build, combat_points, load_racks, set_weapon_status
from bot.games.starfleet.rules.ships.systems import health
from bot.games.starfleet.rules.victory import points_given
from bot.games.starfleet.rules.weapons.registry import WEAPONS, launcher_of

MOST_SHIPS, MOST_SMALL_UNITS = (
    16,
    48,
)  # of a larger battle, it imagines only those where the fleets are nearest
# Points for each point of warhead that is this near its target as the turn ends.
THREAT, THREAT_RANGE = 0.4, 5
_SCALE = {1: 4, 2: 2, 3: 1, 4: 0.5, 5: 0.25}  # of a typical ship, by size class
_ANNOUNCED = {
    *Unit.model_fields,
    *("brought_by", "force", "status", "berth", "rotation", "speeds", "last_speeds", "stops_at", "holding"),
    *("shield_level", "fire_control", "lock_on", "ecm", "eccm", "weasel"),
}


def as_known(view: Battle, seat: Seat) -> Battle:
    """A view holds every ship's sheet. Where intelligence has not yet shown one, a typical ship stands in."""
    unread = [ship for ship in view.every(Ship) if not knows(view, seat, ship, "I")]
    return changed(view, {"units": view.units | {ship.id: _stand_in(view, seat, ship) for ship in unread}})


def _stand_in(view: Battle, seat: Seat, ship: Ship) -> Ship:
    design = _typical(ship.size_class if knows(view, seat, ship, "B") else 3, ship.is_base)
    weapons = [
        battery
        for heavy, level in ((True, "G"), (False, "H"))
        for battery in (ship.design if knows(view, seat, ship, level) else design).weapons
        if WEAPONS[battery.type].heavy == heavy
    ]
    design = design.model_copy(update={"weapons": tuple(weapons)})
    built = build(design, ship.id, ship.name, ship.side, view.options.year)
    return changed(built, {field: getattr(ship, field) for field in _ANNOUNCED})


@cache
def _typical(size_class: int, is_base: bool) -> ShipDesign:
    """A disruptor cruiser, made larger or smaller."""
    scale = _SCALE[size_class]
    boxes = {"apr": 34} if is_base else {"left_warp": 15, "right_warp": 15, "impulse": 4}
    boxes |= {"battery": 4, "bridge": 4, "lab": 4, "forward_hull": 8, "aft_hull": 8, "excess": 4}
    return ShipDesign(
        name="Unknown",
        bpv=round(125 * scale),
        hull="base" if is_base else "ship",
        size_class=size_class,
        move_cost=Fraction(min(2, scale)),
        shields=(round(24 * scale**0.5),) * 6,
        boxes={box: round(count * scale) for box, count in boxes.items()},
        weapons=(
            Battery(type="disruptor-22", arc="360" if is_base else "FA", count=round(4 * scale)),
            Battery(type="phaser-1", arc="360", count=round(4 * scale)),
        ),
    )


def front_line(battle: Battle, seat: Seat) -> list[Ship]:
    """The ships that it imagines: all of them, or each side's share of those round its ship nearest to a target."""
    own, enemies = (
        battle.active(seat),
        [ship for ship in battle.active() if ship.side != seat and ship.in_sight],
    )
    if (total := len(own) + len(enemies)) <= MOST_SHIPS:
        return [*own, *enemies]
    pairs = ((ship, quarry(battle, ship) or ship) for ship in own)
    ship, target = min(pairs, key=lambda pair: pair[0].at.range_to(pair[1].at))

    def share(fleet: Sequence[Ship], leader: Unit) -> list[Ship]:
        return nsmallest(
            max(1, MOST_SHIPS * len(fleet) // total),
            fleet,
            key=lambda each: (not battle.is_objective(each), leader.at.range_to(each.at)),
        )

    return [*share(own, ship), *share(enemies, target)]


def imagine(known: Battle, seat: Seat, ships: Sequence[Ship]) -> Battle:
    """With only those ships on the map. The enemy is armed, and follows the default plans."""
    small = nsmallest(
        MOST_SMALL_UNITS,
        known.small_units(),
        key=lambda unit: min(unit.at.range_to(ship.at) for ship in ships),
    )
    on_map = {unit.id for unit in known.on_map()}
    left_out = on_map - {unit.id for unit in (*ships, *small)}
    battle = copied(
        changed(known, {"units": {n: unit for n, unit in known.units.items() if n not in left_out}})
    )
    for ship in battle.enemies(seat):
        load_racks(ship)
        set_weapon_status(ship, 2)
        for mount in ship.mounts:
            if battle.clock - mount.fired_at < IMPULSES:
                WEAPONS[mount.type].empty(mount)
        ship.plan.course = "disengage" if beaten(battle, ship) else "attack"
        if battle.step == "energy":
            suggest(battle, ship)
    guess_seekers(battle, seat)
    for cloak in (ship.cloak for ship in battle.active() if ship.cloak):
        cloak.locks = [number for number in cloak.locks if number in battle.units]
    for tactic in TACTICS:
        tactic.guess(battle, seat)
    for side in battle.sides:
        never_stop(battle, side)
    battle.options = battle.options.model_copy(update={"turn_limit": battle.turn})
    return battle


class _EvenDice(Dice):
    """Every face in turn, so that no doctrine is luckier than another."""

    def __init__(self) -> None:
        super().__init__()
        self._faces = cycle((3, 4, 2, 5, 1, 6, 4, 2, 3, 6, 5, 1, 3))

    def _draw(self, count: int, purpose: str, sides: int) -> list[int]:
        return [min(sides, next(self._faces)) for _ in range(count)]


def outcome(imagined: Battle, seat: Seat, drafts: Sequence[Ship], urgency: float) -> float:
    """Points for the rest of the turn, played with those drafts. `urgency` is lost for each hex to a target."""
    battle = copied(changed(imagined, {"units": imagined.units | {ship.id: ship for ship in drafts}}))
    play_on(Play(battle, _EvenDice(), Log()))
    balance = sum(
        _losses(battle, ship) * (-1 if ship.brought_by == seat else 1) for ship in battle.every(Ship)
    )
    balance += sum(_threat(battle, each) * (1 if each.side == seat else -1) for each in battle.every(Seeker))
    balance += sum(tactic.worth(battle, seat) for tactic in TACTICS)
    targets = ((ship, quarry(battle, ship)) for ship in battle.active(seat))
    return balance - urgency * sum(ship.at.range_to(target.at) for ship, target in targets if target)


def _threat(battle: Battle, seeker: Seeker) -> float:
    target = battle.ship(seeker.target)
    near = target and seeker.at.range_to(target.at) <= THREAT_RANGE and not seeker.struggles
    return launcher_of(seeker).strength(seeker) * THREAT if near else 0


def _losses(battle: Battle, ship: Ship) -> float:
    """In points. The scenario's objective counts for several ships."""
    shields = 1 - sum(ship.shields) / max(1, sum(ship.design.shields))
    worn = 1 if ship.status == "destroyed" or ship.troops.prize else 1 - health(ship) + shields / 3
    points = float(combat_points(ship)) * worn + float(points_given(ship)) / 2
    return points * (3 if battle.is_objective(ship) else 1)
