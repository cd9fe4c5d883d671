import pytest
from pydantic import BaseModel

from bot.engine.files import FileModel, read_document, validated
from bot.engine.refusals import Refusal
from bot.engine.ruleset import Rules
from bot.engine.scenarios import Options


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_editors_save_it(encoding):
    assert read_document("a.JSON", '{"name": "Ö"}\r\n'.encode(encoding)) == {"name": "Ö"}


def test_toml_is_read_with_a_byte_order_mark():
    assert read_document("a.TOML", 'name = "Ö"\r\n'.encode("utf-8-sig")) == {"name": "Ö"}


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.json", b"", "not valid JSON"),
        ("a.json", b'{"a": 1,\n}', "line"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.json", b" " * (2 * 1024 * 1024 + 1), "2 MB"),
        ("a.json", b"9" * 5000, "not valid JSON"),
        ("a.toml", b"name = \xe9", "UTF-8"),
        ("a.toml", b"name", "not valid TOML"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_is_refused_with_the_cause(name, data, cause):
    with pytest.raises(Refusal, match=cause):
        read_document(name, data)


class Gun(FileModel):
    hit_points: int


class Boat(FileModel):
    guns: list[Gun]


def test_keys_may_be_in_any_case():
    assert validated(Boat, {"Guns": [{"Hit-Points": 2}]}, "Hood").guns == [Gun(hit_points=2)]


def test_a_refusal_names_the_subject_and_the_field():
    with pytest.raises(Refusal, match=r"Hood: `guns\[2\].hit_points`"):
        validated(Boat, {"guns": [{"hit_points": 1}, {"hit_points": "many"}]}, "Hood")


class HouseRules(Options):
    points: int = 0
    core_systems: bool = False


@pytest.mark.parametrize(
    "typed",
    ["points=1500, core-systems", "Points = 1500; Core Systems = yes", "core_systems=on points=1500,"],
)
def test_options_are_read_as_typed(typed):
    assert HouseRules().changed(typed) == HouseRules(points=1500, core_systems=True)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("pionts=1", "Did you mean points"), ("points=lots", "`points`"), ("points", "`points`")],
)
def test_a_bad_option_is_named(typed, cause):
    with pytest.raises(Refusal, match=cause):
        HouseRules().changed(typed)


class Third(BaseModel):
    hull: int


class Upgraded(Rules):
    state_type = Third
    upgrades = (
        lambda data: data.update(boxes=data.pop("hp")),
        lambda data: data.update(hull=data.pop("boxes")),
    )
    act = hide = turn = status = names = None


def test_an_older_state_is_upgraded_step_by_step():
    stored = {1: '{"hp": 4}', 2: '{"boxes": 4}', 3: '{"hull": 4}'}
    assert [Upgraded().load(text, version) for version, text in stored.items()] == [Third(hull=4)] * 3


def test_a_newer_state_is_refused():
    with pytest.raises(Refusal, match="newer release"):
        Upgraded().load("{}", 4)
