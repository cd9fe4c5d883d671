"""What Ready alone does."""

import pytest

from bot.engine.actions import Ready
from bot.games.starfleet.model.facts import AsteroidRoll, Damage, Fired, Gone, WaveHit
from bot.games.starfleet.model.hexes import read_hex
from bot.games.starfleet.model.state import Wave
from bot.games.starfleet.model.units import Craft
from bot.games.starfleet.play.defaults import suggest
from tests.games.starfleet.board import BASE, SCENARIOS, Board, misfire, started

HOLE = {"black_hole": "2215"}
UNSTABLE = HOLE | {"unstable": True}


def ready(match, turns=99):
    """The facts of so many turns in which nobody does anything but press Ready."""
    last, facts = match.state.turn + turns, []
    while not match.result and match.state.turn < last:
        facts += match.act(match.decision.due[0], Ready()).facts
    return facts


def of(kind, facts):
    return [fact for fact in facts if isinstance(fact, kind)]


def refilled(board):
    for ship in board.state.active():
        suggest(board.state, ship)
    return board


def cripple(ship):
    ship.lost["cargo"], ship.lost["excess"], ship.hurt = 100, 2, True


@pytest.mark.parametrize("name", SCENARIOS)
def test_ready_alone_plays_to_a_result_with_few_waits_and_no_ship_thrown_away(name):
    match, waits = started(name), set()
    while not match.result:
        waits.add(match.decision.id)
        match.act(match.decision.due[0], Ready())
    said = "\n".join(event.text for report in match.reports for event in report.events)
    assert "internals" in said
    assert "counts as destroyed" not in said
    assert name == "misfire" or len(waits) <= 6 * match.state.turn


def test_in_misfire_ready_alone_has_no_ship_crippled_by_waves_alone():
    cause, hits, shot = None, [], set()
    for fact in ready(started("misfire", seed=1)):
        if not isinstance(fact, Damage):
            cause = fact
        elif isinstance(cause, WaveHit):
            hits.append(fact)
        elif fact.internals:
            shot.add(fact.ship.id)
    assert hits
    assert not [hit.ship.name for hit in hits if hit.crippled and hit.ship.id not in shot]


def test_in_misfire_the_task_force_does_not_fly_stacked():
    match = started("misfire", seed=1)
    for _ in range(2):
        ready(match, 1)
        places = [ship.at for ship in match.state.active("Attackers")]
        assert max(map(places.count, places)) <= 2


@pytest.mark.parametrize("seed", [1, 1023])  # in 1023, a corner tempts a cruiser whose front shield is down
def test_in_the_caravan_ready_alone_takes_no_ship_through_asteroids(seed):
    rolls = of(AsteroidRoll, ready(started("wanderer-caravan", seed=seed)))
    assert not [roll.unit.name for roll in rolls if roll.unit.kind == "ship"]


@pytest.mark.parametrize("speed", [8, 16, 30])
@pytest.mark.parametrize("category", "ADF")
def test_the_helm_goes_round_an_asteroid_field_and_on_to_its_goal(speed, category):
    board = Board(terrain={"asteroid_fields": ["2016"]}).red(at="2028", speed=speed, turn_mode=category)
    board.blue(at="0202").order(f"speed {speed}; go to 2006")
    trail = []
    while len(trail) < 28:
        trail += board.next_turn()["Red"].trail
    assert board.state.terrain.asteroid_hexes.isdisjoint(trail)
    assert min(map(read_hex("2006").range_to, trail[:28])) <= 1


def test_the_helm_crosses_a_belt_that_has_no_way_round():
    belt = [f"{column:02}16" for column in range(2, 43, 3)]
    board = Board(terrain={"asteroid_fields": belt}).red(at="2024", speed=12).blue(at="2004")
    board.order("attack")
    assert board.next_turn(2)["Red"].at.row < 12


def test_the_relief_cruiser_takes_the_short_safe_way_past_the_hole():
    board = misfire()
    board.order("hold fire", "Base")
    board.order("all speed 20; all go to 1420; all hold fire", "Attackers")
    ready(board, 1)
    board.order("all go to 0915", "Attackers")
    ready(board, 1)
    ready(board, 1)
    cruiser, hole = board["Vigilant"], read_hex("2215")
    assert all(at.row < hole.row and at.range_to(hole) > 5 for at in cruiser.trail)
    assert cruiser.at.range_to(board[BASE].at) <= 8


def test_the_helm_turns_a_fallen_shield_away_from_a_wave():
    board = Board(terrain=UNSTABLE).red(at="0915", speed=16).blue(at="0902", hull="base")
    board["Red"].shields = [60, 0, 0, 60, 60, 60]
    board.state.waves = [Wave(strength=100)]
    board.order("speed 16; attack")
    assert sum(board.next_turn()["Red"].shields) < 240
    assert not board["Red"].hurt


@pytest.mark.parametrize("down", [False, True])
def test_p9_3_the_prefilled_form_reinforces_against_a_coming_wave(down):
    board = Board(terrain=UNSTABLE).red(at="1210", facing="C", hull="base").blue(at="0205", hull="base")
    board["Red"].shields[0] = 0 if down else 60
    board.state.waves = [Wave(strength=30, radius=4)]  # 39% of it at radius 10: 12 points
    [hit] = of(Damage, ready(refilled(board), 1))[:1]
    assert (hit.ship.name, hit.points, hit.internals) == ("Red", 12, [])
    assert sum(shield.reinforced for shield in hit.shields) == 12


def station(*weapons, enemy="1208"):
    board = Board(terrain=UNSTABLE).red(*weapons, at="1210", facing="C", hull="base")
    board.blue(at=enemy, hull="base").order("fire at will; defend on")
    return board


def test_sg_473_a_base_at_will_raises_a_wave_that_its_shields_can_stop():
    fired = of(Fired, ready(station("phaser-4 360 6"), 1))
    assert [each.raises_wave for each in fired] == [True] * 6


def waves_raised(board):
    return sum(each.raises_wave for each in of(Fired, ready(board, 1)))


def test_sg_473_a_base_with_a_fallen_shield_still_takes_a_shot_that_outweighs_its_wave():
    board = station("phaser-4 360 6")  # 110 points, against 6 that come back through the gap
    board["Red"].shields[0] = 0
    assert waves_raised(board) == 6


def test_sg_473_a_base_fires_as_a_phaser_3_what_is_not_worth_its_wave():
    board = station("phaser-1 360")  # 5 points, against 8 internals
    board["Red"].shields = [0] * 6
    assert [each.raises_wave for each in of(Fired, ready(board, 1))] == [False]


def test_sg_453_a_base_adds_to_a_wave_only_the_weapons_that_pay_for_it():
    board = station("phaser-4 360 2", "phaser-1 360 4", enemy="1205")  # each adds 2 internals to the wave
    board["Red"].shields = [0] * 6
    board["Blue"].shields = [30] * 6
    board.state.options = board.state.options.model_copy(update={"wave": 10})
    assert {each.mount.type for each in of(Fired, ready(board, 1))} == {"phaser-4"}


def test_a_base_at_will_raises_no_wave_that_would_wreck_a_friend():
    board = station("phaser-4 360 2").red(
        name="Friend", at="2219", hull="base", boxes={"cargo": 0, "left_warp": 0, "right_warp": 0}
    )
    board["Friend"].shields = [0] * 6
    assert not waves_raised(board)


def carrier_base():
    board = Board(terrain=UNSTABLE).red(
        "phaser-4 360 2", at="1210", facing="C", hull="base", boxes={"shuttle": 4}, fighters=4
    )
    board.blue(at="1201", hull="base").order("fire at will")
    return board


@pytest.mark.parametrize(("fighters", "weapons"), [(0, 2), (4, 0)])
def test_a_base_at_will_counts_its_own_fighters_against_a_wave(fighters, weapons):
    board = carrier_base()
    board.order("hold fire; launch fighters; fighters go to 1311" if fighters else "hold fire")
    board.next_turn().order("fire at will; scramble off")
    assert waves_raised(board) == weapons


def test_a_base_keeps_its_fighters_aboard_until_its_own_wave_has_passed():
    board = carrier_base()
    ready(board, 1)
    assert "fires 2 phaser-4s" in board.said()
    assert [craft.damage for craft in board.state.every(Craft)] == [0] * 2  # the bay launches the rest later


@pytest.mark.parametrize(("radius", "launched"), [(8, False), (20, True)])
def test_no_drone_is_launched_at_will_into_a_wave(radius, launched):
    board = Board(terrain=UNSTABLE).red("rack-A 360", at="1015", hull="base").blue(at="1010", hull="base")
    board.state.waves = [Wave(strength=40, radius=radius)]
    board.order("fire at will")
    assert bool(board.to(2).seekers) == launched


def test_a_base_s_pf_waits_under_its_guns():
    board = Board.of("misfire", "year=180")
    board.start()
    ready(board, 1)
    assert board["Gadfly"].status == "active"
    assert board["Gadfly"].at.range_to(board[BASE].at) <= 8


@pytest.mark.parametrize(
    ("target", "friend", "explosion", "fires"),
    [
        ("1019", "3020", 10, False),
        ("1017", "1016", 10, False),
        ("1019", "3020", 9, True),
        ("1018", "3020", 10, True),
    ],
)
def test_d5_4_no_ship_at_will_fires_on_a_cripple_whose_blast_would_reach_its_side(
    target, friend, explosion, fires
):
    board = Board().red("phaser-1 360 4", hull="base").red(name="Friend", at=friend, hull="base")
    board.blue(at=target, hull="base", explosion=explosion).order("Red fire at will")
    cripple(board["Blue"])
    assert bool(of(Fired, ready(board, 1))) == fires


def test_a_ship_that_attacks_a_cripple_stands_off_and_destroys_it():
    board = Board().red("phaser-1 360 6", at="1014", speed=12).blue(at="1010", hull="base", shields=[0] * 6)
    cripple(board["Blue"])
    board["Blue"].lost = {box: count for box, count in board["Blue"].design.boxes.items() if box != "bridge"}
    board.order("attack; fire at will")
    assert [gone.fate for gone in of(Gone, ready(board, 2))] == ["explodes"]
    assert not board.shields_lost("Red")


def test_no_ship_at_will_takes_feedback_from_its_own_overload():
    board = Board().red("photon FA").blue(at="1019", hull="base")
    board.order("speed 0; arm photon with 4; fire at will")
    assert not of(Fired, ready(board, 1))


@pytest.mark.parametrize("facing", "ABCDEF")
@pytest.mark.parametrize(("at", "speed"), [("2210", 12), ("2208", 3), ("2201", 30), ("0101", 30)])
def test_ready_alone_loses_no_ship_to_the_hole_or_the_edge(at, speed, facing):
    board = Board(terrain=HOLE, exits=()).red(at=at, facing=facing, speed=speed).blue(at="2226", hull="base")
    board.order("attack")
    ready(board, 3)
    assert board["Red"].status == "active"


def test_a_ship_that_no_turn_can_keep_on_the_map_makes_a_high_energy_turn():
    board = Board(exits=()).red(at="2002", speed=30).blue(at="2026", hull="base")
    board["Red"].straight = 0
    board.order("speed 30 confirm")
    assert (board.next_turn()["Red"].status, board["Red"].hets) == ("active", 1)


def test_one_that_has_no_power_for_that_makes_an_emergency_stop():
    board = Board(exits=()).red(at="2005", speed=30, turn_mode="F", boxes={"battery": 0}).blue(at="2026")
    board["Red"].straight = 0
    board.order("speed 30 confirm")
    assert (board.next_turn()["Red"].status, board["Red"].speed) == ("active", 0)


def test_a_ship_gives_up_its_shields_when_only_that_power_can_save_it():
    engines = {"left_warp": 7, "right_warp": 7, "impulse": 0, "battery": 0}
    board = Board(terrain=HOLE).red(at="2211", speed=14, boxes=engines).blue(at="0202", hull="base")
    ready(board, 2)
    assert board["Red"].status == "active"


@pytest.mark.parametrize(
    ("at", "warp", "friend", "doomed"),
    [
        ("2211", 2, "4229", True),
        ("2211", 20, "4229", False),
        ("2204", 2, "4229", False),
        ("2211", 2, "2209", False),
    ],
)
def test_p4_1_everyone_is_told_of_a_ship_that_no_order_can_save(at, warp, friend, doomed):
    board = Board(terrain=HOLE).red(at=at, speed=12, boxes={"left_warp": warp, "right_warp": 0})
    board.red(name="Friend", at=friend, speed=16).blue(at="0202", hull="base")
    told = [("Red", "**Red will fall into the black hole**: no order can save it.")] if doomed else []
    assert board.rules.alerts(board.view(None)) == told
    if doomed:
        assert [gone.fate for gone in of(Gone, ready(board, 1))] == ["black hole"]
