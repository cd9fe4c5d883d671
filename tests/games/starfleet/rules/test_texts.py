"""Every numbered rule on the Accelerator's and the Wanderers' cards is enforced, and has a test named after it."""

import re
from pathlib import Path

import pytest

from bot.engine.actions import DamageUnit
from tests.games.starfleet.board import Board, duel
from tests.games.starfleet.model.test_files import cards_of

OURS = re.compile(r"\w*JD1\.")
CARDS = [card for card in cards_of("starfleet") if any(map(OURS.match, card.numbers))]
# These have a title and no rule of their own.
TITLES = {f"FRJD1.{n}" for n in (1, 2, 3, 39, 4, 5, 6)} | {
    "XFRJD1.1",
    "XFRJD1.2",
    "RJD1.1D",
    "RJD1.1E",
    "RJD1.1F",
}
NAMES = {
    name
    for path in Path(__file__).parents[1].rglob("test_*.py")
    for name in re.findall(r"def test(_\w+)\(", path.read_text("utf-8"))
}


@pytest.mark.parametrize("number", sorted({number for card in CARDS for number in card.numbers} - TITLES))
def test_each_rule_has_a_test_named_after_it(number):
    assert any(f"_{number.lower().replace('.', '_')}_" in f"{name}_" for name in NAMES)


def test_nothing_of_theirs_is_left_to_the_players_but_the_amc():
    partly = [card for card in cards_of("starfleet") if card.enforced != "bot"]
    theirs = [
        c.id for c in partly if c.id.startswith(("accelerator", "wanderer")) or OURS.search(c.left_to_players)
    ]
    assert theirs == ["accelerator-amc"]


@pytest.mark.parametrize(("mode", "usual", "gain"), [("", 4, 1), ("overheat", 8, 2)])
def test_frjd1_16_a_legendary_weapons_officer_tightens_the_round_s_turns(mode, usual, gain):
    board = duel("MNA FA", legendary_weapons_officer=True)
    board.order(f"fire MNA {mode}")
    assert board.to(2).seekers[0].turn_mode == usual - gain


@pytest.mark.parametrize("order", ["board", "raid"])
def test_frjd1_44_no_transporter_can_touch_a_round(order):
    board = Board().red("MNA FA").blue(boxes={"transporter": 2})
    board.order("fire MNA")
    [round_] = board.to(8).seekers
    assert board.refused(f"{order} #{round_.id}", "Blue")
    assert board.to(12).shields_lost("Blue") == {1: 24 - 10}


def test_rjd1_1b4_the_rock_does_not_stop_transporters_and_never_wears_out():
    board = Board().red(boxes={"transporter": 2}).blue(at="1018", hull="asteroid", shields=[0] * 6)
    for _ in range(3):
        board.correct(DamageUnit(unit="Blue", points=20))
    assert board["Blue"].lost == {"cargo": 3 * 10}
    board.order("block off", "Blue")
    board.order("board Blue confirm")
    assert board.to(3)["Blue"].troops.visitors["Red"].marines == 2
