"""What a side's orders will do: the real phases, played on its view with no dice."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, islice
from typing import NamedTuple

from bot.engine.battles.state import Unit
from bot.engine.copies import changed, copied
from bot.engine.dice import Dice
from bot.engine.events import Fact, Log, Seat
from bot.engine.orders.forecast import Forecast, Harm, foresee
from bot.engine.plane import Point
from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.attacks import Shot, Turn
from bot.games.fullthrust.model.movement_facts import Endangered
from bot.games.fullthrust.model.ranges import nearest
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.templates import Disc, Template
from bot.games.fullthrust.model.terrain import Feature
from bot.games.fullthrust.model.units import Group, Marker, Mine, Ship
from bot.games.fullthrust.play import steering
from bot.games.fullthrust.play.defaults import FirePlan
from bot.games.fullthrust.play.hazards import blind_markers, has_hazards
from bot.games.fullthrust.play.phases import resolve_fire, resolve_movement
from bot.games.fullthrust.play.sequence import gave_priorities
from bot.games.fullthrust.rules import deployment, fighters, ftl, gunnery
from bot.games.fullthrust.rules.movement import squadrons
from bot.games.fullthrust.rules.registry import ORDNANCE, WEAPONS
from bot.games.fullthrust.rules.systems.explosives import is_sweeping
from bot.games.fullthrust.rules.terrain.passage import course_of

# In a crowd these are played first, since one hit is enough for a warning. If none is a hit, so are the rest.
FIRST_CAUGHT = 12  # friends in a template, and as many foes
FIRST_DANGERS = 4  # friends whose templates may hit a ship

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
    return ship.jumping or ship.orders.detonate or any(WEAPONS[s.system.kind].template(s) for s in shots)


def _blind_shots(view: Battle, ship: Ship) -> Iterator[Shot]:
    """Those of its ordered shots that hit whatever is in their templates, friend or foe."""
    for slot, aim in ship.orders.aims.items():
        system = ship.systems[slot]
        ordnance = ORDNANCE.get(system.kind)
        if aim and (not ordnance or ordnance.indiscriminate):
            shot = gunnery.shot_of(view, ship, system, aim)
            if ordnance or WEAPONS[system.kind].template(shot):
                yield shot


def is_menacing(view: Battle, ship: Ship) -> bool:
    """A fleet's orders ask this of each ship many times, so ordnance is judged without aiming it."""
    launched = (ORDNANCE.get(ship.systems[slot].kind) for slot, aim in ship.orders.aims.items() if aim)
    is_armed = ship.jumping or ship.orders.detonate or any(each and each.indiscriminate for each in launched)
    return is_armed or any(_blind_shots(view, ship))


def menacing(view: Battle, side: Seat) -> list[int]:
    """The side's ships and ordnance that are set to hit whatever is near, friend or foe."""
    ships = (ship for ship in view.fleet(side) if is_menacing(view, ship))
    return [unit.id for unit in (*ships, *blind_markers(view)) if unit.side == side]


def _sure_dangers(view: Battle, ship: Ship, menaces: Sequence[int]) -> list[Ship]:
    """Of those ships: this one, and any that jump or blow up."""
    ships = filter(None, map(view.ship, menaces))
    return [each for each in ships if each.jumping or each.orders.detonate or each.id == ship.id]


class _Surroundings:
    """What can bear on one ship's orders. `menaces` are from `menacing`, or some of those."""

    def __init__(self, view: Battle, ship: Ship, menaces: Sequence[int]) -> None:
        self.view, self.ship, self.menaces, self.helms = view, ship, menaces, steering.Helms(view)

    def end(self, ship: Ship) -> Point:
        return self.helms.end(ship) if self.view.step == "move" else ship.at

    def inside(self, area: Template, ships: Sequence[Ship]) -> Iterator[Ship]:
        """Those that are in it when it strikes, the nearest to its middle first."""
        if self.view.step == "move":
            return self.helms.ending_in(area, ships)
        return (ship for ship in nearest(area.bounds[0], ships, len(ships)) if area.covers(ship.at))

    def in_flight(self) -> list[Marker]:
        """The ordnance among the menaces that it ends its move in."""
        markers = filter(None, (self.view.get(Marker, number) for number in self.menaces))
        end = cache(partial(self.end, self.ship))
        return [m for m in markers if ORDNANCE[m.weapon].area(m).covers(end())]

    def dangers(self) -> Iterator[Ship]:
        """The other ships among them whose templates it may end its move in, the nearest first."""
        view, ship = self.view, self.ship
        if not (others := [each for each in map(view.ship, self.menaces) if each and each.id != ship.id]):
            return
        end = self.end(ship)

        @cache
        def foes_within(radius: int) -> list[Point]:
            foes = [each for each in view.exposed() if each.side != ship.side]
            return [self.end(foe) for foe in self.inside(Disc(centre=end, radius=radius), foes)]

        def may_hit(shot: Shot) -> bool:
            weapon = WEAPONS[shot.system.kind]
            if weapon.id not in ORDNANCE:  # it is aimed after the ships have moved
                firer = self.helms.moved(shot.ship) if view.step == "move" else shot.ship
                point = self.end(shot.target) if shot.target else shot.point
                template = weapon.template(shot._replace(ship=firer, point=point))
                return bool(template and template.covers(end))
            area, burst = ORDNANCE[weapon.id].template(shot), ORDNANCE[weapon.id].burst
            if not burst:
                return area.covers(end)
            return area.bounds[0].range_to(end) <= burst or any(map(area.covers, foes_within(burst)))

        yield from (s for s in nearest(end, others, len(others)) if any(map(may_hit, _blind_shots(view, s))))

    def with_targets(self, ships: Iterable[Ship], *, for_odds: bool = False) -> Iterator[int | None]:
        """And for a missile that closes on a ship, those that it may choose and those that jam it."""
        for ship in ships:
            yield ship.id
            for shot in gunnery.ordered_shots(self.view, ship):
                yield shot.target.id if shot.target else None
                if not ((ordnance := ORDNANCE.get(shot.system.kind)) and ordnance.burst):
                    continue
                area = ordnance.template(shot)
                if for_odds or self._has_friends_within(area, ordnance.burst):
                    foes = self.inside(area, self.view.enemies(ship.side))
                    yield from (foe.id for foe in islice(foes, FIRST_CAUGHT))
                    yield from self.view.area_defenders

    def _has_friends_within(self, area: Template, margin: float) -> bool:
        """Its fighters may be anywhere."""
        view, side, (centre, radius) = self.view, self.ship.side, area.bounds
        friends = self.inside(Disc(centre=centre, radius=radius + margin), view.fleet(side))
        return any(group.side == side for group in view.groups) or any(friends)

    def table(self, kept: Container[int | None]) -> Battle:
        """Of those units alone. The ships move as they would among all the hazards."""
        view = self.view
        units = {number: unit for number, unit in view.units.items() if number in kept}
        if view.step == "move" and has_hazards(view):
            units |= {unit.id: self.helms.settled(unit) for unit in units.values() if isinstance(unit, Ship)}
        return changed(view, {"units": units})


def forecast_near(view: Battle, ship: Ship, menaces: Sequence[int], *, for_odds: bool = False) -> Future:
    """For one ship's orders: on a table of only what can bear on them, which is quick enough for a menu.

    That is the ship, the mines, the `menaces` that may hit it, what those aim at, the friends that turn out to be
    inside its own templates, and the side's fighters if those can be hit. `for_odds` has the foes inside, and
    no fighters.
    """
    if ship.orders.detonate:
        return forecast(view, ship.side, only_as_ordered=True)
    about = _Surroundings(view, ship, menaces)
    kept = {ship.orders.ram, *(mine.id for mine in view.every(Mine))}
    for marker in about.in_flight():
        kept.update([marker.id], about.with_targets(filter(None, [view.ship(marker.firer)])))

    def played(more: Iterable[int | None], so_far: Future | None = None) -> Future:
        if so_far and kept.issuperset(more := set(more)):
            return so_far
        kept.update(more)
        return forecast(about.table(kept), ship.side, only_as_ordered=True)

    dangers = about.dangers()
    firers = [ship, *_sure_dangers(view, ship, menaces), *islice(dangers, FIRST_DANGERS)]
    future = played(about.with_targets(firers, for_odds=for_odds))
    if not any(hit.victim.id == ship.id for hit in _hits_on_friends(future)):
        future = played(about.with_targets(dangers), future)
    if not _has_a_template(view, ship):
        return future
    weapons = [WEAPONS[shot.system.kind] for shot in gunnery.ordered_shots(view, ship)]
    burns = not for_odds and any(weapon.hits_small_craft for weapon in weapons)
    flight = fighters.bearing_on_flight(view, ship.side) if burns else set()
    areas = [v.template for v in future.of(facts.Volley) if v.template and v.shot.ship.id == ship.id]
    areas += [each.template for each in future.of(facts.Arrived) if each.marker.firer == ship.id]
    exposed = view.exposed()
    sides = [s for s in exposed if s.side == ship.side], [s for s in exposed if s.side != ship.side]
    friends = [about.inside(area, sides[0]) for area in areas]
    first = {each.id for caught in friends for each in islice(caught, FIRST_CAUGHT)}
    if for_odds or any(weapon.keeps_its_charge for weapon in weapons):  # which is wasted on no foe
        first |= {each.id for area in areas for each in islice(about.inside(area, sides[1]), FIRST_CAUGHT)}
    future = played(first | flight, future)
    if not any(hit.firer.id == ship.id for hit in _hits_on_friends(future)):
        future = played((each.id for each in chain(*friends)), future)
    return future


def harms_of_orders(view: Battle, ship: Ship, menaces: Sequence[int]) -> list[Harm]:
    """If one ship's orders were carried out to the letter. What its owner has accepted is no longer grave.

    `menaces` are from `menacing`.
    """
    if view.step == "deploy":
        doom = Harm(ship.id, "leaves", "be unable to stay on the table", grave=True)
        return [doom] if steering.starts_doomed(view, ship) else []
    return [*_own_harms(view, ship, menaces), *_harms_of_leading(view, ship, menaces)]


def _harms_of_leading(view: Battle, leader: Ship, menaces: Sequence[int]) -> Iterator[Harm]:
    """Its followers make its move too. The helm keeps them on the table, but not out of a friend's template."""
    led = (
        [copied(each) for each in squadrons.followers(view, leader)]
        if menaces and view.step == "move"
        else []
    )
    for follower in led:
        squadrons.take_order(follower, leader)
    table = changed(view, {"units": view.units | {each.id: each for each in led}}) if led else view
    for follower in led:
        for harm in _own_harms(table, follower, menaces):
            if harm.kind in ("hits friend", "hits itself"):
                yield Harm(leader.id, "hits friend", f"lead {follower.shown} to {harm.would}", grave=True)


def _own_harms(view: Battle, ship: Ship, menaces: Sequence[int]) -> list[Harm]:
    harms = list(_harms_of_moving(view, ship)) if view.step == "move" else []
    about = _Surroundings(view, ship, menaces)
    # A harm in its move changes where it ends, and so what may hit it.
    if not menaces or not (
        harms or _sure_dangers(view, ship, menaces) or about.in_flight() or any(about.dangers())
    ):
        return harms
    orders, letter, kinds = ship.orders, copied(ship), {harm.kind for harm in harms}
    letter.orders.daring |= "lost" in kinds
    letter.orders.accept(leaving="leaves" in kinds, loss=True, shots=True)
    future = forecast_near(changed(view, {"units": view.units | {ship.id: letter}}), letter, menaces)
    own = (harm for harm in future.harms if harm.unit == ship.id and harm.grave)
    harms += [harm for harm in own if not (harm.kind == "lost" and orders.confirmed)]
    if list(menaces) == [ship.id]:  # a friend that it hits may be firing too, but that was not asked
        return harms
    return harms + [
        Harm(ship.id, "hits friend", f"be hit by {hit.firer.shown}'s {hit.means}", grave=True)
        for hit in _hits_on_friends(future)
        if hit.victim.id == ship.id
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


def victims_by_weapon(future: Future) -> dict[tuple[int, int], Sequence[Ship]]:
    """The ships that each weapon attacks in this turn, by its ship's number and its slot."""
    arrived = {each.marker.id: each.victims for each in future.of(facts.Arrived)}
    shots = [(volley.shot, volley.victims) for volley in future.of(facts.Volley)]
    shots += [(launch.shot, arrived.get(launch.marker.id, ())) for launch in future.of(facts.Launched)]
    return {(shot.ship.id, shot.system.slot): victims for shot, victims in shots}


class _FriendlyHit(NamedTuple):
    firer: Ship
    means: str
    victim: Unit


def _friendly_hits(after: Battle, fact: Fact) -> list[_FriendlyHit]:
    struck: list[Unit]
    match fact:
        case facts.Volley(shot, _, victims, craft) if not WEAPONS[shot.system.kind].harmless:
            firer, means, struck = shot.ship, WEAPONS[shot.system.kind].name, [*victims, *craft]
        case facts.Arrived(marker, _, victims, craft) if launcher := after.ship(marker.firer):
            firer, means, struck = launcher, ORDNANCE[marker.weapon].round_name, [*victims, *craft]
        case facts.Detonated(bomb, _, near):
            firer, means, struck = bomb, "suicide charge", [each for each in near if each is not bomb]
        case facts.Crowded(jumper, near):
            firer, means, struck = jumper, f"jump, which is unsafe within {ftl.DANGER} mu", [*near]
        case _:
            return []
    friends = (unit for unit in struck if unit.side == firer.side and isinstance(unit, Ship | Group))
    return [_FriendlyHit(firer, means, friend) for friend in friends]


def _hits_on_friends(future: Future) -> Iterator[_FriendlyHit]:
    hits = (hit for fact in future.facts for hit in _friendly_hits(future.after, fact))
    return (hit for hit in hits if hit.victim.id != hit.firer.id)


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
