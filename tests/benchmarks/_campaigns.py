"""A campaign on a star map, and one of rosters, for `steps.py`."""

from bot.games.registry import RULESETS
from bot.games.starmap.model.state import BATTLES
from bot.games.starmap.model.units import MOST_SHIPS
from bot.referee.limits import SHIPS_A_ROSTER
from tests.benchmarks._battles import LOOKING, PACING, fleet, hand_in, look_through, restore, typed
from tests.referee.messages.test_threads import forbid_threads

SHOPPING = """
    red: /campaign buy
    red: click More (1 of 2)
    red: click More (2 of 2)
    red: choose Kestrel
    red: click Buy 1 for 81
"""


def muster(watch, ships, most, chance):
    """Two members, or as many as it takes to hold those ships. Their points buy a fleet, and a Kestrel or two."""
    members = ["red", "blue", *(f"member{n}" for n in range(2, ships // most))]
    counts = fleet("fullthrust", ships // len(members) - 1, chance, ("Harrier",))
    points = sum(RULESETS["fullthrust"].stock[name].points * count for name, count in counts.items())
    watch.names |= {"sides": len(members), "fleet": typed(counts), "points": points + 200}
    return members


async def each(watch, members, step):
    for watch.names["member"] in members:
        await watch.play(f"{{member}}: {step}")


async def star_map(watch, ships, chance):
    members = muster(watch, ships, MOST_SHIPS, chance)
    await watch.play(
        "red: /campaign new name:Rim game:fullthrust map:random sides:{sides} points:{points} options:odds=100"
    )
    await each(watch, members[1:], "/campaign join")
    await watch.play("red: /umpire appoint user:@gm\nred: /campaign start")
    await each(watch, members, "/campaign buy design:{fleet}")
    await watch.play(SHOPPING)
    watch.stage = "muster: "
    await look_through(watch)
    await hand_in(watch, "/ready")
    watch.stage = ""
    await each(watch, members, "/orders text:suggest; battles roll")
    await hand_in(watch, "/ready")
    galaxy = (await watch.sitting()).state
    watch.names["home"] = galaxy.systems[galaxy.homes[1]].name
    watch.names["ship"] = next(ship.name for ship in galaxy.ships("Aquila") if ship.fleet)
    await watch.play(LOOKING + PACING)
    await watch.play("""
        red: /campaign roster
        red: /campaign standings
        red: /orders text:{ship} to {home}
        red: /game undo
    """)
    watch.stage = "orders: "
    await look_through(watch)
    watch.stage, galaxy = "", (await watch.sitting()).state
    watch.names["fleet"] = galaxy.units[galaxy.own(watch.names["ship"], "Aquila").fleet].name
    await watch.play("""
        gm: /gm damage unit:Aquila: {ship} points:1
        gm: /gm repair unit:Aquila: {ship} points:1
        gm: /gm set unit:Aquila what:points value:50
        gm: /gm add name:Stray at:{home} design:Rookery side:Aquila
        gm: /gm move unit:Aquila: {fleet} to:{home}
        gm: /gm rollback
        gm: /umpire points side:Aquila points:10
        gm: /umpire ship side:Aquila design:Kestrel ship:Gift
        gm: /gm remove unit:Aquila: Gift
        red: /orders text:battles fight
        blue: /orders text:battles fight
    """)
    forbid_threads(watch)
    await hand_in(watch, "/ready, into battle")
    assert (await watch.sitting()).state.step == BATTLES
    await watch.play("""
        gm: /umpire battles
        channel arena
        red: /campaign fight
        red: /game resign
        channel table
        gm: /umpire void system:{home}
        red: /game computer side:Bootes
        blue: click Agree
    """)
    await hand_in(watch, "/ready, and the computer")
    await watch.play("gm: /campaign end")
    await restore(watch)


async def roster(watch, ships, chance):
    members = muster(watch, ships, SHIPS_A_ROSTER, chance)
    await watch.play("red: /campaign new name:Rim game:fullthrust points:{points}")
    await each(watch, members[1:], "/campaign join")
    await each(watch, members, "/campaign buy design:{fleet}")
    await watch.play(SHOPPING)
    await watch.play("""
        red: /umpire appoint user:@gm
        channel arena
        red: /game new scenario:full-thrust
        blue: click Join
        red: /campaign field ship:all
        blue: /campaign field ship:all
        red: /game start
        red: /ready
        blue: /ready
        gm: /gm damage unit:Kestrel points:1
        blue: /game resign
        red: /game undo
        blue: click Agree
        red: /ready
        blue: /game resign
        blue: click Confirm
        channel table
        gm: /umpire battles
        gm: /umpire void battle:1
        gm: /umpire approve battle:1
        gm: /umpire void battle:1 restore:True
        gm: click Confirm
        red: /campaign roster
        red: /campaign standings
        red: /campaign history ship:Harrier
        red: /campaign report opponent:@blue
        red: click Fill in
        red: submit I won; Damage = Harrier: 2 hull
        blue: click Add my ships
        blue: submit Damage = Harrier: 1 hull
        red: click Agree
        red: /campaign report opponent:@blue result:won ships:Harrier: 1 hull theirs:Harrier: 1 hull
        blue: click Refuse
        gm: /umpire points user:@red points:500
        red: /campaign repair ship:Harrier
        red: /campaign scrap ship:Harrier
        red: click Confirm
        gm: /umpire ship user:@red design:Kestrel ship:Gift
        gm: /umpire enrolment designs:approved
        red: /fleet refit design:Harrier name:Shrike
        !red: /campaign buy design:Shrike
        red: click Show it to the umpire
        gm: click Approve
        gm: /umpire remove user:@blue
        red: /privacy export
        gm: /umpire approve
        gm: /campaign end
        red: /privacy delete
        red: click Confirm
    """)
