"""Units' names inside typed orders. A name may hold any words and marks, so it is found before the grammar runs."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from bot.engine.battles.state import AnyBattle, Unit
from bot.engine.text import fold

_NUMBER = re.compile(r"#[0-9]+(?![^ :,;])")
_ENDS = re.compile(r"$|[ :,;.`]")


def folded(text: str) -> str:
    return fold(re.sub("[¼-¾⅐-⅞]", r" \g<0>", text))  # or folding would read 1¼ as 11/4


_folded_name = lru_cache(1024)(folded)  # every order reads them all


class UnitNames:
    """`before` matches the words that a name can follow. `reserved` matches what the grammar itself reads there."""

    def __init__(self, battle: AnyBattle, before: re.Pattern[str], reserved: re.Pattern[str]) -> None:
        self._battle, self._before, self._reserved = battle, before, reserved

    @cached_property
    def _units(self) -> dict[str, Unit]:
        units = {_folded_name(unit.name): unit for unit in self._battle.nameable()}
        return {f'"{name}"': unit for name, unit in units.items()} | units

    @cached_property
    def _longest(self) -> int:
        return max(map(len, self._units), default=0)

    def at(self, text: str, start: int = 0) -> list[tuple[Unit, int]]:
        """The whole names that begin there, longest first, each with where it ends."""
        ends = (end.start() for end in _ENDS.finditer(text, start + 1, start + self._longest + 1))
        near = [end for end in ends if end - start <= self._longest]
        return [(unit, end) for end in reversed(near) if (unit := self._units.get(text[start:end]))]

    def split(self, line: str) -> Iterator[str]:
        """At each semicolon that is not part of a name."""
        while ";" in line:
            cut = line.index(";")
            for start in [0, *(word.end() for word in self._before.finditer(line))]:
                found = self.at(line, start) if start <= cut and not _NUMBER.match(line, start) else []
                if found and found[0][1] > cut:
                    cut = line.find(";", found[0][1])
            if cut < 0:
                break
            yield line[:cut]
            line = line[cut + 1 :].lstrip()
        yield line

    def spellings(self, text: str) -> Iterator[str]:
        """With `#3` for each name: first sparing those that the grammar reads itself, and last as it was typed."""
        yield self._numbered(text, spare=True)
        yield self._numbered(text, spare=False)
        yield text

    def _numbered(self, text: str, *, spare: bool) -> str:
        done = 0
        while word := self._before.search(text, done):
            done = word.end()
            spared = spare and (_NUMBER.match(text, done) or self._reserved.match(text, done))
            if not spared and (found := self.at(text, done)):
                unit, end = found[0]
                text = f"{text[:done]}#{unit.id}{text[end:]}"
        return text
