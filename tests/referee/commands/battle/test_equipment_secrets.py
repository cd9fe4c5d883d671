"""The secrecy property, aimed at what random presses seldom reach: shuttles, mines, marines and mid-turn options."""

import json

import pytest

from bot.engine.actions import DamageUnit
from bot.engine.designs import Scars
from bot.engine.secrecy import declaration
from bot.games.starfleet.model.equipment.bay import Bay, Launch, Sortie, Stowed
from bot.games.starfleet.model.equipment.mines import Magazine
from bot.games.starfleet.model.equipment.troops import Transport, Troops
from bot.games.starfleet.model.state import Play
from bot.games.starfleet.model.units import Craft, Mine
from bot.table.table import open_table
from tests.games.starfleet.board import Board, add, design, duel
from tests.games.starfleet.equipment.test_mines import lay
from tests.games.starfleet.equipment.test_shuttles import stow
from tests.games.starfleet.model.test_secrecy import everything_seen
from tests.harness import CheckedTable
from tests.referee.commands.battle.test_secrecy import looks_of

# Blue's orders in two games that Red must not be able to tell apart. A pair is one way, then the other.
LOBBY = [
    "Pyre buy 2 fighters",
    ("Talon buy 2 T-bombs; buy 2 marines", "Talon buy 1 T-bomb; buy 1 commando"),
    ("Spark start with suicide; Pyre start with 2 fighters", "Spark buy 1 marine"),
    ("Fang buy 1 NSM", "Fang buy 2 type-IV"),
    ("Reaver start with scatter-pack", "Reaver start with suicide"),
]
FORMS = [
    "breaks off; break at 12; all speed 10; all straight",
    (
        "Reaver launch scatter-pack at Farside on 2 release 3",
        "Reaver launch suicide at Farside on 2",
    ),
    ("Spark launch suicide at Farside on 11", "Spark launch shuttle on 11"),
    ("Brand arm suicide with 3", "Brand weasel power 1"),
    "Pyre start with 0 fighters",
    ("Fang load scatter-pack with 2; drop NSM at 4 for size 2", "Fang weasel power 1"),
    ("Talon beam mine to 4129 for drones pass 2 at 3", "Talon beam dummy to 4129 at 3"),
    ("Pyre drop mine at 6 for size 2; guard bridge; block off; losses boxes; scan", "Pyre scramble off"),
    ("Reaver board Farside; raid Farside phaser-4", "Reaver drop shield 2 at 20; raise shield 2 at 30"),
    ("Brand ecm 2 at 20; erratic at 24; arm probe", "Brand fire control off at 20; resist 1"),
    ("Pyre launch 2 fighters on 20 at Farside", "Pyre launch 1 fighter range 4"),
    (
        "Pyre fighters go to 3020; Pyre fighters speed 4; Pyre fighters hold fire",
        "Pyre fighters chaff off; Pyre fighters fire at will",
    ),
]
BREAK = [
    ("Pyre fighters drop packs", "Spark shuttles return"),
    ("Reaver drop mine at 14 for size 2", "Talon cancel mines"),
]
RECORDS = (Bay, Stowed, Sortie, Launch, Craft, Magazine, Mine, Transport, Troops)
# Secrets that need a fight, a campaign or a rare craft. Each scene is played both ways; Blue must not tell them apart.
SCENES = {}


def reaches(*fields):
    return lambda scene: SCENES.setdefault(fields, scene)


@reaches("burning")
def a_wrecked_shuttle_may_have_been_armed(way):
    board = stow(duel(boxes={"shuttle": 1}), "suicide" if way else "admin")
    return board.correct(DamageUnit(unit="Red", system="shuttle", points=1))


@reaches("lapsed")
def a_suicide_shuttle_may_go_unpaid(way):
    board = Board().red(boxes={"left_warp": 0, "right_warp": 0}).blue()
    if way:
        stow(board, "suicide", energy=3, turns=1, rate=3)
    return board.to(2)


@reaches("destruct")
def a_ship_may_be_about_to_destroy_itself(way):
    board = duel()
    board.order("self-destruct confirm" if way else "self-destruct off")
    return board


@reaches("number")
def a_scan_may_just_miss_a_mine(way):
    board = lay(duel(), "1013" if way else "3025", side="Red").load(scan_by=[1], number_of=[2])
    board.order("scan", "Blue")
    return board.to(12)


@reaches("job", "go_wild")
def a_swac_may_have_new_orders(way):
    board = duel()
    board["Red"].bought["SWAC"] = 1
    board.order("launch SWAC")
    board.to(2).order("#3 go wild" if way else "#3 identify")
    return board.to(4)


@reaches("decoy")
def a_wild_swac_may_draw_a_shuttle(way):
    board = stow(duel(), "suicide")
    board["Blue"].bought["SWAC"] = 1
    board.order("launch SWAC", "Blue")
    board.order("launch suicide at Blue on 12" if way else "launch shuttle on 12")
    board.to(2).order("#3 go wild", "Blue")
    return board.to(13)


@reaches("unreplaced", "missing_fighters")
def a_veteran_may_be_short_of_stores(way):
    board, scars = Board.of("sfb-open"), {"boxes": {}, "weapons": {}, "drones": {}}
    scars["stores"] = {"T-bomb": 1, "fighter": 1} if way else {"shuttle": 1}
    worn = Scars(summary="", repair_cost=1, data=scars)
    add(board, "Red", design(fighters=2).model_copy(update={"scars": worn}))
    return board


async def give(table, order):
    said = await table.attempt(f"blue: /orders text:{order}")
    if "⚠️" in said.text:
        assert "`confirm`" in said.text, said.text
        said += await table.do("blue: click Confirm")
    return said


async def play(folder, way):
    """Red's and a spectator's view of the lobby, the forms, twelve impulses and a break; and the state at each."""
    async with open_table(folder / f"{way}.db", seed=1) as opened:
        table, received, states = CheckedTable(opened), [], []
        await table.do(
            "red: /game new scenario:misfire options:year=180 attacker-points=700\nblue: /game join"
        )
        stages = [
            (LOBBY, "red: /game start\nred: /orders text:breaks off; break at 12"),
            (FORMS, "blue: /ready\nred: /ready"),
            (BREAK, ""),
        ]
        for orders, onward in stages:
            for order in orders:
                said = await give(table, order if isinstance(order, str) else order[way])
                received += [message for message in said if message.to != "blue"]
            states.append(json.loads(await table.state()))
            received += await looks_of(table, "red")
            received += [message for message in await table.do(onward) if message.to != "blue"]
        return states, received + await looks_of(table, "spectator")


def differences(one, other, name=""):
    """The names of the fields in which two stored values differ, at any depth."""
    if one == other:
        return set()
    if isinstance(one, list) or isinstance(other, list):
        one, other = dict(enumerate(one or [])), dict(enumerate(other or []))
    if isinstance(one, dict) or isinstance(other, dict):
        one, other = one or {}, other or {}
        return {name}.union(*(differences(one.get(key), other.get(key), key) for key in one | other))
    return {name}


@pytest.mark.usefixtures("no_pictures")
async def test_secret_equipment_changes_nothing_for_anybody_else(tmp_path):
    (one, first), (other, second) = [await play(tmp_path, way) for way in (0, 1)]
    assert first == second
    # A new secret needs a pair of orders, or a scene.
    secret = {
        name
        for kind in RECORDS
        for name, field in kind.model_fields.items()
        if declaration(field) != "public"
    }
    assert secret - differences(one, other) == {field for fields in SCENES for field in fields}


@pytest.mark.parametrize("fields", SCENES, ids=" ".join)
def test_a_secret_that_needs_a_scene_changes_nothing_for_anybody_else(fields, monkeypatch):
    """The states are compared at every fact too, for the secrets that do not outlast an action."""
    note, boards, states = Play.note, [], []

    def watch(play, *facts):
        states[-1].append(play.battle.model_dump(mode="json"))
        note(play, *facts)

    for way in (0, 1):
        states.append([])
        with monkeypatch.context() as patch:
            patch.setattr(Play, "note", watch)
            boards.append(SCENES[fields](way))
        states[-1].insert(0, boards[-1].state.model_dump(mode="json"))
    assert set(fields) <= differences(*states)
    for seat in ("Blue", None):
        assert everything_seen(boards[0], seat) == everything_seen(boards[1], seat)
