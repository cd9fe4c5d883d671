"""Fleets of a single design, for `steps.py`: those whose templates, mines or devices bear on every ship near."""

import json
from functools import partial

from tests.benchmarks._battles import FULL_THRUST, STAR_FLEET, hand_in, look_through

TURNS = 2  # so that the second is played among what the first has launched


async def uniform(scenario, design, orders, watch, ships, _chance):
    """The computer plays Blue. Red gives one order to its whole fleet at the start of each turn."""
    (watch.table.folder / "battle.json").write_text(json.dumps(scenario | {"title": "Timed", "briefing": ""}))
    await watch.play(f"""
        red: /game new file:@battle.json
        blue: /game join
        red: /fleet add design:{ships} {design}
        blue: /fleet add design:{ships} {design}
        red: click Start
        blue: /game computer side:Blue
        red: click Agree
    """)
    begun, walked = 0, set()
    while (game := (await watch.sitting()).game).due and game.turn <= TURNS:
        watch.stage = f"{(await watch.sitting()).state.step}: "
        if game.turn == TURNS and watch.stage not in walked:
            walked.add(watch.stage)
            await look_through(watch)
        if game.turn > begun:
            begun = game.turn
            for order in orders[begun - 1]:
                await watch.play(f"red: /orders text:{order}")
        await hand_in(watch, "/ready, and the computer")


def _thrust(design, weapon=""):
    fire = [f"all fire {weapon} at Blue confirm"] if weapon else []
    return partial(uniform, FULL_THRUST, design, (fire or ["suggest"], ["suggest"])), 6, 60


def _star(design):
    return partial(uniform, STAR_FLEET, design, [["all fire range 8 confirm"]] * TURNS), 4, 40


FLEETS = {
    "ember": (*_thrust("Ember", "expanding bolt"), 200),
    "daybreak": _thrust("Daybreak", "nova"),
    "prowler": _thrust("Prowler"),
    "harpoon": _thrust("Harpoon", "spinal beam"),
    "squall": _thrust("Squall"),
    "rift": _thrust("Rift"),
    "caltrop": _thrust("Caltrop"),
    "farsight": _star("Farsight"),
    "bulwark": _star("Bulwark"),
}
