from itertools import product
from random import Random

import pytest

from bot.engine.actions import Orders, Ready
from bot.engine.panels import Menu
from bot.engine.plane import Point
from bot.engine.ruleset import View
from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.attacks import Shot
from bot.games.fullthrust.play.forecast import forecast, forecast_near, menacing
from bot.games.fullthrust.rules.gunnery import expected_damage
from bot.games.fullthrust.rules.terrain.asteroid import Asteroid
from tests.games.fullthrust.board import RULES, Board, battle, ship


def future(board):
    return RULES.forecast(board.view("Red"))


def harms(board):
    return [(board.state.units[harm.unit].name, harm.kind, harm.grave) for harm in future(board).harms]


def shots(noted):
    volleys = (fact for fact in noted if isinstance(fact, facts.Volley) and fact.shot.ship.side == "Red")
    return [(v.shot.ship.id, v.shot.system.slot, [victim.id for victim in v.victims]) for v in volleys]


@pytest.mark.parametrize("seed", range(4))
def test_the_forecast_has_the_moves_and_the_shots_that_then_happen(seed):
    random, stock = Random(seed), list(RULES.stock.values())
    match, fired = (
        battle({"Red": random.sample(stock, 4), "Blue": random.sample(stock, 4)}, seed, "turns=5"),
        0,
    )
    while match.decision:
        step = match.state.step
        if "Red" in match.decision.due:
            match.act("Red", Orders(text="suggest"))
        foreseen = RULES.forecast(match.view("Red"))
        noted = [fact for side in match.decision.due for fact in match.act(side, Ready()).facts]
        assert [(s.at, s.course, s.velocity) for s in foreseen.after.ships] == [
            (s.at, s.course, s.velocity) for s in match.state.ships
        ]
        if step == "fire":
            assert shots(foreseen.facts) == shots(noted)
            fired += len(shots(noted))
    assert fired


def test_a_forecast_leaves_the_view_as_it_was():
    board = Board(ship("A", (50, 50), "plasma bolt", "hangar", velocity=3), ship("B", (50, 70)))
    board.red("fire plasma bolt at B confirm")
    before = board.state.model_dump_json()
    assert RULES.forecast(RULES.glance(board.state, "Red")).of(facts.Launched)
    assert board.state.model_dump_json() == before


def test_leaving_the_table_is_a_harm_of_its_own_side_alone():
    board = Board(ship("A", (50, 199), velocity=9), ship("B", (9, 199), velocity=9))
    assert harms(board) == [("A", "leaves", False)]


def test_a_blast_that_catches_friends_is_a_harm():
    board = Board([ship("A", (50, 50), "plasma bolt"), ship("Friend", (52, 56))], ship("B", (50, 55)))
    board.red("A fire plasma bolt at B confirm")
    assert harms(board) == [("A", "hits itself", True), ("A", "hits friend", True)]


def dodging_a_jump():
    """Straight on, C would end 5 mu from where B jumps, so it steers clear."""
    fleet = [
        ship("A", (25, 32.5), "expanding bolt 8", course=3),
        ship("B", (40, 40), "ftl"),
        ship("C", (40, 29), velocity=6),
    ]
    board = Board(fleet, ship("X", (150, 150)))
    board.red("B jump")
    board.turn()
    board["C"].at = Point(40, 29)
    return board


def test_a_shot_is_confirmed_if_it_hits_a_friend_that_steers_clear_of_a_jump():
    assert "would hit C" in str(dodging_a_jump().refused("A fire w1 at ahead"))


def test_a_friend_that_jumps_out_does_not_mark_another_ships_moves_as_leaving():
    board = dodging_a_jump()
    menus = [row for row in board.panel("Red", f"s{board['A'].id}").rows if isinstance(row, Menu)]
    notes = [entry.note for menu in menus for entry in menu.entries]
    assert "P1" in notes
    assert not any("leaves the table" in note for note in notes)


def test_a_shot_is_not_blamed_for_a_friends_shot_that_was_coming_anyway():
    fleet = [ship("A", (50, 50), "expanding bolt 8"), ship("B", (50, 65), "expanding bolt 8", course=6)]
    board = Board(fleet, ship("X", (150, 150)))
    board.red("A fire w1 at ahead confirm")
    assert "B would hit A with its expanding bolt." in str(board.refused("B fire w1 at ahead"))


def test_a_charge_that_is_fired_at_nothing_is_wasted():
    board = Board(ship("A", (50, 50), "mad", charge=12), ship("B", (9, 9)))
    board.press("Red", board.refused("fire mad").offer.press)
    assert harms(board) == [("A", "wasted", True)]


@pytest.mark.parametrize("order", ["+1, fire mad, confirm", "confirm, +1, fire mad", "+1 fire mad confirm"])
def test_an_overload_is_confirmed_each_time_that_it_is_ordered_afresh(order):
    board = Board(ship("A", (50, 50), "mad", charge=12), ship("B", (50, 60)))
    assert "It will be destroyed" in board.red(order)
    assert "destroy A" in str(board.refused("clear, +2, fire mad"))


@pytest.mark.parametrize("seed", range(4))
def test_the_forecast_near_a_ship_finds_the_harms_that_the_whole_table_does(seed):
    random, found = Random(seed), 0

    def fleet(letter, y, course):
        fits = (
            "hangar",
            "hangar interceptor",
            "plasma bolt 2",
            "expanding bolt",
            "antimatter missile",
            "area ecm",
        )
        places = ((40 + random.randint(0, 30), y + random.randint(0, 8)) for _ in fits)
        return [
            ship(f"{letter}{n}", at, "fire control", fit, course=course, velocity=random.randint(0, 6))
            for n, (fit, at) in enumerate(zip(fits, places, strict=True))
        ]

    board = Board(fleet("A", 40, 12), fleet("B", 60, 6))
    desk = RULES.desk(board.view("Red"))
    for firer, target in product(("A2", "A3", "A4"), board.state.fleet("Blue")):
        if trial := desk.tried(f"fire w2 at #{target.id} confirm", board[firer]):
            whole = forecast(trial.battle, "Red", only_as_ordered=True).harms
            assert set(
                forecast_near(trial.battle, trial.now(board[firer]), menacing(trial.battle, "Red")).harms
            ) == set(whole)
            found += len(whole)
    assert found


@pytest.mark.parametrize("seed", range(4))
def test_among_templates_in_flight_an_order_is_warned_of_the_friendly_hits_that_the_whole_table_has(seed):
    random, hit, missed = Random(seed), 0, 0

    def fleet(letter, y, course):
        places = ((45 + random.randint(0, 14), y + random.randint(-12, 12)) for _ in range(8))
        return [
            ship(
                f"{letter}{n}",
                at,
                "fire control",
                "expanding bolt 8",
                course=course,
                velocity=random.randint(0, 9),
            )
            for n, at in enumerate(places)
        ]

    def open_fire(desk):
        for firer in random.sample(desk.battle.fleet("Red"), 4):
            orders = (f"fire w2 at #{foe.id} confirm" for foe in random.sample(desk.battle.fleet("Blue"), 8))
            desk = next(filter(None, (desk.tried(order, firer) for order in orders)), desk)
        return desk

    def friendly_hits(future):
        arrived = (each for each in future.of(facts.Arrived) if each.marker.side == "Red")
        return {(each.marker.firer, v.id) for each in arrived for v in each.victims if v.side == "Red"}

    board = Board(fleet("A", 40, 12), fleet("B", 120, 6))
    # One turn's bolts are left in flight, some of them among the ships that fired.
    view = forecast(open_fire(RULES.desk(board.view("Red"))).battle, "Red", only_as_ordered=True).after
    for marker in view.markers:
        marker.at, marker.age = Point(marker.at.x + random.randint(-4, 4), 35), 1
    view.step = "move"
    for each in view.ships:
        each.systems[2].used = False
    desk = open_fire(RULES.desk(View("Red", view)))
    for own, order in product(view.fleet("Red"), ("-", "S2", "P1+2", "clear", "fire w2 at ahead")):
        if trial := desk.tried(f"{order} confirm", own):
            table = trial.battle
            whole = friendly_hits(forecast(table, "Red", only_as_ordered=True))
            near = friendly_hits(forecast_near(table, trial.now(own), menacing(table, "Red")))
            struck = [{pair for pair in hits if pair[1] == own.id} for hits in (near, whole)]
            assert struck[0] <= struck[1]
            assert bool(struck[0]) == bool(struck[1])
            hit, missed = hit + bool(struck[1]), missed + (not struck[1])
    assert hit
    assert missed


def test_expected_damage_leaves_out_a_ship_that_a_body_shelters():
    board = Board(ship("A", (50, 50), "wavefront 4"), [ship("B", (50, 60)), ship("C", (54, 59))])
    shot = Shot(board.state, board["A"], board.system("A", "wavefront"))
    both = expected_damage(shot)
    board.state.terrain = (Asteroid().placed(Point(50, 56), 1),)
    assert expected_damage(shot) == pytest.approx(both / 2)


def test_a_weapons_menu_gives_its_own_dice_while_a_friends_blast_covers_the_ship():
    fleet = [
        ship("A", (50, 48), "fire control", "wavefront 2"),
        ship("B", (50, 52), "fire control", "expanding bolt 8"),
    ]
    board = Board(fleet, ship("X", (50, 58)))
    board.red("A fire w2 confirm")
    assert board.panel("Red", f"s{board['B'].id}w2").rows[0].entries[0].note.startswith("8D6")
