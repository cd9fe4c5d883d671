"""Damage that strikes several shields at once: enveloping plasma, hellbores and the PPD's splash."""

from fractions import Fraction
from itertools import cycle, islice

from bot.engine.numbers import round_half_up
from bot.games.starfleet.model.hexes import Hex, shields_facing
from bot.games.starfleet.model.state import Play
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.combat.damage import GENERAL_COST, resolve, share_out, strength
from bot.games.starfleet.rules.kind import Volley
from bot.games.starfleet.rules.weapons.ppds import splash

ALL_ROUND = [1, 2, 3, 4, 5, 6]


def envelop(play: Play, ship: Ship, points: int, source: Hex) -> None:
    """A plasma torpedo: evenly, with the odd points on the strongest shields (FP5.3)."""
    general = _general(ship, points)
    _strike(play, share_out(ship, points - general, ALL_ROUND, source), general)


def find_weakest(play: Play, ship: Ship, points: int, source: Hex) -> None:
    """A step's hellbores: half on the weakest shield, and the rest round the others (E10.41)."""
    general = _general(ship, points)
    shares = hellbore_shares(points - general, {shield: strength(ship, shield) for shield in ALL_ROUND})
    _strike(play, [Volley(ship, shield, shares[shield], source) for shield in ALL_ROUND], general)


def hellbore_shares(points: int, strengths: dict[int, int]) -> dict[int, int]:
    weakest = [shield for shield in ALL_ROUND if strengths[shield] == min(strengths.values())]
    others = sorted((shield for shield in ALL_ROUND if shield not in weakest), key=strengths.__getitem__)
    each = round_half_up(Fraction(points, len(weakest) + 1)) if others else points
    on_weakest = min(points, each * len(weakest))
    dealt = [*islice(cycle(weakest), on_weakest), *islice(cycle(others), points - on_weakest)]
    return {shield: dealt.count(shield) for shield in ALL_ROUND}


def pulse(play: Play, volley: Volley) -> None:
    """The facing shield and its neighbours; on a spine, the two shields share it (E11.35)."""
    ship, middle = volley.ship, volley.shield
    tied = shields_facing(ship.at, ship.facing, volley.source)
    if len(tied) > 1:
        resolve(play, share_out(ship, volley.points, list(tied), volley.source), together=True)
        return
    stronger, weaker = sorted(((middle - 2) % 6 + 1, middle % 6 + 1), key=lambda each: -strength(ship, each))
    parts = sorted(zip((stronger, middle, weaker), splash(volley.points), strict=True))
    resolve(play, [Volley(ship, shield, points, volley.source) for shield, points in parts], together=True)


def _general(ship: Ship, points: int) -> int:
    """General reinforcement comes off before the rest is shared."""
    return min(points, ship.stores.funds.get("general", 0) // GENERAL_COST)


def _strike(play: Play, volleys: list[Volley], general: int) -> None:
    """The first shield to be marked is the one that general reinforcement is spent on."""
    first = volleys[0]
    resolve(
        play,
        [Volley(first.ship, first.shield, general, first.source), *volleys] if general else volleys,
        together=True,
    )
