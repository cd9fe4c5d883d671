"""The words that orders are made of, and whose orders they are. Each verb declares its own syntax."""

import re
from collections.abc import Callable, Sequence
from typing import Any

from bot.engine.battles.state import Unit
from bot.engine.events import Seat
from bot.engine.orders.desk import LONGEST_ORDER, Desk, OrderBook
from bot.engine.orders.forecast import Harm
from bot.engine.orders.verbs import Clause
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import fold, listing, plain, quote
from bot.games.starmap.model.state import Galaxy
from bot.games.starmap.model.units import Fleet, Ship
from bot.games.starmap.play.steps import MISSIONS, STEPS, YARD_WORK
from bot.games.starmap.rules import moves, yards

_STANCES = r"fight|stand[ -]?off|withdraw"
_NAMING = r"\b(?:as|named|called|rename(?: to)?)"
_FRAME = r"""
start: clause+
naming: _AS TEXT [_AT NAME]

NAME: /[^ ,].*?(?=,|$| (at|as|named|called) |( and)? (%(stances)s|repair|rearm)\b)/
SHIPS: /[^ ,].*?(?=$| (as|named|called|to) )/
TEXT: /"[^"]*"?|[^ ,].*?(?=,|$| (at|to) )/
COUNT.2: /[0-9]{1,3}( ?x| hull| box(es)?| points?)?(?![^ ,])/
STANCE.2: /(stance )?(%(stances)s)\b/
COMMAND.2: /fight|myself|(the )?computer|(quick )?roll/
RESERVE.2: /(in )?reserve\b|front( line)?\b/
_TO.2: /(((move|go|jump|sail|head) )?(to|for)|move|go|attack)\b/
_HOLD.2: /(hold( position)?|stay|stop|wait)\b/
_SCOUT.2: /scout\b/
_RAID.2: /raid\b/
_JOIN.2: /(join|merge( with| into)?|transfer to)\b/
_DETACH.2: /detach\b/
_SPLIT.2: /split( off)?\b/
_AS.2: /(as|named|called)\b/
_AT.2: /at\b/
_RENAME.2: /rename( to| as)?\b/
_REPAIR.2: /(repair|mend)( all| in full)?\b/
_REARM.2: /(re-?arm|reload)\b/
_REFIT.2: /refit( to| as)?\b/
_SELL.2: /(sell|scrap)\b/
_NO_WORK.2: /no work\b|cancel\b/
_BUILD.2: /(build|buy)( an?\b)?/
_CANCEL_BUILDS.3: /(cancel|no|clear) builds?\b/
_ALLY.2: /ally( with)?\b/
_BREAK.2: /break( with)?\b/
_BATTLES.2: /battles?\b/
_ROLL.2: /(quick )?roll( at)?\b/
_FIGHT_ON.3: /fight (on at|on|at)\b/
_SUGGEST.2: /(suggest(ed)?|auto)\b/
FILLER.-1: /[ ,:!.]|(then|and)\b/
%%ignore FILLER
"""
_TYPES: dict[str, Callable[..., Any]] = {
    "COUNT": lambda word: int(re.split("[^0-9]", word)[0]),
    "STANCE": lambda word: re.sub("^stance |(?<=stand)[ -]?(?=off)", " ", word).strip(),
    "COMMAND": lambda word: "fight" if word == "myself" else word.split()[-1],
    "RESERVE": lambda word: word.endswith("reserve"),
}
# An order in which a comma can still be part of a list of ships, or of a quoted name.
_OPEN = re.compile(r'\bsplit\b(?!.* (as|named|called|to) )|^[^"]*"[^"]*$')
# Parts are entered in this sequence: a fleet is formed, then sent, and work needs to know where it will be.
_SEQUENCE = ("detach", "rename", "join", *MISSIONS, "stance", "split")


class Book(OrderBook[Galaxy]):
    frame = _FRAME % {"stances": _STANCES}
    types = _TYPES
    steps = STEPS
    before_a_name = "(?!)"  # names of systems and designs follow the same words, so each verb finds its own
    more_help = (
        "A fleet's name will do too, and `;` goes between orders. `/rule star map orders` lists them all."
    )

    def check_seat(self, battle: Galaxy, seat: Seat) -> None:
        if seat not in battle.playing:
            raise Illegal(f"{seat} is out of the campaign. You can still watch.")

    def members(self, desk: Desk[Galaxy], group: str, clauses: Sequence[Clause]) -> Sequence[Unit]:
        galaxy = desk.battle
        if not all(clause.verb in YARD_WORK for clause in clauses):
            return galaxy.fleets(desk.seat)
        worn = (ship for ship in galaxy.ships(desk.seat) if ship.wear.hull or ship.wear.stores)
        return [ship for ship in worn if yards.is_dock(galaxy, ship.side, bound_for(galaxy, ship))]

    def unnamed(self, desk: Desk[Galaxy], clauses: Sequence[Clause]) -> Sequence[Unit]:
        if any(clause.verb in ("sell", "refit") for clause in clauses):
            raise Unreadable(f"Which ship is {quote(desk.text)} for? Begin with its name.")
        units = self.members(desk, "all", clauses)
        if len(units) > 1 and not all(clause.verb in YARD_WORK for clause in clauses):
            names = listing([*(unit.shown for unit in units[:6]), "`all`"], "or")
            raise Unreadable(f"Which fleet is {quote(desk.text)} for? Begin with {names}.")
        return units

    def arrange(self, desk: Desk[Galaxy], unit: Any, clauses: Sequence[Clause]) -> Sequence[Clause]:
        verbs = [clause.verb for clause in clauses]
        if sum(verb in (*MISSIONS, "join") for verb in verbs) > 1:
            raise Unreadable(f"That gives {unit.shown} two orders. It moves, holds, scouts, raids or joins.")
        if isinstance(unit, Fleet) and "join" in verbs and len(verbs) > 1:
            raise Unreadable(f"{unit.shown} takes the orders of the fleet that it joins. Give them to that.")
        ranks = {verb: rank for rank, verb in enumerate(_SEQUENCE)}
        return sorted(clauses, key=lambda clause: ranks.get(clause.verb, len(ranks)))

    def check_all(self, desk: Desk[Galaxy], units: Sequence[Any]) -> None:
        if any(clause.verb in ("repair", "rearm", "refit") for clause in desk.clauses):
            check_means(desk)

    def harms(self, desk: Desk[Galaxy], unit: Any) -> Sequence[Harm]:
        if not (isinstance(unit, Ship) and unit.work.sell):
            return ()
        return [
            Harm(unit.id, "lost", f"be sold for {yards.sale_price(desk.battle, unit)} points", grave=True)
        ]


def _last_order(text: str) -> str:
    return re.split("[;\n]", text)[-1]


def check_means(desk: Desk[Galaxy]) -> None:
    cost, treasury = yards.committed(desk.battle, desk.seat), desk.battle.sides[desk.seat].treasury
    if cost > treasury:
        raise Illegal(
            f"With that, this turn costs {cost} points, and you have {treasury}. "
            "Order less, or take something back with `cancel builds` or a ship's `no work`."
        )


def bound_for(galaxy: Galaxy, ship: Ship) -> int:
    """Where it will be at the end of the turn, if nothing stops it."""
    return moves.destination(galaxy, galaxy.fleet(ship.fleet)) if ship.fleet else ship.at


class MapDesk(Desk[Galaxy]):
    def _apart(self, text: str) -> str:
        """A comma before one of the side's names begins a new order: `Van to Bay, Rear hold`."""
        first, *pieces = text.split(",")
        names = tuple(f"{fold(unit.name)} " for unit in self.battle.nameable() if pieces)
        parts, order = [first], fold(_last_order(first))
        for piece in pieces:
            words = fold(re.split("[;\n]", piece)[0]).replace(":", " ")
            is_new = words.startswith(names) and not (_OPEN.search(order) or self.book.grammar.clauses(words))
            parts.append(f"{';' if is_new else ','}{piece}")
            order = fold(_last_order(order + parts[-1]))[: LONGEST_ORDER + 1]
        return "".join(parts)

    def enter(self, text: str) -> None:
        """Orders are read in lower case, so new names are given back the capitals that were typed."""
        before = {unit.name for unit in self.battle.units.values()}
        before.update(build.name for build in self.battle.sides[self.seat].builds)
        super().enter(self._apart(text))
        typed = " ".join(plain(text).split())

        def as_typed(name: str) -> str:
            found = [] if name in before else re.findall(rf'(?i){_NAMING} (?:" ?)?({re.escape(name)})', typed)
            return str(found[0]) if found and name == name.casefold() else name

        for unit in list(self.battle.units.values()):
            if as_typed(unit.name) != unit.name:
                self.edit(unit).name = as_typed(unit.name)
        builds = self.battle.sides[self.seat].builds
        if any(build.name not in before for build in builds):
            self.edit_side().builds = [build._replace(name=as_typed(build.name)) for build in builds]
