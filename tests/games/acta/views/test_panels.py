"""What panels show, and what they keep secret."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import actions
from bot.games.acta.model.facts import Steered
from bot.referee.selfplay.games import order_at_random
from bot.referee.selfplay.match import Match
from tests.games.acta.board import RULES, SCENARIO, alongside, under_way


def seen(match, seat):
    view = match.view(seat)
    return view, RULES.panel(view, ""), RULES.scene(view), RULES.status(view), match.decision


@settings(max_examples=15)
@given(st.integers(0, 99), st.integers(0, 9), st.randoms())
def test_orders_show_nowhere_before_they_are_revealed(seed, decisions, random):
    match = under_way(seed, decisions)
    seat, page = match.decision.due[0], ""
    others = (match.state.other(seat), None)
    before = [seen(match, other) for other in others], len(match.reports), len(match.dice.rolls)
    for _ in range(8):
        press = random.choice([press for press in match.panel(seat, page).presses() if not press.ready])
        match.press(seat, press)
        once = match.state
        match.press(seat, press)
        assert match.state == once
        page = press.page
    assert ([seen(match, other) for other in others], len(match.reports), len(match.dice.rolls)) == before


def test_the_largest_convoys_page_has_every_ship_that_acts():
    match = Match(SCENARIO)
    match.act("Raider", actions.AddShips(designs=(RULES.stock["Reaver Cruiser"],) * 3))
    match.act("Convoy", actions.AddShips(designs=(RULES.stock["Light Freighter"],) * 30, name="N" * 40))
    match.start()
    for _ in range(6):
        for seat in ("Raider", "Convoy"):
            text = match.panel(seat).text
            assert all(ship.name in text for ship in match.state.to_act(seat))
        match.act(match.decision.due[0], actions.Ready())


@pytest.mark.parametrize("seed", range(3))
def test_a_course_that_a_panel_prints_can_be_typed(seed):
    match, random, typed = under_way(seed, 2), Random(seed), 0
    while match.decision:
        seat = match.decision.due[0]
        order_at_random(match, seat, random)
        view = RULES.glance(match.state, seat)
        plots = {fact.plot.ship.id: fact.plot for fact in RULES.forecast(view).of(Steered)}
        for number, course in re.findall(r"#(\d+) \*\*.*?`(.*?)`", RULES.outlook(view)):
            plot = plots[int(number)]
            name = plot.special.name if plot.special and not plot.special.target else "no action"
            order = f"#{number} auto {'' if name == 'warp' else course} {name} confirm"
            desk = RULES.desk(view)
            desk.enter(order)
            assert name == "warp" or desk.battle.ship(int(number)).orders.helm.course == plot.course
            typed += 1
        match.act(seat, actions.Ready())
    assert typed > 5


def test_a_menu_names_the_risk_of_a_choice_that_confirms_it():
    board, _, _ = alongside(turn=8)
    rows = RULES.panel(RULES.glance(board.battle, "Raider"), "").rows
    stop = next(entry for entry in rows[0].entries if entry.label == "Stop")
    assert (stop.note, stop.press.order) == ("It will be caught on the table", "#1 stop confirm")
