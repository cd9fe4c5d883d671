"""Transporters, raids, boarding, capture and self-destruction."""

import itertools
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import actions
from bot.engine.actions import DamageUnit, SetValue
from bot.games.starfleet.model.equipment.troops import Squad
from bot.games.starfleet.rules.equipment.troops.boarding import Fight, capture_chances, casualties, groups
from bot.games.starfleet.rules.equipment.uim import has_derfacs, uims
from bot.games.starfleet.rules.ships import complement
from bot.games.starfleet.rules.victory import scores
from bot.games.starfleet.views.outlook import outlook
from tests.games.starfleet.board import BASE, Board, confirmation, misfire, refusal


def alongside(*weapons, at="1017", marines=10, red=None, **blue):
    """Blue's facing shield is down, and it does not block."""
    board = Board().red("phaser-1", **{"boxes": {"transporter": 5}} | (red or {}))
    board.blue(*weapons, at=at, marines=marines, **blue)
    board["Blue"].shields[0], board["Blue"].transport.block = 0, False
    return board


def aboard(board, name="Blue", side="Red"):
    return board[name].troops.visitors.get(side, Squad()).strength


def boarded(strength, **more):
    board = alongside(**more)
    board["Blue"].troops.visitors["Red"] = Squad(strength)
    return board


def test_d3_5_a_dropped_shield_stops_nothing_and_takes_8_impulses_to_raise():
    board = Board().red().blue("phaser-1", at="1019")
    assert "on impulse 13" in board.order("reinforce 1 with 4; drop shield 1 at 5; raise shield #1 at 6")
    board.order("fire phasers on 12", "Blue")
    assert "#1 dropped" in board.rules.status(board.to(12).view("Blue"))
    assert board.to(14)["Red"].transport.dropped == ()
    assert (board.shields_lost("Red"), board["Red"].lost) == ({}, {"cargo": 5})


def test_g8_each_transporter_carries_one_party_a_turn_for_a_fifth_and_the_shield_drops_for_8_impulses():
    board = alongside()
    board.order("board Blue with 7; transporter power 0")
    assert (aboard(board.to(8)), board["Red"].stores.batteries, board["Red"].transport.dropped) == (
        5,
        5,
        (1,),
    )
    assert (aboard(board.to(30)), board["Red"].transport.dropped) == (5, ())
    assert complement.at_home(board.next_turn().to(2)["Red"]).marines == 3


@pytest.mark.parametrize(
    ("at", "orders", "said"),
    [
        ("1014", "", "the range is 6"),
        ("1023", "", "facing shield, #4, is up"),
        ("1017", "fire control off;", "lock-on"),
    ],
)
def test_g8_it_needs_range_5_the_facing_shield_down_and_a_lock_on(at, orders, said):
    board = alongside(at=at)
    assert said in board.order(f"{orders} board Blue")
    assert not aboard(board.to(30))


@pytest.mark.parametrize(("order", "batteries"), [("general 2", 6), ("block on", 4)])
def test_g8_23_one_point_of_general_reinforcement_blocks_it_and_only_the_try_is_lost(order, batteries):
    board = alongside()
    board.order(order, "Blue")
    board.order("board Blue")
    assert (aboard(board.to(30)), board["Blue"].stores.batteries) == (0, batteries)
    assert (complement.at_home(board["Red"]).marines, len(board["Red"].transport.used)) == (10, 5)


@pytest.mark.parametrize(("die", "landed"), [(4, 5), (5, 0)])
def test_d6_372_the_die_and_the_ew_shift_must_come_to_6_or_less(die, landed):
    board = alongside().load(transporters=[die])
    board.order("ecm 4", "Blue")
    board.order("board Blue")
    assert aboard(board.to(3)) == landed


RAIDS = {
    "normal": ("box", "both", "party", "party", "party", ""),
    "commando": ("box", "both", "both", "party", "", ""),
    "outstanding": ("box", "box", "both", "party", "", ""),
    "poor": ("both", "party", "party", "party", "", ""),
}


@pytest.mark.parametrize(("row", "die"), list(itertools.product(RAIDS, range(1, 7))))
def test_d7_81_the_raid_table(row, die):
    board = alongside("photon FA", red={} if row == "commando" else {"crew": row}).load(raid=[die])
    board["Red"].bought = {"commando": 1}
    board.order("raid Blue photon" + (" with commando" if row == "commando" else ""))
    lost = board.to(2).mount("Blue", "photon").lost, board["Red"].troops.gone.strength
    assert lost == {"box": (1, 0), "both": (1, 1), "party": (0, 1), "": (0, 0)}[RAIDS[row][die - 1]]


@pytest.mark.parametrize(("die", "lost"), [(3, (0, 1)), (4, (0, 0)), (5, (0, 0)), (6, (1, 0))])
def test_d7_83_a_guard_is_rolled_for_first(die, lost):
    board = alongside("photon FA").load(guard=[die], raid=[1])
    assert "leaves 9" in board.order("guard photon", "Blue")
    board.order("raid Blue's photon")
    assert (board.to(2).mount("Blue", "photon").lost, board["Red"].troops.gone.marines) == lost


@pytest.mark.parametrize(("die", "left"), [(3, 9), (4, 10)])
def test_d7_83_a_guard_dies_on_1_to_3_with_its_box(die, left):
    board = alongside("photon FA").load(guard=[die], internals=[5, 6])
    board.order("guard photon", "Blue")
    board.correct(DamageUnit(unit="Blue", points=1))
    assert complement.defenders(board["Blue"]).marines == left


def test_d7_8_a_box_is_raided_once_in_8_impulses():
    board = alongside("photon FA").red(at="1019", name="Second", boxes={"transporter": 1}).load(raid=[6])
    board.order("Red raid Blue photon; Second raid Blue photon")
    assert (board.to(9).said().count(" raids "), board.to(10).said().count(" raids ")) == (1, 2)


@pytest.mark.parametrize(
    ("box", "said"),
    [
        ("armour", "RJD1.1B4"),
        ("damage control", "No raid"),
        ("excess", "No raid"),
        ("shield 1", "shield"),
        ("probe", "no probe"),
    ],
)
def test_rjd1_1b4_d7_8_what_cannot_be_raided(box, said):
    assert said in alongside(hull="asteroid").refused(f"raid Blue {box}")


def test_d7_8_a_cloak_a_uim_and_derfacs_can_be_raided():
    board = alongside("disruptor-30 FA", cloak=6, uim=1).load(raid=[1])
    board.order("raid Blue cloak; raid Blue uim; raid Blue derfacs")
    ship = board.to(2)["Blue"]
    assert (ship.left("cloak"), uims(ship), has_derfacs(ship, 185)) == (0, 0, False)
    assert "no DERFACS" in alongside("photon FA").refused("raid Blue derfacs")


def test_a_raid_repeated_goes_for_the_next_weapon_of_the_kind():
    said = alongside("photon FA 2").order("raid bl photons; raid #2 photon")
    assert "photon 1" in said
    assert "photon 2" in said


def test_d7_42_23_parties_rolling_6_4_and_3_inflict_6_and_4_and_1():
    assert (groups(23), casualties(23, [6, 4, 3])) == ([10, 10, 3], 11)


@pytest.mark.parametrize(("stations", "left"), [(0, 9), (1, 8), (2, 7), (3, 7)])
def test_d7_422_each_security_station_adds_1_to_the_defenders_die_up_to_2(stations, left):
    board = boarded(10, boxes={"security": stations}).load(defenders=[1], boarders=[4])
    assert (aboard(board.next_turn()), complement.defenders(board["Blue"]).marines) == (left, 6)


def test_flag_hits_take_security_stations():
    board = alongside(boxes={"security": 2, "bridge": 0}).load(internals=[1])
    assert board.correct(DamageUnit(unit="Blue", points=1))["Blue"].lost == {"security": 1}


def test_d7_42_marines_go_first_then_a_control_box_for_2_and_a_station_for_3():
    fight = Fight(Squad(9), Squad(1), control=2, security=1)
    assert fight.after(3, 0)[1:4] == (Squad(), 1, 1)
    assert fight.after(8, 0).won
    assert fight._replace(boxes_first=True).after(4, 0)[1:4] == (Squad(1), 0, 1)


def test_d7_43_boarders_seize_a_box_for_4_when_that_takes_the_ship():
    fight = Fight(Squad(9), Squad(8), control=1, security=0)
    assert (fight.after(3, 0).won, fight.after(4, 0).won, fight.after(4, 9).won) == (False, True, False)


def test_g32_a_prime_team_fights_as_5_and_is_lost_last_to_5_casualties():
    squad = Squad(2, team=5)
    assert [squad.minus(squad.first(n)).strength for n in (0, 2, 6, 7)] == [7, 5, 5, 0]


def test_sg_433_the_option_gives_the_base_and_one_attacker_a_team_at_no_cost():
    board = Board.of("misfire", "prime-teams=yes")
    before = board.rules.fleet_text(board.state, "Attackers")
    board.order("Talon buy Prime Team", "Attackers")
    assert "one Prime Team" in board.refused("Fang buy Prime Team", "Attackers")
    assert board.rules.fleet_text(board.state, "Attackers") == before
    board.start()
    assert [ship.name for ship in board.state.active() if complement.at_home(ship).team] == [BASE, "Talon"]


@settings(max_examples=25)
@given(st.integers(1, 10), st.integers(0, 10), st.integers(1, 2))
def test_the_odds_are_those_of_the_36_pairs_of_dice(attackers, defenders, control):
    fight = Fight(Squad(attackers), Squad(defenders), control, 0)
    rounds = (
        fight.after(casualties(attackers, [one]), casualties(defenders, [other][:defenders]))
        for one, other in itertools.product(range(1, 7), repeat=2)
    )
    chances = capture_chances(fight, 3)
    assert chances[0] == Fraction(sum(each.won for each in rounds), 36)
    assert chances == sorted(chances)


def test_a_large_fight_s_odds_look_fewer_turns_ahead():
    lengths = [len(capture_chances(Fight(Squad(size), Squad(size), 4, 0), 6)) for size in (5, 60)]
    assert lengths == [6, 1]


def test_the_board_command_gives_the_odds_first():
    board = alongside(marines=0)
    said = board.act("Red", actions.Board(marines=5)).reply
    assert said.startswith("Capture: **33")  # 3 casualties, on a 5 or a 6, take both bridge boxes
    assert aboard(board.to(2)) == 5
    assert "from 1 to 5, not 9" in refusal(board.act, "Red", actions.Board(marines=9))


def prize():
    board = boarded(10, marines=0).blue(at="3005", name="Other").load(boarders=[6])
    return board.next_turn()


def test_d7_50_s2_21_a_capture_scores_200_percent_and_is_a_prize_in_a_campaign():
    board = prize()
    assert (board["Blue"].side, scores(board.state)["Red"]) == ("Red", 200)
    assert [(v.side, v.held_by) for v in board.rules.veterans(board.state) if v.name == "Blue"] == [
        ("Blue", "Red")
    ]


def test_d7_50_a_prize_cannot_fire_and_moves_only_with_4_crew_units():
    board = boarded(10, marines=0)
    board.state.units.pop(board["Blue"].id)
    board.blue("phaser-1", at="1017", marines=0).blue(at="1015", name="Other").load(boarders=[6])
    board["Blue"].troops.visitors["Red"] = Squad(10)
    assert "prize crew" in board.next_turn().refused("Blue speed 4")
    assert "it is a prize" in board.order("Blue fire phasers at Other")
    board.order("Red prize crew to Blue")
    assert "speed 4" in board.next_turn().order("Blue speed 4")
    assert (complement.crew_left(board["Red"]), board.shields_lost("Other")) == (36, {})


def test_os21_3_capturing_the_last_attacker_ends_misfire():
    board = misfire()
    for ship in board.state.active("Attackers")[1:]:
        ship.status = "disengaged"
    board.correct(SetValue(unit="Reaver", what="marines", value="0"))["Reaver"].troops.visitors["Base"] = (
        Squad(30)
    )
    assert board.load(boarders=[6]).next_turn().result.winners == ("Base",)


def test_sg_5_capturing_the_base_wins():
    board = misfire().correct(SetValue(unit=BASE, what="marines", value="0"))
    board[BASE].troops.visitors["Attackers"] = Squad(60)
    assert "is captured" in board.load(boarders=[6]).next_turn().result.text


@pytest.mark.parametrize(
    ("internals", "left"), [(9, (40, 10)), (10, (39, 10)), (49, (36, 10)), (60, (34, 8))]
)
def test_g9_21_d7_21_every_10th_internal_kills_crew_and_from_the_50th_marines(internals, left):
    board = alongside()
    for points in (5, internals - 5):
        board.correct(DamageUnit(unit="Blue", points=points))
    assert (complement.crew_left(board["Blue"]), complement.at_home(board["Blue"]).marines) == left


def test_g9_21_d7_21_the_last_crew_unit_and_two_marines_are_immune():
    ship = alongside(marines=3, crew_units=2).correct(DamageUnit(unit="Blue", points=90))["Blue"]
    assert (complement.crew_left(ship), complement.at_home(ship).marines) == (1, 2)


def test_a_campaign_records_the_dead_and_brings_the_living_home():
    board = alongside(marines=0).blue(at="3005", name="Other").load(boarders=[6])
    board.order("board Blue")
    assert board.rules.veterans(board.to(2).state)[0].design.scars.summary == "5 marines"
    assert board.rules.veterans(board.next_turn().state)[0].design.scars is None


def test_d5_51_self_destruction_needs_a_reason_and_confirming():
    board = alongside(at="1019").blue(at="3005", name="Other")
    assert "D5.51" in board.refused("Blue self-destruct", "Blue")
    board.correct(SetValue(unit="Blue", what="crew", value="2"))
    board.order(confirmation(board.order, "Blue self-destruct", "Blue")[1], "Blue")
    assert (board.to(1)["Blue"].status, board.shields_lost("Red")) == ("destroyed", {1: 10})


@pytest.mark.parametrize(
    ("die", "status", "again"), [(1, "active", False), (3, "active", True), (4, "destroyed", False)]
)
def test_d7_7_boarders_may_stop_it(die, status, again):
    board = boarded(11).blue(at="3005", name="Other").load(destruction=[die])
    board.order("Blue self destruct confirm", "Blue")
    assert (board.to(1)["Blue"].status, board["Blue"].troops.destruct) == (status, again)


@pytest.mark.parametrize(("boarders", "warning"), [(0, "destroy itself"), (11, "try to destroy itself")])
def test_the_panel_and_ready_warn_of_self_destruction(boarders, warning):
    board = boarded(boarders) if boarders else alongside()
    board.order("self-destruct confirm", "Blue")
    assert f"**It would {warning}.**" in board.panel("Blue").text
    assert f"**Blue will {warning}.**" in outlook(board.view("Blue").known, "Blue")


@pytest.mark.parametrize(("defence", "status"), [(1, "destroyed"), (6, "active")])
def test_d5_51_self_destruction_that_was_put_off_ends_when_the_boarders_are_beaten_back(defence, status):
    board = boarded(12).blue(at="3005", name="Other")
    board.load(destruction=[3, 6], boarders=[1], defenders=[defence])
    board.order("Blue self destruct confirm", "Blue")
    assert board.next_turn().to(1)["Blue"].status == status
    told = ["will not destroy itself" in board.said(seat) for seat in ("Blue", "Red")]
    assert told == [status == "active", False]


def test_a_last_ship_that_wipes_out_its_boarders_does_not_go_on_to_destroy_itself():
    board = boarded(1).load(destruction=[3, 6], boarders=[1], defenders=[6])
    board.order("self destruct confirm", "Blue")
    assert board.next_turn().to(1)["Blue"].status == "active"


def test_d7_8_a_prime_team_is_ordered_on_one_raid_a_turn():
    board = alongside("photon FA")
    board["Red"].troops.has_team = True
    board.order("raid Blue photon with prime team; raid Blue battery")
    assert "once a turn" in board.refused("raid Blue bridge with prime team")


def test_orders_guards_and_bought_marines_are_secret():
    plain, busy = alongside("photon FA"), alongside("photon FA")
    busy["Red"].bought = {"marine": 4, "commando": 1}
    busy.order(
        "board Blue at 20; raid Blue photon at 20; guard bridge; drop shield 3 at 20; self-destruct off"
    )
    assert busy.to(10).view("Blue") == plain.to(10).view("Blue")


def test_its_page_boards_by_a_press_and_ready_says_so():
    board = alongside()
    board.press("Red", board.panel("Red", "marines1").rows[0].entries[0].press)
    said = board.rules.outlook(board.view("Red"))
    assert "boards Blue with 5 on impulse 1" in said
    assert "drop shield #1" in said


def test_the_computer_boards_a_helpless_ship_and_guards_its_own_weapons():
    board = alongside("photon FA", marines=2).correct(DamageUnit(unit="Blue", points=5)).to(2)
    assert "board #2" in " ".join(order.text for order in board.rules.computer(board.view("Red")))
    board = alongside("photon FA")
    assert "guard photon" in " ".join(order.text for order in board.rules.computer(board.view("Blue")))


@pytest.mark.parametrize(
    ("order", "line"),
    [("general 2", "blocks Red's transporters"), ("ecm 4", "foils Red's transporters")],
)
def test_parties_that_are_stopped_together_make_one_line(order, line):
    board = alongside("photon FA 2").load(transporters=[6])
    board.order(order, "Blue")
    board.order("raid Blue photon; raid Blue photon; raid Blue bridge; board Blue with 2")
    assert (len(board.to(3)["Red"].transport.used), board.said().count(line)) == (5, 1)


def test_raids_that_lapse_together_make_one_line_and_their_conditions_are_told_once():
    board = alongside("photon FA 2", at="1010")
    reply = board.order("raid Blue photon; raid Blue photon; raid Blue bridge")
    assert (reply.count("will raid"), reply.count("cannot beam yet")) == (3, 1)
    assert board.next_turn().said("Red").count("Red could not raid: the range is 10") == 1


@pytest.mark.parametrize(("crew", "left"), [(30, 20), (20, 14), (2, 2)])
def test_c6_5_a_breakdown_costs_a_third_of_the_crew_rounded_down(crew, left):
    board = Board().red(speed=16).blue().load(breakdown=[6])
    board.correct(SetValue(unit="Red", what="crew", value=str(crew)))
    board.order("speed 16; het power 5; het D at 4; het B at 12 confirm")
    assert complement.crew_left(board.to(11)["Red"]) == crew
    assert (board.to(12)["Red"].breakdowns, complement.crew_left(board["Red"])) == (1, left)


@pytest.mark.parametrize("defence", ["block on", "ecm 4"])
def test_a_boarding_that_does_not_get_through_drops_the_shield_only_once(defence):
    board = alongside().load(transporters=[6])
    board.order(defence, "Blue")
    board.order("board Blue")
    assert board.next_turn(3).said().count("drops shield") == 1
    assert "that order has ended" in board.said("Red")
    assert aboard(board) == 0


@pytest.mark.parametrize(("marines", "excess_lost", "fires"), [(3, 1, False), (0, 1, True), (3, 0, True)])
def test_fire_at_will_spares_a_cripple_that_has_its_own_marines_aboard(marines, excess_lost, fires):
    board = boarded(marines) if marines else alongside()
    board["Blue"].lost["excess"] = excess_lost
    board.order("fire at will")
    assert ("Red fires" in board.to(3).said()) == fires
