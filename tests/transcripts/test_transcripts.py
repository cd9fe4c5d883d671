import re
from pathlib import Path

import pytest

from bot.table.table import open_table
from tests.harness import CheckedTable

HERE = Path(__file__).parent
READY_TO_THE_END = ("#ready ", "#press ")


def steps_with_checks(script):
    steps = []
    for line in map(str.strip, script.splitlines()):
        if line.startswith(("#=", "#!")):
            steps[-1][1].append((line[1] == "=", line[2:].strip()))
        elif line.startswith(READY_TO_THE_END) or (line and not line.startswith("#")):
            steps.append((line, []))
    return steps


def holds(check, said, users):
    reader, _, text = check.partition(": ")
    if check == "picture":
        return bool(said.files)
    if reader == "public" or reader in users:
        return text in said.to(None if reader == "public" else reader).text
    return check in said.text


async def ready_to_the_end(table, players, ready):
    """What the last Ready led to."""
    last = None
    while True:
        answers = [await table.attempt(f"{player}: {ready}") for player in players]
        if not (taken := [said for said in answers if "⚠️" not in said.text]):
            return last
        last = taken[-1]


@pytest.mark.parametrize("path", sorted(HERE.glob("*.txt")), ids=lambda path: path.stem)
async def test_transcript(path, tmp_path):
    script = path.read_text("utf-8")
    seed = re.match(r"# seed (\d+)", script)
    steps = steps_with_checks(script)
    users = {step.partition(":")[0] for step, _ in steps}
    assert any(checks for _, checks in steps)
    async with open_table(tmp_path / "table.db", int(seed[1]) if seed else 1) as opened:
        opened.folder, table = HERE, CheckedTable(opened)
        for step, checks in steps:
            refusal_expected = any(wanted and "⚠️" in check for wanted, check in checks)
            if step.startswith(READY_TO_THE_END):
                ready = "click Ready" if step.startswith("#press") else "/ready"
                said = await ready_to_the_end(table, step.split()[1:], ready)
            else:
                said = await (table.attempt if refusal_expected else table.do)(step)
            for wanted, check in checks:
                assert holds(check, said, users) == wanted, f"{step}\nchecking {check!r} in:\n{said.text}"
