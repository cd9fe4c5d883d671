"""Star Fleet Battles in the tracker. Energy is the players' own affair, so a weapon that is fired is armed."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from bot.engine.copies import copied
from bot.engine.designs import Design
from bot.engine.dice import Dice
from bot.engine.events import Log
from bot.engine.pictures import Sheet
from bot.engine.plane import off_bow
from bot.engine.refusals import Ambiguous, Illegal
from bot.engine.text import counted, escape, listing, quote
from bot.games.starfleet.model import hexes, units
from bot.games.starfleet.model.accelerator import MODELS, Accelerator
from bot.games.starfleet.model.design import BOXES, TRACKS, Battery, ShipDesign, box_name
from bot.games.starfleet.model.facts import Salvo
from bot.games.starfleet.model.hexes import LONG_AGO, Hex
from bot.games.starfleet.model.scenario import Map, Options, Terrain
from bot.games.starfleet.model.state import Battle, Play, Side
from bot.games.starfleet.model.units import Mount, Seeker, Unit, Weasel
from bot.games.starfleet.rules import accelerator, kind
from bot.games.starfleet.rules.combat import aiming, fire
from bot.games.starfleet.rules.combat.damage import score_internals
from bot.games.starfleet.rules.kind import kind_of
from bot.games.starfleet.rules.ships import outfit, systems
from bot.games.starfleet.rules.ships.files import read_design
from bot.games.starfleet.rules.weapons.drones import DRONES, STANDARD, Rack
from bot.games.starfleet.rules.weapons.gatlings import BURSTS, SHOTS, Gatling
from bot.games.starfleet.rules.weapons.phasers import LOW_POWER
from bot.games.starfleet.rules.weapons.plasma import BOLT
from bot.games.starfleet.rules.weapons.racks import AS_ANTI_DRONE
from bot.games.starfleet.rules.weapons.registry import WEAPONS, launcher_of, mounts_named, squashed
from bot.games.starfleet.rules.weapons.weapon import DirectWeapon, FireStep, Launcher, Weapon
from bot.games.starfleet.ruleset import StarFleet
from bot.games.tracker.model.state import Hit, Ship
from bot.games.tracker.sheets.game import (
    FOE,
    SIDE,
    Game,
    Gun,
    Part,
    Scored,
    Sight,
    Volley,
    each_gun,
    with_notes,
)

YEAR = max(accelerator.REFIT_YEARS.values())  # a sheet has every refit, unless its design says otherwise
HERE = Hex(50, 50)
PLENTY = Fraction(999)  # of any power
ENVELOPING = "enveloping"
_OF_A_BATTLE = ("repairs", "turn mode")  # rows of a sheet
_MODES = {"proximity": "proximity", "prox": "proximity", "overloaded": "overload", "overload": "overload"}
_MODES |= {ENVELOPING: ENVELOPING, LOW_POWER: LOW_POWER} | {kind.lower(): kind for kind in DRONES}
_MODES |= {mode: mode for mode in (BOLT, "direct", "suicide", AS_ANTI_DRONE, *BURSTS)}
# How a blow lands, unless it is on the facing shield alone.
_SPREADS = {FireStep.PULSES: "PPD", FireStep.LAST_HELLBORES: "hellbore"}
_MODE = re.compile(rf"\b({'|'.join(sorted(_MODES, key=len, reverse=True))})\b")
_GUNS = {squashed(name): weapon for name, weapon in WEAPONS.items() if name not in MODELS}
_GUNS |= {"disruptor": WEAPONS["disruptor-40"], "antidrone": WEAPONS["ADD"]}
_GUNS |= dict.fromkeys(("drone", "rack"), WEAPONS["rack-A"])


def _battle(*present: Unit) -> Battle:
    sides = {name: Side(name=name, ink=0, exits=(), forces=[]) for name in (SIDE, FOE)}
    ground = {"map": Map(columns=99, rows=99), "terrain": Terrain(), "edges_only": False, "forces": []}
    battle = Battle.model_validate({"title": "", "sides": sides, "options": Options(), **ground})
    battle.turn, battle.step, battle.last_id = 1, "fire", 2
    battle.units = {unit.id: unit for unit in present}  # type: ignore[misc]
    return battle


def _built(design: ShipDesign, name: str) -> units.Ship:
    ship = outfit.build(design, 1, name, SIDE, YEAR)
    ship.at, ship.status = HERE, "active"
    return ship


def _stand_in(name: str, *weapons: Weapon, size_class: int = 3) -> units.Ship:
    batteries = tuple(Battery(type=weapon.name, arc="360") for weapon in weapons)
    design = ShipDesign(
        name="stand-in",
        bpv=1,
        size_class=size_class,
        shields=(0,) * 6,
        boxes={},
        weapons=batteries,
        derfacs=False,
    )
    return _built(design, name)


def _sheet(ship: Ship) -> units.Ship:
    assert ship.starfleet
    return ship.starfleet


def accelerator_mounts(sheet: units.Ship) -> dict[str, Mount]:
    """By their names in the tracker, where the first has no number."""
    return {mount.name.removesuffix(" 1"): mount for mount in sheet.mounts if mount.accelerator}


def _source(bearing: float | None) -> Unit:
    """Something that lies that way from a sheet, which faces up the map. Unless told, that is dead ahead."""
    at = min(HERE.ring(12), key=lambda place: abs(off_bow(HERE.bearing_to(place), bearing or 0)))
    return Unit(kind="source", id=2, name="", side=FOE, at=at)


def _read_mode(typed: str) -> tuple[str | None, str]:
    found = _MODE.search(typed)
    name = " ".join(_MODE.sub(" ", typed, 1).split())
    return (_MODES[found[1]], name or "drone") if found else (None, name)


def _shots_a_turn(weapon: Weapon) -> int:
    if isinstance(weapon, Rack):
        return weapon.launches
    return SHOTS if isinstance(weapon, Gatling) else len(weapon.full_load) if weapon.needs_ammunition else 1


class _Gunnery:
    def __init__(self, firer: Ship, target: Ship | None, sight: Sight) -> None:
        self.firer, self.sight, self.order = firer, sight, sight.order
        self.sheet = target and target.starfleet
        self.options = {"shield", "ecm", "eccm", "target_size"}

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
            choices = listing(sorted(kinds), "or") or "a weapon such as `phaser-1`"
            raise Ambiguous(f"Which weapon is {quote(name)}? Write {choices}.")
        return ((_stand_in(self.firer.name, _GUNS[squashed(name)]), 0, mode) for _ in range(count))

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
            raise Illegal(f"{mount.name} has fired in this turn (E1.50). `/turn next` first.")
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
        battle, ship.silent_until = _battle(ship, target), LONG_AGO
        try:
            return battle, aiming.take_aim(battle, ship, mount, target, charge)
        except Illegal as why:
            raise Illegal(f"{mount.name} cannot fire: {str(why).rstrip('.')}.") from None

    def _target(self, weapon: Weapon, at: Hex) -> Unit:
        """Size class 6 is a shuttle, and 7 a drone, which is what an anti-drone fires at."""
        size = self.order.target_size or (7 if weapon.family == "anti-drone" and not self.sheet else 3)
        small = {"id": 2, "name": "the target", "side": FOE, "at": at}
        if size == 7:
            drone = {"kind": "drone", "launcher": "rack-A", "launched_at": 0, "drone": STANDARD}
            return Seeker.model_validate(small | drone)
        if size == 6:
            return Weasel.model_validate(small | {"ship": 0})
        ship = copied(self.sheet) if self.sheet else _stand_in("the target", size_class=size)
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
            how, blows = _SPREADS.get(firing.weapon.step(firing.charge), how), [b.damage for b in bolts]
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


class StarFleetSheets(Game[Play]):
    rules = StarFleet()
    initials = "sfb"
    blows = ("normal", ENVELOPING, "internal", *_SPREADS.values())

    def fit(self, ship: Ship, design: Design) -> None:
        ship.starfleet = sheet = _built(read_design(design.data), ship.name)
        ship.crew, ship.spinals, ship.mad, ship.mass, ship.bobbler_class = sheet.crew, [], None, None, None
        for name, mount in accelerator_mounts(sheet).items():
            mount.accelerator = ship.accelerators.get(name, mount.accelerator)
            assert mount.accelerator
            mount.accelerator.damaged = False
        self.keep(ship)

    def battle(self, ship: Ship) -> Battle:
        sheet = _sheet(ship)
        sheet.status, sheet.crew = "destroyed" if ship.destroyed else "active", ship.crew
        for name, mount in accelerator_mounts(sheet).items():
            mount.accelerator = ship.accelerators.get(name, mount.accelerator)
        return _battle(sheet)

    def keep(self, ship: Ship) -> None:
        sheet = _sheet(ship)
        ship.destroyed, ship.accelerators = sheet.status == "destroyed", {}
        for name, mount in accelerator_mounts(sheet).items():
            assert mount.accelerator
            ship.accelerators[name] = gun = mount.accelerator
            mount.accelerator = Accelerator(type=gun.type, damaged=gun.damaged)

    def land(self, play: Play, ship: Ship, hits: Sequence[Hit]) -> None:
        """All that strikes one shield is one volley (D4.22)."""
        sheet, internals = _sheet(ship), 0
        steps = {how: step for step, how in _SPREADS.items()}
        volleys: dict[FireStep, list[kind.Volley]] = {step: [] for step in FireStep}
        for hit in hits:
            for points, how in hit.blows:
                if how == "internal":
                    internals += points
                else:
                    strike = kind_of(sheet).enveloped if how == ENVELOPING else kind_of(sheet).hit
                    volleys[steps.get(how, FireStep.ORDINARY)] += strike(
                        play, sheet, points, _source(hit.bearing)
                    )
        for step, struck in volleys.items():
            fire.land(play, step, struck)
        if internals and sheet.status == "active":
            score_internals(play, sheet, internals, "game master", systems.crippled(sheet))

    def standing(self, ship: Ship) -> str:
        sheet = _sheet(ship)
        notes = {
            f"shields #1-6: {', '.join(map(str, sheet.shields))}": True,
            f"{round(100 * systems.health(sheet))}% of its boxes": systems.health(sheet) < 1,
            "crippled": systems.crippled(sheet),
        }
        return ", ".join(note for note in notes if notes[note]) if sheet.in_play else sheet.status

    def health(self, ship: Ship) -> float:
        return systems.health(_sheet(ship))

    def parts(self, ship: Ship) -> list[Part]:
        sheet, design = _sheet(ship), _sheet(ship).design
        shields = enumerate(zip(sheet.shields, design.shields, strict=True), 1)
        mounts = ((n, mount, WEAPONS[mount.type].boxes) for n, mount in enumerate(sheet.mounts, 1))
        return [
            *(Part(f"Shield {number}", f"shield {number}", *boxes) for number, boxes in shields),
            *(Part(mount.name, f"w{number}", boxes - mount.lost, boxes) for number, mount, boxes in mounts),
            *(
                Part(box_name(box), box, sheet.left(box), design.count(box))
                for box in (*BOXES, *design.other_boxes, *TRACKS)
            ),
        ]

    def redrawn(self, sheet: Sheet, ship: Ship, *, own: bool) -> Sheet:
        design, mounts = _sheet(ship).design, filter(systems.intact, _sheet(ship).mounts)
        kept = [m for m in mounts if own and (m.accelerator or WEAPONS[m.type].needs_ammunition)]
        sheet = with_notes(sheet, {m.name: f"{m.arc}, {WEAPONS[m.type].state(m)}" for m in kept})
        sections = [
            section.model_copy(update={"rows": tuple(r for r in section.rows if r[0] not in _OF_A_BATTLE)})
            for section in sheet.sections
        ]
        subtitle = f"{design.name} {design.role}, {design.bpv} BPV. {self.standing(ship).capitalize()}"
        alt = f"{ship.name}: {self.standing(ship)}. Lost:{sheet.alt.rpartition('Lost:')[2]}"
        return sheet.model_copy(update={"subtitle": subtitle, "alt": alt, "sections": tuple(sections)})

    def weapons(self, ship: Ship | None) -> list[str]:
        if ship is None:
            return list(dict.fromkeys(w.label for w in WEAPONS.values() if w.name not in MODELS))
        mounts = [m for m in _sheet(ship).mounts if systems.intact(m) and not m.accelerator]
        return [*(WEAPONS[mount.type].label for mount in mounts), "all", *(mount.name for mount in mounts)]

    def knows(self, weapon: str) -> bool:
        return squashed(_read_mode(weapon)[1]) in (*_GUNS, "phaser", "plasma")

    def aim(self, firer: Ship, target: Ship | None, sight: Sight) -> Volley:
        gunnery = _Gunnery(firer, target, sight)
        guns = each_gun(sight.order.weapon, gunnery.named, gunnery.ready)
        sight.check_only("that weapon", *gunnery.options)
        return Volley(guns)

    def make_ready(self, ship: Ship, weapon: str) -> None:
        for place in mounts_named(_sheet(ship), weapon):
            _sheet(ship).mounts[place].shots = 0

    def end_turn(self, ship: Ship) -> None:
        for mount in _sheet(ship).mounts:
            mount.shots, mount.used = 0, ()

    def arcs(self, off_bow: float) -> Sequence[str]:
        return [
            arc for arc in ("FA", "LF", "RF", "L", "R", "LR", "RR", "RA") if hexes.in_arc(arc, off_bow % 360)
        ]
