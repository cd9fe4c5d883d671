"""The clock stops for a holiday or an empty seat, and starts again when everybody is back."""

from bot.engine.events import Seat
from bot.engine.refusals import Refusal
from bot.referee.limits import DAY
from bot.referee.messages import posts
from bot.referee.messages.message import Message
from bot.referee.transaction.reporting import note
from bot.referee.transaction.transaction import Transaction

MOST_DELAYS = 3
LONGEST_DELAY = 60  # days


def put_off(transaction: Transaction, user: int, days: int = 0) -> None:
    """Count a use of the clock by a side that keeps another waiting, or a loser need never move again."""
    game, seat, now = transaction.game, transaction.seat_of(user), transaction.referee.clock.now()
    if seat not in game.due or not set(game.players.values()) - {seat, *game.resigned, *game.vacancies}:
        return
    delays = game.pace.delays.setdefault(seat, [])
    instead = "Give your orders, or ask another side to `/game pause`."
    if len(delays) >= MOST_DELAYS:
        raise Refusal(f"{seat} has put off this decision {MOST_DELAYS} times, which is the limit. {instead}")
    if days and delays and now + days * DAY > delays[0] + (LONGEST_DELAY + 1) * DAY:
        raise Refusal(f"{seat} can put off one decision for {LONGEST_DELAY} days in all. {instead}")
    delays.append(now)


def pause(transaction: Transaction) -> None:
    pace = transaction.game.pace
    if pace.paused_at is None:
        pace.paused_at = transaction.referee.clock.now()


async def resume(transaction: Transaction) -> None:
    """Nobody comes back from a pause to a deadline that is minutes away."""
    transaction.game.pace.paused_at = None
    transaction.ask_afresh = True
    await transaction.referee.pacer.restart(transaction.game)


def offer_seat(transaction: Transaction, seat: Seat, why: str, ping: list[int]) -> None:
    clock = "Play goes on" if transaction.game.pace.paused_at is None else "The clock is stopped"
    text = note(transaction, f"{why} {clock}. A substitute gets that seat's secrets from then on.")
    take = posts.seat_button(transaction.game, seat)
    transaction.post(Message(text=text, public=True, rows=[[take]], ping=ping))


async def end_holiday(transaction: Transaction, user: int) -> None:
    if transaction.game.pace.holidays.pop(user, None):
        await _resume_if_all_are_here(transaction)


async def fill_seat(transaction: Transaction, seat: Seat) -> None:
    game = transaction.game
    game.pace.misses.pop(seat, None)
    for user in game.former_players.keys() - game.players.keys():
        await end_holiday(transaction, user)
    if game.vacancies.pop(seat, None):
        await _resume_if_all_are_here(transaction)


async def _resume_if_all_are_here(transaction: Transaction) -> None:
    game = transaction.game
    awaited = [seat for seat in game.vacancies if not (game.star_map and game.has_gone_quiet(seat))]
    if not awaited and not game.pace.holidays:
        await resume(transaction)
