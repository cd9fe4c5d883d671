"""The players' commands about time: pace, pause, holiday and quiet hours."""

from functools import cache
from zoneinfo import available_timezones

from bot.engine.refusals import Refusal
from bot.engine.text import counted, escape, find
from bot.referee.calls import Call
from bot.referee.flow import absences, consent
from bot.referee.flow.settling import conclude
from bot.referee.limits import DAY
from bot.referee.messages.message import Message, mention
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.reporting import note
from bot.store import players
from bot.store.database import Batch
from bot.store.proposals import SetPace

SHORTEST_UNASKED = 24  # hours; less could make an opponent miss a deadline in their sleep


@cache
def zones() -> dict[str, str]:
    """By their names, and by their cities."""
    names = sorted(available_timezones())
    return {name.rpartition("/")[2].replace("_", " "): name for name in names} | {
        name: name for name in names
    }


async def set_pace(referee: Referee, call: Call, hours: int) -> Message:
    async with finding.locked(referee, call, *finding.OPEN) as transaction:
        consent.check_has_a_say(transaction, call)
        words = f"allow {counted(hours, 'hour')} for each decision" if hours else "play with no deadlines"
        if 0 < hours < SHORTEST_UNASKED:
            return await consent.propose(transaction, call, SetPace(hours=hours), words)
        absences.put_off(transaction, call.user)
        return await consent.carry_out(
            transaction, call, SetPace(hours=hours or None), f"{mention(call.user)} chose to {words}."
        )


async def pause(referee: Referee, call: Call, days: int | None = None) -> Message:
    """With `days`, a holiday: it ends by itself, and only its owner or the game master can cut it short."""
    async with finding.locked(referee, call, "playing") as transaction:
        consent.check_has_a_say(transaction, call)
        absences.put_off(transaction, call.user, days or 0)
        absences.pause(transaction)
        text = f"**{mention(call.user)} stops the clock** until `/game resume`. Orders can still be given."
        if days:
            until = referee.clock.now() + days * DAY
            transaction.game.pace.holidays[call.user] = until
            text = f"**{mention(call.user)} is on holiday** until {referee.clock.shown(until)}. The clock is stopped."
        return await conclude(transaction, call, Message(text=note(transaction, text), public=True))


async def resume(referee: Referee, call: Call) -> Message:
    async with finding.locked(referee, call, "playing") as transaction:
        consent.check_has_a_say(transaction, call)
        game, own = transaction.game, transaction.seat_of(call.user) or ""
        if game.pace.paused_at is None and own not in game.vacancies:
            raise Refusal("The clock is not stopped. `/game pause` stops it.")
        away = {user: until for user, until in game.pace.holidays.items() if user != call.user}
        away = {} if game.is_neutral(call.user) else away
        if away and call.user not in game.pace.holidays and own not in game.vacancies:
            user = max(away, key=away.__getitem__)
            raise Refusal(f"{mention(user)} is on holiday until {referee.clock.shown(away[user])}.")
        game.pace.holidays = away
        game.vacancies.pop(own, None)
        game.pace.misses.pop(own, None)
        if away:
            text = f"**{mention(call.user)} is back.** The clock waits for the end of another holiday."
        else:
            await absences.resume(transaction)
            text = f"**{mention(call.user)} starts the clock again**, with the full time."
        text = note(transaction, text)
        return await conclude(transaction, call, Message(text=text, public=True))


async def set_quiet_hours(referee: Referee, call: Call, zone: str, start: int, end: int) -> Message:
    hours = players.QuietHours(find(zone, zones(), "time zone or city"), start, end)
    async with referee.lock("user", call.user, call):
        batch = Batch()
        players.set_quiet_hours(batch, call.user, hours)
        await referee.commit(batch, call)
    if start == end:
        return Message(text="**No quiet hours**: a reminder may come at any time.")
    return Message(
        text=f"**No reminders from {start}:00 to {end}:00**, {escape(hours.zone)} time, in any game."
    )
