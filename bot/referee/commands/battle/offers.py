"""A new game by presses alone: from a menu, from a form, or as the last one was."""

from collections.abc import Mapping, Sequence

from bot.engine.refusals import Refusal
from bot.engine.text import counted
from bot.games.registry import FIRST_GAME, RULESETS, scenarios
from bot.referee.calls import Call
from bot.referee.commands.battle import lobby
from bot.referee.messages.controls import UnknownControl
from bot.referee.messages.message import MOST_OPTIONS, Form, Message, Option, Picker, Question, Route, button
from bot.referee.messages.primers import first_games
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.store.records import Game, Pace

SCENARIO, OPPONENT, PLACE, PACE = "Scenario", "Opponent", "Where", "Time for each decision"
HOURS = (12, 24, 48, 96, 168, 0)


def _scenarios(chosen: str = "") -> list[Option]:
    known = sorted(scenarios().items(), key=lambda each: (each[0] != FIRST_GAME, each[1].game, each[1].title))
    return [
        Option(label=s.title, value=key, note=f"{RULESETS[s.game].title}. {s.briefing}", chosen=key == chosen)
        for key, s in known[:MOST_OPTIONS]
    ]


async def _is_busy(referee: Referee, call: Call) -> bool:
    return await finding.open_battle(referee, call.channel) is not None


async def offer(referee: Referee, call: Call) -> Message:
    busy = await _is_busy(referee, call)
    where = "in a new thread, as this channel has a game" if busy else "in this channel"
    return Message(
        text=f"**Pick a scenario**, and I set it up {where}. You take its first side."
        f"{'' if busy else ' The green buttons start a guided first game.'}\n"
        "-# `/game new` also takes optional rules, and a scenario file of your own.",
        rows=[
            Picker(prompt="Scenario", id=Route.NEW_GAME, options=_scenarios()),
            [button("Opponent, thread and pace…", Route.NEW_GAME_FORM)],
            *([] if busy else [first_games()]),
        ],
    )


async def new(
    referee: Referee,
    call: Call,
    name: str | None,
    options: str | None,
    file: tuple[str, bytes] | None,
    thread: str | None,
) -> Message:
    """`/game new`. With no scenario it asks for one, and keeps the wish for a thread."""
    if name or file or options:
        return await lobby.new(referee, call, name, options, file, thread)
    if thread and thread.casefold() in lobby.YES:
        menu = Picker(prompt="Scenario", id=f"{Route.NEW_GAME}|thread", options=_scenarios())
        return Message(text="**Pick a scenario**, and I set it up in a new thread.", rows=[menu])
    if thread and thread.casefold() not in lobby.NO:
        raise Refusal("Give a `scenario` too, for a thread with a name of your own.")
    return await offer(referee, call)


async def picked(referee: Referee, call: Call, scenario: str, *, in_thread: bool) -> Message:
    if not scenario:
        return await offer(referee, call)
    thread = "yes" if in_thread or await _is_busy(referee, call) else None
    return await lobby.new(referee, call, scenario, None, None, thread)


async def form(referee: Referee, call: Call) -> Form:
    def either(label: str, choices: dict[str, str], chosen: str) -> Question:
        options = [Option(label=text, value=key, chosen=key == chosen) for key, text in choices.items()]
        return Question(label=label, options=options, required=True)

    paces = {str(hours): counted(hours, "hour") if hours else "No deadlines" for hours in HOURS}
    place = "yes" if await _is_busy(referee, call) else "no"
    return Form(
        title="A new game",
        id=Route.NEW_GAME_FILLED,
        questions=[
            Question(label=SCENARIO, options=_scenarios(FIRST_GAME), required=True),
            either(OPPONENT, {"person": "Whoever joins", "computer": "The computer"}, "person"),
            either(PLACE, {"no": "This channel", "yes": "A new thread"}, place),
            either(PACE, paces, str(Pace().hours)),
        ],
    )


async def filled(referee: Referee, call: Call, answers: Mapping[str, Sequence[str]]) -> Message:
    scenario, opponent, thread, hours = (
        "".join(answers.get(q, ())) for q in (SCENARIO, OPPONENT, PLACE, PACE)
    )
    if hours not in map(str, HOURS):
        raise UnknownControl

    def arrange(game: Game) -> None:
        game.pace.hours = int(hours) or None
        game.computers = game.sides[1 : game.fewest_sides] if opponent == "computer" else []

    return await lobby.new(referee, call, scenario, None, None, thread, arrange)


async def again(referee: Referee, call: Call, number: int) -> Message:
    """The same scenario, options, pace and computers. Other people join for themselves."""
    last = (await finding.battle(referee, call, game=number)).game
    if last.scenario not in scenarios():
        return await offer(referee, call)

    def arrange(game: Game) -> None:
        seat = last.players.get(call.user)
        game.pace.hours = last.pace.hours
        if seat in game.sides:
            game.players = {call.user: seat}
            stood_in = set(last.former_players.values())
            game.computers = [side for side in last.computers if side in game.sides and side not in stood_in]

    return await lobby.new(referee, call, last.scenario, last.options or None, None, None, arrange)
