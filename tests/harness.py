"""The table for tests: every step is checked for faults, and for refusals that nobody expected."""

from bot.engine.actions import Ready
from bot.referee.selfplay.games import order_at_random
from bot.referee.transaction.loaded import LoadedGame
from bot.store import games
from bot.table.script import read_script


class Said(list):
    """The messages that some steps caused."""

    @property
    def text(self):
        return "\n".join(message.text for message in self)

    @property
    def public(self):
        return self.to(None)

    @property
    def files(self):
        return [file for message in self for file in message.files]

    def to(self, user):
        return Said(message for message in self if message.to == user)


class CheckedTable:
    def __init__(self, table):
        self.table, self.world = table, table.world

    async def attempt(self, script):
        """Refusals are allowed."""
        said = Said()
        for step in read_script(script.encode()):
            said += await step.play(self.table)
            faults = self.table.inspector.faults()
            assert not faults, "\n".join([step.text, *faults])
        return said

    async def do(self, script):
        said = Said()
        for line in script.splitlines():
            said += await self.attempt(line)
            assert "⚠️" not in said.text, f"{line}\n{said[-1].text}"
        return said

    async def refused(self, step):
        """The text of the private refusal that must be the step's only message."""
        [message] = await self.attempt(step)
        assert message.text.startswith("⚠️ "), message.text
        assert message.to == step.partition(":")[0].strip()
        return message.text

    async def sitting(self, channel="table"):
        """The channel's latest battle, as it is stored."""
        referee = self.world.bot.referee
        return LoadedGame(referee, *await games.latest_battle(referee.db, self.world.place(channel).id))

    async def state(self, channel="table"):
        return (await self.sitting(channel)).saved.text

    async def play_out(self, channel="table"):
        """Everyone who is due presses Ready until the game is over."""
        names = {member.id: name for name, member in self.world.members.items()}
        said = Said()
        while (game := (await self.sitting(channel)).game).due:
            said += await self.do(f"{names[game.players_of(*game.due)[0]]}: /ready")
        return said

    async def complete(self, *args, **filled):
        choices = await self.table.complete(*args, **filled)
        assert not self.table.inspector.faults()
        return choices


def decide_at_random(match, seat, random):
    order_at_random(match, seat, random)
    match.act(seat, Ready())
