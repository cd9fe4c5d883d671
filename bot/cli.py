"""The `fleetref` command. Each subcommand imports only what it needs: `run` never loads the table."""

# ruff: noqa: PLC0415

import asyncio
import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from bot.engine.refusals import Refusal
from bot.settings import DATA, Settings
from bot.store.files import StorageError, back_up

if TYPE_CHECKING:
    from bot.referee.selfplay import Player

app = typer.Typer(
    help="Fleet Referee: a Discord bot that referees starship wargames by post.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)

Database = Annotated[Path | None, typer.Option("--db", help="The database, instead of FLEETREF_DB.")]


def _fail(text: str) -> NoReturn:
    typer.echo(text, err=True)
    raise typer.Exit(1)


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except (Refusal, StorageError, OSError) as error:
        _fail(str(error))


@app.command()
def run(db: Database = None) -> None:
    """Connect to Discord. DISCORD_TOKEN comes from the environment or .env."""
    import discord

    from bot.hosting import serve

    settings = Settings()
    if settings.discord_token is None:
        _fail(
            "DISCORD_TOKEN is not set. Put the bot's token in .env, or try `fleetref table`, which needs none."
        )
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with _one_line_errors():
        try:
            asyncio.run(serve(settings.discord_token.get_secret_value(), db or settings.database))
        except discord.LoginFailure:
            _fail("Discord rejected DISCORD_TOKEN. Copy it again from the Bot page of your application.")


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


@app.command()
def selfplay(
    scenario: Annotated[str, typer.Option(help="A ready-made scenario.")],
    games: Annotated[int, typer.Option(min=1)] = 10,
    seed: Annotated[int, typer.Option(help="The first game's; each later game has the next.")] = 0,
    players: Annotated[
        Players, typer.Option(help="mixed is the computer against random.")
    ] = Players.computer,
    options: Annotated[str, typer.Option(help="As in /game new.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="End with a line of JSON.")] = False,
) -> None:
    """Play whole games in memory, looking for errors and dead ends."""
    from bot.referee.lobby import scenario_named
    from bot.referee.match import Match
    from bot.referee.selfplay import Tally, play_game

    with _one_line_errors():
        chosen = scenario_named(scenario).with_options(options)
        Match(chosen).start()
    kinds: list[Player] = [kind for kind in ("computer", "random") if players in (kind, Players.mixed)]
    tally = Tally(games)
    with typer.progressbar(range(seed, seed + games), label=chosen.title, file=sys.stderr) as seeds:
        for number in seeds:
            try:
                tally.played.append(play_game(chosen, kinds, number))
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
        back_up(db or Settings().database, file)
    typer.echo(f"Backed up to {file}")


@app.command()
def verify(file: Path) -> None:
    """Recompute every roll of an exported game from its revealed seed."""
    from bot.referee import audit

    with _one_line_errors():
        typer.echo(audit.verify(audit.read_export(file.name, file.read_bytes())))
