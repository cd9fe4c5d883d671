"""`/help`: one screen for a newcomer, and short topics, by buttons or in a player's own words."""

import re

from rapidfuzz import fuzz

from bot.engine.text import fold, quote
from bot.games.registry import EVERY_RULESET, RULESETS, scenarios
from bot.lookups.help_topics import BY_POST, SETTING_UP, STAR_MAP, pages, scenario_topic, words_of
from bot.referee.calls import Call
from bot.referee.commands import battle_or_tracker
from bot.referee.messages.message import (
    LONGEST,
    MOST_OPTIONS,
    Control,
    Message,
    Option,
    Picker,
    RefusalWithButton,
    Route,
    button,
)
from bot.referee.messages.primers import first_game_button, first_games, glossaries, primers
from bot.referee.referee import Referee
from bot.referee.transaction import finding

_WELCOME = """\
**Fleet Referee** runs starship battles by post, and settles arguments about the rules.
- Roll: `/roll dice:3d6`
- Look up: `/rule query:bobbler`, `/odds`, `/calc`
- Ask in your own words: `/help topic:how do I take a move back`"""

_FIRST_BATTLE = """\
- A first battle: press **Play the computer** for Full Thrust, the simplest game, or **Learn** another. \
I say what to press at each step.
- Against a friend: `/game new`; they press **Join**, and you press **Start**.
- Playing on a real table? `/arm`, `/fire`, `/bobbler`, `/mad` and `/board` keep count."""

_FILLER = frozenset(
    re.findall(
        r"\w+",
        "a an and are by can do does for how i in is it its me mean means my of on or s the to what with work works",
    )
)
_ALIKE = 82  # of 100: a slip of the thumb, or another ending


def topics() -> dict[str, str]:
    return {name: each.text for name, each in pages().items()}


async def page(referee: Referee, call: Call, named: str | None) -> Message:
    playing = await finding.open_battle(referee, call.channel)
    may_start = call.installed and not call.missing and not playing
    if named:
        return topic(named, call.invitation, playing.game.ruleset if playing else "", may_start=may_start)
    here = await battle_or_tracker.channel_summary(referee, call)
    lines, rows = [_WELCOME], list(here.rows) if here else []
    if not call.installed:
        lines.append(f"- Battles need me in a server: ask a moderator to [add me](<{call.invitation}>).")
    elif call.missing:
        lines.append(f"- Battles need {call.missing} in this channel: ask a moderator to give me that.")
    elif may_start:
        lines.append(_FIRST_BATTLE)
        rows.append(first_games())
    if here:
        lines.append(here.text)
    if not playing:
        rows.append([_link(RULESETS[game].title) for game in primers()])
    rows.append([_link(name) for name in ("Giving orders", "Undo", "Designs", "Campaigns")])
    return Message(text="\n".join(lines), rows=[*rows, _menus()[0]], in_place=True)


async def of_game(referee: Referee, call: Call, number: int) -> Message:
    """From a game's own controls, and beside them."""
    game = (await finding.battle(referee, call, game=number)).game
    shown = topic(EVERY_RULESET[game.ruleset].title)
    return shown.model_copy(update={"in_place": False})


def topic(typed: str, invitation: str = "", playing: str = "", *, may_start: bool = False) -> Message:
    """`playing` is the channel's game, whose meaning of a word is the one that is wanted."""
    name = _named(typed)
    if not name and (meanings := _meanings(typed, playing)):
        return Message(text=meanings, rows=[*_menus(), [button("Back", Route.HELP)]], in_place=True)
    if not (name := name or _closest(typed, playing)):
        raise RefusalWithButton(
            f"I have no help on {quote(typed)}. For a weapon or a rule, try `/rule`.",
            button("All help", Route.HELP),
        )
    found, buttons = pages()[name], list[Control]()
    if game := found.game:
        buttons += [first_game_button(game)] if may_start and game in primers() else []
        words, title = words_of(game), EVERY_RULESET[game].title
        buttons.append(_link(title, "How to play") if name == words else _link(words, "What the words mean"))
        buttons += [_link("Giving orders"), _link("Undo")]
    buttons += [_link(STAR_MAP)] if name == "Campaigns" else []
    link = f"\n[The invitation link](<{invitation}>)" if name == SETTING_UP else ""
    rows: list[list[Control] | Picker] = [*_menus(name), [*buttons, button("Back", Route.HELP)]]
    return Message(text=found.text + link, rows=rows, in_place=True, card=len(found.text) > LONGEST)


def _named(typed: str) -> str:
    """By its name, or a scenario's."""
    names = {_letters(scenario.title): scenario_topic(key) for key, scenario in scenarios().items()}
    names |= {_letters(key): scenario_topic(key) for key in scenarios()}
    names |= {_letters(name): name for name in pages()}
    return names.get(_letters(typed), "")


def _meanings(typed: str, playing: str) -> str:
    """For a question about nothing but a game's word, such as `what is mu`."""
    named = [game for game, glossary in glossaries().items() if set(glossary.asked) & set(_words(typed))]
    wanted = [word for word in _words(typed) if not any(word in glossaries()[game].asked for game in named)]
    found = [
        (game, word.means)
        for game, glossary in glossaries().items()
        for word in glossary.words.values()
        if wanted and all(_among(each, _words(" ".join(word.asked))) for each in wanted)
    ]
    here = [each for each in found if each[0] in (named or [playing])]
    return "\n".join(f"{EVERY_RULESET[game].title}: {means}" for game, means in here or found)


def _closest(typed: str, playing: str) -> str:
    wanted = _words(typed)
    if set(wanted) <= {"play", "playing", "game", "this", "win", "help"}:
        return EVERY_RULESET[playing].title if playing in EVERY_RULESET else BY_POST
    if set(wanted) & {"word", "words", "glossary", "jargon", "terms", "abbreviations"}:
        game = pages()[_best(wanted) or BY_POST].game or playing
        return words_of(game if game in glossaries() else next(iter(primers())))
    return _best(wanted)


def _best(wanted: list[str]) -> str:
    """A word of a subject's name counts double. Of equals, the narrower subject is meant, and a scenario last."""

    def score(name: str) -> tuple[int, bool, int]:
        title, asked = _words(name), pages()[name].asked.split()
        hits = sum(
            (2 if asked else 1) if _among(word, title) else _among(word, asked)
            for word in wanted
            if word not in ("play", "game")
        )
        return hits, bool(asked), -len(asked)

    best = max(pages(), key=score)
    return best if score(best)[0] else ""


def _among(typed: str, words: list[str]) -> bool:
    stems = [typed.removesuffix(ending) for ending in ("s", "es", "ing", "ed")]
    forms = {stem + ending for stem in stems for ending in ("", "e", "s")}
    return any(word in forms or (len(typed) > 4 and fuzz.ratio(typed, word) >= _ALIKE) for word in words)


def _words(text: str) -> list[str]:
    return [
        word for word in re.findall(r"[^\W_]+", fold(text)) if word not in _FILLER and not word.isdecimal()
    ]


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def _link(name: str, label: str = "") -> Control:
    return button(label or name, Route.HELP, name)


def _menus(chosen: str = "") -> list[Picker]:
    briefings = [scenario_topic(key) for key in scenarios()]
    lists = {"More help": [name for name in pages() if name not in briefings], "A scenario…": briefings}
    return [
        Picker(
            prompt=prompt,
            id=Route.HELP,
            options=[Option(label=name, value=name, chosen=name == chosen) for name in names[:MOST_OPTIONS]],
        )
        for prompt, names in lists.items()
    ]
