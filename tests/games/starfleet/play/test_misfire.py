import pytest

from bot.engine.actions import DamageUnit, MoveUnit, RemoveShip, RemoveUnit, SetValue
from bot.engine.pictures import Hexes
from bot.games.starfleet.model.hexes import FACINGS, read_hex
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.ships.outfit import total_points
from tests.games.starfleet.board import BASE, Board, add, design, refusal

ATTACKERS = ("Reaver", "Pyre", "Talon", "Fang", "Spark", "Brand")


def quiet(options="", before=()):
    """Started, with nobody firing and the attackers stopped."""
    board = Board.of("misfire", options)
    for side, order in before:
        board.order(order, side)
    board.start()
    board.breaks(False)
    board.order(f"{BASE} hold fire; defend off; absorb off; repair nothing", "Base")
    board.order("all hold fire; all defend off; all speed 0; all straight", "Attackers")
    return board


def waves(board):
    return [(wave.strength, wave.radius) for wave in board.state.waves]


def test_sg_1_sg_2_the_set_up():
    board = quiet()
    state, base = board.state, board[BASE]
    assert (list(state.sides), state.options.year) == (["Base", "Attackers"], 172)
    assert [str(at) for at in (state.terrain.black_hole, *state.rocks, base.at)] == ["2215", "1512", "1210"]
    assert sum(mount.type == "phaser-4" for mount in base.mounts) == 6
    for ship in state.active("Attackers"):
        assert (ship.at.row, ship.speed, FACINGS[ship.facing] in "AF", ship.at.column >= 32) == (
            30,
            10,
            True,
            True,
        )
    assert "reach speed 20" in board.refused("Reaver speed 21", "Attackers")
    assert board.mount("Spark", "plasma-G").turns == 3  # WS-III


def test_sg_2_entry_hexes_and_headings_are_chosen_in_secret():
    board = quiet()
    assert "4230" in board.refused("Reaver enter 3130", "Attackers")
    assert "A or F" in board.refused("Reaver enter facing B", "Attackers")
    before = board.view("Base")
    board.order("Reaver enter 4230 facing A", "Attackers")
    assert board.view("Base") == before
    assert board.to(1).view("Base").known.named("Reaver").at == read_hex("4230")


@pytest.mark.parametrize(("options", "turn"), [("", 3), ("arrival=2", 2)])
def test_sg_2_sg_73_reinforcements_enter_on_their_turn_at_top_speed(options, turn):
    board = quiet(options).next_turn(turn - 2)
    assert board["Vigilant"].status == "waiting"
    ship = board.next_turn()["Vigilant"]
    assert (ship.status, ship.at.row, FACINGS[ship.facing] in "DE", ship.speed) == ("active", 1, True, 31)


@pytest.mark.parametrize(
    ("side", "designs", "why"),
    [
        ("Attackers", ["Whippet"] * 7, "at most 6 ships"),
        ("Attackers", ["Harrow"] * 3, "at most 2 of size class 3"),
        ("Attackers", [design(bpv=301)] * 2, "602 BPV"),
        ("Attackers", ["Massif"], "size class 2"),
        ("Attackers", ["Outrider"], "from Y183"),
        ("Attackers", ["Bastion"], "no bases"),
        ("Base", ["Whippet"] * 4, "at most 3 ships"),
        ("Base", ["Harrow"] * 2, "at most 1 of size class 3"),
        ("Base", [design(bpv=301)], "limit is 300"),
    ],
)
def test_sg_2_fleets_are_checked(side, designs, why):
    assert why in refusal(add, Board.of("misfire"), side, *designs)


def test_a_side_s_own_ships_replace_the_ready_made_ones_but_not_its_base():
    board = Board.of("misfire")
    add(board, "Base", design(bpv=300))
    assert [ship.name for ship in board.state.every(Ship) if ship.side == "Base"] == [BASE, "Test"]
    board.act("Base", RemoveShip(ship="farside"))
    assert "nothing in Battle station" in refusal(board.start)


@pytest.mark.parametrize(("side", "most"), [("Attackers", 3), ("Base", 0)])
def test_sg_431_options_stop_at_20_percent_or_5_for_reinforcements(side, most):
    board = Board.of("misfire")
    add(board, side, design(bpv=60))
    assert f"{60 + 4 * most} BPV" in board.order(f"Test buy {most} T-bombs", side)
    assert "Commander's Options" in board.refused(f"Test buy {most + 1} t-bombs", side)


@pytest.mark.parametrize(("year", "speed", "points"), [(160, 8, 68), (172, 20, 70), (180, 32, 72)])
def test_sg_432_sg_44_the_year_sets_drone_speeds_which_count_toward_the_bpv(year, speed, points):
    board = quiet(f"year={year}")
    board.order("Talon fire rack", "Attackers")
    assert (board.to(2).seekers[0].speed, total_points(board["Talon"])) == (speed, points)


def test_sg_432_special_drones_are_bought_and_work():
    board = quiet(before=[("Attackers", "Talon buy 1 type-IV")])
    assert board.mount("Talon", "rack").ammunition == ("type-IV", "type-I", "type-I")
    board.order("Talon fire rack type-IV", "Attackers")
    assert "warhead 24" in board.rules.status(board.to(2).view("Attackers"))
    assert "no room" in Board.of("misfire").refused("Talon buy 3 type-IV", "Attackers")
    assert "from Y180" in Board.of("misfire").refused("Talon drones fast", "Attackers")


def test_sg_421_sg_423_sg_433_what_the_game_master_flies_can_be_paid_for():
    board = Board.of("misfire")
    add(board, "Attackers", "Harrow", "Sickle")
    board.order("Harrow buy MRS shuttle; buy Prime Team; buy 2 fighters; buy 4 marines", "Attackers")
    assert "1 MRS shuttle, 1 Prime Team, 2 fighter, 4 marine" in board.rules.roster(board.view("Attackers"))
    assert "one Prime Team" in board.refused("Sickle buy Prime Team", "Attackers")
    assert "from Y179" in board.refused("Sickle buy PF", "Attackers")


def test_sg_45_sg_451_sg_454_sg_46_sg_8_the_asteroid_falls_in_on_21_and_its_wave_reaches_the_base_on_31():
    board = quiet()
    assert [str(board.to(impulse).state.rocks[0]) for impulse in (5, 11, 13, 16, 19, 20)] == [
        *("1612", "1713", "1813", "1914", "2014", "2115")
    ]
    assert (board.to(21).state.rocks, waves(board)) == ([], [])  # it is placed as the impulse ends
    assert waves(board.to(22)) == [(20, 1)]
    assert board.to(30).shields_lost(BASE) == {}
    assert sorted(board.to(31).shields_lost(BASE).values()) == [2, 3, 3]


def test_sg_451_a_seeker_that_falls_in_raises_no_wave():
    board = quiet()
    board.order("Talon fire rack", "Attackers")
    board.to(2).correct(MoveUnit(unit="drone", to="2216"))
    assert (board.to(5).seekers, waves(board)) == ([], [])


def test_sg_452_sg_453_two_disruptors_and_a_photon_make_30():
    board = Board(terrain={"black_hole": "2215", "unstable": True})
    board.red("disruptor FA 2", at="1415").blue("photon FA", at="1411").to(4)
    assert [board[name].at.range_to(read_hex("2215")) for name in ("Red", "Blue")] == [8, 8]
    board.order("fire all confirm")
    board.order("fire all confirm", "Blue")
    assert waves(board.to(5)) == [(30, 1)]


@pytest.mark.parametrize(
    ("weapon", "at", "raised"),
    [
        ("plasma-F FA", "1215", [(20, 1)]),
        ("photon FA", "1115", []),
        ("phaser-1", "1215", []),
        ("rack-A", "1215", []),
        ("MNA FA", "1215", []),
    ],
)
def test_sg_452_only_energy_weapons_within_10_hexes(weapon, at, raised):
    board = Board(terrain={"black_hole": "2215", "unstable": True}).red(weapon, at=at).blue(at="1210")
    board.order("fire all confirm")
    assert waves(board.to(2)) == raised
    assert board["Red"].mounts[0].shots == 1


def test_sg_455_a_frigate_falling_in_and_three_phaser_4s_make_one_wave_of_50():
    board = quiet().to(3).correct(MoveUnit(unit="Talon", to="2216")).correct(MoveUnit(unit="Fang", to="1215"))
    answer = board.to(4).order("fire phaser-4 1, phaser-4 2, phaser-4 3 at Fang confirm", "Base")
    assert "**30**-point gravity wave, which would reach Farside Station after 10 impulses" in answer
    assert (board["Talon"].status, waves(board.to(5))) == ("destroyed", [(50, 1)])


@pytest.mark.parametrize(
    ("order", "raised"), [("phaser-1", [(35, 1)]), ("phaser-3", []), ("phasers as phaser-3", [])]
)
def test_sg_473_the_base_s_phasers_count_unless_fired_as_phaser_3s(order, raised):
    board = quiet().correct(MoveUnit(unit="Reaver", to="1212"))
    board.order(f"fire {order} confirm", "Base")
    assert waves(board.to(2)) == raised
    assert board.shields_lost("Reaver")


def test_sg_47_sg_471_the_base_holds_its_place_and_rotates_as_chosen():
    board = quiet(before=[("Base", "Farside Station enter facing A; rotate 2 left")])
    assert [FACINGS[board.to(impulse)[BASE].facing] for impulse in (11, 12, 28)] == ["A", "F", "E"]
    assert board[BASE].at == read_hex("1210")
    assert "cannot move" in board.next_turn().refused("speed 1", "Base")


def test_sg_472_the_science_module_can_be_repaired_but_not_its_weapon():
    board = quiet()
    assert (board[BASE].left("science_module", "module_weapon"), board[BASE].hurt) == (0, False)
    assert "can be repaired" in board.refused("repair module weapon", "Base")
    board.order("repair science module", "Base")
    assert board.next_turn()[BASE].left("science_module") == 1


@pytest.mark.parametrize(
    ("at", "facing", "fate"),
    [("3030", "D", "disengaged"), ("4220", "B", "destroyed"), ("3001", "A", "destroyed")],
)
def test_sg_41_attackers_leave_only_by_the_bottom_edge(at, facing, fate):
    board = quiet().correct(MoveUnit(unit="Reaver", to=at, facing=facing))
    assert "`confirm`" in board.refused("Reaver speed 20; ahead", "Attackers")
    board.order("Reaver speed 20 confirm; ahead confirm", "Attackers")
    assert board.to(5)["Reaver"].status == fate


def test_sg_41_the_base_s_ships_leave_by_any_other():
    assert quiet().state.sides["Base"].exits == ("top", "left", "right")


def test_os21_3_sg_5_the_base_wins_when_every_attacker_is_destroyed_captured_or_gone():
    board = quiet()
    for name in ATTACKERS[2:]:
        board.correct(RemoveUnit(unit=name))
    board.correct(SetValue(unit="Pyre", what="side", value="base")).order(
        "Reaver speed 20; disengage", "Attackers"
    )
    assert board.result is None
    assert board.next_turn(2).result.winners == ("Base",)


def test_sg_5_the_attackers_win_if_the_base_dies_and_a_ship_survives():
    assert quiet().correct(DamageUnit(unit=BASE, points=400)).result.winners == ("Attackers",)


def test_sg_5_a_draw_if_the_base_s_explosion_takes_the_last_attacker():
    board = quiet()
    for name in ATTACKERS[:-1]:
        board.correct(RemoveUnit(unit=name))
    board.correct(MoveUnit(unit="Brand", to="1211", facing="A"))
    board.correct(DamageUnit(unit="Brand", system="shield 1", points=50))
    board.correct(DamageUnit(unit="Brand", points=36))
    assert board.correct(DamageUnit(unit=BASE, points=400)).result.winners == ()


def test_sg_5_a_survivor_must_be_size_class_4_or_larger():
    board = Board.of("misfire")
    add(board, "Attackers", design(size_class=5))
    board.start()
    assert board.correct(DamageUnit(unit=BASE, points=400)).result.winners == ()


def test_sg_61_bigger_waves_and_no_decay():
    assert sum(quiet("wave=30, decay=no").to(31).shields_lost(BASE).values()) == 30


def test_sg_62_a_larger_base_and_attacking_force():
    board = quiet("battle=large")
    assert (board[BASE].size_class, len(board.state.active("Attackers"))) == (1, 10)


def test_sg_63_the_small_battle():
    board = Board.of("misfire", "battle=small")
    assert "at most 1 of size class 3" in refusal(add, board, "Attackers", "Harrow", "Harrow")
    assert "limit is 400" in refusal(add, board, "Attackers", design(bpv=401))
    assert "nothing larger than size class 4" in refusal(add, board, "Base", "Harrow")
    assert "limit is 150" in refusal(add, board, "Base", design(bpv=151, size_class=4))


def test_sg_71_sg_72_more_or_fewer_points():
    board = Board.of("misfire", "attacker-points=300, defender-points=400")
    assert [ship.name for ship in board.state.every(Ship) if ship.side == "Attackers"] == [
        "Reaver",
        "Pyre",
    ]
    assert "Added" in add(board, "Base", design(bpv=400)).reply


def test_the_map_marks_the_inner_zones_hex_by_hex():
    board = Board.of("misfire")
    zones = [area.hexes for area in board.rules.scene(board.view(None)).areas if isinstance(area, Hexes)]
    assert [len(zone) for zone in zones] == [331, 91, 19]  # within 10, 5 and 2
    assert ((12, 10) in zones[0], (11, 10) in zones[0]) == (True, False)
