"""Fields, cloaks and electronics. What each does to an attack is in `rules/protection.py`."""

from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.design import Cost, Mount, at_rate, share
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules.systems.kind import Kind


class _Field(Kind):
    percent, rate = 10, 6
    repair_rank = 3

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(share(ship_mass, self.percent), self.rate)


class AreaScreen(Kind):
    id, name = "area screen", "Area screen"
    traits = varieties = ("advanced",)
    repair_rank = 3

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(max(3, share(ship_mass, 30 if mount.traits else 20)), 3.5)


class StealthField(_Field):
    id, name = "stealth field", "Stealth field"
    percent = 5
    settings = {"on": "A level of stealth; at 2, no target beyond 24 mu", "off": "No stealth from it"}


class Holofield(_Field):
    id, name, aliases = "holofield", "Holofield", ("holo field",)
    rate = 5
    never_with = ("screen", "area screen", "stealth field", "reflex field")


class Reflex(_Field):
    """Its order is never revealed, and lasts one turn."""

    id, name, aliases = "reflex field", "Reflex field", ("reflex",)
    settings = {"off": "The ship fights as usual", "on": "For this turn, in secret; the ship fires nothing"}

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return ""

    def begin_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        pass

    def end_turn(self, turn: Turn, ship: Ship, system: System) -> None:
        ship.orders.standing.settings.pop(system.slot, None)


class Ecm(Kind):
    id, name, aliases = "ecm", "ECM", ("jammer",)
    price = Cost(1, 3)
    repair_rank = 6


class AreaEcm(Ecm):
    id, name, aliases = "area ecm", "Area ECM", ("area jammer",)
    price = Cost(2, 6)
    settings = {
        "off": "It covers only its own ship",
        "on": "Covers friends within 6 mu; no fire control works",
    }


class CloakDevice(Kind):
    id, name, aliases = "cloaking device", "Cloaking device", ("cloak", "cloak device")
    repair_rank = 3

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return Cost(1, (ship_mass + 1) // 2)


class CloakField(Kind):
    """Two boxes. With one lost it is a cloaking device."""

    id, name, aliases = "cloaking field", "Cloaking field", ("cloak field",)
    takes_two_hits = True
    repair_rank = 3

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return Cost(1, ship_mass)

    def check_rolls(self, system: System) -> int:
        return 2 - system.halved


class Sensors(Kind):
    id, name, aliases = "sensors", "Sensors", ("sensor", "enhanced sensors")
    traits = varieties = ("superior",)
    lost_on_a_six = True
    repair_rank = 7

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(4 if mount.traits else 2, 4)

    def check_bonus(self, ship: Ship) -> int:
        return 1


class Decoy(Kind):
    id, name, aliases = "decoy", "Decoy", ("weasel",)
    traits = one_of = varieties = ("cruiser", "capital")
    repair_rank = 8

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(4 if "capital" in mount.traits else 2, 4)
