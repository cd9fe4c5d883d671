"""Text: what the font can show, how wide it is, and its image. Sizes are in points unless they say pixels."""

import math
import unicodedata
from functools import lru_cache
from importlib.resources import as_file, files
from itertools import accumulate, repeat
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.render.palette import SPACE, TEXT, Colour
from bot.render.sprites import Sprite, sprites

_LINE_HEIGHT = 1.16  # of the size
_LONGEST = 400  # characters; more than any picture has room for
_MEASURING_PIXELS = 256
_STAND_INS = str.maketrans("→←↑↓●★✓✗", "›‹^v•*√×")

Align = Literal["left", "centre", "right"]


class Style(NamedTuple):
    size: float
    colour: Colour = TEXT
    bold: bool = False
    outlined: bool = False  # stands clear of whatever is behind it

    @property
    def height(self) -> float:
        return self.size * _LINE_HEIGHT

    def width(self, text: str) -> float:
        return _width(text, self.bold) * self.size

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
    return _legible(text[:_LONGEST])


@lru_cache(maxsize=512)
def _legible(text: str) -> str:
    composed = unicodedata.normalize("NFC", text).translate(_STAND_INS)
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


@lru_cache(maxsize=512)
def _width(text: str, bold: bool) -> float:
    return _pixels_wide(text, _MEASURING_PIXELS, bold) / _MEASURING_PIXELS


@lru_cache(maxsize=4096)
def _advance(letter: str, bold: bool, pixels: float) -> float:
    return _font(pixels, bold).getlength(letter)


@lru_cache(maxsize=6)  # each takes a third of a megabyte, and is needed only for a new glyph
def _font(pixels: float, bold: bool) -> ImageFont.FreeTypeFont:
    name = f"RobotoCondensed-{'Bold' if bold else 'Regular'}.ttf"
    with as_file(files("assets") / "fonts" / name) as path:
        # The basic engine is in every build of Pillow, so pictures are the same on every host.
        return ImageFont.truetype(path, pixels, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=512)
def words_of(text: str, style: Style, scale: int, align: Align) -> list[tuple[str, int]]:
    """Each with its pixels from the spot that is marked. Words have the sprites, as they recur where lines do not."""
    pixels, words = style.size * scale, text.split(" ")
    width, outline = _pixels_wide(text, pixels, style.bold), _outline(style, scale)
    start = outline if align == "left" else -(width // 2) if align == "centre" else -width - outline
    starts = accumulate((_pixels_wide(f"{word} ", pixels, style.bold) for word in words), initial=start)
    return list(zip(words, starts, strict=False))


def _pixels_wide(text: str, pixels: float, bold: bool) -> int:
    return round(sum(map(_advance, text, repeat(bold), repeat(pixels))))


def _outline(style: Style, scale: int) -> int:
    return round(style.size * scale / 9) if style.outlined else 0


@sprites
def lettered(word: str, style: Style, scale: int) -> Sprite:
    """Put together letter by letter, since the font takes far longer to draw one than Pillow to paste it."""
    pixels = style.size * scale
    margin = math.ceil(pixels / 3)
    image = Image.new("RGBA", (_pixels_wide(word, pixels, style.bold) + 2 * margin, 6 * margin))
    pen, baseline = ImageDraw.Draw(image), 3 * margin + round(pixels * 0.35)
    outline = [(_outline(style, scale), SPACE)] if style.outlined else []
    for stroke, colour in (*outline, (0, style.colour)):
        x = margin
        for letter in word:
            glyph = _glyph(letter, pixels, style.bold, stroke)
            pen.bitmap((x + glyph.left, baseline + glyph.top), glyph.image, colour)
            x += _pixels_wide(letter, pixels, style.bold)
    return Sprite.trimmed(image, margin, 3 * margin)


@sprites
def _glyph(letter: str, pixels: float, bold: bool, stroke: int) -> Sprite:
    """A mask, which takes any colour."""
    font = _font(pixels, bold)
    left, top, right, bottom = map(int, font.getbbox(letter, anchor="ls", stroke_width=stroke))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), letter, 255, font, anchor="ls", stroke_width=stroke)
    return Sprite(mask, left, top)
