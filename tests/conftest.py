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
