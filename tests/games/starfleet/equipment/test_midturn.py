"""Reserve EW and speed, fire control and erratic manoeuvres."""

import pytest

from bot.games.starfleet.rules.combat.aiming import seeker_ecm
from tests.games.starfleet.board import Board, confirmation, duel


def cruising(speed=10, *weapons, **fields):
    return Board().red(*weapons, at="1029", speed=speed, **fields).blue(at="4001")


def test_d6_315_ew_is_raised_from_the_batteries_in_time_for_that_impulse_s_fire():
    board = Board().red("phaser-1 FA").blue(at="1019").load(fires=[1])
    board.order("fire phasers on 12")
    assert "It takes 4 from the batteries" in board.order("ecm 4 at 12", "Blue")
    assert board.to(12)["Blue"].ecm == 0
    assert board.to(13).shields_lost("Blue") == {1: 5}  # the die of 1 is shifted by 2
    assert board["Blue"].stores.batteries == 2


def test_d6_315_dropped_points_are_lost_and_a_point_changes_kind_once_in_8():
    board = duel(boxes={"battery": 12})
    board.order("ecm 6")
    board.to(3).order("eccm 4")
    red = board.to(4)["Red"]
    assert (red.ecm, red.eccm, red.stores.batteries) == (2, 4, 8)
    assert "D6.316" in board.refused("ecm 3 at 10")
    assert "It takes 1" in board.order("ecm 3 at 11")
    assert "D6.31" in board.refused("eccm 7")


def test_timed_orders_share_the_batteries_and_other_lines_stay_shut():
    board = duel().to(2)
    board.order("ecm 5 at 4")
    assert "would have 1" in board.refused("speed 4 at 20; speed 9 at 28")
    assert "already allocated" in board.refused("phasers 1")
    board.order("cancel timed")
    assert board.to(6)["Red"].ecm == 0


def test_an_order_waits_for_its_range_and_adds_no_stop():
    board = Board().red(speed=16).blue(at="1002")
    board.order("eccm 2 range 8")
    stops = board.state.stops
    assert "`20` Red goes to ECM 0 and ECCM 2" in board.next_turn().said()
    assert board.state.stops == stops + 1


@pytest.mark.parametrize("ahead", [True, False])
def test_c12_24_from_speed_10_to_20_on_impulse_17_gains_5_and_pays_5(ahead):
    board = cruising()
    if ahead:
        board.order("speed 10; accelerate to 20 at 17")
    else:
        board.to(15).order("speed 20")
    board.to(32)
    assert (board["Red"].at.row, board["Red"].stores.reserve_warp) == (29 - 15, 1)
    assert "`16` Red announces speed 20" in board.said()


def test_c12_24_a_short_burst_costs_twice_its_gain():
    assert "It takes 4 " in cruising(8).order("speed 8; speed 8 from 17; accelerate to 16 at 9")


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("speed 8", "only speeding up"),
        ("speed 21 at 28", "C2.21"),
        ("speed 20 at 8", "reserve warp"),
        ("speed 12 at 29", "C12.31"),
    ],
)
def test_c12_24_its_limits(order, why):
    assert why in cruising().to(2).refused(order)


def test_a_plot_knows_of_an_unplotted_speed():
    board = cruising()
    board.order("speed 10; accelerate to 20 at 17; plot 14 right")
    assert board.to(32).next_turn()["Red"].facing == 1


def test_a_speed_that_would_lose_the_ship_is_confirmed():
    board = Board().red(at="1008", speed=4, boxes={"battery": 12}).blue(at="3020").to(1)
    board.order("ahead at 32")
    assert "leave the map" in confirmation(board.order, "speed 12")[0]


@pytest.mark.parametrize(("target", "lost"), [("1015", {1: 3}), ("1014", {})])
def test_d19_passive_fire_reaches_5_hexes_at_double_range_with_no_eccm(target, lost):
    board = duel("phaser-1 FA", target=target).load(fires=[1])
    board.order("fire control passive; fire phasers")
    assert board.to(3).shields_lost("Blue") == lost
    assert "EW shift 1" in ew_shift_under_passive()


def ew_shift_under_passive():
    board = duel("phaser-1 FA", target="1019")
    board.order("fire control off; eccm 3")
    board.order("ecm 1", "Blue")
    return board.to(2).order("fire phasers")


def test_d19_31_32_impulses_of_passive_earn_2_ecm_until_it_switches():
    board = duel()
    board.order("fire control off")
    assert seeker_ecm(board.to(32).state, board["Red"]) == 0
    board.next_turn().order("fire control off; fire control on at 5")
    assert seeker_ecm(board.to(1).state, board["Red"]) == 2
    assert seeker_ecm(board.to(6).state, board["Red"]) == 0


def test_d6_633_fire_control_takes_4_impulses_and_1_energy_to_come_on():
    board = duel("MNA FA")
    board.order("fire control off; fire control on at 5; fire MNA")
    assert board.to(10).seekers[0].launched_at == 9
    assert board["Red"].stores.batteries == 5


def test_frjd1_324_a_round_goes_ballistic_when_fire_control_goes_off():
    board = duel("MNA FA")
    board.order("fire MNA; fire control off at 3")
    assert board.to(5).seekers[0].target is None


@pytest.mark.parametrize(("nimble", "cost", "mode"), [(False, 6, 4), (True, 3, 3)])
def test_c10_its_cost_and_its_turn_mode(nimble, cost, mode):
    board = cruising(nimble=nimble)
    assert f"It takes {cost} warp from the form" in board.order("erratic")
    assert not board.to(1)["Red"].gear.erratic
    assert board.to(2)["Red"].turn_mode_at(10) == mode


@pytest.mark.parametrize("side", ["Red", "Blue"])
def test_c10_4_it_gives_4_ecm_to_fire_at_the_ship_and_by_it(side):
    board = duel("phaser-1 FA", target="1019").load(fires=[1])
    board.order("erratic at 3", side)
    board.order("fire phasers on 4")
    assert board.to(5).shields_lost("Blue") == {1: 5}


def test_c10_5_an_erratic_ship_launches_nothing_until_it_stops():
    board = duel("MNA FA", "plasma-F FP")
    board.order("erratic; erratic off at 6; fire all on 2")
    assert [seeker.launched_at for seeker in board.to(8).seekers] == [7, 7]
    assert "once in a turn" in board.refused("erratic")


def test_c10_in_mid_turn_it_takes_reserve_warp_and_worsens_a_het():
    board = cruising(boxes={"battery": 11}).to(2).load(breakdown=[6])
    board.order("erratic; het B at 9")
    assert "breaks down" in board.to(10).said()  # 6 - 2 + 1 against 5


@pytest.mark.parametrize(("order", "erratic"), [("erratic", True), ("speed 10", False)])
def test_c10_it_carries_on_into_a_turn_that_pays_for_it(order, erratic):
    board = cruising()
    board.order("erratic")
    board.next_turn().order(order)
    assert board.to(1)["Red"].gear.erratic == erratic


@pytest.mark.parametrize(
    "order",
    [
        "ecm 3 at 9",
        "accelerate to 4 at 20",
        "erratic at 9",
        "fire control off at 9",
        "resist 3",
        "arm probe",
        "tractor Blue with 4 at 9",
        "arm plasma shotgun",
        "arm plasma rolling",
        "uim on",
    ],
)
def test_the_enemy_sees_nothing_of_an_order_that_is_waiting(order):
    seen = []
    for given in (order, "straight"):
        board = duel("plasma-S FP", status=2, uim=1, boxes={"probe": 1})
        board.order(f"speed 0; {given}")
        view = board.to(8).view("Blue")
        seen.append(
            (view.known, board.said("Blue"), board.rules.sheet(view, "Red"), board.rules.status(view))
        )
    assert seen[0] == seen[1]


@pytest.mark.parametrize("impulse", [0, 5])
@pytest.mark.parametrize("kind", ["reserve", "bids", "probes", "uim", "doubling"])
def test_every_choice_on_a_page_can_be_pressed(kind, impulse):
    def board():
        board = cruising(10, "disruptor-30 FA", uim=1, empire="orion", boxes={"probe": 1})
        return board.to(impulse) if impulse else board

    first = board()
    rows = first.rules.panel(first.view("Red"), f"{kind}1").rows
    items = [item for row in rows for item in getattr(row, "entries", row)]
    presses = [i.press for i in items if getattr(i, "press", None) and not getattr(i, "disabled", False)]
    orders = [press.order for press in presses if press.order and press.order.startswith("#1 ")]
    assert orders or (impulse and kind in ("probes", "doubling"))
    for order in orders[:: max(1, len(orders) // 6)]:
        assert "Red" in board().order(f"{order} confirm")


def test_c10_24_a_web_stops_erratic_manoeuvres():
    board = Board(terrain={"webs": [{"at": "0827", "to": "0830", "strength": 30}]})
    board.red(at="0830", speed=8).blue(at="4001").order("erratic")
    assert "in a web" in board.to(3).said("Red")
    assert not board["Red"].gear.erratic


def test_c10_5_an_erratic_ship_launches_no_weasel():
    board = Board().red().blue()
    board.order("erratic")
    board["Red"].plan.weasel_on = 5
    assert "cannot launch its weasel: it is making erratic manoeuvres" in board.to(8).said("Red")
    assert board["Red"].shuttles_used == 0


def test_k1_12_a_pf_s_fire_control_comes_back_on_for_nothing():
    board = Board().red(hull="pf", size_class=5).blue()
    board.order("fire control off at 2; fire control on at 4")
    assert (board.to(10)["Red"].fire_control, board["Red"].stores.batteries) == ("on", 6)
