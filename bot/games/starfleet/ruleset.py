"""Star Fleet Battles, as the referee sees it."""

from collections.abc import Sequence
from typing import Any

from bot.engine.actions import Action, Arm, Board, Fire
from bot.engine.battles.state import find_unit
from bot.engine.designs import Fleet
from bot.engine.events import Seat
from bot.engine.orders.forecast import Forecast, Harm
from bot.engine.pictures import Scene, Sheet
from bot.engine.refusals import Refusal
from bot.engine.ruleset import NameKind, Result, View
from bot.engine.wargame import Wargame
from bot.games.starfleet.computer import captain
from bot.games.starfleet.computer.audit import Checks
from bot.games.starfleet.computer.equipment.marines import shop
from bot.games.starfleet.model.design import GAME
from bot.games.starfleet.model.scenario import Scenario
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.model.upgrades import UPGRADES
from bot.games.starfleet.orders import energy, helm, set_up, side, weapons
from bot.games.starfleet.orders.book import Book, give_command
from bot.games.starfleet.orders.corrections import GameMaster
from bot.games.starfleet.orders.desk import Desk
from bot.games.starfleet.orders.equipment.marines import board_command
from bot.games.starfleet.orders.equipment.registry import SUBJECTS
from bot.games.starfleet.orders.equipment.sorties import shared_with_craft
from bot.games.starfleet.play import campaign, defaults, sequence
from bot.games.starfleet.play import muster as mustering
from bot.games.starfleet.play.forecast import forecast
from bot.games.starfleet.rules.equipment.intelligence import knows
from bot.games.starfleet.rules.ships import files, systems
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.views.designer import StarFleetDesigner
from bot.games.starfleet.views.outlook import outlook
from bot.games.starfleet.views.panels.home import panel
from bot.games.starfleet.views.reports import words
from bot.games.starfleet.views.scene import scene
from bot.games.starfleet.views.sheet import sheet
from bot.games.starfleet.views.status import prompt, roster, spending, status
from bot.games.starfleet.views.tables import tables


class StarFleet(Wargame[Battle, Scenario, Play]):
    id = GAME
    title = "Star Fleet Battles"
    state_type = Battle
    scenario_type = Scenario
    play_type = Play
    upgrades = UPGRADES
    book = Book(
        *shared_with_craft([*energy.verbs, *helm.verbs, *weapons.verbs]),
        *set_up.verbs,
        *side.verbs,
        *(verb for subject in SUBJECTS for verb in subject.verbs),
    )
    designer = StarFleetDesigner()
    muster = mustering.Fleets()
    corrections = GameMaster()
    audit = Checks()
    forms = dict.fromkeys(("energy", "move", "fire"), "Plan")

    set_up = staticmethod(mustering.set_up)
    start = staticmethod(sequence.start)
    play_on = staticmethod(sequence.play_on)
    withdraw = staticmethod(sequence.withdraw)
    carry_on = staticmethod(sequence.carry_on)
    words = staticmethod(words)
    page = staticmethod(panel)
    tables = staticmethod(tables)
    veterans = staticmethod(campaign.veterans)
    advice = staticmethod(captain.orders)
    shop = staticmethod(shop)

    def left_behind(self, scenario: Scenario) -> list[str]:
        reasons: list[str] = []
        mustering.set_up(scenario, reasons)
        return reasons

    def moment(self, battle: Battle) -> tuple[str, str]:
        return str(battle.stops), prompt(battle)

    def command(self, desk: Desk, action: Action) -> None:
        if isinstance(action, Board):
            board_command(desk, action)
        elif isinstance(action, Arm | Fire):
            give_command(desk, action)
        else:
            raise self.unsupported(action)

    def forecast(self, view: View[Battle]) -> Forecast[Battle]:
        return forecast(view.known, view.seat or "")

    def outlook(self, view: View[Battle]) -> str:
        return outlook(view.known, view.seat or "")

    def doomed(self, view: View[Battle]) -> Sequence[Harm]:
        return list(defaults.doomed(view.known))

    def result(self, state: Battle) -> Result | None:
        return Result(state.ending.winners, state.ending.text) if state.ending else None

    def status(self, view: View[Battle]) -> str:
        return status(view.known, view.seat)

    def roster(self, view: View[Battle]) -> str:
        return roster(view.known, view.seat)

    def fleet_text(self, battle: Battle, seat: Seat) -> str:
        return "; ".join(spending(battle, place) for place in battle.sides[seat].forces) + "."

    def scene(self, view: View[Battle]) -> Scene:
        return scene(view.known, view.seat)

    def sheet(self, view: View[Battle], ship: str) -> Sheet:
        return sheet(view.known, view.seat, find_unit(ship, view.known.every(Ship)))

    def fittings(self, view: View[Battle], kind: NameKind, ship: str) -> Sequence[str]:
        if kind == "target":
            return [unit.name for unit in view.known.on_map() if unit.side != view.seat and unit.in_sight]
        try:
            named = find_unit(ship, view.known.every(Ship))
        except Refusal:
            return []
        mounts = (
            list(filter(systems.intact, named.mounts)) if knows(view.known, view.seat, named, "I") else []
        )
        return list(
            dict.fromkeys([*(WEAPONS[m.type].label for m in mounts), "all", *(m.name for m in mounts)])
        )

    def read_designs(self, document: Any) -> list[Fleet]:
        return [files.read_fleet(document)]

    def has_secret_dice(self, state: Battle) -> bool:
        numbered = any(mine.number for side in state.sides.values() for mine in side.mines)
        return (
            numbered
            or bool(state.terrain.pulsar)
            or any(ship.hidden or ship.stores.shock for ship in state.every(Ship))
        )
