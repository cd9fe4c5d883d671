"""The wording of what has happened."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from bot.engine.dice import Roll, faces_text
from bot.engine.events import Event, Fact, decisive, detail, notable, private, working
from bot.engine.text import counted, listing
from bot.games.acta.model import facts
from bot.games.acta.model.facts import Damage
from bot.games.acta.model.orders import ActionName, Course
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.orders.grammar import course_text, place_text
from bot.games.acta.rules import victory
from bot.games.acta.rules.aiming import Aim
from bot.games.acta.rules.attacks import Attacked, Volley
from bot.games.acta.rules.boarding import CIVILIAN_TABLE, FATE_WORDS, Boarded, Raided
from bot.games.acta.rules.specials import SPECIAL_ACTIONS


def words(battle: Battle, fact: Fact) -> Iterator[Event]:
    for subject in (_of_the_battle, _of_moves, _of_actions, _of_fire_and_damage):
        yield from subject(battle, fact)


def _of_the_battle(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.ConvoyOutdated() if battle.secret_fleets:
            yield notable(
                f"The raiders have changed, and the {battle.convoy} must choose again: see `/fleet list`."
            )
        case facts.ConvoyOutdated(fault):
            yield notable(f"The raiders have changed, and the {battle.convoy} must choose again: {fault}.")
        case facts.Started(rolls):
            for side in battle.sides:
                ships = battle.fleet_of(side)
                yield notable(f"**{side}** ({sum(s.design.points for s in ships)} points): {names(ships)}.")
            yield notable(debris_line(battle))
            yield from _rolled("Stellar debris", rolls)
        case facts.Deployed(side):
            yield notable(listing(f"{s.shown} at {place_text(s.at)}" for s in battle.on_table(side)) + ".")
        case facts.InitiativeWon(totals, rolls) if totals:
            turn, (low, high) = battle.turn + 1, sorted(totals.values())
            yield notable(
                f"The {battle.initiative} wins the initiative for turn {turn}, rolling {high} to {low}."
            )
            yield from _rolled(f"Initiative for turn {turn}", rolls)
        case facts.InitiativeWon():
            yield notable(f"The {battle.raider} has the initiative in turn 1 (Convoy Attack!).")
        case facts.Resigned(side, withdrawn, abandoned):
            yield decisive(f"The {side} resigns.")
            if withdrawn:
                yield decisive(f"It withdraws {names(withdrawn, every=True)}.")
            for ship in abandoned:
                fate = f"falls to the {ship.side}" if ship.civilian else "is lost"
                yield decisive(f"**{ship.shown} cannot move, and {fate}.**")
        case facts.Caught(caught):
            yield decisive(f"**Reinforcements arrive** and catch {names(caught, every=True)} on the table.")


def _of_moves(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Steered(facts.Plot(ship=ship, course=course)):
            end = f"{place_text(ship.at)}, facing {ship.heading:.0f}°"
            yield working(f"**{ship.shown}** · `{course_text(course)}` to {end}")
        case facts.MetAsteroids(ship, damage, rolls):
            if damage:
                yield _weighed(f"{ship.shown} hits asteroids: {damage_text(damage)}", damage)
            else:
                yield detail(f"{ship.shown} threads the asteroids.", "move")
            yield from _rolled(f"{ship.shown} in asteroids at speed {ship.now.inches:g}", rolls)
        case facts.Moved():
            yield _move_line(fact)
        case facts.CiviliansMoved(ships):
            yield detail(f"Civilians: {'; '.join(map(_civilian_move, ships))}.", "move")
        case facts.Left(ship, "warp"):
            yield decisive(f"**{ship.shown} warps away.**")
        case facts.Left(ship):
            score = victory.score_for(battle, ship)
            worth = f": {score.points} points to the {score.side}" if score else ""
            yield decisive(f"**{ship.shown} leaves the table**{' as a prize' if ship.prize else ''}{worth}.")


def _of_actions(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Declared(ship, action, failure, rolls):
            if failure:
                failed = f"{ship.shown} fails its Crew Quality check for {_title(action)}"
                takes = f"{failed} It takes {damage_text(failure)}"
                yield decisive(takes) if failure.criticals else notable(failed)
            yield from _rolled(f"{ship.shown}: {_title(action)}", rolls)
        case facts.Thwarted(ship, action, "use", reason):
            yield notable(f"{ship.shown} cannot use {_title(action)} now: {reason}.")
        case facts.Thwarted(ship, "warp", _, reason):
            yield notable(f"{ship.shown} cannot go to warp: {reason}.")
        case facts.Thwarted(ship, action, _, reason):
            yield notable(f"{ship.shown} cannot finish {_title(action)}: {reason}.")
        case facts.OutOfReach(ship, action, target, gap):
            yield notable(f"{ship.shown} cannot finish {_title(action)}: {target.shown} is {gap:.2f}″ away.")
        case facts.Tractored(ship, target, held, rolls):
            holds = "holds" if held else "fails to hold"
            yield notable(f"{ship.shown} {holds} {target.shown} in a tractor beam.")
            yield from _reached(ship, "tractor", target, rolls)
        case Boarded(ship, target, boarding, rolls):
            yield (decisive if boarding.captured else notable)(_boarding_line(fact))
            yield from _reached(ship, "board", target, rolls)
        case Raided(ship, marines, lost, damage, rolls):
            raids = f"{ship.shown} raids {damage.ship.shown} with {counted(marines, 'Marine')}"
            line = f"{raids} and loses {lost}: {damage_text(damage)}"
            yield decisive(line) if damage.criticals else notable(line)
            yield from _reached(ship, "board", damage.ship, rolls)


def _of_fire_and_damage(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case Volley():
            yield working(_volley_working(fact))
        case Attacked(ship, damage, volleys):
            stopped = sum((Counter(volley.stopped) for volley in volleys), Counter[str]())
            seekers = f" Seekers stopped: {_stopped_text(stopped)}." if stopped else ""
            yield _weighed(
                f"{ship.shown} fires at {damage.ship.shown}: {damage_text(damage)}{seekers}", damage
            )
        case facts.ShotLost(ship, weapon, target, reason):
            name = ship.weapon_names()[weapon] if weapon < len(ship.mounts) else "shuttle"
            yield private(ship.side, f"{ship.shown}'s {name} did not fire at {target.shown}: {reason}.")
        case facts.HeldFire(ships):
            yield notable(f"No fire from {names(ships)}.")
        case facts.Repaired(ship, tracks, rolls):
            if tracks:
                left = {at: ship.criticals.get(at, 0) for at in tracks}
                levels = (
                    f"{at.title()} critical" + (f" down to level {n}" if n else "") for at, n in left.items()
                )
                yield notable(f"{ship.shown} repairs its {listing(levels)}.")
            yield from _rolled(f"{ship.shown}: damage control", rolls)
        case facts.Worsened(damage, "escalation", rolls):
            if damage.criticals:
                yield decisive(f"{damage.ship.shown}'s damage escalates: {damage_text(damage)}")
            yield from _rolled(f"{damage.ship.shown}: escalation", rolls)
        case facts.Worsened(damage, "correction", rolls):
            yield decisive(f"{damage.ship.shown} takes damage: {damage_text(damage)}")
            yield from _rolled("Correction", rolls)


def _weighed(text: str, damage: Damage) -> Event:
    if damage.hull or damage.criticals or damage.destroyed:
        return decisive(text)
    if damage.shields and not damage.ship.shields:
        return notable(text)
    return detail(text, "shield hit" if damage.shields else "harmless attack")


def _title(action: ActionName) -> str:
    return SPECIAL_ACTIONS[action].title


def _rolls_text(rolls: Sequence[Roll]) -> str:
    """Rolls in a row for one purpose are put together."""
    groups = groupby(rolls, key=lambda roll: roll.purpose)
    faces = ((purpose, [face for roll in group for face in roll.faces]) for purpose, group in groups)
    return "; ".join(f"{purpose}: `{faces_text(rolled)}`" for purpose, rolled in faces)


def _rolled(heading: str, rolls: Sequence[Roll]) -> list[Event]:
    return [working(f"**{heading}** · {_rolls_text(rolls)}")] if rolls else []


def _reached(ship: Ship, action: ActionName, target: Ship, rolls: Sequence[Roll]) -> list[Event]:
    gap = ship.range_to(target)
    return _rolled(f"{ship.shown} → {target.shown}: {_title(action)} at {gap:.1f}″", rolls)


def names(ships: Sequence[Ship], *, every: bool = False) -> str:
    return listing((ship.shown for ship in ships), most=len(ships) if every else 12)


def debris_line(battle: Battle) -> str:
    return f"Stellar debris: {listing(f'{p.kind} at {place_text(p.at)}' for p in battle.debris) or 'none'}."


def _civilian_move(ship: Ship) -> str:
    moved = (
        f"moves {ship.now.inches:g}″" if ship.now.inches else f"stays in place, facing {ship.heading:.0f}°"
    )
    return f"{ship.shown} {moved}"


def _course_words(course: Course) -> str:
    """In sum: the map draws each leg, and Working has them as they are typed."""
    inches = sum(leg.ahead for leg in course)
    done = [f"{'moves' if inches > 0 else 'reverses'} {abs(inches):g}″"] if inches else []
    for side, legs in groupby((leg for leg in course if leg.turn), key=lambda leg: leg.turn > 0):
        done.append(f"turns {sum(abs(leg.turn) for leg in legs)}° {'right' if side else 'left'}")
    return listing(done)


def critical_text(location: str, level: int) -> str:
    return f"level {level} {location.title()} critical"


def _move_line(moved: facts.Moved) -> Event:
    ship, now = moved.ship, moved.ship.now
    text = f"{ship.shown} {_course_words(moved.course) or 'stays put'}"
    if not now.action:
        return detail(f"{text}.", "move")
    details = [f"shields now {ship.shields}"] if now.action == "boost" else []
    details += [f"Power Drain: {now.drain}"] if now.drain else []
    return notable(f"{text}, using {_title(now.action)}" + (f" ({'; '.join(details)})" if details else ""))


def damage_text(damage: Damage) -> str:
    ship = damage.ship
    amounts = [f"{damage.shields} off its shields"] if damage.shields else []
    amounts += [f"{damage.hull} off its hull"] if damage.hull else []
    if damage.destroyed:
        text = f"**{ship.shown} {'explodes' if damage.exploded else 'is destroyed'}.**"
        blast = (f"The blast catches {each.ship.shown}: {damage_text(each)}" for each in damage.blast)
        return "\n".join([f"{', '.join(amounts)}. {text}" if amounts else text, *blast])
    amounts += [f"a {critical_text(at, level)}" for at, level in damage.criticals.items()]
    lost = [what.title() if isinstance(what, str) else ship.weapon_names()[what] for what in damage.lost]
    lost += [counted(damage.marines, "Marine")] if damage.marines else []
    news = {
        f"Loses {listing(lost)}.": lost,
        "**Shields down.**": damage.shields and not ship.shields,
        "**Crippled.**": damage.crippled,
    }
    return " ".join([f"{', '.join(amounts) or 'no damage'}.", *(text for text, true in news.items() if true)])


def _stopped_text(stopped: Mapping[str, int]) -> str:
    return listing(f"{count} by {how}" for how, count in stopped.items())


def aim_text(aim: Aim) -> str:
    needs = "automatic" if aim.needs is None else f"on {aim.needs}+"
    if isinstance(aim.multihit, int):
        each = str(aim.multihit * aim.times)
    else:
        each = f"{aim.times} × {aim.multihit}" if aim.times > 1 else aim.multihit
    return f"{aim.dice} AD {needs}" + ("" if each == "1" else f", {each} hits each")


def _volley_working(volley: Volley) -> str:
    ship, target = volley.aimed.ship, volley.aimed.target
    parts = [
        f"**{ship.shown} → {target.shown}** {volley.weapon_name} at {ship.range_to(target):.1f}″, "
        + aim_text(volley.aimed.aim),
        _rolls_text(volley.rolls),
        f"stopped: {_stopped_text(volley.stopped)}" if volley.stopped else "",
        counted(volley.hits, "hit"),
    ]
    return " · ".join(filter(None, parts))


def _boarding_line(boarded: Boarded) -> str:
    ship, target, boarding = boarded.ship, boarded.target, boarded.boarding
    rolls = ", ".join(f"`{face}` {FATE_WORDS[CIVILIAN_TABLE[face]]}" for face in boarding.faces)
    if boarding.captured:
        weapons = "its weapons locked" if target.weapons_locked else "intact"
        outcome = f"{ship.shown} {'captures' if target.prize else 'retakes'} {target.shown}, {weapons}."
    else:
        outcome = f"{ship.shown} fails to take {target.shown}."
    return f"**{outcome}** Each Marine rolls: {rolls}. {ship.shown} has {ship.marines} left, and no shields this turn."


def score_lines(battle: Battle) -> list[str]:
    lines = []
    for side, total in victory.totals(battle).items():
        feats = [f"{s.ship.shown} {s.feat} ({s.points})" for s in victory.scores(battle) if s.side == side]
        if side == battle.convoy and battle.options.table_bonus and victory.holds_table(battle):
            feats.append(f"the table held ({battle.options.table_bonus})")
        lines.append(f"{side} **{total}** points" + (f": {listing(feats)}" if feats else ""))
    return lines
