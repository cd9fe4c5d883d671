"""The secrets, buttons and whole games of cloaks, ESGs, webs, stasis, displacement and scouts."""

import pytest

from bot.engine.actions import SetValue
from bot.engine.files import shipped
from bot.referee.selfplay.games import play_game
from tests.games.starfleet.board import Board, press_and_confirm, refusal
from tests.games.starfleet.equipment.duels import SHIPS, scenario
from tests.games.starfleet.model.test_secrecy import everything_seen

PAGES = ("cloak", "esg", "web", "stasis", "displace", "channels", "aegis")


def everything():
    weapons = ("ESG 360 2", "web", "stasis FA", "displacement FH")
    return Board().red(*weapons, cloak=6, aegis="full", boxes={"special_sensor": 2, "lab": 1}).blue(at="1016")


@pytest.mark.parametrize(
    "order",
    [
        *("cloak at 20", "esg radius 3 at 20", "esg manual", "lay web ring at 20", "reinforce web with 4"),
        *("stasis seekers", "stasis Blue on seeker", "displace seekers", "cloak after firing"),
        *("stasis Blue at 20", "displace self D 3 at 20", "displace Blue at 20", "aegis range 6"),
    ],
)
def test_an_order_is_secret_until_it_is_carried_out(order):
    plain, secret = everything(), everything()
    for board in (plain, secret):
        board.order("speed 0; channels off")
    secret.order(order)
    for _ in range(2):
        for seat in ("Blue", None):
            assert everything_seen(secret, seat) == everything_seen(plain, seat)
        if plain.state.step == "energy":
            plain.to(5), secret.to(5)


def test_g23_3_the_radius_and_energy_of_a_field_are_secret_until_it_forms():
    boards = [Board().red("ESG", status=0).blue() for _ in range(2)]
    for board, number in zip(boards, (1, 3), strict=True):
        board.order(f"arm ESG with {number}; esg radius {number}")
        board.to(5)
    assert everything_seen(boards[0], "Blue") == everything_seen(boards[1], "Blue")
    assert "radius 3" in boards[1].to(6).said("Blue")


def test_the_systems_menu_leads_to_every_page():
    assert {f"{page}1" for page in PAGES} <= {press.page for press in everything().panel("Red").presses()}


@pytest.mark.parametrize("page", PAGES)
def test_the_buttons_of_a_page_work(page):
    presses = [press for press in everything().panel("Red", f"{page}1").presses() if press.order]
    assert presses
    for press in presses[::4]:
        board = everything()
        press_and_confirm(board, "Red", press.order)
        assert board.panel("Red", press.page).text.startswith("**Red:")


@pytest.mark.parametrize("ship", SHIPS)
def test_a_ready_only_player_meets_a_random_one(ship):
    assert play_game(scenario(ship, turns=2), ["ready", "random"], seed=0).turns <= 2


def advice(board):
    return " ".join(orders.text for orders in board.rules.computer(board.view("Red")))


def test_the_computer_cloaks_while_it_reloads():
    board = Board().red("plasma-S FA 2", status=0, cloak=10).blue("photon FA 4", "phaser-1 360 6", at="1012")
    assert "#1 cloak" in advice(board)


def test_the_computer_lays_a_ring_while_the_enemy_is_far_off():
    assert "lay web ring" in advice(
        Board(map={"columns": 70}).red("web", "phaser-1").blue("MNA FA", at="6020")
    )


def test_the_game_master_sets_a_cloak_a_field_and_a_web():
    board = Board(terrain={"webs": [{"at": "1015", "strength": 3}]}).red("ESG", cloak=6).blue()
    board.order("esg radius 1")
    board.to(6)
    for what, value in (("web", "12"), ("field", "5"), ("cloak", "1")):
        board.correct(SetValue(unit="Red", what=what, value=value))
    red = board["Red"]
    assert (board.state.webs[0].strength, red.spheres[0].strength, red.cloak.fade) == (12, 5, 6)
    assert "no cloak" in refusal(board.correct, SetValue(unit="Blue", what="cloak", value="1"))


@pytest.mark.parametrize(
    ("device", "order"), [("stasis FA", "stasis seekers"), ("displacement FH", "displace self")]
)
def test_the_computer_meets_a_large_round_with_its_device(device, order):
    board = Board().red(device, "phaser-3", shields=[5] * 6, boxes={"shuttle": 0}).blue("HNA FA")
    board.order("fire HNA", "Blue")
    assert order in advice(board.to(8))


def test_the_computer_meets_a_wanderer_s_attack_with_stasis_ordered_ahead():
    board = Board().red("stasis FA", "phaser-1", shields=[10] * 6).blue("MNA FA 3", at="1015", speed=12)
    assert "stasis #2 on seeker" in advice(board)


def test_the_computer_meets_it_with_displacement_ordered_ahead():
    board = Board().red("displacement FH", "phaser-1", shields=[10] * 6).blue("MNA FA 3", at="1015", speed=12)
    assert "displace" in advice(board).replace("fire displacement", "")


def test_the_computer_goes_into_a_strong_ring_to_kill_a_weak_ship():
    ring = {"at": "1012", "radius": 1, "strength": 25}
    board = Board(terrain={"webs": [ring]}).red("phaser-1 FX 12", at="1017", speed=10)
    assert "pursue #2" in advice(board.blue("web", at="1012", shields=[4] * 6))


def test_no_two_stock_designs_share_a_name():
    names = [ship["name"] for _, fleet in shipped("ships", "starfleet") for ship in fleet["ships"]]
    assert len(names) == len(set(names))
