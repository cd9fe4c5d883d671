import pytest

from bot.engine.panels import Entry, Menu, Panel, Press
from bot.engine.refusals import Refusal
from bot.engine.text import parts
from bot.referee.calls import Call
from bot.referee.messages.controls import decode, rows_of
from bot.referee.messages.message import Route, shortened
from bot.table.layouts import text_of
from cogs import presses


async def test_a_panels_buttons_outlive_a_restart(battle):
    await battle.do("red: click Orders\nrestart\nred: click Type orders\nrestart")
    assert "P1+1" in (await battle.do("red: submit Valiant P1+1")).to("red").text


async def test_an_old_button_says_so_and_changes_nothing(battle):
    await battle.do("red: click Orders\nred: /ready\nblue: /ready")
    before = await battle.state()
    assert "That button is old" in await battle.refused("red: click Fire without asking")
    assert await battle.state() == before


async def test_a_button_of_an_ended_game_does_not_touch_the_next(battle):
    await battle.do("red: click Orders\nred: /game resign\nred: /game new scenario:first-contact")
    await battle.do("blue: /game join\nred: /game start")
    assert "That button is old" in await battle.refused("red: click Fire without asking")


async def test_one_sides_orders_do_not_make_the_others_buttons_old(battle):
    await battle.do("red: click Orders\nblue: /orders text:Raider S1\nblue: /ready")
    assert (await battle.do("red: click Fire without asking")).to("red").files


async def test_ready_pressed_twice_is_applied_once(battle):
    await battle.do("red: click Ready")
    assert "waiting for Blue" in await battle.refused("red: /ready")


async def test_the_channel_has_one_status_message_and_only_a_new_decision_pings(battle):
    edited = (await battle.do("red: /ready")).public
    assert "Waiting for Blue" in edited.text
    assert not edited[0].pings
    [card] = (await battle.do("blue: /ready")).public
    assert (len(card.files), sorted(card.pings)) == (1, ["blue", "red"])
    history = battle.world.env.backend.messages[battle.world.channels["table"].id].values()
    assert sum("Waiting for" in text_of(message) for message in history if not message.is_ephemeral) == 1


async def test_entered_dice_are_refused_in_a_battle(battle):
    assert "I roll the dice" in await battle.refused("blue: /mad charge ship:Tempest dice:6")


def test_every_entry_of_a_long_menu_can_be_reached():
    panel = Panel("", [Menu("Ship", [Entry(str(n), Press(order=f"#{n} | x", page="p")) for n in range(60)])])
    seen, part = [], 0
    for _ in range(3):
        [picker] = rows_of(panel, "p", part, 1, "d")
        *entries, more = picker.options
        assert len(picker.options) <= 25
        seen += [decode(entry.value).press for entry in entries]
        part = decode(more.value).part
    assert seen == list(panel.presses())


def test_long_text_is_split_or_cut_between_lines():
    text = "\n".join(f"line {n} " + "x" * 90 for n in range(50))
    assert "\n".join(parts(text, 2000)) == text
    assert max(map(len, parts(text, 2000))) <= 2000
    *kept, note = shortened(text, "more").splitlines()
    assert (kept, note) == (text.splitlines()[: len(kept)], "more")
    assert 1900 < len(shortened(text, "more")) <= 2000


async def test_a_refused_order_leaves_nothing_behind_for_the_next(table):
    await table.do(
        "red: /game new scenario:sfb-duel\nblue: /game join\nred: /game start\nred: /orders text:speed 5"
    )
    await table.refused("red: /orders text:speed 9; speed 99")
    assert "speed 5" in (await table.do("red: /orders text:hold fire\nred: /orders"))[-1].text.lower()


def test_every_route_has_a_handler():
    assert set(presses.HANDLERS) == set(Route)


MALFORMED = [
    *("", "launch", "launch|1", "launch|1|2", "orders", "orders|", "orders|0", "orders|-1", "orders|²"),
    *("orders|" + "9" * 30, "working|1", "working|1|x", "agree|1|", "map|1", "substitute|1", "type|1"),
    *("do|1", "do|1|move1", "do|1|move1|r", "do|1|move1|x||", "do|1|move1|0||" + "x" * 70),
]


async def test_an_unknown_or_malformed_control_says_that_it_is_old(battle):
    referee, world, before = battle.world.bot.referee, battle.world, await battle.state()
    call = Call(1, world.guild.id, world.channels["table"].id, world.member("red").id)
    for control in MALFORMED:
        with pytest.raises(Refusal, match="button is too old"):
            await presses.route(referee, call, control, "")
    assert await battle.state() == before
    assert "Ready" in (await presses.route(referee, call, "do|1|move1|r||", "")).text
