"""A Call to Arms: Star Fleet, as the referee sees it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.engine.actions import Action, Board, Fire
from bot.engine.cards import RuleTable
from bot.engine.designs import Fleet, Veteran
from bot.engine.events import Event, Fact, Seat
from bot.engine.orders.desk import Desk
from bot.engine.orders.forecast import Harm
from bot.engine.orders.pages import PageName
from bot.engine.panels import Panel
from bot.engine.pictures import Scene, Sheet
from bot.engine.refusals import Refusal
from bot.engine.ruleset import NameKind, Result, View
from bot.engine.text import within
from bot.engine.wargame import LONGEST_ANSWER, Wargame, as_messages
from bot.games.acta.computer import captain
from bot.games.acta.computer.audit import ConvoyAudit
from bot.games.acta.model.design import read_fleet_list
from bot.games.acta.model.scenario import ConvoyScenario
from bot.games.acta.model.state import OVER, Battle, Play
from bot.games.acta.model.upgrades import UPGRADES
from bot.games.acta.orders import firing, moving, standing
from bot.games.acta.orders.book import Book, verbs
from bot.games.acta.orders.corrections import ConvoyCorrections
from bot.games.acta.play import campaign, forecast, phases, sequence
from bot.games.acta.play.muster import ConvoyMuster, set_up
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
    muster = ConvoyMuster()
    corrections = ConvoyCorrections()
    audit = ConvoyAudit()
    forms = panels.FORMS

    def set_up(self, scenario: ConvoyScenario) -> Battle:
        return set_up(scenario)

    def start(self, play: Play) -> None:
        sequence.start(play)

    def play_on(self, play: Play) -> None:
        sequence.carry_out(play)

    def withdraw(self, play: Play, seat: Seat) -> None:
        phases.resign(play, seat)

    def carry_on(self, play: Play, title: str) -> None:
        sequence.carry_on(play, title)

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
        return forecast.for_side(view.known, view.seat)

    def outlook(self, view: View[Battle]) -> str:
        ahead = self.forecast(view)
        harms = [harm.warning(view.known) for harm in sorted(ahead.harms, key=lambda harm: not harm.grave)]
        return within([*harms, *outlook.lines(view.known, ahead, view.seat)], LONGEST_ANSWER)

    def doomed(self, view: View[Battle]) -> Sequence[Harm]:
        return forecast.doomed(view.known)

    def cost_of_resigning(self, view: View[Battle]) -> list[Veteran]:
        """The raider's prizes on the table go home."""
        battle = view.known
        prizes = [ship for ship in battle.on_table(battle.raider) if ship.prize and ship.side == view.seat]
        home = [replace(campaign.veteran(battle, ship), held_by=ship.brought_by) for ship in prizes]
        return [*super().cost_of_resigning(view), *home]

    def words(self, state: Battle, fact: Fact) -> Iterable[Event]:
        return reports.words(state, fact)

    def result(self, state: Battle) -> Result | None:
        return reports.result(state) if state.step == OVER else None

    def status(self, view: View[Battle]) -> str:
        return status.status(view.known)

    def roster(self, view: View[Battle]) -> str:
        return status.roster(view.known)

    def fleet_text(self, battle: Battle, seat: Seat) -> str:
        return status.fleet_text(battle, seat)

    def fittings(self, view: View[Battle], kind: NameKind, ship: str) -> Sequence[str]:
        if kind == "target":
            return [other.name for other in view.known.on_table() if other.side != view.seat]
        try:
            return ["all", *view.known.ship_named(ship).weapon_names()]
        except Refusal:
            return ["all"]

    def page(self, desk: Desk[Battle], name: PageName) -> Panel:
        return panels.panel(desk, name)

    def scene(self, view: View[Battle]) -> Scene:
        foreseen = self.forecast(view) if view.known.to_act(view.seat) else None
        return scene.scene(view.known, view.seat, foreseen)

    def sheet(self, view: View[Battle], ship: str) -> Sheet:
        return sheet.sheet(view.known, view.known.ship_named(ship))

    def read_designs(self, document: Any) -> list[Fleet]:
        return [read_fleet_list(document)]

    def tables(self) -> Mapping[str, RuleTable]:
        return tables.tables()

    def advice(self, desk: Desk[Battle]) -> Sequence[str]:
        return as_messages(captain.orders(desk)) if desk.seat else []

    def veterans(self, state: Battle) -> Sequence[Veteran]:
        return [campaign.veteran(state, ship) for ship in state.ships]
