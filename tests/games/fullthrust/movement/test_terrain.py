import pytest

from bot.engine.actions import Orders, Ready
from bot.engine.plane import Point
from bot.engine.refusals import Refusal
from bot.games.fullthrust.model.units import Bobble
from bot.games.fullthrust.rules.terrain.registry import TERRAIN
from bot.games.registry import read_scenario, scenarios
from bot.referee.selfplay.match import Match
from tests.games.fullthrust.board import RULES, Board, battle, ship

FAR = ship("Far", (190, 190))


def among(kind, at, *fleets, radius=None, options="", **motion):
    board = Board(*fleets, options=options)
    board.state.terrain = (TERRAIN[kind].placed(Point(*at), radius)._replace(**motion),)
    return board


@pytest.mark.parametrize(("face", "fate"), [(4, "destroyed"), (5, "")])
def test_case_9_thrust_4_at_velocity_9_dodges_an_asteroid_on_5(face, fate):
    board = among("asteroid", (50, 55), ship("A", (50, 50), velocity=9), FAR)
    assert "unless it dodges on 5+" in str(board.refused("A straight on"))
    board.red("A straight on confirm")
    board.turn(face)
    assert board["A"].fate == fate


def test_a_slow_ship_dodges_for_certain_and_ends_on_the_rim():
    board = among("asteroid", (50, 55), ship("A", (50, 50), velocity=4), FAR, radius=2)
    board.red("A straight on")
    board.turn()
    assert board["A"].at == pytest.approx((50, 52.9))


def test_to_cross_the_path_of_a_moving_asteroid_is_safe():
    board = among("asteroid", (45, 55), ship("A", (50, 50), velocity=10), FAR, course=3, velocity=5)
    board.turn()
    assert (board["A"].at, board.state.terrain[0].at) == (pytest.approx((50, 60)), pytest.approx((50, 55)))


@pytest.mark.parametrize(("velocity", "faces"), [(5, ()), (11, (3,)), (17, (3, 4))])
def test_case_10_a_field_does_a_die_for_each_6_of_velocity(velocity, faces):
    board = among("field", (50, 55), ship("A", (50, 50), velocity=velocity, armour=[9]), FAR)
    board.red("A straight on")
    board.turn(*faces)
    assert board["A"].damage == sum(faces)


def test_a_ship_with_no_order_slows_for_a_field_in_good_time():
    board = among(
        "field", (50, 85), ship("A", (50, 50), velocity=10, thrust=2), FAR, radius=15, options="vector"
    )
    for _ in range(6):
        board.turn()
    assert board["A"].damage == 0
    assert board["A"].at.y > 70


@pytest.mark.parametrize(("face", "radii"), [(3, [1]), (4, [])])
def test_case_11_2_boxes_that_take_5_explode_on_1_to_3(face, radii):
    fleet = [ship("B", (50, 55), mass=20, hull=2), FAR]
    board = Board(ship("A", (50, 50), "fire control", "beam 5 F"), fleet, options="wrecks")
    board.turn(4, 4, 4, 4, 4, face)
    assert [field.radius for field in board.state.terrain] == radii
    board.turn()
    board.turn()
    assert not board.state.terrain


@pytest.mark.parametrize(
    ("centre", "course", "velocity"),
    [((50, 69), 12, 11), ((50, 43), 12, 8), ((57, 55), 2, 11), ((41, 55), 11, 10), ((39, 55), 12, 10)],
)
def test_gravity_speeds_slows_or_swings_a_cinematic_ship(centre, course, velocity):
    board = among("planet", centre, ship("A", (50, 50), velocity=10), FAR)
    board["A"].orders.daring = True
    board.turn()
    assert (board["A"].at, board["A"].course, board["A"].velocity) == (
        pytest.approx((50, 60)),
        course,
        velocity,
    )


def test_gravity_is_added_to_a_vector():
    board = among("star", (56, 53), ship("A", (50, 50), velocity=6), FAR, options="vector")
    board["A"].orders.daring = True
    board.turn()
    assert board["A"].coasts_to == pytest.approx((58, 62))


def test_a_planet_destroys_a_ship_but_only_by_a_confirmed_order():
    board = among("planet", (50, 68), ship("A", (50, 50), velocity=15, thrust=8), FAR)
    assert "to be safe from Planet" in board.panel("Red").text
    assert "crash into Planet" in str(board.refused("A straight on"))
    board.red("A straight on confirm")
    board.turn()
    assert (board["A"].fate, board["A"].at) == ("destroyed", pytest.approx((50, 64), abs=0.11))


@pytest.mark.parametrize("options", ["", "vector"])
def test_a_bobbled_ship_glances_off_unharmed(options):
    board = among("planet", (50, 60), ship("A", (50, 50), velocity=10), FAR, options=options)
    board["A"].bobbles = [Bobble(turns_left=1)]
    board.turn()
    assert (board["A"].damage, board["A"].velocity, board["A"].track) == (0, 10, pytest.approx(180))
    assert board["A"].at == pytest.approx((50, 51.8))


def test_a_body_blocks_fire_and_ordnance_but_not_a_c_plus_round():
    guns = ("ftl", "fire control", "beam 3 F", "salvo rack", "c+ cannon", "c+ magazine")
    board = among("asteroid", (50, 60), ship("A", (50, 50), *guns), ship("B", (50, 70)))
    assert "behind Asteroid" in str(board.refused("A launch salvo rack at B"))
    board.red("A fire c+ cannon at B")
    board.turn(1, 1, 2, 2, 2)
    assert board["B"].damage == 6
    assert "No ship has a shot" in board.told


def test_a_body_shelters_a_ship_from_a_template_and_stops_a_nova():
    foes = [ship("Before", (50, 58)), ship("Behind", (50, 70))]
    board = among("asteroid", (50, 64), ship("A", (50, 50), "nova cannon 2"), foes)
    board.red("A fire nova at ahead")
    board.turn(1, 1, 1, 1)
    assert (board["Before"].damage, board["Behind"].damage, board.state.markers) == (4, 0, [])


def test_fighters_go_round_a_body():
    board = among("planet", (50, 62), ship("A", (50, 40), "hangar"), ship("B", (50, 87)), radius=11)
    board["B"].orders.daring = True
    board["A"].orders.daring = True
    board.turn()
    group = board["A wing 1"]
    assert group.at.range_to(Point(50, 40)) == pytest.approx(12, abs=0.05)
    assert abs(group.at.x - 50) == pytest.approx(6, abs=0.2)  # on the tangent, 30° off


def test_dust_hides_a_target_on_1_to_3_and_wears_a_fast_ship():
    board = among("dust", (50, 60), ship("A", (50, 50), "fire control", "2 x beam 1"), ship("B", (50, 60)))
    board.turn(3)
    assert "A cannot find B through Dust cloud" in board.told
    board.turn(4, 5, 5)
    assert board["B"].damage == 2
    board = among("dust", (50, 60), ship("A", (50, 50), velocity=13), FAR)
    board.red("A straight on")
    board.turn(6)
    assert board["A"].damage == 2


def test_a_scenario_file_names_an_unknown_kind_of_terrain():
    data = scenarios()["slingshot"].model_dump(mode="json") | {"terrain": [{"kind": "lava", "at": [5, 5]}]}
    with pytest.raises(Refusal, match="lava"):
        read_scenario(data)


@pytest.mark.parametrize("seed", range(6))
def test_ships_with_no_orders_never_crash_or_leave(seed):
    terrain, vector = ["mixed", "asteroids"][seed % 2], ["no", "fb1", "fb2"][seed % 3]
    options = f"turns=8, terrain={terrain}, vector={vector}"
    match = battle(
        {side: [RULES.stock[name] for name in ("Kestrel", "Harrier")] for side in ("Red", "Blue")},
        seed,
        options,
    )
    assert match.state.terrain
    while match.decision:
        side = match.decision.due[0]
        if match.state.step == "fire":
            match.act(side, Orders(text="all hold"))
        match.act(side, Ready())
    assert [(each.fate, each.damage) for each in match.state.ships] == [("", 0)] * 4


def test_the_ready_made_scenario_is_the_same_for_both_sides():
    state = Match(scenarios()["slingshot"]).state
    for red, blue in zip(state.fleet("Red"), state.fleet("Blue"), strict=True):
        assert red.design == blue.design
        assert (state.width - red.coasts_to.x, state.height - red.coasts_to.y) == pytest.approx(
            blue.coasts_to
        )
