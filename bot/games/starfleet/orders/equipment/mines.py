"""Orders to lay mines, to look for them and to sweep them."""

import re
from collections.abc import Sequence
from typing import Any

from bot.engine.orders.forecast import Harm
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import listing
from bot.games.starfleet.model.equipment.mines import ALL_SIZES, MOST_PASSES, Fuse, Laying, MineType
from bot.games.starfleet.model.hexes import Hex
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Mine, Ship
from bot.games.starfleet.orders import weapons
from bot.games.starfleet.orders.desk import Desk, each_once, enemy, hex_in, impulse_to_come, open_hex
from bot.games.starfleet.orders.equipment.subject import Ahead, Foresight, Subject
from bot.games.starfleet.rules.combat import aiming
from bot.games.starfleet.rules.equipment import mines
from bot.games.starfleet.rules.equipment.troops import transporters
from bot.games.starfleet.rules.kinds.mines import MODELS, RADIUS, Exploded
from bot.games.starfleet.rules.terrain.feature import check_works

verbs = Verbs()

SIZES = {"all": ALL_SIZES, "ships": (1, 2, 3, 4, 5), "shuttles": (6,), "drones": (7,)}

_TERMINALS = r"""
mine_term: when -> mine_impulse
    | "for" MINE_SIZES -> mine_sizes
    | _LET_PASS NUMBER -> mine_passes
LAY.3: /(drop|lay|beam|transport)( an?)? (dummy( mine| t[ -]?bomb)?|(pa |nuclear( space)? )?mine|t[ -]?bomb|nsm)\b/
MINE_SIZES: /all|ships|shuttles|drones|seekers|size( class)? [1-7]( ?- ?[1-7])?/
_LET_PASS: /(let )?pass(ing)?\b/
_CANCEL_MINES.3: /cancel mines?\b/
_SCAN.3: /scan( for mines)?\b/
_SWEEP.3: /sweep\b/
"""


def _sizes(typed: str) -> tuple[str, tuple[int, ...]]:
    if ends := sorted(map(int, re.findall("[1-7]", typed))):
        return "sizes", tuple(range(ends[0], ends[-1] + 1))
    return "sizes", SIZES.get(typed, SIZES["drones"])


def fuse_text(fuse: Fuse) -> str:
    """As it is typed."""
    sizes = fuse.sizes
    named = next((name for name, each in SIZES.items() if each == sizes), None)
    span = f"size {sizes[0]}" + (f"-{sizes[-1]}" if len(sizes) > 1 else "")
    return f"for {named or span}" + (f", pass {fuse.passes}" if fuse.passes else "")


def a_mine(what: str) -> str:
    return f"{'an' if what == 'NSM' else 'a'} {what}"


def order_text(order: Laying) -> str:
    what = f"{'dummy ' if order.fuse.dummy else ''}{order.type}"
    deed = f"beam {a_mine(what)} to {order.to}" if order.to else f"drop {a_mine(what)}"
    return f"{deed}, from impulse {order.impulse}, {fuse_text(order.fuse)}"


def _type(ship: Ship, typed: str) -> MineType:
    """`mine` is a T-bomb, unless it is dropped by a ship that has only another kind."""
    if "nsm" in typed or "nuclear" in typed:
        return "NSM"
    if "pa mine" in typed:
        return "PA mine"
    either = typed.endswith("mine") and "dummy" not in typed and not typed.startswith("beam")
    return next((each for each in MODELS if either and mines.stock(ship, each)), "T-bomb")


@verbs.unit('LAY ["to" HEX] _COMMA? (mine_term _COMMA?)*', risky=True)
def lay(desk: Desk, ship: Ship, typed: str, to: Hex | None, *terms: tuple[str, Any]) -> str:
    """It replaces an earlier order for the same hex, or a drop that there is no bay for."""
    battle, typed = desk.battle, typed.replace("transport", "beam")
    check_works(battle.terrain, "mine")
    to = to or next((at for name, value in terms if name == "impulse" and (at := hex_in(value))), None)
    given = each_once([(name, value) for name, value in terms if not (name == "impulse" and hex_in(value))])
    fuse = Fuse("dummy" in typed, given.get("sizes", ALL_SIZES), given.get("passes", 0))
    if not 0 <= fuse.passes <= MOST_PASSES:
        raise Illegal(f"A mine can let 0 to {MOST_PASSES} targets pass, not {fuse.passes}.")
    order = Laying(
        _type(ship, typed), fuse, to, impulse_to_come(given.get("impulse"), max(1, battle.impulse))
    )
    if order.type == "PA mine" and fuse.sizes != ALL_SIZES:
        raise Illegal("A PA mine goes off only for an enemy's plasma (M10.0). Leave `for` out.")
    drops = [each for each in ship.mines.orders if not each.to and each.impulse != order.impulse]
    kept = drops[: max(0, mines.drops_left(battle, ship) - 1)]
    others = tuple(each for each in ship.mines.orders if each.to != to or each in kept)
    if mines.stock(ship, order.item) <= sum(each.item == order.item for each in others):
        has = "has no other" if mines.stock(ship, order.item) else "has no"
        raise Illegal(
            f"{ship.shown} {has} {order.item} to lay. They are bought before the start, as in `buy 2 T-bombs`, "
            "and each T-bomb comes with a dummy."
        )
    if ship.troops.prize:
        raise Illegal(f"{ship.shown} is a prize, and its captors can only steer it (D7.50).")
    if typed.startswith("beam") or to:
        _check_beam(battle, ship, order)
        how = (
            f"It goes once that hex is within {transporters.REACH} and holds no ship, with the facing shield "
            f"dropped for {transporters.GAP} impulses. "
            f"All see it, and it arms {mines.ARMING_DELAY} impulses later (M3.22)."
        )
    else:
        if not mines.drops_left(battle, ship):
            raise Illegal(f"A shuttle bay drops one mine a turn, and {ship.shown} has none to spare (M2.1).")
        how = "No enemy sees it. It arms once the ship is 2 hexes away (M2.1)."
        if ship.is_base:
            how += (
                " **A base cannot move away**, so it arms only if it drifts. A T-bomb can be beamed instead."
            )
    ship.mines.orders = (*others, order)
    return f"**{ship.shown} will {order_text(order)}.** {how}"


def _check_beam(battle: Battle, ship: Ship, order: Laying) -> None:
    if order.type != "T-bomb":
        raise Illegal(f"Only a T-bomb can be beamed (M3.22). Use `drop {order.type}`.")
    if not (to := order.to):
        raise Illegal(f"Say which hex, as in `beam mine to {ship.at.step(ship.facing, 3)}`.")
    transporters.check_has_one(ship)
    open_hex(battle, to)
    if ship.is_base and ship.at.range_to(to) > transporters.REACH:
        raise Illegal(
            f"Hex {to} is {ship.at.range_to(to)} from {ship.shown}, and a transporter reaches {transporters.REACH}."
        )


@verbs.unit("_CANCEL_MINES")
def cancel_mines(desk: Desk, ship: Ship) -> str:
    ship.mines.orders = ()
    return f"**{ship.shown} will lay no mine.**"


@verbs.unit("_SCAN [SWITCH]")
def scan(desk: Desk, ship: Ship, on: bool | None) -> str:
    ship.mines.scanning = on is not False
    if on is False:
        return f"**{ship.shown} does not scan for mines.**"
    return (
        f"**{ship.shown} scans for mines** whenever it can, at speed {mines.SLOW} or less, for 1 energy a scan. "
        f"Each has one chance in six for every mine within {mines.SCAN_RANGE} (M7.0)."
    )


@verbs.unit("_SWEEP PHRASE", risky=True)
def sweep(desk: Desk, ship: Ship, name: str) -> str:
    """An order for the tractor beam, and one for the phasers."""
    mine = enemy(desk, name)
    if not isinstance(mine, Mine):
        raise Illegal(
            f"{mine.shown} is not a mine. Give the number of one that has been found, such as `#12`."
        )
    weapons.tractor(desk, ship, f"#{mine.id}")
    weapons.fire(desk, ship, "phasers", f"#{mine.id}")
    mounts = [ship.mounts[place] for place in ship.plan.shots[-1].mounts]
    bearing = [mount.name for mount in mounts if aiming.bears(ship, mount, mine)]
    astern = ""
    if ship.at.range_to(mine.at) <= RADIUS and len(bearing) < len(mounts):
        astern = f" **As it faces now, {f'it can use only {listing(bearing)}' if bearing else 'no phaser bears'}.**"
    return (
        f"**{ship.shown} will sweep {mine.shown}** with its phasers, once it is stopped within 1 hex, holds the "
        f"mine and has a lock-on. Less than {MODELS[mine.type].sweep} damage sets it off (M8.1).{astern}"
    )


def _harms(battle: Battle, ship: Ship, ahead: Ahead) -> Sequence[Harm]:
    facts = ahead().facts if ship.mines.orders else ()
    laid = [fact.mine for fact in facts if isinstance(fact, mines.Laid) and fact.ship.id == ship.id]
    caught = {
        friend.shown: None
        for fact in facts
        if isinstance(fact, mines.Approached | Exploded) and any(fact.mine is mine for mine in laid)
        for friend in mines.endangered(fact)
        if friend.side == ship.side
    }
    return [Harm(ship.id, "hits friend", f"catch {listing(caught)} in the blast", True)] if caught else ()


SUBJECT = Subject(
    verbs,
    terminals=_TERMINALS,
    types={
        "mine_impulse": lambda impulse: ("impulse", impulse),
        "mine_sizes": _sizes,
        "mine_passes": lambda count: ("passes", count),
    },
    before_a_name=("sweep",),
    foreseen=Foresight("mines", "orders", _harms),
)
