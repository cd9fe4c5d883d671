"""Stored battles in which Continuum's systems were only named."""

from typing import Any

from bot.games.fullthrust.model.design import Blueprint, Mount
from bot.games.fullthrust.rules.design.builder import named_mount, retype_fighters
from bot.games.fullthrust.rules.design.pricing import price, with_named_systems
from bot.games.fullthrust.rules.protection import COVER_OTHERS


def fit_named_systems(battle: dict[str, Any]) -> None:
    """Each keeps its slot and its damage, and works from now on."""
    for ship in battle["units"].values():
        if ship["kind"] != "ship" or not ship["design"].get("others"):
            continue
        old = Blueprint.model_validate(ship["design"])
        design = with_named_systems(old)
        if design is old:
            continue
        ship["design"] = design.model_dump(mode="json")
        ship["points"] += price(design).total - price(old).total
        for system in (system for system in ship["systems"] if system["kind"] == "other"):
            name = system["traits"][0]
            if mount := named_mount(name, design.mass):
                system.update(mount.model_dump(mode="json"))
                if mount.kind in COVER_OTHERS and ship["id"] not in battle.setdefault("area_defenders", []):
                    battle["area_defenders"].append(ship["id"])
            elif retyped := retype_fighters(name, [Mount.model_validate(each) for each in ship["systems"]]):
                slot, traits = retyped[0], list(retyped[1].traits)
                ship["systems"][slot]["traits"] = traits
                for group in battle["units"].values():
                    if (group.get("carrier"), group.get("hangar")) == (ship["id"], slot):
                        group["traits"] = traits
