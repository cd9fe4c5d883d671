"""A Call to Arms: Star Fleet's sheets and boarding, with the standard house values."""

from collections.abc import Sequence
from typing import cast

from bot.engine.copies import copied
from bot.engine.designs import Design
from bot.engine.dice import Dice, Roll, faces_text
from bot.engine.events import Event, notable, working
from bot.engine.orders.forecast import NoDice
from bot.engine.pictures import Sheet
from bot.engine.plane import Point
from bot.engine.refusals import Illegal
from bot.engine.text import counted
from bot.games.acta.model import units
from bot.games.acta.model.design import Mount, ShipDesign
from bot.games.acta.model.facts import Damage, Repaired, Worsened
from bot.games.acta.model.house import LOCATIONS, Weapon, WeaponType, standard_house
from bot.games.acta.model.scenario import ConvoyOptions
from bot.games.acta.model.state import Battle, Play, Side
from bot.games.acta.orders.firing import weapons_named
from bot.games.acta.play.muster import commission
from bot.games.acta.rules import aiming, boarding, end_phase
from bot.games.acta.rules.damage import TOP_LEVEL, take_hits
from bot.games.acta.ruleset import CallToArms
from bot.games.acta.views import reports, status
from bot.games.tracker.model.state import Hit, Ship
from bot.games.tracker.sheets.game import FOE, SIDE, Game, Part

HERE = Point(0, 0)
_PLAIN = Weapon(family="heavy", range=0)  # for hits that are given by hand


def battle_of(*ships: units.Ship) -> Battle:
    sides = {name: Side(name=name) for name in (SIDE, FOE)}
    house, options = standard_house(), ConvoyOptions()
    battle = Battle(title="", sides=sides, raider=FOE, convoy=SIDE, options=options, house=house, turn=1)
    battle.units = {ship.id: ship for ship in ships}
    return battle


def stand_in(name: str, *weapons: Mount) -> units.Ship:
    design = ShipDesign(name="stand-in", points=1, turn=1, shields=0, damage=3, weapons=weapons)
    ship = commission(battle_of(), SIDE, design, None)
    ship.name, ship.status = name, "on table"
    return ship


def opponent(sheet: units.Ship, at: Point = HERE) -> units.Ship:
    """A copy, to share a battle with another sheet."""
    ship = copied(sheet)
    ship.id, ship.side, ship.at = 2, FOE, at
    return ship


def sheet_of(ship: Ship) -> units.Ship:
    assert ship.acta
    return ship.acta


def _dice(rolls: Sequence[Roll]) -> list[Event]:
    return (
        [working("Dice, " + "; ".join(f"{r.purpose}: {faces_text(r.faces)}" for r in rolls) + ".")]
        if rolls
        else []
    )


class CallToArmsSheets(Game[Play]):
    rules = CallToArms()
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
        sheet = sheet_of(ship)
        sheet.status = "destroyed" if ship.destroyed else "on table"
        sheet.marines, sheet.weapons_locked = ship.marines or 0, ship.weapons_locked
        return battle_of(sheet)

    def keep(self, ship: Ship) -> None:
        ship.destroyed, ship.marines = sheet_of(ship).status == "destroyed", sheet_of(ship).marines

    def land(self, play: Play, ship: Ship, hits: Sequence[Hit]) -> None:
        """One weapon system at a time, until nothing is left to hit."""
        damage = Damage(sheet_of(ship))
        for hit in hits:
            if damage.ship.on_table:
                weapon = play.battle.house.weapons.get(cast("WeaponType", hit.weapon), _PLAIN)
                meeting, skipping = (sum(n for n, how in hit.blows if how == kind) for kind in self.blows)
                source = HERE.step(hit.bearing or 0, 1)
                take_hits(play.battle, damage, weapon, (meeting, skipping), source, play.dice)
        play.log.add(notable(f"{ship.shown} takes {reports.damage_text(damage)}"), *_dice(play.rolled()))

    def side_matters(self, ship: Ship) -> bool:
        return bool(sheet_of(ship).trait("front shields"))

    def has_repairs(self, ship: Ship) -> bool:
        return bool(sheet_of(ship).criticals)

    def damage_control(self, play: Play, ship: Ship) -> None:
        """The End Phase: repairs, and then escalation."""
        sheet = sheet_of(ship)
        if not sheet.criticals:
            raise Illegal(f"{ship.shown} has no critical to repair.")
        play.note(Repaired(sheet, end_phase.damage_control(play.battle, sheet, play.dice), play.rolled()))
        play.note(Worsened(end_phase.escalate(play.battle, sheet, play.dice), "escalation", play.rolled()))

    def standing(self, ship: Ship) -> str:
        sheet = sheet_of(ship)
        state = [f"shields {sheet.shields}", f"hull {sheet.hull}/{sheet.design.damage}"]
        return ", ".join(state + status.conditions(battle_of(), sheet)) if sheet.on_table else sheet.status

    def health(self, ship: Ship) -> float:
        return sheet_of(ship).hull / sheet_of(ship).design.damage

    def parts(self, ship: Ship) -> list[Part]:
        sheet = sheet_of(ship)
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

    def make_ready(self, ship: Ship, weapon: str) -> None:
        sheet = sheet_of(ship)
        for index in weapons_named(sheet, weapon):
            sheet.now.dice_fired.pop(index, None)
            sheet.unloaded = [other for other in sheet.unloaded if other != index]

    def reload(self, ship: Ship) -> None:
        """As Reload Weapons! does, which leaves out what has fired in this turn."""
        sheet = sheet_of(ship)
        if set(sheet.unloaded) <= set(sheet.now.dice_fired):
            raise Illegal(
                f"{ship.shown} has no weapon that was emptied before this turn. `/turn next` first."
            )
        sheet.now.action = "reload"

    def end_turn(self, ship: Ship) -> None:
        end_phase.stand_down(battle_of(), sheet_of(ship))
        sheet_of(ship).now = units.ThisTurn()

    def arcs(self, off_bow: float) -> Sequence[str]:
        return [arc for arc in ("F", "S", "A", "P", "FH", "SH", "AH", "PH") if aiming.in_arc(arc, off_bow)]


def board(
    sender: Ship | None, target: Ship | None, marines: int, dice: Dice
) -> boarding.Boarding | list[str]:
    """A warship is raided, and the answer is then the game's own lines. A ship with no sheet is a civilian."""
    game, ship = CallToArmsSheets(), stand_in("The boarders")
    ship.design = ship.design.model_copy(update={"traits": {"transporter": marines}})
    ship = opponent(sender.acta if sender and sender.acta else ship)
    ship.marines = sender.marines or 0 if sender else marines
    victim = game.battle(target).ship(1) if target and target.acta else None
    play = game.play(battle_of(ship, boarded := victim or stand_in("The civilian")), dice)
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
