"""An order does what it says, and a panel says what will happen."""

import re
from random import Random

import pytest

from bot.engine import actions
from bot.engine.events import GAME_MASTER
from bot.engine.panels import Menu
from bot.engine.refusals import Refusal
from tests.games.fullthrust.board import RULES, Board, battle, ship
from tests.harness import decide_at_random

FOE = ship("Foe", (9, 9))


@pytest.mark.parametrize(("order", "move"), [("+1", "+1"), ("speed 5", "+1"), ("stop", "-4")])
def test_every_way_to_order_a_velocity_replaces_an_earlier_turn_and_says_so(order, move):
    board = Board(ship("A", (50, 50), velocity=4), FOE)
    board.red("P2")
    assert f"`{move}` replaces the whole of `P2`" in board.act("Red", actions.Orders(text=order)).reply
    assert str(board["A"].orders.helm) == move


@pytest.mark.parametrize("order", ["P1+1", "stop", "-", "hold", "disarm", "fire at Foe", "jump", "withdraw"])
def test_suggest_orders_keeps_what_was_entered(order):
    gunship = ship("A", (50, 50), "ftl", "fire control", "beam 3", "nova cannon", "wave gun")
    board = Board([gunship, ship("Blank", (90, 50))], ship("Foe", (50, 70)))
    board.red(f"A {order}")
    entered = board["A"].orders.model_dump(exclude_defaults=True)
    board.red("suggest")
    now = board["A"].orders.model_dump(exclude_defaults=True)
    if order != "disarm":
        now.get("standing", {}).pop("charging", None)
    assert {name: now[name] for name in entered} == entered
    assert board["Blank"].orders.helm.thrust


def test_a_nova_turn_promises_neither_a_launch_nor_a_charge():
    board = Board(ship("A", (50, 50), "nova cannon", "hangar", "heavy beam weapon"), ship("B", (70, 70)))
    assert "Launches fighters" in board.panel("Red").text
    text = board.red("fire nova")
    assert "Launches" not in text
    assert "not charging" in text
    board.turn()
    assert not board["A wing 1"].flying


@pytest.mark.parametrize(("weapon", "charge"), [("sdc 1", 1), ("wave gun", 6), ("mad", 12)])
def test_a_knocked_out_cannon_is_not_shown_as_powered_up(weapon, charge):
    board = Board(ship("A", (50, 50), "ftl", weapon), FOE)
    board.act(GAME_MASTER, actions.SetValue(unit="A", what="charge", value=str(charge)))
    assert re.search("powered up|ready", board.panel("Red", "s1").text)
    board.act(GAME_MASTER, actions.DamageUnit(unit="A", system=weapon))
    assert not re.search(
        "powered up|ready", board.panel("Red", "s1").text + RULES.sheet(board.view("Red"), "A").alt
    )


def test_hold_fire_ends_every_earlier_shot_and_names_one_that_is_past_recall():
    guns = ("fire control", "beam 2", "salvo rack", "mad")
    board = Board(ship("A", (50, 50), *guns, charge=12), ship("B", (50, 60)))
    board.red("fire beam at B, launch salvo at B, fire mad\nhold")
    board.turn()
    assert board["B"].damage == 0
    board.red("fire beam at B, fire mad")
    board.phase()
    assert "M.A.D. Generator was announced" in board.act("Red", actions.Orders(text="hold")).reply
    board.phase(1, 1, 1)
    assert board["B"].damage == 3


def test_a_declared_wave_gun_is_offered_the_targets_of_the_ordered_move():
    board = Board(ship("A", (50, 50), "wave gun", charge=6), ship("B", (67.3, 60)), options="wave-declared")
    board.red("S2+2")
    (entry, *_) = board.panel("Red", "s1w1").rows[0].entries
    assert (entry.label, entry.note) == ("B: 18.2 mu", "3D6, if it flies straight on")


@pytest.fixture
def crowded():
    guns = ("nova cannon", "mad", "plasma bolt")
    return Board([ship("A", (50, 50), *guns, charge=12), ship("Friend", (50, 66))], ship("B", (50, 70)))


@pytest.mark.parametrize(
    "order",
    [
        "A fire nova",
        "A arm nova",
        "A fire mad",
        "A fire plasma bolt at B",
        actions.Fire(ship="A", weapon="nova"),
        actions.Arm(ship="A", weapon="nova"),
        actions.Fire(ship="A", weapon="plasma bolt", target="50,68"),
    ],
)
def test_a_shot_that_would_hit_a_friend_needs_a_confirmation(crowded, order):
    refusal = crowded.refused(order)
    assert ("A would hit Friend" in str(refusal), refusal.offer.label) == (True, "Confirm")
    crowded.press("Red", refusal.offer.press)
    assert "A will hit Friend" in RULES.outlook(crowded.view("Red"))


def test_a_menu_offers_such_a_shot_only_as_a_confirmation(crowded):
    entry = crowded.panel("Red", "s1w3").rows[0].entries[0]
    assert (entry.label, entry.note) == ("Confirm: B: 20 mu", "It will hit Friend with its plasma bolt")


def test_so_does_a_move_into_a_friends_shot():
    board = Board([ship("Gun", (50, 50), "nova cannon"), ship("Friend", (46, 66), course=3)], FOE)
    board.red("Gun fire nova")
    assert "Friend would be hit by Gun's nova" in str(board.refused("Friend +4"))


def test_an_overloads_refusal_offers_an_order_that_works():
    board = Board(ship("A", (50, 50), "mad", charge=12, velocity=2), ship("B", (50, 60)))
    (order,) = re.findall("`(.*?)`", str(board.refused("fire mad")))
    assert "Fires M.A.D." in board.red(order)


def is_accepted(match, seat, order):
    try:
        RULES.apply(match.state, seat, actions.Orders(text=order), match.dice)
    except Refusal:
        return False
    return True


@pytest.mark.parametrize("seed", range(2))
def test_whatever_a_panel_prints_as_an_order_can_be_typed(seed):
    random, stock, tried = Random(seed), list(RULES.stock.values()), set()
    fleets = {side: [RULES.stock["Rookery"], *random.sample(stock, 2)] for side in ("Red", "Blue")}
    match = battle(fleets, seed, "turns=9, core-systems")
    while match.decision:
        seat = match.decision.due[0]
        for unit in (unit for unit in match.state.nameable() if unit.side == seat and unit.in_play):
            text, name = match.panel(seat, f"s{unit.id}").text, re.escape(unit.shown)
            plans = rf"^\*\*{name}: (.*?)\*\*|^\*\*{name}\*\* (?:\(#\d+\): (?!chooses)(.*?) \(|(at .*?velocity \d+))"
            own = text.startswith(f"**{unit.shown}")
            printed = ["".join(plan) for plan in re.findall(plans, text, re.MULTILINE)] + re.findall(
                r"(?<!not )`(.*?)`", text if own else ""
            )
            for order in printed:
                # A leader that is steered to safety leaves behind those that cannot follow.
                leads = any(each.orders.standing.leader == unit.id for each in match.state.ships)
                typed = f"#{unit.id} {'split, ' * leads}{order} confirm"
                assert is_accepted(match, seat, typed), (order, text)
                tried.add(order)
        decide_at_random(match, seat, random)
    assert len(tried) > 4


def test_a_weapon_is_not_called_ready_or_charging_in_a_phase_where_it_is_neither():
    board = Board(ship("A", (50, 50), "wave gun 3", "beam 2", "fire control"), ship("Foe", (50, 60)))
    board.red("charge")
    board.phase(2)
    assert "total 2 of 6, charging next turn" in board.red("hold")
    board.phase()
    board.phase(5)
    assert "total 6 of 6, ready next turn" in board.red("hold")
    board.phase()
    assert "total 6 of 6, **ready**" in board.red("-")


def test_failing_life_support_is_counted_down_on_the_panel_and_at_ready():
    board = Board(ship("A", (50, 50)), FOE, options="core-systems")
    board.act(GAME_MASTER, actions.DamageUnit(unit="A", points=1, system="life support"))
    assert "the ship is a hulk after this turn and 6 more" in board.panel("Red", "").text
    board.system("A", "life support").wait = 1
    assert "the ship is a hulk at the end of this turn" in RULES.outlook(board.view("Red"))


def test_a_mission_for_all_goes_to_the_groups_that_can_fly_it_and_is_shown():
    stock = RULES.stock
    match = battle({"Red": [stock["Kestrel"], stock["Rookery"]], "Blue": [stock["Harrier"]]})
    for side in ("Red", "Blue"):
        match.act(side, actions.Ready())
    outcome = match.act("Red", actions.Orders(text="all attack Harrier"))
    assert "Rookery wing 2 are interceptors" in outcome.reply
    assert [group.mission.task for group in match.state.groups] == ["attack", "auto", "attack"]
    assert match.panel("Red", outcome.page).text.count("attack Harrier") == 2


def test_a_menu_entry_can_be_typed_as_it_is_printed():
    guns = ("ftl", "fire control", "pds", "adfc", "bobbler 40", "wave gun 3", "sdc", "vapour shroud")
    fleet = [ship("A", (50, 50), *guns, velocity=4), ship("Friend", (90, 50))]
    board = Board(fleet, FOE)
    menus = [row for row in board.panel("Red", f"s{board['A'].id}").rows if isinstance(row, Menu)]
    entries = [entry for menu in menus for entry in menu.entries if entry.press.order]
    assert len(entries) > 20
    for entry in entries:
        typed, pressed = Board(fleet, FOE), Board(fleet, FOE)
        typed.red(f"A {entry.label}")
        pressed.red(entry.press.order)
        assert typed.panel("Red", "").text == pressed.panel("Red", "").text, entry.label


def test_an_unreadable_order_is_not_blamed_on_the_ships_name():
    refusal = Board(ship("Valiant", (50, 50), "ftl"), FOE).refused("Valiant leave by ftl")
    assert str(refusal).startswith("I cannot read “valiant leave by ftl” as an order")
