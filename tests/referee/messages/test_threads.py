import pytest

from bot.client import PERMISSIONS
from bot.referee.messages.threads import NoThread
from bot.table.table import open_table
from tests.harness import CheckedTable

NEW = "red: /game new scenario:first-contact thread:"


def forbid_threads(table):
    world = table.world
    for role in world.env.backend.guilds[world.guild.id].roles.values():
        if role.managed:
            role.permissions = PERMISSIONS.value


async def test_a_game_is_played_in_its_thread_and_the_channel_stays_free(table, no_pictures):
    said = await table.do(NEW + "yes")
    [thread] = table.world.threads
    assert thread.name == "First Contact (red)"
    assert thread.mention in said[0].text
    await table.do("red: /game new scenario:sfb-duel")
    said = await table.do("channel first con\nblue: click Join\nred: click Start")
    assert {"red", "blue"} <= {user for message in said for user in message.pings}
    game = (await table.sitting("first-contact")).game
    assert (game.stage, game.channel, game.in_thread) == ("playing", thread.id, True)


async def test_a_thread_that_has_a_game_is_not_used_again_and_one_in_a_thread_opens_beside_it(table):
    await table.do(f"{NEW}Round 1\nchannel round\n{NEW}Round 1")
    assert [thread.name for thread in table.world.channels["table"].threads] == ["Round 1", "Round 1"]


async def test_a_thread_that_a_crash_left_empty_is_taken_over(table):
    world = table.world
    with world.env._bot_scope():
        async with world.bot.referee.threads.opened(world.channels["table"].id, "Round 1") as left:
            pass
    await table.do(f"restart\n{NEW}Round 1")
    assert [thread.id for thread in world.threads] == [left] == [(await table.sitting("round")).game.channel]


async def test_two_that_open_at_once_get_a_thread_each(table):
    threads, channel = table.world.bot.referee.threads, table.world.channels["table"].id
    with table.world.env._bot_scope():
        async with threads.opened(channel, "Sol") as first, threads.opened(channel, "Sol") as second:
            assert first != second


async def test_without_the_right_the_game_is_here_if_there_is_room(table):
    forbid_threads(table)
    said = await table.do(NEW + "yes")
    assert "Create Public Threads" in said.to("red").text
    assert (await table.sitting()).game.stage == "lobby"
    assert "make a thread yourself" in await table.refused(NEW + "yes")


async def test_a_failure_says_whether_it_may_pass(table):
    world = table.world
    world.env.inject_error("POST", "/channels/*/threads", status=400, code=160006)
    with world.env._bot_scope(), pytest.raises(NoThread, match="too many active") as failure:
        async with world.bot.referee.threads.opened(world.channels["table"].id, "Sol"):
            pass
    assert failure.value.passing


async def test_a_thread_outlives_the_tables_run(tmp_path):
    async with open_table(tmp_path / "kept.db", seed=1) as first:
        await CheckedTable(first).do(NEW + "Round 1")
    async with open_table(tmp_path / "kept.db", seed=1) as second:
        assert "joins" in (await CheckedTable(second).do("channel round 1\nblue: /game join")).text
