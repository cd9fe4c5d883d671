"""A battle set up in three lines: ships where a test wants them, and the dice that it gives."""

from bot.engine.actions import Orders, Ready
from bot.engine.dice import EnteredDice, SeededDice
from bot.engine.events import Log
from bot.engine.plane import Point
from bot.games.acta.model.design import ShipDesign
from bot.games.acta.model.facts import Damage
from bot.games.acta.model.orders import Shot
from bot.games.acta.model.state import Play
from bot.games.acta.play import muster, sequence
from bot.games.acta.rules import attacks
from bot.games.registry import RULESETS, scenarios
from bot.referee.selfplay.games import decide_by_computer
from bot.referee.selfplay.match import Match

RULES = RULESETS["acta"]
SCENARIO = scenarios()["convoy-attack"]


def gun(type, dice=1, arc="T"):
    return {"type": type, "dice": dice, "arc": arc}


class Board:
    def __init__(self, options="", turn=1):
        self.battle = muster.set_up(SCENARIO.with_options(options))
        self.battle.units, self.battle.last_id = {}, 0
        self.battle.turn, self.battle.initiative = turn, "Raider"
        for side in self.battle.sides.values():
            side.stops_for_civilians = True
        self.dice = SeededDice(b"board")
        self.said = ""

    def add(self, side, name, at=(36, 24), heading=0, **design):
        stats = {"name": name, "points": 100, "turn": 4, "shields": 0, "damage": 30} | design
        ship = muster.commission(self.battle, side, ShipDesign.model_validate(stats), name)
        ship.status, ship.at, ship.heading = "on table", Point(*at), heading
        return ship

    def freighter(self, name="Mule", at=(36, 30), **design):
        stats = {"kind": "civilian", "points": 20, "damage": 54, "traits": ["Slow"]} | design
        return self.add("Convoy", name, at, **stats)

    def begin(self, *moved):
        """Ask the turn's first question; `moved` have already moved."""
        for ship in moved:
            ship.now.moved = True
        sequence.go_on(Play(self.battle, self.dice, Log()), "")
        return self

    def act(self, seat, action, dice=None):
        """`dice` come first; any further rolls are 3s and 2s in turn, so that no initiative is tied."""
        source = self.dice if dice is None else EnteredDice([*dice, *[3, 3, 2, 2, 2] * 40])
        held = dict(self.battle.units)
        outcome = RULES.apply_in_place(self.battle, seat, action, source)
        for number in (
            held.keys() & self.battle.units.keys()
        ):  # an order replaces its ship; the test's stays true
            held[number].__dict__ = self.battle.units[number].__dict__
            self.battle.units[number] = held[number]
        self.said = "\n".join([outcome.reply, *(e.text for report in outcome.reports for e in report.events)])
        return outcome

    def order(self, text, seat="Raider"):
        return self.act(seat, Orders(text=text))

    def ready(self, seat="Raider", dice=None):
        return self.act(seat, Ready(), dice)

    def shoot(self, ship, target, *faces, weapon=0):
        """One system's attack, which must use exactly these dice."""
        dice, damage = EnteredDice(faces), Damage(target)
        shot = Shot(weapon, target.id, ship.mounts[weapon].dice)
        attacks.attack(Play(self.battle, dice, Log()), ship, shot, damage, {})
        dice.check_spent()
        return damage


def under_way(seed, decisions, options=""):
    match = Match(SCENARIO.with_options(options), seed)
    match.start()
    for _ in range(decisions):
        if match.decision:
            decide_by_computer(match, match.decision.due[0])
    return match


def alongside(turn=1, **freighter):
    board = Board(turn=turn)
    ship = board.add("Raider", "Hawk", (36, 24), shields=10, marines=4, traits=["Transporter 3"])
    mule = board.freighter(**freighter)
    return board.begin(mule), ship, mule


def mover(at=(36, 10), **design):
    board = Board()
    ship = board.add("Raider", "Far Horizon", at, **design)
    return board.begin(board.add("Convoy", "Guard", (60, 40))), ship
