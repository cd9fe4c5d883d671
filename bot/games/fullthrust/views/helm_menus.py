"""The choices that steer a vector ship, and the special moves of any ship."""

from collections.abc import Iterator

from bot.engine.numbers import percent
from bot.engine.orders.pages import Choice
from bot.engine.plane import Point
from bot.games.fullthrust.model.movement import POINT, Burn, Helm, points_to, turned
from bot.games.fullthrust.model.ranges import nearest
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.model.vector import burn, rotation
from bot.games.fullthrust.play import intents
from bot.games.fullthrust.rules import deployment
from bot.games.fullthrust.rules.gunnery import mu, place
from bot.games.fullthrust.rules.movement import ramming, squadrons
from bot.games.fullthrust.rules.terrain.passage import course_of
from bot.games.fullthrust.views.words import motion_of

SHIPS_OFFERED = 3
PUSHES = {Burn("PP", 1): "to port", Burn("PS", 1): "to starboard", Burn("PR", 1): "astern"}


def _nearest(ship: Ship, others: list[Ship], most: int = SHIPS_OFFERED) -> list[Ship]:
    return nearest(ship.at, [other for other in others if other.on_table and other.id != ship.id], most)


def _choice(battle: Battle, ship: Ship, name: str, order: Helm, other: Ship | None = None) -> Choice:
    move = course_of(battle, ship, order).move
    distance = f"; {mu(move.end.range_to(other.coasts_to))} from it" if other else ""
    return Choice(name, str(order), f"{order}: {motion_of(move)}{distance}")


def intent_choices(battle: Battle, ship: Ship) -> Iterator[Choice]:
    """Each note gives the order that the intent comes to, and its result."""
    yield _choice(battle, ship, "Drift", Helm())
    if ship.velocity:
        yield _choice(battle, ship, "Brake", intents.brake(battle, ship))._replace(order="brake")
    foes, friends = _nearest(ship, battle.enemies(ship.side)), _nearest(ship, battle.fleet(ship.side), 1)
    for verb, name in {"close": "Close on", "face": "Face", "match": "Match course with"}.items():
        for other in foes + (friends if verb == "match" else []):
            order = intents.TOWARD_A_SHIP[verb](battle, ship, other)
            yield _choice(battle, ship, f"{name} {other.name}", order, other)._replace(
                order=f"{verb} #{other.id}"
            )


def _burn_toward(ship: Ship, point: int, size: int) -> Helm:
    direct = Helm(burns=(Burn("MD", size, point),))
    if point != ship.course and ship.drive.allows(direct):
        return direct
    return Helm(burns=(*rotation(points_to(ship.course, point * POINT)), Burn("MD", size)))


def burn_choices(battle: Battle, ship: Ship) -> Iterator[Choice]:
    """Each direction at full thrust, and then less thrust in the direction that is ordered."""
    facing, toward = ship.course, ship.course
    for step in ship.orders.helm.burns:
        facing = turned(facing, step.rotation)
        toward = step.toward or facing if step.code == "MD" else toward
    sizes = range(ship.drive.thrust, 0, -1)
    for point in (turned(toward, n) for n in range(12)):
        orders = [order for size in sizes if ship.drive.allows(order := _burn_toward(ship, point, size))]
        for order in orders[: 13 if point == toward else 1]:
            yield _choice(battle, ship, f"Burn {order.burns[-1].size} toward {point} o'clock", order)


def facing_choices(battle: Battle, ship: Ship) -> Iterator[Choice]:
    """A last rotation after the burn that is ordered, which gives way if the drive cannot do both."""
    now = ship.orders.helm
    kept = now.but(burns=now.burns[:-1]) if now.burns and now.burns[-1].rotation else now
    for point in range(1, 13):
        last, base = rotation(points_to(ship.plot(kept).course, point * POINT)), kept
        if base.burns and not ship.drive.allows(base.but(burns=base.burns + last)):
            *steps, final = base.burns
            base = base.but(
                burns=(*steps, *([final._replace(size=final.size - 1)] if final.size > 1 else []))
            )
        order = base.but(burns=base.burns + last)
        yield _choice(battle, ship, f"End facing {point} o'clock", order)._replace(chosen=order == now)


def _hardest_braking(ship: Ship) -> Helm:
    most = min(ship.velocity, ship.drive.overloaded)
    if not ship.vector:
        return Helm(change=-most, emergency=True)
    points = points_to(ship.course, ship.track + 180)
    orders = (burn(points, size).but(emergency=True) for size in range(most, 0, -1))
    return next(filter(ship.drive.allows, orders), Helm())


def special_moves(battle: Battle, ship: Ship) -> Iterator[Choice]:
    now, drive = ship.orders.helm, ship.drive
    if now.roll:
        yield Choice("Do not roll", str(now.but(roll=False)))
    elif (rolling := drive.trimmed(now.but(roll=True))).roll:
        name = "Roll back upright" if ship.rolled else "Roll the ship"
        yield Choice(name, str(rolling), f"{rolling}: port and starboard arcs change places")
    if ship.velocity > drive.thrust > 1:
        hard = _hardest_braking(ship)
        yield Choice("Brake with emergency thrust", str(hard), f"{hard}: it may fail, and damage the drive")
    for push, way in PUSHES.items() if ship.vector else ():
        if drive.allows(pushed := now.but(burns=(*now.burns, push))):
            yield _choice(battle, ship, f"Also push 1 mu {way}", pushed)
    for foe in _nearest(ship, battle.enemies(ship.side), 1):
        if ship.coasts_to.range_to(foe.coasts_to) > ship.velocity + drive.thrust + ramming.WITHIN:
            continue
        order = intents.collide(battle, ship, foe)
        if ship.plot(order).end.range_to(foe.coasts_to) <= ramming.WITHIN:
            note = f"{percent(ramming.chance(ship, foe))} to strike, if it flies straight on"
            yield Choice(f"Ram {foe.name}", f"{order}, ram #{foe.id}", note)


def company_choices(battle: Battle, ship: Ship) -> Iterator[Choice]:
    """Tows and squadrons."""
    if ship.orders.standing.tow or ship.towed_by:
        yield Choice("Cast off the tow", "cast off")
    else:
        slower = [
            friend for friend in battle.fleet(ship.side) if friend.drive.thrust < min(2, ship.drive.thrust)
        ]
        for friend in _nearest(ship, slower, 2):
            yield Choice(
                f"Tow {friend.name}", f"tow #{friend.id}", "Once alongside, on its course and velocity"
            )
    if ship.orders.standing.leader or squadrons.followers(battle, ship):
        yield Choice(
            "Leave the squadron" if ship.orders.standing.leader else "Break up the squadron", "split"
        )
        return
    leaders = [friend for friend in battle.fleet(ship.side) if not friend.orders.standing.leader]
    for friend in _nearest(ship, leaders):
        yield Choice(
            f"Follow {friend.name}", f"follow #{friend.id}", "As a squadron: its moves are this ship's too"
        )


def arrival_choices(battle: Battle, ship: Ship) -> Iterator[Choice]:
    """Other places and turns are typed."""
    start, latest = deployment.placing(ship), deployment.latest_arrival(battle)
    if ship.orders.arrives:
        yield Choice("Start on the table", f"at {place(ship.at)}")
        for turn in range(1, min(latest, 8) + 1):
            yield Choice(
                f"Arrive in turn {turn}",
                f"arrive {turn} at {place(start.at)}",
                "",
                turn == ship.orders.arrives,
            )
    turn = ship.orders.arrives or min(2, latest)
    for up, row in ((3, "top"), (2, "middle"), (1, "bottom")):
        for across, column in ((1, "left"), (2, "centre"), (3, "right")):
            at = Point(battle.width * across / 4, battle.height * up / 4)
            if at != start.at:
                yield Choice(
                    f"Arrive at {place(at)}",
                    f"arrive {turn} at {place(at)}",
                    f"{row} {column}, in turn {turn}",
                )
