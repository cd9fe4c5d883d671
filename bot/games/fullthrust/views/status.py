"""How the battle stands, in Markdown."""

from collections.abc import Callable

from bot.engine.battles.state import LOBBY
from bot.engine.events import Seat
from bot.engine.numbers import percent
from bot.engine.ruleset import Result
from bot.engine.text import counted, escape, listing, within
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules import victory
from bot.games.fullthrust.rules.weapons.mad import FULL_CHARGE
from bot.games.fullthrust.views.words import condition, motion, standing

BUDGET = 1500


def prompt(battle: Battle) -> str:
    if battle.step == "deploy":
        return "Deployment"
    return f"{battle.this_turn}: {'movement' if battle.step == 'move' else 'fire'} orders"


def _by_side(battle: Battle, heading: Callable[[Seat, list[Ship]], str], line: Callable[[Ship], str]) -> str:
    sides = [side.name for side in battle.sides.values() if side.playing]
    fleets = {side: [s for s in battle.ships if s.side == side and s.fate != "removed"] for side in sides}
    share = BUDGET // (sum(map(bool, fleets.values())) or 1) - 80
    return "\n".join(
        f"{heading(side, ships)}\n{within(map(line, ships), share, len(ships))}".strip()
        for side, ships in fleets.items()
    )


def roster(battle: Battle) -> str:
    limit = f" of {battle.options.points}" if battle.options.points else ""

    def heading(side: Seat, ships: list[Ship]) -> str:
        if any(ship.unidentified for ship in ships):
            return f"**{side}**: {counted(len(ships), 'ship')}"
        return (
            f"**{side}**: {counted(len(ships), 'ship')}, {sum(ship.points for ship in ships)}{limit} points"
        )

    def line(ship: Ship) -> str:
        if ship.unidentified:
            return f"- {ship.shown}: {ship.design.type}"
        kind = escape(ship.design.name if ship.design.name != ship.name else ship.design.type)
        return f"- {ship.shown}{f' ({kind})' if kind else ''}: MASS {ship.design.mass}, {ship.points} points"

    return _by_side(battle, heading, line)


def status(battle: Battle) -> str:
    if battle.step in (LOBBY, "deploy"):
        return roster(battle)

    def heading(side: Seat, ships: list[Ship]) -> str:
        kept = (
            "resigned"
            if battle.sides[side].resigned
            else f"{percent(victory.strength_kept(battle, side))} strength"
        )
        flying = sum(group.side == side for group in battle.flying())
        return f"**{side}**: {kept}" + (f", {counted(flying, 'fighter group')} out" if flying else "")

    def line(ship: Ship) -> str:
        facts = [] if ship.fate else ["" if ship.awaited else motion(ship), escape(condition(ship))]
        return f"- `#{ship.id}` {ship.shown}: {', '.join(filter(None, [standing(ship), *facts]))}"

    return f"{battle.this_turn}.\n{_by_side(battle, heading, line)}"


def result(battle: Battle) -> Result:
    won, scores = victory.winners(battle), victory.scores(battle)
    if len(scores) == 1:
        resigned = [side.name for side in battle.sides.values() if side.resigned]
        why = f"{listing(resigned)} resigned" if resigned else "no enemy ship is left on the table"
        return Result(won, f"**{won[0]} wins** in turn {battle.turn}: {why}.")
    why = "the turn limit" if battle.fighting() else "no ship is left on the table"
    kept = listing(f"{side} {percent(score)}" for side, score in scores.items())
    verdict = f"{won[0]} wins on points" if won else "A draw"
    return Result(won, f"**{verdict}** after turn {battle.turn} ({why}). Strength kept: {kept}.")


def mad_status(battle: Battle, seat: Seat | None) -> str:
    """The dice are rolled in the open, so the totals are public. A standing order to charge is not."""
    lines = []
    for ship in battle.ships:
        for generator in [] if ship.fate else ship.fitted("mad"):
            full = generator.charge >= FULL_CHARGE
            charging = ship.orders.standing.charging.get(generator.slot)
            states = {
                "knocked out": generator.out,
                "firing in this turn": generator.announced,
                "may fire next turn": full and generator.used,
                "ready": full and not generator.used and not generator.announced,
                "charging" if charging else "not charging": ship.side == seat and not full and generator.left,
                f"{counted(generator.left, 'charge')} left": True,
            }
            notes = ", ".join(state for state, holds in states.items() if holds)
            lines.append(f"**{generator.charge}** of {FULL_CHARGE}: {ship.shown} ({ship.side}), {notes}.")
    return within(lines, BUDGET) or "No ship in this battle has a M.A.D. Generator."
