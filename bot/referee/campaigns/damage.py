"""Damage that was done outside a refereed battle: reading it as it is typed, and putting it on a design.

The ship is set in a battle that lasts one command, so that its own game words and prices its scars.
"""

import re
from collections.abc import Collection

from bot.engine.actions import DamageUnit, Start
from bot.engine.designs import Design, Scars
from bot.engine.dice import SeededDice
from bot.engine.events import GAME_MASTER
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import checked_name, escape, fold, plain, quote
from bot.engine.theatre import Wear
from bot.games.registry import RULESETS, THEATRES
from bot.referee.campaigns import encounters
from bot.store.campaigns import ReportedShip

EXAMPLE = "Ajax: 4 hull, drive; Nestor: destroyed; Wren: captured; Pike"
MOST_SYSTEMS = 12

_GONE, _TAKEN = "destroyed|lost|dead|sunk|killed", "captured|taken"
_FIT = "undamaged|unhurt|fit|ok|survived|no damage"
_HULL = r"([0-9]{1,4})(?: ?(?:hull|damage|box|boxes|hull boxes|points?|internals?))?(?: lost)?"
_NAMED = re.compile(
    rf"([^0-9].*?) (?:was |took |lost |- )?({_GONE}|{_TAKEN}|{_FIT}|[0-9]+ ?[a-z].*)", re.IGNORECASE
)


def _split(piece: str, known: Collection[str]) -> tuple[str, str] | None:
    """A ship's name and what follows it, if the piece begins with one."""
    for name in sorted(known, key=len, reverse=True):
        if found := re.fullmatch(rf"{re.escape(fold(name))}(?:(?: ?:| -| )(.*))?", fold(piece)):
            return name, re.sub(r"^(was|took) |^lost (?=.)", "", (found[1] or "").strip())
    if ":" in piece:
        name, _, rest = piece.partition(":")
        return name, rest
    return (found[1], found[2]) if (found := _NAMED.fullmatch(piece)) else None


def _note(ship: ReportedShip, typed: str) -> None:
    if not (words := fold(typed).removeprefix("and ")) or re.fullmatch(_FIT, words):
        return
    if re.fullmatch(_GONE, words):
        ship.fate = "destroyed"
    elif re.fullmatch(_TAKEN, words):
        ship.fate = "captured"
    elif found := re.fullmatch(_HULL, words) or re.fullmatch("(?:hull|damage) ([0-9]{1,4})", words):
        ship.hull += int(found[1])
    elif len(ship.systems) >= MOST_SYSTEMS:
        raise Unreadable(
            f"List at most {MOST_SYSTEMS} systems for {escape(ship.name)}. Use counts: `2 x beam`."
        )
    elif found := re.fullmatch("([1-9][0-9]?)(?: ?[x×])? (.+)", words):
        ship.systems.append((int(found[1]), checked_name(found[2])))
    else:
        ship.systems.append((1, checked_name(words)))


def read(typed: str, known: Collection[str] = ()) -> list[ReportedShip]:
    """Semicolons go between ships. A comma does too, where what follows can only be another ship."""
    ships: dict[str, ReportedShip] = {}
    for entry in re.split("[;\n]", plain(typed)):
        ship = None
        for piece in filter(None, map(str.strip, entry.split(","))):
            name, rest = _split(piece, known) or (("", piece) if ship else (piece, ""))
            if name or ship is None:
                ship = ships.setdefault(fold(name), ReportedShip(name=checked_name(name)))
            _note(ship, rest)
    return list(ships.values())


def harms(ship: ReportedShip) -> list[str]:
    """As `read` takes them."""
    hull = [f"{ship.hull} hull"] if ship.hull else []
    return hull + [f"{count} x {name}" if count > 1 else name for count, name in ship.systems]


def described(ship: ReportedShip) -> str:
    harm = f"lost {', '.join(harms(ship))}" if harms(ship) else ""
    how = (harm or "undamaged") if ship.fate == "survived" else ", ".join(filter(None, [ship.fate, harm]))
    return f"{escape(ship.name)}: {escape(how)}"


def _scars(design: Design, wear: Wear, systems: Collection[tuple[int, str]] = ()) -> Scars | None:
    rules, staged = RULESETS[design.game], encounters.trial(design, wear)
    name, dice = next(name for name, number in staged.ships.items() if number == 1), SeededDice(b"")
    if systems:
        sides = tuple(side.name for side in staged.scenario.sides)
        rules.apply_in_place(staged.state, sides[0], Start(sides=sides), dice)
    for hits, system in systems:
        for _ in range(hits):
            rules.apply_in_place(staged.state, GAME_MASTER, DamageUnit(unit=name, system=system), dice)
    return next(veteran.design.scars for veteran in rules.veterans(staged.state) if veteran.name == name)


def adjusted(design: Design, boxes: int) -> Design:
    """More hull boxes lost, but never the last; or fewer. With none lost it has its systems and stores too."""
    theatre = THEATRES[design.game]
    wear = theatre.wear(design)
    boxes = min(boxes, theatre.hull(design).boxes - 1 - wear.hull)
    wear = theatre.holed(wear, boxes) if boxes > 0 else wear.model_copy(update={"hull": wear.hull + boxes})
    scars = _scars(design, wear) if wear.hull > 0 else None
    return design.model_copy(update={"scars": scars})


def after(design: Design, wear: Wear, reported: ReportedShip) -> Design:
    """As it comes out of a battle that it went into with `wear`."""
    if reported.fate == "destroyed":
        return design
    theatre, named = THEATRES[design.game], design.model_copy(update={"name": reported.name})
    wear = theatre.holed(wear, reported.hull)
    if wear.hull < theatre.hull(design).boxes:
        worn = design.model_copy(update={"scars": _scars(named, wear)})
        if theatre.wear(worn).hull == wear.hull:  # a game leaves a ship its last box
            if not (reported.systems and theatre.keeps_systems):
                return worn
            return design.model_copy(update={"scars": _scars(named, wear, reported.systems)})
    raise Illegal(
        f"{quote(reported.name)} cannot lose {reported.hull} more hull and survive. "
        "Give the boxes that it lost in this battle, or say `destroyed`."
    )
