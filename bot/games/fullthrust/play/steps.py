"""The steps at which a side hands in orders, and the verbs that each allows."""

from bot.engine.battles.state import LOBBY, OVER
from bot.engine.battles.steps import Step
from bot.engine.panels import READY

_ALWAYS = {"repair", "defence", "cover", "mission", "arm", "disarm", "clear", "suggest"}
_ALWAYS |= {"truce", "end_truce", "assault", "repel", "scramble", "loadout", "snipe"}
_FIRING = {"detonate", "fire", "hold", "dump", "confirm", "board", "raid", "engage"}
_MOVING = {"steer", "course", "speed", "stop", "straight", "withdraw", "brake", "close", "match", "face"}
_MOVING |= {"ram", "follow", "split", "tow", "cast_off"}
_SPECIAL = {"ask", "bobble", "jump", "shroud", "jettison"}
_SPECIAL |= {"cloak", "scan", "configure", "reflex", "lay", "sweep"}

STEPS = {
    LOBBY: Step(),
    "deploy": Step(
        _ALWAYS | {"place", "arrive", "course", "speed", "pulsers"},
        examples=("at 30,6 course 12 speed 6",),
        hint="Place your ships along your edge, or press Ready to take the line-up as it is.",
        now="The fleets are still deploying. Place a ship with `at 30,6 course 12 speed 6`, or accept the "
        "line-up with `/ready`; turn 1 follows.",
        offer=READY,
    ),
    "move": Step(
        _ALWAYS | _MOVING | _SPECIAL | _FIRING,
        examples=("P1+2", "S1", "-3", "fire at Raider"),
        hint="Steer each ship in Orders, or press Ready to hold your course. Everyone moves at once.",
        now="The deployment is over, and this turn's movement orders are due.",
    ),
    "fire": Step(
        _ALWAYS | _FIRING,
        examples=("hold", "fire at Raider", "fire beam 2 at Raider"),
        hint="Ready takes the suggested shots; Orders lets you change them. Everyone fires at once.",
        now="The ships have moved, and this turn is at its fire phase. Movement is ordered next turn.",
    ),
    OVER: Step(now="The battle is over."),
}
