"""Correcting or ending a game: undo, the game master's commands, and `/game end`."""

from bot.engine.actions import (
    AddUnit,
    Correction,
    DamageUnit,
    MoveUnit,
    RemoveUnit,
    RepairUnit,
    SetValue,
)
from bot.engine.dice import SeededDice
from bot.engine.events import GAME_MASTER
from bot.engine.refusals import Missed, Refusal
from bot.engine.text import checked_name, clip, listing
from bot.referee.calls import Call
from bot.referee.commands.battle import panels
from bot.referee.commands.battle.lobby import side_named
from bot.referee.commands.fleet import designs
from bot.referee.flow import consent, undo
from bot.referee.flow.settling import conclude, settle
from bot.referee.messages.message import Message, mention
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.actions import NAMES
from bot.referee.transaction.applying import apply
from bot.referee.transaction.transaction import Transaction
from bot.store.proposals import Advance, Appoint, Correct, End, StoredAction

_COMMANDS: dict[type[Correction], str] = {
    MoveUnit: "move",
    DamageUnit: "damage",
    RepairUnit: "repair",
    AddUnit: "add",
    RemoveUnit: "remove",
    SetValue: "set",
}


async def undo_(referee: Referee, call: Call, *, revealed: bool) -> Message:
    """Free for an order that nobody has seen; otherwise by consent."""
    async with finding.locked(referee, call, "playing", "over") as transaction:
        seat = transaction.seat_of(call.user)
        if (
            seat
            and not revealed
            and transaction.game.stage == "playing"
            and await undo.take_back(transaction, seat)
        ):
            await settle(transaction)
            reply = await panels.show(transaction, seat, answer="**Undone**: your last order or Ready.")
            await transaction.commit(call, reply)
            return reply
        return await consent.ask_to_roll_back(transaction, call)


async def roll_back(referee: Referee, call: Call) -> Message:
    async with finding.locked(referee, call, "playing", "over") as transaction:
        _check_game_master(transaction, call)
        return await consent.ask_to_roll_back(transaction, call)


async def end(referee: Referee, call: Call, game_id: int | None = None) -> Message:
    async with finding.locked(referee, call, *finding.OPEN, game=game_id) as transaction:
        if call.moderator or (transaction.game.stage == "lobby" and call.user == transaction.game.creator):
            return await consent.carry_out(transaction, call, End(), f"{mention(call.user)} ends the game.")
        consent.check_has_a_say(transaction, call)
        return await consent.propose(transaction, call, End(), "end the game with no result")


async def appoint(referee: Referee, call: Call, user: int | None) -> Message:
    async with finding.locked(referee, call, *finding.OPEN) as transaction:
        game = transaction.game
        consent.check_has_a_say(transaction, call)
        words = f"make {mention(user)} game master" if user else "play with no game master"
        if user is None and call.user == game.game_master:
            return await consent.carry_out(
                transaction, call, Appoint(game_master=user), f"{mention(call.user)} chose to {words}."
            )
        return await consent.propose(transaction, call, Appoint(game_master=user), words)


async def advance(referee: Referee, call: Call) -> Message:
    async with finding.locked(referee, call, "playing") as transaction:
        _check_game_master(transaction, call)
        if not transaction.game.due:
            raise Refusal(
                "The star map is waiting for its battles. `/gm advance` or `/game end` each in its thread."
            )
        words = f"go on with the saved or default orders of {listing(transaction.game.due)}"
        return await consent.propose(transaction, call, Advance(), words)


async def correct(referee: Referee, call: Call, action: Correction, design: str | None = None) -> Message:
    async with finding.locked(referee, call, "playing") as transaction:
        _check_game_master(transaction, call)
        if isinstance(action, AddUnit):
            action = action.model_copy(
                update={
                    "unit": checked_name(action.unit),
                    "side": action.side and side_named(transaction.game, action.side),
                    "design": design
                    and await designs.design_named(referee, call.user, design, transaction.game.design_game),
                }
            )
        # Tried on dice that are not the game's, so that nobody is asked to agree to something illegal.
        try:
            await referee.run_in_thread(
                lambda: apply(transaction.rules, transaction.saved, GAME_MASTER, action, SeededDice(b""))
            )
        except Missed:
            if transaction.game.side_known_to(call.user) is None:
                raise
            return await conclude(transaction, call, Message(text=told_miss(call.user), public=True))
        change = Correct(action=StoredAction(NAMES[type(action)], action.model_dump_json()))
        return await consent.propose(transaction, call, change, f"{_described(action)}, as game master")


def told_miss(user: int) -> str:
    """In public, so that an umpire who plays cannot learn what a rival lacks by trying names in private."""
    return (
        f"**{mention(user)}, as umpire, named a ship or fleet that is not there**, or is in a battle. Nothing has "
        "changed. Its player can give the whole name."
    )


def _described(action: Correction) -> str:
    """As it was typed: `move Valiant to: 24,36`."""
    values = action.model_dump(exclude={"unit"}, exclude_none=True)
    if "design" in values:
        values["design"] = values["design"]["name"]
    typed = " ".join(
        [_COMMANDS[type(action)], action.unit, *(f"{name}: {value}" for name, value in values.items())]
    )
    return "`" + clip(" ".join(typed.replace("`", "'").split()), 300) + "`"


def _check_game_master(transaction: Transaction, call: Call) -> None:
    master = transaction.game.game_master
    if not transaction.game.is_master(call.user):
        who = f"That is {mention(master)}" if master else "The players can name one with `/gm appoint`"
        raise Refusal(f"Only this game's game master can do that. {who}.")
