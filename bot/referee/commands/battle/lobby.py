"""From `/game new` to `/game start`."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.engine.actions import AddShips, Orders, Start
from bot.engine.events import Seat
from bot.engine.files import read_document
from bot.engine.refusals import Refusal
from bot.engine.scenarios import Scenario
from bot.engine.text import escape, find, fold, listing, within
from bot.games.registry import EVERY_RULESET, FIRST_GAME, read_scenario, scenarios
from bot.referee import limits
from bot.referee.calls import Call
from bot.referee.campaigns import enrolment, ledger
from bot.referee.flow.settling import conclude
from bot.referee.messages import posts
from bot.referee.messages.controls import UnknownControl
from bot.referee.messages.message import Message, Route, button, mention
from bot.referee.messages.primers import primers
from bot.referee.messages.threads import NoThread
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.actions import NAMES
from bot.referee.transaction.applying import to_store
from bot.referee.transaction.playing import play
from bot.referee.transaction.reporting import note
from bot.referee.transaction.transaction import Transaction
from bot.store import games, history
from bot.store.records import Game

YES, NO = ("yes", "true", "y", "on"), ("no", "false", "n", "off")
FIELDED = "You have campaign ships on your side. `/fleet remove` them first."


def scenario_named(name: str) -> Scenario:
    """By its id, with spaces for hyphens if need be, or by its title."""
    known = scenarios()
    titles = {scenario.title.casefold(): key for key, scenario in known.items()}
    return find(
        titles.get(name.strip().casefold()) or "-".join(name.replace("_", " ").split()), known, "scenario"
    )


async def new(
    referee: Referee,
    call: Call,
    name: str | None,
    options: str | None,
    file: tuple[str, bytes] | None,
    thread: str | None = None,
    arrange: Callable[[Game], None] = lambda game: None,
) -> Message:
    """`thread` is yes, no or a name for it. `arrange` changes the seats or the pace."""
    if name and not file:
        scenario = scenario_named(name)
    elif file and not name:
        scenario = await referee.run_in_thread(lambda: read_scenario(read_document(*file)))
    else:
        raise Refusal(f"Give either a `scenario` ({listing(scenarios(), 'or')}) or a `file` of your own.")
    key = next((key for key, known in scenarios().items() if known is scenario), "")
    if options:
        scenario = await referee.run_in_thread(partial(scenario.with_options, options))

    async def set_up(place: Call) -> tuple[Transaction, Message]:
        transaction = await create_own(referee, place, scenario)
        game = transaction.game
        game.from_file, game.scenario, game.options = file is not None, key, options or ""
        arrange(game)
        return transaction, await briefing(transaction, scenario, with_options=bool(options or file))

    aside = ""
    if thread and fold(thread) not in NO:
        await check_may_create(referee, call)
        called = f"{scenario.title} ({call.name})" if fold(thread) in YES else thread
        try:
            async with referee.threads.opened(call.channel, called) as channel:
                async with referee.lock("channel", channel, call):
                    transaction, lobby = await set_up(replace(call, channel=channel, in_thread=True))
                    # A mention adds its user to the thread.
                    transaction.post(lobby.model_copy(update={"ping": [call.user], "silent": True}))
                    text = f"**{escape(scenario.title)}** is being set up in <#{channel}>. Join it there."
                    reply = await conclude(transaction, call, Message(text=text, public=True))
                referee.outbox.wake(channel)
                return reply
        except NoThread as why:
            if await finding.open_battle(referee, call.channel):
                raise Refusal(f"{why} Or make a thread yourself, and give `/game new` in it.") from None
            aside = f"The game is in this channel instead. {why}"
    async with referee.lock("channel", call.channel, call):
        transaction, lobby = await set_up(call)
        return await conclude(transaction, call, lobby.model_copy(update={"aside": aside}))


async def briefing(transaction: Transaction, scenario: Scenario, *, with_options: bool) -> Message:
    referee, rules = transaction.referee, transaction.ruleset
    lines = [f"**{escape(scenario.title)}**: {rules.title}", escape(scenario.briefing)]
    if with_options:
        lines.append(f"Options: {escape(', '.join(scenario.options.chosen())) or 'the usual'}")
    lines.append(await referee.run_in_thread(lambda: rules.roster(transaction.glance(None))))
    if left := await referee.run_in_thread(lambda: rules.left_behind(scenario)):
        lines.append(within((f"-# {line}" for line in left), 600))
    return posts.lobby(transaction.game, "\n".join(lines))


async def first_game(referee: Referee, call: Call, of: str) -> Message:
    """One press: a guided game against the computer, with no deadlines. An old button names no game."""
    if not (primer := primers().get(of or scenarios()[FIRST_GAME].game)):
        raise UnknownControl
    first = primer.first_game
    scenario = scenarios()[first.scenario]
    async with referee.lock("channel", call.channel, call):
        transaction = await create_own(referee, call, scenario)
        game = transaction.game
        game.scenario, game.guided, game.pace.hours = first.scenario, True, None
        game.players[call.user] = first.side
        game.computers = [side for side in game.sides if side != first.side]
        return await _begin(transaction, call, f"\n{escape(scenario.briefing)}")


async def check_channel_is_free(referee: Referee, call: Call) -> None:
    if loaded := await finding.open_battle(referee, call.channel):
        may_end = call.moderator or loaded.seat_of(call.user)
        instead = ", or `/game end` this one" if may_end else ""
        raise Refusal(
            f"This channel already has a game. Use another channel or a thread (`/game new thread:yes`){instead}."
        )


async def check_may_create(referee: Referee, call: Call) -> None:
    if not call.installed:
        raise Refusal(f"Battles need me in a server: ask a moderator to [add me](<{call.invitation}>).")
    if call.missing:
        raise Refusal(f"I need {call.missing} in this channel to post reports and maps. Ask a moderator.")
    if await games.open_by_creator(referee.db, call.user) >= limits.OPEN_GAMES_A_USER:
        raise Refusal(
            f"You have created {limits.OPEN_GAMES_A_USER} open games, the limit. End one: `/game end game:`."
        )
    if await games.open_on_server(referee.db, call.server) >= limits.OPEN_GAMES_A_SERVER:
        raise Refusal(f"This server has {limits.OPEN_GAMES_A_SERVER} open games, the limit. End one first.")


async def create_own(referee: Referee, call: Call, scenario: Scenario) -> Transaction:
    await check_channel_is_free(referee, call)
    await check_may_create(referee, call)
    transaction = await create(referee, call, scenario)
    transaction.game.players[call.user] = transaction.game.sides[0]
    return transaction


async def create(referee: Referee, call: Call, scenario: Scenario) -> Transaction:
    """A lobby with nobody seated, and no limit checked. `call` gives only its place and its creator."""
    rules = EVERY_RULESET[scenario.game]
    saved = await referee.run_in_thread(lambda: to_store(rules, rules.set_up(scenario)))
    transaction = finding.create(referee, call, rules.id, "lobby", saved)
    game = transaction.game
    game.title, game.sides = scenario.title, [side.name for side in scenario.sides]
    game.fewest_sides = scenario.fewest_sides or len(game.sides)
    return transaction


def side_named(game: Game, name: str) -> Seat:
    return find(name, {side: side for side in game.sides}, "side")


def open_side(game: Game, instead: str) -> Seat:
    if empty := [side for side in game.sides if side not in game.seated]:
        return empty[0]
    raise Refusal(f"Every side is taken. {instead}")


async def join(referee: Referee, call: Call, side: str | None, game_id: int | None = None) -> Message:
    """An open side at once, and a team when it has agreed."""
    async with finding.locked(referee, call, "lobby", game=game_id) as transaction:
        game = transaction.game
        if side:
            seat = side_named(game, side)
        else:
            seat = game.side_known_to(call.user) or open_side(game, "`/game join side:` asks to join a team.")
        await _check_may_join(transaction, call.user, seat)
        if not game.players_of(seat):
            return await _seat(transaction, call, call.user, seat)
        if game.applicants.get(call.user) == seat:
            raise Refusal(f"You have asked already, and {seat} has not answered yet.")
        if len(game.applicants) >= limits.PLAYERS_A_GAME:
            raise Refusal("Too many people are asking to join this game's teams. You can still watch.")
        game.applicants[call.user] = seat
        buttons = [
            button("Agree", Route.ADMIT, game.id, 1, call.user, seat, style="go"),
            button("Refuse", Route.ADMIT, game.id, 0, call.user, seat, style="danger"),
        ]
        text = (
            f"**{mention(call.user)} asks to join {posts.side(game, seat)}**, which needs that side's consent. "
            "A team-mate sees its secrets and gives its orders."
        )
        transaction.post(Message(text=text, public=True, rows=[buttons], ping=game.players_of(seat)))
        return await conclude(transaction, call, Message(text=f"**Asked** {seat} to have you in its team."))


async def admit(
    referee: Referee, call: Call, game_id: int, user: int, seat: Seat, *, agrees: bool
) -> Message:
    """Any player of the team answers. Whoever asked can refuse too."""
    async with finding.locked(referee, call, "lobby", game=game_id) as transaction:
        game = transaction.game
        if game.applicants.get(user) != seat:
            raise Refusal("That button is old: the request has been settled.")
        if transaction.seat_of(call.user) != seat and (agrees or call.user != user):
            raise Refusal(f"This request is waiting for {seat}, not for you.")
        if agrees:
            await _check_may_join(transaction, user, seat, f"{mention(user)} cannot join {seat} now.")
            return await _seat(transaction, call, user, seat)
        del game.applicants[user]
        reply = Message(text=f"**{mention(user)} does not join {seat}.**", public=True)
        return await conclude(transaction, call, reply)


async def _check_may_join(transaction: Transaction, user: int, seat: Seat, to_others: str = "") -> None:
    game, present = transaction.game, transaction.seat_of(user)
    known = present if present and await _has_secrets(transaction, present) else game.briefed.get(user)
    known = known or game.erased.get(game.mark(user))
    await enrolment.check_may_sit(transaction, user)
    if seat == present:
        why = f"You already play {seat}. `/game status` shows what this game is waiting for."
    elif known not in (None, seat):
        why = f"You have had {known}'s secrets in this game, so you cannot play against it."
    elif not present and len(game.players) >= limits.PLAYERS_A_GAME:
        why = f"A game takes at most {limits.PLAYERS_A_GAME} players. You can still watch."
    elif await ledger.has_fielded(transaction, user):
        why = FIELDED
    else:
        return
    raise Refusal(to_others or why)


async def _has_secrets(transaction: Transaction, seat: Seat) -> bool:
    """Before the start they are its orders and, in a campaign, its ships."""
    secret = {NAMES[Orders], NAMES[AddShips]} if transaction.game.campaign else {NAMES[Orders]}
    steps = await history.steps(transaction.referee.db, transaction.game.id)
    return any(step.seat == seat and step.kind in secret for step in steps)


async def _seat(transaction: Transaction, call: Call, user: int, seat: Seat) -> Message:
    game = transaction.game
    game.players[user] = seat
    game.applicants.pop(user, None)
    game.computers = [other for other in game.computers if other != seat]
    return await conclude(transaction, call, posts.lobby(game, f"**{mention(user)} joins {seat}.**"))


async def leave(referee: Referee, call: Call) -> Message:
    async with finding.locked(referee, call, "lobby") as transaction:
        game, seat = transaction.game, transaction.player(call)
        if await ledger.has_fielded(transaction, call.user):
            raise Refusal(FIELDED)
        if await _has_secrets(transaction, seat):
            game.briefed[call.user] = seat
        del game.players[call.user]
        return await conclude(
            transaction, call, posts.lobby(game, f"**{mention(call.user)} leaves {seat}.**")
        )


async def start(referee: Referee, call: Call, game_id: int | None = None) -> Message:
    async with finding.locked(referee, call, "lobby", game=game_id) as transaction:
        return await _begin(transaction, call)


async def _begin(transaction: Transaction, call: Call, opening: str = "") -> Message:
    game = transaction.game
    if not game.is_master(call.user):
        transaction.player(call)
    if len(game.seated) < game.fewest_sides or not game.players:
        raise Refusal(
            f"This game needs players on {game.fewest_sides} sides, and has {len(game.seated)}. "
            "Somebody must `/game join`, or you can seat the computer with `/game computer`."
        )
    if waiting := await enrolment.waiting_to_start(transaction, call.user):
        return await conclude(transaction, call, posts.lobby(game, waiting))
    game.stage, game.applicants = "playing", {}
    async with ledger.starting(transaction):
        await play(
            transaction, game.seated[0], Start(sides=tuple(game.seated), computers=tuple(game.computers))
        )
    sides = " against ".join(posts.side(game, seat) for seat in game.seated)
    text = f"**{escape(game.title)} begins**: {sides}.{opening}\n{posts.dice_promise(game)}"
    return await conclude(transaction, call, Message(text=note(transaction, text), public=True))
