from random import Random

import pytest

from bot.engine.actions import Orders, Ready
from bot.engine.panels import Menu, OrderForm
from bot.engine.refusals import Refusal
from bot.referee.selfplay.games import order_at_random
from tests.games.starmap.board import Board


def busy():
    board = Board().fleet("Red", "Van", "Ash", "Cruiser", "Frigate").fleet("Red", "Rear", "Ash", "Frigate")
    board.fleet("Red", "Far", "Dell", "Sloop", holds=True).fleet(
        "Blue", "Guard", "Elm", "Titan", "Small decoy"
    )
    board.unit("Van1").wear = board.unit("Van1").wear.model_copy(update={"hull": 9, "stores": 1})
    return board


def pages(board, seat):
    found, queue = {}, [""]
    for name in queue:
        if name not in found:
            found[name] = board.panel(seat, name)
            queue += [press.page for press in found[name].presses() if not press.order]
    return found


def test_every_verb_but_those_with_names_has_a_control_and_a_second_press_changes_nothing():
    board, verbs = busy(), set()
    start = board.state
    for order in {press.order for page in pages(board, "Red").values() for press in page.presses()} - {""}:
        board.state, text = start, f"{order} confirm" if "sell" in order else order
        board.act("Red", Orders(text=text))
        once = board.saved
        try:
            board.act("Red", Orders(text=text))
        except Refusal:
            assert "join" in order  # that fleet is no more
        assert order == "suggest" or board.saved == once, order
        verbs.add(next(word for word in order.split() if word[0] != "#" and word != "all"))
    wanted = "to hold scout raid fight stand withdraw join detach reserve repair rearm refit sell build ally battles"
    assert verbs >= set(wanted.split())


def form(panel, label):
    items = (item for row in panel.rows if not isinstance(row, Menu) for item in row)
    return next(item for item in items if isinstance(item, OrderForm) and item.label == label)


def test_one_form_moves_every_fleet_and_another_splits_one():
    board = busy()
    van, rear, far = (board.unit(name).id for name in ("Van", "Rear", "Far"))
    answers = {"Rear": [f"#{rear} to #1"], "Far": [f"#{far} raid #4"]}
    board.order("Red", ";".join(form(board.panel("Red"), "Move fleets").orders(answers)))
    answers = {"These ships": [f"#{board.unit('Van2').id}"], "Go as a new fleet": ["to #2"]}
    board.order("Red", ";".join(form(board.panel("Red", f"f{van}"), "Split").orders(answers)))
    assert [fleet.mission for fleet in board.state.fleets("Red")] == ["hold", "move", "raid", "move"]


def test_ready_warns_of_a_stronger_enemy_that_has_been_seen():
    board = busy().turn()
    board.order("Red", "Far to Elm")
    assert "At Elm your strength of 120 may meet about 710" in board.rules.outlook(board.view("Red"))


@pytest.mark.parametrize("seed", range(4))
def test_the_forecast_is_true_of_a_side_that_meets_nobody(seed):
    board = Board().fleet("Red", "Van", "Ash", "Cruiser", "Frigate")
    for _ in range(3):
        order_at_random(board, "Red", Random(seed))
    ahead = board.rules.forecast(board.view("Red")).after
    real = board.turn().state
    assert ahead.sides["Red"].treasury == real.sides["Red"].treasury
    assert [(s.hull, s.at) for s in ahead.ships("Red")] == [(s.hull, s.at) for s in real.ships("Red")]


def test_a_turn_tells_the_channel_and_a_distant_side_nothing_of_fleets_or_money():
    def received(orders):
        board = (
            Board().fleet("Red", "Van", "Ash", "Cruiser", "Frigate").fleet("Blue", "Guard", "Elm", "Frigate")
        )
        board.state.systems[board.at("Bay")].owner = "Red"
        board.turn(Red=orders)
        board.order("Blue", "Guard1 rename Spy")
        board.act("Green", Ready())
        views = [board.view(seat).known.model_dump_json() for seat in (None, "Green")]
        return board.told(), board.told("Green"), views, [report.scene for report in board.reports]

    assert received("hold") == received(
        "Van2 to Bay; build 2 Titan; build large decoy; ally Blue; battles roll"
    )


def test_the_replay_has_every_sides_fleets():
    board = Board("turns=2").fleet("Red", "Van", "Ash", "Cruiser").fleet("Blue", "Guard", "Elm", "Frigate")
    frames = board.rules.unveiled(board.turn(Red="to Bay").turn().state)
    assert [[token.name for token in frame.tokens if token.kind == "fleet"] for frame in frames.values()] == [
        ["Van", "Guard"]
    ] * 2
