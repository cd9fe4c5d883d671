import io
import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat

from bot.engine.pictures import Circle, Hexes, HexMap, Line, Polygon, Scene, Sector, StarField, Table, Token
from bot.engine.plane import Point, hex_centre
from bot.render.canvas import Canvas
from bot.render.counters import counter, shield_ring
from bot.render.draw import draw
from bot.render.geometry import Box, between, step
from bot.render.maps.close_up import with_close_up
from bot.render.maps.hexes import outer_edges, paint_hexes
from bot.render.maps.key import letters
from bot.render.maps.labels import paint_labels, place_labels
from bot.render.maps.lines import route_lines
from bot.render.maps.units import arrange
from bot.render.maps.view import view_of
from bot.render.palette import BAD, BLACK, GOOD, WHITE, colour_of

TABLE, HEXES = Table(width=72, height=48, unit="MU"), HexMap(columns=42, rows=30)
KINDS = ["ship", "civilian", "base", "fighters", "seeker", "marker", "asteroid", "wreck", "star"]
INKS = [*range(6), "neutral", "hazard", "energy", "plasma", "stasis", "rock", "dust", "planet", "sun", "void"]

inks = st.sampled_from(INKS)
words = st.sampled_from(["", "Kestrel", "Громовержец", "W" * 90, "🚀", "a\nb"]) | st.text(max_size=20)
points = st.builds(Point, st.floats(-20, 90), st.floats(-40, 60)) | st.just(Point(20, 20))
tokens = st.builds(
    Token,
    at=points,
    ink=inks,
    kind=st.sampled_from(KINDS),
    heading=st.none() | st.floats(-360, 720),
    size=st.sampled_from(["small", "medium", "large"]),
    name=words,
    note=words,
    brief=words,
    number=st.none() | st.integers(1, 600),
    drift=st.none() | points,
    shields=st.lists(st.floats(0, 1), max_size=6),
    health=st.none() | st.floats(0, 1),
    halo=st.none() | inks,
    ghost=st.booleans(),
)
lines = st.builds(
    Line,
    points=st.lists(points, max_size=4),
    ink=inks,
    kind=st.sampled_from(["trail", "plot", "hit", "miss"]),
    label=words,
)
looks = {
    "ink": inks,
    "fill": st.sampled_from(["none", "faint", "solid"]),
    "label": words,
    "in_focus": st.booleans(),
}
lengths, angles = st.floats(0, 100), st.floats(0, 360)
areas = st.one_of(
    st.builds(Circle, centre=points, radius=lengths, **looks),
    st.builds(
        Sector, apex=points, radius=lengths, bearing=angles, width=angles, inner_radius=lengths, **looks
    ),
    st.builds(Polygon, corners=st.lists(points, max_size=5), **looks),
    st.builds(
        Hexes, hexes=st.lists(st.tuples(st.integers(-2, 45), st.integers(-2, 33)), max_size=7), **looks
    ),
)
scenes = st.builds(
    Scene,
    title=words,
    alt=st.just(""),
    ground=st.sampled_from([TABLE, HEXES, StarField()]),
    sides=st.lists(words, max_size=6),
    tokens=st.lists(tokens, min_size=3, max_size=25),
    lines=st.lists(lines, max_size=4),
    areas=st.lists(areas, max_size=3),
    whole=st.booleans(),
)


def scene(*tokens, ground=TABLE, **more):
    return Scene(title="Turn 1", alt="", ground=ground, sides=("Red", "Blue"), tokens=tokens, **more)


def ship(x, y, name="Kestrel", **more):
    return Token(**{"at": Point(x, y), "ink": 0, "name": name, "note": "speed 8"} | more)


def laid_out(scene):
    view = view_of([scene], 3)
    units = arrange(view, scene.tokens)
    return view, units, *place_labels(view, scene, units, route_lines(view, scene.lines, units), letters())


def said(labels, key):
    rows = [*(row for label in labels for row in label.rows), *(entry.row for entry in key)]
    return sorted(
        [*([words for words, _ in label.text] for label in labels), *([r.name, r.note] for r in rows)]
    )


def pixel(sprite, bearing, length):
    x, y = step((-sprite.left, -sprite.top), bearing, length)
    return sprite.image.crop((x, y, x + 1, y + 1)).getpixel((0, 0))[:3]


def opened(picture):
    return Image.open(io.BytesIO(draw(picture))).convert("RGB")


def assert_labels_are_clear(view, units, labels, key):
    tags = {entry.tag for entry in key}  # these lie on their units, if they must
    labels = [label for label in labels if not (label.text and label.text[0][0] in tags)]
    for label in labels:
        assert all(map(view.plot.holds, label.box.corners))
        assert not any(label.box.overlaps(unit.box) for unit in units)
    assert not any(one.box.overlaps(other.box) for one, other in combinations(labels, 2))


@given(scenes)
def test_labels_cover_no_label_no_token_and_none_of_the_frame(scene):
    assert_labels_are_clear(*laid_out(scene))


@given(st.lists(tokens, min_size=1, max_size=1))
def test_a_labels_ink_stays_in_its_box(tokens):
    view, _, labels, _ = laid_out(scene(tokens[0].model_copy(update={"name": tokens[0].name + "jÅ"})))
    canvas = Canvas.blank(420, view.scale, BLACK)
    paint_labels(canvas, [labels[0]._replace(leader=None)])
    left, top, right, bottom = (edge / view.scale for edge in canvas.image.getbbox())
    assert labels[0].box.grown(2).holds((left, top))
    assert labels[0].box.grown(2).holds((right, bottom))


@given(scenes)
def test_every_token_is_drawn_once_and_where_it_is(scene):
    view, stacks, _, _ = laid_out(scene)
    assert sum(len(stack.tokens) for stack in stacks) == len(scene.tokens)
    for stack in stacks:
        assert view.plot.holds(stack.centre)
        assert stack.centre == view.place(stack.token.at)
        assert all(math.dist(stack.centre, view.place(token.at)) < 8 for token in stack.tokens)


@settings(max_examples=30)
@given(scenes)
def test_any_scene_draws_within_400_kib_and_no_taller_than_3_to_2(scene):
    png = draw(scene)
    width, height = Image.open(io.BytesIO(png)).size
    assert len(png) <= 400 * 1024
    assert height <= 1.5 * width


def test_a_small_battle_shows_every_name_and_note():
    _, _, labels, _ = laid_out(scene(*(ship(20 + 30 * (n % 2), 18 + 2 * n, f"Ship {n}") for n in range(8))))
    assert sorted([words for words, _ in label.text] for label in labels) == [
        [f"Ship {n}", "speed 8"] for n in range(8)
    ]


@pytest.mark.parametrize("count", [25, 40, 90, 400])
def test_every_ships_course_and_speed_is_written_however_crowded_the_map(count):
    fleet = [
        ship(10 + n % 20, 10 + n // 20, f"S{n}", number=n, note=f"v{n}", brief=f"v{n}") for n in range(count)
    ]
    view, stacks, labels, key = laid_out(scene(*fleet))
    assert_labels_are_clear(view, stacks, labels, key)
    assert [words for words in said(labels, key) if len(words) == 2] == sorted(
        [s.name, s.brief] for s in fleet
    )
    width, height = opened(scene(*fleet)).size
    assert height <= 1.5 * width


@pytest.mark.parametrize("count", [2, 6, 200])
def test_ships_in_one_place_are_one_stack_that_lists_them_all(count):
    view, stacks, labels, key = laid_out(scene(*[ship(30, 20)] * count))
    assert [(stack.centre, len(stack.tokens)) for stack in stacks] == [(view.place((30, 20)), count)]
    assert said(labels, key).count(["Kestrel", "speed 8"]) == count


def test_a_knot_of_ships_is_named_in_a_close_up_and_the_rest_on_the_map():
    battle = scene(*(ship(10 + 2 * n, 10, f"S{n}") for n in range(5)), ship(70, 40, "Far"))
    view, stacks, _, _ = laid_out(battle)
    (far, far_view), (near, near_view) = with_close_up(battle, view, stacks)
    assert [token.name for token in far.tokens if token.name] == ["Far"]
    assert [token.name for token in near.tokens] == [f"S{n}" for n in range(5)]
    assert near_view.up > 2 * far_view.up


def test_a_salvo_in_a_ships_hex_is_one_row_of_its_callout():
    drones = [ship(9, 9, f"drone #{n}", kind="seeker", number=n, note="", ink=1) for n in (12, 13, 14)]
    _, stacks, labels, _ = laid_out(scene(*drones, ship(9, 9), ship(9, 9, "", note="", ghost=True)))
    assert [(stack.token.name, stack.is_pile) for stack in stacks] == [("Kestrel", False), ("", False)]
    assert [row.name for row in labels[0].rows] == ["Kestrel", "3× drone #12–14"]


def test_ships_in_neighbouring_hexes_are_not_stacked():
    ships = [ship(*hex_centre(*place), size="large") for place in ((15, 12), (16, 12), (15, 13), (30, 20))]
    assert len(laid_out(scene(*ships, ground=HEXES, whole=True))[1]) == 4


@pytest.mark.parametrize(("name", "shown"), [("大和", "#7"), ("大和 II", "#7 II"), ("Who?", "Who?")])
def test_a_name_that_the_font_cannot_draw_becomes_the_ships_number(name, shown):
    assert said(*laid_out(scene(ship(9, 9, name, number=7)))[2:]) == [[shown, "speed 8"]]


def test_the_shield_that_is_down_is_crossed_and_turns_with_the_ship():
    ring = shield_ring(60, 60, (1, 0, 1, 1, 1, 1))
    assert pixel(ring, 120, 61) == BAD
    assert [pixel(ring, 60 * n, 70) == GOOD for n in range(6)] == [n != 2 for n in range(6)]


def test_a_waves_label_is_pinned_to_its_own_ring():
    waves = [
        Circle(centre=Point(30, 20), radius=r, ink="energy", fill="none", label=str(r)) for r in (5, 6, 7)
    ]
    view, _, labels, _ = laid_out(scene(ship(22, 12, "", note=""), ship(38, 28, "", note=""), areas=waves))
    pins = {label.text[0][0]: math.dist(label.leader[0], view.place((30, 20))) / view.up for label in labels}
    assert pins == pytest.approx({"5": 5, "6": 6, "7": 7}, abs=0.05)


def test_ships_that_shoot_at_each_other_show_two_beams():
    ends = (Point(10, 20), Point(30, 20))
    duel = scene(lines=[Line(points=ends, ink=0, kind="hit"), Line(points=ends[::-1], ink=1, kind="hit")])
    out, back = route_lines(view_of([duel], 3), duel.lines, [])
    assert out.path[0][1] - back.path[0][1] > 4


def test_a_map_is_cropped_to_the_action_unless_whole():
    cropped, whole = (view_of([scene(ship(30, 20), ship(40, 24), whole=whole)], 3) for whole in (False, True))
    assert cropped.shown.width < 36
    assert all(map(whole.shown.holds, [(0, 0), (72, 48)]))


def test_an_area_in_focus_is_kept_in_the_frame():
    blast = Circle(centre=Point(60, 30), radius=6, ink="hazard", in_focus=True)
    assert view_of([scene(ship(10, 10), areas=[blast])], 3).shown.holds((66, 36))


def test_up_on_the_table_is_up_on_the_page_and_a_ship_is_drawn_where_it_is():
    battle = scene(ship(10, 10), ship(30, 30, ink=1))
    view, image = view_of([battle], 3), opened(battle)
    (left, low), (right, high) = view.place((10, 10)), view.place((30, 30))
    assert left < right
    assert high < low
    for ink, (x, y) in enumerate([(left, low), (right, high)]):
        assert image.getpixel((x * 3 - 3, y * 3 + 6)) == pytest.approx(colour_of(ink), abs=12)


@pytest.mark.parametrize("heading", [0, 90, 180, 270])
def test_the_white_bow_points_along_the_heading(heading):
    assert pixel(counter("ship", 1, 60, heading), heading, 32) == WHITE


@pytest.mark.parametrize("kind", ["ship", "civilian", "fighters"])
def test_sides_differ_by_shape(kind):
    assert len({counter(kind, ink, 30).image.getchannel(3).tobytes() for ink in range(6)}) == 6


def test_kinds_halos_and_ghosts_all_differ():
    images = [counter(kind, 0, 30) for kind in KINDS]
    images += [counter("ship", 0, 30, halo=0), counter("ship", 0, 30, ghost=True)]
    assert len({sprite.image.tobytes() for sprite in images}) == len(images)


@pytest.mark.parametrize("span", [3, 14, 23, 41])
def test_tinted_hexes_meet_without_seam_or_overlap_and_lie_on_their_centres(span):
    view = view_of([scene(ship(*hex_centre(1, 1)), ship(*hex_centre(span, 9)), ground=HEXES)], 3)
    canvas = Canvas.blank(420, 3, BLACK)
    paint_hexes(canvas, view, {(c, r): (False,) * 6 for c in range(1, 6) for r in range(1, 6)}, WHITE, 0.4, 1)
    corners = [3 * axis for place in ((1, 1), (5, 5)) for axis in view.place(hex_centre(*place))]
    left, top, right, bottom = canvas.image.getbbox()
    assert [colour for _, colour in canvas.image.crop(corners).getcolors()] == [(102, 102, 102)]
    assert (left + right) / 2 == pytest.approx((corners[0] + corners[2]) / 2, abs=1)
    assert (top, bottom) == pytest.approx((corners[1] - 1.5 * view.up, corners[3] + 3 * view.up), abs=1)


@pytest.mark.parametrize("column", [14, 15])
def test_a_region_has_no_edge_between_neighbours(column):
    centre = hex_centre(column, 12)
    disc = [(c, r) for c in range(30) for r in range(30) if hex_centre(c, r).range_to(centre) <= 1]
    edges = outer_edges(disc)
    assert not any(edges[column, 12])
    assert sum(map(sum, edges.values())) == 18


@given(st.tuples(st.floats(10, 390), st.floats(10, 390)), st.tuples(st.floats(10, 390), st.floats(10, 390)))
def test_a_straight_line_is_unbroken_and_within_a_pixel_of_true(start, end):
    canvas = Canvas.blank(400, 3, BLACK)
    canvas.line([start, end], 1.2, WHITE)
    along = (between(start, end, part / 200) for part in range(201))
    assert all(canvas.image.getpixel((int(3 * x), int(3 * y)))[0] > 60 for x, y in along)


@pytest.mark.parametrize("size", [(9, 9), (120, 14), (300, 2), (90, 60)])
def test_a_rounded_box_lacks_only_its_corners(size):
    canvas = Canvas.blank(100, 3, BLACK)
    canvas.rounded(Box(10, 10, 10 + size[0], 10 + size[1]), 1, WHITE)
    assert canvas.image.getbbox() == (30, 30, 30 + 3 * size[0], 30 + 3 * size[1])
    assert 0 < 9 * size[0] * size[1] - ImageStat.Stat(canvas.image).sum[0] / 255 < 12


@pytest.mark.parametrize("ink", [*range(12), *INKS[6:]])
def test_the_smallest_token_keeps_its_colour_among_many_others(ink):
    others = [ship(5 * n, 40, "", note="", ink=n) for n in range(12)]
    battle = scene(ship(30, 10, "", note="", ink=ink, kind="seeker"), *others, whole=True)
    x, y = view_of([battle], 4).place((30, 10))
    assert opened(battle).getpixel((x * 4, y * 4 + 4)) == pytest.approx(colour_of(ink), abs=12)


def test_fixed_terrain_looks_as_it_would_if_it_were_drawn_each_time():
    zone = Hexes(hexes=[(9, 9), (9, 10)], ink="hazard", label="Heat")
    loose, fixed = (scene(ground=HEXES, areas=[zone.model_copy(update={"fixed": f})]) for f in (False, True))
    assert draw(loose) == draw(fixed) != draw(scene(ground=HEXES))


def test_a_map_leaves_nothing_behind_on_the_next():
    before = opened(scene(ship(9, 9), whole=True))
    draw(scene(ship(40, 30), whole=True, areas=[Circle(centre=Point(9, 9), radius=9, ink="hazard")]))
    assert ImageChops.difference(before, opened(scene(ship(9, 9), whole=True))).getbbox() is None


@pytest.mark.parametrize(
    "odd",
    [
        scene(),
        scene(ground=HEXES),
        scene(ship(-500, 9000), ship(5, 5)),
        scene(ship(1e7, -1e7), ship(5, -5), ground=HEXES),
        scene(ground=HexMap(columns=1, rows=1)),
        scene(ground=HexMap(columns=99, rows=99)),
        scene(ground=Table(width=1000, height=1, unit="″")),
        scene(ship(5, 5), areas=[Circle(centre=Point(5, 5010), radius=5000, ink="planet", fill="solid")]),
        scene(ship(5, 5), areas=[Circle(centre=Point(5, 5), radius=1e5, ink="dust")]),
        scene(
            whole=True, lines=[Line(points=[Point(5, 5), Point(1e9, 1e9)], ink=0, kind="hit", label="far")]
        ),
    ],
)
def test_odd_scenes_still_make_a_map(odd):
    image = opened(odd)
    assert image.width >= 1200
    assert 0.6 < image.height / image.width < 1.2
