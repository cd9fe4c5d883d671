"""A small star map with round numbers. Red's home is Ash, Blue's Elm and Green's Fir:

Ash - Bay - Cove - Dell - Elm
             |
            Gap - Fir
"""

from bot.engine.actions import Orders, Ready
from bot.engine.designs import Design
from bot.engine.dice import EnteredDice, SeededDice
from bot.engine.events import GAME_MASTER
from bot.engine.theatre import Hull, Wear
from bot.games.starmap.model.actions import BookBattle, Fate
from bot.games.starmap.model.chart import read_chart
from bot.games.starmap.model.scenario import MapScenario
from bot.games.starmap.model.state import ORDERS
from bot.games.starmap.model.units import Ship
from bot.games.starmap.rules import forces
from bot.referee.selfplay.campaigns import leaks
from bot.referee.selfplay.match import Match

CHART = {
    "title": "Test",
    "systems": [
        {"name": "Ash", "at": [0, 0], "home": True, "lanes": ["Bay"]},
        {"name": "Bay", "at": [1, 0], "lanes": ["Cove"]},
        {"name": "Cove", "at": [2, 0], "income": 2, "lanes": ["Dell", "Gap"]},
        {"name": "Dell", "at": [3, 0], "lanes": ["Elm"]},
        {"name": "Elm", "at": [4, 0], "home": True},
        {"name": "Gap", "at": [2, -1], "terrain": "nebula", "lanes": ["Fir"]},
        {"name": "Fir", "at": [3, -1], "home": True},
    ],
}


def hull(name, points, size, role="warship"):
    design = Design(game="fullthrust", name=name, points=points, summary="", data={})
    return Hull(design=design, role=role, size=size, boxes=points // 10)


HULLS = (
    hull("Frigate", 100, "small"),
    hull("Sloop", 120, "small"),
    hull("Cruiser", 200, "medium"),
    hull("Titan", 400, "large"),
    hull("Fort", 200, "medium", "base"),
)
FREIGHTER = hull("Hauler", 20, "small", "freighter")


def scenario(options="", convoys=False):
    return MapScenario(
        game="starmap",
        title="Test",
        briefing="",
        sides=[{"name": name} for name in ("Red", "Blue", "Green")],
        chart=read_chart(CHART),
        fought_in="fullthrust",
        hulls=(*HULLS, FREIGHTER) if convoys else HULLS,
    ).with_options(options)


class Board(Match):
    """Turn 1, with each side's base, no ships and 1,000 points."""

    def __init__(self, options="", convoys=False):
        super().__init__(scenario(options, convoys))
        self.start()
        self.state.step, self.state.turn = ORDERS, 1

    def at(self, system):
        return self.state.system_named(system)

    def fleet(self, side, name, system, *hulls, holds=False):
        """Its ships are called by its name and a number: `Van1`."""
        galaxy = self.state
        fleet = forces.new_fleet(galaxy, galaxy.sides[side], self.at(system), name)
        for number, key in enumerate(hulls, 1):
            ship = Ship(
                id=galaxy.sides[side].new_id(),
                name=f"{name}{number}",
                side=side,
                at=fleet.at,
                hull=key,
                fleet=fleet.id,
            )
            galaxy.units[ship.id] = ship
        if holds:
            galaxy.systems[fleet.at].owner = side
        return self

    def unit(self, name):
        return next((unit for unit in self.state.units.values() if unit.name == name), None)

    def where(self, name):
        return self.state.place(self.unit(name).at)

    def owner(self, system):
        return self.state.systems[self.at(system)].owner

    def treasury(self, side):
        return self.state.sides[side].treasury

    def order(self, side, text):
        return self.act(side, Orders(text=text)).reply

    def checked(self, seat, action, dice=None):
        before = self.state
        self.dice = SeededDice(b"") if dice is None else EnteredDice(dice)
        outcome = self.act(seat, action)
        assert not list(leaks(before, outcome))
        if dice is not None:
            self.dice.check_spent()
        return outcome

    def turn(self, dice=None, **orders):
        """Everybody is ready. `dice` are all that the turn rolls."""
        self.reports.clear()
        for side, text in orders.items():
            self.order(side, text)
        *others, last = self.state.due
        for side in others:
            self.act(side, Ready())
        self.checked(last, Ready(), dice)
        return self

    def book(self, winner=None, dice=None, **fates):
        """The first open battle. A fate is hull damage, a Wear, its captor's name or None."""
        contact, told = self.state.unsettled[0], []
        for name, fate in fates.items():
            ship = self.unit(name)
            wear = Wear(hull=fate) if isinstance(fate, int) else fate if isinstance(fate, Wear) else Wear()
            told.append(
                Fate(ship=ship.id, held_by=ship.side if isinstance(fate, int | Wear) else fate, wear=wear)
            )
        action = BookBattle(unit="", contact=contact.id, fates=told, finished=dice is None, winner=winner)
        self.checked(GAME_MASTER, action, dice)
        return self

    def told(self, side=None):
        """In public, or to that side alone."""
        return "\n".join(e.text for report in self.reports for e in report.events if e.audience == side)

    def line_up(self):
        return {ship.name for ship in self.state.unsettled[0].ships}
