"""A game's deadline and reminders."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from bot.referee.time.clock import Clock
from bot.store import players
from bot.store.database import Database
from bot.store.players import QuietHours
from bot.store.records import Game, Pace

HOUR = 3600
LONGEST_WARNING = 12 * HOUR


def quiet_spell(hours: QuietHours | None, wall: float) -> tuple[float, float] | None:
    """The start and end of the quiet hours that `wall` falls in."""
    if hours is None:
        return None
    local = datetime.fromtimestamp(wall, UTC).astimezone(ZoneInfo(hours.zone))
    start = local.replace(hour=hours.start, minute=0, second=0, microsecond=0)
    if start > local:
        start -= timedelta(days=1)
    end = start + timedelta(hours=(hours.end - hours.start) % 24)
    return (start.timestamp(), end.timestamp()) if local < end else None


class Pacer:
    def __init__(self, clock: Clock, db: Database) -> None:
        self._clock, self._db = clock, db

    async def restart(self, game: Game) -> None:
        """Give whoever is due the full time. The reminder comes with a quarter of it left, 12 hours at most."""
        pace = game.pace
        start = self._clock.now() if pace.paused_at is None else pace.paused_at
        pace.deadline = None if pace.hours is None or not game.due else start + pace.hours * HOUR
        pace.reminders = {}
        for user in game.players_of(*game.due):
            await self.plan_reminder(pace, user, start)

    async def plan_reminder(self, pace: Pace, user: int, now: float) -> None:
        """Just before quiet hours that it would fall in; failing that, just after them; failing that, never."""
        pace.reminders.pop(user, None)
        if pace.deadline is None or pace.hours is None:
            return
        moment = max(now, pace.deadline - min(LONGEST_WARNING, pace.hours * HOUR / 4))
        if spell := await self.quiet_at(user, moment):
            before, after = (moment + edge - self._clock.to_wall(moment) for edge in spell)
            moment = before - HOUR if before - HOUR > now else after
        if moment < pace.deadline:
            pace.reminders[user] = moment

    async def quiet_at(self, user: int, moment: float) -> tuple[float, float] | None:
        return quiet_spell(await players.quiet_hours(self._db, user), self._clock.to_wall(moment))
