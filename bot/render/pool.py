"""Pictures are drawn off the event loop, one at a time: each needs tens of megabytes."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_PICTURES = ThreadPoolExecutor(1, "pictures")
# A replay takes seconds, and no game's map should wait behind a queue of them.
_REPLAYS = ThreadPoolExecutor(1, "replays")


async def in_pool(drawing: Callable[[], bytes], *, replay: bool = False) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_REPLAYS if replay else _PICTURES, drawing)
