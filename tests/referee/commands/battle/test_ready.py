"""Ready says what it hands in and can be taken back, and typed orders that are refused are not lost."""

import re

import pytest

from bot.games.registry import RULESETS
from cogs import replying

pytestmark = pytest.mark.usefixtures("no_pictures")

BOTH = "red: /ready\nblue: /ready"


@pytest.fixture
def rules():
    return RULESETS["fullthrust"]


async def test_ready_names_the_step_and_gives_the_outlook_from_before_it(battle, rules, monkeypatch):
    monkeypatch.setattr(rules, "outlook", lambda view: f"{view.seat} of {view.known.due}")
    said = await battle.do(BOTH)
    assert "**Ready** for **Turn 1 of 10: movement orders**.\nRed of ['Red', 'Blue']" in said.to("red").text
    assert "**Ready** for **Turn 1 of 10: movement orders**.\nBlue of ['Blue']" in said.to("blue").text
    assert "Blue of" not in said.public.text


async def test_a_second_ready_says_that_it_is_for_the_next_decision_and_is_taken_back_freely(battle):
    assert "Next from you: Turn 1 of 10: fire" in (await battle.do(BOTH)).to("blue").text
    [second] = (await battle.do("blue: /ready")).to("blue")
    assert "**Turn 1 of 10: fire orders**.\nThat is a new decision" in second.text
    await battle.do("restart\nblue: click Take it back")
    assert (await battle.sitting()).game.due == ["Red", "Blue"]
    assert "new decision" not in (await battle.do("red: /ready")).text


async def test_taking_a_ready_back_keeps_the_orders_given_since(battle):
    await battle.do("red: /ready\nred: /orders text:Valiant P1+1")
    assert "P1+1" in (await battle.do("red: click Take it back")).to("red").text
    assert (await battle.sitting()).game.due == ["Red", "Blue"]


async def test_a_ready_that_has_resolved_is_taken_back_by_consent(battle):
    before = await battle.state()
    assert "**Asked** Blue" in (await battle.do(f"{BOTH}\nred: click Take it back")).text
    await battle.do("blue: click Agree")
    assert await battle.state() == before
    assert "old" in await battle.refused("red: click Take it back")


async def test_an_earlier_readys_button_does_not_undo_a_later_step(battle):
    await battle.do(f"{BOTH}\nblue: /ready\nwait 49h")
    assert "old" in await battle.refused("red: click Take it back")


async def test_the_ping_and_the_reminder_say_when_nothing_can_save_a_ship(battle):
    await battle.do("red: /gm appoint user:@gm\nblue: click Agree")
    said = await battle.do("gm: /gm move unit:Lancer to:70,24 facing:3 speed:20")
    doomed = re.search(r"\*\*Lancer will .*no order can save it", said.public[-1].text)
    [reminder] = await battle.do("wait 37h")
    assert doomed[0] in reminder.text
    assert "safe" not in (await battle.do("wait 12h")).text


@pytest.mark.parametrize(
    "entry", ["red: /orders text:{}", "red: /orders\nred: click Type orders\nred: submit {}"]
)
async def test_refused_orders_come_back_in_their_box(battle, entry, monkeypatch):
    typed, opened = "Valiant P1+1; Lancer sideways", []
    assert "None of these orders was entered" in (await battle.attempt(entry.format(typed)))[-1].text
    modal_of = replying.modal_of
    monkeypatch.setattr(replying, "modal_of", lambda form: opened.append(form.text) or modal_of(form))
    said = await battle.do("red: click Edit orders\nred: submit Valiant P1+1")
    assert (opened, "P1+1" in said[-1].text) == ([typed], True)


async def test_orders_refused_before_the_start_come_back_too(table):
    await table.do("red: /game new scenario:wanderer-caravan")
    await table.refused("red: /orders text:Old Mother enter nowhere")
    assert "1519" in (await table.do("red: click Edit orders\nred: submit Old Mother enter 1519")).text


async def test_orders_too_long_for_a_button_are_confirmed_by_one_until_a_restart(table):
    await table.do("red: /game new scenario:misfire\nblue: click Join\nred: /game start")
    orders = "; ".join(f"Farside Station fire phaser-4 {n} at Reaver range 40" for n in (1, 2, 3))
    assert "Confirm enters them all" in await table.refused(f"red: /orders text:{orders}")
    await table.do("restart")
    assert "That button is old" in await table.refused("red: click Confirm")
    await table.refused(f"red: /orders text:{orders}")
    await table.do("red: click Confirm")
    [base] = [ship for ship in (await table.sitting()).state.ships_of("Base") if ship.is_base]
    assert len(base.plan.shots) == 3


async def test_the_next_cards_ready_button_is_not_taken_for_a_repeat(battle):
    await battle.do(BOTH)
    assert "new decision" not in (await battle.do("blue: click Ready")).text
