"""When the computer uses its cloaks, fields, mines and suicide charges."""

from collections.abc import Iterator

from bot.games.fullthrust.model.attacks import Attack, Shot
from bot.games.fullthrust.model.ranges import nearest
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Mine, Ship, System
from bot.games.fullthrust.rules import cloaks, gunnery, protection
from bot.games.fullthrust.rules.hits import MEAN_D6
from bot.games.fullthrust.rules.registry import WEAPONS, kind_of, settable
from bot.games.fullthrust.rules.systems import explosives

LAYS_WITHIN = 24  # of an enemy
FOES_FEARED = 12  # the nearest
LONGEST_CLOAK = 3
OUTGUNNED = 2  # times its own fire, before a reflex field is worth a turn


def _firepower(table: Battle, firer: Ship, target: Ship, *, screenable: bool = False) -> float:
    """Whatever stops it firing now."""
    guns = (gun for gun in gunnery.weapons_of(firer) if not gun.out and not WEAPONS[gun.kind].leads)
    off_bow = firer.off_bow(target.at)
    bearing = (gun for gun in guns if gunnery.bears(firer, gun, off_bow))
    shots = (Shot(table, firer, gun) for gun in bearing if WEAPONS[gun.kind].screened or not screenable)
    return sum(gunnery.expected(shot, target) for shot in shots)


class _Engineer:
    """`table` is its guess at where the ships will be after moving."""

    def __init__(self, table: Battle, ship: Ship) -> None:
        self.table, self.ship, self.there = table, ship, table.ship(ship.id) or ship
        self.foes = nearest(
            self.there.at, [foe for foe in table.enemies(ship.side) if foe.exposed], FOES_FEARED
        )
        self.gap = min((self.there.at.range_to(foe.at) for foe in self.foes), default=999)
        guns = (gun for gun in gunnery.weapons_of(ship) if not gun.out and not gun.empty)
        self.reach = max((min(72, WEAPONS[gun.kind].reach(gun)) for gun in guns), default=0)

    def _is_outgunned(self, least: float = 0, *, screenable: bool = False) -> bool:
        feared = sum(_firepower(self.table, foe, self.there, screenable=screenable) for foe in self.foes)
        answers = (_firepower(self.table, self.there, foe) for foe in self.foes)
        return feared > least and all(feared > OUTGUNNED * dealt for dealt in answers)

    def _fusion_mode(self, system: System) -> str:
        """A change idles it, so it is made only out of range. A flare is the surer at a usual range."""
        gun = WEAPONS[system.kind]
        return gun.setting(system) if gun.dice(Attack(system, self.gap)) else "flare"

    def setting(self, system: System) -> str:
        there, table = self.there, self.table
        match system.kind:
            case "stealth hull":
                return "active" if protection.PASSIVE_REACH < self.gap <= self.reach else "passive"
            case "stealth field":
                others = len(there.fitted("stealth hull")) or system is not self.ship.fitted(system.kind)[0]
                return "off" if others and protection.PASSIVE_REACH < self.gap <= self.reach else "on"
            case "reflex field":
                return "on" if self._is_outgunned(1, screenable=True) else "off"
            case "area ecm":
                friends = (
                    f for f in table.fleet(there.side) if 0 < f.at.range_to(there.at) <= protection.AREA
                )
                return "on" if self.gap > self.reach and any(friends) else "off"
            case "minelayer":
                return "on" if self.gap <= LAYS_WITHIN and not system.empty else "off"
            case "minesweeper":
                mines = [mine for mine in table.every(Mine) if mine.side != there.side]
                met = any(explosives.mines_met((self.ship.at, there.at), mines))
                return "on" if met else "off"
            case "fusion array":
                return self._fusion_mode(system)
        return kind_of(system).wanted(self.ship, system)

    def cloak_turns(self) -> int:
        """To close the range unseen, when it would be fired on and could not answer."""
        ship, turns_left = self.ship, self.table.options.turns - self.table.turn
        if ship.cloak or not cloaks.best_cloak(ship) or not self._is_outgunned():
            return 0
        closing = max(6, 2 * self.there.velocity)
        return min(LONGEST_CLOAK, turns_left, max(1, round((self.gap - self.reach / 2) / closing)))


def with_movement(table: Battle, ship: Ship) -> Iterator[str]:
    systems = [system for system in settable(ship) if not system.out]
    if not (systems or ship.blip or cloaks.best_cloak(ship)):
        return
    engineer = _Engineer(table, ship)
    for system in systems:
        if (setting := engineer.setting(system)) != kind_of(system).wanted(ship, system):
            yield f"set w{system.slot} {setting}"
    if not ship.orders.cloak and (turns := engineer.cloak_turns()):
        yield f"cloak {turns}"
    if ship.blip and ship.id == max(table.fleet(ship.side), key=lambda each: each.points).id:
        yield "scan"


def with_fire(battle: Battle, ship: Ship) -> Iterator[str]:
    """It sets off its charges if that costs the enemy more than its own side."""
    if not (charges := len(explosives.live_charges(ship))) or ship.orders.detonate:
        return
    worth = 0.0
    for other in battle.exposed_within(ship.at, explosives.BLAST_REACH):
        damage = min(other.hull_left, charges * explosives.blast_dice(ship.at.range_to(other.at)) * MEAN_D6)
        worth += damage * other.points / other.design.hull * (-1 if other.side == ship.side else 1)
    if worth > 0:
        yield "detonate confirm"
