"""PFs and interceptors: small ships with booster packs, and a damage chart of their own (K1.0, K3.0, K5.1)."""

from collections.abc import Iterator, Sequence

from bot.engine.dice import Dice
from bot.games.starfleet.model.design import BOXES, WARP, box_name
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.ships.systems import intact, lose_box, lose_weapon
from bot.games.starfleet.rules.weapons.registry import PRIORITY, WEAPONS

ECM = ECCM = 2  # built in; its two points of either kind are ECM (K1.7)
INTERCEPTOR_PACKS = 178  # SG_.42
UNDOCKING = 4  # impulses without weapons (K2.322)

# By one die: the first entry that has a box left. Weapon A is the heavy one, B a phaser and C any other.
CHART = {
    1: ("hull", "centre_warp", "left_warp", "right_warp"),
    2: ("hull", "left_warp", "centre_warp", "impulse"),
    3: ("hull", "right_warp", "centre_warp", "impulse"),
    4: ("hull", "battery", "apr", "bridge"),
    5: ("hull", "A", "B", "C"),
    6: ("hull", "B", "A", "C"),
}
_WEAPONS = {"A": "torpedo", "B": "phaser", "C": "drone"}
_HULL = ("forward_hull", "centre_hull", "aft_hull")
_ANY = (*(box for box in BOXES if box not in ("armour", "excess")), "C", "B", "A")


def has_packs(ship: Ship) -> bool:
    return ship.design.is_gunboat and ship.bay.altered.keys().isdisjoint(WARP)


def packs(ship: Ship) -> dict[str, int]:
    """The boxes that go with them: half of each engine (K1.61)."""
    return {engine: -(boxes // 2) for engine in WARP if (boxes := ship.design.boxes.get(engine, 0))}


def allocate_hits(ship: Ship, faces: Sequence[int], clock: int, dice: Dice) -> Iterator[str | None]:
    """Mark one volley, naming each box as it goes. None is the hit that destroys the ship."""
    for face in faces:
        hits = (_hit(ship, entry, clock, dice) for entry in (*CHART[face], *_ANY))
        if lost := next((boxes for boxes in hits if boxes), list[str]()):
            yield from lost
        elif ship.left("excess"):
            lose_box(ship, "excess")
            yield "excess damage"
        else:
            yield None
            return


def _hit(ship: Ship, entry: str, clock: int, dice: Dice) -> list[str]:
    if entry in _WEAPONS:
        mounts = [m for m in ship.mounts if intact(m) and WEAPONS[m.type].hit_as == _WEAPONS[entry]]
        if not mounts:
            return []
        lose_weapon(ship, mount := max(mounts, key=lambda mount: PRIORITY[mount.type]), clock)
        return [mount.name]
    box = next((box for box in (_HULL if entry == "hull" else (entry,)) if ship.left(box)), None)
    if box is None:
        return []
    count = 1
    if box in WARP and has_packs(ship):  # K1.63, K3.62
        count = 2 if ship.design.hull == "interceptor" else dice.d6(f"booster pack of {ship.name}")
    for _ in range(count := min(count, ship.left(box))):
        lose_box(ship, box)
    return [box_name(box)] * count
