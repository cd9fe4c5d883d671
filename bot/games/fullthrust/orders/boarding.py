"""Verbs for boarding, and `/board`."""

import re
from typing import get_args

from bot.engine import actions
from bot.engine.battles.state import find_target
from bot.engine.orders.desk import Desk
from bot.engine.orders.pages import page_of
from bot.engine.orders.verbs import Clause, Verbs
from bot.engine.refusals import Ambiguous, Illegal
from bot.engine.text import counted, find, listing
from bot.games.fullthrust.model.orders import Aim, Assault, Repel
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.orders.firing import own_ship
from bot.games.fullthrust.orders.moving import STEERING
from bot.games.fullthrust.play import intents
from bot.games.fullthrust.play.steering import is_unsteered
from bot.games.fullthrust.rules import boarding, gunnery
from bot.games.fullthrust.rules.notation import find_systems
from bot.games.fullthrust.rules.systems.troops import Transporter, marines_of

_SENDING = re.compile(
    r"(.+?)(?: with (all|everyone|[0-9]{1,4})(?: (marines?|units?|party|parties|factors?))?)?"
)

verbs = Verbs()


def _aim(battle: Battle, ship: Ship, kinds: tuple[str, ...], aim: Aim) -> list[str]:
    """Each working weapon of those kinds. The answer is why each cannot fire, or blank."""
    reasons = []
    for system in (each for kind in kinds for each in ship.working(kind)):
        shot = gunnery.shot_of(battle, ship, system, aim)
        reason = gunnery.why_not(shot)
        reasons.append(reason and gunnery.cannot_fire(shot, reason))
        if not reason:
            ship.orders.aims[system.slot] = aim
    return reasons


def _target(battle: Battle, ship: Ship, name: str) -> Ship:
    target = find_target(name, battle.ships, ship.side)
    if target.id == ship.id or not target.exposed:
        why = "the ship that would send them" if target.id == ship.id else "out of reach of any boarder"
        raise Illegal(f"{target.shown} is {why}. Name another ship (Boarding).")
    return target


@verbs.unit('("board" | "reinforce") words', risky=True)
def board(desk: Desk[Battle], ship: Ship, words: str) -> None:
    """By every means that it has. With movement and no helm order, it steers to come alongside."""
    battle, parts = desk.battle, _SENDING.fullmatch(words)
    name, count = (parts[1], parts[2] or "") if parts else (words, "")
    if (
        parts
        and count == "all"
        and (parts[3] or "").startswith("marine")
        and not battle.options.quick_boarding
    ):
        count = str(marines_of(ship))
    target, most = _target(battle, ship, name), boarding.most_to_send(battle, ship)
    if count.isdigit() and not 1 <= int(count) <= most:
        what = "boarding factor" if battle.options.quick_boarding else "unit"
        raise Illegal(f"{ship.shown} has {counted(most, what)} to send, not {count} (Boarding).")
    friend = target.side == ship.side
    if friend:
        beamed = bool(boarding.beams_to(battle, ship, target))
        ship.orders.aims |= {gun.slot: None for gun in ship.working(Transporter.id)}
    else:
        beamed = "" in _aim(battle, ship, boarding.CARRIERS, Aim(target=target.id))
    reason = boarding.not_alongside(battle, ship, target) if battle.step == "fire" else ""
    if not beamed and (reason := reason if most else "it has nobody left to send"):
        raise Illegal(f"{ship.shown} cannot board {target.shown}: {reason} (Boarding).")
    ship.orders.board = target.id
    ship.orders.boarders = int(count) if count.isdigit() else most if count else 0
    steered = any(clause.verb in STEERING for clause in desk.clauses) or not is_unsteered(ship)
    free = not (ship.orders.special or ship.reeling or ship.towed_by or ship.orders.launch)
    if battle.step == "move" and free and not steered and not beamed:
        ship.orders.helm = intents.come_alongside(battle, ship, target)


@verbs.unit('"raid" words')
def raid(desk: Desk[Battle], ship: Ship, words: str) -> None:
    if not ship.working(Transporter.id) or not marines_of(ship):
        raise Illegal(f"{ship.shown} needs a working transporter and a marine to raid (Boarding).")
    ways = (r"(.+?) aim(?: at)? (.+)", r"(.+?)['’]s (.+)", r"(\S+) (.+)")
    parts = next(filter(None, (re.fullmatch(way, words) for way in ways)), None)
    if not parts:
        raise Illegal("Name a ship and one of its systems, as in `raid Raider drive` (Boarding).")
    target = _target(desk.battle, ship, parts[1])
    mark = find_systems(target, parts[2], gunnery.needle_marks(target), "working system")[0]
    reasons = _aim(desk.battle, ship, (Transporter.id,), Aim(target=target.id, system=mark.slot))
    if all(reasons):
        raise Illegal(reasons[0])


@verbs.unit('"boarders" words')
def assault(desk: Desk[Battle], ship: Ship, setting: str) -> None:
    names = {name: name for name in get_args(Assault)}
    ship.orders.standing.assault = find(setting.rsplit(maxsplit=1)[-1], names, "aim for boarders")


@verbs.unit('"repel" "boarders"? "with"? [words]')
def repel(desk: Desk[Battle], ship: Ship, setting: str | None) -> None:
    names = {name: name for name in get_args(Repel)}
    ship.orders.standing.repel = find(setting or "all", names, "way to repel boarders")


def _only(ships: list[Ship], what: str) -> Ship:
    if not ships:
        raise Illegal(f"No enemy is alongside. Give `{what}`, to board once the ships have moved.")
    if len(ships) > 1:
        raise Ambiguous(f"Give `{what}`: {listing((ship.shown for ship in ships), 'or', 6)}?")
    return ships[0]


def board_command(desk: Desk[Battle], command: actions.Board) -> str:
    battle, fleet = desk.battle, desk.battle.fleet(desk.seat)
    if command.ship:
        ship = own_ship(battle, desk.seat, command.ship)
    else:
        ship = _only([each for each in fleet if boarding.alongside(battle, each)] or fleet, "ship")
    if command.target:
        target = _target(battle, ship, command.target)
    else:
        target = _only(boarding.alongside(battle, ship), "target")
    desk.page = page_of("s", ship)
    desk.give([ship], Clause("board", (f"#{target.id} with {command.marines}",)))
    return "**Boarding order entered.** Nobody crosses until every side is ready; `clear` takes it back."
