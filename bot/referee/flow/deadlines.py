"""What happens when time passes: reminders, missed deadlines and the end of a holiday."""

from contextlib import suppress
from functools import partial

from bot.engine.text import listing, within
from bot.referee.faults import log_fault
from bot.referee.flow import absences, consent, errands
from bot.referee.flow.settling import alerts, settle
from bot.referee.limits import DAY
from bot.referee.messages import posts
from bot.referee.messages.message import Message, mention
from bot.referee.referee import Referee
from bot.referee.time.alarm import SLACK
from bot.referee.transaction import finding
from bot.referee.transaction.reporting import note
from bot.referee.transaction.transaction import Transaction
from bot.store import games, interactions
from bot.store.database import Batch
from bot.store.files import StorageError
from bot.store.records import Vacancy

MISSES_BEFORE_SUBSTITUTE = 2
NOTICEABLE_OUTAGE = 600
INTERACTIONS_KEPT = 7 * DAY
RETRY = 300


async def start(referee: Referee) -> None:
    batch, clock = Batch(), referee.clock
    interactions.forget_before(batch, clock.now() - INTERACTIONS_KEPT)
    await referee.commit(batch, None)
    # After a long outage every status message shows too early a deadline, so every game is looked at.
    by = float("inf") if clock.last_outage > NOTICEABLE_OUTAGE else clock.now()
    referee.alarm.start(partial(_attend_all, referee), by)


async def restart_after_late_prompt(referee: Referee, channel: int) -> None:
    """No clock runs until the prompt is posted, so whoever is due has the full time from now."""
    async with finding.locked_if_open(referee, channel) as transaction:
        if transaction and transaction.game.stage == "playing":
            game = transaction.game
            await referee.pacer.restart(game)
            status = posts.status(game, referee.clock)
            if status.text != game.status:
                game.status = status.text
                transaction.post(status, "status edit")
            await transaction.commit(None)


async def _attend_all(referee: Referee, by: float) -> None:
    for channel in await games.channels_to_wake(referee.db, by):
        try:
            await errands.see_to(referee, channel)
            await _attend(referee, channel)
        except Exception as error:  # noqa: BLE001 - one broken game must not stop the others' clocks
            log_fault(f"the clock of the game in channel {channel}", error)
            batch = Batch()
            games.postpone(batch, channel, referee.clock.now() + RETRY)
            with suppress(StorageError):
                await referee.commit(batch, None)
    if (moment := await games.next_wake(referee.db)) is not None:
        # A game that is still due could not even be postponed, so wait before trying it again.
        stuck = moment <= min(by, referee.clock.now() - SLACK)
        referee.alarm.set(referee.clock.now() + RETRY if stuck else moment)


async def _attend(referee: Referee, channel: int) -> None:
    async with finding.locked_if_open(referee, channel) as transaction:
        if transaction:
            await _keep_time(transaction, referee.clock.now() + SLACK)
            await settle(transaction)
            await transaction.commit(None)
    referee.outbox.wake(channel)


async def _keep_time(transaction: Transaction, now: float) -> None:
    game, timing = transaction.game, transaction.game.pace
    if timing.paused_at is not None:
        for user in [user for user, until in timing.holidays.items() if until <= now]:
            await absences.end_holiday(transaction, user)
    elif timing.deadline is None or now < timing.deadline:
        await _remind(transaction, now)
    elif transaction.referee.outbox.is_behind(game.channel):
        # They may never have seen what they are meant to answer.
        transaction.ask_afresh = True
    else:
        await _miss(transaction)


async def _remind(transaction: Transaction, now: float) -> None:
    game, referee, reminded = transaction.game, transaction.referee, []
    for user in [user for user, moment in game.pace.reminders.items() if moment <= now]:
        if await referee.pacer.quiet_at(user, now):
            await referee.pacer.plan_reminder(game.pace, user, now)
        else:
            reminded.append(user)
            del game.pace.reminders[user]
    # In a channel that cannot be reached, reminders would pile up for as long as the game is open.
    if reminded and game.pace.deadline and not referee.outbox.is_behind(game.channel):
        text = (
            f"**Reminder** for {', '.join(map(mention, reminded))}. {game.prompt}, "
            f"due {referee.clock.shown(game.pace.deadline)}."
        )
        if doomed := await alerts(transaction, [game.players[user] for user in reminded]):
            text += f"\n{within(doomed, posts.ALERT_ROOM)}"
        transaction.post(Message(text=text, public=True, rows=[[posts.orders_button(game)]], ping=reminded))


async def _miss(transaction: Transaction) -> None:
    game, late = transaction.game, transaction.game.due
    text = (
        f"**The deadline has passed** for {listing(posts.side(game, seat) for seat in late)}. "
        "Their saved orders are used, and the defaults for the rest."
    )
    transaction.post(Message(text=note(transaction, text), public=True))
    await consent.hand_in_for(transaction, late)
    for seat in late:
        misses = game.pace.misses[seat] = game.pace.misses.get(seat, 0) + 1
        offered = game.star_map and game.has_gone_quiet(seat)
        if misses >= MISSES_BEFORE_SUBSTITUTE and transaction.decision and not offered:
            game.vacancies[seat] = Vacancy()
            if not game.star_map:  # there a silent side holds, and the others play on
                absences.pause(transaction)
            why = f"**{posts.side(game, seat)} has missed {misses} deadlines in a row.** Playing keeps the seat."
            absences.offer_seat(transaction, seat, why, game.players_of(seat))
    await transaction.referee.pacer.restart(game)
