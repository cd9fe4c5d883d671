"""Orders that write on the energy form. Each ends in `keep_safe`, which refuses a form that does not add up."""

from fractions import Fraction

from bot.engine.copies import copied
from bot.engine.numbers import show
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import listing
from bot.games.starfleet.model.accelerator import NONE, warhead_of
from bot.games.starfleet.model.orders import Form
from bot.games.starfleet.model.units import Mount, Ship
from bot.games.starfleet.orders.desk import Desk
from bot.games.starfleet.orders.equipment import midturn
from bot.games.starfleet.orders.grammar import without_mode
from bot.games.starfleet.orders.set_up import preload
from bot.games.starfleet.orders.wording import use_of
from bot.games.starfleet.play import defaults, steps
from bot.games.starfleet.rules.allocation import first_speed
from bot.games.starfleet.rules.energy import CHANGE_IMPULSES, FIRE_CONTROL, SHIELDS
from bot.games.starfleet.rules.ships.systems import intact
from bot.games.starfleet.rules.weapons.plasma import SHOTGUN
from bot.games.starfleet.rules.weapons.registry import WEAPONS, mounts_named

verbs = Verbs()

_LINES = {
    "ecm": "ECM",
    "eccm": "ECCM",
    "tacs": "warp TACs",
    "het power": "HET",
    "tractor power": "tractor",
    "weasel power": "weasel",
}


def write_speed(form: Form, wanted: int | None) -> None:
    """It takes back the changes of speed, and the TACs of a ship that will now move."""
    form.speed, form.changes = wanted, {}
    if wanted != 0 and "warp TACs" in form.lines:
        form.lines = {line: energy for line, energy in form.lines.items() if line != "warp TACs"}


@verbs.unit('"speed" (NUMBER | AUTO) [REVERSE]', risky=True)
def speed(desk: Desk, ship: Ship, wanted: int | None, reverse: str | None) -> str:
    if desk.battle.step != "energy":
        if wanted is None or reverse:
            raise Illegal(steps.ALLOCATED)
        return midturn.accelerate(desk, ship, wanted)
    write_speed(ship.form, -abs(wanted) if wanted and reverse else wanted)
    defaults.keep_safe(desk.battle, ship)
    first = first_speed(ship)
    return f"**{ship.shown}: speed {abs(first)}{' in reverse' if first < 0 else ''}.**"


@verbs.unit('"speed" NUMBER when', risky=True)
def change_speed(desk: Desk, ship: Ship, wanted: int, when: int) -> str:
    if desk.battle.step != "energy":
        return midturn.accelerate(desk, ship, wanted, ("impulse", when))
    if when not in CHANGE_IMPULSES or wanted < 0:
        first, last = CHANGE_IMPULSES[0], CHANGE_IMPULSES[-1]
        raise Illegal(f"A change is to a speed of 0 or more, on an impulse from {first} to {last} (C12.31).")
    if ship.form.speed is None:
        raise Illegal(
            f"Give {ship.shown}'s first speed before its changes, as in `speed 12; speed 20 from 16`."
        )
    ship.form.changes[when] = wanted
    defaults.keep_safe(desk.battle, ship)
    return f"**{ship.shown}: speed {wanted} from impulse {when}.**"


@verbs.unit('"arm" PHRASE [_WITH energy] [MODE]', risky=True)
def arm(desk: Desk, ship: Ship, weapons: str, energy: Fraction | None, load: str | None = None) -> str:
    """Each weapon named gets that energy, or the load that is named; by default, its usual charge."""
    weapons, named_first = without_mode(weapons)
    load = named_first or load
    if ship.status == "waiting":
        return preload(desk, ship, weapons, energy)
    if desk.battle.step != "energy":
        raise Illegal(steps.ALLOCATED)
    named = _heavy(ship, weapons)
    places = [place for place in named if intact(ship.mounts[place])] or named
    if load:
        places = [p for p in places if load in WEAPONS[ship.mounts[p].type].loads(ship.mounts[p])] or places
    for place in places:
        mount = ship.mounts[place]
        usual = next(iter(WEAPONS[mount.type].charges(mount)), NONE)
        if energy is None and mount.accelerator and mount.accelerator.cooldown and len(places) == 1:
            mount.accelerator.check_charge(usual)
        if load:
            usual = _named_load(mount, load, energy)
        ship.form.arming[place] = usual if energy is None else energy
    ship.form.shotguns = [p for p in ship.form.shotguns if p not in places] + (
        places if load == SHOTGUN else []
    )
    ship.form.discharge = [place for place in ship.form.discharge if place not in places]
    defaults.keep_safe(desk.battle, ship)
    return "\n".join(_armed(ship, place) for place in places)


def _named_load(mount: Mount, load: str, energy: Fraction | None) -> Fraction:
    loads = WEAPONS[mount.type].loads(mount)
    if load not in loads:
        others = f"It can take {listing(loads, 'or')}" if loads else "Leave that word out"
        raise Illegal(f"{mount.name} cannot take the {load} load this turn. {others}.")
    if energy not in (None, loads[load]):
        raise Illegal(
            f"The {load} load of {mount.name} is {show(loads[load])} energy. Give one or the other."
        )
    return loads[load]


def _heavy(ship: Ship, weapons: str) -> list[int]:
    named = [p for p in mounts_named(ship, weapons) if WEAPONS[ship.mounts[p].type].heavy]
    if not named:
        raise Illegal(
            "Only heavy weapons are armed. Phasers draw on the capacitors (`phasers 4`); racks need none."
        )
    return named


def _armed(ship: Ship, place: int) -> str:
    mount, energy = copied(ship.mounts[place]), ship.form.arming[place]
    weapon = WEAPONS[mount.type]
    holding = f", and {show(due)} to hold" if (due := weapon.holding(mount)) else ""
    weapon.charge(mount, energy)
    mount.shotgun = place in ship.form.shotguns
    gun = mount.accelerator
    strength = f" Warhead {show(warhead_of(gun.energy, ship.crew))} (FRJD1.314)." if gun else ""
    return f"**{mount.name} will be {weapon.state(mount)}**: {show(energy)} energy{holding}.{strength}"


@verbs.unit('"discharge" PHRASE', risky=True)
def discharge(desk: Desk, ship: Ship, weapons: str) -> str:
    places = _heavy(ship, weapons)
    ship.form.shotguns = [place for place in ship.form.shotguns if place not in places]
    ship.form.discharge = sorted({*ship.form.discharge, *places})
    ship.form.arming = {place: energy for place, energy in ship.form.arming.items() if place not in places}
    defaults.keep_safe(desk.battle, ship)
    names = listing(ship.mounts[place].name for place in places)
    return f"**{ship.shown}: no energy for {names}.** Any charge is lost."


@verbs.unit("LINE (energy | AUTO)", risky=True)
def line(desk: Desk, ship: Ship, name: str, energy: Fraction | None) -> str:
    if desk.battle.step != "energy":
        return midturn.timed_line(desk, ship, name, energy)
    name, lines = _LINES.get(name, name), ship.form.lines
    if energy is None:
        lines.pop(name, None)
    else:
        lines[name] = energy * (ship.design.move_cost if "TAC" in name else 1)
    defaults.keep_safe(desk.battle, ship)
    told = (
        f"{use_of(name)} is left to me"
        if energy is None
        else f"{show(lines[name])} energy for {use_of(name)}"
    )
    return f"**{ship.shown}: {told}.**"


@verbs.unit("SHIELD_LINE SHIELD _WITH? (energy | AUTO)", risky=True)
def shield_line(desk: Desk, ship: Ship, name: str, shield: int, energy: Fraction | None) -> str:
    return line(desk, ship, f"{name.split(maxsplit=1)[0]} {shield}", energy)


@verbs.unit('"shields" LEVEL', risky=True)
def shields(desk: Desk, ship: Ship, level: str) -> str:
    ship.form.shields = next(k for k in SHIELDS if k == {"on": "full", "low": "minimum"}.get(level, level))
    defaults.keep_safe(desk.battle, ship)
    return f"**{ship.shown}: shields {ship.form.shields}.**"


@verbs.unit("_FIRE_CONTROL LEVEL", risky=True)
def fire_control(desk: Desk, ship: Ship, level: str) -> str:
    if desk.battle.step != "energy":
        return midturn.switch_fire_control(desk, ship, level)
    ship.form.fire_control = next(
        k for k in FIRE_CONTROL if k == {"full": "on", "minimum": "low"}.get(level, level)
    )
    defaults.keep_safe(desk.battle, ship)
    return f"**{ship.shown}: fire control {ship.form.fire_control}.**"


@verbs.unit('"hide" [SWITCH]', risky=True)
def hide(desk: Desk, ship: Ship, on: bool | None) -> str:
    if not ship.hidden:
        raise Illegal(
            f"{ship.shown} is in plain sight. Only a ship that began hidden can stay so (RJD1.1E1)."
        )
    plan = ship.plan
    plan.hide = on is not False
    if plan.hide:  # it takes back whatever would give the ship away
        plan.timed, ship.form.doubled = [], ()
        plan.steps, plan.shots, plan.weasel_on, plan.tractor = {}, [], None, None
    stays = f"**{ship.shown} stays hidden**, on half impulse power, until you order it to move, fire or `hide off`."
    if desk.battle.step != "energy":
        return stays if plan.hide else f"**{ship.shown} no longer holds back to stay hidden.**"
    ship.form.hide = plan.hide
    if plan.hide:
        ship.form.speed, ship.form.changes = 0, {}
    elif ship.form.speed == 0:
        ship.form.speed = None
    defaults.keep_safe(desk.battle, ship)
    return stays if plan.hide else f"**{ship.shown} shows itself.**"


@verbs.unit('"reset"', risky=True)
def reset(desk: Desk, ship: Ship) -> str:
    defaults.suggest(desk.battle, ship)
    return f"**{ship.shown} has the prefilled form again.**"
