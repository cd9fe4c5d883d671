"""Rewriting the stored JSON of each older format as the next."""

from typing import Any


def one_collection(battle: dict[str, Any]) -> None:
    """Format 2 keeps ships and counters in `units`, and each ship's orders on the ship."""
    orders, ready_made, resigned = (battle.pop(key) for key in ("orders", "ready_made", "resigned"))
    units = {}
    for ship in battle.pop("ships"):
        number = ship.pop("number")
        ship |= {"kind": "ship", "id": number, "brought_by": ship["side"], "side": ship.pop("holder")}
        if str(number) in orders:
            ship["orders"] = orders[str(number)]
        units[number] = ship
    for number, (name, at) in enumerate(battle.pop("counters").items(), max(units, default=0) + 1):
        units[number] = {"kind": "counter", "id": number, "name": name, "side": "", "at": at}
    phase = battle.pop("phase")
    battle["step"] = "lobby" if phase == "fleets" else phase
    battle["units"], battle["last_id"] = units, max(units, default=0)
    battle["sides"] = {
        name: {"name": name, "ready_made": name in ready_made, "resigned": name == resigned}
        for name in battle["sides"]
    }


def civilians_by_hand(battle: dict[str, Any]) -> None:
    """Format 2 stopped for the civilians in every turn. A battle that was begun so goes on so."""
    for side in battle["sides"].values():
        side["stops_for_civilians"] = True


UPGRADES = (one_collection, civilians_by_hand)
