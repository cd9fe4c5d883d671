"""A scout's channels (G24.0)."""

from typing import Literal, NamedTuple

from bot.engine.secrecy import Public, Record

ChannelJob = Literal["lend", "jam", "break", "attract", "control", "identify"]


class Duty(NamedTuple):
    """What a channel is ordered to do, from turn to turn."""

    job: ChannelJob
    target: int | None = None  # the friend that it lends to, or the enemy that it jams
    ecm: int = 0
    eccm: int = 0

    @property
    def cost(self) -> int:
        return 1 + self.ecm + self.eccm


class Channel(Record):
    """One that is powered this turn."""

    job: Public[ChannelJob]
    target: Public[int | None] = None
    ecm: Public[int] = 0
    eccm: Public[int] = 0
    tries: Public[int] = 0
    blind_until: Public[int] = 0
