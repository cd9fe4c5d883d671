"""What the game master can set of a ship's cloak and ESG fields, and of the web nearest to it."""

from fractions import Fraction

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.equipment.devices import FADED, STRONGEST_WEB
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.equipment.devices.esg import STRENGTH, fields_of

MOST = {"cloak": 1, "field": max(STRENGTH[0]), "web": STRONGEST_WEB}


def set_device(battle: Battle, ship: Ship, what: str, amount: int) -> str:
    if what == "web":
        if not battle.webs:
            raise Illegal("There is no web on the map.")
        web = min(battle.webs, key=lambda web: min(map(ship.at.range_to, web.hexes)))
        web.energy = Fraction(amount * len(web.hexes))
        return f"The web nearest to {ship.shown} is set to strength {amount}."
    if what == "field":
        if not (fields := fields_of(ship)):
            raise Illegal(
                f"{ship.shown} has no ESG field up. To set the energy that one stores, name the ESG."
            )
        for place, sphere in fields:
            sphere.strength = amount
            if not amount:
                del ship.spheres[place]
        return f"{ship.shown}: each ESG field is set to strength {amount}."
    if not (cloak := ship.cloak):
        raise Illegal(f"{ship.shown} has no cloaking device.")
    cloak.on, cloak.fade, cloak.locks, cloak.numbers = bool(amount), FADED * amount, [], {}
    if amount and battle.step != "energy":
        cloak.paid = battle.turn
    return f"{ship.shown} is now {'cloaked' if amount else 'uncloaked'}."
