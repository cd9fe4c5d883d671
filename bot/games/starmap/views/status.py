"""How things stand, in words: the sides, and one side's own fleets, yards and sightings."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from bot.engine.events import Seat
from bot.engine.orders.forecast import Forecast
from bot.engine.ruleset import Result
from bot.engine.text import counted, escape, listing, within
from bot.games.starmap.model import facts
from bot.games.starmap.model.state import BATTLES, MUSTER, ORDERS, Contact, Force, Galaxy, Sighting
from bot.games.starmap.model.units import NO_WORK, Fleet, Ship
from bot.games.starmap.rules import charts, forces, moves, realms, sight, yards

WHY_UNDONE: dict[facts.Obstacle, str] = {
    "no base": "it has no suitable base or system of yours",
    "enemy": "the enemy is there",
    "no points": "there are too few points",
    "no room": "you have as many ships as a side may",
}


def prompt(galaxy: Galaxy) -> str:
    if galaxy.step == MUSTER:
        return "Buy your first ships"
    if galaxy.step == BATTLES:
        return f"{galaxy.this_turn}: battle at {listing(galaxy.places(c.at for c in galaxy.unsettled))}"
    return f"{galaxy.this_turn}: fleet orders"


def battle_name(galaxy: Galaxy, contact: Contact) -> str:
    return f"{'Raid on' if contact.is_raid else 'Battle of'} {galaxy.place(contact.at)}"


def sizes_text(force: Force) -> str:
    counts = reversed(list(zip(force.sizes, sight.SIZES, strict=True)))
    return ", ".join(f"{count} {size}" for count, size in counts if count) or "no real ship"


def tally(names: Iterable[str]) -> str:
    return listing((f"{n} × {name}" if n > 1 else name for name, n in Counter(names).items()), most=20)


def force_text(force: Force) -> str:
    return f"{force.side} {escape(tally(force.ships)) or sizes_text(force)}"


def when_seen(seen: Sighting) -> str:
    return "now" if seen.fresh else f"turn {seen.turn}" if seen.turn else "at the start"


def damage_text(galaxy: Galaxy, ship: Ship) -> str:
    wear, boxes = ship.wear, galaxy.hull(ship).boxes
    parts = [
        f"hull {boxes - wear.hull}/{boxes}" if wear.hull else "",
        f"{counted(wear.systems, 'system')} out" if wear.systems else "",
        f"{counted(wear.stores, 'store')} spent" if wear.stores else "",
    ]
    return ", ".join(filter(None, parts))


def work_text(galaxy: Galaxy, ship: Ship) -> str:
    work, cost = ship.work, sum(yards.bill(galaxy, ship).values())
    if work.sell:
        return f"to be sold for {yards.sale_price(galaxy, ship)}"
    jobs = [
        f"refit to {galaxy.hulls_of(ship.side)[work.refit].design.name}" if work.refit else "",
        f"repair {work.repair}" if work.repair else "",
        "rearm" if work.rearm else "",
    ]
    return f"{listing(filter(None, jobs))} for {cost}" if work != NO_WORK else ""


def ship_notes(galaxy: Galaxy, ship: Ship) -> str:
    """Plain text."""
    design = galaxy.hull(ship).design
    notes = [
        f"{design.name} {design.points}",
        damage_text(galaxy, ship),
        counted(ship.battles, "battle") if ship.battles else "",
        "in reserve" if ship.reserve else "",
        work_text(galaxy, ship),
    ]
    return " · ".join(filter(None, notes))


def ship_line(galaxy: Galaxy, ship: Ship) -> str:
    return f"**{ship.shown}** {escape(ship_notes(galaxy, ship))}"


def mission_text(galaxy: Galaxy, fleet: Fleet) -> str:
    here, there = galaxy.place(fleet.at), galaxy.place(fleet.target)
    if fleet.mission == "hold":
        return f"holds {here}"
    if fleet.mission != "move":
        return f"at {here}, {fleet.mission}s {there}"
    stop, turns = moves.destination(galaxy, fleet), charts.distances(galaxy, fleet.at)[fleet.target]
    return f"{here} → {galaxy.place(stop)}" + (f", for {there} in {turns} turns" if turns > 1 else "")


def fleet_notes(galaxy: Galaxy, fleet: Fleet, ships: Sequence[Ship]) -> str:
    size = f"{counted(len(ships), 'ship')}, strength {forces.strength(galaxy, ships)}"
    return f"{mission_text(galaxy, fleet)} · {fleet.stance} · {size}"


def fleet_line(galaxy: Galaxy, fleet: Fleet) -> str:
    return f"**{fleet.shown}** {fleet_notes(galaxy, fleet, galaxy.ships_in(fleet))}"


def purse(galaxy: Galaxy, side: Seat) -> str:
    treasury, spare = galaxy.sides[side].treasury, yards.spare(galaxy, side)
    of = f" of {treasury}" if spare != treasury else ""
    return f"**{max(0, spare)} points** to spend{of} · income {yards.income(galaxy, side)} a turn"


def builds_text(galaxy: Galaxy, side: Seat) -> str:
    hulls, sites = galaxy.hulls_of(side), dict[int, list[str]]()
    for build in galaxy.sides[side].builds:
        name = hulls[build.hull].design.name
        sites.setdefault(build.at, []).append(f"{build.name} ({name})" if build.name else name)
    built = "; ".join(f"{escape(tally(names))} at {galaxy.place(at)}" for at, names in sites.items())
    return f"Building {built or 'nothing'}."


def sightings(galaxy: Galaxy, side: Seat, *, fresh_only: bool = False) -> list[str]:
    seen = sorted(galaxy.sides[side].sightings.items(), key=lambda item: (not item[1].fresh, -item[1].turn))
    return [
        f"{galaxy.place(at)}{'' if fresh_only else f' ({when_seen(each)})'}: "
        + "; ".join(map(force_text, each.forces))
        for at, each in seen
        if each.forces and (each.fresh or not fresh_only)
    ]


def standings(galaxy: Galaxy) -> str:
    held = sorted(((len(galaxy.held_by(side)), side) for side in galaxy.playing), key=lambda pair: -pair[0])
    return (
        f"Systems: {', '.join(f'{side} **{count}**' for count, side in held)}. "
        f"{realms.systems_to_win(galaxy)} of the {len(galaxy.systems)} win, or the most after turn "
        f"{galaxy.options.turns}."
    )


def battle_lines(galaxy: Galaxy) -> Iterator[str]:
    for contact in galaxy.unsettled:
        offers = [side for side in contact.sides if contact.id in galaxy.sides[side].rolls]
        offer = f" {listing(offers)} would settle it by the quick roll." if offers else ""
        yield f"**{battle_name(galaxy, contact)}**: {contact.attacker} against {contact.defender}.{offer}"


def status(galaxy: Galaxy, seat: Seat | None) -> str:
    lines = [standings(galaxy)]
    for name, side in galaxy.sides.items():
        held = listing(galaxy.places(galaxy.held_by(name))) if side.in_play else "out of the campaign"
        allies = f". Allied with {listing(side.allies)}" if side.allies else ""
        lines.append(f"- **{name}**: {held or 'no system'}{allies}")
    lines += battle_lines(galaxy)
    if seat in galaxy.playing:
        assert seat
        lines += [purse(galaxy, seat), *(fleet_line(galaxy, fleet) for fleet in galaxy.fleets(seat))]
    return "\n".join(lines)


def roster(galaxy: Galaxy, seat: Seat | None) -> str:
    """Before the start, the terms; afterwards, the seat's own ships."""
    options = galaxy.options
    if not galaxy.turn:
        chart = (
            f"{escape(galaxy.chart)}, {len(galaxy.systems)} systems" if galaxy.chart else "random, and fair"
        )
        return (
            f"Map: {chart}. Each side has a home base and {options.points} points, then {options.flat_income} "
            f"a turn and {options.income_a_system} or more for each system. {options.victory}% of the systems "
            f"wins, or the most after turn {options.turns}."
        )
    if seat not in galaxy.playing:
        return "Every side's ships are secret."
    assert seat
    lines, ships = [purse(galaxy, seat)], forces.members(galaxy)
    for fleet in galaxy.fleets(seat):
        lines += [fleet_line(galaxy, fleet), *(f"- {ship_line(galaxy, ship)}" for ship in ships[fleet.id])]
    lines += [ship_line(galaxy, base) for base in ships[None] if base.side == seat]
    losses = [f"-# {escape(loss)}" for loss in galaxy.sides[seat].losses]
    return "\n".join([*lines, *(["**Lost**"] if losses else []), *losses])


def warnings(galaxy: Galaxy, seat: Seat, ahead: Forecast[Galaxy]) -> Iterator[str]:
    arriving: dict[int, list[Ship]] = {}
    for fleet in galaxy.fleets(seat) if galaxy.step == ORDERS else []:
        if fleet.stance != "withdraw":
            arriving.setdefault(moves.destination(galaxy, fleet), []).extend(galaxy.ships_in(fleet))
    for at, ships in arriving.items():
        own, enemy = forces.strength(galaxy, ships), sight.estimate(galaxy, seat, at)
        if enemy > own and not yards.is_dock(galaxy, seat, at):
            yield f"**At {galaxy.place(at)} your strength of {own} may meet about {enemy}.**"
    for undone in ahead.of(facts.Undone):
        yield f"**The order for {escape(undone.name)} cannot be carried out**: {WHY_UNDONE[undone.why]}."
    yield from (f"**{lost.ship.shown} will be sold.**" for lost in ahead.of(facts.Lost))


def outlook(galaxy: Galaxy, seat: Seat, ahead: Forecast[Galaxy]) -> str:
    lines = list(warnings(galaxy, seat, ahead))
    busy = [fleet for fleet in galaxy.fleets(seat) if fleet.mission != "hold"]
    lines += [f"{fleet.shown}: {mission_text(galaxy, fleet)}, {fleet.stance}." for fleet in busy]
    if galaxy.step == ORDERS and not busy:
        lines.append("Every fleet holds.")
    if built := [ahead.after.hull(gained.ship).design.name for gained in ahead.of(facts.Gained)]:
        lines.append(f"You build {escape(tally(built))}.")
    if claimed := galaxy.places(fact.at for fact in ahead.of(facts.Claimed)):
        lines.append(f"If unopposed, you take {listing(claimed)}.")
    leaves = "With this turn's income, that leaves" if galaxy.step == ORDERS else "That leaves"
    return within([*lines, f"{leaves} {ahead.after.sides[seat].treasury} points."], 900)


def result(galaxy: Galaxy) -> Result:
    winners, held = galaxy.winners, {side: len(galaxy.held_by(side)) for side in galaxy.playing}
    if len(winners) != 1:
        return Result(
            (), f"**A draw**{f' between {listing(winners)}' if winners else ''}, in turn {galaxy.turn}."
        )
    [winner] = winners
    why = f"with {held[winner]} of the {len(galaxy.systems)} systems"
    if len(held) == 1:
        why = "as the last side left"
    elif list(held.values()).count(held[winner]) > 1:
        why += f" and the larger fleet, worth {realms.fleet_value(galaxy, winner)}"
    return Result(winners, f"**{winner} wins** in turn {galaxy.turn}, {why}. **Replay** lifts the fog.")
