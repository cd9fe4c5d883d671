import pytest

from tests.games.starmap.board import Board


def meeting(**options):
    """Red comes from Bay to Cove, which Blue holds."""
    return (
        Board(**options)
        .fleet("Red", "Van", "Bay", "Cruiser")
        .fleet("Blue", "Guard", "Cove", "Cruiser", holds=True)
    )


def test_a_fleet_moves_one_lane_a_turn_and_takes_what_it_passes():
    board = Board().fleet("Red", "Van", "Ash", "Frigate").turn(Red="Van to Cove")
    assert (board.where("Van1"), board.owner("Bay"), board.owner("Cove")) == ("Bay", "Red", "")
    assert board.turn().turn().where("Van") == "Cove"


def test_enemies_that_swap_meet_where_the_smaller_began():
    board = Board().fleet("Red", "Van", "Bay", "Cruiser").fleet("Blue", "Guard", "Cove", "Frigate")
    board.turn(Red="to Cove", Blue="to Bay")
    assert (board.where("Van"), board.where("Guard")) == ("Cove", "Cove")


@pytest.mark.parametrize(("die", "place"), [(3, "Bay"), (4, "Cove")])
def test_equal_fleets_that_swap_meet_by_a_die(die, place):
    board = meeting().turn([die], Red="to Cove", Blue="to Bay")
    assert board.where("Van") == board.where("Guard") == place


@pytest.mark.parametrize(
    ("red", "blue", "dice", "battle", "places"),
    [
        ("fight", "fight", [], True, ("Cove", "Cove")),
        ("fight", "stand off", [], True, ("Cove", "Cove")),
        ("fight", "withdraw", [6], True, ("Cove", "Cove")),
        ("withdraw", "fight", [5], False, ("Bay", "Cove")),
        ("stand off", "stand off", [], False, ("Cove", "Cove")),
        ("withdraw", "stand off", [], False, ("Bay", "Cove")),
    ],
)
def test_stances_decide_whether_there_is_a_battle(red, blue, dice, battle, places):
    board = meeting().turn(dice, Red=f"to Cove, {red}", Blue=blue)
    assert bool(board.state.unsettled) == battle
    assert (board.where("Van"), board.where("Guard")) == places
    assert board.owner("Cove") == "Blue"


def test_a_system_with_an_enemy_in_it_pays_nothing():
    board = meeting().turn(Red="to Cove, stand off", Blue="stand off")
    assert board.treasury("Blue") == 1000 + 50 + 10


def test_a_side_sends_up_to_half_the_starting_points_and_a_base_fights_as_well():
    board = Board().fleet("Red", "Van", "Dell", "Titan", "Cruiser", "Frigate", "Frigate")
    board.fleet("Blue", "Guard", "Elm", "Cruiser", "Cruiser", "Frigate").turn(
        Red="to Elm", Blue="Guard1 reserve"
    )
    assert board.line_up() == {"Van1", "Van3", "Elm Base", "Guard2", "Guard3"}
    assert (board.state.unsettled[0].defender, board.decision.due) == ("Blue", ())


def test_with_three_sides_the_two_largest_fight():
    board = meeting().fleet("Green", "Pack", "Gap", "Frigate").turn(Red="to Cove", Green="to Cove")
    assert [contact.sides for contact in board.state.contacts] == [("Red", "Blue")]


def test_a_battle_is_booked_and_the_loser_goes_back_the_way_it_came():
    board = meeting().turn(Red="to Cove").book("Blue", Van1=7, Guard1=2)
    assert (board.where("Van"), board.unit("Van1").wear.hull, board.unit("Guard1").battles) == ("Bay", 7, 1)
    assert board.decision.prompt == "Turn 2 of 8: fleet orders"


def test_a_draw_goes_to_the_defender():
    assert meeting().turn(Red="to Cove").book(None).where("Van") == "Bay"


def test_the_winner_takes_the_system_and_the_prize_with_a_new_crew():
    board = meeting()
    board.unit("Guard1").battles = 2
    board.turn(Red="to Cove").book("Red", Guard1="Red")
    prize = board.unit("Guard1")
    assert (board.owner("Cove"), prize.side, prize.fleet, prize.battles) == (
        "Red",
        "Red",
        board.unit("Van").id,
        0,
    )


def test_a_loser_with_no_way_out_is_lost_with_its_base():
    board = Board().fleet("Red", "Van", "Dell", "Titan").fleet("Red", "Rear", "Dell", "Frigate")
    board.fleet("Blue", "Guard", "Elm", "Frigate").turn(Red="Van to Elm").book("Red")
    assert (board.unit("Guard1"), board.unit("Elm Base"), board.owner("Elm")) == (None, None, "Red")
    assert "Blue is out of the campaign" in board.told()


def test_the_quick_roll_is_a_die_times_strength_and_costs_10_and_30_percent():
    board = meeting().turn(Red="to Cove").book(dice=[4, 3])
    assert (board.unit("Van1").wear.hull, board.unit("Guard1").wear.hull) == (2, 6)  # 20 and 60 points
    assert board.owner("Cove") == "Red"


def test_a_tied_quick_roll_goes_to_the_holder():
    assert meeting().turn(Red="to Cove").book(dice=[3, 3]).owner("Cove") == "Blue"


def test_an_unfinished_battle_is_rolled_from_where_it_stands():
    board = meeting().turn(Red="to Cove").book(dice=[4, 3], Van1=12)
    assert "Red `4` × 140 = 560, Blue `3` × 200 = 600" in board.told()
    assert board.unit("Van1").wear.hull == 12 + 6


def test_odds_of_3_to_1_need_no_battle():
    board = Board().fleet("Red", "Van", "Bay", "Titan").fleet("Blue", "Guard", "Cove", "Frigate")
    board.turn([2, 6], Red="to Cove")
    assert (board.unit("Guard1"), board.unit("Van1").wear.hull, board.state.turn) == (None, 1, 2)


@pytest.mark.parametrize(("blue", "rolled"), [("roll", True), ("computer", True), ("fight", False)])
def test_the_quick_roll_needs_both_sides_consent(blue, rolled):
    board = meeting().turn(Red="to Cove; battles roll", Blue=f"battles {blue}")
    assert ("by consent" in board.told()) == rolled != bool(board.state.unsettled)


def test_an_unescorted_raid_takes_part_of_the_income():
    board = Board().fleet("Red", "Van", "Dell", "Frigate").turn([], Red="raid Elm")
    assert (board.treasury("Blue"), board.treasury("Red"), board.where("Van")) == (
        1060 - 30,
        1070 + 30,
        "Dell",
    )


def test_a_raid_meets_an_escort_and_freighters_where_the_game_has_them():
    board = Board(convoys=True).fleet("Red", "Van", "Dell", "Cruiser")
    board.fleet("Blue", "Guard", "Elm", "Frigate", "Frigate").turn(Red="raid Elm")
    assert board.line_up() == {"Van1", "Guard1"}
    assert len(board.state.unsettled[0].freighters) == 4
    board.book("Blue")
    assert (board.where("Van"), board.treasury("Blue")) == ("Dell", 1060)


@pytest.mark.parametrize("sides", [("Red", "Blue"), ("Blue", "Red")])
def test_of_two_fleets_that_raid_each_other_neither_escorts(sides):
    board = Board()
    for side in sides:
        board.fleet(side, side, "Bay" if side == "Red" else "Cove", *["Frigate"] * 4, holds=True)
    board.turn([], Red="raid Cove", Blue="raid Bay")
    assert [(len(c.ships), c.winner == c.attacker) for c in board.state.contacts] == [(3, True)] * 2


def test_a_system_is_raided_once_a_turn_by_the_stronger_fleet_and_the_other_is_told_why():
    board = Board().fleet("Red", "Van", "Bay", "Frigate").fleet("Green", "Pack", "Gap", "Cruiser")
    board.state.systems[board.at("Cove")].owner = "Blue"
    board.turn([], Red="raid Cove", Green="raid Cove")
    assert [contact.attacker for contact in board.state.contacts] == ["Green"]
    assert "Van could not raid Cove: another fleet is raiding it" in board.told("Red")


def test_allies_share_a_system_and_a_break_gives_a_turns_notice():
    board = meeting().turn(Red="ally Blue")
    assert "Red offers you an alliance" in board.told("Blue")
    assert "alli" not in board.told()
    board.turn(Blue="ally Red", Red="to Cove")
    assert (board.state.contacts, board.owner("Cove")) == ([], "Blue")
    assert board.turn(Red="break with Blue").state.contacts == []
    assert board.turn().state.unsettled


def test_a_beaten_defender_falls_back_towards_its_own_base_and_not_the_enemy_s():
    board = Board().fleet("Red", "Van", "Bay", "Cruiser").fleet("Blue", "Guard", "Cove", "Cruiser")
    assert board.turn(Red="to Cove").book("Red").where("Guard") == "Dell"
