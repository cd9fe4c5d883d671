"""The tables on the rule cards, read from the data that the rules use."""

from collections.abc import Iterable, Mapping, Sequence

from bot.engine.cards import RuleTable
from bot.engine.numbers import show
from bot.games.starfleet.model.accelerator import HNA, LNA, MNA, MODELS, WARHEAD_PER_ENERGY
from bot.games.starfleet.model.design import BOXES, TRACKS, box_name
from bot.games.starfleet.model.hexes import ARCS, ROWS, TURN_MODES
from bot.games.starfleet.rules import accelerator, energy
from bot.games.starfleet.rules.combat.damage import CHART
from bot.games.starfleet.rules.equipment import intelligence
from bot.games.starfleet.rules.ships import outfit
from bot.games.starfleet.rules.terrain import asteroids, black_hole, pulsar, zones
from bot.games.starfleet.rules.victory import PERCENT
from bot.games.starfleet.rules.weapons import (
    disruptors,
    drones,
    fusions,
    hellbores,
    phasers,
    photons,
    plasma,
    ppds,
)
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.rules.weapons.weapon import ew_shift
from bot.games.starfleet.views.equipment import marines, mines, shuttles

_DIE = ("1", "2", "3", "4", "5", "6")


def tables() -> dict[str, RuleTable]:
    return (
        shuttles.tables()
        | marines.tables()
        | mines.tables()
        | _accelerator()
        | _weapons()
        | _ships()
        | _terrain()
    )


def _bands(limits: Iterable[int], first: int = 0) -> list[str]:
    """Labels such as `6-8`, from the last value of each band."""
    ends = list(limits)
    starts = [first, *(end + 1 for end in ends)]
    return [str(end) if start == end else f"{start}-{end}" for start, end in zip(starts, ends, strict=False)]


def _banded(table: Mapping[int, Sequence[object]], first: int = 0) -> list[tuple[object, ...]]:
    return [(band, *row) for band, row in zip(_bands(table, first), table.values(), strict=True)]


def _accelerator() -> dict[str, RuleTable]:
    sizes = (HNA, MNA, LNA)
    return {
        "accelerator-arming": RuleTable(
            "Arming",
            ("", "A turn", "Most", "Hold"),
            [(m.name, m.rate, m.capacity, show(m.holding)) for m in MODELS.values()],
        ),
        "accelerator-reserve": RuleTable(
            "Reserve warp at launch",
            ("", "Overload", "Overheat"),
            [(m.name, f"up to {m.most_overload}", show(m.overheat_cost)) for m in sizes],
        ),
        "accelerator-turn-modes": RuleTable(
            "Turn modes",
            ("", "Normal", "Overheated"),
            [(m.name, m.turn_mode, accelerator.turn_mode(m, True, False)) for m in sizes],
        ),
        "accelerator-small-targets": RuleTable(
            "A small target's ECM", ("", "SC5", "SC6", "SC7"), [(m.name, *m.small_target_ecm) for m in sizes]
        ),
        "accelerator-crews": RuleTable("Warhead for each point", ("Crew", ""), [*WARHEAD_PER_ENERGY.items()]),
        "accelerator-refits": RuleTable(
            "BPV for each weapon",
            ("", "Overload", "Overheat"),
            [
                (size, show(points), show(accelerator.OVERHEAT_POINTS[size]))
                for size, points in accelerator.OVERLOAD_POINTS.items()
            ],
        ),
        "accelerator-repair": RuleTable(
            "Repair points for a box", ("", "Points"), [*accelerator.REPAIR_POINTS.items()]
        ),
    }


def _weapons() -> dict[str, RuleTable]:
    warheads = [[*row, *[0] * len(plasma.COLUMNS)] for row in plasma.WARHEADS.values()]
    torpedoes = (weapon for weapon in WEAPONS.values() if isinstance(weapon, plasma.Plasma))
    return {
        **{
            f"phaser-{number}": RuleTable(f"Phaser-{number}, by die", ("Range", *_DIE), _banded(table))
            for number, table in phasers.TABLES.items()
        },
        "photon": RuleTable(
            "To hit", ("Range", "Die up to"), _banded({r: (d,) for r, d in photons.TO_HIT.items()})
        ),
        "photon-proximity": RuleTable(
            "With a proximity fuse",
            ("Range", "Die up to"),
            _banded({reach: (die or "-",) for reach, die in photons.PROXIMITY_TO_HIT.items()}),
        ),
        "disruptor": RuleTable(
            "Disruptors", ("Range", "Hit", "Damage", "Overload"), _banded(disruptors.TABLE)
        ),
        "fusion": RuleTable("Fusion beam, by die", ("Range", *_DIE), _banded(fusions.TABLE)),
        "hellbore": RuleTable("Hellbores", ("Range", "Hit", "Damage", "Overload"), _banded(hellbores.TABLE)),
        "ppd": RuleTable(
            "The PPD",
            ("Range", "Hit", "Pulse"),
            _banded(
                {r: (hit, "+".join(map(str, pulse))) for r, (hit, *pulse) in ppds.TABLE.items()}, ppds.NEAREST
            ),
        ),
        "plasma-bolt": RuleTable(
            "To hit", ("Range", "Die up to"), _banded({r: (d,) for r, d in plasma.BOLT_TO_HIT.items()})
        ),
        "uim": RuleTable(
            "To hit with an aid",
            ("Aid", "Energy", "Range", "Hit"),
            [
                (aid, show(load), f"{at[0]}-{at[-1]}", hit)
                for (aid, load), (hit, at) in disruptors.AIDED.items()
            ],
        ),
        "plasma": RuleTable(
            "Warhead, by hexes flown",
            ("Hexes", *plasma.WARHEADS),
            _banded({most: [row[n] for row in warheads] for n, most in enumerate(plasma.COLUMNS)}),
        ),
        "plasma-arming": RuleTable(
            "Arming",
            ("", "Three turns", "Hold"),
            [(t.name, ", ".join(map(str, t.arming)), "no" if t.hold is None else t.hold) for t in torpedoes],
        ),
        "drones": RuleTable(
            "Drones",
            ("Type", "Speed", "Turns", "Hit", "Kill", "Size"),
            [
                (name[5:], d.speed, d.turns, d.warhead, d.kill, show(d.spaces))
                for name, d in drones.DRONES.items()
            ],
        ),
        "racks": RuleTable(
            "Racks",
            ("", "Spaces", "A turn", "Apart"),
            sorted(
                (rack.name, rack.spaces, rack.launches, rack.delay)
                for rack in WEAPONS.values()
                if isinstance(rack, drones.Rack)
            ),
        ),
        "ew": RuleTable(
            "The shift",
            ("Net ECM", "Shift"),
            _banded({n: (ew_shift(n, 0),) for n in range(1, 36) if ew_shift(n + 1, 0) > ew_shift(n, 0)}, 1),
        ),
    }


def _ships() -> dict[str, RuleTable]:
    costs: dict[int, list[str]] = {}
    for name, cost in (BOXES | TRACKS | {w.name: w.repair for w in WEAPONS.values()}).items():
        if cost:
            costs.setdefault(cost, []).append(box_name(name))
    items = outfit.FOR_SALE | {
        f"{speed} drone": item for speed, item in outfit.DRONE_SPEEDS.items() if item.points
    }
    return {
        "turn-modes": RuleTable(
            "Lowest speed for modes 1, 2, 3 ...",
            ("", "Speeds"),
            [(category, " ".join(map(str, speeds))) for category, speeds in TURN_MODES.items()],
        ),
        "arcs": RuleTable(
            "Degrees from the bow",
            ("Arc", "From", "To"),
            [(a, *edges) for a, edges in ARCS.items() if a not in ROWS],
        ),
        "housekeeping": RuleTable(
            "Energy by size class",
            ("SC", "Life", "Min shields", "Full"),
            [
                (n, show(life), show(energy.SHIELDS["minimum"][n]), show(energy.SHIELDS["full"][n]))
                for n, life in energy.LIFE_SUPPORT.items()
            ],
        ),
        "dac": RuleTable(
            "By two dice; * once a volley", ("", "In order"), [(n, " ".join(r)) for n, r in CHART.items()]
        ),
        "repair": RuleTable(
            "Repair points", ("", "Boxes"), [(n, ", ".join(costs[n])) for n in sorted(costs)]
        ),
        "victory": RuleTable("Share of its BPV", ("Enemy ship", "%"), [*PERCENT.items()]),
        "prices": RuleTable(
            "House prices",
            ("Item", "BPV", "From"),
            [(name, show(item.points), f"Y{item.year}" if item.year else "") for name, item in items.items()],
        ),
    }


def _terrain() -> dict[str, RuleTable]:
    pulls = {
        zone: (" ".join(map(str, on)) if len(on) < 32 else "all",) for zone, on in black_hole.PULLS.items()
    }
    radii = (1, 2, 3, 5, 8, 10, 15, 20, 25, 32)
    return {
        "black-hole": RuleTable("Pulled one hex", ("Range", "On impulses"), _banded(pulls, 1)),
        "wave-decay": RuleTable(
            "Strength by radius",
            ("Radius", "%", "Of 20", "Of 50"),
            [(r, *(black_hole.strength_at(initial, r) for initial in (100, 20, 50))) for r in radii],
        ),
        "asteroids": RuleTable("Damage for each hex, by die", ("Speed", *_DIE), _banded(asteroids.DAMAGE, 1)),
        "rings": RuleTable(
            "Damage for each hex, by die", ("Speed", *_DIE), _banded(asteroids.RING_DAMAGE, 1)
        ),
        "pulsar": RuleTable(
            "Share of a burst",
            ("Range", "%"),
            _banded({most: (share,) for most, share in pulsar.PERCENT.items()}, 1),
        ),
        "dust": RuleTable(
            "1 damage",
            ("Speed", "On impulses"),
            _banded({most: (" ".join(map(str, on)) or "none",) for most, on in zones.DUST_ON.items()}, 1),
        ),
        "intelligence": RuleTable(
            "Greatest effective range", ("Level", "Range"), list(intelligence.RANGES.items())
        ),
    }
