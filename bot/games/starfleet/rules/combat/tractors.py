"""Tractor beams: one hold for each ship, and towing (G7.0, simplified by house rule)."""

from fractions import Fraction

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.facts import Tractor
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.combat.aiming import locked_on
from bot.games.starfleet.rules.equipment.system import hindrance
from bot.games.starfleet.rules.kind import expose, kind_of

REACH = 3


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
        elif able and ship.holding is None:
            _take_hold(play, ship, target, max(1, distance))


def _take_hold(play: Play, ship: Ship, target: Unit, distance: int) -> None:
    """Each point of hold costs the range (G7.35)."""
    negative = kind_of(target).negative_tractor(target, ship.side)
    power = ship.stores.funds.get("tractor", NONE) + ship.stores.batteries
    if power < distance:
        return
    expose(play, ship)
    cost = Fraction((negative + 1) * distance)
    if power < cost:
        ship.plan.tractor, cost = None, Fraction(distance)
    else:
        ship.holding = target.id
    play.note(Tractor(ship, target))
    ship.stores.draw(cost - ship.stores.use("tractor", cost))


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
