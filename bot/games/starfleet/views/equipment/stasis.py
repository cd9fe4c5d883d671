"""Stasis and displacement: their pages, and their facts in words."""

from collections.abc import Iterator

from bot.engine.events import Event, Seat, notable, working
from bot.engine.orders.forecast import Forecast
from bot.engine.panels import Panel, Row
from bot.engine.pictures import Circle
from bot.engine.text import listing
from bot.games.starfleet.model.equipment.devices import SEEKERS
from bot.games.starfleet.model.hexes import FACINGS
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.equipment.cues import cue_text
from bot.games.starfleet.orders.equipment.stasis import way_text
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.equipment.devices import displacement, stasis
from bot.games.starfleet.rules.weapons.devices import Displacer, StasisGenerator
from bot.games.starfleet.rules.weapons.devices import working as intact
from bot.games.starfleet.views.equipment.display import Display, Mark
from bot.games.starfleet.views.panels.page import Page, page_text
from bot.games.starfleet.views.reports import worded

_CUES = {"when a seeker is within 3": "on seeker", "after firing": "after firing"}


def _target(battle: Battle, number: int) -> str:
    unit = battle.unit(number)
    return unit.shown if unit else "enemy seekers" if number == SEEKERS else "nothing"


def _targets(page: Page, verb: str) -> Iterator[tuple[str, str]]:
    yield "Enemy seekers, as they come", f"{verb} seekers"
    for place, unit in enumerate(page.nearest_enemies(seekers=True)):
        yield unit.name, f"{verb} #{unit.id}"
        if isinstance(unit, Ship) and place < 3:
            yield from ((f"{unit.name}, {label}", f"{verb} #{unit.id} {cue}") for label, cue in _CUES.items())


class StasisDisplay(Display):
    kind, title = "stasis", "Stasis field"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return bool(intact(ship, StasisGenerator))

    def page(self, page: Page) -> Panel:
        battle, ship = page.battle, page.unit
        held = listing(unit.shown for hold in ship.holds if (unit := battle.unit(hold.target)))
        orders = [
            f"{'release' if order.release else f'hold {_target(battle, order.target)}'}{cue_text(order.cue)}"
            for order in ship.plan.stasis
        ]
        text = page_text(
            f"**{ship.shown}: stasis.** It holds {held or 'nothing'}.",
            f"Orders: **{'; '.join(orders)}**." if orders else "",
            f"The ship must be stopped, with the target ahead and within {stasis.REACH}.",
        )
        targets = _targets(page, "stasis")
        buttons = [page.button("Release all", "stasis off"), page.button("Cancel orders", "cancel stasis")]
        return Panel(text, [page.offer("Hold in stasis…", targets), buttons, page.foot("stasis #2 range 3")])

    def notes(self, battle: Battle, ship: Ship) -> list[str]:
        return ["in stasis"] if ship.frozen else []

    def rows(self, battle: Battle, ship: Ship, own: bool) -> list[tuple[str, str]]:
        return [
            ("stasis", f"{u.name}, turn {hold.turns}")
            for hold in ship.holds
            if (u := battle.unit(hold.target))
        ]

    def marks(self, battle: Battle, seat: Seat | None) -> Iterator[Mark]:
        for unit in (unit for unit in battle.on_map() if unit.frozen):
            yield Circle(centre=unit.at.centre, radius=0.8, ink="stasis", label="stasis")

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> list[str]:
        frozen = (fact for fact in ahead.of(stasis.Frozen) if fact.ship is ship)
        return [f"puts {fact.target.shown} in stasis on impulse {fact.impulse}" for fact in frozen]


class DisplacementDisplay(Display):
    kind, title = "displace", "Displacement"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return bool(intact(ship, Displacer))

    def page(self, page: Page) -> Panel:
        battle, ship, jump = page.battle, page.unit, page.unit.plan.jump
        way = f" {jump.hexes} {way_text(jump.direction)}" if jump and jump.hexes else ""
        text = page_text(
            f"**{ship.shown}: displacement.** Devices armed: {len(displacement.armed(powered(battle, ship)))}.",
            f"Orders: **displace {_target(battle, jump.target)}{way}{cue_text(jump.cue)}**." if jump else "",
        )
        targets = _targets(page, "displace")
        jumps = [(f"12 hexes away, {label}", f"displace self away 12 {cue}") for label, cue in _CUES.items()]
        jumps += [
            (f"{n} hexes toward {way}", f"displace self {way} {n}") for way in FACINGS for n in (4, 8, 12)
        ]
        rows: list[Row] = [
            page.offer("Displace an enemy…", targets),
            page.offer("Displace itself…", jumps),
            page.foot("displace self D 8 range 3", page.button("Cancel orders", "cancel displacement")),
        ]
        return Panel(text, rows)

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> list[str]:
        jumps = (fact for fact in ahead.of(displacement.Displaced) if fact.ship is ship)
        return [f"displaces itself from {fact.start}, if the die allows" for fact in jumps]


@worded
def _held(fact: stasis.Frozen | stasis.Thawed | stasis.StasisRoll, battle: Battle) -> Iterator[Event]:
    match fact:
        case stasis.Frozen(ship, target):
            yield notable(f"{ship.shown} holds {target.shown} **in stasis**.")
        case stasis.Thawed(unit):
            yield notable(f"{unit.shown} comes out of stasis.")
        case stasis.StasisRoll(ship, target, die, shift):
            yield working(f"{ship.shown}, stasis: die {die} + shift {shift}, needing 6 or less (D6.372).")
            if die + shift > 6:
                yield notable(f"{ship.shown}'s stasis field misses {target.shown}.")


@worded
def _moved(fact: displacement.Displaced | displacement.DisplacementRoll, battle: Battle) -> Iterator[Event]:
    ship, target = fact.ship.shown, "itself" if fact.target is fact.ship else fact.target.shown
    if isinstance(fact, displacement.Displaced):
        yield notable(f"{ship} displaces {target} from {fact.start} to **{fact.target.at}**.")
        return
    yield working(f"{ship}, displacement: die {fact.die}, needing {fact.needed} or less (G18.33).")
    if fact.die > fact.needed:
        yield notable(
            f"{ship}'s jump goes astray."
            if fact.target is fact.ship
            else f"{ship} fails to displace {target}."
        )
