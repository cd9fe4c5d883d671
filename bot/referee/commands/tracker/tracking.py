"""The tracker's commands and buttons that change it."""

from bot.engine.actions import Action, NextTurn
from bot.engine.designs import Design
from bot.engine.dice import EnteredDice
from bot.engine.panels import Panel
from bot.engine.refusals import Ambiguous, Refusal
from bot.engine.text import escape, find, fold, listing
from bot.games.registry import RULESETS
from bot.games.tracker.model.actions import ArmAgain, Clear, CorrectShip
from bot.games.tracker.views import panels
from bot.referee.calls import Call
from bot.referee.commands.fleet import designs
from bot.referee.commands.tracker import tracker_views
from bot.referee.flow import dashboard, tracked
from bot.referee.messages.controls import Pressed, control, rows_of
from bot.referee.messages.message import Message, RefusalWithButton, Route, button
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.transaction import Transaction
from bot.store import players


async def track(referee: Referee, call: Call, action: Action, dice: str | None = None) -> Message:
    async with referee.lock("channel", call.channel, call):
        return await enter(await finding.tracker(referee, call), call, action, dice)


async def enter(transaction: Transaction, call: Call, action: Action, dice: str | None = None) -> Message:
    """The channel is already locked."""
    entered = None if dice is None else EnteredDice.read(dice)
    try:
        change = await tracked.play(transaction, transaction.player(call), action, entered)
    except Refusal as refusal:
        if refusal.offer is None:
            raise
        await transaction.load()
        offer = control(refusal.offer, transaction.game.id, transaction.moment)
        raise RefusalWithButton(str(refusal), offer) from None
    return await _conclude(transaction, call, change, new_turn=isinstance(action, NextTurn))


async def set_ship(
    referee: Referee, call: Call, action: CorrectShip, design: str | None, game: str | None
) -> Message:
    async with referee.lock("channel", call.channel, call):
        transaction = await finding.tracker(referee, call)
        if design:
            action = action.model_copy(update={"design": await _design(transaction, call, design, game)})
        elif game:
            raise Refusal("`game` only says whose `design` is meant. Give a design too.")
        return await enter(transaction, call, action)


async def _design(transaction: Transaction, call: Call, name: str, game: str | None) -> Design:
    """Where two games have the name, it is the design of the one that is being played here."""
    referee = transaction.referee
    if game:
        rules = RULESETS.get(fold(game)) or find(
            game, {each.title: each for each in RULESETS.values()}, "game"
        )
        return await designs.design_named(referee, call.user, name, rules.id)
    await transaction.load()
    design = await designs.design_named(referee, call.user, name, *RULESETS)
    known = [(rules.id, stock) for rules in RULESETS.values() for stock in rules.stock]
    known += await players.design_names(referee.db, call.user)
    having = {game for game, other in known if fold(other) == fold(design.name)}
    having = having & {ship.game for ship in transaction.state.ships} or having
    if len(having) > 1:
        titles = listing(sorted(RULESETS[game].title for game in having))
        raise Ambiguous(f"{titles} each have a design called {escape(design.name)}. Say which as `game`.")
    return await designs.design_named(referee, call.user, design.name, *having)


async def press(transaction: Transaction, call: Call, turn: str, pressed: Pressed) -> Message:
    await transaction.load()
    if shown := await tracker_views.pressed(transaction, call, pressed):
        return shown
    if pressed.press.page == panels.DASHBOARD:
        return await _set_dashboard(transaction, call, show=True)
    if turn != transaction.moment and pressed.press.page in panels.OF_A_TURN:
        raise Refusal("That button is old: the turn has changed. Give the command again.")
    if pressed.press.page == panels.ARM_AGAIN:
        return await enter(transaction, call, ArmAgain(arms=await tracked.last_arming(transaction, call)))
    return await enter(transaction, call, panels.action_of(pressed.press))


async def wipe(referee: Referee, call: Call, action: Clear) -> Message:
    if action.ship or action.weapon:
        raise Refusal(
            "`everyone` clears the whole tracker. Give it alone, or leave it out to clear one ship."
        )
    if not call.moderator:
        raise Refusal("Only a moderator can clear everyone's ships. `/tracker clear` alone clears yours.")
    async with referee.lock("channel", call.channel, call):
        transaction = await finding.tracker(referee, call)
        return await _conclude(transaction, call, tracked.wipe(transaction, transaction.player(call)))


async def undo(referee: Referee, call: Call, game: int | None = None, step: int | None = None) -> Message:
    """`game` and `step` are those that a button names."""
    async with referee.lock("channel", call.channel, call):
        transaction = await finding.tracker(referee, call)
        if game not in (None, transaction.game.id):
            raise Refusal("That button is old. `/tracker log` shows what stands.")
        return await _conclude(transaction, call, await tracked.undo(transaction, call, step))


async def set_dashboard(referee: Referee, call: Call, *, show: bool) -> Message:
    async with referee.lock("channel", call.channel, call):
        return await _set_dashboard(await finding.tracker(referee, call), call, show=show)


async def _set_dashboard(transaction: Transaction, call: Call, *, show: bool) -> Message:
    await transaction.load()
    transaction.state.check_playing(transaction.player(call), "post or stop its dashboard")
    reply = Message(text=await (dashboard.start if show else dashboard.stop)(transaction, call))
    await transaction.commit(call, reply)
    return reply


async def _conclude(
    transaction: Transaction, call: Call, change: tracked.Change, *, new_turn: bool = False
) -> Message:
    game = transaction.game
    offers = await transaction.look(None, lambda view: panels.reply_rows(view.known, change.page))
    await dashboard.update(transaction, call, new_turn=new_turn)
    await transaction.load()
    rows = rows_of(Panel("", offers), "", 0, game.id, transaction.moment)
    if change.step:
        rows.append([button("Undo", Route.UNDO, game.id, change.step)])
    reply = Message(text=change.text, public=change.public, aside=change.aside, rows=rows)
    await transaction.commit(call, reply)
    return reply
