"""Looking at the tracker: its status, log, map and sheets."""

from collections.abc import Callable

from bot.engine.panels import Button, Panel, Press
from bot.engine.ruleset import View
from bot.engine.text import escape
from bot.games.tracker.model.state import Tracked
from bot.games.tracker.views import panels
from bot.games.tracker.views.scene import scene
from bot.games.tracker.views.status import status
from bot.referee.calls import Call
from bot.referee.flow import tracked
from bot.referee.messages.controls import Pressed, rows_of
from bot.referee.messages.message import Message
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.loaded import LoadedGame

Seen = View[Tracked]


async def _shown(
    loaded: LoadedGame, call: Call, draw: Callable[[Seen], tuple[Panel, str]], part: int = 0
) -> Message:
    """`draw` gives a panel, and the page that shows the next part of its long menus."""

    def message(view: Seen) -> Message:
        panel, page = draw(view)
        rows = rows_of(panel, page, part, loaded.game.id, str(view.known.turn))
        return Message(text=panel.text, rows=rows, picture=panel.picture)

    return await loaded.look(loaded.seat_of(call.user), message)


async def show(referee: Referee, call: Call) -> Message:
    def draw(view: Seen) -> tuple[Panel, str]:
        rows = panels.usual_rows(view.known, on_dashboard=False) if view.known.ships else []
        return Panel(status(view.known, view.seat), rows), ""

    return await _shown(await finding.tracker(referee, call), call, draw)


async def log(referee: Referee, call: Call, turn: int | None) -> Message:
    return Message(text=await tracked.log(await finding.tracker(referee, call), call, turn))


async def map_(loaded: LoadedGame, call: Call, *, whole: bool) -> Message:
    def draw(view: Seen) -> tuple[Panel, str]:
        drawn = scene(view.known, view.seat)
        other = Button(
            "Close up" if whole else "Whole table", Press("again", panels.MAP if whole else panels.WHOLE_MAP)
        )
        picture = drawn.model_copy(update={"whole": whole or drawn.whole})
        return Panel(f"**{escape(drawn.title)}**", [[other]], picture), ""

    return await _shown(loaded, call, draw)


async def sheet(loaded: LoadedGame, call: Call, name: str, place: str = "", part: int = 0) -> Message:
    """`place` is in the list of ships: a name would not fit beside a long menu's entries."""

    def draw(view: Seen) -> tuple[Panel, str]:
        state = view.known
        names = {str(number): ship.name for number, ship in enumerate(state.ships)}
        found = panels.ship_named(state, names.get(place, name))
        return panels.sheet_panel(state, view.seat, found), f"{panels.SHEET}:{state.ships.index(found)}"

    return await _shown(loaded, call, draw, part)


async def pressed(loaded: LoadedGame, call: Call, used: Pressed) -> Message | None:
    """The answer to a button that only shows something."""
    order, (page, _, place) = used.press.order, used.press.page.partition(":")
    if page == panels.LOG:
        return Message(text=await tracked.log(loaded, call, None))
    if page == panels.SHEET:
        return (await sheet(loaded, call, order, place, used.part)).model_copy(
            update={"in_place": bool(place)}
        )
    if page in (panels.MAP, panels.WHOLE_MAP):
        shown = await map_(loaded, call, whole=page == panels.WHOLE_MAP)
        return shown.model_copy(update={"in_place": bool(order)})
    return None
