import re

from bot.table.table import open_table
from tests.harness import CheckedTable


async def test_a_stop_for_the_computer_alone_does_not_split_the_report(tmp_path):
    async with open_table(tmp_path / "table.db", 1) as opened:
        table = CheckedTable(opened)
        for line in (
            "/game new scenario:sfb-duel",
            "/game computer",
            "/game start",
            "/orders text:breaks off",
        ):
            await table.do(f"red: {line}")
        said = "".join([(await table.do("red: /ready")).to(None).text for _ in range(2)])
    assert re.findall(r"\*\*(Turn \d of 10, impulses? .*?)\*\*", said) == [
        f"Turn {n} of 10, impulses 1 to 32" for n in (1, 2)
    ]
    assert said.partition("**Turn 2 of 10, ")[0].count("Positions:") == 1
    assert " fires " in said  # which is a reason for the computer to stop
