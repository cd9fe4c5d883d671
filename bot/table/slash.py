"""A slash command as it is typed, read as the Discord client would read it."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from discord import AppCommandOptionType as Kind

from bot.engine.refusals import Unreadable
from bot.engine.text import fold, listing, plain, quote

Spec = dict[str, Any]

_YES_AND_NO = {"true": True, "yes": True, "false": False, "no": False}


def read_command(typed: str, commands: Iterable[Spec]) -> tuple[str, dict[str, Spec], dict[str, str]]:
    """The command's full name, its options, and the text given for each."""
    path: list[str] = []
    choices, rest = {command["name"]: command for command in commands}, typed.removeprefix("/")
    while True:
        word, _, rest = rest.strip().partition(" ")
        if word.lower() not in choices:
            raise Unreadable(
                f"There is no command {quote('/' + ' '.join([*path, word]))}. Try {listing(choices, 'or')}."
            )
        path.append(word.lower())
        choices = {option["name"]: option for option in choices[path[-1]].get("options") or ()}
        if not any(option["type"] <= Kind.subcommand_group.value for option in choices.values()):
            return " ".join(path), choices, _read_options(rest, choices, " ".join(path))


def _read_options(typed: str, options: dict[str, Spec], command: str) -> dict[str, str]:
    # A value runs up to the next option's name. A lower-case `word:value` is taken for a mistaken one.
    names = "|".join(map(re.escape, options)) or "(?!)"
    before, *pairs = re.split(rf"(?:^|\s+)((?i:{names})(?=:)|[a-z_]+(?=:[^\s/])):", typed.strip())
    given = [(name.lower(), value.strip()) for name, value in zip(pairs[::2], pairs[1::2], strict=True)]
    if unknown := before or next((name for name, _ in given if name not in options), ""):
        raise Unreadable(f"/{command} has no option {quote(unknown)}. It takes {listing(options) or 'none'}.")
    if len(dict(given)) < len(given):
        raise Unreadable(f"An option of /{command} is given twice. Give each once.")
    return {name: value for name, value in given if value}


def read_value(option: Spec, text: str, user: Callable[[str], object], folder: Path) -> object:
    for choice in option.get("choices") or ():
        if fold(text) in (fold(choice["name"]), fold(str(choice["value"]))):
            return choice["value"]
    kind = Kind(option["type"])
    try:
        match kind:
            case Kind.integer:
                return int(plain(text))
            case Kind.boolean:
                return _YES_AND_NO[text.lower()]
            case Kind.user:
                return user(text.removeprefix("@"))
            case Kind.attachment:
                path = Path(text.removeprefix("@").strip('"'))  # Windows copies a path in quotes
                return path.name, (path if path.exists() else folder / path).read_bytes()
    except (ValueError, KeyError, OSError):
        wanted = {Kind.integer: "a whole number", Kind.boolean: "True or False"}.get(
            kind, "a file that exists"
        )
        raise Unreadable(f"The option `{option['name']}` takes {wanted}, not {quote(text)}.") from None
    return text
