"""Reading TOML and JSON documents, ours and the players', with refusals that name the field."""

import json
import tomllib
from collections.abc import Iterator
from importlib import resources
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError, model_validator

from bot.engine.refusals import Refusal, Unreadable
from bot.engine.text import LONGEST_NAME, checked_name, clip, escape, fold, quote

LARGEST_FILE = 2 * 1024 * 1024
MOST_SHIPS = 200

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


class FileModel(BaseModel):
    """Part of a document that people write. Keys may be in any case; an unknown key is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, str_strip_whitespace=True)

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: Any) -> Any:
        if isinstance(data, dict) and not data.keys() <= cls.model_fields.keys():
            return {field_name(key): value for key, value in data.items()}
        return data


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"That file is too large: the limit is {LARGEST_FILE // 1024**2} MB. Split it.")


def read_document(filename: str, data: bytes) -> Any:
    """A `.toml` file as TOML, and any other as JSON."""
    check_size(len(data))
    form = "TOML" if filename.lower().endswith(".toml") else "JSON"
    try:
        return tomllib.loads(data.decode("utf-8-sig")) if form == "TOML" else json.loads(data)
    except UnicodeDecodeError:
        raise Unreadable(f"{quote(filename)} is not UTF-8 text. Save it as UTF-8.") from None
    except RecursionError:
        raise Unreadable(f"{quote(filename)} is nested too deeply to be one of our files.") from None
    except ValueError as error:
        raise Unreadable(f"{quote(filename)} is not valid {form}: {escape(clip(str(error), 160))}.") from None


def validated(model: type[M], data: Any, subject: str) -> M:
    """`data` as a `model`. `subject` is Markdown that says what was being read, such as a ship's name."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = []
        for fault in error.errors()[:3]:
            path = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in fault["loc"]).lstrip(".")
            field = clip(" ".join(path.replace("`", "'").split()), 80)
            unknown = fault["type"] == "extra_forbidden"
            why = "there is no such field" if unknown else fault["msg"].removeprefix("Value error, ")
            faults.append((f"`{field}`: " if field else "") + clip(why, 300).rstrip("."))
        raise Unreadable(f"{subject}: {'; '.join(faults)}.") from None


def shipped(*folder: str) -> Iterator[tuple[str, Any]]:
    """The name and content of each TOML file in a folder of `assets`."""
    for file in sorted(resources.files("assets").joinpath(*folder).iterdir(), key=lambda file: file.name):
        if file.name.endswith(".toml"):
            yield file.name.removesuffix(".toml"), read_document(file.name, file.read_bytes())
