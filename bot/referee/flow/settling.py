"""What follows any change to a battle: the computer moves, the result is booked, and the channel is told."""

from bot.engine.actions import Ready
from bot.engine.events import Seat
from bot.engine.ruleset import Decision, Result
from bot.engine.text import escape, listing
from bot.referee.calls import Call
from bot.referee.campaigns import fronts, ledger
from bot.referee.faults import log_fault
from bot.referee.messages import posts
from bot.referee.messages.message import MOST_OPTIONS, Message
from bot.referee.messages.primers import primers
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.playing import play
from bot.referee.transaction.reporting import note, release
from bot.referee.transaction.transaction import Transaction
from bot.store.records import Game

# The computers then let go of the game's lock, and the alarm brings them back.
COMPUTER_DECISIONS = 16
COMPUTER_BUDGET = 1_500_000  # decisions times the state's length, so a large game gets fewer


async def conclude(transaction: Transaction, call: Call, reply: Message) -> Message:
    await settle(transaction)
    await transaction.commit(call, reply)
    return reply


async def settle(transaction: Transaction) -> None:
    game = transaction.game
    if game.stage != "playing":
        return
    await transaction.load()
    for _ in range(max(1, min(COMPUTER_DECISIONS, COMPUTER_BUDGET // len(transaction.saved.text)))):
        if not (seat := _computer_due(transaction)) or not _sides_with_people(game):
            break
        await _computer_decides(transaction, seat)
    release(transaction)
    game.computers_go_on_at = transaction.referee.clock.now() if _computer_due(transaction) else None
    game.turn = transaction.ruleset.turn(transaction.state)
    fronts.note_change(transaction)
    if result := transaction.ruleset.result(transaction.state) or await _left_to_computers(transaction):
        finish(transaction, result.text + await ledger.book(transaction, result))
    else:
        await _tell_who_is_due(transaction)


def _computer_due(transaction: Transaction) -> Seat | None:
    due = transaction.decision.due if transaction.decision else ()
    return next((seat for seat in due if seat in transaction.game.computers), None)


def _sides_with_people(game: Game) -> list[Seat]:
    return [seat for seat in game.seated if seat not in (*game.computers, *game.resigned)]


async def _left_to_computers(transaction: Transaction) -> Result | None:
    """They could play for ever, so the game ends when every person has resigned or has no ship left."""
    game = transaction.game
    people = _sides_with_people(game)
    if people and game.computers_go_on_at is None:
        return None

    def has_ships(seat: Seat) -> bool:
        return bool(
            transaction.rules.names(transaction.rules.glance(transaction.state, seat), "own ship", "")
        )

    in_play = await transaction.referee.run_in_thread(lambda: list(filter(has_ships, game.seated)))
    if set(people) & set(in_play):
        return None
    left = tuple(seat for seat in in_play if seat in game.computers)
    return Result(left, f"No person is left in the battle: the field is left to {listing(left) or 'nobody'}.")


def finish(transaction: Transaction, outcome: str) -> None:
    """End the game and reveal its seed. This does not need the state."""
    game = transaction.game
    game.stage, game.outcome = "over", note(transaction, outcome)
    game.sealed = True
    fronts.note_end(transaction)
    game.decision, game.due, game.vacancies, game.proposal = "", [], {}, None
    transaction.post(posts.ending(game), "last status")


async def _computer_decides(transaction: Transaction, seat: Seat) -> None:
    try:
        for orders in await transaction.referee.run_in_thread(
            lambda: transaction.ruleset.computer(transaction.view(seat))
        ):
            await play(transaction, seat, orders)
    except Exception as error:  # noqa: BLE001 - its fault must not stop a person's move: it falls back on defaults
        log_fault(f"the computer in game {transaction.game.id}", error)
    await play(transaction, seat, Ready())
    await transaction.load()


async def _tell_who_is_due(transaction: Transaction) -> None:
    game, decision = transaction.game, transaction.decision
    assert decision is not None
    moved_on = decision.id != game.decision or any(seat not in game.due for seat in decision.due)
    new, transaction.ask_afresh = moved_on or transaction.ask_afresh, False
    if decision.id != game.decision:
        game.pace.delays = {}
    game.decision, game.prompt, game.due = decision.id, decision.prompt, list(decision.due)
    if new:
        game.hint = await _hint(transaction, decision)
        game.hints_given += [game.hint] if game.hint and game.hint not in game.hints_given else []
        await transaction.referee.pacer.restart(game)
    if new or transaction.posts:
        game.alerts = await alerts(transaction, game.sides)
        ships = await transaction.look(None, lambda view: transaction.rules.names(view, "ship", ""))
        game.ships, game.form = list(ships[: MOST_OPTIONS + 1]), decision.form
    due = game.players_of(*game.due)
    game.pace.reminders = {user: moment for user, moment in game.pace.reminders.items() if user in due}
    clock = transaction.referee.clock
    told, game.status = game.status, posts.status_text(game, clock)
    if new or any(message.picture for _, message in transaction.posts):
        # It may replace one whose ping has not gone out yet.
        unheard = new or transaction.referee.outbox.is_behind(game.channel)
        transaction.post(posts.status(game, clock).model_copy(update={"silent": not unheard}), "new status")
    elif game.status != told:
        transaction.post(posts.status(game, clock), "status edit")


async def _hint(transaction: Transaction, decision: Decision) -> str:
    """A first game has a lesson at every step. Any other against the computer explains each kind of step once."""
    game = transaction.game
    if game.guided:
        status = await transaction.look(None, transaction.rules.status)
        return primers()[game.ruleset].first_game.lesson(decision.prompt, status, game.hints_given)
    return decision.hint if game.computers and decision.hint not in game.hints_given else ""


async def alerts(transaction: Transaction, seats: list[Seat]) -> list[str]:
    """A sentence for each ship of those sides that no order can save."""
    found = await transaction.look(None, transaction.ruleset.alerts)
    return [sentence for seat, sentence in found if seat in seats]


async def repost_prompt(referee: Referee, channel: int) -> None:
    """For a channel that has lost its messages, as the local table's do between runs."""
    async with finding.locked_if_open(referee, channel) as transaction:
        if transaction is None:
            return
        game = transaction.game
        if game.stage == "lobby":
            transaction.post(posts.lobby(game, f"**{escape(game.title)}** has not started."))
        else:
            transaction.post(posts.status(game, referee.clock), "new status")
        await transaction.commit(None)
    referee.outbox.wake(channel)
