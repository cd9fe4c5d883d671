"""The grammar of one order, after its ship's name. Text arrives folded to lower case."""

from functools import lru_cache

from lark import Lark, Token, Tree, UnexpectedInput

# A name or a list of weapons runs up to the next of these words.
_STOP = (
    r"(?!=|(at|on|to|as|with|within|range|impulse|reserve|facing|confirm|control|overload(ed)?|overheat(ed)?"
    r"|proximity|pseudo|type-?[iv]+)\b)"
)

_GRAMMAR = rf"""
start: order [CONFIRM]

order: "speed" (NUMBER | AUTO) [REVERSE]            -> speed
     | "speed" NUMBER when                         -> change_speed
     | "arm" PHRASE [_WITH AMOUNT]                  -> arm
     | "discharge" PHRASE                           -> discharge
     | LINE (AMOUNT | AUTO)                         -> line
     | SHIELD_LINE SHIELD _WITH? (AMOUNT | AUTO)    -> shield_line
     | "shields" LEVEL                              -> shields
     | _FIRE_CONTROL LEVEL                          -> fire_control
     | "hide" [SWITCH]                              -> hide
     | "reset"                                      -> reset

     | COURSE                                       -> course
     | CHASE PHRASE                                 -> chase
     | _GO_TO PHRASE                                -> go_to
     | STEP [when]                                 -> step
     | "het" FACING [when]                         -> het
     | "plot" (NUMBER | STEP | _COMMA)+             -> plot
     | "clear" [when]                              -> clear
     | _STOP [when]                                -> emergency_stop

     | _FIRE [PHRASE] [_AT PHRASE] term*            -> fire
     | AT_WILL                                      -> at_will
     | "cancel"                                     -> cancel
     | "target" PHRASE                              -> target
     | HABIT SWITCH                                 -> habit
     | _WEASEL [when]                              -> weasel
     | "tractor" PHRASE                             -> tractor
     | "release"                                    -> release
     | "repair" PHRASE ["as" PHRASE]                -> repair
     | _LOSE_FIRST PHRASE                           -> lose_first

     | _ENTER [HEX] ["facing" FACING]               -> enter
     | "rotate" NUMBER [SIDE]                       -> rotate
     | "buy" [NUMBER] ITEM                          -> buy
     | "drones" PHRASE                              -> drones
     | "refit" ITEM                                 -> refit

     | "break" BREAK [NUMBER] [OFTEN]               -> set_break
     | "break" when                                -> break_at
     | "breaks" OFTEN                               -> all_breaks
     | "seekers" SIDE                               -> ties
     | "drop" PHRASE                                -> drop
     | "transfer" PHRASE "to" PHRASE                -> transfer

term: _RANGE NUMBER _OR_LESS? -> range
    | when -> impulse
    | _WITH? "reserve" AMOUNT -> reserve
    | "facing" FACING -> facing
    | MODE -> mode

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
CONFIRM: "confirm"
REVERSE: /(in )?reverse/
LINE.2: /(eccm|ecm|phasers|recharge|general|tacs|(het|tractor|weasel) power)\b/
SHIELD_LINE: /(reinforce|patch)( shield)?/
LEVEL: /full|minimum|on|low|off/
SWITCH: /on|off/
COURSE: /attack|straight|disengage/
CHASE: /pursue|evade/
STEP: /((side)?slip|turn) (left|right|port|starboard)|left|right|port|starboard|ahead/
AT_WILL.2: /fire at will|hold fire/
HABIT: /defend|absorb/
MODE.1: /overload(ed)?|overheat(ed)?|proximity|pseudo|type-?[iv]+|as ph(aser)?[ -]?3/
SIDE: /left|right/
BREAK: /speed|range|fire|launch|seeker|internals|illegal|wave|pull/
OFTEN: /once|always|off|on/
%ignore " "
"""

_PARSER = Lark(_GRAMMAR, parser="lalr")

Parsed = Tree[Token]


@lru_cache(2048)
def parse(text: str) -> tuple[Parsed, bool] | None:
    """The order, and whether it was confirmed; None if it is not one."""
    try:
        order, confirmed = _PARSER.parse(text).children
    except UnexpectedInput:
        return None
    assert isinstance(order, Tree)
    return order, confirmed is not None
