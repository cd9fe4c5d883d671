"""The tracker as the referee sees it. A seat is a user."""

from collections.abc import Sequence

from bot.engine.actions import Action, Arm, Board, Charge, Fire, NextTurn, Orders, RollBobble, SelfBobble
from bot.engine.dice import Dice
from bot.engine.events import Log, Seat
from bot.engine.refusals import Refusal
from bot.engine.ruleset import NameKind, Rules, View
from bot.games.fullthrust.model.design import GAME as FULL_THRUST
from bot.games.tracker.gunnery.registry import gunnery_of
from bot.games.tracker.model import actions
from bot.games.tracker.model.state import Tracked
from bot.games.tracker.play import boarding, corrections, damage, firing, placing, repeats, turns
from bot.games.tracker.sheets.registry import game_of
from bot.games.tracker.views.status import status
from bot.games.tracker.weapons import accelerators, bobbles, generators, spinals


class Tracker(Rules[Tracked]):
    id = "tracker"
    title = "the tracker"
    state_type = Tracked

    def act(self, state: Tracked, seat: Seat, action: Action, dice: Dice, log: Log) -> None:
        for subject in (_weapons, _sheets, _upkeep):
            subject(state, seat, action, dice, log)
        if not log.reply:
            raise Refusal("That needs a battle in this channel. Start one with `/game new`.")
        for name in action.model_dump(include={"ship", "target", "text"}).values():
            if (ship := state.known(name)) and (game := game_of(ship)):
                game.refresh(ship)

    def turn(self, state: Tracked) -> int:
        return state.turn

    def status(self, view: View[Tracked]) -> str:
        return status(view.known, view.seat)

    def weapon_status(self, view: View[Tracked], weapon: str) -> str:
        if weapon != firing.MAD:
            return super().weapon_status(view, weapon)
        lines = [f"{ship.shown}: {generators.describe(ship)}" for ship in view.known.ships if ship.mad]
        return "\n".join([f"**Turn {view.known.turn}**", *(lines or ["No generator has been charged yet."])])

    def names(self, view: View[Tracked], kind: NameKind, ship: str) -> Sequence[str]:
        tracked, seat = view.known, view.seat
        if kind == "target":
            return [piece.name for piece in tracked.pieces]
        if kind != "weapon":
            return [s.name for s in tracked.ships if kind != "own ship" or s.answers_to(seat) or not s.owner]
        named = tracked.known(ship)
        fitted = [*named.accelerators, *map(spinals.name, named.spinals)] if named else []
        return fitted + (gunnery.weapons(named) if (gunnery := gunnery_of(named)) else firing.every_weapon())


def _weapons(state: Tracked, seat: Seat, action: Action, dice: Dice, log: Log) -> None:
    match action:
        case Arm() | Charge():
            firing.arm(state.own(action.ship, seat), Arm(**dict(action)), dice, log)
        case Fire():
            firing.fire(state, seat, action, dice, log)
        case actions.Impact():
            firing.impact(state, seat, action, dice, log)
        case actions.Discharge():
            accelerators.discharge(state.own(action.ship, seat), firing.accelerator_named(action.weapon), log)
        case Board():
            boarding.attempt(state, seat, action, dice, log)
        case RollBobble():
            bobbles.roll(state.named(action.ship, seat) if action.ship else None, dice, log)
        case SelfBobble():
            bobbles.bobble_self(state.own(action.ship, seat), action.turns, state.turn, log)
        case actions.HitGenerator():
            ship = state.own(action.ship, seat)
            ship.check_can_act(firing=True)
            damage.offer(log, ship, FULL_THRUST, [generators.hit(ship, dice, log)])
        case Orders():
            generators.overload(state.own(action.text, seat), log)


def _sheets(state: Tracked, seat: Seat, action: Action, dice: Dice, log: Log) -> None:
    match action:
        case actions.Damage():
            damage.damage(state, seat, action, dice, log)
        case actions.Dismiss():
            damage.dismiss(state, seat, action, log)
        case actions.Repair():
            damage.repair(state, seat, action, dice, log)
        case actions.DamageControl():
            damage.control(state, seat, action, dice, log)
        case actions.Reload():
            damage.reload(state, seat, action, log)
        case actions.CorrectShip():
            corrections.correct_ship(state, corrections.subject(state, seat, action), action, log)
        case actions.CorrectWeapon():
            corrections.correct_weapon(state.own(action.ship, seat), action, dice, log)


def _upkeep(state: Tracked, seat: Seat, action: Action, dice: Dice, log: Log) -> None:
    match action:
        case NextTurn() | actions.SetTurn():
            turns.change_turn(state, seat, action, dice, log)
        case actions.ChargeAll():
            repeats.charge_all(state, seat, dice, log)
        case actions.ArmAgain():
            repeats.arm_again(state, seat, action.arms, dice, log)
        case actions.SetMap():
            placing.set_map(state, seat, action, log)
        case actions.Put():
            placing.put(state, seat, action, log)
        case actions.Move():
            placing.move(state, seat, action, log)
        case actions.AddName():
            corrections.add(state, seat, action.ship, log)
        case actions.Clear():
            corrections.clear(state, seat, action, log)


TRACKER = Tracker()
