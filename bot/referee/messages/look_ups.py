"""The menu that has a ship's sheet, the status and the rule behind a line each one press away."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby
from typing import NamedTuple

from bot.engine.cards import Card, cards_of
from bot.referee.messages.message import MOST_OPTIONS, Option, Picker, Route, control_id

MOST_RULES = 8
STATUS, SHEET, RULE, MORE, HELP = "status", "sheet", "rule", "more", "help"

_NUMBER = re.compile(r"\b[A-Z]{1,5}[0-9_]{0,2}\.[0-9][0-9A-Z]*")


class _Index(NamedTuple):
    titles: dict[str, str]  # by id
    numbers: dict[str, str]  # the card of each
    terms: dict[str, str]
    pattern: re.Pattern[str]


def _terms(card: Card, game: str) -> list[str]:
    """A card that is one part of a subject, such as `Misfire: set-up`, is found only by its numbers."""
    subject, _, name = card.title.lower().rpartition(": ")
    if subject and card.numbers and not subject.startswith(("star fleet", "full thrust", "a call")):
        return []
    terms = [*re.split(", | and ", name), *(word.lower().removeprefix(f"{game} ") for word in card.words)]
    return [each for term in terms if len(each := term.removeprefix("the ").rstrip("s!")) > 2]


def _any_of(terms: Iterable[str]) -> str:
    """The longest that fits. Grouped by first letter, as `re` tries every alternative at every word."""
    groups = groupby(sorted(terms, key=lambda term: (term[0], -len(term))), key=lambda term: term[0])
    return "|".join(
        f"{re.escape(first)}(?:{'|'.join(re.escape(t[1:]) for t in same)})" for first, same in groups
    )


@cache
def _index(game: str) -> _Index:
    cards = cards_of(game)
    terms = {term: card.id for card in reversed(cards) for term in _terms(card, game)}
    for everywhere in ("turn", "order", "impulse", "plan", "point"):
        terms.pop(everywhere, None)
    return _Index(
        {card.id: card.title for card in cards},
        {number: card.id for card in reversed(cards) for number in card.numbers},
        terms,
        re.compile(rf"\b({_any_of(terms) or '(?!)'})(?:e?s)?\b"),
    )


def rules_behind(game: str, text: str) -> dict[str, str]:
    """The ids and titles of the cards that the text cites or names, those of its first lines first."""
    index, found = _index(game), dict[str, None]()
    for line in text.splitlines():
        for number in _NUMBER.findall(line):
            # C1.41 is on the card for C1.4, or failing that for C1.0.
            wider = [*(number[:end] for end in range(len(number), 2, -1)), number.partition(".")[0] + ".0"]
            found |= dict.fromkeys([index.numbers[each] for each in wider if each in index.numbers][:1])
        found |= dict.fromkeys(index.terms[term] for term in index.pattern.findall(line.lower()))
        if len(found) >= MOST_RULES:
            break
    return {card: index.titles[card] for card in list(found)[:MOST_RULES]}


def menu(
    game: int,
    ships: Sequence[str],
    rules: dict[str, str],
    *,
    status: bool = False,
    how_to: bool = False,
    first: int = 0,
) -> list[Picker]:
    """A row, or none if there is nothing to look up. `first` ships have been offered already."""
    before = [Option(label="Status of the game", value=f"{STATUS}|")] if status else []
    after = [Option(label=f"Rule: {title}", value=f"{RULE}|{card}") for card, title in rules.items()]
    after += [Option(label="How to play, and what the words mean", value=f"{HELP}|")] if how_to else []
    sheets = [Option(label=f"Sheet of {name}", value=f"{SHEET}|{name}") for name in ships[first:]]
    if len(sheets) > (room := MOST_OPTIONS - len(before) - len(after)):
        # A menu with other things in it may list the ships in another order, so the next begins again.
        rest = 0 if before or after else first + room - 1
        sheets[room - 1 :] = [Option(label="Other ships' sheets…", value=f"{MORE}|{rest}")]
    options = [*before, *sheets, *after]
    prompt = "Ships, rules and help…" if how_to else "A ship's sheet…" if sheets else "Rules…"
    return [Picker(prompt=prompt, id=control_id(Route.LOOK_UP, game), options=options)] if options else []
