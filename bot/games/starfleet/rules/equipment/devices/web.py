"""Web (G10.0): laying and reinforcing it, being caught in it, and firing through it."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from bot.engine.events import Fact
from bot.engine.orders.forecast import Harm, by_chance
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.equipment.devices import LONGEST_WEB, STRONGEST_WEB, Web
from bot.games.starfleet.model.hexes import IMPULSES, Hex, line
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Seeker, Ship, Unit
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.combat.damage import resolve
from bot.games.starfleet.rules.combat.radar import quarry
from bot.games.starfleet.rules.equipment.cues import is_due, nearest_enemy
from bot.games.starfleet.rules.equipment.system import Act, Segment, Stage, System, hindrance, jolt
from bot.games.starfleet.rules.kind import expose, kind_of
from bot.games.starfleet.rules.movement.manoeuvres import roll_for_breakdown
from bot.games.starfleet.rules.weapons.devices import WebGenerator, carries, working
from bot.games.starfleet.rules.weapons.weapon import Aim, Launcher, Weapon

LINE = "web"
HEX_COST, MOST_AN_IMPULSE = 6, 4
IDLE_TURNS = 7
YIELDS = {175: Fraction(2), 161: Fraction(3, 2), 0: Fraction(1)}  # of a point of energy, from that year
SHIP_IMPACT, SMALL_IMPACT = 12, 20  # the speed that can be lost before it hurts
RING, SPIN = 6, 4  # hexes; impulses between them
LAYING_SPEED = 3  # prefilled: 18 energy a turn
WARY_RANGE, STAND_OFF, PHASER_RANGE = 12, 8, 5
WORTH_CROSSING = 8  # the strongest web that a ship launches into at will

Event = Literal["begun", "laid", "unanchored", "decayed"]


class WebChange(Fact):
    web: Web
    event: Event
    ship: Ship | None = None


class WebReinforced(Fact):
    ship: Ship
    web: Web
    energy: Fraction
    is_last: bool  # of this turn's


class Caught(Fact):
    unit: Unit
    strength: int
    lost: int  # speed
    damage: int


class Freed(Fact):
    unit: Unit


def is_tholian(unit: Unit) -> bool:
    """Web does not hold it, and its phasers pass through."""
    return isinstance(unit, Ship) and (unit.design.empire == "tholian" or carries(unit, WebGenerator))


def strength_at(battle: Battle, at: Hex) -> int:
    return max((web.strength for web in battle.webs if at in web.hexes), default=0)


def crossed(battle: Battle, start: Hex, end: Hex) -> list[Hex]:
    """The hexes of live web between the two."""
    return [at for at in line(start, end)[1:-1] if strength_at(battle, at)] if battle.webs else []


def laid_by(battle: Battle, ship: Ship) -> Web | None:
    return next((web for web in battle.webs if web.layer == ship.id), None)


def tended_by(battle: Battle, ship: Ship) -> Web | None:
    """The weakest that it could reinforce from where it is."""
    near = (
        web
        for web in battle.webs
        if web.layer is None
        and web.side in ("", ship.side)
        and any(ship.at.range_to(at) <= 1 for at in web.hexes)
    )
    return min(near, key=lambda web: web.strength, default=None)


def is_anchor(battle: Battle, web: Web, at: Hex) -> bool:
    ships = (ship for ship in battle.active(web.side) if is_tholian(ship))
    return at in battle.rocks or at in battle.terrain.asteroid_hexes or any(ship.at == at for ship in ships)


class Webs(System):
    segments = (Segment.WEB, Segment.TURN_END)

    def fitted(self, ship: Ship) -> bool:
        return carries(ship, WebGenerator)

    def in_battle(self, battle: Battle) -> bool:
        return bool(battle.webs) or super().in_battle(battle)

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        if segment is Segment.WEB:
            for web in [web for web in battle.webs if web.layer is not None]:
                _spin(play, web) if web.centre else _lay(play, web)
            for ship in (ship for ship in battle.active() if working(ship, WebGenerator)):
                if not hindrance(battle, ship, "web"):
                    _begin(play, ship)
                    _reinforce(play, ship)
            for web in [web for web in battle.webs if web.layer is None and not web.fixed]:
                if not all(is_anchor(battle, web, end) for end in (web.hexes[0], web.hexes[-1])):
                    _vanish(play, web, "unanchored")
        else:
            _decay(play)

    def suggest(self, battle: Battle, ship: Ship) -> None:
        form, order = ship.form, ship.plan.web
        if order and order.ring:
            form.least_speed, form.cruise, form.tends_web = 0, 0, True
        elif order and (laid_by(battle, ship) or has_anchor(battle, ship)):
            form.least_speed = form.cruise = LAYING_SPEED
        elif not battle.webs:
            return
        elif is_tholian(ship):
            form.tends_web = bool(working(ship, WebGenerator)) and tended_by(battle, ship) is not None
            if is_ringed(battle, ship) or (form.tends_web and _is_screened(battle, ship)):
                form.least_speed = form.cruise = 0
        elif strength := strength_at(battle, ship.at):
            if (prey := _besieged(battle, ship)) and ship.at.range_to(prey.at) <= 1:
                form.least_speed = form.cruise = 0  # it is where it can fire from
            else:  # it takes speed to get out
                form.least_speed = max(form.least_speed, strength)
        elif (prey := _besieged(battle, ship)) and _stands_off(battle, ship, prey):
            form.cruise = min(form.cruise, max(0, ship.at.range_to(prey.at) - STAND_OFF))
            form.least_speed = min(form.least_speed, form.cruise)
        elif any(ship.at.range_to(at) <= WARY_RANGE for at in _dangerous(battle)):
            form.cruise = min(form.cruise, SHIP_IMPACT - 1)

    def fill(self, ship: Ship, budget: Budget, stage: Stage) -> None:
        form, order = ship.form, ship.plan.web
        if LINE in form.lines:
            return
        if order and stage == "holding":
            speed = form.cruise if form.speed is None else abs(form.speed)
            moving = 0 if "movement" in budget.lines else speed * ship.design.move_cost
            hexes = RING - order.spun if order.ring else speed + 1
            budget.top_up(LINE, max(NONE, min(Fraction(HEX_COST * hexes), budget.room() - moving)))
        elif form.tends_web and stage == "spare":
            budget.top_up(LINE, int(budget.room()))

    def blocks(self, battle: Battle, unit: Unit, target: Unit, act: Act, weapon: Weapon | None) -> str | None:
        if act not in ("fire", "tractor", "transport") or not crossed(battle, unit.at, target.at):
            return None
        passes = weapon and weapon.family == "phaser" and is_tholian(unit)
        return None if passes else "a web is in the way (G10.6)"

    def aim(self, battle: Battle, firer: Unit, target: Unit, weapon: Weapon, aim: Aim) -> Aim:
        through = crossed(battle, firer.at, target.at)
        return replace(aim, loss=firer.at.range_to(through[-1])) if through else aim

    def wastes(self, battle: Battle, firer: Ship | Craft, target: Unit, weapon: Weapon) -> bool:
        """A seeker that would die in the web, or fire at one that it will hold for a while yet."""
        if not battle.webs:
            return False
        if isinstance(weapon, Launcher):
            return sum(strength_at(battle, at) for at in line(firer.at, target.at)[:-1]) > WORTH_CROSSING
        stuck = strength_at(battle, target.at) - len(target.struggles) > 2
        return stuck and isinstance(target, Seeker) and target.at != firer.at

    def holds(self, play: Play, unit: Unit) -> bool:
        """It leaves on the move that brings those of the last 32 impulses up to the strength, and not by a sideslip."""
        battle = play.battle
        if not battle.webs or not _has_moved(battle, unit) or is_tholian(unit):
            return False
        if not (strength := strength_at(battle, unit.trail[-1])):
            unit.struggles = ()
            return False
        unit.struggles = (*(at for at in unit.struggles if battle.clock - at < IMPULSES), battle.clock)
        if len(unit.struggles) < strength or (
            isinstance(unit, Ship) and unit.entered_by != unit.pose.heading
        ):
            unit.at = unit.trail.pop()
            return True
        unit.struggles = ()
        play.note(Freed(unit))
        return False

    def entered(self, play: Play, unit: Unit) -> None:
        battle = play.battle
        if not battle.webs or not _has_moved(battle, unit) or is_tholian(unit):
            return
        target = battle.unit(unit.target) if isinstance(unit, Seeker) else None
        if not (strength := strength_at(battle, unit.at)) or (target and target.at == unit.at):
            return
        lost = 0 if strength_at(battle, unit.trail[-1]) else min(unit.speed, strength)
        ship = unit if isinstance(unit, Ship) else None
        harmless = unit.kind in ("round", "plasma")  # FRJD1.42
        damage = 0 if harmless else max(0, lost - (SHIP_IMPACT if ship else SMALL_IMPACT))
        play.note(Caught(unit, strength, lost, damage))
        if damage:
            resolve(play, kind_of(unit).hit_asteroids(play, unit, damage))
        elif ship:
            jolt(play, ship)
        if ship and lost >= SHIP_IMPACT and ship.status == "active":
            with by_chance():
                roll_for_breakdown(play, ship, "web", bonus=0)

    def perils(self, battle: Battle, ship: Ship) -> Iterator[Hex]:
        if not battle.webs or is_tholian(ship):
            return
        meant = {ship.plan.goal} if ship.plan.course == "go to" else set()
        if (prey := _besieged(battle, ship)) and _will_assault(battle, ship, prey):
            meant.update(prey.at.ring(1))
        yield from (at for web in battle.webs if web.strength for at in web.hexes if at not in meant)

    def harms(self, view: Battle, after: Battle, fact: Fact) -> Iterator[Harm]:
        match fact:
            case Caught(Ship() as ship, strength, lost):
                risk = ", and risk a breakdown" if lost >= SHIP_IMPACT else ""
                yield Harm(ship.id, "hits itself", f"be caught in a web of {strength}{risk}")
            case WebChange(_, "unanchored", Ship() as ship):
                yield Harm(ship.id, "wasted", "lose its web, for want of an anchor or of power")


def _is_screened(battle: Battle, ship: Ship) -> bool:
    """Whether the web lies between it and the ship that it would otherwise go out to meet."""
    prey = quarry(battle, ship) if ship.plan.course == "attack" else None
    return bool(prey and crossed(battle, ship.at, prey.at))


def _besieged(battle: Battle, ship: Ship) -> Unit | None:
    """The ship that it is closing on, if that is ringed, and so can be fired at only from the web."""
    prey = quarry(battle, ship) if ship.plan.course in ("attack", "pursue") else None
    return prey if prey and is_ringed(battle, prey) else None


def _will_assault(battle: Battle, ship: Ship, prey: Unit) -> bool:
    """Unbidden it goes only into web that cannot break it down."""
    return ship.plan.course == "pursue" or all(
        strength_at(battle, at) < SHIP_IMPACT for at in prey.at.ring(1)
    )


def _stands_off(battle: Battle, ship: Ship, prey: Unit) -> bool:
    """Rather than circle under phasers that it cannot answer. Already among them, it had better keep moving."""
    return not _will_assault(battle, ship, prey) and ship.at.range_to(prey.at) > PHASER_RANGE


def _has_moved(battle: Battle, unit: Unit) -> bool:
    """A seeker's HET takes the place of its move."""
    return unit.moved_at == battle.clock and bool(unit.trail)


def _dangerous(battle: Battle) -> Iterator[Hex]:
    return (at for web in battle.webs if web.strength >= SHIP_IMPACT for at in web.hexes)


def _begin(play: Play, ship: Ship) -> None:
    battle, order = play.battle, ship.plan.web
    if not order or laid_by(battle, ship) or not is_due(battle, ship, order.cue, nearest_enemy(battle, ship)):
        return
    if order.ring:
        web = Web(side=ship.side, hexes=[next(ship.at.ring(1))], layer=ship.id, centre=ship.at)
        in_place = not ship.speed and has_room_for_a_ring(battle, ship)
    else:
        web = Web(side=ship.side, hexes=[ship.at], layer=ship.id)
        in_place = has_anchor(battle, ship) and not any(ship.at in other.hexes for other in battle.webs)
    if in_place and ship.stores.pay(LINE, HEX_COST):
        expose(play, ship)
        battle.webs.append(web)
        ship.plan.web = order._replace(spun=int(order.ring))
        play.note(WebChange(web, "begun", ship))


def has_room_for_a_ring(battle: Battle, ship: Ship) -> bool:
    taken = {at for web in battle.webs if web.layer != ship.id for at in web.hexes}.union(
        battle.terrain.fatal
    )
    return not any(at in taken or battle.map.edge_crossed(at) for at in ship.at.ring(1))


def is_ringed(battle: Battle, unit: Unit) -> bool:
    """It is a Tholian, with finished web in all six hexes round it."""
    if not battle.webs or not is_tholian(unit):
        return False
    return {at for web in battle.webs if web.layer is None for at in web.hexes}.issuperset(unit.at.ring(1))


def _spin(play: Play, web: Web) -> None:
    """A hex every few impulses, while the ship stays still. With no energy it waits for the next turn's."""
    battle, ship = play.battle, play.battle.ship(web.layer)
    order = ship.plan.web if ship and ship.at == web.centre and working(ship, WebGenerator) else None
    if not ship or not order or not order.ring:
        if ship and ship.plan.web and ship.plan.web.ring:
            ship.plan.web = None
        _vanish(play, web, "unanchored", ship)
    elif (
        battle.impulse % SPIN == 1 and not hindrance(battle, ship, "web") and ship.stores.pay(LINE, HEX_COST)
    ):
        web.hexes.append(list(ship.at.ring(1))[len(web.hexes)])
        ship.plan.web = order._replace(spun=len(web.hexes))
        if len(web.hexes) == RING:
            web.layer, web.fixed, ship.plan.web = None, True, None
            play.note(WebChange(web, "laid", ship))


def has_anchor(battle: Battle, ship: Ship) -> bool:
    """Whether the ship's hex has an anchor other than itself."""
    others = (each for each in battle.active(ship.side) if each.id != ship.id and is_tholian(each))
    rocky = ship.at in battle.rocks or ship.at in battle.terrain.asteroid_hexes
    return rocky or any(other.at == ship.at for other in others)


def has_anchors(battle: Battle, ship: Ship) -> bool:
    """Whether there is anything on the map for it to start a line from."""
    friends = (each for each in battle.active(ship.side) if each.id != ship.id)
    return bool(battle.rocks or battle.terrain.asteroid_hexes) or any(map(is_tholian, friends))


def _lay(play: Play, web: Web) -> None:
    """It is finished at the next anchor, or as a ring. Cut short, it lasts only while the ship holds its end."""
    battle, ship = play.battle, play.battle.ship(web.layer)
    order = ship.plan.web if ship and working(ship, WebGenerator) else None
    if ship and order and ship.at == web.hexes[-1]:
        return
    if ship and order and _can_extend(battle, web, ship) and ship.stores.pay(LINE, HEX_COST):
        web.hexes.append(ship.at)
        web.fixed = len(web.hexes) >= RING and ship.at.range_to(web.hexes[0]) == 1
        if not (web.fixed or has_anchor(battle, ship) or len(web.hexes) == LONGEST_WEB):
            return
    web.layer = None
    if ship:
        ship.plan.web = None
    if web.fixed or all(is_anchor(battle, web, end) for end in (web.hexes[0], web.hexes[-1])):
        play.note(WebChange(web, "laid", ship))
    else:
        _vanish(play, web, "unanchored", ship)


def _can_extend(battle: Battle, web: Web, ship: Ship) -> bool:
    is_clear = not any(ship.at in each.hexes for each in battle.webs)
    return is_clear and ship.at.range_to(web.hexes[-1]) == 1 and not hindrance(battle, ship, "web")


def _reinforce(play: Play, ship: Ship) -> None:
    battle = play.battle
    if ship.plan.web or not ship.stores.funds.get(LINE) or not (web := tended_by(battle, ship)):
        return
    rate = next(rate for year, rate in YIELDS.items() if battle.options.year >= year)
    room = (STRONGEST_WEB * len(web.hexes) - web.energy) / rate
    if energy := ship.stores.use(LINE, min(room, Fraction(MOST_AN_IMPULSE))):
        expose(play, ship)
        web.energy += energy * rate
        play.note(WebReinforced(ship, web, energy, energy == room or not ship.stores.funds[LINE]))


def _vanish(play: Play, web: Web, event: Event, ship: Ship | None = None) -> None:
    play.battle.webs = [other for other in play.battle.webs if other is not web]
    play.note(WebChange(web, event, ship))


def _decay(play: Play) -> None:
    for web in list(play.battle.webs):
        web.idle = 0 if web.strength else web.idle + 1
        web.energy -= min(web.energy, Fraction(len(web.hexes)))
        if web.idle >= IDLE_TURNS:
            _vanish(play, web, "decayed")
    for ship in play.battle.active():
        if ship.plan.web and not laid_by(play.battle, ship):
            ship.plan.web = None
