"""`/arm`, `/fire` and `/tracker impact`: which weapon is meant, and who deals with it."""

from fractions import Fraction

from bot.engine.actions import Arm, Fire
from bot.engine.dice import Dice
from bot.engine.events import Log, Seat
from bot.engine.refusals import Illegal, Refusal, Unreadable
from bot.engine.text import LONGEST_NAME, clip, escape, find, fold, quote
from bot.games.fullthrust.model.design import GAME as FULL_THRUST
from bot.games.fullthrust.rules import registry
from bot.games.starfleet.model.accelerator import MODELS
from bot.games.starfleet.model.design import GAME as STAR_FLEET
from bot.games.tracker.gunnery.registry import GUNNERIES, gunnery_of, maker_of
from bot.games.tracker.gunnery.volley import ALWAYS_TAKEN, Gunnery, Sight, read_count
from bot.games.tracker.model.actions import Impact
from bot.games.tracker.model.ground import Place
from bot.games.tracker.model.state import Hit, Ship, Tracked
from bot.games.tracker.play import damage, placing
from bot.games.tracker.sheets.game import scored
from bot.games.tracker.weapons import accelerators, bobbles, generators, spinals
from bot.games.tracker.weapons.power import check_free_to_fire

BOBBLER, MAD = "Bobbler", "M.A.D. Generator"
KEPT = [*MODELS, BOBBLER, MAD, *(weapon.name for weapon in spinals.WEAPONS)]  # from turn to turn
_FAMILIES = ("beam", "phaser", "plasma")  # for a slip in a name that has no class after it


def every_weapon() -> list[str]:
    return [*KEPT, *(name for gunnery in GUNNERIES.values() for name in gunnery.weapons(None))]


def _kept(typed: str) -> str | None:
    """An Accelerator's mount, the Bobbler or the M.A.D. Generator."""
    try:
        name = find(typed.replace(".", ""), {name.replace(".", ""): name for name in KEPT}, "weapon")
    except Refusal:
        return accelerators.mount_named(typed)
    return name if name in (*MODELS, BOBBLER, MAD) else None


def accelerator_named(typed: str) -> str:
    if mount := accelerators.mount_named(typed):
        return mount
    raise Unreadable(f"{quote(typed)} is not an Accelerator. Write it as `HNA`, `MNA 2` or `X-LNA`.")


def _maker(typed: str, ship: Ship, *others: Ship | None) -> tuple[type[Gunnery], str]:
    maker, name = maker_of(typed, others)
    if gunnery := gunnery_of(ship) or maker:
        return gunnery, name
    names = [*every_weapon(), *_FAMILIES]
    find(read_count(typed)[1].removesuffix("s") or typed, {name: name for name in names}, "weapon")
    raise Unreadable(f"Write {quote(typed)} in full, such as `beam 2`, `3 phaser-1` or `wave gun`.")


def arm(ship: Ship, action: Arm, dice: Dice, log: Log) -> None:
    ship.check_can_act()
    if spinals.is_named(action.weapon):
        spinals.arm(ship, action, dice, log)
    elif (weapon := _kept(action.weapon)) is None:
        _maker(action.weapon, ship)
        raise Illegal(
            f"The tracker keeps no charge for {quote(action.weapon)}, only for Accelerators and spinal weapons. "
            "`/fire` it when it is ready."
        )
    elif weapon == BOBBLER:
        raise Illegal("A Bobbler needs no arming. `/fire` it, or use `/bobbler self`.")
    elif weapon != MAD:
        accelerators.arm(ship, weapon, action, log)
    elif action.energy is not None:
        raise Illegal("A M.A.D. Generator charges by a die, not by energy. Leave `energy` out.")
    else:
        generators.charge(ship, dice, log)


def _target(tracked: Tracked, ship: Ship, name: str | None) -> Ship | None:
    if (target := tracked.target(name)) is ship:
        raise Illegal(f"{ship.shown} cannot hit itself. Name another ship as `target`.")
    return target


def fire(tracked: Tracked, seat: Seat, action: Fire, dice: Dice, log: Log) -> None:
    ship = tracked.own(action.ship, seat)
    ship.check_can_act(firing=True)
    is_spinal = spinals.is_named(action.weapon)
    weapon = None if is_spinal else _kept(action.weapon)
    if (is_spinal or weapon in (BOBBLER, MAD)) and (action.mode or action.reserve):
        raise Illegal("`mode` and `reserve` are for Accelerators, not for a spinal weapon. Leave them out.")
    if known := tracked.known(action.target):
        action = action.model_copy(update={"target": known.name})
    sight = placing.sight(tracked, ship, action)
    measured = action
    if action.range is None and sight.range is not None:
        measured = action.model_copy(update={"range": Fraction(str(sight.range))})
    if weapon == BOBBLER:
        sight.check_only("a Bobbler", *ALWAYS_TAKEN)
        bobbles.fire(ship, tracked.named(action.target, seat) if action.target else None, measured, dice, log)
        return
    target = _target(tracked, ship, action.target)
    if is_spinal:
        hit = spinals.fire(ship, target, sight._replace(order=measured), dice, log)
        damage.offer(log, target, FULL_THRUST, [hit])
    elif weapon == MAD:
        sight.check_only(f"a {MAD}", *ALWAYS_TAKEN)
        damage.offer(log, target, FULL_THRUST, [generators.fire(ship, measured, dice, log)])
    elif weapon:
        sight.check_only("an Accelerator", "mode", "shield", "shot_down", *ALWAYS_TAKEN)
        _launch(tracked, ship, weapon, sight, dice, log)
    else:
        _volley(tracked, ship, target, sight, dice, log)


def _launch(tracked: Tracked, ship: Ship, mount: str, sight: Sight, dice: Dice, log: Log) -> None:
    target = tracked.known(sight.order.target)
    points = accelerators.fire(ship, mount, sight.order, target, dice, log)
    if sight.order.range is not None:
        damage.offer(log, target, STAR_FLEET, [_blow(ship, points, sight.bearing)])
    elif ship.place and ship.owner:
        name = f"{clip(ship.name, LONGEST_NAME - 10)} round"
        place = Place(at=ship.place.at, heading=ship.place.heading)
        counter = placing.add_counter(tracked, ship.owner, name, place, of=ship.name)
        ship.rounds[-1].counter = counter.name
        log.reply += f" It is on the map as **{counter.shown}**, for `/tracker move`."


def impact(tracked: Tracked, seat: Seat, action: Impact, dice: Dice, log: Log) -> None:
    ship, mount = tracked.own(action.ship, seat), accelerator_named(action.weapon)
    shot = accelerators.arriving(ship, mount, action.range)
    target = _target(tracked, ship, action.target or shot.target)
    points = accelerators.impact(ship, shot, action, target, dice, log)
    bearing, counter = placing.bearing_of(action.shield), tracked.counters.get(fold(shot.counter))
    if bearing is None and counter and target and target.place:
        # It strikes the shield that faces the way it came.
        behind = counter.place.at.step((counter.place.heading or 0) + 180, 1)
        bearing = target.place.off_bow(behind if counter.place.at == target.place.at else counter.place.at)
    if counter and points is not None:
        del tracked.counters[fold(counter.name)]
    damage.offer(log, target, STAR_FLEET, [_blow(ship, points, bearing)])


def _blow(by: Ship, points: int | None, bearing: float | None) -> Hit | None:
    return Hit(by=by.name, blows=((points, "normal"),), bearing=bearing) if points else None


def _volley(tracked: Tracked, ship: Ship, target: Ship | None, sight: Sight, dice: Dice, log: Log) -> None:
    """Weapons that keep no charge."""
    if target:
        target.check_afloat()
    gunnery, typed = _maker(sight.order.weapon, ship, target, *tracked.ships)
    before = len(ship.fired)
    order = sight.order.model_copy(update={"weapon": typed})
    volley = gunnery(ship, target, sight._replace(order=order)).aim()
    for kind in dict.fromkeys(ship.fired[before:]):
        if kind in registry.SPINAL:
            raise Illegal(
                f"A {registry.SPINAL[kind].name} is fired by itself. Give its name alone as `weapon`."
            )
        check_free_to_fire(ship, registry.WEAPONS[kind])
    ship.fired = list(dict.fromkeys(ship.fired))
    scores = [gun(dice) for gun in volley.guns]
    at = f" at {escape(sight.order.target)}" if sight.order.target else ""
    lines = [f"{scored(sum(score.points for score in scores), volley.unit)}: {ship.shown} fires{at}."]
    lines += [f"- {score.working}" for score in scores]
    if feedback := sum(score.feedback for score in scores):
        lines.append(f"Feedback: **{feedback}** on {ship.shown}'s own facing shield.")
    log.answer("\n".join(lines), public=True)
    damage.offer(log, target, gunnery.game, [score.hit for score in scores])
    damage.offer(log, ship, gunnery.game, [_blow(ship, feedback, sight.off_bow)])
