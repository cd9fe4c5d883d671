"""The game master's corrections. Each is announced, and none reads or tells a secret."""

from fractions import Fraction
from typing import Any, TypeVar

from bot.engine.actions import AddUnit, Correction, MoveUnit
from bot.engine.battles.corrections import Corrections, Handling
from bot.engine.designs import Design
from bot.engine.events import Seat, decisive
from bot.engine.numbers import read_amount, show
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import counted, escape, fold, listing, quote
from bot.games.starfleet.model.equipment.bay import Role, Sortie
from bot.games.starfleet.model.equipment.mines import MineType
from bot.games.starfleet.model.equipment.troops import Squad
from bot.games.starfleet.model.hexes import FACINGS, IMPULSES, LONG_AGO, Hex, read_facing, read_hex
from bot.games.starfleet.model.orders import Plan
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import (
    KIND_NAMES,
    Counter,
    Craft,
    Mine,
    Mount,
    Seeker,
    Ship,
    Unit,
)
from bot.games.starfleet.orders.desk import open_hex
from bot.games.starfleet.orders.equipment import device_settings
from bot.games.starfleet.orders.weapons import system_named
from bot.games.starfleet.play import defaults, muster
from bot.games.starfleet.rules.combat.damage import resolve, score_internals
from bot.games.starfleet.rules.craft import bay
from bot.games.starfleet.rules.kind import expose, kind_of, remove
from bot.games.starfleet.rules.kinds import mines
from bot.games.starfleet.rules.ships import complement, outfit, systems
from bot.games.starfleet.rules.weapons.devices import Esg, StasisGenerator, WebGenerator
from bot.games.starfleet.rules.weapons.drones import Rack
from bot.games.starfleet.rules.weapons.registry import WEAPONS, mounts_named

MOST_POINTS = Corrections.most_points
MOST_MARINES = 60
_CRAFT: dict[str, Role] = {"shuttle": "admin", "fighter": "fighter", "mrs": "MRS", "swac": "SWAC"}

U = TypeVar("U", bound=Unit)

_MINES: dict[str, MineType] = {fold(name): name for name in mines.MODELS}


class _Units(Handling[Play, U]):
    """Whatever has rules."""

    can = "moved, damaged, removed or given a `delay`"
    settable: tuple[str, ...] = ("delay",)
    also_settable = ""

    def prepare(self, play: Play, unit: U, action: Correction) -> None:
        expose(play, unit)

    def move(self, play: Play, unit: U, action: MoveUnit) -> str:
        unit.at, unit.trail = _place(play.battle, action.to) if action.to else unit.at, []
        unit.facing = read_facing(action.facing) if action.facing else unit.facing
        if action.speed is not None:
            self.set_speed(play.battle, unit, action.speed)
        return f"{unit.shown} is now in {unit.at}, facing {FACINGS[unit.facing]}, at speed {unit.speed}."

    def set_speed(self, battle: Battle, unit: U, speed: int) -> None:
        raise self._cannot(unit)

    def damage(self, play: Play, unit: U, points: int, system: str | None) -> str:
        play.log.add(decisive(f"{unit.shown} is given {points} damage."))
        resolve(play, kind_of(unit).hit(play, unit, points, unit))
        return ""

    def set_value(self, play: Play, unit: U, what: str, value: str) -> str:
        self.check_settable(unit, what)
        amount = read_amount(value, "the value")
        if what == "delay":
            unit.still_until = play.battle.clock + _whole(amount, MOST_POINTS)
            return f"{unit.shown}: held still for {counted(int(amount), 'impulse')}."
        self.set_amount(unit, what, amount)
        return f"{unit.shown}: {escape(what)} set to {show(amount)}."

    def check_settable(self, unit: U, what: str) -> None:
        if what not in self.settable:
            choices = listing((f"`{each}`" for each in self.settable), "or")
            raise Unreadable(f"{unit.shown} has no {quote(what)} to set. Set {choices}{self.also_settable}.")

    def set_amount(self, unit: U, what: str, amount: Fraction) -> None:
        raise self._cannot(unit)

    def remove(self, play: Play, unit: U) -> str:
        remove(play, unit, "removed")
        return ""


class _Rounds(_Units[Seeker]):
    settable = ("delay", "warhead")

    def set_amount(self, unit: Seeker, what: str, amount: Fraction) -> None:
        unit.warhead, unit.flown, unit.damage = _at_most(amount, MOST_POINTS), 0, 0


class _Craft(_Units[Craft]):
    can = "moved, damaged, repaired, removed or given a `delay`"

    def set_speed(self, battle: Battle, unit: Craft, speed: int) -> None:
        """Its top speed might give away what it is, so only the next turn holds it to that."""
        unit.speed = _whole(Fraction(max(0, speed)), IMPULSES - 1)

    def repair(self, play: Play, unit: Craft, points: int, system: str | None) -> str:
        if not (count := min(points, unit.damage)):
            raise Illegal(f"{unit.shown} has no damage to repair.")
        unit.damage -= count
        unit.crippled = unit.crippled and unit.damage >= unit.airframe.crippled_by
        return f"{unit.shown} is repaired by {count}."


class _Ships(_Units[Ship]):
    settable = (
        "side",
        "delay",
        "batteries",
        "capacitor",
        "shock",
        "ecm",
        "eccm",
        "marines",
        "crew",
        *_MINES,
        *device_settings.MOST,
    )
    also_settable = ", or name a weapon as it is on the sheet"

    def set_value(self, play: Play, unit: Ship, what: str, value: str) -> str:
        if most := device_settings.MOST.get(what):
            return device_settings.set_device(
                play.battle, unit, what, _whole(read_amount(value, "the value"), most)
            )
        return super().set_value(play, unit, what, value)

    def check_settable(self, unit: Ship, what: str) -> None:
        try:
            mounts_named(unit, what)
        except Unreadable:
            super().check_settable(
                unit, {"battery": "batteries", "capacitors": "capacitor", "t-bombs": "t-bomb"}.get(what, what)
            )

    def prepare(self, play: Play, unit: Ship, action: Correction) -> None:
        if unit.status != "active":
            raise Illegal(f"{unit.shown} is {unit.status}, not on the map. `/gm add` brings on a new ship.")
        expose(play, unit)

    def move(self, play: Play, unit: Ship, action: MoveUnit) -> str:
        if unit.berth:  # its owner's choice of entry is a secret, and is overruled
            unit.at, unit.facing, unit.berth = unit.berth.at, unit.berth.facing, None
        return super().move(play, unit, action)

    def set_speed(self, battle: Battle, unit: Ship, speed: int) -> None:
        if not 0 <= speed <= (0 if unit.is_base else IMPULSES - 1):
            raise Illegal(f"A ship's speed is from 0 to {IMPULSES - 1}, and a base's is 0.")
        unit.speed, unit.form.changes = speed, {}
        if battle.step == "energy":
            unit.last_speeds = {1: speed}
        else:
            unit.speeds[battle.impulse] = speed

    def damage(self, play: Play, unit: Ship, points: int, system: str | None) -> str:
        if not system:
            score_internals(play, unit, points, "game master", systems.crippled(unit))
            return ""
        part, was_crippled = system_named(unit, fold(system)), systems.crippled(unit)
        if part.startswith("shield"):
            count = min(points, unit.shields[int(part[-1]) - 1])
            unit.shields[int(part[-1]) - 1] -= count
        elif unit.mount(part):
            mounts = (unit.mounts[place] for place in mounts_named(unit, system))
            boxes = [m for m in mounts for _ in range(WEAPONS[m.type].boxes - m.lost)][:points]
            count, part = len(boxes), boxes[0].name if boxes else part
            for mount in boxes:
                systems.lose_weapon(unit, mount, play.battle.clock)
        else:
            for _ in range(count := min(points, unit.left(part))):
                systems.lose_box(unit, part)
        if not count:
            raise Illegal(f"{unit.shown} has no {systems.system_name(unit, part)} box left to lose.")
        unit.hurt = unit.hurt or not part.startswith("shield")
        newly = "; it is **crippled**" if systems.crippled(unit) and not was_crippled else ""
        return (
            f"{unit.shown} loses {counted(count, 'box', 'boxes')}: {systems.system_name(unit, part)}{newly}."
        )

    def repair(self, play: Play, unit: Ship, points: int, system: str | None) -> str:
        hull = next((box for box in unit.lost if box.endswith("hull")), "forward_hull")
        part = system_named(unit, fold(system)) if system else hull
        if part.startswith("shield"):
            place = int(part[-1]) - 1
            count = min(points, unit.design.shields[place] - unit.shields[place])
            unit.shields[place] += count
        elif mount := unit.mount(part):
            for _ in range(count := min(points, mount.lost)):
                systems.mend_weapon(mount)
        else:
            for _ in range(count := min(points, unit.lost.get(part, 0))):
                systems.mend_box(unit, part)
        if not count:
            raise Illegal(
                f"{unit.shown} has lost no {systems.system_name(unit, part)} box. Name a system that is damaged."
            )
        return f"{unit.shown} regains {counted(count, 'box', 'boxes')}: {systems.system_name(unit, part)}."

    def hand_over(self, play: Play, unit: Ship, side: Seat) -> str:
        unit.side, unit.plan, unit.berth = side, Plan(), None
        unit.troops.prize &= side != unit.brought_by
        unit.troops.missions, unit.troops.destruct, unit.mines.orders = (), False, ()
        if play.battle.step == "energy":
            defaults.suggest(play.battle, unit)
        return f"{unit.shown}: now held by {side}."

    def set_amount(self, unit: Ship, what: str, amount: Fraction) -> None:
        stores = unit.stores
        if what in ("battery", "batteries"):
            stores.batteries = stores.reserve_warp = _at_most(amount, unit.left("battery"))
        elif what in ("capacitor", "capacitors"):
            stores.capacitor, stores.warm = _at_most(amount, systems.capacitor_size(unit)), True
        elif item := _MINES.get(what.removesuffix("s")):
            unit.bought[item] = unit.mines.laid.get(item, 0) + _whole(
                amount, max(outfit.MOST_T_BOMBS.values())
            )
        elif what == "marines":
            _set_marines(unit, _whole(amount, MOST_MARINES))
        elif what == "crew":
            unit.troops.crew_lost = complement.full_crew(unit) - _whole(amount, complement.full_crew(unit))
            unit.troops.crew_sent, unit.troops.prize_crew = 0, int(amount) if unit.troops.prize else 0
        elif what == "shock":
            stores.shock = _whole(amount, MOST_POINTS)
        elif what in ("ecm", "eccm"):
            setattr(unit, what, _whole(amount, 35))
        else:
            for place in mounts_named(unit, what):
                _set_charge(unit.mounts[place], amount)


class GameMaster(Corrections[Play]):
    kinds = dict.fromkeys(KIND_NAMES, _Units[Any]()) | {"ship": _Ships(), "round": _Rounds()}
    kinds |= dict.fromkeys(("shuttle", "fighter"), _Craft())
    counter_type = Counter

    def read_place(self, play: Play, typed: str) -> Hex:
        return _place(play.battle, typed)

    def place_text(self, place: Hex) -> str:
        return f"in {place}"

    def read_facing(self, typed: str) -> int:
        return read_facing(typed)

    def add_ship(self, play: Play, side: Seat, design: Design, action: AddUnit) -> str:
        battle, at = play.battle, _place(play.battle, action.at)
        ship = muster.commission(battle, side, design, action.unit)
        outfit.set_weapon_status(ship, 2)
        ship.at, ship.facing, ship.status = at, read_facing(action.facing or "A"), "active"
        battle.units[ship.id] = ship
        if battle.step == "energy":
            defaults.suggest(battle, ship)
        else:
            ship.speeds = {1: 0}
        return f"{ship.shown} joins {ship.side} in {at}, stopped and at WS-II."

    def add_small(self, play: Play, side: Seat, action: AddUnit) -> str | None:
        """A counter that is named as a mine is one; so is a side's shuttle or fighter."""
        if side and (role := _CRAFT.get(fold(action.unit))):
            return _add_craft(play.battle, side, role, action)
        if not (model := _MINES.get(fold(action.unit))):
            return None
        battle, number = play.battle, play.battle.new_id()
        at = _place(battle, action.at)
        mine = Mine(id=number, name=f"{model} #{number}", side=side, at=at, type=model, armed=True)
        battle.units[number] = mine
        return f"**{mine.shown}** is placed in {at}, armed."

    def apply(self, play: Play, action: Correction) -> None:
        super().apply(play, action)
        defaults.mend_forms(play)


def _add_craft(battle: Battle, side: Seat, role: Role, action: AddUnit) -> str:
    """It belongs to the side's nearest ship, and has long been flying."""
    at, number = _place(battle, action.at), battle.new_id()
    ships = [ship for ship in battle.active(side) if not ship.hidden]
    if not (home := min(ships, key=lambda ship: at.range_to((ship.berth or ship).at), default=None)):
        raise Illegal(f"{side} has no ship in sight for that to belong to. Add one first.")
    is_fighter, year = role == "fighter", battle.options.year
    battle.units[number] = craft = Craft(
        kind="fighter" if is_fighter else "shuttle",
        id=number,
        name=battle.free_name(action.unit),
        side=side,
        at=at,
        facing=read_facing(action.facing or "A"),
        ship=home.id,
        launched_at=LONG_AGO,
        role=role,
        revealed=True,
        late=is_fighter and year >= bay.LATE_FIGHTERS,
        packs=year >= bay.SHUTTLE_PACKS,
        chaff=int(is_fighter),
        sortie=Sortie(course="attack" if is_fighter else "escort"),
    )
    craft.speed, craft.drones = craft.top_speed, craft.airframe.drones
    return f"**{craft.shown}** joins {side} in {at}, at speed {craft.speed}."


def _place(battle: Battle, typed: str) -> Hex:
    return open_hex(battle, read_hex(typed))


def _set_marines(ship: Ship, count: int) -> None:
    """Any above its standard number are as if bought."""
    extra = max(0, count - complement.standard_marines(ship))
    ship.bought = {item: has for item, has in (ship.bought | {"marine": extra}).items() if has}
    ship.troops.gone = ship.troops.gone._replace(marines=0)
    complement.take_away(ship, Squad(complement.at_home(ship).marines - count))


def _set_charge(mount: Mount, amount: Fraction) -> None:
    """An Accelerator's energy, a rack's drones, or the turns of arming that another weapon has had."""
    weapon = WEAPONS[mount.type]
    if not systems.intact(mount) or weapon.family == "phaser":
        raise Illegal(
            f"{mount.name} is destroyed or a phaser, so it holds no charge. Phasers use `capacitor`."
        )
    if isinstance(weapon, Esg):
        mount.energy = Fraction(_whole(amount, weapon.capacity))
    elif isinstance(weapon, WebGenerator | StasisGenerator):
        raise Illegal(f"{mount.name} holds no charge.")
    elif gun := mount.accelerator:
        gun.energy, gun.charged_this_turn, gun.cooldown = _at_most(amount, gun.capacity), Fraction(0), 0
    elif weapon.needs_ammunition:
        full = weapon.filling(weapon.room(mount)) if isinstance(weapon, Rack) else weapon.full_load
        mount.ammunition = full[: _whole(amount, len(full))]
        weapon.start(mount, 3)
    else:
        weapon.empty(mount)
        mount.cooling, mount.jammed_until = False, 0
        turns = {"disruptor": 1, "fusion": 1, "plasma": 3}.get(weapon.family, 2)
        for _ in range(_whole(amount, turns)):
            weapon.charge(mount, weapon.charges(mount)[0])


def _at_most(amount: Fraction, most: Fraction | int) -> Fraction:
    if amount > most:
        raise Illegal(f"That can be from 0 to {show(most)}, not {show(amount)}.")
    return amount


def _whole(amount: Fraction, most: int) -> int:
    if amount.denominator != 1:
        raise Illegal(f"That is a whole number from 0 to {most}, not {show(amount)}.")
    return int(_at_most(amount, most))
