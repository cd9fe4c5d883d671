"""The pages of a seat's panel."""

import re
from copy import copy
from random import Random

import pytest

from bot.engine.actions import Orders, Ready
from bot.referee.selfplay.games import order_at_random, order_by_computer
from tests.games.starfleet.board import SCENARIOS, Board, duel, press_and_confirm, started


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_page_is_short_and_every_choice_on_it_is_accepted(name):
    match, random = started(name), Random(1)
    for stop in range(5):
        seat, pages, seen = match.decision.due[0], [""], set()
        while pages and stop % 4 == 0:
            seen.add(page := pages.pop())
            panel = match.panel(seat, page)
            presses = list(panel.presses())
            assert len(panel.text) <= 1500
            assert any(press.ready for press in presses)
            pages = list(
                {*pages, *(p.page for p in presses if p.page[1:] in ("1", "2", "5", "reaks"))} - seen
            )
            for press in random.sample(presses, min(4, len(presses))):
                press_and_confirm(copy(match), seat, press.order)
        match.act(seat, Ready())
    assert match.panel(None).text


def test_the_panel_shows_all_four_fire_orders():
    match = started("sfb-duel")
    orders = "hold fire; fire MNA 1 range 5; fire MNA 2 range 4; fire LNA range 3; fire phasers range 8"
    match.act("Wanderers", Orders(text=orders))
    for page in ("", "f1"):
        assert re.findall(r"at range (\d) or less", match.panel("Wanderers", page).text) == list("5438")


def test_orders_that_have_no_room_on_a_page_are_counted():
    board = duel("phaser-1")
    board.order("; ".join(f"fire phaser range 1 on {impulse}" for impulse in range(1, 33)))
    for page in ("", "f1"):
        text = board.panel("Red", page).text
        assert text.count("from impulse") + int(re.search(r"(\d+) more", text)[1]) == 32


def button(board, page, label):
    rows = (row for row in board.panel("Red", page).rows if isinstance(row, list))
    return next(each.press for row in rows for each in row if each.label == label)


def test_hold_fire_takes_back_earlier_orders():
    board = duel("photon FA")
    board.order("fire photon")
    assert "takes back 1 order" in board.order(button(board, "f1", "Hold fire").order)
    assert "fires" not in board.next_turn().said()


@pytest.mark.parametrize(("orders", "left"), [("", {}), ("; ahead at 2", {2: "ahead"})])
def test_undo_takes_back_an_emergency_stop(orders, left):
    board = Board().red(speed=16).blue(at="3010")
    board.order(f"speed 16{orders}; emergency stop on 3")
    assert "emergency stop on impulse 3 is taken back" in board.order(button(board, "m1", "Undo").order)
    assert (board["Red"].plan.steps, board.to(9)["Red"].speed) == (left, 16)


def printed_orders(match, seat, ship):
    """The course and the orders to fire, as its overview writes them."""
    text = match.panel(seat, f"s{ship.id}").text
    course, fire = (
        re.search(rf"\*\*{head}:\*\* (.*?)\.( \*\*|$)", text, re.MULTILINE)[1] for head in ("Course", "Fire")
    )
    moves = [] if ship.is_base else course.replace("; then ", "; ").split("; ")
    return [order for order in moves + fire.split("; ") if not order.endswith(" more")]


def retyped(match, seat, ship):
    """Its orders, taken back and entered again from what the panel prints."""
    again = copy(match)
    orders = ["cancel", *([] if ship.is_base else ["clear", "straight"]), *printed_orders(match, seat, ship)]
    again.act(seat, Orders(text="; ".join(f"#{ship.id} {order} confirm" for order in orders)))
    return printed_orders(again, seat, again.state.units[ship.id])


@pytest.mark.parametrize(
    "order",
    [
        "attack Blue",
        "evade the enemy",
        "go to 2020",
        "speed 16; het power 5; right at 8; slip left at 12; het A at 20; emergency stop on 28",
        "fire MNA at Blue range 5 on 3 overload reserve 1 1/3 facing A",
        "fire phaser-1 1, phaser-1 3, photons; fire rack type-I",
        "fire phasers as phaser-3 on 9; fire photons proximity",
        "speed 0; weasel on 4",
    ],
)
def test_each_kind_of_order_is_printed_as_it_can_be_typed(order):
    board = duel("MNA FP", "phaser-1 FA 3", "photon FA 2", "rack-A", speed=12)
    board.order(order)
    printed = printed_orders(board, "Red", board["Red"])
    assert retyped(board, "Red", board["Red"]) == printed != ["straight", "hold fire"]


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_order_that_a_panel_prints_in_self_play_can_be_typed(name):
    match, random = started(name), Random(2)
    for _ in range(6):
        seat = match.decision.due[0]
        if name == "sfb-duel":
            order_by_computer(match, seat)
        else:
            order_at_random(match, seat, random)
        for ship in match.state.active(seat)[:2]:
            assert retyped(match, seat, ship) == printed_orders(match, seat, ship)
        match.act(seat, Ready())
