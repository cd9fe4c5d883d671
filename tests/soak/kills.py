"""`make soak` runs this; the ordinary tests make only a few kills."""

from tests.faults.host import open_host
from tests.faults.kills import kill_repeatedly


async def test_two_hundred_kills_lose_and_repeat_nothing(tmp_path):
    async with open_host(tmp_path) as host:
        counts = await kill_repeatedly(host, 200)
    print(dict(counts))
    # Otherwise the kills missed the moments that matter.
    assert counts["kills with posts due"]
    assert counts["stored but never answered"]
    assert counts["games finished"]
