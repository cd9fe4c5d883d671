"""How the computer uses its shuttle bay. Its fighters and MRS launch by the ship's standing order."""

from collections.abc import Iterator

from bot.engine.events import Seat
from bot.games.starfleet.computer.doctrine import Doctrine
from bot.games.starfleet.computer.equipment.tactic import Tactic
from bot.games.starfleet.model.equipment.bay import SEEKING
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Craft, Ship
from bot.games.starfleet.rules.combat.radar import quarry
from bot.games.starfleet.rules.craft import bay
from bot.games.starfleet.rules.ships.outfit import racks
from bot.games.starfleet.rules.weapons.drones import DRONES, STANDARD
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.rules.weapons.weapon import Launcher

SUICIDE_RANGE, PACK_RANGE, RELEASE = 2, 15, 12  # it launches within these, and a pack opens at the last
RELOAD_RANGE = 25  # it tops up its racks when no enemy is nearer
GUESSED_WARHEAD, GUESSED_DRONES = 18, 6
# Points for a craft that is left, and for each point of warhead that it has.
WORTH = {"fighter": 8, "shuttle": 2}
PER_WARHEAD = 0.1


class Shuttles(Tactic):
    def wishes(self, battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
        target = quarry(battle, ship)
        if not target or ship.hidden or ship.plan.course == "disengage":
            return
        if ship.berth and not ship.is_base and _can_spare_weasel(battle, ship):
            yield "start with scatter-pack" if racks(ship) else "start with suicide"
        elif ship.is_base and not bay.aboard(ship, "suicide"):
            yield "arm suicide with 3"
        elif racks(ship) and not bay.aboard(ship, "scatter-pack") and bay.plain_shuttles(ship):
            yield "load scatter-pack with 4"
        if racks(ship) and ship.at.range_to(target.at) > RELOAD_RANGE:
            yield "reload racks"
        if ship.berth or bay.aboard(ship, *SEEKING):
            if all(craft.drones == craft.wanted for craft in bay.aboard(ship, "scatter-pack")):
                yield f"launch scatter-pack range {PACK_RANGE} release {RELEASE}"
            yield f"launch suicide range {SUICIDE_RANGE}"
        if ship.bay.fighters:
            flying = [
                craft for craft in battle.every(Craft) if craft.ship == ship.id and craft.kind == "fighter"
            ]
            spent = flying and not any(craft.drones for craft in flying)
            near = flying and all(
                craft.at.range_to(ship.at) < craft.at.range_to(target.at) for craft in flying
            )
            yield "fighters return" if spent and near else "fighters attack"

    def guess(self, battle: Battle, seat: Seat) -> None:
        """A shuttle that it has not identified is after its nearest ship: a pack, if it came from one with racks."""
        for craft in battle.every(Craft):
            if (
                craft.side != seat
                and craft.kind == "shuttle"
                and not craft.is_known_to(seat)
                and not craft.adrift
            ):
                if (home := battle.get(Ship, craft.ship)) and racks(home):
                    craft.role, craft.drones, craft.release = "scatter-pack", GUESSED_DRONES, RELEASE
                else:
                    craft.role, craft.warhead = "suicide", GUESSED_WARHEAD
                craft.guide = craft.ship
                craft.target = min(battle.active(seat), key=lambda ship: ship.at.range_to(craft.at)).id

    def worth(self, battle: Battle, seat: Seat) -> float:
        """Lost fighters are in a ship's own losses."""
        flying = (craft for craft in battle.every(Craft) if not craft.adrift)
        return sum((1 if craft.side == seat else -1) * _worth(craft) for craft in flying)


def _can_spare_weasel(battle: Battle, ship: Ship) -> bool:
    """It keeps its last one against an enemy that has seekers."""
    if ship.stores.weasels > 1:
        return True
    types = {mount.type for enemy in battle.enemies(ship.side) for mount in enemy.mounts}
    return not any(isinstance(WEAPONS[each], Launcher) for each in types)


def _worth(craft: Craft) -> float:
    warheads = craft.warhead + craft.drones * DRONES[STANDARD].warhead * (craft.role == "scatter-pack")
    return PER_WARHEAD * warheads - (WORTH[craft.kind] / 2 if craft.crippled else 0)
