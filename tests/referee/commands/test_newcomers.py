import json

import pytest

from bot.games.registry import RULESETS, scenarios
from bot.lookups import help as manual
from bot.referee.commands.newcomers import MOST_AT_ONCE, SIGN
from bot.referee.messages.primers import primers

FIRST = "red: /help\nred: click Play the computer"
CLOCK, MU = "hour on a clock face", "**mu** is the unit"


async def test_a_word_is_explained_when_it_first_matters_and_never_again(table, no_pictures):
    moving = await table.do(f"{FIRST}\nred: click Orders")
    assert CLOCK in moving.to("red").text
    assert "**v8 c3**" in moving.to("red").text
    assert MU not in moving.text
    assert moving.text.count(SIGN) == MOST_AT_ONCE
    firing = await table.do("red: click Ready\nred: click Orders")
    assert all(word in firing.to("red").text for word in (MU, "**expect 4.0**", "An **arc**"))
    assert CLOCK not in firing.text
    assert SIGN not in moving.public.text + firing.public.text
    later = await table.do(f"restart\nchannel second\n{FIRST}\nred: click Ready\nred: click Orders")
    assert not any(word in later.text for word in (CLOCK, MU))


async def test_somebody_who_only_presses_ready_is_told_too_and_each_person_for_themselves(table, no_pictures):
    await table.do("red: /game new scenario:first-contact\nblue: click Join\nred: click Start")
    assert CLOCK in (await table.do("red: click Ready")).to("red").text
    assert CLOCK in (await table.do("blue: click Ready")).to("blue").text


async def test_a_star_maps_words_are_explained_too_and_are_in_its_help(table, no_pictures):
    await table.do("red: /campaign new name:War game:Full Thrust map:narrows\nblue: click Join")
    assert "one **lane**" in (await table.do("red: /campaign start\nred: /orders")).to("red").text
    said = (await table.do("red: /ready\nblue: /ready\nred: /orders")).to("red").text
    assert ("**stance**" in said, "**Strength**" in said, "**lane**" in said) == (True, True, False)
    assert "**plunder**" in (await table.do("red: choose How to play\nred: click What the words mean")).text
    assert "Star map: A **decoy**" in (await table.do("red: /help topic:what is a decoy")).text


async def test_what_has_been_explained_is_shown_exported_and_deleted(table, no_pictures):
    await table.do(f"{FIRST}\nred: click Orders")
    assert "3 words of the games" in (await table.do("red: /privacy show")).text
    [exported] = (await table.do("red: /privacy export")).files
    assert "fullthrust: course" in json.loads(exported.data)["words_explained"]
    await table.do("red: /privacy delete\nred: click Confirm")
    assert await table.world.bot.referee.db.rows("SELECT * FROM explained") == []


def test_every_game_has_a_first_game_with_a_lesson_for_any_step():
    assert set(primers()) == set(RULESETS)
    for game, primer in primers().items():
        first = primer.first_game
        assert scenarios()[first.scenario].game == game
        assert first.side in [side.name for side in scenarios()[first.scenario].sides]
        assert all("**Ready**" in each.says or "**Steer**" in each.says for each in first.lessons)
        assert max(len(each.says) for each in first.lessons) < 240


@pytest.mark.parametrize("game", primers())
async def test_every_step_of_a_first_game_has_a_lesson_and_the_turn_limit(table, no_pictures, game):
    said = await table.do(f"red: /game new\nred: click {primers()[game].first_game.button}")
    said += await table.play_out()
    cards = [message.text for message in said.public if "Waiting for" in message.text]
    assert len(cards) > 2
    assert all("\n👉 " in card for card in cards)
    assert {"Play again", "Another game"} <= set(said[-1].buttons)


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("how do I take a move back", "Undo"),
        ("oops I made a mistake", "Undo"),
        ("how do i shoot?", "Giving orders"),
        ("orders", "Giving orders"),
        ("build my own ship", "Designs"),
        ("design", "Designs"),
        ("campain", "Campaigns"),
        ("star map", "Star map"),
        ("going on holiday", "Deadlines"),
        ("how do I play", "Playing by post"),
        ("how to play sfb", "Star Fleet Battles"),
        ("how do I play full thrust", "Full Thrust"),
        ("acta", "A Call to Arms: Star Fleet"),
        ("sfb glossary", "Star Fleet Battles: its words"),
        ("misfire", "Scenario misfire"),
        ("adding", "Adding me to a server"),
        ("delete my data", "Privacy"),
    ],
)
def test_help_takes_a_topic_in_a_players_own_words(typed, topic):
    assert manual.topic(typed).text.startswith(manual.topics()[topic])


def test_help_says_what_a_word_means_in_the_channels_game():
    assert MU in manual.topic("what is mu?").text
    assert "Attack Dice" in manual.topic("what does AD mean").text
    assert len(manual.topic("arcs").text.splitlines()) == len(RULESETS)
    [meaning] = manual.topic("what's an arc", playing="acta").text.splitlines()
    assert meaning.startswith("A Call to Arms")


async def test_help_is_reached_by_buttons_from_a_lobby_a_card_and_a_refusal(table, no_pictures):
    await table.do("red: /game new scenario:sfb-duel")
    assert "How to play Star Fleet Battles" in (await table.do("red: click How to play")).to("red").text
    assert "32 **impulses**" in (await table.do("red: click What the words mean")).text
    await table.do("blue: /game join\nred: /game start")
    assert "How to play Star Fleet Battles" in (await table.do("blue: choose How to play")).to("blue").text
    assert "/rule" in await table.refused("red: /help topic:zzyzx")
    assert "/game undo" in (await table.do("red: click All help\nred: click Undo")).text
