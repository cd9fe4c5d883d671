"""Every game's rule cards, each with its tables."""

from dataclasses import dataclass
from functools import cache

from bot.engine.cards import Card, RuleTable, cards_of
from bot.games.registry import EVERY_RULESET


@dataclass(frozen=True)
class Entry:
    card: Card
    game: str  # its title
    tables: tuple[RuleTable, ...]

    @property
    def short_game(self) -> str:
        """Without a subtitle."""
        return self.game.partition(":")[0]

    @property
    def name(self) -> str:
        """Plain text that tells it from the other games' cards."""
        title = self.card.title
        return title if self.short_game in title else f"{title} ({self.short_game})"


@cache
def library() -> dict[str, Entry]:
    """By card id."""
    entries = {}
    for ruleset in EVERY_RULESET.values():
        tables = ruleset.tables()
        for card in cards_of(ruleset.id):
            entries[card.id] = Entry(card, ruleset.title, tuple(tables[key] for key in card.tables))
    return entries
