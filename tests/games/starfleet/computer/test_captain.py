"""The computer opponent."""

import pytest

from bot.games.registry import scenarios
from bot.games.starfleet.computer import captain
from bot.games.starfleet.computer.imagination import as_known
from bot.referee.selfplay.games import play_game
from tests.benchmarks.starfleet import crowd
from tests.games.starfleet.board import SCENARIOS, Board


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_computer_beats_a_random_player(name):
    played = play_game(scenarios()[name], ["computer", "random"], seed=1)
    assert [played.players[side] for side in played.winners] == ["computer"]


def orders_against(at, *weapons, **fields):
    board = Board(options={"year": 185, "intelligence": True}, map={"rows": 99})
    board.red("photon FA 4", "phaser-1 FX 4", at="1060", speed=12, boxes={"transporter": 3})
    board.blue(*weapons, at=at, **fields)
    view = board.next_turn().view("Red")
    return as_known(view.known, "Red").units[2], board.rules.computer(view)


def test_it_does_not_read_a_sheet_that_intelligence_has_not_shown():
    light = {"shields": [3] * 6, "boxes": {"cargo": 1}, "bpv": 900, "turn_mode": "A"}
    assert orders_against("1008", "photon FA 8") == orders_against("1008", "phaser-3", **light)
    seen, _ = orders_against("1042", "phaser-3", **light)
    assert (seen.shields, [mount.type for mount in seen.mounts]) == ([3] * 6, ["phaser-3"])


def test_a_large_fleet_is_given_its_orders_at_one_go_from_three_imagined_turns_of_its_front_line(monkeypatch):
    board, imagined = crowd(12), []

    def outcome(battle, seat, drafts, urgency):
        imagined.append((len(battle.active()), len(battle.small_units())))
        return 10 * len(imagined)

    monkeypatch.setattr(captain, "outcome", outcome)
    [orders] = board.rules.computer(board.view("Blue"))
    assert imagined == [(16, 48)] * 3
    board.act("Blue", orders)
    assert {ship.form.speed for ship in board.state.active("Blue")} == {8}
