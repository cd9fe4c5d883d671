"""What the order book asks of a fitting's orders."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.engine.copies import changed
from bot.engine.orders.forecast import Forecast, Harm
from bot.engine.orders.verbs import Verbs
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk

Ahead = Callable[[], Forecast[Battle]]  # of the side's whole turn. It is made once, if it is asked for


class Foresight(NamedTuple):
    """How orders are judged whose harm only a forecast shows."""

    part: str  # of the ship
    orders: str  # the field of that part in which they are kept
    harms: Callable[[Battle, Ship, Ahead], Sequence[Harm]]

    def rewound(self, ship: Ship, earlier: Ship) -> Ship:
        """The ship with only these orders as they were earlier."""
        orders = getattr(getattr(earlier, self.part), self.orders)
        return changed(ship, {self.part: changed(getattr(ship, self.part), {self.orders: orders})})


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
    foreseen: Foresight | None = None  # the same, where only a forecast shows them

    def allowed_in(self, step: str) -> set[str]:
        if step == "lobby":
            return {*self.lobby, *self.always}
        return {verb.name for verb in self.verbs} - {*self.lobby, *(() if step == "energy" else self.form)}
