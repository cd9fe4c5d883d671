"""Full Thrust, as the referee sees it."""

from collections.abc import Sequence

from bot.engine import actions
from bot.engine.battles.state import OVER, find_unit
from bot.engine.designs import Design
from bot.engine.events import Seat
from bot.engine.orders.desk import Desk
from bot.engine.orders.forecast import Harm
from bot.engine.orders.pages import PageName
from bot.engine.pictures import Scene, Sheet
from bot.engine.refusals import Illegal, Refusal
from bot.engine.ruleset import NameKind, Result, View
from bot.engine.text import counted
from bot.engine.wargame import Wargame, as_messages
from bot.games.fullthrust.computer import captain
from bot.games.fullthrust.computer.audit import Checks
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.design import GAME
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.upgrades import UPGRADES
from bot.games.fullthrust.orders import boarding, devices, firing, moving, standing, truces, wings
from bot.games.fullthrust.orders.book import Book
from bot.games.fullthrust.orders.corrections import GameMaster
from bot.games.fullthrust.play import campaign, sequence
from bot.games.fullthrust.play.forecast import Future, doomed, forecast
from bot.games.fullthrust.play.muster import Fleets, PlayableScenario, fleet_points, set_up
from bot.games.fullthrust.rules import gunnery
from bot.games.fullthrust.rules.design.files import read_designs
from bot.games.fullthrust.rules.design.pricing import caveats_of, repriced
from bot.games.fullthrust.rules.design.refit import refit
from bot.games.fullthrust.rules.design.upgrade import fit_named_systems
from bot.games.fullthrust.rules.notation import label
from bot.games.fullthrust.rules.registry import WEAPONS
from bot.games.fullthrust.views import panels, reports, status
from bot.games.fullthrust.views.designer import FullThrustDesigner
from bot.games.fullthrust.views.forms import LABELS
from bot.games.fullthrust.views.scene import scene
from bot.games.fullthrust.views.sheet import sheet
from bot.games.fullthrust.views.tables import tables

SUBJECTS = (moving, firing, standing, truces, devices, boarding, wings, captain)  # each has its verbs


class FullThrust(Wargame[Battle, PlayableScenario, Turn]):
    id = GAME
    title = "Full Thrust"
    state_type, scenario_type, play_type = Battle, PlayableScenario, Turn
    upgrades = (*UPGRADES, fit_named_systems)
    refits = True
    book = Book(*(verb for subject in SUBJECTS for verb in subject.verbs))
    designer = FullThrustDesigner()
    muster = Fleets()
    corrections = GameMaster()
    audit = Checks()
    forms = LABELS

    set_up = staticmethod(set_up)
    start = staticmethod(sequence.start)
    play_on = staticmethod(sequence.play_on)
    withdraw = staticmethod(sequence.withdraw)
    carry_on = staticmethod(sequence.carry_on)
    words = staticmethod(reports.words)
    page = staticmethod(panels.panel)
    tables = staticmethod(tables)
    veterans = staticmethod(campaign.veterans)
    read_designs = staticmethod(read_designs)
    repriced = staticmethod(repriced)
    caveats = staticmethod(caveats_of)

    def moment(self, battle: Battle) -> tuple[str, str]:
        return f"{battle.step}{battle.turn}", status.prompt(battle)

    def result(self, state: Battle) -> Result | None:
        return status.result(state) if state.step == OVER else None

    def command(self, desk: Desk[Battle], action: actions.Action) -> None:
        if isinstance(action, actions.RollBobble):
            raise Illegal("In a battle the duration is rolled when the Bobbler fires. Use `/fire`.")
        if isinstance(action, actions.NextTurn):
            raise Illegal("A battle's turn moves on when every side is ready. Use `/ready`.")
        if isinstance(action, actions.Board):
            desk.answers.append(boarding.board_command(desk, action))
            return
        if not isinstance(action, firing.Command):
            raise self.unsupported(action)
        desk.answers.append(firing.give_command(desk, action))

    def answer(self, desk: Desk[Battle]) -> tuple[str, str]:
        """A unit's own page begins with its orders as they now stand, so that page is the answer."""
        if len(desk.ordered) == 1:
            desk.page = str(PageName("s", *desk.ordered))
        return super().answer(desk)

    def outlook(self, view: View[Battle]) -> str:
        return panels.outlook(view.known, view.seat or "", self.forecast(view))

    def doomed(self, view: View[Battle]) -> Sequence[Harm]:
        return doomed(view.known)

    def forecast(self, view: View[Battle]) -> Future:
        return forecast(view.known, view.seat or "")

    def advice(self, desk: Desk[Battle]) -> Sequence[str]:
        return as_messages(captain.movement_orders(desk))

    def status(self, view: View[Battle]) -> str:
        return status.status(view.known)

    def roster(self, view: View[Battle]) -> str:
        return status.roster(view.known)

    def fleet_text(self, battle: Battle, seat: Seat) -> str:
        text = f"{seat} has {counted(len(battle.fleet(seat)), 'ship')}, {fleet_points(battle, seat)} points."
        signs = battle.options.blips and not battle.secret_fleets
        return f"{text} Names are public, so a blip with no `name` gets a call sign." if signs else text

    def weapon_status(self, view: View[Battle], weapon: str) -> str:
        if weapon != WEAPONS["mad"].name:
            return super().weapon_status(view, weapon)
        return status.mad_status(view.known, view.seat)

    def fittings(self, view: View[Battle], kind: NameKind, ship: str) -> Sequence[str]:
        battle, seat = view.known, view.seat or ""
        try:
            firers = [firing.own_ship(battle, seat, ship)]
        except Refusal:
            firers = battle.fleet(seat)
        if kind == "weapon":
            return [label(firer, system) for firer in firers for system in gunnery.weapons_of(firer)]
        foes = sorted(battle.enemies(seat), key=lambda foe: firers[0].at.range_to(foe.at) if firers else 0)
        return [foe.name for foe in foes]

    def scene(self, view: View[Battle]) -> Scene:
        return scene(view.known, view.seat)

    def sheet(self, view: View[Battle], ship: str) -> Sheet:
        return sheet(view.known, find_unit(ship, view.known.ships))

    def refit(self, design: Design, *, add: str, remove: str, mass: int | None, name: str | None) -> Design:
        return refit(design, add, remove, mass, name)
