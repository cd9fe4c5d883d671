"""Shuttles and fighters as targets. They move and act in `rules/craft`, called by `equipment.shuttles`."""

from bot.engine.events import Seat
from bot.games.starfleet.model.facts import Fate
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Ship, Unit
from bot.games.starfleet.rules.craft.facts import CraftEvent
from bot.games.starfleet.rules.kind import Kind, Volley
from bot.games.starfleet.rules.weapons.weapon import Weapon

FIGHTER_SMALL_FROM = (10, 20)  # E1.7


class SmallCraft(Kind[Craft]):
    drawn_as = "fighters"

    def ecm(self, battle: Battle, unit: Craft) -> int:
        return unit.ecm

    def small_target_ecm(self, unit: Craft, weapon: Weapon, distance: int) -> int:
        steps = FIGHTER_SMALL_FROM if unit.kind == "fighter" else self.small_from
        return 2 * sum(distance >= step for step in steps)

    def check_tractor(self, unit: Craft) -> None:
        return

    def known_warhead(self, unit: Craft, seat: Seat | None) -> int | None:
        return unit.warhead if unit.warhead and unit.is_known_to(seat) and not unit.adrift else None

    def hit(self, play: Play, unit: Craft, points: int, source: Unit) -> list[Volley]:
        """Booster packs double it (J5.31). A cripple has half its speed, rounded up (J1.331)."""
        if unit.id not in play.battle.units or unit.frozen:
            return []
        unit.damage += points * (2 if unit.packs else 1)
        if unit.damage >= unit.airframe.rating:
            self.remove(play, unit, "destroyed")
        elif unit.damage >= unit.airframe.crippled_by and not unit.crippled:
            unit.crippled = True
            unit.speed = min(unit.speed, unit.top_speed)
            play.note(CraftEvent(unit, "crippled"))
        return []

    def remove(self, play: Play, unit: Craft, fate: Fate) -> None:
        home = play.battle.get(Ship, unit.ship)
        if home and unit.kind == "fighter" and unit.id in play.battle.units and fate != "withdraws":
            home.bay.fighters_lost += 1
        super().remove(play, unit, fate)
