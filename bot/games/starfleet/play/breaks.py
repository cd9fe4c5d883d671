"""When play stops, and for whom.

A break that a player has set always fires. It neither asks another side nor uses up that side's stops.
The usual ones share a few stops a turn between all the sides. Whether one of those is worth a stop is judged from what
is public, so that a stop tells nobody anything.
"""

from collections.abc import Iterator

from bot.engine.events import Seat
from bot.games.starfleet.model import facts
from bot.games.starfleet.model.facts import Near
from bot.games.starfleet.model.hexes import IMPULSES, Hex
from bot.games.starfleet.model.orders import BIG_SEEKER_RANGE, BREAKS, USUAL_STOPS, Standing
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Seeker, Ship
from bot.games.starfleet.rules.combat.radar import CONTACTS, Radar, worth_dodging
from bot.games.starfleet.rules.victory import verdict
from bot.games.starfleet.rules.weapons.registry import WEAPONS

QUIET = 5  # impulses after a stop in which only an impossible order or a new big seeker is worth another
SOON = 4  # hexes beyond a side's break ranges: it would want a stop of its own in a few impulses

Nearby = dict[tuple[Seat, str, object], Near | None]  # None would give a hidden ship away


def nearby(battle: Battle, radar: Radar) -> Nearby:
    """All that is within a side's break ranges, by the side, the break, and the ship, asteroid or seeker."""
    near: Nearby = {}
    orders = {seat: side.orders for seat, side in battle.sides.items()}
    by_range = {seat for seat in orders if orders[seat].watches("range")}
    for ship in [ship for ship in battle.active() if ship.side in by_range] if by_range else ():
        each = orders[ship.side].is_set("range")  # the usual break is for the first enemy alone
        for distance, enemy in _enemies_within(battle, radar, ship, orders[ship.side].range, each=each):
            key = (ship.id, enemy.id) if each else ship.id
            near[ship.side, "range", key] = None if ship.hidden else Near(enemy, distance, ship)
    for ship, rock in battle.hiding_places() if by_range else ():
        for enemy in battle.enemies(ship.side):
            if (distance := rock.range_to(enemy.at)) <= orders[ship.side].range:
                place = (rock, enemy.id) if orders[ship.side].is_set("range") else rock
                near[ship.side, "range", place] = Near(enemy, distance, rock)
    by_seeker = radar.sees_seekers and any(each.watches("seeker") for each in orders.values())
    for ship, at in _places(battle) if by_seeker else ():
        for distance, seeker in _seekers_watched(orders[ship.side], radar, ship, at):
            if seeker.flown:
                of = (at if ship.hidden else ship.id) if orders[ship.side].is_set("seeker") else None
                near[ship.side, "seeker", (seeker.id, of)] = Near(
                    seeker, distance, at if ship.hidden else ship
                )
    return near


def _enemies_within(
    battle: Battle, radar: Radar, ship: Ship, reach: int, *, each: bool
) -> list[tuple[int, Ship]]:
    found = [(distance, enemy) for distance, enemy in radar.contacts(ship) if distance <= reach]
    if not each:
        return found[:1]
    if len(found) == CONTACTS:  # the radar lists no more
        listed = {enemy.id for _, enemy in found}
        others = (enemy for enemy in battle.enemies(ship.side) if enemy.id not in listed)
        found += [(distance, enemy) for enemy in others if (distance := ship.at.range_to(enemy.at)) <= reach]
    return found


def _seekers_watched(orders: Standing, radar: Radar, ship: Ship, at: Hex) -> list[tuple[int, Seeker]]:
    if not orders.watches("seeker"):
        return []
    if orders.often("seeker") != "usual":
        return radar.seekers_near(ship, orders.seeker, at)
    has_answer = ship.plan.on_seeker != "ask" and not ship.hidden
    return [] if has_answer else worth_dodging(radar.seekers_near(ship, BIG_SEEKER_RANGE, at))


def _places(battle: Battle) -> Iterator[tuple[Ship, Hex]]:
    """Where each ship is, as far as all can tell."""
    yield from battle.hiding_places()
    yield from ((ship, ship.at) for ship in battle.active() if not ship.hidden)


def after_movement(play: Play, was_near: Nearby, radar: Radar) -> None:
    battle = play.battle
    for (seat, cause, what), near in nearby(battle, radar).items():
        if near and (seat, cause, what) not in was_near:  # only what has just come near counts
            play.alarm(seat, cause, near)
    for seat, side in battle.sides.items():
        if side.orders.impulse == battle.impulse:
            side.orders.impulse = None
            alarm = facts.Alarm(seat, facts.ImpulseReached(battle.impulse))
            play.alarms.setdefault(seat, {})["impulse"] = play.worded(alarm)


def stop_for_alarms(play: Play) -> bool:
    """Ask the sides that have an alarm and a ship to do something with, unless the battle is decided."""
    battle, raised, play.alarms = play.battle, play.alarms, {}
    if not raised:
        return False
    alarms = {
        seat: {kind: why for kind, why in raised[seat].items() if _is_worth_a_stop(battle, seat, kind)}
        for seat in raised
        if battle.active(seat)
    }
    if not any(alarms.values()) or verdict(battle):
        return False
    usual = {kind for seat in alarms for kind in alarms[seat] if _is_usual(battle, seat, kind)}
    asked = [seat for seat in battle.sides if alarms.get(seat) or (usual and _joins(battle, seat))]
    for seat in asked:
        orders, heard = battle.sides[seat].orders, alarms.get(seat, {})
        orders.why = list(raised.get(seat, {}).values()) or [play.worded(facts.Alarm(seat, facts.Joined()))]
        orders.spent = sorted({*orders.spent, *heard})
    if usual == {"illegal"}:  # counted apart, or a side could spoil its orders to use up the enemy's stops
        battle.stopped_for_order = True
    elif usual:
        battle.usual_stops.append(battle.impulse)
    battle.ask(asked)
    return True


def _is_usual(battle: Battle, seat: Seat, kind: str) -> bool:
    return kind in BREAKS and battle.sides[seat].orders.often(kind) == "usual"


def _is_worth_a_stop(battle: Battle, seat: Seat, kind: str) -> bool:
    if not _is_usual(battle, seat, kind):
        return True
    if kind == "illegal":
        return not battle.stopped_for_order
    if len(battle.usual_stops) >= USUAL_STOPS:
        return False
    quiet = any(battle.impulse < stop + QUIET for stop in battle.usual_stops)
    if kind == "seeker":
        return not quiet or _has_new_seeker(battle, seat)
    return not quiet and _can_act(battle, seat)


def _has_new_seeker(battle: Battle, seat: Seat) -> bool:
    """One that is launched just after the stop at range 8 would otherwise land unanswered."""
    since = battle.clock_on(battle.usual_stops[-1])
    new = [(0, each) for each in battle.every(Seeker) if each.side != seat and each.launched_at >= since]
    return bool(worth_dodging(new))


def _can_act(battle: Battle, seat: Seat) -> bool:
    """Whether a ship of the side can still turn or fire in this turn."""
    last = battle.clock_on(IMPULSES)
    return any(
        (ship.speed and battle.impulse < IMPULSES)
        or any(WEAPONS[m.type].works(m, last) and WEAPONS[m.type].rested(m, last) for m in ship.mounts)
        for ship in battle.active(seat)
    )


def _has_usual_breaks(battle: Battle, seat: Seat) -> bool:
    return any(battle.sides[seat].orders.often(kind) == "usual" for kind in BREAKS)


def _joins(battle: Battle, seat: Seat) -> bool:
    """A side that is in the thick of it shares another's stop, as it may not get one of its own."""
    if not _has_usual_breaks(battle, seat) or not _can_act(battle, seat):
        return False
    reach = battle.sides[seat].orders.range + SOON
    threats = [unit.at for unit in battle.on_map() if unit.side != seat and unit.in_sight]
    places = (at for ship, at in _places(battle) if ship.side == seat)
    return any(at.range_to(threat) <= reach for at in places for threat in threats)
