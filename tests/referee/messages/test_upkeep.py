"""Messages after they are posted: who they name and highlight, and when they lose their buttons."""

import pytest

from bot.store.database import Batch
from bot.table.layouts import buttons_of, text_of

pytestmark = pytest.mark.usefixtures("no_pictures")


def messages(table):
    return list(table.world.env.backend.messages[table.world.channels["table"].id].values())


def buttons(table):
    return [label for message in messages(table) if not message.is_ephemeral for label in buttons_of(message)]


async def test_a_lobby_keeps_its_buttons_until_the_start(table):
    await table.do("red: /game new scenario:first-contact\nblue: click Join")
    assert "Start" in buttons(table)
    await table.do("restart\nred: click Start")
    assert not {"Join", "Start"} & set(buttons(table))
    assert "Ready" in buttons(table)


async def test_a_lobby_that_was_posted_late_loses_its_buttons_too(table):
    table.world.env.inject_error("POST", "/interactions/*/callback", status=404, code=10062)
    await table.table.act("red", "/game new scenario:first-contact")
    table.table.inspector.faults()
    assert "Join" in buttons(table)
    await table.do("red: /game computer\nred: /game start")
    assert "Join" not in buttons(table)


@pytest.mark.parametrize(
    ("asking", "label", "settling"),
    [
        ("red: /game pace hours:1", "Agree", "blue: click Agree"),
        ("red: /game pace hours:1", "Agree", "blue: click Refuse"),
        ("red: /game pace hours:1", "Agree", "red: /ready\nblue: /ready"),
        ("red: /game substitute", "Take Red's seat", "green: click Take Red's seat"),
        ("red: /game substitute", "Take Red's seat", "red: /game resume"),
        ("wait 37h", "Orders", "mod: /game end"),
    ],
)
async def test_a_settled_message_loses_its_buttons(battle, asking, label, settling):
    await battle.do(f"{asking}\nblue: /orders text:Raider S1")
    [asked] = [message for message in messages(battle) if message.components and not message.is_ephemeral][
        -1:
    ]
    assert label in buttons_of(asked)
    await battle.do(settling)
    assert label not in buttons(battle)
    assert not await battle.world.bot.referee.db.rows("SELECT * FROM questions")


async def test_a_new_request_takes_the_buttons_of_the_one_that_it_replaces(battle):
    await battle.do("red: /game pace hours:1\nred: /game pace hours:2")
    assert buttons(battle).count("Agree") == 1
    assert "2 hours" in (await battle.do("blue: click Agree")).text


async def test_an_edited_status_still_highlights_whoever_is_due(battle):
    await battle.do("red: /ready")
    [status] = [message for message in messages(battle) if "Waiting for Blue (" in text_of(message)]
    assert status.edited_timestamp
    assert status.ping_user_ids == [battle.world.member("blue").id]


async def test_a_status_that_is_posted_again_highlights_without_notifying(battle):
    [old] = [message for message in messages(battle) if "Waiting for" in text_of(message)]
    battle.world.env.backend.delete_message(old.channel_id, old.id)
    [seen] = (await battle.do("red: /ready")).public
    assert not seen.pings
    assert messages(battle)[-1].ping_user_ids == [battle.world.member("blue").id]


async def test_a_mention_has_its_name_beside_it_as_plain_text(battle):
    judge = battle.world.member("*judge*").id
    said = await battle.do("red: /gm appoint user:@*judge*\nblue: click Agree\nrestart\nblue: /game status")
    assert rf"\*judge\* <@{judge}>" in said.public[0].text
    assert rf"Game master: \*judge\* <@{judge}>" in said.to("blue").text
    assert f"Red (red <@{battle.world.member('red').id}>)" in said.to("blue").text


async def test_a_name_is_kept_in_one_place(table):
    await table.do("Zebedee: /game new scenario:first-contact\nZebedee: /game computer\nZebedee: /game start")
    await table.do("onlooker: /roll dice:d6\nonlooker: /game status")
    db, batch = table.world.bot.referee.db, Batch()
    assert await db.rows("SELECT name FROM names") == [("Zebedee",)]
    batch.add("DELETE FROM names")
    await db.commit(batch)
    assert "Zebedee" not in (await table.do("onlooker: /game status\nonlooker: /game log")).text
