"""Through the real bot, whose harness fails on any breach of Discord's limits."""

import json

import pytest

pytestmark = pytest.mark.usefixtures("no_pictures")


async def test_imported_ships_fight_to_a_winner_with_a_restart_in_mid_turn(table, shared):
    presets = shared / "ships" / "presets-v5.json"
    await table.do(
        f"""red: /game new scenario:full-thrust
        blue: /game join
        red: /fleet import file:@{presets} ship:Majestic
        blue: /fleet import file:@{presets} ship:Vo’Bok
        red: /game start
        red: /ready
        blue: /ready
        red: /orders text:majestic 6-2: 4
        red: /ready
        restart"""
    )
    assert "Majestic slows (`-2`), now course 12, velocity 4" in (await table.do("blue: /ready")).public.text
    said = (await table.play_out()).public
    reports = [message for message in said if "Working" in message.buttons]
    assert len(reports) > 4
    assert all(report.files for report in reports)
    assert " wins" in said.text


async def test_the_reports_of_200_ships_fit(table, tmp_path):
    def side(name, y, course):
        return {"name": name, "at": [36, y], "course": course, "ships": [{"design": "Harrier"}] * 100}

    sides = [side("Red", 14, 12), side("Blue", 34, 6)]
    scenario = {
        "game": "fullthrust",
        "title": "Armada",
        "briefing": "",
        "options": {"turns": 1},
        "sides": sides,
    }
    (tmp_path / "armada.json").write_text(json.dumps(scenario))
    await table.do("red: /game new file:@armada.json\nblue: /game join\nred: /game start\nred: /orders")
    said = await table.play_out()
    assert "2 fleet moves" in said.public.text
    assert "is destroyed" in said.public.text
    assert (await table.do("red: click Working")).to("red")


async def test_fire_without_asking_works_beside_a_ship_called_all(table):
    await table.do(
        """red: /game new scenario:full-thrust
        blue: click Join
        red: /fleet add design:Harrier
        blue: /fleet add design:Harrier name:All
        red: /game start
        red: /ready
        blue: /ready
        red: /orders"""
    )
    assert "will fire without asking" in (await table.do("red: click Fire without asking")).to("red").text


async def test_every_order_is_refused_before_the_start(table):
    await table.do("red: /game new scenario:first-contact")
    typed = ("Valiant S1", "Valiant P2+4", "all stop", "Valiant fire at Raider", "suggest")
    for command in (
        *(f"/orders text:{text}" for text in typed),
        "/fire ship:Valiant weapon:beam target:Raider",
        "/arm ship:Valiant weapon:bobbler",
        "/bobbler self ship:Valiant turns:2",
        "/mad charge ship:Valiant",
    ):
        assert "has not started" in await table.refused(f"red: {command}")


async def test_a_missed_deadline_keeps_a_ship_on_the_table(table):
    await table.do(
        """red: /game new scenario:full-thrust
        blue: click Join
        red: /fleet add design:Maul
        blue: /fleet add design:Maul name:Other
        red: /game start
        red: /orders text:Maul at 58,4 course 3 speed 8
        red: /ready
        blue: /ready
        red: /ready
        blue: /orders text:Other -4
        blue: /ready
        blue: /ready"""
    )
    said = (await table.do("wait 49h")).public.text
    assert "Turn 2 of 12: movement" in said
    assert "leaves the table" not in said
    assert "Maul: hull" in (await table.do("red: /game status")).text
