"""Answering an interaction: slowly, twice at once, or while something fails."""

import asyncio
import logging
from collections import Counter

import pytest

from bot import hosting
from bot.engine.actions import Orders
from bot.engine.panels import Press
from bot.engine.refusals import Refusal
from bot.games.registry import RULESETS
from bot.referee.calls import Call
from bot.referee.commands import battle_or_tracker
from bot.referee.commands.campaign import members
from bot.referee.messages.controls import Pressed
from bot.referee.messages.message import Message
from bot.store import games
from bot.table.table import Table, open_table
from cogs import answering, replying
from tests.harness import CheckedTable

CALLBACK = "/interactions/*/callback"

EVERY_KIND_OF_ANSWER = """
red: /game new scenario:nowhere
red: /game new scenario:first-contact
red: click Join
blue: click Join
red: /game start
red: /orders text:Valiant P1+1
red: click Valiant
red: /orders text:Valiant P9
red: /map
red: /game export
blue: click Orders
blue: click Ready
red: /ready
red: click Working
red: /game replay
red: /game pause
channel tracker
red: /arm ship:Hood weapon:MNA energy:3
red: /mad charge ship:Hood dice:6
red: /turn next
"""


@pytest.fixture
def slow_down(monkeypatch):
    async def late(*arguments, outcome=answering._outcome):
        await asyncio.sleep(0.002)
        return await outcome(*arguments)

    def slow_down(world):
        monkeypatch.setattr(answering, "_outcome", late)
        world.bot.patience = 0.001

    return slow_down


async def answers(database, prepare):
    async with open_table(database, seed=1) as opened:
        prepare(opened.world)
        await CheckedTable(opened).attempt(EVERY_KIND_OF_ANSWER)
        said = Table(opened.world, opened.inspector).news()  # every message, as it now stands
        callbacks = [r.json for r in opened.world.env.http_requests if r.path.endswith("/callback")]
    seen = Counter((m.to, m.text.partition("\n-# For ")[0], len(m.files), *m.buttons) for m in said)
    return seen, [c["type"] for c in callbacks]


async def test_a_slow_answer_is_seen_by_exactly_those_who_would_have_seen_a_quick_one(
    tmp_path, no_pictures, slow_down
):
    quick, _ = await answers(tmp_path / "quick.db", lambda _: None)
    slow, callbacks = await answers(tmp_path / "slow.db", slow_down)
    assert callbacks.count(5) >= 12  # thinking
    assert callbacks.count(6) >= 5  # a press
    assert not quick - slow
    assert {(bool(to), text) for to, text, *_ in slow - quick} == {(True, "Done.")}


async def test_a_slow_public_roll_names_who_rolled(table, slow_down):
    assert "red" not in (await table.do("red: /roll dice:3d6")).text
    slow_down(table.world)
    [roll] = (await table.do("red: /roll dice:3d6")).public
    assert roll.text.endswith(f"For red <@{table.world.member('red').id}>")


async def test_a_box_that_is_too_late_to_open_says_so(battle, slow_down, monkeypatch):
    await battle.do("red: /orders")
    slow_down(battle.world)
    assert "a box to type in" in (await battle.do("red: click Type orders")).text  # it is waited for longer
    monkeypatch.setattr(answering, "FORM_PATIENCE", 0)
    assert "Press it again" in (await battle.do("red: click Type orders")).to("red").text


@pytest.mark.parametrize("slow", [False, True])
async def test_a_public_answer_whose_token_has_expired_is_posted_instead(troubled, slow_down, slow):
    if slow:
        slow_down(troubled.world)
    troubled.env.inject_error("POST", CALLBACK, status=404, code=10062, times=None)
    said = await troubled.play("red: /game pause")
    assert said.public.text.count("stops the clock") == 1


@pytest.mark.parametrize(
    ("command", "words", "files"),
    [
        ("/campaign new name:Reach game:Full Thrust", "is founded", 0),
        ("/campaign join", "joins Rim", 0),
        ("/campaign standings", "won 0 of 0", 1),
        ("/tracker clear everyone:True", "Cleared", 0),
        ("/roll dice:3d6", "3d6", 0),
        ("/game replay", "1 map", 1),
    ],
)
async def test_every_public_answer_that_is_lost_is_posted_and_says_whose_it_is(
    troubled, command, words, files
):
    await troubled.play("red: /campaign new name:Rim game:Full Thrust")
    troubled.env.inject_error("POST", CALLBACK, status=404, code=10062)
    [post] = await troubled.play(f"mod: {command}")
    assert (post.to, len(post.files)) == (None, files)
    assert words in post.text
    assert f"mod <@{troubled.world.member('mod').id}>" in post.text


async def test_a_campaigns_answer_outlives_a_crash_just_after_its_commit(table):
    referee, world = table.world.bot.referee, table.world
    call = Call(1, world.guild.id, world.channels["table"].id, world.member("red").id)
    await members.new(referee, call, "Rim", "fullthrust", 1000, None)
    assert "is founded" in (await table.do("restart")).public.text


async def test_a_private_answer_that_is_lost_is_never_posted_and_its_order_stands(troubled):
    troubled.env.inject_error("POST", CALLBACK, status=404, code=10062)
    assert not await troubled.play("red: /orders text:Valiant P1+1")
    assert "Valiant: P1+1" in (await troubled.play("red: /orders")).to("red").text


async def test_a_public_answer_is_not_repeated_when_its_private_aside_fails(troubled):
    troubled.permit(attach_files=False)
    troubled.env.inject_error("POST", "/webhooks/*", status=500)
    assert (await troubled.play("red: /game pause")).public.text.count("stops the clock") == 1


async def test_an_answer_whose_file_is_refused_still_has_its_words(troubled):
    troubled.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    [message] = await troubled.play("red: /game export")
    assert (message.to, message.files) == ("red", [])
    assert "too large" in message.text


async def test_a_panel_whose_new_picture_is_refused_does_not_keep_the_old_one(troubled):
    await troubled.play("red: /orders")
    troubled.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    [panel] = await troubled.play("red: click Valiant")
    assert not panel.files
    assert "too large" in panel.text


async def test_a_slow_picture_does_not_replace_a_newer_one(monkeypatch):
    shown, first_drawn = [], asyncio.Event()

    async def file_of(picture):
        await (first_drawn.wait() if picture == "old" else asyncio.sleep(0))
        return picture

    async def edit(attachments):
        shown.extend(attachments)
        first_drawn.set()

    monkeypatch.setattr(replying, "file_of", file_of)
    panel = replying.Sent(1, "", edit)
    replies = [Message.model_construct(picture=picture) for picture in ("old", "new")]
    await asyncio.gather(
        *(replying.attach(Call(n, 0, 0, 0), reply, panel) for n, reply in enumerate(replies))
    )
    assert shown == ["new"]


async def test_an_answer_that_cannot_be_built_says_that_the_action_was_saved(troubled, monkeypatch):
    monkeypatch.setattr(replying, "card_of", lambda *_: 1 / 0)
    [message] = await troubled.play("red: /orders text:Valiant P1+1")
    assert message.to == "red"
    assert message.text.startswith("💥 Something went wrong. Your action was saved.")


async def test_an_upload_that_cannot_be_fetched_is_refused(table, tmp_path, monkeypatch):
    async def read(_):
        raise TimeoutError

    monkeypatch.setattr("discord.Attachment.read", read)
    (tmp_path / "ships.json").write_text("{}")
    assert "Attach it again" in await table.refused("red: /fleet import file:@ships.json")


async def at_once(battle, ids, press):
    referee, channel = battle.world.bot.referee, battle.world.channels["table"].id
    game, _ = await games.latest_battle(referee.db, channel)
    calls = [Call(number, game.server, channel, battle.world.member("red").id) for number in ids]
    presses = (
        battle_or_tracker.press(referee, call, game.id, game.decision, Pressed(press)) for call in calls
    )
    endings = await asyncio.gather(*presses, return_exceptions=True)
    assert all(isinstance(ending, Refusal) for ending in endings if isinstance(ending, Exception))
    return endings, await referee.db.rows("SELECT kind FROM actions WHERE number > 1")


@pytest.mark.parametrize(("press", "kind"), [(Press(ready=True), "Ready"), (Press("Valiant P1+1"), "Orders")])
async def test_fifty_simultaneous_presses_apply_once(battle, press, kind):
    _, actions = await at_once(battle, range(1, 51), press)
    assert actions == [(kind,)]


async def test_fifty_presses_of_the_last_ready_resolve_one_phase(battle):
    await battle.do("blue: /ready")
    endings, _ = await at_once(battle, range(1, 51), Press(ready=True))
    assert sum("That button is old" in str(ending) for ending in endings) == 49
    assert (await battle.sitting()).game.prompt == "Turn 1 of 10: fire orders"


async def test_an_interaction_id_applies_once_even_after_a_restart(battle):
    await at_once(battle, [7], Press("Valiant P1+1"))
    await battle.do("red: /orders text:Valiant S1\nrestart")
    endings, actions = await at_once(battle, [7, 7], Press("Valiant P1+1"))
    assert all("already been done" in str(ending) for ending in endings)
    assert len(actions) == 2


async def test_a_full_disk_changes_nothing_and_play_goes_on_when_there_is_room(troubled):
    db = troubled.world.bot.referee.db
    await troubled.play("red: /ready")
    await db.write(lambda writer: writer.executescript("VACUUM; PRAGMA max_page_count = 1"))
    [message] = await troubled.play("blue: /ready")
    assert message.text.startswith("💥 My database cannot be written. Nothing has changed.")
    assert "database or disk is full" in troubled.faults[0]
    assert await troubled.value("SELECT count(*) FROM rolls") == 0
    await db.write(lambda writer: writer.executescript("PRAGMA max_page_count = 1000000"))
    assert "**Turn 1 of 10: movement**" in (await troubled.play("blue: /ready")).public.text


async def test_an_error_that_quotes_a_secret_order_is_logged_without_it(troubled, monkeypatch, caplog):
    def act(state, seat, action: Orders, *_):
        logging.getLogger("discord.client").error("A library's own record", exc_info=KeyError(action.text))
        raise ValueError(action.text)

    monkeypatch.setattr(RULESETS["fullthrust"], "act", act)
    secret = "Valiant P2+4"
    [message] = await troubled.play(f"red: /orders text:{secret}")
    log = "\n".join(
        map(hosting.Discreet().format, [setattr(r, "exc_text", None) or r for r in caplog.records])
    )
    assert f"Fault {message.text.split('`')[1]}" in log
    assert "ValueError" in log
    assert "KeyError" in log
    assert secret not in log
