"""The limits on a battle's size, and on what a file may cost to read."""

import json

import pytest

from bot.engine.actions import AddShips, AddUnit, Ready
from bot.engine.battles import size
from bot.engine.events import GAME_MASTER
from bot.engine.files import read_document
from bot.engine.refusals import Refusal
from bot.engine.text import UniqueNames
from bot.games.registry import RULESETS, read_scenario, scenarios
from bot.referee.selfplay.match import Match

HULL = {"name": "Big", "mass": 2000, "hull": 200, "thrust": 1}


def fleets(design, ships):
    sides = [{"name": name, "ships": [{"design": design}] * ships} for name in ("Red", "Blue")]
    return read_scenario({"game": "fullthrust", "title": "Big", "briefing": "", "sides": sides})


def star_fleets(forces, ships, **limits):
    design = next(
        name
        for name, design in RULESETS["starfleet"].stock.items()
        if name != "Bastion" and "rigate" in design.summary
    )
    force = {"at": "0101", "to": "4001", "ships": [{"design": design}] * ships} | limits
    sides = [{"name": name, "forces": [force] * forces} for name in ("Red", "Blue")]
    return {"game": "starfleet", "title": "Big", "briefing": "", "sides": sides}


@pytest.mark.parametrize(
    ("systems", "ships", "what"), [("140 x hangar", 3, "units"), ("140 x beam 1", 22, "systems")]
)
def test_a_scenario_over_the_limit_is_refused(systems, ships, what):
    Match(fleets(HULL | {"systems": [systems]}, ships - 1))
    with pytest.raises(Refusal, match=f"too many {what}.*600 units.*6,000"):
        Match(fleets(HULL | {"systems": [systems]}, ships))


def test_two_fleets_of_200_cruisers_fit():
    assert len(Match(fleets("Bulwark", 200)).state.units) == 400


@pytest.mark.parametrize("scenario", ["first-contact", "sfb-duel", "convoy-attack"])
def test_a_battle_over_the_limit_plays_on_and_cannot_grow(scenario, monkeypatch):
    match = Match(scenarios()[scenario])
    ship = next(iter(match.state.units.values()))
    design = match.rules.stock[ship.design.name]
    monkeypatch.setattr(size, "MOST_SYSTEMS", 1)
    with pytest.raises(Refusal, match="too large"):
        match.act(ship.side, AddShips(designs=(design,)))
    match.start()
    with pytest.raises(Refusal, match="too large"):
        match.act(
            GAME_MASTER,
            AddUnit(unit="More", at="1010" if "sfb" in scenario else "10,10", side=ship.side, design=design),
        )
    match.act(match.decision.due[0], Ready())


def test_star_fleet_refuses_more_than_200_ships():
    with pytest.raises(Refusal, match="at most 200 ships"):
        Match(read_scenario(star_fleets(3, 34)))


async def test_a_ship_that_is_left_behind_is_named(table, tmp_path):
    (tmp_path / "few.json").write_text(json.dumps(star_fleets(1, 2, most_ships=1)))
    said = await table.do("red: /game new file:@few.json")
    assert "Red leaves" in said.text
    assert "at most 1" in said.text


def test_names_that_are_taken_get_the_next_free_number():
    names = UniqueNames(["wing", "WING 3"])
    assert [names.take("Wing") for _ in range(3)] == ["Wing 2", "Wing 4", "Wing 5"]


@pytest.mark.parametrize(
    "text",
    [
        "a" + ".a" * 30_000 + " = 1",
        "[a" + " . 'a'" * 30_000 + "]",
        'x = """"q""""\ny = { a' + '."#"' * 30_000 + " = 1 }",
        "".join(f"[t{number}.a.b.c]\n" for number in range(10_000)),
        '[{"a": [' + "[]," * 200_000 + "[]]}]",
    ],
    ids=["key", "heading", "inline", "tables", "lists"],
)
def test_a_file_that_is_costly_to_parse_is_refused_first(text):
    with pytest.raises(Refusal, match=r"nested too deeply|too many lists"):
        read_document("ships.toml", text.encode())


def test_dots_in_text_and_comments_are_no_key():
    dots = "a.b.c.d.e.f.g.h.i.j.k.l"
    assert (
        read_document("ships.toml", f'name = "{dots}" # {dots}\nat = [{"1.5, " * 20}]'.encode())["name"]
        == dots
    )
