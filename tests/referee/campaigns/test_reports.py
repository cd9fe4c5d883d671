"""Battles that were fought on a real table."""

import pytest

from bot.engine.theatre import Wear
from bot.games.registry import RULESETS, THEATRES
from bot.referee.campaigns import damage
from tests.referee.campaigns.test_star_maps import BATTLE, started, to_contact
from tests.referee.campaigns.test_umpire import LEFT, points, rim, roster  # noqa: F401

pytestmark = pytest.mark.usefixtures("no_pictures")

WON = "red: /campaign report opponent:@blue result:won"


@pytest.fixture
def club(rim):  # noqa: F811
    return rim


@pytest.mark.parametrize(
    "typed",
    [
        "Ajax 2: 4 hull, 2 x beam; Nestor: destroyed; Pike",
        "ajax 2 took 4 damage, 2 beam, Nestor lost, Pike",
        "Ajax 2 - 4, 2× beam\nNestor was destroyed\nPike: undamaged",
    ],
)
def test_damage_is_read_as_people_type_it(typed):
    assert list(map(damage.described, damage.read(typed, ["Ajax", "Ajax 2", "Pike"]))) == [
        "Ajax 2: lost 4 hull, 2 x beam",
        "Nestor: destroyed",
        "Pike: undamaged",
    ]


@pytest.mark.parametrize("game", RULESETS)
def test_every_design_of_ours_takes_damage_and_is_mended(game):
    for design in RULESETS[game].stock.values():
        worn = damage.adjusted(design, 1)
        assert THEATRES[game].wear(worn).hull == min(1, THEATRES[game].hull(design).boxes - 1), design.name
        assert damage.adjusted(worn, -1) == design


@pytest.mark.parametrize(
    ("game", "design", "system", "kept"),
    [
        ("fullthrust", "Harrier", "drive", (3, 1)),
        ("starfleet", "Sickle", "disruptor, 2 left warp", (5, 1)),
        ("acta", "Reaver Cruiser", "impulse drive", (3, 0)),
    ],
)
def test_a_named_system_stays_lost_where_its_game_keeps_that(game, design, system, kept):
    [reported] = damage.read(f"Ajax: 3 hull, {system}")
    wear = THEATRES[game].wear(damage.after(RULESETS[game].stock[design], Wear(), reported))
    assert (wear.hull, wear.systems) == kept


async def test_a_report_is_booked_when_the_opponent_agrees(club):
    await club.do(f"{WON} ships:Ajax: 4 hull, drive theirs:Hector captured, 6 hull")
    assert await points(club, "red") == LEFT
    for user in ("red", "green"):
        assert "not for you" in await club.refused(f"{user}: click Agree")
    await club.do("restart\nblue: click Agree")
    assert "settled" in await club.refused("blue: click Agree")
    ours = await roster(club, "red")
    assert "1 battle): 4 hull and 1 system lost" in ours
    assert "Hector (Harrier, 135 points, 0 battles): 6 hull lost" in ours
    assert "Hector. Battle 1, Fought on a table: captured" in await roster(club, "blue")
    assert (await points(club, "red"), await points(club, "blue")) == (LEFT + 200, LEFT + 100)


async def test_each_fills_in_a_form_and_a_change_needs_the_others_consent(club):
    await club.do("red: /campaign report opponent:@blue\nred: click Fill in")
    await club.do("red: submit Result = I won; Damage in this battle = Ajax 2 hull")
    await club.do("blue: click Add my ships\nblue: submit Destroyed = Hector")
    assert "not for you" in await club.refused("blue: click Agree")
    await club.do("red: click Agree")
    assert "2 hull lost" in await roster(club, "red")
    assert "**Lost**: 1 ship, 135 points" in await roster(club, "blue")


async def test_a_report_tells_nothing_of_the_opponents_roster_and_a_wrong_one_books_nothing(club):
    assert "Nonesuch: destroyed" in (await club.do(f"{WON} ships:Ajax theirs:Nonesuch destroyed")).text
    assert "no ship called" in await club.refused("blue: click Agree")
    assert "say `destroyed`" in await club.refused(f"{WON} ships:Ajax 13 hull")
    await club.do("blue: click Refuse")
    assert await points(club, "red") == LEFT


async def test_bloodless_reports_pay_once_unless_the_umpire_approves_them(club):
    await club.do(f"{WON} ships:Ajax\nblue: click Agree\n" * 2)
    assert await points(club, "red") == LEFT + 200
    await club.do(f"judge: /umpire void\n{WON} ships:Ajax\njudge: /umpire approve")
    assert await points(club, "red") == LEFT + 400


async def test_a_report_settles_a_star_maps_battle(table):
    await to_contact(await started(table))
    await table.do(
        f"channel {BATTLE}\nred: /campaign report result:won ships:Raven 3 hull theirs:Raven destroyed"
    )
    assert "Aquila wins at Dray" in (await table.do("blue: click Agree")).text
    assert (await table.sitting(BATTLE)).game.stage == "over"
    await table.do("channel table")
    ravens = [(s.side, s.wear.hull) for s in (await table.sitting()).state.ships() if s.name == "Raven"]
    assert ravens == [("Aquila", 3)]
    assert "Raven, destroyed at Dray in turn 1" in await roster(table, "blue")
