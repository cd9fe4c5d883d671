"""Mines in reports, on the map and on a ship's pages."""

from collections.abc import Iterator

from bot.engine.cards import RuleTable
from bot.engine.events import Event, Seat, decisive, detail, notable, private, working
from bot.engine.orders.forecast import Forecast
from bot.engine.panels import Panel, Row
from bot.engine.pictures import Hexes, Token
from bot.engine.text import counted, listing, within
from bot.games.starfleet.model.equipment.mines import DUMMY
from bot.games.starfleet.model.hexes import IMPULSES, Hex, line
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Mine, Ship
from bot.games.starfleet.orders.equipment.mines import a_mine, fuse_text, order_text
from bot.games.starfleet.rules.equipment import mines
from bot.games.starfleet.rules.equipment.troops import transporters
from bot.games.starfleet.rules.kinds.mines import MODELS, RADIUS, Exploded, MineGone, every_mine
from bot.games.starfleet.rules.ships.outfit import MOST_T_BOMBS
from bot.games.starfleet.views.equipment.display import Display, Mark
from bot.games.starfleet.views.panels.page import Page, page_text
from bot.games.starfleet.views.reports import worded

MOST_THREATS, MOST_HEXES = 4, 20
_ENDS = {
    "swept": "is swept",
    "dummy": "was a dummy, and is removed",
    "wave": "is crushed by a gravity wave",
    "black hole": "falls into the black hole",
    "planet": "falls onto the planet",
}


@worded
def _laid(fact: mines.Laid | MineGone | Exploded | mines.Absorbed, battle: Battle) -> Iterator[Event]:
    mine = fact.mine
    name = f"A hidden {mine.type}" if mine.hidden else mine.shown
    match fact:
        case mines.Laid(ship) if mine.hidden:
            what = f"{'dummy ' if mine.fuse.dummy else ''}{mine.type}"
            yield private(
                ship.side, f"{ship.shown} dropped {a_mine(what)} in {mine.at} on impulse {battle.impulse}."
            )
        case mines.Laid(ship):
            yield notable(f"{ship.shown} beams {name} to {mine.at}.")
        case MineGone(how=how) if mine.hidden:
            yield private(mine.side, f"Your {mine.type} in {mine.at} {_ENDS[how]}.")
        case MineGone(how=how):
            yield notable(f"{name} {_ENDS[how]}.")
        case mines.Absorbed(torpedo=torpedo):
            yield notable(f"{name} in {mine.at} takes {mines.ABSORBED} off {torpedo.shown}, and is spent.")
        case Exploded(by=by, caught=caught):
            cause = f"{by.shown} sets off" if by else "The sweep sets off"
            hit = (
                f"**{MODELS[mine.type].blast}** damage to {listing(unit.shown for unit in caught)}"
                if caught
                else "it hits nothing"
            )
            yield decisive(f"{cause} {name.replace('A hidden', 'a hidden')} in {mine.at}: {hit}.")


@worded
def _search(
    fact: mines.Triggered | mines.Found | mines.Scanned | mines.Minefield | mines.MineLock, battle: Battle
) -> Iterator[Event]:
    match fact:
        case mines.Triggered(mine, unit, die) if die and not mine.fuse.dummy:
            yield working(f"{unit.shown} beside a mine at speed {unit.speed}: die {die} (M2.4).")
        case mines.Found(ship, mine):
            yield notable(f"{ship.shown} finds a mine: **{mine.shown}** in {mine.at}.")
        case mines.Scanned(ship, die):
            yield working(f"{ship.shown} scans for mines within {mines.SCAN_RANGE}: die {die} (M7.0).")
        case mines.Minefield(ship, distance):
            yield notable(f"{ship.shown} detects a **minefield**. The nearest mine is at range {distance}.")
        case mines.MineLock(ship, mine, die, locked):
            result = "locks on to" if locked else "fails to lock on to"
            yield detail(f"{ship.shown} {result} {mine.shown}: die {die} (M8.1).", "lock-on")


def _stores(ship: Ship) -> str:
    carried: list[str] = [item for item in MODELS if item in ship.bought]
    carried += [DUMMY] if "T-bomb" in carried else []
    return listing(
        counted(mines.stock(ship, item), item, "dummies" if item == DUMMY else "") for item in carried
    )


def _state(mine: Mine, seat: Seat | None) -> str:
    own = mine.side == seat
    notes = {"dummy": own and mine.fuse.dummy, "hidden": mine.hidden, "not armed": not mine.armed}
    return ", ".join(note for note in notes if notes[note])


def _spots(battle: Battle, ship: Ship) -> Iterator[tuple[str, Hex]]:
    """On the way that each of the nearest enemies would come."""
    enemies = (u for u in battle.on_map() if u.side != ship.side and u.in_sight and u.kind != "mine")
    for unit in sorted(enemies, key=lambda unit: ship.at.range_to(unit.at))[:MOST_THREATS]:
        for at in line(ship.at, unit.at)[2 : transporters.REACH + 1]:
            if at != unit.at:
                yield f"{at}: {ship.at.range_to(at)} off, {at.range_to(unit.at)} from {unit.name}", at


class MinesDisplay(Display):
    kind, title = "mines", "Mines: laying and sweeping"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        warned = battle.sides[ship.side].warned_in or ship.mines.scanning
        return bool(_stores(ship) or warned or battle.every(Mine))

    def page(self, page: Page) -> Panel:
        battle, ship = page.battle, page.unit
        text = page_text(
            f"**{ship.shown}: mines.** It has {_stores(ship) or 'none'}.",
            *(f"- {order_text(order)}" for order in ship.mines.orders),
            within(self.status(battle, ship.side), 500),
            "A mine hits friends too. Type an order for any other hex, or to set it `for ships` or `for drones`.",
        )
        spots = list({at: label for label, at in _spots(battle, ship)}.items())[:MOST_HEXES]
        first = max(1, battle.impulse)
        drops = [
            (f"{what} on impulse {impulse}", f"drop {what} at {impulse}")
            for what in (*MODELS, DUMMY)
            if mines.stock(ship, what)
            for impulse in range(first, IMPULSES + 1, 6)
        ]
        sweeps = [
            (f"Sweep {m.name} in {m.at}", f"sweep #{m.id}") for m in battle.every(Mine) if m.side != ship.side
        ]
        scanning = ship.mines.scanning
        rows: list[Row] = [
            page.offer("Beam a T-bomb to…", ((label, f"beam mine to {at}") for at, label in spots)),
            page.offer("Beam a dummy to…", ((label, f"beam dummy to {at}") for at, label in spots)),
            page.offer("Drop or sweep…", [*sweeps[:6], *drops]),
            [
                page.button(
                    "Stop scanning" if scanning else "Scan for mines", f"scan {'off' if scanning else 'on'}"
                ),
                page.button("Lay none", "cancel mines"),
            ],
            page.foot(f"beam mine to {ship.at.step(ship.facing, 3)} for drones"),
        ]
        return Panel(text, rows)

    def rows(self, battle: Battle, ship: Ship, own: bool) -> Iterator[tuple[str, str]]:
        if own and (stores := _stores(ship)):
            yield "mines left", stores

    def status(self, battle: Battle, seat: Seat | None) -> Iterator[str]:
        for mine in every_mine(battle):
            notes = [_state(mine, seat), fuse_text(mine.fuse) if mine.side == seat else ""]
            yield ", ".join(filter(None, [f"{mine.shown} ({mine.side or 'nobody'}) in {mine.at}", *notes]))

    def marks(self, battle: Battle, seat: Seat | None) -> Iterator[Mark]:
        for mine in every_mine(battle):
            zone = tuple(at for at in mine.at.within(RADIUS) if not battle.map.edge_crossed(at))
            yield Hexes(hexes=zone, ink="hazard", fill="faint" if mine.armed else "none")
            if mine.hidden:
                ink, note = battle.ink(mine.side), _state(mine, seat)
                yield Token(
                    at=mine.at.centre, ink=ink, kind="marker", size="small", name=mine.name, note=note
                )

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> Iterator[str]:
        for laid in ahead.of(mines.Laid):
            if laid.ship.id == ship.id:
                what = DUMMY if laid.mine.fuse.dummy else laid.mine.type
                yield f"lays {a_mine(what)} on impulse {laid.impulse}"


def tables() -> dict[str, RuleTable]:
    return {
        "mines": RuleTable(
            "Damage", ("", "Blast", "To sweep", "A dummy"), [(name, *model) for name, model in MODELS.items()]
        ),
        "t-bombs": RuleTable("The most T-bombs", ("Size class", ""), [*MOST_T_BOMBS.items()]),
    }
