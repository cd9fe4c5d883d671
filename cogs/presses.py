"""Buttons, menus and text boxes. A control's id says all that is needed, so none is ever registered."""

from collections.abc import Awaitable, Callable
from typing import Any, cast

import discord
from discord import app_commands

from bot.client import FleetBot, Interaction
from bot.engine.refusals import Refusal
from bot.lookups import help as manual
from bot.lookups.rules import asking as cards
from bot.referee.calls import Call
from bot.referee.commands import battle_or_tracker, privacy
from bot.referee.commands.battle import (
    archive,
    forms,
    lobby,
    offers,
    options,
    play,
    resigning,
    seats,
    viewing,
)
from bot.referee.commands.campaign import buying, reports, rosters, rulings, umpire
from bot.referee.commands.fleet import design_sheets, designer, designs, saved_fleets
from bot.referee.commands.tracker import tracking
from bot.referee.flow import consent
from bot.referee.messages import look_ups
from bot.referee.messages.controls import UnknownControl, Used
from bot.referee.messages.message import Form, Message, Route
from bot.referee.referee import Referee
from cogs.answering import answer, say
from cogs.presenting import unnumbered

Handler = Callable[[Referee, Call, Used], Awaitable[Message | Form]]


async def _rule_card(_referee: Referee, _call: Call, used: Used) -> Message:
    return cards.pressed(used.details, public=used.route is Route.SHARE_RULE)


async def _look_up(referee: Referee, call: Call, used: Used) -> Message:
    """Beside the panel that it was asked from, not in its place."""
    match (used.value or used.subject).partition("|"):
        case look_ups.STATUS, _, _:
            return await viewing.status(referee, call, used.game)
        case look_ups.HELP, _, _:
            return await manual.of_game(referee, call, used.game)
        case look_ups.SHEET, _, name:
            return await viewing.ship(referee, call, name, used.game)
        case look_ups.RULE, _, card:
            return cards.pressed(card, public=False).model_copy(update={"in_place": False})
        case look_ups.MORE, _, first if first.isdecimal():
            return await viewing.sheets(referee, call, used.game, int(first))
    raise UnknownControl


async def _consent(referee: Referee, call: Call, used: Used) -> Message:
    return await consent.answer(referee, call, used.game, used.number, agrees=used.route is Route.AGREE)


async def _admit(referee: Referee, call: Call, used: Used) -> Message:
    return await lobby.admit(referee, call, used.game, *used.applicant, agrees=used.decision == "1")


async def _design(referee: Referee, call: Call, used: Used) -> Message:
    return await design_sheets.pressed(referee, call, used.route, used.details or used.value)


async def _umpire(referee: Referee, call: Call, used: Used) -> Message:
    match used.decision:
        case umpire.EXPEL:
            return await umpire.confirm_removal(referee, call, used.game, used.page)
        case umpire.STRIKE:
            party, _, name = used.page.partition("|")
            return await umpire.confirm_strike(referee, call, used.game, party, name)
        case rulings.ANNUL if used.page.isdecimal():
            return await rulings.confirm_annulment(referee, call, used.game, int(used.page))
        case rulings.PASS | rulings.FAIL:
            return await rulings.vet(
                referee, call, used.game, used.page, agrees=used.decision == rulings.PASS
            )
    raise UnknownControl


HANDLERS: dict[Route, Handler] = {
    Route.FIRST_GAME: lambda referee, call, used: lobby.first_game(referee, call, used.details),
    Route.FORGET: lambda referee, call, _: designs.delete_all(referee, call),
    Route.ERASE: lambda referee, call, _: privacy.delete(referee, call),
    Route.HELP: lambda referee, call, used: manual.page(referee, call, used.value or used.details),
    Route.RULE: _rule_card,
    Route.SHARE_RULE: _rule_card,
    Route.PRESS: lambda referee, call, used: battle_or_tracker.press(
        referee, call, used.game, used.decision, used.pressed
    ),
    Route.OPEN_BOX: lambda referee, call, used: play.typing_box(
        referee, call, used.game, used.decision, used.page
    ),
    Route.TYPED: lambda referee, call, used: play.typed(
        referee, call, used.game, used.decision, used.page, used.value
    ),
    Route.OPEN_FORM: lambda referee, call, used: forms.open_form(referee, call, used.spot),
    Route.FILLED: lambda referee, call, used: forms.filled(referee, call, used.spot, used.answers),
    Route.TICKED: lambda referee, call, used: forms.ticked(
        referee, call, used.spot, used.answers.get("", ())
    ),
    Route.LOOK_UP: _look_up,
    Route.DRAFT: designer.press,
    Route.DRAFT_FORM: designer.open_form,
    Route.DRAFT_FILLED: designer.filled,
    Route.UNDO_DRAFT: designer.undo,
    Route.SAVE_DRAFT: designer.save,
    Route.DISCARD_DRAFT: designer.discard,
    Route.EDIT_DESIGN: lambda referee, call, used: designer.edit(referee, call, used.details),
    Route.SHOW_DESIGN: _design,
    Route.EXPORT_DESIGN: _design,
    Route.SHARE_DESIGN: _design,
    Route.COPY_DESIGN: lambda referee, call, used: design_sheets.copy(referee, call, used.details),
    Route.SAVE_FLEET: lambda referee, call, used: saved_fleets.save(
        referee, call, used.page, used.game, used.decision
    ),
    Route.DELETE_FLEET: lambda referee, call, used: saved_fleets.delete(referee, call, used.details),
    Route.NEW_GAME: lambda referee, call, used: offers.picked(
        referee, call, used.value, in_thread=bool(used.details)
    ),
    Route.NEW_GAME_FORM: lambda referee, call, _: offers.form(referee, call),
    Route.NEW_GAME_FILLED: lambda referee, call, used: offers.filled(referee, call, used.answers),
    Route.OPTIONS_FORM: lambda referee, call, used: options.form(referee, call, used.game),
    Route.OPTIONS_FILLED: lambda referee, call, used: options.filled(referee, call, used.game, used.answers),
    Route.AGAIN: lambda referee, call, used: offers.again(referee, call, used.game),
    Route.ORDERS: lambda referee, call, used: viewing.orders(referee, call, used.game),
    Route.MAP: lambda referee, call, used: viewing.map_(
        referee, call, whole=used.number == 1, game=used.game
    ),
    Route.WORKING: lambda referee, call, used: viewing.working(referee, call, used.game, used.number),
    Route.JOIN: lambda referee, call, used: lobby.join(referee, call, None, used.game),
    Route.START: lambda referee, call, used: lobby.start(referee, call, used.game),
    Route.COMPUTER: lambda referee, call, used: seats.computer(referee, call, None, used.game),
    Route.SUBSTITUTE: lambda referee, call, used: seats.take_seat(referee, call, used.game, used.subject),
    Route.AGREE: _consent,
    Route.REFUSE: _consent,
    Route.ADMIT: _admit,
    Route.TAKE_BACK: lambda referee, call, used: play.take_back(referee, call, used.game, used.number),
    Route.RETYPE: lambda referee, call, used: play.retyping_box(referee, call, used.game, used.number),
    Route.CONFIRM: lambda referee, call, used: play.confirm(
        referee, call, used.game, used.decision, used.page
    ),
    Route.RESIGN: lambda referee, call, used: resigning.resign(referee, call, used.game, used.subject),
    Route.UMPIRE: _umpire,
    Route.SHOP: lambda referee, call, used: buying.browse(referee, call, used.game, used.number),
    Route.SHOP_DESIGN: lambda referee, call, used: buying.show(referee, call, used.game, used.value),
    Route.BUY: lambda referee, call, used: buying.press(referee, call, used.game, used.decision, used.page),
    Route.SUBMIT_DESIGN: lambda referee, call, used: buying.submit(referee, call, used.game, used.subject),
    Route.REPORT_FORM: lambda referee, call, used: reports.form(referee, call, used.game, used.number),
    Route.REPORT_CHANGE: lambda referee, call, used: reports.change(referee, call, used.game, used.number),
    Route.REPORTED: lambda referee, call, used: reports.filled(
        referee, call, used.game, used.number, used.answers
    ),
    Route.REPORT_ANSWER: lambda referee, call, used: reports.answer(
        referee, call, used.game, used.decision, used.page
    ),
    Route.SCRAP: lambda referee, call, used: rosters.confirm_scrap(referee, call, used.game, used.subject),
    Route.DELETE: lambda referee, call, used: designs.delete(referee, call, used.details),
    Route.REPLACE: lambda referee, call, used: designs.replace(referee, call, used.details),
    Route.REPLAY: lambda referee, call, used: archive.replay(referee, call, None, used.game),
    Route.UNDO: lambda referee, call, used: tracking.undo(referee, call, used.game, used.number),
    Route.VERIFY: lambda referee, call, used: archive.verify(referee, call, used.game),
}


async def route(
    referee: Referee, call: Call, control: str, value: str, answers: dict[str, list[str]] | None = None
) -> Message | Form:
    used = Used.read(control, value, answers)
    return await HANDLERS[used.route](referee, call, used)


def _answers(field: dict[str, Any]) -> list[str]:
    if field["type"] == discord.ComponentType.text_input.value:
        return [field.get("value") or ""]
    return [unnumbered(value) for value in field.get("values") or [field.get("value")] if value]


async def on_interaction(interaction: Interaction) -> None:
    data = cast("dict[str, Any]", interaction.data)
    if interaction.type is discord.InteractionType.component:
        answers = {"": [unnumbered(value) for value in data.get("values", ())]}
    elif interaction.type is discord.InteractionType.modal_submit:
        # A box that was opened before an upgrade is in an action row, not a label.
        fields = (holder.get("component") or holder["components"][0] for holder in data["components"])
        answers = {unnumbered(field["custom_id"]): _answers(field) for field in fields}
    else:
        return
    await answer(interaction, route, unnumbered(data["custom_id"]), "".join(answers.get("", ())), answers)


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """What fails before a command's own code runs, or while it answers."""

    def explain() -> Message:
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            raise Refusal("That command has changed. Reload Discord, and give it again.")
        raise error.__cause__ or error

    await say(interaction, explain)


async def setup(bot: FleetBot) -> None:
    bot.add_listener(on_interaction)
    bot.tree.error(on_command_error)
