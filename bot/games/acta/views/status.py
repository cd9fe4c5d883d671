"""How things stand, in words."""

from bot.engine.battles.state import LOBBY
from bot.engine.events import Seat
from bot.engine.ruleset import Result
from bot.engine.text import counted, escape
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.play import muster
from bot.games.acta.rules import fleets, victory
from bot.games.acta.rules.condition import cloaked
from bot.games.acta.views import reports


def prompt(battle: Battle) -> str:
    if battle.step == "deploy":
        return "Deployment"
    moves = "civilians move" if battle.only_civilians_act else "movement orders"
    what = "fire orders" if battle.step == "fire" else moves
    return f"{battle.this_turn}: {what}{' (one ship)' if battle.one_ship else ''}"


def conditions(battle: Battle, ship: Ship) -> list[str]:
    """Plain text."""
    flags = {
        f"prize of the {ship.side}": ship.prize,
        "weapons locked": ship.weapons_locked,
        "crippled": ship.crippled,
        "shields lowered": ship.now.shields_lowered,
        "cloaked": cloaked(battle, ship),
        "held by a tractor": ship.held_by is not None,
        "needs reloading": bool(ship.unloaded),
    }
    criticals = [reports.critical_text(at, n) for at, n in ship.criticals.items()]
    return [word for word, shown in flags.items() if shown] + criticals


def ship_line(battle: Battle, ship: Ship) -> str:
    if ship.status in ("left", "destroyed"):
        return f"#{ship.id} {ship.shown}: {ship.status}{' as a prize' if ship.prize else ''}"
    return f"#{ship.id} {ship.shown}: {damage(battle, ship)}"


def damage(battle: Battle, ship: Ship) -> str:
    """Plain text."""
    parts = [f"shields {ship.shields}", f"hull {ship.hull}/{ship.design.damage}"]
    parts += [counted(ship.marines, "Marine")] if ship.marines else []
    return ", ".join(parts + conditions(battle, ship))


def status(battle: Battle) -> str:
    if battle.step == LOBBY:
        return roster(battle)
    turn = f"{battle.this_turn}; the {battle.initiative} has the initiative."
    lines = [turn] if battle.turn else []
    for side, score in zip(battle.sides, reports.score_lines(battle), strict=True):
        lines += [score, *(f"- {ship_line(battle, ship)}" for ship in battle.ships if ship.side == side)]
    return "\n".join(lines)


def budget_text(battle: Battle, side: Seat) -> str:
    """What a side has spent and may spend."""
    options, raiders = battle.options, muster.designs(battle, battle.raider)
    if options.fleets == "open":
        return f"{fleets.sum_text(muster.designs(battle, side))} points."
    if side == battle.raider:
        limit = f" of {options.raider_points}" if options.fleets == "standard" else ""
        return f"Raiders: {fleets.sum_text(raiders)}{limit} points."
    escorts, civilians = fleets.split(muster.designs(battle, side))
    allowance = fleets.escort_allowance(fleets.points(raiders))
    if options.fleets == "squadron" and fleets.points(escorts) > allowance:
        return f"Escorts: {fleets.sum_text(escorts)} points, which is over the {allowance} allowed."
    limit = f" of {allowance}" if options.fleets == "squadron" else ""
    return (
        f"Escorts: {fleets.sum_text(escorts)}{limit} points. "
        f"Civilians: {fleets.points(civilians)} "
        f"of {fleets.civilian_budget(options, raiders, escorts)[1]} points; "
        f"{len(civilians)} of at least {fleets.civilians_needed(options, raiders)} ships."
    )


def fleet_text(battle: Battle, seat: Seat) -> str:
    """After a change to the seat's fleet."""
    follows = muster.sets_convoy(battle, seat) and battle.sides[battle.convoy].ready_made
    note = "\nThe ready-made convoy has been changed to match." if follows else ""
    return budget_text(battle, seat) + note


def roster(battle: Battle) -> str:
    lines = []
    for name, side in battle.sides.items():
        lines.append(f"**{name}**{' (ready-made)' if side.ready_made else ''}. {budget_text(battle, name)}")
        lines += [
            f"- {ship.shown}: {escape(ship.design.name)}, {ship.design.points} points"
            + (f", Crew Quality {ship.crew}" if ship.battles else "")
            + (f", hull {ship.hull}/{ship.design.damage}" if ship.hull < ship.design.damage else "")
            for ship in battle.fleet_of(name)
        ]
    return "\n".join(lines)


def target_note(ship: Ship, target: Ship) -> str:
    return f"{ship.range_to(target):.1f}″ away, shields {target.shielding}, hull {target.hull}"


def result(battle: Battle) -> Result:
    winner = victory.winner(battle)
    high, low = sorted(victory.totals(battle).values(), reverse=True)
    if winner and battle.resigned:
        return Result((winner,), f"**The {winner} wins:** the {battle.resigned} has resigned.")
    if winner and not battle.options.reinforcements and not battle.on_table(battle.other(winner)):
        return Result(
            (winner,), f"**The {winner} wins** on turn {battle.turn}: no enemy is left on the table."
        )
    headline = f"**The {winner} wins, {high} to {low}**" if winner else f"**A draw, {high} all**"
    level = ", by holding the table (house rule)" if winner and high == low else ""
    lines = [f"{headline}{level}, on turn {battle.turn}.", *reports.score_lines(battle)]
    return Result((winner,) if winner else (), "\n".join(lines))
