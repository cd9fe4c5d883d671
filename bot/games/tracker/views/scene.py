"""The tracker's map."""

from collections.abc import Iterator

from bot.engine.events import Seat
from bot.engine.numbers import show
from bot.engine.pictures import LONGEST_ALT, HexMap, Ink, Line, Polygon, Scene, Sector, Table, Token
from bot.engine.refusals import Refusal
from bot.engine.text import clip
from bot.games.fullthrust.model import arcs
from bot.games.fullthrust.rules.weapons import mad
from bot.games.tracker.model.ground import Ground, Place
from bot.games.tracker.model.state import Counter, Ship, Tracked
from bot.games.tracker.sheets.registry import game_of


def _players(tracked: Tracked) -> list[Seat]:
    return list(dict.fromkeys(seat for ship in tracked.ships for seat in (ship.owner, ship.prize_of) if seat))


def ink_of(tracked: Tracked, ship: Ship | None) -> Ink:
    seat = ship and (ship.prize_of or ship.owner)
    return _players(tracked).index(seat) if seat else "neutral"


def _ship(tracked: Tracked, ship: Ship, place: Place) -> Token:
    game, charge = game_of(ship), ship.mad if ship.mad and ship.mad.total else None
    known = all(bobble.turns_left for bobble in ship.bobbles)
    bobbled = f"bobbled {sum(bobble.turns_left for bobble in ship.bobbles) if known else '?'}"
    notes = [
        bobbled if ship.bobbles else "",
        f"M.A.D. {charge.total}/{mad.FULL_CHARGE}" if charge else "",
        "prize" if ship.prize_of else "",
    ]
    if ship.destroyed:
        return Token(at=place.at, ink=ink_of(tracked, ship), kind="wreck", name=ship.name)
    base, civilian = ship.starfleet and ship.starfleet.is_base, ship.acta and ship.acta.civilian
    return Token(
        at=place.at,
        ink=ink_of(tracked, ship),
        kind="base" if base else "civilian" if civilian else "ship",
        heading=place.heading,
        name=ship.name,
        note=", ".join(filter(None, notes)),
        health=game.health(ship) if game else None,
        halo="stasis" if ship.bobbles else "hazard" if charge and charge.full else None,
    )


def _counter(tracked: Tracked, counter: Counter) -> Token:
    """Only its owner's view has a round's warhead (FRJD1.313)."""
    ship, place = tracked.known(counter.round_of), counter.place
    token = Token(
        at=place.at, ink=ink_of(tracked, ship), kind="marker", heading=place.heading, name=counter.name
    )
    if not ship:
        return token
    warheads = (f"warhead {show(shot.warhead)}" for shot in ship.rounds if shot.counter == counter.name)
    note = ", ".join([*warheads, f"{counter.flown} flown"])
    return token.model_copy(update={"kind": "seeker", "size": "small", "note": note})


def _areas(ground: Ground, ship: Ship) -> Iterator[Polygon | Sector]:
    for sweep in ship.sweeps:
        if sweep.start and (heading := sweep.start.heading) is not None:
            near, far = (sweep.start.at.step(heading, out) for out in (sweep.near, sweep.far))
            ends = ((near, -90), (far, -90), (far, 90), (near, 90))
            corners = tuple(end.step(heading + side, sweep.width / 2) for end, side in ends)
            yield Polygon(ink="plasma", corners=corners, label=sweep.name, in_focus=ground.holds(far))
    place = ship.place
    if ship.mad and ship.mad.ready and place and place.heading is not None and not ship.bobbles:
        yield Sector(
            ink="hazard",
            fill="none",
            apex=place.at,
            radius=mad.REACH,
            bearing=place.heading,
            width=arcs.WIDTH,
        )


def scene(tracked: Tracked, seat: Seat | None) -> Scene:
    if not (ground := tracked.ground):
        raise Refusal("This channel's tracker has no map yet. `/tracker place` puts a ship on one.")
    placed = [(piece, piece.place) for piece in tracked.pieces if piece.place]
    tokens = [
        _ship(tracked, p, place) if isinstance(p, Ship) else _counter(tracked, p) for p, place in placed
    ]
    facts = (
        ", ".join(
            filter(None, [f"{piece.name} at {ground.written(place, by_clock=piece.by_clock)}", token.note])
        )
        for (piece, place), token in zip(placed, tokens, strict=True)
    )
    trails = (
        Line(points=(place.came_from, place.at), ink=token.ink, kind="trail")
        for (_, place), token in zip(placed, tokens, strict=True)
        if place.came_from
    )
    unit = "in" if any(ship.acta for ship in tracked.ships) else "mu"
    return Scene(
        title=f"Tracker, turn {tracked.turn}",
        alt=clip(f"Turn {tracked.turn}, on {ground}. {'; '.join(facts) or 'It is empty'}.", LONGEST_ALT),
        ground=HexMap(columns=ground.width, rows=ground.height)
        if ground.hexes
        else Table(width=ground.width, height=ground.height, unit=unit),
        sides=tuple("Yours" if player == seat else "" for player in _players(tracked)),
        tokens=tuple(tokens),
        lines=tuple(trails),
        areas=tuple(area for ship in tracked.ships if not ground.hexes for area in _areas(ground, ship)),
        whole=not tokens,
    )
