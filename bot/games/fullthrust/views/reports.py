"""Facts, as the lines of a report."""

from collections.abc import Iterator, Sequence

from bot.engine.dice import faces_text
from bot.engine.events import Event, Fact, decisive, detail, notable, private, working
from bot.engine.text import counted, escape, listing
from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.attacks import Shot, Strike
from bot.games.fullthrust.model.movement import Helm
from bot.games.fullthrust.model.movement_facts import Dodge, Pulled
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Craft, Group, Marker, Ship, System
from bot.games.fullthrust.rules import gunnery
from bot.games.fullthrust.rules.gunnery import place
from bot.games.fullthrust.rules.notation import label
from bot.games.fullthrust.rules.registry import ORDNANCE, WEAPONS, kind_of
from bot.games.fullthrust.rules.systems.equipment import EXPLODES_ON
from bot.games.fullthrust.views import boarding, devices, wings
from bot.games.fullthrust.views.movement import special_move_words, terrain_words
from bot.games.fullthrust.views.words import CORE_RISK, motion, steered

MOVES_TOLD = 12  # a larger fleet's courses may be left to the map and the working
ACCIDENTS = ("jump", "stray fire", "mine", "explosion", "reflex field", "point defence", "boarders")
LULLS = {
    "deployed": "The fleets are on the table.",
    "no targets": "No ship has a shot.",
    "no fire": "No shot is fired.",
}
GONE = {
    "edge": "**{} leaves the table**, and the battle.",
    "stranded": "**{} is abandoned**: it can neither move nor jump.",
    "life support": "**{} is a hulk**: its life support has failed.",
    "dumped core": "**{} dumps its power core** and drifts out of the fight.",
    "power core": "**{} is destroyed**: its power core explodes (rolled {}).",
}
STATUS = {
    "ftl": "{} powers up its FTL drive.",
    "shroud": "{} raises its vapour shroud.",
    "bobble": "**{} bobbles itself.**",
    "drifts off": "{} drifts off the table in its bobble, and returns there when that pops.",
    "returns": "{} is back at the table's edge, stopped and facing inward.",
}


def words(battle: Battle, fact: Fact) -> Iterator[Event]:
    if isinstance(fact, Pulled | Dodge) and fact.ship.last_seen and not fact.ship.fate:
        yield from (private(fact.ship.side, event.text) for event in terrain_words(battle, fact))
        return
    for subject in (
        _orders,
        _movement,
        _small_craft,
        _fire,
        _systems,
        special_move_words,
        terrain_words,
        devices.reports,
        boarding.reports,
        wings.reports,
    ):
        yield from subject(battle, fact)


def _name(battle: Battle, unit: Ship | Craft) -> str:
    if not isinstance(unit, Marker):
        return unit.shown
    return f"{battle.units[unit.firer].shown}'s {ORDNANCE[unit.weapon].round_name}"


def _system(ship: Ship, system: System) -> str:
    return escape(label(ship, system))


def _gun(shot: Shot) -> str:
    return f"{shot.ship.shown}'s {_system(shot.ship, shot.system)}"


def _orders(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Mustered(side, ships):
            points = "" if battle.options.blips else f", {sum(ship.points for ship in ships)} points"
            yield notable(f"**{side}**: {counted(len(ships), 'ship')}{points}.")
        case facts.Resigned(side):
            yield decisive(f"**{side} resigns**, and its fleet withdraws.")
        case facts.Lull(why):
            yield notable(LULLS[why])
        case facts.Announced(shot):
            yield decisive(f"**{shot.ship.shown} will fire its {kind_of(shot.system).name}** in this turn.")
        case facts.Charging(ship, system, faces, full):
            rolled = f"rolled {faces_text(faces)}, " if faces else ""
            ready = "; it may fire next turn" if system.used and system.charge >= full else ""
            total = f"total **{system.charge}** of {full}"
            yield notable(f"{ship.shown} charges its {kind_of(system).name}: {rolled}{total}{ready}.")
        case facts.Forgone(ship, Helm() as wanted):
            yield private(
                ship.side, f"{ship.shown} can no longer make `{wanted}`, and will make `{ship.orders.helm}`."
            )
        case facts.Forgone(ship, reason):
            yield private(ship.side, f"{reason} Its order to {ship.orders.special} is dropped.")
        case facts.Dropped(shot, reason):
            yield private(shot.ship.side, gunnery.cannot_fire(shot, reason))


def _movement(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Moved(side, moved) if ships := [ship for ship in moved if not ship.last_seen]:
            moves = [_move(ship) for ship in ships]
            for ship, move in zip(ships, moves, strict=True):
                yield working(f"{move}: {' → '.join(map(place, ship.trail))} (Movement).")
            told = f"**{side}**: {'; '.join(moves)}."
            yield notable(told) if len(moves) <= MOVES_TOLD else detail(told, "fleet move")
        case facts.Steered(ship):
            yield private(ship.side, steered(fact))
        case facts.Gone(ship, cause, face):
            yield decisive(GONE[cause].format(ship.shown, face))
        case facts.Jump():
            yield _jump(fact)
        case facts.Status(ship, "pops"):
            inside = ", leaving the one inside" if ship.bobbles else ""
            yield notable(f"**{ship.shown}'s bobble pops**{inside}.")
        case facts.Status(ship, what):
            yield (decisive if what == "drifts off" else notable)(STATUS[what].format(ship.shown))


def _move(ship: Ship) -> str:
    helm = ship.orders.helm
    if not helm.thrust:
        return f"{ship.shown} {'drifts,' if ship.vector else 'is on'} {motion(ship)}"
    done = [f"turns {'right' if turn > 0 else 'left'}" for turn in helm.turns]
    done += ["speeds up" if helm.change > 0 else "slows"] if helm.change else []
    done += ["thrusts"] if helm.burns else []
    done += ["rolls over"] if helm.roll else []
    return f"{ship.shown} {listing(dict.fromkeys(done))} (`{helm}`), now {motion(ship)}"


def _jump(jump: facts.Jump) -> Event:
    ship = jump.ship
    near = f"so near to {jump.near.shown} (rolled {jump.face})" if jump.near else ""
    if not ship.fate:
        why = f", {near}" if near else ": its FTL drive is out of action"
        return notable(f"{ship.shown} fails to jump{why}.")
    if near and not jump.damage:
        return decisive(f"**{ship.shown} is destroyed**, jumping {near}.")
    cost = f", taking {jump.damage} damage {near}" if near else ""
    return decisive(f"**{ship.shown} {'jumps out' if ship.hull_left else 'breaks up as it jumps'}**{cost}.")


def _small_craft(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Launched(shot, marker):
            ordnance = ORDNANCE[marker.weapon]
            where = f"at {place(shot.point)}" if shot.point else "dead ahead"
            where = f"at {shot.target.shown}" if ordnance.aiming == "ship" and shot.target else where
            yield notable(f"{shot.ship.shown} fires its {ordnance.name} {where}.")
        case facts.Arrived(marker, _, [], []):
            does = "flies on" if marker.strength else "finds nothing"
            yield detail(f"{_name(battle, marker)} {does}.", "stray round")
        case facts.Stopped(marker, spared):
            how = f"too weak to harm {spared.shown}" if spared else "shot down"
            yield notable(f"{_name(battle, marker)} is {how}.")
        case facts.Dogfight(group, foe, hit):
            yield working(
                f"{group.shown} against {foe.shown}: {hit.dice_text} = **{hit.damage}** (Dogfight)."
            )
        case facts.Defended(Ship() as ship, System() as gun, against, faces, kills):
            yield working(
                f"{ship.shown}'s {_system(ship, gun)} against {_name(battle, against)}: "
                f"rolled {faces_text(faces)} = **{kills}** (Point defence)."
            )
        case facts.Defended(group, System(), against, faces, kills):
            yield working(
                f"{group.shown} against {_name(battle, against)}: rolled {faces_text(faces)} = **{kills}**."
            )
        case facts.Defended(group, _, against, faces):
            yield working(
                f"{group.shown} against {_name(battle, against)}: rolled {faces_text(faces)}; 6s count."
            )
        case facts.CraftLost():
            text = _craft_lost(_name(battle, fact.craft), fact)
            if fact.faces:
                means = _gun(fact.by) if isinstance(fact.by, Shot) else "Plasma"
                yield working(f"{means} on {_name(battle, fact.craft)}: rolled {faces_text(fact.faces)}.")
            yield decisive(text) if fact.lost else detail(text, "harmless attack")


def _craft_lost(name: str, loss: facts.CraftLost) -> str:
    lost, left = loss.lost, loss.craft.strength
    match loss.by:
        case Shot():
            return f"{_gun(loss.by)} sweeps {name}: {lost} destroyed, {left} left."
        case Group():
            return f"{loss.by.shown} downs {lost} of {name} in a dogfight; {left} left."
    whole = {"hangar": "in its hangar", "carrier": "with its carrier", "explosion": "in the explosion"}
    if loss.cause in whole:
        return f"{name} is lost {whole[loss.cause]}."
    return f"{name} loses {lost} to {loss.cause}; {left} left."


def _fire(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Volley(shot, template, [], []) if template:
            yield notable(f"{_gun(shot)} fires, and hits nothing.")
        case facts.Overloaded(shot, reason):
            yield decisive(
                f"**{shot.ship.shown} is destroyed** by its own {kind_of(shot.system).name}: {reason}."
            )
        case Strike(_, _, means, target, hit, Shot() as shot):
            weapon, attack = WEAPONS[means], fact.attack or gunnery.attack_on(shot, target)
            score = ("a hit" if hit.landed else "a miss") if weapon.harmless else hit.damage
            yield working(
                f"{_gun(shot)} on {target.shown} at {devices.as_met(fact.source.range_to(target.at), attack)}, "
                f"{weapon.dice_text(attack)}: {hit.dice_text} = **{score}** ({weapon.name})."
            )
            if weapon.harmless and not hit.landed:
                yield notable(
                    f"{shot.ship.shown}'s {weapon.name} has no effect on {target.shown} ({hit.dice_text})."
                )
        case Strike(_, _, means, target, hit):
            rule = WEAPONS[means].name if means in WEAPONS else means.capitalize()
            yield working(
                f"{_by(battle, fact)} on {target.shown}: {hit.dice_text} = **{hit.damage}** ({rule})."
            )
        case facts.Damage():
            yield _damage(battle, fact)


def _by(battle: Battle, strike: Strike) -> str:
    """A ship's ordinary guns go by its name alone."""
    name, hit = _name(battle, strike.by), strike.hit
    if not strike.shot:
        return f"{name}'s {strike.means}" if strike.means in ACCIDENTS else name
    weapon = WEAPONS[strike.means]
    named = weapon.spinal and not hit.bobble and (hit.landed or not weapon.harmless)
    return f"{name}'s {weapon.name}" if named else name


def _attackers(battle: Battle, strikes: Sequence[Strike]) -> str:
    """A ship is named once, however many of its weapons are."""
    means: dict[str, dict[str, None]] = {}
    for strike in strikes:
        name = _name(battle, strike.by)
        means.setdefault(name, {})[_by(battle, strike).removeprefix(name).removeprefix("'s ")] = None
    named = []
    for name, weapons in means.items():
        special = [weapon for weapon in weapons if weapon]
        if len(weapons) > 1:
            named.append(f"{name} ({listing([*special, *(['other weapons'] if '' in weapons else [])])})")
        else:
            named.append(f"{name}'s {special[0]}" if special else name)
    return listing(named, most=4)


def _damage(battle: Battle, taken: facts.Damage) -> Event:
    ship, points = taken.ship, sum(strike.hit.damage for strike in taken.strikes)
    landed = [strike for strike in taken.strikes if strike.hit.landed]
    by = _attackers(battle, landed or taken.strikes)
    backfired = listing(_system(ship, system) for system in taken.backfired)
    backlash = f"{taken.internal} from the failure of its own {backfired}"
    if not landed:
        return detail(f"{ship.shown} is unharmed by {by}.", "harmless attack")
    if ship.fate == "captured":
        return decisive(f"**{ship.shown} is captured** by {ship.captor}: {points} from {by}, its last hull.")
    if ship.fate:
        return decisive(
            f"**{ship.shown} is destroyed**: {points} damage from {by}{f', {backlash}' if taken.internal else ''}."
        )
    failed = {
        system.slot: _system(ship, system) + ("" if system.out else " (halved)") for system in taken.failed
    }
    effects = {
        f"armour stops {taken.on_armour}": taken.on_armour,
        backlash: taken.internal,
        f"hull {ship.hull_left}/{ship.design.hull}": points or taken.internal,
        f"loses {listing(failed.values(), most=len(failed))}": failed,
        f"**bobbled for {counted(taken.bobbled, 'turn')}**": taken.bobbled,
    }
    what = "; ".join(effect for effect, happened in effects.items() if happened) or "no system fails"
    text = f"**{ship.shown}** {f'takes **{points}** damage from' if points else 'is hit by'} {by}: {what}."
    if failed or taken.bobbled:
        return decisive(text)
    return detail(text, "armour hit") if 0 < points == taken.on_armour else notable(text)


def _systems(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Threshold(ship, purpose, needs, rolls, failed):
            named = ((f"{_system(ship, system)} ({face})", system in failed) for system, face in rolls)
            listed = ", ".join(f"**{text}**" if fails else text for text, fails in named)
            yield working(f"{ship.shown}, {purpose}, failing on {needs}+: {listed}.")
        case facts.Backlash(ship, system, amount, faces):
            what = f"{counted(amount, 'C+ round')} explode"
            what = "antimatter warhead explodes" if system.kind == "antimatter missile" else what
            what = f"M.A.D. total of {amount} backfires" if system.kind == "mad" else what
            yield working(f"{ship.shown}'s {what}: {faces_text(faces)}.")
        case facts.Critical():
            yield _critical(fact.ship.shown, fact)
        case facts.LockedOut(ship, "cannon", [face]):
            yield working(f"{ship.shown}'s C+ Cannon is locked for the next {counted(face, 'turn')} (1D6).")
        case facts.LockedOut(ship, _, faces):
            yield working(f"{ship.shown} cannot jump for {sum(faces)} turns ({faces_text(faces)}).")
        case facts.Dumped(ship, magazine) if magazine.rounds:
            yield notable(f"{ship.shown} jettisons {counted(magazine.left, 'C+ round')}.")
        case facts.Dumped(ship, cannon):
            yield private(
                ship.side, f"{ship.shown}'s {kind_of(cannon).name} is out, so the ship must jump next turn."
            )
        case facts.Repair(ship, system, parties, face, mended):
            name = _system(ship, system)
            yield working(f"{ship.shown} works on its {name}, needing {parties} or less: rolled {face}.")
            if mended:
                yield notable(f"{ship.shown} repairs its {name}.")


def _critical(name: str, critical: facts.Critical) -> Event:
    face = critical.face
    match critical.what:
        case "bridge hit":
            lost = critical.ship.fitted("bridge")[0].lost
            spell = "for good" if lost else f"for {counted(face, 'turn')}, counting this one"
            return decisive(f"**{name} is out of control** {spell} (bridge hit: rolled {face}).")
        case "core hit":
            return decisive(f"**{name}'s power core is hit**: {CORE_RISK}.")
        case "bridge restored":
            return notable(f"{name} is under control again.")
        case "life support hit":
            return decisive(
                f"{name}'s life support fails after {counted(face, 'more turn')} unless repaired."
            )
    return decisive(f"{name}'s damaged power core holds (rolled {face}; {EXPLODES_ON}+ explodes).")
