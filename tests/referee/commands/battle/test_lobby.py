import discord
import pytest

from bot.games.registry import scenarios

NEW = "red: /game new scenario:first-contact"
READY_MADE = [name for name in scenarios() if name != "full-thrust"]


@pytest.mark.parametrize("typed", ["First Contact", "FIRST-CONTACT", "first_contact", "first"])
async def test_a_scenario_is_named_as_people_type_it(table, typed):
    assert (await table.do(f"red: /game new scenario:{typed}")).public.text.startswith("**First Contact**")


async def test_a_channel_has_one_game_at_a_time(table):
    await table.do(NEW)
    assert "already has a game" in await table.refused("blue: /game new scenario:full-thrust")
    await table.do(
        f"channel other\n{NEW}\nchannel table\nred: /game end\nblue: /game new scenario:full-thrust"
    )
    assert (await table.sitting()).game.players_of("Red") == [table.world.member("blue").id]


async def test_a_game_does_not_start_with_an_empty_side(table):
    await table.do(f"{NEW}\nblue: click Join\nblue: /game leave")
    assert "needs players on 2 sides" in await table.refused("red: click Start")


async def test_team_mates_share_their_sides_orders(table):
    await table.do(f"{NEW}\nblue: /game join")
    assert "Every side is taken" in await table.refused("pink: /game join")
    started = await table.do("pink: /game join side:red\nred: click Agree\nred: /game start")
    assert sorted(started[-1].pings) == ["blue", "pink", "red"]
    assert "P1+1" in (await table.do("red: /orders text:Valiant P1+1\npink: /orders"))[-1].text
    assert "already started" in await table.refused("spy: /game join side:red")


async def test_a_missing_permission_is_named(table):
    backend = table.world.env.backend
    role = next(role for role in backend.guilds[table.world.guild.id].roles.values() if role.managed)
    role.permissions &= ~discord.Permissions(attach_files=True).value
    assert "Attach Files" in await table.refused(NEW)


async def test_a_game_goes_on_in_a_thread_that_has_been_archived(table):
    world = table.world
    backend, parent = world.env.backend, world.channels["table"]
    thread = backend.create_thread(parent.id, "battle", world.member("red").id)
    world.channels["thread"] = parent.threads[0]
    await table.do(f"{NEW}\nchannel thread\n{NEW}\nblue: /game join\nred: /game start")
    backend.edit_channel(thread.id, {})
    thread.thread_metadata.archived = True
    said = await table.do("restart\nwait 49h")
    assert "**Turn 1 of 10: movement**" in said.text
    assert (await table.sitting()).game.stage == "lobby"


async def test_the_first_shot_takes_three_presses(table):
    said = await table.do("red: /help\nred: click Play the computer\nred: click Ready\nred: click Ready")
    assert ": fire**" in said.text
    assert not await table.do("wait 9w")


async def test_against_the_computer_hints_come_once(table):
    await table.do("red: /game new scenario:first-contact\nred: click Add the computer")
    first = await table.do("red: click Start")
    assert "\n-# " in first[-1].text
    said = await table.do("red: click Ready\nred: click Ready")
    assert "**Turn 1 of 10: fire**" in said.text
    assert "-# " not in said[-1].text


@pytest.mark.parametrize("scenario", READY_MADE)
async def test_new_join_start_and_ready_play_to_a_result(table, scenario, no_pictures):
    await table.do(f"red: /game new scenario:{scenario}\nred: click Add the computer\nred: /game start")
    assert "is over.**" in (await table.play_out())[-1].text
    assert (await table.do("red: /game verify")).text.startswith("**Verified**")


CARAVAN = "red: /game new scenario:wanderer-caravan\nred: /orders text:Old Mother enter 1519"


async def test_joining_a_team_needs_its_consent(table, no_pictures):
    asked = await table.do(f"{CARAVAN}\ngreen: /game join\nblue: /game join side:Caravan")
    assert asked.public[-1].pings == ["red"]
    for user in ("blue", "green", "mod"):
        assert "waiting for Caravan" in await table.refused(f"{user}: click Agree")
    said = await table.attempt(
        "blue: /ship name:Old Mother\nblue: /map\nblue: /orders text:Old Mother enter 1519"
    )
    assert "1519" not in said.text + "".join(file.alt + file.data.decode() for file in said.files)
    await table.do("red: click Refuse")
    assert "no button" in await table.refused("red: click Agree")
    assert table.world.member("blue").id not in (await table.sitting()).game.players


async def test_whoever_has_seen_nothing_can_still_change_sides(table):
    await table.do(f"{CARAVAN}\nblue: /game join side:Caravan\nblue: /game join side:Raiders")
    assert "no button" in await table.refused("red: click Agree")
    await table.do(
        f"channel other\n{NEW}\nblue: /game join side:Red\nred: click Agree\nblue: /game join side:Blue"
    )
    assert (await table.sitting("other")).game.seated == ["Red", "Blue"]


async def test_whoever_has_had_a_sides_secrets_never_opposes_it(table, no_pictures):
    await table.do(f"{CARAVAN}\nspy: /game join side:Caravan\nred: click Agree")
    assert "Caravan's secrets" in await table.refused("spy: /game join side:Raiders")
    await table.do("spy: /game leave\nred: /gm appoint user:@spy")
    assert "Caravan's secrets" in await table.refused("spy: /game join side:Raiders")
    await table.do("blue: /game join\nred: /game start")
    assert "**Asked**" in (await table.do("spy: /gm advance")).text
    assert "Caravan's secrets" in await table.refused("blue: /game substitute player:@spy")
    await table.do("blue: /game substitute")
    assert "No seat is open" in await table.refused("spy: /game substitute")


async def test_a_stranger_is_not_sent_to_a_command_that_is_not_theirs(battle):
    assert "/game end" not in await battle.refused("green: /game new scenario:full-thrust")
    assert "/orders" not in await battle.refused("green: /game join")
