import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from bot.engine.pictures import Bar, Chart, Section, Sheet, System, Track
from bot.render.chart import paint_chart, percent
from bot.render.draw import draw
from bot.render.lettering import Style, legible
from bot.render.palette import WARNING, colour_of
from bot.render.sheets.sheet import paint_sheet
from bot.render.sheets.tracks import INTACT, tally

words = st.sampled_from(["", "Beam 2", "Ωμέγα", "W" * 200, "漢字", "12"]) | st.text(max_size=12)
tracks = st.builds(
    Track,
    label=words,
    boxes=st.integers(0, 70),
    lost=st.integers(0, 80),
    marks=st.dictionaries(st.integers(0, 9), words, max_size=2),
)
systems = st.builds(
    System,
    name=words,
    note=words,
    state=st.sampled_from(["working", "damaged", "lost", "spent"]),
    arcs=st.lists(st.tuples(st.floats(-180, 360), st.floats(-180, 360)), max_size=3),
)
sections = st.builds(
    Section,
    heading=words,
    tracks=st.lists(tracks, max_size=9),
    systems=st.lists(systems, max_size=5),
    rows=st.lists(st.lists(words, max_size=6), max_size=3),
)
bars = st.builds(Bar, label=words, chance=st.floats(0, 1), marked=st.booleans())


def sheet(shields=(), title="Resolute", **section):
    sections = [Section(heading="Hull", **section)]
    return Sheet(title=title, subtitle="", alt="", ink=0, sections=sections, shields=shields)


def pixels_of(colour, canvas):
    return {found: count for count, found in canvas.image.getcolors(2**20)}.get(colour, 0)


@settings(max_examples=25)
@given(words, st.lists(sections, max_size=2), st.lists(tracks, max_size=6))
def test_any_sheet_draws_within_400_kib_and_no_taller_than_3_to_2(title, sections, shields):
    picture = Sheet(title=title, subtitle=title, alt="", ink=1, sections=sections, shields=shields)
    png = draw(picture)
    width, height = Image.open(io.BytesIO(png)).size
    assert len(png) <= 400 * 1024
    assert height <= 1.5 * width


@settings(max_examples=25)
@given(words, st.lists(bars, max_size=5), st.integers(1, 30))
def test_any_chart_fits_a_phone_screen(title, bars, repeats):
    image = Image.open(io.BytesIO(draw(Chart(title=title, alt="", bars=bars * repeats))))
    assert image.height <= image.width


@pytest.mark.parametrize(("boxes", "lost"), [(10, 0), (10, 7), (10, 10), (300, 41)])
def test_a_track_shows_as_many_whole_boxes_as_are_left(boxes, lost):
    def whole_boxes(lost):
        return pixels_of(INTACT, paint_sheet(sheet(tracks=[Track(label="", boxes=boxes, lost=lost)]), 3))

    assert whole_boxes(lost) / whole_boxes(0) * boxes == pytest.approx(boxes - lost, abs=0.4)


def test_a_tally_never_goes_below_nothing():
    assert tally(Track(label="Hull", boxes=8, lost=11))[0] == "0/8"


def test_the_second_shield_is_on_the_starboard_bow():
    shields = [Track(label="", boxes=20, lost=0 if index == 1 else 20) for index in range(6)]
    image = paint_sheet(sheet(shields), 1).image
    lit = [
        (x, y)
        for x in range(400)
        for y in range(image.height)
        if image.getpixel((x, y)) == colour_of("energy")
    ]
    assert min(x for x, _ in lit) > 215
    ship = [y for y in range(50, image.height - 30) if image.getpixel((198, y)) == colour_of(0)]
    assert max(y for _, y in lit) < max(ship)


def test_a_dreadnought_is_no_taller_than_3_to_2():
    hull = [Track(label=f"Row {row}", boxes=75) for row in range(4)]
    guns = [System(name="Beam 3", note=f"#{number}", arcs=[(-30, 30)]) for number in range(80)]
    image = Image.open(io.BytesIO(draw(sheet(tracks=hull, systems=guns))))
    assert image.height <= 1.5 * image.width


def test_an_endless_sheet_is_cut_short():
    assert paint_sheet(sheet(rows=[("Kestrel", "won")] * 2000), 3).image.height <= 3300


@pytest.mark.parametrize("count", [2, 60])
def test_bars_are_as_long_as_their_chances(count):
    bars = [Bar(label="", chance=0.6), *[Bar(label="", chance=0)] * (count - 2)]
    canvas = paint_chart(Chart(title="", alt="", bars=[*bars, Bar(label="", chance=0.3, marked=True)]), 3)
    assert pixels_of(WARNING, canvas) / pixels_of(colour_of(1), canvas) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (1e-9, "<0.1%"), (1 / 6, "16.7%"), (0.5, "50%"), (0.99999, ">99.9%"), (1, "100%")],
)
def test_percentages_never_call_the_unlikely_impossible(chance, shown):
    assert percent(chance) == shown


@pytest.mark.parametrize("name", ["Łódź Şafak Việt", "Αθηνά ΐ", "Їжак Ёрш Ђорђе", "1½ × 12″ – 30°"])
def test_the_font_covers_latin_greek_and_cyrillic(name):
    assert legible(name) == name


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Wasp 🚀", "Wasp"), ("🚀", "?"), ("大和 II", "?? II"), ("𝐁𝐨𝐥𝐝", "Bold"), ("a\n\u202eb\x00", "a b")],
)
def test_what_the_font_lacks_is_replaced(name, shown):
    assert legible(name) == shown


@given(st.text(max_size=80), st.floats(30, 200))
def test_fitted_and_wrapped_text_stays_within_its_room(text, room):
    style = Style(12)
    assert all(
        style.width(line) <= room + 0.1 for line in [style.fit(text, room), *style.wrap(text, room, 3)]
    )
