import io
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image, ImageChops

from bot.engine.pictures import Scene, Table, Token
from bot.engine.plane import Point
from bot.render import encode
from bot.render.draw import animate, draw, frames_of
from bot.render.sprites import ImageCache
from tests.benchmarks import maps


def hex_battle(frame):
    return maps.scene(maps.crowded(), frame)


def advance(x):
    ship = Token(at=Point(x, 20), ink=0, heading=90, name="Kestrel")
    return Scene(
        title="Turn", alt="", ground=Table(width=72, height=48, unit="MU"), sides=["Red"], tokens=[ship]
    )


def noise(side, seed=0):
    return Image.frombytes("RGB", (side, side), random.Random(seed).randbytes(3 * side * side))


def test_a_full_hex_map_is_1600_wide_and_within_400_kib():
    png = draw(hex_battle(0))
    assert Image.open(io.BytesIO(png)).width == 1600
    assert len(png) <= 400 * 1024


def test_a_map_is_the_same_in_another_process_and_from_many_threads():
    code = "import sys, tests.benchmarks.maps as m; sys.stdout.buffer.write(m.draw(m.scene(m.crowded(), 1)))"
    fresh = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    with ThreadPoolExecutor(4) as pool:
        drawn = list(pool.map(draw, map(hex_battle, [1, 2, 1, 3, 1])))
    assert drawn[::2] == [fresh] * 3


def test_even_noise_is_brought_within_400_kib():
    assert len(encode.png(noise(900))) <= 400 * 1024


@pytest.mark.parametrize("size", [(1, 1), (5, 128), (301, 257)])
def test_a_png_has_the_very_pixels_of_a_picture_in_its_expected_colours(size):
    colours = ((8, 12, 24), (252, 0, 0), (0, 252, 0), (252, 252, 252))
    image = Image.new("RGB", size)
    image.putdata(random.Random(1).choices(colours, k=size[0] * size[1]))
    file = encode.png(image, colours)
    Image.open(io.BytesIO(file)).verify()
    assert Image.open(io.BytesIO(file)).convert("RGB").tobytes() == image.tobytes()


def test_a_picture_that_is_not_in_its_expected_colours_keeps_its_own():
    image = Image.new("RGB", (200, 200), (8, 12, 24))
    image.paste((40, 200, 120), (0, 0, 30, 30))
    file = encode.png(image, ((8, 12, 24), (252, 0, 0)))
    assert Image.open(io.BytesIO(file)).convert("RGB").getpixel((9, 9)) == pytest.approx(
        (40, 200, 120), abs=4
    )


def test_a_replay_holds_its_frame_steady_while_the_ships_move():
    replay = Image.open(io.BytesIO(animate([advance(x).model_dump_json() for x in (10, 30, 60)])))
    first = replay.convert("RGB")
    assert (replay.format, replay.n_frames, replay.info["loop"]) == ("GIF", 3, 0)
    replay.seek(2)
    changed = ImageChops.difference(first, replay.convert("RGB")).convert("L").point(lambda level: level > 24)
    left, top, right, bottom = changed.crop((0, 10, *replay.size)).getbbox()
    assert right - left > 0.7 * replay.width
    assert bottom - top < 0.2 * replay.height


def test_a_long_replay_keeps_its_first_and_last_scenes():
    kept = frames_of([str(number) for number in range(300)])
    assert (kept[0], kept[-1], len(set(kept))) == ("0", "299", 120)
    assert len(frames_of(["x" * 200_000] * 50)) == 20


def test_a_replay_drops_frames_to_stay_within_8_mib():
    gif = encode.gif(((noise(800, seed), ()) for seed in range(16)), 16)
    assert len(gif) <= 8 * 2**20
    assert 1 < Image.open(io.BytesIO(gif)).n_frames < 16


def test_a_cache_forgets_the_least_recently_used_when_its_bytes_run_out():
    painted = []

    @ImageCache(megabytes=1)
    def paint(name):
        painted.append(name)
        return Image.new("RGB", (320, 320))

    for name in "abacab":
        paint(name)
    assert painted == list("abcb")
