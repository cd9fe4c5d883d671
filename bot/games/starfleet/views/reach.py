"""On a ship's own map: the hexes that its weapons cover, and those that its target can soon be in."""

from collections import defaultdict
from collections.abc import Iterator

from bot.engine.pictures import Hexes, Ink
from bot.games.starfleet.model.hexes import Hex, hexes_on, in_arc, relative_bearing, turn_mode
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.combat.radar import quarry
from bot.games.starfleet.rules.equipment.intelligence import knows
from bot.games.starfleet.rules.ships.systems import intact
from bot.games.starfleet.rules.weapons.registry import PRIORITY, WEAPONS

AHEAD = 8  # impulses
_INKS: tuple[Ink, ...] = ("plasma", "stasis")


def reach(battle: Battle, ship: Ship) -> Iterator[Hexes]:
    """Its best two kinds of weapon, out to the range at which they fire at will."""
    arcs: defaultdict[str, set[str]] = defaultdict(set)
    for mount in filter(intact, ship.mounts):
        if WEAPONS[mount.type].close > 0:
            arcs[mount.type].add(mount.arc)
    best = sorted(arcs, key=lambda kind: (WEAPONS[kind].hit_as != "torpedo", PRIORITY[kind]))
    for kind, ink in zip(best, _INKS, strict=False):
        weapon, arc = WEAPONS[kind], "+".join(sorted(arcs[kind]))
        near = (at for at in ship.at.within(weapon.close) if at != ship.at)
        covered = [at for at in near if in_arc(arc, relative_bearing(ship.at, ship.facing, at))]
        yield Hexes(hexes=tuple(covered), ink=ink, label=f"{weapon.label} to {weapon.close}")
    target = quarry(battle, ship)
    if target and (enemy := battle.ship(target.id)) and enemy.speed and knows(battle, ship.side, enemy, "I"):
        label = f"in {AHEAD} impulses"
        yield Hexes(hexes=tuple(sorted(_ends(battle, enemy))), ink=battle.ink(enemy.side), label=label)


def _ends(battle: Battle, enemy: Ship) -> set[Hex]:
    """At its present speed, and with no high energy turn."""
    mode, poses = turn_mode(enemy.design.turn_mode, enemy.speed), {enemy.pose}
    for _ in range(sum(hexes_on(enemy.speed, battle.next_move + later) for later in range(AHEAD))):
        moved = (pose.after(move) for pose in poses for move in pose.moves(mode))
        poses = {pose._replace(straight=min(pose.straight, mode)) for pose in moved}
    return {pose.at for pose in poses}
