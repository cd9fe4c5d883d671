"""Every game's rule cards, each with its tables."""

from dataclasses import dataclass
from functools import cache

from bot.engine.cards import Card, RuleTable, cards_of
from bot.games.registry import RULESETS


@dataclass(frozen=True)
class Entry:
    card: Card
    game: str  # its title
    tables: tuple[RuleTable, ...]

    @property
    def name(self) -> str:
        """Plain text that tells it from the other games' cards."""
        return self.card.title if self.game in self.card.title else f"{self.card.title} ({self.game})"


@cache
def library() -> dict[str, Entry]:
    """By card id."""
    entries = {}
    for ruleset in RULESETS.values():
        tables = ruleset.tables()
        for card in cards_of(ruleset.id):
            entries[card.id] = Entry(card, ruleset.title, tuple(tables[key] for key in card.tables))
    return entries
