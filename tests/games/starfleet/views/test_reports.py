"""What each line of a report says, and its weight."""

import pytest

from bot.engine.actions import DamageUnit, Resign, SetValue
from tests.games.starfleet.board import BASE, Board, duel, misfire


def weights(board):
    return {e.text: e.weight for report in board.reports for e in report.events if not e.working}


def weight_of(board, words):
    [weight] = [weight for text, weight in weights(board).items() if words in text]
    return weight


@pytest.mark.parametrize(("shield", "weight"), [(60, "detail"), (8, "notable"), (2, "decisive")])
def test_a_scratch_is_detail_a_fallen_shield_notable_and_an_internal_decisive(shield, weight):
    board = Board().red("photon FA").blue(at="1018", shields=[shield] * 6).load(fires=[1])
    board.order("fire photon")
    assert weight_of(board.to(2), "Blue takes **8**") == weight


def test_a_miss_is_detail():
    board = duel("photon FA").load(fires=[6])
    board.order("fire photon")
    assert weight_of(board.to(2), "no damage") == "detail"


def test_an_explosion_and_an_exit_are_decisive():
    board = Board().red(at="1002", speed=16).red(name="Lost", at="2020").blue(at="3010")
    board.order("Red disengage")
    board.correct(DamageUnit(unit="Lost", points=500)).next_turn()
    assert [weight_of(board, words) for words in ("Lost explodes", "Red disengages")] == ["decisive"] * 2


def test_a_crippling_by_a_breakdown_s_lost_warp_is_decisive():
    board = duel(breakdown=1).correct(DamageUnit(unit="Red", system="left warp", points=20))
    board.correct(DamageUnit(unit="Red", system="right warp", points=15)).load(breakdown=[6])
    board.order("speed 0; het power 5; het B at 2")
    assert weight_of(board.to(3), "it is **crippled**") == "decisive"


def test_a_crippling_by_the_game_master_is_decisive():
    assert (
        weight_of(duel().correct(DamageUnit(unit="Red", system="excess")), "it is **crippled**") == "decisive"
    )


def test_each_ship_that_leaves_with_a_resigning_side_has_a_decisive_line():
    board = duel()
    board.act("Red", Resign())
    assert weight_of(board, "Red withdraws") == "decisive"


@pytest.mark.parametrize(
    ("weapon", "order", "fired"),
    [
        ("disruptor-22 FA", "arm disruptor with 4; fire disruptor", "1 disruptor (overload) at"),
        ("disruptor-22 FA", "fire disruptor", "1 disruptor at"),
        ("photon FA", "arm photon with 2; fire photon", "1 photon (overload) at"),
        (
            "phaser-1 FA 2",
            "fire phaser-1 1 as phaser-3; fire phaser-1 2",
            "1 phaser-1 (as phaser-3) and 1 phaser-1 at",
        ),
    ],
)
def test_a_salvo_says_how_each_weapon_was_fired(weapon, order, fired):
    board = duel(weapon, target="1017")
    board.order(order)
    assert f"Red fires {fired}" in board.to(2).said()


@pytest.mark.parametrize(
    ("fields", "order", "hit"),
    [
        ({}, "shields off", "(60 boxes left; shields off): **8 internals**"),
        ({}, "shields minimum", "(55 boxes left; shields minimum): **3 internals**"),  # D3.33: 5 boxes
        ({"hull": "asteroid", "shields": [2] * 6}, "speed 0", "(down), its rock stops 3: **3 internals**"),
    ],
)
def test_a_hit_accounts_for_every_point(fields, order, hit):
    board = Board().red("photon FA").blue(at="1018", **fields).load(fires=[1])
    board.order("fire photon")
    board.order(order, "Blue")
    assert f"Blue takes **8** on shield #1 {hit} (" in board.to(2).said()


def test_a_base_that_is_captured_is_not_said_to_be_destroyed():
    board = misfire().correct(SetValue(unit=BASE, what="side", value="Attackers"))
    assert board.state.ending.text == f"**Victory to Attackers**: {BASE} is captured."
