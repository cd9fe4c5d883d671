"""What a newcomer to each game is told: how to play it, what its words mean, and the steps of a first game."""

import re
from collections.abc import Collection
from functools import cache

from pydantic import BaseModel

from bot.engine.files import shipped
from bot.games.registry import FIRST_GAME, RULESETS
from bot.referee.messages.message import Control, Route, button

MAP = "[map]"  # stands for a message's map, where words are looked for


class Word(BaseModel, frozen=True, extra="forbid"):
    seen: re.Pattern[str]  # it matters once a message has this
    means: str
    asked: list[str]  # what `/help` finds it by


class Lesson(BaseModel, frozen=True, extra="forbid"):
    step: re.Pattern[str]  # of the decision's prompt
    says: str
    standing: re.Pattern[str] = re.compile("")  # of the spectators' status, so that it gives nothing away
    again: bool = False  # it is given whenever no earlier one applies


class FirstGame(BaseModel, frozen=True, extra="forbid"):
    button: str
    scenario: str
    side: str
    lessons: list[Lesson]

    def lesson(self, prompt: str, status: str, given: Collection[str]) -> str:
        due = (each for each in self.lessons if each.step.search(prompt) and each.standing.search(status))
        return next((each.says for each in due if each.again or each.says not in given), "")


class Glossary(BaseModel, frozen=True, extra="forbid"):
    asked: list[str]
    # By the names under which it is stored that a person was told, the most needed first.
    words: dict[str, Word]


class Primer(Glossary, frozen=True, extra="forbid"):
    how_to_play: str
    first_game: FirstGame


@cache
def glossaries() -> dict[str, Glossary]:
    """The battle games' and the star map's, which has no first game."""
    return {
        game: (Primer if game in RULESETS else Glossary).model_validate(each)
        for game, each in shipped("primers")
    }


@cache
def primers() -> dict[str, Primer]:
    """By game, the simplest first."""
    found = ((game, each) for game, each in glossaries().items() if isinstance(each, Primer))
    return dict(sorted(found, key=lambda each: each[1].first_game.scenario != FIRST_GAME))


def first_game_button(game: str) -> Control:
    return button(primers()[game].first_game.button, Route.FIRST_GAME, game, style="go")


def first_games() -> list[Control]:
    return [first_game_button(game) for game in primers()]
