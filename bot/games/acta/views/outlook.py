"""What each ship's orders come to, in words."""

from bot.engine.events import Seat
from bot.engine.numbers import percent
from bot.engine.text import counted, listing
from bot.games.acta.model import facts
from bot.games.acta.model.orders import Special
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.orders.grammar import course_text, place_text
from bot.games.acta.play import defaults
from bot.games.acta.play.forecast import Foreseen
from bot.games.acta.rules import boarding, movement
from bot.games.acta.rules.attacks import Aimed
from bot.games.acta.rules.specials import SPECIAL_ACTIONS
from bot.games.acta.views import reports


def boarding_odds(battle: Battle, target: Ship, marines: int) -> str:
    chance = percent(boarding.success_chance(battle, target, marines))
    return f"{chance} to capture" if target.civilian else f"{chance} for a critical"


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


def lines(battle: Battle, foreseen: Foreseen, seat: Seat | None) -> list[str]:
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
