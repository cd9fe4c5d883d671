"""From each stored format of a battle to the next."""

from typing import Any

from bot.games.starfleet.model.design import ShipDesign
from bot.games.starfleet.model.hexes import IMPULSES


def one_collection(battle: dict[str, Any]) -> None:
    """Format 1 kept ships, seekers, weasels and counters apart, and listed who was ready."""
    ships, seekers, weasels = (battle.pop(kind, {}) for kind in ("ships", "seekers", "weasels"))
    for ship in ships.values():
        ship.update(kind="ship", brought_by=ship.pop("owner"))
        _ship(battle, ship)
    for seeker in seekers.values():
        if seeker.pop("het_used", False):
            seeker["het_at"] = _clock(battle)
    for weasel in weasels.values():
        weasel["kind"] = "weasel"
        ships[str(weasel["ship"])]["weasel"] = weasel["id"]
    units = sorted([*ships.values(), *seekers.values(), *weasels.values()], key=lambda unit: unit["id"])
    for name, at in battle.pop("markers", {}).items():
        battle["last_id"] += 1
        units.append({"kind": "counter", "id": battle["last_id"], "name": name, "side": "", "at": at})
    battle["units"] = {str(unit["id"]): unit for unit in units}
    for name, side in battle["sides"].items():
        side["name"] = name
    ready = battle.pop("ready", [])
    battle["due"] = [seat for seat in battle.get("asked", []) if seat not in ready]
    if battle.get("step") == "set-up":
        battle["step"] = "lobby"


def _clock(battle: dict[str, Any]) -> int:
    clock: int = (battle.get("turn", 0) - 1) * IMPULSES + battle.get("impulse", 0)
    return clock


def _ship(battle: dict[str, Any], ship: dict[str, Any]) -> None:
    """Format 1 did not keep when labs tried, a photon's fuse, or which damage was the scenario's."""
    ship["lab_tries"] = [_clock(battle)] * ship.pop("labs_used", 0)
    for shot in ship.get("plan", {}).get("shots", ()):
        for place in shot["mounts"] if shot.get("mode") == "proximity" and battle["step"] != "energy" else ():
            ship["mounts"][place]["proximity"] = True
    if ship.get("force") is not None:
        design = ShipDesign.model_validate(ship["design"])
        destroyed = battle["forces"][ship["force"]].get("destroyed", ())
        ship["lost_at_start"] = {box: design.count(box) for box in destroyed if design.count(box)}


def breaks_by_hand(battle: dict[str, Any]) -> None:
    """Format 2 stopped for every break but speed. A battle that was begun so goes on so, until `breaks on`."""
    before = dict.fromkeys(("range", "fire", "launch", "seeker", "internals", "wave", "pull"), "once")
    for side in battle["sides"].values():
        orders = side.setdefault("orders", {})
        orders["breaks"] = before | {"speed": "off", "illegal": "always"} | orders.get("breaks", {})


UPGRADES = (one_collection, breaks_by_hand)
