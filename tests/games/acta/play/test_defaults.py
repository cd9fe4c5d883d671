"""What Ready alone does: it pursues the scenario's goal, and throws nothing away."""

import pytest

from bot.engine.actions import Ready
from bot.engine.plane import Point
from bot.games.acta.model.facts import Steered
from bot.games.acta.model.state import Debris
from bot.games.acta.play import defaults, gunnery
from bot.games.acta.rules import movement
from bot.games.acta.rules.attacks import Aimed
from bot.games.acta.rules.boarding import Boarded
from bot.referee.selfplay.match import Match
from tests.games.acta.board import RULES, SCENARIO, Board, alongside, gun


def foreseen(board, seat="Raider"):
    return RULES.forecast(RULES.glance(board.battle, seat))


def plot_of(board, seat="Raider"):
    return foreseen(board, seat).of(Steered)[0].plot


def prize(board, at, heading=0):
    ship = board.freighter(at=at, heading=heading, turn=6)
    ship.side = "Raider"
    return ship


@pytest.mark.parametrize("seed", range(3))
def test_a_raider_that_only_presses_ready_boards(seed):
    match, facts = Match(SCENARIO, seed), []
    match.start()
    while match.decision:
        facts += match.act(match.decision.due[0], Ready()).facts
    assert any(isinstance(fact, Boarded) and fact.ship.name == "Kestrel" for fact in facts)


def test_a_stripped_freighter_within_reach_is_boarded_with_every_marine():
    board, _, mule = alongside()
    board.ready(dice=[6, 3, 3])
    assert mule.side == "Raider"


@pytest.mark.parametrize("order", ["close on Mule", "no action"])
def test_a_ship_with_orders_does_not_board_unasked(order):
    board, _, _ = alongside()
    board.order(f"Hawk {order}")
    assert plot_of(board).special is None


def test_no_prize_is_taken_that_could_not_be_got_off_the_table():
    board, _, _ = alongside(traits=["Immobile"])
    assert plot_of(board).special is None


def test_shields_are_not_lowered_under_guns_that_would_cripple_the_boarder():
    board, _, _ = alongside()
    board.add("Convoy", "Guard", (40, 30), weapons=[gun("phaser-1", 20)]).now.moved = True
    assert (plot_of(board).special, plot_of(board).helm.target) == (None, 3)


def test_a_hurt_raider_goes_to_warp_before_it_is_crippled():
    board, hawk, _ = alongside()
    hawk.hull, hawk.shields = 12, 0
    board.add("Convoy", "Guard", (40, 30), weapons=[gun("phaser-1", 3)])
    assert plot_of(board).special.name == "warp"


def test_an_escort_retakes_a_prize():
    board = Board()
    board.add("Convoy", "Guard", marines=2, traits=["Transporter 2"])
    mule = prize(board, (36, 30))
    board.begin(mule).ready("Convoy", dice=[5, 3])
    assert mule.side == "Convoy"


@pytest.mark.parametrize(("y", "fires"), [(30, False), (44, True)])
def test_an_escort_fires_at_a_prize_only_if_it_would_get_away(y, fires):
    board = Board()
    guard = board.add(
        "Convoy", "Guard", (36, y - 6), marines=2, traits=["Transporter 2"], weapons=[gun("photon")]
    )
    board.begin(guard, prize(board, (36, y)))
    assert bool(foreseen(board, "Convoy").of(Aimed)) == fires


@pytest.mark.parametrize(("turn", "hull", "fires"), [(1, 54, True), (1, 1, False), (8, 1, True)])
def test_a_prize_to_be_is_not_shot_to_pieces(turn, hull, fires):
    board = Board(turn=turn)
    hawk = board.add("Raider", "Hawk", marines=2, traits=["Transporter 2"], weapons=[gun("phaser-1", 4)])
    mule = board.freighter(shields=6)
    mule.hull = hull
    board.begin(hawk, mule)
    assert bool(foreseen(board).of(Aimed)) == fires


@pytest.mark.parametrize(("gap", "fires"), [(4, False), (4.1, True)])
def test_a_wreck_is_finished_only_from_beyond_its_blast(gap, fires):
    board = Board()
    hawk = board.add("Raider", "Hawk", weapons=[gun("phaser-1", 4)])
    guard = board.add("Convoy", "Guard", (36, 24 + gap))
    guard.hull = 1
    board.begin(hawk, guard)
    assert bool(foreseen(board).of(Aimed)) == fires


def test_an_escort_stands_off_from_a_crippled_raider():
    board = Board()
    board.add("Convoy", "Guard")
    hawk = board.add("Raider", "Hawk", (36, 34))
    hawk.hull = 3
    assert plot_of(board.begin(hawk), "Convoy").path.end.range_to(hawk.at) > 4


@pytest.mark.parametrize(("turn", "crosses"), [(2, False), (8, True)])
def test_a_prize_crosses_asteroids_only_to_escape_the_reinforcements(turn, crosses):
    board = Board(turn=turn)
    prize(board, (36, 41))
    board.battle.debris = [Debris("asteroids", Point(36, 45), 3, 6)]
    board.begin(board.add("Convoy", "Guard"))
    assert bool(foreseen(board).of(Steered)[0].asteroids) == crosses
    assert not any(harm.grave for harm in foreseen(board).harms)
    while board.battle.due:
        board.ready(board.battle.due[0], dice=[6, 6])
    assert board.battle.ship(1).status == "left"


def test_a_prize_that_faces_the_wrong_way_on_the_last_turn_tries_a_high_energy_turn():
    board = Board(turn=8)
    mule = prize(board, (36, 44), heading=180)
    board.begin(board.add("Convoy", "Guard")).ready(dice=[6])
    assert mule.status == "left"


def test_a_course_from_the_rim_of_a_field_does_not_clip_it():
    board = Board()
    board.add("Raider", "Hawk", (36, 24), heading=82)
    board.battle.debris = [Debris("asteroids", Point(36, 27), 3, 6)]
    board.begin(board.add("Convoy", "Guard", (60, 27)))
    assert not foreseen(board).of(Steered)[0].asteroids


def escort(raider_at):
    board = Board()
    guard, hawk = board.add("Convoy", "Guard", (36, 24)), board.add("Raider", "Hawk", raider_at)
    return board.begin(hawk, guard), guard


@pytest.mark.parametrize("raider_at", [(36, 14), (42, 14), (26, 14)])
def test_an_escort_with_a_raider_astern_comes_about_under_way(raider_at):
    board, guard = escort(raider_at)
    course = defaults.plot(board.battle, guard).course
    assert movement.length(course)
    assert abs(sum(leg.turn for leg in course)) > 45


@pytest.mark.parametrize("named", [False, True])
def test_in_a_crowd_fire_still_finds_the_escort_or_the_ship_that_was_named(named):
    board = Board()
    hawk = board.add("Raider", "Hawk", weapons=[gun("phaser-1", 2)])
    crowd = [board.freighter(f"Mule {n}", (30 + n, 29)) for n in range(12)]
    guards = [board.add("Convoy", f"Guard {n}", (36, 17 - n)) for n in range(8)]
    hawk.amend(target=guards[-1].id if named else None)
    board.battle.options = board.battle.options.model_copy(update={"strict_alternation": True})
    board.begin(hawk, *crowd, *guards)
    assert [shot.target.name for shot in foreseen(board).of(Aimed)] == ["Guard 7" if named else "Guard 0"]


def test_a_boarder_reckons_with_every_gun_that_reaches_it_however_many_ships_are_nearer():
    board, _, _ = alongside()
    for n in range(6):
        board.add("Convoy", f"Hulk {n}", (30 + 2 * n, 33)).now.moved = True
    assert plot_of(board).special.name == "board"
    board.add("Convoy", "Guard", (43, 30), weapons=[gun("phaser-1", 20)]).now.moved = True
    assert plot_of(board).special is None


def test_fire_that_is_just_enough_to_destroy_a_ship_is_so_however_it_was_added_up():
    target = Board().add("Convoy", "Guard", shields=20, damage=30)
    assert gunnery.may_destroy(target, 32 - 1e-14)
    assert not gunnery.may_destroy(target, 32 - 1 / 6)
