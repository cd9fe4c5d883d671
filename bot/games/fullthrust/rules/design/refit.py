"""Changing a design by command."""

import re
from typing import Any

from bot.engine.designs import Design
from bot.engine.files import validated
from bot.engine.refusals import Illegal
from bot.engine.text import LONGEST_NAME, clip, escape, fold, listing, quote
from bot.games.fullthrust.model.design import MOST_MASS, Blueprint, Mount, share
from bot.games.fullthrust.rules import notation
from bot.games.fullthrust.rules.design.pricing import as_design, blueprint_of, first_misfit, mounts_of, price
from bot.games.fullthrust.rules.registry import kind_of

_FIGURE = re.compile(r"(?:(\d{1,4}) ?x? )?(hull|armou?r|thrust)(?: boxes)?(?: (\d{1,4}))?", re.ASCII)


def items_in(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;\n]| and ", text.lower()) if item.strip()]


def _change_figure(fields: dict[str, Any], item: str, sign: int) -> bool:
    """Boxes of hull or of outer armour, or points of thrust."""
    figure = _FIGURE.fullmatch(fold(item))
    if not figure:
        return False
    change = sign * int(figure[1] or figure[3] or 1)
    if figure[2] in ("hull", "thrust"):
        fields[figure[2]] += change
    else:
        *inner, outer = fields["armour"] or [0]
        fields["armour"] = [*inner, outer + change] if outer + change else inner
    return True


def _remove(mounts: list[Mount], item: str, name: str) -> None:
    """One of a kind, unless a count or `all` is given."""
    everything = item.startswith("all ")
    count, words = notation.read_count(item.removeprefix("all "))
    wanted = notation.read_details(*notation.read_kind(words))
    found = [index for index, mount in enumerate(mounts) if notation.matches(mount, wanted)]
    if len(found) < count:
        fitted = listing((f"`{line}`" for line in notation.write_mounts(mounts)), most=20) or "no systems"
        raise Illegal(f"{name} has {len(found) or 'none'} of {quote(words)} to remove. It has {fitted}.")
    for index in reversed(found if everything else found[-count:]):
        del mounts[index]


def _add(mounts: list[Mount], items: list[str]) -> None:
    added = [mount for item in items for mount in notation.read_mounts(item)]
    mounts += added
    for companion in (kind_of(mount).companion for mount in added):
        if companion and not any(mount.kind == companion for mount in mounts):
            mounts += notation.read_mounts(companion)


def least_mass(blueprint: Blueprint) -> int | None:
    """The smallest ship that may carry the same parts, whose drives and screens grow with it."""
    for mass in range(blueprint.mass, MOST_MASS + 1):
        grown = blueprint.model_copy(update={"mass": mass, "hull": max(blueprint.hull, share(mass, 10))})
        if not first_misfit(grown) and price(grown).mass <= mass:
            return mass
    return None


def refit(design: Design, add: str, remove: str, mass: int | None, name: str | None) -> Design:
    old = blueprint_of(design)
    if not (add.strip() or remove.strip() or mass or name):
        raise Illegal("Say what to change: `add`, `remove`, `mass` or `name`, such as `add:wave gun 3`.")
    fields, mounts = old.model_dump(), list(mounts_of(old))
    for item in items_in(remove):
        if not _change_figure(fields, item, -1):
            _remove(mounts, item, escape(old.name))
    _add(mounts, [item for item in items_in(add) if not _change_figure(fields, item, 1)])
    fields |= {
        "name": name or f"{clip(old.name.removesuffix(' refit'), LONGEST_NAME - 6)} refit",
        "systems": notation.write_mounts(mounts),
    }
    if mass is not None:
        fields |= {"mass": mass, "hull": max(fields["hull"], share(min(mass, MOST_MASS), 10))}
    new = validated(Blueprint, fields, escape(old.name))
    if misfit := first_misfit(new):
        grow = f" Give `mass:{least}`." if (least := least_mass(new)) else ""
        raise Illegal(f"{escape(old.name)}: {misfit}.{grow}")
    if (over := price(new).mass - new.mass) > 0:
        grow = f", or give `mass:{least}`" if (least := least_mass(new)) else ""
        raise Illegal(
            f"That is {over} MASS more than {escape(old.name)}'s {new.mass} can hold (Design). "
            f"Take out {over} MASS with `remove`{grow}."
        )
    return as_design(new)
