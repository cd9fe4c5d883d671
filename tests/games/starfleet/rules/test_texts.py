"""Every numbered rule on the Accelerator's and the Wanderers' cards is enforced, and has a test named after it."""

import re
from pathlib import Path

import pytest

from bot.engine.actions import DamageUnit, MoveUnit
from tests.games.starfleet.board import Board, duel
from tests.games.starfleet.rules.test_files import cards_of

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


def test_frjd1_132_a_hasty_repair_overheats_at_its_original_cost():
    board = duel("MNA FA").correct(DamageUnit(unit="Red", system="MNA"))
    board.order("repair MNA as LNA")
    board.next_turn().order("arm MNA with 2; fire MNA overheat")
    assert (board.to(2).seekers[0].turn_mode, board["Red"].stores.reserve_warp) == (8, 6 - 1)


def test_frjd1_22_any_power_holds_it():
    board = duel("MNA FA", boxes={"left_warp": 0, "right_warp": 0, "apr": 6})
    assert board.next_turn(2).gun("Red", "MNA").energy == 6


@pytest.mark.parametrize(("target", "tracks"), [("1005", True), ("1004", False)])
def test_frjd1_311_low_power_loses_a_target_that_gets_beyond_15(target, tracks):
    board = duel("HNA FA")
    board.order("fire control low; fire HNA")
    board.to(3).correct(MoveUnit(unit="Blue", to=target))
    assert bool(board.next_turn().shields_lost("Blue")) == tracks


def test_frjd1_311_a_round_keeps_its_target_when_its_ship_takes_another():
    board = duel("HNA FA").blue(at="1112", name="Other")
    board.order("fire HNA at Blue")
    board.to(3).order("target Other")
    assert (board.to(12).shields_lost("Blue"), board.shields_lost("Other")) == ({1: 48 - 10}, {})


def test_frjd1_312_it_can_strike_a_drone():
    board = Board().red("LNA FA").blue("rack-A").load(to_hit=[1])
    board.order("fire rack", "Blue")
    board.to(2).order("fire LNA at #3")
    assert "drone #3 is destroyed" in board.next_turn().said()
    assert not board.shields_lost("Red")


@pytest.mark.parametrize(
    ("moves", "tracks"),
    [
        ({"Red": "1080", "#3": "1050", "Blue": "1084"}, True),
        ({"Red": "1080", "#3": "1050", "Blue": "1087"}, False),  # the round, from its target
        ({"Red": "1080", "#3": "1043", "Blue": "1060"}, False),  # the round, from its ship
        ({"Red": "1080", "#3": "1050", "Blue": "1044"}, False),  # the ship, from the target
    ],
)
def test_frjd1_341_each_of_the_three_ranges_of_35(moves, tracks):
    board = Board(map={"rows": 99}).red("HNA FA", at="1080").blue(at="1060")
    board.order("fire HNA")
    board.to(3)
    for unit, at in moves.items():
        board.correct(MoveUnit(unit=unit, to=at))
    assert (board.to(4).seekers[0].target is not None) == tracks


def test_frjd1_372_an_ordinary_drone_does_its_whole_warhead_to_a_round():
    board = Board().red("HNA FA", at="1030").blue("rack-A")
    board.order("fire HNA")
    board.to(13).order("fire rack at #3", "Blue")
    assert board.to(22).shields_lost("Blue") == {1: 48 - 20 - 12 // 2}


def test_xfrjd1_111_each_box_of_an_x_hna_holds_8():
    board = duel("X-HNA FA").correct(DamageUnit(unit="Red", system="X-HNA"))
    board.order("fire X-HNA")
    assert board.to(12).shields_lost("Blue") == {1: 4 * 8 - 10}


def test_rjd1_1c3_rjd1_1c5_reserve_warp_gets_an_asteroid_ship_round_neither_limit():
    assert "RJD1.1C3" in duel(hull="asteroid", speed=4).to(10).refused("accelerate to 10")
    board = duel(hull="asteroid")
    board.order("speed 1 reverse")
    assert "RJD1.1C5" in board.to(10).refused("accelerate to 2")
