"""An order does what its answer says, and one that harms its own side is confirmed first."""

from fractions import Fraction

import pytest

from bot.engine.actions import Arm, DamageUnit, Fire, MoveUnit, Ready, SetValue
from bot.games.starfleet.play import forecast
from tests.games.starfleet.board import Board, confirmation, duel, misfire, refusal, started

HOLE = {"black_hole": "2215", "unstable": True}


def reinforced_misfire():
    board = misfire()
    board.order("hold fire", "Base")
    board.order("all hold fire", "Attackers")
    while board.state.turn < 3:
        board.act(board.decision.due[0], Ready())
    return board


def test_a_speed_that_would_discharge_photons_says_so_and_needs_confirming():
    board = reinforced_misfire()
    for system in ("awr", "battery"):  # unhurt, a frigate can pay for both
        board.correct(DamageUnit(unit="Vigilant", system=system, points=2))
    said = board.refused("Vigilant speed 31; Picket speed 31; Sentry speed 31", "Base")
    assert "Vigilant would discharge photon" in said
    assert board["Picket"].form.speed is None
    board.order(confirmation(board.order, "Vigilant speed 31", "Base")[1], "Base")
    assert "**Vigilant will discharge photon" in board.rules.outlook(board.view("Base"))
    assert "Vigilant discharged photon" in board.hand_in().said("Base")
    assert "discharged" not in board.said("Attackers")


def weak(*weapons, **fields):
    """14 power, of which housekeeping takes 4."""
    boxes = {"left_warp": 7, "right_warp": 7, "impulse": 0, "battery": 0}
    return duel(*weapons, boxes=boxes, speed=8, **fields)


@pytest.mark.parametrize("order", ["speed 10", "general 10", "disengage"])
@pytest.mark.parametrize(
    ("weapon", "status"), [("photon FA", 3), ("photon FA", 2), ("plasma-S FA", 2), ("MNA FA", 3)]
)
def test_any_order_that_loses_a_charge_or_breaks_off_arming_needs_confirming(order, weapon, status):
    board = weak(weapon, status=status)
    assert f"would discharge {weapon.split()[0]}." in confirmation(board.order, order)[0]


@pytest.mark.parametrize("order", ["discharge photon", "discharge photon; speed 10", "speed 9"])
def test_a_discharge_that_is_ordered_needs_no_confirming(order):
    assert weak("photon FA").order(order)


def test_the_speed_menu_says_which_speeds_discharge():
    entries = weak("photon FA").panel("Red").rows[0].entries
    assert [entry.label for entry in entries if "discharge photon" in entry.note] == ["Speed 10"]


def test_a_slash_command_is_confirmed_by_its_button():
    board = weak("photon FA", "MNA FA", status=2)
    board.order("speed 5")
    board.order(confirmation(board.act, "Red", Arm(ship="Red", weapon="MNA", energy=Fraction(3)))[1])
    assert board["Red"].form.arming == {1: 3}
    board = Board(terrain=HOLE).red("photon FA", at="1720").blue(at="1716")
    fire = Fire(ship="Red", weapon="photon", target="Blue", range=5, mode="overload", reserve=Fraction(1, 3))
    board.order(confirmation(board.act, "Red", fire)[1])
    [shot] = board["Red"].plan.shots
    assert (shot.target, shot.range, shot.mode, shot.reserve) == (2, 5, "overload", Fraction(1, 3))


def test_frjd1_623_overload_with_overheat_is_refused():
    assert "FRJD1.623" in duel("MNA FA").refused("fire MNA range 5 overload overheat")


@pytest.mark.parametrize(
    "terms", ["range 5 range 3", "on 4 on 9", "overload proximity", "reserve 1 reserve 2"]
)
def test_no_word_of_an_order_to_fire_is_dropped(terms):
    assert "twice" in duel("photon FA").refused(f"fire photon {terms}")


def test_attack_takes_a_name():
    match = started("sfb-duel")
    assert Board.order(match, "attack Vigilant", "Wanderers") == "**Long Furrow: attack Vigilant.**"


def test_a_count_of_weapons_means_all_of_them():
    assert "has 3 of those" in duel("photon FA 3").refused("fire 2 × photon")


def test_go_to_says_that_it_ends_in_straight_and_when_it_has():
    board = Board().red(speed=16).blue(at="3010")
    assert "flies straight on" in board.order("speed 16; go to 1017")
    told = "Red reached 1017 on impulse 6. Its course is now `straight`."
    assert told in board.to(9).said("Red")
    assert told not in board.said("Blue")


@pytest.mark.parametrize(
    ("order", "odds"),
    [
        (
            "photon range 4",
            "At range 4 (EW shift 0), 1 weapon would do **5.3** damage on average",
        ),  # 8 on 1 to 4
        ("photon range 12", "From here (range 10, EW shift 0), 1 weapon would do **2.7** damage on average"),
        ("photon range 1", "photon cannot fire at range 1"),
        (
            "phaser range 0",
            "At range 0 (EW shift 0), 1 weapon would do **6.5** damage on average",
        ),  # 9 down to 4
    ],
)
def test_the_odds_are_for_the_ordered_range(order, odds):
    assert odds in duel("photon FA", "phaser-1 RA").order(f"fire {order}")


def test_sg_452_a_shot_whose_wave_would_hit_its_own_side_needs_confirming():
    board = (
        Board(terrain=HOLE)
        .red("photon FA 2", "phaser-1", at="1720")
        .red(name="Friend", at="3020")
        .blue(at="1716")
    )
    board.order("Red fire phaser")
    said, order = confirmation(board.order, "Red fire photons")
    assert "raise a gravity wave of 25, which hits itself and Friend" in said
    board.order(order)
    assert "**25**-point gravity wave" in board.to(2).said()


@pytest.mark.parametrize(
    ("first", "second", "wave"),
    [("range 20", "range 20", "up to 25"), ("on 5", "on 9", "20 from impulse 9")],
)
def test_sg_452_confirming_one_wave_does_not_confirm_a_stronger_one_or_a_second(first, second, wave):
    board = misfire()
    board.order(f"fire phaser-4 1 {first} confirm", "Base")
    assert f"wave of {wave}, which" in confirmation(board.order, f"fire phaser-4 2 {second}", "Base")[0]


def test_sg_452_a_harmless_shot_beside_a_confirmed_one_needs_no_confirming():
    board = misfire()
    board.order("fire phaser-4 1 range 20 confirm", "Base")
    assert "raises no gravity wave" in board.order("fire phaser-3 range 2", "Base")


def test_sg_452_the_wave_is_judged_from_where_the_shot_will_be_fired():
    board = Board(terrain=HOLE).red("photon FA", at="1430", speed=20).blue(at="1410", hull="base")
    board.order("speed 20; plot 18")
    assert "gravity wave" in confirmation(board.order, "fire photon range 8")[0]


def test_sg_473_a_base_confirms_a_shot_that_is_not_yet_in_range_and_not_one_as_phaser_3s():
    board = misfire()
    board.order(confirmation(board.order, "fire phaser-4 range 2", "Base")[1], "Base")
    assert "raises no gravity wave" in board.order("fire phaser-4 as phaser-3 on 9", "Base")


@pytest.mark.parametrize(("firer", "friend", "hit"), [("1011", "1020", "itself"), ("1013", "1009", "Friend")])
def test_d5_4_a_shot_at_a_cripple_beside_its_own_side_needs_confirming(firer, friend, hit):
    board = Board().red("phaser-1", at=firer).red(name="Friend", at=friend).blue()
    board.order("Red fire phaser; cancel")
    board.correct(DamageUnit(unit="Blue", system="excess"))
    assert (
        f"blowing up Blue, whose explosion would hit {hit}."
        in confirmation(board.order, "Red fire phaser")[0]
    )
    board.correct(MoveUnit(unit="Blue", to="1005")).order("Red fire phaser")


def test_d5_4_so_does_a_salvo_that_would_destroy_a_sound_ship():
    small = {"boxes": {"cargo": 0, "left_warp": 2, "right_warp": 2}, "shields": [5] * 6}
    board = Board().red("phaser-1 FA 8", at="1011").blue(**small)
    assert "blowing up Blue" in confirmation(board.order, "fire phasers")[0]


@pytest.mark.parametrize(("at", "facing"), [("3001", "A"), ("0120", "F"), ("4220", "C")])
def test_a_confirm_button_enters_the_whole_message(at, facing):
    board = misfire().correct(MoveUnit(unit="Reaver", to=at, facing=facing))
    board.order(confirmation(board.order, "Reaver speed 20; ahead", "Attackers")[1], "Attackers")
    assert (board["Reaver"].form.speed, board["Reaver"].plan.steps) == (20, {2: "ahead"})


def test_a_message_that_is_wrong_in_another_way_is_not_offered_for_confirming():
    assert "no weapon called" in weak("photon FA").refused("speed 10; fire plasma")


def test_only_a_heavy_weapon_is_said_to_be_discharged():
    board = duel("photon FA", "phaser-1", "rack-A")
    assert board.order("discharge all") == "**Red: no energy for photon.** Any charge is lost."
    assert "capacitors" in board.refused("discharge phasers")


def test_frjd1_34_a_round_that_cannot_fly_that_far_is_given_no_chance_to_hit():
    board = Board().red("LNA FA", at="1022").blue()
    assert "spent after 11 hexes; the range is 12" in board.order("fire LNA")
    assert "1 after 11 hexes; 100.0% to hit" in board.order("fire LNA range 11")


@pytest.mark.parametrize("course", ["straight", "attack Blue", "evade Blue", "go to 2020"])
def test_a_whole_course_line_can_be_typed_back(course):
    board = duel(speed=12)
    board.order(f"speed 12; right at 8; emergency stop on 25; {course}")
    plan = board["Red"].plan.model_copy(deep=True)
    printed = board.panel("Red").text.split("**Course:** ")[1].splitlines()[0]
    board.order("clear; disengage")
    board.order(printed)
    assert board["Red"].plan == plan


@pytest.mark.parametrize("order", ["rotate 4 left", "rotate 2 right"])
def test_a_base_s_panel_says_which_way_it_rotates(order):
    board = misfire()
    board.order(order, "Base")
    assert f"**Course:** {order}." in board.panel("Base").text


@pytest.mark.parametrize("what", ["shock", "ecm", "delay", "photon", "rack"])
def test_the_game_master_cannot_set_part_of_what_is_counted(what):
    board = duel("photon FA", "rack-A")
    assert "whole number" in refusal(board.correct, SetValue(unit="Red", what=what, value="1.5"))


def test_a_wreck_s_panel_claims_no_phasers_and_no_power():
    board = duel("phaser-1", boxes={"impulse": 0, "battery": 0})
    assert "**Weapons:** phasers only." in board.panel("Red").text
    for system in ("phaser-1", "left warp", "right warp"):
        board.correct(DamageUnit(unit="Red", system=system, points=20))
    assert "Power 0.\n**Weapons:** no weapons." in board.panel("Red").text


@pytest.mark.parametrize(
    "order",
    [
        "launch shuttle on 4 on 9",
        "drop mine at 4 at 9",
        "board Blue range 1 range 2",
        "tractor Blue with 2 with 3",
        "ecm 2 at 4 at 9",
    ],
)
def test_no_order_takes_a_term_twice(order):
    board = Board().red(boxes={"transporter": 2}).blue()
    board["Red"].bought["T-bomb"] = 1
    assert "twice" in board.refused(order)


@pytest.mark.parametrize("order", ["tractor Blue", "tractor Blue with 2", "tractor Blue range 2"])
def test_p6_0_no_order_for_a_tractor_beam_is_taken_in_a_nebula(order):
    assert "cannot be done on this map" in Board(terrain={"nebula": True}).red().blue().refused(order)


@pytest.mark.parametrize("text", ["all fire all", "#1 fire all; #2 speed 0; #2 fire all; #3 fire all"])
def test_one_message_s_orders_to_fire_share_one_forecast(text, monkeypatch):
    board, made, real = Board(), [], forecast.forecast
    for name in ("One", "Two", "Three"):
        board.red("phaser-1", name=name)
    monkeypatch.setattr(forecast, "forecast", lambda *args, **named: made.append(1) or real(*args, **named))
    board.blue().order(text)
    assert len(made) == 1


def test_a_confirm_button_confirms_only_the_lines_that_raise_a_wave():
    board = Board(terrain={"black_hole": "2215", "unstable": True})
    board.red("photon", name="Near", at="2222").red("photon", name="Far", at="3522").blue(at="2825")
    said, order = confirmation(board.order, "#2 speed 0; #2 fire all; #1 fire all")
    assert "Near would raise a gravity wave" in said
    assert order == "#2 speed 0; #2 fire all; #1 fire all confirm"
