"""Tractor bids, probes, the UIM and an Orion's engines: their pages, and their lines in reports."""

from collections.abc import Iterable, Iterator

from bot.engine.events import Event, decisive, notable, private, working
from bot.engine.orders.forecast import Forecast
from bot.engine.panels import Panel, Row
from bot.engine.text import listing
from bot.games.starfleet.model.design import box_name
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.equipment.fittings import uim_text
from bot.games.starfleet.orders.equipment.midturn import timed_text
from bot.games.starfleet.orders.wording import findings
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.combat import tractors
from bot.games.starfleet.rules.equipment import orions, probes, rotation, uim
from bot.games.starfleet.rules.equipment.cues import waiting
from bot.games.starfleet.views.equipment.display import Display
from bot.games.starfleet.views.panels.page import Page, page_text
from bot.games.starfleet.views.reports import worded

BIDS = (1, 2, 3, 4, 6, 9, 12)
MOST_TARGETS = 8

_Event = (
    orions.Doubles | orions.EnginesBurnt | probes.Probed | rotation.Rotated | tractors.Auction | uim.UimRoll
)


class Auctions(Display):
    kind, title = "bids", "Tractor bids and rotation"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return True  # any ship can be held

    def page(self, page: Page) -> Panel:
        battle, ship, plan = page.battle, page.unit, page.unit.plan
        target, held = battle.unit(plan.tractor), battle.unit(ship.gear.held)
        most = "all its tractor power and batteries" if plan.bid is None else f"up to {plan.bid}"
        ways = rotation.ways(battle, ship, held) if held else {}
        text = page_text(
            f"**{ship.shown}: tractor auctions.** Bids are sealed, and I bid only what is needed.",
            f"To hold {target.shown}: **{most}**." if target else "It is to hold nothing: choose under More.",
            f"To resist: **{'its unused tractor power' if plan.resist is None else f'up to {plan.resist}'}**.",
            f"It rotates {held.shown} to **{ways[plan.rotate]}**." if held and plan.rotate in ways else "",
        )
        holds = [(f"Up to {n}", f"tractor #{target.id} with {n}") for n in BIDS] if target else []
        resists = [*((f"Up to {n}", f"resist {n}") for n in BIDS), ("Not with the batteries", "resist auto")]
        turns = [(f"To {at} ({way})", f"rotate {way}") for way, at in ways.items()]
        rows: list[Row] = [
            page.offer("Bid to hold", holds),
            page.offer("Bid to resist", resists),
            page.offer("Rotate what it holds", [*turns, ("Leave it", "rotate off")] if turns else []),
            page.foot("resist 3"),
        ]
        return Panel(text, rows)


class Probes(Display):
    kind, title = "probes", "Probes"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return ship.left("probe") > 0

    def page(self, page: Page) -> Panel:
        battle, ship = page.battle, page.unit
        text = page_text(
            f"**{ship.shown}: probes.** {_probes(powered(battle, ship))}.",
            *(f"Waiting: {timed_text(battle, order)}." for order in waiting(ship, "probe")),
            "One identifies seekers and finds hidden ships. A ship that is crippled or outnumbered may fire it.",
        )
        loads = [("For information (1)", "arm probe"), ("As a weapon (2 warp)", "arm probe weapon")]
        enemies = (unit for unit in battle.on_map() if unit.in_sight and unit.side != ship.side)
        near = page.nearest(enemies, MOST_TARGETS)
        rocks = sorted(battle.rocks, key=ship.at.range_to)[:MOST_TARGETS]
        targets = [(unit.name, f"launch probe at #{unit.id}") for unit in near]
        targets += [(f"The asteroid in {at}", f"launch probe at {at}") for at in rocks]
        rows: list[Row] = [
            page.offer(
                "Arm a probe", [*loads, *([("Stop arming", "arm probe off")] if ship.plan.probe else [])]
            ),
            page.offer("Launch it at…", targets),
            page.foot("launch probe at 1914"),
        ]
        return Panel(text, rows)

    def rows(self, battle: Battle, ship: Ship, own: bool) -> Iterable[tuple[str, str]]:
        if ship.gear.probes_used or ship.gear.probe:
            yield "probes", _probes(ship)
        if ship.gear.research:
            yield "research", str(ship.gear.research)

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> Iterable[str]:
        return (f"sends a probe to {fact.at}" for fact in ahead.of(probes.Probed) if fact.ship is ship)


def _probes(ship: Ship) -> str:
    gear = ship.gear
    armed = f", one {'ready' if probes.is_ready(ship) else 'half armed'} ({gear.probe})" if gear.probe else ""
    return f"{probes.stock(ship)} left{armed}"


class Uim(Display):
    kind, title = "uim", "UIM"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return uim.uims(ship) > 0

    def page(self, page: Page) -> Panel:
        text = page_text(
            f"**{page.unit.shown} uses its UIM {uim_text(page.unit)}.** It has {uim.uims(page.unit)}.",
            f"After each use it burns out on a die of {uim.BURNS_OUT} or less, and the disruptors that it aimed "
            f"cannot fire for {IMPULSES} impulses.",
        )
        choices = {"For overloads": "auto", "For any shot": "on", "Never": "off"}
        return Panel(
            text,
            [[page.button(label, f"uim {word}") for label, word in choices.items()], page.foot("uim on")],
        )

    def rows(self, battle: Battle, ship: Ship, own: bool) -> Iterable[tuple[str, str]]:
        if uim.uims(ship) or ship.gear.uims_lost:
            yield (
                "UIM",
                f"{uim.uims(ship)}" + (f", {ship.gear.uims_lost} burnt out" if ship.gear.uims_lost else ""),
            )
        if jammed := [
            mount.jammed_until - battle.clock for mount in ship.mounts if mount.jammed_until > battle.clock
        ]:
            yield "disruptors", f"{len(jammed)} dead for {max(jammed)} impulses"
        if uim.has_derfacs(ship, battle.options.year):
            yield "DERFACS", "fitted"


class Engines(Display):
    kind, title = "doubling", "Engine doubling"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return ship.design.empire == "orion" and not ship.is_base

    def page(self, page: Page) -> Panel:
        ship = page.unit
        text = page_text(
            f"**{ship.shown} doubles {listing(map(box_name, ship.form.doubled)) or 'no engine'} this turn.**",
            "It is chosen with the energy form. A doubled engine loses a box as the turn ends.",
        )
        words = ["all engines", "warp", *map(box_name, orions.ENGINES), "none"]
        menu = page.offer("Double…", ((word.capitalize(), f"double {word}") for word in words))
        return Panel(text, [menu, page.foot("double left, impulse")])

    def notes(self, battle: Battle, ship: Ship) -> Iterable[str]:
        return ["engines doubled"] if ship.gear.doubled else []

    def rows(self, battle: Battle, ship: Ship, own: bool) -> Iterable[tuple[str, str]]:
        return [("stealth", f"{orions.stealth(ship)} ECM")] if ship.design.stealth else []

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> Iterable[str]:
        burnt = (fact.boxes for fact in ahead.of(orions.EnginesBurnt) if fact.ship is ship)
        return (f"loses a box of {listing(map(box_name, boxes))}" for boxes in burnt)


@worded
def _event(fact: _Event, battle: Battle) -> Iterator[Event]:
    match fact:
        case orions.Doubles(ship):
            yield notable(f"{ship.shown} doubles its {listing(map(box_name, ship.gear.doubled))}.")
        case orions.EnginesBurnt(ship, boxes, crippled):
            text = f"Doubling costs {ship.shown} a box of {listing(map(box_name, boxes))}"
            yield decisive(f"{text}; it is **crippled**." if crippled else f"{text}.")
        case probes.Probed(ship, at, seekers):
            yield notable(f"{ship.shown} sends a probe to {at}.")
            for seeker in seekers:
                yield private(ship.side, f"Probe: {seeker.shown} has {findings(battle, seeker)}.")
        case rotation.Rotated(ship, unit):
            yield notable(f"{ship.shown}'s tractor beam rotates {unit.shown} to {unit.at}.")
        case tractors.Auction(ship, target, distance, hold, negative):
            yield working(
                f"Auction at range {distance}: {ship.shown} holds with {hold}, and {target.shown} resists with "
                f"{negative} (G7.42)."
            )
        case uim.UimRoll(ship, die, jammed):
            yield working(f"{ship.shown}'s UIM: die {die}, burning out on {uim.BURNS_OUT} or less (D6.52).")
            if jammed:
                names = listing(mount.name for mount in jammed)
                yield notable(
                    f"{ship.shown}'s UIM **burns out**: {names} cannot fire for {IMPULSES} impulses."
                )
