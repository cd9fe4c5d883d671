from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.fullthrust.model.units import System
from bot.games.fullthrust.rules.registry import WEAPONS
from bot.referee.selfplay.games import decide_by_computer
from tests.games.fullthrust.board import RULES, Board, battle, ship


def seen_by(match, seat):
    view = match.view(seat)
    ships = [each.name for each in view.known.ships]
    return [
        view,
        match.decision,
        RULES.panel(view, ""),
        RULES.scene(view),
        RULES.status(view),
        RULES.weapon_status(view, "M.A.D. Generator"),
        [RULES.sheet(view, name) for name in ships],
        [RULES.names(view, kind, ships[0]) for kind in ("own ship", "ship", "weapon", "target")],
    ]


@settings(max_examples=25)
@given(st.integers(0, 9999), st.integers(0, 9))
def test_secret_orders_change_nothing_that_anyone_else_sees(seed, decisions):
    random, stock = Random(seed), list(RULES.stock.values())
    match = battle({"Red": random.sample(stock, 4), "Blue": random.sample(stock, 3)}, seed)
    for _ in range(decisions):
        decide_by_computer(match, match.decision.due[0])
    before, page = [seen_by(match, seat) for seat in ("Blue", None)], ""
    match.reports.clear()
    rolls = len(match.dice.rolls)
    for _ in range(12):
        press = random.choice([press for press in match.panel("Red", page).presses() if not press.ready])
        match.press("Red", press)
        page = press.page
    assert [seen_by(match, seat) for seat in ("Blue", None)] == before
    assert (match.reports, len(match.dice.rolls)) == ([], rolls)


@pytest.mark.parametrize("orders", [("A jump", "A arm sdc"), ("A bobble 2", "A bobble 3")])
def test_what_stays_secret_after_the_reveal(orders):
    seen = []
    for order in orders:
        board = Board(ship("A", (50, 50), "ftl", "sdc 2", "bobbler 30"), ship("B", (50, 60)))
        board.red(order)
        board.turn()
        seen.append([seen_by(board, "Blue"), board.reports])
    assert seen[0] == seen[1]


def test_every_weapon_that_the_ftl_drive_powers_keeps_its_charge_secret():
    discreet = {kind for kind in WEAPONS if System(kind=kind).is_discreet}
    assert discreet == {kind for kind, weapon in WEAPONS.items() if weapon.arming == "power up"}


def test_a_blips_area_screen_is_not_listed_for_its_enemy():
    board = Board(ship("A", (50, 50), "area screen"), ship("B", (50, 150)), options="blips")
    assert [board.view(seat).known.area_defenders for seat in ("Red", "Blue", None)] == [(1,), (), ()]
