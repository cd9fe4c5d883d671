import json
from random import Random

import pytest

from bot.engine.designs import Design
from bot.engine.refusals import Refusal
from bot.games.fullthrust.model.design import Blueprint
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.rules.design.pricing import blueprint_of, mounts_of, price
from bot.games.fullthrust.rules.notation import read_mount, title
from bot.games.fullthrust.rules.registry import FITTABLE
from tests.games.fullthrust.board import RULES, Board, battle, ship
from tests.games.fullthrust.catalogue import play, random_design

BARE = {"name": "Bare", "mass": 100, "hull": {"points": 30}, "systems": [{"name": "drive", "thrust": 0}]}


def read(document):
    return RULES.read_designs(document)[0].designs[0]


def added(*systems, options=STANDARD, **fields):
    """The MASS and points that those systems add to a hull."""
    hull = Blueprint(**{"name": "A", "mass": 100, "hull": 30, "thrust": 0} | fields)
    full, bare = price(hull.model_copy(update={"systems": systems}), options), price(hull)
    return full.mass - bare.mass, full.total - bare.total


def test_all_157_ships_get_their_points_without_the_stored_figure(shared):
    ships = json.loads((shared / "ships" / "continuum-priced.json").read_text("utf-8"))
    designs = [
        read({key: value for key, value in each.items() if key not in ("points", "cpv")}) for each in ships
    ]
    assert len(ships) == 157
    assert [(d.name, d.points) for d in designs] == [(each["name"], each["points"]) for each in ships]
    assert [design.name for design in designs if blueprint_of(design).others] == []


def test_case_26_a_phaser_costs_more_with_advanced_fire_control():
    assert added("phaser 2 FP-FS") == (4, 14)
    assert added("phaser 2 FP-FS", "advanced fire control") == (4 + 1, 24 + 5)


@pytest.mark.parametrize(
    ("system", "cost"),
    [
        ("advanced screen", (8, 32)),
        ("holofield", (10, 50)),
        ("reflex", (10, 60)),
        ("cloaking device", (1, 50)),
    ],
)
def test_case_27_fields_on_mass_100(system, cost):
    assert added(system) == cost


def test_case_28_a_stealth_hull_is_priced_by_its_boxes():
    assert added("stealth hull 2", hull=8, armour=[2]) == (0, 40)


def test_case_29_a_gunboat_squadron():
    boats = [{"type": each} for each in ("beam", "graser", "plasma", "missile", "pointDefense", "kGun")]
    squadron = {"rack": "r", "boats": boats, "protection": "heavy", "ecm": 2}
    design = read(BARE | {"systems": [{"name": "gunboatRack", "id": "r"}], "gunboatSquadrons": [squadron]})
    assert design.points - read(BARE).points == 78


def test_case_30_a_tug():
    # The Builder takes a load in fives, so 108 is written 110.
    tug = read(BARE | {"mass": 60, "systems": [{"name": "ftl", "transferMass": 110}]})
    assert price(blueprint_of(tug)).mass - 30 == 28


@pytest.mark.parametrize(
    ("systems", "cost"),
    [
        (["gatling AP-FP"], (2.5, 10)),
        (["2 x short k-gun 1"], (3, 12)),
        (["long pulse torpedo FP-FS"], (12, 36)),
        (["short pulse torpedo FP-F"], (3, 9)),
        (["cloaking field"], (1, 100)),
        (["minelayer 3 mines"], (5, 12)),
        (["launch tube", "hangar empty"], (9, 27)),
        (["ads all", "superior sensors", "advanced adfc"], (9, 35)),
        (["turret FP-FS", "2 x beam 3 F in turret 1"], (8 + 2, 30)),
        (["full streamlining"], (10, 0)),
    ],
)
def test_prices(systems, cost):
    assert added(*systems) == cost


def test_regenerative_armour_is_4_points_innermost_and_2_more_a_layer():
    assert read(BARE | {"armour": [[1, 2], [0, 1]]}).points - read(BARE).points == 2 + 2 * 4 + 6


def test_a_flaw_takes_a_fifth_off_rounded_up():
    assert read(BARE | {"flawed": True, "mass": 101}).points == 129  # of 161


def test_a_screen_has_no_least_mass_in_continuum():
    assert [added("screen", mass=20, options=Options(continuum=on))[0] for on in (False, True)] == [3, 1]


@pytest.mark.parametrize(
    ("systems", "words"),
    [
        (["screen", "advanced screen"], "cannot share a ship with an advanced screen"),
        (["holofield", "screen"], "cannot share a ship with a `screen`"),
        (["beam 2 in turret 2"], "needs the `turret 2`"),
        (["turret 1", "turret 2", "turret 3"], "one for each 50 MASS"),
        (["gunboats beam"], "need a `gunboat rack`"),
        (["hangar light heavy"], "both light and heavy"),
        (["regenerative armour 2"], "needs 2 boxes of `armour`"),
    ],
)
def test_an_illegal_design_is_refused(systems, words):
    with pytest.raises(Refusal, match=words):
        read({"name": "A", "mass": 100, "hull": 30, "thrust": 0, "systems": systems})


def test_extra_grasers_no_longer_pass_for_free(shared):
    with pytest.raises(Refusal, match="its parts come to MASS"):
        read(json.loads((shared / "cases" / "graser.json").read_text("utf-8")))


def test_a_title_reads_back_as_its_system():
    for kind in FITTABLE:
        for mount in (read_mount(f"{kind.id} {variety}") for variety in kind.varieties):
            assert read_mount(title(mount)) == mount


NAMED = ["graser 2", "advanced screen", "cloak device", "graser fighters", "tachyon lance"]


def test_a_stored_design_has_its_named_systems_fitted_and_priced():
    data = {"name": "Old", "mass": 100, "hull": 30, "thrust": 0, "systems": ["hangar"], "others": NAMED}
    blueprint = blueprint_of(Design(game="fullthrust", name="Old", points=0, summary="", data=data))
    assert blueprint.systems == ("hangar graser", "graser 2 FP-FS", "screen advanced", "cloaking device")
    assert (blueprint.others, price(blueprint).total) == (("tachyon lance",), 160 + 27 + 42 + 12 + 32 + 50)


def test_a_stored_design_that_they_would_not_fit_is_still_fielded_as_it_was():
    data = {"name": "Old", "mass": 20, "hull": 18, "thrust": 0, "others": ["graser 4"]}
    old = Design(game="fullthrust", name="Old", points=56, summary="", data=data)
    match = battle({"Red": [old], "Blue": [RULES.stock["Kestrel"]]})
    assert match.state.ships[0].systems[1].traits == ("graser 4",)


def test_a_stored_battle_has_its_named_systems_working():
    board = Board(
        ship("A", (50, 50), "fire control", others=["graser 1", "area screen"]), ship("B", (50, 60))
    )
    points = board["A"].points
    board.state = RULES.load(board.state.model_dump_json(), len(RULES.upgrades))
    board.turn(4, 6)
    assert (board["B"].damage, board["A"].points - points, board.state.area_defenders) == (3, 3 + 210, (1,))


def test_random_designs_are_legal_and_cover_the_catalogue():
    random = Random(1)
    designs = [random_design(random, "A", STANDARD) for _ in range(100)]
    assert {m.kind for d in designs for m in mounts_of(blueprint_of(d))} == {kind.id for kind in FITTABLE}
    assert all(read(design.data).points == design.points for design in designs)


@pytest.mark.parametrize("seed", range(4))
def test_random_fleets_fight_to_a_result_with_two_waits_a_turn(seed):
    assert play(seed, turns=4, ships=2).most_waits <= 2


def test_a_short_group_flies_short_and_is_not_a_loss_to_be_repaired():
    board = Board(ship("A", (50, 50), "hangar 3"), ship("B", (50, 150)))
    assert (board["A wing 1"].strength, RULES.veterans(board.state)[0].design.scars) == (3, None)


def test_a_stored_design_says_what_is_now_refereed_and_what_needs_its_file_again():
    data = {"name": "Old", "mass": 100, "hull": 30, "thrust": 0, "others": ["graser 2", "turret"]}
    stale = ("Left to the game master: graser 2 and turret.",)
    said = RULES.caveats(
        Design(game="fullthrust", name="Old", points=0, summary="", caveats=stale, data=data)
    )
    assert said[0] == "Now refereed, with the usual arcs: graser 2."
    assert said[1].startswith("Left to the game master: turret.")
    assert said[2] == "Import its file again to get its real arcs and turret."


def test_other_points_give_no_discount():
    plain = {"name": "A", "mass": 100, "hull": 30, "thrust": 0}
    design = read(plain | {"other_points": -159})
    assert (design.points, "ignored" in design.caveats[0]) == (160, True)
    stored = design.model_copy(update={"points": 1})
    assert (
        RULES.repriced(stored).points
        == battle({"Red": [stored], "Blue": [design]}).state.ships[0].points
        == 160
    )


@pytest.mark.parametrize(
    ("fields", "more", "berths"),
    [({}, [], 5), ({"civilian": True}, [], 2), ({}, ["hold 2 troop"], 11), ({}, ["2 x repair party"], 3)],
)
def test_marines_need_a_berth_each(fields, more, berths):
    def with_marines(count):
        return read(
            {"name": "A", "mass": 100, "hull": 12, "thrust": 0, "systems": [f"{count} x marines", *more]}
            | fields
        )

    assert not with_marines(berths).caveats
    with pytest.raises(Refusal, match="add a `hold 1 troop`"):
        with_marines(berths + 1)
