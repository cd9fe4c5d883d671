import re
from datetime import UTC, datetime

import pytest

from bot.referee.time.pace import quiet_spell
from bot.store.players import QuietHours

pytestmark = pytest.mark.usefixtures("no_pictures")

MISSED = "The deadline has passed"


def hours_left(table, text):
    return (int(re.search(r"<t:(\d+):f>", text)[1]) - table.world.now()) / 3600


async def test_one_reminder_then_the_draft_at_48_hours(battle):
    await battle.do("red: /orders text:Valiant P1+2\nblue: /ready")
    assert not await battle.do("wait 35h")
    [reminder] = await battle.do("wait 2h")
    assert reminder.pings == ["red"]
    assert hours_left(battle, reminder.text) == 11
    assert not await battle.do("wait 10h")
    said = await battle.do("wait 2h")
    assert f"{MISSED}** for Red" in said.text
    assert "Valiant turns left and speeds up (`P1+2`), now course 2, velocity 6" in said.text


async def test_no_reminder_comes_in_quiet_hours(battle):
    # The game began at midnight UTC, so the reminder would come at 12:00 UTC, which is 21:00 in Tokyo.
    await battle.do("red: /game quiet timezone:tokyo start:20 end:7")
    assert (await battle.do("wait 37h"))[0].pings == ["blue"]
    assert not await battle.do("wait 8h")
    assert (await battle.do("wait 2h"))[0].pings == ["red"]


async def test_a_reminder_comes_before_quiet_hours_that_cover_the_deadline(table):
    await table.do("red: /game quiet timezone:UTC start:11 end:1\nred: /game new scenario:first-contact")
    await table.do("red: /game computer\nred: /game start")
    assert (await table.do("wait 34.5h"))[0].pings == ["red"]


def test_quiet_hours_follow_the_clocks_change():
    night = datetime(2026, 3, 29, 0, 30, tzinfo=UTC).timestamp()  # British Summer Time starts at 01:00
    start, end = quiet_spell(QuietHours("Europe/London", 22, 8), night)
    assert (end - start) / 3600 == 9


async def test_the_pace_can_be_changed_or_turned_off(battle):
    assert MISSED in (await battle.do("red: /game pace hours:24\nwait 25h")).text
    await battle.do("blue: /game pace hours:0")
    assert not await battle.do("wait 52w")


async def test_a_pace_of_under_a_day_needs_consent(battle):
    assert MISSED not in (await battle.do("red: /game pace hours:1\nwait 2h")).text
    assert MISSED in (await battle.do("blue: click Agree\nwait 61m")).text


async def test_a_deadline_survives_a_restart_and_an_outage_is_not_counted(battle):
    await battle.do("wait 30h\nrestart")
    [status] = await battle.do("restart after 5d")
    assert hours_left(battle, status.text) == 18
    assert MISSED not in (await battle.do("wait 17h")).text
    assert MISSED in (await battle.do("wait 2h")).text


async def test_after_a_crash_time_counts_from_the_last_commit(battle):
    world = battle.world
    await battle.do("wait 10h\nred: /ready\nwait 20h")
    world.bot.referee.clock.stamp = lambda batch: None  # so that the shutdown leaves no record
    [status] = await battle.do("restart after 1d")
    assert hours_left(battle, status.text) == 38


async def test_a_pause_stops_the_clock(battle):
    assert (
        MISSED
        not in (await battle.do("wait 47h\nred: /game pause\nwait 9w\nblue: /game resume\nwait 47h")).text
    )
    assert MISSED in (await battle.do("wait 2h")).text


async def test_a_holiday_ends_by_itself_and_the_opponent_cannot_end_it(battle):
    await battle.do("red: /game holiday days:7\nrestart")
    assert "on holiday" in await battle.refused("blue: /game resume")
    [status] = await battle.do("wait 7d")
    assert (sorted(status.pings), hours_left(battle, status.text)) == (["blue", "red"], 48)


async def test_one_holiday_does_not_cancel_another(battle):
    said = await battle.do(
        "blue: /game holiday days:10\nred: /game holiday days:11\nred: /game resume\nwait 11d"
    )
    assert MISSED not in said.text
    assert MISSED in (await battle.do("wait 25h")).text


@pytest.mark.parametrize(
    "delay", ["/game pace hours:48", "/game pause\nred: /game resume", "/game substitute\nred: /game resume"]
)
async def test_a_loser_cannot_put_off_one_decision_for_ever(battle, delay):
    await battle.do("blue: /ready" + f"\nwait 47h\nred: {delay}" * 3)
    assert "3 times" in await battle.refused(f"red: {delay.splitlines()[0]}")
    assert MISSED in (await battle.do("wait 49h")).text
    await battle.do(f"red: {delay}")


async def test_holidays_cannot_be_chained(battle):
    await battle.do("red: /game holiday days:30\nwait 29d\nred: /game holiday days:31\nwait 30d")
    assert "60 days in all" in await battle.refused("red: /game holiday days:60")
    assert MISSED in (await battle.do("wait 4d")).text


async def miss_twice(battle):
    return await battle.do("blue: /ready\nwait 48h\nblue: /ready\nwait 48h")


async def test_two_misses_in_a_row_open_the_seat_to_a_substitute(battle):
    assert "No seat is open" in await battle.refused("green: /game substitute")
    assert "missed 2 deadlines in a row" in (await miss_twice(battle)).text
    assert not await battle.do("wait 9w")
    await battle.do("red: /orders text:Valiant S1+1")
    assert "already play Blue" in await battle.refused("blue: click Take Red's seat")
    assert "green" in (await battle.do("green: click Take Red's seat"))[-1].pings
    assert "S1+1" in (await battle.do("green: /orders")).text
    assert "not playing" in await battle.refused("red: /orders")
    assert MISSED in (await battle.do("wait 49h")).text


async def test_misses_count_only_in_a_row(battle):
    said = await battle.do("blue: /ready\nwait 48h\nred: /ready\nblue: /ready\nblue: /ready\nwait 48h")
    assert said.text.count(MISSED) == 2
    assert "in a row" not in said.text


async def test_a_player_who_comes_back_keeps_the_seat(battle):
    await miss_twice(battle)
    await battle.do("red: /ready")
    assert "No seat is open" in await battle.refused("green: /game substitute")
    assert MISSED in (await battle.do("wait 49h")).text


async def test_whoever_has_seen_one_sides_secrets_cannot_take_the_other(battle):
    await battle.do("red: /game substitute player:@green")
    assert "No seat is open" in await battle.refused("pink: /game substitute")
    await battle.do("green: /game substitute\nblue: /game substitute")
    assert "No seat is open" in await battle.refused("red: /game substitute")


async def test_the_computer_stands_in_for_an_absent_player_who_may_return(battle):
    await battle.do("blue: /game computer side:red")
    assert not (await battle.sitting()).game.computers
    await miss_twice(battle)
    said = await battle.do("blue: /game computer\nblue: /ready")
    assert "**Turn 2 of 10: movement**" in said.text
    assert "takes over Red" in (await battle.do("red: /game substitute")).text


async def test_a_player_lists_the_games_that_wait_on_them(battle):
    await battle.do(
        "channel second\nblue: /game new scenario:first-contact\nred: /game join\nred: /game start"
    )
    await battle.do("red: /ready")
    assert (await battle.do("blue: /game waiting")).text.startswith("**2 games**")
    listed = (await battle.do("red: /game waiting")).text
    assert listed.startswith("**1 game**")
    assert battle.world.channels["table"].mention in listed


async def test_what_is_due_at_once_waits_for_no_timer(battle):
    before = battle.world.env.now()
    await battle.do("red: /game resign")
    assert await battle.world.bot.referee.db.value("SELECT count(*) FROM packs") == 1
    assert battle.world.env.now() == before
