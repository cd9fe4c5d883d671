"""Mines: laying, triggering, finding and sweeping them, and keeping them secret."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.actions import AddUnit, SetValue, Start
from bot.games.registry import read_scenario
from bot.games.starfleet.computer.equipment.marines import Mining
from bot.games.starfleet.model.equipment.mines import Fuse
from bot.games.starfleet.model.hexes import read_hex
from bot.games.starfleet.model.state import Wave
from bot.games.starfleet.model.units import Mine
from bot.games.starfleet.rules.equipment.mines import stock
from bot.games.starfleet.rules.kinds.mines import every_mine, show
from bot.games.starfleet.rules.victory import scores
from bot.referee.selfplay.match import Match
from tests.games.starfleet.board import BASE, Board, add, confirmation, design, misfire, refusal
from tests.games.starfleet.model.test_secrecy import everything_seen
from tests.store import corpus


def layer(*weapons, blue="3005", board=None, **more):
    board = (board or Board()).red(*weapons, boxes={"transporter": 2}, **more).blue(at=blue)
    board["Red"].bought = {"T-bomb": 2, "NSM": 1}
    return board


def lay(board, at, side="Blue", seen=False, model="T-bomb", **fuse):
    mine = Mine(
        id=0, name=model, side=side, at=read_hex(at), hidden=True, armed=True, type=model, fuse=Fuse(**fuse)
    )
    board.state.sides[side].mines.append(mine)
    if seen:
        show(board.state, mine)
    return board


def runner(speed, *weapons, **more):
    """Red, in 1020, is two moves from the zone of a mine in 1017."""
    return Board().red(*weapons, speed=speed, **more).blue(at="3005")


def mines(board):
    return every_mine(board.state)


def test_m3_223_a_bomb_beamed_on_impulse_10_arms_on_12_and_can_trigger_on_13():
    board = layer()
    board.order("beam mine to 1016 at 10")
    assert not mines(board.to(10))
    assert [mine.armed for mine in mines(board.to(12))] == [False]
    assert [mine.armed for mine in mines(board.to(13))] == [True]
    assert "Red drops shield #1." in board.said("Blue")
    assert "Red beams T-bomb #3 to 1016" in board.said("Blue").replace("\\", "")


def test_m3_22_a_bomb_beamed_next_to_its_ship_does_not_arm_and_none_goes_to_a_ship_s_hex():
    board = layer(blue="1017")
    board.order("beam mine to 1019; beam mine to 1017")
    assert [(str(mine.at), mine.armed) for mine in mines(board.next_turn())] == [("1019", False)]
    assert "there is a ship or a shuttle in 1017" in board.said("Red")


def test_m2_1_a_dropped_mine_arms_once_its_ship_is_two_hexes_away_and_a_bay_drops_one_a_turn():
    board = layer(speed=8)
    board.order("drop mine")
    assert [mine.armed for mine in mines(board.to(8))] == [False]
    assert "one mine a turn" in board.refused("drop nsm")
    assert [(str(mine.at), mine.armed) for mine in mines(board.to(9))] == [("1020", True)]


@pytest.mark.parametrize(
    ("order", "said"),
    [
        ("beam nsm to 1016", "Only a T-bomb can be beamed"),
        ("beam mine", "Say which hex"),
        ("beam mine to 9999", "off the map"),
        ("drop pa mine", "has no PA mine"),
        ("drop mine pass 7", "0 to 6"),
        ("beam mine to 1016; beam mine to 1116; beam mine to 0916", "no other T-bomb"),
    ],
)
def test_an_impossible_order_says_why(order, said):
    assert said in layer().refused(order)


@pytest.mark.parametrize(
    "order", ["Beam a T-bomb to 1016", "beam t bomb at 1016", "lay mine to 1016, from impulse 1, for all"]
)
def test_a_bomb_is_beamed_as_people_say_it(order):
    assert "will beam a T-bomb to 1016" in layer().order(order)


@pytest.mark.parametrize(("model", "damage"), [("T-bomb", 10), ("NSM", 35)])
def test_m2_5_the_blast_hits_the_facing_shield_of_all_within_1_friends_too(model, damage):
    board = lay(runner(16).blue(at="1016", name="Friend"), "1017", model=model).to(5)
    assert (board.shields_lost("Red"), board.shields_lost("Friend")) == ({1: damage}, {1: damage})
    assert not mines(board)


@pytest.mark.parametrize(
    ("speed", "die", "sweeper", "fires"),
    [
        (4, 3, False, True),
        (4, 4, False, False),
        (2, 1, False, True),
        (7, 6, False, True),
        (7, 5, True, False),
        (7, 4, True, True),
    ],
)
def test_m2_4_a_die_below_the_speed_or_a_1_and_a_minesweeper_adds_2(speed, die, sweeper, fires):
    board = lay(runner(speed, minesweeper=sweeper), "1018").load(beside_a_mine=[die])
    assert bool(board.to(-(-32 // speed)).shields_lost("Red")) == fires


def test_m2_4_one_mine_a_move():
    board = lay(lay(runner(16), "1018"), "1018").to(2)
    assert (board.shields_lost("Red"), len(mines(board))) == ({1: 10}, 1)


def test_a_mine_ignores_other_sizes_and_lets_as_many_pass_as_it_is_told():
    assert not lay(runner(16), "1017", sizes=(7,)).to(16).shields_lost("Red")
    board = lay(runner(16).red(at="1026", name="Second", speed=16), "1017", passes=1).to(20)
    assert (board.shields_lost("Red"), board.shields_lost("Second")) == ({}, {1: 10})


def test_a_dummy_never_fires_and_is_removed_when_it_would_have():
    board = lay(runner(16), "1017", dummy=True).to(16)
    assert not board.shields_lost("Red")
    assert not mines(board)
    assert "dummy" not in board.said("Red")


def test_one_bomb_kills_a_whole_flight_of_drones():
    board = layer(blue="1008", board=Board(172))
    board.state.units.pop(board["Blue"].id)
    board.blue("rack-A 360 3", at="1008").order("fire racks", "Blue")
    board.order("beam mine to 1015 for drones")
    assert not board.to(16).seekers
    assert board.said().count("is destroyed") == 3
    assert not board.shields_lost("Red")


def test_frjd1_372_a_mine_damages_a_round_and_frjd1_373_a_pa_mine_does_not():
    hits = []
    for model in ("T-bomb", "PA mine"):
        board = lay(Board().red("MNA FA").blue(), "1015", model=model)
        board.order("fire MNA")
        hits.append(board.to(14).shields_lost("Blue"))
    assert hits == [{1: 24 - 10 - 5}, {1: 24 - 10}]


@pytest.mark.parametrize(("model", "damage", "left"), [("T-bomb", 30, 1), ("PA mine", 5, 0)])
def test_m10_plasma_triggers_only_a_pa_mine_which_takes_25_off(model, damage, left):
    board = lay(Board().red("plasma-S FP").blue(), "1015", model=model)
    board.order("fire plasma")
    assert (board.to(14).shields_lost("Blue"), len(mines(board))) == ({1: damage}, left)


def test_an_order_that_would_catch_its_own_ship_needs_confirming():
    board = layer(speed=16)
    board.order("speed 16; plot 8")
    assert "catch Red in the blast" in confirmation(board.order, "beam mine to 1015")[0]
    assert "for drones" in board.order("beam mine to 1015 for drones")


def test_the_helm_steers_round_a_mine_that_it_can_see_and_not_one_that_it_cannot():
    lost = []
    for seen in (True, False):
        board = lay(runner(16), "1014", seen=seen)
        board.order("go to 1005")
        lost.append(board.to(30).shields_lost("Red"))
    assert lost == [{}, {1: 10}]


def test_a_black_hole_pulls_a_hidden_mine_and_a_wave_crushes_it_in_silence():
    board = lay(Board(terrain={"black_hole": "2215"}).red(at="0101").blue(at="4230"), "2207")
    assert str(mines(board.to(6))[0].at) == "2208"
    board.state.waves.append(Wave(strength=20))
    assert not mines(board.to(16))
    assert "crushed" in board.said("Blue")
    assert "T-bomb" not in board.said("Red")


def test_m7_a_slow_ship_finds_a_mine_as_it_comes_beside_it():
    board = lay(runner(2), "1018").load(beside_a_mine=[6]).to(16)
    assert [mine.name for mine in board.view("Red").known.every(Mine)] == ["T-bomb #3"]


def test_m7_a_scan_finds_the_mines_within_6_whose_number_it_rolls():
    board = lay(lay(lay(runner(0), "1014"), "1214"), "1013").load(scan=[2], number=[2, 5])
    board.order("scan for mines")
    assert [str(mine.at) for mine in board.next_turn().view("Red").known.every(Mine)] == ["1014"]
    assert board.said().count("scans for mines") == 4


def minefield(count, **mine):
    force = {"at": "1020", "ships": [{"design": "Lantern"}]}
    field = [{"at": f"{8 + place:02}12"} | mine for place in range(count)]
    sides = [
        {"name": "Red", "forces": [force]},
        {"name": "Blue", "forces": [force | {"at": "3005"}], "mines": field},
    ]
    return read_scenario({"game": "starfleet", "title": "Field", "briefing": "", "sides": sides})


@pytest.mark.parametrize(("count", "told"), [(5, False), (6, True)])
def test_m7_six_of_a_scenario_s_mines_within_10_are_announced_with_the_nearest_range(count, told):
    board = Board.__new__(Board)
    Match.__init__(board, minefield(count, type="nsm"))
    board.start()
    board.breaks(False)
    assert ("The nearest mine is at range 8" in board.to(2).said()) == told
    assert not every_mine(board.view("Red").known)
    assert [mine.type for mine in every_mine(board.view("Blue").known)] == ["NSM"] * count


def test_a_scenario_s_mine_must_be_on_the_map():
    assert "off the 42 x 30 map" in refusal(minefield, 1, at="5050")


@pytest.mark.parametrize(("weapon", "die", "lost"), [("phaser-1", 1, {}), ("phaser-3", 4, {1: 10})])
def test_m8_1_four_damage_sweeps_a_small_mine_and_less_sets_it_off(weapon, die, lost):
    board = lay(runner(0, weapon), "1019", seen=True).load(fires=[die], to_a_mine=[5, 4])
    board.order("sweep #3 confirm")
    assert mines(board.to(8))  # no lock-on on a 5
    assert (board.to(12).shields_lost("Red"), mines(board)) == (lost, [])
    assert f"die {die}+2" in board.said()


@pytest.mark.parametrize(
    ("weapon", "at", "order", "asks"),
    [
        ("phaser-3", "1019", "sweep #3", True),
        ("phaser-3", "1015", "sweep #3", True),
        ("phaser-3", "1019", "fire phaser at #3", True),
        ("phaser-1 FA 2", "1019", "sweep #3", False),
        ("LNA FP", "1019", "fire LNA at #3", True),
        ("LNA FP", "1018", "fire LNA at #3", False),
    ],
)
def test_a_sweep_that_may_set_the_mine_off_beside_the_ship_needs_confirming(weapon, at, order, asks):
    board = lay(runner(0, weapon), at, seen=True)
    if asks:
        warning, order = confirmation(board.order, order)
        assert "risk setting off T-bomb #3, whose blast would hit itself" in warning
    board.order(order)
    assert board["Red"].plan.shots


def test_m8_1_phasers_cannot_sweep_from_afar_and_heavy_weapons_cannot_at_all():
    board = lay(runner(0, "phaser-1", "photon FA"), "1017", seen=True)
    assert "stopped within 1 hex" in board.order("fire phasers at #3 confirm")
    assert "Only phasers, drones and Accelerator" in board.refused("fire photon at #3")


@pytest.mark.parametrize(("die", "said"), [(4, "is swept"), (5, "The sweep sets off")])
def test_frjd1_45_a_round_meets_size_class_7_ecm_and_a_miss_sets_the_mine_off(die, said):
    board = lay(runner(0, "MNA FA"), "1015", seen=True).load(to_hit=[die])
    board.order("fire MNA at #3")
    assert said in board.to(8).said()


def test_t_bombs_stop_at_the_limit_of_the_size_class_and_pa_mines_are_andromedan():
    board = Board.of("misfire")
    add(board, "Attackers", design(bpv=100, size_class=4))
    assert "0 to 2 of T-bomb" in board.refused("Test buy 3 T-bombs", "Attackers")
    assert "Andromedan" in board.refused("Test buy 1 PA mine", "Attackers")


def test_the_game_master_can_place_a_mine_and_give_a_ship_one():
    board = Board().red(speed=16).blue(at="3005").correct(AddUnit(unit="T-bomb", at="1017"))
    assert "in 1017" in board.rules.status(board.view(None))
    assert board.rules.scene(board.view(None)).tokens[-1].ink == "neutral"
    board.correct(SetValue(unit="Red", what="T-bomb", value="1")).order("drop mine at 20; plot 8")
    assert (board.to(22).shields_lost("Red"), len(mines(board))) == ({1: 10}, 1)


ORDERS = (
    "drop mine",
    "drop nsm at 5",
    "drop dummy",
    "drop mine for drones pass 2",
    "guard bridge",
    "block off",
    "losses boxes",
)


@settings(max_examples=8)
@given(st.lists(st.sampled_from(ORDERS), min_size=1, max_size=3))
def test_a_dropped_mine_changes_no_id_stop_report_or_map_that_others_see(orders):
    boards = [layer("rack-A", speed=16, blue="1805") for _ in range(2)]
    boards[0].order("; ".join(orders))
    for board in boards:
        board.breaks(True)
        board.order("fire rack on 9")
        board.hand_in().hand_in()
    assert boards[0].seekers
    for seat in ("Blue", None):
        assert everything_seen(boards[0], seat) == everything_seen(boards[1], seat)


def test_a_beamed_dummy_and_a_fuse_look_like_any_other_bomb():
    seen = []
    for order in ("beam mine to 1016", "beam dummy to 1016", "beam mine to 1016 for drones pass 3"):
        board = layer()
        board.order(order)
        seen.append(everything_seen(board.to(6), "Blue"))
    assert seen[0] == seen[1] == seen[2]


def test_a_campaign_keeps_a_laid_bomb_s_rack_empty_until_it_is_repaired():
    board = layer(speed=8)
    board.order("drop mine")
    veteran = board.rules.veterans(board.to(4).state)[0].design
    assert (veteran.scars.summary, veteran.scars.repair_cost) == ("1 T-bomb", 4)
    again = Board.of("misfire")
    add(again, "Attackers", veteran)
    assert "0 to 3 of T-bomb" in again.refused("Test buy 4 T-bombs", "Attackers")


def test_its_page_beams_a_bomb_by_a_press():
    board = layer(blue="1010")
    entry = board.panel("Red", "mines1").rows[0].entries[-1]
    board.press("Red", entry.press)
    assert [str(mine.at) for mine in mines(board.to(2))] == ["1015"]


def test_the_computer_beams_a_bomb_at_a_flight_of_drones():
    board = layer(blue="3005", board=Board(172)).blue("rack-A 360 4", at="1010", name="Launcher")
    board.order("Launcher fire racks", "Blue")
    board["Red"].stores.weasels = 0
    board.to(3)
    assert "beam T-bomb to" in " ".join(order.text for order in board.rules.computer(board.view("Red")))


def test_s3_2_what_is_spent_on_options_scores_for_the_enemy_and_is_not_shown_to_it():
    board = layer()
    assert (scores(board.state)["Blue"], scores(board.view("Blue").known)["Blue"]) == (2 * 4 + 8, 0)


def test_a_game_of_release_0_1_0_in_which_t_bombs_were_bought_can_lay_them():
    board = Board.of("misfire")
    saved = (each for each in corpus.read("0.1.0-starfleet") if "base_has_a_budget" in each["about"])
    states = (board.rules.load(each["state"], each["version"]) for each in saved)
    board.state = next(state for state in states if state.named(BASE).bought.get("T-bomb"))
    board.start()
    board.breaks(False)
    board.order("beam mine to 1206", "Base")
    assert [(str(mine.at), mine.armed) for mine in mines(board.to(4))] == [("1206", True)]
    assert stock(board[BASE], "T-bomb") == 5


@pytest.mark.parametrize("size", ["standard", "small", "large"])
def test_both_ready_made_misfire_fleets_carry_mines_and_marines(size):
    battle = Board.of("misfire", f"battle={size}").state
    for side in battle.sides:
        assert {"T-bomb", "marine"} <= {item for ship in battle.ships_of(side) for item in ship.bought}


def test_j1_50_a_dropped_mine_takes_the_bay_s_turn():
    board = layer(speed=8)
    board.order("launch shuttle; drop mine")
    assert (len(mines(board.to(3))), len(mines(board.to(4)))) == (0, 1)


def test_the_computer_buys_for_ships_that_have_nothing():
    board = Board.of("misfire")
    add(board, "Attackers", "Harrow")
    board.act("Base", Start(sides=("Base", "Attackers"), computers=("Attackers",)))
    assert board["Harrow"].bought == {"T-bomb": 2, "marine": 3, "MRS shuttle": 1}


def test_the_computer_drops_no_shield_in_the_face_of_a_ship_to_beam_a_bomb():
    board = layer(board=Board(172)).blue("rack-A 360 4", "disruptor FA 4", at="1010", name="Launcher")
    board.order("Launcher fire racks", "Blue")
    board.to(3)
    assert not list(Mining().at_break(board.state, board["Red"]))


def test_the_computer_sweeps_a_mine_that_it_has_stopped_beside():
    board = lay(layer("phaser-1 360 2"), "1019", seen=True)
    assert "sweep" in " ".join(order.text for order in board.rules.computer(board.view("Red")))


@pytest.mark.parametrize(
    ("typed", "item"), [("2 tbombs", "T-bomb"), ("an NSM", "NSM"), ("2 extra marines", "marine")]
)
def test_purchases_as_people_type_them(typed, item):
    board = Board.of("misfire")
    board.order(f"Talon buy {typed}", "Attackers")
    assert list(board["Talon"].bought) == [item]


@pytest.mark.parametrize(("die", "fires"), [(1, True), (2, False)])
def test_m2_4_a_cloaked_ship_triggers_a_mine_only_on_a_1(die, fires):
    board = lay(runner(16, cloak=6), "1014").load(beside_a_mine=[die])
    board.order("speed 16; cloak; plot 8")
    assert (not mines(board.to(16))) == fires


@pytest.mark.parametrize(("real", "beamed"), [(1, "T-bomb"), (0, "dummy")])
def test_the_computer_beams_a_dummy_in_a_ship_s_way_once_its_bombs_are_gone(real, beamed):
    board = layer().blue(at="1013", name="Runner", speed=8)
    board["Red"].mines.laid["T-bomb"] = 2 - real
    (order,) = Mining().at_break(board.view("Red").known, board["Red"])
    board.order(order)
    assert order.startswith(f"beam {beamed} to ")
    assert [mine.fuse.dummy for mine in mines(board.to(2))] == [not real]


def test_the_computer_wastes_no_dummy_on_drones():
    board = layer(board=Board(172)).blue("rack-A 360 4", at="1010", name="Launcher")
    board.order("Launcher fire racks", "Blue")
    assert list(Mining().at_break(board.to(3).state, board["Red"]))
    board["Red"].mines.laid["T-bomb"] = 2
    assert not list(Mining().at_break(board.state, board["Red"]))


@pytest.mark.parametrize(
    ("weapons", "said"),
    [
        (["phaser-1 FA 2"], "no phaser bears"),
        (["phaser-1 FA 2", "phaser-3"], "it can use only phaser-3."),
        (["phaser-1 360 2"], ""),
    ],
)
def test_an_order_to_sweep_says_if_phasers_do_not_bear(weapons, said):
    reply = lay(layer(*weapons), "1021", seen=True).order("sweep T-bomb confirm")
    assert said in reply
    assert ("As it faces now" in reply) == bool(said)


def test_a_base_is_told_that_a_dropped_mine_will_not_arm():
    board = misfire()
    assert "A base cannot move away" in board.order("drop mine", "Base")
    assert "cannot move away" not in board.order("Reaver drop mine", "Attackers")
    assert "will beam a dummy T-bomb to 1207" in board.order("transport dummy to 1207", "Base")


def test_the_status_says_where_the_large_asteroid_has_drifted_to():
    board = misfire()
    assert "1 large asteroid (1512)" in board.rules.status(board.view(None))
    (rock,) = board.to(12).state.rocks
    assert str(rock) != "1512"
    assert f"1 large asteroid ({rock})" in board.rules.status(board.view(None))


@pytest.mark.parametrize(
    "message",
    [
        "Pal fire phaser; Pal speed 8; Pal plot 7; Red drop NSM",
        "Red drop NSM; Pal fire phaser; Pal speed 8; Pal plot 7",
        "Red beam mine to 1016; Red plot 7",
    ],
)
def test_a_mine_is_judged_by_the_courses_that_its_message_ends_with(message):
    board = layer(speed=8).red("phaser-1", name="Pal", at="1023")
    board.order("Pal speed 0")
    warning, confirmed = confirmation(board.order, message)
    assert "in the blast" in warning
    board.order(confirmed)
    assert board["Red"].mines.orders


def test_a_mine_needs_no_confirming_if_its_message_then_stops_the_friend():
    board = layer(speed=8).red("phaser-1", name="Pal", at="1023", speed=8)
    assert "catch Pal" in board.refused("Red drop NSM")
    assert "will drop" in board.order("Pal fire phaser; Pal speed 0; Red drop NSM")


def test_m10_a_pa_mine_cannot_be_set_for_ships():
    board = layer()
    board["Red"].bought = {"PA mine": 1}
    assert "only for an enemy's plasma" in board.refused("drop PA mine for ships")
