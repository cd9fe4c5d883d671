"""Laying out a map, and finding the way across it."""

from bot.engine.dice import Dice
from bot.engine.plane import Point
from bot.engine.theatre import Terrain
from bot.games.starmap.model.chart import Chart, Star
from bot.games.starmap.model.state import Galaxy, System

_STARS = """Acrux Adhara Alcor Algol Altair Ankaa Antares Arneb Atria Avior Capella Caph Castor Cursa Deneb Diphda
Dubhe Electra Enif Furud Gienah Hadar Hamal Izar Jabbah Kochab Kraz Lesath Maia Markab Meissa Merak Mira Mizar Naos
Nashira Nihal Nunki Okab Phact Polaris Pollux Procyon Rasalas Regulus Rigel Sabik Sadr Saiph Sirius Spica Talitha
Tarazed Thuban Vega Wasat Wezen Yildun Zaniah Zosma"""
_TERRAIN: tuple[Terrain, ...] = ("open", "open", "open", "asteroids", "planet", "nebula")
# By the number of sides: each one's systems on the rim, with its home, and on the inner ring.
_WEDGES = {2: (4, 2), 3: (3, 1)}
_USUAL_WEDGE = (2, 1)
_CENTRE = Point(0, 0)


def random_chart(sides: int, dice: Dice) -> Chart:
    """Fair by symmetry: one wedge is rolled, and every side has a copy of it round a rich centre."""
    rim, inner = _WEDGES.get(sides, _USUAL_WEDGE)
    size = rim + inner

    def roll(purpose: str, faces: int = 6) -> int:
        return dice.roll(1, f"map: {purpose}", faces)[0]

    def number(side: int, place: int) -> int:
        return side % sides * size + place

    # Each lane runs from a place in one wedge to a place in the same wedge, or in the next.
    lanes = [(place, (place + 1) // rim, (place + 1) % rim) for place in range(rim)]
    lanes += [(ring * rim // inner, 0, rim + ring) for ring in range(inner)]
    if roll("a lane from the border") > 2:
        lanes.append((rim - 1, *((0, size - 1) if roll("which way") > 3 else (1, rim))))
    if sides > 6 or roll("an inner ring") > 3:
        lanes += [(rim + ring, (ring + 1) // inner, rim + (ring + 1) % inner) for ring in range(inner)]
    spots = [(place / rim, 100 if place == 0 else 80 + 2 * roll("place")) for place in range(rim)]
    spots += [(ring / inner, 42 + 2 * roll("place")) for ring in range(inner)]
    incomes = [2, *(1 + (roll("income") > 4) for _ in range(size - 1))]
    terrain: list[Terrain] = ["planet", *(_TERRAIN[roll("terrain") - 1] for _ in range(size - 1))]

    unused = _STARS.split()
    names = [unused.pop(roll("name", len(unused)) - 1) for _ in range(sides * size + 1)]
    stars = []
    for side in range(sides):
        for place, (turn, radius) in enumerate(spots):
            x, y = _CENTRE.step(315 + 360 * (side + turn) / sides, radius)
            ends = [number(side + step, end) for start, step, end in lanes if start == place]
            stars.append(
                Star(
                    name=names[number(side, place)],
                    at=(round(x, 1), round(y, 1)),
                    lanes=tuple(names[end] for end in [*ends, *([-1] if place == size - 1 else [])]),
                    income=incomes[place],
                    home=place == 0,
                    terrain=terrain[place],
                )
            )
    centre = Star(name=names[-1], at=_CENTRE, income=3, terrain=_TERRAIN[roll("terrain") - 1])
    return Chart(title="Random", systems=(*stars, centre))


def lay_out(galaxy: Galaxy, chart: Chart) -> None:
    galaxy.homes = chart.homes
    galaxy.systems = [
        System(name=s.name, at=Point(*s.at), lanes=tuple(sorted(lanes)), income=s.income, terrain=s.terrain)
        for s, lanes in zip(chart.systems, chart.neighbours(), strict=True)
    ]


def distances(galaxy: Galaxy, start: int) -> dict[int, int]:
    """In lanes, nearest first."""
    found, queue = {start: 0}, [start]
    for number in queue:
        for other in galaxy.systems[number].lanes:
            if other not in found:
                found[other] = found[number] + 1
                queue.append(other)
    return found


def next_stop(galaxy: Galaxy, side: str, start: int, end: int) -> int:
    """On a shortest way, and through no enemy's system if there is a choice."""
    lanes = galaxy.systems[start].lanes
    if end == start or end in lanes:
        return end
    far = distances(galaxy, end)
    return min(lanes, key=lambda stop: (far[stop], galaxy.hostile(side, galaxy.systems[stop].owner)))
