"""Verbs for weapons, and the slash commands that enter the same orders."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from bot.engine import actions
from bot.engine.battles.state import find_target, numbered
from bot.engine.events import Seat
from bot.engine.orders.desk import Desk
from bot.engine.orders.pages import page_of
from bot.engine.orders.truces import side_meant
from bot.engine.orders.verbs import Clause, Verbs
from bot.engine.refusals import Ambiguous, Illegal, Unreadable
from bot.engine.text import counted, escape, fold, listing
from bot.games.fullthrust.model.attacks import Shot
from bot.games.fullthrust.model.orders import Aim
from bot.games.fullthrust.model.ranges import nearest
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship, System
from bot.games.fullthrust.orders.grammar import AND, Targets, read_point
from bot.games.fullthrust.orders.wings import engage
from bot.games.fullthrust.rules import gunnery
from bot.games.fullthrust.rules.gunnery import Sights
from bot.games.fullthrust.rules.notation import find_systems, title
from bot.games.fullthrust.rules.registry import WEAPONS
from bot.games.fullthrust.rules.weapons.weapon import Charged

MOST_PRIORITIES = 8
TARGETS_WEIGHED = 6  # the nearest, for a weapon that is told to fire and not at what
LAUNCHED = ("fighters", "gunboats")

verbs = Verbs()


def _direct(battle: Battle, ship: Ship) -> list[System]:
    return [system for system in gunnery.weapons_of(ship) if gunnery.timing(battle, system) == "direct"]


def _listed(ship: Ship, words: str) -> list[tuple[list[System], int]]:
    """Each entry of a list such as `3 x beam 2 and beam 3`: the weapons of that name, and how many are meant."""
    entries = []
    for entry in words.split(AND):
        number = re.fullmatch(r"([0-9]{1,3}) ?[x×] ?(.+)", entry)
        systems = find_systems(ship, number[2] if number else entry, gunnery.weapons_of(ship), "weapon")
        count = int(number[1]) if number else len(systems)
        if not 1 <= count <= len(systems):
            raise Illegal(f"{ship.shown} has {len(systems)} × {escape(title(systems[0]))}, not {count}.")
        entries.append((systems, count))
    return entries


def _named(ship: Ship, words: str) -> list[System]:
    return [system for systems, count in _listed(ship, words) for system in systems[:count]]


def _is_whole_ship(weapon: str) -> bool:
    """What follows `fire` may be a keyword or the first target, and not a weapon."""
    return weapon in ("", "auto", "all") or weapon.startswith("#")


def sets_priorities(clause: Clause) -> bool:
    return clause.verb == "fire" and _is_whole_ship(clause.args[0] or "")


@verbs.unit('("fire" | "launch") [words] [targets] ["aim" "at"? system]', risky=True, fleetwide=True)
def fire(desk: Desk[Battle], ship: Ship, weapon: str | None, at: Targets | None, mark: str | None) -> None:
    weapon, at = weapon or "", at or Targets()
    named = numbered(weapon if not at.names else at.names[0]) if _is_whole_ship(weapon) else None
    if desk.battle.get(Group, named) and len(at.names) <= 1:
        engage(desk, ship, f"#{named}")
    elif weapon in LAUNCHED:
        _launch_fighters(desk.battle, ship)
    elif _is_whole_ship(weapon):
        _prioritise(desk.battle, ship, at._replace(names=(weapon, *at.names)) if "#" in weapon else at)
    else:
        for systems, count in _listed(ship, weapon):
            _aim(desk.battle, ship, systems, count, at, mark)


@verbs.unit('"ask"', fleetwide=True)
def ask(desk: Desk[Battle], ship: Ship) -> None:
    ship.orders.priorities = None


def _launch_fighters(battle: Battle, ship: Ship) -> None:
    if battle.step != "move":
        raise Illegal("Fighters are launched with the movement orders (Fighters).")
    if not any(not group.rearming and not group.grounded for group in battle.aboard(ship)):
        raise Illegal(f"{ship.shown} has no fighters ready to launch.")
    ship.orders.launch = True


def _meant(battle: Battle, ship: Ship, name: str, most: int) -> list[Ship]:
    """The ship of that name; for a side's name, its nearest ships."""
    if numbered_ship := battle.ship(numbered(name)):
        return [numbered_ship]
    if not (side := side_meant(battle, ship.side, name)):
        return [find_target(name, battle.ships, ship.side)]
    if not (seen := [each for each in battle.fleet(side) if each.on_table and not each.last_seen]):
        raise Illegal(f"No ship of {side}'s is to be seen on the table. Choose another target.")
    return nearest(ship.at, seen, most)


def _prioritise(battle: Battle, ship: Ship, at: Targets) -> None:
    """Each weapon takes the first of these that it can hit, and otherwise the best target left."""
    if at.point:
        raise Unreadable("Name the weapon to fire at that place, as in `launch salvo at 30,24`.")
    if len(at.names) > MOST_PRIORITIES:
        raise Illegal(f"Give at most {MOST_PRIORITIES} targets in order of priority.")
    names = () if at.names == ("will",) else at.names
    targets = [each for name in names for each in _meant(battle, ship, name, MOST_PRIORITIES // len(names))]
    for target in targets:
        if target.side == ship.side or not target.on_table:
            raise Illegal(f"{target.shown} is not an enemy ship on the table.")
    ship.orders.priorities = tuple(dict.fromkeys(target.id for target in targets))
    # It ends a hold. With movement, it leaves the aims that the player cannot yet measure as they are.
    for system in _direct(battle, ship):
        if battle.step == "fire" or not ship.orders.aims.get(system.slot):
            ship.orders.aims.pop(system.slot, None)


def check_in_reach(battle: Battle, ships: Sequence[Ship]) -> None:
    """In the fire phase, a priority that nothing can hit is a mistake."""
    shots = [
        gunnery.shot_of(battle, ship, system, Aim(target=target))
        for ship in ships
        for target in ship.orders.priorities or ()
        for system in _direct(battle, ship)
        if WEAPONS[system.kind].aiming != "none"
    ]
    if shots and all(map(gunnery.why_not, shots)):
        longest = max(
            shots, key=lambda shot: (not shot.system.out, WEAPONS[shot.system.kind].reach(shot.system))
        )
        raise Illegal(f"No weapon can hit that. {gunnery.cannot_fire(longest, gunnery.why_not(longest))}")


def _aim(battle: Battle, ship: Ship, systems: list[System], most: int, at: Targets, mark: str | None) -> None:
    """Of several weapons of one name, those that can fire do, up to `most`. Those aimed elsewhere come last."""
    if len(at.names) > 1:
        raise Illegal("A weapon has one target. `fire at A then B` gives a whole ship's priorities.")
    if at.point and not battle.holds(at.point):
        raise Illegal(
            f"{gunnery.place(at.point)} is off the table, which is {battle.width} x {battle.height}."
        )
    refused: list[tuple[Shot, str]] = []
    able: dict[int, Aim] = {}
    for system in systems:
        aim = _read_aim(battle, ship, system, at, mark)
        shot = gunnery.shot_of(battle, ship, system, aim)
        if reason := gunnery.why_not(shot):
            refused.append((shot, reason))
        else:
            able[system.slot] = aim
    if not able:
        raise Illegal(gunnery.cannot_fire(*refused[0]) + _alternatives(refused[0][0]))
    aims = ship.orders.aims
    chosen = sorted(able, key=lambda slot: (aims.get(slot) != able[slot], bool(aims.get(slot))))
    aims |= {slot: able[slot] for slot in chosen[:most]}


def _legal_shots(battle: Battle, ship: Ship, system: System) -> Iterator[Shot]:
    """The nearest target first."""
    if battle.step != "move" or gunnery.timing(battle, system) == "launched":
        yield from Sights(battle, ship, battle.enemies(ship.side)).shots(system)


def _alternatives(shot: Shot) -> str:
    targets = [
        legal.target.shown for legal in _legal_shots(shot.battle, shot.ship, shot.system) if legal.target
    ]
    return f" It can fire at {listing(targets, 'or', 5)}." if targets else ""


def _merit(shot: Shot) -> tuple[bool, bool, float]:
    return (
        not gunnery.friends_hit(shot),
        bool(shot.target and shot.target.exposed),
        gunnery.expected_damage(shot),
    )


def _read_aim(battle: Battle, ship: Ship, system: System, at: Targets, mark: str | None) -> Aim:
    weapon = WEAPONS[system.kind]
    ahead = at.names == ("ahead",) and weapon.aiming != "ship"
    target = _meant(battle, ship, at.names[0], 1)[0] if at.names and not ahead else None
    if weapon.aiming == "none":
        return Aim()
    if at.point and weapon.aiming == "ship" and gunnery.timing(battle, system) != "launched":
        raise Illegal(f"The {weapon.name} fires at a ship, not at a place.")
    if not at.names and not at.point:
        shots = islice(_legal_shots(battle, ship, system), TARGETS_WEIGHED)
        best = max(shots, key=_merit, default=None)
        target = best.target if best else None
    slot = None
    if mark:
        if not target or not weapon.picks_systems(ship, system):
            raise Illegal(
                "Only a needle beam or warhead, an EMP, a transporter, or a phaser with advanced fire control "
                "is aimed at a system: `fire needle at Raider aim drive`."
            )
        slot = find_systems(target, mark, gunnery.needle_marks(target), "working system")[0].slot
    return Aim(target=target and target.id, point=at.point, system=slot)


@verbs.unit('"hold" "fire"? [words]', fleetwide=True)
def hold(desk: Desk[Battle], ship: Ship, weapon: str | None) -> str:
    for system in _named(ship, weapon) if weapon else gunnery.weapons_of(ship):
        if system.announced and weapon:
            raise Illegal(f"{ship.shown}'s {title(system)} was announced with movement, and must fire.")
        if not system.announced:
            ship.orders.aims[system.slot] = None
    if ship.orders.priorities and not weapon:
        ship.orders.priorities = ()
    bound = [] if weapon else [shot.system for shot in gunnery.ordered_shots(desk.battle, ship)]
    return " ".join(
        f"{ship.shown}'s {title(gun)} was announced with movement, and still fires." for gun in bound
    )


def to_arm(ship: Ship, words: str | None) -> list[System]:
    armable = [system for system in gunnery.weapons_of(ship) if WEAPONS[system.kind].arming]
    if not words and len({system.kind for system in armable}) > 1:
        raise Ambiguous(f"Which: {listing(dict.fromkeys(escape(title(s)) for s in armable), 'or')}?")
    if not words and not armable:
        raise Illegal(f"{ship.shown} has no weapon that needs charging.")
    return _named(ship, words) if words else armable


def takes_whole_turn(ship: Ship, clause: Clause) -> bool:
    if clause.verb == "arm":
        weapon = WEAPONS[to_arm(ship, clause.args[0])[0].kind]
        return weapon.stance == "nova" or weapon.arming == "power up"
    if clause.verb == "fire" and clause.args[0] not in LAUNCHED and not sets_priorities(clause):
        return any(WEAPONS[system.kind].stance == "nova" for system in _named(ship, clause.args[0]))
    return clause.verb in ("bobble", "jump")


def needs_no_arming(battle: Battle, ship: Ship, words: str | None) -> str:
    """How the named weapon is used, if it is one that is always ready."""
    weapon = WEAPONS[to_arm(ship, words)[0].kind]
    if weapon.arming or (weapon.stance and battle.step == "move"):
        return ""
    when = "" if weapon.timing(battle.options) == "direct" else ", with the movement orders"
    return f"{ship.shown}'s {weapon.name} needs no arming. Use `/fire`{when}."


@verbs.unit('("charge" | "arm" | "power" "up"?) [words]', risky=True)
def arm(desk: Desk[Battle], ship: Ship, weapon: str | None) -> None:
    _set_arming(desk, ship, weapon, on=True)


@verbs.unit('("disarm" | "stop" "charging") [words]')
def disarm(desk: Desk[Battle], ship: Ship, weapon: str | None) -> None:
    _set_arming(desk, ship, weapon, on=False)


def _set_arming(desk: Desk[Battle], ship: Ship, words: str | None, *, on: bool) -> None:
    battle, systems = desk.battle, to_arm(ship, words)
    weapon = WEAPONS[systems[0].kind]
    if advice := needs_no_arming(battle, ship, words):
        raise Illegal(advice)
    if not weapon.arming and on:  # arming a Nova Cannon is ordering it to fire
        _aim(battle, ship, systems[:1], 1, Targets(), None)
    elif not weapon.arming:
        hold(desk, ship, f"w{systems[0].slot}")
    elif on and all(system.out or system.empty for system in systems):
        raise Illegal(
            f"{ship.shown}'s {weapon.name} is {'knocked out' if systems[0].out else 'out of charges'}."
        )
    elif weapon.arming != "power up":
        ship.orders.standing.charging |= {system.slot: on for system in systems}
    elif battle.step != "move":
        raise Illegal(f"The FTL drive is powered up with the movement orders ({weapon.name}).")
    elif on or ship.orders.special == "power up":
        ship.orders.special = "power up" if on else ""


Command = actions.Arm | actions.Fire | actions.Charge | actions.SelfBobble


def own_ship(battle: Battle, seat: Seat, name: str) -> Ship:
    unit = battle.own(name, seat)
    if not isinstance(unit, Ship):
        raise Illegal(f"{unit.shown} is not a ship. `/orders` shows what it can do.")
    return unit


def give_command(desk: Desk[Battle], command: Command) -> str:
    """The answer to the player."""
    ship = own_ship(desk.battle, desk.seat, command.ship)
    desk.page = page_of("s", ship)
    match command:
        case actions.SelfBobble(turns=turns):
            desk.give([ship], Clause("bobble", (turns,)))
            last = desk.battle.turn + turns - 1
            return f"**{counted(turns, 'turn')}**, to the end of turn {last}. Only you know the length."
        case actions.Fire():
            return _fire(desk, ship, command)
        case actions.Arm() if command.energy is not None:
            raise Illegal("Full Thrust weapons are not armed with energy. Leave out `energy`.")
        case actions.Charge() if command.weapon == WEAPONS["mad"].name:
            if not ship.fitted("mad"):
                raise Illegal(f"{ship.shown} has no M.A.D. Generator. `/mad status` lists the ships that do.")
            return _arm(desk, ship, "mad")
    return _arm(desk, ship, fold(command.weapon))


def _fire(desk: Desk[Battle], ship: Ship, command: actions.Fire) -> str:
    if extras := command.model_dump(exclude_none=True).keys() - {"ship", "weapon", "target"}:
        raise Illegal(
            f"Leave out `{min(extras)}`: a Full Thrust battle has no use for it, or measures it itself."
        )
    point = read_point(command.target or "")
    at = Targets((fold(command.target),) if command.target and not point else (), point)
    desk.give([ship], Clause("fire", (fold(command.weapon), at, None)))
    return "**Fire order entered.** It is carried out when every side is ready."


def _arm(desk: Desk[Battle], ship: Ship, words: str) -> str:
    if advice := needs_no_arming(desk.battle, ship, words):
        return f"**Nothing to do**: {advice}"
    desk.give([ship], Clause("arm", (words,)))
    weapon = WEAPONS[to_arm(ship, words)[0].kind]
    if isinstance(weapon, Charged):
        return (
            f"**Charging**: the {weapon.name} rolls each time movement orders are revealed, until it is full."
        )
    return f"**Armed**: the {weapon.name} takes the whole of this turn."


def as_typed(ship: Ship, clause: Clause) -> str:
    """A slash command's order, once it has been entered, in few enough words for a button."""
    if clause.verb == "bobble":
        return f"bobble {ship.orders.bobble_turns}"
    if clause.verb == "arm":
        return f"arm w{to_arm(ship, clause.args[0])[0].slot}"
    if sets_priorities(clause) or clause.args[0] in LAUNCHED:
        return f"fire {clause.args[0]}"
    system, *twins = (each for systems, _ in _listed(ship, clause.args[0]) for each in systems)
    weapon = clause.args[0] if twins else f"w{system.slot}"
    aim = next(filter(None, (ship.orders.aims.get(each.slot) for each in (system, *twins))))
    if aim.point:
        return f"fire {weapon} at {gunnery.place(aim.point)}"
    if aim.target:
        return f"fire {weapon} at #{aim.target}"
    return f"fire {weapon}" + (" at ahead" if WEAPONS[system.kind].aiming == "line" else "")
