"""A refereed battle of each game, from its lobby to its export, for `steps.py`."""

import json
from collections import Counter
from itertools import cycle, islice

from bot.games.registry import RULESETS
from bot.referee.flow import undo
from bot.referee.transaction import finding


def fleet(game, ships, chance, always):
    """Equal numbers of the designs that a script needs, and of some that the seed picks."""
    stock = [name for name, design in RULESETS[game].stock.items() if 60 < design.points < 360]
    others = [name for name in stock if name not in (*always, "Bastion")]
    designs = [*always, *chance.sample(others, 2)]
    counts = Counter(islice(cycle(reversed(designs)), ships))
    return {name: counts[name] for name in designs}


def typed(counts):
    """One of each comes first, so that a panel starts with the same ships at every size."""
    return ", ".join([*counts, *(f"{count - 1} {name}" for name, count in counts.items() if count > 1)])


# For a star map too.
LOOKING = """
    red: /game status
    red: click Status
    red: click Map
    red: /map
    red: /map whole:True
    red: /ship name:{ship}
    red: /game log
    red: /game log working:True
    red: /game waiting
    red: /game export
    red: /fleet list
    red: /help
    red: /privacy show
    red: /privacy export
"""
PACING = """
    red: /game pause
    red: /game resume
    red: /game holiday days:3
    red: /game resume
    red: /game pace hours:72
"""
RECORDS = """
    red: click Verify the dice
    red: /game verify
    red: click Replay
    red: /game replay turn:1
    red: /game log turn:1 working:True
    red: /game export
"""


async def restore(watch):
    """The end of any game."""
    watch.newest_file(await watch.play(RECORDS), "game.json")
    await watch.play("""
        channel imported
        red: /game import file:@game.json
        red: /privacy delete
        red: click Confirm
    """)


async def name_ships(watch):
    loaded = await watch.sitting()
    for blank, seat in zip(("ship", "foe"), loaded.game.sides, strict=False):
        watch.names[blank] = loaded.rules.names(loaded.glance(seat), "own ship", "")[0]


async def hand_in(watch, name):
    """Those who are due press Ready. The slowest press counts."""
    game, users = (await watch.sitting()).game, {m.id: user for user, m in watch.world.members.items()}
    for user in game.players_of(*game.due):
        await watch.step(name, f"{users[user]}: /ready")


async def look_through(watch):
    """Walk the panel, and take back the orders given there, so that the game goes on as it would have."""
    before = (await watch.sitting()).game
    await watch.walk("/orders")
    async with finding.locked_if_open(watch.world.bot.referee, before.channel) as transaction:
        await undo._rewind(transaction, before.actions + 1, [])
        await transaction.commit(None)


async def battle(watch, scenario, fleets, *, opening, orders, steps, **names):
    """The computer plays Blue in turn 1, after the script `opening`. Then the panel is walked at each of `steps`."""
    (watch.table.folder / "battle.json").write_text(json.dumps(scenario | {"title": "Timed", "briefing": ""}))
    watch.names |= names | {"red": typed(fleets[0]), "blue": typed(fleets[1]), "design": list(fleets[0])[-1]}
    await watch.play("""
        red: /game new file:@battle.json
        blue: /game join
        blue: /game leave
        blue: click Join
        green: /game join side:Blue
        blue: click Refuse
        red: /gm appoint user:@gm
        blue: click Agree
        red: /fleet add design:{red}
        red: /fleet save name:Home
    """)
    watch.names["last"] = (await watch.complete("red", "fleet remove", "ship", watch.names["design"]))[0]
    await watch.play("""
        red: /fleet remove ship:{last}
        red: /fleet save name:Home
        red: click Confirm
        red: /fleet add design:{design}
        blue: /fleet add design:{blue}
        blue: /fleet list
        red: click Start
        blue: /game computer side:Blue
        red: click Agree
    """)
    while (await watch.sitting()).game.turn < 1:
        await hand_in(watch, "/ready to deploy, and the computer")
    await name_ships(watch)
    await watch.play(opening)
    while (await watch.sitting()).game.turn < 2:
        await hand_in(watch, "/ready, and the computer")
    await watch.play("blue: /game substitute side:Blue")
    if scenario["game"] != "acta":  # where both decide at once, the computer has handed in already
        await watch.play("blue: /game undo")
    await name_ships(watch)
    watch.names["orders"] = orders
    await watch.play(LOOKING + PACING)
    await watch.play("""
        red: /map
        red: click Whole table
        red: click Working
        red: /range from:{ship} to:{foe}
        red: click Orders
        red: click Type orders
        red: submit {orders}
        red: /game undo
        !red: /orders text:{orders}; {ship} jitterbug
        red: click Edit orders
        red: submit {orders}
        red: /game undo
        red: /orders text:{orders}
    """)
    if len((await watch.sitting()).game.due) > 1:
        await watch.play("red: click Ready\nred: click Take it back")
    while True:
        loaded = await watch.sitting()
        if loaded.game.turn > (4 if steps else 2) or not loaded.game.due:
            break
        watch.stage = f"{(step := loaded.state.step)}: "
        if step in steps and "Red" in loaded.game.due:
            steps.remove(step)
            await look_through(watch)
        await hand_in(watch, "/ready")
    assert not steps, f"Red was never due at {list(steps)}"
    watch.stage = ""
    await watch.play("""
        red: /game undo revealed:True
        blue: click Agree
        gm: /gm advance
        gm: /gm rollback
    """)
    await name_ships(watch)
    await watch.play("""
        gm: /gm remove unit:{foe}
        gm: /gm add name:Stray at:{place} design:{design} side:Blue
        gm: /gm move unit:{ship} to:{place}
        gm: /gm damage unit:Stray system:{system} points:1
        gm: /gm repair unit:Stray system:{system} points:1
        gm: /gm set unit:Stray what:side value:Red
        wait 4d
        blue: /game substitute
        green: click Take Blue's seat
        red: /game end
        green: click Refuse
        green: /game resign
    """)
    await restore(watch)


FULL_THRUST = {
    "game": "fullthrust",
    "sides": [
        {"name": "Red", "at": [36, 12], "course": 12, "velocity": 3},
        {"name": "Blue", "at": [36, 36], "course": 6, "velocity": 3},
    ],
}
STAR_FLEET = {
    "game": "starfleet",
    "map": {"rows": 56},
    "options": {"year": 185},
    "sides": [
        {
            "name": name,
            "forces": [
                {"at": f"11{row:02}", "to": f"35{row:02}", "speed": 8, "facings": [facing], "most_ships": 25}
                for row in rows
            ],
        }
        for name, rows, facing in (("Red", range(10, 6, -1), "D"), ("Blue", range(46, 50), "A"))
    ],
}


async def full_thrust(watch, ships, chance):
    designs = ("Fletcher", "Rookery", "Thunderhead", "Hourglass")
    await battle(
        watch,
        FULL_THRUST,
        [fleet("fullthrust", ships, chance, designs) for _ in range(2)],
        opening="""
            red: /orders text:suggest
            red: /mad charge ship:Thunderhead
            red: /mad status
            red: /fire ship:Fletcher weapon:beam 2 target:{foe}
            red: /bobbler self ship:Hourglass turns:1
        """,
        orders="all brake",
        steps={"move", "fire"},
        place="30,20",
        system="hull",
    )


async def star_fleet(watch, ships, chance):
    await battle(
        watch,
        STAR_FLEET,
        [fleet("starfleet", ships, chance, ("Drover", "Harrow")) for _ in range(2)],
        opening="""
            red: /arm ship:Drover weapon:LNA 1
            red: /fire ship:Harrow weapon:phasers target:{foe}
            red: /orders text:breaks off
        """,
        orders="breaks on; all fire at will; break at 2",
        steps={"energy", "fire"},
        place="2010",
        system="shield 1",
    )


async def call_to_arms(watch, ships, chance):
    sides = [{"name": "Red", "role": "raider"}, {"name": "Blue", "role": "convoy"}]
    await battle(
        watch,
        {"game": "acta", "sides": sides, "options": {"fleets": "open", "reinforcements": False}},
        [fleet("acta", ships, chance, ("Reaver Cruiser",)) for _ in sides],
        opening="",
        orders="all defend all",
        steps={"move", "fire"},
        place="30,20",
        system="hull",
    )
