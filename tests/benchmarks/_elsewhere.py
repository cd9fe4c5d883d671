"""The tracker, the look-ups and the designer, for `steps.py`."""

from bot.games.registry import RULESETS
from tests.monkey.values import shipped_files


async def tracker(watch, ships, chance):
    """Full Thrust ships on a table, with two of Star Fleet Battles for the commands that only they take."""
    await watch.play("""
        red: /tracker map kind:table size:72x48
        red: /tracker ship ship:Eiger design:Massif
        blue: /tracker ship ship:Star design:Lodestar
    """)
    stock = chance.sample(sorted(RULESETS["fullthrust"].stock), 4)
    for user, front, back, first in (("red", 18, -3, "Thunderhead"), ("blue", 30, 3, "Hourglass")):
        for n in range(ships - 1):
            at = f"{30 + 3 * (n % 10)},{front + back * (n // 10)} facing:{12 if back < 0 else 6}"
            watch.names |= {
                "user": user,
                "ship": f"{user} {n}",
                "at": at,
                "design": stock[n % 4] if n else first,
            }
            await watch.play("""
                {user}: /tracker ship ship:{ship} design:{design} game:fullthrust
                {user}: /tracker place ship:{ship} at:{at}
            """)
    await watch.play("""
        red: /tracker dashboard
        red: /tracker show
        red: /tracker move ship:red 0 distance:2
        red: /map
        red: /range from:red 0 to:blue 0
        red: /mad charge ship:red 0 dice:2
        red: /mad status
        red: /fire ship:red 0 weapon:beam 3 target:blue 0 dice:4,5,4
        blue: click Apply to blue 0
        blue: /tracker damage ship:blue 0 points:3
        blue: /tracker repair ship:blue 0 points:1
        blue: /ship name:blue 0
        blue: choose Beam 1
        blue: click Undo
        red: /board marines:3 ship:red 0
        blue: /bobbler self ship:blue 0 turns:1
        red: /bobbler duration ship:blue 1
        red: /arm ship:Eiger weapon:HNA energy:4
        red: /tracker weapon ship:Eiger weapon:LNA 1 weapon_status:3
        red: /tracker discharge ship:Eiger weapon:LNA 1
        red: /turn next
        red: click Arm again
        red: /tracker ship ship:red 0 mad_charges:3
        red: /fire ship:Eiger weapon:HNA target:Star
        red: /tracker impact ship:Eiger weapon:HNA range:8 dice:3

        red: /mad hit ship:red 0
        red: click Next turn
        red: /tracker undo
        red: /turn set number:5
        red: /tracker log
        red: click Log
        red: click Map
        red: /help
        red: /privacy export
        red: /tracker clear ship:red 1
        red: /tracker clear
        blue: /privacy delete
        blue: click Confirm
        mod: /tracker clear everyone:True
    """)


async def look_ups(watch, *_):
    """With the ways into a game that have no size."""
    watch.names["long shots"] = "; ".join(f"Farside fire phaser-4 {n} at Reaver range 40" for n in (1, 2, 3))
    await watch.play("""
        red: /roll dice:6 beams screen 1
        red: /roll dice:500d100
        red: /odds dice:2d6 at_least:7
        red: /odds dice:15d100
        red: /odds dice:3 marines
        red: /rule query:how do gravity waves decay
        red: /rule query:bobler
        red: click Bobbler range
        red: /rule query:overload
        red: click Show the channel
        red: /calc accelerator weapon:MNA energy:7.25 hexes:2
        red: /calc shock weapon:MNA energy:6 size_class:3
        red: /calc armour damage:15
        red: /calc wave weapons:3 objects:1
        red: /calc hex firer:0101 target:2215 facing:F
        red: /calc move course:12 speed:6 order:P2+2
        red: /calc spinal weapon:Wave Gun class:4 range:30
        red: /calc convoy raider:195
        red: /bobbler range class:10 mass:100
        red: /game quiet timezone:London
        red: /help topic:how do I fire
        red: /help
        red: choose Full Thrust
        red: click Back
        red: click Play the computer
        red: /game resign
        red: click Play again
        channel second
        red: /game new
        red: choose Open Space
        red: click How to play
        red: click Options
        red: submit Year = 180
        red: click Add the computer
        red: /game start
        red: /game new
        red: click Opponent, thread and pace…
        red: submit Misfire
        channel Misfire
        blue: click Join
        red: /game start
        !red: /orders text:{long shots}
        red: click Confirm
        channel third
        red: /game new scenario:full-thrust
        blue: click Join
        green: click Join
        red: /fleet add design:Kestrel
        blue: /fleet add design:Kestrel
        green: /fleet add design:Kestrel
        red: /game start
        red: /orders
        red: choose Truce with Blue
    """)


async def designer(watch, *_):
    for game, design in (("fullthrust", "Fletcher"), ("starfleet", "Drover"), ("acta", "Reaver Cruiser")):
        watch.stage = f"{game}: "
        watch.names |= {"game": game, "design": design, "file": next(f for f in shipped_files() if game in f)}
        await watch.play("""
            red: /fleet design game:{game} name:Mark {game} from:{design}
            red: click Save
            red: click Share here
            blue: click Take a copy
            red: click Export
            red: click Edit
        """)
        await watch.walk("/fleet design game:{game} name:Mark {game}")
        await watch.play("""
            red: click Undo
            red: click Discard
            red: click Confirm
            red: /fleet show design:Mark {game}
            red: /fleet export design:Mark {game}
            red: /fleet import file:@{file}
        """)
    watch.stage = ""
    await watch.play("""
        red: choose Talon Corvette
        red: /fleet refit design:Harrier name:Shrike
        red: /fleet refit design:Harrier remove:beam 1 name:Shrike
        red: click Confirm
        red: /fleet list
        red: /game new scenario:first-contact
        red: /fleet save name:Home
        red: /fleet forget design:Home
        red: click Confirm
        red: /fleet forget design:Shrike
        red: click Confirm
        red: /fleet forget
        red: click Confirm
    """)
