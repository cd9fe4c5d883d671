"""Rule cards: our own words for a rule, kept in `assets/rules/<game>/*.toml` as `[[cards]]`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from bot.engine.files import FileModel, shipped, validated


@dataclass(frozen=True)
class RuleTable:
    """Built from the data that the rules themselves use. Keep a row to about 36 characters, for phones."""

    caption: str
    header: Sequence[str]
    rows: Sequence[Sequence[object]]


class Ruling(FileModel):
    """Our reading of a gap in the text (`ruling`), or something that we had to make up (`house`)."""

    kind: Literal["ruling", "house"] = "ruling"
    text: str


class Card(FileModel):
    id: str = Field(pattern="^[a-z0-9-]{1,40}$")  # unique across all games
    title: str
    credit: str  # the rule's author, or its game
    text: str
    numbers: tuple[str, ...] = ()  # the numbered rules that it covers, such as FRJD1.52
    words: tuple[str, ...] = ()  # other names that people search for
    tables: tuple[str, ...] = ()  # keys of the game's `tables()`
    rulings: tuple[Ruling, ...] = ()
    enforced: Literal["bot", "partly", "players"] = "bot"
    left_to_players: str = ""  # what the bot does not do, unless `enforced` is "bot"
    related: tuple[str, ...] = Field((), max_length=5)


class _Deck(FileModel):
    cards: tuple[Card, ...]


def cards_of(game: str) -> list[Card]:
    return [card for name, deck in shipped("rules", game) for card in validated(_Deck, deck, name).cards]
