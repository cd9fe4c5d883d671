"""Phase 5: one ship's move, with emergency thrust, terrain and the table's edge."""

from fractions import Fraction

from bot.engine.copies import changed
from bot.engine.plane import Point
from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.movement import Plot
from bot.games.fullthrust.model.movement_facts import Strained
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules.damage import disable
from bot.games.fullthrust.rules.hits import BEAM_SCORES, score
from bot.games.fullthrust.rules.terrain.passage import Passage, passage_of

FAILS_ON, BREAKS_ON = 2, 4  # totals of emergency thrust's beam dice


def strain_dice(ship: Ship) -> int:
    """One for each limit that its order goes beyond, and one for each earlier use."""
    beyond = ship.drive.strains(ship.orders.helm) if ship.orders.helm.emergency else 0
    return beyond and beyond + ship.strained


def strain_odds(dice: int) -> tuple[Fraction, Fraction]:
    """That it works, on a total of 0 or 1; and that it leaves the drive unharmed, on 0."""
    nothing, one = (Fraction(BEAM_SCORES[0].count(points), 6) for points in (0, 1))
    return nothing**dice + dice * one * nothing ** (dice - 1), nothing**dice


def strain(turn: Turn, ship: Ship) -> None:
    """If emergency thrust fails, the ship makes the part of its move that its drive was rated for (ruling)."""
    wanted = ship.orders.helm
    if not (faces := turn.dice.roll(strain_dice(ship), "emergency thrust")):
        return
    total = score(faces, BEAM_SCORES[0])
    hits = (total > 0) + (total >= BREAKS_ON)
    if total >= FAILS_ON:
        ship.orders.helm = ship.drive.trimmed(wanted.but(emergency=False))
    ship.strained += 1
    for _ in range(hits):
        disable(ship.systems[0])
    turn.note(Strained(ship, wanted, faces, total < FAILS_ON, hits))


def _edge(battle: Battle, start: Point, end: Point) -> Point:
    """Where a move that ends off the table crosses its edge."""
    inside = battle.nearest_on_table(end)
    part = min(
        (i - s) / (e - s) if i != e else 1 for s, e, i in zip(start, end, inside, strict=True) if e != s
    )
    return battle.nearest_on_table(
        Point(start.x + (end.x - start.x) * part, start.y + (end.y - start.y) * part)
    )


def _half_move(ship: Ship) -> Plot:
    return changed(ship, {"velocity": ship.velocity // 2}).plot(ship.orders.helm)


def move(turn: Turn, ship: Ship, *, half: bool) -> Passage:
    """`half` is the move before a jump. What the terrain does is left to `passage.suffer`."""
    battle, start = turn.battle, ship.at
    passage = passage_of(battle.terrain, ship, _half_move(ship) if half else ship.plot(ship.orders.helm))
    made = passage.move
    ship.at, ship.course, ship.drift, ship.trail = made.end, made.course, made.drift, made.path
    ship.velocity = ship.velocity if half else made.velocity
    ship.rolled ^= ship.orders.helm.roll
    if not battle.holds(ship.at):
        ship.at = _edge(battle, battle.nearest_on_table(start), ship.at)
        ship.trail = (start, ship.at)
    return passage


def leave_table(turn: Turn, ship: Ship, *, half: bool) -> None:
    if ship.bobbles:
        ship.outside = True
        turn.note(facts.Status(ship, "drifts off"))
    elif not half:
        ship.fate = "withdrew"
        turn.note(facts.Gone(ship, "edge"))
