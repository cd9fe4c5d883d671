"""What a side's orders will do: the real phases, played on its view with no dice."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.engine.battles.state import Unit
from bot.engine.copies import changed, copied
from bot.engine.dice import Dice
from bot.engine.events import Fact, Log, Seat
from bot.engine.orders.forecast import Forecast, Harm, foresee
from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.terrain import Feature
from bot.games.fullthrust.model.units import Group, Mine, Ship, System
from bot.games.fullthrust.model.voyage_facts import Endangered
from bot.games.fullthrust.play import steering
from bot.games.fullthrust.play.defaults import FirePlan
from bot.games.fullthrust.play.phases import resolve_fire, resolve_movement
from bot.games.fullthrust.play.sequence import gave_priorities
from bot.games.fullthrust.rules import deployment, ftl, gunnery
from bot.games.fullthrust.rules.registry import ORDNANCE, WEAPONS
from bot.games.fullthrust.rules.systems.explosives import is_sweeping
from bot.games.fullthrust.rules.terrain.passage import course_of

Future = Forecast[Battle]


def forecast(view: Battle, seat: Seat, *, only_as_ordered: bool = False) -> Future:
    """Up to the next time that the side is asked, and the shots that it has already ordered."""

    def run(battle: Battle, dice: Dice, log: Log) -> None:
        turn = Turn(battle, dice, log)
        automatic = not only_as_ordered and (battle.step == "fire" or gave_priorities(battle, seat))
        if battle.step == "deploy":
            deployment.reveal(battle)
        if battle.step == "move":
            resolve_movement(turn)
        if battle.step == "fire":
            ordered = (shot for ship in battle.fleet(seat) for shot in gunnery.legal_shots(battle, ship))
            resolve_fire(turn, FirePlan(battle, seat).shots if automatic else list(ordered))

    def harms(after: Battle, fact: Fact) -> Iterator[Harm]:
        return (harm for harm in _harms(after, fact) if after.units[harm.unit].side == seat)

    return foresee(view, None, run, harms)


def _has_a_template(view: Battle, ship: Ship) -> bool:
    shots = gunnery.ordered_shots(view, ship)
    return (
        ship.jumping
        or ship.orders.detonate
        or any(WEAPONS[shot.system.kind].template(shot) for shot in shots)
    )


def forecast_near(view: Battle, ship: Ship) -> Future:
    """For one ship's orders: on a table of only what can bear on them, which is quick enough for a menu.

    That is the ship, the mines and templates that it steers round or its side fires, what those aim at, and whoever
    turns out to be inside them.
    """
    sources = [ship, *(friend for friend in view.fleet(ship.side) if _has_a_template(view, friend))]
    markers = [m for m in view.markers if m.side == ship.side or ORDNANCE[m.weapon].indiscriminate]
    kept = {aim.target for source in sources for aim in source.orders.aims.values() if aim}
    kept.add(ship.orders.ram)
    kept |= {unit.id for unit in (*sources, *markers, *view.every(Mine))} | {
        marker.firer for marker in markers
    }

    def played() -> Future:
        table = changed(
            view, {"units": {number: unit for number, unit in view.units.items() if number in kept}}
        )
        return forecast(table, ship.side, only_as_ordered=True)

    if not _has_a_template(view, ship):
        return played()
    weapons = (WEAPONS[shot.system.kind] for shot in gunnery.ordered_shots(view, ship))
    fighters = any(group.side == ship.side and group.strength for group in view.groups)
    # Where fighters go hangs on every ship.
    if ship.orders.detonate or (fighters and any(weapon.hits_small_craft for weapon in weapons)):
        return forecast(view, ship.side, only_as_ordered=True)
    future = played()
    areas = [v.template for v in future.of(facts.Volley) if v.template and v.shot.ship.id == ship.id]
    areas += [each.template for each in future.of(facts.Arrived) if each.marker.firer == ship.id]
    if view.step == "move":
        inside = steering.ending_in(view, areas)
    else:
        inside = {other.id for other in view.exposed() if any(area.covers(other.at) for area in areas)}
    if inside <= kept:
        return future
    kept |= inside
    return played()


def harms_of_orders(view: Battle, ship: Ship) -> list[Harm]:
    """If one ship's orders were carried out to the letter. What its owner has accepted is no longer grave."""
    if view.step == "deploy":
        doom = Harm(ship.id, "leaves", "be unable to stay on the table", grave=True)
        return [doom] if steering.starts_doomed(view, ship) else []
    orders, letter = ship.orders, copied(ship)
    harms = list(_harms_of_moving(view, ship)) if view.step == "move" else []
    leaves = any(harm.kind == "leaves" for harm in harms)
    letter.orders.daring |= any(harm.kind == "lost" for harm in harms)
    dangers = (_has_a_template(view, friend) for friend in view.fleet(ship.side))
    if not any(dangers) and not any(marker.side == ship.side for marker in view.markers):
        return harms
    letter.orders.accept(leaving=leaves, loss=True, shots=True)
    future = forecast_near(changed(view, {"units": view.units | {ship.id: letter}}), letter)
    own = (harm for harm in future.harms if harm.unit == ship.id and harm.grave)
    harms += [harm for harm in own if not (harm.kind == "lost" and orders.confirmed)]
    hits = (hit for fact in future.facts for hit in _friendly_hits(future.after, fact))
    return harms + [
        Harm(ship.id, "hits friend", f"be hit by {hit.firer.shown}'s {hit.means}", grave=True)
        for hit in hits
        if hit.victim.id == ship.id != hit.firer.id
    ]


def _harms_of_moving(view: Battle, ship: Ship) -> Iterator[Harm]:
    orders = ship.orders
    if target := view.ship(orders.ram):
        would = f"take D6 x {target.hull_left} damage if it strikes {target.shown}"
        yield Harm(ship.id, "lost", would, grave=True)
    risks = course_of(view, ship, orders.helm).risks(ship.drive) if not steering.is_unsteered(ship) else []
    for _, risk in risks:
        if not risk.loss and risk.most >= ship.hull_left:
            yield Harm(ship.id, "lost", f"{risk.would}, which could destroy it", grave=True)
    if not steering.would_be_overruled(view, ship):
        return
    if body := steering.body_ahead(view, ship, orders.helm):
        now = (risk.would for _, risk in risks if risk.loss)
        yield Harm(ship.id, "lost", next(now, f"be unable to keep clear of {body.shown}"), grave=True)
    else:
        at_once = not view.holds(ship.plot(orders.helm).end)
        would = "fly off the table" if at_once else "be unable to stay on the table"
        yield Harm(ship.id, "leaves", would, grave=True)


def doomed(view: Battle) -> list[Harm]:
    def when(ship: Ship, turn: int) -> str:
        mendable = ", unless its drive is repaired" if ship.systems[0].can_be_repaired else ""
        return "in this turn" if turn == view.turn else f"by turn {turn}{mendable}"

    def harm(ship: Ship, turn: int, body: Feature | None) -> Harm:
        if body:
            return Harm(ship.id, "lost", f"run into {body.shown} {when(ship, turn)}")
        return Harm(ship.id, "leaves", f"fly off the table {when(ship, turn)}")

    return [harm(*doom) for doom in steering.doomed(view)]


def hit_by(future: Future, ship: Ship, system: System) -> Sequence[Ship]:
    """The ships that one weapon attacks in this turn."""
    marker = None
    for fact in future.facts:
        match fact:
            case facts.Volley(shot) | facts.Launched(shot):
                if (shot.ship.id, shot.system.slot) != (ship.id, system.slot):
                    continue
                if isinstance(fact, facts.Volley):
                    return fact.victims
                marker = fact.marker
            case facts.Arrived() if fact.marker is marker:
                return fact.victims
    return ()


class _FriendlyHit(NamedTuple):
    firer: Ship
    means: str
    victim: Unit


def _friendly_hits(after: Battle, fact: Fact) -> list[_FriendlyHit]:
    caught: list[Unit]
    match fact:
        case facts.Volley(shot, _, victims, craft) if not WEAPONS[shot.system.kind].harmless:
            firer, means, caught = shot.ship, WEAPONS[shot.system.kind].name, [*victims, *craft]
        case facts.Arrived(marker, _, victims, craft) if launcher := after.ship(marker.firer):
            firer, means, caught = launcher, ORDNANCE[marker.weapon].round_name, [*victims, *craft]
        case facts.Detonated(bomb, _, near):
            firer, means, caught = bomb, "suicide charge", [each for each in near if each is not bomb]
        case facts.Crowded(jumper, near):
            firer, means, caught = jumper, f"jump, which is unsafe within {ftl.DANGER} mu", [*near]
        case _:
            return []
    friends = (unit for unit in caught if unit.side == firer.side and isinstance(unit, Ship | Group))
    return [_FriendlyHit(firer, means, friend) for friend in friends]


def _harms(after: Battle, fact: Fact) -> Iterator[Harm]:
    for firer, means, victim in _friendly_hits(after, fact):
        if victim.id == firer.id:
            yield Harm(firer.id, "hits itself", f"hit itself with its {means}", grave=True)
        else:
            yield Harm(firer.id, "hits friend", f"hit {victim.shown} with its {means}", grave=True)
    match fact:
        case facts.Gone(ship, "edge"):
            yield Harm(ship.id, "leaves", "fly off the table")
        case Endangered(ship, _, would, deadly):
            yield Harm(ship.id, "lost" if deadly else "hits itself", would)
        case facts.Jump(ship) if ship.fate:
            yield Harm(ship.id, "leaves", "jump out of the battle")
        case facts.Detonated(ship):
            yield Harm(ship.id, "hits itself", "blow up its suicide charges", grave=True)
        case facts.MineMet(ship, mine) if not is_sweeping(ship):
            yield Harm(ship.id, "hits itself", f"set off the mine at {gunnery.place(mine.at)}")
        case facts.Overloaded(shot):
            would = f"be destroyed by its own {WEAPONS[shot.system.kind].name}"
            yield Harm(shot.ship.id, "lost", would, grave=True)
        case facts.Volley(shot, _, [], []) if WEAPONS[shot.system.kind].keeps_its_charge:
            would = f"fire its {WEAPONS[shot.system.kind].name} at nothing, and lose the charge"
            yield Harm(shot.ship.id, "wasted", would, grave=True)
