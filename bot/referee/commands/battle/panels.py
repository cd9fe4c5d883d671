"""A seat's private panel, with the answer to its last order and what it has been told since it was ready."""

from bot.engine.events import Seat
from bot.engine.panels import Panel, Press
from bot.engine.text import clip, parts
from bot.referee.messages import look_ups
from bot.referee.messages.controls import encode, rows_of
from bot.referee.messages.message import (
    LONGEST_CARD,
    Jargon,
    Message,
    Picker,
    Route,
    button,
    shortened,
)
from bot.referee.messages.primers import MAP
from bot.referee.transaction.loaded import LoadedGame
from bot.store import history

MOST_NOTICES = 6
LONGEST_NOTICES = 700
CARD_ROOM = LONGEST_CARD - 100  # the rest is for a note that the map is missing
PAGE_ROOM = 3000  # the rest is for the answer to an order


async def controls_of(loaded: LoadedGame, seat: Seat, page: str) -> Panel:
    return await loaded.referee.run_in_thread(lambda: loaded.ruleset.controls(loaded.glance(seat), page))


async def show(
    loaded: LoadedGame,
    seat: Seat,
    page: str = "",
    *,
    answer: str = "",
    part: int = 0,
    in_place: bool = False,
) -> Message:
    game, rules = loaded.game, loaded.ruleset

    def looked_at() -> tuple[Panel, list[Picker]]:
        view = loaded.glance(seat)
        panel, ships = (
            rules.panel(view, page),
            [*rules.names(view, "own ship", ""), *rules.names(view, "ship", "")],
        )
        behind = look_ups.rules_behind(game.ruleset, f"{answer}\n{panel.text}")
        return panel, look_ups.menu(game.id, list(dict.fromkeys(ships)), behind, status=True, how_to=True)

    panel, look_up = await loaded.referee.run_in_thread(looked_at)
    notices = "" if page or answer else await _notices(loaded, seat)
    rows = rows_of(panel, page, part, game.id, game.decision)
    texts = parts(panel.text, PAGE_ROOM)
    if len(texts) > 1:
        label, more = f"Read on ({part % len(texts) + 1} of {len(texts)})", encode(Press(page=page), part + 1)
        rows.append([button(label, Route.PRESS, game.id, game.decision, more)])
    text = texts[part % len(texts)]
    above = shortened("\n\n".join(filter(None, [answer, notices])), "…", CARD_ROOM - len(text))
    return Message(
        text=f"{above}\n\n{text}".strip(),
        rows=[*rows, *look_up],
        picture=panel.picture,
        in_place=in_place,
        card=True,
        jargon=Jargon(game=game.ruleset, beside=MAP if panel.picture else ""),
    )


async def _notices(loaded: LoadedGame, seat: Seat) -> str:
    events = await history.events(loaded.referee.db, loaded.game.id, loaded.game.last_ready.get(seat, 0))
    told = [event.text for event in events if event.audience == seat and not event.working]
    lines = [f"> {text}" for text in told[-MOST_NOTICES:]]
    if len(told) > MOST_NOTICES:
        lines.insert(0, f"> {len(told) - MOST_NOTICES} earlier notes are in `/game log`.")
    return clip("\n".join(lines), LONGEST_NOTICES)
