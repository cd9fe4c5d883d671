"""A battle set up in a line or two, with the dice given by the test."""

import pytest

from bot.engine.actions import AddShips, Orders, Ready
from bot.engine.dice import EnteredDice
from bot.engine.panels import Menu
from bot.engine.refusals import Refusal
from bot.games.registry import RULESETS, read_scenario, scenarios
from bot.referee.selfplay.match import Match

RULES = RULESETS["fullthrust"]


def ship(name, at, *systems, course=12, velocity=0, charge=None, jumped_in=False, **design):
    """Big enough to take a few hits without a threshold check: a hull row is 30 boxes."""
    design = {"name": name, "mass": 300, "hull": 120, "thrust": 4, "systems": systems} | design
    placing = {"at": at, "course": course, "velocity": velocity, "charge": charge, "jumped_in": jumped_in}
    return {"design": design} | placing


class Board(Match):
    def __init__(self, *fleets, options="", size=200):
        names = ("Red", "Blue", "Green", "Gold")
        sides = [
            {"name": name, "ships": fleet if isinstance(fleet, list) else [fleet]}
            for name, fleet in zip(names, fleets, strict=False)
        ]
        scenario = {"game": "fullthrust", "title": "Test", "briefing": "", "sides": sides}
        super().__init__(read_scenario(scenario | {"width": size, "height": size}).with_options(options))
        self.dice = EnteredDice([])
        self.start()

    def __getitem__(self, name):
        return next(unit for unit in [*self.state.ships, *self.state.groups] if unit.name == name)

    def system(self, name, kind):
        return self[name].fitted(kind)[0]

    def red(self, text):
        """Enter orders; the answer is the panel that the player is then shown."""
        return self.panel("Red", self.act("Red", Orders(text=text)).page).text

    def blue(self, text):
        self.act("Blue", Orders(text=text))

    def offered(self, seat, name):
        """The orders in the menus of a unit's page, by label."""
        menus = (row for row in self.panel(seat, f"s{self[name].id}").rows if isinstance(row, Menu))
        return {entry.label: entry.press.order for menu in menus for entry in menu.entries}

    def refused(self, order, seat="Red"):
        with pytest.raises(Refusal) as refusal:
            self.act(seat, Orders(text=order) if isinstance(order, str) else order)
        return refusal.value

    def _play(self, faces, same):
        self.dice, start = EnteredDice(faces), same()
        self.reports.clear()
        while self.decision and same() == start:
            self.act(self.decision.due[0], Ready())
        self.dice.check_spent()

    def phase(self, *faces):
        """Everyone hands in, and exactly these dice are rolled."""
        self._play(faces, lambda: self.decision.id)

    def turn(self, *faces):
        self._play(faces, lambda: self.state.turn)

    @property
    def told(self):
        return "\n".join(event.text for report in self.reports for event in report.events)


def battle(fleets, seed=0, options=""):
    match = Match(scenarios()["full-thrust"].with_options(options), seed)
    for side, designs in fleets.items():
        match.act(side, AddShips(designs=tuple(designs)))
    match.start(list(fleets))
    return match


def open_battle(*sides):
    match = Match(scenarios()["full-thrust"])
    for side in sides:
        match.act(side, AddShips(designs=(match.rules.stock["Kestrel"],), name=f"{side} One"))
    match.start(sides)
    return match
