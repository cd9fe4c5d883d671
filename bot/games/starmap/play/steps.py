"""The steps of play, and the orders that each allows."""

from bot.engine.battles.state import LOBBY, OVER
from bot.engine.battles.steps import Step
from bot.games.starmap.model.state import BATTLES, MUSTER, ORDERS

MISSIONS = ("move", "hold", "scout", "raid")
YARD_WORK = ("repair", "rearm", "refit", "sell", "no_work")
_BUYING = ("build", "cancel_builds", "suggest")
_ALWAYS = ("ally", "break_with", "battles")

STEPS = {
    LOBBY: Step(),
    MUSTER: Step(
        verbs=(*_BUYING, *_ALWAYS),
        examples=("build 2 DESIGN", "build DESIGN named Valiant"),
        hint="Buy your first ships in Shipyards, or press Ready for the suggested fleet.",
        now="Now is the time to buy your first ships: see `/orders`.",
    ),
    ORDERS: Step(
        verbs=(
            *(*MISSIONS, "stance", "join", "detach", "split", "rename", "reserve"),
            *(*YARD_WORK, *_BUYING, *_ALWAYS),
        ),
        examples=("to SYSTEM", "stand off", "scout SYSTEM", "raid SYSTEM", "repair"),
        hint="Send fleets out to take systems. A fleet with no order holds.",
        when="Fleets take orders at the start of a turn.",
        now="Now is the time for this turn's orders: see `/orders`.",
    ),
    BATTLES: Step(
        verbs=("quick_roll", "fight_on", *_ALWAYS),
        examples=("quick roll SYSTEM",),
        hint="Each battle is fought in its own thread. The next turn begins when the last one ends.",
        when="The quick roll is offered once a battle has opened; `battles roll` offers it in advance.",
        now="This turn's battles are still being fought.",
    ),
    OVER: Step(now="The campaign is over."),
}
