"""How things stand, and what each ship's orders come to, in words."""

from bot.engine.battles.state import LOBBY
from bot.engine.events import Seat
from bot.engine.numbers import percent
from bot.engine.text import counted, escape, listing
from bot.games.acta.model import facts
from bot.games.acta.model.orders import Special
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.orders.grammar import course_text, place_text
from bot.games.acta.play import defaults, muster
from bot.games.acta.play.forecast import Foreseen
from bot.games.acta.rules import boarding, fleets, movement
from bot.games.acta.rules.attacks import Aimed
from bot.games.acta.rules.condition import cloaked
from bot.games.acta.rules.specials import SPECIAL_ACTIONS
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


def boarding_odds(battle: Battle, target: Ship, marines: int) -> str:
    chance = percent(boarding.success_chance(battle, target, marines))
    return f"{chance} to capture" if target.civilian else f"{chance} for a critical"


def target_note(ship: Ship, target: Ship) -> str:
    return f"{ship.range_to(target):.1f}″ away, shields {target.shielding}, hull {target.hull}"


def _move_text(battle: Battle, foreseen: Foreseen, steered: facts.Steered) -> str:
    plot, helm, number = steered.plot, steered.plot.helm, steered.plot.ship.id
    text = f"`{course_text(plot.course)}`"
    if helm.target:
        target = battle.ship(helm.target)
        moves = movement.length(plot.course)
        closing = "closing on" if moves else "turning towards" if plot.course else "staying by"
        text += f" {closing if helm.aim == 'close' else 'avoiding'} {target.shown}"
        text += f", {'to' if moves else 'at'} {plot.path.end.range_to(target.at):.1f}″"
    elif helm.aim == "course" and plot.course != helm.course:
        text += " (cut short)"
    if any(left.ship.id == number and left.by == "edge" for left in foreseen.of(facts.Left)):
        text += " **off the table**"
    elif helm.aim == "run":
        text += " for the edge"
    if steered.asteroids:
        text += f" **through asteroids** (density {max(piece.density for piece in steered.asteroids)})"
    if plot.special:
        text += f"; {_action_text(battle, foreseen, plot, plot.special)}"
    if any(harm.unit == number and harm.kind == "lost" for harm in foreseen.harms):
        text += ". **It will be caught on the table**"
    return text


def _action_text(battle: Battle, foreseen: Foreseen, plot: facts.Plot, special: Special) -> str:
    text = SPECIAL_ACTIONS[special.name].title + (f" (Power Drain: {plot.drain})" if plot.drain else "")
    text += f" {battle.ship(special.target).shown}" if special.target else ""
    if reasons := [fact.reason for fact in foreseen.of(facts.Thwarted) if fact.ship.id == plot.ship.id]:
        return f"{text}, but **{reasons[0]}**"
    if any(fact.ship.id == plot.ship.id for fact in foreseen.of(facts.OutOfReach)):
        return f"{text}, but **out of reach**"
    if special.name == "board":
        target = battle.ship(special.target)
        late = target.civilian and not defaults.worth_boarding(battle, plot.ship, target, 0)
        text += f" with {special.marines}, **{boarding_odds(battle, target, special.marines)}**"
        return text + (", though it is too late to take a prize off" if late else "")
    return text


def _fire_text(shots: list[Aimed]) -> str:
    parts = []
    for number in dict.fromkeys(shot.target.id for shot in shots):
        these = [shot for shot in shots if shot.target.id == number]
        weapons = dict.fromkeys(shot.ship.mounts[shot.weapon].type for shot in these)
        hits = sum(shot.aim.mean_hits for shot in these)
        parts.append(f"{listing(weapons)} at {these[0].target.shown} (about {hits:.1f} hits)")
    return "; ".join(parts) or "holds fire"


def will_do(battle: Battle, foreseen: Foreseen, ship: Ship) -> str:
    """What the forecast holds for a ship in the decision in hand."""
    after = foreseen.after.ship(ship.id)
    if battle.step == "deploy":
        return f"at {place_text(after.at)}, facing {after.heading:g}°"
    if battle.step == "fire" and after.now.attacked:
        return _fire_text([shot for shot in foreseen.of(Aimed) if shot.ship.id == ship.id])
    moves = (steered for steered in foreseen.of(facts.Steered) if steered.plot.ship.id == ship.id)
    return next((_move_text(battle, foreseen, steered) for steered in moves), "goes later")


def order_line(battle: Battle, foreseen: Foreseen, ship: Ship) -> str:
    return f"#{ship.id} **{ship.shown}**: {will_do(battle, foreseen, ship)}{then_fires(battle, ship)}"


def then_fires(battle: Battle, ship: Ship) -> str:
    """The target that is given with a move."""
    if battle.step != "move" or (target := ship.orders.target) is None:
        return ""
    return f"; then fires {f'at {battle.ship(target).shown} first' if target else 'as suggested'}"


def standing(battle: Battle, ship: Ship) -> list[str]:
    """Its orders that are kept from turn to turn, other than the defaults."""
    orders, kept = ship.orders, []
    if (helm := orders.routine) and helm.target:
        kept.append(f"{'avoid' if helm.aim == 'avoid' else 'close on'} {battle.ship(helm.target).shown}")
    elif helm:
        kept.append(f"make for {place_text(helm.point)}" if helm.aim == "to" else "stop")
    kept += [SPECIAL_ACTIONS[orders.drill.name].title] if orders.drill else []
    kept += [f"defend {orders.defence}"] if orders.defence != "spare" else []
    kept += [f"repair {orders.repair}"] if orders.repair else []
    return [f"Standing orders: {'; '.join(kept)}"] if kept else []


def outlook(battle: Battle, foreseen: Foreseen, seat: Seat | None) -> list[str]:
    """Warships and prizes first: the convoy's civilians do little but steam on."""
    ships = sorted(battle.going(seat), key=lambda ship: ship.civilian and not ship.prize)
    return [f"- {order_line(battle, foreseen, ship)}" for ship in ships]


def entered(battle: Battle, ships: list[Ship]) -> str:
    """The answer to an order. Boarding shows its odds, as nothing is rolled until the move."""
    ship, special = ships[0], ships[0].orders.special
    to_move_alone = len(ships) == 1 and battle.step == "move" and not ship.now.moved
    if not (to_move_alone and special and special.name == "board"):
        return f"**Orders entered for {reports.names(ships)}.**"
    target = battle.ship(special.target)
    table = "1-2 lost, 3-4 returns, 5 captures with weapons locked, 6 captures intact"
    table = table if target.civilian else "see `/rule raid table`"
    return (
        f"**{boarding_odds(battle, target, special.marines)}**: {ship.shown} will board {target.shown} with "
        f"{counted(special.marines, 'Marine')}, a die each ({table}). Its own shields are down for the "
        "Attack Phase. Nothing is rolled until you are Ready (Transport Marines!)."
    )
