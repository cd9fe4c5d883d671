"""Telling each person once what a game's words mean, under the first private answer in which they matter."""

from contextlib import suppress

from bot.referee.calls import Call
from bot.referee.messages.message import LONGEST, LONGEST_CARD, Message
from bot.referee.messages.primers import glossaries
from bot.referee.referee import Referee
from bot.store import players
from bot.store.database import Batch
from bot.store.files import StorageError

MOST_AT_ONCE = 3  # the rest wait until they are next seen
SPARE_ROOM = 300  # for the names that go beside mentions, and a note that the map is missing
SIGN = "💡"


async def explain(referee: Referee, call: Call, reply: Message) -> Message:
    if reply.public or not reply.jargon or not (glossary := glossaries().get(reply.jargon.game)):
        return reply
    game, known = reply.jargon.game, await players.words_explained(referee.db, call.user)
    text, told = reply.text, list[str]()
    read = f"{text}\n{reply.jargon.beside}"
    room = (LONGEST_CARD if reply.card else LONGEST) - SPARE_ROOM
    for name, word in glossary.words.items():
        if len(told) < MOST_AT_ONCE and (game, name) not in known and word.seen.search(read):
            longer = f"{text}\n> {SIGN} {word.means}"
            if len(longer) <= room:
                text, told = longer, [*told, name]
    if told:
        players.keep_explained(batch := Batch(), call.user, game, told)
        with suppress(StorageError):  # they are then told again, which is better than no answer
            await referee.commit(batch, None)
    return reply.model_copy(update={"text": text})
