"""A player's moves: the five verbs, orders, presses and Ready."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.engine.actions import Action, Orders, Ready
from bot.engine.events import Seat
from bot.engine.panels import Menu, TypeOrders
from bot.engine.refusals import Refusal, Unconfirmed
from bot.engine.ruleset import Outcome
from bot.engine.text import listing, within
from bot.referee.calls import Call
from bot.referee.commands.battle import panels
from bot.referee.flow import absences, consent, undo
from bot.referee.flow.settling import settle
from bot.referee.messages import posts
from bot.referee.messages.controls import Pressed, control
from bot.referee.messages.message import Form, Jargon, Message, RefusalWithButton, Route, button, control_id
from bot.referee.messages.primers import MAP
from bot.referee.referee import Referee, Refused
from bot.referee.transaction import finding
from bot.referee.transaction.actions import NAMES
from bot.referee.transaction.loaded import LoadedGame
from bot.referee.transaction.playing import play
from bot.referee.transaction.transaction import Transaction
from bot.store import history

LONGEST_OUTLOOK = 1500
REFUSED_KEPT = 500


async def verb(transaction: Transaction, call: Call, action: Action, dice: str | None = None) -> Message:
    if dice is not None:
        raise Refusal("In a refereed battle I roll the dice. Leave `dice` out.")
    if transaction.game.stage == "lobby":
        raise Refusal(
            "This channel's battle has not started. Give that order after the start, or use another channel."
        )
    return await _enter(transaction, call, action)


async def orders(referee: Referee, call: Call, text: str) -> Message:
    async with finding.locked(referee, call, "lobby", "playing") as transaction:
        transaction.player(call)
        with _coming_back(transaction, call, text):
            return await _enter(transaction, call, Orders(text=text))


async def ready(referee: Referee, call: Call) -> Message:
    async with finding.locked(referee, call, "playing") as transaction:
        return await _hand_in(transaction, call, typed=True)


async def take_back(referee: Referee, call: Call, game: int, number: int) -> Message:
    """The button under a Ready. `number` is that action's."""
    async with finding.locked(referee, call, "playing", "over", game=game) as transaction:
        seat = transaction.player(call)
        reveals = [s for s in await history.steps(referee.db, game) if s.revealing and s.number >= number]
        if not reveals and transaction.game.stage == "playing":
            if not await undo.take_back(transaction, seat, only_ready=True):
                raise RefusalWithButton(
                    "That Ready has been taken back already.", posts.orders_button(transaction.game)
                )
            await settle(transaction)
            answer = f"**Taken back.** {transaction.game.prompt}: the game is waiting for you again."
            reply = await panels.show(transaction, seat, answer=answer, in_place=True)
            await transaction.commit(call, reply)
            return reply
        if reveals and reveals[0].kind == NAMES[Ready] and not reveals[0].undone:
            latest = (await undo.last_resolved(transaction))[-1]
            if latest.number == reveals[0].number:
                return await consent.ask_to_roll_back(transaction, call)
        raise Refusal("That button is old: the game has moved on since. `/game status` shows how it stands.")


async def press(transaction: Transaction, call: Call, decision: str, pressed: Pressed) -> Message:
    chosen, seat = pressed.press, answering(transaction, call, decision)
    if chosen.ready:
        if chosen.order:
            await _play(transaction, seat, Orders(text=chosen.order))
        return await _hand_in(transaction, call, typed=False)
    if chosen.order:
        return await _enter(transaction, call, Orders(text=chosen.order), chosen.page)
    return await panels.show(transaction, seat, chosen.page, part=pressed.part, in_place=True)


async def typing_box(referee: Referee, call: Call, game: int, decision: str, page: str) -> Form:
    loaded = await finding.battle(referee, call, "playing", game=game)
    panel = await panels.controls_of(loaded, answering(loaded, call, decision), page)
    items = (item for row in panel.rows if not isinstance(row, Menu) for item in row)
    box = next((item for item in items if isinstance(item, TypeOrders)), TypeOrders())
    return Form(
        title=box.label, id=control_id(Route.TYPED, game, decision, page), example=box.example, text=box.text
    )


async def retyping_box(referee: Referee, call: Call, game: int, refusal: int) -> Form:
    """For the decision now in hand, which the player has been told of if it is a new one."""
    loaded = await finding.battle(referee, call, *finding.OPEN, game=game)
    loaded.player(call)
    box = control_id(Route.TYPED, game, loaded.game.decision, "")
    return Form(
        title="Edit orders", id=box, example="", text=referee.refused.get(str(refusal), Refused("", "")).text
    )


async def typed(referee: Referee, call: Call, game: int, decision: str, page: str, text: str) -> Message:
    async with finding.locked(referee, call, *finding.OPEN, game=game) as transaction:
        return await enter_typed(transaction, call, decision, page, text)


async def enter_typed(transaction: Transaction, call: Call, decision: str, page: str, text: str) -> Message:
    transaction.player(call)
    with _coming_back(transaction, call, text):
        answering(transaction, call, decision)
        return await _enter(transaction, call, Orders(text=text), page)


async def confirm(referee: Referee, call: Call, game: int, decision: str, refusal: str) -> Message:
    """The button under orders that are too long for it to hold."""
    if not (refused := referee.refused.get(refusal)):
        raise Refusal("That button is old. Give the orders again, each ending with `confirm`.")
    return await typed(referee, call, game, decision, "", refused.confirmed)


@contextmanager
def _coming_back(loaded: LoadedGame, call: Call, text: str) -> Iterator[None]:
    """A refusal of typed orders gets a button that opens the box with them in it."""
    try:
        yield
    except Refusal as refusal:
        kept, words = loaded.referee.refused, str(refusal)
        confirmed = refusal.confirmed if isinstance(refusal, Unconfirmed) else ""
        kept[str(call.id)] = Refused(text, confirmed)
        if len(kept) > REFUSED_KEPT:
            del kept[next(iter(kept))]
        others = refusal.ways_forward if isinstance(refusal, RefusalWithButton) else []
        if confirmed:
            others = [
                button(
                    "Confirm", Route.CONFIRM, loaded.game.id, loaded.game.decision, call.id, style="danger"
                )
            ]
        if re.search(r"[;\n]", text.strip("; \n")):
            whole = any(way.label == "Confirm" for way in others)
            words += "\nNone of these orders was entered" + (
                " yet. Confirm enters them all." if whole else "."
            )
        edit = button("Edit orders", Route.RETYPE, loaded.game.id, call.id)
        raise RefusalWithButton(words, *others, edit) from None


def answering(loaded: LoadedGame, call: Call, decision: str) -> Seat:
    seat = loaded.player(call)
    if decision == loaded.moment:
        return seat
    raise RefusalWithButton(
        f"That button is old: the game has moved on to **{loaded.game.prompt}**.",
        posts.orders_button(loaded.game),
    )


async def _play(transaction: Transaction, seat: Seat, action: Action) -> Outcome[Any]:
    try:
        return await play(transaction, seat, action)
    except Refusal as refusal:
        if refusal.offer is None:
            raise
        raise RefusalWithButton(
            str(refusal), control(refusal.offer, transaction.game.id, transaction.moment)
        ) from None


async def _enter(transaction: Transaction, call: Call, action: Action, page: str | None = None) -> Message:
    """Enter an order. `page` is where the press that gave it leads."""
    seat = transaction.player(call)
    outcome = await _play(transaction, seat, action)
    await settle(transaction)
    async with transaction.committing(call):
        if transaction.game.stage != "playing":
            return Message(text=outcome.reply or "**Done.**")
        shown = outcome.page if page is None else page
        return await panels.show(transaction, seat, shown, answer=outcome.reply, in_place=page is not None)


async def _hand_in(transaction: Transaction, call: Call, *, typed: bool) -> Message:
    game, seat = transaction.game, transaction.player(call)
    asked, due = game.decision, seat in game.due
    if not due and not game.has_gone_quiet(seat):
        raise Refusal(
            f"Nothing is due from you: the game is waiting for {listing(game.due) or 'its battles'}. "
            "Orders that are not yet revealed can still be changed in `/orders`."
        )
    lines, buttons = ["**You keep your seat.** Nothing is due from you yet."], []
    if due:
        lines = await _handing_in(transaction, seat, typed=typed)
        await _play(transaction, seat, Ready())
        buttons.append(button("Take it back", Route.TAKE_BACK, game.id, game.actions))
    await _welcome_back(transaction, seat)
    await settle(transaction)
    if game.decision == asked:
        lines.append(f"Waiting for {listing(game.due)}. You can change your orders until they are revealed.")
        buttons.insert(0, button("Change orders", Route.ORDERS, game.id))
    else:
        lines.append("The report follows." + (f" Next from you: {game.prompt}." if seat in game.due else ""))
    posted = "\n".join(f"{post.text} {MAP if post.picture else ''}" for _, post in transaction.posts)
    reply = Message(
        text="\n".join(lines),
        rows=[buttons] if buttons else [],
        in_place=not typed,
        jargon=Jargon(game=game.ruleset, beside=posted),
    )
    await transaction.commit(call, reply)
    return reply


async def _handing_in(transaction: Transaction, seat: Seat, *, typed: bool) -> list[str]:
    """What a Ready is for, and what it will do. A button names its decision, but `/ready` may be a repeat."""
    lines = [f"**Ready** for **{transaction.game.prompt}**."]
    *resolved, drafts = await undo.stretches_of(transaction) if typed else [[]]
    last = resolved[-1][-1] if resolved else None
    if last and (last.seat, last.kind) == (seat, NAMES[Ready]) and all(step.seat != seat for step in drafts):
        lines.append("That is a new decision: your last Ready has been played. This one takes the defaults.")
    outlook = await transaction.look(seat, transaction.ruleset.outlook)
    return [*lines, within(outlook.splitlines(), LONGEST_OUTLOOK)] if outlook else lines


async def _welcome_back(transaction: Transaction, seat: Seat) -> None:
    """A side that had gone quiet keeps its seat by playing."""
    game = transaction.game
    game.pace.misses.pop(seat, None)
    if game.has_gone_quiet(seat):
        await absences.fill_seat(transaction, seat)
