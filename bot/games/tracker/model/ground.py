"""The tracker's map: numbered hexes or an open table, and a place on it."""

import re
from typing import Self

from pydantic import BaseModel

from bot.engine.numbers import without_unit
from bot.engine.pictures import HexMap, Table
from bot.engine.plane import Point, hex_centre, off_bow
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import fold, quote
from bot.games.acta.orders.grammar import read_heading
from bot.games.fullthrust.model.movement import POINT
from bot.games.fullthrust.orders.grammar import read_point
from bot.games.starfleet.model.hexes import FACINGS, Hex, read_facing, read_hex


class Place(BaseModel, frozen=True):
    at: Point  # on hexes, the centre of one
    heading: float | None = None
    came_from: Point | None = None  # in this turn

    def off_bow(self, point: Point) -> float | None:
        """Whatever is right on top of it counts as dead ahead."""
        if self.heading is None:
            return None
        return off_bow(self.at.bearing_to(point), self.heading) if self.at.range_to(point) else 0


def hex_at(centre: Point) -> Hex:
    column = round(centre.x / hex_centre(1, 0).x)
    return Hex(column, round(hex_centre(column, 0).y - centre.y))


class Ground(BaseModel, frozen=True):
    hexes: bool
    width: int
    height: int

    @classmethod
    def usual(cls, *, hexes: bool) -> Self:
        return cls(hexes=True, width=42, height=30) if hexes else cls(hexes=False, width=72, height=48)

    @classmethod
    def of(cls, drawn: HexMap | Table) -> Self:
        if isinstance(drawn, HexMap):
            return cls(hexes=True, width=drawn.columns, height=drawn.rows)
        return cls(hexes=False, width=round(drawn.width), height=round(drawn.height))

    def __str__(self) -> str:
        return (
            f"{self.width} × {self.height} hexes"
            if self.hexes
            else f"a table of {self.width} × {self.height}"
        )

    def holds(self, point: Point) -> bool:
        x, y = hex_at(point) if self.hexes else (round(point.x, 6), round(point.y, 6))
        return self.hexes <= x <= self.width and self.hexes <= y <= self.height

    def read(self, typed: str) -> Point:
        point = read_hex(typed).centre if self.hexes else read_point(without_unit(typed))
        if point is None:
            raise Unreadable(
                f"I cannot read {quote(typed)} as a place. Give it from the bottom left, as `24,36`."
            )
        if not self.holds(point):
            raise Illegal(f"{quote(typed)} is off the map, which is {self}.")
        return point

    def read_heading(self, typed: str, *, by_clock: bool) -> float:
        """On a table, 1 to 12 are clock points where the game has them. Anything else is degrees."""
        if self.hexes:
            return 60 * read_facing(typed)
        if by_clock and (
            clock := re.fullmatch(r"(?:course )?(0?[1-9]|1[012])(?: ?o[' ]?clock)?", fold(typed))
        ):
            return int(clock[1]) % 12 * POINT
        try:
            return read_heading(typed)
        except Unreadable:
            ways = "a clock point such as `3`, or degrees" if by_clock else "degrees"
            raise Unreadable(
                f"I cannot read {quote(typed)} as a facing. Give the way that it ends up facing: "
                f"{ways} from the top of the map, such as `45°`."
            ) from None

    def range(self, start: Point, end: Point) -> float:
        """To two decimals, and never rounded onto the edge of a band."""
        if self.hexes:
            return hex_at(start).range_to(hex_at(end))
        exact = start.range_to(end)
        near = round(exact, 2)
        return near if near == exact or near % 1 else round(near + (0.01 if exact > near else -0.01), 2)

    def ahead(self, place: Place, heading: float, distance: float) -> Point:
        if not self.hexes:
            return place.at.step(heading, distance)
        if distance % 1:
            raise Illegal(f"Give the `distance` in whole hexes, not {distance:g}.")
        return hex_at(place.at).step(round(heading / 60), int(distance)).centre

    def written(self, place: Place, *, by_clock: bool = False) -> str:
        at, heading = place.at, place.heading
        where = str(hex_at(at)) if self.hexes else f"{round(at.x, 1) + 0:g},{round(at.y, 1) + 0:g}"
        if heading is None:
            return where
        if self.hexes:
            return f"{where}, facing {FACINGS[round(heading / 60) % 6]}"
        if by_clock and not heading % POINT:
            return f"{where}, course {round(heading / POINT) or 12}"
        return f"{where}, facing {heading:g}°"
