"""The page of a ship's standing answers."""

from collections.abc import Iterable

from bot.engine.orders.pages import Choice
from bot.engine.panels import Panel
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.equipment.answers import ANSWERS, OVERLOAD_RANGE
from bot.games.starfleet.views.equipment.display import Display
from bot.games.starfleet.views.panels.page import Page, page_text

_RANGES = {None: "Each weapon's usual range", OVERLOAD_RANGE: "Overload range, 8"} | {
    hexes: f"Range {hexes}" for hexes in (5, 4, 3, 2, 1)
}


class Answers(Display):
    kind = "answers"
    title = "Standing answers"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return True

    def page(self, page: Page) -> Panel:
        ship, plan = page.unit, page.unit.plan
        seekers = (
            Choice(answer.capitalize(), f"on seeker {answer}", f"It {does}", answer == plan.on_seeker)
            for answer, does in ANSWERS.items()
        )
        ranges = (
            Choice(label, f"hold for {hexes or 'auto'}", chosen=hexes == plan.hold_for)
            for hexes, label in _RANGES.items()
        )
        text = page_text(
            f"**{ship.shown}'s standing answers** are kept from turn to turn, and save you a stop.",
            f"- It {ANSWERS[plan.on_seeker]}: plasma, an Accelerator round, or three drones.",
            f"- It fires at will at {'its usual ranges' if plan.hold_for is None else f'range {plan.hold_for}'}.",
            f"- Its batteries {'reinforce' if plan.absorb else 'do not reinforce'} a shield against waves and fire.",
        )
        batteries = [page.button("Reinforce", "absorb on"), page.button("Save batteries", "absorb off")]
        rows = [page.menu("Against a big seeker…", seekers), page.menu("Hold fire for…", ranges)]
        return Panel(text, [*rows, batteries, page.foot("on seeker weasel; hold for overload")])

    def rows(self, battle: Battle, ship: Ship, own: bool) -> Iterable[tuple[str, str]]:
        if own and ship.plan.on_seeker != "ask":
            yield "on a seeker", ship.plan.on_seeker
        if own and ship.plan.hold_for is not None:
            yield "holds for range", str(ship.plan.hold_for)
