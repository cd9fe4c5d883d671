"""Changing a scenario's options from menus, in its lobby."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.engine.refusals import Refusal
from bot.engine.scenarios import Scenario
from bot.games.registry import scenarios
from bot.referee.calls import Call
from bot.referee.commands.battle import lobby
from bot.referee.flow.settling import conclude
from bot.referee.messages import posts
from bot.referee.messages.controls import UnknownControl
from bot.referee.messages.message import Form, Message, Option, Question, Route, control_id
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.applying import to_store
from bot.store.records import Game


def _changeable(game: Game, user: int) -> Scenario:
    """The scenario as it is set up now, if that user may still set it up afresh."""
    if user != game.creator and not game.is_master(user):
        raise Refusal("Only whoever created this game, or its game master, can change its options.")
    if not posts.has_options(game):
        raise Refusal(
            "The options are fixed, now that this game has ships, orders or a campaign. "
            "For others, `/game end` it and give `/game new`."
        )
    return scenarios()[game.scenario].with_options(game.options)


async def form(referee: Referee, call: Call, number: int) -> Form:
    game = (await finding.battle(referee, call, "lobby", game=number)).game
    scenario = await referee.run_in_thread(partial(_changeable, game, call.user))
    questions = [
        Question(
            label=menu.label,
            note=menu.note,
            required=True,
            options=[
                Option(label=each.capitalize(), value=each, chosen=each == menu.now) for each in menu.values
            ],
        )
        for menu in scenario.options.menus()
    ]
    return Form(title="Options", id=control_id(Route.OPTIONS_FILLED, game.id), questions=questions)


async def filled(referee: Referee, call: Call, number: int, answers: Mapping[str, Sequence[str]]) -> Message:
    async with finding.locked(referee, call, "lobby", game=number) as transaction:
        game, rules, changes = transaction.game, transaction.ruleset, []
        scenario = await referee.run_in_thread(partial(_changeable, game, call.user))
        for menu in scenario.options.menus():
            if (value := "".join(answers.get(menu.label, ()))) not in menu.values:
                raise UnknownControl
            changes += [f"{menu.name}={value}"] if value != menu.now else []
        scenario = await referee.run_in_thread(partial(scenario.with_options, ", ".join(changes)))
        saved = await referee.run_in_thread(lambda: to_store(rules, rules.set_up(scenario)))
        transaction.set_state(saved)
        game.options = scenario.options.typed()
        return await conclude(
            transaction, call, await lobby.briefing(transaction, scenario, with_options=True)
        )
