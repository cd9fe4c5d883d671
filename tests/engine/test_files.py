import json
import re
from typing import Literal

import pytest
from pydantic import BaseModel, Field

from bot.engine.files import FORMATS, FileModel, read_document, shipped, validated
from bot.engine.refusals import Refusal
from bot.engine.ruleset import Rules
from bot.engine.scenarios import Options
from bot.games.registry import read_scenario, ruleset_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_editors_save_it(encoding):
    assert read_document("a.JSON", '{"name": "Ö"}\r\n'.encode(encoding)) == {"name": "Ö"}


def test_toml_is_read_with_a_byte_order_mark():
    assert read_document("a.TOML", 'name = "Ö"\r\n'.encode("utf-8-sig")) == {"name": "Ö"}


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.json", b"", "is empty"),
        ("a.json", b'{"a": 1\n"b": 2}', "line 2"),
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


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.toml", 'name\u00a0=\u00a0"Kra’Vak"\n\u00a0\u00a0turn = -1'),
        ("a.toml", "name = “Kra’Vak”\nturn = −1"),
        ("a.toml", 'name = "Kra’Vak”  # it’s “ours\nturn = –1\u200b'),
        ("a.toml", "name = ‘Kra’Vak’\rturn = -1"),
        ("a.toml.txt", 'name = "Kra’Vak"\nturn = -1'),
        ("a.toml", '```toml\nname = "Kra’Vak"\nturn = -1\n```\n'),
        ("a.toml", '{"name": "Kra’Vak", "turn": -1}'),
        ("a.json", "{“name”:\u00a0“Kra’Vak”, “turn”: −1}"),
        ("a.json", '// mine\n{"name": "Kra’Vak",\n"turn": -1, // slow\n}'),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_is_read_as_word_processors_and_chats_leave_it(name, text, encoding):
    assert read_document(name, text.encode(encoding)) == {"name": "Kra’Vak", "turn": -1}


def test_text_inside_straight_quotes_is_left_as_it_is():
    words = "the “Hood”\u00a0– ‘a’ // b,] # c"
    toml = f'a = "{words}"\nb = \'{words}\'\nc = """\n{words}\n"x" """'
    assert read_document("a.toml", toml.encode()) == {"a": words, "b": words, "c": f'{words}\n"x" '}
    assert read_document("a.json", json.dumps({"a": words}, ensure_ascii=False).encode()) == {"a": words}


@pytest.mark.parametrize(
    ("name", "data", "place"),
    [
        ("a.toml", b"mass = 4\nname = Hood", "line 2, “name = Hood”"),
        ("a.toml", b"mass = 4\n\nmass = 5\n", "line 3, “mass = 5”. That field or heading is given twice"),
        ("a.toml", b"mass = 4\nguns = [1,\n", "line 2"),
        ("a.toml", b'mass = 4\nname = "\xe9"', "line 2"),
        ("a.json", b'{\n"mass": four}', "line 2"),
        ("a.csv", b"name,mass\nHood,4", "line 1"),
        ("a.json", b"[1, 2]", "no ships"),
    ],
)
def test_a_refusal_gives_the_line_and_the_formats(name, data, place):
    with pytest.raises(Refusal) as refusal:
        read_document(name, data)
    assert place in str(refusal.value)
    assert str(refusal.value).endswith(FORMATS)
    assert not re.search("Expect|Invalid|Cannot|column|char ", str(refusal.value))


def test_a_field_with_two_values_is_refused():
    with pytest.raises(Refusal, match="`mass` is given twice"):
        read_document("a.json", b'{"mass": 4, "mass": 5}')
    with pytest.raises(Refusal, match="`hit_points` is given twice"):
        validated(Gun, {"hit_points": 4, "Hit Points": 5}, "Hood")


@pytest.mark.parametrize(
    "document",
    [
        {"name": "app", "version": "1.0", "dependencies": {}},
        {"ships": [{"name": "Hood", "faction": "Crown", "shields": [30, 24]}]},
        {"name": "Hood", "bpv": 125, "size_class": 3},
    ],
)
@pytest.mark.parametrize("read", [read_scenario, lambda file: ruleset_of(file).read_designs(file)])
def test_another_programs_file_is_told_the_formats_and_asked_for_no_fields(document, read):
    with pytest.raises(Refusal, match="not in a format that I read") as refusal:
        read(document)
    assert FORMATS in str(refusal.value)
    assert not re.search("missing|`mass`|`thrust`", str(refusal.value))


class Hull(FileModel):
    guns: tuple[Gun, ...] = Field((), min_length=1, max_length=2)
    mass: int = Field(1, ge=1)
    grade: Literal["A", "B"] = "A"
    armour: int | list[int] = 0
    ftl: bool = False


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"guns": {"a": 1}}, f"`guns`: it must be a list, in square brackets. {FORMATS}"),
        ({"guns": [3]}, f"`guns[1]`: it must be a group of named fields, not “3”. {FORMATS}"),
        ({"guns": [{}]}, "`guns[1].hit_points`: it is missing."),
        ({"guns": []}, "`guns`: it needs at least 1."),
        ({"mass": 0}, "`mass`: it must be at least 1, not “0”."),
        ({"mass": 1.5}, "`mass`: it must be a whole number, not “1.5”."),
        ({"Mass": True}, "`mass` must be a number, not “true”."),
        ({"guns": [{"hit_points": True}]}, "`guns[1]`: `hit_points` must be a number, not “true”."),
        ({"mas": 1}, "`mas`: there is no such field (did you mean `mass`?)."),
        ({"grade": "*C*"}, r"`grade`: it must be `A` or `B`, not “\*C\*”."),
        ({"armour": "thick"}, f"`armour`: it must be a whole number, not “thick”. {FORMATS}"),
        ({"ftl": "maybe"}, "`ftl`: it must be true or false, not “maybe”."),
    ],
)
def test_a_bad_field_is_refused_in_our_own_words(fields, why):
    with pytest.raises(Refusal) as refusal:
        validated(Hull, fields, "Hood")
    assert str(refusal.value) == f"Hood: {why}"


def test_a_keyword_may_have_spaces_around_it():
    shipped_as = dict(shipped("scenarios"))
    assert read_scenario(shipped_as["slingshot"] | {"options": {"vector": " FB1 "}}).options.vector == "fb1"
    shipped_as["sfb-duel"]["sides"][0]["forces"][0]["speed"] = "Max "
    assert read_scenario(shipped_as["sfb-duel"]).sides[0].forces[0].speed == 31


def test_a_misspelt_design_in_a_scenario_gets_a_suggestion():
    duel = dict(shipped("scenarios"))["sfb-duel"]
    duel["sides"][0]["forces"][0]["ships"] = [{"design": "Embre"}]
    with pytest.raises(Refusal, match=r"Did you mean Ember\?$"):
        read_scenario(duel)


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
