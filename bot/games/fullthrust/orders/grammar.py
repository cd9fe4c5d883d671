"""How the parts of an order are joined, and the words that verbs share. Each verb has its own syntax."""

import re
from typing import NamedTuple

from bot.engine.plane import Point
from bot.engine.text import fold
from bot.games.fullthrust.rules.registry import VARIETIES, WEAPONS

FRAME = r"""
start: _item (("," | "and") _item)*
_item: steering clause? | setting+ | clause
targets: ("at" | "then") aim ("then" aim)*
aim: WORD* POINT | WORD+
words: WORD+
system: WORD+
TASK: /(attack|escort|fly|return|stay|auto)\b/
HELM.2: HELM_PART (/[ ,]*/ HELM_PART)*
HELM_PART: /([-+:@0-9]|(port|starboard|stbd|roll|emergency( thrust)?|md|[tr][ps]|p[psr]|p|s)(?![a-z]))/
POINT.2: /\(?[0-9]{1,4}(\.[0-9]{1,6})? ?, ?[0-9]{1,4}(\.[0-9]{1,6})?\)?(?![^ ,])/
NUMBER: /[0-9]{1,3}/
WORD: /[^ ,]+/
%ignore " "
"""
BEFORE_A_NAME = (
    "at|then|attack|escort|cover|fire|ram|board|raid|reinforce|engage|follow|tow|face"
    "|close(?: on| with)?|match(?: course)?(?: with)?"
)
# Whatever a ship is called, these are a weapon, a keyword, a system or a place.
RESERVED = (
    r"(?<=fire )(?:[^,]*?\bat |(?:all|auto|fighters|gunboats|w[0-9]+)(?:$|,))|(?<=aim at )"
    r"|ahead(?:,? confirm)?$|\(?[0-9.]+ ?, ?[0-9]"
)
_WEAPON = "|".join(re.escape(fold(name)) for each in WEAPONS.values() for name in (each.id, each.name))
AND = " & "  # between the weapons of a list, since `and` and commas join whole orders
AS_PRINTED = {
    r"\b(board|reinforce|engage|fire|cover|hold|repair|dump|jettison)s\b(?= )": r"\1",
    r"\blaunches\b": "launch",
    r"\b(fire|hold|repair|dump|charge|charging|power up|jettison) (the|its) ": r"\1 ",
    r"\bfire first at\b": "fire at",
    r"\bdo not fire( the)?\b": "hold",
    r"\b(repair [^,]+) first\b": r"\1",
    r"\bdump power core\b": "dump core",
    r"\bjettison c\+ rounds\b": "jettison",
    r"\broll (the )?ship\b": "roll",
    r"\bcloaks (?=for\b)": "cloak ",
    r"\b(turrets?(?: [0-9]+)?|stealth(?: field| hull)?|(?:area )?ecm|fusion(?: array)?):? (?:to )?"
    r"(on|off|active|passive|flare|torpedo|auto|fs|fp|as|ap|f|a)(?=$|,| confirm)": r"set \1 \2",
    r"\bset set\b": "set",
    r"\bscrambles if attacked\b": "scramble",
    r"\bno turn\b": "straight",
    r": (?=course [0-9])": ", ",
    r"(?<=[0-9]) \([-+][0-9]+\)": "",
    r"\bbobbles? itself for\b": "bobble",
    r"\bjump out by ftl\b": "jump",
    r"\braises? (the|its) shroud\b": "shroud",
    r"\bpoint defence\b:?": "defence",
    r"\bchooses? its own targets\b": "auto",
    r"\bsuggested fire\b": "clear",
    rf"(?:,? and|,) (?=(?:[0-9]+ ?[x×] ?)?(?:(?:{'|'.join(VARIETIES)}) )?(?:{_WEAPON})(?![a-z]))": AND,
}


class Targets(NamedTuple):
    names: tuple[str, ...] = ()
    point: Point | None = None


def read_point(text: str) -> Point | None:
    numbers = re.fullmatch(
        r"\(?(\d{1,4}(?:\.\d{1,6})?)(?: ?[,;] ?| )(\d{1,4}(?:\.\d{1,6})?)\)?", fold(text), re.ASCII
    )
    return numbers and Point(float(numbers[1]), float(numbers[2]))


def _aim(*parts: str | Point) -> Targets:
    name = " ".join(part for part in parts if isinstance(part, str))
    return Targets((name,) if name else (), parts[-1] if isinstance(parts[-1], Point) else None)


def _targets(*aims: Targets) -> Targets:
    names = tuple(name for aim in aims for name in aim.names)
    return Targets(names, next((aim.point for aim in aims if aim.point), None))


def _joined(*words: str) -> str:
    return " ".join(words)


TYPES = {
    "NUMBER": int,
    "POINT": read_point,
    "aim": _aim,
    "targets": _targets,
    "words": _joined,
    "system": _joined,
}
