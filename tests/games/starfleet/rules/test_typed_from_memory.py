"""Ship files as newcomers first write them."""

import pytest

from bot.engine.files import read_document
from bot.games.registry import ruleset_of
from bot.games.starfleet.rules.ships.files import read_design
from tests.games.starfleet.board import refusal

SHIP = 'name = "Tern"\npoint value = 100\nsize class = 3\nboxes = { L warp = 9, R warp = 9 }\n'


def typed(more):
    return read_design(read_document("tern.toml", f"{SHIP}{more}".encode()))


@pytest.mark.parametrize(
    ("name", "game"),
    [("Star Fleet Battles", "starfleet"), ("SFB", "starfleet"), ("Full Thrust", "fullthrust")],
)
def test_a_game_goes_by_its_title(name, game):
    assert ruleset_of({"game": name}).id == game


def test_keys_may_have_spaces_and_text_is_left_alone():
    ship = typed("shields = 25")
    assert (ship.bpv, ship.size_class, ship.count("left_warp"), ship.shields) == (100, 3, 9, (25,) * 6)
    assert read_document("a.toml", b'a = """\nb c = 1"""\nd = "e, f g = 2"') == {
        "a": "b c = 1",
        "d": "e, f g = 2",
    }


def test_shields_may_have_a_line_each():
    lines = "shield 1 = 30\nshields 2 and 6 = 22\nshield_3 = 15\nshield_4 = 13\n"
    assert typed(f"{lines}shield5 = 14").shields == (30, 22, 15, 13, 14, 22)
    assert refusal(typed, lines) == "Tern: `shields`: give each of #1 to #6 once."


def test_an_unknown_weapon_is_refused_with_a_way_to_keep_its_box():
    assert "count it under `boxes`" in refusal(typed, 'shields = 9\nweapons = ["mauler FA"]')
