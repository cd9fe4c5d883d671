"""`/help`: one screen for a newcomer, and short topics."""

from functools import cache
from textwrap import shorten

from bot.engine.ruleset import AnyRuleset
from bot.engine.text import escape, find, fold, listing
from bot.games.registry import FIRST_GAME, RULESETS, scenarios
from bot.lookups.dice.notation import LONGEST_EXPRESSION
from bot.lookups.dice.pools import MOST_DICE
from bot.lookups.rules.library import library
from bot.referee.calls import Call
from bot.referee.commands import viewing
from bot.referee.messages.message import Message, Option, Picker, Route, button
from bot.referee.referee import Referee
from bot.referee.transaction import finding

_WELCOME = """\
**Fleet Referee** runs starship battles by post, and settles arguments about the rules.
- Roll: `/roll dice:3d6`
- Look up: `/rule query:bobbler`, `/odds`, `/calc`"""

_FIRST_BATTLE = f"""\
- A first battle: press **Play the computer**. Each turn, press **Orders** to steer and fire, then **Ready**.
- Against a friend: `/game new scenario:{FIRST_GAME}`; they press **Join**, and you press **Start**.
- Playing on a real table? `/arm`, `/fire`, `/bobbler`, `/mad` and `/board` keep count."""

_SETTING_UP = "Adding me to a server"

_FIXED_TOPICS = {
    "Look-ups": """\
**Look-ups** need no game, and work in direct messages too.
- `/roll dice:2d6+1 label:damage`
- `/odds dice:3d6 at_least:12`, or by name: `bobbler`, `mad`, `wave gun`, `3 marines`, `HNA vs size 7`
- `/rule query:FRJD1.52`, or some words: `/rule query:wave gun`
- `/calc accelerator`, `shock`, `armour`, `wave`, `hex`, `move`, `spinal` and `convoy` do the sums and show the working.
The channel sees the answer, unless you add `private:True`.""",
    "Dice": f"""\
**Dice** for `/roll` and `/odds`
- `3d6`, `d6-1`, `(2d6+1)*2`, `d%`
- `4d6kh3` keeps the highest 3; `kl`, `dl` and `dh` keep or drop the lowest or highest
- `3d6!` or `3d6e6` adds a die for each 6, and chains; `3d6 e6` does so once
- `3d6ro1` re-rolls 1s once; `rr1` until they are gone
- `6d6>=4`, `6d6 4+` or `6d6 t4` counts successes; `(2d6)>=5` tests the total
- `d20+5 adv` or `+d20+5` takes the better of two; `dis` or `-d20` the worse
- `6 beams screen 1` and `bobbler` roll those weapons' dice
- So do `4 pds`, `salvo`, `threshold row 2`, `3 phaser-1 range 4`, `2 photons range 8` and `12 internals`
- `6 4d6kh3` or `6#4d6kh3` rolls six times; `d20; 2d6` or `d20 & 2d6` rolls both
- Words before or after a roll are its label: `2d6 for the Hood`. One that looks like dice goes in `label:`
The limits are {MOST_DICE:,} dice and {LONGEST_EXPRESSION} characters.""",
    "Tracker": """\
**The tracker** keeps charges, damage and places for a game that you play on a table or in another program. \
It works in any channel that has no battle. A ship is yours once you use its name.
- `/arm ship:Hood weapon:HNA energy:4`, privately, then `/fire`
- `/mad charge`, `/mad status`, `/bobbler duration`, `/bobbler self`, `/board`
- `/turn next` ages bobbles and cools weapons
- `dice:6,6,4` uses your own rolls
- `/tracker ship design:` gives a sheet; then `/fire` any weapon, `/tracker damage` and `/ship`
- `/tracker place`, then `/map` and `/range`
- `/tracker undo` takes a change back, and `/tracker log` shows them
- `/tracker show` lists it all; `/tracker ship`, `weapon` and `clear` put it right""",
    _SETTING_UP: """\
**Adding me to a server** takes somebody with Manage Server.
1. Open the invitation link, choose the server and keep the permissions that it asks for.
2. In a private channel, add my role. In a private thread, mention me once.
3. Type `/help` there, and press **Play the computer**.
Battles then work in a direct message with me too. Added to your account alone, I only answer look-ups.""",
    "Playing by post": """\
**Playing by post**: one game for each channel or thread.
1. `/game new`, `/game join`, `/game start`. `/game computer` seats the computer.
2. When you are pinged, press **Orders**. Only you see them, and you can change them until they are revealed. \
`/orders text:` is quicker.
3. Press **Ready**; with nothing entered, it takes the defaults. When all are ready I post the result and the map.
- Look: `/map`, `/ship`, `/game status`, `/game log`, `/game waiting`
- Time: `/game pace`, `/game holiday`, `/game quiet`
- Trouble: `/game undo`, `/game substitute`, `/game resign`, `/game end`, `/gm`
- Your own ships: `/fleet`. Linked battles, or a war on a star map: `/campaign`""",
}


async def page(referee: Referee, call: Call, named: str | None) -> Message:
    if named:
        return topic(named, call.invitation)
    here = await viewing.channel_summary(referee, call)
    lines, rows = [_WELCOME], list(here.rows) if here else []
    if not call.installed:
        lines.append(f"- Battles need me in a server: ask a moderator to [add me](<{call.invitation}>).")
    elif call.missing:
        lines.append(f"- Battles need {call.missing} in this channel: ask a moderator to give me that.")
    elif not await finding.open_battle(referee, call.channel):
        lines.append(_FIRST_BATTLE)
        rows.append([button("Play the computer", Route.FIRST_GAME, style="go")])
    if here:
        lines.append(here.text)
    return Message(text="\n".join(lines), rows=[*rows, _menu()], in_place=True)


def topic(typed: str, invitation: str = "") -> Message:
    wanted = _letters(typed)
    # By its name, its initials or a part of it, such as `sfb` or `post`.
    meant = [name for name in topics() if wanted == _letters(name)]
    meant += [
        name for name in topics() if _letters("".join(word[0] for word in name.split())).startswith(wanted)
    ]
    meant += [name for name in topics() if wanted in _letters(name)]
    name = meant[0] if meant else find(typed, {name: name for name in topics()}, "help topic")
    link = f"\n[The invitation link](<{invitation}>)" if name == _SETTING_UP else ""
    return Message(
        text=topics()[name] + link, rows=[_menu(name), [button("Back", Route.HELP)]], in_place=True
    )


@cache
def topics() -> dict[str, str]:
    games = {ruleset.title: _game(ruleset) for ruleset in RULESETS.values()}
    return _FIXED_TOPICS | games | {_scenario_topic(key): _scenario(key) for key in scenarios()}


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))


def _menu(chosen: str = "") -> Picker:
    options = [Option(label=name, value=name, chosen=name == chosen) for name in topics()]
    return Picker(prompt="More help", id=Route.HELP, options=options)


def _scenario_topic(key: str) -> str:
    return f"Scenario {key}"


def _game(ruleset: AnyRuleset) -> str:
    own = {key: scenario for key, scenario in scenarios().items() if scenario.game == ruleset.id}
    cards = sum(entry.game == ruleset.title for entry in library().values())
    return "\n".join(
        [
            f"**{ruleset.title}**: start with `/game new scenario:` and one of these.",
            *(f"- `{key}`: {escape(shorten(s.briefing, 130, placeholder=' …'))}" for key, s in own.items()),
            "The menu has each one's briefing and options.",
            f"`/fleet add` offers {listing(map(escape, ruleset.stock), most=6)}.",
            f"`/rule` has {cards} cards for this game: type “{ruleset.title}” in it to browse them.",
        ]
    )


def _scenario(key: str) -> str:
    scenario = scenarios()[key]
    lines = [
        f"**{escape(scenario.title)}**: {RULESETS[scenario.game].title}",
        escape(scenario.briefing),
        f"`/game new scenario:{key}`",
    ]
    if settings := scenario.options.model_dump(mode="json"):
        lines.append(
            "Add `options:` with commas between them. These are the defaults; a bare name means yes."
        )
    for name, field in type(scenario.options).model_fields.items():
        default = {"True": "yes", "False": "no", "None": ""}.get(str(settings[name]), settings[name])
        lines.append(
            f"- `{name.replace('_', '-')}{'=' if default != '' else ''}{default}` {field.description}"
        )
    return "\n".join(lines)
