"""Orders for a ship's shuttle bay: arming, loading, launching, and reloading its racks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from bot.engine.numbers import show
from bot.engine.orders.forecast import Harm
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import counted, listing, quote
from bot.games.starfleet.model.equipment.bay import FIGHTERS, SEEKING, Launch, Role, Sortie, Stowed
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk, check_range, each_once, enemy, impulse_to_come
from bot.games.starfleet.orders.equipment.subject import Ahead, Foresight, Subject
from bot.games.starfleet.orders.set_up import arriving
from bot.games.starfleet.orders.wording import ITS_TARGET
from bot.games.starfleet.play import defaults
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.allocation import allocate_speed
from bot.games.starfleet.rules.craft import bay, launching
from bot.games.starfleet.rules.equipment.reloads import reloadable, to_load, torpedoes_left
from bot.games.starfleet.rules.equipment.shuttles import suicide_line
from bot.games.starfleet.rules.ships.outfit import racks
from bot.games.starfleet.rules.terrain.feature import check_works
from bot.games.starfleet.rules.weapons.drones import STANDARD
from bot.games.starfleet.rules.weapons.registry import mounts_named

verbs = Verbs()

PATROL = {2: 2, 3: 4}  # the fighters that may be flying, by weapon status (S4.1)
NAMES: dict[Role, str] = {
    "admin": "shuttle",
    "suicide": "suicide shuttle",
    "scatter-pack": "scatter-pack",
    "MRS": "MRS shuttle",
    "SWAC": "SWAC",
    "fighter": "fighter",
    "EW fighter": "EW fighter",
}

_COUNT = r"( (an?|the|all|[0-9]{1,2}))?"
_PACK = "scatter[ -]?pack"
_TERMINALS = rf"""
launch_term: _RANGE NUMBER _OR_LESS? -> shot_range
    | when -> shot_impulse
    | _AT PHRASE -> launch_target
    | "release" _RANGE? NUMBER -> launch_release
LAUNCH_SHUTTLE.3: /launch{_COUNT} ((admin|suicide|mrs|swac)( shuttle)?|{_PACK}|shuttle)s?\b/
LAUNCH_FIGHTERS.3: /launch{_COUNT} (fighters?|squadron)\b/
_ARM_SUICIDE.3: /arm (an? )?suicide( shuttle)?\b/
_LOAD_PACK.3: /load (an? )?{_PACK}\b/
_START_WITH.3: /start with( an?\b)?/
SPECIAL.2: /(suicide( shuttle)?|{_PACK}|(wild )?weasel|fighter)s?\b/
CARGO: /\S.*/
_CANCEL_LAUNCH.3: /cancel launch(es)?\b/
"""


def _role(typed: str) -> Role:
    words: dict[str, Role] = {"suicide": "suicide", "scatter": "scatter-pack", "mrs": "MRS", "swac": "SWAC"}
    words |= {"fighter": "fighter", "squadron": "fighter"}
    return next((role for word, role in words.items() if word in typed), "admin")


def _launch_words(typed: str) -> tuple[Role, int | None]:
    """With no number, a plural is all that it has."""
    number, many = re.search("[0-9]+", typed), typed.endswith(("s", "squadron")) and not typed.endswith("mrs")
    return _role(typed), int(number[0]) if number else None if many or " all " in typed else 1


def launch_text(battle: Battle, order: Launch) -> str:
    """As it could be typed after `launch`."""
    target = battle.unit(order.target)
    terms = {
        f"at {target.shown if target else ITS_TARGET}": target or order.role in SEEKING,
        f"at range {order.range} or less": order.range is not None,
        f"from impulse {order.impulse}": order.impulse,
        f"release {order.release}": order.release,
    }
    return " ".join([counted(order.count, NAMES[order.role]), *(term for term in terms if terms[term])])


@verbs.unit("LAUNCH_SHUTTLE _COMMA? (launch_term _COMMA?)*", risky=True)
def launch_shuttle(desk: Desk, ship: Ship, what: tuple[Role, int | None], *terms: tuple[str, Any]) -> str:
    """It replaces any earlier order to launch that type."""
    battle, (role, count) = desk.battle, what
    bay.stock(battle, ship)
    given = each_once(terms)
    target = given.pop("target", None)
    order, draft = Launch(role=role, **given), powered(battle, ship)
    ship.bay.launches = [other for other in ship.bay.launches if other.role != role]
    if count == 0:
        return f"**{ship.shown}'s order to launch {NAMES[role]}s is taken back.**"
    check_works(battle.terrain, "shuttle")
    launching.check_ready(battle, draft, role)
    there = len(launching.ready(battle, draft, role, battle.clock_on(IMPULSES)))
    if count and count > there:
        raise Illegal(f"{ship.shown} has {counted(there, NAMES[role])} ready to launch, not {count}.")
    order.count = count or there
    order.target = (
        enemy(desk, name).id if (name := (target or "").rstrip(",")) not in ("", ITS_TARGET) else None
    )
    _check_terms(battle, draft, order)
    ship.bay.launches.append(order)
    if role == "fighter" and order.target is not None:
        ship.bay.squadron = (ship.bay.squadron or Sortie()).model_copy(
            update={"course": "attack", "about": order.target}
        )
    return f"**{ship.shown} will launch {launch_text(battle, order)}.** {_what_follows(draft, order)}"


@verbs.unit("LAUNCH_FIGHTERS _COMMA? (launch_term _COMMA?)*", risky=True, fleetwide=True)
def launch_fighters(desk: Desk, ship: Ship, what: tuple[Role, int | None], *terms: tuple[str, Any]) -> str:
    return launch_shuttle(desk, ship, what, *terms)


def _check_terms(battle: Battle, ship: Ship, order: Launch) -> None:
    if order.impulse is not None:
        impulse_to_come(order.impulse, max(1, battle.impulse))
    check_range(order.range)
    ranges = launching.RELEASE_RANGES
    if order.release is not None and (order.role != "scatter-pack" or order.release not in ranges):
        raise Illegal(
            f"`release` is the range at which a scatter-pack opens: {ranges[0]} to {ranges[-1]} (FD7.3)."
        )
    if order.role in SEEKING and (target := battle.unit(order.target)) and target.kind == "plasma":
        raise Illegal("Only phasers can fire at a plasma torpedo (FP1.6).")
    if order.role in SEEKING and ship.fire_control == "off":
        raise Illegal(
            f"A {NAMES[order.role]} is a seeker, and needs fire control on or low to guide it (F3.31)."
        )


def _what_follows(ship: Ship, order: Launch) -> str:
    if order.role == "suicide":
        best = max(craft.energy for craft in bay.aboard(ship, "suicide") if craft.turns >= bay.SUICIDE_TURNS)
        return f"Warhead {show(2 * best)} (J2.221)."
    if order.role == "scatter-pack":
        opens = order.release or launching.RELEASE_RANGE
        return f"After 8 impulses it opens at range {opens}, or when it is hit (FD7.3)."
    if order.role == "fighter":
        return "Their phasers can fire 8 impulses after launch, and their drones after 16 (J1.34)."
    weasels = order.role == "admin" and order.count > bay.plain_shuttles(ship) + len(
        bay.aboard(ship, "admin")
    )
    return "That uses up a weasel." if weasels else "It can fire or lend EW 8 impulses after launch (J1.34)."


@verbs.unit("_CANCEL_LAUNCH")
def cancel_launches(desk: Desk, ship: Ship) -> str:
    ship.bay.launches = []
    return f"**{ship.shown}'s orders to launch shuttles and fighters are cancelled.**"


@verbs.unit('"scramble" SWITCH', fleetwide=True)
def scramble(desk: Desk, ship: Ship, on: bool) -> str:
    bay.stock(desk.battle, ship)
    if not ship.bay.fighters and not {"fighter", "MRS shuttle", "SWAC"} & ship.bought.keys():
        raise Illegal(f"{ship.shown} has no fighter, MRS shuttle or SWAC to scramble.")
    ship.bay.scramble = on
    when = f"by itself, with an enemy within {launching.SCRAMBLE_RANGE}" if on else "only when ordered"
    return f"**{ship.shown} launches its fighters, MRS or SWAC {when}.**"


def _numbered(ship: Ship, role: Role, number: int | None, in_hand: Sequence[Stowed]) -> tuple[int, Stowed]:
    """That one; with no number, the first that is unfinished; failing those, a new one."""
    held = bay.aboard(ship, role)
    if number is None:
        number = next((n for n, each in enumerate(held, 1) if any(each is c for c in in_hand)), len(held) + 1)
    if not 1 <= number <= len(held) + 1:
        raise Illegal(
            f"{ship.shown} has {counted(len(held), NAMES[role])}. The next is number {len(held) + 1}."
        )
    return number, held[number - 1] if number <= len(held) else bay.convert(ship, Stowed(role=role))


@verbs.unit("_ARM_SUICIDE [NUMBER] [_WITH energy]")
def arm_suicide(desk: Desk, ship: Ship, number: int | None, energy: Fraction | None) -> str:
    """The rate stands until it is armed."""
    rate, weasels = Fraction(bay.MOST_SUICIDE_RATE) if energy is None else energy, ship.stores.weasels
    if not 1 <= rate <= bay.MOST_SUICIDE_RATE or (2 * rate).denominator > 1:
        raise Illegal(
            f"A suicide shuttle takes 1 to 3 warp energy a turn, in half points, not {show(rate)} (J2.221). "
            "To give one up, order `unload suicide`."
        )
    bay.stock(desk.battle, ship)
    arming = [craft for craft in bay.aboard(ship, "suicide") if craft.turns < bay.SUICIDE_TURNS]
    number, craft = _numbered(ship, "suicide", number, arming)
    if craft.turns >= bay.SUICIDE_TURNS:
        raise Illegal(f"That suicide shuttle is armed already, with a warhead of {show(2 * craft.energy)}.")
    craft.rate = rate
    defaults.keep_safe(desk.battle, ship)
    if allocate_speed(ship).budget.lines.get(suicide_line(number)) != rate:
        raise Illegal(
            f"{ship.shown} has not {show(rate)} warp power to spare (J2.221). Lower its speed first."
        )
    turns = bay.SUICIDE_TURNS - craft.turns
    when = "this turn" if turns == 1 else f"on turn {desk.battle.turn + turns - 1}"
    return (
        f"**{ship.shown} arms a suicide shuttle with {show(rate)} a turn.** It can launch {when}, with a warhead of "
        f"**{show(2 * (craft.energy + turns * rate))}** (J2.221).{_weasel_lost(ship, weasels)}"
    )


def _weasel_lost(ship: Ship, before: int) -> str:
    return " Its shuttle was a weasel." if ship.stores.weasels < before else ""


@verbs.unit("_LOAD_PACK [NUMBER] [_WITH CARGO]")
def load_pack(desk: Desk, ship: Ship, number: int | None, cargo: str | None) -> str:
    battle, weasels = desk.battle, ship.stores.weasels
    wanted = _drones_wanted(cargo)
    _check_has_drones(ship)
    bay.stock(battle, ship)
    loading = [craft for craft in bay.aboard(ship, "scatter-pack") if craft.drones < craft.wanted]
    _, craft = _numbered(ship, "scatter-pack", number, loading)
    craft.wanted = min(max(wanted, craft.drones), craft.drones + int(bay.reloads_left(battle, ship)))
    if craft.wanted == craft.drones:
        why = f"It has {craft.drones} already" if craft.drones >= wanted else "Its reloads are used up"
        raise Illegal(f"{ship.shown} has no more drones to put in that scatter-pack. {why} (FD7.2).")
    defaults.keep_safe(battle, ship)
    turns = -((craft.drones - craft.wanted) // bay.CREWS_ON_ONE)
    return (
        f"**{ship.shown} loads a scatter-pack with {counted(craft.wanted, 'drone')}.** That takes "
        f"{counted(turns, 'turn')}, and it can launch part full (FD7.26).{_weasel_lost(ship, weasels)}"
    )


def _drones_wanted(cargo: str | None) -> int:
    if cargo and re.search(r"round|accelerator|[hml]na", cargo):
        raise Illegal("An Accelerator round cannot go in a scatter-pack (FRJD1.398).")
    read = re.fullmatch(r"([0-9]{1,3})? ?(type[ -]?i)? ?(drones?)?", cargo or "")
    if not read or not 1 <= int(read[1] or 1) <= bay.PACK_SPACES:
        raise Illegal(
            f"A scatter-pack takes 1 to {bay.PACK_SPACES} {STANDARD} drones from the reloads, "
            f"not {quote(cargo or '')} (FD7.2)."
        )
    return int(read[1] or bay.PACK_SPACES)


def _check_has_drones(ship: Ship) -> None:
    if not racks(ship) and not ship.design.fighters and "fighter" not in ship.bought:
        rounds = any(mount.accelerator for mount in ship.mounts)
        why = ", and an Accelerator round cannot go in one (FRJD1.398)" if rounds else " (FD7.1)"
        raise Illegal(f"{ship.shown} carries no drones for a scatter-pack{why}.")


@verbs.unit('"unload" SPECIAL [NUMBER]')
def unload(desk: Desk, ship: Ship, typed: str, number: int | None) -> str:
    role = _role(typed)
    held = bay.aboard(ship, role) if role in SEEKING else []
    if not 1 <= (place := len(held) if number is None else number) <= len(held):
        raise Illegal(f"{ship.shown} has no such suicide shuttle or scatter-pack aboard to unload.")
    craft = held[place - 1]
    bay.unload(ship, craft)
    ship.bay.reloads_used -= craft.drones
    defaults.keep_safe(desk.battle, ship)
    return f"**{ship.shown}'s {NAMES[role]} is an admin shuttle again.**"


@verbs.unit("_START_WITH [NUMBER] SPECIAL")
def start_with(desk: Desk, ship: Ship, number: int | None, typed: str) -> str:
    """The special shuttles that its weapon status gives it are weasels, unless it asks for others (S4.1)."""
    battle, role, force = desk.battle, _role(typed), arriving(desk, ship)
    if role == "fighter":
        return _patrol(ship, number, PATROL.get(force.weapon_status, 0))
    begun = [craft for craft in bay.aboard(ship, *SEEKING) if craft.armed]
    if role == "scatter-pack":
        _check_has_drones(ship)
    others = [craft for craft in begun if craft.role != role and role != "admin"]
    count, most = (
        (0 if role == "admin" else 1 if number is None else number),
        ship.stores.weasels + len(begun),
    )
    if not 0 <= count <= most - len(others) or not most:
        raise Illegal(
            f"{ship.shown} starts with {counted(most, 'special shuttle')} in all: one at WS-II and two at WS-III, "
            "if it has the shuttles (S4.1). `start with weasels` takes back the others."
        )
    for craft in (craft for craft in begun if not any(craft is other for other in others)):
        bay.unload(ship, craft)
        ship.bay.reloads_used -= craft.drones
    ship.stores.weasels = most - len(others) - count
    for _ in range(count):
        bay.convert(ship, _made_ready(battle, ship, role))
    if ship.status == "active":
        defaults.keep_safe(battle, ship)
    specials = [counted(ship.stores.weasels, "weasel")] if ship.stores.weasels else []
    specials += [stowed_text(craft) for craft in bay.aboard(ship, *SEEKING) if craft.armed]
    return f"**{ship.shown} starts with {listing(specials)}.**"


def _made_ready(battle: Battle, ship: Ship, role: Role) -> Stowed:
    if role == "suicide":
        return Stowed(
            role=role, energy=Fraction(bay.MOST_SUICIDE_RATE * bay.SUICIDE_TURNS), turns=bay.SUICIDE_TURNS
        )
    drones = min(bay.PACK_SPACES, int(bay.reloads_left(battle, ship)))
    if drones < 1:
        raise Illegal(f"{ship.shown}'s reloads are too few for that scatter-pack (FD7.2).")
    ship.bay.reloads_used += drones
    return Stowed(role=role, drones=drones, wanted=drones)


def _patrol(ship: Ship, number: int | None, allowed: int) -> str:
    most = min(allowed, ship.design.fighters + ship.bought.get("fighter", 0))
    if not most or not 0 <= (number or 0) <= most:
        raise Illegal(
            f"{ship.shown} may start with {most} fighters flying: two at WS-II "
            "and four at WS-III, if it has them (S4.1)."
        )
    ship.bay.patrol = most if number is None else number
    return f"**{ship.shown} starts with {counted(ship.bay.patrol, 'fighter')} flying.**"


def stowed_text(craft: Stowed) -> str:
    name = NAMES[craft.role]
    if craft.role == "suicide" and craft.turns < bay.SUICIDE_TURNS:
        return f"a {name} ({craft.turns} of {bay.SUICIDE_TURNS} turns armed, {show(craft.rate)} a turn)"
    notes = {
        f"warhead {show(2 * craft.energy)}": craft.energy,
        counted(craft.drones, "drone"): craft.wanted
        and craft.drones == craft.wanted
        and craft.role not in FIGHTERS,
        f"{craft.drones} of {craft.wanted} drones": craft.drones < craft.wanted,
        f"{craft.damage} damage": craft.damage,
    }
    state = ", ".join(note for note in notes if notes[note])
    return f"{'an' if name[0] in 'ME' else 'a'} {name}" + (f" ({state})" if state else "")


@verbs.unit('"reload" PHRASE')
def reload(desk: Desk, ship: Ship, weapons: str) -> str:
    """`reload none` takes it back."""
    battle = desk.battle
    if weapons in ("none", "nothing", "off"):
        for mount in ship.mounts:
            mount.reloading = False
        return f"**{ship.shown} reloads only the racks that are empty.**"
    named = [ship.mounts[place].name for place in mounts_named(ship, weapons)]
    loads = [(m, load) for m in reloadable(ship) if m.name in named and (load := to_load(battle, ship, m))]
    if not loads:
        left = bay.reloads_left(battle, ship) + torpedoes_left(battle, ship)
        why = "Only a rack that works, and has room, is reloaded" if left >= 1 else "It has no reloads left"
        raise Illegal(f"{ship.shown} cannot reload that. {why} (FD2.42).")
    for mount, _ in loads:
        mount.reloading = True
    for shot in ship.plan.shots:
        shot.mounts = [place for place in shot.mounts if not ship.mounts[place].reloading]
    ship.plan.shots = [shot for shot in ship.plan.shots if shot.mounts]
    told = listing(
        f"{mount.name} with {count} {kind}" for mount, load in loads for kind, count in load.items()
    )
    return f"**{ship.shown} reloads {told}.** A rack cannot fire on the turn that it is reloaded (FD2.421)."


def _harms(battle: Battle, ship: Ship, ahead: Ahead) -> Sequence[Harm]:
    """What the forecast merely warns of is grave when it is ordered."""
    harms = ahead().harms if ship.bay.launches else ()
    lost = (harm for harm in harms if harm.unit == ship.id and harm.kind == "hits friend")
    return [replace(harm, grave=True) for harm in lost if harm.would.startswith("lose ")]


SUBJECT = Subject(
    verbs,
    form=("arm_suicide", "load_pack", "unload", "reload"),
    always=("start_with", "scramble"),
    terminals=_TERMINALS,
    types={
        "LAUNCH_SHUTTLE": _launch_words,
        "LAUNCH_FIGHTERS": _launch_words,
        "launch_target": lambda name: ("target", name),
        "launch_release": lambda hexes: ("release", hexes),
    },
    foreseen=Foresight("bay", "launches", _harms),
)
