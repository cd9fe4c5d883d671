"""A finished game's snapshots and scenes, packed. Each is much like the last, so together they are small."""

import asyncio
import lzma
import zlib
from collections.abc import Iterable, Iterator
from io import BytesIO
from sqlite3 import Connection

from bot.store.database import Batch, Database

Entry = tuple[int, bytes]  # an action's or a report's number, and JSON

# The packer's window must reach back to the state before, and it needs about eight times as much memory.
_WINDOWS = (2**18, 2**21)
_IS_PACKED = """SELECT 1 FROM packs WHERE game = ?1
    AND NOT EXISTS (SELECT 1 FROM actions WHERE game = ?1 AND length(state_before))
    AND NOT EXISTS (SELECT 1 FROM reports WHERE game = ?1 AND scene IS NOT NULL)"""


def _packed(entries: Iterable[Entry], longest: int) -> bytes:
    window = min(max(_WINDOWS[0], 2 * longest), _WINDOWS[1])
    packer = lzma.LZMACompressor(filters=[{"id": lzma.FILTER_LZMA2, "preset": 3, "dict_size": window}])
    return b"".join(packer.compress(b"%d %b\n" % entry) for entry in entries) + packer.flush()


def _unpacked(connection: Connection, game: int, column: str) -> Iterator[Entry]:
    for (pack,) in connection.execute(f"SELECT {column} FROM packs WHERE game = ?", [game]):
        with lzma.open(BytesIO(pack)) as lines:
            for line in lines:
                number, _, text = line[:-1].partition(b" ")
                yield int(number), text


def _snapshots(connection: Connection, game: int) -> Iterator[Entry]:
    """A game that was opened again has some packed and some not."""
    yield from _unpacked(connection, game, "snapshots")
    sql = "SELECT number, state_before FROM actions WHERE game = ? AND state_before != x'' ORDER BY number"
    yield from ((number, zlib.decompress(state)) for number, state in connection.execute(sql, [game]))


def _scenes(connection: Connection, game: int) -> Iterator[Entry]:
    yield from _unpacked(connection, game, "scenes")
    sql = (
        "SELECT number, CAST(scene AS BLOB) FROM reports WHERE game = ? AND scene IS NOT NULL ORDER BY number"
    )
    yield from connection.execute(sql, [game])


async def snapshot(db: Database, game: int, number: int) -> str:
    return await db.scan(
        lambda connection: next(text.decode() for at, text in _snapshots(connection, game) if at == number)
    )


async def scenes(db: Database, game: int) -> dict[int, str]:
    """By report, packed or not."""
    return await db.scan(lambda connection: {at: text.decode() for at, text in _scenes(connection, game)})


async def length_of_scenes(db: Database, game: int) -> int:
    return await db.scan(lambda connection: sum(len(text) for _, text in _scenes(connection, game)))


async def pack(db: Database, batch: Batch, game: int, state: str) -> None:
    """The caller holds the game's lock until the batch is committed."""
    final = await asyncio.to_thread(zlib.compress, state.encode())
    batch.add("UPDATE games SET state = ? WHERE id = ?", final, game)
    if await db.value(_IS_PACKED, game):  # only its record has changed since, as when its log is opened
        return
    packs = await db.scan(
        lambda connection: [_packed(part(connection, game), len(state)) for part in (_scenes, _snapshots)]
    )
    batch.add("INSERT OR REPLACE INTO packs VALUES (?, ?, ?)", game, *packs)
    # Written afresh, as a row that only shrinks leaves its page nearly empty.
    batch.add(
        """REPLACE INTO actions SELECT game, number, turn, seat, kind, action, revealing, undone, state_version, x''
           FROM actions WHERE game = ?""",
        game,
    )
    batch.add("REPLACE INTO reports SELECT game, number, turn, title, NULL FROM reports WHERE game = ?", game)
