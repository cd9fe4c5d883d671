"""Games and their current states."""

from bot.store.database import Batch, Database
from bot.store.records import Game, Saved

_NOT_REMOVED = "NOT EXISTS (SELECT 1 FROM removals WHERE removals.server = games.server)"
# A game that nobody can play, as its channel or its server is gone, must not count against anyone.
_OPEN = f"""stage IN ('lobby', 'playing')
    AND NOT EXISTS (SELECT 1 FROM channels WHERE channels.id = games.channel AND closed = 'deleted')
    AND {_NOT_REMOVED}"""


Found = tuple[Game, Saved] | None


async def _one(db: Database, where: str, *values: object) -> Found:
    rows = await db.rows(f"SELECT record, state, state_version FROM games WHERE {where}", *values)
    if not rows:
        return None
    record, state, version = rows[0]
    return Game.model_validate_json(record), Saved.read(state, version)


async def latest_battle(db: Database, channel: int) -> Found:
    """The one that is on, if any: a battle is created only when no other is."""
    return await _one(db, "channel = ? AND stage != 'tracking' ORDER BY id DESC LIMIT 1", channel)


async def tracker(db: Database, channel: int) -> Found:
    return await _one(db, "channel = ? AND stage = 'tracking'", channel)


async def by_id(db: Database, game: int) -> Found:
    return await _one(db, "id = ?", game)


async def ids_in(db: Database, channel: int) -> list[int]:
    return [game for (game,) in await db.rows("SELECT id FROM games WHERE channel = ?", channel)]


async def open_mentioning(db: Database, user: int, server: int | None) -> list[Game]:
    """Those that have the user's id anywhere in their record, or are on that server. Lost ones too."""
    sql = "SELECT record FROM games WHERE stage IN ('lobby', 'playing') AND (instr(record, ?) OR server = ?)"
    found = await db.scan(
        lambda read: [Game.model_validate_json(row[0]) for row in read.execute(sql, [str(user), server])]
    )
    return sorted(found, key=lambda game: game.id)


async def open_on_server(db: Database, server: int | None) -> int:
    return int(await db.value(f"SELECT count(*) FROM games WHERE server = ? AND {_OPEN}", server))


async def open_by_creator(db: Database, user: int) -> int:
    return int(await db.value(f"SELECT count(*) FROM games WHERE creator = ? AND {_OPEN}", user))


async def waiting_on(db: Database, user: int) -> list[Game]:
    sql = f"SELECT record FROM waiting JOIN games ON id = game WHERE user = ? AND {_OPEN} ORDER BY id"
    rows = await db.rows(sql, user)
    return [Game.model_validate_json(record) for (record,) in rows]


async def channels_with_states_over(db: Database, length: int) -> set[int]:
    sql = """SELECT channel FROM games WHERE stage IN ('lobby', 'playing')
             AND coalesce(json_extract(record, '$.state_length'), length(state)) > ?"""
    return {channel for (channel,) in await db.rows(sql, length)}


async def next_wake(db: Database) -> float | None:
    sql = f"SELECT wake_at FROM games WHERE wake_at IS NOT NULL AND {_NOT_REMOVED} ORDER BY wake_at LIMIT 1"
    wake_at: float | None = await db.value(sql)
    return wake_at


async def channels_to_wake(db: Database, by: float) -> list[int]:
    sql = f"SELECT channel FROM games WHERE wake_at <= ? AND {_NOT_REMOVED} ORDER BY wake_at"
    return [channel for (channel,) in await db.rows(sql, by)]


async def with_errands(db: Database, channel: int, by: float) -> list[Game]:
    sql = "SELECT record FROM games WHERE channel = ? AND wake_at <= ? AND json_extract(record, '$.errand_at') <= ?"
    return [Game.model_validate_json(record) for (record,) in await db.rows(sql, channel, by, by)]


async def fronts_of(db: Database, star_map: Game) -> list[Game]:
    """Its battles that are not booked yet. One that is over has an errand until then, so both are in an index."""
    sql = """SELECT record FROM games WHERE id IN (
                 SELECT id FROM games WHERE server = ?1 AND stage IN ('lobby', 'playing')
                 UNION SELECT id FROM games WHERE wake_at IS NOT NULL AND stage = 'over')
             AND json_extract(record, '$.front.map') = ?2 AND NOT json_extract(record, '$.front.closed')
             ORDER BY id"""
    return [
        Game.model_validate_json(record) for (record,) in await db.rows(sql, star_map.server, star_map.id)
    ]


def postpone(batch: Batch, channel: int, until: float) -> None:
    batch.add("UPDATE games SET wake_at = ? WHERE channel = ? AND wake_at IS NOT NULL", until, channel)


def save(batch: Batch, game: Game, state: Saved) -> None:
    """A tracker's state names people, so it stays as text in which they can be found."""
    game.state_length = len(state.text)
    batch.add(
        """INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
           stage = excluded.stage, wake_at = excluded.wake_at, record = excluded.record,
           state_version = excluded.state_version, state = excluded.state""",
        *(game.id, game.server, game.channel, game.creator, game.stage, game.wake_at),
        *(game.model_dump_json(), state.version, state.text if game.stage == "tracking" else state.zipped),
    )


def save_waiting(batch: Batch, game: Game) -> None:
    batch.add("DELETE FROM waiting WHERE game = ?", game.id)
    batch.add_many(
        "INSERT INTO waiting VALUES (?, ?)", ((user, game.id) for user in game.players_of(*game.due))
    )
