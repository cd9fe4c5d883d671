"""Exact amounts, as players write them."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from bot.engine.refusals import Ambiguous, Unreadable
from bot.engine.text import plain, quote

_DECIMAL = re.compile(r"\d{1,6}(\.\d{0,6})?|\.\d{1,6}", re.ASCII)
_FRACTION = re.compile(r"(?:(\d{1,6})[ +-]+)?(\d{1,6}) ?/ ?(\d{1,6})", re.ASCII)


@lru_cache(1024)
def _stored(text: str) -> Fraction:
    if not (parts := re.fullmatch(r"(-?\d{1,99})(?:/([1-9]\d{0,99}))?", text)):
        raise ValueError("it is not a whole number or a fraction")
    return Fraction(int(parts[1]), int(parts[2] or 1))


# A Fraction in a state. A state holds hundreds, of a few values, and reading each anew is slow.
Exact = Annotated[Fraction, PlainValidator(lambda value: _stored(str(value))), PlainSerializer(str, str)]


def _spaced(text: str) -> str:
    """`plain` alone would make `11/4` of `1¼`."""
    return " ".join(plain(re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)).split())


def read_amount(text: str, what: str) -> Fraction:
    """Read `4`, `1.25`, `1,25`, `1/4`, `1 1/4` or `1¼`. `what` names the amount in a refusal."""
    typed = _spaced(text)
    if re.fullmatch(r"[1-9]\d{0,2},000", typed):
        raise Ambiguous(f"Is {quote(text)} thousands or a decimal? Write the {what} without the comma.")
    if _DECIMAL.fullmatch(decimal := typed.replace(",", ".")):
        return Fraction(decimal)
    if (parts := _FRACTION.fullmatch(typed)) and int(parts[3]):
        return int(parts[1] or 0) + Fraction(int(parts[2]), int(parts[3]))
    raise Unreadable(
        f"I cannot read {quote(text)} as {what}. Give 0 or more, such as `4`, `1.25` or `1 1/4`."
    )


def without_unit(text: str) -> str:
    """`13` for `13"` or `13 mu`. A map has one unit of length, whatever its players call it."""
    return re.sub(r"""(?i)(?<=\d) ?(?:"|''|(?:mu|in|inch(?:es)?|hex(?:es)?)\b\.?)""", "", _spaced(text))


def read_distance(text: str, what: str) -> Fraction:
    return read_amount(without_unit(text), what)


def show(amount: Fraction | int) -> str:
    """A short decimal where that is exact (`7.25`), else a mixed fraction (`1 1/3`)."""
    if (amount * 1000).denominator == 1:
        return f"{float(amount):.3f}".rstrip("0").rstrip(".")
    whole, rest = divmod(abs(Fraction(amount)), 1)
    return ("-" if amount < 0 else "") + (f"{whole} {rest}" if whole else str(rest))


def round_half_up(amount: Fraction) -> int:
    """The wargamer's rounding; Python's own `round` sends halves to the even number."""
    return math.floor(amount + Fraction(1, 2))


def percent(chance: Fraction) -> str:
    """To one decimal. Only the impossible is 0.0%, and only the certain 100.0%."""
    tenths = round_half_up(chance * 1000)
    if tenths == 0 and chance > 0:
        return "<0.1%"
    if tenths == 1000 and chance < 1:
        return ">99.9%"
    return f"{tenths / 10:.1f}%"
