"""Ship and scenario files, the rule cards and the documented examples."""

import copy
import re
import tomllib
from pathlib import Path

import pytest

from bot.engine.cards import cards_of
from bot.engine.files import read_document, shipped
from bot.games.registry import RULESETS, read_scenario
from bot.referee.selfplay.match import Match
from tests.games.starfleet.board import HULL, design, refusal

RULES = RULESETS["starfleet"]
HERE = Path(__file__).parents[1]
DOCS = HERE.parents[2] / "docs"
MISFIRE = dict(shipped("scenarios"))["misfire"]


def numbers(prefix, text):
    return {prefix + number for number in text.split()}


HEADINGS = numbers("FRJD1.", "1 2 3 39 4") | {"XFRJD1.1", "XFRJD1.2", "RJD1.1D", "RJD1.1E", "RJD1.1F"}
HEADINGS |= {"OS21.4", "SG_.43", "SG_.6", "SG_.7"}
NUMBERED = (
    HEADINGS
    | numbers("FRJD1.", "11 12 121 13 131 132 14 15 16 17 21 211 212 213 22 221 222 23 231 24 241 242 243")
    | numbers("FRJD1.", "31 311 312 313 314 32 321 322 323 324 33 331 332 333 34 341 35 36 37 371 372 373")
    | numbers("FRJD1.", "38 381 382 391 392 393 394 395 396 397 398 41 411 412 413 42 421 43 44 45")
    | numbers(
        "FRJD1.", "51 511 52 53 54 61 621 622 623 624 63 631 632 633 64 67 7 71 72 73 731 732 74 741 742"
    )
    | numbers("XFRJD1.", "0 11 111 112 113 12 242 243")
    | {"XEJD1.12", "OS21.3"}
    | numbers("RJD1.1", "B2 B4 B5 C C1 C2 C3 C4 C5 D1 D2 E1 F1")
    | numbers("SG_.", "1 2 41 42 421 422 423 431 432 433 44 45 451 452 453 454 455 46 47 471 472 473 5")
    | numbers("SG_.", "61 62 63 71 72 73 8")
)


def test_the_list_of_numbered_rules_is_that_of_the_texts(shared):
    texts = "\n".join(
        path.read_text("utf-8") for n in (0, 2, 4) for path in (shared / "sources").glob(f"00{n}_*")
    )
    printed = set(re.findall(r"(?:^|OFT 3)\(((?:\w*JD1|SG_|OS21)\.\w+)\)(?= |$)", texts, re.MULTILINE))
    assert printed - {"FRJD1.5", "SG_.X"} == NUMBERED  # a cross-reference, and the designer's notes


@pytest.mark.parametrize("number", sorted(NUMBERED))
def test_each_numbered_rule_has_a_card_and_is_proved_or_left_to_the_game_master(number):
    [card] = [card for card in cards_of("starfleet") if number in card.numbers]
    name = re.sub("_?[.]", "_", number.lower())
    proved = re.search(
        rf"def test(_\w+)?_{name}[_(]", "".join(path.read_text("utf-8") for path in HERE.rglob("*.py"))
    )
    left = card.enforced != "bot" and re.search(rf"{re.escape(number)}\b", card.left_to_players)
    assert number in HEADINGS or proved or left


def test_the_cards_name_tables_and_cards_that_exist_and_use_every_table():
    cards = cards_of("starfleet")
    assert {name for card in cards for name in card.tables} == RULES.tables().keys()
    assert {name for card in cards for name in card.related} <= {card.id for card in cards}


def examples(name):
    return [
        tomllib.loads(text)
        for text in re.findall(r"```toml\n(.*?)```", (DOCS / name).read_text("utf-8"), re.DOTALL)
    ]


def test_the_documented_files_can_be_played():
    ship, printed, scenario = examples("star-fleet-files.md")
    assert RULES.read_designs(printed)[0].designs[0].points == 110
    assert RULES.read_designs(ship)[0].designs[0].points == 60
    match = Match(read_scenario(scenario))
    match.start()
    assert match.decision.due == ("Keepers", "Raiders")


def test_a_ship_file_may_be_written_in_any_case_and_spelling():
    untidy = """\ufeffGame = "StarFleet"\r
Name = " Test "\r
BPV = "100"\r
"Size Class" = 3\r
move-cost = "0,5"\r
turn_mode = "b"\r
year = "Y160"\r
shields = [9, 9, 9, 9, 9, 9]\r
weapons = [{Type = "Ph–1", Arc = "lf, l"}, {type = "Plasma F", arc = "fp"}, {type = "drone rack", arc = 360}]\r
[Boxes]\r
"Center Warp" = 8\r
"""
    [fleet] = RULES.read_designs(read_document("ship.toml", untidy.encode()))
    assert fleet.designs[0].data == {
        "name": "Test",
        "bpv": 100,
        "year": 160,
        "size_class": 3,
        "move_cost": "1/2",
        "turn_mode": "B",
        "shields": [9] * 6,
        "boxes": {"centre_warp": 8},
        "weapons": [
            {"type": "phaser-1", "arc": "LF+L"},
            {"type": "plasma-F", "arc": "FP"},
            {"type": "rack-A", "arc": "360"},
        ],
    }


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"shields": [1, 2]}, "`shields`"),
        ({"move_cost": 0}, "`move_cost`"),
        ({"move_cost": "1e999999999"}, "`move_cost`"),
        ({"move_cost": [1]}, "`move_cost`"),
        ({"boxes": {"wrap": 3}}, "`boxes`"),
        ({"boxes": {"lab": 10**9}}, "`boxes.lab`"),
        ({"weapons": [{"type": "laser", "arc": "FA"}]}, "`weapons[1].type`"),
        ({"weapons": [{"type": "MNA", "arc": "LF"}]}, "`weapons[1].arc`"),
        ({"weapons": [{"type": "photon", "arc": "FA", "count": 20}] * 4}, "`weapons`"),
        ({"colour": "red"}, "`colour`"),
    ],
)
def test_a_bad_ship_file_names_the_ship_and_the_field(change, field):
    why = refusal(RULES.read_designs, {"ships": [HULL | change]})
    assert why.startswith("Test: ")
    assert field in why


def test_a_design_is_the_same_when_it_is_read_again():
    for each in [*RULES.stock.values(), design("LNA 360", move_cost="2/3")]:
        assert RULES.read_designs(each.data)[0].designs == [each]


@pytest.mark.parametrize(
    ("path", "value", "field"),
    [
        (["terrain", "black_hole"], "9999", "`terrain.black_hole`"),
        (["terrain", "black_hole"], "middle", "`terrain.black_hole`"),
        (["terrain", "planets"], ["1210"], "`sides[1].forces[1].at`"),
        (["map"], {"columns": 5000}, "`map.columns`"),
        (["sides", 1, "exits"], ["south"], "`sides[2].exits[1]`"),
        (["sides", 1, "forces", 0, "to"], "4231", "`sides[2].forces[1].to`"),
        (["sides", 1, "forces", 0, "facings"], ["G"], "`sides[2].forces[1].facings[1]`"),
        (["sides", 1, "forces", 0, "ships"], [{"design": "Harow"}], "`sides[2].forces[1].ships[1].design`"),
        (["sides", 1, "forces", 0, "ships"], [{"design": "Bastion"}], "`sides[2].forces[1].ships[1]`"),
        (["sides", 1, "forces", 0, "objective"], True, "`objective`"),
        (["sides", 0, "forces", 0, "destroyed"], ["moat"], "`sides[1].forces[1].destroyed`"),
        (["sides", 0, "forces"], [], "`sides[1].forces`"),
        (["options", "battle"], "huge", "`options.battle`"),
    ],
)
def test_a_bad_scenario_file_names_the_field(path, value, field):
    document = place = copy.deepcopy(MISFIRE)
    for key in path[:-1]:
        place = place[key]
    place[path[-1]] = value
    assert field in refusal(read_scenario, document)
