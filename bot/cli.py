"""The `fleetref` command. Each subcommand imports only what it needs: `run` never loads the table."""

# ruff: noqa: PLC0415

import asyncio
import io
import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from bot.engine.refusals import Refusal
from bot.engine.text import counted, find
from bot.settings import DATA, HostingError, read_settings
from bot.store import files
from bot.store.files import StorageError
from bot.store.people import SMALLEST_ID

if TYPE_CHECKING:
    from bot.referee.selfplay.games import Player

app = typer.Typer(
    help="Fleet Referee: a Discord bot that referees starship wargames by post.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Database = Annotated[Path | None, typer.Option("--db", help="The database, instead of FLEETREF_DB.")]


@app.callback()
def _write_utf_8() -> None:
    # On Windows, a pipe or a file otherwise gets a code page, which lacks the reports' symbols.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def _fail(text: str) -> NoReturn:
    typer.echo(text, err=True)
    raise typer.Exit(1)


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except (Refusal, StorageError, HostingError, OSError) as error:
        _fail(str(error))


@app.command()
def run(db: Database = None) -> None:
    """Connect to Discord. DISCORD_TOKEN comes from the environment or .env."""
    with _one_line_errors():
        settings = read_settings()
        token = settings.token()
        from bot.hosting import serve, start_logging

        start_logging()
        asyncio.run(serve(token, db or settings.database))


@app.command()
def check() -> None:
    """Test DISCORD_TOKEN and the application's settings, and say what to change."""
    with _one_line_errors():
        token = read_settings().token()
        from bot import hosting

        lines, is_ready = asyncio.run(hosting.check(token))
    typer.echo("\n".join(lines))
    raise typer.Exit(not is_ready)


@app.command()
def table(
    script: Annotated[
        Path | None, typer.Option(help="Play these steps; - is standard input.", allow_dash=True)
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each message as a line of JSON.")] = False,
    db: Annotated[
        Path | None, typer.Option(help="Keep the games here. A script otherwise keeps none.")
    ] = None,
    out: Annotated[Path, typer.Option(help="Where a script's pictures and files go.")] = Path("out"),
    seed: Annotated[int | None, typer.Option(help="Roll the same dice every time.")] = None,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="The browser table's port.")] = None,
) -> None:
    """The same bot with no token: in the browser, or from a script."""
    if find_spec("simcord") is None:
        _fail("The table is not installed. Install fleetref again with the extra `table`.")
    from bot.table.browser import serve
    from bot.table.script import run_script

    with _one_line_errors():
        if script is None:
            with suppress(KeyboardInterrupt):
                asyncio.run(serve(db or DATA / "table.db", seed, port, typer.echo))
            return
        data = sys.stdin.buffer.read() if str(script) == "-" else script.read_bytes()
        faults = asyncio.run(run_script(data, script.parent, db, out, seed, typer.echo, as_json=as_json))
    if faults:
        _fail("\n".join(faults))


class Players(StrEnum):
    computer = "computer"
    random = "random"
    mixed = "mixed"
    ready = "ready"
    mixed_ready = "mixed-ready"


@app.command()
def selfplay(
    scenario: Annotated[str, typer.Option(help="A ready-made scenario.")] = "",
    campaign: Annotated[
        str,
        typer.Option(help="Instead, campaigns of this game on a star map: fullthrust, starfleet or acta."),
    ] = "",
    games: Annotated[int, typer.Option(min=1)] = 10,
    seed: Annotated[int, typer.Option(help="The first game's; each later game has the next.")] = 0,
    players: Annotated[
        Players,
        typer.Option(help="ready presses only Ready. mixed and mixed-ready face the computer."),
    ] = Players.computer,
    options: Annotated[str, typer.Option(help="As in /game new.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="End with a line of JSON.")] = False,
) -> None:
    """Play whole games in memory, checking defaults, forecasts and reports as they go."""
    from bot.games.registry import RULESETS
    from bot.referee.commands.battle.lobby import scenario_named
    from bot.referee.selfplay.campaigns import Campaign, CampaignTally, play_campaign
    from bot.referee.selfplay.games import Tally, play_game
    from bot.referee.selfplay.match import Match

    with _one_line_errors():
        if bool(scenario) == bool(campaign):
            raise Refusal("Give either --scenario or --campaign.")
        if campaign:
            rules = find(campaign, RULESETS, "game")
            Campaign(rules.id, 2, seed, options)
        else:
            chosen = scenario_named(scenario).with_options(options)
            Match(chosen).start()
    pairs: dict[Players, list[Player]] = {
        Players.computer: ["computer"],
        Players.random: ["random"],
        Players.ready: ["ready"],
        Players.mixed: ["computer", "random"],
        Players.mixed_ready: ["computer", "ready"],
    }
    tally, title = (CampaignTally(games), rules.title) if campaign else (Tally(games), chosen.title)
    with typer.progressbar(range(seed, seed + games), label=title, file=sys.stderr) as seeds:
        for number in seeds:
            try:
                if isinstance(tally, CampaignTally):
                    tally.counts.update(play_campaign(rules.id, pairs[players], number, options))
                else:
                    tally.played.append(play_game(chosen, pairs[players], number))
            except Exception as error:  # noqa: BLE001 - reported with its seed, and the other games go on
                tally.failures[number] = f"{type(error).__name__}: {error}"
    for number, failure in tally.failures.items():
        typer.echo(f"Failed with --seed {number} --games 1 --players {players}: {failure}", err=True)
    figures = tally.figures()
    typer.echo(json.dumps(figures) if as_json else "\n".join(f"{k}: {v}" for k, v in figures.items()))
    raise typer.Exit(bool(tally.failures))


@app.command()
def backup(file: Path, db: Database = None) -> None:
    """Write a consistent copy of the database to a new FILE. The bot may go on running."""
    with _one_line_errors():
        files.back_up(db or read_settings().database, file)
    typer.echo(f"Backed up to {file}")


@app.command()
def restore(file: Path, db: Database = None) -> None:
    """Put the backup FILE in the database's place, keeping the old one. The bot must be stopped."""
    with _one_line_errors():
        kept = files.restore(db or read_settings().database, file)
    typer.echo(f"Restored {file}" + (f". The database that it replaced is {kept}" if kept else ""))


@app.command()
def erase(
    user: Annotated[int | None, typer.Option(help="A person's Discord id.")] = None,
    server: Annotated[int | None, typer.Option(help="A server's Discord id.")] = None,
    db: Database = None,
) -> None:
    """Erase a person or a server for good, as `/privacy delete` does. The bot must be stopped."""
    from bot.hosting import open_referee
    from bot.referee.upkeep.erasure import erase_person, erase_server

    if (user is None) == (server is None):
        _fail("Give either --user ID or --server ID.")
    if not SMALLEST_ID <= (user or server or 0) < 2**63:
        _fail(
            "That is no Discord id, which has 17 to 19 digits. In Developer Mode, Discord's menus offer Copy ID."
        )

    async def erasing(path: Path) -> str:
        referee = await open_referee(path)
        try:
            if user:
                found = await erase_person(referee, user)
                where = counted(len(found.games), "game"), counted(len(found.campaigns), "campaign")
                return f"user {user} from {' and '.join(where)}"
            return f"server {server} with its {counted(await erase_server(referee, server or 0), 'game')}"
        finally:
            await referee.close()

    with _one_line_errors():
        path = db or read_settings().database
        files.check_exists(path)
        erased = asyncio.run(erasing(path))
        copies = ", ".join(map(str, files.copies_of(path)))
    typer.echo(f"Erased {erased}. Backups are not changed" + (f", nor are {copies}." if copies else "."))


@app.command()
def health(db: Database = None) -> None:
    """Succeed if the bot has been on Discord, and able to write, within the last two minutes."""
    with _one_line_errors():
        pulse = files.read_setting(db or read_settings().database, "pulse")
    if pulse is None or time.time() - pulse > 120:
        _fail("The bot is stopped, cannot reach Discord or cannot write its database. Its log says which.")
    typer.echo("Healthy")


@app.command()
def verify(file: Path) -> None:
    """Recompute every roll of an exported game from its revealed seed."""
    from bot.referee.records import exports

    with _one_line_errors():
        typer.echo(exports.verify(exports.read_export(file.name, file.read_bytes())))
