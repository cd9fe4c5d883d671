"""The designer. A draft is stored at every change, and its controls name it and the revision that they saw."""

from collections.abc import Mapping, Sequence
from functools import reduce

from bot.engine.designer import Designer, Fields
from bot.engine.designs import Design
from bot.engine.panels import Blank, Button, Item, Menu, OrderForm, Press, orders_from
from bot.engine.refusals import Refusal
from bot.engine.text import checked_name, escape, fold, listing, unused_name
from bot.games.registry import RULESETS
from bot.referee import limits
from bot.referee.calls import Call
from bot.referee.commands.fleet import design_sheets, designs
from bot.referee.messages import controls
from bot.referee.messages.controls import UnknownControl, Used
from bot.referee.messages.message import (
    LONGEST_CARD,
    Control,
    Form,
    Message,
    Picker,
    RefusalWithButton,
    Route,
    button,
    control_id,
    shortened,
    token,
)
from bot.referee.referee import Referee
from bot.store import players
from bot.store.database import Batch
from bot.store.players import Draft

GONE = "That draft has been saved or discarded. `/fleet design` opens another."
STALE = "That panel was out of date, so nothing was changed. This is the draft as it stands."


def _designer(draft: Draft) -> Designer:
    return RULESETS[draft.game].designer


def _name(draft: Draft) -> str:
    return str(draft.fields["name"])


async def draft_names(referee: Referee, call: Call, game: str | None) -> list[str]:
    return [_name(d) for d in await players.drafts(referee.db, call.user) if game in (None, d.game)]


async def open_(referee: Referee, call: Call, game: str, name: str, start: str | None = None) -> Message:
    """The draft of that name; else a new one, from `start`, from the design of that name, or from nothing."""
    name = checked_name(name)
    async with referee.lock("user", call.user, call):
        drafts = await players.drafts(referee.db, call.user)
        if found := next((d for d in drafts if (d.game, fold(_name(d))) == (game, fold(name))), None):
            if start:
                raise RefusalWithButton(
                    f"You have a draft called {escape(name)} already. Carry on with it, or give another `name`.",
                    _button("Open it", found, Press()),
                )
            return await _panel(referee, found, note="This is the draft that you left.")
        own, rules = await designs.own_names(referee, call, [game]), RULESETS[game]
        if not start and fold(name) in map(fold, [*own, *rules.stock]):
            start = name
        design = await designs.design_named(referee, call.user, start, game) if start else None
        if design and fold(name) == fold(design.name):
            # One of ours keeps its name, so that a player can still bring it.
            name = design.name if design.name in own else unused_name(design.name, [design.name, *own])
            if found := next((d for d in drafts if (d.game, _name(d)) == (game, name)), None):
                return await _panel(referee, found, note="This is the draft that you left.")
        if len(drafts) >= limits.DRAFTS_A_USER:
            raise RefusalWithButton(
                f"You can keep {limits.DRAFTS_A_USER} drafts, and have {listing(escape(_name(d)) for d in drafts)}. "
                "Open one, and save or discard it.",
                *(_button(f"Open {_name(d)}", d, Press()) for d in drafts[:5]),
            )
        fields = await referee.run_in_thread(
            lambda: rules.designer.opened(design) | {"name": name} if design else rules.designer.blank(name)
        )
        return await _store(referee, call, Draft(id=token(call.id, name)[:8], game=game, fields=fields), "")


async def edit(referee: Referee, call: Call, which: str) -> Message:
    design = await design_sheets.marked(referee, call.user, which)
    return await open_(referee, call, design.game, design.name)


async def _store(referee: Referee, call: Call, draft: Draft, page: str) -> Message:
    reply = await _panel(referee, draft, page)
    players.keep_draft(batch := Batch(), call.user, draft)
    await referee.commit(batch, call)
    return reply


async def _draft(referee: Referee, call: Call, used: Used) -> tuple[Draft, bool, str]:
    """The draft; whether the control was made for it as it stands; and the rest of the control's id."""
    which, _, rest = used.details.partition("|")
    revision, _, detail = rest.partition("|")
    draft = next((d for d in await players.drafts(referee.db, call.user) if d.id == which), None)
    if draft is None:
        raise Refusal(GONE)
    return draft, revision == str(draft.revision), detail


def _revised(draft: Draft, fields: Fields) -> Draft:
    if fields == draft.fields:
        return draft
    return draft.model_copy(update={"fields": fields, "before": draft.fields, "revision": draft.revision + 1})


async def _enter(referee: Referee, call: Call, draft: Draft, orders: Sequence[str], page: str) -> Message:
    fields = await referee.run_in_thread(lambda: reduce(_designer(draft).change, orders, draft.fields))
    others = (d for d in await players.drafts(referee.db, call.user) if d.id != draft.id)
    if any((d.game, fold(_name(d))) == (draft.game, fold(fields["name"])) for d in others):
        raise Refusal(f"You have another draft called {escape(fields['name'])}. Choose a different name.")
    return await _store(referee, call, _revised(draft, fields), page)


async def press(referee: Referee, call: Call, used: Used) -> Message:
    async with referee.lock("user", call.user, call):
        draft, fresh, detail = await _draft(referee, call, used)
        pressed, part = controls.decode(detail or used.value)
        if not pressed.order:
            return await _panel(referee, draft, pressed.page, part)
        if not fresh:
            return await _panel(referee, draft, note=STALE)
        return await _enter(referee, call, draft, [pressed.order], pressed.page)


async def undo(referee: Referee, call: Call, used: Used) -> Message:
    async with referee.lock("user", call.user, call):
        draft, fresh, _ = await _draft(referee, call, used)
        if not fresh or draft.before is None:
            return await _panel(referee, draft, note=STALE)
        back = {"fields": draft.before, "before": None, "revision": draft.revision + 1}
        return await _store(referee, call, draft.model_copy(update=back), "")


def _form(draft: Draft, detail: str) -> OrderForm:
    page, _, key = detail.partition("|")
    for form in _designer(draft).panel(draft.fields, page).forms():
        if controls.key_of(form.label) == key:
            return form
    raise UnknownControl


async def open_form(referee: Referee, call: Call, used: Used) -> Message | Form:
    draft, fresh, detail = await _draft(referee, call, used)
    if not fresh:
        return await _panel(referee, draft, note=STALE)
    submitted = control_id(Route.DRAFT_FILLED, draft.id, draft.revision, detail)
    return await referee.run_in_thread(lambda: controls.form_of(_form(draft, detail), submitted))


def _orders(form: OrderForm, answers: Mapping[str, Sequence[str]]) -> list[str]:
    """A line that was emptied gives its order with nothing after it."""
    fields = form.fields()
    lines = (each for each in fields if isinstance(each, Blank) and each.text and each.label in answers)
    emptied = [each.order for each in lines if not "".join(answers[each.label]).strip()]
    return [*emptied, *orders_from(fields, answers)]


async def filled(referee: Referee, call: Call, used: Used) -> Message:
    async with referee.lock("user", call.user, call):
        draft, fresh, detail = await _draft(referee, call, used)
        if not fresh:
            return await _panel(referee, draft, note=STALE)
        orders = await referee.run_in_thread(lambda: _orders(_form(draft, detail), used.answers))
        return await _enter(referee, call, draft, orders, detail.partition("|")[0])


async def _replaced(referee: Referee, call: Call, new: Design) -> Design | None:
    own = await players.designs(referee.db, call.user)
    return next((old for old in own if (old.game, fold(old.name)) == (new.game, fold(new.name))), None)


async def save(referee: Referee, call: Call, used: Used) -> Message:
    async with referee.lock("user", call.user, call):
        draft, fresh, confirmed = await _draft(referee, call, used)
        if not fresh:
            return await _panel(referee, draft, note=STALE)
        try:
            new = await referee.run_in_thread(lambda: _designer(draft).finish(draft.fields))
        except Refusal as refusal:
            raise Refusal(
                f"It is kept as a draft, and cannot be saved until it is legal. {refusal}"
            ) from None
        old, batch = await _replaced(referee, call, new), Batch()
        if old and old.data != new.data and confirmed != design_sheets.mark(old):
            warning = (
                f"**Replace** your design {escape(old.name)} ({old.summary}) with this one ({new.summary})? "
                "That cannot be undone. To keep both, go back and give the draft another name."
            )
            return _asking(draft, warning, Route.SAVE_DRAFT, design_sheets.mark(old))
        if old:
            players.keep_designs(batch, call.user, [new])
        else:
            await designs.keep(referee, batch, call.user, [new])
        players.delete_draft(batch, call.user, draft)
        reply = await design_sheets.shown(referee, new, f"Saved. {designs.HOW_TO_BRING}")
        await referee.commit(batch, call)
    return reply.model_copy(update={"in_place": True})


async def discard(referee: Referee, call: Call, used: Used) -> Message:
    async with referee.lock("user", call.user, call):
        draft, fresh, confirmed = await _draft(referee, call, used)
        if not (fresh and confirmed):
            warning = f"**Discard** your draft {escape(_name(draft))}? This cannot be undone. No saved design changes."
            return _asking(draft, warning, Route.DISCARD_DRAFT, "yes")
        players.delete_draft(batch := Batch(), call.user, draft)
        await referee.commit(batch, call)
    return Message(text=f"**Discarded** your draft {escape(_name(draft))}.", in_place=True)


def _asking(draft: Draft, warning: str, route: Route, answer: str) -> Message:
    confirm = button("Confirm", route, draft.id, draft.revision, answer, style="danger")
    return Message(text=warning, rows=[[confirm, _button("Back", draft, Press())]], in_place=True)


def _button(label: str, draft: Draft, pressed: Press) -> Control:
    return button(label, Route.DRAFT, draft.id, draft.revision, controls.encode(pressed))


def _control(item: Item, draft: Draft, page: str) -> Control:
    if isinstance(item, Button):
        made = _button(item.label, draft, item.press)
        return made.model_copy(update={"style": item.style, "disabled": item.disabled})
    assert isinstance(item, OrderForm)
    key = controls.key_of(item.label)
    return button(item.label, Route.DRAFT_FORM, draft.id, draft.revision, page, key, style=item.style)


async def _panel(referee: Referee, draft: Draft, page: str = "", part: int = 0, note: str = "") -> Message:
    panel = await referee.run_in_thread(lambda: _designer(draft).panel(draft.fields, page))
    here = draft.id, draft.revision
    rows: list[list[Control] | Picker] = []
    for row in panel.rows:
        if not isinstance(row, Menu):
            rows.append([_control(item, draft, page) for item in row])
        elif row.entries:
            options = controls.options_of(row, page, part)
            rows.append(Picker(prompt=row.prompt, id=control_id(Route.DRAFT, *here), options=options))
    rows.append(
        [
            button("Save", Route.SAVE_DRAFT, *here, style="go"),
            button("Undo", Route.UNDO_DRAFT, *here).model_copy(update={"disabled": draft.before is None}),
            button("Discard", Route.DISCARD_DRAFT, *here),
        ]
    )
    text = shortened(f"{note}\n{panel.text}".strip(), "… and more.", LONGEST_CARD - 200)
    return Message(text=text, rows=rows, picture=panel.picture, in_place=True, card=True)


async def lines(referee: Referee, call: Call) -> list[str]:
    """For `/fleet list`."""
    names = listing(map(escape, await draft_names(referee, call, None)))
    return [f"**Your drafts**, which `/fleet design` opens: {names}"] if names else []
