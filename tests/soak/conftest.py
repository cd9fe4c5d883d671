"""`make soak` runs this folder. SOAK_KILLS and SOAK_STEPS say how much, and SOAK_SEED gives other things to do."""

import os
from collections import Counter

import pytest


@pytest.fixture
def seed():
    return int(os.environ.get("SOAK_SEED", "1"))


def pytest_terminal_summary(terminalreporter):
    """Each part's counts, and each file's totals. They are test properties, so that they come back from workers."""
    totals = {}
    for report in terminalreporter.stats.get("passed", ()):
        for name, counts in report.user_properties:
            totals.setdefault(f"{report.fspath} in all", Counter()).update(counts)
            terminalreporter.line(f"{name}: {counts}")
    for name, counts in totals.items():
        terminalreporter.line(f"{name}: {dict(counts)}")
