"""Who has won."""

from fractions import Fraction

from bot.engine.events import Seat
from bot.games.fullthrust.model.state import Battle

KEPT = {"": Fraction(1), "withdrew": Fraction(1, 2), "jumped": Fraction(1, 2)}


def strength_kept(battle: Battle, side: Seat) -> Fraction:
    """Each ship's points, by the share of its hull that is left; half for one that has gone (house rule)."""
    brought = sum(s.points for s in battle.ships if s.brought_by == side and s.fate != "removed")
    held = (ship for ship in battle.ships if ship.side == side)
    kept = sum(KEPT.get(s.fate, 0) * Fraction(s.points * s.hull_left, s.design.hull) for s in held)
    return Fraction(kept) / max(1, brought)


def scores(battle: Battle) -> dict[Seat, Fraction]:
    left = battle.fighting() or battle.unresigned
    return {side: strength_kept(battle, side) for side in left}


def winners(battle: Battle) -> tuple[Seat, ...]:
    """The last side on the table; otherwise the one that has kept most of its strength."""
    kept = scores(battle)
    best = [side for side, score in kept.items() if score == max(kept.values())]
    return tuple(best) if len(best) == 1 else ()
