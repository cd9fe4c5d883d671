"""A quick deep copy of a state. What cannot change is shared: numbers, text and frozen models such as designs."""

from copy import deepcopy
from fractions import Fraction
from functools import cache
from types import UnionType
from typing import TYPE_CHECKING, Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel

from bot.engine.plane import Point

M = TypeVar("M", bound=BaseModel)

# Frozen models join as they are met.
_SHARED: set[type] = {int, float, bool, str, type(None), Fraction, Point}
_NO_NAMES: set[str] = set()
_set = object.__setattr__


class Lean(BaseModel):
    """For what is held by the hundred. It does not note which fields were set: that is most of a model's memory."""

    if not TYPE_CHECKING:  # so that mypy goes on checking the names
        __setattr__ = _set

    def model_post_init(self, _: Any, /) -> None:
        # Other threads also get a turn here: pydantic keeps the interpreter's lock until it calls Python.
        _set(self, "__pydantic_fields_set__", _NO_NAMES)


def copied(model: M) -> M:
    changeable = _changeable_fields(type(model))
    if changeable is None:
        return model
    values = model.__dict__.copy()
    for name in changeable:
        if type(value := values[name]) not in _SHARED:
            values[name] = _copied_value(value)
    return _with_values(model, values)


def changed(model: M, changes: dict[str, Any]) -> M:
    """A shallow copy, with other values in some fields."""
    return _with_values(model, model.__dict__ | changes)


def _with_values(model: M, values: dict[str, Any]) -> M:
    # As pydantic's own `__copy__`, which takes twice as long.
    copy, names = object.__new__(type(model)), model.__pydantic_fields_set__
    _set(copy, "__dict__", values)
    _set(copy, "__pydantic_fields_set__", names if names is _NO_NAMES else names.copy())
    _set(copy, "__pydantic_extra__", None)
    _set(copy, "__pydantic_private__", None)
    return copy


@cache
def _changeable_fields(kind: type[BaseModel]) -> tuple[str, ...] | None:
    """None, if the model is frozen."""
    if kind.model_config.get("frozen"):
        _SHARED.add(kind)
        return None
    return tuple(name for name, field in kind.model_fields.items() if not _is_fixed(field.annotation))


def _is_fixed(annotation: Any) -> bool:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _is_fixed(parts[0])
    if origin in (tuple, Union, UnionType):
        return all(part is ... or _is_fixed(part) for part in parts)
    return origin is Literal or annotation in _SHARED


def _copied_value(value: Any) -> Any:
    kind = type(value)
    if kind is dict:
        return {k: v if type(v) in _SHARED else _copied_value(v) for k, v in value.items()} if value else {}
    if kind is list:
        return [item if type(item) in _SHARED else _copied_value(item) for item in value] if value else []
    if issubclass(kind, tuple):
        return value if _SHARED.issuperset(map(type, value)) or _is_shared(value) else deepcopy(value)
    return copied(value) if isinstance(value, BaseModel) else deepcopy(value)


def _is_shared(items: tuple[Any, ...]) -> bool:
    return all(type(item) in _SHARED or (isinstance(item, tuple) and _is_shared(item)) for item in items)
