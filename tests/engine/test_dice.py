import hashlib
import hmac
from collections import Counter

import pytest

from bot.engine.dice import EnteredDice, Roll, SeededDice
from bot.engine.refusals import Refusal


def test_a_die_is_the_hmac_of_its_counter():
    expected = [int(hmac.new(b"s", b"%d" % n, hashlib.sha256).hexdigest(), 16) % 6 + 1 for n in range(20)]
    assert SeededDice(b"s").roll(20, "test") == expected


def test_dice_carry_on_from_a_stored_counter():
    first = SeededDice(b"s")
    faces = first.roll(3, "a") + SeededDice(b"s", first.counter).roll(3, "b")
    assert faces == SeededDice(b"s").roll(6, "c")


def test_faces_are_even():
    counts = Counter(SeededDice(b"even").roll(6000, "test"))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # p = 0.001 at five degrees of freedom


@pytest.mark.parametrize("typed", ["6,6,4", "6 6 4", " 6, 6; 4 ", "[6, 6, 4]", "６，６，４"])
def test_entered_dice_are_read_as_typed(typed):
    dice = EnteredDice.read(typed)
    dice.roll(3, "test")
    assert dice.rolls == [Roll("test", 6, (6, 6, 4))]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("6", "needs 2"), ("1 2 3", "needs 2 dice"), ("7,1", "cannot show 7"), ("66", "66"), ("six", "six")],
)
def test_wrong_dice_are_refused_with_the_cause(typed, cause):
    def roll_two():
        dice = EnteredDice.read(typed)
        dice.roll(2, "test")
        dice.check_spent()

    with pytest.raises(Refusal, match=cause):
        roll_two()
