"""Write the pages of `docs/` that come from the rule cards and the command tree. `make docs` runs this."""

import asyncio
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from discord.app_commands import Command, CommandTree, Parameter

from bot.lookups.rules.display import ruling_text
from bot.lookups.rules.library import library
from bot.table.table import open_table

DOCS = Path(__file__).resolve().parents[1] / "docs"


def rulings() -> Iterator[str]:
    yield "# Rulings, and what is left to the players\n"
    yield "A *ruling* is our reading where a text is garbled, silent or ambiguous. A *house rule* is something that we"
    yield "had to make up. Neither is the author's. `make docs` writes this page from the cards that `/rule` shows."
    for game, entries in groupby(library().values(), key=lambda entry: entry.game):
        cards = [entry.card for entry in entries]
        yield f"\n## {game}"
        for card in cards:
            if card.rulings:
                yield f"\n### {card.title}\n"
                yield from (f"- {ruling_text(ruling)}" for ruling in card.rulings)
        if left := [card for card in cards if card.enforced != "bot"]:
            yield "\n### Left to the players\n"
            yield from (f"- **{card.title}**: {card.left_to_players or 'All of it.'}" for card in left)


def _option(option: Parameter) -> str:
    limits = ""
    if option.choices:
        limits = f" ({', '.join(f'`{choice.name}`' for choice in option.choices)})"
    elif option.type.name == "integer" and option.max_value is not None:
        limits = f" ({option.min_value:,} to {option.max_value:,})"
    return f"`{option.display_name}`: {option.description}{limits}"


def _row(command: Command[Any, ..., Any]) -> str:
    names = (f"{o.display_name}:" if o.required else f"[{o.display_name}:]" for o in command.parameters)
    cells = [
        f"`{' '.join([f'/{command.qualified_name}', *names])}`",
        command.description,
        "<br>".join(map(_option, command.parameters)),
    ]
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def commands(tree: CommandTree[Any]) -> Iterator[str]:
    anywhere = [
        f"`/{top.name}`" for top in tree.get_commands() if top.allowed_installs and top.allowed_installs.user
    ]
    yield "# Commands\n"
    yield "`[x:]` is optional. `make docs` writes this page from the commands that the bot gives to Discord.\n"
    yield "Every command works in a server that has the bot, and in a direct message with it. These also work in group"
    yield f"DMs and in other servers, for anyone who adds the app to their own account: {', '.join(anywhere)}."
    every = [command for command in tree.walk_commands() if isinstance(command, Command)]
    for group in dict.fromkeys([None, *(command.root_parent for command in every)]):
        yield f"\n## /{group.name}\n\n{group.description}.\n" if group else "\n## Single commands\n"
        yield "| Command | Does | Options |\n|---|---|---|"
        yield from (_row(command) for command in every if command.root_parent is group)


def pages(tree: CommandTree[Any]) -> dict[str, str]:
    return {"rulings.md": "\n".join(rulings()) + "\n", "commands.md": "\n".join(commands(tree)) + "\n"}


async def main() -> None:
    with TemporaryDirectory() as scratch:
        async with open_table(Path(scratch, "table.db")) as table:
            for name, text in pages(table.world.bot.tree).items():
                (DOCS / name).write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    asyncio.run(main())
