"""What people are called, for writing beside a mention."""

import json
import re
from collections.abc import Iterable, Mapping
from sqlite3 import Connection

from bot.store.database import Batch, Database


def keep(batch: Batch, names: Mapping[int, str]) -> None:
    batch.add_many(
        """INSERT INTO names VALUES (?, ?)
           ON CONFLICT (user) DO UPDATE SET name = excluded.name WHERE name != excluded.name""",
        names.items(),
    )


async def of(db: Database, users: Iterable[int]) -> dict[int, str]:
    sql = "SELECT user, name FROM names WHERE user IN (SELECT value FROM json_each(?))"
    return dict(await db.rows(sql, json.dumps(list(users))))


def forget(batch: Batch, users: set[int]) -> None:
    batch.add_many("DELETE FROM names WHERE user = ?", ([user] for user in users))


async def unneeded(db: Database) -> set[int]:
    """Those whose name is kept, and who are in no game or campaign."""

    def find(connection: Connection) -> set[int]:
        named = {user for (user,) in connection.execute("SELECT user FROM names")}
        sql = "SELECT record || iif(stage = 'tracking', state, '') FROM games UNION ALL SELECT record FROM campaigns"
        for (text,) in connection.execute(sql):
            named.difference_update(map(int, re.findall("[0-9]{17,20}", text)))
        return named

    return await db.scan(find)
