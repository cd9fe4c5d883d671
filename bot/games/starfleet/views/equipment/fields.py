"""ESG fields and webs: their pages, their marks on the map, and their facts in words."""

from collections.abc import Iterator

from bot.engine.events import Event, Seat, detail, notable, working
from bot.engine.numbers import show
from bot.engine.orders.forecast import Forecast
from bot.engine.panels import Panel, Row
from bot.engine.pictures import Hexes
from bot.engine.text import counted, listing
from bot.games.starfleet.model.equipment.devices import Web
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.equipment.cues import cue_text
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.equipment.devices import esg, web
from bot.games.starfleet.rules.weapons.devices import Esg, WebGenerator
from bot.games.starfleet.rules.weapons.devices import working as intact
from bot.games.starfleet.views.equipment.display import Display, Mark
from bot.games.starfleet.views.panels.page import Page, page_text
from bot.games.starfleet.views.reports import worded

_ENDS = {
    "cancelled": "is cancelled",
    "dropped": "is dropped",
    "expired": "has run its time",
    "spent": "is spent",
    "destroyed": "falls with its generator",
    "planet": "breaks on the planet",
}


def _moment(battle: Battle, clock: int) -> str:
    turn, impulse = divmod(clock - 1, IMPULSES)
    return f"impulse {impulse + 1}" + ("" if turn + 1 == battle.turn else f" of turn {turn + 1}")


def _sphere_text(battle: Battle, ship: Ship, place: int) -> str:
    sphere = ship.spheres[place]
    when = _moment(battle, sphere.until)
    if sphere.state == "up":
        return f"radius {sphere.radius}, strength {sphere.strength}, until {when}"
    return f"forms on {when}" if sphere.state == "announced" else f"rests until {when}"


class EsgDisplay(Display):
    kind, title = "esg", "ESG fields"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return bool(intact(ship, Esg))

    def page(self, page: Page) -> Panel:
        battle, ship = page.battle, page.unit
        draft, places, lines = powered(battle, ship), intact(ship, Esg), []
        for place in places:
            parts = [f"{show(draft.mounts[place].energy)} energy"]
            parts += [_sphere_text(battle, ship, place)] if place in ship.spheres else []
            for order in (order for order in ship.plan.spheres if order.mount == place):
                parts.append(
                    f"**{'drop' if order.radius is None else f'radius {order.radius}'}{cue_text(order.cue)}**"
                )
            lines.append(f"- {ship.mounts[place].name}: {'; '.join(parts)}")
        habit = "when an enemy is near and no friend is" if ship.plan.esg_at_will else "only when ordered"
        text = page_text(
            f"**{ship.shown}: ESGs.** It raises them {habit}.",
            *lines,
            f"A field forms {esg.WARNING} impulses after it is announced, and strikes friends too.",
        )
        radii = list(esg.STRENGTH)
        cues = {f"an enemy within {n}": f"range {n}" for n in (5, 8, 12)} | {
            "a seeker within 10": "on seeker"
        }
        later = (
            (f"Radius {r}, with {what}", f"esg radius {r} {cue}") for what, cue in cues.items() for r in radii
        )
        names = [ship.mounts[place].name for place in places[:5] if len(places) > 1]
        rows: list[Row] = [
            [page.button(f"Radius {radius}", f"esg radius {radius}", "primary") for radius in radii],
            page.offer("Announce later…", later),
            page.offer(
                "Announce one…", ((f"{n}, radius {r}", f"{n} radius {r}") for n in names for r in radii)
            ),
            [
                page.button("Drop", "esg off"),
                page.button("Cancel orders", "cancel esg"),
                page.button(
                    *(
                        ("Only when ordered", "esg manual")
                        if ship.plan.esg_at_will
                        else ("By itself", "esg auto")
                    )
                ),
            ],
            page.foot("esg radius 2 at 10"),
        ]
        return Panel(text, rows)

    def notes(self, battle: Battle, ship: Ship) -> list[str]:
        return ["ESG announced"] if any(each.state == "announced" for each in ship.spheres.values()) else []

    def rows(self, battle: Battle, ship: Ship, own: bool) -> list[tuple[str, str]]:
        return [(ship.mounts[place].name, _sphere_text(battle, ship, place)) for place in ship.spheres]

    def status(self, battle: Battle, seat: Seat | None) -> Iterator[str]:
        for ship in battle.active():
            for place, _ in esg.fields_of(ship):
                yield f"{ship.shown}'s {ship.mounts[place].name}: {_sphere_text(battle, ship, place)}."

    def marks(self, battle: Battle, seat: Seat | None) -> Iterator[Mark]:
        for ship in battle.active():
            fields = [sphere for _, sphere in esg.fields_of(ship)]
            for radius in sorted({sphere.radius for sphere in fields}):
                strength = sum(sphere.strength for sphere in fields if sphere.radius == radius)
                ring = tuple(at for at in ship.at.ring(radius) if not battle.map.edge_crossed(at))
                yield Hexes(hexes=ring, ink="energy", label=f"ESG {strength}", in_focus=True)

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> list[str]:
        raised = [f for f in ahead.of(esg.SphereChange) if f.ship is ship and f.change == "announced"]
        return (
            [f"announces {listing(f.mount for f in raised)} from impulse {raised[0].impulse}"]
            if raised
            else []
        )


@worded
def _sphere(fact: esg.SphereChange | esg.SphereStrikes | esg.SphereWorn, battle: Battle) -> Iterator[Event]:
    name = f"{fact.ship.shown}'s {fact.mount}"
    match fact:
        case esg.SphereChange(change="announced"):  # its radius and strength are secret until it forms
            yield notable(f"{name} is announced, and forms in {esg.WARNING} impulses.")
        case esg.SphereChange(change="formed"):
            yield notable(f"{name} forms: radius {fact.radius}, strength **{fact.strength}**.")
        case esg.SphereChange():
            yield detail(f"{name} {_ENDS[fact.change]}.", "ESG change")
        case esg.SphereStrikes(_, _, strength, units):
            yield notable(
                f"{name}, of strength **{strength}**, strikes {listing(unit.shown for unit in units)}."
            )
        case esg.SphereWorn(_, _, "units", left):
            yield working(f"{name} has {left} left (G23.5).")
        case esg.SphereWorn(_, _, by, left):
            yield detail(
                f"{name} meets {'another field' if by == 'field' else by}: {left} left.", "ESG change"
            )


def _web_name(each: Web) -> str:
    if each.centre:
        return f"ring of web round {each.centre}"
    if len(each.hexes) >= web.RING and each.hexes[0].range_to(each.hexes[-1]) == 1:
        return f"ring of web through {each.hexes[0]}"
    return (
        f"web in {each.hexes[0]}" if len(each.hexes) == 1 else f"web from {each.hexes[0]} to {each.hexes[-1]}"
    )


class WebDisplay(Display):
    kind, title = "web", "Web"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return bool(intact(ship, WebGenerator))

    def page(self, page: Page) -> Panel:
        battle, ship, order = page.battle, page.unit, page.unit.plan.web
        energy = powered(battle, ship).stores.funds.get(web.LINE, 0)
        text = page_text(
            f"**{ship.shown}: web.** {show(energy)} energy is set aside for it.",
            f"Orders: **lay web{' ring' if order.ring else ''}{cue_text(order.cue)}**." if order else "",
            *self.status(battle, ship.side),
            f"A hex costs {web.HEX_COST}. A line runs between asteroids or Tholian ships; a stopped ship spins a "
            "ring round itself. From in or beside a finished web, the ship puts the rest of that energy into it.",
        )
        rows: list[Row] = [
            [
                page.button("Lay a line", "lay web", "primary"),
                page.button("Spin a ring", "lay web ring", "primary"),
                page.button("Stop laying", "web off"),
            ],
            page.offer(
                "Energy for web", ((f"{n} energy", f"web power {n}") for n in (0, 4, 8, 12, 18, 24, 30))
            ),
            page.foot("speed 0; reinforce web with 20"),
        ]
        return Panel(text, rows)

    def notes(self, battle: Battle, ship: Ship) -> list[str]:
        strength = 0 if web.is_tholian(ship) else web.strength_at(battle, ship.at)
        return [f"in web, {len(ship.struggles)} of {strength} moves"] if strength else []

    def status(self, battle: Battle, seat: Seat | None) -> Iterator[str]:
        for each in battle.webs:
            state = "being laid" if each.layer else f"strength {each.strength}"
            yield f"The {_web_name(each)}, {counted(len(each.hexes), 'hex', 'hexes')}: {state}."

    def marks(self, battle: Battle, seat: Seat | None) -> Iterator[Mark]:
        for each in battle.webs:
            label = f"web {each.strength}"
            yield Hexes(
                hexes=tuple(each.hexes), ink="plasma", fill="faint" if each.strength else "none", label=label
            )

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> Iterator[str]:
        if any(fact.ship is ship and fact.event == "laid" for fact in ahead.of(web.WebChange)):
            yield "finishes its web"
        elif laid := web.laid_by(ahead.after, ship):
            yield f"has laid {counted(len(laid.hexes), 'hex', 'hexes')} of web"
        if added := [fact for fact in ahead.of(web.WebReinforced) if fact.ship is ship]:
            yield f"puts {show(sum(fact.energy for fact in added))} energy into web"


@worded
def _web(fact: web.WebChange | web.WebReinforced | web.Caught | web.Freed, battle: Battle) -> Iterator[Event]:
    match fact:
        case web.WebChange(each, "begun", Ship() as ship):
            yield notable(
                f"{ship.shown} begins to {'spin web round' if each.centre else 'lay web in'} {ship.at}."
            )
        case web.WebChange(each, event):
            how = {"laid": "is finished", "unanchored": "has a loose end, and vanishes"}.get(
                event, "has decayed"
            )
            yield notable(f"The {_web_name(each)} {how}.")
        case web.WebReinforced(ship, each, energy) if fact.is_last:
            yield notable(f"{ship.shown} brings the {_web_name(each)} to strength **{each.strength}**.")
        case web.WebReinforced(ship, each, energy):
            yield working(f"{ship.shown} adds {show(energy)} energy to the {_web_name(each)} (G10.3).")
        case web.Caught(unit, strength, lost, damage):
            yield notable(f"{unit.shown} is caught in web of strength {strength}, in {unit.at}.")
            yield working(f"{unit.shown} loses {lost} of its speed to the web: {damage} damage (G10.59).")
        case web.Freed(unit):
            yield detail(f"{unit.shown} pulls out of the web.", "move")
