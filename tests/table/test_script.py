import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def play(script, *options, status=0):
        result = CliRunner().invoke(app, ["table", "--script", "-", "--json", *options], input=script)
        assert result.exit_code == status, result.output
        return [json.loads(line) for line in result.stdout.splitlines()] if status == 0 else result.stderr

    return play


def test_each_message_is_a_line_of_json(run):
    lines = run("# a comment\n\nred: /game new scenario:first-contact\nblue: click Join\nred: /map\n")
    assert [(line["line"], line["to"]) for line in lines] == [(3, None), (4, None), (5, "red")]
    assert "Join" in lines[0]["buttons"]
    assert lines[2]["files"] == [str(Path("out/map-1.png"))]
    assert Path("out/map-1.png").read_bytes().startswith(b"\x89PNG")


def test_a_script_is_read_as_windows_saves_it(run):
    script = "red: /board marines:2 dice:1 6\n"
    assert run(f"\ufeff\r\n  {script.upper().strip()} \r\n".encode())[0]["text"] == run(script)[0]["text"]


def test_output_is_utf_8_in_a_pipe_that_has_a_windows_code_page():
    result = CliRunner(charset="cp1252").invoke(app, ["table", "--script", "-"], input="red: /bored")
    assert "⚠️ There is no command" in result.stdout_bytes.decode()


def test_a_file_may_be_named_in_quotes(run, tmp_path):
    ship = tmp_path / "my ship.toml"
    ship.write_text('name = "Egg"\nmass = 20\nhull = 6\nthrust = 2')
    assert "**1 design** imported" in run(f'red: /fleet import file:@"{ship}"')[0]["text"]


@pytest.mark.parametrize(
    "step",
    [
        "/board marines:0",
        "/board marines:two",
        "/board marines:1 colour:red",
        "/board",
        "/bored",
        "/game",
        "click Nothing",
        "/fire ship:A weapon:MNA mode:gentle",
        "/fleet import file:@missing.json",
        "/board marines:1 marines:2",
    ],
)
def test_a_step_that_discord_would_not_send_is_a_private_refusal(run, step):
    [line] = run(f"red: {step}")
    assert (line["to"], line["text"][:2]) == ("red", "⚠️")


def test_an_unreadable_script_plays_nothing(run):
    assert "Line 2 is not a step" in run("red: /arm ship:A weapon:LNA\nhello", "--db", "t.db", status=1)
    assert not Path("t.db").exists()


def test_a_second_run_continues_the_first(run):
    run(
        "red: /game new scenario:first-contact\nblue: click Join\nblue: click Start\n"
        "red: /orders text:Valiant P1\nwait 30h",
        "--db",
        "t.db",
    )
    lines = run("blue: click Orders\nred: /orders\nwait 19h", "--db", "t.db")
    assert ["P1" in line["text"] for line in lines[:2]] == [False, True]
    assert any("deadline has passed" in line["text"] for line in lines)
    assert len({file for line in lines for file in line["files"]} & {"out/map-1.png"}) == 0


def test_a_seed_repeats_the_dice_and_each_game_has_its_own(run):
    script = "red: /board marines:30\nchannel other\nred: /board marines:30"
    first, again, other = (run(script, "--seed", seed) for seed in "112")
    assert first == again != other
    assert first[0]["text"] != first[1]["text"]


def test_an_error_in_the_bot_fails_the_run(run, monkeypatch):
    monkeypatch.setattr("bot.games.tracker.play.boarding.board", lambda *_: 1 / 0)
    assert "ZeroDivisionError" in run("red: /board marines:1", status=1)


def test_the_readmes_example_gives_what_it_shows(run):
    readme = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
    example = re.search(r"```text\n(.*?)```", readme, re.DOTALL)[1].splitlines()
    lines = run("\n".join(example), "--seed", "1")
    shown = [(number, line[2:]) for number, line in enumerate(example) if line.startswith("# ")]
    assert shown
    for number, text in shown:
        assert any(line["line"] == number and text in line["text"].replace("**", "") for line in lines), text
