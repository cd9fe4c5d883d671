"""A campaign on a star map, at the table."""

import json
import re
from pathlib import Path

import pytest

from bot.referee.flow import errands
from bot.table.layouts import text_of
from bot.table.table import open_table
from tests.harness import CheckedTable
from tests.referee.messages.test_threads import forbid_threads

pytestmark = pytest.mark.usefixtures("no_pictures")

GUIDE = (Path(__file__).parents[3] / "docs" / "star-map.md").read_text("utf-8")
NEW = "red: /campaign new name:Rim game:Full Thrust "
BATTLE = "battle of dray"


async def started(table, options="turns=8"):
    await table.do(f"""{NEW}map:trefoil options:{options}
        blue: /campaign join
        green: /campaign join
        red: /campaign start
        red: /orders text:build Harrier named Raven; build Kestrel named Wren
        blue: /orders text:build Harrier named Raven
        red: /ready
        blue: /ready
        green: /ready""")
    return table


async def to_contact(table):
    orders = "red: /orders text:Raven to Dray\nblue: /orders text:Raven to Dray"
    return await table.do(f"{orders}\nred: /ready\nblue: /ready\ngreen: /ready")


@pytest.fixture
async def war(table):
    """Red and Blue have a Harrier each in the Battle of Dray."""
    await to_contact(await started(table))
    return table


async def test_a_contact_opens_its_battle_with_its_players_and_no_others(war):
    battle = await war.sitting(BATTLE)
    names = {member.id: name for name, member in war.world.members.items()}
    assert {names[user]: seat for user, seat in battle.game.players.items()} == {
        "red": "Aquila",
        "blue": "Bootes",
    }
    assert sorted(battle.game.front.ships) == ["Raven", "Raven 2"]


async def test_ships_of_one_name_are_booked_to_their_own_sides(war):
    battle = await war.sitting(BATTLE)
    reds = next(ship.name for ship in battle.state.ships if ship.side == "Aquila")
    await war.do(f"""channel {BATTLE}
        red: /gm appoint user:@green
        blue: click Agree
        red: /ready
        blue: /ready
        green: /gm damage unit:{reds} points:3""")
    said = await war.do("red: /game resign")
    assert "Bootes wins at Dray" in said.public.text
    galaxy = (await war.sitting()).state
    assert {
        ship.side: (ship.wear.hull, galaxy.place(ship.at)) for ship in galaxy.ships() if ship.name == "Raven"
    } == {
        "Aquila": (3, "Arden"),
        "Bootes": (0, "Dray"),
    }
    assert "on the star map" in await war.refused("red: /game undo")


async def test_a_battle_past_its_deadline_is_settled_from_where_it_stands(war):
    assert "wins at Dray" not in (await war.do("wait 20d")).text
    said = await war.do("wait 25h")
    assert "Its time is up" in said.text
    assert "Quick roll at Dray, from where it stood" in said.text
    assert (await war.sitting()).game.prompt == "Turn 2 of 8: fleet orders"


async def test_a_paused_campaign_settles_no_battle_by_the_clock(war):
    await war.do("red: /game pause")
    assert "wins at Dray" not in (await war.do("wait 23d")).text


async def test_the_quick_roll_is_offered_in_the_thread_and_needs_both(war):
    said = await war.do("red: /orders\nred: choose Quick roll at Dray")
    assert "Aquila offers to settle this battle" in said.public.text
    assert "Quick roll at Dray, by consent" in (await war.do("blue: /orders text:quick roll")).public.text
    assert (await war.sitting(BATTLE)).game.stage == "over"


async def test_undoing_the_turn_calls_its_battle_off_and_doing_it_again_opens_another(war):
    said = await war.do("red: /game undo revealed:True\nblue: click Agree\ngreen: click Agree")
    assert "It is called off" in said.text
    await war.do("red: /ready\nblue: /ready\ngreen: /ready")
    assert (len(war.world.threads), (await war.sitting(BATTLE)).game.stage) == (2, "playing")


async def test_ending_the_campaign_ends_its_battles_and_frees_its_place(war):
    assert "It is called off" in (await war.do("mod: /campaign end")).text
    assert "Rim" in (await war.do("green: /campaign standings")).text
    assert "in 1 map" in (await war.do("green: /game replay")).text


@pytest.mark.parametrize("step", ["_book", "_close"])
async def test_a_failure_before_or_after_a_battles_booking_loses_nothing(war, monkeypatch, step):
    async def crash(*_):
        raise OSError

    with monkeypatch.context() as patched:
        patched.setattr(errands, step, crash)
        patched.setattr("bot.referee.flow.deadlines.log_fault", lambda *_: None)
        await war.do(f"channel {BATTLE}\nred: /game resign")
    await war.do("restart after 1h\nwait 10m")
    channels = war.world.env.backend.messages.values()
    posted = "\n".join(text_of(message) for channel in channels for message in channel.values())
    assert posted.count("Bootes wins at Dray") == posted.count("**Booked** on the star map") == 1


async def test_without_threads_a_player_chooses_the_channel(table):
    await started(table)
    forbid_threads(table)
    assert "`/campaign fight`" in (await to_contact(table)).public.text
    assert "already has a game" in await table.refused("red: /campaign fight")
    await table.do("channel arena")
    assert "No battle of yours" in await table.refused("green: /campaign fight")
    assert "Waiting for <#" in (await table.do("blue: /campaign fight")).public.text
    assert "Aquila wins at Dray" in (await table.do("blue: /game resign")).text


async def test_a_silent_side_holds_and_never_stops_the_clock(table):
    await started(table, "turns=4")
    said = await table.do("red: /ready\nblue: /ready\nwait 49h\n" * 4)
    assert said.text.count("deadlines in a row") == 1
    assert (await table.sitting()).game.stage == "over"


async def test_the_computer_stands_in_and_cannot_be_undone_behind_the_others_backs(table):
    await started(table)
    await table.do("blue: /orders text:battles computer")
    await to_contact(table)
    assert (await table.sitting(BATTLE)).game.computers == ["Bootes"]
    await table.do(f"channel {BATTLE}\nred: /ready")
    assert "No rival is in this battle" in await table.refused("red: /game undo revealed:True")


async def test_one_person_plays_a_whole_campaign_against_the_computer(table):
    await table.do(f"{NEW}map:random sides:Terra, Mars, Luna options:turns=4")
    await table.do("red: click Add the computer\n" * 2 + "red: click Start\nred: /orders text:battles roll")
    while (await table.sitting()).game.stage != "over":
        said = await table.do("red: /orders text:suggest\nred: /ready")
    assert "Rim is over" in said.text
    [file] = (await table.do("red: /game export")).files
    assert json.loads(file.data)["finished"]


async def test_a_design_of_ones_own_is_built_and_stays_secret(table, tmp_path):
    await started(table)
    ship = 'name = "Zorblax"\nmass = 20\nhull = 6\nthrust = 4\nsystems = ["ftl", "fire control", "beam 1"]'
    (tmp_path / "own.toml").write_text(f'game = "fullthrust"\n[[ships]]\n{ship}')
    said = await table.do("red: /fleet import file:@own.toml\nred: /campaign buy design:Zorblax name:Mine")
    assert "Building Mine (Zorblax)" in said.text
    said = await table.do(
        "red: /ready\nblue: /ready\ngreen: /ready\nblue: /orders\nblue: click Shipyards\nblue: /game export"
    )
    assert "Zorblax" not in repr([message for message in said if message.to != "red"])
    assert "**Mine** Zorblax" in (await table.do("red: /campaign roster")).text


async def test_the_guides_map_file_and_game_masters_commands_work(table, tmp_path):
    (tmp_path / "map.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", GUIDE)[1], "utf-8")
    await table.do(f"""{NEW}file:@map.toml sides:Draco, Lyra
        red: /game leave
        blue: /campaign join
        green: /campaign join
        red: /campaign start
        blue: /orders text:build Kestrel named Raven
        blue: /ready
        green: /ready""")
    said = await table.do("""red: /gm set unit:Draco what:points value:-50
        red: /gm set unit:Midway what:owner value:Draco
        red: /gm damage unit:Draco: Raven points:2
        red: /gm add name:Gift at:Midway side:Draco design:Harrier""")
    for line in ("fined up to 50", "belongs to Draco", "damaged by up to 2", "is given Gift"):
        assert line in said.public.text


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ("map:atlantis", "no map called"),
        ("map:narrows sides:3", "homes for 2 sides"),
        ("map:random sides:13", "2 to 12"),
        ("map:random sides:Red, red", "same name"),
        ("map:random points:50", "at least 100"),
        ("map:random options:turns=99", "at most 50"),
        ("sides:3", "Add `map:random`"),
    ],
)
async def test_a_campaign_that_cannot_be_played_is_not_founded(table, options, why):
    assert why in await table.refused(NEW + options)
    assert "no campaign" in await table.refused("red: /campaign standings")


LOOKS = [
    *(
        "/orders",
        "/map",
        "/game status",
        "/game log",
        "/game log working:True",
        "/game export",
        "/game replay",
    ),
    *("/fleet list", "/help", "/campaign roster", "/campaign standings", "/game undo", "/game verify"),
    *(
        "/ship name:Raven",
        "/ship name:Wren",
        "/ship name:#10002",
        "/campaign history ship:Wren",
        "/range from:Wren to:Dray",
    ),
    *(
        "/campaign repair ship:Wren",
        "/campaign scrap ship:#10003",
        "/orders text:Wren to Dray",
        "/orders text:#10004 hold",
    ),
    *("/orders text:Home Fleet join Wren", "/orders text:Home Fleet rename Wren", "/orders text:suggest"),
    *("/orders", "click Shipyards", "/orders", "click Sightings", "/orders", "click Diplomacy"),
]
SECRETS = [
    ("build Harrier named Wren", "hold", "build Kestrel; battles roll"),
    (
        "build 3 Kestrel; build Rookery; build large decoy",
        "Large decoy detach as Ghost; Home Fleet withdraw; build Harrier named Wren",
        "Home Fleet to Dray; Ghost to Gate; ally Bootes; build 2 small decoy",
    ),
]


async def what_the_others_receive(database, muster, first, second):
    """Red's fleets, builds and treasury differ through two resolved turns, and its orders in a third."""
    async with open_table(database, seed=1) as opened:
        table, received = CheckedTable(opened), []
        await table.do(f"{NEW}map:trefoil\nblue: /campaign join\ngreen: /campaign join\nred: /campaign start")
        # Their ships are named, as the dice would name them differently.
        await table.do(
            "blue: /orders text:build Kestrel named Raven\ngreen: /orders text:build Kestrel named Pike"
        )
        for orders, ready in ((muster, "red blue green"), (first, "red blue green"), (second, "red")):
            steps = [f"red: /orders text:{orders}", *(f"{user}: /ready" for user in ready.split())]
            received += [message for message in await table.do("\n".join(steps)) if message.to != "red"]
        for user in ("blue", "spectator"):
            received += [await table.complete(user, "ship", "name", "")]
            received += [await table.complete(user, "campaign history", "ship", "")]
            for step in (step for step in LOOKS if user == "blue" or step[0] == "/"):
                received += await table.attempt(f"{user}: {step}")
        return await table.state(), received


async def test_fleets_orders_builds_and_treasuries_change_nothing_for_anybody_else(tmp_path):
    (one, first), (other, second) = [
        await what_the_others_receive(tmp_path / f"{number}.db", *orders)
        for number, orders in enumerate(SECRETS)
    ]
    assert one != other
    for mine, theirs in zip(first, second, strict=True):
        assert mine == theirs


async def test_resigning_the_campaign_needs_confirming_and_gives_up_its_battle(war):
    assert "whole campaign" in (await war.do("blue: /game resign")).to("blue").text
    said = await war.do("blue: click Confirm")
    assert "Aquila wins at Dray" in said.text
    assert "It is called off" in said.text


async def test_twelve_sides_play_and_their_record_is_verified_and_imported(table, tmp_path):
    await table.do(f"{NEW}map:random options:turns=1\n" + "red: click Add the computer\n" * 11)
    await table.do("red: /campaign start\nred: /ready")
    assert "Rim is over" in (await table.do("red: /ready")).text
    [file] = (await table.do("red: click Verify the dice\nred: /game export")).files
    (tmp_path / "rim.json").write_bytes(file.data)
    assert "Imported Rim" in (await table.do("channel old\nred: /game import file:@rim.json\nred: /map")).text


async def test_a_battle_whose_thread_is_deleted_is_settled(war):
    [thread] = war.world.threads
    war.world.env.backend.emit(
        "THREAD_DELETE",
        {
            "id": str(thread.id),
            "guild_id": str(war.world.guild.id),
            "parent_id": str(war.world.channels["table"].id),
            "type": 11,
        },
    )
    await war.world.env.settle()
    await war.do("wait 1m")
    assert "wins at Dray" in (await war.do("red: /game log turn:1")).text
