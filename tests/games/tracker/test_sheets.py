import pytest

from bot.engine.actions import Fire
from bot.engine.dice import SeededDice
from bot.engine.refusals import Refusal
from bot.games.registry import RULESETS
from bot.games.tracker.model.actions import CorrectShip, Damage
from bot.games.tracker.model.state import Tracked
from bot.games.tracker.ruleset import TRACKER
from bot.games.tracker.views import panels

DESIGNS = [design for rules in RULESETS.values() for design in rules.stock.values()]


@pytest.mark.parametrize("design", DESIGNS, ids=lambda design: f"{design.game} {design.name}")
def test_any_design_has_a_sheet_whose_buttons_all_work_until_it_is_destroyed(design):
    dice = SeededDice(b"sheet")
    state = TRACKER.apply(Tracked(), "red", CorrectShip(ship="Hood", design=design), dice).state
    for weapon in TRACKER.names(TRACKER.view(state, "red"), "weapon", "Hood"):
        try:
            TRACKER.apply(state, "red", Fire(ship="Hood", weapon=weapon, range=3), dice)
        except Refusal as why:
            assert "no weapon called" not in str(why)  # noqa: PT017 - it may be unarmed, or out of range
    state = TRACKER.apply(state, "red", Damage(ship="Hood", points=3, kind="internal"), dice).state
    for seat in ("blue", "red"):
        view = TRACKER.view(state, seat).known
        panel = panels.sheet_panel(view, seat, view.ships[0])
        assert panel.picture.title == "Hood"
        assert bool(list(panel.presses())) == (seat == "red")
    for press in panel.presses():
        assert TRACKER.apply(state, "red", panels.action_of(press), dice).state != state, press
    for _ in range(9):
        if not state.ships[0].destroyed:
            state = TRACKER.apply(state, "red", Damage(ship="Hood", points=500), dice).state
    assert state.ships[0].destroyed


async def test_a_name_that_two_games_have_is_asked_about_unless_one_is_being_played(table):
    assert "Say which as `game`" in await table.refused("red: /tracker ship ship:Hood design:Ember")
    assert "Star Fleet" in (await table.do("red: /tracker ship ship:Hood design:Ember game:star")).text
    assert "Star Fleet" in (await table.do("red: /tracker ship ship:Ajax design:Ember")).text


async def test_a_players_own_design_gives_a_sheet(table, tmp_path):
    (tmp_path / "own.toml").write_text(
        'game = "fullthrust"\n[[ships]]\nname = "Egg"\nmass = 50\nhull = 12\nthrust = 2\n'
        'systems = ["fire control", "bobbler 5"]'
    )
    await table.do("red: /fleet import file:@own.toml\nred: /tracker ship ship:Hood design:Egg")
    await table.do("blue: /tracker ship ship:Ajax design:Harrier")
    # 150 x class 5 / MASS 40.
    assert "reaches 18 mu" in await table.refused("red: /fire ship:Hood weapon:Bobbler target:Ajax range:19")
    for weapon in ("Bobbler", "wave gun", "M.A.D.", "MNA"):
        assert "has no working" in await table.refused(f"blue: /fire ship:Ajax weapon:{weapon} range:3")


async def test_a_threshold_that_knocks_out_a_charged_wave_gun_does_its_charge_to_the_ship(table, no_pictures):
    await table.do("red: /tracker ship ship:Hood design:Breaker\nred: /arm ship:Hood weapon:wave gun dice:4")
    assert b"charge 4" in (await table.do("red: /ship name:Hood")).files[0].data
    assert b"charge" not in (await table.do("blue: /ship name:Hood")).files[0].data
    # Armour 5, and the first row of 6. The Wave Gun is the seventh system.
    said = await table.do("red: /tracker damage ship:Hood points:11 dice:1,1,1,1,1,1,6,1,1,1,1")
    assert "hull 14/24" in said.text
    assert "knocked out" in await table.refused("red: /arm ship:Hood weapon:wave gun")
    await table.do("red: /tracker repair ship:Hood system:wave gun\nred: /turn next")
    assert (await table.do("red: /arm ship:Hood weapon:wave gun dice:2")).text.startswith("**2** of 6")


async def test_a_hit_on_a_mad_generator_is_offered_to_its_own_sheet(table):
    await table.do(
        "red: /tracker ship ship:Doom design:Thunderhead mad_total:3\nred: /mad hit ship:Doom dice:1,2"
    )
    assert "hull 20/23, armour 3, 1 system hit" in (await table.do("red: click Apply to Doom")).text
    assert "No hit is waiting" in await table.refused("red: click Apply to Doom")


async def test_frjd1_13_an_hna_that_loses_a_box_on_the_sheet_holds_6(table):
    await table.do(
        "red: /tracker ship ship:Eiger design:Massif\nred: /tracker weapon ship:Eiger weapon:HNA weapon_status:3"
    )
    await table.do("red: /tracker damage ship:Eiger system:HNA 1")
    assert "HNA: 6 of 6" in (await table.do("red: /tracker show")).text
    await table.do("red: /tracker weapon ship:Eiger weapon:HNA 1 damaged:True")
    assert "no working HNA" in await table.refused("red: /fire ship:Eiger weapon:HNA")


async def test_a_sheet_counts_its_rounds(table):
    await table.do(
        "red: /tracker ship ship:Hood design:Fletcher\nred: /tracker weapon ship:Hood weapon:magazine energy:1"
    )
    await table.do("red: /fire ship:Hood weapon:salvo launcher range:9\nred: /turn next")
    assert "no salvo left" in await table.refused("red: /fire ship:Hood weapon:salvo launcher range:9")


async def test_any_player_marks_damage_but_no_stranger_and_only_its_owner_repairs(table):
    await table.do("red: /tracker ship ship:Hood design:Harrier")
    assert "Only a player" in await table.refused("blue: /tracker damage ship:Hood points:3")
    await table.do(
        "blue: /fire ship:Ajax weapon:beam 1 target:Hood range:3 dice:4\nblue: click Apply to Hood"
    )
    assert "belongs to another" in await table.refused("blue: /tracker repair ship:Hood system:armour")
    assert "has no sheet" in await table.refused("red: /tracker damage ship:Ajax points:3")
    assert "Did you mean Hood" in await table.refused("red: /tracker damage ship:Hod points:3")


async def test_a_bobbled_ship_takes_the_hits_of_the_phase_that_bobbled_it_and_no_more(table):
    await table.do(
        """red: /tracker ship ship:Hood design:Harrier
        blue: /fire ship:Ajax weapon:beam 1 target:Hood range:3 dice:4
        blue: /fire ship:Ajax weapon:bobbler target:Hood dice:4
        blue: /turn next"""
    )
    assert "takes no damage" in await table.refused("red: /tracker damage ship:Hood points:3")
    assert "armour 1" in (await table.do("red: click Apply to Hood")).text


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("weapon:beam 2 range:25", "limit is 24"),
        ("weapon:beam 2", "Give the `range`"),
        ("weapon:beam 2 range:5 ecm:3", "`ecm` would change nothing"),
        ("weapon:phaser-1 range:5 screen:1", "`screen` would change nothing"),
        ("weapon:phaser-1 range:2.5", "whole hexes"),
        ("weapon:phaser range:2", "phaser-1, phaser-2"),
        ("weapon:photon range:1", "no damage at range 1"),
        ("weapon:plasma-F enveloping range:1", "cannot be enveloping"),
        ("weapon:2 wave gun range:5", "fired by itself"),
        ("weapon:999 phaser-1 range:5", "1 to 40"),
        ("weapon:7 fighters", "1 to 6"),
    ],
)
async def test_a_shot_that_cannot_be_is_refused_with_the_reason(table, options, reason):
    assert reason in await table.refused(f"red: /fire ship:Hood {options}")


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ("weapon:beam 3 range:13 dice:4,6,5", "**4** damage"),
        ("weapon:beam 1 range:12 screen:2 dice:6,1", "**1** damage"),
        ("weapon:photon proximity range:12 dice:4", "**4** damage"),
        ("weapon:phaser-1 as phaser-3 range:3 dice:2", "**2** damage"),
        ("weapon:plasma-R range:11 shot_down:10", "**30** damage"),
        ("weapon:plasma-G enveloping range:5", "**40** damage"),
        ("weapon:type-IV drone range:5", "**24** damage"),
        ("weapon:2 torpedo fighters dice:3,5", "**5** damage"),
        ("weapon:2 acta disruptor range:5 dice:1,3", "**2** hits"),
    ],
)
async def test_a_ship_with_no_sheet_fires_any_weapon(table, options, answer):
    assert (await table.do(f"red: /fire ship:Hood {options}")).public.text.startswith(answer)


async def test_a_wave_gun_fires_alone_after_an_ordinary_beam_too(table):
    await table.do(
        "red: /tracker weapon ship:Hood weapon:wave gun energy:6\nred: /fire ship:Hood weapon:beam range:3"
    )
    assert "fires alone" in await table.refused("red: /fire ship:Hood weapon:wave gun range:3")


async def test_boarding_remembers_marines_and_prizes_without_sheets(table):
    await table.do(
        "red: /tracker ship ship:Hawk marines:4\nred: /board marines:3 ship:Hawk target:Mule dice:1,3,5"
    )
    shown = (await table.do("blue: /tracker show")).text
    assert "**Hawk**\n- 2 Marines" in shown
    assert "a prize of red" in shown
    assert "weapons locked" in shown
    assert "has 2 Marines, not 3" in await table.refused("red: /board marines:3 ship:Hawk target:Mule")


async def test_boarding_a_ship_does_not_open_its_secrets(table):
    await table.do("red: /arm ship:Hood weapon:MNA\nblue: /board marines:1 target:Hood dice:6")
    assert "MNA" not in (await table.do("blue: /tracker show")).text
    assert "belongs to another" in await table.refused("blue: /fire ship:Hood weapon:MNA")


async def test_a_refused_broadside_gives_each_weapons_reason(table):
    await table.do("red: /tracker ship ship:Hood design:Harrier\nred: /fire ship:Hood weapon:all range:13")
    refusal = await table.refused("red: /fire ship:Hood weapon:all range:13")
    assert "its limit is 12" in refusal
    assert "has been used" in refusal


@pytest.mark.parametrize(
    ("typed", "meant"), [("3 phasr-1", "phaser-1"), ("2 fotons", "photon"), ("3 beems", "beam")]
)
async def test_a_slip_in_a_counted_weapon_gets_a_suggestion(table, typed, meant):
    assert f"Did you mean {meant}" in await table.refused(f"red: /fire ship:Hood weapon:{typed} range:3")
