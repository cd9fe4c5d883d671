"""Wild weasels (J3.0). One stays in the hex where it was launched (house rule)."""

from bisect import bisect_right

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.facts import Fate, Gone, Launched
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Seeker, Ship, Unit, Weasel
from bot.games.starfleet.rules.accelerator import TRACKING_RANGE
from bot.games.starfleet.rules.craft.bay import hatch_free, use_hatch
from bot.games.starfleet.rules.energy import manoeuvred, shuttles
from bot.games.starfleet.rules.equipment.system import hindrance
from bot.games.starfleet.rules.kind import Kind, Volley, expose, void_weasel
from bot.games.starfleet.rules.weapons.drones import DOGFIGHT

MOST_SPEED = 4
COLLATERAL = (3, 5, 7, 11, 19, 29, 41, 56, 76, 96)  # the damage from which its hex takes 1, 2, 3 ...
HITS = 6
OWN_LOCK_ON = 8  # hexes within which a type VI no longer needs its guide (FD5.131; house value)


class Weasels(Kind[Weasel]):
    def before_fire(self, play: Play) -> None:
        for ship in play.battle.active():
            due = ship.plan.weasel_on is not None and ship.plan.weasel_on <= play.battle.impulse
            if due and hatch_free(ship, play.battle.clock) and not ship.frozen:
                _launch(play, ship)

    def after_fire(self, play: Play) -> None:
        battle = play.battle
        if not (weasels := battle.every(Weasel)):
            return
        held, seekers = {ship.holding for ship in battle.active()}, battle.every(Seeker)
        for weasel in weasels:
            ship = battle.ship(weasel.ship)
            if (
                not ship
                or ship.speed + manoeuvred(ship, battle.clock_on(0)) > MOST_SPEED
                or ship.at.range_to(weasel.at) > TRACKING_RANGE
            ):
                self.remove(play, weasel, "ship left")
            elif ship.holding or ship.id in held:
                self.remove(play, weasel, "tractor")
            elif weasel.attracts(battle.clock):
                for seeker in [seeker for seeker in seekers if seeker.target == ship.id]:
                    locked_on = seeker.drone == DOGFIGHT and seeker.at.range_to(ship.at) <= OWN_LOCK_ON
                    if not locked_on:
                        seeker.decoy = weasel.id  # an Accelerator round too (FRJD1.38)
            elif all(seeker.side == ship.side for seeker in seekers):
                self.remove(play, weasel, "fades")

    def is_solid(self, unit: Weasel) -> bool:
        return unit.destroyed_at is None

    def hit(self, play: Play, unit: Weasel, points: int, source: Unit) -> list[Volley]:
        unit.damage += 0 if unit.frozen else points
        if unit.damage >= HITS and unit.destroyed_at is None:
            unit.destroyed_at = play.battle.clock  # it stays on the map until it fades
            play.note(Gone(unit, "destroyed"))
        return []

    def splash(self, points: int) -> int:
        return bisect_right(COLLATERAL, points)

    def remove(self, play: Play, unit: Weasel, fate: Fate) -> None:
        """Its seekers go back to the ship (J3.4, FRJD1.381)."""
        if ship := play.battle.get(Ship, unit.ship):
            ship.weasel = None
        super().remove(play, unit, fate)


def check_charged(ship: Ship) -> None:
    if not ship.stores.weasels or not shuttles(ship):
        raise Illegal(
            f"{ship.shown} has no weasel ready. It takes a shuttle, and `weasel power 1` on the energy form "
            "of two turns running (J3.1)."
        )


def check_speed(battle: Battle, ship: Ship, speed: int) -> None:
    if speed <= MOST_SPEED < speed + manoeuvred(ship, battle.clock_on(0)):
        raise Illegal(
            f"A weasel is void above speed {MOST_SPEED}, and {ship.shown}'s HET or TACs count toward that for "
            "the rest of this turn (C2.42)."
        )
    if speed > MOST_SPEED:
        raise Illegal(
            f"A weasel is void above speed {MOST_SPEED}, and {ship.shown} would be at {speed} (J3.4). "
            "Slow down, or order an `emergency stop` 2 impulses before."
        )


def _launch(play: Play, ship: Ship) -> None:
    battle, ship.plan.weasel_on = play.battle, None
    try:
        if why := hindrance(battle, ship, "shuttle"):
            raise Illegal(f"{ship.shown} cannot launch its weasel: {why}.")
        check_charged(ship)
        check_speed(battle, ship, ship.speed)
    except Illegal as why:
        play.spoil(ship, "weasel", str(why))
        return
    expose(play, ship)
    use_hatch(ship, battle.clock)
    void_weasel(play, ship, "second weasel")
    ship.weasel = number = battle.new_id()
    battle.units[number] = weasel = Weasel(
        id=number, side=ship.side, name=f"weasel #{number}", at=ship.at, ship=ship.id
    )
    ship.stores.weasels, ship.shuttles_used = ship.stores.weasels - 1, ship.shuttles_used + 1
    play.announce(ship, "launch", Launched(ship, [weasel]))
