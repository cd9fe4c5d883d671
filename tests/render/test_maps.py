import io
import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from bot.engine.pictures import Circle, Hexes, HexMap, Line, Polygon, Scene, Sector, Table, Token
from bot.engine.plane import Point, hex_centre
from bot.render.canvas import Canvas
from bot.render.counters import counter
from bot.render.draw import draw
from bot.render.maps.hexes import outer_edges, paint_hexes
from bot.render.maps.labels import paint_labels, place_labels
from bot.render.maps.lines import route_lines
from bot.render.maps.units import arrange
from bot.render.maps.view import view_of
from bot.render.palette import BLACK, WHITE, colour_of

TABLE, HEXES = Table(width=72, height=48, unit="MU"), HexMap(columns=42, rows=30)
KINDS = ["ship", "civilian", "base", "fighters", "seeker", "marker", "asteroid", "wreck"]
INKS = [*range(6), "neutral", "hazard", "energy", "plasma", "stasis", "rock", "dust", "planet", "void"]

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
    ground=st.sampled_from([TABLE, HEXES]),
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
    return view, units, place_labels(view, scene, units, route_lines(view, scene.lines, units))


def opened(picture):
    return Image.open(io.BytesIO(draw(picture))).convert("RGB")


def assert_labels_are_clear(view, units, labels):
    for label in labels:
        assert all(map(view.plot.holds, label.box.corners))
        assert not any(label.box.overlaps(unit.box) for unit in units)
    assert not any(one.box.overlaps(other.box) for one, other in combinations(labels, 2))


@given(scenes)
def test_labels_cover_no_label_no_token_and_none_of_the_frame(scene):
    assert_labels_are_clear(*laid_out(scene))


@given(st.lists(tokens, min_size=1, max_size=1))
def test_a_labels_ink_stays_in_its_box(tokens):
    view, _, labels = laid_out(scene(tokens[0].model_copy(update={"name": tokens[0].name + "jÅ"})))
    canvas = Canvas.blank(420, view.scale, BLACK)
    paint_labels(canvas, [labels[0]._replace(leader=None)])
    left, top, right, bottom = (edge / view.scale for edge in canvas.image.getbbox())
    assert labels[0].box.grown(2).holds((left, top))
    assert labels[0].box.grown(2).holds((right, bottom))


@given(scenes)
def test_every_token_is_in_the_plot_and_none_hides_another(scene):
    view, units, _ = laid_out(scene)
    assert all(view.plot.holds(unit.place) and view.plot.holds(unit.centre) for unit in units)
    for one, other in combinations([unit for unit in units if not unit.token.ghost], 2):
        assert math.dist(one.centre, other.centre) >= 0.6 * (one.radius + other.radius)


@settings(max_examples=30)
@given(scenes)
def test_any_scene_draws_within_400_kib(scene):
    assert len(draw(scene)) <= 400 * 1024


def test_a_small_battle_shows_every_name_and_note():
    _, _, labels = laid_out(scene(*(ship(20 + 30 * (n % 2), 18 + 2 * n, f"Ship {n}") for n in range(8))))
    assert sorted([words for words, _ in label.text] for label in labels) == [
        [f"Ship {n}", "speed 8"] for n in range(8)
    ]


def test_a_crowd_loses_notes_and_then_names_rather_than_overlap():
    view, units, labels = laid_out(
        scene(*(ship(10 + n % 20 * 2, 10 + n // 20 * 2, f"S{n}") for n in range(200)))
    )
    assert_labels_are_clear(view, units, labels)
    assert 20 < len(labels) < 200
    assert {len(label.text) for label in labels} == {1}


@pytest.mark.parametrize("count", [2, 6, 200])
def test_a_stack_is_fanned_out_round_its_true_place(count):
    view, units, _ = laid_out(scene(*[ship(30, 20)] * count))
    assert {unit.place for unit in units} == {view.place((30, 20))}
    assert len({unit.centre for unit in units} - {view.place((30, 20))}) == count


def test_a_ship_keeps_its_place_before_a_seeker_or_its_own_ghost():
    _, units, _ = laid_out(scene(ship(9, 9, kind="seeker"), ship(9, 9, ghost=True), ship(9, 9)))
    assert [unit.token.kind for unit in units if unit.centre != unit.place] == ["seeker"]


def test_a_fanned_stack_does_not_push_a_neighbour_from_its_place():
    _, units, _ = laid_out(scene(*[ship(20, 20)] * 4, ship(21.5, 20, "Neighbour")))
    assert [unit.token.name for unit in units if unit.centre == unit.place] == ["Neighbour"]


def test_ships_in_neighbouring_hexes_stay_in_them():
    ships = [ship(*hex_centre(*place), size="large") for place in ((15, 12), (16, 12), (15, 13), (30, 20))]
    _, units, _ = laid_out(scene(*ships, ground=HEXES, whole=True))
    assert all(unit.centre == unit.place for unit in units)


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


@pytest.mark.parametrize(("heading", "bow"), [(0, (0, -1)), (90, (1, 0)), (180, (0, 1)), (270, (-1, 0))])
def test_the_white_bow_points_along_the_heading(heading, bow):
    image = counter("ship", 1, 60, heading)
    assert image.getpixel([image.width // 2 + 32 * way for way in bow])[:3] == WHITE


@pytest.mark.parametrize("kind", ["ship", "civilian", "fighters"])
def test_sides_differ_by_shape(kind):
    assert len({counter(kind, ink, 30).getchannel("A").tobytes() for ink in range(6)}) == 6


def test_kinds_halos_and_ghosts_all_differ():
    images = [counter(kind, 0, 30) for kind in KINDS]
    images += [counter("ship", 0, 30, halo=0), counter("ship", 0, 30, ghost=True)]
    assert len({image.tobytes() for image in images}) == len(images)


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
