"""The one collection of units."""

import json

from bot.engine.actions import AddUnit, Ready
from bot.engine.secrecy import models_in
from bot.games.starfleet.model.units import AnyUnit, Counter, Marker, Rock
from bot.games.starfleet.rules.kinds.registry import IN_ORDER
from tests.games.starfleet.board import Board, duel


def test_every_kind_of_unit_but_a_counter_has_its_rules():
    assert set(models_in(AnyUnit)) - {Counter} == set(IN_ORDER) - {Marker, Rock}  # which are never stored


def test_a_counter_stays_on_the_map_and_cannot_be_chased():
    board = duel("phaser-1").correct(AddUnit(unit="Buoy", at="1015"))
    assert "can only be fired at" in board.refused("pursue Buoy")
    assert [unit.name for unit in board.next_turn().state.units.values()] == ["Red", "Blue", "Buoy"]


def test_format_1_s_ships_seekers_weasels_and_markers_become_one_collection():
    board = Board().red().blue("plasma-S FP")
    board.order("speed 0; weasel")
    board.order("fire plasma", "Blue")
    board.to(2).correct(AddUnit(unit="Buoy", at="0505")).act("Red", Ready())
    old = json.loads(board.state.model_dump_json())
    red, blue, weasel, plasma, _ = old.pop("units").values()
    for ship in (red, blue):
        ship["owner"] = ship.pop("brought_by")
        del ship["kind"], ship["weasel"]
    del weasel["kind"], old["due"], old["sides"]["Red"]["name"], old["sides"]["Blue"]["name"]
    old |= {"ships": {"1": red, "2": blue}, "weasels": {"3": weasel}, "seekers": {"4": plasma}}
    old |= {"markers": {"Buoy": [5, 5]}, "last_id": 4, "ready": ["Red"]}
    assert board.rules.load(json.dumps(old), 1).model_dump() == board.state.model_dump()
