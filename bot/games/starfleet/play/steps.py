"""The steps at which play waits, and the orders that each allows."""

from bot.engine.battles.state import LOBBY
from bot.engine.battles.steps import Step

SIDE = ("set_break", "break_at", "all_breaks", "ties", "drop", "transfer")
ENTRY = ("enter", "rotate", "arm")  # for a ship that is still to arrive, too
SHOPPING = ("buy", "drones", "refit")
FORM = ("speed", "change_speed", "discharge", "line", "shield_line", "shields", "fire_control", "reset")
HELM = ("course", "attack", "chase", "go_to", "step", "het", "plot", "clear", "emergency_stop")
FIRE = ("fire", "at_will", "cancel", "target", "habit")
SYSTEMS = ("weasel", "tractor", "release", "labs", "repair", "lose_first", "hide")
# Of the form's, those that reserve power can change:
RESERVE = ("speed", "change_speed", "line", "fire_control")

ALLOCATED = (
    "This turn's energy is already allocated (B3.0). Until the next form there is only reserve: "
    "add it to a shot with `reserve`, raise `ecm`, `eccm` or `speed`, or slow down with `emergency stop`."
)

_BREAK = Step(
    {*SIDE, *ENTRY, *HELM, *FIRE, *RESERVE, *SYSTEMS},
    ("pursue #2", "right at 12", "fire all at #2 range 4", "break range 5"),
    hint="Play has stopped at a break. Orders says why; change your plans there, or press Ready to carry on.",
)
FITTED_OUT = "Ships were fitted out when the battle began. That order is for before the start."
STEPS = {
    LOBBY: Step(
        {*SIDE, *ENTRY, *SHOPPING},
        ("buy 2 T-bombs", "drones slow", "enter 3530 facing A"),
        when=FITTED_OUT,
    ),
    "energy": Step(
        {*_BREAK.verbs, *FORM, "buy"},
        ("speed 16", "arm MNA with 3", *_BREAK.examples),
        hint="Your energy forms and plans are filled in: change speed, arming or course if you like, then Ready.",
        when=ALLOCATED,
    ),
    "move": _BREAK,
    "fire": _BREAK,
}
