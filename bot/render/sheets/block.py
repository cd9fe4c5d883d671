"""A sheet is a stack of blocks, each measured before any is drawn."""

from collections.abc import Callable
from typing import NamedTuple

from bot.render.canvas import Canvas

LEFT = 10  # the margin; each block is told where the right one is


class Block(NamedTuple):
    height: float
    paint: Callable[[Canvas, float], None]  # is told where its top is
