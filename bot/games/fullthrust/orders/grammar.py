"""Typed orders, read into clauses. Which ship or weapon a word means is settled later."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from lark import Lark, Token, Tree, UnexpectedInput

from bot.engine.plane import Point
from bot.engine.refusals import Unreadable
from bot.engine.text import fold, quote

MOST_ORDERS = 400
LONGEST_ORDER = 400

_PARSER = Lark(
    r"""
    start: _item (("," | "and") _item)*
    _item: helm clause? | setting+ | clause
    helm: HELM
    setting: "at" POINT -> place
        | "course" NUMBER -> course
        | ("speed" | "velocity") NUMBER -> speed
    clause: "stop" -> stop
        | ("fire" | "launch") [words] ("at" aim)? ("then" aim)* ["aim" "at"? system] -> fire
        | "hold" "fire"? [words] -> hold
        | "ask" -> ask
        | ("charge" | "arm" | "power" "up"?) [words] -> arm
        | ("disarm" | "stop" "charging") [words] -> disarm
        | "self"? "bobble" "self"? NUMBER ("turn" | "turns")? -> bobble
        | ("jump" | "ftl") -> jump
        | "shroud" -> shroud
        | "jettison" -> jettison
        | "dump" "core"? -> dump
        | "confirm" -> confirm
        | "clear" -> clear
        | "repair" words -> repair
        | ("defence" | "defense") words -> defence
        | "cover" words -> cover
        | ("pulsers" | "pulser") words -> pulsers
        | "fighters"? TASK ("to"? aim)? -> mission
    aim: WORD* POINT | WORD+
    words: WORD+
    system: WORD+

    TASK: /(attack|escort|fly|return|stay|auto)\b/
    HELM.2: HELM_PART (/[ ,]*/ HELM_PART)*
    HELM_PART: /([-+:0-9]|(port|starboard|stbd|p|s)(?![a-z]))/
    POINT.2: /\(?[0-9]{1,4}(\.[0-9]{1,6})? ?, ?[0-9]{1,4}(\.[0-9]{1,6})?\)?(?![^ ,])/
    NUMBER: /[0-9]{1,3}/
    WORD: /[^ ,]+/
    %ignore " "
    """,
    parser="lalr",
)


@dataclass(frozen=True)
class Clause:
    verb: str
    words: str = ""  # a weapon, a number or a movement order
    names: tuple[str, ...] = ()  # of targets
    point: Point | None = None
    system: str = ""  # of the target


def read_point(text: str) -> Point | None:
    numbers = re.fullmatch(
        r"\(?(\d{1,4}(?:\.\d{1,6})?)(?: ?[,;] ?| )(\d{1,4}(?:\.\d{1,6})?)\)?", fold(text), re.ASCII
    )
    return numbers and Point(float(numbers[1]), float(numbers[2]))


def _text(tree: Tree[Token], *types: str) -> str:
    return " ".join(tree.scan_values(lambda value: isinstance(value, Token) and value.type in types))


def _clause(tree: Tree[Token]) -> Clause:
    parts = [child for child in tree.children if isinstance(child, Tree)]
    own = [child for child in tree.children if isinstance(child, Token) and child.type != "POINT"]
    return Clause(
        verb=str(tree.data),
        words=" ".join([*own, *(_text(part, "WORD") for part in parts if part.data == "words")]),
        names=tuple(filter(None, (_text(part, "WORD") for part in parts if part.data == "aim"))),
        point=read_point(_text(tree, "POINT")),
        system="".join(_text(part, "WORD") for part in parts if part.data == "system"),
    )


@lru_cache(maxsize=4096)
def read_clauses(text: str) -> tuple[Clause, ...] | None:
    """What follows a ship's name, folded; None if it is not orders."""
    try:
        return tuple(_clause(child) for child in _PARSER.parse(text).children if isinstance(child, Tree))
    except UnexpectedInput:
        return None


def lines_of(text: str, names: Iterable[str]) -> Iterator[str]:
    """Folded orders, a line or a semicolon apart. A semicolon in a ship's name does not count."""
    kept = [re.escape(name) for name in names if ";" in name]
    pattern = re.compile(f"(?:{'|'.join([*kept, '[^;]'])})+")
    lines = [part.strip(" `") for line in text.splitlines() for part in pattern.findall(fold(line))]
    lines = list(filter(None, lines))
    if not lines:
        raise Unreadable("There is no order in that. Try a ship's name and a move, such as `Valiant P2+4`.")
    if len(lines) > MOST_ORDERS:
        raise Unreadable(f"That is {len(lines)} orders, and the limit is {MOST_ORDERS} at a time.")
    for line in lines:
        if len(line) > LONGEST_ORDER:
            raise Unreadable(f"{quote(line)} is too long: the limit is {LONGEST_ORDER} characters an order.")
        yield line
