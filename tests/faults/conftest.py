import pytest

from tests.faults.host import open_host


@pytest.fixture
async def host(tmp_path):
    async with open_host(tmp_path) as opened:
        yield opened
