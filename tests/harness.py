"""The table for tests: every step is checked for faults, and for refusals that nobody expected."""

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

    async def complete(self, *args, **filled):
        choices = await self.table.complete(*args, **filled)
        assert not self.table.inspector.faults()
        return choices
