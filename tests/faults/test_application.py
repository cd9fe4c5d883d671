"""The application's settings: the first start, and `fleetref check`."""

import pytest

from bot.client import invitation_to
from tests.faults.host import ROOT
from tests.faults.standin import SERVER_INSTALL, USER_INSTALL, install


def for_users(discord):
    return [command["name"] for command in discord.commands if 1 in command["integration_types"]]


async def test_it_syncs_only_what_the_install_settings_allow_and_follows_a_change(host):
    discord = host.discord
    allowed = discord.installs.pop(USER_INSTALL)
    await (await host.start()).ended(15)
    assert "roll" in [command["name"] for command in discord.commands]
    assert not for_users(discord)
    discord.installs[USER_INSTALL] = allowed
    await host.start()
    assert "roll" in for_users(discord)


async def test_an_application_that_no_server_can_install_gets_one_line(host):
    del host.discord.installs[SERVER_INSTALL]
    bot = await host.launch()
    assert await bot.ended() == 1
    [line] = bot.log.splitlines()
    assert "tick Guild Install" in line


async def test_refused_commands_are_not_blamed_on_the_network(host):
    host.discord.fail("PUT */commands", 400, {"code": 50035})
    bot = await host.launch()
    assert await bot.ended() == 1
    assert bot.log == "Discord refused the commands (CommandSyncFailure 400 50035). Run `fleetref check`.\n"


async def test_check_passes_good_settings_gives_the_link_and_changes_nothing(host):
    check = await host.launch("check")
    assert await check.ended() == 0
    assert invitation_to(7) in check.log
    assert "Change" not in check.log
    assert set(host.discord.seen) == {"GET /users/@me", "GET /oauth2/applications/@me"}
    assert not host.database.exists()


async def test_check_says_what_to_change(host):
    host.discord.installs = {SERVER_INSTALL: install("applications.commands", permissions=3072)}
    host.discord.settings |= {
        "bot_require_code_grant": True,
        "interactions_endpoint_url": "https://a.example",
    }
    check = await host.launch("check")
    assert await check.ended() == 1
    changes = [line for line in check.log.splitlines() if line.startswith("Change: ")]
    wanted = ["Endpoint URL", "Code Grant", "the scope bot:", ": Attach Files and Send Messages in Threads."]
    assert all(words in line for words, line in zip(wanted, changes, strict=True)), changes
    assert "Note: User Install is off" in check.log


@pytest.mark.parametrize(("token", "words"), [("", "is not set"), ("wrong", "rejected DISCORD_TOKEN")])
async def test_check_tests_the_token(host, token, words):
    check = await host.launch("check", token=token)
    assert await check.ended() == 1
    [line] = check.log.splitlines()
    assert words in line


def test_the_readme_gives_the_link_that_the_bot_does():
    assert invitation_to(7).replace("=7&", "=APPLICATION_ID&") in (ROOT / "README.md").read_text("utf-8")
