"""Secret unless declared public. Each field of a state says who may see it, and views follow from that."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

from pydantic import BaseModel
from pydantic.fields import FieldInfo

from bot.engine.copies import changed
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


class Record(BaseModel):
    """A part of a state. It belongs to whoever owns the record that it is in, unless it says otherwise."""

    def belongs_to(self, seat: Seat | None) -> bool:
        return False


class _Plan(NamedTuple):
    secret: list[tuple[str, FieldInfo]]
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
    plan = _Plan([], [], [])
    for name, field in kind.model_fields.items():
        declared = declaration(field)
        if isinstance(declared, ShownAs):
            plan.partly.append((name, declared))
        elif declared != _PUBLIC:
            plan.secret.append((name, field))
        elif any(issubclass(model, Record) for model in models_in(field.annotation)):
            plan.nested.append(name)
    return plan


def seen_by(record: R, seat: Seat | None) -> R:
    """It shares with `record` whatever needs no hiding, so it is only to be read."""
    if record.belongs_to(seat):
        return record
    plan, values = _plan(type(record)), record.__dict__
    changes = {}
    for name, field in plan.secret:
        if field.default_factory:
            changes[name] = field.default_factory()  # type: ignore[call-arg] # `get_default` inspects it each time
        elif values[name] != field.default:
            changes[name] = field.default
    for name, rule in plan.partly:
        if (shown := rule.shown(record, seat)) is not values[name]:
            changes[name] = shown
    for name in plan.nested:
        changes[name] = _seen(values[name], seat)
    return changed(record, changes) if changes else record


def _seen(value: Any, seat: Seat | None) -> Any:
    kind = type(value)
    if kind is dict:
        return {key: _seen(item, seat) for key, item in value.items()}
    if kind is list or kind is tuple:
        return kind([_seen(item, seat) for item in value])
    return seen_by(value, seat) if Record in kind.__mro__ else value  # pydantic's isinstance is slow
