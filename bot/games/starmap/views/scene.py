"""The star map: the public one, a side's own, and the true one for the replay."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from bot.engine.battles.state import OVER
from bot.engine.events import Seat
from bot.engine.pictures import LONGEST_ALT, Line, Scene, StarField, Token
from bot.engine.text import clip, counted
from bot.games.starmap.model.state import BATTLES, ORDERS, Force, Frame, Galaxy
from bot.games.starmap.rules import charts, forces, sight
from bot.games.starmap.views import status

MOST_NAMED = 10  # fleets on a map with the fog lifted; past this, each star has only its counts of ships


def _stars(
    galaxy: Galaxy,
    owners: Sequence[Seat],
    bases: Collection[int],
    battles: Collection[int],
    dim: Collection[int],
) -> Iterator[Token]:
    for number, system in enumerate(galaxy.systems):
        yield Token(
            at=system.at,
            ink=galaxy.ink(owners[number]),
            kind="base" if number in bases else "star",
            size=sight.SIZES[min(2, max(0, system.income - 1))],
            name=system.name,
            number=number,
            halo="hazard" if number in battles else None,
            ghost=number in dim,
        )


def _drawn(
    galaxy: Galaxy, title: str, tokens: Iterable[Token], plots: Iterable[Line], alt: Iterable[str]
) -> Scene:
    lanes = (
        Line(points=(system.at, galaxy.systems[other].at), ink="neutral", kind="lane")
        for number, system in enumerate(galaxy.systems)
        for other in system.lanes
        if number < other
    )
    return Scene(
        title=title,
        alt=clip(" ".join(alt) or "The map is drawn when the campaign starts.", LONGEST_ALT),
        ground=StarField(),
        sides=galaxy.legend,
        tokens=tuple(tokens),
        lines=(*lanes, *plots),
        whole=True,
    )


def _holdings(galaxy: Galaxy, owners: Sequence[Seat]) -> Iterator[str]:
    for side in (*galaxy.sides, ""):
        if held := [galaxy.place(number) for number, owner in enumerate(owners) if owner == side]:
            yield f"{side or 'Nobody'} holds {', '.join(held)}."


def _counts(force: Force) -> str:
    counts = reversed(list(zip(force.sizes, "SML", strict=True)))
    return " ".join(f"{count}{letter}" for count, letter in counts if count) or "decoys"


def _plot(galaxy: Galaxy, side: Seat, stops: Iterable[int], label: str = "") -> Line:
    return Line(
        points=tuple(galaxy.systems[n].at for n in stops), ink=galaxy.ink(side), kind="journey", label=label
    )


def _fleet(galaxy: Galaxy, side: Seat, at: int, name: str, ships: int, *, named: bool) -> Token:
    token = Token(at=galaxy.systems[at].at, ink=galaxy.ink(side), kind="fleet", count=ships)
    label = {"name": clip(name.removesuffix(" Fleet"), 14), "note": f"×{ships}"}
    return token.model_copy(update=label) if named else token


def scene(galaxy: Galaxy, seat: Seat | None) -> Scene:
    """A side's has its fleets and their orders, and what it saw, with the turn if that was not now."""
    owners = [system.owner for system in galaxy.systems]
    fought = galaxy.unsettled if galaxy.step == BATTLES else ()
    side = galaxy.sides.get(seat or "") if galaxy.step != OVER and galaxy.turn else None
    seen = side.sightings if side and side.in_play else {}
    dim = [n for n in range(len(owners)) if seen and not (n in seen and seen[n].fresh)]
    tokens, plots = list(_stars(galaxy, owners, galaxy.bases, [contact.at for contact in fought], dim)), []
    alt = [f"{status.battle_name(galaxy, contact)}." for contact in fought]
    ships = forces.members(galaxy)
    named = galaxy.step != OVER or len(galaxy.fleets()) <= MOST_NAMED
    for fleet in galaxy.fleets():  # a view holds no others, until the end
        count = len(ships[fleet.id])
        tokens.append(_fleet(galaxy, fleet.side, fleet.at, fleet.name, count, named=named))
        alt.append(f"{fleet.name}, {counted(count, 'ship')}: {status.mission_text(galaxy, fleet)}.")
        if galaxy.step == ORDERS and fleet.mission != "hold":
            route = [fleet.at]
            while fleet.mission == "move" and route[-1] != fleet.target:
                route.append(charts.next_stop(galaxy, fleet.side, route[-1], fleet.target))
            plots += [_plot(galaxy, fleet.side, leg) for leg in pairwise(route)]
            if fleet.mission != "move" and fleet.target != fleet.at:
                plots.append(_plot(galaxy, fleet.side, (fleet.at, fleet.target), fleet.mission))
    manned = {fleet.at for fleet in galaxy.fleets()}
    for number, sighting in seen.items():
        when = "" if sighting.fresh else f"T{sighting.turn}"
        for force in sighting.forces:
            # An owner that is alone there needs no callout: the star's colour says whose the ships are.
            alone = len(sighting.forces) == 1 and force.side == owners[number] and number not in manned
            if alone:
                words = f"{_counts(force)} {when}".strip()
                tokens[number] = tokens[number].model_copy(update={"note": words, "brief": words})
            tokens.append(
                Token(
                    at=galaxy.systems[number].at,
                    ink=galaxy.ink(force.side),
                    kind="fleet",
                    name="" if alone else _counts(force),
                    note="" if alone else when,
                    ghost=not sighting.fresh,
                    count=sum(force.sizes) if sighting.fresh else 0,
                )
            )
            alt.append(
                f"{force.side} at {galaxy.place(number)} ({status.when_seen(sighting)}): {status.sizes_text(force)}."
            )
    title = f"{galaxy.title}, {galaxy.this_turn.lower()}" if galaxy.turn else galaxy.title
    title += f": {seat}'s map" if seen else ""
    return _drawn(galaxy, title, tokens, plots, [*alt, *_holdings(galaxy, owners)])


def unveiled(galaxy: Galaxy, frame: Frame) -> Scene:
    tokens, plots = list(_stars(galaxy, frame.owners, frame.bases, frame.battles, ())), []
    for side, called, at, came_from, ships in frame.fleets:
        tokens.append(_fleet(galaxy, side, at, called, ships, named=len(frame.fleets) <= MOST_NAMED))
        plots += [] if came_from is None else [_plot(galaxy, side, (came_from, at))]
    when = f"after turn {frame.turn}" if frame.turn else "at the start"
    return _drawn(galaxy, f"{galaxy.title}, {when}", tokens, plots, _holdings(galaxy, frame.owners))
