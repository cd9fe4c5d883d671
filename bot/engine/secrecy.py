"""Secret unless declared public. Each field of a state says who may see it, and views follow from that."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from operator import itemgetter
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from bot.engine.copies import Lean, changed
from bot.engine.events import Seat

T = TypeVar("T")
R = TypeVar("R", bound="Record")


@dataclass(frozen=True)
class ShownAs:
    """For a field that others see in part, or only at times: `shown(record, seat)` is what they get."""

    shown: Callable[[Any, Seat | None], Any]


_PUBLIC, _SECRET = "public", "secret"

# Everyone sees it. Any records inside it are seen by their own fields' rules.
Public = Annotated[T, _PUBLIC]
# Only the owner of the record sees it; others get its default. A record with no owner shows it to nobody.
Secret = Annotated[T, _SECRET]


class Record(Lean):
    """A part of a state. It belongs to whoever owns the record that it is in, unless it says otherwise."""

    def belongs_to(self, seat: Seat | None) -> bool:
        return False


class _Plan(NamedTuple):
    blank: dict[str, Any]  # the secret fields that have plain defaults
    is_blank: Callable[[dict[str, Any]], bool]
    made: list[tuple[str, Any]]  # the other secret fields, each with what makes its default
    partly: list[tuple[str, ShownAs]]
    nested: list[str]


def models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from models_in(argument)


def declaration(field: FieldInfo) -> str | ShownAs | None:
    marks = (mark for mark in field.metadata if isinstance(mark, ShownAs) or mark in (_PUBLIC, _SECRET))
    return next(marks, None)


@cache
def _plan(kind: type[Record]) -> _Plan:
    blank, made, partly, nested = {}, [], [], []
    for name, field in kind.model_fields.items():
        declared = declaration(field)
        if isinstance(declared, ShownAs):
            partly.append((name, declared))
        elif declared != _PUBLIC and field.default_factory:
            made.append((name, field.default_factory))
        elif declared != _PUBLIC:
            blank[name] = field.default
        elif any(issubclass(model, Record) for model in models_in(field.annotation)):
            nested.append(name)
    secrets = itemgetter(*blank) if blank else lambda _: ()
    defaults = secrets(blank)
    return _Plan(blank, lambda values: secrets(values) == defaults, made, partly, nested)


def seen_by(record: R, seat: Seat | None) -> R:
    """It shares with `record` whatever needs no hiding, so it is only to be read."""
    if record.belongs_to(seat):
        return record
    blank, is_blank, made, partly, nested = _plan(type(record))
    values = record.__dict__
    changes = {} if is_blank(values) else blank.copy()
    for name, make in made:
        changes[name] = make()
    for name, rule in partly:
        if (shown := rule.shown(record, seat)) is not values[name]:
            changes[name] = shown
    for name in nested:
        if values[name] is not None:
            changes[name] = _seen(values[name], seat)
    return changed(record, changes) if changes else record


def _seen(value: Any, seat: Seat | None) -> Any:
    if isinstance(value, Record):
        return seen_by(value, seat)
    if isinstance(value, dict):
        return {key: _seen(item, seat) for key, item in value.items()}
    if isinstance(value, list) or type(value) is tuple:
        return type(value)([_seen(item, seat) for item in value])
    return value
