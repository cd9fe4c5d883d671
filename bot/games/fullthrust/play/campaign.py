"""What a ship carries from one battle into the next."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.engine.designs import Design, Scars, Veteran
from bot.engine.events import Seat
from bot.engine.files import validated
from bot.engine.text import counted
from bot.games.fullthrust.model.design import Mount
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules.design.pricing import as_design, drive_cost
from bot.games.fullthrust.rules.flight_deck import berths, size_of
from bot.games.fullthrust.rules.registry import kind_of
from bot.games.fullthrust.rules.systems.carriers import Gunboats
from bot.games.fullthrust.rules.victory import winners
from bot.games.fullthrust.rules.wings import GROUP_SIZE, full_strength

POINTS_A_UNIT = 5  # of marines or damage control
POINTS_A_BOX = 2  # of hull or armour, as when it was built

Count = Annotated[int, Field(ge=0)]


class _Scars(BaseModel):
    """Systems and hangars are by slot."""

    hull: Count = 0
    armour: list[Count] = []
    halved: list[int] = []
    out: list[int] = []
    spent: dict[int, Count] = {}
    fighters: dict[int, Count] = {}
    troops: dict[Literal["marines", "parties"], Count] = {}


def _points(ship: Ship, system: System) -> int:
    if system.kind == "drive":
        return drive_cost(ship.design).points
    return kind_of(system).cost(system, ship.design.mass).points


def _reload_cost(ship: Ship, system: System) -> int:
    """What its spent rounds added to its price; all of it, for a one-shot weapon."""
    kind = kind_of(system)
    rest = kind.cost(Mount(**system.model_dump() | {"rounds": system.left}), ship.design.mass).points
    return _points(ship, system) - (rest if kind.most_rounds > 1 else 0)


def _troops_lost(battle: Battle, ship: Ship) -> dict[Literal["marines", "parties"], int]:
    """Those who are still alive aboard an enemy, or in their shuttles, come home."""
    aboard = (party for other in battle.ships for party in other.boarders)
    flying = (party for group in battle.groups for party in group.troops[: group.strength])
    away = [party.marine for party in (*aboard, *flying) if party.home == ship.id and not party.hired]
    marines, parties = ship.marines_gone - away.count(True), ship.parties_gone - away.count(False)
    lost: dict[Literal["marines", "parties"], int] = {"marines": marines, "parties": parties}
    return {kind: count for kind, count in lost.items() if count > 0}


def _replacements(mount: System, lost: int) -> int:
    size = full_strength(mount) if mount.kind == Gunboats.id else max(GROUP_SIZE, full_strength(mount))
    return kind_of(mount).craft_points(mount) * lost // size


def _scars(battle: Battle, ship: Ship) -> Scars | None:
    """Boxes and rounds cost what they did new, and a damaged system half of it (house rule)."""
    systems = [system for system in ship.systems if not kind_of(system).core]
    broken = [system for system in systems if system.out or system.halved]
    own = (group for group in battle.groups if group.carrier == ship.id)
    groups = {g.hangar: lost for g in own if (lost := size_of(battle, g) - g.strength) > 0}
    scars = _Scars(
        hull=min(ship.damage, ship.design.hull - (ship.fate == "captured")),
        armour=[built - left for built, left in zip(ship.design.armour, ship.armour, strict=True)],
        halved=[system.slot for system in broken if system.halved],
        out=[system.slot for system in broken if system.out],
        spent={system.slot: system.spent for system in systems if system.spent},
        fighters=groups,
        troops=_troops_lost(battle, ship),
    )
    parts = {
        f"{scars.hull} hull": scars.hull,
        f"{sum(scars.armour)} armour": sum(scars.armour),
        counted(len(broken), "system"): len(broken),
        counted(sum(scars.spent.values()), "round"): len(scars.spent),
        counted(sum(scars.fighters.values()), "fighter"): len(groups),
        counted(sum(scars.troops.values()), "troop unit"): len(scars.troops),
    }
    cost = (
        POINTS_A_BOX * (scars.hull + sum(scars.armour))
        + sum(max(1, _points(ship, system) // 2) for system in broken)
        + sum(_reload_cost(ship, ship.systems[slot]) for slot in scars.spent)
        + sum(_replacements(mount, groups.get(berth.slot, 0)) for berth, mount in berths(ship))
        + POINTS_A_UNIT * sum(scars.troops.values())
    )
    summary = ", ".join(part for part, present in parts.items() if present)
    return Scars(summary=summary, repair_cost=cost, data=scars.model_dump(mode="json")) if summary else None


def veterans(battle: Battle) -> list[Veteran]:
    """A hulk or a captured ship is the prize of a sole winner. In a draw a captor keeps its own (house rule)."""
    won = next(iter(winners(battle)), None)
    designs = {blueprint: as_design(blueprint) for blueprint in {ship.design for ship in battle.ships}}

    def holder(ship: Ship) -> Seat | None:
        return {"destroyed": None, "abandoned": won, "captured": won or ship.captor}.get(ship.fate, ship.side)

    return [
        Veteran(ship.name, ship.brought_by, holder(ship), _worn(battle, ship, designs[ship.design]), ship.id)
        for ship in battle.ships
    ]


def _worn(battle: Battle, ship: Ship, design: Design) -> Design:
    return design.model_copy(update={"scars": _scars(battle, ship), "battles": ship.battles})


def carry_over(battle: Battle, ship: Ship, design: Design) -> None:
    """Give a new ship the damage that its design carries."""
    ship.battles = design.battles
    if not design.scars:
        return
    scars = validated(_Scars, design.scars.data, f"The damage to {ship.shown}")
    ship.damage = min(scars.hull, ship.design.hull - 1)
    for layer, lost in enumerate(scars.armour[: len(ship.armour)]):
        ship.armour[layer] = max(0, ship.armour[layer] - lost)
    for system in ship.systems:
        system.halved, system.out = system.slot in scars.halved, system.slot in scars.out
        system.lost = system.out and not kind_of(system).repairable
        system.spent = min(system.rounds, scars.spent.get(system.slot, 0))
    for group in battle.aboard(ship):
        group.strength = max(0, group.strength - scars.fighters.get(group.hangar, 0))
        group.boats = group.boats[: group.strength]
    ship.marines_gone, ship.parties_gone = scars.troops.get("marines", 0), scars.troops.get("parties", 0)
