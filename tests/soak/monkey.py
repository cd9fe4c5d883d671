"""The monkey in every game and from every stage. Each pair is a part, and the parts can run in parallel."""

import os
import time
from collections import Counter
from contextlib import ExitStack
from itertools import product
from unittest.mock import patch

import pytest

from bot.games.registry import RULESETS
from tests.monkey.monkey import SPELL, STAGES, let_loose

PARTS = list(product(STAGES, sorted(RULESETS)))
SPELLS = max(len(PARTS), -(-int(os.environ.get("SOAK_STEPS", "50000")) // SPELL))
SPELLS_A_TABLE = 4  # a table slows as it fills, and a short script is a quick way to repeat a fault
REAL_PICTURES = 10  # at one table in so many


@pytest.mark.parametrize(("stage", "game"), PARTS)
async def test_nothing_that_users_do_is_an_error(stage, game, seed, tmp_path, record_property):
    part, began, counts = PARTS.index((stage, game)), time.process_time(), Counter()
    spells = len(range(part, SPELLS, len(PARTS)))
    for table, done in enumerate(range(0, spells, SPELLS_A_TABLE)):
        (folder := tmp_path / str(table)).mkdir()
        is_drawn = (seed + part + table) % REAL_PICTURES == 0
        with ExitStack() as patches:
            if not is_drawn:
                patches.enter_context(patch("cogs.presenting.draw", lambda _: b"a picture"))
                patches.enter_context(
                    patch("bot.referee.commands.battle.archive.animate", lambda _: b"a replay")
                )
            own_seed = (seed * 100 + part) * 1000 + table
            did = await let_loose(folder, own_seed, game, stage, min(SPELLS_A_TABLE, spells - done))
        counts.update(did)
        counts["steps with real pictures"] += did["steps"] * is_drawn
    shown = {name: count for name, count in sorted(counts.items()) if not name.startswith("/")}
    record_property(f"{stage}, {game}", shown | {"CPU ms": round(1000 * (time.process_time() - began))})
    assert counts["accepted"]
    assert counts["battle threads"] or stage not in ("map waiting", "map battle")
