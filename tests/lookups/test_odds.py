import math
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.dice import Dice
from bot.engine.refusals import Refusal
from bot.lookups.dice.reading import read_expression
from bot.lookups.dice.rolling import rolled
from bot.lookups.odds import cost
from bot.lookups.odds.asking import odds
from bot.lookups.odds.chances import chances_of
from bot.lookups.odds.named import NAMES, rolls_to_reach


def answer(typed, at_least=None):
    return odds(typed, at_least)()


def chances(typed):
    [term] = read_expression(typed).rolls
    return chances_of(term, cost.negligible(term))


@pytest.mark.parametrize(
    ("typed", "at_least", "first"),
    [
        ("2d6", 7, "58.3%"),
        ("2D6 >= 7", None, "58.3%"),
        ("3d6", None, "10.5"),
        ("3d6", 3, "100.0%"),
        ("3d6 at least 11", None, "50.0%"),
        ("3d6", 19, "0.0%"),
        ("d6-4", 0, "50.0%"),
        ("-1d6", None, "-3.5"),
        ("3d10 k2;", 20, "2.8%"),  # two or three 10s: 27 + 1 in 1,000
        ("3d6 e6", None, "12.25"),  # 3 x 3.5 x 7/6
        ("3d6e6", None, "12.6"),  # 3 x 3.5 x 6/5
        ("10d6 e6 k8 +4", 12, "100.0%"),
        ("-d20", 20, "0.3%"),
        ("6 beams level 2 screen", None, "2.8"),
        ("4d6kh3", None, "12.24"),
        ("2d20kh1", 20, "9.8%"),
        ("6d6>=4", 6, "1.6%"),
        ("d6!", 7, "16.7%"),
        ("d6!", 500, "<0.1%"),
        ("d6!*1000000", None, "4200000"),
        ("10d10!kh5", 5, "100.0%"),
        ("200d6", None, "700"),
        ("15d100", None, "757.5"),
        ("40 beams", None, "32"),
        ("6 beams screen 2", None, "2.8"),
        ("bobbler", None, "50.0%"),
        ("bobbler duration", 3, "8.3%"),
        ("mad", 3, "97.2%"),
        ("M.A.D. from 11", None, "1"),
        ("turns to charge a wave gun", 2, "83.3%"),
        ("boarding with 3 Marines", None, "70.4%"),
        ("board 3", None, "70.4%"),
        ("3 marines", None, "70.4%"),
        ("boarding", None, "33.3%"),
        ("500 marines", None, ">99.9%"),
        ("HNA against size class 7", None, "50.0%"),
        ("hna vs sc7", None, "50.0%"),
        ("x-lna 7", None, "83.3%"),
        ("HNA size 7 eccm 16", None, "100.0%"),
    ],
)
def test_known_values(typed, at_least, first):
    reply = answer(typed, at_least)
    assert reply.text.startswith(f"**{first}**")
    assert sum(bar.chance for bar in reply.picture.bars) > 0.99
    assert len(reply.picture.bars) <= 61


def test_a_bobbler_holds_half_the_time_for_four_fifths_of_a_turn():
    assert chances("bobbler")[0] == Fraction(1, 2)
    assert "0.8 turns" in answer("bobbler").text


def test_a_mad_total_reaches_twelve():
    turns = rolls_to_reach(12)
    assert (turns[2], turns[3], sum(turns.values())) == (Fraction(1, 36), Fraction(25, 72), 1)
    assert "roll 3: 34.7%" in answer("MAD").text


@pytest.mark.parametrize("name", NAMES)
def test_every_name_that_is_offered_is_answered(name):
    assert "%" in answer(name).text


def test_the_chart_marks_just_what_was_asked_for():
    marked = [bar for bar in answer("10d100", 600).picture.bars if bar.marked]
    assert marked[0].label == "600"
    assert sum(bar.chance for bar in marked) == pytest.approx(0.152, abs=0.002)


class Path(Dice):
    """Gives these faces, then says which die it lacks."""

    class Ended(Exception):
        pass

    def __init__(self, faces):
        super().__init__()
        self.faces = list(faces)

    def _draw(self, count, purpose, sides):
        if len(self.faces) < count:
            raise self.Ended(sides)
        drawn, self.faces = self.faces[:count], self.faces[count:]
        return drawn


def by_rolling(term, least=Fraction(1, 20_000)):
    """Every way that `/roll` could go, down to a least chance; and the chance of those left out."""
    found, paths = Counter(), [((), Fraction(1))]
    while paths:
        faces, chance = paths.pop()
        try:
            found[math.floor(rolled(term, Path(faces)).value)] += chance
        except Path.Ended as ended:
            [sides] = ended.args
            paths += [
                ((*faces, face + 1), chance / sides) for face in range(sides) if chance / sides >= least
            ]
    return found, 1 - sum(found.values())


@pytest.mark.parametrize(
    "typed",
    [
        "3d4kh2",
        "3d4kl1",
        "4d3dl1dh1",
        "2d4ro1",
        "2d4rr<3",
        "2d4!",
        "d4!>2",
        "2d4!kh2",
        "2d4!dl1",
        "2d4ro1e4",
        "2d4ra4",
        "2d4 e3",
        "2d4 e kh2",
        "2d3 e1 dl1",
        "2d4 r1 e4 t3",
        "4d3km2",
        "3d4 tl2 ds1",
        "3d4 t3 ds4 f1",
        "2d4 rg3",
        "+d4+1",
        "2d3ra>0",
        "2d4ra4kh2",
        "3d4mi2ma3",
        "3d4p1",
        "3d4k>2",
        "3d4>=3",
        "3d4kh2<=2",
        "2d4e4>=3",
        "3d4t3f1",
        "2dF",
        "d4/d3+d2/2",
        "d4*d3-d2",
        "d6%d3",
        "d6//2",
        "d4+d4>=6",
        "0d4kh1",
        "2b",
        "2bs2",
        "bobbler+1",
    ],
)
def test_the_odds_are_those_of_the_roll(typed):
    [term] = read_expression(typed).rolls
    exact, (found, unexplored) = chances(typed), by_rolling(term)
    assert unexplored < 0.07
    slack = 1e-5 * cost.is_endless(term)
    for total in exact.keys() | found.keys():
        assert -slack <= exact.get(total, 0) - found[total] <= unexplored + slack


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *(
            (typed, "too much work")
            for typed in [
                "30d100",
                "1000d6",
                "d1000000",
                "d1000*d1000",
                "100d100kh50",
                "2d1000kh1",
                "d1000!>1",
                "50d6!kh25",
                "1000b",
                "d500/d500",
            ]
        ),
        ("d6/(d6-1)", "zero"),
        ("d1!", "never stop"),
        ("d6; d6", "one roll"),
        ("mad 12", "full at 12"),
        ("0 marines", "1 to 500"),
        ("hna 8", "1 to 7"),
        ("3 marins", "or as a name"),
        ("3.5 marines", "or as a name"),
        ("mad from -3", "or as a name"),
    ],
)
def test_refusals(typed, cause):
    with pytest.raises(Refusal, match=cause):
        answer(typed)


def test_too_much_work_is_refused_before_any_is_done():
    with pytest.raises(Refusal):
        odds("30d100", None)


pools = st.builds(
    "{}d{}{}{}{}".format,
    st.integers(0, 3),
    st.sampled_from([1, 2, 6, "F"]),
    st.sampled_from(["", "", "ro1", "rr1", "!", "ra1", "e<2", "mi3", "ma0", "mi9ma2", "p2", " e", " e1"]),
    st.sampled_from(["", "", "kh1", "dl1", "k>1"]),
    st.sampled_from(["", "", "", ">=2", "t2f1"]),
)
expressions = st.recursive(
    pools | st.sampled_from(["0", "2", "-3", "0.5", "1b", "bobbler"]),
    lambda inner: st.builds(
        "({}){}({})".format, inner, st.sampled_from(["+", "-", "*", "/", "//", "%", ">"]), inner
    ),
    max_leaves=3,
)


@settings(max_examples=150)
@given(expressions)
def test_any_expression_is_refused_or_has_chances_that_sum_to_one(typed):
    try:
        found = chances(typed)
    except Refusal:
        return
    assert sum(found.values()) == 1
    assert answer(typed, 2).text.startswith("**")


def test_an_accelerators_conditions_come_in_any_order():
    usual = odds("HNA size 7 ecm 6 eccm 2", None)().text
    assert odds("HNA eccm 2 ecm 6 against size 7", None)().text == usual != odds("HNA size 7", None)().text
