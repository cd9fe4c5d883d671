"""`fleetref table --script`: reading a script, playing it and printing what happens."""

import json
import re
from collections import Counter
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.engine.refusals import Unreadable
from bot.table.table import Seen, Table, open_table

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_TIME = r"(\d{1,4}(?:\.\d+)?) ?([smhdw])[a-z]*"
_STEP = re.compile(
    rf"(?P<user>[^:]{{1,32}}?)\s*:\s*(?P<act>/\S.*|(?:click|choose|submit)\s.+|submit|scroll\s[0-9]{{1,4}})"
    rf"|wait\s+{_TIME}|(?P<restart>restart)(?:\s+after\s+{_TIME})?|channel\s+#?(?P<channel>\S.{{0,99}})",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Step:
    line: int
    text: str
    play: Callable[[Table], Awaitable[list[Seen]]]


def read_script(data: bytes) -> list[Step]:
    """All of it, before any is played."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable("The script is not UTF-8 text. Save it as UTF-8.") from None
    lines = enumerate(map(str.strip, re.split(r"\r\n|\r|\n", text)), 1)
    return [_step(number, line) for number, line in lines if line and not line.startswith("#")]


def _step(number: int, line: str) -> Step:
    step = _STEP.fullmatch(re.sub(r"\s", " ", line))
    if step is None:
        raise Unreadable(
            f"Line {number} is not a step: {line[:80]}\nA step is `NAME: /command`, `NAME: click LABEL`, "
            "`NAME: choose ENTRY`, `NAME: submit TEXT`, `wait 25h`, `restart` or `channel NAME`."
        )
    time = re.search(_TIME, line.lower())
    seconds = float(time[1]) * _SECONDS[time[2]] if time else 0

    async def play(table: Table) -> list[Seen]:
        if step["user"]:
            return await table.act(step["user"], step["act"])
        if step["channel"]:
            try:
                await table.go_to(step["channel"].lower())
            except Unreadable as refusal:
                return [Seen(None, f"⚠️ {refusal}")]
        elif step["restart"]:
            await table.world.restart(seconds)
        else:
            await table.world.env.advance_time(seconds)
        return table.news()

    return Step(number, line, play)


class Printer:
    def __init__(self, table: Table, out: Path, write: Callable[[str], None], *, as_json: bool) -> None:
        self._table, self._out, self._write, self._as_json = table, out, write, as_json
        self._numbers: Counter[str] = Counter()

    def step(self, step: Step, messages: list[Seen]) -> None:
        if not self._as_json:
            self._write(f"> {step.text}")
        for seen in messages:
            files = [str(self._save(file.name, file.data)) for file in seen.files]
            if self._as_json:
                fields = {"line": step.line, "to": seen.to, "text": seen.text, "files": files}
                self._write(
                    json.dumps(fields | {"buttons": seen.buttons, "menus": seen.menus, "pings": seen.pings})
                )
            else:
                self._write("\n".join(self._lines(seen, files)) + "\n")

    def _lines(self, seen: Seen, files: list[str]) -> Iterator[str]:
        text = self._table.with_names(seen.text)
        yield f"(to {seen.to}) {text}" if seen.to else text
        yield from (f"  file: {file}" for file in files)
        yield from (f"  menu: {' | '.join(menu)}" for menu in seen.menus)
        if seen.buttons:
            yield "  " + " ".join(f"[{label}]" for label in seen.buttons)

    def _save(self, name: str, data: bytes) -> Path:
        """Never over a file of an earlier run."""
        self._out.mkdir(parents=True, exist_ok=True)
        while True:
            self._numbers[name] += 1
            path = self._out / f"{Path(name).stem}-{self._numbers[name]}{Path(name).suffix}"
            if not path.exists():
                path.write_bytes(data)
                return path


async def run_script(
    data: bytes,
    folder: Path,
    db: Path | None,
    out: Path,
    seed: int | None,
    write: Callable[[str], None],
    *,
    as_json: bool,
) -> list[str]:
    """Returns the bot's faults."""
    steps, faults = read_script(data), []
    with TemporaryDirectory() as scratch:
        async with open_table(db or Path(scratch, "table.db"), seed) as table:
            table.folder, printer = folder, Printer(table, out, write, as_json=as_json)
            unposted = table.news()
            await table.world.repost_prompts()
            table.news()  # no step caused those
            for step in steps:
                printer.step(step, [*unposted, *await step.play(table)])
                unposted = []
                faults += [f"Line {step.line}: {fault}" for fault in table.inspector.faults()]
    return faults
