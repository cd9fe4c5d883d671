"""The terrain that the option `terrain` adds, as a scenario file would give it, for a map of any size."""

from typing import Any, Literal

from bot.games.starfleet.model.hexes import Hex

Setting = Literal[
    "none",
    "asteroids",
    "nebula",
    "nebula edge",
    "pulsar",
    "dust",
    "intense dust",
    "heat",
    "radiation",
    "ringed planet",
    "black hole",
]


def fields_of(setting: Setting, columns: int, rows: int) -> dict[str, Any]:
    """Each is alike for fleets that enter from the left and the right."""
    middle = Hex(columns // 2 + 1, rows // 2)
    settings: dict[Setting, dict[str, Any]] = {
        "none": {},
        "asteroids": {"asteroid_fields": [Hex(middle.column, rows * n // 6 or 1) for n in (1, 3, 5)]},
        "nebula edge": {"nebula": {"edge": "top", "depth": rows * 2 // 5}},
        "pulsar": {"pulsar": Hex(middle.column, 1)},
        "ringed planet": {
            "planets": [middle],
            "atmosphere": list(middle.ring(1)),
            "rings": [{"at": middle, "radius": 4}],
        },
        "black hole": {"black_hole": middle},
    }
    return settings.get(setting, {setting.replace(" ", "_"): "all"})
