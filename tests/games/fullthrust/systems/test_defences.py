"""The twelve spinal mounts against each defence, and what cloaks, reflex fields and blips keep secret."""

import pytest

from bot.engine.actions import Ready
from bot.engine.dice import Dice, EnteredDice
from bot.games.fullthrust.model.attacks import Shot
from bot.games.fullthrust.model.units import System
from bot.games.fullthrust.rules import gunnery
from bot.games.fullthrust.rules.notation import read_mount
from bot.games.fullthrust.rules.registry import SPINAL
from bot.referee.selfplay.games import order_by_computer
from tests.games.fullthrust.board import Board, ship
from tests.games.fullthrust.model.test_secrecy import seen_by

FC = "fire control"
AIMED = {
    "bobbler",
    "enhanced beam",
    "heavy beam battery",
    "heavy beam weapon",
    "ion pulse cannon",
    "wave beam",
}


def met(kind, *defences, cloak=""):
    board = Board(ship("A", (50, 50)), ship("B", (50, 58), *defences))
    board["B"].cloak = cloak
    gun = System(**read_mount(kind).model_dump())
    return gunnery.attack_on(Shot(board.state, board["A"], gun, board["B"], board["B"].at), board["B"])


@pytest.mark.parametrize("kind", SPINAL)
def test_each_spinal_mount_meets_each_defence(kind):
    aimed, beams = kind in AIMED, kind in ("enhanced beam", "heavy beam battery")
    assert met(kind, "stealth hull 2").range == (12 if aimed else 8)
    scattered = met(kind, "holofield")
    assert (scattered.range, scattered.holofield) == (20 if aimed and not beams else 8, beams)
    cloaked = met(kind, "screen", cloak="device")
    assert (cloaked.range, cloaked.handicap, cloaked.screen) == (16 if aimed else 8, "cloak", 0)
    walled = met(kind, "2 x advanced screen", "area screen")
    assert (walled.screen, walled.advanced) == (3, 2)
    plain, blunted = (gunnery.roll(each, EnteredDice([5] * 20)).damage for each in (met(kind), walled))
    assert blunted <= plain


@pytest.mark.parametrize(("kind", "damage"), [("wave gun", 12), ("wave beam", 12), ("mad", 15), ("sdc", 15)])
def test_of_the_unscreened_spinals_advanced_screens_blunt_only_the_waves(kind, damage):
    assert gunnery.roll(met(kind, "2 x advanced screen"), EnteredDice([5] * 4)).damage == damage


class Fives(Dice):
    """But a reflex field rolls 3, and stops all that it can."""

    def _draw(self, count, purpose, sides):
        return [3 if "reflex" in purpose else 5] * count


DEFENCES = {
    "pds": "",  # for none
    "2 x screen": "",
    "2 x advanced screen": "",
    "area screen": "",
    "stealth hull 2": "",
    "holofield": "",
    "cloaking device": "B cloak 2",
    "cloaking field": "B cloak 2",
    "reflex field": "B reflex",
}
# At 10 mu, against each of those: damage, or 1 for a bobble or an ion pulse that lands.
OUTCOMES = {
    "bobbler": (1, 1, 1, 1, 1, 0, 0, 0, 1),
    "c+ cannon": (15, 15, 15, 15, 15, 15, 9, 0, 15),
    "enhanced beam": (6, 6, 6, 6, 4, 3, 0, 0, 0),
    "expanding bolt": (20, 0, 0, 20, 20, 20, 12, 0, 0),
    "heavy beam battery": (6, 2, 2, 4, 3, 2, 1, 0, 0),
    "heavy beam weapon": (16, 8, 8, 12, 12, 8, 0, 0, 0),
    "ion pulse cannon": (1, 1, 1, 1, 1, 1, 0, 0, 1),
    "mad": (15, 15, 15, 15, 15, 15, 9, 0, 15),
    "nova cannon": (30, 30, 30, 30, 30, 30, 18, 0, 30),
    "sdc": (15, 15, 15, 15, 15, 15, 9, 0, 15),
    "wave beam": (20, 20, 12, 20, 15, 15, 9, 0, 20),
    "wave gun": (20, 20, 12, 20, 20, 20, 12, 0, 20),
    "wavefront": (2, 2, 2, 2, 2, 2, 0, 0, 0),
}


def fought(kind, defence):
    gun = ship("A", (50, 50), kind, FC, "ftl", "c+ magazine", charge=12)
    board = Board(gun, ship("B", (50, 60), defence, mass=100, hull=60, thrust=0))
    board.dice = Fives()
    board["A"].systems[1].charge |= kind == "sdc"
    if DEFENCES[defence]:
        board.blue(DEFENCES[defence])
    board.red(f"A fire w1{'' if kind in ('mad', 'sdc', 'wavefront') else ' at B'}, confirm")
    while board.state.turn == 1:
        board.act(board.decision.due[0], Ready())
    target = board["B"]
    return target.damage or len(target.bobbles) or any(system.hits for system in target.systems)


@pytest.mark.parametrize("kind", SPINAL)
def test_each_spinal_mount_against_each_defence_in_a_battle(kind):
    assert tuple(fought(kind, defence) for defence in DEFENCES) == OUTCOMES[kind]


def test_a_nova_rolls_2_less_a_die_on_a_cloaked_ship():
    board = Board(ship("A", (50, 50), "nova cannon 1"), ship("B", (50, 65), "cloaking device"))
    board.red("A fire nova at B")
    board.blue("B cloak 1")
    board.turn(6, 1)
    assert board["B"].damage == 5


def as_blue_sees(systems, *turns, options=""):
    board = Board(ship("A", (50, 50), *systems), ship("B", (50, 120), course=6), options=options)
    seen = []
    for order in turns:
        if order:
            board.red(order)
        board.turn()
        told = [event.text for report in board.reports for event in report.events if event.audience != "Red"]
        seen.append([seen_by(board, "Blue"), seen_by(board, None), told])
    return seen


@pytest.mark.parametrize(
    ("systems", "one", "other"),
    [
        (["cloaking field"], ("A cloak 2, +4", "A S2"), ("A cloak 3, P1+1", "A roll")),
        (["cloaking device"], ("A cloak 2", ""), ("A cloak 5", "")),
        (["reflex field", FC, "meson"], ("A reflex",), ("A hold",)),
    ],
)
def test_the_enemy_cannot_tell_these_orders_apart(systems, one, other):
    assert as_blue_sees(systems, *one) == as_blue_sees(systems, *other)


def test_a_reflex_field_does_not_excuse_its_side_from_the_fire_step():
    board = Board(ship("A", (50, 50), FC, "beam 1", "reflex field"), ship("B", (50, 60)))
    board.red("A reflex")
    board.phase()
    assert board.decision.due == ("Red",)
    assert "reflex field up" in str(board.refused("A fire beam at B"))


def test_blips_of_one_size_look_alike():
    assert as_blue_sees(["5 x beam 3"], "", options="blips") == as_blue_sees(["screen"], "", options="blips")


def blips(distance, *systems, target=()):
    blue = ship("B", (50, 50 + distance), *target, mass=40, hull=10)
    return Board(ship("A", (50, 50), *systems), blue, options="blips")


def test_a_decoy_shows_its_size_until_it_is_near():
    far, near = blips(37, target=["capital decoy"]), blips(36, target=["capital decoy"])
    for board in (far, near):
        board.turn()
    assert [board.view("Red").known.ships[1].design.mass > 90 for board in (far, near)] == [True, False]


@pytest.mark.parametrize(
    ("control", "distance", "jammers", "seen"),
    [
        (FC, 54, [], True),
        (FC, 55, [], False),
        ("advanced fire control", 72, [], True),
        (FC, 49, ["ecm"], False),
    ],
)
def test_a_scan_identifies_both_ships(control, distance, jammers, seen):
    board = blips(distance, control, target=jammers)
    board.red("A scan")
    board.turn()
    assert [not each.blip for each in board.state.ships] == [seen, seen]


def test_sensors_scan_in_secret():
    board = blips(50, "superior sensors")
    board.turn(1)
    assert "scans B (rolled 1): MASS 40" in board.told
    board.turn(3)
    assert [each.blip for each in board.state.ships] == ["capital", ""]


def test_every_setting_and_cloak_has_a_button():
    systems = [
        "turret FP-FS",
        "fusion",
        "stealth hull 2",
        "area ecm",
        "minelayer",
        "minesweeper",
        "cloak",
        "suicide",
    ]
    board = Board(ship("A", (50, 50), *systems), ship("B", (50, 120)))
    orders = " ".join(press.order for press in board.panel("Red", "s1").presses())
    wanted = [
        "set w1 FP",
        "set w2 torpedo",
        "set w3 active",
        "set w4 on",
        "set w5 end",
        "set w6 on",
        "cloak 2",
    ]
    assert [order for order in [*wanted, "detonate confirm"] if order not in orders] == []


@pytest.mark.parametrize(
    ("system", "distance", "used"),
    [
        ("cloaking device", 30, lambda orders: orders.cloak),
        ("reflex field", 20, lambda orders: orders.standing.settings == {1: "on"}),
        ("minelayer", 20, lambda orders: orders.standing.settings == {1: "on"}),
    ],
)
def test_the_computer_uses_its_systems(system, distance, used):
    board = Board(ship("A", (50, 50), system), ship("B", (50, 50 + distance), FC, "4 x beam 4 all", course=6))
    order_by_computer(board, "Red")
    assert used(board["A"].orders)
