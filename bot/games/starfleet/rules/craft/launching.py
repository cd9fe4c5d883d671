"""Launching and landing (6B8, J1.5, J1.6), as ordered or by a ship's standing order."""

from bot.engine.refusals import Illegal
from bot.games.starfleet.model.equipment.bay import (
    FIGHTERS,
    SEEKING,
    Launch,
    Role,
    Sortie,
    Stowed,
    airframe,
)
from bot.games.starfleet.model.facts import Tractor
from bot.games.starfleet.model.hexes import IMPULSES, LONG_AGO, LONGEST_TURN_MODE
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Ship, Unit
from bot.games.starfleet.rules.combat import aiming, backwash
from bot.games.starfleet.rules.combat.radar import quarry
from bot.games.starfleet.rules.craft import bay, flight
from bot.games.starfleet.rules.craft.facts import Landed, NotLaunched, Sortied
from bot.games.starfleet.rules.energy import shuttles
from bot.games.starfleet.rules.equipment.system import check_free, hindrance
from bot.games.starfleet.rules.kind import expose
from bot.games.starfleet.rules.terrain.black_hole import coming_to
from bot.games.starfleet.rules.terrain.feature import barred

SCRAMBLE_RANGE = 20
RELEASE_RANGE, RELEASE_RANGES = 8, range(2, 36)  # house value, FD7.3

_NONE_READY: dict[Role, str] = {
    "admin": "has no admin shuttle ready to launch (J1.52)",
    "suicide": "has no suicide shuttle armed. It takes `arm suicide with 3` and three turns (J2.221)",
    "scatter-pack": "has no scatter-pack with drones in it. Order `load scatter-pack` a turn ahead (FD7.2)",
    "MRS": "has no MRS shuttle ready to launch (J8.0)",
    "SWAC": "has no SWAC ready to launch (J9.0)",
    "fighter": "has no fighter ready to launch (J1.52)",
}


def _is_turned_round(battle: Battle, craft: Stowed, clock: int) -> bool:
    """A craft launches once a turn, and 8 impulses after it landed (J1.52)."""
    return craft.launched_at <= battle.clock_on(0) and clock - craft.landed_at >= bay.TURNROUND


def ready(battle: Battle, ship: Ship, role: Role, clock: int) -> list[Stowed]:
    """The best first."""
    fit = [
        craft
        for craft in bay.aboard(ship, *(FIGHTERS if role == "fighter" else (role,)))
        if _is_turned_round(battle, craft, clock)
        if craft.role != "suicide" or craft.turns >= bay.SUICIDE_TURNS
        if craft.role != "scatter-pack" or craft.drones
    ]
    fit.sort(key=lambda craft: (craft.damage, -craft.drones, -craft.energy))
    if role != "admin":
        return fit
    plain = bay.plain_shuttles(ship)  # a weasel is the last to go
    return [*(Stowed() for _ in range(plain)), *fit, *(Stowed() for _ in range(shuttles(ship) - plain))]


def check_ready(battle: Battle, ship: Ship, role: Role) -> None:
    """At some time in this turn."""
    if not ready(battle, ship, role, battle.clock_on(IMPULSES)):
        raise Illegal(f"{ship.shown} {_NONE_READY[role]}.")


def launch_step(play: Play) -> None:
    battle = play.battle
    for ship in (ship for ship in battle.active() if ship.bay.launches or ship.bay.stowed):
        launched: list[Craft] = []
        for order in [*ship.bay.launches, *_unordered(battle, ship)]:
            try:
                _carry_out(play, ship, order, launched)
            except Illegal as why:
                if battle.impulse == IMPULSES and any(order is each for each in ship.bay.launches):
                    play.note(NotLaunched(ship, str(why)))
        ship.bay.launches = [order for order in ship.bay.launches if order.count]
        if launched:
            play.announce(ship, "launch", Sortied(ship, launched, battle.impulse))


def _carry_out(play: Play, ship: Ship, order: Launch, launched: list[Craft]) -> None:
    battle = play.battle
    target = quarry(battle, ship) if order.target is None else battle.unit(order.target)
    if target is None and (order.role in SEEKING or order.range is not None):
        raise Illegal("its target is gone")
    far = target and order.range is not None and ship.at.range_to(target.at) > order.range
    if far or battle.impulse < (order.impulse or 0):
        return
    check_free(battle, ship, "shuttle")
    for stowed in ready(battle, ship, order.role, battle.clock)[: order.count]:
        if target and order.role in SEEKING:
            _check_can_guide(battle, ship, target)
        if not bay.take_way_out(ship, stowed.role, battle.clock):
            raise Illegal("its bay launches one craft in two impulses (J1.50)")
        order.count -= 1
        launched.append(_launch(play, ship, stowed, order, target))
    if order.count:
        raise Illegal("it had no such craft ready (J1.52)")


def _check_can_guide(battle: Battle, ship: Ship, target: Unit) -> None:
    if ship.weasel is not None:
        raise Illegal("guiding a seeker would void its weasel (J3.4)")
    aiming.check_can_guide(battle, ship, target)


def _launch(play: Play, ship: Ship, stowed: Stowed, order: Launch, target: Unit | None) -> Craft:
    battle, role, number = play.battle, stowed.role, play.battle.new_id()
    expose(play, ship)
    bay.unload(ship, stowed)
    ship.shuttles_used += 1
    bay.trim_weasels(ship)
    is_fighter, year = role in FIGHTERS, battle.options.year
    craft = Craft(
        kind="fighter" if is_fighter else "shuttle",
        id=number,
        name=f"{'fighter' if is_fighter else 'shuttle'} #{number}",
        side=ship.side,
        at=ship.at,
        moved_at=battle.clock,
        ship=ship.id,
        role=role,
        late=is_fighter and year >= bay.LATE_FIGHTERS,
        packs=year >= bay.SHUTTLE_PACKS and not stowed.packs_dropped,
        launched_at=battle.clock,
        landed_at=stowed.landed_at,
        damage=stowed.damage,
        drones=stowed.drones,
        chaff=stowed.chaff,
        sortie=_first_sortie(ship, order),
    )
    craft.crippled = craft.damage >= craft.airframe.crippled_by
    if target and role in SEEKING:
        craft.target, craft.guide = target.id, ship.id
        craft.warhead, craft.release = int(2 * stowed.energy), order.release or RELEASE_RANGE
    craft.speed = flight.wanted_speed(craft)
    # Every shuttle leaves facing its ship's usual enemy or its own target, so the facing tells nothing.
    ahead = target.at if target and target.at != ship.at else ship.at.step(ship.facing)
    craft.facing = craft.entered_by = ship.at.direction_to(ahead)
    battle.units[number] = craft
    return craft


def _first_sortie(ship: Ship, order: Launch) -> Sortie:
    if order.role == "fighter":
        return (ship.bay.squadron or Sortie()).model_copy()
    return Sortie(course="escort") if order.target is None else Sortie(about=order.target)


def _unordered(battle: Battle, ship: Ship) -> list[Launch]:
    """Sound, armed fighters go when an enemy is near; so does an MRS that can keep up. Not into a wave."""
    willing = ship.bay.scramble and ship.plan.at_will and not ship.bay.launches
    if not willing or ship.hidden or ship.side != ship.brought_by:
        return []
    fresh = [
        craft
        for craft in bay.aboard(ship, *FIGHTERS, "MRS", "SWAC")
        if not craft.damage and _is_turned_round(battle, craft, battle.clock)
        if craft.drones == craft.wanted or bay.reloads_left(battle, ship) < 1
    ]
    if not fresh or ship.plan.course == "disengage":
        return []
    keeps_up = ship.speed <= airframe("MRS", late=False).speed * (
        2 if battle.options.year >= bay.SHUTTLE_PACKS else 1
    )
    fighters = sum(craft.role in FIGHTERS for craft in fresh)
    escorts = sorted(craft.role for craft in fresh if craft.role not in FIGHTERS and keeps_up)
    if not (fighters or escorts) or not _is_time(battle, ship):
        return []
    return [
        *(Launch(role=role) for role in escorts),
        *([Launch(role="fighter", count=fighters)] if fighters else []),
    ]


def _is_time(battle: Battle, ship: Ship) -> bool:
    if not any(ship.at.range_to(enemy.at) <= SCRAMBLE_RANGE for enemy in battle.enemies(ship.side)):
        return False
    hole = battle.terrain.black_hole
    if hole and battle.terrain.unstable:
        coming = sum(ring.strength_at(ship.at.range_to(hole)) for ring in coming_to(battle, ship.at))
        if battle.rocks or battle.fallen or coming >= airframe("admin", late=False).crippled_by:
            return False
        if backwash.is_about_to_raise(battle, ship):
            return False
    return not any(barred(battle.terrain, at, "shuttle") for at in ship.at.within(2))


def launch_patrols(play: Play) -> None:
    """Those that are flying as their carrier enters have nothing to wait for (S4.1)."""
    battle = play.battle
    for ship in (ship for ship in battle.active() if ship.bay.patrol):
        order, flying = Launch(role="fighter"), []
        ship.bay.patrol *= not barred(battle.terrain, ship.at, "shuttle")
        for stowed in ready(battle, ship, "fighter", battle.clock)[: ship.bay.patrol]:
            flying.append(craft := _launch(play, ship, stowed, order, quarry(battle, ship)))
            craft.launched_at, craft.straight = LONG_AGO, LONGEST_TURN_MODE
        ship.bay.patrol = 0
        if flying:
            play.note(Sortied(ship, flying, 0))


def land_step(play: Play) -> None:
    """In its hex, at no more than the craft's speed, or at any speed by tractor (J1.61, J1.62)."""
    battle = play.battle
    towed = {ship.holding for ship in battle.active()}
    for craft in battle.every(Craft):
        holder = flight.holder_of(battle, craft) if craft.id in towed else None
        held = holder is not None and holder.side == craft.side
        ship = holder if held else flight.berth_for(battle, craft) if flight.is_returning(craft) else None
        if not ship or not ship.shuttles_used or (holder and not held):
            continue
        rested = battle.clock - craft.launched_at >= bay.TURNROUND and craft.landed_at <= battle.clock_on(0)
        if not rested or hindrance(battle, ship, "shuttle") or hindrance(battle, craft, "move"):
            continue
        if not held and ship.speed > craft.speed:
            held = _catch(play, ship, craft)
        if craft.at == ship.at and (held or ship.speed <= craft.speed) and bay.hatch_free(ship, battle.clock):
            _land(play, ship, craft)


def _catch(play: Play, ship: Ship, craft: Craft) -> bool:
    """A ship that is too fast uses an idle tractor on a craft next to it, for 1 energy."""
    stores, idle = ship.stores, ship.plan.tractor is None and ship.holding is None and ship.weasel is None
    able = ship.left("tractor") and aiming.locked_on(ship, 1) and ship.at.range_to(craft.at) <= 1
    if not idle or not able or hindrance(play.battle, ship, "tractor", craft) or not stores.pay("tractor", 1):
        return False
    ship.plan.tractor = ship.holding = craft.id
    play.note(Tractor(ship, craft))
    return True


def _land(play: Play, ship: Ship, craft: Craft) -> None:
    """A seeking shuttle is made safe as it comes aboard."""
    battle, role = play.battle, "admin" if craft.role in SEEKING else craft.role
    bay.use_hatch(ship, battle.clock)
    del battle.units[craft.id]
    if ship.holding == craft.id:
        ship.holding = ship.plan.tractor = None
    ship.shuttles_used -= 1
    ship.bay.stowed.append(
        Stowed(
            role=role,
            damage=craft.damage,
            drones=0 if role == "admin" else craft.drones,
            wanted=craft.airframe.drones,
            chaff=craft.chaff,
            packs_dropped=not craft.packs,
            launched_at=craft.launched_at,
            landed_at=battle.clock,
        )
    )
    play.note(Landed(craft, ship))
