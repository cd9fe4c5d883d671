"""What reserve power buys in mid-turn: EW (D6.315), speed (C12.24) and active fire control (D6.63, D19.0)."""

from fractions import Fraction

from bot.engine.events import Fact
from bot.engine.numbers import show
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.equipment.arms import Raised, Timed
from bot.games.starfleet.model.hexes import IMPULSES, MOST_WARP_SPEED, speed_on
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.energy import CHANGE_IMPULSES, check_speeds, fire_control_cost, hexes_in
from bot.games.starfleet.rules.equipment.cues import take_due
from bot.games.starfleet.rules.equipment.system import Act, Segment, System
from bot.games.starfleet.rules.kind import expose
from bot.games.starfleet.rules.movement.helm import Lookout
from bot.games.starfleet.rules.weapons.weapon import Weapon

SWITCH_GAP = 8  # impulses before a point of EW can change its kind again
WARM_UP = 4  # impulses, for fire control to come on
PASSIVE_RANGE, PASSIVE_ECM = 5, 2


class NewEw(Fact):
    ship: Ship


class Accelerates(Fact):
    """It is announced an impulse ahead."""

    ship: Ship
    speed: int


class FireControlSwitched(Fact):
    ship: Ship


def draw_reserve(ship: Ship, energy: Fraction, what: str, *, warp: bool = False) -> Fraction:
    held = ship.stores.reserve_warp if warp else ship.stores.batteries
    if energy > held:
        raise Illegal(
            f"{what} needs {show(energy)} reserve {'warp ' if warp else ''}power, and {ship.shown} would have "
            f"{show(held)} (H7.0). The rest of this turn's energy is already allocated."
        )
    ship.stores.draw(energy, warp=warp)
    return energy


def set_ew(ship: Ship, kind: str, points: int, clock: int) -> Fraction:
    """The other kind gives way, if the sensors cannot run both. Returns the cost."""
    sensor, levels = ship.rating("sensor"), {"ECM": ship.ecm, "ECCM": ship.eccm}
    other = "ECCM" if kind == "ECM" else "ECM"
    if points > sensor:
        raise Illegal(f"{ship.shown}'s sensors run {sensor} points of EW in all, not {points} (D6.31).")
    recent = tuple(each for each in ship.gear.raised if clock - each.clock < SWITCH_GAP)
    gained = max(0, points - levels[kind])
    if gained and points + sum(each.points for each in recent if each.kind == other) > sensor:
        raise Illegal(f"A point of EW changes its kind only once in {SWITCH_GAP} impulses (D6.316).")
    cost = draw_reserve(ship, Fraction(gained), f"{kind} {points}")
    levels |= {kind: points, other: min(levels[other], sensor - points)}
    ship.ecm, ship.eccm = levels["ECM"], levels["ECCM"]
    ship.gear.raised = (*recent, Raised(clock, kind, gained)) if gained else recent
    return cost


def accelerate(ship: Ship, speed: int, impulse: int, clock: int) -> Fraction:
    """From that impulse until its next plotted change. Returns the cost."""
    plotted = ship.speeds | ship.form.changes
    if impulse not in CHANGE_IMPULSES:
        first, last = CHANGE_IMPULSES[0], CHANGE_IMPULSES[-1]
        raise Illegal(f"A ship changes speed only on impulses {first} to {last}, not on {impulse} (C12.31).")
    if speed <= (old := speed_on(plotted, impulse)):
        raise Illegal(
            f"{ship.shown} will be at speed {old}, and only speeding up can be unplotted (C12.24). This turn's "
            "energy is already allocated: to slow down, order an `emergency stop`."
        )
    if impulse in plotted or ship.stops_at or clock <= ship.still_until:
        raise Illegal(f"{ship.shown} is stopping, or changing speed already, on impulse {impulse} (C12.31).")
    if speed > MOST_WARP_SPEED:
        raise Illegal(f"Reserve warp takes a ship to speed {MOST_WARP_SPEED} at most (C2.11).")
    check_speeds(ship, ship.reverse, faster := plotted | {impulse: speed})
    kept = {first: max(speed, each) if first >= impulse else each for first, each in faster.items()}
    gained, most = (hexes_in(each) - hexes_in(plotted) for each in (faster, kept))
    cost = max(1, min(2 * gained, most)) * ship.design.move_cost
    draw_reserve(ship, cost, f"Speed {speed} from impulse {impulse}", warp=True)
    ship.form.changes[impulse] = speed
    return cost


def switch_fire_control(ship: Ship, on: bool, clock: int) -> Fraction:
    """Off is at once. On takes 4 impulses, and whatever the form did not pay for it. Returns the cost."""
    gear, funds = ship.gear, ship.stores.funds
    if on == (ship.fire_control == "on" or gear.active_at is not None) and (on or ship.fire_control == "off"):
        raise Illegal(f"{ship.shown}'s fire control will be {'on' if on else 'off'} already.")
    if not on:
        ship.fire_control, gear.passive_since, gear.active_at = "off", clock, None
        return NONE
    full = fire_control_cost(ship, "on")
    cost = draw_reserve(ship, full - funds.get("fire control", NONE), "Active fire control")
    funds["fire control"], gear.passive_since, gear.active_at = full, None, clock + WARM_UP
    return cost


def announce_speed(play: Play, ship: Ship) -> None:
    """In 6A4, for the next impulse. One that waited for a range is dropped if it would lose the ship."""
    battle = play.battle
    impulse = battle.impulse + 1
    for order in take_due(battle, ship, "speed", impulse=impulse) if impulse >= CHANGE_IMPULSES[0] else ():
        try:
            if order.range is not None and not Lookout.of(battle, ship, order.value).endures(
                ship.pose, impulse - 1
            ):
                raise Illegal(
                    f"At speed {order.value} {ship.shown} could not keep clear of the edge or the terrain."
                )
            accelerate(ship, order.value, impulse, battle.clock + 1)
        except Illegal as why:
            play.spoil(ship, "order", str(why))
        else:
            expose(play, ship)
            play.note(Accelerates(ship, order.value))


class Reserve(System):
    segments = (Segment.SPEEDS, Segment.DECLARE)

    def fitted(self, ship: Ship) -> bool:
        return bool(ship.plan.timed)

    def act(self, play: Play, segment: Segment) -> None:
        for ship in filter(self.fitted, play.battle.active()):
            if segment == Segment.SPEEDS:
                announce_speed(play, ship)
                continue
            before = ship.ecm, ship.eccm
            for order in take_due(play.battle, ship, "ECM", "ECCM"):
                try:
                    set_ew(ship, order.what, order.value, play.battle.clock)
                except Illegal as why:
                    play.spoil(ship, "order", str(why))
            if before != (ship.ecm, ship.eccm):
                expose(play, ship)
                play.note(NewEw(ship))


class PassiveFireControl(System):
    segments = (Segment.TURN_START, Segment.FIRE_CONTROL)

    def fitted(self, ship: Ship) -> bool:
        off = "off" in (ship.fire_control, ship.form.fire_control)
        return off or bool(ship.plan.timed) or ship.gear.active_at is not None

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        for ship in battle.active():
            gear = ship.gear
            if segment == Segment.TURN_START:
                self._take_form(battle, ship)
                continue
            for order in take_due(battle, ship, "fire control"):
                self._switch(play, ship, order)
            if gear.active_at is not None and gear.active_at <= battle.clock:
                ship.fire_control, gear.active_at = "on", None
                play.note(FireControlSwitched(ship))

    def _take_form(self, battle: Battle, ship: Ship) -> None:
        """The form's setting holds from the start of the turn (ruling). A hidden ship's is a secret."""
        gear = ship.gear
        gear.active_at = None
        if ship.fire_control != "off" or ship.hidden:
            gear.passive_since = None
        elif gear.passive_since is None:
            gear.passive_since = battle.clock_on(1)

    def _switch(self, play: Play, ship: Ship, order: Timed) -> None:
        try:
            switch_fire_control(ship, bool(order.value), play.battle.clock)
        except Illegal as why:
            play.spoil(ship, "order", str(why))
        else:
            expose(play, ship)
            play.note(FireControlSwitched(ship))

    def blocks(self, battle: Battle, unit: Unit, target: Unit, act: Act, weapon: Weapon | None) -> str | None:
        if act == "fire" and _is_passive(unit) and unit.at.range_to(target.at) > PASSIVE_RANGE:
            return f"passive fire control reaches only {PASSIVE_RANGE} hexes (D19.23)"
        return None

    def ecm(self, battle: Battle, target: Unit, firer: Unit | None) -> int:
        return passive_ecm(battle, target) if type(target) is Ship else 0


def _is_passive(unit: Unit) -> bool:
    return type(unit) is Ship and unit.fire_control == "off"


def passive_ecm(battle: Battle, ship: Ship) -> int:
    since = ship.gear.passive_since
    return PASSIVE_ECM if since is not None and battle.clock - since >= IMPULSES else 0
