"""A panel's forms, and its menus that take several values. Their answers are entered as typed orders."""

from collections.abc import Callable, Mapping, Sequence

from bot.engine.panels import Menu, OrderForm, Panel, changes
from bot.referee.calls import Call
from bot.referee.commands.battle import panels, play
from bot.referee.messages import posts
from bot.referee.messages.controls import Spot, form_of, key_of
from bot.referee.messages.message import Form, Message, RefusalWithButton, Route, control_id
from bot.referee.referee import Referee
from bot.referee.transaction import finding


def _form_on(panel: Panel, key: str) -> OrderForm | None:
    return next((form for form in panel.forms() if key in ("", key_of(form.label))), None)


async def open_form(referee: Referee, call: Call, spot: Spot) -> Form | Message:
    """A seat that has nothing to fill in gets its panel."""
    loaded = await finding.battle(referee, call, "playing", game=spot.game)
    seat = play.answering(loaded, call, spot.decision)
    form = _form_on(await panels.controls_of(loaded, seat, spot.page), spot.key)
    if form:
        submitted = control_id(Route.FILLED, *spot._replace(key=key_of(form.label)))
        opened = await referee.run_in_thread(lambda: form_of(form, submitted))
        if opened.questions:
            return opened
    return await panels.show(loaded, seat, spot.page, in_place=True)


async def filled(referee: Referee, call: Call, spot: Spot, answers: Mapping[str, Sequence[str]]) -> Message:
    def orders(panel: Panel) -> list[str] | None:
        form = _form_on(panel, spot.key)
        return form.orders(answers) if form else None

    return await _enter(referee, call, spot, orders)


async def ticked(referee: Referee, call: Call, spot: Spot, picked: Sequence[str]) -> Message:
    def orders(panel: Panel) -> list[str] | None:
        menus = (row for row in panel.rows if isinstance(row, Menu) and key_of(row.prompt) == spot.key)
        return next((changes(menu.entries, picked) for menu in menus), None)

    return await _enter(referee, call, spot, orders)


async def _enter(
    referee: Referee, call: Call, spot: Spot, read: Callable[[Panel], list[str] | None]
) -> Message:
    """The answers are compared with the orders as they stand now, so sending them twice changes nothing."""
    async with finding.locked(referee, call, "playing", game=spot.game) as transaction:
        seat = play.answering(transaction, call, spot.decision)
        panel = await panels.controls_of(transaction, seat, spot.page)
        orders = await referee.run_in_thread(lambda: read(panel))
        if orders is None:
            raise RefusalWithButton(
                "Those choices are old: your orders have changed since. Nothing was entered.",
                posts.orders_button(transaction.game),
            )
        if not orders:
            return await panels.show(transaction, seat, spot.page, answer="**No change.**", in_place=True)
        return await play.enter_typed(transaction, call, spot.decision, spot.page, "\n".join(orders))
