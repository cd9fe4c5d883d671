from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from bot.table.table import open_table
from tests.harness import CheckedTable

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture
def shared():
    """The folder of outside test files, beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the outside test files are not here")
    return folder


@pytest.fixture
async def table(tmp_path):
    async with open_table(tmp_path / "table.db", seed=1) as opened:
        opened.folder = tmp_path
        yield CheckedTable(opened)


@pytest.fixture
async def battle(table):
    """The table, with red and blue at the first decision of first-contact."""
    await table.do("red: /game new scenario:first-contact\nblue: /game join\nred: /game start")
    return table


@pytest.fixture
def no_pictures(monkeypatch):
    """For long games whose pictures other tests draw: the file holds the picture's data instead."""
    monkeypatch.setattr("cogs.presenting.draw", lambda picture: picture.model_dump_json().encode())
