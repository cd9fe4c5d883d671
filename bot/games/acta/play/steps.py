"""The steps of play, and the orders that each allows."""

from bot.engine.battles.state import LOBBY, OVER
from bot.engine.battles.steps import Step

ROUTINE = tuple(f"standing_{what}" for what in ("avoid", "close", "go_to", "stop", "auto", "action"))
STANDING = ("defend", "repair", "target", *ROUTINE)  # for any ship in play, whether or not it acts now
LOCATING = ("come_from", "place")
STEERING = ("course", "stop", "hold", "run", "close", "avoid", "go_to")
DECLARING = ("special_action", "board", "tractor")
_ALWAYS = ("defend", "repair", "auto", "first", "break_civilians")

STEPS = {
    LOBBY: Step(),
    "deploy": Step(
        verbs=(*_ALWAYS, *LOCATING, "face"),
        examples=("from north", "at 30,20 facing east"),
        hint="Choose where your ships start, or press Ready for the places on your map.",
        when="Ships are placed before turn 1.",
        now="Now is the time to deploy: see `/orders`.",
    ),
    "move": Step(
        verbs=(*_ALWAYS, *ROUTINE, "target", *STEERING, "leave", *DECLARING, "drain"),
        examples=("4 P45 6", "close on #2", "run for the edge", "overload", "board #3 with 2"),
        hint="Pick a ship to change its move, or press Ready. Board a freighter once its shields are down.",
        when="Moves and special actions, such as boarding, are ordered in the Movement Phase.",
        now="Now is the time to move: see `/orders`.",
    ),
    "fire": Step(
        verbs=(*_ALWAYS, *ROUTINE, "fire", "hold", "hold_weapon"),
        examples=("fire at #2", "fire phasers at #3", "hold fire"),
        hint="Fire is already suggested. Change a ship's targets, or press Ready.",
        when="Fire is ordered in the Attack Phase, once every ship has moved.",
        now="Now is the time to fire: see `/orders`.",
    ),
    OVER: Step(now="The battle is over."),
}
