"""How much one user or one server may ask for, and how long things are kept."""

import math
from dataclasses import dataclass, field

from bot.engine.refusals import Refusal

OPEN_GAMES_A_USER = 50
OPEN_GAMES_A_SERVER = 500
PLAYERS_A_GAME = 24
DESIGNS_A_USER = 500
DRAFTS_A_USER = 10
FLEETS_A_USER = 25
CAMPAIGNS_A_SERVER = 10
MEMBERS_A_CAMPAIGN = 24
SHIPS_A_ROSTER = 60
LARGEST_EXPORT = 9 * 1024 * 1024  # Discord takes files of up to 10 MiB

DAY = 24 * 3600
LOBBY_KEPT = 30 * DAY  # after its last change
GONE_KEPT = 90 * DAY  # after a channel is deleted, or the bot is removed from a server


@dataclass
class Rate:
    """`burst` requests at once, then one every `gap` seconds."""

    who: str
    burst: int
    gap: float
    _busy_until: dict[int, float] = field(default_factory=dict)
    _swept: float = 0

    def check(self, key: int, now: float) -> None:
        if now - self._swept > self.burst * self.gap:
            self._busy_until = {other: until for other, until in self._busy_until.items() if until > now}
            self._swept = now
        until = max(now, self._busy_until.get(key, now)) + self.gap
        if (wait := until - now - self.burst * self.gap) > 1e-6:
            raise Refusal(
                f"Too many commands from {self.who}: the limit is {self.burst} at once, then "
                f"{round(60 / self.gap)} a minute. Try again in {math.ceil(wait)} s."
            )
        self._busy_until[key] = until


@dataclass
class Rates:
    user: Rate = field(default_factory=lambda: Rate("you", 60, 1))
    server: Rate = field(default_factory=lambda: Rate("this server", 1000, 0.05))
