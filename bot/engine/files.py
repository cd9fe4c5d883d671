"""Reading TOML and JSON documents, ours and the players', with refusals that name the field."""

import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from importlib import resources
from types import UnionType
from typing import Annotated, Any, ClassVar, TypeVar, Union, get_args, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import ErrorDetails
from rapidfuzz import fuzz, process

from bot.engine.refusals import Refusal, Unreadable
from bot.engine.text import LONGEST_NAME, checked_name, clip, fold, listing, plain, quote

LARGEST_FILE = 2 * 1024 * 1024
MOST_SHIPS = 200
# What a file costs to read depends on these far more than on its length.
MOST_PARTS = {"TOML": 25_000, "JSON": 100_000}  # lists, groups of fields and, in TOML, dots
MOST_FAULTS = 40  # in one list
MOST_FIELDS = 200  # in one group

FORMATS = (
    'I read our own ship and scenario files, in TOML or JSON, each naming its game as in `game = "starfleet"`; '
    "the Full Thrust Ship Builder's JSON; and what `/game export` gives."
)

M = TypeVar("M", bound=BaseModel)


def _name(text: str) -> str:
    try:
        return checked_name(text)
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None


Name = Annotated[str, AfterValidator(_name)]


def field_name(typed: str) -> str:
    return fold(typed).replace("-", "_").replace(" ", "_")


def field_of(data: Any, name: str) -> Any:
    """A field of something that has not been validated yet, or None."""
    fields = data.items() if isinstance(data, dict) else ()
    return next((value for key, value in fields if field_name(key) == name), None)


def name_in(data: Any, otherwise: str, longest: int = LONGEST_NAME) -> str:
    """What to call it in a refusal."""
    name = field_of(data, "name")
    return clip(" ".join(name.split()), longest) if isinstance(name, str) and name.strip() else otherwise


def _given_once(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) is not value and fields[key] != value:
            raise Unreadable(f"{_code(key)} is given twice, with different values. Keep one.")
    return fields


def _code(text: str) -> str:
    shown = " ".join(text.replace("`", "'").split())
    return f"`{clip(shown, 80) or ' '}`"


def _is_a_number(kind: Any) -> bool:
    if get_origin(kind) in (Annotated, Union, UnionType):
        return any(map(_is_a_number, get_args(kind)))
    return kind is int or kind is float


class FileModel(BaseModel):
    """Part of a document that people write. Keys may be in any case; an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    # Numbers that may be given as `true`. Any other refuses it: `charge = true` does not mean 1.
    TRUE_IS_ONE: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="before")
    @classmethod
    def _read_fields(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        fields = cls.model_fields
        if not data.keys() <= fields.keys():
            if len(data) > MOST_FIELDS:
                raise ValueError(f"it has {len(data):,} fields, far more than any part of our files")
            try:
                data = _given_once((field_name(key), value) for key, value in data.items())
            except Refusal as refusal:
                raise ValueError(str(refusal)) from None
        for key, value in data.items():
            if (
                value is True
                and key in fields
                and key not in cls.TRUE_IS_ONE
                and _is_a_number(fields[key].annotation)
            ):
                raise ValueError(f"`{key}` must be a number, not “true”")
        return data


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"That file is too large: the limit is {LARGEST_FILE // 1024**2} MB. Split it.")


# Strings and comments are matched so that they are left alone. No match backtracks, so the time is linear.
_TOML_PARTS = re.compile(
    r"""(?P<kept>\#.*|"{3}(?s:\\.|(?!"{3}).)*+"*|'{3}(?s:(?!'{3}).)*+'*|"(?:\\.|[^"\\\n])*+"|'[^'\n]*+')
    | (?:(?m:^)|(?<=[{,]))[ \t]*+(?P<spaced>[\w-]++(?:[ \t]++[\w-]++)++)(?=[ \t]*+=)
    | ["“”„«](?P<double>(?:\\.|[^"“”»\\\n])*+)(?P<closed>["“”»])?
    | ['‘’‚](?P<single>(?:[^'‘’\n]|[‘’](?=\w))*+)(?P<ended>['‘’])?
    | [^\x00-\x7f]""",
    re.VERBOSE,
)
_JSON_PARTS = re.compile(
    r"""(?P<kept>"(?:\\.|[^"\\\n])*+")
    | ["“”„«](?P<double>(?:\\.|[^"“”»\\\n])*+)(?P<closed>["“”»])?
    | (?P<dropped>//.*|,(?=(?:\s|//.*+)*+[]}]))
    | [^\x00-\x7f]""",
    re.VERBOSE,
)
# As the parsers see them, with TOML's comments. One that is never closed runs to the end of its line.
_STRINGS = {
    "TOML": re.compile(
        r"""\#.*|"{3}(?s:\\.|(?!"{3}).)*+"{0,5}|'{3}(?s:(?!'{3}).)*+'{0,5}|"(?:\\.|[^"\\\n])*+"?|'[^'\n]*+'?"""
    ),
    "JSON": re.compile(r'"(?:\\.|[^"\\\n])*+"?'),
}
_LONG_KEY = re.compile(r"\.(?:[ \t]*+[\w-]++[ \t]*+\.){8}")
_CODE_BLOCK = re.compile(r"(?s)(\s*+)```\w*+(.*)```")
_BEGINS_AS_JSON = re.compile(r"\s*+(?://|\{|\[[\s\[]*+\{)")
_HAS_TOML_FIELD = re.compile(r"(?m)^[^\S\n]*+[\w-]++[^\S\n]*+=")
_HOW_TO_WRITE = {
    "TOML": 'Write one field a line, as in `name = "Hood"`, `cost = 1.5` or `ftl = true`, and close every bracket.',
    "JSON": "Look there, and just before, for a missing comma, bracket or double quote.",
}


def read_document(
    filename: str,
    data: bytes,
    check: Callable[[int], None] = check_size,
    most: Mapping[str, int] = MOST_PARTS,
) -> Any:
    """TOML or JSON, whichever it looks like, forgiving what word processors and web pages do to them."""
    check(len(data))
    document = _parsed(filename, _text(filename, data), most)
    if not document or not all(
        isinstance(item, dict) for item in (document if isinstance(document, list) else [document])
    ):
        raise Unreadable(f"{quote(filename)} holds no ships and no scenario. {FORMATS}")
    return document


def _text(filename: str, data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(
            f"{quote(filename)} is not UTF-8 text, at line {line}. If it is text, save it as UTF-8. {FORMATS}"
        ) from None
    text = re.sub(r"\r\n?", "\n", text)
    if fenced := _CODE_BLOCK.fullmatch(text.rstrip()):  # copied from a chat message
        text = fenced[1] + fenced[2]
    if not text.strip():
        raise Unreadable(f"{quote(filename)} is empty. {FORMATS}")
    return text


def _parsed(filename: str, text: str, most: Mapping[str, int]) -> Any:
    is_toml = filename.lower().endswith(".toml") or _HAS_TOML_FIELD.search(text)
    form = "TOML" if is_toml and not _BEGINS_AS_JSON.match(text) else "JSON"

    def parse(text: str) -> Any:
        _check_shape(filename, form, text, most[form])
        return tomllib.loads(text) if form == "TOML" else json.loads(text, object_pairs_hook=_given_once)

    try:
        if form == "JSON":
            with suppress(
                ValueError
            ):  # Most is written by programs, and straightening costs more than parsing.
                return parse(text)
        return parse((_TOML_PARTS if form == "TOML" else _JSON_PARTS).sub(_straightened, text))
    except RecursionError:
        raise Unreadable(
            f"{quote(filename)} is nested too deeply to be one of our files. {FORMATS}"
        ) from None
    except ValueError as error:
        raise Unreadable(
            f"{quote(filename)} is not valid {form}{_where(text, form, error)} {FORMATS}"
        ) from None


def _check_shape(filename: str, form: str, text: str, most: int) -> None:
    """Before parsing, whose time and memory grow with the square of a dotted key's length."""
    bare = _STRINGS[form].sub("s", text)
    if form == "TOML" and _LONG_KEY.search(bare):
        raise Unreadable(f"{quote(filename)} is nested too deeply to be one of our files. {FORMATS}")
    if sum(map(bare.count, "[{." if form == "TOML" else "[{")) > most:
        raise Refusal(
            f"{quote(filename)} has too many lists and groups of fields: the limit is {most:,}. Split it."
        )


def _straightened(part: re.Match[str]) -> str:
    found = part.groupdict()
    if found.get("dropped"):
        return ""
    if found.get("spaced"):  # a key of several words, which TOML wants in quotes
        return f'"{found["spaced"]}"'
    if found["closed"]:
        return f'"{found["double"]}"'
    if found.get("ended") and '"' not in found["single"]:
        return f'"{found["single"]}"'
    return plain(part[0]) if part[0] in "‐‑‒–—−\ufeff\u200b" or part[0].isspace() else part[0]


def _where(text: str, form: str, error: ValueError) -> str:
    if not (found := re.search(r"line (\d+),? column (\d+)|end of document", str(error))):
        return ": it holds a number that is far too long."
    lines = text.rstrip().split("\n")
    line = min(int(found[1] or len(lines)), len(lines))
    shown = lines[line - 1][max(0, int(found[2] or 0) - 50) :].strip()
    twice = re.match("Cannot (overwrite|declare|mutate|redefine)|Duplicate", str(error))
    advice = "That field or heading is given twice: keep one." if twice else _HOW_TO_WRITE[form]
    return f" at line {line}" + (f", {quote(shown)}" if shown else "") + f". {advice}"


def validated(model: type[M], data: Any, subject: str) -> M:
    """`data` as a `model`. `subject` is Markdown that says what was being read, such as a ship's name."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise Unreadable(f"{subject}: {_worded(model, data, error.errors())}") from None


def faults_in(model: type[BaseModel], data: Any, faults: list[ErrorDetails], subject: str) -> list[str]:
    """A sentence for each, for a reader that has more to add. Another program's format is refused."""
    if foreign := _foreign(model, data, faults):
        raise Unreadable(f"{subject}: {foreign}")
    said = _said(model, data, faults, MOST_FAULTS)
    return [_ended(f"{_code(path)}: {why}" if path else why) for path, why in said.items()]


def _ended(text: str) -> str:
    return text if text.endswith("?") else f"{text}."


def _foreign(model: type[BaseModel], data: Any, faults: list[ErrorDetails]) -> str:
    missing = any(fault["type"] == "missing" and len(fault["loc"]) == 1 for fault in faults)
    if not (missing and isinstance(data, dict) and _is_foreign(model, data)):
        return ""
    has = f"It has {listing(map(_code, map(str, data)), most=4)}. " if data else ""
    return f"this is not in a format that I read here. {has}{FORMATS}"


def _said(model: type[BaseModel], data: Any, faults: list[ErrorDetails], most: int) -> dict[str, str]:
    said: dict[str, str] = {}
    # An unknown field comes first, as it is often the missing one misspelt.
    for fault in sorted(faults, key=lambda fault: fault["type"] != "extra_forbidden"):
        path = _path(fault, data)
        # A list whose entry is at fault is also reported as too short, and a union once for each member.
        if not any(other == path or other.startswith((f"{path}.", f"{path}[")) for other in said):
            said[path] = _why(fault, model).rstrip(".")
        if len(said) == most:
            break
    return said


def _worded(model: type[BaseModel], data: Any, faults: list[ErrorDetails]) -> str:
    if foreign := _foreign(model, data, faults):
        return foreign
    said = _said(model, data, faults, 3)
    text = "; ".join(f"{_code(path)}: {why}" if path else why for path, why in said.items())
    misshapen = any(_MUST_BE.get(fault["type"].split("_")[0]) in (_LIST, _GROUP) for fault in faults)
    return (
        f"{_ended(text)} {FORMATS}"
        if misshapen or sum(fault["type"] == "missing" for fault in faults) > 1
        else _ended(text)
    )


def _is_foreign(model: type[BaseModel], data: dict[Any, Any]) -> bool:
    """Whether most of its fields are unlike any of ours. Asking for ours would then be no help."""
    keys = [key for key in (field_name(str(key)) for key in list(data)[:100]) if key != "name"]
    known = [field_name(field.alias or name) for name, field in model.model_fields.items()]
    unlike = sum(not _nearest(key, known) for key in keys)
    return 2 * unlike > len(keys)


def _nearest(key: str, known: Iterable[str]) -> str | None:
    near = process.extractOne(key, list(known), scorer=fuzz.ratio, score_cutoff=75)
    return near[0] if near else None


def _path(fault: ErrorDetails, data: Any) -> str:
    """As the file has it, without the steps that name the validator's own types."""
    path = ""
    for place, step in enumerate(fault["loc"], 1):
        if isinstance(step, int):
            path += f"[{step + 1}]"
            data = data[step] if isinstance(data, list | tuple) and step < len(data) else None
            continue
        inner = field_of(data, field_name(step))
        named = place == len(fault["loc"]) and fault["type"] in ("missing", "extra_forbidden")
        if inner is not None or named or not _A_TYPE.search(step):
            path, data = f"{path}.{step}", inner
    return path.lstrip(".")


_A_TYPE = re.compile(r"[\[(]|^[A-Z]|^(?:constrained-.*|int|float|str|bool|none|list|dict|tuple)$")
_LIST, _GROUP = "a list, in square brackets", "a group of named fields"
# By the first word of the validator's name for the fault.
_MUST_BE = {
    "int": "a whole number",
    "bool": "true or false",
    "string": "text, in quotes",
    **dict.fromkeys(("float", "finite", "decimal", "fraction"), "a number"),
    **dict.fromkeys(("list", "tuple", "set", "frozen", "iterable", "sequence"), _LIST),
    **dict.fromkeys(("dict", "model", "mapping", "dataclass", "arguments"), _GROUP),
}
_SAID = {
    "missing": "it is missing",
    "greater_than": "it must be more than {gt}",
    "greater_than_equal": "it must be at least {ge}",
    "less_than": "it must be less than {lt}",
    "less_than_equal": "it must be at most {le}",
    "multiple_of": "it must be a multiple of {multiple_of}",
    "too_short": "it needs at least {min_length}",
    "too_long": "it has too many: the limit is {max_length}",
    "string_too_short": "it is too short: the least is {min_length} characters",
    "string_too_long": "it is too long: the limit is {max_length} characters",
    "string_pattern_mismatch": "it is too long, or has a character that is not allowed there",
    "literal_error": "it must be {expected}",
    "enum": "it must be {expected}",
    "union_tag_invalid": "it must be one of {expected_tags}",
    "union_tag_not_found": "it needs {discriminator}",
}


def _why(fault: ErrorDetails, model: type[BaseModel]) -> str:
    kind, value, limits = fault["type"], fault["input"], fault.get("ctx", {})
    if kind == "value_error":  # from one of our own checks
        return clip(str(limits["error"]), 300)
    if kind == "extra_forbidden":
        near = len(fault["loc"]) == 1 and _nearest(str(fault["loc"][0]), model.model_fields)
        return "there is no such field" + (f" (did you mean `{near}`?)" if near else "")
    if kind == "is_instance_of" and limits["class"] == "Sequence":
        kind = "sequence"
    if kind in _SAID:
        shown = {key: f"{limit:g}" if isinstance(limit, float) else limit for key, limit in limits.items()}
        why = clip(_SAID[kind].format_map(shown).replace("'", "`"), 300)
    elif must_be := _MUST_BE.get(kind.split("_")[0]):
        why = f"it must be {must_be}"
    else:
        why = "it cannot have that value"
    given = isinstance(value, str | int | float) and why.startswith("it must")
    return f"{why}, not {quote(value if isinstance(value, str) else json.dumps(value))}" if given else why


def shipped(*folder: str) -> Iterator[tuple[str, Any]]:
    """The name and content of each TOML file in a folder of `assets`."""
    for file in sorted(resources.files("assets").joinpath(*folder).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            yield file.name.removesuffix(".toml"), read_document(file.name, file.read_bytes())
