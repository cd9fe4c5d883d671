"""When the computer boards, raids, scrambles and rearms its fighters."""

from collections.abc import Iterator, Sequence

from bot.games.fullthrust.model.ranges import nearest
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship
from bot.games.fullthrust.play import intents
from bot.games.fullthrust.rules import boarding, close_fire
from bot.games.fullthrust.rules.systems.troops import Transporter, marines_of

WORTH_CLOSING = 0.4  # the chance of a capture, to give a move to it
STORMS_FROM = 0.5  # and under More Thrust's rule, to try at all
HULL_A_BOARDER = 0.5  # otherwise, the damage that makes it worth losing them


def _has_troops(battle: Battle, ship: Ship) -> bool:
    return (
        bool(battle.options.quick_boarding or marines_of(ship))
        and not ship.boarders
        and not ship.orders.board
    )


def _odds(battle: Battle, ship: Ship, foe: Ship) -> tuple[float, float]:
    """Of a capture, and the damage for each who goes."""
    sent = boarding.to_send(battle, ship)
    odds = boarding.odds(battle, ship, foe, sent, by_factors=battle.options.quick_boarding)
    return odds.capture, odds.hull / max(1, sent)


def closing_to_board(battle: Battle, ship: Ship) -> list[str]:
    """The move alone: it decides to cross once it sees where the enemy is."""
    for foe, helm in intents.boardable(battle, ship) if _has_troops(battle, ship) else ():
        if _odds(battle, ship, foe)[0] >= WORTH_CLOSING:
            return [str(helm)]
    return []


def with_movement(battle: Battle, ship: Ship) -> Iterator[str]:
    if not (aboard := battle.aboard(ship)):
        return
    threats = [g for g in battle.groups if g.strength and g.side not in battle.at_peace(ship.side)]
    own = [group for group in battle.groups if group.strength and group.side == ship.side]
    if any(group.flying for group in threats) and ship.fitted("hangar") and not ship.orders.standing.scramble:
        yield "scramble"
    if any(group.flies_as("multirole") and not group.loadout for group in aboard):
        yield f"loadout {'interceptor' if len(threats) > len(own) else 'attack' if not threats else 'standard'}"


def with_fire(battle: Battle, ship: Ship, boats: Sequence[Group]) -> Iterator[str]:
    """`boats` are the squadrons of gunboats that are flying."""
    if not ship.in_command:
        return
    if _has_troops(battle, ship):
        near = [(_odds(battle, ship, foe), foe.id) for foe in boarding.alongside(battle, ship)[:3]]
        (capture, hull), target = max(near, default=((0, 0), 0))
        if capture >= STORMS_FROM or hull >= HULL_A_BOARDER:
            yield f"board #{target}"
        elif marines_of(ship) == 1 and ship.working(Transporter.id) and not ship.orders.aims:
            # One marine takes no ship, but may lame one.
            foes = nearest(ship.at, battle.enemies(ship.side))
            yield from (f"raid #{foe.id} drive" for foe in foes if not foe.boarders)
    for group in close_fire.small_targets(battle, ship, boats)[:1]:
        nearer = (
            ship.at.range_to(foe.at) < 2 * ship.at.range_to(group.at) for foe in battle.each_enemy(ship.side)
        )
        if not ship.orders.engage and not any(nearer):
            yield f"engage #{group.id}"
