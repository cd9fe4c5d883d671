"""A Call to Arms: Star Fleet in the tracker, with the standard house values."""

from collections.abc import Sequence
from functools import partial
from typing import cast

from pydantic import ValidationError

from bot.engine.copies import copied
from bot.engine.designs import Design
from bot.engine.dice import Dice, Roll, faces_text
from bot.engine.events import Event, Log, notable, working
from bot.engine.orders.forecast import NoDice
from bot.engine.pictures import Sheet
from bot.engine.plane import Point
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import counted, listing, quote
from bot.games.acta.model import units
from bot.games.acta.model.design import Mount, ShipDesign
from bot.games.acta.model.facts import Damage, Repaired, Worsened
from bot.games.acta.model.house import LOCATIONS, Weapon, WeaponType, standard_house
from bot.games.acta.model.orders import Shot
from bot.games.acta.model.scenario import ConvoyOptions
from bot.games.acta.model.state import Battle, Play, Side
from bot.games.acta.orders.firing import weapons_named
from bot.games.acta.play.muster import commission
from bot.games.acta.rules import aiming, attacks, boarding, end_phase
from bot.games.acta.rules.damage import TOP_LEVEL, take_hits
from bot.games.acta.ruleset import CallToArms
from bot.games.acta.views import reports, status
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
    read_count,
    why_not,
)

HERE = Point(0, 0)
_PLAIN = Weapon(family="heavy", range=0)  # for hits that are given by hand


def battle_of(*ships: units.Ship) -> Battle:
    sides = {name: Side(name=name) for name in (SIDE, FOE)}
    house, options = standard_house(), ConvoyOptions()
    battle = Battle(title="", sides=sides, raider=FOE, convoy=SIDE, options=options, house=house, turn=1)
    battle.units = {ship.id: ship for ship in ships}
    return battle


def _stand_in(name: str, *weapons: Mount) -> units.Ship:
    design = ShipDesign(name="stand-in", points=1, turn=1, shields=0, damage=3, weapons=weapons)
    ship = commission(battle_of(), SIDE, design, None)
    ship.name, ship.status = name, "on table"
    return ship


def opponent(sheet: units.Ship, at: Point = HERE) -> units.Ship:
    """A copy, to share a battle with another sheet."""
    ship = copied(sheet)
    ship.id, ship.side, ship.at = 2, FOE, at
    return ship


def _sheet(ship: Ship) -> units.Ship:
    assert ship.acta
    return ship.acta


def _dice(rolls: Sequence[Roll]) -> list[Event]:
    return (
        [working("Dice, " + "; ".join(f"{r.purpose}: {faces_text(r.faces)}" for r in rolls) + ".")]
        if rolls
        else []
    )


def _mount(typed: str, dice: int) -> Mount | None:
    if typed.removesuffix("s") in ("shuttle", "suicide shuttle"):
        return Mount.model_construct(type="shuttle", dice=dice)
    try:
        return Mount.model_validate({"type": typed}).model_copy(update={"dice": dice})
    except ValidationError:
        return None


class _Gunnery:
    """A number before a weapon is its Attack Dice."""

    def __init__(self, firer: Ship, target: Ship | None, sight: Sight) -> None:
        self.firer, self.sight, self.order = firer, sight, sight.order
        self.target = target and target.acta
        self.options = {"shield"}

    def guns(self, item: str) -> list[Gun]:
        count, name = read_count(item)
        mount = _mount(name, count or 1)
        if self.firer.acta and not (mount and mount.type == "shuttle"):
            return self._ready(self.firer.acta, weapons_named(self.firer.acta, name), count)
        if not mount:
            raise Unreadable(
                f"There is no weapon called {quote(name)}. Choose {listing(standard_house().weapons, 'or')}."
            )
        if sheet := self.firer.acta:
            if sheet.shuttles < mount.dice:
                raise Illegal(f"{self.firer.shown} has {counted(sheet.shuttles, 'shuttle')} left.")
            sheet.shuttles -= mount.dice
        return self._ready(_stand_in(self.firer.name, mount), [0], None)

    def _ready(self, sheet: units.Ship, named: Sequence[int], count: int | None) -> list[Gun]:
        guns: list[Gun] = []
        reasons, wanted = [], count
        for index in named:
            if reason := self._why_not(sheet, index):
                reasons.append(f"{sheet.weapon_names()[index]} cannot fire: {reason}.")
            elif dice := min(aiming.dice_left(sheet, index), 99 if wanted is None else wanted):
                guns.append(partial(self._fire, copied(sheet), index, dice))
                attacks.spend(battle_of(), sheet, index, dice)
                wanted = wanted and wanted - dice
        if wanted or not guns:
            short = [f"Only {(count or 0) - (wanted or 0)} of those Attack Dice can fire."] if guns else []
            raise Illegal(
                " ".join([*short, why_not(reasons)]).strip() or f"{self.firer.shown} has no weapons."
            )
        return guns

    def _facing(self, sheet: units.Ship, index: int) -> tuple[Battle, units.Ship, units.Ship]:
        """With the firer turned so that the weapon bears, unless the map says how it lies."""
        bearing, mount = self.sight.bearing or 0, sheet.mounts[index]
        ship = opponent(sheet, HERE.step(bearing, self.sight.distance("inches")))
        off_bow = aiming.spans(mount.arc)[0][0] if self.sight.off_bow is None else self.sight.off_bow
        ship.heading = (ship.at.bearing_to(HERE) - off_bow) % 360
        target = self.target or _stand_in("the target")
        battle = battle_of(ship, target)
        weapon = aiming.weapon_of(battle, mount)
        self.options |= {"shot_down"} if weapon.seeking else set()
        if self.order.mode == "overload" and weapon.family == "heavy":
            ship.now.action = "overload"
            self.options.add("mode")
        return battle, ship, target

    def _why_not(self, sheet: units.Ship, index: int) -> str | None:
        if len({*sheet.now.dice_fired, index}) > aiming.most_systems(sheet):
            return "a crippled ship fires one weapon system a turn"
        battle, ship, target = self._facing(sheet, index)
        return aiming.why_no_shot(battle, ship, index, target)

    def _fire(self, sheet: units.Ship, index: int, count: int, dice: Dice) -> Scored:
        battle, ship, target = self._facing(sheet, index)
        play, mount = Play(battle, dice, Log()), sheet.mounts[index]
        seeking = aiming.weapon_of(battle, mount).seeking
        arriving = max(0, count - (self.order.shot_down or 0)) if seeking else count
        aimed, hits, stopped = attacks.roll_hits(play, ship, Shot(index, target.id, arriving), target, {})
        parts = [
            f"{sheet.weapon_names()[index]} at {self.sight.range:g}″, {reports.aim_text(aimed.aim)}",
            *(f"{roll.purpose}: {faces_text(roll.faces)}" for roll in play.rolled()),
            *(f"{number} stopped by {how}" for how, number in stopped.items()),
        ]
        skipping = f", of which {hits[1]} skip the shields" if hits[1] else ""
        blows = ((hits[0], "normal"), (hits[1], "internal"))
        hit = Hit(by=self.firer.name, weapon=mount.type, blows=blows, bearing=self.sight.bearing)
        return Scored(sum(hits), f"{'; '.join(parts)} = {sum(hits)}{skipping}.", hit if any(hits) else None)


class CallToArmsSheets(Game[Play]):
    rules = CallToArms()
    initials = "acta"
    blows = ("normal", "internal")
    unit = "hits"

    def fit(self, ship: Ship, design: Design) -> None:
        sheet = self.rules.muster.enlist(self.play(battle_of(), NoDice()), SIDE, design, ship.name)
        ship.acta = sheet
        sheet.status = "on table"
        sheet.amend(defence="none")  # whether its phasers fire at seekers is for its player to say
        ship.accelerators, ship.spinals, ship.mad, ship.mass, ship.bobbler_class = {}, [], None, None, None
        ship.weapons_locked = False
        self.keep(ship)

    def battle(self, ship: Ship) -> Battle:
        sheet = _sheet(ship)
        sheet.status = "destroyed" if ship.destroyed else "on table"
        sheet.marines, sheet.weapons_locked = ship.marines or 0, ship.weapons_locked
        return battle_of(sheet)

    def keep(self, ship: Ship) -> None:
        ship.destroyed, ship.marines = _sheet(ship).status == "destroyed", _sheet(ship).marines

    def land(self, play: Play, ship: Ship, hits: Sequence[Hit]) -> None:
        """One weapon system at a time, until nothing is left to hit."""
        damage = Damage(_sheet(ship))
        for hit in hits:
            if damage.ship.on_table:
                weapon = play.battle.house.weapons.get(cast("WeaponType", hit.weapon), _PLAIN)
                meeting, skipping = (sum(n for n, how in hit.blows if how == kind) for kind in self.blows)
                source = HERE.step(hit.bearing or 0, 1)
                take_hits(play.battle, damage, weapon, (meeting, skipping), source, play.dice)
        play.log.add(notable(f"{ship.shown} takes {reports.damage_text(damage)}"), *_dice(play.rolled()))

    def side_matters(self, ship: Ship) -> bool:
        return bool(_sheet(ship).trait("front shields"))

    def has_repairs(self, ship: Ship) -> bool:
        return bool(_sheet(ship).criticals)

    def damage_control(self, play: Play, ship: Ship) -> None:
        """The End Phase: repairs, and then escalation."""
        sheet = _sheet(ship)
        if not sheet.criticals:
            raise Illegal(f"{ship.shown} has no critical to repair.")
        play.note(Repaired(sheet, end_phase.damage_control(play.battle, sheet, play.dice), play.rolled()))
        play.note(Worsened(end_phase.escalate(play.battle, sheet, play.dice), "escalation", play.rolled()))

    def standing(self, ship: Ship) -> str:
        sheet = _sheet(ship)
        state = [f"shields {sheet.shields}", f"hull {sheet.hull}/{sheet.design.damage}"]
        return ", ".join(state + status.conditions(battle_of(), sheet)) if sheet.on_table else sheet.status

    def health(self, ship: Ship) -> float:
        return _sheet(ship).hull / _sheet(ship).design.damage

    def parts(self, ship: Ship) -> list[Part]:
        sheet = _sheet(ship)
        tracks = ((at, TOP_LEVEL - sheet.criticals.get(at, 0)) for at in LOCATIONS)
        return [
            Part("Hull", "hull", sheet.hull, sheet.design.damage),
            Part("Shields", "shields", sheet.shields, sheet.design.shields),
            *(
                Part(f"{at.title()} critical", "shield critical" if at == "shields" else at, left, TOP_LEVEL)
                for at, left in tracks
            ),
        ]

    def redrawn(self, sheet: Sheet, ship: Ship, *, own: bool) -> Sheet:
        subtitle = " · ".join(filter(None, map(str.strip, sheet.subtitle.split("·"))))
        return sheet.model_copy(update={"title": ship.name, "subtitle": subtitle})

    def weapons(self, ship: Ship | None) -> list[str]:
        if ship is None:
            return [f"{self.initials} {kind}" for kind in standard_house().weapons]
        return ["all", *_sheet(ship).weapon_names(), *(["shuttle"] if _sheet(ship).shuttles else [])]

    def knows(self, weapon: str) -> bool:
        return _mount(weapon, 1) is not None

    def aim(self, firer: Ship, target: Ship | None, sight: Sight) -> Volley:
        gunnery = _Gunnery(firer, target, sight)
        guns = [gun for item in sight.order.weapon.split(",") for gun in gunnery.guns(item)]
        sight.check_only("that weapon", *gunnery.options)
        return Volley(guns, "hits")

    def make_ready(self, ship: Ship, weapon: str) -> None:
        sheet = _sheet(ship)
        for index in weapons_named(sheet, weapon):
            sheet.now.dice_fired.pop(index, None)
            sheet.unloaded = [other for other in sheet.unloaded if other != index]

    def reload(self, ship: Ship) -> None:
        """As Reload Weapons! does, which leaves out what has fired in this turn."""
        sheet = _sheet(ship)
        if set(sheet.unloaded) <= set(sheet.now.dice_fired):
            raise Illegal(
                f"{ship.shown} has no weapon that was emptied before this turn. `/turn next` first."
            )
        sheet.now.action = "reload"

    def end_turn(self, ship: Ship) -> None:
        end_phase.stand_down(battle_of(), _sheet(ship))
        _sheet(ship).now = units.ThisTurn()

    def arcs(self, off_bow: float) -> Sequence[str]:
        return [arc for arc in ("F", "S", "A", "P", "FH", "SH", "AH", "PH") if aiming.in_arc(arc, off_bow)]


def board(
    sender: Ship | None, target: Ship | None, marines: int, dice: Dice
) -> boarding.Boarding | list[str]:
    """A warship is raided, and the answer is then the game's own lines. A ship with no sheet is a civilian."""
    game, ship = CallToArmsSheets(), _stand_in("The boarders")
    ship.design = ship.design.model_copy(update={"traits": {"transporter": marines}})
    ship = opponent(sender.acta if sender and sender.acta else ship)
    ship.marines = sender.marines or 0 if sender else marines
    victim = game.battle(target).ship(1) if target and target.acta else None
    play = game.play(battle_of(ship, boarded := victim or _stand_in("The civilian")), dice)
    if reason := boarding.why_no_boarding(play.battle, ship, boarded, marines):
        raise Illegal(f"{ship.shown} cannot board: {reason} (Convoy Attack!).")
    result: boarding.Boarding | list[str]
    if target and victim and not victim.civilian:
        raid = boarding.raid_warship(play, ship, victim, marines)
        game.keep(target)
        result = [
            f"**Raid** on {target.shown}: {reports.damage_text(raid.damage)} {counted(raid.lost, 'Marine')} lost.",
            *(line.text for line in _dice(raid.rolls)),
        ]
    else:
        result = boarding.board_civilian(play, ship, opponent(boarded), marines).boarding
    if sender:
        sender.marines = ship.marines
    if sender and sender.acta:
        sender.acta.now.shields_lowered = True
    return result
