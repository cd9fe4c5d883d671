"""Orders to fire, and for the ship's other systems."""

import re
from typing import Any

from bot.engine.copies import changed
from bot.engine.orders.forecast import Harm
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import counted, find, fold, listing
from bot.games.starfleet.model.design import BOXES, TRACKS, box_key
from bot.games.starfleet.model.facts import Fired
from bot.games.starfleet.model.hexes import speed_on
from bot.games.starfleet.model.orders import Shot
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Mount, Ship, Unit
from bot.games.starfleet.orders.desk import (
    Desk,
    aimed_at,
    check_range,
    each_once,
    enemy,
    hex_in,
    impulse_to_come,
    in_sight,
    scenery,
)
from bot.games.starfleet.orders.equipment.subject import Ahead
from bot.games.starfleet.orders.grammar import without_mode
from bot.games.starfleet.orders.wording import ITS_TARGET, odds, shot_text
from bot.games.starfleet.play import forecast
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.combat import aiming, tractors
from bot.games.starfleet.rules.kind import kind_of
from bot.games.starfleet.rules.kinds import weasels
from bot.games.starfleet.rules.movement.manoeuvres import STOP_DELAY
from bot.games.starfleet.rules.ships import systems
from bot.games.starfleet.rules.terrain.feature import check_works
from bot.games.starfleet.rules.weapons.registry import WEAPONS, mounts_named

verbs = Verbs()

FURTHEST_LAB = 5
_WITH_OVERLOAD = {"suicide": "suicide", "direct": "direct overload", "first": "first overload"}


@verbs.unit("_FIRE [PHRASE] [_AT PHRASE] (term _COMMA?)*", risky=True)
def fire(desk: Desk, ship: Ship, weapons: str | None, target: str | None, *terms: tuple[str, Any]) -> str:
    """It replaces any earlier order for those weapons that waits for the same impulse."""
    if hexes := [term for term in terms if term[0] == "impulse" and hex_in(term[1]) and not target]:
        target, terms = str(hex_in(hexes[0][1])), tuple(term for term in terms if term != hexes[0])
    weapons, target, modes = _split_modes(desk, weapons or "all", target or "")
    battle, shot = desk.battle, _shot((*terms, *modes))
    victim = (
        aimed_at(desk, ship, name) if (name := (target or "").rstrip(",")) not in ("", ITS_TARGET) else None
    )
    if shot.impulse is not None:
        impulse_to_come(shot.impulse, max(1, battle.impulse))
    check_range(shot.range)
    draft, refusals = powered(battle, ship), []
    for place in mounts_named(ship, weapons):
        try:
            _try_on(desk, draft, draft.mounts[place], victim or ship, shot)
            shot.mounts.append(place)
        except Illegal as why:
            refusals.append(why)
    if not shot.mounts:
        raise refusals[0]
    shot.target = victim.id if victim else None
    for earlier in ship.plan.shots:
        if earlier.impulse == shot.impulse:
            earlier.mounts = [place for place in earlier.mounts if place not in shot.mounts]
        elif "proximity" in {earlier.mode} ^ {shot.mode} and {*earlier.mounts} & {*shot.mounts}:
            raise Illegal(
                "A photon has one fuse for the whole turn (E4.31), and an earlier order gives it the other. "
                "Take that back first with `cancel`."
            )
    ship.plan.shots = [*(earlier for earlier in ship.plan.shots if earlier.mounts), shot]
    if desk.is_trial:
        return ""
    left_out = f"Left out: {refusals[0]}" if refusals and weapons != "all" else ""
    order = f"**{ship.shown} will fire {shot_text(battle, ship, shot)}.**"
    return "\n".join(filter(None, (order, odds(battle, ship, shot), left_out)))


def with_newest_shots(ship: Ship) -> Ship:
    """An order to fire is judged with the others that wait for the same impulse."""
    together = [shot for shot in ship.plan.shots if shot.impulse == ship.plan.shots[-1].impulse]
    return changed(ship, {"plan": changed(ship.plan, {"shots": together})})


def shot_harms(battle: Battle, ship: Ship, ahead: Ahead) -> list[Harm]:
    return (
        [h for h in forecast.shot_harms(battle, ship, ahead().of(Fired)) if h.grave]
        if ship.plan.shots
        else []
    )


def _split_modes(desk: Desk, weapons: str, target: str) -> tuple[str, str, list[tuple[str, Any]]]:
    """A mode may follow the weapons or the target, unless it is a part of the target's name."""
    weapons, first = without_mode(weapons.rstrip(","))
    target = target.rstrip(",")
    name, last = without_mode(target)
    if last and any(unit.in_sight and target in fold(unit.name) for unit in desk.battle.on_map()):
        name, last = target, None
    return weapons, name, [("mode", mode) for mode in (first, last) if mode]


def _shot(terms: tuple[tuple[str, Any], ...]) -> Shot:
    modes = {value for name, value in terms if name == "mode"}
    if len(modes) == 2 and "overload" in modes and (both := _WITH_OVERLOAD.get(min(modes - {"overload"}))):
        terms = (*(term for term in terms if term[0] != "mode"), ("mode", both))
    if {("mode", "overload"), ("mode", "overheat")} <= {*terms}:
        raise Illegal("An overheated round cannot be overloaded too (FRJD1.623). Choose one of the two.")
    return Shot(**each_once(terms))


def _try_on(desk: Desk, draft: Ship, mount: Mount, target: Unit, shot: Shot) -> None:
    """Spend the shot on a draft, so that weapons ordered together share its reserve power."""
    weapon = WEAPONS[mount.type]
    if desk.battle.step == "energy":  # this order sets its fuse
        mount.proximity = shot.mode == "proximity"
    aiming.check_possible(desk.battle, draft, mount, shot.mode)
    kind_of(target).check_target(target, weapon.in_mode(shot.mode))
    weapon.spend(draft, mount, aiming.load(draft, mount, shot.mode, shot.reserve))


@verbs.unit("AT_WILL")
def at_will(desk: Desk, ship: Ship, typed: str) -> str:
    ship.plan.at_will = not typed.endswith("hold fire")
    if ship.plan.at_will and ship.lies_low:
        return f"**{ship.shown} fires at will once it stops hiding.** To let it fire now, order `hide off`."
    if ship.plan.at_will:
        return f"**{ship.shown} fires at will.**"
    taken = ""
    if ship.plan.shots and not typed.startswith("otherwise"):
        taken = f" It takes back {counted(len(ship.plan.shots), 'order')} to fire."
        ship.plan.shots = []
    return f"**{ship.shown} fires at ships only when ordered.**{taken}"


@verbs.unit('"cancel"')
def cancel(desk: Desk, ship: Ship) -> str:
    ship.plan.shots, ship.plan.weasel_on, ship.bay.launches = [], None, []
    return f"**{ship.shown}'s orders to fire and launch are cancelled.**"


@verbs.unit('"target" PHRASE')
def target(desk: Desk, ship: Ship, name: str) -> str:
    chosen = None if name == "auto" else enemy(desk, name)
    ship.plan.target = chosen.id if chosen else None
    return f"**{ship.shown}'s target: {chosen.shown if chosen else 'left to me'}.**"


@verbs.unit("HABIT SWITCH")
def habit(desk: Desk, ship: Ship, name: str, on: bool) -> str:
    switch = "on" if on else "off"
    if name == "defend":
        ship.plan.defend = on
        return f"**{ship.shown}: firing at seekers that are about to hit is {switch}.**"
    ship.plan.absorb = on
    return f"**{ship.shown}: using the batteries to stop internals is {switch}.**"


@verbs.unit("_WEASEL [when]")
def weasel(desk: Desk, ship: Ship, when: int | None) -> str:
    battle, draft = desk.battle, powered(desk.battle, ship)
    check_works(battle.terrain, "shuttle")
    stops = ship.plan.stop_on + STOP_DELAY if ship.plan.stop_on else None
    stops = ship.stops_at - battle.clock_on(0) if ship.stops_at else stops
    impulse = impulse_to_come((stops or None) if when is None else when, max(1, battle.impulse))
    weasels.check_charged(draft)
    moving = not stops or impulse < stops
    weasels.check_speed(battle, ship, speed_on(draft.speeds | draft.form.changes, impulse) if moving else 0)
    ship.plan.weasel_on = impulse
    return f"**{ship.shown} launches a wild weasel on impulse {impulse}.** It then holds its fire (J3.4)."


def to_hold(desk: Desk, ship: Ship, name: str) -> Unit:
    held = scenery(desk, ship, name) or in_sight(desk, name)
    tractors.check_can_hold(ship, held)
    check_works(desk.battle.terrain, "tractor")
    return held


@verbs.unit('"tractor" PHRASE')
def tractor(desk: Desk, ship: Ship, name: str) -> str:
    held = to_hold(desk, ship, name)
    ship.plan.tractor = held.id
    return f"**{ship.shown} will hold {held.shown}** once it is within 3, for 1 energy a hex of range (G7.0)."


@verbs.unit('"labs" _RANGE NUMBER _OR_LESS?')
def labs(desk: Desk, ship: Ship, hexes: int) -> str:
    if not 0 <= hexes <= FURTHEST_LAB:
        raise Illegal(f"A lab needs a die above the range, so give one from 0 to {FURTHEST_LAB} (G4.22).")
    ship.plan.lab_range = hexes
    return f"**{ship.shown}'s labs try to identify seekers at range {hexes} or less.**"


@verbs.unit('"release"')
def release(desk: Desk, ship: Ship) -> str:
    ship.plan.tractor = ship.plan.bid = None
    ship.plan.timed = [order for order in ship.plan.timed if order.what != "tractor"]
    return f"**{ship.shown}'s tractor beam is off.**"


@verbs.unit('"repair" PHRASE ["as" PHRASE]')
def repair(desk: Desk, ship: Ship, name: str, repair_as: str | None) -> str:
    if name in ("auto", systems.NOTHING):
        ship.plan.repair, ship.plan.repair_as = None if name == "auto" else name, None
        return f"**{ship.shown}'s repairs: {'left to me' if name == 'auto' else 'none'}.**"
    system, lesser = system_named(ship, name), repair_as and repair_as.upper().split()[-1].removeprefix("X-")
    systems.check_job(ship, system, lesser)
    ship.plan.repair, ship.plan.repair_as = system, lesser
    hastily = f" as an {lesser}" if lesser else ""
    return f"**{ship.shown} repairs {systems.system_name(ship, system)}{hastily}** as turns end (D9.7)."


def system_named(ship: Ship, name: str) -> str:
    """A shield, a kind of box, or a weapon's mount: of several mounts, the first that is damaged."""
    if shield := re.fullmatch(r"(?:shield[ _]?#?|#)([1-6])", name):
        return f"shield {shield[1]}"
    boxes = {box: box for box in (*BOXES, *TRACKS, *ship.design.other_boxes)}
    if any(box.startswith(box_key(name)) for box in boxes):
        return find(box_key(name), boxes, "system")
    mounts = [ship.mounts[place] for place in mounts_named(ship, name)]
    return next((mount for mount in mounts if mount.lost), mounts[0]).name


@verbs.unit("_LOSE_FIRST PHRASE")
def lose_first(desk: Desk, ship: Ship, weapons: str) -> str:
    places = [] if weapons == "auto" else [p for part in weapons.split(",") for p in mounts_named(ship, part)]
    ship.plan.lose_first = list(dict.fromkeys(places))
    names = listing(ship.mounts[place].name for place in ship.plan.lose_first)
    return f"**{ship.shown} gives up first: {names or 'the least weapon of the kind that is hit'}.**"
