"""A release's corpus: positions of one game, what was done in each, and the changes that it made to the state.

position   about, state (as stored), version, seed, counter, decision, cases, pages
case       seat, source, steps (class name and JSON, as the history stores them), press (if a control gave them),
           and either refused (the refusal's class) or changes and counter
page       seat, page, is_first (it showed what the first page did), choices (label and order, of its own)
"""

import json
import lzma
import tomllib
from pathlib import Path
from unittest.mock import patch

from bot.engine.panels import Button, Menu

RELEASES = Path(__file__).with_name("releases")
VERSION = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"][
    "version"
]


def kept_in(folder, ending):
    """The names of the files that releases have kept there."""
    return sorted(file.name.removesuffix(ending) for file in folder.glob(f"*{ending}"))


def undrawn():
    """No picture is kept, so a recording draws none."""
    return patch("cogs.presenting.draw", lambda picture: picture.model_dump_json().encode())


def read(name):
    return json.loads(lzma.decompress((RELEASES / f"{name}.json.xz").read_bytes()))


def keep(file, data):
    """Never over what a release has kept already."""
    with file.open("xb") as kept:
        kept.write(lzma.compress(data, preset=9 | lzma.PRESET_EXTREME))


def unpack(name, database):
    database.write_bytes(lzma.decompress((RELEASES / f"{name}.sqlite.xz").read_bytes()))
    return database


def write(name, positions):
    keep(RELEASES / f"{name}.json.xz", json.dumps(positions, ensure_ascii=False).encode())


def differences(old, new, path=()):
    """The path and both values of each part that differs."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        parts = [(key, old[key], new[key]) for key in old]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        parts = zip(range(len(old)), old, new, strict=True)
    else:
        yield path, old, new
        return
    for key, was, now in parts:
        yield from differences(was, now, (*path, key))


def changed(stored, changes):
    """A stored state with a case's changes made."""
    state = json.loads(stored)
    for (*path, last), value in changes:
        part = state
        for key in path:
            part = part[key]
        part[last] = value
    return json.dumps(state)


def choices(panel):
    """The label and the press of each button and menu entry."""
    for row in panel.rows:
        if isinstance(row, Menu):
            yield from ((entry.label, entry.press) for entry in row.entries)
        else:
            yield from (
                (item.label, item.press) for item in row if isinstance(item, Button) and not item.disabled
            )
