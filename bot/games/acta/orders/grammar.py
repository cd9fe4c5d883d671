"""The words that orders are made of, such as `4 P45 6` or `photon`. Each verb declares its own syntax."""

import re
from collections.abc import Callable
from typing import Any, get_args

from bot.engine.plane import Point
from bot.engine.refusals import Unreadable
from bot.engine.text import fold, quote
from bot.games.acta.model.orders import ActionName, Course, Drain, Leg
from bot.games.acta.play.deployment import COMPASS

# Each special action by its title or its short name, as patterns.
_ACTION_WORDS: dict[ActionName, str] = {
    "all hands": "all hands( on deck)?",
    "all power": "all power( to engines)?",
    "boost": "boost( energy to shields| shields)?",
    "blast doors": "(close )?blast doors",
    "high energy turn": "high[ -]energy turn|het",
    "intensify": "intensify( defensive fire)?",
    "shuttle": "(launch )?(suicide )?shuttle",
    "warp": "(maximum |max )?warp( now)?",
    "overload": "overload( weapons)?",
    "reload": "reload( weapons)?",
    "evade": "evade|(take )?evasive( action)?",
    "cloak": "cloak",
    "uncloak": "uncloak|decloak",
    "no action": "no (special )?action",
}

_FRAME = r"""
start: clause+
leg: _AHEAD? NUMBER -> ahead | _REVERSE NUMBER -> astern | _TURN? SIDE NUMBER -> turn

NUMBER: /[0-9]{1,3}([.][0-9]{1,2}|,5(?![0-9]))?(?![0-9.])( ?(inches|inch|in|degrees|deg)\b)?/
POINT: /\(?[0-9]{1,3}([.][0-9]{1,2})?( ?, ?| )[0-9]{1,3}([.][0-9]{1,2})?(?![0-9])\)?/
SIDE: /(port|starboard|stbd|left|right|p|s|l|r)(?![a-z])/
WAY: /(north|south)([ -]?(east|west))?\b|(east|west|ne|nw|se|sw|n|e|s|w)\b/
ACTION.3: /(%s)\b/
DRAIN.2: /(drain )?(slow|phasers only|one weapon)\b/
NAME: /#[0-9]{1,6}(?![^ ,])|[^ ,].*?(?=,| with [0-9]|$)/
MARINES.2: /with [0-9]{1,4}( marines?)?\b/
DICE.2: /[0-9]{1,3}( (ad|dice|die)( of)?)?(?= )/
WEAPON: /[^ ,][^,]*?(?= at )/
WORD: /[a-z]+/
_AHEAD.2: /(move|ahead|forward)\b/
_REVERSE.2: /(reverse|astern|back)\b/
_TURN.2: /(turn|pivot)\b/
_LEAVE.2: /leave( the table)?\b/
_STOP.3: /(all stop|stop|stay( put)?|hold (position|still))\b/
_RUN.2: /run( for( the)? edge)?\b/
_CLOSE.2: /(close( (on|with|to))?|chase|follow)\b/
_AVOID.3: /(avoid|flee( from)?|run from|keep away from)\b/
_TO.3: /((go|move) )?to\b/
_MIDDLE.4: /(make for|((go|move) )?to) (the )?(middle|centre|center)\b/
_BOARD.2: /(board|transport marines!?( to)?)(?= )/
_TRACTOR.2: /(engage )?tractor( beam!?)?( on)?(?= )/
_FIRE.2: /fire\b/
_HOLD.2: /hold\b/
_HOLD_ONLY.3: /hold(?= ?(,|$))/
_AT.2: /((deploy|place) )?at\b/
_FROM.2: /(deploy )?(from|in)( the)?\b/
_FACE.2: /(facing|face|heading)\b/
_STANDING.4: /(standing|always)\b/
_TARGET.2: /target\b/
_BREAK_CIVILIANS.4: /breaks? (for )?civilians\b/
SWITCH: /(on|off)\b/
_DEFEND.2: /defend( with)?\b/
_REPAIR.2: /repair\b/
_FIRST.2: /first\b/
_AUTO.2: /(auto|default|clear|suggested)\b/
FILLER.-1: /[ ,:!"'°]|\.(?![0-9])|(then|and)\b/
%%ignore FILLER
"""
FRAME = _FRAME % "|".join(_ACTION_WORDS.values())

BEFORE_A_NAME = "at|target|board|tractor|beam!?|marines!?|close|chase|follow|avoid|flee|on|with|to|from"
RESERVED = r"(?<=with )[0-9]|(on|with|to|from|beam!?) "
_KIND = "(?:phaser-[123]|photon|disruptor|drone|plasma)"
AS_PRINTED = {
    r" \(about [0-9.]+ hits\)": "",
    rf"^(?={_KIND}[^#]* at )": "fire ",
    rf"({_KIND}), (?={_KIND})": r"\1 and ",
    r"\bholds fire\b": "hold fire",
    r"\bfire first\b": "first",
    r"\b(closing on|turning towards|staying by|stay with)\b": "close on",
    r"\bdefault moves?\b": "default",
    r"\bavoiding\b": "avoid",
    r"\(power drain: ([a-z ]+)\)": r"\1",
}


def numbers(word: str) -> list[float]:
    return [float(number) for number in re.findall(r"[0-9]+(?:\.[0-9]+)?", word)]


def _amount(word: str) -> float:
    return numbers(word.replace(",", "."))[0]


TYPES: dict[str, Callable[..., Any]] = {
    "ahead": lambda inches: Leg(_amount(inches)),
    "astern": lambda inches: Leg(-_amount(inches)),
    "turn": lambda side, degrees: Leg(0, round(_amount(degrees)) * (-1 if side[0] in "pl" else 1)),
    "POINT": lambda word: Point(*numbers(word)),
    "MARINES": lambda word: int(_amount(word)),
    "DICE": lambda word: int(_amount(word)),
    "DRAIN": lambda word: next(drain for drain in get_args(Drain) if word.endswith(drain)),
    "ACTION": lambda word: next(name for name, form in _ACTION_WORDS.items() if re.fullmatch(form, word)),
}

_WAYS = {
    spelling: bearing
    for name, bearing in COMPASS.items()
    for spelling in (name.replace("-", ""), "".join(part[0] for part in name.split("-")))
}


def read_heading(typed: str) -> float:
    """A point of the compass, or degrees clockwise from the top of the map."""
    word = re.sub(r"[ °-]", "", fold(typed))
    if word in _WAYS:
        return _WAYS[word]
    degrees = re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,2})?(deg|degrees)?", word)
    if degrees and numbers(word)[0] <= 360 and "-" not in fold(typed):
        return numbers(word)[0] % 360
    raise Unreadable(
        f"I cannot read {quote(typed)} as a facing. Give 0 to 360 degrees, or such as `north-east`."
    )


def course_text(course: Course) -> str:
    """As it would be typed."""
    words = []
    for leg in course:
        if leg.ahead:
            words.append(f"{'reverse ' if leg.ahead < 0 else ''}{abs(leg.ahead):g}")
        if leg.turn:
            words.append(f"{'S' if leg.turn > 0 else 'P'}{abs(leg.turn)}")
    return " ".join(words) or "stop"


def place_text(at: Point) -> str:
    return f"{round(at.x, 1):g},{round(at.y, 1):g}"
