"""The pages of `/help`, and the words that people ask for each by."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from bot.engine.text import escape, listing
from bot.games.registry import EVERY_RULESET, RULESETS, scenarios
from bot.games.starmap.model import scenario as starmap
from bot.lookups.dice.notation import LONGEST_EXPRESSION
from bot.lookups.dice.pools import MOST_DICE
from bot.lookups.rules.library import library
from bot.referee.messages.primers import glossaries, primers

BY_POST, SETTING_UP, STAR_MAP = "Playing by post", "Adding me to a server", "Star map"


class Topic(NamedTuple):
    text: str
    asked: str = ""  # besides the words of its name
    game: str = ""  # whose first game and other pages it offers


_FIXED = {
    BY_POST: Topic(
        """\
**Playing by post**: one game for each channel or thread.
1. `/game new` offers the scenarios. A friend presses **Join**, or you press **Add the computer**; then **Start**.
2. When you are pinged, give your orders. Only you see them, and you can change them until they are revealed.
3. Press **Ready**; with nothing entered, it takes the defaults. When all are ready I post the result and the map.
- Look: `/map`, `/ship`, `/range`, `/game status`, `/game log`, `/game waiting`
- Stop: `/game resign` concedes, and `/game end` calls the game off
- Settle a dispute: `/gm appoint`""",
        "start begin new join friend multiplayer invite computer solo beginner tutorial learn resign quit concede "
        "surrender end gm master thread",
    ),
    "Giving orders": Topic(
        """\
**Giving orders**, from the buttons under the turn's map:
- **Steer**, **Aim** or **Plan** opens one form for the step. What you leave alone stays as it is.
- **Orders** opens your private panel. It shows what each ship will do, and has every other choice.
- **Ready** hands them in, with safe defaults for the rest, and says what will happen.
To type them, begin with a ship's name or `all`, and put `;` between orders. If one is refused, none is entered.
- Full Thrust: `/orders text:Valiant P1+2; Lancer fire at Raider`
- Star Fleet Battles: `/orders text:speed 16; fire all range 3`
- A Call to Arms: `/orders text:Kestrel close on Dray`
An order that would lose a ship asks you to **Confirm**.""",
        "order move movement steer turn speed fire shoot attack aim target plan type typing ready syntax",
    ),
    "Undo": Topic(
        """\
**Undo**
- Until orders are revealed, just give others: the newest counts.
- **Take it back**, under the answer to Ready, withdraws your Ready.
- `/game undo` takes back your last order or Ready, privately.
- Once dice have been rolled, `/game undo` asks every side to go back a step. The computer always agrees. Your orders \
come back as drafts, and the dice go on from where they were.
- In the tracker it is `/tracker undo`.""",
        "mistake oops wrong back cancel revert rollback rewind misclick accident redo",
    ),
    "Deadlines": Topic(
        """\
**Deadlines**: 48 hours for each decision, with one reminder. Then your saved orders and the defaults are played.
- `/game pace` changes the time; 0 hours turns it off
- `/game pause` and `/game resume`, or `/game holiday` for some days
- `/game quiet` keeps reminders out of your night
- `/game substitute` offers your seat, or takes one that is on offer. After two misses in a row, a seat is offered""",
        "time timer clock late slow pace pause holiday vacation away remind reminder ping notification substitute "
        "absent afk",
    ),
    "Designs": Topic(
        """\
**Designs and fleets** are yours, in every server.
- `/fleet list` lists yours and ours, and `/fleet show` draws one's sheet
- `/fleet design` opens the designer, on a new ship or one of yours; `/fleet refit` changes one by typing
- `/fleet import` reads a ship file, and `/fleet export` writes one
- Before a game starts, `/fleet add design:Hourglass, 4 Harrier` brings ships in place of the ready-made ones
- `/fleet save` keeps that fleet, to bring again by its name; `/fleet forget` deletes""",
        "designer build builder make create custom own ship fleet import export refit file ssd",
    ),
    "Campaigns": Topic(
        """\
**Campaigns** link battles: ships keep their damage, and points buy and mend them.
1. `/campaign new` founds one, in any of the three games, and players `/campaign join`.
2. `/campaign buy` adds ships to your `/campaign roster`.
3. Set up a game, and `/campaign field` ships for it. I book the result.
4. `/campaign repair` and `/campaign scrap` between battles; `/campaign standings` shows who leads.
Its umpire has `/umpire`. For a war of hidden fleets, in which I start the battles, see **Star map**.""",
        "league ladder roster buy repair scrap standings umpire linked",
    ),
    STAR_MAP: Topic(
        """\
**A campaign on a star map**: fleets move in secret between systems, and I open a battle wherever they meet.
1. `/campaign new map:random`, in the channel where it will be played.
2. Players press **Join**, or you **Add the computer**; then `/campaign start`.
3. Buy your first ships under **Orders**, and press **Ready**. If you buy none, you get a suggested fleet.
4. Each turn, **Move fleets** along the lanes, then **Ready**. `/map` shows what your side can see.
5. Each battle gets a thread, and its result goes back to the map.
Hold enough of the systems to win, or the most when time runs out. `/rule query:star map` has the rules.""",
        "starmap galaxy strategic strategy war lane fog empire",
        starmap.GAME,
    ),
    "Look-ups": Topic(
        """\
**Look-ups** need no game, and work in direct messages too.
- `/roll dice:2d6+1 label:damage`
- `/odds dice:3d6 at_least:12`, or by name: `bobbler`, `mad`, `wave gun`, `3 marines`, `HNA vs size 7`
- `/rule query:FRJD1.52`, or some words: `/rule query:wave gun`
- `/calc accelerator`, `shock`, `armour`, `wave`, `hex`, `move`, `spinal` and `convoy` do the sums and show the working.
The channel sees the answer, unless you add `private:True`.""",
        "lookup rule odds chance probability calc calculator",
    ),
    "Dice": Topic(
        f"""\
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
        "roll rolling die d6 notation",
    ),
    "Tracker": Topic(
        """\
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
        "track tabletop miniatures physical",
    ),
    SETTING_UP: Topic(
        """\
**Adding me to a server** takes somebody with Manage Server.
1. Open the invitation link, choose the server and keep the permissions that it asks for.
2. In a private channel, add my role. In a private thread, mention me once.
3. Type `/help` there, and press **Play the computer**.
Battles then work in a direct message with me too. Added to your account alone, I only answer look-ups.""",
        "add install setup invitation permission bot",
    ),
    "Privacy": Topic(
        """\
**Privacy**: I never read a channel's messages. I keep your id and name, your games, designs and quiet hours, \
and which \
words I have explained to you.
`/privacy show` says what is kept, `/privacy export` gives it to you, and `/privacy delete` removes it.""",
        "data delete erase gdpr",
    ),
}


def words_of(game: str) -> str:
    return f"{EVERY_RULESET[game].title}: its words"


def scenario_topic(key: str) -> str:
    return f"Scenario {key}"


@cache
def pages() -> dict[str, Topic]:
    games = {name: topic for game in primers() for name, topic in _game(game)}
    fixed = _FIXED | {words_of(starmap.GAME): _glossary(starmap.GAME)}
    return games | fixed | {scenario_topic(key): Topic(_scenario(key)) for key in scenarios()}


def _game(game: str) -> Iterator[tuple[str, Topic]]:
    rules, primer = RULESETS[game], primers()[game]
    own = [f"`{key}`" for key, scenario in scenarios().items() if scenario.game == game]
    cards = sum(entry.game == rules.title for entry in library().values())
    lines = [
        f"**How to play {rules.title}**",
        primer.how_to_play,
        f"- **{primer.first_game.button}** starts a guided game, in a channel that has none.",
        f"- `/game new scenario:` takes {listing(own, 'or')}.",
        f"- `/fleet add` offers {listing(map(escape, rules.stock), most=6)}.",
        f"- `/rule` has {cards} cards for this game: type “{rules.title}” in it to browse them.",
    ]
    yield rules.title, Topic("\n".join(lines), " ".join(primer.asked), game)
    yield words_of(game), _glossary(game)


def _glossary(game: str) -> Topic:
    return Topic("\n".join(f"- {word.means}" for word in glossaries()[game].words.values()), game=game)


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
