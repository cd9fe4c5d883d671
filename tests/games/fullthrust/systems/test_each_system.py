"""Each of Continuum's systems in a small battle. The dice are given, and the results are worked from the rules."""

import pytest

from bot.games.fullthrust.model.units import Mine
from tests.games.fullthrust.board import Board, ship

FC = "fire control"


def duel(gun, distance, *defences, options="", **target):
    guns = [gun] if isinstance(gun, str) else gun
    firer = ship("A", (50, 50), FC, *guns)
    return Board(firer, ship("B", (50, 50 + distance), *defences, **target), options=options)


# weapon, range, the target's systems, dice, hull damage
FIRE = {
    "graser": ("graser 2", 10, [], (4, 6, 5, 1, 3, 5, 6), 1 + 2 + 3 + 3),
    "case 15": ("2 x heavy graser 2", 24, ["screen"], (4, 6, 4, 3), 7),
    "intense heavy graser": ("intense heavy graser 1", 18, [], (6, 4, 1, 2, 3), 6),
    "phaser": ("phaser 1", 12, [], (5, 4), 2),
    "case 16": ("plasma cannon 4", 12, [], (3, 4, 5, 6, 1), 10),
    "plasma on screens": ("plasma cannon 2", 12, ["2 x screen"], (5, 6, 3), 1 + 2 + 1),
    "gatling": ("gatling", 12, [], (4, 4, 4, 5, 5, 1), 5),
    "particle array": ("particle array", 24, [], (4, 5), 2),
    "meson": ("meson", 48, [], (6, 4), 3),
    "fusion flare": ("fusion", 15, ["screen"], (3, 4, 4, 1), 2),
    "fusion flare misses": ("fusion", 15, [], (2,), 0),
    "fusion torpedo": ("fusion torpedo", 30, ["advanced screen"], (2, 4, 5), 1),
    "short torpedo": ("short pulse torpedo", 9, [], (3,), 0),
    "long torpedo": ("long pulse torpedo", 45, [], (6, 5), 5),
    "long k-gun": ("long k-gun 3", 18, [], (3, 3), 6),
    "classed needle": ("needle 3", 20, [], (4, 6), 2),
    "spinal beam": ("spinal beam", 24, [], (4,) * 12, 12),
    "spinal plasma": ("medium spinal plasma", 36, ["screen"], (5,) * 6, 12),
    "spinal singularity": ("long spinal singularity", 48, ["2 x screen"], (4, 1, *[2] * 6), 12),
    "case 19, in reach": ("beam 3", 30, ["stealth hull 1"], (4,), 1),
    "case 19, out of reach": ("beam 3", 30.1, ["stealth hull 1"], (), 0),
    "case 19, stealth 2": ("beam 3", 24, ["stealth hull 1", "stealth field"], (4,), 1),
    "case 19, stealth 2, out of reach": ("beam 3", 24.1, ["stealth hull 2"], (), 0),
    "case 20, a miss": ("pulse torpedo", 10, ["stealth hull 2"], (3,), 0),
    "case 20, a hit": ("pulse torpedo", 10, ["stealth hull 2"], (4, 2), 2),
    "case 21": ("3 x pulse torpedo", 5, ["2 x advanced screen"], (2, 4, 2, 5, 2, 1), 2 + 3 + 0),
    "case 22, doubled": ("k-gun 4", 5, ["2 x advanced screen"], (2, 2), 8),
    "case 22, not doubled": ("k-gun 4", 5, ["2 x advanced screen"], (2, 3), 4),
    "case 24": ("beam 1", 10, ["2 x screen", "area screen"], (6,), 1),
    "submunition on advanced screens": ("submunition", 10, ["advanced screen"], (4, 5), 1),
    "holofield and beams": ("beam 3", 12, ["holofield"], (4, 5, 6, 6, 4), 3),
    "holofield and torpedoes": ("pulse torpedo", 7, ["holofield"], (4,), 0),
    "holofield close in": ("beam 1", 6, ["holofield"], (4,), 1),
    "a strip ignores stealth": ("spinal beam", 24, ["stealth hull 2", "holofield"], (4,) * 12, 12),
}


@pytest.mark.parametrize(("gun", "distance", "defences", "dice", "damage"), FIRE.values(), ids=list(FIRE))
def test_direct_fire(gun, distance, defences, dice, damage):
    board = duel(gun, distance, *defences)
    board.turn(*dice)
    assert board["B"].damage == damage


def test_a_grasers_hits_are_half_penetrating_and_its_rerolls_pass_armour():
    board = duel("graser 1", 10, armour=[10])
    board.turn(6, 4, 6, 6, 6)
    assert (board["B"].armour, board["B"].damage) == ([6], 1 + 1 + 3)


def test_a_gravitic_gun_does_1_for_every_6_of_velocity():
    board = duel("gravitic gun 3", 1, "holofield", velocity=13)
    board.turn(4, 5)
    assert board["B"].damage == 4


def test_case_17_seven_emp_hits_are_seven_checks_at_4():
    board = duel("2 x emp 4", 5, "2 x screen", "9 x fire control")
    board.blue("B repair drive")
    board.turn(*[4] * 7, 1, 3, 4, 3, 3, 3, 3, 3, 6)
    assert "7 EMP hits, failing on 4+" in board.told
    assert (board["B"].damage, len(board["B"].working(FC))) == (0, 8)


def test_case_18_lost_rows_add_to_an_emp_check():
    board = duel(["emp 1", "pulse torpedo"], 5, mass=100, hull=10)
    board.turn(4, 2, 6, 4, 1, 6)
    assert "1 EMP hit, failing on 4+" in board.told
    assert board["B"].systems[0].halved


def test_a_phaser_is_a_needle_only_with_advanced_fire_control():
    board = duel("phaser 2", 10, "screen")
    board.phase()
    assert "advanced fire control" in str(board.refused("A fire phaser at B aim screen"))
    board = duel(["phaser 2", "advanced fire control"], 10, "screen")
    board.red("A fire phaser at B aim screen")
    board.turn(4, 6)
    assert (board["B"].damage, board.system("B", "screen").lost) == (2, True)


@pytest.mark.parametrize(("sensors", "lost"), [([], False), (["sensors"], True)])
def test_a_needle_needs_sensors_to_pick_out_a_system_past_12(sensors, lost):
    board = duel(["needle 2", *sensors], 20, FC)
    board.turn(6)
    assert board.system("B", FC).lost == lost


def test_a_fusion_array_idles_as_it_changes_mode():
    board = duel("fusion", 33)
    board.red("A fusion torpedo")
    board.turn()
    board.turn(1, 5)
    assert board["B"].damage == 1


def test_a_strip_hits_friends_only_if_confirmed_and_leaves_its_ship_unable_to_steer():
    fleet = [ship("A", (50, 50), FC, "spinal beam"), ship("C", (50, 55))]
    board = Board(fleet, ship("B", (50, 60)))
    board.phase()
    assert "hit C" in str(board.refused("A fire spinal beam at B"))
    board.red("A fire spinal beam at B confirm")
    board.phase(*[4] * 24)
    assert (board["B"].damage, board["C"].damage) == (12, 12)
    assert "cannot thrust" in str(board.refused("A +1"))
    board.turn()
    board.red("A +1")


@pytest.mark.parametrize(("firer", "damage"), [((70, 50), 1), ((52, 50), 2)])
def test_case_23_an_area_screen_counts_only_against_fire_from_outside(firer, damage):
    course = 9 if firer[0] > 54 else 3
    board = Board(
        ship("A", firer, FC, "meson", course=course),
        [ship("B", (54, 50), "screen"), ship("C", (50, 50), "area screen")],
    )
    board.red("A fire at B")
    board.turn(6, 1)
    assert board["B"].damage == damage


def test_stealth_2_has_no_target_beyond_24_until_it_goes_active():
    board = duel(["beam 3", "stealth hull 2"], 30)
    board.turn()
    board.red("A stealth active")
    board.turn(4)
    assert board["B"].damage == 1


def test_an_advanced_fire_control_takes_two_targets():
    board = Board(
        ship("A", (50, 50), "advanced fire control", "2 x beam 1"), [ship("B", (50, 60)), ship("C", (55, 55))]
    )
    board.red("A fire beam 1a at B, fire beam 1b at C")
    board.turn(4, 5)
    assert (board["B"].damage, board["C"].damage) == (1, 1)


@pytest.mark.parametrize(
    ("sensors", "dice", "damage"), [("sensors", (5, 6, 1), 2), ("superior sensors", (4, 5), 1)]
)
def test_sensors_let_a_ship_fire_aft(sensors, dice, damage):
    board = duel(["beam 2 all", sensors], -10)
    board.turn(*dice)
    assert board["B"].damage == damage


def test_a_turret_trains_itself_and_its_weapons_share_a_target():
    turreted = ship("A", (50, 50), "2 x fire control", "turret all", "2 x beam 3 F in turret 1")
    board = Board(turreted, [ship("B", (80, 60)), ship("C", (81, 61))])
    board.phase()
    assert board.system("A", "turret").setting == "FS"
    assert "share one target" in str(board.refused("A fire beam 3a at B, fire beam 3b at C"))
    board.phase(4, 4)
    assert sorted([board["B"].damage, board["C"].damage]) == [0, 2]
    board.red("A turret FP")
    board.turn()


# launcher, range, the target's systems, dice, hull damage
LAUNCH = {
    "continuum missile": ("continuum missile", 24, ["pds"], (4, 1, 2, 3), 6),
    "shot down on a 5": ("continuum missile er", 36, ["pds"], (5,), 0),
    "missile on advanced screens": ("continuum missile", 20, ["advanced screen"], (1, 2, 3), 3),
    "antimatter": ("antimatter missile", 18, ["screen"], (6, 6, 1), 10),
    "antimatter weakened": ("antimatter missile", 18, ["pds"], (5, 6, 6), 12),
    "rockets": ("rocket pod", 12, ["3 x ecm"], (2, 3, 5), 3),
    "rockets shot down": ("rocket pod", 6, ["pds"], (4, 2, 2, 1), 1),
    "ads": ("salvo rack", 20, ["ads all"], (4, 5, 3, 6), 6),
    "ads out of arc": ("salvo rack", 28, ["ads FP-FS"], (1, 6), 6),
    "grapeshot": ("salvo rack", 20, ["grapeshot"], (4, 4, 4, 1, 4, 2), 2),
    "a gatling defends": ("salvo rack", 20, ["gatling"], (4, 2, 3), 3),
    "ecm shortens the lock": ("salvo rack", 29.5, ["ecm"], (), 0),
    "stealth shortens the lock": ("salvo rack", 28.5, ["stealth hull 2"], (), 0),
    "within the lock": ("salvo rack", 29, ["ecm"], (1, 4), 4),
}


@pytest.mark.parametrize(("gun", "distance", "defences", "dice", "damage"), LAUNCH.values(), ids=list(LAUNCH))
def test_ordnance(gun, distance, defences, dice, damage):
    board = duel(gun, distance, *defences)
    board.red("A fire w2 at B")
    board.turn(*dice)
    assert board["B"].damage == damage


def test_a_two_stage_salvo_flies_on():
    board = duel(["salvo launcher", "magazine twostage"], 46)
    assert "at least 16" in str(board.refused("A launch salvo at 50,55"))
    board.red("A launch salvo at B")
    board.turn()
    board.turn(2, 3, 4)
    assert (board["B"].damage, board.state.markers) == (7, [])


def test_the_mt_missiles_other_warheads():
    board = duel(["mt missile emp", "mt missile needle"], 15, "screen", FC)
    board.red("A fire w2 at B, fire w3 at B aim screen")
    board.turn(4, 4, 1, 1, 5, 6)
    assert (board["B"].damage, board.system("B", "screen").lost, board.system("B", FC).out) == (4, True, True)


def test_area_ecm_covers_a_friend_and_blinds_its_own_ship():
    blue = [ship("B", (50, 79.5)), ship("C", (53, 82), FC, "beam 3 all", "area ecm", course=6)]
    board = Board(ship("A", (50, 50), FC, "salvo rack"), blue)
    board.red("A launch salvo rack at B")
    board.blue("C ecm on")
    board.turn()
    assert (board["A"].damage, board["B"].damage) == (0, 0)


@pytest.mark.parametrize(("adfc", "dice"), [("adfc", (4, 1, 2, 2, 2)), ("advanced adfc", (4, 4, 1, 1))])
def test_an_advanced_adfc_covers_any_number(adfc, dice):
    blue = [
        ship("B", (46, 70)),
        ship("C", (54, 70)),
        ship("D", (50, 72), adfc, "pds" if adfc == "adfc" else "2 x pds"),
    ]
    board = Board(ship("A", (50, 50), FC, "2 x salvo rack"), blue)
    board.red("A fire w2 at B, fire w3 at C")
    board.turn(*dice)
    assert (board["B"].damage, board["C"].damage) == (0, 4 if adfc == "adfc" else 0)


@pytest.mark.parametrize(
    ("face", "taken", "returned"), [(1, 3, 0), (2, 2, 0), (4, 0, 0), (5, 0, 2), (6, 0, 3)]
)
def test_a_reflex_field(face, taken, returned):
    board = duel(["beam 3", "pulse torpedo"], 10, "reflex field", FC, "beam 1", course=6)
    board.blue("B reflex")
    board.turn(4, 4, 5, 6, 1, face)
    assert (board["B"].damage, board["A"].damage) == (taken + 1, returned)
    assert not board["B"].orders.standing.settings


def test_a_cloaking_device_doubles_the_range_and_takes_2_off_each_die():
    board = duel("beam 3", 12, "cloaking device", "2 x screen", FC, "beam 1", course=6)
    board.blue("B cloak 1")
    board.turn(5, 6)
    assert board["B"].damage == 1
    board.turn(5, 1, 1, 4)
    assert (board["B"].cloak, board["B"].damage, board["A"].damage) == ("", 2, 1)


def test_a_cloaking_field_is_untouchable_until_its_turns_are_up():
    board = duel("beam 3", 12, "cloaking field")
    board.blue("B +4, cloak 2")
    board.turn()
    board.turn()
    board.turn(4, 4)
    assert (tuple(board["B"].at), board["B"].damage) == ((50, 74), 2)


def minefield(*systems):
    board = Board(ship("A", (50, 50), "minelayer 1"), ship("B", (50, 62), *systems, course=6, velocity=5))
    board.red("A lay mines")
    board.turn()
    return board


def test_a_mine_attacks_the_first_enemy_to_pass_and_is_spent():
    board = minefield("screen")
    board.blue("B straight on")
    assert "B will set off the mine at 50,50" in board.panel("Blue", "").text
    board.turn(4, 5, 5, 1)
    assert (board["B"].damage, board.state.every(Mine)) == (2, [])


@pytest.mark.parametrize(("dice", "damage", "mines"), [((1, 4, 4, 4, 4), 4, 0), ((2,), 0, 1), ((3,), 0, 0)])
def test_a_minesweeper(dice, damage, mines):
    board = minefield("minesweeper")
    board.blue("B sweep")
    board.turn(*dice)
    assert (board["B"].damage, len(board.state.every(Mine))) == (damage, mines)


def test_case_25_three_suicide_charges():
    blue = [ship(name, (50, 50 + mu)) for name, mu in zip("BCDE", (1, 2, 3, 3.1), strict=True)]
    board = Board(ship("A", (50, 50), "3 x suicide charge", armour=[20]), blue)
    assert "blow up its suicide charges" in str(board.refused("A detonate"))
    board.red("A detonate confirm")
    board.turn(*[1] * 27)
    assert [board[name].damage for name in "ABCDE"] == [9, 9, 6, 3, 0]


def test_regenerative_armour_is_hit_first_and_grows_back():
    board = duel("gatling", 10, "regenerative armour 3", armour=[5])
    board.turn(4, 4, 4, 4, 1, 1, 5, 1, 3)
    assert board["B"].armour == [2]
    board.turn(*[1] * 6, 6)
    board.turn(*[1] * 6)
    assert board["B"].armour == [3]


@pytest.mark.parametrize(("mass", "fate"), [(90, "destroyed"), (91, "")])
def test_a_flaw_destroys_its_ship_but_takes_1_off_above_mass_90(mass, fate):
    board = duel("pulse torpedo", 5, "flawed design", mass=mass, hull=20)
    board.turn(2, 5, 1, 6)
    assert board["B"].fate == fate


def test_an_antimatter_missile_explodes_in_its_rack():
    board = duel("pulse torpedo", 5, "antimatter missile", mass=100, hull=20)
    board.turn(2, 5, 1, 6, 3)
    assert board["B"].damage == 8


def test_sensors_are_fragile_and_a_hit_suicide_charge_may_explode():
    board = duel("pulse torpedo", 5, "2 x sensors", mass=100, hull=20)
    board.turn(2, 5, 1, 5, 6, 6)
    assert [(each.out, each.lost) for each in board["B"].fitted("sensors")] == [(True, False), (True, True)]
    board = duel("beam 1", 50, "suicide charge")
    board.system("B", "suicide charge").out = True
    board.turn(6, 5, 2, 2, 2)
    assert board["B"].damage == 6


CONTINUUM = {
    "a needle hits on 4": ("needle", 10, [], "", (4,), 1),
    "the missile is the heavy one": ("mt missile", 20, [], "A fire w2 at B", (1, 1, 1), 3),
    "screens take 1 off plasma": ("plasma bolt 2", 20, ["screen"], "A fire w2 at B", (6, 2), 6),
    "a long pulser reaches 48": ("pulser long", 48, [], "", (4,), 1),
    "a scattergun re-rolls": ("scattergun", 6, [], "", (6, 4), 3),
    "a pds stings a bare ship": ("pds", 6, [], "", (6,), 1),
    "but not a screened one": ("pds", 6, ["screen"], "", (), 0),
    "a k-gun 1 is a pds at -1": ("salvo rack", 20, ["k-gun 1"], "A fire w2 at B", (6, 2, 3), 3),
}


@pytest.mark.parametrize(
    ("gun", "mu", "defences", "order", "dice", "damage"), CONTINUUM.values(), ids=list(CONTINUUM)
)
def test_the_continuum_option(gun, mu, defences, order, dice, damage):
    board = duel(gun, mu, *defences, options="continuum")
    if order:
        board.red(order)
    board.turn(*dice)
    assert board["B"].damage == damage


def test_in_continuum_every_group_launches_and_idle_guns_fire_at_fighters():
    board = duel("2 x beam 2", 40, "2 x hangar", options="continuum", course=6)
    board.turn()
    assert len(board.state.flying()) == 2
    board.blue("B fly to 50,60")
    board.turn(6, 5)
    assert sorted(group.strength for group in board.state.flying()) == [5, 6]


def test_a_ship_comes_out_of_its_field_with_its_turret_turned():
    board = duel(["cloaking field", "turret all", "beam 1 in turret 1"], 50)
    board.red("A cloak 1")
    board.turn()
    board.red("A turret AP")
    board.turn()
    assert (board["A"].cloak, board.system("A", "turret").setting) == ("", "AP")


def test_a_detonation_names_the_friends_that_it_would_hit():
    board = Board([ship("A", (50, 50), "suicide charge"), ship("C", (52, 50))], ship("B", (50, 90)))
    assert "hit C with its suicide charge" in str(board.refused("A detonate"))


@pytest.mark.parametrize(("defences", "damage"), [([], 6), (["holofield"], 6), (["cloaking device"], 0)])
def test_fighters_close_to_a_shorter_lock_but_cannot_find_a_cloaked_ship(defences, damage):
    board = duel("hangar", 17.5, *defences)
    if not damage:
        board.blue("B cloak 1")
    board.turn(*[4] * damage)
    assert (board["B"].damage, board["A wing 1"].endurance) == (damage, {0: 6, 6: 5 - len(defences)}[damage])


def test_fighters_that_score_on_a_reflex_field_may_die():
    board = duel("hangar", 15, "reflex field")
    board.blue("B reflex")
    board.turn(4, 5, 1, 1, 1, 1, 5)
    assert (board["B"].damage, board["A wing 1"].strength) == (0, 4)
