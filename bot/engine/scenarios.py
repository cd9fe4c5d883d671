"""What the referee needs to know of any scenario. Each game extends these with its own fields."""

import re
from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple, Self

from pydantic import Field, model_validator

from bot.engine.files import FileModel, Name, field_name, validated
from bot.engine.refusals import Unreadable
from bot.engine.text import find, fold, quote


class ScenarioSide(FileModel):
    # A side's name is its seat, and appears in reports as it is.
    name: str = Field(pattern=r"^[^\W_](?:[^\W_]|[ '-]){0,19}$")


class OptionMenu(NamedTuple):
    name: str
    label: str
    note: str
    values: tuple[str, ...]  # as they would be typed
    now: str


def _typed(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "as the scenario has it" if value is None else str(value)


class Options(FileModel):
    """Settings chosen when a game is created. Give each field a default and a description."""

    # Up to five that the lobby offers as menus: by field, a label and the usual values.
    MENUS: ClassVar[Mapping[str, tuple[str, Sequence[object]]]] = {}

    def menus(self) -> list[OptionMenu]:
        """The present value is always on offer, even if it is not a usual one."""
        menus = []
        for name, (label, usual) in self.MENUS.items():
            now, values = _typed(getattr(self, name)), tuple(map(_typed, usual))
            note = type(self).model_fields[name].description or ""
            menus.append(OptionMenu(name, label, note, values if now in values else (now, *values), now))
        return menus

    def typed(self) -> str:
        """All that has been set, as `changed` reads it."""
        values = self.model_dump(mode="json", exclude_unset=True, exclude_none=True)
        return ", ".join(f"{name}={_typed(value)}" for name, value in values.items())

    def changed(self, text: str) -> Self:
        """With settings such as `points=1500, core-systems`; a bare name means yes."""
        known = {name.replace("_", "-"): name for name in type(self).model_fields}
        values = self.model_dump(exclude_unset=True)
        # A space ends a value if another `name=` follows it.
        spaced = re.sub(r"(=[^ ,;]+) (?=[\w-]+=)", r"\1,", re.sub(" ?[=:] ?", "=", fold(text)))
        for setting in filter(str.strip, re.split(r"[,;](?!\d)", spaced)):
            name, *value = setting.split("=")
            if len(value) > 1:
                raise Unreadable(f"I cannot read {quote(setting)}. Put commas between the options.")
            field = find(field_name(name).replace("_", "-"), known, "option")
            values[field] = value[0].strip() if value else "yes"
        return validated(type(self), values, "Options")

    def chosen(self) -> list[str]:
        """The settings that differ from the defaults."""
        changes = self.model_dump(mode="json", exclude_defaults=True)
        return [f"{name.replace('_', '-')}={value}".lower() for name, value in changes.items()]


class Scenario(FileModel):
    game: str
    title: Name
    briefing: str = Field(max_length=600)
    sides: Sequence[ScenarioSide] = Field(min_length=2, max_length=6)
    fewest_sides: int | None = Field(None, ge=2, description="Lets a game start with sides left empty")
    options: Options = Options()

    @model_validator(mode="after")
    def _sides_differ(self) -> Self:
        if len({fold(side.name) for side in self.sides}) < len(self.sides):
            raise ValueError("two `sides` have the same name")
        if (self.fewest_sides or 0) > len(self.sides):
            raise ValueError("`fewest_sides` is more than the number of `sides`")
        return self

    def with_options(self, text: str) -> Self:
        data = self.model_dump(exclude={"options"}) | {"options": self.options.changed(text)}
        return validated(type(self), data, "Options")
