"""A rival learns nothing of a treasury, a ship that has not fought, a repair, or a fleet before the start."""

from pathlib import Path

import pytest

from bot.store import games
from bot.store.database import Batch
from bot.store.records import Saved
from bot.table.table import open_table
from tests.harness import CheckedTable

pytestmark = pytest.mark.usefixtures("no_pictures")

FOUND = "red: /campaign new name:Rim game:{}\nblue: /campaign join"
LOOKS = """/campaign standings
/campaign history ship:x
/campaign history ship:Secret
/campaign buy design:{design} name:Secret
/campaign buy design:{design}
/campaign field ship:Secret
/campaign roster
/fleet list
/fleet remove ship:#1
/fleet remove ship:Decoy
/game status
/map
/ship name:Decoy
/ship name:x
/mad status
/orders text:#1 enter 1519
/orders text:Decoy enter 1519
/game log
/help"""


async def what_blue_gets(file, game, scenario, design, red):
    async with open_table(file, seed=1) as opened:
        table = CheckedTable(opened)
        await table.do(f"{FOUND.format(game)}\nred: /game new scenario:{scenario}\nblue: /game join\n{red}")
        got = [
            await table.complete("blue", *option, "")
            for option in [("campaign history", "ship"), ("ship", "name")]
        ]
        for look in LOOKS.format(design=design).splitlines():
            got += await table.attempt(f"blue: {look}")
        await table.do("mod: /game end")
        return got + await table.attempt(
            "blue: /game export\nblue: /map\nblue: /game status\nblue: /game log"
        )


@pytest.mark.parametrize(
    ("game", "scenario", "one", "other"),
    [
        ("Full Thrust", "full-thrust", "Hourglass", "Harrier"),
        ("Star Fleet Battles", "sfb-duel", "Sickle", "Sickle"),
    ],
)
async def test_what_a_member_buys_and_fields_is_secret(tmp_path, game, scenario, one, other):
    first = f"red: /campaign buy design:{one} name:Secret\nred: /campaign field ship:Secret"
    second = f"red: /campaign buy design:{other}\n" + first.replace(one, other).replace("Secret", "Decoy")
    got = [
        await what_blue_gets(tmp_path / f"{n}.db", game, scenario, other, red)
        for n, red in enumerate([first, second])
    ]
    assert got[0] == got[1]


async def test_two_ships_of_one_name_are_booked_each_to_its_owner(table):
    await table.do(
        f"{FOUND.format('Full Thrust')}\nred: /game new scenario:first-contact\nred: /gm appoint user:@gm"
    )
    await table.do("blue: /game join")
    for user in ("red", "blue"):
        await table.do(f"{user}: /campaign buy design:Harrier\n{user}: /campaign field ship:Harrier")
    await table.do("red: /game start\ngm: /gm damage unit:Harrier 2 points:2\nred: /game resign")
    assert (
        "Harrier (Harrier, 135 points, 1 battle): 2 hull" in (await table.do("blue: /campaign roster")).text
    )
    assert "fit" in (await table.do("red: /campaign roster")).text
    assert await table.complete("red", "campaign history", "ship", "") == ["Harrier", "Harrier (blue)"]

    async def seen():
        said = await table.do("red: /campaign history ship:Harrier (blue)\nred: /campaign standings")
        return said.text, [file.data for file in said.files]

    before = await seen()
    assert "2 hull" in before[0]
    await table.do(
        "blue: /campaign repair ship:Harrier\nblue: /campaign scrap ship:Harrier\nblue: click Confirm"
    )
    assert await seen() == before


async def test_a_ship_that_was_taken_out_again_is_not_in_the_export(table):
    await table.do(f"{FOUND.format('Full Thrust')}\nred: /game new scenario:first-contact\nblue: /game join")
    for name in ("Secret", "Ajax"):
        await table.do(f"red: /campaign buy design:Harrier name:{name}\nred: /campaign field ship:{name}")
    said = await table.do(
        "red: /fleet remove ship:Secret\nblue: /game start\nred: /game resign\nblue: /game export"
    )
    assert (b"Ajax" in said.files[-1].data, b"Secret" in said.files[-1].data) == (True, False)


async def test_a_refused_start_tells_nothing_of_a_fielded_convoy(table):
    await table.do(f"{FOUND.format('acta')}\nred: /game new scenario:convoy-attack\nblue: /game join")
    await table.do("blue: /campaign buy design:Light Freighter name:Oats\nblue: /campaign field ship:Oats")
    refusal = await table.refused("red: /game start")
    assert "`/campaign field`" in refusal
    assert not any(letter.isdigit() for letter in refusal)


async def test_a_lobby_stored_by_the_first_release_hides_its_fleets_too(table):
    """The file is the state that 0.1.0 stored after these steps."""
    await table.do(f"{FOUND.format('Full Thrust')}\nred: /campaign buy design:Hourglass name:Secret")
    await table.do(
        "red: /game new scenario:first-contact\nblue: /game join\nred: /campaign field ship:Secret"
    )
    old, batch = Saved(Path(__file__).with_name("lobby-0.1.0.json").read_text("utf-8"), 1), Batch()
    games.save(batch, (await table.sitting()).game, old)
    await table.world.bot.referee.commit(batch, None)
    assert await table.complete("blue", "ship", "name", "") == ["Tempest", "Raider"]
    assert "no ship" in await table.refused("blue: /ship name:Secret")
    assert "Bobbler cruiser" in (await table.do("blue: /game start\nblue: /ship name:Secret")).text
