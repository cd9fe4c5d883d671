"""Dice are a parameter: committed to in advance for a game, or entered by hand from a real table."""

import hashlib
import hmac
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import counted, plain, quote


@dataclass(frozen=True)
class Roll:
    purpose: str
    sides: int
    faces: tuple[int, ...]


class Dice(ABC):
    """A source of rolls that remembers each one, with its purpose."""

    def __init__(self) -> None:
        self.rolls: list[Roll] = []

    def roll(self, count: int, purpose: str, sides: int = 6) -> list[int]:
        faces = self._draw(count, purpose, sides)
        if faces:
            self.rolls.append(Roll(purpose, sides, tuple(faces)))
        return faces

    def d6(self, purpose: str) -> int:
        return self.roll(1, purpose)[0]

    @abstractmethod
    def _draw(self, count: int, purpose: str, sides: int) -> list[int]: ...


def commitment(seed: bytes) -> str:
    """What is published before the first roll."""
    return hashlib.sha256(seed).hexdigest()


class SeededDice(Dice):
    """Each die is HMAC-SHA256(seed, counter), read as a number, modulo its sides."""

    def __init__(self, seed: bytes, counter: int = 0) -> None:
        super().__init__()
        self.seed = seed
        self.counter = counter

    def _draw(self, count: int, purpose: str, sides: int) -> list[int]:
        faces: list[int] = []
        while len(faces) < count:
            number = int.from_bytes(hmac.digest(self.seed, str(self.counter).encode(), "sha256"))
            self.counter += 1
            # Skipping the incomplete last cycle leaves no modulo bias.
            if number < 2**256 - 2**256 % sides:
                faces.append(number % sides + 1)
        return faces


class EnteredDice(Dice):
    """Rolls made on a real table, handed out in order."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self._faces = list(faces)
        self._used = 0

    @classmethod
    def read(cls, text: str) -> "EnteredDice":
        words = re.findall(r"[^\s,;+\[\]()]+", plain(text))
        if not words or not all(re.fullmatch("[0-9]{1,3}", word) for word in words):
            raise Unreadable(f"I cannot read {quote(text)} as dice. List the faces, such as `6,6,4`.")
        return cls(map(int, words))

    def _draw(self, count: int, purpose: str, sides: int) -> list[int]:
        faces = self._faces[self._used : self._used + count]
        self._used += count
        for face in faces:
            if not 1 <= face <= sides:
                raise Unreadable(f"A D{sides} cannot show {face}. List each die, such as `6,6,4`.")
        if len(faces) < count:
            raise Illegal(
                f"Too few dice: you gave {len(self._faces)}, and this needs {self._used} "
                f"({count - len(faces)} more for {purpose})."
            )
        return faces

    def check_spent(self) -> None:
        if self._used < len(self._faces):
            raise Illegal(
                f"Too many dice: you gave {len(self._faces)}, "
                f"and this needs {counted(self._used, 'die', 'dice')}."
            )


def faces_text(faces: Iterable[int]) -> str:
    return ", ".join(map(str, faces))
