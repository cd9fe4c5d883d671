"""Stored battles of earlier formats."""

from typing import Any

from bot.engine.battles.state import LOBBY, NOBODY


def one_collection(battle: dict[str, Any]) -> None:
    """Format 1 had a list for each kind of unit, and no numbers for its markers."""
    units = [ship | {"kind": "ship"} for ship in battle.pop("ships")]
    units += [group | {"kind": "fighter group"} for group in battle.pop("groups")]
    for counter in battle.pop("counters"):
        facing = counter.pop("course")
        units.append(counter | {"kind": "counter", "side": counter["side"] or NOBODY, "facing": facing})
    units.sort(key=lambda unit: unit["id"])
    for number, marker in enumerate(battle.pop("markers"), 1):
        units.append(marker | {"kind": "marker", "weapon": marker["kind"], "id": -number, "name": ""})
    battle["units"] = {unit["id"]: unit for unit in units}
    battle["sides"] = {side["name"]: side for side in battle["sides"]}
    phase = battle.pop("phase")
    battle["step"] = LOBBY if phase == "muster" else phase


UPGRADES = (one_collection,)
