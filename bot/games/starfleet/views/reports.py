"""Facts as the lines of a report."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import singledispatch

from bot.engine.battles.state import SHIP
from bot.engine.dice import faces_text
from bot.engine.events import Event, Fact, decisive, detail, notable, private, working
from bot.engine.numbers import show
from bot.engine.text import counted, listing
from bot.games.starfleet.model import facts
from bot.games.starfleet.model.hexes import FACINGS, Hex
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Seeker, Ship, Unit
from bot.games.starfleet.orders.wording import findings
from bot.games.starfleet.rules.accelerator import HIGHEST_HIT, SPEED
from bot.games.starfleet.rules.ships.systems import system_name

_Aside = facts.BreakdownRoll | facts.LabRoll | facts.Spoilt | facts.Arrived | facts.Discharged

MOST_REASONS = 3
MOST_PLACES, MOST_BOXES = 16, 8

_FATES: dict[facts.Fate, str] = {
    "destroyed": "is destroyed",
    "removed": "is removed",
    "spent": "is spent",
    "black hole": "falls into the black hole",
    "planet": "crashes into the planet",
    "atmosphere": "crashes in the atmosphere",
    "pulsar": "flies into the pulsar",
    "nebula": "is destroyed by the nebula",
    "barrier": "stops dead at the barrier",
    "derelict": "has no crew left, and is lost",
    "sublight": "disengages by sublight evasion",
    "acceleration": "disengages by acceleration",
    "separation": "disengages by separation",
    "abandoned": "cannot move, and is lost",
    "tractor": "is void: its ship is in a tractor link",
    "ship fired": "is void: its ship has fired",
    "ship left": "is void: its ship is too fast, too far off or gone",
    "second weasel": "is void: there is a second",
}
_MANOEUVRES = {"braking": "announces emergency deceleration", "stop": "comes to an emergency stop"}


def words(state: Battle, fact: Fact) -> Iterator[Event]:
    """A line begins with its impulse, unless it is a private message or is kept in the state."""
    stamp = f"`{state.impulse:02}` " if state.impulse and not isinstance(fact, facts.Decided) else ""
    for event in _lines(fact, state):
        is_message = event.audience and not event.working
        yield event if is_message else replace(event, text=stamp + event.text)


@singledispatch
def _lines(fact: Fact, battle: Battle) -> Iterator[Event]:
    match fact:
        case facts.Muster(side, ships):
            names = listing(ship.shown for ship in ships)
            yield notable(f"**{side}**: {names}." if side else f"Arriving for turn {battle.turn}: {names}.")
        case facts.Resigned(side):
            yield decisive(f"**{side} resigns.**")
        case facts.SpeedsAnnounced(ships):
            yield notable(f"Speeds: {listing(map(_announcement, ships), most=20)}.")
        case facts.LockOn(ship, die):
            rating = ship.rating("sensor")
            yield working(f"{ship.shown}, lock-on: die {die} against a sensor rating of {rating} (D6.11).")
        case facts.Refilled(ship):
            yield private(
                ship.side, f"{ship.shown}'s energy form no longer added up, and is prefilled again."
            )
        case facts.NewSpeed(ship):
            yield detail(f"{ship.shown} changes to speed {ship.speed}.", "speed change")
        case facts.Manoeuvre(ship, kind):
            het = f"makes a high energy turn to {FACINGS[ship.facing]}"
            yield notable(f"{ship.shown} {_MANOEUVRES.get(kind, het)}.")
        case facts.Launched(ship, units):
            yield notable(f"{ship.shown} launches {listing(_launched(battle, unit) for unit in units)}.")
        case facts.Shock(ship, die, points):  # the points would give the warhead away
            total = f"{ship.stores.shock} of {ship.design.shock_rating}"
            yield working(f"{ship.shown}: die {die}, {points} shock, now {total} (FRJD1.73).", ship.side)
        case facts.Exposed(unit):
            yield decisive(f"The asteroid in {unit.at} is a ship: **{unit.shown}**.")
        case facts.WaveRaised(strength, objects, weapons):
            yield notable(f"The black hole throws out a **{strength}**-point gravity wave.")
            yield working(
                f"Wave of {strength}: objects fallen in {objects}, weapons fired {weapons} (SG\\_.45)."
            )


worded = _lines.register  # how a fitting's module words its own facts


def _announcement(ship: Ship) -> str:
    notes = {
        "in reverse": ship.reverse and ship.speed,
        f"ECM {ship.ecm}": ship.ecm,
        f"ECCM {ship.eccm}": ship.eccm,
        f"shields {ship.shield_level}": ship.shield_level != "full",
        f"fire control {ship.fire_control}": ship.fire_control != "on",
        "no lock-on": not ship.lock_on,
    }
    shown = ", ".join(note for note, applies in notes.items() if applies)
    return f"{ship.shown} **{ship.speed}**" + (f" ({shown})" if shown else "")


def _launched(battle: Battle, unit: Unit) -> str:
    """A seeker's target, and a round's warhead, stay secret (FRJD1.313)."""
    seeker = battle.get(Seeker, unit.id)
    notes = {
        "wild": unit.kind == "weasel",
        "enveloping": seeker and seeker.enveloping,
        "overheated": unit.speed > SPEED,
    }
    return " ".join([*(note for note, applies in notes.items() if applies), unit.shown])


@_lines.register
def _positions(fact: facts.Positions, battle: Battle) -> Iterator[Event]:
    places = listing(
        (f"{ship.shown} in {ship.at} facing {FACINGS[ship.facing]}" for ship in fact.ships), most=MOST_PLACES
    )
    yield replace(notable(f"Positions: {places or 'no ship is in sight'}."), closing=True)


@_lines.register
def _salvo(salvo: facts.Salvo, battle: Battle) -> Iterator[Event]:
    ship, aim = salvo.ship.shown, f"at {salvo.target.shown}, range {salvo.range}"
    effective = f" (effective {salvo.effective})" if salvo.effective != salvo.range else ""
    rolls = (f"{bolt.mount} {_roll(bolt)}: {bolt.damage}" for bolt in salvo.bolts)
    yield working(f"{ship} {aim}{effective}: {'; '.join(rolls)}.")
    shots = Counter((bolt.mount, bolt.weapon, bolt.mode) for bolt in salvo.bolts)
    kinds = Counter((weapon, f"{n} shots" if n > 1 else mode) for (_, weapon, mode), n in shots.items())
    fired = listing(
        counted(n, weapon) + (f" ({mode})" if mode else "") for (weapon, mode), n in kinds.items()
    )
    text = f"{ship} fires {fired} {aim}: {f'**{salvo.total}** damage' if salvo.total else 'no damage'}."
    if salvo.total and salvo.target.kind == SHIP:
        yield notable(text)
    else:
        yield detail(text, "shot")


def _roll(bolt: facts.Bolt) -> str:
    dice = "dice" if bolt.dice > 1 else "die"
    return f"{dice} {bolt.die}{f'+{bolt.shift}' if bolt.shift else ''}" if bolt.dice else "needs no roll"


@_lines.register
def _impact(impact: facts.Impact, battle: Battle) -> Iterator[Event]:
    seeker, target, roll = impact.seeker, impact.target, f"die {impact.die} + shift {impact.shift}"
    if seeker.kind != "round":
        ecm = f"{roll}: {impact.damage} ({impact.rule})" if impact.die else "no EW shift"
        how = f"warhead {impact.warhead}, {ecm}"
    else:
        how = f"{roll}, hitting on {HIGHEST_HIT} or less (FRJD1.33)"
        if impact.damage is not None:
            shot = f" - {show(Fraction(seeker.damage, 2))} shot off" if seeker.damage else ""
            how += f"; warhead {show(seeker.warhead)} - {seeker.flown} hexes{shot} (FRJD1.314)"
    yield working(f"{seeker.shown} reaches {target.shown}: {how}.")
    if impact.damage is None:
        yield detail(f"{seeker.shown} misses {target.shown} and flies on.", "shot")
    else:
        pseudo = " (a pseudo)" if seeker.pseudo else ""
        yield notable(f"{seeker.shown} hits {target.shown} for **{impact.damage}** damage{pseudo}.")


@_lines.register
def _damage(damage: facts.Damage, battle: Battle) -> Iterator[Event]:
    ship = damage.ship
    chart = "K5.1" if ship.design.is_gunboat else "D4.21"
    for points, totals, boxes in damage.internals:
        if ship.design.is_asteroid:
            yield working(
                f"{ship.shown}'s rock ignores {points - len(totals)} of {points} internals (RJD1.1B2)."
            )
        yield working(f"{ship.shown}, internals {faces_text(totals)}: {_boxes(boxes)} ({chart}).")
    text = {
        "volleys": f"{ship.shown} takes {listing(_shield_hit(ship, hit) for hit in damage.shields)}",
        "breakdown": f"**{ship.shown} breaks down** and stops, facing {FACINGS[ship.facing]}",
        "chain reaction": f"{ship.shown} is hit by the blast",
        "suicide overload": f"{ship.shown}'s suicide overload wrecks its fusion beam",
        "heat": f"Heat gets through the open shields of {ship.shown}",
        "game master": f"{ship.shown} is given {damage.points} damage",
    }[damage.cause]
    text += f", its armour stops {damage.armour}" if damage.armour else ""
    rock = sum(each.points - len(each.totals) for each in damage.internals)
    text += f", its rock stops {rock}" if rock else ""
    if damage.internals:
        lost = [box for each in damage.internals for box in each.boxes]
        text += f": **{_internals(damage)}** (lost: {_boxes(lost, MOST_BOXES, first=ship.mount)})"
    text += "; it is **crippled**" if damage.crippled else ""
    if damage.internals or damage.cause != "volleys":
        yield decisive(f"{text}.")
    elif all(hit.left for hit in damage.shields):
        yield detail(f"{text}.", "shield hit")
    else:
        yield notable(f"{text}.")


def _boxes(
    boxes: Iterable[str | None], most: int | None = None, first: Callable[[str], object] = bool
) -> str:
    counts = sorted(Counter(filter(None, boxes)).items(), key=lambda pair: not first(pair[0]))
    named = [f"{count} {box}" if count > 1 else box for box, count in counts[:most]]
    more = sum(count for _, count in counts[len(named) :])
    return ", ".join([*named, *([f"{more} more"] if more else [])]) or "no box left"


def _shield_hit(ship: Ship, hit: facts.ShieldHit) -> str:
    held = f"; reinforcement stops {hit.reinforced}" if hit.reinforced else ""
    held += f"; shields {ship.shield_level}" if hit.left and ship.shield_level != "full" else ""
    left = f"{counted(hit.left, 'box', 'boxes')} left" if hit.left else "down"
    return f"**{hit.points}** on shield #{hit.shield} ({left}{held})"


def _internals(damage: facts.Damage) -> str:
    return counted(sum(len(each.totals) for each in damage.internals), "internal")


@_lines.register
def _gone(gone: facts.Gone, battle: Battle) -> Iterator[Event]:
    unit, how = gone.unit, _FATES.get(gone.fate, gone.fate)
    if unit is None:
        yield notable(f"The large asteroid {how}.")
    elif ship := battle.get(Ship, unit.id):
        for_ships = {
            "explodes": f"explodes with a force of {ship.design.explosion}",
            "edge": f"disengages by the {battle.map.edge_crossed(ship.at)} edge",
            "leaves the map": "leaves the map where its side may not, and counts as destroyed",
        }
        yield decisive(f"**{ship.shown} {for_ships.get(how, how)}.**")
    elif gone.fate in ("spent", "loses tracking", "leaves the map", "fades"):
        yield detail(f"{unit.shown} {how}.", "spent counter")
    elif gone.fate != "hits":  # its impact has said so
        yield (decisive if gone.fate == "removed" else notable)(f"{unit.shown} {how}.")


@_lines.register
def _repaired(done: facts.Repaired, battle: Battle) -> Iterator[Event]:
    mended = [f"{counted(n, 'box', 'boxes')} of shield #{shield}" for shield, n in done.shields.items()]
    for job in done.jobs:
        hastily = f", hastily, as an {job.repair_as}" if job.repair_as else ""
        mended.append(system_name(done.ship, job.system) + hastily)
    yield detail(f"{done.ship.shown} repairs {listing(mended)}.", "repair")


@_lines.register
def _decided(decided: facts.Decided, battle: Battle) -> Iterator[Event]:
    head = f"**Victory to {listing(decided.winners)}**" if decided.winners else "**A draw**"
    names = listing(ship.shown for ship in decided.objectives)
    tally = listing(f"{seat} {score}" for seat, score in (decided.points or {}).items())
    fates = {"destroyed" if ship.status == "destroyed" else "captured" for ship in decided.objectives}
    fate = listing(sorted(fates), "or")
    why = {
        "resignation": " by resignation",
        "points": f" in turn {battle.turn}. Points: {tally} (S2.2)",
        "time": f" after turn {battle.turn}. Points: {tally} (S2.2)",
        "survival": f": {names} has survived",
        "destruction": f": {names} is {fate}{'' if decided.winners else ', and no attacking ship has survived'}",
    }
    yield decisive(f"{head}{why[decided.by]}.")


@_lines.register
def _aside(fact: _Aside, battle: Battle) -> Iterator[Event]:
    match fact:
        case facts.BreakdownRoll(ship, cause, die, bonus, rating):
            # That shock is being rolled for at all says something about the warheads.
            audience = ship.side if cause == "shock" and die < rating else None
            roll = f"die {die} {'-' if bonus > 0 else '+'} {abs(bonus)}" if bonus else f"die {die}"
            yield working(
                f"{ship.shown}, {cause}: {roll}, breaking down on {rating} or more (C6.5).", audience
            )
        case facts.LabRoll(ship, seeker, distance, die, identified):
            found = "identified" if identified else "not identified"
            yield working(f"{ship.shown}'s lab, range {distance}, die {die}: {seeker.shown} {found}.")
            if identified:
                yield private(ship.side, f"Labs: {seeker.shown} has {findings(battle, seeker)}.")
        case facts.Arrived(ship):
            yield private(
                ship.side,
                f"{ship.shown} reached {ship.at} on impulse {battle.impulse}. Its course is now `straight`.",
            )
        case facts.Discharged(ship, mounts):
            yield private(ship.side, f"{ship.shown} discharged {listing(mount.name for mount in mounts)}.")
        case facts.Spoilt(ship, stops_play=False):
            yield private(ship.side, _excuse(fact))


@_lines.register
def _jolt(fact: facts.Tractor | facts.AsteroidRoll | facts.WaveHit, battle: Battle) -> Iterator[Event]:
    match fact:
        case facts.Tractor(ship, None):
            yield notable(f"{ship.shown}'s tractor beam lets go.")
        case facts.Tractor(ship, Unit() as target) if ship.holding:
            yield notable(f"{ship.shown} holds {target.shown} in a tractor beam.")
        case facts.Tractor(ship, Unit() as target):
            yield notable(f"{target.shown} throws off {ship.shown}'s tractor beam.")
        case facts.AsteroidRoll(unit, die, damage, among):
            yield working(f"{unit.shown} in the {among} at {unit.at}: die {die}, {damage} damage (P3.2).")
            if damage:
                text = f"{unit.shown} runs into {among} at {unit.at}."
                yield notable(text) if unit.kind == SHIP else detail(text, "collision")
        case facts.WaveHit(strength, units, facings):
            turned = {n: f" (turned to {FACINGS[to]})" for n, to in facings.items() if to is not None}
            hit = listing(unit.shown + turned.get(unit.id, "") for unit in units)
            yield notable(f"A gravity wave of **{strength}** hits {hit}.")


def _excuse(spoilt: facts.Spoilt) -> str:
    reasons = " ".join(list(dict.fromkeys(spoilt.reasons))[:MOST_REASONS])
    return {
        "plot": f"{reasons} The rest of its plot is struck out, and its helm takes over.",
        "fire": f"{spoilt.ship.shown} could not fire as ordered. {reasons}",
    }.get(spoilt.what, reasons)


@_lines.register
def _alarm(alarm: facts.Alarm, battle: Battle) -> Iterator[Event]:
    match cause := alarm.cause:
        case facts.Spoilt():
            text = _excuse(cause)
        case facts.NewSpeed(ship, last_turn) if last_turn is not None:
            text = f"{ship.shown} is at speed {ship.speed}, from {last_turn}."
        case facts.Salvo(ship, target):
            text = f"{ship.shown} fired at {target.shown}."
        case facts.Damage(ship):
            text = f"{ship.shown} took {_internals(cause)}."
        case facts.Pulled(unit, to):
            text = f"The black hole has pulled {unit.shown if unit else 'an asteroid'} to {to}."
        case facts.ImpulseReached(impulse):
            text = f"You asked to stop on impulse {impulse}."
        case facts.Joined():
            text = "Play has stopped with the enemy near you, so you may change your plans too."
        case facts.Near():
            text = _near(cause)
        case _:
            text = " ".join(event.text for event in _lines(cause, battle))
    yield private(alarm.side, text)


def _near(near: facts.Near) -> str:
    place = f"the asteroid in {near.to}" if isinstance(near.to, Hex) else near.to.shown
    if near.unit is None:
        return f"A gravity wave is {near.range} hexes from {place}."
    return f"{near.unit.shown} is at range {near.range} from {place}."
