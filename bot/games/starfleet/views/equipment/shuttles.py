"""The shuttle bay's page, and its craft on the sheet and the status."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.engine.cards import RuleTable
from bot.engine.copies import copied
from bot.engine.events import Seat
from bot.engine.numbers import show
from bot.engine.orders.forecast import Forecast
from bot.engine.panels import Entry, Menu, Panel, Press, Row
from bot.engine.text import counted, listing, within
from bot.games.starfleet.model.equipment.bay import AIRFRAMES, FIGHTERS, SEEKING, Sortie
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Craft, Ship
from bot.games.starfleet.orders.equipment.shuttles import NAMES, launch_text, stowed_text
from bot.games.starfleet.orders.equipment.sorties import sortie_text, wing_of
from bot.games.starfleet.rules.craft import bay, gunboats, gunnery
from bot.games.starfleet.rules.craft.facts import Sortied
from bot.games.starfleet.rules.equipment.reloads import reloadable
from bot.games.starfleet.rules.ships.outfit import racks
from bot.games.starfleet.views.equipment.craft_reports import found_out
from bot.games.starfleet.views.equipment.display import Display
from bot.games.starfleet.views.panels.page import Page, page_text

_SHORT = {"centre_warp": "C warp", "left_warp": "L warp", "right_warp": "R warp", "apr": "APR"}
MOST_ENEMIES, MOST_SHUTTLES = 4, 4  # in a menu


def _stocked(battle: Battle, ship: Ship) -> Ship:
    """A stored game may not have put its purchases aboard yet."""
    if bay.has_stock(ship):
        bay.stock(battle, ship := copied(ship))
    return ship


def _aboard(ship: Ship) -> list[str]:
    stores, kinds = ship.stores, Counter(map(stowed_text, ship.bay.stowed))
    counts = {"shuttle": bay.plain_shuttles(ship), "weasel": stores.weasels + stores.weasels_begun}
    plain = [counted(count, name) for name, count in counts.items() if count]
    return plain + [text if n == 1 else f"{n} × {text.split(' ', 1)[1]}" for text, n in kinds.items()]


def _flying(battle: Battle, seat: Seat | None, flying: Iterable[Craft]) -> Iterator[str]:
    """A line for each shuttle, and one for each squadron."""
    squadrons: dict[int, list[Craft]] = {}
    for craft in flying:
        if craft.kind == "fighter":
            squadrons.setdefault(craft.ship, []).append(craft)
            continue
        known = f": {found_out(battle, craft)}" if craft.is_known_to(seat) else ""
        orders = f", {sortie_text(battle, craft.sortie)}" if craft.side == seat and craft.manned else ""
        yield f"{craft.shown} ({craft.side}) in {craft.at}{', crippled' if craft.crippled else ''}{known}{orders}"
    for number, fighters in squadrons.items():
        places = listing(dict.fromkeys(str(each.at) for each in fighters), most=3)
        cripples = f", {hurt} crippled" if (hurt := sum(each.crippled for each in fighters)) else ""
        drones = counted(sum(each.drones for each in fighters), "drone")
        own = f", {drones}: {sortie_text(battle, fighters[-1].sortie)}" if fighters[0].side == seat else ""
        numbers = listing((f"`#{each.id}`" for each in fighters), most=3)
        whose = f"{counted(len(fighters), 'fighter')} of {battle.units[number].shown}"
        yield f"{whose} ({numbers}) in {places}{cripples}{own}"


class ShuttleBay(Display):
    kind, title = "bay", "Shuttles, fighters and reloads"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        fitted = (
            ship.design.count("shuttle") or bay.has_stock(ship) or racks(ship) or gunboats.has_packs(ship)
        )
        return bool(fitted or wing_of(battle, ship, "fighter") or wing_of(battle, ship, "shuttle"))

    def page(self, page: Page) -> Panel:
        battle, ship = page.battle, _stocked(page.battle, page.unit)
        homes = {each.id for each in battle.active(ship.side)} - {ship.id}
        flying = [each for each in battle.every(Craft) if each.side == ship.side and each.ship not in homes]
        launches = listing(launch_text(battle, order) for order in ship.bay.launches)
        reloading = listing(mount.name for mount in ship.mounts if mount.reloading)
        reloads = (
            f"Reloads: {show(bay.reloads_left(battle, ship))} spaces."
            if racks(ship) or ship.bay.fighters
            else ""
        )
        squadron = sortie_text(battle, ship.bay.squadron or Sortie())
        text = page_text(
            f"**{ship.shown}: shuttle bay.** Aboard: {listing(_aboard(ship)) or 'nothing'}.",
            f"{reloads} Reloading {reloading}." if reloading else reloads,
            f"It will launch **{launches}**." if launches else "",
            f"Fighters aboard launch {'by themselves' if ship.bay.scramble else 'when ordered'}, and **{squadron}**."
            if bay.aboard(ship, *FIGHTERS)
            else "",
            within(_flying(battle, ship.side, flying), 600),
        )
        enemies = page.nearest(battle.enemies(ship.side), MOST_ENEMIES)
        rows: list[Row] = [
            page.offer("Launch…", _launches(ship, enemies)),
            page.offer("Make ready…", _preparations(battle, ship)),
            page.offer("Fighters…", _squadron_orders(ship, enemies)),
            Menu("Shuttles in flight…", list(_shuttle_orders(page, enemies))),
            page.foot("launch scatter-pack on 8 release 10" if racks(ship) else "launch shuttle on 8"),
        ]
        return Panel(text, rows)

    def notes(self, battle: Battle, ship: Ship) -> Iterable[str]:
        return [mrs.role] if (mrs := gunnery.mrs_of(battle, ship)) else []

    def rows(self, battle: Battle, ship: Ship, own: bool) -> Iterator[tuple[str, str]]:
        ship = _stocked(battle, ship)
        if ship.design.is_gunboat:
            yield "booster packs", "on" if gunboats.has_packs(ship) else "none"
        if fighters := ship.bay.fighters:
            yield "fighters", f"{max(0, fighters - ship.bay.fighters_lost)} of {fighters}"
        if ship.shuttles_used:
            yield "empty shuttle boxes", str(ship.shuttles_used)
        for craft in bay.aboard(ship, *SEEKING, "MRS", "SWAC") if own else ():
            yield NAMES[craft.role], stowed_text(craft).partition("(")[2].rstrip(")") or "aboard"
        if own and (racks(ship) or fighters):
            yield "reloads", f"{show(bay.reloads_left(battle, ship))} spaces"

    def status(self, battle: Battle, seat: Seat | None) -> Iterable[str]:
        return _flying(battle, seat, battle.every(Craft))

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> Iterator[str]:
        if sorties := [each for each in ahead.of(Sortied) if each.ship is ship]:
            roles = Counter(NAMES[craft.role] for each in sorties for craft in each.craft)
            launched = listing(counted(count, name) for name, count in roles.items())
            yield f"launches {launched} from impulse {max(1, sorties[0].impulse)}"


def tables() -> dict[str, RuleTable]:
    craft = [(name, f.speed, f.crippled_by, f.rating, f.drones) for name, f in AIRFRAMES.items()]
    chart = [(die, *(_SHORT.get(box, box) for box in entries[1:])) for die, entries in gunboats.CHART.items()]
    return {
        "craft": RuleTable(
            "Speed, damage that cripples and destroys, and drones", ("", "Spd", "Crip", "Dead", "Dr"), craft
        ),
        "pf-damage": RuleTable("Hull first, then", ("Die", "", "", ""), chart),
    }


def _launches(ship: Ship, enemies: list[Ship]) -> Iterator[tuple[str, str]]:
    yield from (("Fighters", "launch fighters"), ("MRS shuttle", "launch mrs"), ("SWAC", "launch swac"))
    yield "Admin shuttle, to escort the ship", "launch shuttle"
    for role in (role for role in SEEKING if bay.aboard(ship, role)):
        for enemy in enemies:
            order, name = f"launch {role} at #{enemy.id}", NAMES[role].capitalize()
            near = 3 if role == "suicide" else 15
            yield f"{name} at {enemy.name}, now", order
            yield f"{name} at {enemy.name}, at range {near}", f"{order} range {near}"
    if ship.bay.launches:
        yield "Cancel the launches", "cancel launches"
    switch = "off" if ship.bay.scramble else "on"
    yield "Launch only when ordered" if ship.bay.scramble else "Launch with no order", f"scramble {switch}"


def _preparations(battle: Battle, ship: Ship) -> Iterator[tuple[str, str]]:
    if ship.berth:
        yield "Start with a suicide shuttle in place of a weasel", "start with suicide"
        yield "Start with a scatter-pack in place of a weasel", "start with scatter-pack"
        yield "Start with fighters flying", "start with fighters"
        if any(craft.armed for craft in bay.aboard(ship, *SEEKING)):
            yield "Start with weasels only", "start with weasels"
    for energy in range(bay.MOST_SUICIDE_RATE, 0, -1):
        yield f"Arm a suicide shuttle, {energy} a turn", f"arm suicide with {energy}"
    yield "Load a scatter-pack", "load scatter-pack"
    for role in SEEKING:
        for number, craft in enumerate(bay.aboard(ship, role), 1):
            yield f"Unload {stowed_text(craft)}", f"unload {role} {number}"
    yield from (
        (f"Reload {mount.name}", f"reload {mount.name}") for mount in reloadable(ship) if not mount.reloading
    )
    if any(mount.reloading for mount in ship.mounts):
        yield "Do not reload", "reload none"
    yield "Drop the booster packs, for good", "drop packs"


def _squadron_orders(ship: Ship, enemies: list[Ship]) -> Iterator[tuple[str, str]]:
    sortie = ship.bay.squadron or Sortie()
    orders = {f"Attack {enemy.name}": f"attack #{enemy.id}" for enemy in enemies}
    orders |= {"Escort the ship": "escort", "Keep away": "evade the enemy", "Return and land": "return"}
    orders |= {"Hold fire": "hold fire"} if sortie.at_will else {"Fire at will": "fire at will"}
    orders |= {"Save the chaff": "chaff off"} if sortie.chaff else {"Use chaff": "chaff on"}
    orders |= {"Drop the booster packs": "drop packs"}
    return ((label, f"fighters {order}") for label, order in orders.items())


def _shuttle_orders(page: Page, enemies: list[Ship]) -> Iterator[Entry]:
    for craft in wing_of(page.battle, page.unit, "shuttle")[:MOST_SHUTTLES]:
        orders = {"return and land": "return", "escort the ship": "escort"}
        orders |= {f"attack {enemy.name}": f"attack #{enemy.id}" for enemy in enemies[:1]}
        orders |= {"drop packs": "drop packs", "go wild": "go wild"}
        orders |= {job: job for job in ("lend", "break locks", "attract", "identify")}
        for label, order in orders.items():
            if page.desk.accepts(order, craft):
                yield Entry(f"{craft.name}: {label}", Press(f"#{craft.id} {order}", page.name))
