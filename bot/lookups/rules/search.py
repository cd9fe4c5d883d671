"""Finding cards by a rule's number, however it is spelled, or by words, typos and all."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from rapidfuzz import fuzz, process
from rapidfuzz.distance import Prefix

from bot.engine.text import fold
from bot.lookups.rules.library import Entry, library

_NUMBER = re.compile(r"\b[a-z]{1,5}[ _.-]{0,3}\d[\d.,]*(?: ?[a-z]\d?\b)?")
_NOISE = re.compile(
    "a|an|and|are|at|by|can|card|do|doe|for|from|how|i|in|is|it|many|much|my|of|on|or|rule|ruling|the|to|what|when"
    "|which|with|work"
)
# How much a word says about a card, by where it stands.
_IN_TITLE, _IN_WORDS, _IN_GAME, _IN_TEXT = 4, 3, 1.5, 1
_IS_TITLE, _IS_NAME = 40, 25  # for a query that is the whole of one
_LEAST_LIKENESS = 79


def number_key(text: str) -> str:
    """The same for `FRJD1.52`, `(frjd 1.52)` and `FRJD-1,52`."""
    return re.sub(r"[\W_]", "", fold(text))


def _words(text: str) -> list[str]:
    found = re.findall(r"[^\W_]+", re.sub(r"[.']", "", fold(text)).replace("+", " plus "))
    stems = [word.removesuffix("s") if len(word) > 3 else word for word in found]
    return [stem for stem in stems if not _NOISE.fullmatch(stem)] or stems


class Index:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._entries = {entry.card.id: entry for entry in entries}
        self._numbers: dict[str, list[tuple[str, Entry]]] = defaultdict(list)
        self._names: dict[str, dict[str, float]] = defaultdict(dict)
        self._weights: dict[str, dict[str, float]] = defaultdict(dict)
        for entry in self._entries.values():
            self._add(entry)
        for cards in self._weights.values():
            rarity = math.log(1 + len(self._entries) / len(cards))
            cards.update({card: weight * rarity for card, weight in cards.items()})
        self._vocabulary, self._all_names = list(self._weights), list(self._names)

    def _add(self, entry: Entry) -> None:
        card = entry.card
        for number in dict.fromkeys(card.numbers):
            self._numbers[number_key(number)].append((number, entry))
        title = card.title.rpartition(": ")[2]  # without the game's name
        body = [card.text, card.credit, card.left_to_players, *(ruling.text for ruling in card.rulings)]
        body += [table.caption for table in entry.tables]
        for weight, texts in (
            (_IN_TEXT, body),
            (_IN_GAME, [entry.game, card.title, card.id]),
            (_IN_WORDS, card.words),
            (_IN_TITLE + 1 / len(_words(title)), [title]),
        ):
            for word in _words(" ".join(texts)):
                self._weights[word][card.id] = weight
        for bonus, names in (
            (_IS_NAME, (*card.words, card.id)),
            (_IS_TITLE, (title, card.title, entry.name)),
        ):
            for name in names:
                self._names["".join(_words(name))][card.id] = bonus

    def numbered(self, query: str) -> list[Entry]:
        """The cards for exactly that number. It may lack its letters (`1.52`), or stand among other words."""
        whole = number_key(query)
        for key in (whole, *(number_key(found[0]) for found in _NUMBER.finditer(fold(query)))):
            if key in self._numbers:
                return [entry for _, entry in self._numbers[key]]
        bare = fold(query).strip("()[] ").rstrip(".").replace(",", ".")
        if not re.fullmatch(r"\d*\.\d\w*", bare):
            return []
        ending = re.compile(rf"[a-z]*_?\.?{re.escape(bare)}")
        return [entry for number, entry in self._every_number() if ending.fullmatch(number.lower())]

    def beginning(self, query: str) -> list[tuple[str, Entry]]:
        """The numbers that begin so, in order."""
        key = number_key(query)
        return [
            pair
            for known in sorted(self._numbers)
            if key and known.startswith(key)
            for pair in self._numbers[known]
        ]

    def nearest_numbers(self, query: str) -> list[str]:
        nearest = process.extract(
            number_key(query), sorted(self._numbers), scorer=Prefix.similarity, limit=3, score_cutoff=2
        )
        return [self._numbers[known][0][0] for known, _, _ in nearest]

    def _every_number(self) -> Iterator[tuple[str, Entry]]:
        return (pair for pairs in self._numbers.values() for pair in pairs)

    def worded(self, query: str) -> list[tuple[float, Entry]]:
        """The cards that have at least half of the words, with their scores, best first."""
        words = _words(query)[:12]
        scores: dict[str, float] = defaultdict(float)
        matched: Counter[str] = Counter()
        for word in words:
            best: dict[str, float] = {}
            for known, likeness in self._spellings(word):
                for card, weight in self._weights[known].items():
                    best[card] = max(best.get(card, 0), weight * likeness)
            matched.update(best.keys())
            for card, score in best.items():
                scores[card] += score
        found = {
            card: score * matched[card] / len(words)
            for card, score in scores.items()
            if 2 * matched[card] >= len(words)
        }
        named: dict[str, float] = {}
        for name, likeness, _ in process.extract(
            "".join(words), self._all_names, scorer=fuzz.ratio, score_cutoff=84
        ):
            for card, bonus in self._names[name].items():
                named[card] = max(named.get(card, 0), bonus * (likeness / 100) ** 4)
        ranked = [(found.get(card, 0) + named.get(card, 0), card) for card in found | named if words]
        return [(score, self._entries[card]) for score, card in sorted(ranked, key=lambda pair: -pair[0])]

    def _spellings(self, word: str) -> Iterator[tuple[str, float]]:
        """The known words that this one could be, or be the start of, and how like it each is."""
        if word in self._weights:
            yield word, 1
        if not word.isalpha():
            return
        if len(word) > 3:
            near = process.extract(word, self._vocabulary, scorer=fuzz.ratio, score_cutoff=_LEAST_LIKENESS)
            yield from (
                (known, (likeness / 100) ** (6 if word in self._weights else 2))
                for known, likeness, _ in near
            )
        if len(word) > 3 or word not in self._weights:
            yield from ((known, 0.6) for known in self._vocabulary if known.startswith(word))


@cache
def index() -> Index:
    return Index(library().values())
