import re
import threading

from bot.games.registry import scenarios
from bot.lookups import help as manual
from bot.referee.calls import Call
from bot.referee.messages.message import LONGEST_CARD
from tools.write_docs import DOCS, pages


async def test_look_ups_and_privacy_alone_can_be_installed_by_a_user(table):
    commands = table.world.env.backend.commands[None].values()
    anywhere = {command["name"] for command in commands if 1 in command["integration_types"]}
    assert anywhere == {"roll", "odds", "rule", "calc", "help", "privacy"}
    assert anywhere == {command["name"] for command in commands if sorted(command["contexts"]) == [0, 1, 2]}


async def test_autocomplete(table):
    assert (await table.complete("red", "rule", "query", "bobl"))[0] == "bobbler"
    assert len(await table.complete("red", "rule", "query", "")) == 25
    assert await table.complete("red", "odds", "dice", "3d6") == ["3d6"]
    assert "M.A.D. Generator" in await table.complete("red", "odds", "dice", "mad")
    assert (await table.complete("red", "calc spinal", "weapon", "nova"))[0] == "Nova Cannon"


async def test_each_roll_has_dice_of_its_own(table):
    said = await table.do("red: /roll dice:10d100\nred: /roll dice:10d100")
    assert said[0].text != said[1].text


async def test_odds_are_worked_out_on_a_thread_of_their_own(table, monkeypatch):
    def where(*_):
        return lambda: manual.Message(text=threading.current_thread().name)

    monkeypatch.setattr("bot.lookups.odds.asking.odds", where)
    assert (await table.do("red: /odds dice:d6")).text.startswith("odds")


async def test_help_offers_no_battle_where_the_bot_cannot_post(table):
    page = await manual.page(table.world.bot.referee, Call(1, 2, 3, 4, installed=False), None)
    assert "/roll" in page.text
    assert "Play the computer" not in page.model_dump_json()


async def test_every_help_topic_fits_and_names_only_real_commands(table):
    commands = {command.qualified_name for command in table.world.bot.tree.walk_commands()}
    texts = [*manual.topics().values(), (await table.do("red: /help")).text]
    named = {name for text in texts for name in re.findall(r"`/([a-z]+(?: [a-z]+\b(?![:_]))?)", text)}
    assert named <= commands
    assert max(map(len, texts)) < LONGEST_CARD


def test_a_help_topic_is_found_as_people_name_it():
    for typed, name in {
        "SFB": "Star Fleet Battles",
        "post": "Playing by post",
        "lookups": "Look-ups",
        "first contact": "Scenario first-contact",
        "full-thrust": "Full Thrust",
    }.items():
        assert manual.topic(typed).text == manual.topics()[name]


def test_help_lists_each_scenario_with_its_options():
    for key, scenario in scenarios().items():
        text = manual.topic(f"scenario {key}").text
        for name, field in type(scenario.options).model_fields.items():
            assert f"`{name.replace('_', '-')}" in text
            assert field.description in text


async def test_the_generated_docs_are_up_to_date(table):
    stale = [
        name for name, text in pages(table.world.bot.tree).items() if (DOCS / name).read_text("utf-8") != text
    ]
    assert not stale, "run `make docs`"


async def test_the_manuals_examples(table):
    examples = re.findall(
        r"^\| `(/calc .+)` \| (.+) \|$", (DOCS / "look-ups.md").read_text("utf-8"), re.MULTILINE
    )
    assert len(examples) > 5
    for command, answer in examples:
        assert answer in (await table.do(f"red: {command}")).text
