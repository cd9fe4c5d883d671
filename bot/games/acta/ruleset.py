"""A Call to Arms: Star Fleet, as the referee sees it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.engine.actions import Action, Board, Fire
from bot.engine.battles.state import OVER
from bot.engine.designs import Fleet, Veteran
from bot.engine.orders.desk import Desk
from bot.engine.orders.forecast import Harm
from bot.engine.pictures import Scene, Sheet
from bot.engine.refusals import Refusal
from bot.engine.ruleset import NameKind, Result, View
from bot.engine.text import within
from bot.engine.wargame import LONGEST_ANSWER, Wargame, as_messages
from bot.games.acta.computer import captain
from bot.games.acta.computer.audit import Checks
from bot.games.acta.model.design import read_fleet_list
from bot.games.acta.model.scenario import ConvoyScenario
from bot.games.acta.model.state import Battle, Play
from bot.games.acta.model.upgrades import UPGRADES
from bot.games.acta.orders import firing, moving, standing
from bot.games.acta.orders.book import Book, verbs
from bot.games.acta.orders.corrections import GameMaster
from bot.games.acta.play import campaign, forecast, sequence
from bot.games.acta.play.muster import Fleets, set_up
from bot.games.acta.views import outlook, panels, reports, scene, sheet, status, tables
from bot.games.acta.views.designer import CallToArmsDesigner


class CallToArms(Wargame[Battle, ConvoyScenario, Play]):
    id = "acta"
    title = "A Call to Arms: Star Fleet"
    state_type = Battle
    scenario_type = ConvoyScenario
    play_type = Play
    upgrades = UPGRADES
    book = Book(*verbs, *moving.verbs, *firing.verbs, *standing.verbs)
    designer = CallToArmsDesigner()
    muster = Fleets()
    corrections = GameMaster()
    audit = Checks()
    forms = panels.FORMS

    set_up = staticmethod(set_up)
    start = staticmethod(sequence.start)
    play_on = staticmethod(sequence.play_on)
    withdraw = staticmethod(sequence.withdraw)
    carry_on = staticmethod(sequence.carry_on)
    words = staticmethod(reports.words)
    page = staticmethod(panels.panel)
    tables = staticmethod(tables.tables)
    fleet_text = staticmethod(status.fleet_text)
    veterans = staticmethod(campaign.veterans)

    def moment(self, battle: Battle) -> tuple[str, str]:
        return f"d{battle.decisions}", status.prompt(battle)

    def command(self, desk: Desk[Battle], action: Action) -> None:
        match action:
            case Board():
                moving.board_command(desk, action)
            case Fire():
                firing.fire_command(desk, action)
            case _:
                raise self.unsupported(action)

    def answer(self, desk: Desk[Battle]) -> tuple[str, str]:
        if not desk.ordered:
            return super().answer(desk)
        return outlook.entered(desk.battle, [desk.battle.ship(number) for number in desk.ordered]), desk.page

    def forecast(self, view: View[Battle]) -> forecast.Foreseen:
        return forecast.forecast(view.known, view.seat)

    def outlook(self, view: View[Battle]) -> str:
        ahead = self.forecast(view)
        lines = [*ahead.warnings(view.known), *outlook.lines(view.known, ahead, view.seat)]
        return within(lines, LONGEST_ANSWER)

    def doomed(self, view: View[Battle]) -> Sequence[Harm]:
        return forecast.doomed(view.known)

    def cost_of_resigning(self, view: View[Battle]) -> list[Veteran]:
        """The raider's prizes on the table go home."""
        battle = view.known
        prizes = [ship for ship in battle.on_table(battle.raider) if ship.prize and ship.side == view.seat]
        home = [replace(campaign.veteran(battle, ship), held_by=ship.brought_by) for ship in prizes]
        return [*super().cost_of_resigning(view), *home]

    def result(self, state: Battle) -> Result | None:
        return status.result(state) if state.step == OVER else None

    def status(self, view: View[Battle]) -> str:
        return status.status(view.known)

    def roster(self, view: View[Battle]) -> str:
        return status.roster(view.known)

    def fittings(self, view: View[Battle], kind: NameKind, ship: str) -> Sequence[str]:
        if kind == "target":
            return [other.name for other in view.known.on_table() if other.side != view.seat]
        try:
            return ["all", *view.known.ship_named(ship).weapon_names()]
        except Refusal:
            return ["all"]

    def scene(self, view: View[Battle]) -> Scene:
        foreseen = self.forecast(view) if view.known.to_act(view.seat) else None
        return scene.scene(view.known, view.seat, foreseen)

    def sheet(self, view: View[Battle], ship: str) -> Sheet:
        return sheet.sheet(view.known, view.known.ship_named(ship))

    def read_designs(self, document: Any) -> list[Fleet]:
        return [read_fleet_list(document)]

    def advice(self, desk: Desk[Battle]) -> Sequence[str]:
        return as_messages(captain.orders(desk)) if desk.seat else []
