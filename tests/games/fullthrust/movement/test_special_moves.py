import pytest

from bot.engine.actions import Orders, Ready
from bot.engine.dice import EnteredDice
from tests.games.fullthrust.board import Board, open_battle, ship

FAR = ship("Far", (190, 190))


def test_case_5_a_roll_leaves_thrust_4_one_point_of_turn_and_two_of_speed():
    board = Board(ship("A", (50, 50), velocity=4), FAR)
    assert "A roll counts" in str(board.refused("A P2, roll"))
    assert "`P1+2 roll` would be legal" in str(board.refused("A roll, P1+3"))
    board.red("A roll P1+2")
    board.turn()
    assert (board["A"].rolled, board["A"].course, board["A"].velocity) == (True, 11, 6)


def test_a_roll_swaps_port_and_starboard_until_it_is_rolled_back():
    board = Board(ship("A", (50, 50), "fire control", "beam 3 FS"), ship("B", (30, 60)))
    board.turn()
    assert "No ship has a shot" in board.told
    board.red("A roll")
    board.turn(4, 4)
    board.turn(4, 4)
    board.red("A roll")
    board.turn()
    assert board["B"].damage == 4


@pytest.mark.parametrize(
    ("faces", "course", "velocity", "hits"),
    [((2, 3), 9, 7, 0), ((1, 5), 9, 7, 1), ((4, 5), 10, 6, 1), ((6, 6), 10, 6, 2)],
)
def test_case_7_emergency_thrust(faces, course, velocity, hits):
    board = Board(ship("A", (100, 100), velocity=4), FAR)
    board.refused("A P3+3")
    assert "58.3% to work, and 25.0% to spare the drive" in board.red("A P3+3 emergency")
    board.turn(*faces, *([6] if hits else []))  # damage control
    assert (board["A"].course, board["A"].velocity, board["A"].systems[0].hits) == (course, velocity, hits)


def test_each_earlier_use_of_emergency_thrust_adds_a_die():
    board = Board(ship("A", (100, 20)), FAR)
    board.red("A +5, emergency")
    board.turn(1)
    board.red("A -5 emergency thrust")
    board.turn(1, 1)
    board.red("A +1 emergency")
    board.turn()
    assert board["A"].strained == 2


def rammers():
    board = Board(ship("A", (50, 50), mass=20, hull=2), ship("B", (50, 55), mass=100, hull=16, rows=3))
    assert "D6 x 16" in str(board.refused("A ram B"))
    board.red("A ram B confirm")
    return board


def test_case_6_a_ram_does_each_ship_a_die_times_the_others_hull():
    board = rammers()
    board.turn(6, 4, 3, 4, 3, 1)
    assert (board["B"].damage, board["A"].fate) == (8, "destroyed")
    assert "48 from the collision with B" in board.told


@pytest.mark.parametrize(("faces", "told"), [((5,), "crew refuses"), ((6, 3, 3), "evades")])
def test_a_ram_needs_a_willing_crew_and_the_higher_roll(faces, told):
    board = rammers()
    board.turn(*faces)
    assert told in board.told
    assert board["A"].damage == board["B"].damage == 0


def test_a_ram_must_end_within_2_mu():
    board = rammers()
    board.blue("B +4")
    board.turn()
    assert "ends 5 mu away" in board.told


def test_a_squadron_takes_one_order_within_its_lowest_thrust():
    fleet = [ship("A", (50, 50), velocity=4, thrust=6), ship("B", (54, 50), velocity=4), ship("C", (58, 50))]
    board = Board(fleet, FAR)
    assert "same course and velocity" in str(board.refused("C follow A"))
    board.red("B follow A")
    assert "lowest thrust" in str(board.refused("A +5"))
    for order in ("P1+2", "S2"):
        board.red(f"A {order}")
        board.turn()
    assert board["B"].at == pytest.approx((board["A"].at.x + 4, board["A"].at.y))
    board.red("B -1; A +6")
    assert (str(board["B"].orders.helm), board["B"].orders.standing.leader) == ("-1", None)


def test_a_whole_fleet_can_be_told_to_follow_one_of_its_ships():
    fleet = [ship(name, (50 + 4 * n, 50), velocity=4) for n, name in enumerate(("Ajax", "Boreas", "Castor"))]
    board = Board(fleet, FAR)
    assert "Did you mean Boreas" in str(board.refused("Ajax follow Boraes"))
    assert "itself" in str(board.refused("Boreas follow Boreas"))
    board.red("all follow Boreas")
    assert [each.orders.standing.leader for each in board.state.fleet("Red")] == [2, None, 2]
    board.red(f"all close {FAR['design']['name']}")
    assert len({each.orders.helm for each in board.state.fleet("Red")}) == 1


def test_a_ship_in_its_cloaking_field_cannot_be_rammed():
    board = Board(ship("A", (50, 50)), ship("B", (50, 54), "cloaking field"))
    board.blue("B cloak 2")
    board.turn()
    assert "B is in its cloaking field" in str(board.refused("A ram B"))


@pytest.mark.parametrize("options", ["", "vector"])
def test_case_8_mass_80_with_thrust_4_tows_mass_160_at_thrust_1(options):
    fleet = [
        ship("A", (50, 50), mass=80, hull=20, velocity=2),
        ship("B", (53, 50), mass=160, hull=40, velocity=2),
    ]
    board, faster = Board(fleet, FAR, options=options), "MD1" if options else "+1"
    board.red("A tow B")
    board.turn()
    assert board["A"].drive.thrust == 4
    board.turn()
    assert board["A"].drive.thrust == 1
    assert "is in tow" in str(board.refused(f"B {faster}"))
    board.red(f"all {faster}; B cast off")
    board.turn()
    assert (board["B"].at, board["B"].velocity) == (pytest.approx((50, 57)), 3)
    assert (board["A"].drive.thrust, board["B"].towed_by) == (4, None)


def arriving(at, *systems):
    return Board([ship("A", at, *systems, velocity=6) | {"arrives": 2}], ship("B", (100, 100)))


def test_an_arrival_scatters_and_that_is_its_whole_move():
    board = arriving((50, 50), "ftl")
    assert "yet to arrive" in str(board.refused("A P1"))
    board.turn()
    board.turn(4, 3)
    assert (board["A"].at, board["A"].velocity) == (pytest.approx((54, 50)), 6)


def test_an_arrival_near_a_ship_harms_both_unless_its_drive_is_advanced():
    board = arriving((100, 95), "ftl")
    board.turn()
    board.turn(1, 12, 6, 2, 3, 4)
    assert (board["A"].damage, board["B"].damage) == (12, 7)
    board = arriving((100, 95), "ftl advanced")
    board.turn()
    board.turn()
    assert (board["A"].at, board["A"].damage) == ((100, 95), 0)


def test_an_arrival_ordered_at_deployment_is_secret():
    match = open_battle("Red", "Blue")
    match.act("Red", Orders(text="Red One arrive 3 at 11,23 course 3 speed 2"))
    match.act("Red", Ready())
    match.act("Blue", Ready())
    seen = match.rules.glance(match.state, "Blue")
    assert seen.known.ships[0].arrival is None
    assert seen.known.ships[0].at != (11, 23)
    assert "Red One" not in [token.name for token in match.rules.scene(seen).tokens]
    match.dice = EnteredDice([2, 12])
    for _ in range(3):
        match.act("Blue", Ready())
    assert (match.state.ships[0].at, match.state.ships[0].course) == (pytest.approx((11, 25)), 3)


def test_a_scrolling_table_follows_the_ships_and_keeps_every_range():
    fleets = ship("A", (20, 30), velocity=20), ship("B", (24, 20), velocity=20)
    board = Board(*fleets, options="scrolling", size=40)
    for _ in range(5):
        board.turn()
        assert board["B"].at == pytest.approx((board["A"].at.x + 4, board["A"].at.y - 10))
        assert 0 <= board["B"].at.y < board["A"].at.y <= board.state.height
    assert "The table scrolls" in board.told


@pytest.mark.parametrize("options", ["scrolling", "scrolling, vector"])
def test_to_disengage_takes_60_mu_and_a_roll_with_2_for_the_most_thrust(options):
    board = Board(ship("A", (20, 30), velocity=20, thrust=6), ship("B", (20, 10)), options=options, size=40)
    board.red("A withdraw")
    board.turn()
    board.turn(1, 4)
    assert not board["A"].fate
    board.turn(2, 4)
    assert board["A"].fate == "withdrew"
