"""Each type of fighter and gunboat, and what carries them. The results are worked from the rules."""

import json

import pytest

from bot.games.fullthrust.model.design import Mount
from bot.games.fullthrust.rules import gunboats
from bot.games.fullthrust.rules.gunboats import BOATS
from bot.games.fullthrust.rules.systems.carriers import BOAT_POINTS
from bot.games.fullthrust.rules.wings import full_strength
from tests.games.fullthrust.board import RULES, Board, battle, ship

FC, RACK = "fire control", "gunboat rack"


def carrier(ours, theirs=(), distance=15, options="", **target):
    return Board(
        ship("A", (50, 50), *ours), ship("B", (50, 50 + distance), *theirs, **target), options=options
    )


# hangar, the target's systems, dice, hull damage, endurance left
RUNS = {
    "graser": ("hangar 2 graser", ["screen"], (4, 5, 6), 3, 4),
    "plasma": ("hangar 2 plasma", ["screen"], (3, 5), 2, 4),
    "mkp": ("hangar 2 mkp", ["2 x screen"], (4, 6), 12, 5),
    "missile": ("hangar 4 missile", ["pds"], (4, 5, 2, 3), 5, 5),
    "light": ("hangar light", [], (4,) * 8, 8, 3),
    "light fighters are hit on 3": ("hangar light", ["pds"], (3, *[4] * 7), 7, 3),
    "light attack": ("hangar 2 light attack", [], (3, 5), 3, 3),
    "ace": ("hangar 2 ace", [], (4, 4, 4), 3, 5),
    "a turkey strafes as any other": ("hangar 1 turkey", [], (4,), 1, 5),
    "multirole, as standard": ("hangar 2 multirole", [], (3, 4), 1, 5),
    "robots in a rack": ("hangar 1 robot rack", [], (4,), 1, 5),
    "ftl": ("hangar 1 ftl", [], (4,), 1, 4),
}


@pytest.mark.parametrize(("hangar", "defences", "dice", "damage", "endurance"), RUNS.values(), ids=list(RUNS))
def test_fighters_against_a_ship(hangar, defences, dice, damage, endurance):
    board = carrier([hangar], defences)
    board.turn(*dice)
    assert (board["B"].damage, board["A wing 1"].endurance) == (damage, endurance)


def test_a_spent_mkp_fighter_is_weak_and_a_rack_never_takes_it_back():
    board = carrier(["hangar 2 mkp rack"])
    board.turn(1, 1)
    board.turn(5, 6, 1)
    assert (board["B"].damage, board["A wing 1"].flying) == (1, True)


def test_multirole_fighters_fly_as_they_were_armed():
    board = carrier(["hangar 1 multirole"])
    board.red("A loadout attack")
    board.turn(3)
    board.red("A loadout standard")
    board.turn(3)
    assert board["B"].damage == 2


def test_an_ace_gives_up_both_his_dice_for_a_needle_shot():
    board = carrier(["hangar 2 ace"], [FC])
    board.red("A snipe fire control, attack B")
    board.turn(4, 6)
    assert (board["B"].damage, board.system("B", FC).lost) == (2, True)


@pytest.mark.parametrize(
    ("ours", "theirs", "dice", "left"),
    [
        ("turkey", "", (4, 5), 5),
        ("graser", "", (5, 6, 1), 5),
        ("ace", "", (4, 4, 4), 3),
        ("", "light", (3, 3), 6),
    ],
)
def test_dogfights(ours, theirs, dice, left):
    board = carrier([f"hangar 2 {ours}"], [f"hangar {theirs}"], 24)
    board.red("A fly to 50,60")
    board.blue("B fly to 50,62")
    board.turn(*dice, *[1] * board["B wing 1"].strength)
    assert board["B wing 1"].strength == left


def test_robots_make_their_secondary_move_before_the_ships_move():
    def damage(traits, *dice):
        board = carrier([f"hangar 1 {traits}"], distance=13, velocity=4)
        board.blue("B +4")
        board.turn(*dice)
        return board["B"].damage

    assert [damage("", 4), damage("robot")] == [1, 0]


@pytest.mark.parametrize(
    ("deck", "order", "flying"),
    [
        (["launch tube"], "-", 1),
        (["3 x launch tube"], "-", 3),
        (["2 x launch tube"], "+1", 0),
        (["launch tube", "launch tube catapult"], "+1, launch fighters", 1),
        (["launch tube", "hangar robot rack"], "-", 2),
        (["hangar ftl"], "+1", 1),
    ],
)
def test_each_tube_launches_a_group_and_a_catapult_does_so_under_thrust(deck, order, flying):
    board = carrier(["4 x hangar", *deck], distance=47)
    board.red(f"A {order}")
    board.turn()
    assert len(board.state.flying()) == flying


@pytest.mark.parametrize(
    ("dice", "flying", "damage", "hangars"),
    [
        ((1, 4, 6), 0, 1, 1),
        ((3, 4), 0, 1, 2),
        ((4, 4), 1, 1, 2),
        ((5, 1, 1), 1, 0, 2),
        ((6, 1, 1, 1), 2, 0, 2),
    ],
)
def test_a_scramble(dice, flying, damage, hangars):
    board = carrier(["hangar 1"], ["2 x hangar 1"])
    board.blue("B stay, scramble")
    board.turn(*dice)
    out = sum(group.side == "Blue" for group in board.state.flying())
    assert (out, board["B"].damage, len(board["B"].working("hangar"))) == (flying, damage, hangars)


# boat, the carrier's range, dice, hull damage. It flies 9 mu as it launches.
BOAT_RUNS = {
    "beam": (18, (4, 5), 2),
    "plasma": (18, (5,), 3),
    "graser": (18, (4, 5), 3),
    "needle": (18, (4,), 1),
    "torpedo": (12, (2, 5), 5),
    "kgun": (14, (3, 2), 4),
    "submunition": (12, (4,) * 6, 6),
    "missile": (18, (4, 2, 3), 5),
    "rocket": (18, (3, 2, 6, 3, 3, 1, 1), 5),
    "gatling": (12, (4,) * 6, 6),
    "mkp": (18, (4, 6), 12),
    "scatterpack": (12, (4, 5), 2),
    "bomber": (12, (3, 4), 7),
}


@pytest.mark.parametrize("boat", BOAT_RUNS)
def test_each_gunboat_against_a_ship(boat):
    distance, dice, damage = BOAT_RUNS[boat]
    board = carrier([RACK, f"gunboats {boat}"], distance=distance)
    board.turn(*dice)
    assert (board["B"].damage, board["A"].damage, board["A boats 1"].strength) == (damage, 0, 1)
    assert board["A boats 1"].torpedoes_spent == (
        boat in ("submunition", "missile", "rocket", "mkp", "scatterpack", "bomber")
    )


def test_every_boat_and_a_full_light_group_are_known():
    assert set(BOATS) == set(BOAT_POINTS) == {*BOAT_RUNS, "pds", "ads"}
    assert full_strength(Mount(kind="hangar", traits=("light",))) == 8


@pytest.mark.parametrize("boat", ["pds", "ads"])
def test_point_defence_boats_cover_their_carrier(boat):
    board = carrier([RACK, f"gunboats {boat}"], [FC, "salvo rack"], 20, course=6)
    board.blue("B launch salvo at A")
    board.turn(4, 4, 3, 5)
    assert board["A"].damage == 5


@pytest.mark.parametrize(
    ("defence", "traits", "dice", "left"),
    [
        ("pds", "", (5, 1, 1), 2),
        ("pds", "", (6, 1), 1),
        ("pds", "heavy", (1, 1), 2),
        ("scattergun", "", (6, 1), 0),
    ],
)
def test_a_pds_kills_a_boat_on_6_and_a_scattergun_rolls_a_beam_die(defence, traits, dice, left):
    board = carrier([RACK, f"gunboats torpedo torpedo {traits}"], [defence], 12)
    board.turn(*dice)
    assert board["A boats 1"].strength == left


@pytest.mark.parametrize(
    ("traits", "dice", "boats"), [("", (4, 1, 2), ("beam",)), ("heavy", (4, 4), ("beam", "needle"))]
)
def test_a_ships_guns_fire_at_boats_as_usual_and_kill_one_at_random(traits, dice, boats):
    board = carrier([RACK, f"gunboats beam needle {traits}"], [FC, "beam 2", "pds"], 18, course=6)
    board.phase(1, 1, 1)
    board.blue("B fire at A boats 1")
    board.phase(*dice)
    assert (board["A boats 1"].boats, board["A"].damage) == (boats, 0)


@pytest.mark.parametrize(
    ("bay", "dice", "grounded"),
    [([], (), True), (["hold 3 boat"], (4,), False), (["hold 3 tender"], (4,), False)],
)
def test_only_a_big_enough_bay_rearms_gunboats(bay, dice, grounded):
    board = carrier([RACK, "gunboats mkp", *bay], distance=18)
    board.turn(1, 1)
    board.turn(*dice)
    assert (board["A boats 1"].flying, board["A boats 1"].grounded) == (False, grounded)


def test_ftl_gunboats_need_no_rack_and_set_out_under_thrust():
    board = carrier(["gunboats beam ftl"], distance=47)
    board.red("A +2")
    board.turn()
    assert tuple(board["A boats 1"].at) == (50, 68)


def test_lost_boats_stay_lost_in_a_campaign():
    board = carrier([RACK, "gunboats torpedo torpedo"], ["pds"], 12)
    board.turn(6, 1)
    design = RULES.veterans(board.state)[0].design
    later = battle({"Red": [design], "Blue": [RULES.stock["Kestrel"]]})
    assert (design.scars.repair_cost, later.state.groups[0].boats) == (12, ("torpedo",))


def test_none_of_the_157_ships_leaves_anything_to_a_game_master(shared):
    for document in json.loads((shared / "ships" / "continuum-priced.json").read_text("utf-8")):
        design = RULES.read_designs(document)[0].designs[0]
        state = battle({"Red": [design], "Blue": [RULES.stock["Kestrel"]]}).state
        wings = [wing for wing in document.get("fighters", []) if wing.get("number", 6)]
        assert not state.ships[0].fitted("other"), design.name
        assert len(state.groups) == len(wings) + len(document.get("gunboatSquadrons", [])), design.name


def test_in_continuum_a_plasma_bolt_kills_gunboats():
    board = carrier([RACK, "gunboats mkp mkp"], [FC, "plasma bolt 1"], 35, "continuum", course=6)
    board.blue("B fire plasma bolt at 50,59")
    board.turn()
    assert board["A boats 1"].strength == 0


def test_a_groups_page_offers_its_arms_and_aim():
    board = carrier(["hangar multirole ace"], [FC])
    board.red("A attack B")
    orders = board.offered("Red", "A wing 1")
    assert {"Arm as interceptor", "Snipe its Fire control"} <= set(orders)
    board.red(orders["Snipe its Fire control"])
    assert board["A wing 1"].mission.mark == board.system("B", FC).slot


def test_a_mixed_squadron_keeps_its_bombs_when_it_looses_its_missiles():
    board = carrier([RACK, "gunboats missile bomber"], distance=20)
    board.turn(1)  # none of the salvo locks on
    assert [boat.weapon for boat in gunboats.armed(board["A boats 1"])] == ["plasma bolt"]
    board.turn(3, 4)
    assert board["B"].damage == 7
