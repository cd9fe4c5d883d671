"""Both ways of choosing fleets (Convoy Attack!, Fleets). Each fault shows its sum."""

import math
from collections.abc import Sequence
from fractions import Fraction

from bot.engine.refusals import Illegal
from bot.engine.text import counted, escape
from bot.games.acta.model.design import ShipDesign, stock_designs
from bot.games.acta.model.scenario import ConvoyOptions

ESCORT_SHARE = Fraction(3, 4)
ESCORT_ROUNDING = 5
BUDGET_MULTIPLE = 3
MOST_RAIDERS = 3
EXTRA_CONVOY_SHIPS = 3
STANDARD_POINTS = 200
STANDARD_CIVILIANS = 4
_MOST_SUGGESTED = 10
_ESCORT_FLEET = "Lantern League"

Ships = Sequence[ShipDesign]


def escort_allowance(raider: int) -> int:
    """75% of the raiders' points, rounded up to a multiple of 5 (ruling)."""
    return ESCORT_ROUNDING * math.ceil(raider * ESCORT_SHARE / ESCORT_ROUNDING)


def convoy_budget(raider: int, escort: int | None = None) -> int:
    """Three times the difference between raiders and escort; the whole allowance, unless `escort` says."""
    allowance = escort_allowance(raider)
    spent = allowance if escort is None else escort
    if spent > allowance:
        raise Illegal(
            f"An escort of {spent} points is too large: 75% of {raider}, rounded up to a multiple of "
            f"{ESCORT_ROUNDING}, allows {allowance} (Convoy Attack!, Fleets)."
        )
    return BUDGET_MULTIPLE * max(0, raider - spent)


def points(ships: Ships) -> int:
    return sum(ship.points for ship in ships)


def sum_text(ships: Ships) -> str:
    terms = " + ".join(str(ship.points) for ship in ships)
    return f"{terms} = {points(ships)}" if len(ships) > 1 else str(points(ships))


def split(convoy: Ships) -> tuple[Ships, Ships]:
    """Its escorts and its civilians."""
    return [ship for ship in convoy if not ship.civilian], [ship for ship in convoy if ship.civilian]


def civilians_needed(options: ConvoyOptions, raiders: Ships) -> int:
    """Against a squadron, at least three ships more than the raiders have."""
    return STANDARD_CIVILIANS if options.fleets == "standard" else len(raiders) + EXTRA_CONVOY_SHIPS


def civilian_budget(options: ConvoyOptions, raiders: Ships, escorts: Ships) -> tuple[int, str]:
    """The points, and the sum that gives them."""
    spent = points(escorts)
    if options.fleets == "standard":
        return STANDARD_POINTS - spent, f"{STANDARD_POINTS} - {spent} = {STANDARD_POINTS - spent}"
    budget = convoy_budget(points(raiders), spent)
    return budget, f"{BUDGET_MULTIPLE} × ({points(raiders)} - {spent}) = {budget}"


def raider_fault(options: ConvoyOptions, raiders: Ships) -> str | None:
    if options.fleets == "open":
        return None
    if options.fleets == "standard":
        over = f"the raiders cost {sum_text(raiders)} points, and have {options.raider_points}"
        return over if points(raiders) > options.raider_points else None
    if len(raiders) > MOST_RAIDERS:
        return f"a squadron has at most {MOST_RAIDERS} ships, and this would have {len(raiders)}"
    for ship in raiders:
        if ship.kind == "dreadnought":
            return f"a squadron takes no dreadnoughts, and {escape(ship.name)} is one"
    if raiders and (fault := convoy_fault(options, raiders, [])):
        cost = sum_text(raiders)
        return f"raiders of {cost} points leave no legal convoy: {fault}. Take a larger ship first"
    return None


def _escort_fault(options: ConvoyOptions, raiders: Ships, escorts: Ships) -> str | None:
    if options.fleets == "squadron":
        allowance = escort_allowance(points(raiders))
        if points(escorts) > allowance:
            return (
                f"the escorts cost {sum_text(escorts)} points, and 75% of the raiders' {points(raiders)}, "
                f"rounded up, allows {allowance}"
            )
    elif len(escorts) > 1:
        return f"the standard convoy has one escort at most, and this would have {len(escorts)}"
    elif escorts and not escorts[0].cheapest:
        return f"the escort must be the cheapest ship of its fleet, and {escape(escorts[0].name)} is not"
    return None


def convoy_fault(options: ConvoyOptions, raiders: Ships, convoy: Ships) -> str | None:
    """What is wrong with a convoy, or would keep it from ever reaching its number of civilians."""
    if options.fleets == "open":
        return None
    escorts, civilians = split(convoy)
    if fault := _escort_fault(options, raiders, escorts):
        return fault
    budget, working = civilian_budget(options, raiders, escorts)
    if civilians and points(civilians) > budget:
        return f"the civilians cost {sum_text(civilians)} points, and their budget is {working}"
    missing = civilians_needed(options, raiders) - len(civilians)
    cheapest = min(ship.points for ship in (*stock_designs().values(), *civilians) if ship.civilian)
    if (least := points(civilians) + missing * cheapest) > budget:
        return (
            f"it needs {counted(missing, 'more civilian')}, which makes at least {points(civilians)} + "
            f"{missing} × {cheapest} = {least} points, and the budget is {working}"
        )
    return None


def shortfall(options: ConvoyOptions, raiders: Ships, convoy: Ships) -> str | None:
    if options.fleets == "open":
        return None if convoy else "it has no ships"
    has, needs = len(split(convoy)[1]), civilians_needed(options, raiders)
    return f"it has {counted(has, 'civilian')} and needs at least {needs}" if has < needs else None


def suggested_raiders(options: ConvoyOptions) -> list[ShipDesign]:
    legal = (s for s in stock_designs().values() if not s.civilian and not raider_fault(options, [s]))
    return [max(legal, key=lambda ship: ship.points)]


def suggested_convoy(options: ConvoyOptions, raiders: Ships) -> list[ShipDesign]:
    """A legal convoy of our own designs: the strongest escort, then a mix of civilians."""
    warships, civilians = split(sorted(stock_designs().values(), key=lambda ship: -ship.points))
    escorts = [ship for ship in warships if ship.fleet == _ESCORT_FLEET]
    convoy: list[ShipDesign] = []
    for choices, most in ((escorts, MOST_RAIDERS), (civilians, _MOST_SUGGESTED)):
        for ship in [*choices] * most:
            if len(convoy) < most and not convoy_fault(options, raiders, [*convoy, ship]):
                convoy.append(ship)
    return convoy
