"""The ordinary tests make only a few kills."""

import os

from tests.faults.host import open_host
from tests.faults.kills import kill_repeatedly

KILLS = int(os.environ.get("SOAK_KILLS", "1000"))


async def test_kills_lose_and_repeat_nothing(tmp_path, seed, record_property):
    began = sum(os.times()[:4])
    async with open_host(tmp_path) as host:
        counts = await kill_repeatedly(host, KILLS, seed)
    record_property("kills", {**counts, "CPU seconds": round(sum(os.times()[:4]) - began)})
    assert all(counts.values()), f"The kills missed moments that matter: {counts}"
