import json
import re
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.actions import AddShips
from bot.engine.files import FORMATS
from bot.engine.refusals import Refusal
from bot.engine.text import find
from bot.games.fullthrust.model.design import stock_blueprints
from bot.games.fullthrust.rules.design.pricing import as_design, blueprint_of, mounts_of, price
from bot.games.fullthrust.rules.notation import read_mount, write_mount
from bot.games.fullthrust.rules.registry import FITTABLE, SPINAL
from bot.games.registry import RULESETS, scenarios
from bot.referee.selfplay.match import Match

RULES = RULESETS["fullthrust"]
OURS = {"name": "Plain", "mass": 100, "hull": 30, "thrust": 4, "systems": ["ftl", "fire control"]}
BUILDERS = {
    "name": "Plain",
    "mass": 100,
    "hull": {"points": 30, "rows": 4, "stealth": "0", "streamlining": "none"},
    "systems": [{"name": "drive", "thrust": 4}, {"name": "ftl"}, {"name": "fireControl"}],
}


def read(document):
    return RULES.read_designs(document)[0].designs[0]


def refusal(document):
    with pytest.raises(Refusal) as caught:
        RULES.read_designs(document)
    return str(caught.value)


@pytest.mark.parametrize(("file", "figure"), [("presets-v5.json", "total"), ("presets-2024.json", "points")])
def test_all_62_presets_have_their_stored_mass_and_points(shared, file, figure):
    document = json.loads((shared / "ships" / file).read_text("utf-8"))
    designs = [design for fleet in RULES.read_designs(document) for design in fleet.designs]
    prices = [price(blueprint_of(design)) for design in designs]
    stored = [(ship["mass"], ship["points"]) for fleet in document for ship in fleet["ships"]]
    assert len(stored) == 62
    assert [(cost.mass, getattr(cost, figure)) for cost in prices] == stored
    assert not any(design.caveats for design in designs)


def test_a_file_of_one_ship(shared):
    assert (
        read(json.loads((shared / "ships" / "one-ship.json").read_text("utf-8"))).summary
        == "MASS 50, 167 points"
    )


def test_the_books_sample_cruiser():
    systems = [
        "ftl",
        "2 x beam 3 FP-F",
        "beam 2 all",
        "2 x beam 1",
        "2 fire controls",
        "sml",
        "magazine 3",
        "screen",
        "3 pds",
    ]
    assert read(OURS | {"mass": 85, "hull": 26, "systems": systems}).summary == "MASS 85, 290 points"


def test_the_books_sample_phalon():
    pulsers = ["2 x pulser F", "pulser FP-FS", "2 x pulser all"]
    systems = ["ftl", *pulsers, "plasma bolt 3", "3 x fire control", "shroud"]
    assert read(OURS | {"hull": 20, "armour": [8, 4], "systems": systems}).summary == "MASS 100, 379 points"


def test_both_formats_and_every_container_give_the_same_design():
    shouting = {key.upper(): value for key, value in BUILDERS.items()}
    documents = [BUILDERS, [BUILDERS], {"ships": [shouting]}, [{"name": "F", "ships": [BUILDERS]}], OURS]
    assert len({read(document).model_dump_json() for document in documents}) == 1


def test_what_is_not_known_is_named_and_takes_its_points_from_the_file():
    later = [{"name": "tachyonLance", "class": 1}, {"name": "torpedoPulse", "modifier": "huge"}]
    design = read(BUILDERS | {"weapons": later, "points": 260})
    assert design.points == 260
    assert (
        "Left to the game master: tachyon lance 1 and huge torpedo pulse. I cannot price" in design.caveats[0]
    )


def test_wrong_stored_points_are_pointed_out():
    assert read(BUILDERS | {"points": 9}).caveats == (
        "The file says 9 points; by the design rules it is 224.",
    )


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (BUILDERS | {"mass": "heavy"}, "Plain: `mass`"),
        (BUILDERS | {"hull": 30}, "Plain: `hull`"),
        (BUILDERS | {"weapons": [{"name": "beam", "class": 2, "numArcs": 9}]}, "Plain: `weapons[1].numArcs`"),
        (BUILDERS | {"weapons": [{"name": "beam"}]}, "needs its `class`"),
        (
            OURS | {"systems": ["ftl", "bean 2"]},
            "`systems[2]`: There is no system called “bean”. Did you mean Beam?",
        ),
        (OURS | {"hull": 9}, "at least 10 boxes"),
        (OURS | {"hull": 90}, "come to MASS 121"),
        (OURS | {"colour": "red"}, "`colour`: there is no such field"),
        (OURS | {"systems": ["bobbler 5 FP"]}, "may be `F` or `A`"),
        (OURS | {"systems": ["expl 3"]}, "class 2, 4, 6 or 8"),
        (OURS | {"systems": ["enhanced beam 2"]}, "class 3 to 8"),
        (OURS | {"systems": ["ftl", "2 x sdc 4"]}, "FTL drive of MASS 16"),
        (OURS | {"systems": ["c+ cannon", "c+ magazine"]}, "needs an FTL drive"),
        (OURS | {"mass": 99, "systems": ["ion pulse cannon"]}, "capital ship"),
        ([OURS] * 201, "limit is 200"),
        ([], "no ships"),
        ("text", "not a ship"),
    ],
)
def test_a_broken_file_is_refused_by_ship_and_field(document, words):
    assert words in refusal(document)


json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from(["beam", "bay"]),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "class", "points"]), inner)
    ),
    max_leaves=6,
)


@given(
    st.sampled_from([OURS, BUILDERS]), st.sampled_from([*OURS, "armour", "weapons", "fighters"]), json_values
)
def test_any_value_gives_a_design_or_a_refusal(base, key, value):
    try:
        design = read(base | {key: value})
    except Refusal:
        return
    assert read(design.data).points == design.points


@pytest.mark.parametrize(
    "typed", ["Beam-3 FP–FS", "class 3 beam fp/f/fs", "BEAM3 (FS F FP)", "beam class 3 FP - FS"]
)
def test_spellings_of_a_system(typed):
    assert write_mount(read_mount(typed)) == "beam 3 FP-FS"


def test_every_system_reads_back_as_it_is_written():
    for kind in FITTABLE:
        for text in (kind.name, *kind.aliases, *(f"{kind.id} {trait}" for trait in kind.traits)):
            mount = read_mount(text)
            assert (mount.kind, read_mount(write_mount(mount))) == (kind.id, mount)


def test_each_spinal_weapon_is_carried_by_one_of_our_designs():
    carried = {mount.kind for design in RULES.stock.values() for mount in mounts_of(blueprint_of(design))}
    assert carried >= SPINAL.keys()


def refit(design, add="", remove="", mass=None):
    return RULES.refit(design, add=add, remove=remove, mass=mass, name=None)


@pytest.mark.parametrize("weapon", SPINAL.values(), ids=list(SPINAL))
def test_a_refit_fits_any_spinal_weapon(weapon):
    assert weapon.id in {mount.kind for mount in mounts_of(blueprint_of(refit(read(OURS), add=weapon.name)))}


def test_a_refit_that_does_not_fit_says_what_would():
    kestrel = RULES.stock["Kestrel"]
    with pytest.raises(Refusal, match=r"Take out 6 MASS with `remove`, or give `mass:34`"):
        refit(kestrel, add="wave gun 1")
    swapped = refit(kestrel, add="wave gun 1", remove="all beam 2, 2 hull")
    assert (swapped.name, swapped.points) == ("Kestrel refit", kestrel.points + 18 - 12 - 4)


def test_a_points_limit():
    match = Match(scenarios()["full-thrust"].with_options("points=300"))
    match.act("Red", AddShips(designs=(read(OURS),)))
    with pytest.raises(Refusal, match="448 points, and this battle's limit is 300"):
        match.act("Red", AddShips(designs=(read(OURS),)))


def schema_values(field):
    """Each named value of a field, or some awkward ones."""
    if "$ref" in field:
        return ["FP", "A"] if field["$ref"].endswith("/arcs") else [1, 2, 3, 4, 5, 6]
    least = field.get("minimum", 0)
    numbers = [least, least + field.get("multipleOf", 0.5)]
    kinds = {
        "boolean": [False, True],
        "string": ["x" * 80],
        "array": [[]],
        "integer": [least],
        "number": numbers,
    }
    return field.get("enum") or kinds[field["type"]]


def test_every_system_of_the_builders_schema_is_priced(shared):
    schema = json.loads((shared / "ships" / "ship.schema.json").read_text("utf-8"))["properties"]
    for part in ("systems", "ordnance", "weapons"):
        for shape in schema[part]["items"].get("anyOf") or schema[part]["items"]["oneOf"]:
            fields = shape["properties"]
            for values in product(*map(schema_values, fields.values())):
                system = dict(zip(fields, values, strict=True))
                design = blueprint_of(
                    read(BUILDERS | {"mass": 500, "hull": {"points": 50}, "systems": [], part: [system]})
                )
                too_heavy = system.get("heavy") and system["class"] == 4  # the Builder has no such graser
                feeds = system["name"] != "salvoLauncher"  # it has no magazine here
                assert design.systems or too_heavy or not feeds or system["name"] == "drive", system


def test_a_two_stage_magazine_feeds_its_launcher():
    magazine = {"name": "magazine", "id": "m", "modifier": "twostage", "capacity": 3}
    launcher = {"name": "salvoLauncher", "leftArc": "FP", "numArcs": 3, "magazine": "m"}
    design = read(BUILDERS | {"systems": [*BUILDERS["systems"], magazine], "ordnance": [launcher]})
    assert blueprint_of(design).systems[2:] == ("magazine 3 rounds twostage", "salvo launcher FP-FS")


def test_a_wings_number_and_skill_are_kept():
    wing = {"type": "standard", "hangar": "h", "number": 4, "skill": "ace"}
    design = read(BUILDERS | {"systems": [{"name": "hangar", "id": "h"}], "fighters": [wing]})
    assert blueprint_of(design).systems == ("hangar 4 ace",)


def test_a_long_fleet_or_ship_name_is_found_by_its_whole_name():
    name = "New Anglian Confederation (NAC) Royal Space Navy"
    (fleet,) = RULES.read_designs({"name": name, "ships": [BUILDERS | {"name": name}]})
    assert fleet.name == name
    assert find(name, {fleet.designs[0].name: "found"}, "ship") == "found"


def test_the_mass_that_a_refit_suggests_is_accepted():
    def refit(mass):
        return RULES.refit(
            as_design(stock_blueprints()["Kestrel"]), add="ion pulse cannon", remove="", mass=mass, name=None
        )

    with pytest.raises(Refusal, match="capital ship") as caught:
        refit(None)
    least = int(re.search(r"`mass:(\d+)`", str(caught.value))[1])
    assert f"MASS {least}," in refit(least).summary


@pytest.mark.parametrize("extras", [{}, [], "text", 3, [1], [{"name": "pds"}], {"name": 1}])
def test_the_builders_extras_may_be_anything_and_are_ignored(extras):
    assert RULES.read_designs(BUILDERS | {"extras": extras}) == RULES.read_designs(BUILDERS)


@pytest.mark.parametrize(
    "document", [[1, 2], ["Hood"], {"ships": 3}, {"ships": []}, {"tmf": 50, "race": "x"}]
)
def test_a_foreign_file_is_told_what_is_read_and_not_asked_for_our_fields(document):
    with pytest.raises(Refusal) as refusal:
        RULES.read_designs(document)
    assert str(refusal.value).endswith(FORMATS)
    assert "`hull`" not in str(refusal.value)
