"""Discord failing while the bot posts to a channel."""

import gc
import json
import re
import weakref
from unittest.mock import Mock

import aiohttp
import discord
import pytest

from bot.referee.messages.message import Message
from bot.store import games, outbox
from bot.store.database import Batch
from cogs import posting, presenting

MOVE = "red: /ready\nblue: /ready"
TURN = f"{MOVE}\n{MOVE}"
IN_ORDER = ["**Turn 1 of 10: movement**", "**Turn 1 of 10: fire**", "**Turn 2 of 10: movement orders**"]


def headings(said):
    """A card has two: its report's, and the prompt's."""
    found = (re.findall(r"\A.*|(?<=\n).*(?=\nWaiting for)", message.text) for message in said.public)
    return [heading for each in found for heading in each]


@pytest.mark.parametrize("status", [429, 500, 503, 401])
async def test_reports_wait_out_a_passing_error_and_arrive_in_order_with_one_ping(troubled, status):
    troubled.fail_posts(status)
    assert not (await troubled.play(f"{TURN}\nwait 1h")).public
    troubled.mend()
    said = await troubled.play("wait 15m")
    assert headings(said) == IN_ORDER
    assert [message.pings for message in said] == [[], ["red", "blue"]]


@pytest.mark.parametrize("error", [TimeoutError, aiohttp.ServerDisconnectedError])
async def test_reports_wait_out_a_time_out_and_a_restart(troubled, monkeypatch, error):
    async def send(*_, **__):
        raise error

    with monkeypatch.context() as patch:
        patch.setattr("discord.PartialMessageable.send", send)
        await troubled.play(TURN)
    assert headings(await troubled.play("restart")) == IN_ORDER


async def test_retries_slow_down_to_four_an_hour(troubled):
    troubled.fail_posts(503)
    await troubled.play(f"{MOVE}\nwait 1h")
    tried = troubled.posts_tried()
    await troubled.play("wait 2h")
    assert troubled.posts_tried() - tried == 8


@pytest.mark.parametrize(
    ("status", "code"),
    [(404, 10003), (403, 50001), (403, 50013), (400, 50083), (403, 160005)],
    ids=["deleted", "hidden", "forbidden", "archived", "locked"],
)
async def test_a_dead_channel_is_left_alone_and_nobody_misses_a_deadline_in_it(troubled, status, code):
    troubled.fail_posts(status, code)
    await troubled.play(TURN)
    tried, queued = troubled.posts_tried(), await troubled.value("SELECT count(*) FROM outbox")
    await troubled.play("wait 1w\nrestart\nwait 1w")
    assert troubled.posts_tried() == tried
    assert await troubled.value("SELECT count(*) FROM outbox") <= queued + 1
    troubled.mend()
    assert headings(await troubled.play("red: /game status")) == IN_ORDER


async def test_a_game_in_a_deleted_channel_counts_against_nobody(troubled):
    db, red = troubled.world.bot.referee.db, troubled.world.member("red").id
    assert await games.open_by_creator(db, red) == 1
    troubled.env.backend.delete_channel(troubled.channel)
    await troubled.play("wait 2d\nchannel other")
    assert await games.open_by_creator(db, red) == 0
    assert "**0 games**" in (await troubled.play("red: /game waiting")).text


async def test_a_missing_permission_is_named_and_is_not_tried_again_until_it_is_given(troubled):
    troubled.permit(send_messages=False)
    assert "give me Send Messages" in (await troubled.play(MOVE)).to("blue").text
    tried = troubled.posts_tried()
    assert "give me Send Messages" in (await troubled.play(MOVE)).to("red").text
    assert troubled.posts_tried() == tried
    troubled.permit(send_messages=True)
    await troubled.play("red: /game status")
    assert "Turn 1 of 10: fire" in troubled.env.transcript()
    assert await troubled.value("SELECT count(*) FROM outbox") == 0


async def test_a_tracker_that_needs_no_posts_does_not_ask_for_permissions(troubled):
    troubled.permit(send_messages=False)
    assert "Ask a moderator" not in (await troubled.play("channel other\nred: /mad charge ship:Hood")).text


@pytest.mark.parametrize(("status", "why"), [(403, "Attach Files"), (413, "too large"), (400, "refused")])
async def test_a_report_whose_map_cannot_be_attached_still_arrives(troubled, status, why):
    await troubled.play("red: /ready")
    troubled.fail_posts(status, times=2)  # the card, and then the report alone
    report = (await troubled.play("blue: /ready")).public[0]
    assert report.text.startswith(IN_ORDER[0])
    assert why in report.text
    assert (report.files, report.buttons) == ([], ["Working"])


async def test_a_report_or_panel_whose_map_cannot_be_drawn_still_arrives(troubled, monkeypatch):
    monkeypatch.setattr(presenting, "draw", lambda _: 1 / 0)
    said = await troubled.play(f"red: /orders\n{MOVE}")
    for message in (said[0], next(message for message in said if message.text.startswith(IN_ORDER[0]))):
        assert "Valiant" in message.text
        assert message.text.endswith("could not be drawn.")


async def test_a_post_that_discord_will_never_take_does_not_hold_up_the_rest(troubled):
    await troubled.play("red: /ready")
    troubled.fail_posts(400, 200000, times=4)
    assert headings(await troubled.play("blue: /ready")) == [posting.REFUSED, "**Turn 1 of 10: fire orders**"]


async def test_a_prompt_whose_words_are_refused_still_pings_whoever_is_due(troubled, monkeypatch):
    send = discord.PartialMessageable.send

    async def filtered(channel, content=None, **extras):
        if "Waiting for" in (content or str(extras["view"].to_components())):
            raise discord.HTTPException(Mock(status=400), {"code": 200000})
        return await send(channel, content, **extras)

    monkeypatch.setattr(discord.PartialMessageable, "send", filtered)
    notice = (await troubled.play(MOVE)).public[-1]
    assert ("`/game status`" in notice.text, notice.pings) == (True, ["red", "blue"])
    assert "Orders" in notice.buttons


@pytest.mark.parametrize(
    ("status", "code", "remedy"),
    [
        (400, 160006, "too many active threads"),
        (400, 40004, "stopped messages in this server"),
        (400, 12345, "error 12345"),
        (400, 200000, "AutoMod"),
        (403, 160005, "locked"),
        (403, 50013, "Send Messages"),
        (503, 0, "error 503"),
    ],
)
async def test_each_command_says_why_nothing_is_posted_and_nothing_is_lost(troubled, status, code, remedy):
    troubled.fail_posts(status, code)
    said = await troubled.play(TURN)
    assert remedy in said.to("blue")[1].text
    assert remedy in (await troubled.play("restart\nred: /game log")).to("red")[-1].text
    troubled.mend()
    said = await troubled.play("red: /game status")
    assert headings(said) == IN_ORDER
    assert [len(message.files) for message in said.public] == [1, 1]
    assert "cannot post" not in said.text


@pytest.mark.parametrize(
    ("status", "code", "mending"),
    [(400, 160006, "wait 15m"), (503, 0, "restart"), (403, 50001, "red: /game status")],
)
@pytest.mark.parametrize("hours", [47, 95])
async def test_no_clock_runs_until_the_prompt_is_posted(troubled, monkeypatch, status, code, mending, hours):
    monkeypatch.setattr("bot.referee.messages.outbox.LONGEST_RETRY", 900 if mending == "wait 15m" else 10**5)
    await troubled.play("red: /ready")
    troubled.fail_posts(status, code)
    await troubled.play(f"blue: /ready\nwait {hours}h")
    troubled.mend()
    prompt = (await troubled.play(mending)).public[-1]
    assert prompt.pings == ["red", "blue"]
    shown = int(re.search(r"<t:(\d+):f>", prompt.text)[1])
    assert 47.7 < (shown - troubled.world.now()) / 3600 <= 48.01
    assert "deadline has passed" not in (await troubled.play("wait 47h")).text
    assert "deadline has passed" in (await troubled.play("wait 2h")).text


@pytest.mark.parametrize(
    "fault",
    [{"picture": {"kind": "hologram"}}, {"rows": [[{"label": "Go", "id": "orders|1"}] * 6]}],
    ids=["this release cannot read it", "too many buttons"],
)
async def test_a_faulty_post_goes_as_its_words(troubled, fault):
    db, batch = troubled.world.bot.referee.db, Batch()
    stored = json.dumps({"text": "**Old report**"} | fault)
    outbox.add(batch, outbox.Post(db.new_id("outbox"), troubled.channel, "post", stored))
    await db.commit(batch)
    assert headings(await troubled.play("restart")) == ["**Old report**"]


async def test_an_unreadable_answer_from_discord_does_not_cost_a_report_its_map(troubled, monkeypatch):
    send, failures = discord.PartialMessageable.send, [json.JSONDecodeError("Expecting value", "", 0)]

    async def flaky(*args, **kwargs):
        if failures:
            raise failures.pop()
        return await send(*args, **kwargs)

    await troubled.play("red: /ready")
    monkeypatch.setattr(discord.PartialMessageable, "send", flaky)
    [report] = (await troubled.play("blue: /ready\nwait 15m")).public
    assert (failures, len(report.files)) == ([], 1)


async def test_a_status_message_that_somebody_deleted_is_posted_again(troubled):
    troubled.env.backend.delete_message(
        troubled.channel, await troubled.value("SELECT status_message FROM channels")
    )
    [status] = (await troubled.play("red: /ready")).public
    assert "Waiting for Blue" in status.text
    assert not troubled.faults


async def test_a_post_is_not_repeated_while_a_full_disk_keeps_it_from_being_struck_off(troubled):
    await troubled.play("red: /ready")
    troubled.fail_posts(503)
    await troubled.play("blue: /ready")
    db, tried = troubled.world.bot.referee.db, troubled.posts_tried()
    await db.write(lambda writer: writer.executescript("PRAGMA query_only = ON"))
    troubled.mend()
    await troubled.play("wait 1h")
    await db.write(lambda writer: writer.executescript("PRAGMA query_only = OFF"))
    await troubled.play("wait 15m")
    assert troubled.posts_tried() - tried == 1


def test_a_sent_file_is_freed_without_a_garbage_collection():
    _, [file] = presenting.texts_and_files(Message(text="Export", file=("game.json", b"{}")))
    buffer = weakref.ref(file.fp)
    gc.disable()
    try:
        file.close()
        del file
        assert buffer() is None
    finally:
        gc.enable()
