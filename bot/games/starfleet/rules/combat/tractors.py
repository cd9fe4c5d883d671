"""Tractor beams: one hold for each ship, the auction for it, and towing (G7.0)."""

from bot.engine.events import Fact
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.facts import Tractor
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.combat.aiming import locked_on
from bot.games.starfleet.rules.equipment.system import hindrance
from bot.games.starfleet.rules.kind import expose, kind_of

REACH = 3


class Auction(Fact):
    ship: Ship
    target: Unit
    range: int
    hold: int
    negative: int


def check_can_hold(ship: Ship, target: Unit) -> None:
    if not ship.left("tractor"):
        raise Illegal(f"{ship.shown} has no tractor beam (G7.0).")
    if target.id == ship.id:
        raise Illegal("A tractor beam holds another ship or a drone (G7.0).")
    kind_of(target).check_tractor(target)


def tractor_step(play: Play) -> None:
    battle = play.battle
    for ship in battle.active():
        if ship.plan.tractor is None and ship.holding is None:
            continue
        target = battle.unit(ship.plan.tractor)
        distance = ship.at.range_to(target.at) if target else REACH + 1
        able = distance <= REACH and ship.left("tractor") and locked_on(ship, distance)
        able = able and not hindrance(battle, ship, "tractor", target)
        if ship.holding is not None and (ship.holding != ship.plan.tractor or not able):
            ship.holding = None
            play.note(Tractor(ship, None))
        if target is None:
            ship.plan.tractor = None
        elif able:
            _auction(play, ship, target, max(1, distance))


def _auction(play: Play, ship: Ship, target: Unit, distance: int) -> None:
    """The hold must exceed the negative tractor, and each point of it costs the range (G7.42, G7.6).

    Both maxima are sealed, and each side bids only what it has to. It is opened again whenever the held ship
    can match the hold.
    """
    held, stores = play.battle.get(Ship, target.id), ship.stores
    hold = max(1, ship.gear.hold) if ship.holding else 0
    resists = kind_of(target).negative_tractor(target, ship.side)
    negative = min(resists, held.gear.negative) if held else 0
    energy = hold * distance + int(stores.available("tractor"))
    most = max(hold, (energy if ship.plan.bid is None else min(energy, ship.plan.bid)) // distance)
    if resists < hold or most <= negative:
        return  # it is safe, or cannot yet beat what is known to be against it
    expose(play, ship)
    ship.gear.hold, matched = min(most, resists + 1), min(most, resists)
    stores.pay("tractor", (ship.gear.hold - hold) * distance)
    if held and matched:
        held.stores.pay("tractor", matched - negative)
        held.gear.negative = matched
        play.note(Auction(ship, target, distance, ship.gear.hold, matched))
    if most <= resists:
        ship.plan.tractor = ship.holding = None
    elif ship.holding:
        return
    else:
        ship.holding = target.id
    play.note(Tractor(ship, target))


def linked(battle: Battle) -> dict[int, list[Ship]]:
    """For each ship in a tractor link, the ships at the other ends."""
    links: dict[int, list[Ship]] = {}
    for ship in battle.active():
        if ship.holding and (held := battle.ship(ship.holding)):
            for one, other in ((ship, held), (held, ship)):
                if other.id not in {partner.id for partner in links.setdefault(one.id, [])}:
                    links[one.id].append(other)
    return links


def towing_speed(ship: Ship, partners: list[Ship]) -> int:
    """Its movement energy has to move them all (G7.36). Nothing moves a base."""
    if any(partner.is_base for partner in partners):
        return 0
    cost = ship.design.move_cost
    return int(ship.speed * cost / (cost + sum(partner.design.move_cost for partner in partners)))
