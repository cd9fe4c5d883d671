"""Drawing and encoding the whole Misfire map, against Pillow's default PNG save of the same picture as RGB."""

import io
import statistics
import time

from PIL import Image

from bot.render.draw import draw
from tests.benchmarks._misfire import crowded, scatter

FRAMES = 25


def scene(match, frame):
    scatter(match.state, frame)
    return match.rules.scene(match.view("Attackers")).model_copy(update={"whole": True})


def ratios() -> dict[str, float]:
    match, drawing, saving, sizes = crowded(), [], [], []
    for frame in range(FRAMES):
        picture = scene(match, frame)
        start = time.process_time()
        png = draw(picture)
        drawing.append(time.process_time() - start)
        image = Image.open(io.BytesIO(png)).convert("RGB")
        assert image.width >= 1600
        start = time.process_time()
        image.save(io.BytesIO(), "PNG")
        saving.append(time.process_time() - start)
        sizes.append(len(png))
    drawn, saved = statistics.median(drawing), statistics.median(saving)
    return {"map": drawn / saved, "map: drawing, ms": drawn * 1000, "map: KiB": max(sizes) / 1024}
