"""The secrecy property, aimed at what random presses seldom reach: shuttles, mines, marines and mid-turn options."""

import json

import pytest

from bot.engine.secrecy import declaration
from bot.games.starfleet.model.equipment.bay import Bay, Launch, Sortie, Stowed
from bot.games.starfleet.model.equipment.mines import Magazine
from bot.games.starfleet.model.equipment.troops import Transport, Troops
from bot.games.starfleet.model.units import Craft, Mine
from bot.table.table import open_table
from tests.harness import CheckedTable
from tests.referee.commands.test_secrecy import looks_of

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
    ("Pyre fighters go to 3020; Pyre fighters speed 4; Pyre fighters hold fire", "Pyre fighters chaff off"),
]
BREAK = [
    ("Pyre fighters drop packs", "Spark shuttles return"),
    ("Reaver drop mine at 14 for size 2", "Talon cancel mines"),
]
RECORDS = (Bay, Stowed, Sortie, Launch, Craft, Magazine, Mine, Transport, Troops)
# A new secret needs a pair of orders above, or a place here.
NOT_REACHED = {
    *("burning", "lapsed", "back_from_raids", "destruct", "decoy", "scanned_at", "number"),  # only in a fight
    *("unreplaced", "missing_fighters"),  # only in a campaign
    *("job", "go_wild", "tube_uses"),  # only with a SWAC, or launch tubes
}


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
    secret = {
        name
        for kind in RECORDS
        for name, field in kind.model_fields.items()
        if declaration(field) != "public"
    }
    assert secret - differences(one, other) == NOT_REACHED
