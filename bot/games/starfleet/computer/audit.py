"""What self-play holds Star Fleet Battles to. None of it asks the helm, or fire at will, whether it did right."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, product, takewhile

from bot.engine.battles.audit import Audit
from bot.engine.events import Fact, Seat
from bot.games.starfleet.model import facts as told
from bot.games.starfleet.model.hexes import IMPULSES, Pose, hexes_on, turn_mode
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.play import forecast
from bot.games.starfleet.rules.energy import acceleration_limit, top_speed
from bot.games.starfleet.rules.equipment.uim import UimRoll
from bot.games.starfleet.rules.ships.systems import crippled
from bot.games.starfleet.rules.terrain.black_hole import initial_strength, pulled, strength_at, wave_blow
from bot.games.starfleet.rules.terrain.feature import deadly

TURNS_SAVED = 2  # a ship that lasts to the end of the next turn has been saved


def condition(battle: Battle, unit: Unit) -> Mapping[str, int]:
    if not (ship := battle.get(Ship, unit.id)):
        return {}
    inside = sum(count for box, count in ship.lost.items() if box != "armour")
    return {
        "gone": not ship.in_play,
        "crippled": crippled(ship),
        "taken": ship.side != ship.brought_by,
        "internals": inside + sum(mount.lost for mount in ship.mounts),
    }


def thrown_away(before: Battle, facts: Sequence[Fact], after: Battle, seat: Seat) -> Iterator[str]:
    own = {ship.id: ship for ship in before.active(seat)}
    for place, fact in enumerate(facts):
        match fact:
            case told.Gone(unit, "black hole" | "planet" | "atmosphere" | "pulsar" | "leaves the map") if (
                unit and unit.id in own
            ):
                if _could_be_saved(before, own[unit.id]):
                    yield f"{unit.name} was lost ({fact.fate}), and had a safe course"
            case told.Gone(unit, "explodes") if unit and unit.side != seat:
                yield from _blown_up_too_near(before, unit, facts[:place], facts[place + 1 :], seat)
            case told.Damage(ship) if ship.id in own and _hit_asteroids(ship, facts[place - 1]):
                if fact.crippled or any(None in hits.boxes for hits in fact.internals):
                    yield f"{ship.name} was wrecked by asteroids, which do no harm at speed 6"
    yield from _wasteful_waves(before, facts, seat)


def _wasteful_waves(before: Battle, facts: Sequence[Fact], seat: Seat) -> Iterator[str]:
    """Fire whose wave would score more internals on its own base than the fire could expect to do damage."""
    hole = before.terrain.black_hole
    shots = (f for f in facts if isinstance(f, told.Fired) and f.raises_wave and f.ship.side == seat)
    for impulse, group in groupby(shots, lambda shot: shot.impulse):
        means = [shot.mean for shot in group]
        wave = initial_strength(len(means), basic=before.options.wave)
        for base in (
            (each for each in before.active(seat) if each.is_base and not each.rotation) if hole else ()
        ):
            struck = wave_blow(hole, base.at, base.facing)[0]
            share = strength_at(wave, base.at.range_to(hole or base.at), before.options.decay) / len(struck)
            if sum(max(0, share - base.shields[shield - 1]) for shield in struck) > sum(means):
                yield f"the wave raised on impulse {impulse} cost {base.name} more than the fire was worth"


def _hit_asteroids(ship: Ship, fact: Fact) -> bool:
    """A seeker's own roll among the asteroids may come just before it hits."""
    return isinstance(fact, told.AsteroidRoll) and fact.unit.id == ship.id


def _blown_up_too_near(
    before: Battle, wreck: Unit, earlier: Sequence[Fact], later: Sequence[Fact], seat: Seat
) -> Iterator[str]:
    """The side's fire finished off a ship that was a cripple already, and the blast caught its own."""
    was = before.get(Ship, wreck.id)
    step = next(
        (n for n in reversed(range(len(earlier))) if not isinstance(earlier[n], told.Salvo | told.Damage)), 0
    )
    shot = any(
        isinstance(f, told.Salvo) and f.target.id == wreck.id and f.ship.side == seat for f in earlier[step:]
    )
    fired_at = {fact.target.id for fact in earlier[step:] if isinstance(fact, told.Salvo)}
    for fact in later if was and crippled(was) and shot else ():
        if not isinstance(fact, told.Damage):
            return
        if fact.ship.side == seat and fact.ship.id not in fired_at:
            yield f"{fact.ship.name} was caught as its own side blew up {wreck.name}"


def _could_be_saved(battle: Battle, ship: Ship) -> bool:
    """Every speed that it may order, ahead or in reverse, and every course at that speed."""
    if battle.step != "energy":
        return _lasts(battle, ship, ship.pose, ship.speed)
    for speed, reverse in product(reversed(range(top_speed(ship) + 1)), (False, True)):
        turns_about = reverse != ship.reverse
        cost = speed + (ship.speed if turns_about else 0)  # it has to brake first
        if speed <= acceleration_limit(ship, reverse, {}) and cost <= max(speed, top_speed(ship)):
            pose = Pose(ship.at, (ship.pose.heading + 3) % 6, 0, False) if turns_about else ship.pose
            if not (reverse and ship.design.is_asteroid) and _lasts(battle, ship, pose, speed):
                return True
    return False


def _lasts(battle: Battle, ship: Ship, start: Pose, speed: int) -> bool:
    hole, mode = battle.terrain.black_hole, turn_mode(ship.design.turn_mode, speed)
    fatal, tried, open_ = {hole, *dict(deadly(battle.terrain, speed))}, set(), [(battle.next_move - 1, start)]
    while open_:
        played, pose = open_.pop()
        edge, impulse = battle.map.edge_crossed(pose.at), played % IMPULSES + 1
        if edge in battle.sides[ship.side].exits:
            return True
        if edge or pose.at in fatal or (played, pose) in tried:
            continue
        if played == TURNS_SAVED * IMPULSES:
            return True
        tried.add((played, pose))
        at = pulled(pose.at, hole, impulse) if hole else pose.at
        pose = pose._replace(at=at, straight=min(pose.straight, mode))
        moves = pose.moves(mode) if hexes_on(speed, impulse) and at not in fatal else ()
        poses = sorted(map(pose.after, moves), key=lambda each: each.at.range_to(hole or each.at))
        open_ += [(played + 1, each) for each in poses or [pose]]
    return False


class Checks(Audit[Battle]):
    condition = staticmethod(condition)
    thrown_away = staticmethod(thrown_away)

    def quieten(self, view: Battle, seat: Seat) -> None:
        forecast.quieten(view, seat)

    def promises(self, after: Battle, facts: Sequence[Fact], seat: Seat) -> Mapping[str, object]:
        """All that happens to the side, in order, until a die changes something."""
        certain = list(takewhile(lambda fact: not _by_a_die(fact), facts))
        deeds = [deed for fact in certain if (deed := _deed(fact, seat))]
        promised: dict[str, object] = {f"event {number}": deed for number, deed in enumerate(deeds, 1)}
        if len(certain) == len(facts):
            own = [ship for ship in after.every(Ship) if ship.side == seat]
            promised |= {"events": len(deeds), **{ship.name: (ship.at, ship.facing) for ship in own}}
        return promised


def _by_a_die(fact: Fact) -> bool:
    match fact:
        case told.Salvo(total=damage) | told.AsteroidRoll(damage=damage):
            return damage > 0
        case told.LockOn(ship, die):
            return die > ship.rating("sensor")
        case told.BreakdownRoll():
            return fact.die - fact.bonus >= fact.rating
        case told.ByChance():
            return True
        case told.Impact():
            return fact.die is not None
        case UimRoll():
            return bool(fact.jammed)
        case told.LabRoll():
            return fact.identified
        case told.Damage():
            return any(hits.totals for hits in fact.internals)
    return False


def _deed(fact: Fact, seat: Seat) -> str | None:
    """A fact holds its ship as it is at the end, when dice may have given it to another side."""
    match fact:
        case told.Moved(ship, impulse, to) if ship.brought_by == seat:
            return f"{ship.name} enters {to} on {impulse}"
        case told.Fired(ship, mount, target) if ship.brought_by == seat:
            return f"{ship.name} fires {mount.name} at {target.name} on {fact.impulse}"
        case told.Discharged(ship, mounts) if ship.brought_by == seat:
            return f"{ship.name} discharges {[mount.name for mount in mounts]}"
        case told.Reached(seeker, target, impulse):
            return f"{seeker.name} reaches {target.name} on {impulse}"
        case told.WaveHit(strength, units):
            return f"a wave of {strength} hits {[unit.name for unit in units]}"
        case told.Gone(Unit() as unit, fate) if (
            unit.brought_by if isinstance(unit, Ship) else unit.side
        ) == seat:
            return f"{unit.name} is gone: {fate}"
    return None
