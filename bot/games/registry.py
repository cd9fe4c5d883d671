"""The games that the bot referees, and their scenarios."""

from functools import cache
from typing import Any

from bot.engine.files import field_of, shipped, validated
from bot.engine.refusals import Unreadable
from bot.engine.scenarios import Scenario
from bot.engine.text import find, fold
from bot.engine.theatre import Theatre
from bot.engine.wargame import AnyWargame
from bot.games.acta.play.theatre import ConvoyTheatre
from bot.games.acta.ruleset import CallToArms
from bot.games.fullthrust.play.theatre import FullThrustTheatre
from bot.games.fullthrust.ruleset import FullThrust
from bot.games.starfleet.play.theatre import StarFleetTheatre
from bot.games.starfleet.ruleset import StarFleet
from bot.games.starmap.ruleset import STAR_MAP

_GAMES: list[AnyWargame] = [
    CallToArms(),
    FullThrust(),
    StarFleet(),
]

FIRST_GAME = "first-contact"  # the scenario that a newcomer is offered

RULESETS = {ruleset.id: ruleset for ruleset in _GAMES}
_ALSO_CALLED = {fold(ruleset.title): ruleset for ruleset in _GAMES} | {
    "sfb": RULESETS[StarFleet.id],
    "ft": RULESETS[FullThrust.id],
    "a call to arms": RULESETS[CallToArms.id],
}
# A star map is played like the others, but has no ships or scenarios of its own.
EVERY_RULESET: dict[str, AnyWargame] = {**RULESETS, STAR_MAP.id: STAR_MAP}
THEATRES: dict[str, Theatre] = {
    CallToArms.id: ConvoyTheatre(),
    FullThrust.id: FullThrustTheatre(),
    StarFleet.id: StarFleetTheatre(),
}


def ruleset_of(document: Any) -> AnyWargame:
    """The game that a file names. The Full Thrust Ship Builder's files name none."""
    game = field_of(document, "game") or "fullthrust"
    if not isinstance(game, str):
        raise Unreadable(f"`game` must be one of {', '.join(RULESETS)}, in quotes.")
    return _ALSO_CALLED.get(fold(game)) or find(game, RULESETS, "`game`")


def read_scenario(document: Any) -> Scenario:
    ruleset = ruleset_of(document)
    scenario: Scenario = validated(ruleset.scenario_type, document, "Scenario")
    return scenario.model_copy(update={"game": ruleset.id})


@cache
def scenarios() -> dict[str, Scenario]:
    return {name: read_scenario(document) for name, document in shipped("scenarios")}
