"""What the channel is shown: reports, the lobby, the status message and the end."""

from bot.engine.dice import commitment
from bot.engine.events import Report, Seat
from bot.engine.panels import MOST_BUTTONS, Press
from bot.engine.reports import fitted
from bot.engine.text import counted, escape, listing, within
from bot.games.registry import scenarios
from bot.referee.messages import look_ups
from bot.referee.messages.controls import encode
from bot.referee.messages.message import LONGEST, Control, Message, Picker, Route, button, mention
from bot.referee.time.clock import Clock
from bot.store.records import Game

REPORT_ROOM = LONGEST - 80  # the rest is for a note that the map could not be attached
ALERT_ROOM = 600
WAKE_THE_THREAD = "-# If a button fails, this thread has been archived: post anything in it, and press again."


def report(game: Game, number: int, told: Report) -> list[Message]:
    """The map and the Working button go on the last message, which shares a card with a status that follows it."""
    texts, has_more = fitted(told, REPORT_ROOM)
    if not texts:
        return []
    last = Message(
        text=texts[-1],
        public=True,
        picture=told.scene,
        rows=[[button("Working", Route.WORKING, game.id, number)]] if has_more else [],
        card=told.scene is not None,
    )
    return [*(Message(text=text, public=True) for text in texts[:-1]), last]


def side(game: Game, seat: Seat) -> str:
    """A side, and who plays it."""
    players = "the computer" if seat in game.computers else ", ".join(map(mention, game.players_of(seat)))
    return f"{seat} ({players or 'open'})"


def has_options(game: Game) -> bool:
    """Other options set the battle up afresh, so they are offered only while that would lose nothing."""
    scenario = scenarios().get(game.scenario)
    return bool(scenario and scenario.options.MENUS) and not (game.actions or game.campaign)


def lobby(game: Game, text: str) -> Message:
    buttons = [
        button("Join", Route.JOIN, game.id, style="primary"),
        button("Start", Route.START, game.id, style="go"),
        button("Add the computer", Route.COMPUTER, game.id),
        *([button("Options", Route.OPTIONS_FORM, game.id)] if has_options(game) else []),
        button("How to play", Route.LOOK_UP, game.id, look_ups.HELP),
    ]
    sides = "Sides: " + ", ".join(side(game, seat) for seat in game.sides)
    hours = game.pace.hours
    pace = f". {counted(hours, 'hour')} for each decision" if hours else ". No deadlines"
    master = f". Game master: {mention(game.game_master)}" if game.game_master else ""
    way_back = f"\n{WAKE_THE_THREAD}" if game.in_thread else ""
    return Message(text=f"{text}\n{sides}{master}{pace}{way_back}", public=True, rows=[buttons])


def orders_button(game: Game) -> Control:
    return button("Orders", Route.ORDERS, game.id, style="primary")


def status_text(game: Game, clock: Clock) -> str:
    """Who is due, and by when."""
    pace = game.pace
    waiting = f"Waiting for {listing(side(game, seat) for seat in game.due)}"
    if game.star_map and not game.due:
        threads, until = [f"<#{thread}>" for thread in game.star_map.threads.values()], game.star_map.until
        waiting += listing(threads) or "the battles"
        waiting += f", until {clock.shown(until)}" if until and pace.hours and pace.paused_at is None else ""
    if pace.holidays:
        user = max(pace.holidays, key=pace.holidays.__getitem__)
        waiting += f". {mention(user)} is on holiday until {clock.shown(pace.holidays[user])}"
    elif pace.paused_at is not None:
        waiting += ". The clock is stopped until `/game resume`"
    elif pace.deadline is not None:
        waiting += f", until {clock.shown(pace.deadline)}"
    lines = [f"**{game.prompt}**", waiting + "."]
    lines += [within(game.alerts, ALERT_ROOM)] if game.alerts else []
    lines += [f"{seat}'s seat is open to a substitute." for seat in game.vacancies]
    lines += [f"{'👉' if game.guided else '-#'} {game.hint}"] if game.hint else []
    lines += [WAKE_THE_THREAD] if game.in_thread else []
    return "\n".join(lines)


def status(game: Game, clock: Clock) -> Message:
    """It stays highlighted for those who are due, however often it is edited or moved down."""
    buttons = [
        orders_button(game),
        *([button(game.form, Route.OPEN_FORM, game.id, game.decision, "", "")] if game.form else []),
        button("Ready", Route.PRESS, game.id, game.decision, encode(Press(ready=True)), style="go"),
        button("Map", Route.MAP, game.id, 0),
        button("Status", Route.LOOK_UP, game.id, look_ups.STATUS),
    ]
    seats = [seat_button(game, seat) for seat in game.vacancies][:MOST_BUTTONS]
    rows: list[list[Control] | Picker] = [buttons, seats] if seats else [buttons]
    rows += look_ups.menu(game.id, game.ships, game.rules, how_to=True)
    return Message(
        text=status_text(game, clock), public=True, rows=rows, ping=game.players_of(*game.due), silent=True
    )


def seat_button(game: Game, seat: Seat) -> Control:
    return button(f"Take {seat}'s seat", Route.SUBSTITUTE, game.id, seat)


def dice_promise(game: Game) -> str:
    hashed = commitment(bytes.fromhex(game.seeds[-1].secret))
    return f"-# The dice are fixed by a seed that is revealed at the end. Its SHA-256 is `{hashed}`."


def ending(game: Game) -> Message:
    again = [button("Play again", Route.AGAIN, game.id, style="go")] if game.scenario else []
    lines = [
        f"**{escape(game.title)} is over.** {game.outcome}",
        ", ".join(side(game, seat) for seat in game.seated),
        f"-# The dice seed was `{game.seeds[-1].secret}`.",
    ]
    return Message(
        text="\n".join(filter(None, lines)),
        public=True,
        rows=[
            [button("Replay", Route.REPLAY, game.id), button("Verify the dice", Route.VERIFY, game.id)],
            [*again, button("Another game", Route.NEW_GAME)],
        ],
        ping=list(game.players),
    )
