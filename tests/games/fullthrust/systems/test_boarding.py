"""Boarding. The dice are given, and the results are worked from the rules."""

import re

import pytest

from bot.engine import actions
from bot.engine.copies import copied
from bot.engine.dice import EnteredDice, SeededDice
from bot.engine.events import Log
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.units import Party
from bot.games.fullthrust.play.defaults import FirePlan
from bot.games.fullthrust.rules import boarding, melee
from bot.games.fullthrust.rules.damage import land_strikes
from bot.games.fullthrust.rules.systems.troops import marines_of, parties_of
from bot.games.registry import THEATRES
from tests.games.fullthrust.board import RULES, Board, battle, ship

FC = "fire control"
SMALL = {"mass": 20, "hull": 2}  # one damage control party, in its last box


def pair(ours, theirs=(), distance=5, options="", **target):
    target = {"mass": 120, "hull": 60} | target  # six parties
    return Board(
        ship("A", (50, 50), FC, *ours), ship("B", (50, 50 + distance), *theirs, **target), options=options
    )


def test_case_12_the_fight_aboard():
    board = pair(["4 x marines"], ["2 x marines"])
    board.red("A board B")
    board.turn(2, 5, 4, 1, 4, 6)
    assert (board["B"].damage, len(board["B"].boarders), marines_of(board["B"])) == (1, 2, 0)


@pytest.mark.parametrize(("parties", "needs"), [(1, 6), (2, 5), (3, 4)])
def test_one_two_or_three_parties_kill_on_6_5_or_4(parties, needs):
    dead = [melee.melee(1, "auto", 0, parties, EnteredDice([face])).dead for face in (needs - 1, needs)]
    assert dead == [set(), {0}]


def test_case_13_more_thrusts_lower_total_loses_a_factor_and_both_roll_again():
    won, _, rounds = melee.storm(4, 2, EnteredDice([2, 5, 1, 3, 6, 6, 6, 6, 6, 1, 1]))
    assert (won, [len(ours) for ours, _ in rounds]) == (True, [4, 3])


def test_more_thrusts_boarding_takes_a_ship_or_loses_half_the_factors():
    def stormed(*dice):
        board = pair([], mass=30, hull=8, options="quick-boarding")
        board.red("A board B with 4")
        board.turn(*dice)
        return board["B"].fate, board["A"].factors_lost

    assert [stormed(6, 6, 6, 6, 1, 1), stormed(1, 1, 1, 1, 6, 6)] == [("captured", 0), ("", 2)]


@pytest.mark.parametrize(
    ("dice", "marines", "lost"),
    [
        ((4, 5), 1, False),
        ((4, 3), 0, False),
        ((1,), 1, False),
        ((2,), 0, False),
        ((5,), 0, True),
        ((6,), 1, True),
    ],
)
def test_case_14_a_raid(dice, marines, lost):
    board = pair(["transporter 1", "marines"], ["pds"], 10)
    board.red("A raid B pds")
    board.turn(6, *dice)
    assert (marines_of(board["A"]), board.system("B", "pds").lost, board["B"].boarders) == (marines, lost, ())


def test_each_transporter_hit_lands_a_marine_and_screens_count_but_sixes_are_not_rerolled():
    board = pair(["transporter 3", "5 x marines"], ["screen"], 10)
    board.turn(4, 5, 6, 1, 1)
    assert (marines_of(board["A"]), len(board["B"].boarders), board["B"].damage) == (2, 3, 3)


def test_a_transporter_sends_crew_only_by_order():
    board = pair(["transporter 1"], distance=10)
    board.turn()
    board.red("A board B with 1")
    board.turn(6, 1)
    assert (parties_of(board["A"]), len(board["B"].boarders)) == (14, 1)


def test_a_transporter_reinforces_a_friend():
    board = Board(
        [ship("A", (50, 50), FC, "transporter 1", "2 x marines"), ship("C", (50, 60))], ship("B", (50, 150))
    )
    board.red("A reinforce C")
    board.turn(4)
    assert (marines_of(board["A"]), marines_of(board["C"]), board["C"].boarders) == (1, 1, ())


def test_a_boarding_torpedo_does_1_past_armour_and_lands_two_marines():
    board = pair(["2 x boarding torpedo", "boarding magazine 1"], distance=10, armour=[5])
    board.turn(3, 1, 4)
    assert (board["B"].damage, board["B"].armour, len(board["B"].boarders)) == (2, [5], 1)
    board.turn(4)
    assert board["B"].boarders == ()


def test_assault_shuttles_land_a_marine_on_2():
    board = pair(["hangar assault", "3 x marines"], ["pds"], 15)
    board.turn(1, 1, 2, 6, 1, 1)
    assert (len(board["B"].boarders), marines_of(board["A"])) == (2, 0)


def test_an_advanced_screen_turns_shuttles_back_with_their_troops():
    board = pair(["hangar assault", "3 x marines"], ["advanced screen"], 15)
    board.red("A attack B")
    board.turn()
    board.turn(3)
    assert (board["B"].boarders, marines_of(board["A"])) == ((), 3)


@pytest.mark.parametrize(
    ("target", "words"),
    [({"distance": 6.1}, "cross 6 mu"), ({"velocity": 2, "distance": 2}, "within 1")],
)
def test_boarders_cross_only_from_alongside(target, words):
    board = pair(["marines", "beam 1"], **target)
    board.phase()
    assert words in str(board.refused("A board B"))


def test_a_board_order_with_movement_steers_alongside_and_gives_the_odds_first():
    board = pair(["6 x marines"], distance=7, **SMALL)
    assert "**Boards B** with 6 marines: over 95% to capture" in board.red("A board B")


def test_the_odds_are_near_the_exact_ones():
    # One boarder, one box and one party: a capture unless that rolls a 6.
    assert melee.melee_odds(1, "auto", 0, (1,), 0, 1, 5).capture == pytest.approx(5 / 6, abs=0.07)
    assert melee.storm_odds(3, 3).capture == pytest.approx(0.5, abs=0.08)


def test_ready_alone_boards_nobody():
    board = pair(["4 x marines"])
    board.turn()
    assert marines_of(board["A"]) == 4


def test_the_slash_command_finds_the_only_ship_alongside_and_checks_the_count():
    board = pair(["4 x marines"])
    board.phase()
    assert "19 units to send, not 20" in str(board.refused(actions.Board(marines=20)))
    board.act("Red", actions.Board(marines=1))
    board.phase(1)
    assert (len(board["B"].boarders), marines_of(board["A"])) == (1, 3)


@pytest.mark.parametrize(
    ("order", "dice", "out"), [("repel all", (1, 1), True), ("repel marines", (1,), False)]
)
def test_parties_that_fight_make_no_repairs(order, dice, out):
    board = pair(["2 x marines"], ["pds"])
    board.system("B", "pds").out = True
    board.red("A board B")
    board.blue(f"B {order}")
    board.turn(*dice)
    assert board.system("B", "pds").out == out


def test_troops_roll_at_a_threshold_from_weapons_but_not_at_one_from_boarders():
    board = pair(["pulse torpedo"], ["2 x marines"], hull=20)
    board.turn(2, 5, 1, 6, 5)
    assert marines_of(board["B"]) == 1
    board = pair(["8 x marines"], ["marines"], hull=20)
    board.red("A board B, boarders hull")
    board.turn(1, 1, 1, 1)
    assert (board["B"].damage, marines_of(board["B"])) == (8, 1)


def captured():
    board = pair(["3 x marines"], **SMALL)
    board.red("A board B")
    board.turn(6)
    return board


def test_boarders_who_take_the_last_box_capture_the_ship_and_it_carries_into_a_campaign():
    board = captured()
    assert "**B is captured** by Red" in board.told
    ours, prize = RULES.veterans(board.state)
    assert (prize.side, prize.held_by, ours.design.scars.summary) == ("Blue", "Red", "1 troop unit")
    later = battle({"Red": [ours.design, prize.design], "Blue": [RULES.stock["Kestrel"]]}).state.ships
    assert (marines_of(later[0]), later[1].hull_left) == (2, 1)


def test_a_star_map_keeps_a_prizes_damage_and_the_troops_that_were_lost():
    theatre, (ours, prize) = THEATRES["fullthrust"], RULES.veterans(captured().state)
    assert (theatre.wear(ours.design).stores, theatre.wear(prize.design).hull) == (1, 1)
    assert theatre.scars(ours.design, theatre.wear(ours.design))["troops"] == {"marines": 1}


def test_fire_that_takes_the_last_box_destroys_a_boarded_ship():
    board = pair(["3 x marines", "pulse torpedo"], **SMALL)
    board.red("A board B, fire pulse torpedo at B")
    board.turn(2, 2, 1)
    assert board["B"].fate == "destroyed"


def test_the_fight_goes_on_after_a_jump():
    board = pair([], ["ftl"], 30, **SMALL)
    board["B"].boarders, board["B"].jumping = (Party(side="Red", home=board["A"].id, marine=True),), True
    board.turn(1, 1)
    assert (board["B"].fate, board["B"].captor) == ("captured", "Red")


def test_the_computer_boards_a_ship_that_it_can_take():
    board = pair(["6 x marines"], distance=7, **SMALL)
    board.red("suggest")
    board.phase()
    assert "Boards B" in board.red("suggest")


def test_the_menu_offers_a_boarding_with_the_move_that_it_needs():
    board = pair(["6 x marines"], distance=7, **SMALL)
    board.red(board.offered("Red", "A")["Board B"])
    board.turn(1)
    assert (board["A"].velocity, board["B"].fate) == (1, "captured")


@pytest.mark.parametrize(
    ("marines", "hull", "order", "fires"),
    [
        (8, 4, "A board B", False),
        (8, 4, "A board B, fire at B", True),
        (1, 60, "A board B", True),
        (8, 4, "", True),
    ],
)
def test_suggested_fire_spares_only_a_ship_that_is_about_to_be_taken(marines, hull, order, fires):
    board = pair([f"{marines} x marines", "beam 3"], mass=max(20, 2 * hull), hull=hull)
    board.phase()
    panel = board.red(order or "A repel all")
    assert ("spares B" in panel) == (bool(order) and marines > 1 and not fires)
    assert bool(FirePlan(board.state, "Red").shots) == fires


@pytest.mark.parametrize(("marines", "guards", "hull"), [(3, 0, 12), (5, 2, 8)])
def test_the_odds_are_those_of_the_fight_that_follows(marines, guards, hull):
    board = pair([f"{marines} x marines"], ["marines"] * guards, mass=40, hull=hull)
    promised = boarding.odds(board.state, board["A"], board["B"], marines).capture
    board.red("A board B")
    dice, start, taken = SeededDice(b"odds"), board.state, 0
    for _ in range(300):
        turn = Turn(copied(start), dice, Log())
        ours, theirs = turn.battle.ships
        for _ in range(turn.battle.options.turns):
            boarding.resolve(turn)
            land_strikes(turn)
            ours.orders.board = None
        taken += theirs.fate == "captured"
    assert 0.1 < promised < 0.9
    assert taken / 300 == pytest.approx(promised, abs=0.1)


def test_the_odds_by_transporter_count_its_misses():
    # One beam die lands 2 on a 6 and 1 on 4-5, however many marines wait.
    panel = pair(["8 x marines", "transporter"], distance=10, mass=20, hull=2).red("A board B")
    landed, capture = map(float, re.search(r"land ([0-9.]+) this turn: about ([0-9]+)%", panel).groups())
    assert landed == pytest.approx(4 / 6, abs=0.15)
    assert 30 <= capture <= 50  # half of the time nobody lands, and the crew may kill a lone boarder


def test_all_marines_leaves_the_crew_aboard():
    board = pair(["2 x marines"])
    assert "with 2 marines:" in board.red("A board B with all marines")
    assert "15 crew parties" in board.red("A board B with all")


def test_a_raid_names_its_system():
    board = Board(ship("A", (50, 50), FC, "marines", "transporter"), ship("Big Tub", (50, 60), "screen"))
    assert "Raids Big Tub's Screen" in board.red("A raid big tub's screen")
