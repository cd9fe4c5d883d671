"""Text: what the font can show, how wide it is, and its image. Sizes are in points unless they say pixels."""

import math
import unicodedata
from functools import lru_cache
from importlib.resources import as_file, files
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.render.cache import sprites
from bot.render.palette import SPACE, TEXT, Colour

LINE_HEIGHT = 1.16  # of the size
_LONGEST = 400  # characters; more than any picture has room for
_MEASURING_PIXELS = 256
_STAND_INS = str.maketrans("→←↑↓●★✓✗", "›‹^v•*√×")


class Style(NamedTuple):
    size: float
    colour: Colour = TEXT
    bold: bool = False
    outlined: bool = False  # stands clear of whatever is behind it

    @property
    def height(self) -> float:
        return self.size * LINE_HEIGHT

    def width(self, text: str) -> float:
        return sum(_advance(letter, self.bold) for letter in text) * self.size

    def fit(self, text: str, room: float) -> str:
        """The text as the font can show it, cut short with an ellipsis if it is wider than `room`."""
        text = legible(text)
        if self.width(text) <= room + 0.01:
            return text
        return text[: self._letters_within(text, room - self.width("…"))].rstrip() + "…"

    def shrunk_to(self, text: str, room: float, least: float) -> "Style":
        width = self.width(legible(text))
        size = self.size * room / width if width > max(room, 0) else self.size
        return self._replace(size=max(least, math.floor(size * 2) / 2))

    def wrap(self, text: str, room: float, most_lines: int) -> list[str]:
        lines: list[str] = []
        text = legible(text)
        while len(lines) < most_lines - 1 and self.width(text) > room + 0.01:
            letters = max(1, self._letters_within(text, room))
            end = space if (space := text.rfind(" ", 0, letters + 1)) > 0 else letters
            lines.append(text[:end])
            text = text[end:].lstrip()
        return [*lines, self.fit(text, room)]

    def _letters_within(self, text: str, room: float) -> int:
        for count, letter in enumerate(text):
            room -= self.width(letter)
            if room < 0:
                return count
        return len(text)


def legible(text: str) -> str:
    """One line that the font covers: emoji are left out, and letters of other scripts become "?"."""
    composed = unicodedata.normalize("NFC", text[:_LONGEST]).translate(_STAND_INS)
    return " ".join("".join(map(_legible_letter, composed)).split()) or ("?" if text.strip() else "")


def named(name: str, stand_in: str) -> str:
    """A name with letters that the font lacks gives way to its stand-in, and keeps what can be read."""
    shown = legible(name)
    if not stand_in or shown.count("?") <= name.count("?"):
        return shown
    return " ".join([stand_in, *shown.replace("?", " ").split()])


@lru_cache(maxsize=4096)
def _legible_letter(letter: str) -> str:
    kind = unicodedata.category(letter)[0]
    if letter.isspace():
        return " "
    if kind in "CM":
        return ""
    for spelling in (letter, unicodedata.normalize("NFKC", letter)):
        if all(map(_in_font, spelling)):
            return spelling
    return "" if kind == "S" else "?"


def _in_font(letter: str) -> bool:
    font = _font(16, bold=True)
    return bytes(font.getmask(letter)) != bytes(font.getmask("\U0010ffff"))


@lru_cache(maxsize=4096)
def _advance(letter: str, bold: bool) -> float:
    return _font(_MEASURING_PIXELS, bold).getlength(letter) / _MEASURING_PIXELS


@lru_cache(maxsize=32)
def _font(pixels: float, bold: bool) -> ImageFont.FreeTypeFont:
    name = f"RobotoCondensed-{'Bold' if bold else 'Regular'}.ttf"
    with as_file(files("assets") / "fonts" / name) as path:
        # The basic engine is in every build of Pillow, so pictures are the same on every host.
        return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)


@sprites
def lettered(text: str, style: Style, scale: int) -> Image.Image:
    """The text in the middle of a clear image."""
    pixels = style.size * scale
    font = _font(pixels, style.bold)
    outline = round(pixels / 9) if style.outlined else 0
    size = (math.ceil(font.getlength(text)) + 2 * outline + 4, math.ceil(pixels * 1.3) + 2 * outline)
    image = Image.new("RGBA", size, (*(SPACE if outline else style.colour), 0))
    baseline = (outline + 2, round(size[1] / 2 + pixels * 0.35))
    ImageDraw.Draw(image).text(
        baseline, text, style.colour, font, anchor="ls", stroke_width=outline, stroke_fill=SPACE
    )
    return image
