"""Shuttles: launching and landing, the special ones, chain reactions, and what each side sees of them."""

import random

import pytest

from bot.engine.actions import AddUnit, DamageUnit, RepairUnit
from bot.engine.secrecy import seen_by
from bot.games.starfleet.model.equipment.bay import Stowed, airframe
from bot.games.starfleet.model.hexes import read_hex
from bot.games.starfleet.model.units import Craft
from bot.games.starfleet.rules.combat.aiming import seeker_ecm
from bot.games.starfleet.rules.energy import shuttles
from bot.referee.selfplay.games import order_by_computer
from tests.games.starfleet.board import Board, confirmation


def board(*weapons, year=172, blue=(), target="1010", **fields):
    return Board(year).red(*weapons, **{"boxes": {"shuttle": 4}} | fields).blue(*blue, at=target)


def flying(b):
    return b.state.every(Craft)


def stow(b, role, ship="Red", **fields):
    ready = {"suicide": {"energy": 9, "turns": 3}, "scatter-pack": {"drones": 6, "wanted": 6}}.get(role, {})
    b[ship].bay.stowed.append(Stowed(role=role, **ready | fields))
    return b


def hurt(b, unit, points):
    return b.correct(DamageUnit(unit=f"#{unit.id}", points=points))


def test_j1_50_a_bay_launches_one_shuttle_in_two_impulses():
    b = board()
    b.order("launch 2 shuttles on 3")
    assert [craft.launched_at for craft in flying(b.to(9))] == [3, 5]
    assert shuttles(b["Red"]) == 2


def test_j1_50_a_weasel_waits_for_the_bay():
    b = board()
    b.order("speed 0; launch shuttle on 3; weasel on 3")
    assert b.to(5)["Red"].weasel is None
    assert b.to(6)["Red"].weasel


def test_j1_34_launched_on_impulse_5_it_fires_on_13():
    b = board(target="1019")
    b.order("fire at will; launch shuttle on 5")
    assert not b.to(13).shields_lost("Blue")
    assert b.to(14).shields_lost("Blue") == {1: 4}


def test_j1_33_an_admin_shuttle_is_crippled_by_4_and_destroyed_by_6():
    b = board()
    b.order("launch shuttle")
    [craft] = flying(b.to(2))
    assert not flying(hurt(b, craft, 3))[0].crippled
    assert (flying(hurt(b, craft, 1))[0].crippled, flying(b)[0].speed) == (True, 3)
    assert not flying(hurt(b, craft, 2))


def test_j1_331_a_cripple_rounds_its_speed_up():
    fighter = Craft(
        kind="fighter", id=1, name="", side="", at=(1, 1), ship=0, role="fighter", late=True, launched_at=0
    )
    assert (fighter.top_speed, fighter.model_copy(update={"crippled": True}).top_speed) == (15, 8)
    assert [airframe("fighter", late).crippled_by for late in (False, True)] == [6, 8]


def test_j1_22_a_shuttle_gains_3_speed_a_turn():
    b = board()
    b.order("launch shuttle")
    b.next_turn().order("#3 speed 0")
    b.next_turn().order("#3 speed auto")
    assert flying(b.to(2))[0].speed == 3


def test_j1_52_it_lands_8_impulses_after_launch_and_cannot_launch_again_that_turn():
    b = board(boxes={"shuttle": 1})
    b.order("launch shuttle")
    b.to(2).order("#3 return")
    assert flying(b.to(9))
    assert not flying(b.to(10))
    assert "no admin shuttle ready" in b.refused("launch shuttle")
    b.next_turn().order("launch shuttle")


def test_j1_61_a_ship_that_is_faster_lands_a_shuttle_only_by_tractor():
    for tractors, landed in ((0, False), (1, True)):
        b = board(speed=8, boxes={"tractor": tractors}, target="3010")
        b.order("launch shuttle")
        b.to(2).order("#3 return")
        assert (not flying(b.to(14))) == landed


@pytest.mark.parametrize(("speed", "dies"), [(12, False), (13, True)])
def test_g7_54_a_shuttle_towed_at_over_twice_its_speed_dies(speed, dies):
    b = Board(172).red().blue(at="1019", speed=speed)
    b.order("launch shuttle")
    b.to(2).order("tractor #3", "Blue")
    assert (not flying(b.to(8))) == dies


@pytest.mark.parametrize(("rate", "warhead"), [("1", 6), ("3", 18), ("1.5", 9)])
def test_j2_221_a_suicide_shuttle_does_twice_three_turns_energy(rate, warhead):
    b = board(target="1018")
    assert f"**{warhead}**" in b.order(f"arm suicide with {rate}")
    assert "no suicide shuttle armed" in b.next_turn().refused("launch suicide")
    b.next_turn().order("launch suicide at Blue")
    assert b.next_turn().shields_lost("Blue") == {1: warhead}


def test_j2_221_it_takes_whole_or_half_points_from_1_to_3():
    assert all("1 to 3" in board().refused(f"arm suicide with {rate}") for rate in ("0.5", "4", "1.25"))


def test_j2_221_a_missed_payment_loses_it_all():
    b = stow(board(), "suicide")
    b.order("speed 0; general 41")
    assert "suicide shuttle" in b.rules.outlook(b.view("Red"))
    assert not b.to(2)["Red"].bay.stowed
    assert "disarmed" in b.said("Red")
    assert "disarmed" not in b.said("Blue")


def test_j2_224_a_suicide_shuttle_is_inert_without_a_lock_on():
    b = stow(board(target="1012"), "suicide")
    b.order("launch suicide")
    b.next_turn().order("fire control off")
    assert not b.next_turn().shields_lost("Blue")
    assert flying(b)[0].adrift


def test_fd7_26_six_spaces_take_two_deck_crews_three_turns():
    b = board("rack-B")
    assert "3 turns" in b.order("load scatter-pack")
    assert [b.next_turn()["Red"].bay.stowed[0].drones for _ in range(4)] == [2, 4, 6, 6]


def test_fd7_3_launched_on_impulse_5_a_pack_opens_on_13():
    b = stow(board("rack-B", target="1013"), "scatter-pack")
    b.order("launch scatter-pack at Blue on 5")
    assert not b.to(13).seekers
    assert [drone.target for drone in b.to(14).seekers] == [b["Blue"].id] * 6
    assert b.next_turn().shields_lost("Blue")


def test_fd7_3_a_pack_opens_at_its_release_range_or_when_it_is_hit():
    b = stow(board("rack-B", target="1002"), "scatter-pack")
    b.order("launch scatter-pack at Blue release 4")
    assert not b.to(12).seekers
    assert len(hurt(b, flying(b)[0], 1).to(13).seekers) == 6


def test_fd7_3_drones_with_no_free_channel_are_lost():
    b = stow(board("rack-B", target="1013", sensor=[6, 4]), "scatter-pack")
    b.order("launch scatter-pack; fire rack on 8")
    assert len(b.to(11).seekers) == 6


def test_frjd1_398_a_round_cannot_go_in_a_scatter_pack():
    assert "FRJD1.398" in board("MNA FA").refused("load scatter-pack")
    assert "FRJD1.398" in board("MNA FA", "rack-A").refused("load scatter-pack with MNA rounds")


def test_frjd1_333_a_round_meets_a_shuttles_small_target_ecm():
    b = Board(172).red().blue("MNA FA", at="1016")
    b.order("launch shuttle")
    b.to(2).order("fire MNA at #3", "Blue")
    b.load(round=[6]).to(8)
    assert "die 6 + shift 2" in b.said()
    assert flying(b)


def test_frjd1_32_a_round_moves_after_shuttles():
    """On impulse 6 the shuttle steps into the round's hex, and is struck there before the round moves."""
    b = Board(172).red().blue("LNA FA", at="1017")
    b.order("launch shuttle at Blue")
    b.to(3).order("fire LNA at #3", "Blue")
    assert b.to(5).seekers[0].at == read_hex("1019")
    assert not flying(b.to(6))


def test_j2_15_special_shuttles_look_alike_until_a_lab_identifies_one():
    def launched(role):
        b = stow(stow(board("rack-A", target="1002"), "suicide"), "scatter-pack")
        b.order(f"launch {role} at Blue")
        b.to(7)
        view = b.view("Blue")
        return b, (view.known.model_dump_json(), b.said("Blue"), b.rules.status(view), b.rules.scene(view))

    (b, seen), *others = map(launched, ("suicide", "scatter-pack", "shuttle"))
    assert all(seen == other for _, other in others)
    b["Blue"].at, b["Blue"].design = (
        read_hex("1017"),
        b["Blue"].design.model_copy(update={"boxes": {"lab": 1}}),
    )
    b.load(lab=[6]).to(8)
    assert "suicide shuttle, warhead 18, aimed at Blue" in b.said("Blue")
    assert seen_by(flying(b)[0], "Blue").role == "suicide"
    assert seen_by(flying(b)[0], None).role == "admin"


def test_default_fire_shoots_down_a_suicide_shuttle():
    b = stow(board(blue=["phaser-3 360 3"], target="1017"), "suicide")
    b.order("defend on", "Blue")
    b.order("launch suicide")
    assert not b.next_turn().shields_lost("Blue")
    assert not flying(b)


def test_default_fire_kills_a_pack_before_it_opens_or_leaves_it_alone():
    for phasers, killed in ((1, False), (4, True)):
        b = stow(board("rack-A", blue=[f"phaser-1 360 {phasers}"], target="1011"), "scatter-pack")
        b.order("defend on", "Blue")
        b.order("launch scatter-pack release 2")
        b.load(fires=[1]).to(12)
        assert (not flying(b), "Blue fires" in b.said(), b.seekers) == (killed, killed, [])


def test_j8_4_an_mrs_lends_its_ship_ew_after_8_impulses():
    b = board(blue=["phaser-1 360 2"], target="1015")
    b["Red"].bought["MRS shuttle"] = 1
    b.order("launch MRS")
    b.order("fire phaser-1 1 on 8; fire phaser-1 2 on 9", "Blue")
    b.to(10)
    assert "phaser-1 1 die 3:" in b.said()
    assert "phaser-1 2 die 3+2:" in b.said()


def test_frjd1_397_a_wild_swac_diverts_a_round():
    b = board(blue=["MNA FA"], target="1008")
    b["Red"].bought["SWAC"] = 1
    b.order("launch SWAC")
    b.to(2).order("#3 go wild; #3 go to 1220")
    b.order("fire MNA at Red on 10", "Blue")
    assert b.to(12).seekers[0].decoy == 3
    assert not b.load(round=[1]).next_turn().shields_lost("Red")
    assert "round #4 hits shuttle #3" in b.said()


@pytest.mark.parametrize(("die", "drones"), [(3, 0), (4, 1)])
def test_j9_a_swac_breaks_a_drones_lock_on(die, drones):
    b = board(blue=["rack-A"], target="1002")
    b["Red"].bought["SWAC"] = 1
    b.order("launch SWAC")
    b.to(2).order("#3 break locks")
    b.order("fire rack at Red on 5", "Blue")
    assert len(b.load(channel=[die]).to(14).seekers) == drones
    assert "one job a turn" in b.refused("#3 lend")


def test_j9_a_swac_lends_its_ship_ew_unless_it_has_another_job():
    b = board()
    b["Red"].bought["SWAC"] = 1
    b.order("launch SWAC")
    assert seeker_ecm(b.next_turn().state, b["Red"]) == 2
    b.order("#3 attract")
    assert seeker_ecm(b.to(2).state, b["Red"]) == 0


def test_g24_22_a_scout_stops_a_seeking_shuttle():
    b = stow(Board(172).red().blue(boxes={"special_sensor": 1}), "suicide")
    b.order("launch suicide")
    b.order("channel break", "Blue")
    assert flying(b.load(channel=[3]).to(3))[0].adrift


def test_j1_50_a_dropped_mine_waits_for_the_bay():
    b = board()
    b["Red"].bought["T-bomb"] = 1
    b.order("launch shuttle on 3; drop mine on 3")
    assert not b.to(5).state.sides["Red"].mines
    assert b.to(6).state.sides["Red"].mines


def test_a_game_masters_shuttle_has_rules():
    b = board(blue=["phaser-1 360 2"]).correct(AddUnit(unit="Shuttle", at="1012", side="Red"))
    b.order("Shuttle go to 1013")
    assert not hurt(b, b["Shuttle"], 4).correct(RepairUnit(unit="Shuttle", points=2))["Shuttle"].crippled
    b.order("fire phasers at Shuttle", "Blue")
    assert not flying(b.to(2))


def test_sg_421_an_mrs_is_for_a_base_and_one_size_class_3_ship_of_a_side():
    b = Board.of("misfire")
    assert all("SG\\_.421" in b.refused(f"{ship} buy MRS", "Attackers") for ship in ("Pyre", "Talon"))
    b.order("Reaver buy 0 MRS; Pyre buy MRS", "Attackers")
    assert "SG\\_.421" in b.refused("Farside buy SWAC", "Base")


def test_sg_432_special_drones_have_an_allowance_of_their_own():
    b = Board.of("misfire", "attacker-points=700")
    b.order("Talon buy 2 T-bombs; buy 10 marines; buy 1 commando; buy 1 type-IV", "Attackers")
    assert "20%" in b.refused("Talon buy 2 commandos", "Attackers")


def bay_hit(b):
    """One internal: a 6 and a 1 on a ship with no hull, cargo, battery or centre warp is a shuttle box."""
    return b.load(internals=[6, 1, 1, 1]).correct(DamageUnit(unit="Red", points=1))


BARE = {"cargo": 0, "battery": 0, "bridge": 4}


@pytest.mark.parametrize("hull", ["ship", "asteroid"])
def test_rjd1_1b5_a_chain_reaction_passes_an_asteroid_ships_rock(hull):
    b = stow(
        stow(board(hull=hull, boxes=BARE | {"shuttle": 2}), "suicide", energy=1, turns=1), "scatter-pack"
    )
    assert bay_hit(b)["Red"].lost == {"shuttle": 2, "bridge": 2}
    assert b.said().count("Chain reaction") == 2


def test_d12_10_the_owner_gives_up_unarmed_boxes_first_and_a_weasel_is_not_armed():
    b = stow(board(boxes=BARE | {"shuttle": 3}), "suicide")
    assert bay_hit(bay_hit(b))["Red"].lost == {"shuttle": 2}
    assert [craft.role for craft in b["Red"].bay.stowed] == ["suicide"]


def test_s4_1_a_ship_starts_with_other_special_shuttles_in_place_of_weasels():
    b = Board.of("misfire")
    assert "a suicide shuttle (warhead 18) and a scatter-pack (6 drones)" in b.order(
        "Reaver start with suicide; Reaver start with scatter-pack", "Attackers"
    )
    assert "2 special shuttles" in b.refused("Reaver start with 2 suicide shuttles", "Attackers")
    assert "2 weasels" in b.order("Reaver start with weasels", "Attackers")
    assert not b["Reaver"].bay.reloads_used


def test_a_launch_into_a_gravity_wave_needs_confirming():
    b = Board.of("misfire")
    b.start()
    assert "gravity wave" in confirmation(b.order, "Farside launch shuttle", "Base")[0]


@pytest.mark.parametrize("seed", range(6))
def test_a_manned_craft_keeps_clear_of_the_edges_and_the_black_hole(seed):
    chance = random.Random(seed)
    at, goal = (chance.choice(["0101", "4230", "1210", "3320", "2204", "2226"]) for _ in range(2))
    b = Board(chance.choice([172, 175, 180]), terrain={"black_hole": "2215"})
    b.red(at=at, hull="base", boxes={"shuttle": 3}, fighters=1).blue(at="0130", hull="base")
    b.order("launch shuttle; launch fighters")
    b.to(6).order(f"fighters go to {goal}; shuttles go to {goal}")
    assert len(flying(b.next_turn(3))) == 2


def test_fd2_421_a_rack_reloads_two_spaces_and_cannot_fire_that_turn():
    b = board("rack-A 360 2")
    b.mount("Red", "rack 1").ammunition = ("type-I",)
    b.order("reload rack 1")
    assert "FD2.421" in b.refused("fire rack 1")
    assert not seen_by(b["Red"], "Blue").mounts[0].reloading
    assert len(b.next_turn().mount("Red", "rack 1").ammunition) == 3
    assert "has room" in b.refused("reload rack 2")
    b.order("fire rack 1")


@pytest.mark.parametrize(("year", "drones"), [(174, 4), (175, 8)])
def test_fd2_43_a_ship_has_one_reload_and_two_from_y175(year, drones):
    b, loaded = board("rack-A", year=year), 0
    for _ in range(5):
        b.mount("Red", "rack").ammunition = ()
        loaded += len(b.next_turn().mount("Red", "rack").ammunition)
    assert loaded == drones


def test_sg_432_one_four_space_rack_holds_no_limited_drone_and_two_hold_one():
    b = Board.of("misfire")
    assert "SG\\_.432" in b.refused("Talon buy 1 type-III", "Attackers")
    b.order("Reaver buy 1 type-III", "Attackers")
    assert "which is 1, not 2" in b.refused("Reaver buy 2 type-III", "Attackers")


def test_fd10_641_one_four_space_rack_holds_one_restricted_drone_and_no_limited():
    assert "which is 0, not 1" in Board.of("misfire", "year=178").refused("Talon buy type-IF", "Attackers")
    b = Board.of("misfire", "year=179")
    assert "which is 1, not 2" in b.refused("Talon buy 2 type-IF", "Attackers")
    b.order("Talon buy 1 type-IF", "Attackers")
    b.start()
    b.order("Talon fire rack type-IF range 99", "Attackers")
    assert [drone.speed for drone in b.to(2).seekers] == [32]


def test_every_choice_on_the_bay_page_is_an_order_that_works():
    b = stow(stow(board("rack-A", year=180, fighters=1, boxes={"shuttle": 6}), "suicide"), "scatter-pack")
    b["Red"].bought["SWAC"], b["Red"].bay.stocked, b.mount("Red", "rack").ammunition = 1, False, ()
    b.order("launch SWAC")
    before = b.next_turn().state.model_copy(deep=True)
    entries = [entry for row in b.panel("Red", "bay1").rows[:4] for entry in row.entries]
    orders = " ".join(entry.press.order for entry in entries)
    wanted = (
        "launch suicide",
        "launch fighters",
        "arm suicide",
        "load scatter",
        "reload",
        "fighters return",
        "wild",
    )
    assert all(order in orders for order in wanted)
    for entry in entries:
        b.state = before.model_copy(deep=True)
        b.press("Red", entry.press)


def test_the_computer_launches_a_scatter_pack_and_its_fighters():
    b = stow(board("rack-B", year=175, fighters=2, blue=["phaser-1 FA"], target="1006"), "scatter-pack")
    b["Red"].plan.at_will = True
    order_by_computer(b, "Red")
    b.next_turn()
    assert "is a **scatter-pack**" in b.said()
    assert "Red launches fighter" in b.said()


@pytest.mark.parametrize(
    ("order", "fires"),
    [
        ("Red hold fire", False),
        ("Red fire at will", True),
        ("#3 fire at will", True),
        ("#3 attack Blue", True),
    ],
)
def test_an_escort_holds_its_fire_with_its_ship_unless_it_has_an_order_of_its_own(order, fires):
    b = board(target="1019")
    b["Red"].bought["MRS shuttle"] = 1
    b.order("launch MRS")
    b.to(3).order(order)
    said = b.next_turn().said()
    assert ("fires at Blue" in said, "drone" in said) == (fires, fires)
