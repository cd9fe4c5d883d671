"""Drawing and encoding a whole hex map, against Pillow's default PNG save of the same picture as RGB."""

import io
import random
import statistics
import time

from PIL import Image

from bot.engine.pictures import Hexes, HexMap, Line, Scene, Token
from bot.engine.plane import hex_centre
from bot.render.draw import draw

FRAMES = 25
HOLE = (21, 15)


def hexes_at(nearest, farthest):
    def distance(column, row):
        across = column - HOLE[0]
        down = row - (column + 1) // 2 - HOLE[1] + (HOLE[0] + 1) // 2
        return max(abs(across), abs(down), abs(across + down))

    return tuple((c, r) for c in range(1, 43) for r in range(1, 31) if nearest <= distance(c, r) <= farthest)


def scene(frame):
    """Ten ships, thirty seekers and two waves round a black hole, all somewhere new in each frame."""
    chance = random.Random(frame)
    tokens, lines = [], []
    for number in range(40):
        at, heading = hex_centre(chance.randint(4, 39), chance.randint(4, 27)), 60 * chance.randrange(6)
        if number < 10:
            looks = {
                "name": f"Cruiser {number + 1}",
                "note": f"speed {8 + number}",
                "health": 1 - number / 12,
            }
        else:
            looks = {"kind": "seeker", "name": f"D{number - 9}"}
        tokens.append(Token(at=at, ink=number % 2, heading=heading, **looks))
        turned = at.step(heading + 180, 2)
        lines.append(Line(points=(turned.step(heading + 120, 1), turned, at), ink=number % 2, kind="trail"))
    waves = [
        Hexes(hexes=hexes_at(radius, radius), ink="energy", label=f"Wave {60 - 2 * radius}")
        for radius in (3 + frame % 8, 12 + frame % 8)
    ]
    zones = [
        Hexes(hexes=hexes_at(0, 10), ink="hazard", fill="none", label="10-hex limit"),
        Hexes(hexes=hexes_at(0, 5), ink="void", label="Pull"),
        Hexes(hexes=hexes_at(0, 2), ink="void"),
        Hexes(hexes=(HOLE,), ink="void", fill="solid"),
    ]
    return Scene(
        title=f"Misfire · turn 3, impulse {frame + 1}",
        alt="",
        ground=HexMap(columns=42, rows=30),
        sides=("Red", "Blue"),
        tokens=tokens,
        lines=lines,
        areas=zones + waves,
        whole=True,
    )


def ratios() -> dict[str, float]:
    drawing, saving = [], []
    for frame in range(FRAMES):
        picture = scene(frame)
        start = time.process_time()
        png = draw(picture)
        drawing.append(time.process_time() - start)
        image = Image.open(io.BytesIO(png)).convert("RGB")
        assert image.width >= 1600
        start = time.process_time()
        image.save(io.BytesIO(), "PNG")
        saving.append(time.process_time() - start)
    return {"map": statistics.median(drawing) / statistics.median(saving)}
