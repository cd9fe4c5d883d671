"""MASS, points and the design rules."""

from collections import defaultdict
from fractions import Fraction
from math import ceil
from typing import NamedTuple

from bot.engine.designs import Design
from bot.engine.files import validated
from bot.engine.numbers import round_half_up
from bot.engine.refusals import Illegal, Refusal
from bot.engine.text import escape, listing
from bot.games.fullthrust.model import design
from bot.games.fullthrust.model.design import Blueprint, Cost, Frame, Mount, at_rate, share
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.rules.design import builder
from bot.games.fullthrust.rules.notation import read_mounts, title, write_mounts
from bot.games.fullthrust.rules.registry import kind_of
from bot.games.fullthrust.rules.systems.troops import overcrowding

POINTS_A_HULL_BOX = {3: Fraction(3), 4: Fraction(2), 5: Fraction(3, 2), 6: Fraction(1)}  # by rows
FLAWED = Fraction(4, 5)
PASSIVE = {"ftl", "magazine", "c+ magazine", "hold", "nova cannon"}


class Price(NamedTuple):
    mass: float  # used
    points: int  # without fighters and gunboats
    fighters: int

    @property
    def total(self) -> int:
        return self.points + self.fighters


def mounts_of(blueprint: Blueprint) -> tuple[Mount, ...]:
    mounts: list[Mount] = []
    for number, line in enumerate(blueprint.systems, 1):
        try:
            mounts += read_mounts(line)
        except Refusal as refusal:
            raise type(refusal)(f"{escape(blueprint.name)}: `systems[{number}]`: {refusal}") from None
    if len(mounts) > design.MOST_SYSTEMS:
        raise Illegal(f"{escape(blueprint.name)}: `systems`: the limit is {design.MOST_SYSTEMS} on one ship.")
    return tuple(mounts)


def drive_cost(blueprint: Blueprint) -> Cost:
    mass = share(blueprint.mass, 5 * blueprint.thrust) if blueprint.thrust else 0
    return at_rate(mass, 3 if blueprint.advanced_drive else 2)


def frame_of(blueprint: Blueprint) -> Frame:
    mounts, housed = mounts_of(blueprint), defaultdict[int, float](int)
    for mount in (mount for mount in mounts if mount.turret):
        housed[mount.turret] += kind_of(mount).cost(mount, blueprint.mass).mass
    return Frame(
        blueprint.mass, mounts, blueprint.hull, blueprint.rows, blueprint.armour, housed, blueprint.civilian
    )


def price(blueprint: Blueprint, options: Options = STANDARD) -> Price:
    frame = frame_of(blueprint)
    costs = [
        Cost(0, blueprint.mass),
        Cost(blueprint.hull, round_half_up(blueprint.hull * POINTS_A_HULL_BOX[blueprint.rows])),
        drive_cost(blueprint),
        *(at_rate(boxes, 2 * layer) for layer, boxes in enumerate(blueprint.armour, 1)),
        *(kind_of(mount).cost_on(mount, frame, options) for mount in frame.mounts),
    ]
    mass, bare = sum(cost.mass for cost in costs), sum(cost.points for cost in costs)
    total = bare + sum(kind_of(mount).craft_points(mount) for mount in frame.mounts)
    if frame.has("flawed design"):
        bare, total = ceil(bare * FLAWED), ceil(total * FLAWED)
    return Price(mass if mass % 1 else int(mass), bare + max(0, blueprint.other_points), total - bare)


def _misfit(mount: Mount, frame: Frame, options: Options) -> str:
    if mount.turret and not any(
        each.kind == "turret" and each.rating == mount.turret for each in frame.mounts
    ):
        return f"needs the `turret {mount.turret}` that it is in"
    if mount.turret and (mount.kind == "turret" or not (mount.arcs or kind_of(mount).kills_by_face)):
        return "cannot be put in a turret"
    return kind_of(mount).misfit(mount, frame, options)


def first_misfit(blueprint: Blueprint, options: Options = STANDARD) -> str:
    frame = frame_of(blueprint)
    misfits = ((mount, _misfit(mount, frame, options)) for mount in frame.mounts)
    return next((f"its {title(mount)} {misfit}" for mount, misfit in misfits if misfit), "")


def check_design(blueprint: Blueprint, options: Options = STANDARD) -> None:
    name = escape(blueprint.name)
    if blueprint.hull < (least := share(blueprint.mass, 10)):
        raise Illegal(f"{name}: `hull` must be at least {least} boxes, 10% of its MASS (Design).")
    if misfit := first_misfit(blueprint, options):
        raise Illegal(f"{name}: {misfit}.")
    cost = price(blueprint, options)
    if cost.mass > blueprint.mass:
        raise Illegal(
            f"{name}: its parts come to MASS {cost.mass}, and its `mass` is {blueprint.mass} (Design). "
            f"Remove {cost.mass - blueprint.mass:g} MASS of systems, or make the ship bigger."
        )


def _caveats(blueprint: Blueprint) -> list[str]:
    caveats = []
    if blueprint.others:
        names = listing(map(escape, dict.fromkeys(blueprint.others)), most=40)
        points = max(0, blueprint.other_points)
        priced = f"{points:+} points, taken from the file" if points else "no points"
        caveats.append(f"Left to the game master: {names}. I cannot price that, and count {priced}.")
    if blueprint.other_points < 0:
        caveats.append("`other_points` can only add to a price, so I have ignored it.")
    # The Fleet Books have no berths, so a ship with no marines may go over.
    if crowded := overcrowding(frame_of(blueprint)):
        caveats.append(f"By Continuum's rules its repair parties {crowded}.")
    masses = [(mount, kind_of(mount).cost(mount, blueprint.mass).mass) for mount in mounts_of(blueprint)]
    powered = drive_cost(blueprint).mass + sum(mass for mount, mass in masses if mount.kind not in PASSIVE)
    caveats += [
        f"Its Nova Cannon is MASS {mass}; as much in other powered systems is advised, not {powered}."
        for mount, mass in masses
        if mount.kind == "nova cannon" and powered < mass
    ]
    return caveats


def _summary(blueprint: Blueprint) -> str:
    cost = price(blueprint)
    summary = f"MASS {blueprint.mass}, {cost.points} points"
    if cost.fighters:
        summary += f" ({cost.total} with fighters)"
    if cost.mass < blueprint.mass and not blueprint.others:
        summary += f", {blueprint.mass - cost.mass} MASS spare"
    return summary


def as_design(blueprint: Blueprint, *notes: str) -> Design:
    check_design(blueprint)
    return Design(
        game=design.GAME,
        name=blueprint.name,
        points=price(blueprint).total,
        summary=_summary(blueprint),
        caveats=(*_caveats(blueprint), *notes),
        data=blueprint.model_dump(mode="json", exclude_defaults=True),
    )


def with_named_systems(blueprint: Blueprint) -> Blueprint:
    """Release 0.1.0 only named Continuum's systems. They are now fitted, unless that makes the design illegal."""
    if not blueprint.others:
        return blueprint
    mounts, others = builder.fit_named(blueprint, mounts_of(blueprint))
    if len(others) == len(blueprint.others):
        return blueprint
    fitted = blueprint.model_copy(update={"systems": write_mounts(mounts), "others": tuple(others)})
    try:
        # The points that were taken from the file now stand only for what is still unpriced.
        unpriced = (
            max(0, blueprint.other_points - price(fitted).total + price(blueprint).total) if others else 0
        )
        fitted = fitted.model_copy(update={"other_points": unpriced})
        check_design(fitted)
    except Refusal:
        return blueprint
    return fitted


def blueprint_of(saved: Design) -> Blueprint:
    if saved.game != design.GAME:
        raise Illegal(f"{escape(saved.name)} is a design for another game, not for Full Thrust.")
    return with_named_systems(validated(Blueprint, saved.data, escape(saved.name)))


def repriced(saved: Design) -> Design:
    """One that was stored with unpriced systems, or with a discount, costs what it would today."""
    if not saved.data.get("others") and saved.data.get("other_points", 0) >= 0:
        return saved
    blueprint = blueprint_of(saved)
    today = {"points": price(blueprint).total, "summary": _summary(blueprint), "caveats": caveats_of(saved)}
    return saved.model_copy(update=today)


# Release 0.1.0 kept only these words: not what a turret housed, nor how many boxes or boats there were.
BEYOND_RECALL = ("turret", "regeneration of armour", "gunboats")


def caveats_of(saved: Design) -> tuple[str, ...]:
    """Those that were stored with it may be out of date."""
    if not (named := saved.data.get("others")):
        return saved.caveats
    blueprint = blueprint_of(saved)
    fitted = [name for name in dict.fromkeys(named) if name not in blueprint.others]
    lost = [name for name in BEYOND_RECALL if name in blueprint.others]
    if not fitted and not lost:
        return saved.caveats
    notes = [f"Now refereed, with the usual arcs: {listing(map(escape, fitted), most=40)}."] if fitted else []
    wanted = listing([*(["real arcs"] if fitted else []), *lost])
    return (*notes, *_caveats(blueprint), f"Import its file again to get its {wanted}.")
