import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.plane import Point, off_bow
from bot.engine.refusals import Illegal, Refusal
from bot.games.fullthrust.model.movement import Burn, Helm, turned
from bot.games.fullthrust.model.vector import VectorDrive, plot_vector, read_vector
from bot.games.fullthrust.rules.terrain.passage import cross
from bot.games.fullthrust.rules.terrain.registry import TERRAIN
from bot.games.registry import scenarios
from bot.lookups.calculators import fullthrust as calculator
from tests.games.fullthrust.board import Board, ship

FAR = ship("Far", (190, 190))


@pytest.mark.parametrize(
    ("velocity", "order", "end", "facing", "after"),
    [
        (10, "TP3 MD6", (-6, 10), 9, 12),
        (6, "PS2", (2, 6), 12, 6),
        (10, "TP2 MD6", (-5.20, 13), 10, 14),
        (10, "MD6 TP2", (0, 16), 10, 16),
        (10, "ts6,md4", (0, 6), 6, 6),
        (10, "RP3MD6", (-6, 10), 9, 12),
        (10, "MD6@9", (-6, 10), 12, 12),
    ],
)
def test_cases_1_2_3_a_ship_drifts_and_then_takes_each_step_as_written(velocity, order, end, facing, after):
    move = plot_vector(Point(0, 0), 12, velocity, 0, read_vector(order))
    assert (move.end, move.course, move.velocity) == (pytest.approx(end, abs=0.005), facing, after)


def test_the_line_of_the_move_is_the_next_drift():
    board = Board(ship("A", (100, 100), velocity=10, thrust=8), FAR, options="vector")
    assert "facing 9, velocity 12 on 329°" in board.red("A TP3 MD6")
    board.turn()
    board.turn()
    assert board["A"].at == pytest.approx((100 - 12.174, 120.290), abs=0.001)
    assert board["A"].course == 9


@pytest.mark.parametrize(
    ("edition", "thrust", "order", "legal"),
    [
        ("fb1", 2, "TS1 PP3", False),
        ("fb1", 4, "TS6 MD4", True),
        ("fb2", 4, "TS6 MD4", False),
        ("fb2", 5, "TS6 MD4", True),
        ("fb1", 8, "MD8 TP3 PS3", True),
        ("fb1", 8, "TP1 MD1 TS1", False),
        ("fb2", 3, "TP1 MD1 TS1", True),
        ("fb1", 1, "TP1", False),
        ("fb2", 1, "TP1", True),
        ("fb2", 8, "PS2", False),
        ("fb2", 8, "PS1 PR1", True),
        ("fb2", 8, "MD1@3", False),
        ("fb1", 4, "TP3 MD4 roll", True),
        ("fb2", 4, "MD4 roll", False),
        ("fb2", 4, "MD6 emergency", True),
        ("fb2", 4, "MD7 emergency", False),
    ],
)
def test_case_4_each_edition_has_its_budget(edition, thrust, order, legal):
    drive, helm = VectorDrive(thrust, edition=edition), read_vector(order)
    assert drive.allows(helm) == legal
    assert drive.allows(drive.trimmed(helm))
    assert read_vector(str(helm)) == helm


steps = st.builds(Burn, st.sampled_from(["MD", "TP", "TS", "PP", "PS", "PR"]), st.integers(1, 6), st.just(0))
MIRRORED = {"TP": "TS", "TS": "TP", "PP": "PS", "PS": "PP"}


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(steps, max_size=4),
    st.integers(1, 12),
    st.integers(0, 20),
    st.integers(0, 359),
    st.integers(0, 11),
    st.booleans(),
    st.integers(0, 359),
)
def test_turning_or_mirroring_the_table_changes_no_result(
    burns, facing, velocity, drift, points, mirror, planet
):
    def fly(points, way):
        order = Helm(burns=[b._replace(code=MIRRORED.get(b.code, b.code)) if way < 0 else b for b in burns])
        move = plot_vector(
            Point(0, 0), turned(way * facing, points), velocity, way * drift + 30 * points, order
        )
        body = TERRAIN["planet"].placed(Point(0, 0).step(way * planet + 30 * points, 9.3))
        passage = cross((body,), move)
        move, bearing = passage.move, Point(0, 0).bearing_to(passage.move.end)
        end = Point(0, 0).step(way * (bearing - 30 * points), Point(0, 0).range_to(move.end))
        going = Point(0, 0).step(way * (move.drift - 30 * points), move.velocity)
        return [len(passage.met)] + ([] if passage.met else [*end, *going, way * (move.course - points) % 12])

    assert fly(points, -1 if mirror else 1) == pytest.approx(fly(0, 1), abs=1e-4)


def test_an_order_of_the_other_system_is_explained():
    assert "option `vector`" in str(Board(ship("A", (50, 50)), FAR).refused("A TP3 MD2"))
    board = Board(ship("A", (50, 50), velocity=9), FAR, options="vector")
    assert "`MD4` burns the main drive" in str(board.refused("A P1+2"))
    assert "such as `TP3 MD2`" in str(board.refused("A go away"))
    assert "`TP3 MD3` would be legal" in str(board.refused("A TP3 MD4"))
    assert "leaves it at velocity 6" in str(board.refused("A stop"))


def test_intents_give_the_orders_that_they_name():
    foe = ship("B", (70, 53), course=12, velocity=3)
    board = Board(ship("A", (50, 50), velocity=6), foe, options="vector")
    for intent, order in {"brake": "TS6 MD3", "face B": "TS3", "match course with B": "TS6 MD3"}.items():
        board.red(f"A {intent}")
        assert str(board["A"].orders.helm) == order
    board.red("A close on B")
    board.turn()
    assert board["A"].at.range_to(board["B"].at) == pytest.approx(17)
    assert board["A"].off_bow(board["B"].at) == 0


def test_every_entry_of_a_vector_ships_page_is_a_different_legal_order():
    board = Board(ship("A", (50, 50), velocity=6), ship("B", (70, 53), velocity=3), options="vector")
    menus = [row for row in board.panel("Red", "s1").rows if hasattr(row, "entries")]
    labels = [entry.label for menu in menus for entry in menu.entries]
    assert {
        "Brake",
        "Close on B",
        "Face B",
        "Match course with B",
        "Burn 3 toward 9 o'clock",
        "Roll the ship",
    } <= set(labels)
    for menu in menus:
        assert len({entry.press for entry in menu.entries}) == len(menu.entries) <= 25


@pytest.mark.parametrize("edition", ["vector", "vector=fb1"])
@pytest.mark.parametrize("thrust", [2, 4])
def test_a_ship_with_no_order_stays_on_the_table(edition, thrust):
    board = Board(
        ship("A", (20, 30), course=2, velocity=8, thrust=thrust), ship("B", (1, 1)), options=edition, size=60
    )
    while board.decision:
        board.turn()
    assert not board["A"].fate


def test_a_ship_that_can_never_rotate_is_lined_up_stopped():
    fleet = [ship(name, None, thrust=thrust, velocity=None) for name, thrust in (("A", 1), ("B", 2))]
    board = Board(fleet, FAR, options="vector=fb1")
    assert (board["A"].velocity, board["B"].velocity) == (0, 6)


def test_withdraw_leaves_the_table_and_an_order_that_would_needs_confirming():
    board = Board(ship("A", (50, 10), velocity=2), FAR, options="vector")
    board.red("A withdraw")
    for _ in range(4):
        board.turn()
    assert board["A"].fate == "withdrew"
    edge = Board(ship("A", (50, 199)), FAR, options="vector")
    assert "fly off the table" in str(edge.refused("A MD4"))


def test_the_map_shows_facing_and_drift_apart():
    board = Board(ship("A", (50, 50), course=12, velocity=5) | {"drift": 3}, FAR, options="vector")
    token = board.rules.scene(board.rules.glance(board.state, None)).tokens[0]
    assert (token.heading, token.drift) == (0, pytest.approx((55, 50)))
    assert off_bow(board["A"].track, 90) == 0


def test_the_calculator_takes_vector_orders():
    assert calculator.move(12, 10, "TP3 MD6", None).startswith(
        "**Velocity 12** on a course of 329.0°, facing 9"
    )
    assert calculator.move(12, 10, "MD4", 4, facing=6).startswith("**Velocity 6**")
    assert "only under FB1" in calculator.move(12, 10, "TS6 MD4", 4)
    with pytest.raises(Illegal, match="needs 7 thrust"):
        calculator.move(12, 10, "TP3 MD6", 4)


def test_options_as_people_type_them():
    duel = scenarios()["spinal-duel"]
    chosen = duel.with_options("Vector, table=96 x 72, terrain")
    assert (chosen.options.vector, chosen.size, chosen.options.terrain) == ("fb2", (96, 72), "mixed")
    assert chosen.centred(Point(36, 24)) == (48, 36)
    for wrong in ("vector=fb3", "table=9x9", "table", "table=36x36", "terrain=lava"):
        with pytest.raises(Refusal):
            duel.with_options(wrong)
