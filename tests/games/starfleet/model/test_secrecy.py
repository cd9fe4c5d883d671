"""No order, stop or view gives a secret away."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.actions import MoveUnit, Orders, Ready
from bot.games.starfleet.model.units import Ship
from tests.games.starfleet.board import Board, caravan, duel

ROCKS = ("1310", "1519", "1914", "1015")


@pytest.mark.parametrize("kind", ["range 8", "seeker 8"])
def test_a_stop_does_not_show_which_asteroid_is_the_ship(kind):
    stops = set()
    for rock in ROCKS:
        board = caravan(rock).correct(MoveUnit(unit="Pyre", to="3014"))
        board.breaks(False)
        board.order(f"all hold fire; all speed 0; Old Mother hide on; break {kind} once", "Caravan")
        board.order("all hold fire; Pyre straight; fire plasma-G at Burr", "Raiders")
        board.hand_in()
        assert "asteroid in 1914" in board.state.sides["Caravan"].orders.why[0]
        stops.add(board.view("Raiders").known.model_dump_json())
    assert len(stops) == 1


def test_a_round_just_launched_does_not_show_its_target():
    seen = set()
    for target in ("Blue", "Other"):
        board = duel("MNA FA").blue(at="1614", name="Other")
        board.order("break launch once", "Blue")
        board.order(f"fire MNA at {target}")
        assert board.hand_in().seekers[0].flown == 0
        seen.add(board.view("Blue").known.model_dump_json())
    assert len(seen) == 1


def everything_seen(match, seat):
    view, rules = match.view(seat), match.rules
    names = [ship.name for ship in view.known.every(Ship)]
    events = [[e for e in report.events if e.audience in (None, seat)] for report in match.reports]
    return (
        (
            view,
            match.decision,
            rules.status(view),
            rules.roster(view),
            rules.scene(view),
            rules.panel(view, ""),
        ),
        [rules.names(view, kind, names[0]) for kind in ("ship", "own ship", "weapon", "target")],
        [rules.sheet(view, name) for name in names[:2]],
        (events, [report.scene for report in match.reports]),
    )


SECRET_ORDERS = (
    *(
        "Burr speed 3",
        "Old Mother enter 1015 facing D",
        "Old Mother ecm 3",
        "Old Mother hide off",
        "Burr enter 1412",
    ),
    *(
        "Long Furrow arm MNA with 1/4",
        "Old Mother discharge HNA",
        "Burr reinforce 2 with 2",
        "Burr weasel power 0",
    ),
    *(
        "Burr evade Pyre",
        "Burr right",
        "Long Furrow go to 0505",
        "all hold fire",
        "Burr absorb off",
        "seekers right",
    ),
    *("Long Furrow fire MNA at Pyre range 3 overload", "Burr target Reaver", "break range 3", "breaks off"),
)


@settings(max_examples=15)
@given(st.lists(st.sampled_from(SECRET_ORDERS), min_size=1, max_size=5))
def test_energy_plans_and_breaks_change_nothing_that_others_see(orders):
    plain, secret = Board.of("wanderer-caravan"), Board.of("wanderer-caravan")
    plain.start()
    secret.start()
    secret.order("; ".join(orders), "Caravan")
    for seat in ("Raiders", None):
        assert everything_seen(secret, seat) == everything_seen(plain, seat)


@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["1/4", "1", "3"]),
            st.sampled_from(["Blue", "Beyond"]),
            st.sampled_from(["", "overload"]),
            st.sampled_from(
                ["reinforce 3 with 5", "right at 30", "break range 1", "fire phaser on 20", "het power 5"]
            ),
        ),
        min_size=2,
        max_size=2,
    )
)
def test_with_the_same_stops_warheads_and_targets_stay_secret_in_flight(choices):
    boards = []
    for energy, target, mode, other in choices:
        board = (
            Board()
            .red("MNA FA", "phaser-1", status=2, speed=16, at="1028")
            .blue()
            .blue(name="Beyond", at="1005")
        )
        board.order(f"speed 16; arm MNA with {energy}; fire MNA at {target} {mode} on 2; {other}")
        boards.append(board.to(9))
    assert len(boards[0].seekers) == 1
    for seat in ("Blue", None):
        assert everything_seen(boards[0], seat) == everything_seen(boards[1], seat)


def test_nothing_writes_through_a_glance():
    board = duel("MNA FA", "photon FA")
    board.order("fire MNA")
    rules, state = board.rules, board.to(2).state
    glance = rules.glance(state, "Red")
    before = state.model_dump_json(), glance.known.model_dump_json()
    for page in ("", "m1", "f1", "x1", "breaks"):
        rules.panel(glance, page)
    rules.forecast(glance), rules.computer(glance), rules.sheet(glance, "Red")
    assert state.model_dump_json() == before[0]
    rules.apply_in_place(state, "Red", Orders(text="fire photon; drop #3; break range 2"), board.dice)
    assert state.model_dump_json() != before[0]
    assert glance.known.model_dump_json() == before[1]


def ready(board):
    """With the prefilled forms as they are."""
    for side in board.decision.due:
        board.act(side, Ready())
    return board


def test_hide_on_holds_until_it_is_changed():
    board = caravan().correct(MoveUnit(unit="Pyre", to="2314"))
    board.breaks(False)
    board.order("all hold fire; all speed 0; Old Mother fire at will; fire phasers; hide on", "Caravan")
    for _ in range(3):
        assert "**Old Mother**: speed 0, hiding, holds fire" in board.panel("Caravan", "").text
        board.order("all hold fire; all speed 0", "Raiders")
        board.order("Burr speed 0; Long Furrow speed 0", "Caravan")
        assert ready(board)["Old Mother"].hidden
    board.order("Old Mother hide off", "Caravan")
    assert not ready(board)["Old Mother"].hidden


def test_commander_s_options_and_the_points_spent_on_them_are_secret():
    plain, fitted = Board.of("misfire"), Board.of("misfire")
    fitted.order("Reaver buy 2 type-IV; Reaver buy 2 T-bombs", "Attackers")
    for _ in ("in the lobby", "after the start"):
        assert "2 T-bomb" in fitted.rules.roster(fitted.view("Attackers"))
        for seat in ("Base", None):
            assert fitted.view(seat) == plain.view(seat)
            assert everything_seen(fitted, seat) == everything_seen(plain, seat)
        if not plain.decision:
            plain.start(), fitted.start()
