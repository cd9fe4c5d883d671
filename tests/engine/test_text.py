import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.numbers import percent, read_amount, read_distance, round_half_up, show
from bot.engine.refusals import Ambiguous, Unreadable
from bot.engine.text import checked_name, escape, find, listing, parts, unused_name

SHIPS = {"Kra'Vak": 1, "Valiant": 2, "Valiant II": 3, "Vengeance": 4}


@pytest.mark.parametrize(
    ("typed", "ship"),
    [("Kra’Vak", 1), ("valiant", 2), (" VALIANT\u00a0 ii", 3), ("ven", 4), ("Ｖａｌｉａｎｔ", 2)],
)
def test_a_name_is_found_however_it_is_typed(typed, ship):
    assert find(typed, SHIPS, "ship") == ship


def test_a_name_that_could_be_two_is_not_guessed():
    with pytest.raises(Ambiguous, match="Valiant or Valiant II"):
        find("val", SHIPS, "ship")


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(Unreadable, match="Did you mean Vengeance"):
        find("Vengence", SHIPS, "ship")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("*Hood*", r"\*Hood\*"),
        ("@everyone", r"\@everyone"),
        ("[x](http://a.example)", r"\[x\](http\://a.example)"),
        ("a`b", r"a\`b"),
        ("<t:0>", r"\<t:0\>"),
        ("1. Fleet", r"1\. Fleet"),
        ("# Big", r"\# Big"),
        (":skull:", r"\:skull:"),
        ("Hood: 2", "Hood: 2"),
    ],
)
def test_markdown_in_a_name_is_escaped(name, shown):
    assert escape(name) == shown


@given(st.text())
def test_an_escaped_name_reads_as_typed(name):
    assert re.sub(r"\\(.)", r"\1", escape(name)) == " ".join(name.split())


@pytest.mark.parametrize("name", ["", " \u200b ", "x" * 41])
def test_an_empty_or_long_name_is_refused(name):
    with pytest.raises(Unreadable):
        checked_name(name)


def test_a_name_keeps_its_joiners():
    assert checked_name(" 🏴\u200d☠️\x00 ") == "🏴\u200d☠️"


def test_a_taken_name_is_numbered_within_the_limit():
    assert unused_name("Hood", ["hood", "Hood 2"]) == "Hood 3"
    assert unused_name("x" * 40, ["x" * 40]) == "x" * 38 + " 2"


def test_a_long_listing_is_cut_short():
    assert listing("abcde", most=3) == "a, b, c and 2 more"


@pytest.mark.parametrize(
    "typed", ["1.25", "1,25", "5/4", "1 1/4", "1-1/4", "1¼", "1 ¼", " 1.250 ", "1 1 / 4", "1,250"]
)
def test_amounts_are_read_exactly(typed):
    assert read_amount(typed, "energy") == Fraction(5, 4)


@pytest.mark.parametrize("typed", ["-1", "−1", "1/0", "nan", "1e9", "four", "1.2.3", "9" * 50, "1,000"])
def test_an_amount_that_is_not_one_is_refused(typed):
    with pytest.raises((Unreadable, Ambiguous), match="energy"):
        read_amount(typed, "energy")


@pytest.mark.parametrize(
    "typed", ["7.5", '7.5"', "7½”", "7.5″", "7.5 MU", "7 1/2 inches", "7.5in.", "7,5 hexes"]
)
def test_a_distance_may_have_its_unit(typed):
    assert read_distance(typed, "a range") == Fraction(15, 2)


@given(st.fractions(0, 1000, max_denominator=999))
def test_a_shown_amount_reads_back_the_same(amount):
    assert read_amount(show(amount), "energy") == amount


def test_halves_round_up():
    assert [round_half_up(Fraction(n, 2)) for n in (1, 3, 5)] == [1, 2, 3]


def test_only_the_certain_and_the_impossible_are_shown_so():
    chances = [0, Fraction(1, 10**6), Fraction(19, 27), 1 - Fraction(1, 10**6), 1]
    assert list(map(percent, chances)) == ["0.0%", "<0.1%", "70.4%", ">99.9%", "100.0%"]


def test_a_line_that_is_longer_than_a_message_loses_no_word():
    text = "Your ships: " + ", ".join(f"Harrier {number}" for number in range(400))
    pieces = parts(text, 2000)
    assert max(map(len, pieces)) <= 2000
    assert " ".join(pieces) == text


def test_a_blank_line_is_never_a_message_of_its_own():
    assert parts("Ajax\n\n", 4) == ["Ajax"]
    assert parts("Ajax\n\nPike", 4) == ["Ajax", "Pike"]


@given(st.text("ab \n", max_size=60), st.integers(1, 9))
def test_parts_fit_and_lose_only_spaces(text, room):
    pieces = parts(text, room)
    assert max(map(len, pieces)) <= room
    assert "".join("".join(pieces).split()) == "".join(text.split())
