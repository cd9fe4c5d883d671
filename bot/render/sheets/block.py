"""A sheet is a stack of blocks, each measured before any is drawn."""

from collections.abc import Callable
from typing import NamedTuple

from bot.render.canvas import WIDTH, Canvas

LEFT, RIGHT = 10, WIDTH - 10


class Block(NamedTuple):
    height: float
    paint: Callable[[Canvas, float], None]  # is told where its top is
