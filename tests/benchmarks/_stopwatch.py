"""The local table with a stopwatch: it plays scripts and walks panels, and notes the CPU time of each step."""

import gc
import re
import time
import types
from collections import Counter, deque
from contextlib import asynccontextmanager, nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch

import simcord

from bot.referee.messages.controls import Used
from bot.referee.messages.message import Route
from bot.table.layouts import OpenForm, buttons_of, controls_of, text_of
from bot.table.slash import read_command
from bot.table.table import open_table
from cogs.presenting import unnumbered
from tests.harness import CheckedTable

ANSWERS = ("click Agree", "click Refuse", "click Confirm")  # these are named after what they answer
FIRST, SHIPS_WALKED = "first", 4
LINKS, FORMS = (Route.PRESS, Route.DRAFT), (Route.OPEN_FORM, Route.DRAFT_FORM)


class Stopwatch(CheckedTable):
    def __init__(self, table, profiling):
        super().__init__(table)
        self.profiling = profiling  # a step's name -> a context to run it in
        self.times = {}  # seconds by step. Of steps with one name, the slowest
        self.covered = set()  # commands, autocompletes and routes
        self.names = {}  # for the blanks in scripts
        self.stage = ""  # goes before a step's name
        self._settle, self._spent = self.world.env._settle_internal, 0

    @types.coroutine
    def settle(self, **options):
        """simcord's wait for all that an interaction causes, less the time that it takes to look."""
        waiting, began = self._settle(**options, idle=0.01), time.process_time()
        while True:
            looked = time.thread_time()
            try:
                awaited = waiting.send(None)
            except StopIteration:
                break
            finally:
                began += time.thread_time() - looked
            yield awaited
        self._spent += time.process_time() - began

    async def timed(self, name, step):
        name, self._spent = f"{self.stage}{name}", 0
        gc.freeze()  # A step pays for its own garbage, and not for a sweep of the simulator's.
        with self.profiling(name):
            result = await step
        self.times[name] = max(self._spent, self.times.get(name, 0))
        return result

    async def play(self, script):
        """Lines as in a table script. One that starts with `!` must be refused, and any other must not."""
        name, said = "", None
        for line in filter(None, map(str.strip, script.splitlines())):
            before, name = name, re.sub(r"^!?[\w{}]+: ", "", line)
            if name in ANSWERS or name.startswith("submit"):
                name = f"{before.partition(':')[0]}, {name}"
            filled = line.removeprefix("!").format_map(self.names)
            if line.startswith("channel"):
                await self.do(filled)
                continue
            if ": /" in line:
                await self._complete_all(*filled.split(": ", 1))
            said = await self.step(name, filled, refused=line.startswith("!"))
        return said

    async def step(self, name, line, *, refused=False):
        said = await self.timed(name, self.attempt(line))
        assert any(message.text.startswith("⚠️") for message in said) == refused, f"{line}\n{said.text}"
        return said

    async def _complete_all(self, user, typed):
        """Every option that has an autocomplete, with a letter typed and the others filled in."""
        command, options, given = read_command(typed, self.world.env.backend.commands[None].values())
        self.covered.add(f"/{command}")
        texts = {key: value for key, value in given.items() if options[key].get("autocomplete")}
        for option in options:
            name = f"autocomplete /{command} {option}"
            if options[option].get("autocomplete") and self.stage + name not in self.times:
                others = {key: value for key, value in texts.items() if key != option}
                await self.timed(
                    name, self.complete(user, command, option, given.get(option, "e")[0], **others)
                )
                self.covered.add(name)

    def newest_file(self, said, name):
        """Keep it, for `@name`."""
        (self.table.folder / name).write_bytes(said.files[-1].data)

    async def walk(self, command):
        """From the panel that red's command opens: each kind of page, with its forms and one order on it."""
        panel = await self._open(command)
        first, opened, ways = panel.components, Counter(), {FIRST: None}
        kinds, links = {FIRST: _doings(panel)}, deque(_choices(panel))
        while links:  # Looking comes first, as an order changes what the other pages offer.
            kind, page, way = links.popleft()
            if (
                kind == "page"
                and page != FIRST
                and opened[page] < (SHIPS_WALKED if way.shown is first else 1)
            ):
                opened[page] += 1
                await self._use(f"page {page}", panel, way)
                ways.setdefault(page, way)
                kinds.setdefault(page, _doings(panel))
                links += _choices(panel)
        assert opened or kinds[FIRST], f"{self.stage}{command} offers nothing"
        done = set()
        for page, way in reversed(ways.items()):
            for kind in [kind for kind in kinds[page] if kind not in done]:
                if way:
                    await self._use(f"page {page}", panel, way)
                else:
                    panel = await self._open(command)
                if found := next((choice for each, _, choice in _choices(panel) if each == kind), None):
                    await self._use(f"page {page}: {kind}", panel, found)
                    done |= {kind} - {"order", "tick"}  # a form may be on many pages

    async def _open(self, command):
        await self.play(f"red: {command}")
        return next(message for message in self.table._visible("red") if message.is_ephemeral)

    async def _use(self, name, panel, way):
        red, handle = self.world.member("red"), simcord.ResponseMessage(self.world.env, panel)
        panel.components = way.shown
        if way.value:
            result = await self._accepted(name, red.select(handle, [way.value], custom_id=way.id))
        else:
            result = await self._accepted(name, red.click(handle, custom_id=way.id))
        if result.modal:
            await self._accepted(f"{name}, sent", red.submit_modal(result, _one_change(OpenForm(result))))

    async def _accepted(self, name, step):
        """Asking for a risky order to be confirmed is no refusal."""
        result = await self.timed(name, step)
        answer = result.response and result.response._message
        self.table.news()  # or the next line of a script would be blamed for it
        assert not self.table.inspector.faults()
        if answer and text_of(answer).startswith("⚠️"):
            assert "Confirm" in buttons_of(answer), f"{self.stage}{name}\n{text_of(answer)}"
        return result


class Way(NamedTuple):
    """To use a control, after its message has moved on."""

    shown: list
    id: str
    value: str = ""


def _choices(message):
    """What each control or menu entry does, the kind of page that it leads to, and its `Way`."""
    for control in controls_of(message):
        way, entries = Way(message.components, control["custom_id"]), control.get("options", ())
        route = Route(unnumbered(way.id).partition("|")[0])
        if route in FORMS:
            yield f"form {re.sub(r'[0-9]+', '9', control['label'])}", "", way
        elif route is Route.TICKED:
            yield "tick", "", way._replace(value=entries[0]["value"])
        elif route in LINKS and not control.get("disabled"):
            for value in (
                [entry["value"] for entry in entries if not entry.get("default")] if entries else [""]
            ):
                flag, page, order = (value or way.id).split("|")[-3:]
                if flag != "r":
                    kind = re.sub("[0-9]+", "9", page) or FIRST
                    yield "order" if order else "page", kind, way._replace(value=value)


def _doings(message):
    return list(dict.fromkeys(kind for kind, *_ in _choices(message) if kind != "page"))


def _one_change(form):
    """Its choices may clash, so only the first field changes. A required one names ships: all are ticked."""
    menus = [field for field in form.fields.values() if "options" in field]
    for field in menus:
        if field.get("required") and field.get("max_values", 1) > 1:
            form._set(field, [option["value"] for option in field["options"]])
    for field in [field for field in menus if not field.get("required")][:1]:
        others = [option["value"] for option in field["options"] if not option.get("default")]
        if others:
            form._set(field, [others[len(others) // 2]])
    return form.answers


@asynccontextmanager
async def open_stopwatch(seed, profiling=lambda _: nullcontext()):
    with TemporaryDirectory() as folder:
        async with open_table(Path(folder, "table.db"), seed) as table:
            table.folder, watch = Path(folder), Stopwatch(table, profiling)
            presses = table.world.bot.extensions["cogs.presses"]
            with (
                patch.object(table.world.env, "_settle_internal", watch.settle),
                patch.object(presses, "route", wraps=presses.route) as routed,
            ):
                yield watch
            watch.covered |= {Used.read(call.args[2], "").route for call in routed.call_args_list}
    gc.unfreeze()
    gc.collect()
