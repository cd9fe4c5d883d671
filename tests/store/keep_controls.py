"""`python -m tests.store.keep_controls`: keep a database with every kind of control on a message, and what each did.

Run it once for each release, and never again for a published one. In a scene, what follows `---` happens after the
database is kept, and `test_old_controls.py` repeats it. `again N` repeats the scene's Nth step, on the same message.
Words after `=>` must be in the answer. The test takes them from here, so they can follow a rewording, and a step
is only ever added at the end of its scene.
"""

import asyncio
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import simcord
from simcord.components import walk_components

from bot.lookups.rules.library import library
from bot.store import games
from bot.store.files import back_up
from bot.table.table import open_table
from cogs.presenting import numbered
from tests.harness import CheckedTable, Said
from tests.store.corpus import RELEASES, VERSION, keep, undrawn
from tests.store.keep_release import play_to

KEPT = RELEASES / "controls"
PRIVATE = 64  # Discord's flag for a message that only one user sees


def start(scenario, *lobby):
    return "\n".join([f"red: /game new scenario:{scenario}", "blue: /game join", *lobby, "red: /game start"])


def star_map(name):
    founding = f"red: /campaign new name:{name} game:Full Thrust map:trefoil"
    return f"{founding}\nblue: /game join\nred: /game start\n{BOTH_READY}"


def asked(*steps):
    return "\n".join([FIRST, *steps, "---", "blue: click Agree"])


FIRST = start("first-contact")
BOTH_READY = "red: /ready\nblue: /ready"
APPOINTED = "red: /gm appoint user:@red\nblue: click Agree"
SPINAL_FLEET = [f"blue: /fleet add design:{name}" for name in ("Thunderhead", "Hourglass", "Rift", "Harrier")]
THREE_FLEETS = [f"{user}: /fleet add design:2 x Kestrel" for user in ("red", "blue", "green")]
SCENES = {
    "lobby": """red: /game new scenario:first-contact
        ---
        blue: click Join => Blue
        red: click Start => Turn 1
        again 2""",
    "computer": "red: /game new scenario:sfb-duel\n---\nred: click Add the computer => computer",
    "status": f"""{FIRST}
        ---
        red: click Map
        red: click Whole table
        red: click Close up
        green: click Ready => not playing
        red: click Ready
        red: click Change orders => Valiant
        blue: click Ready
        again 5 => old
        red: click Orders => Valiant
        blue: /game resign
        again 9 => over""",
    "panel": f"""{FIRST}
        red: /orders
        ---
        red: click Valiant => Valiant
        red: choose Port 1 => P1
        again 2 => P1
        red: click All ships => Lancer
        red: click Type orders
        red: submit Valiant S1+2 => S1+2
        red: click Ready
        blue: /ready
        again 2 => old
        again 5 => old""",
    "offer": f"""{start("full-thrust", "red: /fleet add design:Kestrel", "blue: /fleet add design:Harrier")}
        red: /orders text:Kestrel P1
        ---
        red: click Ready => Blue""",
    "starfleet": f"""{start("sfb-duel")}
        blue: /orders
        ---
        blue: choose More
        blue: choose Speed 3 => 3
        blue: click Breaks => within 8
        blue: click Back => Vigilant
        blue: click Type orders
        blue: submit speed 9 => 9
        blue: click Ready""",
    "acta": f"""{start("convoy-attack")}
        blue: /orders
        ---
        blue: choose Atlas => Atlas
        blue: click Back => Vigil
        blue: click Ready""",
    "report": f"""{FIRST}
        play to 4
        ---
        green: click Working => Valiant""",
    "ending": f"""{FIRST}
        play to 4
        blue: /game resign
        ---
        green: click Verify the dice => Verified
        green: click Replay""",
    "substitute": f"""{FIRST}
        red: /game substitute
        ---
        green: click Take Red's seat => Red
        again 1""",
    "refuse": f"""{FIRST}
        red: /game end
        ---
        blue: click Refuse
        again 1 => old""",
    "agree-end": asked("red: /game end"),
    "agree-appoint": asked("red: /gm appoint user:@gm"),
    "agree-undo": asked(BOTH_READY, "red: /game undo revealed:true"),
    "agree-advance": asked(APPOINTED, "red: /gm advance"),
    "agree-correct": asked(APPOINTED, "red: /gm add name:Stray at:9,9 side:Red design:Kestrel"),
    "agree-stand-in": asked("red: /game computer side:Red"),
    "agree-pace": asked("red: /game pace hours:12"),
    "undo-fullthrust": f"""{start("full-thrust", "red: /fleet add design:Kestrel", *SPINAL_FLEET)}
        {BOTH_READY}
        red: /orders text:Kestrel P1
        blue: /mad charge ship:Thunderhead
        blue: /bobbler self ship:Hourglass turns:2
        blue: /arm ship:Rift weapon:sdc
        blue: /fire ship:Harrier weapon:all target:Kestrel
        blue: /orders text:Harrier S1+1
        blue: /ready
        ---
        red: /game undo
        blue: /orders => S1+1""",
    "undo-starfleet": f"""{start("sfb-duel")}
        blue: /orders text:speed 9
        red: /orders text:speed 4; break range 5
        red: /arm ship:Long Furrow weapon:MNA 1 energy:1.25
        red: /fire ship:Long Furrow weapon:phasers target:Vigilant range:3
        red: /ready
        ---
        blue: /game undo
        red: /orders => Long Furrow""",
    "undo-acta": f"""{start("convoy-attack")}
        red: /orders text:Kestrel defend none
        blue: /orders text:Vigil defend all; Atlas repair crew
        ---
        red: /game undo""",
    "tracker": """red: /tracker ship ship:Hood mad_total:17
        red: /fire ship:Hood weapon:MAD range:10 velocity:6
        ---
        red: click Fire and be destroyed => Hood
        red: /turn next
        again 1 => old""",
    "campaign": """red: /campaign new name:Rim game:Full Thrust points:300
        blue: /campaign join
        red: /campaign buy design:Harrier name:Ajax
        blue: /campaign buy design:Harrier name:Hector
        red: /game new scenario:first-contact
        red: /campaign field ship:Ajax
        ---
        blue: click Join
        blue: /campaign field ship:Hector
        red: click Start
        red: click Orders => Ajax""",
    "help": """green: /help
        ---
        green: choose Full Thrust => Full Thrust
        green: click Back => /
        green: click Play the computer => Turn 1""",
    "rule": """green: /rule query:overload
        ---
        green: click Accelerator: overheating => verheat
        green: click Show the channel => verheat""",
    "forget": """green: /fleet refit design:Harrier name:Shrike
        green: /fleet forget
        ---
        green: click Confirm => 1 design""",
    "steer": f"""{FIRST}
        ---
        red: click Steer
        red: submit Valiant = Port 1, velocity 4 => P1
        green: choose Sheet of Lancer => Lancer
        green: click Status => Valiant
        red: /ready
        red: click Take it back
        {BOTH_READY}
        again 2 => old""",
    "plan": f"""{start("wanderer-web")}
        blue: /orders
        ---
        blue: choose Rule: Star Fleet Battles: web
        red: click Plan
        red: submit Speed = Speed 4 => 4""",
    "ticks": f"""{start("full-thrust", "green: /game join", *THREE_FLEETS)}
        red: /orders
        ---
        red: choose Truce with Blue, Truce with Green => Green""",
    "options": """red: /game new scenario:sfb-duel
        ---
        red: click How to play => Star Fleet
        red: click Options
        red: submit""",
    "new-game": """gold: /game new
        ---
        gold: choose Slingshot => Slingshot""",
    "new-game-form": """gold: /game new
        ---
        gold: click Opponent, thread and pace…
        gold: submit""",
    "again": f"""{FIRST}
        blue: /game resign
        ---
        red: click Play again => First Contact""",
    "designer": """gold: /fleet design game:Full Thrust name:Wasp from:Harrier
        ---
        gold: click Hull and drive
        gold: submit MASS = 50 => 50
        gold: click Undo => 40
        gold: choose Defences
        gold: click Save => Wasp""",
    "designer-forms": """gold: /fleet design game:Star Fleet Battles name:Moth from:Whippet
        ---
        gold: click Name
        gold: submit Name = Hawkmoth => Hawkmoth
        gold: click Discard
        gold: click Confirm""",
    "design-sheet": """gold: /fleet refit design:Harrier name:Merlin
        gold: /fleet show design:Merlin
        ---
        gold: click Export
        gold: click Share here => Merlin
        red: click Take a copy => Merlin""",
    "dashboard": """red: /tracker ship ship:Hood design:Thunderhead
        blue: /tracker ship ship:Ajax design:Harrier
        red: /tracker place ship:Hood at:20,20 facing:12
        blue: /tracker place ship:Ajax at:20,26 facing:6
        red: /turn next
        blue: /fire ship:Ajax weapon:beam 2a target:Hood dice:5,4
        ---
        red: click Apply to Hood => Hood
        red: click Undo
        red: click Charge => M.A.D.
        red: click Map
        red: click Log => Ajax
        red: click Next turn => 3""",
    "shop": """buyer: /campaign new name:Reach game:Full Thrust points:600
        rival: /campaign join campaign:Reach
        rival: /campaign buy design:Harrier name:Hector
        buyer: /campaign buy design:Harrier name:Ajax
        buyer: /campaign buy
        ---
        buyer: choose Kestrel => Kestrel
        buyer: click Buy 1 for 81 => Kestrel""",
    "star-map": f"""{star_map("Trefoil War")}
        red: /orders
        ---
        red: click Move fleets
        red: submit Home Fleet = To Dray => Dray
        red: click Shipyards
        red: choose Small decoy => decoy
        red: click Ready""",
    "thread": f"""{star_map("Dray War")}
        red: /orders text:Home Fleet to Dray
        blue: /orders text:Home Fleet to Dray
        {BOTH_READY}
        ---
        red: /orders
        red: choose Quick roll at Dray => Dray
        channel Battle of Dray
        blue: click Orders
        blue: click Ready
        red: /game resign => wins at Dray""",
}


def parts(scene):
    """The steps that set it up, and each later one with the words that its answer must have."""
    before, after = (
        [line.strip() for line in part.strip().splitlines()] for part in SCENES[scene].split("---")
    )
    return before, [line.partition(" => ")[::2] for line in after]


async def repeat(table, step):
    """Give a kept step again. A control is put back on a message exactly as its release posted it."""
    if "message" not in step:
        return await table.attempt(step["text"])
    world, old = table.world, step["message"]
    member, backend = world.member(step["user"]), world.env.backend
    message = backend.create_message(
        world.place(step["channel"]).id,
        backend.bot_user.id,
        "An old message",
        components=old["components"],
        flags=PRIVATE if old["private"] else 0,
        interaction_metadata={"id": "1", "type": 2, "user": {"id": str(member.id)}}
        if old["private"]
        else None,
        broadcast=False,
    )
    table.table.news()
    handle = simcord.ResponseMessage(world.env, message)
    if "value" in step:
        result = await member.select(handle, step.get("values") or [step["value"]], custom_id=step["id"])
    else:
        result = await member.click(handle, custom_id=step["id"])
    if "form" in step:
        result._interaction.modal = step["form"]
        result = await member.submit_modal(result, step.get("answers") or {"text": step["typed"]})
    assert not table.table.inspector.faults()
    if result.response:
        table.table._touched.add(result.response.id)
    said = Said(table.table.news())
    said.form = result.modal
    return said


async def outcome(table, channel, said):
    """What a step did, without its wording."""
    done = {
        "refused": "⚠️" in said.text,
        "private": bool(said) and said[0].to is not None,
        "form": bool(getattr(said, "form", None)),
    }
    referee = table.world.bot.referee
    if await games.latest_battle(referee.db, table.world.place(channel).id):
        game = (await table.sitting(channel)).game
        fields = ("stage", "players", "computers", "game_master", "turn", "due")
        done |= {field: getattr(game, field) for field in fields}
        done |= {"hours": game.pace.hours, "asking": game.proposal is not None}
    return json.loads(json.dumps(done))


async def control_of(table, channel, line):
    """Play a step that uses a control, and note which one it was."""
    user, step = line.partition(":")[0], {}
    member = table.world.member(user)

    def noting(use):
        async def noted(actor, handle, *values, custom_id):
            message = table.world.env.backend.messages[table.world.place(channel).id][handle.id]
            # Only its row is kept, so that it goes back on a plain message whatever the layout was.
            rows = (part for part in walk_components(message.components) if part["type"] == 1)
            row = [each for each in rows if any(c["custom_id"] == custom_id for c in each["components"])]
            step["message"] = {"components": row, "private": message.is_ephemeral}
            step.update({"id": custom_id} | ({"value": values[0][0]} if values else {}))
            step.update({"values": values[0]} if values and len(values[0]) > 1 else {})
            return await use(actor, handle, *values, custom_id=custom_id)

        return noted

    actor = type(member)
    with (
        patch.object(actor, "click", noting(actor.click)),
        patch.object(actor, "select", noting(actor.select)),
    ):
        said = await table.attempt(line)
    assert step, f"{line}\n{said.text}"
    return step | {"user": user, "channel": channel}, said


async def play_scene(table, scene):
    await table.do(f"channel {scene}")
    steps, form, channel = [], None, scene
    for line, words in parts(scene)[1]:
        user, _, doing = line.partition(": ")
        if line.startswith("again"):
            step = steps[int(line.split()[1]) - 1]
            said = await repeat(table, step)
        elif doing.startswith("submit"):
            said = await table.do(line)
            step = steps[-1] | {"form": form.shown.modal, "answers": form.answers}
        elif doing.startswith("/") or line.startswith("channel "):
            channel = channel if doing else line.removeprefix("channel ")
            step, said = {"channel": channel}, await table.do(line)
        else:
            step, said = await control_of(table, channel, line)
            if "(a box to type in)" in said.text or "(a form)" in said.text:
                said, form = Said(), table.table.open_form(user)
                said.form = form.shown.modal
        assert words in said.text, f"{channel}: {line}\n{said.text}"
        step = step | {"text": line, "outcome": await outcome(table, channel, said)}
        step["file"] = bool(said and said[0].files)
        step["state"] = None
        if step["outcome"].get("stage") == "playing":
            sitting = await table.sitting(channel)
            step["state"] = {"text": sitting.saved.text, "version": sitting.saved.version}
        steps.append(step)
    return steps


async def every_look_up(table):
    """The button of each rule card, and the menu entry of each page of help."""
    await table.do("channel table\ngreen: /help")
    menu, _ = await control_of(table, "table", "green: choose Dice")
    [entries] = [
        c["options"] for row in menu["message"]["components"] for c in row["components"] if "options" in c
    ]
    steps = [menu | {"value": entry["value"]} for entry in entries]
    for card in library():
        button = {"type": 2, "style": 2, "label": "Card", "custom_id": numbered(0, f"rule|{card}")}
        message = {"components": [{"type": 1, "components": [button]}], "private": True}
        steps.append({"user": "green", "channel": "table", "message": message, "id": button["custom_id"]})
    return steps


async def build(folder):
    async with open_table(folder / "table.db", seed=1) as opened:
        table = CheckedTable(opened)
        for channel in SCENES:
            await table.do(f"channel {channel}")
            for line in parts(channel)[0]:
                if line.startswith("play to"):
                    await play_to(table, channel, int(line.split()[-1]))
                else:
                    said = await table.attempt(line)
                    assert "⚠️" not in said.text or said[-1].buttons, f"{channel}: {line}\n{said.text}"
        await table.do("restart")  # the table keeps its threads as it stops
        back_up(folder / "table.db", folder / "copy.db")
        scenes = {channel: await play_scene(table, channel) for channel in SCENES}
        look_ups = await every_look_up(table)
    return (folder / "copy.db").read_bytes(), {"scenes": scenes, "look-ups": look_ups}


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, undrawn():
        database, record = asyncio.run(build(Path(scratch)))
    keep(KEPT / f"{VERSION}.sqlite.xz", database)
    keep(KEPT / f"{VERSION}.json.xz", json.dumps(record).encode())
