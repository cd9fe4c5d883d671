"""A design outside any game: its sheet, its file, and copies for other players."""

import re
from collections.abc import Sequence

from bot.engine.designer import file_of
from bot.engine.designs import Design
from bot.engine.pictures import Sheet
from bot.engine.refusals import Refusal
from bot.engine.text import escape, find, fold
from bot.games.registry import RULESETS
from bot.referee.calls import Call
from bot.referee.commands.fleet import designs
from bot.referee.messages.message import (
    MOST_OPTIONS,
    Message,
    Option,
    Picker,
    Route,
    button,
    control_id,
    mention,
    token,
)
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.store import players
from bot.store.database import Batch

WITHDRAWN = "That design has been changed or deleted since it was shared. Ask its owner to share it again."


async def sheet_of(referee: Referee, design: Design) -> Sheet:
    return await referee.run_in_thread(lambda: RULESETS[design.game].designer.sheet(design))


def mark(design: Design) -> str:
    """Stands for the design, as it is now, in a button."""
    return token(design.game, design.name, design.data)


async def marked(referee: Referee, owner: int, which: str, otherwise: str = designs.CHANGED) -> Design:
    own = await designs.owned(referee, owner)
    stock = (design for rules in RULESETS.values() for design in rules.stock.values())
    found = await referee.run_in_thread(lambda: next((d for d in (*own, *stock) if mark(d) == which), None))
    if found is None:
        raise Refusal(otherwise)
    return found


async def choices(referee: Referee, call: Call) -> dict[str, tuple[str, str]]:
    """The game and name of every design on offer. A name that two games have is followed by its game."""
    stock = [(rules.id, name) for rules in RULESETS.values() for name in rules.stock]
    own = await players.design_names(referee.db, call.user)
    every = {(game, fold(name)): name for game, name in (*own, *stock, *own)}
    return {
        f"{name} ({game})" if sum((other, folded) in every for other in RULESETS) > 1 else name: (game, name)
        for (game, folded), name in every.items()
    }


async def meant(referee: Referee, call: Call, typed: str) -> Design:
    """Of any game. A name that several have means that of this channel's battle, or else the user's own."""
    offered = await choices(referee, call)
    alike = [(game, name) for game, name in offered.values() if fold(name) == fold(typed)]
    if len(alike) > 1:
        loaded = await finding.open_battle(referee, call.channel)
        own = await players.design_names(referee.db, call.user)
        here = [each for each in alike if loaded and each[0] == loaded.game.design_game]
        alike = here or [each for each in alike if each in own]
    game, name = alike[0] if len(alike) == 1 else find(typed, offered, "design")
    return await designs.design_named(referee, call.user, name, game)


def _text(design: Design) -> str:
    title = RULESETS[design.game].title
    return "\n".join([f"**{escape(design.name)}**: {design.summary} ({title})", *designs.caveats(design)])


async def shown(referee: Referee, design: Design, *lines: str) -> Message:
    actions = {"Edit": Route.EDIT_DESIGN, "Share here": Route.SHARE_DESIGN, "Export": Route.EXPORT_DESIGN}
    return Message(
        text="\n".join([_text(design), *lines]),
        picture=await sheet_of(referee, design),
        rows=[[button(label, route, mark(design)) for label, route in actions.items()]],
    )


async def shared(referee: Referee, call: Call, design: Design) -> Message:
    """The button reads the owner's design, so nothing more is stored, and deleting it takes it back."""
    return Message(
        text=f"{_text(design)}\nShared by {mention(call.user)}.",
        public=True,
        picture=await sheet_of(referee, design),
        rows=[[button("Take a copy", Route.COPY_DESIGN, call.user, mark(design), style="primary")]],
    )


def exported(design: Design) -> Message:
    stem = "-".join(re.findall("[a-z0-9]+", fold(design.name))) or "ship"
    return Message(
        text=f"**{escape(design.name)}** is in this file, which `/fleet import` reads.",
        file=(f"{stem}.toml", file_of(design).encode()),
    )


async def show(referee: Referee, call: Call, name: str, *, share: bool) -> Message:
    design = await meant(referee, call, name)
    return await (shared(referee, call, design) if share else shown(referee, design))


async def export(referee: Referee, call: Call, name: str) -> Message:
    return exported(await meant(referee, call, name))


async def pressed(referee: Referee, call: Call, route: Route, which: str) -> Message:
    design = await marked(referee, call.user, which)
    if route is Route.EXPORT_DESIGN:
        return exported(design)
    return await (shared(referee, call, design) if route is Route.SHARE_DESIGN else shown(referee, design))


async def copy(referee: Referee, call: Call, details: str) -> Message:
    owner, _, which = details.partition("|")
    # An owner who has been erased has an alias below zero, and no designs.
    user = int(owner) if re.fullmatch("[0-9]{1,19}", owner) and int(owner) < 2**63 else 0
    design = await marked(referee, user, which, WITHDRAWN)
    async with referee.lock("user", call.user, call):
        question = await designs.keep(referee, batch := Batch(), call.user, [design])
        await referee.commit(batch, call)
    lines = [f"**Copied** {escape(design.name)} to your designs: {design.summary}."]
    return designs.with_question(lines if question else [*lines, designs.HOW_TO_BRING], question)


async def with_sheets(referee: Referee, reply: Message, imported: Sequence[Design]) -> Message:
    """To check what was read: the sheet of one design, or a menu of several."""
    if len(imported) == 1:
        return reply.model_copy(update={"picture": await sheet_of(referee, imported[0])})
    if reply.rows:  # they have other names until that question is answered
        return reply
    options = [Option(label=design.name, value=mark(design)) for design in imported[:MOST_OPTIONS]]
    menu = Picker(prompt="Check a sheet", id=control_id(Route.SHOW_DESIGN), options=options)
    return reply.model_copy(update={"rows": [menu]})
