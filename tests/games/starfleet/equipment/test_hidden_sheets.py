"""With `intelligence=yes`, nothing that a side can read depends on a sheet that it has not seen."""

import re
from copy import copy

import pytest

from bot.engine.refusals import Refusal
from tests.games.starfleet.board import Board

ORDERS = (
    *("board Blue", "raid Blue photon", "raid Blue lab", "raid Blue UIM", "prize crew to Blue"),
    *("fire all at Blue", "fire all at Blue range 0", "tractor Blue", "stasis Blue", "pursue Blue"),
)
LIGHT = {"turn_mode": "A", "marines": 3, "shields": [9] * 6, "boxes": {"cargo": 5, "lab": 3}, "cloak": 12}


def readable(at, *weapons, **fields):
    board = Board(options={"year": 185, "intelligence": True}, map={"rows": 99})
    board.red("MNA FA", "photon FA", "rack-A", "stasis FA", at="1060", boxes={"transporter": 3})
    board.blue(*weapons, at=at, speed=12, **fields).to(1)
    texts = {"status": board.rules.status(board.view("Red"))}
    for order in ORDERS:
        try:
            texts[order] = (tried := copy(board)).order(order) + tried.rules.outlook(tried.view("Red"))
        except Refusal as why:
            texts[order] = str(why)
    for page in ("s1", "f1", "marines1"):
        texts[page] = re.sub("0x[0-9a-f]+", "", repr(board.panel("Red", page)))
    return texts


@pytest.mark.parametrize(
    ("at", "telling"),
    [("1028", set()), ("1050", {"board Blue", "raid Blue photon", "raid Blue lab", "s1", "marines1"})],
)
def test_two_ships_of_one_size_look_alike_until_level_i(at, telling):
    one, other = readable(at, "photon FA", turn_mode="F"), readable(at, "disruptor-30 FA", "ESG", **LIGHT)
    assert {key for key in one if one[key] != other[key]} == telling
