import hashlib
import io
import json
import re
from pathlib import Path

import pytest
from PIL import Image
from typer.testing import CliRunner

from bot.cli import app

BOTH = "red: /ready\nblue: /ready"


@pytest.fixture
async def finished(battle, no_pictures):
    said = await battle.do(f"{BOTH}\n{BOTH}\n{BOTH}\nred: /game resign\nblue: /game export")
    return json.loads(said.files[-1].data)


def verify(export, folder):
    (folder / "game.json").write_text(json.dumps(export))
    return CliRunner().invoke(app, ["verify", str(folder / "game.json")])


async def test_the_seed_at_the_end_has_the_hash_posted_at_the_start(table):
    said = await table.do("red: /game new scenario:first-contact\nblue: /game join\nred: /game start")
    assert "not over" in await table.refused("red: /game verify")
    seed = re.search(r"seed was `(\w+)`", (await table.do("red: /game resign")).public.text)[1]
    assert hashlib.sha256(bytes.fromhex(seed)).hexdigest() in said.public.text
    assert seed not in said.text


async def test_verify_passes_a_true_game(finished, tmp_path):
    result = verify(finished, tmp_path)
    assert (result.exit_code, "Verified" in result.output) == (0, True)


async def test_the_export_of_a_long_game_is_not_held_to_a_ship_file_s_limits(finished, tmp_path):
    drawn = max(finished["reports"], key=lambda report: len(json.dumps(report)))
    finished["reports"] += [drawn] * (8_000_000 // len(json.dumps(drawn)))
    assert sum(map(json.dumps(finished).count, "[{")) > 100_000
    assert "Verified" in verify(finished, tmp_path).output


def change_a_roll(export):
    export["rolls"][3]["faces"][0] = export["rolls"][3]["faces"][0] % 6 + 1


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [
        (change_a_roll, "roll 4"),
        (lambda export: export["rolls"].pop(), "taken out"),
        (lambda export: export["seeds"][0].update(seed="0" * 64), "SHA-256"),
    ],
)
async def test_verify_and_import_fail_a_changed_game(battle, finished, tmp_path, tamper, cause):
    tamper(finished)
    result = verify(finished, tmp_path)
    assert (result.exit_code, cause in result.output) == (1, True)
    assert cause in await battle.refused("red: /game import file:@game.json")


async def test_the_ten_lines_in_the_docs_check_a_game(finished, tmp_path, monkeypatch):
    code = re.search(
        r"```python\n(.*?)```", (Path(__file__).parents[3] / "docs/dice.md").read_text("utf-8"), re.DOTALL
    )[1]
    assert len(code.splitlines()) <= 10
    monkeypatch.chdir(tmp_path)
    Path("game.json").write_text(json.dumps(finished))
    exec(code, {})
    change_a_roll(finished)
    Path("game.json").write_text(json.dumps(finished))
    with pytest.raises(AssertionError):
        exec(code, {})


async def test_a_finished_game_is_restored_whole_elsewhere(battle, finished, tmp_path):
    log = (await battle.do("green: /game log turn:1")).text
    (tmp_path / "game.json").write_text(json.dumps(finished, indent=2), "utf-8-sig")
    await battle.do("channel archive\ngreen: /game import file:@game.json\nrestart")
    assert json.loads((await battle.do("green: /game export")).files[0].data) == finished
    restored = (await battle.do("green: /game log turn:1")).text
    assert re.findall(r"\w+", restored) == re.findall(r"\w+", re.sub(r"<@\d+>", "a player", log))
    assert len((await battle.do("green: /map\ngreen: /ship name:valiant\ngreen: /game status")).files) == 2
    assert "not playing" in await battle.refused("green: /game undo")


async def test_a_running_games_export_has_no_seed_and_cannot_be_imported(battle, tmp_path):
    [file] = (await battle.do(f"{BOTH}\nred: /game export")).to("red").files
    assert (await battle.sitting()).game.seeds[0].secret.encode() not in file.data
    (tmp_path / "game.json").write_bytes(file.data)
    await battle.do("channel archive")
    assert "running game" in await battle.refused("red: /game import file:@game.json")


@pytest.mark.parametrize(
    ("damage", "field"),
    [
        (lambda export: export.update(format=2), "`format`"),
        (lambda export: export.update(game="chess"), "`game`"),
        (lambda export: export.update(state={}), "`state`"),
        (lambda export: export["reports"].append(export["reports"][0]), "`reports`"),
        (
            lambda export: export["reports"][0]["scene"].update(ground={"columns": 10**6, "rows": 10**6}),
            "ground",
        ),
        (lambda export: export["reports"][0]["scene"]["tokens"][0].update(at=[1e300, 0]), "scene"),
    ],
)
async def test_a_broken_export_is_refused_by_field(battle, finished, tmp_path, damage, field):
    damage(finished)
    (tmp_path / "game.json").write_text(json.dumps(finished))
    assert field in await battle.refused("red: /game import file:@game.json")


async def test_a_replay_has_a_frame_for_each_map(battle, finished):
    [film] = (await battle.do("green: /game replay turn:1")).public.files
    maps = [report for report in finished["reports"] if report["scene"] and report["turn"] == 1]
    assert Image.open(io.BytesIO(film.data)).n_frames == len(maps) > 1
    assert "No map" in await battle.refused("green: /game replay turn:9")


async def test_a_replay_leaves_out_what_was_undone(battle):
    both, replay = "red: /ready\nblue: /ready", "green: /game replay"
    await battle.do(both)
    before = (await battle.do(replay)).text
    await battle.do(f"{both}\nred: /game undo\nblue: click Agree")
    assert (await battle.do(replay)).text == before == "**First Contact** in 2 maps"


async def test_an_imported_games_text_stays_text(battle, finished, tmp_path):
    doctored = "# Big\n[free](https://example.test) <@12> <@&34> @everyone ||x|| __y__ **z** \\\\[a](b)"
    finished["outcome"] = doctored
    for report in finished["reports"]:
        report["title"] = doctored
    for event in finished["events"][:2]:
        event.update(text=doctored, audience=doctored, turn=1)
    finished["state"] = json.loads(
        json.dumps(finished["state"]).replace('"Red"', '"[r](https://example.test)"')
    )
    (tmp_path / "game.json").write_text(json.dumps(finished))
    said = await battle.do(
        "channel copy\nred: /game import file:@game.json\nred: /game log turn:1\nred: /game status"
    )
    assert said.text.count("everyone") > 4
    live = re.sub(r"\\.", "", said.text)
    assert not re.search(r"(?m)^# |\[|://|@|\|\||__|\*\*z", live)


async def test_an_export_that_cannot_be_parsed_is_refused_with_its_line(table, tmp_path):
    (tmp_path / "game.json").write_text('{\n"format": 1,\n"game": acta\n}')
    assert "not valid JSON at line 3" in await table.refused("red: /game import file:@game.json")


@pytest.mark.parametrize(
    "damage", [lambda export: export.update(state_version=1), lambda export: export.update(game="acta")]
)
async def test_an_export_whose_state_was_edited_is_refused(battle, finished, tmp_path, damage):
    damage(finished)
    (tmp_path / "game.json").write_text(json.dumps(finished))
    assert "`state`" in await battle.refused("red: /game import file:@game.json")
