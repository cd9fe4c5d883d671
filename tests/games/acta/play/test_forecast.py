"""The forecast is the phase itself, so what a panel promises is what happens."""

from random import Random

import pytest

from bot.engine.actions import Board as Boarding
from bot.engine.actions import Fire, Orders, Ready, SetValue
from bot.engine.events import GAME_MASTER
from bot.engine.plane import Point
from bot.engine.refusals import Refusal
from bot.games.acta.model.facts import Steered
from bot.games.acta.model.state import Debris
from bot.games.acta.rules.attacks import Aimed
from tests.games.acta.board import RULES, Board, alongside, gun, mover, under_way


def foreseen(board, seat="Raider"):
    return RULES.forecast(RULES.glance(board.battle, seat))


def panel_text(board):
    return RULES.panel(RULES.glance(board.battle, "Raider"), "").text


@pytest.mark.parametrize("options", ["", "strict"])
def test_a_forecast_changes_nothing_and_moves_go_as_it_said(options):
    match, random, compared = under_way(2, 2, f"debris=no, {options}"), Random(2), 0
    while match.decision:
        seat, stored = match.decision.due[0], match.state.model_dump_json()
        RULES.forecast(RULES.glance(match.state, seat))
        assert match.state.model_dump_json() == stored
        match.press(seat, random.choice([press for press in match.panel(seat).presses() if not press.ready]))
        said = RULES.forecast(RULES.glance(match.state, seat)).of(Steered)
        alone = len(match.state.due) == 1 and not match.state.to_act(match.state.other(seat))
        happened = [fact.plot for fact in match.act(seat, Ready()).facts if isinstance(fact, Steered)]
        if alone and not any(plot.special for plot in happened):
            assert [fact.plot.path for fact in said] == [plot.path for plot in happened]
            compared += len(said)
    assert compared > 10


def test_a_forecast_of_leaving_does_not_free_a_ship_that_is_held():
    board, ship = mover((36, 47))
    guard = board.battle.ship(2)
    guard.held_by, guard.design = ship.id, guard.design.model_copy(update={"damage": 10})
    board.order("#1 run")
    assert [harm.kind for harm in foreseen(board).harms] == ["leaves"]
    assert (ship.status, guard.held_by) == ("on table", ship.id)


def test_asteroids_and_the_reinforcements_are_harms():
    board, _, _ = alongside(turn=8)
    board.battle.debris = [Debris("asteroids", Point(36, 26), 1, 8)]
    board.order("Hawk 4 confirm")
    assert [harm.kind for harm in foreseen(board).harms] == ["hits itself", "lost"]
    assert "**through asteroids** (density 8). **It will be caught on the table**" in panel_text(board)


def test_a_raider_that_warps_on_the_last_turn_is_not_caught():
    board, _, _ = alongside(turn=8, at=(10, 10))
    board.order("Hawk warp")
    assert [harm.kind for harm in foreseen(board).harms] == ["leaves"]


def test_a_panel_says_when_an_order_has_been_spoilt():
    board, _, _ = alongside(shields=5)
    board.act(GAME_MASTER, SetValue(unit="Mule", what="shields", value="0"))
    board.order("Hawk board Mule")
    board.act(GAME_MASTER, SetValue(unit="Mule", what="shields", value="2"))
    assert "Mule, but **Mule still has 2 shields" in panel_text(board)


def test_every_weapon_is_foreseen_though_the_first_already_needs_dice():
    board = Board()
    ship = board.add("Raider", "Hawk", weapons=[gun("phaser-1", 2), gun("photon")])
    board.begin(ship, board.add("Convoy", "Guard", (36, 29)))
    assert [(shot.weapon, shot.aim.dice) for shot in foreseen(board).of(Aimed)] == [(0, 2), (1, 1)]


def confirm_of(board, action):
    with pytest.raises(Refusal, match="If you mean it") as refused:
        board.act("Raider", action)
    button = refused.value.offer
    assert button.label == "Confirm"
    return button.press.order


@pytest.mark.parametrize("action", [Orders(text="Hawk stop"), Boarding(ship="Hawk", marines=2)])
def test_an_order_that_leaves_a_raider_to_be_caught_needs_confirming(action):
    board, _, _ = alongside(turn=8)
    board.order(confirm_of(board, action))
    assert RULES.outlook(RULES.glance(board.battle, "Raider")).startswith(
        "**Hawk will be caught on the table.**"
    )


@pytest.mark.parametrize("action", [Orders(text="Hawk fire at Guard"), Fire(ship="Hawk", weapon="all")])
def test_fire_that_may_blow_up_a_ship_alongside_needs_confirming(action):
    board = Board()
    ship = board.add("Raider", "Hawk", weapons=[gun("phaser-1", 4)])
    board.begin(ship, board.add("Convoy", "Guard", (36, 27), damage=3))
    board.order(confirm_of(board, action))
    assert [harm.would for harm in foreseen(board).harms] == ["risk blowing up Guard beside itself"]


@pytest.mark.parametrize("order", ["all fire at Guard", "Hawk fire at Guard; Kite fire at Guard"])
def test_so_does_fire_that_may_blow_it_up_only_with_the_rest_that_is_ordered(order):
    board = Board()
    ships = [
        board.add("Raider", name, (x, 24), weapons=[gun("phaser-1", 4)])
        for name, x in (("Hawk", 36), ("Kite", 38))
    ]
    board.begin(*ships, board.add("Convoy", "Guard", (36, 27), damage=16))
    board.order(confirm_of(board, Orders(text=order)))
    assert [harm.kind for harm in foreseen(board).harms] == ["hits friend"]


@pytest.mark.parametrize(("turn", "hull", "doomed"), [(4, 1, False), (5, 1, True), (8, 30, False)])
def test_a_cripple_24_inches_from_an_edge_is_doomed_with_four_moves_of_6_left(turn, hull, doomed):
    board, ship, _ = alongside(turn=turn)
    ship.hull = hull
    alerts = [("Raider", "**Hawk will be caught on the table**: no order can save it.")]
    assert RULES.alerts(RULES.view(board.battle, None)) == (alerts if doomed else [])


def test_a_doomed_ship_takes_any_order_without_a_confirmation():
    board, ship, _ = alongside(turn=8)
    ship.hull = 1
    board.order("Hawk stop")
    assert "Orders entered" in board.said


def test_ready_says_what_each_ship_will_do():
    board, _, _ = alongside()
    assert "Transport Marines! Mule with 3, **70.4% to capture**" in RULES.outlook(
        RULES.glance(board.battle, "Raider")
    )
