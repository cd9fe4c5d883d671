"""The strategic game, as the referee sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.engine.actions import Action, AddShips, Correction, RemoveShip, Start
from bot.engine.battles.state import OVER
from bot.engine.designs import Design, Fleet, Veteran
from bot.engine.dice import Dice
from bot.engine.events import Log, Seat
from bot.engine.orders.desk import Desk
from bot.engine.orders.forecast import Forecast, Harm
from bot.engine.pictures import Scene, Sheet
from bot.engine.refusals import Illegal, Refusal
from bot.engine.ruleset import NameKind, Result, View
from bot.engine.wargame import Wargame
from bot.games.starmap.computer import admiral
from bot.games.starmap.model.actions import OrderShip
from bot.games.starmap.model.scenario import GAME, MapScenario
from bot.games.starmap.model.state import ORDERS, Galaxy, Play
from bot.games.starmap.orders import corrections, fleets, side, yards
from bot.games.starmap.orders.book import Book, MapDesk
from bot.games.starmap.play import sequence
from bot.games.starmap.views import panels, reports, scene, sheet, status, tables

_BUY_LATER = "On a star map ships are bought after the start: in `/orders`, or with `/campaign buy`."


class StarMap(Wargame[Galaxy, MapScenario, Play]):
    id = GAME
    title = "Star map"
    state_type, scenario_type, play_type = Galaxy, MapScenario, Play
    book = Book(*fleets.verbs, *yards.verbs, *side.verbs, *admiral.verbs)

    forms = {ORDERS: panels.MOVE}

    set_up = staticmethod(sequence.set_up)
    start = staticmethod(sequence.start)
    play_on = staticmethod(sequence.play_on)
    withdraw = staticmethod(sequence.withdraw)
    carry_on = staticmethod(sequence.carry_on)
    words = staticmethod(reports.words)
    page = staticmethod(panels.panel)
    tables = staticmethod(tables.tables)
    fleet_text = staticmethod(status.purse)

    def act(self, state: Galaxy, seat: Seat, action: Action, dice: Dice, log: Log) -> None:
        match action:
            case AddShips() | RemoveShip():
                raise Illegal(_BUY_LATER)
            case Start():
                sequence.seat_sides(state, action.sides)
                self.start(Play(state, dice, log))
            case Correction():
                corrections.correct(Play(state, dice, log), action)
            case _:
                super().act(state, seat, action, dice, log)

    def desk(self, view: View[Galaxy]) -> Desk[Galaxy]:
        return MapDesk(self.book, view.known, view.seat or "")

    def command(self, desk: Desk[Galaxy], action: Action) -> None:
        if not isinstance(action, OrderShip):
            raise Refusal("This channel has the campaign's map. Give that order in a battle's own thread.")
        desk.answers.append(yards.order_ship(desk, action))

    def answer(self, desk: Desk[Galaxy]) -> tuple[str, str]:
        desk.answers = list(dict.fromkeys(desk.answers))
        return super().answer(desk)

    def moment(self, battle: Galaxy) -> tuple[str, str]:
        return f"{battle.step}{battle.turn}", status.prompt(battle)

    def result(self, state: Galaxy) -> Result | None:
        return status.result(state) if state.step == OVER else None

    def forecast(self, view: View[Galaxy]) -> Forecast[Galaxy]:
        return sequence.forecast(view.known, view.seat or "")

    def outlook(self, view: View[Galaxy]) -> str:
        return status.outlook(view.known, view.seat or "", self.forecast(view))

    def advice(self, desk: Desk[Galaxy]) -> Sequence[str]:
        """As one message, since each is stored with the whole state."""
        orders = [*admiral.orders(desk), *admiral.diplomacy(desk.battle, desk.seat), "battles computer"]
        return ["\n".join(orders)]

    def status(self, view: View[Galaxy]) -> str:
        return status.status(view.known, view.seat)

    def roster(self, view: View[Galaxy]) -> str:
        return status.roster(view.known, view.seat)

    def names(self, view: View[Galaxy], kind: NameKind, ship: str) -> Sequence[str]:
        return [unit.name for unit in view.known.nameable()] if kind.endswith("ship") else []

    def fittings(self, view: View[Galaxy], kind: NameKind, ship: str) -> Sequence[str]:
        return []

    def scene(self, view: View[Galaxy]) -> Scene:
        return scene.scene(view.known, view.seat)

    def unveiled(self, state: Galaxy) -> Mapping[int, Scene]:
        return {frame.turn: scene.unveiled(state, frame) for frame in state.history}

    def sheet(self, view: View[Galaxy], ship: str) -> Sheet:
        return sheet.sheet(view.known, view.known.named(ship, "fleet or ship that you know"))

    def has_secret_dice(self, state: Galaxy) -> bool:
        """The end shows every fleet, so a finished campaign stays finished."""
        return True

    @property
    def stock(self) -> dict[str, Design]:
        """Its ships are those of the game that it is fought in."""
        return {}

    def read_designs(self, document: Any) -> list[Fleet]:
        raise Illegal(_BUY_LATER)

    def doomed(self, view: View[Galaxy]) -> Sequence[Harm]:
        return ()

    def veterans(self, state: Galaxy) -> Sequence[Veteran]:
        return ()


STAR_MAP = StarMap()
