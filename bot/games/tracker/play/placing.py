"""The map: choosing it, and placing and moving ships and counters. No rule of movement applies."""

import re

from bot.engine.actions import Fire
from bot.engine.events import Log, Seat
from bot.engine.refusals import Illegal, Refusal, Unreadable
from bot.engine.text import checked_name, counted, escape, fold, listing, quote, unused_name
from bot.games.tracker.gunnery.volley import Sight
from bot.games.tracker.model.actions import Move, Put, SetMap
from bot.games.tracker.model.ground import Ground, Place
from bot.games.tracker.model.state import Counter, Ship, Tracked

MOST_COUNTERS = 100
LARGEST = {True: 99, False: 300}  # by whether it is hexes
SMALLEST = 10


def set_map(tracked: Tracked, seat: Seat, action: SetMap, log: Log) -> None:
    tracked.check_playing(seat, "change its map")
    old, ground = tracked.ground, None if action.kind == "none" else _ground(action)
    placed = [(piece, piece.place) for piece in tracked.pieces if piece.place]
    if ground and old and ground.hexes == old.hexes:
        if outside := [piece.shown for piece, place in placed if not ground.holds(place.at)]:
            raise Illegal(f"{listing(outside)} would be off a map of that size. Move that first.")
        placed = []
    for piece, _ in placed:
        _lift(tracked, piece)
    tracked.ground = ground
    lifted = f" Taken off the old one: {listing(piece.shown for piece, _ in placed)}." if placed else ""
    log.answer(f"**{f'The map is {ground}' if ground else 'There is no map'}.**{lifted}", public=True)


def _ground(action: SetMap) -> Ground:
    hexes = action.kind == "hexes"
    if action.size is None:
        return Ground.usual(hexes=hexes)
    size = re.fullmatch(r"([0-9]{1,4}) ?(?:[x×*,]|by) ?([0-9]{1,4})", fold(action.size))
    if not size or not all(SMALLEST <= int(side) <= LARGEST[hexes] for side in size.groups()):
        raise Unreadable(
            f"{quote(action.size)} is not a size. Give one such as `42x30`, "
            f"from {SMALLEST} to {LARGEST[hexes]} each way."
        )
    return Ground(hexes=hexes, width=int(size[1]), height=int(size[2]))


def _lift(tracked: Tracked, piece: Ship | Counter) -> None:
    if isinstance(piece, Counter):
        del tracked.counters[fold(piece.name)]
        for shot in (shot for ship in tracked.ships for shot in ship.rounds if shot.counter == piece.name):
            shot.counter = ""
    else:
        piece.place, piece.sweeps = None, []


def _piece(tracked: Tracked, seat: Seat, name: str) -> Ship | Counter:
    """Any player moves a counter."""
    if counter := tracked.counters.get(fold(name)):
        if counter.placed_by != seat:
            tracked.check_playing(seat, "move another's counter")
        return counter
    return tracked.own(name, seat)


def add_counter(tracked: Tracked, seat: Seat, name: str, place: Place, *, of: str = "") -> Counter:
    if len(tracked.counters) >= MOST_COUNTERS:
        raise Refusal(f"The map holds at most {MOST_COUNTERS} counters. Place one `at:off` first.")
    name = unused_name(checked_name(name), (piece.name for piece in tracked.pieces))
    counter = tracked.counters[fold(name)] = Counter(name=name, placed_by=seat, place=place, round_of=of)
    return counter


def put(tracked: Tracked, seat: Seat, action: Put, log: Log) -> None:
    exists = fold(action.ship) in tracked.counters or tracked.known(action.ship)
    if fold(action.at) == "off":
        if not exists or not (piece := _piece(tracked, seat, action.ship)).place:
            raise Refusal(f"Nothing called {quote(action.ship)} is on the map. `/map` shows what is.")
        if (
            isinstance(piece, Counter)
            and (launcher := tracked.known(piece.round_of))
            and not launcher.belongs_to(seat)
        ):
            raise Refusal(f"Taking {piece.shown} off spends it, so only {launcher.shown}'s owner can.")
        for ship in tracked.ships if isinstance(piece, Counter) else ():  # a round that leaves is spent
            ship.rounds = [shot for shot in ship.rounds if shot.counter != piece.name]
        _lift(tracked, piece)
        log.answer(f"**{piece.shown} is off the map.**", public=True)
        return
    # The first place that is given says which kind of map it is.
    ground = tracked.ground or Ground.usual(hexes=bool(re.fullmatch(r"\D*[0-9]{3,4}", fold(action.at))))
    try:
        at = ground.read(action.at)
    except Illegal as why:
        raise Illegal(f"{why} `/tracker map` sets its size.") from None
    if action.counter and not exists:
        piece = add_counter(tracked, seat, action.ship, Place(at=at))
    elif action.counter and tracked.known(action.ship):
        raise Illegal(f"{quote(action.ship)} is a ship. Give the counter another name.")
    else:
        piece = _piece(tracked, seat, action.ship)
    old = piece.place or Place(at=at, heading=0 if isinstance(piece, Ship) else None)  # as it is drawn
    heading = ground.read_heading(action.facing, by_clock=piece.by_clock) if action.facing else old.heading
    new = "" if tracked.ground else f" The map is {ground}; `/tracker map` changes that."
    tracked.ground = ground
    log.answer(_arrive(ground, piece, old, Place(at=at, heading=heading)) + new, public=True)


def move(tracked: Tracked, seat: Seat, action: Move, log: Log) -> None:
    piece = _piece(tracked, seat, action.ship)
    if not (ground := tracked.ground) or not (old := piece.place):
        raise Illegal(f"{piece.shown} is not on the map. `/tracker place` it first.")
    heading = ground.read_heading(action.facing, by_clock=piece.by_clock) if action.facing else old.heading
    if heading is None:
        raise Illegal(f"{piece.shown} faces no way yet. Give a `facing`.")
    at = ground.ahead(old, heading, float(action.distance))
    if not ground.holds(at):
        raise Illegal(
            f"That would take {piece.shown} off the map. If it leaves, `/tracker place` it `at:off`."
        )
    log.answer(_arrive(ground, piece, old, Place(at=at, heading=heading)), public=True)


def _arrive(ground: Ground, piece: Ship | Counter, old: Place, new: Place) -> str:
    distance = ground.range(old.at, new.at)
    piece.place = new.model_copy(update={"came_from": old.came_from or (old.at if distance else None)})
    text = f"**{piece.shown}: {ground.written(new, by_clock=piece.by_clock)}**"
    text += f", {distance:g} from where it was." if distance else "."
    if isinstance(piece, Counter) and piece.round_of:
        piece.flown += round(distance)
        text += f" {escape(piece.round_of)}'s round has flown {counted(piece.flown, 'hex', 'hexes')}."
    return text


def bearing_of(shield: int | None) -> float | None:
    return None if shield is None else 60 * (shield - 1)


def sight(tracked: Tracked, ship: Ship, order: Fire) -> Sight:
    """What is stated stands. The map gives the rest, if both are on it."""
    target = tracked.known(order.target) or tracked.counters.get(fold(order.target or ""))
    stated = None if order.range is None else float(order.range)
    bearing = bearing_of(order.shield)
    if not (tracked.ground and ship.place and target and target.place):
        return Sight(order, stated, None, bearing)
    bearing = target.place.off_bow(ship.place.at) if bearing is None else bearing
    if stated is not None:
        return Sight(order, stated, None, bearing)
    distance = tracked.ground.range(ship.place.at, target.place.at)
    return Sight(order, distance, ship.place.off_bow(target.place.at), bearing)
