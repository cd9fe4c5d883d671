"""The real `fleetref run` in threads and direct messages."""

from tests.faults.host import BLUE, RED
from tests.faults.standin import SERVER_INSTALL, USER_INSTALL, Thread, until, user


async def test_a_private_thread_says_how_to_add_the_bot_and_catches_up_when_it_is_added(host):
    discord = host.discord
    discord.threads[1] = Thread(private=True)
    await host.start()
    await host.begin_battle(1)
    await discord.say(RED, 1, "ready")
    asked = await discord.command(BLUE, 1, "ready")
    await until(lambda: len(asked.answers) == 2)
    assert "This thread is private: mention <@7>" in asked.answers[1]
    assert not discord.posts[1]
    await discord.mention_the_bot(1)
    await host.all_posted()
    assert [len(post.files) for post in discord.posts[1]] == [1, 1]
    assert discord.posts[1][-1].highlighted == [RED, BLUE]


async def test_a_server_that_has_the_commands_without_the_bot_gets_the_invitation(host):
    await host.start()
    host.discord.fail("POST /channels/1/messages", 403, {"code": 50001}, times=9)
    await host.begin_battle(1)
    asked = await host.discord.command(RED, 1, "ready")
    await until(lambda: len(asked.answers) == 2)
    assert "authorize?client_id=7&scope=bot" in asked.answers[1]


async def test_an_archived_thread_is_opened_by_a_press_and_its_status_gives_another_way_back(host):
    discord = host.discord
    thread = discord.threads[1] = Thread()
    await host.start()
    await host.begin_battle(1)
    await host.all_posted()
    status = discord.posts[1][-1]
    assert "archived: post anything" in status.text
    thread.archived = True
    assert "Waiting for Blue" in await (await discord.press(RED, 1, "Ready")).answer()
    await host.all_posted()
    assert discord.posts[1][-1] is status
    assert f"Waiting for Blue (user{BLUE} <@{BLUE}>)" in status.text
    assert status.highlighted == [BLUE]


async def test_a_file_follows_the_first_response(host):
    await host.start()
    await host.begin_battle(1)
    asked = await host.discord.command(RED, 1, "game export")
    await until(lambda: asked.files)
    assert b"Valiant" in asked.files[0]


async def test_a_game_is_offered_only_where_its_commands_are_installed(host):
    direct = {
        "guild_id": None,
        "member": None,
        "user": user(RED),
        "context": 1,
        "channel": {"id": "1", "type": 1},
    }
    own, shared = {USER_INSTALL: str(RED)}, {SERVER_INSTALL: "0"}
    await host.start()
    for place, owners, offered in [
        ({}, own, False),
        (direct, own, False),
        (direct, shared, True),
        (direct, own | shared, True),
    ]:
        page = await host.discord.say(
            RED, 1, "help", event=place | {"authorizing_integration_owners": owners}
        )
        assert ("Play the computer" in page, "client_id=7&" in page) == (offered, not offered)
    page = await host.discord.say(RED, 1, "help", event={"app_permissions": "3072"})
    assert "Play the computer" not in page
    assert "Attach Files" in page
    assert "client_id=7&" in await host.discord.say(RED, 1, "help", topic="adding")
