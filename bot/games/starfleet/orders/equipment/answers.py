"""Standing answers, which are given once and take the place of a stop."""

from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.orders import Answer
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk
from bot.games.starfleet.orders.equipment.subject import Subject
from bot.games.starfleet.rules.combat.at_will import FURTHEST_AT_WILL
from bot.games.starfleet.rules.energy import shuttles
from bot.games.starfleet.rules.terrain.feature import check_works

verbs = Verbs()

OVERLOAD_RANGE = 8
ANSWERS: dict[Answer, str] = {
    "ask": "stops play when a big seeker nears",
    "turn away": "turns away from a big seeker",
    "weasel": "keeps a weasel charged, and brakes and launches it at a big seeker",
    "carry on": "holds its course and shoots at a big seeker",
}


@verbs.unit("_ON_SEEKER ANSWER")
def on_seeker(desk: Desk, ship: Ship, answer: Answer) -> str:
    if answer == "weasel" and not shuttles(ship):
        raise Illegal(
            f"{ship.shown} has no shuttle left to make a weasel of (J3.1). Try `on seeker turn away`."
        )
    if answer == "weasel":
        check_works(desk.battle.terrain, "shuttle")
    if answer == "turn away" and ship.is_base:
        raise Illegal(f"{ship.shown} is a base, and cannot turn away. Try `on seeker weasel`.")
    ship.plan.on_seeker = answer
    return f"**{ship.shown} {ANSWERS[answer]}**, from now on."


@verbs.unit("_HOLD_FOR (_RANGE? NUMBER | OVERLOAD_RANGE | AUTO)")
def hold_for(desk: Desk, ship: Ship, hexes: int | None) -> str:
    if hexes is not None and not 0 <= hexes <= FURTHEST_AT_WILL:
        raise Illegal(f"A ship can hold its fire for a range from 0 to {FURTHEST_AT_WILL}, not {hexes}.")
    ship.plan.hold_for, ship.plan.at_will = hexes, True
    if hexes is None:
        return f"**{ship.shown} fires each weapon at its usual range.**"
    return f"**{ship.shown} holds its direct fire for range {hexes}**, and fires it there, from now on."


SUBJECT = Subject(
    verbs,
    terminals=r"""
_ON_SEEKER.2: /on (a )?seekers?\b/
ANSWER: /ask|turn away|weasel|carry on/
_HOLD_FOR.3: /hold (fire )?for\b/
OVERLOAD_RANGE: /overload( range)?/
""",
    types={"OVERLOAD_RANGE": lambda typed: OVERLOAD_RANGE},
)
