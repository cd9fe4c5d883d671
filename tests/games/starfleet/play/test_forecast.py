"""A forecast is what then happens."""

import pytest

from bot.games.starfleet.model.facts import Fired, Reached, WaveHit
from bot.games.starfleet.model.state import Wave
from tests.games.starfleet.board import Board, duel


def foreseen(board, side="Red"):
    return board.rules.forecast(board.rules.glance(board.state, side))


@pytest.mark.parametrize(
    "orders",
    [
        "speed 16; attack",
        "speed 12; speed 20 from 16; plot 3 right 2 slip left",
        "speed 16; evade Blue; emergency stop on 3",
        "speed 10; het power 5; het C at 9",
        "speed 0; tacs 2; go to 2020",
    ],
)
@pytest.mark.parametrize("terrain", [{}, {"black_hole": "2215"}])
def test_with_the_enemy_still_a_ship_goes_where_it_was_foreseen(orders, terrain):
    board = Board(terrain=terrain).red(speed=12).blue(at="1005", hull="base")
    board.order(orders)
    ghost = foreseen(board).after.units[1]
    ship = board.next_turn()["Red"]
    assert (ship.at, ship.facing, ship.trail) == (ghost.at, ghost.facing, ghost.trail)


def test_a_weapon_fires_on_the_impulse_that_was_foreseen():
    board = duel("photon FA", speed=16)
    board.order("speed 16; fire photon range 4")
    ahead = foreseen(board)
    assert [(fired.mount.name, fired.target.name) for fired in ahead.of(Fired)] == [("photon", "Blue")]
    assert ahead.after.units[1].mounts[0].fired_at == board.next_turn().mount("Red", "photon").fired_at == 12


def test_the_harms_are_listed_and_a_discharge_that_was_ordered_is_not_grave():
    board = Board(exits=("bottom",)).red("photon FA", at="1005", speed=8).blue(at="3020")
    assert not foreseen(board).harms
    board.order("discharge photon; speed 8; ahead at 32 confirm")
    assert [(harm.kind, harm.would, harm.grave) for harm in foreseen(board).harms] == [
        ("wasted", "discharge photon", False),
        ("lost", "leave the map by the top edge", True),
    ]


HOLE = {"black_hole": "2215", "unstable": True}


def test_an_enemy_that_flies_straight_on_is_met_where_it_was_foreseen():
    board = Board().red("MNA FA", "rack-A", speed=12, at="1028").blue(at="1405", speed=12)
    board.order("speed 12; attack; fire all range 9")
    ahead = foreseen(board)
    board.next_turn()
    assert [unit.at for unit in ahead.after.units.values()] == [
        unit.at for unit in board.state.units.values()
    ]
    assert [each.seeker.name for each in ahead.of(Reached)] == ["MNA round #3", "drone #4"]
    for each in ahead.of(Reached):
        assert f"`{each.impulse:02}` {each.seeker.shown} hits Blue" in board.said()


def test_an_enemy_seeker_is_flown_without_its_secrets():
    outlooks = set()
    for target in ("Red", "Far"):
        board = Board().red(at="1020").red(name="Far", at="1029").blue("rack-A", at="1014")
        board.order(f"fire rack at {target}", "Blue")
        outlooks.add(board.rules.outlook(board.to(2).view("Red")))
    [outlook] = outlooks
    assert "- Red is in hex 1020; can be reached by drone #4." in outlook


def test_p9_3_a_wave_that_turns_a_ship_is_foreseen_and_hits_once():
    board = Board(terrain=HOLE).red(at="3020", facing="B", speed=10).blue(at="0303", hull="base")
    board.state.waves = [Wave(strength=40)]
    board.order("speed 10")
    ahead = foreseen(board)
    [hit] = [hit for hit in ahead.of(WaveHit) if 1 in hit.turned]
    board.to(14)
    assert f"wave of **{hit.strength}** hits Red" in board.said()
    assert not [hit for hit in foreseen(board).of(WaveHit) if 1 in hit.turned]
    ghost, ship = ahead.after.units[1], board.next_turn()["Red"]
    assert (ship.at, ship.facing) == (ghost.at, ghost.facing)


def test_the_outlook_gives_the_turn_s_harms_and_then_what_happens_before_the_next_break():
    board = Board(exits=("bottom",)).red("phaser-1", at="1012", speed=16).blue(at="1002", hull="base")
    board.order("speed 16; ahead at 32 confirm; fire phaser range 9; break range 8 once")
    assert board.rules.outlook(board.view("Red")).splitlines() == [
        "**Red will leave the map by the top edge.**",
        (
            "If the enemy flies straight on and holds its fire, by impulse 4, when play stops for you "
            "(an enemy comes within 8):"
        ),
        "- Red is in hex 1010; fires phaser-1 at Blue from impulse 2.",
    ]
    assert (board.hand_in().state.impulse, str(board["Red"].at)) == (4, "1010")


def test_the_outlook_has_room_for_each_of_six_ships_that_fire():
    board = Board().blue(at="1016")
    for n in range(6):
        board.red("phaser-1 FA 4", "photon FA 2", "rack-A", "phaser-3", name=f"Frigate {n}")
    board.order("all fire all")
    lines = board.rules.outlook(board.view("Red")).splitlines()
    assert (
        len([line for line in lines if "fires 4 phaser-1s, 2 photons, rack and phaser-3 at Blue" in line])
        == 6
    )
