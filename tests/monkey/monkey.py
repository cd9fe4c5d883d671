"""A seeded monkey at the table. It knows the commands only from the tree that the bot gives to Discord."""

import re
from collections import Counter, deque
from random import Random

from discord import AppCommandOptionType as Kind

from bot.games.registry import RULESETS, scenarios
from bot.table.script import read_script
from bot.table.table import open_table
from tests.monkey import values

USERS = {"red": 6, "blue": 5, "gm": 2, "mod": 1, "stranger": 1}  # by how often they act
ON_A_MAP = ("map lobby", "map orders", "map waiting", "map battle")  # the last is in the battle's thread
IN_A_CAMPAIGN = ("campaign", "between battles")
STAGES = ("no game", "designer", "tracker", "lobby", "battle", "late", "over", *IN_A_CAMPAIGN, *ON_A_MAP)
SPELL = 25  # steps; after so many the game has often been ended, so another is set up in a new channel
NEWEST = 3  # messages; the controls of any before them are old


def commands(nodes, path=""):
    """Each command's full name, with its options."""
    for node in nodes:
        options = node.get("options") or []
        if any(option["type"] <= Kind.subcommand_group.value for option in options):
            yield from commands(options, f"{path}{node['name']} ")
        else:
            yield path + node["name"], options


class Monkey:
    def __init__(self, table, seed, game):
        self.table, self.seed, self.game = table, seed, game
        self.random = Random(f"{seed} {game}")
        self.commands = dict(sorted(commands(table.world.env.backend.commands[None].values())))
        self.script, self.counts = [], Counter()
        self.heard = deque(maxlen=40)
        self.files = list(values.AWKWARD_FILES)
        self.channel = "table"
        self.guide = game  # whose examples it types
        self.panel = "/orders"  # the command that opens what a player mostly works on
        self.round = []  # the commands that it has yet to try, before it tries any again
        for name, data in values.AWKWARD_FILES.items():
            (table.folder / name).write_bytes(data)

    def check(self, said=()):
        faults = [*self.table.inspector.faults(), *(seen.text for seen in said if seen.text.startswith("💥"))]
        script = self.table.folder / "monkey.txt"
        if faults:
            script.write_text("\n".join(self.script), "utf-8")
        repeat = f"To repeat it: fleetref table --seed {self.seed} --script {script}"
        assert not faults, "\n".join([*self.script, "", *faults, repeat])

    async def play(self, line):
        self.script.append(line)
        [step] = read_script(line.encode())
        said = await step.play(self.table)
        self.check(said)
        self.counts["refused" if any(seen.text.startswith("⚠️") for seen in said) else "accepted"] += 1
        for seen in said:
            self.heard += values.quoted(seen.text)
            for file in seen.files:
                if not file.name.endswith((".png", ".gif", ".webp")):
                    self.files.append(f"{len(self.files)}-{file.name}")
                    (self.table.folder / self.files[-1]).write_bytes(file.data)
        return said

    async def complete(self, user, command, option, typed="", **filled):
        self.script.append(f"# {user} types {typed!r} for `{option}` of /{command}, after {filled}")
        choices = await self.table.complete(user, command, option, typed, **filled)
        self.check()
        self.script.pop()
        return choices

    async def set_stage(self, stage):
        """From here on the monkey's own steps take the game wherever they do."""
        design = self.random.choice(sorted(RULESETS[self.game].stock))
        self.guide = stage if stage in values.GUIDES else "map" if stage in ON_A_MAP[:-1] else self.game
        if stage == "designer":
            self.panel = f"/fleet design game:{self.game} name:Moth {len(self.script)}"
            await self.play(f"red: {self.panel} from:{design}")  # blue's starts from nothing
        elif stage == "tracker":
            self.panel = "/ship name:Kestrel"
            await self.play("red: /arm ship:Hood weapon:HNA")
            await self.play("blue: /mad charge ship:Valiant")
            await self.play(f"blue: /tracker ship ship:Kestrel design:{design} game:{self.game}")
            await self.play("blue: /tracker place ship:Kestrel at:1512")
        elif stage in ON_A_MAP:
            await self.set_map(stage)
        elif stage != "no game":
            await self.set_battle(stage)

    async def found_campaign(self, options):
        """Any earlier one is ended, so that no command has to say which it means."""
        for name in await self.complete("mod", "campaign end", "campaign"):
            await self.play(f"mod: /campaign end campaign:{name}")
        await self.play(f"red: /campaign new name:Rim {len(self.script)} game:{self.game} {options}")
        await self.play("blue: /campaign join")

    async def set_map(self, stage):
        """Red and Blue meet at Dray, and the computer has the third side."""
        await self.found_campaign("map:trefoil options:turns=3, battle-size=30, battle-turns=3")
        if stage == "map lobby":
            return
        await self.play("red: /game computer")
        await self.play("red: /game start")
        await self.hand_in()
        if stage == "map orders":
            return
        threads = len(self.table.world.threads)
        for user in ("red", "blue"):
            await self.play(f"{user}: /orders text:Home Fleet to Dray")
        await self.hand_in()
        opened = self.table.world.threads[threads:]
        self.counts["battle threads"] += len(opened)
        if opened and stage == "map battle":
            self.channel = opened[0].name
            await self.play(f"channel {self.channel}")

    async def set_battle(self, stage):
        pick = self.random.choice
        if stage in IN_A_CAMPAIGN:
            await self.found_campaign("points:20000")
        scenario = pick(sorted(name for name, each in scenarios().items() if each.game == self.game))
        await self.play(f"red: /game new scenario:{scenario}")
        await self.play(pick(["blue: /game join"] * 3 + ["red: /game computer"]))
        for user in ("red", "blue"):
            design = pick(sorted(RULESETS[self.game].stock))
            if stage in IN_A_CAMPAIGN:
                name = f"{user} {len(self.script)}"
                await self.play(f"{user}: /campaign buy design:{design} name:{name}")
                if user == "red" or self.game != "acta":  # one ship is no convoy
                    await self.play(f"{user}: /campaign field ship:{name}")
            elif scenario == "full-thrust":  # it has no ready-made fleets
                await self.play(f"{user}: /fleet add design:{design}")
        if stage == "lobby":
            return
        await self.play("red: /game start")
        await self.play("red: /gm appoint user:@gm")
        await self.play("blue: click Agree")
        for _ in range(self.random.randint(3, 8) if stage in ("late", "over", "between battles") else 0):
            await self.hand_in()
        if stage in ("over", "between battles"):
            await self.play("red: /game resign")
            await self.play("red: click Confirm")

    async def step(self):
        doings = {self.command: 40, self.press: 30, self.order: 12, self.correct: 12, self.hand_in: 8}
        doings |= {self.press_old: 6, self.pass_time: 2, self.wander: 1}
        [doing] = self.random.choices(list(doings), list(doings.values()))
        self.counts["steps"] += 1
        await doing()

    def user(self):
        return self.random.choices(list(USERS), list(USERS.values()))[0]

    async def hand_in(self):
        for user in ("red", "blue"):
            await self.play(f"{user}: /ready")

    async def pass_time(self):
        await self.play(
            self.random.choice(["wait 20m", "wait 13h", "wait 2d", "restart", "restart after 3d"])
        )

    async def wander(self):
        await self.play(f"channel {self.random.choice(['second', 'dm'])}")
        for _ in range(3):
            await self.command(completing=False)
        await self.play(f"channel {self.channel}")

    async def command(self, name=None, user=None, completing=True):
        if name is None:
            self.round = self.round or self.random.sample(list(self.commands), len(self.commands))
            name = self.round.pop()
        user, given = user or ("gm" if name.startswith("gm") else self.user()), {}
        user = self.user() if self.random.random() < 0.2 else user
        for option in self.commands[name]:
            if option.get("required") or self.random.random() < 2 / (2 + len(self.commands[name])):
                given[option["name"]] = await self.value(user, name, option, given, completing)
        self.counts[f"/{name}"] += 1
        for _ in range(3):
            typed = (f"{key}:{value}" for key, value in given.items())
            said = await self.play(" ".join([f"{user}: /{name}", *typed]))
            wrong = [key for key, value in given.items() if any(f"“{value}”" in seen.text for seen in said)]
            if not (wrong and values.advised(said)):
                break
            given[wrong[0]] = self.random.choice(values.advised(said))
        offers = [label for seen in said for label in seen.buttons]
        if offers and self.random.random() < 0.4:  # such as Confirm, or somebody else's Agree
            await self.play(f"{self.random.choice([user, self.user()])}: click {self.random.choice(offers)}")

    async def value(self, user, command, option, given, completing):
        pick, kind = self.random.choice, Kind(option["type"])
        if option.get("choices"):
            return pick(option["choices"])["value"]
        if kind in (Kind.integer, Kind.number):
            low, high = option.get("min_value", -(2**53) + 1), option.get("max_value", 2**53 - 1)
            return min(high, max(low, pick([low, high, 0, 1, 1, 2, 3, 6, 20])))
        if kind is Kind.boolean:
            return pick([True, False])
        if kind is Kind.user:
            return f"@{self.user()}"
        if kind is Kind.attachment:
            return "@" + pick(pick([self.files, self.files[-1:], values.shipped_files()]))
        offered = []
        if option.get("autocomplete") and completing:
            texts = {each["name"] for each in self.commands[command] if each["type"] == Kind.string.value}
            filled = {key: value for key, value in given.items() if key in texts}
            typed = pick(["", "", "", "a", pick(values.AWKWARD)[:100]])
            offered = await self.complete(user, command, option["name"], typed, **filled)
        if self.random.random() < 0.15:
            return pick(values.AWKWARD)[: option.get("max_length")]
        if offered and self.random.random() < 0.85:
            return pick(offered)
        hints = re.findall(r"[\w.,+-]*\w", option["description"].lower().partition("such as")[2])
        return pick(hints + (values.PLAUSIBLE.get(option["name"]) or ([] if hints else self.words())))

    def words(self):
        return self.random.choice([values.guide_words(self.guide), list(self.heard) or ["all"]])

    async def correct(self):
        unit_commands = [
            name for name, options in self.commands.items() if name.startswith("gm ") and options
        ]
        await self.command(self.random.choice([name for name in unit_commands if name != "gm appoint"]))

    async def order_text(self, user, examples=()):
        """An example from the guide or the screen, for one of the user's ships, and often with a word changed."""
        pick = self.random.choice
        ships = await self.complete(user, "ship", "name") or ["all"]
        own = await self.complete(user, "fire", "ship") or ships
        words = pick(examples or self.words()).split() or ["all"]
        named = [pick(ships) if word.istitle() and word.isalpha() else word for word in words[1:]]
        words = [pick([*own, "all"]), *([] if words[0].istitle() and named else words[:1]), *named]
        if self.random.random() < 0.3:
            words[self.random.randrange(len(words))] = pick(pick([values.AWKWARD, ships, self.words()]))
        return " ".join(words) + pick(["", "", " confirm"])

    async def order(self):
        user = self.random.choice(["red", "blue"])
        said = await self.play(f"{user}: /orders text:{await self.order_text(user)}")
        if examples := values.advised(said):
            await self.play(f"{user}: /orders text:{await self.order_text(user, examples)}")

    async def press_old(self):
        await self.press(old=True)

    async def press(self, old=False):
        """A few controls in a row, as a player works through a panel."""
        user = self.user()
        if not old and self.random.random() < 0.6:
            user = self.random.choice(["red", "blue"])
            await self.play(f"{user}: {self.panel}")
        for _ in range(1 if old else self.random.randint(1, 5)):
            screen = [(place, each) for place, each in enumerate(self.table.screen(user)) if any(each)]
            if not screen:
                return
            place, (buttons, entries) = self.random.choice(
                screen if old else screen[:1] * 4 + screen[:NEWEST]
            )
            verb, labels = self.random.choice([p for p in (("click", buttons), ("choose", entries)) if p[1]])
            if place:
                self.script.append(f"{user}: scroll {place}")
                await self.table.act(user, f"scroll {place}")
            self.counts[f"old {verb}" if place >= NEWEST else verb] += 1
            said = await self.play(f"{user}: {verb} {self.random.choice(labels)}")
            if any("a box to type in" in seen.text for seen in said):
                await self.fill_in(user)
            elif any("(a form)" in seen.text for seen in said):
                await self.fill_in_form(user)
            elif any(seen.text.startswith("⚠️") and not seen.buttons for seen in said):
                return

    async def fill_in_form(self, user):
        form, pick = self.table.open_form(user), self.random.choice
        for label, field in form.fields.items():
            typed = pick(pick([values.AWKWARD, values.PLAUSIBLE["value"], self.words()]))[:100]
            entries = [entry["label"] for entry in field.get("options", ())] or [typed]
            some = self.random.sample(entries, min(len(entries), pick([1, 1, 2])))
            if self.random.random() < 0.7:
                await self.play(f"{user}: choose {label} = {', '.join(some[: field.get('max_values', 1)])}")
        if self.random.random() < 0.3:  # the game goes on, or the bot restarts, while the form is open
            await pick([self.hand_in, self.pass_time])()
        self.counts["form"] += 1
        await self.play(f"{user}: submit")

    async def fill_in(self, user):
        if self.random.random() < 0.3:  # the game goes on while the box is open
            await self.hand_in()
        self.counts["submit"] += 1
        await self.play(f"{user}: submit {await self.order_text(user, list(self.heard)[-6:])}")


async def let_loose(folder, seed, game, stage, spells):
    """Returns how often it did each thing."""
    async with open_table(folder / "table.db", seed) as table:
        table.folder = folder
        monkey = Monkey(table, seed, game)
        for spell in range(spells):
            monkey.channel = f"table-{spell}"
            await monkey.play(f"channel {monkey.channel}")
            await monkey.set_stage(stage)
            for _ in range(SPELL):
                await monkey.step()
        return monkey.counts
