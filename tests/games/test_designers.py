"""Every game's designer: files, drafts and pages."""

import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.designer import file_of
from bot.engine.files import read_document
from bot.engine.panels import Blank, Menu
from bot.engine.refusals import Refusal
from bot.games.fullthrust.rules.registry import FITTABLE
from bot.games.fullthrust.views.designer import SHELVES
from bot.games.registry import RULESETS, ruleset_of

STOCK = [design for rules in RULESETS.values() for design in rules.stock.values()]
FULL_THRUST = RULESETS["fullthrust"].designer


def read_back(design):
    document = read_document("ship.toml", file_of(design).encode())
    [fleet] = ruleset_of(document).read_designs(document)
    [found] = fleet.designs
    return found


def after(designer, *orders, draft=None):
    draft = draft or designer.blank("Kestrel")
    for order in orders:
        draft = json.loads(json.dumps(designer.change(draft, order)))
    return draft


@pytest.mark.parametrize("design", STOCK, ids=lambda design: f"{design.game}-{design.name}")
def test_each_of_our_designs_survives_its_file_and_the_designer(design):
    designer = RULESETS[design.game].designer
    assert read_back(design) == design
    assert designer.finish(designer.opened(design)) == design
    assert designer.sheet(design).title == design.name


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.sampled_from(STOCK), st.text(st.sampled_from("\"'“”‘’\\#=[]{}.,/`–é艦🚀 a"), min_size=1, max_size=30)
)
def test_a_file_reads_back_to_the_same_design_whatever_its_name(design, name):
    designer = RULESETS[design.game].designer
    renamed = designer.finish(designer.change(designer.opened(design), f"name {name}x"))
    assert read_back(renamed) == renamed


@pytest.mark.parametrize("seed", range(6))
def test_any_walk_through_the_menus_is_taken_and_a_legal_end_reads_back(seed):
    chance, draft, page, legal = random.Random(seed), after(FULL_THRUST, "mass 400", "hull 80"), "", 0
    for _ in range(40):
        panel = FULL_THRUST.panel(draft, page)
        press = chance.choice([press for press in panel.presses() if press.order != "fit"])
        draft, page = after(FULL_THRUST, *filter(None, [press.order]), draft=draft), press.page
        if "Not legal yet" in FULL_THRUST.panel(draft, "").text:
            with pytest.raises(Refusal):
                FULL_THRUST.finish(draft)
        else:
            legal += 1
            assert read_back(design := FULL_THRUST.finish(draft)) == design
    assert legal


def test_the_ship_builders_ships_read_back(shared):
    fleets = RULESETS["fullthrust"].read_designs(
        json.loads((shared / "ships/continuum-priced.json").read_text("utf-8"))
    )
    designs = [design for fleet in fleets for design in fleet.designs]
    assert len(designs) > 100
    assert [(read_back(d).data, read_back(d).points) for d in designs] == [
        (d.data, d.points) for d in designs
    ]


def test_the_whole_catalogue_is_on_the_shelves_and_each_has_its_page():
    draft, offered = FULL_THRUST.blank("Kestrel"), []
    for shelf in SHELVES:
        entries = FULL_THRUST.panel(draft, shelf).rows[1].entries
        assert 0 < len(entries) <= 25
        offered += [entry.press for entry in entries]
    assert sorted(press.order for press in offered) == sorted(f"add {kind.id}" for kind in FITTABLE)
    for press in offered:
        rows = FULL_THRUST.panel(after(FULL_THRUST, press.order), press.page).rows
        assert rows[-1][0].label == "Done"
        assert all(row.entries for row in rows if isinstance(row, Menu))


def test_the_spare_mass_and_points_follow_the_design_rules():
    # MASS 50: hull 15, thrust 4 takes 10, FTL 5 and a fire control 1. Points: 50 + 30 + 20 + 10 + 4.
    assert "**19 MASS spare** of 50, **114 points**" in FULL_THRUST.panel(after(FULL_THRUST), "").text
    # A class 3 beam is MASS 4, and 1 for each further arc, at 3 points a MASS.
    draft = after(FULL_THRUST, "add beam", "3 class 3", "3 arcs FP-FS", "3 count 4")
    text = FULL_THRUST.panel(draft, "").text
    assert "**5 MASS over** of 50, **186 points**" in text
    assert "Not legal yet" in text
    assert FULL_THRUST.finish(after(FULL_THRUST, "fit", draft=draft)).data["mass"] > 50


def test_turrets_are_numbered_and_take_a_weapon():
    draft = after(FULL_THRUST, "mass 100", "add turret", "add turret", "add beam 2", "5 turret 2")
    assert FULL_THRUST.finish(draft).data["systems"][2:] == [
        "turret 1 all",
        "turret 2 all",
        "beam 2 FP-FS in turret 2",
    ]


@pytest.mark.parametrize(
    "order",
    ["mass lots", "mass 0", "armour -1", "add warp core", "9 count 1", "2 count 999", "2 class 3", "name "],
)
def test_a_bad_order_is_refused(order):
    with pytest.raises(Refusal):
        after(FULL_THRUST, order)


@pytest.mark.parametrize("game", RULESETS)
def test_a_blank_is_legal_and_its_forms_fit_discord(game):
    designer = RULESETS[game].designer
    draft = designer.blank("Kestrel")
    assert designer.finish(draft).name == "Kestrel"
    for form in designer.panel(draft, "").forms():
        for field in form.fields():
            assert len(field.label) <= 45
            assert len(field.note) <= 100
            assert isinstance(field, Blank) or after(designer, field.entries[-1].press.order)


@pytest.mark.parametrize(
    "typed", ["2 disruptor F+P range 15", 'Disruptors f/p 15" 2 AD', "2x disruptor F P 15 in"]
)
def test_a_call_to_arms_weapon_as_people_type_it(typed):
    designer = RULESETS["acta"].designer
    weapons = designer.finish(after(designer, f"weapons {typed}, Phaser 1 FH, drone")).data["weapons"]
    assert weapons == [
        {"type": "disruptor", "dice": 2, "arc": "F+P", "range": 15},
        {"type": "phaser-1", "arc": "FH"},
        {"type": "drone"},
    ]


@pytest.mark.parametrize(("game", "good"), [("starfleet", "bpv 123"), ("acta", "points 123")])
def test_a_sheet_is_drawn_without_the_answer_that_cannot_be_read(game, good):
    designer = RULESETS[game].designer
    sound = designer.change(designer.blank("Pike"), good)
    panel = designer.panel(designer.change(sound, "weapons 2 maulers"), "")
    assert "drawn without: Weapons." in panel.text
    assert (
        panel.picture
        == designer.panel(sound, "").picture
        != designer.panel(designer.blank("Pike"), "").picture
    )


def test_a_launcher_brings_its_magazine_and_each_squadron_its_rack():
    designer = RULESETS["fullthrust"].designer
    draft = designer.blank("Hive")
    for order in ("mass 200", "hull 20", "add boarding torpedo", "add gunboats beam", "add gunboats mkp"):
        draft = designer.change(draft, order)
    assert designer.finish(draft).data["systems"].count("gunboat rack") == 2
    assert any(line.startswith("boarding magazine") for line in draft["systems"])
