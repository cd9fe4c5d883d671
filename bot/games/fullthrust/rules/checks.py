"""The rules that a ship's orders must meet as a whole."""

from bot.engine.refusals import Illegal
from bot.engine.text import counted, listing
from bot.games.fullthrust.model.attacks import Shot, Turn
from bot.games.fullthrust.model.facts import Dropped, Forgone
from bot.games.fullthrust.model.movement import Helm
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules import gunnery, protection
from bot.games.fullthrust.rules.flight_deck import launches_under_thrust
from bot.games.fullthrust.rules.registry import KINDS, WEAPONS
from bot.games.fullthrust.rules.terrain.passage import course_of
from bot.games.fullthrust.rules.weapons import bobbler

SPECIAL_RULES = {
    "shroud": "A shrouded ship fires nothing (Vapour shroud)",
    "jump": "A ship that powers its FTL drive neither manoeuvres nor fires (FTL)",
    "power up": "A ship that powers its FTL drive neither manoeuvres nor fires (FTL)",
    "bobble": "A bobbled ship keeps its course and velocity, and fires nothing (Bobbler)",
}
REELING = "fired its spinal mount last turn, so it cannot thrust, turn or power its FTL drive (Spinal beams)."


def idle_because(ship: Ship) -> str:
    """Why a ship can take no orders to move or fire."""
    if ship.fate:
        return "is out of the battle"
    if ship.bobbles:
        return "is bobbled, and can do nothing until the bobble pops"
    if ship.awaited:
        return "is yet to arrive"
    if not ship.in_command:
        return "is out of control"
    return "is about to jump" if ship.jumping else ""


def check_special(ship: Ship) -> None:
    special = ship.orders.special
    needs = {"shroud": ["shroud"], "jump": ["ftl"], "power up": ["ftl", "sdc"], "bobble": ["bobbler"], "": []}
    if special and ship.cloak:
        raise Illegal(f"{ship.shown} is cloaked, and can only steer (Cloaks).")
    if ship.reeling and special in ("jump", "power up"):
        raise Illegal(f"{ship.shown} {REELING}")
    for kind in needs[special]:
        if not ship.working(kind):
            raise Illegal(f"{ship.shown} has no working {KINDS[kind].name}.")
    if special == "jump" and (wait := ship.working("ftl")[0].wait):
        raise Illegal(f"{ship.shown} cannot jump for {counted(wait, 'more turn')} after firing (C+ Cannon).")
    if special == "bobble":
        rating = max(system.rating for system in ship.working("bobbler"))
        bobbler.check_self_bobble(ship.orders.bobble_turns, rating, ship.design.mass)


def _conflict(battle: Battle, ship: Ship, shots: list[Shot]) -> str:
    orders = ship.orders
    if shots or orders.launch or orders.special:
        if orders.cloak:
            return "A ship that cloaks only steers (Cloaks)"
        if protection.is_reflecting(ship) and (shots or orders.launch):
            return "With its reflex field up a ship fires and launches nothing; `reflex off` lowers it (Reflex field)"
    if orders.launch and ship.cloak:
        return "A cloaked ship launches nothing (Cloaks)"
    if orders.special and (shots or orders.launch or (orders.helm.thrust and orders.special != "shroud")):
        return SPECIAL_RULES[orders.special]
    for weapon in (WEAPONS[shot.system.kind] for shot in shots):
        if weapon.stance == "nova" and (orders.helm.thrust or orders.launch or len(shots) > 1):
            return f"Firing it is the only order that a ship can have ({weapon.name})"
        if weapon.stance and len(shots) > 1:
            return f"No other weapon fires in the same turn ({weapon.name})"
    thrusting = orders.launch and orders.helm.thrust and not launches_under_thrust(battle, ship)
    return "A carrier uses no thrust while it launches, without a catapult (Fighters)" if thrusting else ""


def _too_many_targets(ship: Ship, shots: list[Shot]) -> str:
    targets = {shot.target.id for shot in shots if shot.target and gunnery.takes_fire_control(shot.system)}
    housed = {(shot.system.turret, shot.target.id) for shot in shots if shot.target and shot.system.turret}
    if len(housed) > len(dict(housed)):
        return "The weapons in a turret share one target (Turrets)"
    controls = gunnery.fire_controls(ship)
    if len(targets) <= controls:
        return ""
    return f"That is {len(targets)} targets, with {counted(controls, 'working fire control')} (Fire control)"


def fatal(shot: Shot) -> str:
    """Why that shot, after the move that is ordered, would destroy its own ship."""
    ship = shot.ship
    return WEAPONS[shot.system.kind].fatal(
        ship,
        course_of(shot.battle, ship, ship.orders.helm).move.velocity
        if shot.battle.step == "move"
        else ship.velocity,
    )


def check_orders(battle: Battle, ship: Ship) -> None:
    orders, shots = ship.orders, gunnery.ordered_shots(battle, ship)
    if battle.step == "move":
        if ship.reeling and orders.helm.thrust:
            raise Illegal(f"{ship.shown} {REELING}")
        if ship.towed_by and (orders.helm.thrust or orders.standing.withdrawing or orders.ram):
            tower = battle.units[ship.towed_by].shown
            raise Illegal(
                f"{ship.shown} is in tow: give the move to {tower}, or have that `cast off` (Towing)."
            )
        ship.drive.check(orders.helm)
        check_special(ship)
    if fault := _conflict(battle, ship, shots) or _too_many_targets(ship, shots):
        raise Illegal(
            f"{ship.shown} cannot do all of that. {fault}. "
            "Leave one out, or put `clear` first to drop its earlier orders."
        )
    orders.confirmed = orders.confirmed and (battle.step != "move" or any(map(fatal, shots)))


def keep_legal_part(turn: Turn, ship: Ship) -> None:
    """Later events can make orders illegal. The ship does the legal part, and its owner is told (ruling)."""
    battle, orders = turn.battle, ship.orders
    if battle.step == "move":
        _keep_legal_movement(turn, ship)
    kept: list[Shot] = []
    for shot in gunnery.ordered_shots(battle, ship):
        if reason := gunnery.why_not(shot) or _unconfirmed(shot) or _too_many_targets(ship, [*kept, shot]):
            del orders.aims[shot.system.slot]
            if ship.exposed:
                turn.note(Dropped(shot, reason))
        else:
            kept.append(shot)


def _unconfirmed(shot: Shot) -> str:
    """A harm that the player has not accepted. An announced area weapon is past recall."""
    weapon, orders = WEAPONS[shot.system.kind], shot.ship.orders
    if shot.battle.step == "move":
        return "" if orders.confirmed else fatal(shot)
    aim = orders.aims[shot.system.slot]
    if (aim and aim.regardless) or (shot.system.announced and weapon.aiming == "none"):
        return ""
    if friends := gunnery.friends_hit(shot):
        return f"it would hit {listing((friend.shown for friend in friends), most=3)}"
    return "it would hit nothing" if weapon.keeps_its_charge and not gunnery.victims(shot) else ""


def _keep_legal_movement(turn: Turn, ship: Ship) -> None:
    orders, wanted = ship.orders, ship.orders.helm
    idle = idle_because(ship)
    if wanted.thrust:
        forwards = wanted.but(change=max(wanted.change, -ship.velocity))
        orders.helm = Helm() if idle or ship.reeling else ship.drive.trimmed(forwards)
        if orders.helm != wanted:
            turn.note(Forgone(ship, wanted))
    if idle:
        orders.special, orders.launch, orders.ram = "", False, None
    try:
        check_special(ship)
    except Illegal as refusal:
        turn.note(Forgone(ship, str(refusal)))
        orders.special = ""
