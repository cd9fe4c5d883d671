"""What a side's orders will do: the real sequence of play on its view, with the enemy doing nothing new."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import fsum

from bot.engine.dice import Dice
from bot.engine.events import Fact, Log, Seat
from bot.engine.orders.forecast import Forecast, Harm, foresee
from bot.engine.refusals import Illegal
from bot.engine.text import listing
from bot.games.starfleet.model.facts import Damage, Discharged, Fired, Gone
from bot.games.starfleet.model.orders import BREAKS, Form, Plan
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Mine, Mount, Seeker, Ship
from bot.games.starfleet.play import sequence
from bot.games.starfleet.rules import allocation
from bot.games.starfleet.rules.combat.aiming import raises_wave
from bot.games.starfleet.rules.equipment.mines import sweep_may_fail
from bot.games.starfleet.rules.equipment.system import having
from bot.games.starfleet.rules.kinds.mines import MODELS, RADIUS
from bot.games.starfleet.rules.ships.systems import boxes_left, crippled
from bot.games.starfleet.rules.terrain import waves
from bot.games.starfleet.rules.terrain.black_hole import initial_strength, strength_at
from bot.games.starfleet.rules.weapons.drones import STANDARD
from bot.games.starfleet.rules.weapons.registry import WEAPONS

GUESSED_WARHEAD = 20
_LOST = {
    "black hole": "fall into the black hole",
    "planet": "crash into a planet",
    "atmosphere": "crash in an atmosphere",
    "pulsar": "fly into the pulsar",
    "explodes": "destroy itself",  # any other explosion takes dice
    "derelict": "lose the last of its crew",
}


def forecast(view: Battle, seat: Seat, *, breaks: bool = True) -> Forecast[Battle]:
    """Up to the side's next break or, without `breaks`, to the end of the turn."""

    def run(battle: Battle, dice: Dice, log: Log) -> None:
        quieten(battle, seat)
        if not breaks:
            never_stop(battle, seat)
        sequence.stretch(Play(battle, dice, log))

    ahead = foresee(view, None, run, lambda after, fact: _harms(view, after, fact))
    fired = ahead.of(Fired)
    shots = [harm for ship in view.active(seat) for harm in shot_harms(view, ship, fired)]
    return replace(ahead, harms=[h for h in (*ahead.harms, *shots) if view.units[h.unit].side == seat])


def quieten(battle: Battle, seat: Seat) -> None:
    """Other sides fly straight on at the same speed, and hold their fire."""
    for other in battle.sides.keys() - {seat}:
        never_stop(battle, other)
    for ship in (ship for ship in battle.active() if ship.side != seat):
        ship.plan = Plan(course="straight", at_will=False, defend=False, tractor=ship.holding)
        if ship.hidden:
            ship.status = "waiting"  # it is in play, and nowhere that the seat knows of
        elif battle.step == "energy":
            _as_before(ship)
    guess_seekers(battle, seat)
    for system in having("quieten"):
        system.quieten(battle, seat)
    waves.note_sides(battle)  # a view tells only which units a wave has hit


def guess_seekers(battle: Battle, seat: Seat) -> None:
    """One that the side has not identified is after its nearest ship."""
    own = [ship for ship in battle.active(seat) if not ship.hidden]
    for seeker in battle.every(Seeker):
        if seat not in (seeker.side, *seeker.known_to):
            nearest = min(own, key=lambda ship: ship.at.range_to(seeker.at), default=None)
            seeker.target = nearest.id if nearest else None
            seeker.warhead = Fraction(seeker.flown + GUESSED_WARHEAD)
            seeker.drone = STANDARD if seeker.kind == "drone" else ""


def never_stop(battle: Battle, seat: Seat) -> None:
    orders = battle.sides[seat].orders
    orders.breaks, orders.impulse = dict.fromkeys(BREAKS, "off"), None


def _as_before(ship: Ship) -> None:
    """Its speed and ECM, or as much speed as it still has the power for."""
    ship.form = Form(speed=-ship.speed if ship.reverse else ship.speed, lines={"ECM": Fraction(ship.ecm)})
    try:
        allocation.written_part(ship)
    except Illegal:
        ship.form = Form(least_speed=ship.speed)


def _harms(view: Battle, after: Battle, fact: Fact) -> Iterator[Harm]:
    for system in having("harms"):
        yield from system.harms(view, after, fact)
    match fact:
        case Gone(Ship() as ship, "edge" | "acceleration" | "separation") if ship.plan.course == "disengage":
            yield Harm(ship.id, "leaves", "leave the battle")
        case Gone(Ship() as ship, "edge" | "leaves the map" as fate):
            would = f"leave the map by the {after.map.edge_crossed(ship.at)} edge"
            yield Harm(ship.id, "leaves" if fate == "edge" else "lost", would, grave=True)
        case Gone(Ship() as ship, fate):
            yield Harm(ship.id, "lost", _LOST.get(fate, "be lost"), grave=True)
        case Discharged(ship, mounts) if before := view.get(Ship, ship.id):
            yield from _discharges(before, mounts)
        case Damage(ship) if fact.internals:
            yield Harm(ship.id, "hits itself", "take internal damage")


def discharges(ship: Ship) -> list[Harm]:
    """What its energy form throws away. This much of the forecast is quick enough for every order."""
    if not any(map(allocation.is_charged, ship.mounts)):
        return []
    return list(_discharges(ship, allocation.wasted(ship, allocation.allocate_speed(ship))))


def starved(ship: Ship) -> list[Harm]:
    """The systems that are running or ordered, and that its form and its batteries cannot pay for."""
    if not (needs := [need for system in having("upkeep") for need in system.upkeep(ship)]):
        return []
    plot = allocation.allocate_speed(ship)
    lines = plot.budget.lines
    reserve = ship.stores.batteries - plot.from_batteries + lines.get("recharge", 0)
    unpaid = (would for line, cost, would in needs if lines.get(line, 0) + reserve < cost)
    return [Harm(ship.id, "wasted", would, grave=True) for would in unpaid]


def _discharges(ship: Ship, mounts: Sequence[Mount]) -> Iterator[Harm]:
    """To name a weapon on the form is to mean it."""
    named = {ship.mounts[place].name for place in (*ship.form.discharge, *ship.form.arming)}
    for meant in (False, True):
        if names := [mount.name for mount in mounts if (mount.name in named) == meant]:
            yield Harm(ship.id, "wasted", f"discharge {listing(names)}", grave=not meant)


def shot_harms(view: Battle, ship: Ship, fired: Sequence[Fired]) -> Iterator[Harm]:
    """An ordered shot that is not foreseen may yet come, so it is judged from where the ship is now."""
    own = {each.mount.name: each for each in fired if each.ship.id == ship.id}
    ordered = {
        ship.mounts[place].name: (ship.mounts[place], s) for s in ship.plan.shots for place in s.mounts
    }
    raising = [
        shot
        for name, (mount, shot) in ordered.items()
        if (own[name].raises_wave if name in own else raises_wave(view, ship, WEAPONS[mount.type], shot.mode))
    ]
    if raising and (hole := view.terrain.black_hole):
        strength, first = initial_strength(len(raising), basic=view.options.wave), raising[0]
        size = f"{strength}" if all(shot is first for shot in raising) else f"up to {strength}"
        start = min(shot.impulse or 0 for shot in raising)
        when = f" from impulse {start}" if start else ""
        near = (
            s
            for s in view.active(ship.side)
            if strength_at(strength, s.at.range_to(hole), view.options.decay)
        )
        struck = _names(ship, [ship, *near])
        yield Harm(ship.id, "hits itself", f"raise a gravity wave of {size}{when}, which hits {struck}", True)
    elif any(each.raises_wave for each in own.values()):
        yield Harm(ship.id, "hits itself", "raise a gravity wave")
    if wrecked := [name for name, (mount, s) in ordered.items() if WEAPONS[mount.type].wrecks_itself(s.mode)]:
        yield Harm(ship.id, "hits itself", f"wreck {listing(wrecked)}, and take an internal for each", True)
    blasts = {
        f"risk blowing up {shot.target.shown}, whose explosion would hit {_names(ship, shot.beside)}": None
        for name, shot in own.items()
        if name in ordered and shot.beside and _may_explode(view, shot, fired)
    }
    yield from (Harm(ship.id, "hits friend", would, grave=True) for would in (*blasts, *_sweeps(view, ship)))


def _sweeps(view: Battle, ship: Ship) -> Iterator[str]:
    """Phasers sweep only from within the blast."""
    for shot in ship.plan.shots:
        mine = view.get(Mine, shot.target)
        if mine and MODELS[mine.type].blast and sweep_may_fail(ship, mine, shot):
            by_phaser = all(WEAPONS[ship.mounts[place].type].family == "phaser" for place in shot.mounts)
            near = (s for s in view.active(ship.side) if s.at.range_to(mine.at) <= RADIUS)
            if struck := _names(ship, [*([ship] if by_phaser else []), *near]):
                yield f"risk setting off {mine.shown}, whose blast would hit {struck}"


def _may_explode(view: Battle, shot: Fired, fired: Sequence[Fired]) -> bool:
    """It is a cripple, or the side's fire this turn would on average take a shield and every box."""
    target = view.get(Ship, shot.target.id)
    damage = fsum(each.mean for each in fired if each.target is shot.target and each.impulse <= shot.impulse)
    return target is not None and (crippled(target) or damage >= min(target.shields) + boxes_left(target))


def _names(firer: Ship, ships: Sequence[Ship]) -> str:
    return listing(dict.fromkeys("itself" if ship.id == firer.id else ship.shown for ship in ships), most=4)
