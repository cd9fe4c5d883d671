import pytest

from bot.engine.events import GAME_MASTER
from bot.engine.refusals import Refusal
from bot.engine.theatre import Wear
from bot.games.starmap.model.actions import BookBattle, Fate
from tests.games.starmap.board import Board


def hurt(system="Ash"):
    board = Board().fleet("Red", "Van", system, "Cruiser")
    board.unit("Van1").wear = Wear(hull=8, systems=2, stores=3)
    return board


def test_income_is_a_twentieth_and_a_hundredth_for_each_share():
    board = Board().fleet("Red", "Van", "Cove", "Frigate").turn()
    assert (board.treasury("Red"), board.treasury("Blue")) == (1000 + 50 + 30, 1000 + 50 + 10)


def test_a_new_ship_appears_at_its_base_next_turn_and_is_paid_for_then():
    board = Board()
    board.order("Red", "build Cruiser named HMS Hood")
    assert (board.treasury("Red"), board.unit("HMS Hood")) == (1000, None)
    assert (board.turn().where("HMS Hood"), board.treasury("Red")) == ("Ash", 860)


def test_a_new_base_builds_from_the_next_turn():
    board = Board().fleet("Red", "Van", "Bay", "Frigate", holds=True).turn(Red="build base at Bay")
    assert "Red builds a base at Bay" in board.told()
    assert board.turn(Red="build Frigate at Bay named Raven").unit("Raven").fleet == board.unit("Van").id


def test_nothing_is_paid_for_a_ship_whose_base_falls():
    board = Board().fleet("Red", "Van", "Dell", "Titan").fleet("Blue", "Far", "Gap", "Frigate")
    board.turn(Red="to Elm", Blue="build Titan").book("Red")
    assert (board.treasury("Blue"), len(board.state.ships("Blue"))) == (1060, 1)
    assert "dropped, unpaid" in board.told("Blue")


def test_systems_mend_free_in_a_turn_without_battle_and_nothing_else_does():
    assert hurt("Bay").turn().unit("Van1").wear == Wear(hull=8, stores=3)
    board = hurt("Bay").fleet("Blue", "Guard", "Cove", "Cruiser").turn(Red="to Cove").book("Red")
    assert board.unit("Van1").wear.systems == 2


@pytest.mark.parametrize(
    ("order", "cost", "left"),
    [
        ("repair", 20 + 4, (0, 0)),
        ("repair 4", 10, (4, 3)),
        ("rearm", 4, (8, 0)),
        ("repair 2 and rearm", 5 + 4, (6, 0)),
    ],
)
def test_a_whole_hull_costs_a_quarter_of_the_ship_pro_rata(order, cost, left):
    board = hurt().turn(Red=f"Van1 {order}")
    assert (1060 - board.treasury("Red"), (board.unit("Van1").wear.hull, board.unit("Van1").wear.stores)) == (
        cost,
        left,
    )


def test_repairs_need_a_base_at_the_end_of_the_turn():
    with pytest.raises(Refusal, match="will end this turn at Bay"):
        hurt("Bay").order("Red", "Van repair")
    assert hurt("Bay").turn(Red="Van repair, to Ash").unit("Van1").wear == Wear()


def test_a_refit_keeps_the_crew_and_the_size():
    board = Board().fleet("Red", "Van", "Ash", "Frigate")
    board.unit("Van1").battles = 2
    with pytest.raises(Refusal, match="own kind and size"):
        board.order("Red", "Van1 refit to Titan")
    ship = board.turn(Red="Van1 refit to Sloop").unit("Van1")
    assert (ship.hull, ship.battles, board.treasury("Red")) == ("Sloop", 2, 1060 - 20 - 12)


def test_a_sale_needs_confirming_and_pays_half_of_its_worth():
    board = hurt()
    with pytest.raises(Refusal, match="be sold for 80 points"):
        board.order("Red", "Van1 sell")
    assert (board.turn(Red="Van1 sell confirm").treasury("Red"), board.unit("Van1")) == (1140, None)


def test_a_freighter_that_is_taken_is_sold_for_triple_at_a_base():
    board = Board(convoys=True).fleet("Red", "Van", "Bay", "Cruiser", holds=True)
    board.state.systems[board.at("Cove")].owner = "Blue"
    contact = board.turn(Red="raid Cove").state.unsettled[0]
    fates = [Fate(ship=-2, held_by="Red", wear=Wear())]
    board.checked(
        GAME_MASTER, BookBattle(unit="", contact=contact.id, fates=fates, finished=True, winner="Red")
    )
    before = board.treasury("Red")
    assert board.unit("Hauler").fleet == board.unit("Van").id
    assert (board.turn(Red="to Ash").treasury("Red") - before, board.unit("Hauler")) == (70 + 60, None)


def test_two_thirds_of_the_systems_win_at_once():
    board = Board().fleet("Red", "Van", "Cove", "Frigate")
    for system in ("Bay", "Gap"):
        board.state.systems[board.at(system)].owner = "Red"
    assert board.turn().result is None
    assert board.turn(Red="to Dell").result.winners == ("Red",)


def test_after_the_last_turn_most_systems_win_and_then_the_larger_fleet():
    assert Board("turns=1").fleet("Blue", "A", "Dell", "Frigate").fleet(
        "Red", "B", "Ash", "Titan"
    ).turn().result.winners == ("Blue",)
    assert Board("turns=1").fleet("Green", "A", "Fir", "Frigate").turn().result.winners == ("Green",)
    assert Board("turns=1").turn().result.winners == ()
