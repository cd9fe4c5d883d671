"""Pictures are drawn off the event loop, a few at a time."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

_POOL = ThreadPoolExecutor(2, "drawing")


async def in_pool(drawing: Callable[[], bytes]) -> bytes:
    return await asyncio.get_running_loop().run_in_executor(_POOL, drawing)
