"""What the order book asks of a fitting's orders."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.engine.orders.forecast import Harm
from bot.engine.orders.verbs import Verbs
from bot.games.starfleet.orders.desk import Desk


@dataclass(frozen=True)
class Subject:
    """A verb is allowed with the energy forms and at every break, unless it is listed here."""

    verbs: Verbs
    form: Sequence[str] = ()  # only with the energy forms
    lobby: Sequence[str] = ()  # only before the start
    always: Sequence[str] = ()  # before the start too
    terminals: str = ""  # added to the grammar's frame
    types: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    before_a_name: Sequence[str] = ()  # its words that a unit's name can follow
    harms: Callable[[Desk, Any], Sequence[Harm]] | None = None  # of its risky verbs, in place of the form's

    def allowed_in(self, step: str) -> set[str]:
        if step == "lobby":
            return {*self.lobby, *self.always}
        return {verb.name for verb in self.verbs} - {*self.lobby, *(() if step == "energy" else self.form)}
