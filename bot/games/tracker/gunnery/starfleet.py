"""Firing Star Fleet Battles' weapons. Energy is the players' own affair, so a weapon that is fired is armed."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from bot.engine.copies import copied
from bot.engine.dice import Dice
from bot.engine.events import Log
from bot.engine.refusals import Ambiguous, Illegal, Unreadable
from bot.engine.text import counted, escape, listing, quote
from bot.games.starfleet.model import hexes, units
from bot.games.starfleet.model.accelerator import MODELS
from bot.games.starfleet.model.design import GAME
from bot.games.starfleet.model.facts import Salvo
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Seeker, Unit, Weasel
from bot.games.starfleet.rules.combat import aiming, fire
from bot.games.starfleet.rules.ships import systems
from bot.games.starfleet.rules.weapons.drones import DRONES, STANDARD, Rack
from bot.games.starfleet.rules.weapons.gatlings import BURSTS, SHOTS, Gatling
from bot.games.starfleet.rules.weapons.phasers import LOW_POWER
from bot.games.starfleet.rules.weapons.plasma import BOLT
from bot.games.starfleet.rules.weapons.racks import AS_ANTI_DRONE
from bot.games.starfleet.rules.weapons.registry import WEAPONS, launcher_of, mounts_named, squashed
from bot.games.starfleet.rules.weapons.weapon import DirectWeapon, Launcher, Weapon
from bot.games.tracker.gunnery.volley import Gun, Gunnery, Scored, each_gun
from bot.games.tracker.model.state import Hit, Ship
from bot.games.tracker.sheets.game import FOE
from bot.games.tracker.sheets.starfleet import ENVELOPING, HERE, SPREADS, battle_of, sheet_of, stand_in

PLENTY = Fraction(999)  # of any power
_MODES = dict.fromkeys(("proximity", "prox"), "proximity")
_MODES |= dict.fromkeys(("overloaded", "overload", "ol"), "overload")
_MODES |= {ENVELOPING: ENVELOPING, LOW_POWER: LOW_POWER} | {kind.lower(): kind for kind in DRONES}
_MODES |= {mode: mode for mode in (BOLT, "direct", "suicide", AS_ANTI_DRONE, *BURSTS)}
_MODE = re.compile(rf"\b({'|'.join(sorted(_MODES, key=len, reverse=True))})\b")
_GUNS = {squashed(name): weapon for name, weapon in WEAPONS.items() if name not in MODELS}
_GUNS |= {"disruptor": WEAPONS["disruptor-40"], "antidrone": WEAPONS["ADD"]}
_GUNS |= dict.fromkeys(("drone", "rack"), WEAPONS["rack-A"])


def _read_mode(typed: str) -> tuple[str | None, str]:
    found = _MODE.search(typed)
    name = " ".join(_MODE.sub(" ", typed, 1).split())
    return (_MODES[found[1]], name or "drone") if found else (None, name)


def _shots_a_turn(weapon: Weapon) -> int:
    if isinstance(weapon, Rack):
        return weapon.launches
    return SHOTS if isinstance(weapon, Gatling) else len(weapon.full_load) if weapon.needs_ammunition else 1


class StarFleetGunnery(Gunnery):
    game, mark = GAME, r"\bsfb\b"

    @staticmethod
    def weapons(ship: Ship | None) -> list[str]:
        if ship is None:
            return list(dict.fromkeys(w.label for w in WEAPONS.values() if w.name not in MODELS))
        mounts = [m for m in sheet_of(ship).mounts if systems.intact(m) and not m.accelerator]
        return [*(WEAPONS[mount.type].label for mount in mounts), "all", *(mount.name for mount in mounts)]

    @staticmethod
    def knows(weapon: str) -> bool:
        return squashed(_read_mode(weapon)[1]) in (*_GUNS, "phaser", "plasma")

    def guns(self, item: str) -> list[Gun]:
        self.options |= {"shield", "ecm", "eccm", "target_size"}
        return each_gun(item, self.named, self.ready)

    def named(self, typed: str, count: int) -> Iterator[tuple[units.Ship, int, str | None]]:
        mode, name = _read_mode(typed)
        if sheet := self.firer.starfleet:
            places = [place for place in mounts_named(sheet, name) if not sheet.mounts[place].accelerator]
            direct = [p for p in places if not isinstance(WEAPONS[sheet.mounts[p].type], Launcher)]
            if not places:
                raise Illegal("An Accelerator is fired by itself. Name it as `HNA` or `MNA 2`.")
            return ((sheet, place, mode) for place in (direct if name == "all" else places))
        if squashed(name) not in _GUNS:
            kinds = (w.name for w in WEAPONS.values() if w.name not in MODELS and squashed(name) == w.family)
            if choices := listing(sorted(kinds), "or"):
                raise Ambiguous(f"Which weapon is {quote(name)}? Write {choices}.")
            raise Unreadable(
                f"I cannot read {quote(name)} as a weapon. Give only its name, such as `phaser-1` or `photon overload`."
            )
        return ((stand_in(self.firer.name, _GUNS[squashed(name)]), 0, mode) for _ in range(count))

    def ready(self, found: tuple[units.Ship, int, str | None]) -> Gun:
        sheet, place, mode = found
        mount, off = sheet.mounts[place], self.sight.off_bow
        weapon = WEAPONS[mount.type]
        mode = mode or (self.order.mode if self.order.mode in weapon.modes else None)
        self.options |= {"mode", "reserve"} if mode and mode == self.order.mode else set()
        self.options |= {"shot_down"} if isinstance(weapon, Launcher) else set()
        if not systems.intact(mount):
            raise Illegal(f"{mount.name} is destroyed, and cannot fire.")
        if mount.shots >= _shots_a_turn(weapon) and weapon.in_mode(mode).family != "anti-drone":
            raise Illegal(f"{mount.name} has fired in this turn (E1.50).")
        if off is not None and not hexes.in_arc(mount.arc, off % 360):
            raise Illegal(f"On the map, the target is outside the arc of {mount.name}, {mount.arc}.")
        if mode in DRONES and mount.ammunition and mode not in mount.ammunition:
            mount.ammunition = (mode, *mount.ammunition[1:])  # the players know what they bought
        before = copied(sheet)
        _, firing = self._aimed(before, place, mode)
        weapon.spend(firing.ship, firing.mount, firing.charge)
        mount.shots, mount.ammunition = mount.shots + firing.charge.shots, firing.mount.ammunition
        mount.anti_drones = firing.mount.anti_drones
        if weapon.wrecks_itself(mode):
            systems.lose_weapon(sheet, mount, 0)
        return partial(self._fire, before, place, mode)

    def _aimed(self, sheet: units.Ship, place: int, mode: str | None) -> tuple[Battle, aiming.Firing]:
        """A copy of the ship, with that weapon armed and the target dead ahead."""
        ship, distance = copied(sheet), self.sight.distance("hexes")
        if distance != int(distance):
            raise Illegal(f"Give the `range` in whole hexes, not {distance:g}.")
        mount, stores = ship.mounts[place], ship.stores
        weapon, mount.arc, ship.eccm = WEAPONS[mount.type], "360", self.order.eccm or 0
        stores.capacitor = stores.batteries = stores.reserve_warp = PLENTY
        while not weapon.loaded(ship, mount) and (charges := weapon.charges(mount)):
            weapon.charge(mount, max(charges) if mode == ENVELOPING else charges[0])
        mount.proximity, ship.plan.uim = mode == "proximity", False  # its burning out is not tracked
        if mode == ENVELOPING and weapon.state(mount) != ENVELOPING:
            raise Illegal(f"{mount.name} cannot be enveloping (FP5.0).")
        reserve = self.order.reserve if mode == "overload" else None
        charge = aiming.load(ship, mount, None if mode == ENVELOPING else mode, reserve)
        target = self._target(weapon.in_mode(mode), HERE.step(0, int(distance)))
        battle, ship.silent_until = battle_of(ship, target), hexes.LONG_AGO
        try:
            return battle, aiming.take_aim(battle, ship, mount, target, charge)
        except Illegal as why:
            raise Illegal(f"{mount.name} cannot fire: {str(why).rstrip('.')}.") from None

    def _target(self, weapon: Weapon, at: Hex) -> Unit:
        """Size class 6 is a shuttle, and 7 a drone, which is what an anti-drone fires at."""
        sheet = self.target and self.target.starfleet
        size = self.order.target_size or (7 if weapon.family == "anti-drone" and not sheet else 3)
        small = {"id": 2, "name": "the target", "side": FOE, "at": at}
        if size == 7:
            drone = {"kind": "drone", "launcher": "rack-A", "launched_at": 0, "drone": STANDARD}
            return Seeker.model_validate(small | drone)
        if size == 6:
            return Weasel.model_validate(small | {"ship": 0})
        ship = copied(sheet) if sheet else stand_in("the target", size_class=size)
        ship.id, ship.side, ship.at, ship.ecm = 2, FOE, at, self.order.ecm or 0
        return ship

    def _fire(self, sheet: units.Ship, place: int, mode: str | None, dice: Dice) -> Scored:
        battle, firing = self._aimed(sheet, place, mode)
        play, aim, feedback, how = Play(battle, dice, Log()), firing.aim, 0, "normal"
        blows: list[int] = []
        name = escape(firing.mount.name) + (f" ({mode})" if mode else "")
        if seeker := fire.declare(play, firing):
            points, working = self._arrive(seeker, firing, dice)
            how = ENVELOPING if seeker.enveloping else how
        else:
            feedback = sum(each.points for each in fire.shoot(play, [firing]) if each.ship is firing.ship)
            while firing.mount.pulses and (pulse := fire.next_pulse(battle, firing.ship, firing.mount)):
                fire.shoot(play, [pulse])  # all at the one range
            bolts = [bolt for fact in play.log.facts if isinstance(fact, Salvo) for bolt in fact.bolts]
            assert isinstance(firing.weapon, DirectWeapon)
            how, blows = SPREADS.get(firing.weapon.step(firing.charge), how), [b.damage for b in bolts]
            rolls = ", ".join(str(bolt.die) for bolt in bolts if bolt.dice)
            rolled = f"{'dice' if sum(bolt.dice for bolt in bolts) > 1 else 'die'} {rolls}"
            effective = f" (effective {aim.effective})" if aim.effective != aim.range else ""
            shift = f" + EW shift {aim.shift}" if aim.shift else ""
            points, working = sum(blows), f"at range {aim.range}{effective}: {rolled}{shift}"
        struck = tuple((each, how) for each in blows or [points] if each)
        hit = Hit(by=self.firer.name, blows=struck, bearing=self.sight.bearing)
        own = " Its mount is wrecked: give its ship 1 internal." if firing.weapon.wrecks_itself(mode) else ""
        return Scored(points, f"{name} {working} = {points}.{own}", hit if points else None, feedback)

    def _arrive(self, seeker: Seeker, firing: aiming.Firing, dice: Dice) -> tuple[int, str]:
        seeker.flown, seeker.damage = firing.aim.range, self.order.shot_down or 0
        impact = launcher_of(seeker).impact(
            seeker, firing.target, self.order.ecm or 0, firing.ship.eccm, dice
        )
        hurt = f" and {seeker.damage} damage" if seeker.damage else ""
        ecm = f", die {impact.die} + EW shift {impact.shift} (D6.361)" if impact.die else ""
        flown = counted(seeker.flown, "hex", "hexes")
        return impact.damage or 0, f"after {flown}{hurt}: warhead {impact.warhead}{ecm}"
