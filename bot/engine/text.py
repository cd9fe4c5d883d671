"""Text as players type it, and as it is shown back to them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot.engine.refusals import Ambiguous, Unreadable

T = TypeVar("T")

LONGEST_NAME = 40

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‘’‚‛ʼ´′", "'")
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | {"⁄": "/", "\ufeff": "", "\u200b": ""}
)
_JOINERS = "\u200c\u200d"  # unprintable, but part of Persian words and of many emoji
_MARKDOWN = re.compile(r"[\\*_~`|\[\]<>@]|:(?=//|\w+:)|^[#+-]")


def plain(text: str) -> str:
    """Undo what phone keyboards do: curly quotes, long dashes, odd spaces and full-width letters."""
    if text.isascii():  # every name of a fleet is folded to find one
        return text
    return unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY)).translate(_TYPOGRAPHY)


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return " ".join(plain(text).casefold().split())


def escape(text: str) -> str:
    """Make users' text show as typed in a Markdown message, on one line."""
    marked = _MARKDOWN.sub(r"\\\g<0>", " ".join(text.split()))
    return re.sub(r"^(\d+)\.(?= )", r"\1\\.", marked)


def clip(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip("\\") + "…"


def quote(text: str) -> str:
    """Echo a piece of input inside a refusal."""
    return f"“{escape(clip(text, 60))}”"


def checked_name(text: str) -> str:
    """A name that a player gave to something, without stray spaces or control characters."""
    name = " ".join("".join(c for c in text if c.isprintable() or c.isspace() or c in _JOINERS).split())
    if not name.strip(_JOINERS + " "):
        raise Unreadable("A name cannot be empty.")
    if len(name) > LONGEST_NAME:
        raise Unreadable(f"The name {quote(name)} is too long: the limit is {LONGEST_NAME} characters.")
    return name


class UniqueNames:
    """Gives out names that differ: `name`, or `name 2`, `name 3` ... if it is taken."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._used = set(map(fold, taken))
        self._numbers: dict[str, int] = {}  # the last that each name was given

    def take(self, name: str) -> str:
        candidate, number = name, self._numbers.get(name, 1)
        while fold(candidate) in self._used:
            number += 1
            candidate = f"{name[: LONGEST_NAME - len(str(number)) - 1]} {number}"
        self._used.add(fold(candidate))
        self._numbers[name] = number
        return candidate


def unused_name(name: str, taken: Iterable[str]) -> str:
    return UniqueNames(taken).take(name)


def listing(words: Iterable[str], last: str = "and", most: int = 12) -> str:
    """`a, b and c`, cut short after `most`."""
    items = list(words)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def within(lines: Iterable[str], room: int, total: int | None = None) -> str:
    """As many whole lines as fit in `room` characters, and a count of the rest.

    With their `total` given, the lines that do not fit are never made.
    """
    if total is None:
        total = len(lines := list(lines))
    shown: list[str] = []
    for line in lines:
        room -= len(line) + 1
        if room < 0 and shown:
            break
        shown.append(clip(line, len(line) + room + 1) if room < 0 else line)
    return "\n".join(shown + ([f"… and {total - len(shown)} more."] if total > len(shown) else []))


def parts(text: str, room: int) -> list[str]:
    """`text` as messages of at most `room` characters, split between lines, or else between words."""
    pieces = [""]
    for line in text.splitlines():
        for piece in _wrapped(line, room):
            if not pieces[-1]:
                pieces[-1] = piece
            elif len(pieces[-1]) + len(piece) < room:
                pieces[-1] += f"\n{piece}"
            elif piece:
                pieces.append(piece)
    return pieces


def _wrapped(line: str, room: int) -> Iterator[str]:
    """Not by `textwrap`, which takes seconds over a line of an imported file's length."""
    start = 0
    while len(line) - start > room:
        space = line.rfind(" ", start + 1, start + room + 1)
        yield line[start : space if space > 0 else start + room]
        start = space + 1 if space > 0 else start + room
    yield line[start:]


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def find(typed: str, among: Mapping[str, T], what: str) -> T:
    """The thing with that name, or with the only name that begins so. `what` is a noun, such as "ship"."""
    wanted = fold(typed)
    names = {fold(name): name for name in among}
    # A long name from a file is kept clipped, and may be typed in full.
    exact = [name for name in (wanted, fold(clip(typed.strip(), LONGEST_NAME))) if name in names]
    begun = exact[:1] or [name for name in names if wanted and name.startswith(wanted)]
    if len(begun) == 1:
        return among[names[begun[0]]]
    if begun:
        raise Ambiguous(f"{quote(typed)} could be {listing((escape(names[n]) for n in begun), 'or')}. Which?")
    if near := process.extractOne(wanted, list(names), scorer=fuzz.ratio, score_cutoff=70):
        hint = f" Did you mean {escape(names[near[0]])}?"
    else:
        hint = f" Choose {listing(map(escape, among), 'or')}." if among else ""
    raise Unreadable(f"There is no {what} called {quote(typed)}.{hint}")


def find_exactly(typed: str, among: Mapping[str, T], what: str) -> T:
    """For what cannot be undone: the start of a name is not enough."""
    name = find(typed, {name: name for name in among}, what)
    if fold(name) != fold(typed):
        raise Unreadable(
            f"There is no {what} called {quote(typed)}. If you mean {escape(name)}, name it in full."
        )
    return among[name]


def closest(typed: str, names: Iterable[str], most: int) -> list[str]:
    """The names that best complete what has been typed so far."""
    choices = list(dict.fromkeys(names))
    if not typed.strip():
        return choices[:most]
    return [hit[0] for hit in process.extract(typed, choices, processor=fold, limit=most, score_cutoff=55)]
