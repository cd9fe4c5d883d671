"""A board for rule tests: ships that do only what they are told, and dice that can be loaded."""

from fractions import Fraction

import pytest

from bot.engine.actions import AddShips, Orders, Ready
from bot.engine.dice import Dice
from bot.engine.events import GAME_MASTER
from bot.engine.panels import Press
from bot.engine.refusals import Refusal
from bot.games.registry import RULESETS, read_scenario, scenarios
from bot.games.starfleet.model.hexes import read_facing, read_hex
from bot.games.starfleet.model.orders import BREAKS, Plan
from bot.games.starfleet.model.units import Seeker
from bot.games.starfleet.play.defaults import suggest
from bot.games.starfleet.play.muster import commission
from bot.games.starfleet.rules.ships.files import labelled, read_design
from bot.games.starfleet.rules.ships.outfit import set_weapon_status
from bot.referee.selfplay.match import Match

STOCK = RULESETS["starfleet"].stock
BASE = "Farside Station"
SCENARIOS = ("sfb-duel", "wanderer-caravan", "misfire")
BOXES = {
    "left_warp": 20,
    "right_warp": 20,
    "impulse": 4,
    "battery": 6,
    "bridge": 2,
    "shuttle": 2,
    "tractor": 1,
}
HULL = {
    "name": "Test",
    "bpv": 100,
    "empire": "wanderer",
    "size_class": 3,
    "shields": [60] * 6,
    "boxes": BOXES | {"cargo": 100, "excess": 2},
}


def design(*weapons, **fields):
    """Weapons are such as `MNA FP` or `photon FA 4`."""
    parts = [
        {"arc": "360"} | dict(zip(("type", "arc", "count"), weapon.split(), strict=False))
        for weapon in weapons
    ]
    size = {"size_class": 2} if any("HNA" in weapon for weapon in weapons) else {}
    boxes = {"boxes": HULL["boxes"] | fields.pop("boxes", {})}
    return labelled(read_design(HULL | {"weapons": parts} | size | boxes | fields))


def refusal(action, *args, **named):
    try:
        action(*args, **named)
    except Refusal as why:
        return str(why)
    raise AssertionError("it was not refused")


def confirmation(action, *args):
    """The refusal that asks for `confirm`, and the order on its button."""
    with pytest.raises(Refusal, match="`confirm`") as asked:
        action(*args)
    assert asked.value.offer.label == "Confirm"
    return str(asked.value), asked.value.offer.press.order


def press_and_confirm(match, seat, order):
    try:
        match.press(seat, Press(order))
    except Refusal as why:
        if "`confirm`" not in str(why):
            raise
        match.press(seat, why.offer.press)


class LoadedDice(Dice):
    """Faces by a word of the roll's purpose, the last one repeating. Otherwise 3, 4, 3, 4: cargo on the chart."""

    def __init__(self):
        super().__init__()
        self.faces = {}

    def _draw(self, count, purpose, sides):
        queue = next((faces for word, faces in self.faces.items() if word in purpose), None)
        if queue is None:
            return [min(sides, 3 + place % 2) for place in range(count)]
        return [queue.pop(0) if len(queue) > 1 else queue[0] for _ in range(count)]


class Board(Match):
    """Red against Blue on turn 1, with every break off."""

    def __init__(self, year=185, exits=("top", "bottom", "left", "right"), **fields):
        sides = [{"name": name, "exits": exits, "forces": [{"at": "0101"}]} for name in ("Red", "Blue")]
        scenario = {"game": "starfleet", "title": "Test", "briefing": "", "sides": sides}
        super().__init__(read_scenario(scenario | {"options": {"year": year, "turn_limit": 0}} | fields))
        self.dice = LoadedDice()
        self.state.turn, self.state.step = 1, "energy"
        self.state.ask(["Red", "Blue"])
        self.breaks(False)

    @classmethod
    def of(cls, name, options=""):
        """A shipped scenario, before its start."""
        board = cls.__new__(cls)
        Match.__init__(board, scenarios()[name].with_options(options))
        board.dice = LoadedDice()
        return board

    def breaks(self, on):
        """Set by hand, so that each stops play."""
        for side in self.state.sides.values():
            side.orders.breaks = dict.fromkeys(BREAKS, "once" if on else "off")
            side.orders.breaks |= {"speed": "off", "illegal": "always"} if on else {}

    def red(self, *weapons, at="1020", name="Red", **more):
        return self.add("Red", name, at, weapons, **more)

    def blue(self, *weapons, at="1010", name="Blue", facing="D", **more):
        return self.add("Blue", name, at, weapons, facing=facing, **more)

    def add(self, side, name, at, weapons, facing="A", speed=0, status=3, **fields):
        ship = commission(self.state, side, design(*weapons, **fields), name)
        set_weapon_status(ship, status)
        ship.at, ship.facing, ship.status = read_hex(at), read_facing(facing), "active"
        ship.speed, ship.last_speeds = speed, {1: speed}
        ship.plan = Plan(course="straight", at_will=False, defend=False, absorb=False, repair="nothing")
        self.state.units[ship.id] = ship
        suggest(self.state, ship)
        return self

    def __getitem__(self, name):
        return self.state.named(name)

    def mount(self, ship, name):
        return next(mount for mount in self[ship].mounts if mount.name == name)

    def gun(self, ship, name):
        return self.mount(ship, name).accelerator

    @property
    def seekers(self):
        return self.state.every(Seeker)

    def load(self, **faces):
        self.dice.faces |= {word.replace("_", " "): list(each) for word, each in faces.items()}
        return self

    def order(self, text, side="Red"):
        return self.act(side, Orders(text=text)).reply

    def refused(self, text, side="Red"):
        return refusal(self.order, text, side)

    def correct(self, action):
        self.act(GAME_MASTER, action)
        return self

    def hand_in(self):
        """Every side that is due is ready. A ship keeps its speed, and buys no defence that it was not told to."""
        if self.state.step == "energy":
            for ship in self.state.active():
                ship.form.speed = ship.speed if ship.form.speed is None else ship.form.speed
                nothing = dict.fromkeys((f"reinforce {ship.form.threatened}", "general", "ECCM"), Fraction(0))
                ship.form.lines, ship.form.braced = nothing | ship.form.lines, {}
        for side in self.decision.due:
            self.act(side, Ready())
        return self

    def to(self, impulse):
        """Play up to that impulse's fire."""
        for side in self.state.sides.values():
            side.orders.impulse = impulse
        return self.hand_in()

    def next_turn(self, turns=1):
        last = self.state.turn + turns
        while self.state.turn < last and not self.result:
            self.hand_in()
        return self

    def shields_lost(self, name):
        ship = self[name]
        lost = zip(range(1, 7), ship.design.shields, ship.shields, strict=True)
        return {number: full - left for number, full, left in lost if left < full}

    def said(self, seat=None):
        """All the text that a seat has been able to read."""
        events = (event for report in self.reports for event in report.events)
        return "\n".join(event.text for event in events if event.audience in (None, seat))


def duel(*weapons, target="1010", year=185, **fields):
    """Red in 1020 faces an unarmed Blue up the same column."""
    return Board(year).red(*weapons, **fields).blue(at=target)


def add(board, side, *designs):
    return board.act(
        side,
        AddShips(designs=tuple(STOCK.get(each, each) if isinstance(each, str) else each for each in designs)),
    )


def caravan(rock="1914"):
    board = Board.of("wanderer-caravan")
    board.order(f"Old Mother enter {rock}", "Caravan")
    board.start()
    return board


def started(name, seed=0):
    match = Match(scenarios()[name], seed)
    match.start()
    return match


def misfire():
    board = Board.of("misfire")
    board.start()
    board.breaks(False)
    return board
