"""Finding a person in all that is stored, and putting an alias in their place.

An id is looked for as text, so a field that holds one needs no code here. Discord's ids have at least 17
digits, and nothing else that is stored has as many.
"""

import zlib
from sqlite3 import Connection
from typing import NamedTuple

from bot.store.database import Batch, Database

FORMER = "a former player"
SMALLEST_ID = 10**16

_GAMES = """
    SELECT id FROM games WHERE instr(record, ?1) OR (stage = 'tracking' AND instr(state, ?1))
    UNION SELECT game FROM events WHERE instr(text, ?1) OR audience = ?1
    UNION SELECT game FROM actions WHERE instr(action, ?1) OR seat = ?1"""
# A battle's state knows sides, and only a tracker's knows people.
_TRACKED = "SELECT game, number, state_before FROM games JOIN actions ON game = id WHERE stage = 'tracking'"
_TEXTS = {"events": ("text", "audience"), "actions": ("action", "seat")}


class Traces(NamedTuple):
    games: list[tuple[int, int]]  # each with its channel
    campaigns: list[tuple[int, int]]  # each with its server


async def traces(db: Database, user: int) -> Traces:
    """This reads the whole database."""

    def find(connection: Connection) -> Traces:
        games = {game for (game,) in connection.execute(_GAMES, [str(user)])}
        games |= {row[0] for row in connection.execute(_TRACKED) if b"%d" % user in zlib.decompress(row[2])}
        channel = "SELECT id, channel FROM games WHERE id = ?"
        # Whoever is in a campaign's ships or battles is among its members for good.
        campaigns = "SELECT id, server FROM campaigns WHERE instr(record, ?)"
        return Traces(
            [connection.execute(channel, [game]).fetchone() for game in sorted(games)],
            connection.execute(campaigns, [str(user)]).fetchall(),
        )

    return await db.scan(find)


async def new_alias(db: Database, batch: Batch) -> int:
    """Below zero, so that it is nobody's id."""
    alias = int(await db.setting("last alias") or 0) - 1
    batch.set("last alias", alias)
    return alias


def _replace(batch: Batch, table: str, column: str, where: str, user: int, alias: int) -> None:
    batch.add(
        f"""UPDATE {table} SET {column} = replace(replace({column}, '<@' || ?1 || '>', ?3), ?1, ?2)
            WHERE {where} AND instr({column}, ?1)""",
        *(str(user), str(alias), FORMER),
    )


async def replace_in_game(db: Database, batch: Batch, game: int, user: int, alias: int) -> None:
    batch.add("UPDATE games SET creator = ? WHERE id = ? AND creator = ?", alias, game, user)
    batch.add("DELETE FROM waiting WHERE game = ? AND user = ?", game, user)
    _replace(batch, "games", "record", f"id = {game}", user, alias)
    _replace(batch, "games", "state", f"id = {game} AND stage = 'tracking'", user, alias)
    for table, columns in _TEXTS.items():
        for column in columns:
            _replace(batch, table, column, f"game = {game}", user, alias)

    def rewritten(connection: Connection) -> list[tuple[bytes, int, int]]:
        return [
            (zlib.compress(zlib.decompress(state).replace(b"%d" % user, b"%d" % alias), 1), game, number)
            for _, number, state in connection.execute(f"{_TRACKED} AND id = ?", [game])
        ]

    sql = "UPDATE actions SET state_before = ? WHERE game = ? AND number = ?"
    batch.add_many(sql, await db.scan(rewritten))


def replace_in_campaign(batch: Batch, campaign: int, user: int, alias: int) -> None:
    sql = "UPDATE campaigns SET record = json_replace(record, ?, ?) WHERE id = ?"
    batch.add(sql, f'$.members."{user}".name', f"Former player {-alias}", campaign)
    _replace(batch, "campaigns", "record", f"id = {campaign}", user, alias)
    batch.add("UPDATE campaign_ships SET owner = ? WHERE campaign = ? AND owner = ?", alias, campaign, user)
    for table in ("campaign_ships", "campaign_battles"):
        _replace(batch, table, "record", f"campaign = {campaign}", user, alias)


def replace_in_posts(batch: Batch, user: int, alias: int) -> None:
    batch.add(
        """UPDATE outbox SET message = json_replace(message, '$.ping',
           json((SELECT json_group_array(value) FROM json_each(message, '$.ping') WHERE value != ?1)))
           WHERE instr(message, ?1)""",
        user,
    )
    _replace(batch, "outbox", "message", "true", user, alias)
