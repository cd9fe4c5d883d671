"""A ship typed in from a paper sheet."""

import pytest

from bot.engine.refusals import Refusal
from bot.games.starfleet.model.design import BOXES, box_name
from bot.games.starfleet.rules.combat.damage import allocate_hits
from bot.games.starfleet.rules.ships import outfit
from bot.games.starfleet.rules.ships.files import labelled, read_design, read_fleet, read_noting
from bot.games.starfleet.rules.weapons.registry import WEAPONS

SHIP = {"name": "Tern", "bpv": 90, "size_class": 2, "empire": "simulator", "shields": [9] * 6, "boxes": {}}


def read(**fields):
    return read_design(SHIP | fields)


def refusal(**fields):
    with pytest.raises(Refusal) as refused:
        read(**fields)
    return str(refused.value)


@pytest.mark.parametrize(
    ("printed", "ours"),
    [
        *[("DISR", "disruptor-30"), ("Disr-22", "disruptor-22"), ("disruptor 15", "disruptor-15")],
        *[("PHOT", "photon"), ("PH-1", "phaser-1"), ("Ph-III", "phaser-3"), ("PH-G", "phaser-G")],
        *[("FUS", "fusion"), ("HB", "hellbore"), ("PL-S", "plasma-S"), ("PLAS-F", "plasma-F")],
        *[("Type-R plasma torpedo", "plasma-R"), ("G-torp", "plasma-G"), ("PL-D", "plasma-D")],
        *[("DRN", "rack-A"), ("drones", "rack-A"), ("drone-G", "rack-G"), ("Type B drone rack", "rack-B")],
        *[("anti-drone", "ADD"), ("ADD-6", "ADD"), ("SFG", "stasis"), ("DISP DEV", "displacement")],
        *((name, name) for name in WEAPONS),
    ],
)
def test_a_weapon_by_its_printed_word(printed, ours):
    for weapons in ([{"Weapon": printed, "Arcs": "fa", "qty": 2}], f"2 {printed} FA", [f"{printed} (FA) x2"]):
        [battery] = read(weapons=weapons).weapons
        assert (battery.type, battery.arc, battery.count) == (ours, "FA", 2)


@pytest.mark.parametrize(
    ("typed", "arc"),
    [("PH-1 360°", "360"), ("ph 2 FA + L", "FA+L"), ("PH-2 FAR", "FA+R"), ("PH-1 FX+180", "FX+180"),
     ("plasma R L+LF", "LF+L"), ("drone", "360"), ("ESG", "360"), ("phaser 3 R", "R")],
)  # fmt: skip
def test_an_arc_as_it_is_printed(typed, arc):
    assert read(weapons=typed).weapons[0].arc == arc


def test_boxes_by_their_printed_words():
    printed = "L WARP 8, 8 R.Warp, IMP 2, BTTY: 3, EMER, AUX CON 1, SCTY 2, TRAN x3, TRAC 2, SHTL 2, R hull 4, Ex Dam 5"
    assert read(boxes=printed).boxes == {
        "left_warp": 8,
        "right_warp": 8,
        "impulse": 2,
        "battery": 3,
        "emergency_bridge": 1,
        "aux_control": 1,
        "security": 2,
        "transporter": 3,
        "tractor": 2,
        "shuttle": 2,
        "aft_hull": 4,
        "excess": 5,
    }
    every = dict.fromkeys(BOXES, 1)
    assert read(cloak=9, boxes={box_name(box).upper(): 1 for box in BOXES}).boxes == every


def test_the_ship_data_table_as_it_is_printed():
    data = {"Ship": "Tern", "Point Value": "120/100", "Size": 3, "Movement Cost": "2/3", "Breakdown": "4-6"}
    data |= {
        "Crew": 30,
        "Boarding Parties": 8,
        "Shields": "24 20 16 12",
        "Dam Con": "4-2-2-0",
        "Life Support": 1,
    }
    ship, notes = read_noting(
        data | {"Cloak Cost": 15, "Excess Damage": 4, "boxes": {"UIM": 1, "ESG": 2, "FTR": 3}}
    )
    assert (ship.bpv, ship.breakdown, ship.crew_units, ship.marines, ship.cloak) == (100, 4, 30, 8, 15)
    assert (ship.shields, ship.damage_control) == ((24, 20, 16, 12, 16, 20), (4, 2, 2, 0))
    assert (ship.uim, ship.fighters, ship.boxes) == (1, 3, {"excess": 4, "shuttle": 3, "cloak": 1})
    assert [(each.type, each.count) for each in ship.weapons] == [("ESG", 2)]
    assert all(word in " ".join(notes) for word in ("120/100", "four shields", "life_support"))


def test_what_is_left_unsaid_is_named():
    notes = " ".join(read_fleet(SHIP | {"weapons": ["DISR FA", "drone"]}).notes)
    assert "range to be 30" in notes
    assert "type A" in notes
    assert not read_fleet(SHIP | {"weapons": [{"type": "DISR", "range": 22, "arc": "FA"}, "drone-A"]}).notes


def test_every_problem_is_reported_at_once():
    text = refusal(
        bpv="lots", turn_mode="Z", shields=[1, 2], colour="red", move_cost=0,
        weapons=["mauler FA", "PH-1 XX", "photon"], boxes={"impluse": 2, "warp": 3},
    )  # fmt: skip
    assert "has 10 problems" in text
    for word in (
        "`bpv`",
        "`turn_mode`",
        "`shields`",
        "`colour`",
        "`move_cost`",
        "mauler",
        "[2].arc",
        "[3].arc",
    ):
        assert word in text
    assert "Did you mean impulse?" in text


def test_every_ship_of_a_fleet_has_its_problems_listed():
    with pytest.raises(Refusal, match=r"(?s)Tern: `bpv`.*Skua: `size_class`"):
        read_fleet({"ships": [SHIP | {"bpv": 0}, SHIP, SHIP | {"name": "Skua", "size_class": 9}]})


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"cloak": True}, "its cost"),
        ({"boxes": {"sensor": 6}}, "is a track"),
        ({"boxes": {"photon": 4}}, "needs an arc"),
        ({"boxes": {"**@everyone**": 1}}, "cannot name a box"),
        ({"boxes": {"btty": 1, "battery": 2}}, "twice"),
        ({"marines": 4, "boarding parties": 5}, "twice"),
        ({"weapons": "plasma FA"}, "could be"),
    ],
)
def test_what_could_be_misread_is_refused(fields, why):
    assert why in refusal(**fields)


def test_a_box_that_we_do_not_know_is_kept_and_takes_cargo_hits():
    design = read(boxes={"Barracks": 2, "cargo": 1, "F hull": 1})
    assert "barracks" in labelled(design).caveats[0]
    ship = outfit.build(design, 1, "Tern", "Red", 175)
    assert list(allocate_hits(ship, [7] * 4, None, 1)) == ["cargo", "barracks", "barracks", "forward hull"]
