"""Every command, then the monkey's own steps, on a star map at each of its stages."""

import pytest

from tests.monkey.monkey import Monkey

STAGES = {
    "lobby": ["red: /campaign new name:Rim game:Full Thrust map:trefoil", "blue: /campaign join"],
    "orders": ["red: /game computer", "red: /campaign start", "red: /ready", "blue: /ready"],
    "battles": ["red: /orders text:to Dray", "blue: /orders text:to Dray", "red: /ready", "blue: /ready"],
}
STEPS = 40


@pytest.mark.parametrize("stage", STAGES)
async def test_nothing_that_users_do_on_a_star_map_is_an_error(table, no_pictures, stage):
    monkey = Monkey(table.table, list(STAGES).index(stage), "fullthrust")
    for name, lines in STAGES.items():
        for line in lines:
            await monkey.play(line)
        if name == stage:
            break
    assert bool(table.world.threads) == (stage == "battles")
    for name in monkey.commands:
        if name.split()[-1] not in ("end", "resign", "delete", "leave"):
            await monkey.command(name, "red")
    for _ in range(STEPS):
        await monkey.step()
    assert monkey.counts["accepted"] > STEPS / 2
