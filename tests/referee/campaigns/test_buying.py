"""The shop, and what a command reads and writes."""

import json
import lzma
import sqlite3
from contextlib import closing

import pytest

from bot.store import campaigns
from bot.store.database import Batch, Database
from tests.referee.campaigns.test_star_maps import started
from tests.referee.campaigns.test_umpire import points, roster
from tests.store.keep_release import RELEASES

pytestmark = pytest.mark.usefixtures("no_pictures")


async def test_the_shop_shows_prices_years_and_the_sheet_and_a_button_buys_once(table):
    await table.do("red: /campaign new name:Rim game:Star Fleet Battles")
    said = await table.do("red: /campaign buy")
    assert ("points, from Y" in said.text, "Harrier" in said.text) == (True, False)
    await table.do("red: /campaign end\nred: /campaign new name:Core game:Full Thrust\nred: /campaign buy")
    assert (await table.do("red: choose Harrier: 135 points")).files
    await table.do("red: /campaign buy design:Kestrel")
    assert "old" in await table.refused("red: click Buy 2 for 270")
    before = await points(table, "red")
    await table.do("red: /campaign buy\nred: choose Harrier: 135 points\nred: click Buy 2 for 270")
    assert await points(table, "red") == before - 270


async def test_several_ships_are_bought_together_or_not_at_all(table):
    await table.do("red: /campaign new name:Rim game:Full Thrust")
    assert "costs 1080 points" in await table.refused("red: /campaign buy design:8 x Harrier")
    assert "no design" in await table.refused("red: /campaign buy design:Harrier, Sickle")
    said = await table.do("red: /campaign buy design:2 x Harrier, Harrier name:Ajax, Nestor")
    assert "**Ajax, Nestor and Harrier** bought for 405 points. You have 595 left." in said.text


async def test_a_star_maps_yards_take_several_too(table):
    await started(table)
    await table.do(
        "red: /campaign buy design:2 Kestrels name:Pike\nred: /campaign buy\nred: choose Harrier: 135"
    )
    await table.do("red: click Buy 1 for 135\nred: /ready\nblue: /ready\ngreen: /ready")
    ships = await roster(table, "red")
    assert (ships.count("Kestrel"), ships.count("Harrier"), "Pike" in ships) == (3, 2, True)


async def test_a_command_reads_and_writes_only_the_ships_that_it_needs(table):
    await table.do("red: /campaign new name:Rim game:Full Thrust\nblue: /campaign join")
    await table.do("red: /campaign buy design:3 x Harrier\nblue: /campaign buy design:Harrier")
    db = table.world.bot.referee.db
    campaign = await campaigns.by_id(db, 1)
    await campaigns.load_roster(db, campaign, campaign.founder)
    campaign.ships[0].lost = True
    campaigns.save(batch := Batch(), campaign)
    assert (len(campaign.ships), [len(rows) for _, rows in batch.statements]) == (3, [1])
    batch = Batch()
    batch.add("UPDATE campaign_ships SET record = '{}' WHERE owner = ?", campaign.founder)
    await db.commit(batch)
    await table.do("blue: /campaign buy design:Harrier\nblue: /campaign roster\nblue: /campaign standings")


async def test_a_stored_campaign_is_split_with_its_results_and_claims(tmp_path):
    path = tmp_path / "old.db"
    path.write_bytes(lzma.decompress((RELEASES / "0.1.0.sqlite.xz").read_bytes()))
    with closing(sqlite3.connect(path)) as connection, connection:
        number, text = connection.execute("SELECT id, record FROM campaigns").fetchone()
        old = json.loads(text)
        first, second = old["ships"][:2]
        second["history"].append("Battle 2, Old: came through undamaged")
        booking = {"winners": [], "income": {}, "ships_before": [second], "ships_after": [second, first]}
        claim = {"crews": [[second["owner"], second["name"]]]}
        old["battles"]["99"] = {"title": "Old", "channel": 1, "booking": booking | {"claim": claim}}
        connection.execute("UPDATE campaigns SET record = ? WHERE id = ?", [json.dumps(old), number])
    db = await Database.open(path)
    try:
        campaign = await campaigns.by_id(db, number)
        await campaigns.load_battle(db, campaign, 99)
        ships = await campaigns.load_ships(db, campaign, range(1, campaign.last_ship + 1))
        assert [ship.name for ship in ships.values()] == [ship["name"] for ship in old["ships"]]
        assert [ship.id for ship in await campaigns.ship_list(db, campaign)] == [2]
    finally:
        await db.close()
    battle = campaign.battles[99]
    assert (battle.number, battle.booking.claim.crews) == (len(old["battles"]), [2])
    assert {(s.name, s.id) for s in battle.booking.ships_after} == {(first["name"], 1), (second["name"], 2)}
    assert [ship.id for ship in battle.booking.ships_before] == [2]
