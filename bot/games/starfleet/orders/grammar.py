"""The words of an order. Each verb brings its own syntax. Text arrives folded to lower case."""

import re
from collections.abc import Callable
from typing import Any

from bot.engine.numbers import read_amount
from bot.games.starfleet.model.hexes import read_facing, read_hex

# A name or a list of weapons runs up to the next of these words.
_STOP = (
    r"(?!=|(at|on|to|as|with|within|range|impulse|reserve|facing|confirm|control|overload(ed)?|overheat(ed)?"
    r"|proximity|pseudo|type-?[iv]+[mf]?|from(?= impulse| [0-9])|release(?= [0-9]| range)|after(?= fir(ing|e)))\b)"
)

# These modes do not end a name, for a ship may be called Thunder Bolt. `without_mode` finds them there.
_PLAIN_MODE = r"bolts?|direct( fire)?|first|suicide|enveloping|shotgun|rolling( delay)?|[123] shots?"
_MORE_MODES = rf"as (an )?(anti-?drone|add)|(as (a )?)?({_PLAIN_MODE})\b"

FRAME = rf"""
start: clause

energy: AMOUNT
term: _RANGE NUMBER _OR_LESS? -> shot_range
    | when -> shot_impulse
    | _WITH? "reserve" AMOUNT -> shot_reserve
    | _WITH AMOUNT "reserve" -> shot_reserve
    | "facing" FACING -> shot_facing
    | MODE -> shot_mode

?when: _WHEN NUMBER

PHRASE: /{_STOP}\S+( {_STOP}\S+)*/
ITEM: /[a-z].*/
NUMBER: /-?[0-9]{{1,4}}(?![0-9])/
AMOUNT: /[0-9.]([0-9.,\/ ]*[0-9])?/
HEX: /[0-9]{{3,4}}/
SHIELD: /#?[1-6]\b/
FACING: /[a-f]\b/
_COMMA: ","
_WITH: /with\b|=/
_AT: /at\b/
_WHEN.2: /((at|on|from) )?impulse\b|(at|on|from)(?= [0-9])/
_RANGE.2: /(at )?range\b|within\b/
_OR_LESS: "or less"
_FIRE: /(fire|launch)\b/
_FIRE_CONTROL.2: "fire control"
_WEASEL.1: /(launch )?(wild )?weasel\b/
_GO_TO: /go ?to\b/
_STOP: /(emergency )?(stop|decel(erate|eration)?)\b/
_ENTER: /enter( at)?\b/
_LOSE_FIRST: "lose first"
AUTO: "auto"
REVERSE: /(in )?reverse/
LINE.2: /(eccm|ecm|phasers|recharge|general|tacs|(het|tractor|weasel) power)\b/
SHIELD_LINE: /(reinforce|patch)( shield)?/
LEVEL: /full|minimum|on|low|off|active|passive/
SWITCH: /on|off/
_THEN: /then\b/
_ATTACK: /attack\b/
COURSE: /straight|disengage/
CHASE: /pursue|evade/
STEP: /((side)?slip|turn) (left|right|port|starboard)|left|right|port|starboard|ahead/
AT_WILL.2: /(otherwise )?(fire at will|hold fire)/
HABIT: /defend|absorb/
MODE.1: /overload(ed)?|overheat(ed)?|proximity|pseudo|type-?[iv]+[mf]?|as ph(aser)?[ -]?[123]|{_MORE_MODES}/
SIDE: /left|right/
BREAK: /speed|range|fire|launch|seeker|internals|illegal|wave|pull/
OFTEN: /once|always|off|on/
%ignore " "
"""


def without_mode(phrase: str) -> tuple[str, str | None]:
    """`plasma bolt` is the plasma, and a mode."""
    found = re.fullmatch(rf"(.+?),? ({_PLAIN_MODE})", phrase) or re.fullmatch(
        r"(enveloping|shotgun) (.+)", phrase
    )
    if not found:
        return phrase, None
    rest, mode = found.groups()[:2]
    return (mode, rest) if rest in ("enveloping", "shotgun") else (rest, _mode(mode))


def _mode(typed: str) -> str:
    if found := re.fullmatch(rf"(?:as (?:a )?)?({_PLAIN_MODE})", typed):
        word = found[1].split()[0].removesuffix("s")
        return {"1": "1 shot", "2": "2 shots", "3": "3 shots"}.get(word, word)
    if re.search("drone|add", typed):
        return "as anti-drone"
    if typed.startswith("type"):
        return "type-" + re.sub("^type-?", "", typed).upper()
    return f"as phaser-{typed[-1]}" if typed.startswith("as") else typed.removesuffix("ed")


def _move(typed: str) -> str:
    side = "left" if typed.endswith(("left", "port")) else "right"
    return "ahead" if typed == "ahead" else f"slip {side}" if "slip" in typed else side


TYPES: dict[str, Callable[..., Any]] = {
    "NUMBER": int,
    "AUTO": lambda typed: None,
    "HEX": read_hex,
    "FACING": read_facing,
    "SHIELD": lambda typed: int(typed[-1]),
    "LEVEL": lambda typed: {"active": "on", "passive": "off"}.get(typed, typed),
    "SWITCH": lambda typed: typed == "on",
    "STEP": _move,
    "MODE": _mode,
    "energy": lambda typed: read_amount(typed, "energy"),
    # A term of an order to fire is a field of its Shot, and the value.
    "shot_range": lambda hexes: ("range", hexes),
    "shot_impulse": lambda impulse: ("impulse", impulse),
    "shot_reserve": lambda typed: ("reserve", read_amount(typed, "reserve power")),
    "shot_facing": lambda facing: ("facing", facing),
    "shot_mode": lambda mode: ("mode", mode),
}
