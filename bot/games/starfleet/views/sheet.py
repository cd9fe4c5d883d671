"""A ship's sheet. Its boxes are public; its energy, arming and ammunition are for its owner."""

from bot.engine.events import Seat
from bot.engine.numbers import show
from bot.engine.pictures import Section, Sheet, System, Track
from bot.games.starfleet.model.design import BOXES, CONTROL, TRACKS, WARP, box_name
from bot.games.starfleet.model.equipment.intelligence import LEVELS
from bot.games.starfleet.model.hexes import ARCS
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.orders.wording import use_of
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.equipment.intelligence import knows
from bot.games.starfleet.rules.ships.outfit import combat_points
from bot.games.starfleet.rules.ships.systems import capacitor_size, intact, repair_limit
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.views.equipment.conduct import arming_seen
from bot.games.starfleet.views.equipment.display import DISPLAYS
from bot.games.starfleet.views.status import condition, condition_seen

POWER = (*WARP, "impulse", "apr", "awr", "battery")
HULL = ("armour", "forward_hull", "centre_hull", "aft_hull", "cargo", "excess")
_GROUPS = {
    "Power": POWER,
    "Systems": (*CONTROL, *(box for box in BOXES if box not in (*POWER, *HULL, *CONTROL))),
    "Hull": HULL,
}


def sheet(battle: Battle, seat: Seat | None, ship: Ship) -> Sheet:
    if not knows(battle, seat, ship, "I"):
        return _glimpse(battle, seat, ship)
    design, own, seen = ship.design, ship.side == seat, arming_seen(battle, seat, ship)
    if own and ship.status == "active":
        ship = powered(battle, ship)
    state = condition(battle, ship)
    fittings = tuple(row for each in DISPLAYS for row in each.rows(battle, ship, own))
    sections = [
        Section(
            heading="Weapons",
            systems=tuple(_weapon(mount, own, seen.get(mount.name, "")) for mount in ship.mounts),
        ),
        *(Section(heading=heading, tracks=_boxes(ship, boxes)) for heading, boxes in _GROUPS.items()),
        Section(heading="Other boxes", tracks=_boxes(ship, tuple(design.other_boxes))),
        Section(
            heading="Ratings", tracks=tuple(_ratings(ship, track) for track in TRACKS), rows=_figures(ship)
        ),
        Section(heading="Equipment", rows=fittings),
        *([Section(heading="Energy (secret)", rows=_energy(ship))] if own else []),
    ]
    lost = ", ".join(f"{count} {box_name(box)}" for box, count in ship.lost.items()) or "no boxes"
    return Sheet(
        title=ship.name,
        number=ship.id,
        subtitle=f"#{ship.id} {design.name} {design.role}, {show(combat_points(ship))} BPV. {state}",
        alt=f"{ship.name}: {state}. Shields {', '.join(map(str, ship.shields))}. Lost: {lost}.",
        ink=battle.ink(ship.side),
        sections=tuple(section for section in sections if section.tracks or section.systems or section.rows),
        shields=tuple(
            Track(label=f"#{number}", boxes=full, lost=full - left)
            for number, (full, left) in enumerate(zip(design.shields, ship.shields, strict=True), 1)
        ),
    )


def _weapon(mount: Mount, own: bool, seen: str) -> System:
    weapon, gun = WEAPONS[mount.type], mount.accelerator
    notes = [
        mount.arc,
        f"as {gun.repaired_as}" if gun and gun.repaired_as else "",
        weapon.state(mount) if own and intact(mount) and weapon.family != "phaser" else seen,
    ]
    return System(
        name=mount.name,
        note=", ".join(filter(None, notes)),
        state=("damaged" if intact(mount) else "lost")
        if mount.lost
        else "spent"
        if mount.shots
        else "working",
        arcs=_arcs(mount),
    )


def _boxes(ship: Ship, boxes: tuple[str, ...]) -> tuple[Track, ...]:
    counts = ((box, ship.design.count(box)) for box in boxes)
    return tuple(
        Track(label=box_name(box), boxes=count, lost=ship.lost.get(box, 0)) for box, count in counts if count
    )


def _ratings(ship: Ship, track: str) -> Track:
    marks = dict(enumerate(map(str, ship.design.track(track))))
    return Track(label=box_name(track), boxes=len(marks), lost=ship.lost.get(track, 0), marks=marks)


def _figures(ship: Ship) -> tuple[tuple[str, ...], ...]:
    design = ship.design
    rows = [("size class", str(design.size_class)), ("repairs", f"{ship.repairs} of {repair_limit(ship)}")]
    if not design.is_base:
        rows.append(("move cost", show(design.move_cost)))
        mode = ship.turn_mode_at(ship.speed)
        rows.append(("turn mode", f"{design.turn_mode}: {mode} now, {min(mode, ship.straight)} done"))
    if any(mount.accelerator for mount in ship.mounts):
        rows += [("refit", ship.refit), ("crew", ship.crew)]
    return (*rows, *((item, str(count)) for item, count in ship.bought.items()))


def _energy(ship: Ship) -> tuple[tuple[str, ...], ...]:
    stores = ship.stores
    rows = [
        ("capacitors", f"{show(stores.capacitor)} of {show(capacitor_size(ship))}"),
        ("batteries", f"{show(stores.batteries)}, {show(stores.reserve_warp)} of it warp"),
    ]
    if stores.weasels or stores.weasels_begun:
        rows.append(("weasels", f"{stores.weasels} ready, {stores.weasels_begun} charging"))
    if ship.design.shock_rating is not None:
        rows.append(("shock", f"{stores.shock} of {ship.design.shock_rating}"))
    if stores.job:
        rows.append(("repairing", f"{stores.job.system.replace('_', ' ')}, {stores.job.points} points in"))
    return (*rows, *((use_of(line), show(energy)) for line, energy in stores.funds.items() if energy))


def _glimpse(battle: Battle, seat: Seat | None, ship: Ship) -> Sheet:
    """Below level I, when the option `intelligence` hides sheets (D17.4, FRJD1.17)."""
    known = [letter for letter in LEVELS if knows(battle, seat, ship, letter)]
    design, state = ship.design, condition_seen(battle, seat, ship)
    rows = [("level", known[-1] if known else "none")]
    rows += [("size class", str(design.size_class))] if "B" in known else []
    rows += [("hull", design.role or design.hull)] if "D" in known else []
    weapons = tuple(filter(None, (_weapon_seen(mount, known) for mount in ship.mounts)))
    sections = [Section(heading="Intelligence", rows=(*rows, ("its whole sheet", "at level I")))]
    return Sheet(
        title=ship.name,
        number=ship.id,
        subtitle=f"#{ship.id}. {state}",
        alt=f"{ship.name}: {state}. "
        + ", ".join([*map(" ".join, rows), *(each.name for each in weapons)])
        + ".",
        ink=battle.ink(ship.side),
        sections=(*sections, *([Section(heading="Weapons", systems=weapons)] if weapons else [])),
    )


def _weapon_seen(mount: Mount, known: list[str]) -> System | None:
    if ("G" if WEAPONS[mount.type].heavy else "H") in known:
        return System(name=mount.name, note=mount.arc, arcs=_arcs(mount))
    return System(name="Accelerator") if mount.accelerator and "F" in known else None


def _arcs(mount: Mount) -> tuple[tuple[float, float], ...]:
    return tuple(ARCS[arc] for arc in mount.arc.split("+"))
