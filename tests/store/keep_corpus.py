"""`python -m tests.store.keep_corpus [GAME ...]`: record what this release understands, for `test_corpus.py`.

Run it once for each release, and never again for a published one. Whole games are played; wherever a state shows
something new, its panels are crawled and everything in `spellings.toml` is tried. A few cases of each shape are kept.
"""

import json
import re
import sys
import tomllib
from collections import Counter
from pathlib import Path
from random import Random

from bot.engine.actions import AddShips, Orders, Ready, Start
from bot.engine.dice import SeededDice
from bot.engine.events import GAME_MASTER
from bot.engine.panels import Blank, Press, orders_from
from bot.engine.refusals import Refusal
from bot.games.registry import EVERY_RULESET, RULESETS, scenarios
from bot.games.starmap.model.actions import BookBattle
from bot.games.starmap.model.chart import charts
from bot.games.starmap.ruleset import STAR_MAP
from bot.games.tracker.ruleset import TRACKER
from bot.referee.campaigns import encounters
from bot.referee.messages.controls import encode
from bot.referee.transaction.actions import read_action
from tests.store import corpus
from tests.store.overhear import outline, overheard, shape

SPELLINGS = tomllib.loads(Path(__file__).with_name("spellings.toml").read_text("utf-8"))
SEED = b"corpus"
MOST_OF_A_SHAPE = {"changed": 2, "unchanged": 1, "refused": 1}
MOST_TRIES = 6  # of one spelling at one step of play
MOST_PAGES = 3  # of one shape
MOST_DECISIONS = 150
MOST_EXPLORED = 6  # positions of one game; the suite's tests have MOST_OVERHEARD
MOST_OVERHEARD = 12
MOST_CRAWLED = 40  # pages of one position


def step(action):
    return [type(action).__name__, action.model_dump_json()]


def features(part, path=""):
    """What a state shows, whichever unit shows it: the fields that are set, and the words that they hold."""
    if isinstance(part, dict):
        for key, value in part.items():
            if key not in ("design", "name", "trail"):
                yield from features(value, f"{path}.{shape(key) if key.islower() else ''}")
    elif isinstance(part, list):
        for value in part:
            yield from features(value, path)
    elif part:
        yield path, shape(part)[:20] if isinstance(part, str) and part.islower() else ""


def seekers(data):
    return [unit["id"] for unit in data["units"].values() if unit["kind"] == "seeker"]


class Recorder:
    def __init__(self, rules):
        self.rules, self.spellings = rules, SPELLINGS[rules.id]
        # The tracker takes any game's designs.
        own = RULESETS.values() if rules is TRACKER else [RULESETS.get(rules.id)]
        self.designs = {name: design for game in filter(None, own) for name, design in game.stock.items()}
        for document in self.spellings.get("designs", []):
            self.designs |= {
                each.name: each for fleet in rules.read_designs(document) for each in fleet.designs
            }
        self.positions, self.counts, self.seen, self.random = {}, Counter(), set(), Random(0)

    def position(self, about, state, counter=0):
        stored = state.model_dump_json()
        decision = None if self.rules is TRACKER else self.rules.decision(state)
        return self.positions.get(stored) or {
            "about": f"{about}; {decision.prompt}" if decision else about,
            "state": stored,
            "version": self.rules.version,
            "seed": SEED.hex(),
            "counter": counter,
            "decision": decision and decision.id,
            "due": decision.due if decision else (),
            "cases": [],
            "pages": [],
        }

    def stage(self, at):
        return shape(at["about"].partition("; ")[2])

    def has_room(self, key, most):
        self.counts[key] += 1
        return self.counts[key] <= most

    def keep(self, at, part, item):
        if item not in at[part]:
            self.positions[at["state"]] = at
            at[part].append(item)

    def attempt(self, at, seat, steps, key, press=None, most=None):
        """Keep the case, unless there are enough of its shape. Returns the state that it led to, if any."""
        key = (self.stage(at), key)
        if self.counts[key, "changed"] >= (most or MOST_OF_A_SHAPE["changed"]) or not self.has_room(
            key, MOST_TRIES
        ):
            return None
        source = "press" if press else "typed" if steps[0][0] == "Orders" else "action"
        case = {"seat": seat, "source": source, "steps": steps}
        if press:
            value = encode(press)
            control = {"id": f"do|1|{at['decision'] or 1}|{value}", "value": value}
            case["press"] = {"order": press.order, "page": press.page, "ready": press.ready} | control
        state, dice = self.rules.load(at["state"], at["version"]), SeededDice(SEED, at["counter"])
        try:
            for kind, stored in steps:
                state = self.rules.apply(state, seat, read_action(kind, stored), dice).state
        except Refusal as refusal:
            if refusal.offer and not press:
                self.press(at, seat, refusal.offer.press, "offer")
            state, ending, case["refused"] = None, "refused", type(refusal).__name__
        else:
            found = corpus.differences(json.loads(at["state"]), json.loads(state.model_dump_json()))
            case |= {"changes": [[path, now] for path, _, now in found], "counter": dice.counter}
            ending = "changed" if case["changes"] else "unchanged"
        if self.has_room((key, ending), MOST_OF_A_SHAPE[ending]):
            self.keep(at, "cases", case)
        return state

    def press(self, at, seat, press, where):
        steps = [step(Orders(text=press.order))] if press.order else []
        steps += [step(Ready())] if press.ready else []
        if steps:
            self.attempt(at, seat, steps, (where, shape(encode(press))), press)

    def crawl(self, at, seat, view):
        first = self.rules.panel(view, "")
        on_first, pages = list(corpus.choices(first)), [""]
        for page in pages:
            panel = self.rules.panel(view, page)
            offered = list(corpus.choices(panel))
            for _, press in self.random.sample(offered, len(offered)):
                self.press(at, seat, press, "panel")
                is_due = press.page not in pages and len(pages) < MOST_CRAWLED
                if is_due and self.has_room((self.stage(at), "page", shape(press.page)), MOST_PAGES):
                    pages.append(press.page)
            for form in panel.forms():
                self.fill_in(at, seat, form)
            is_first = (panel.text, panel.rows) == (first.text, first.rows)
            own = [
                [label, press.order] for label, press in offered if is_first or (label, press) not in on_first
            ]
            if self.has_room((self.stage(at), shape(page), is_first, len(panel.rows)), MOST_PAGES):
                sample = self.random.sample(own, min(12, len(own)))
                self.keep(at, "pages", {"seat": seat, "page": page, "is_first": is_first, "choices": sample})

    def fill_in(self, at, seat, form):
        """A form's answers are entered as typed orders: a few of each field's, for the first of its subjects."""
        fields = [field for field in form.fields() if not isinstance(field, Blank)]
        subjects = {field.label: [field.entries[0].press.order] for field in fields if field.subjects}
        for field in (field for field in fields if not field.subjects):
            for entry in self.random.sample(list(field.entries), min(4, len(field.entries))):
                if text := "; ".join(orders_from(fields, subjects | {field.label: [entry.press.order]})):
                    self.attempt(at, seat, [step(Orders(text=text))], ("form", shape(text)), most=1)

    def blanks(self, view, seat, data, wanted):
        """Values for a spelling's blanks, for one of the seat's ships."""
        ships = [
            unit for unit in data["units"].values() if unit["kind"] in ("ship", "fleet") and unit["name"]
        ]
        own = [ship for ship in ships if ship["name"] in self.rules.names(view, "own ship", "")]
        if not own:
            return None
        ship = self.random.choice(
            [ship for ship in own if wanted in json.dumps(ship, separators=",:")] or own
        )
        targets = self.rules.names(view, "target", ship["name"])
        foes = [each for name in targets for each in ships if each["name"] == name]
        foe = self.random.choice(foes[:2] or [each for each in ships if each not in own] or own)
        friend = self.random.choice([each for each in own if each is not ship] or own)
        values = {
            "side": seat,
            "weapon": self.random.choice(self.rules.names(view, "weapon", ship["name"]) or ["all"]),
        }
        for key, unit in {"ship": ship, "foe": foe, "friend": friend}.items():
            values |= {key: unit["name"], f"{key}_id": f"#{unit['id']}"}
        values["seeker"] = f"#{self.random.choice(seekers(data) or [0])}"
        return values | {"lower": ship["name"].lower(), "start": ship["name"][:4]}

    def spell(self, at, seat, view):
        """A spelling is tried until it has once changed the state at this step of play."""
        lobby, data = at["decision"] is None, json.loads(at["state"])
        actions = self.spellings["lobby" if lobby else "actions"] + ([] if lobby else SPELLINGS["actions"])
        orders = self.spellings.get("lobby orders", "") if lobby else self.spellings["orders"]
        lines = "" if lobby else self.spellings["lines"] + SPELLINGS["lines"]
        typed = [
            *(("order", each) for each in re.split(r" \| |\n", orders)),
            *(("line", x) for x in lines.split("\n")),
        ]
        for kind, spelling in [*typed, *(("action", each) for each in actions)]:
            key = (self.stage(at), spelling)
            if not spelling or self.counts[key, "changed"] or self.counts[key] >= MOST_TRIES:
                continue
            wanted, text = re.fullmatch(r"(?:\[(.*?)\] )?(.*)", spelling).groups("")
            if "<seeker>" in text and not seekers(data):
                continue
            if wanted not in at["state"] or not (blanks := self.blanks(view, seat, data, wanted)):
                continue
            text = self.random.choice(["<ship> ", "<ship_id> "]) + text if kind == "order" else text
            text = re.sub(r"<(\w+)>", lambda blank, values=blanks: values[blank[1]], text)
            action = self.action(text) if kind == "action" else Orders(text=text.replace("\\n", "\n"))
            self.attempt(
                at, GAME_MASTER if hasattr(action, "unit") else seat, [step(action)], spelling, most=1
            )

    def action(self, text):
        """From such as `Fire ship=Hood; weapon=MNA`."""
        kind, _, rest = text.partition(" ")
        fields = dict(field.split("=") for field in rest.split("; ") if field)
        if "design" in fields and self.rules is not STAR_MAP:
            fields["design"] = self.designs[fields["design"]].model_dump()
        if "designs" in fields:
            fields["designs"] = [self.designs[name].model_dump() for name in fields["designs"].split(", ")]
        return read_action(kind, json.dumps(fields))

    def explore(self, at, seat, state):
        view = self.rules.view(state, seat)
        self.spell(at, seat, view)
        if at["decision"]:
            self.crawl(at, seat, view)

    def is_new(self, state, seen):
        """How many of its features have not been seen before."""
        found = {(seen, feature) for feature in features(json.loads(state.model_dump_json()))} - self.seen
        self.seen |= found
        return len(found)

    def choose(self, state, seat, at_random):
        """A decision's orders: the computer's, or those of a walk through the panel."""
        if not at_random:
            return list(self.rules.computer(self.rules.view(state, seat)))
        orders, page = [], ""
        for _ in range(12):
            presses = [
                p for p in self.rules.panel(self.rules.view(state, seat), page).presses() if not p.ready
            ]
            press = self.random.choice(presses or [Press()])
            page = press.page
            if not press.order:
                continue
            try:
                state = self.rules.apply(state, seat, Orders(text=press.order), SeededDice(SEED)).state
            except Refusal as refusal:
                if not refusal.offer:  # else it only asks to be confirmed, and is left
                    raise
            else:
                orders.append(Orders(text=press.order))
        return orders

    def scenario(self, name):
        """A star map's is its game and its map."""
        if self.rules is not STAR_MAP:
            return scenarios()[name]
        game, chart = name.split()
        return encounters.founded("Rim", game, charts().get(chart), "" if chart in charts() else "4")

    def play(self, scenario, options="", fleets=None, random=(), prepare=(), typed=None, turns=99):
        """`prepare` are corrections in turn 1, and `typed` are orders by their side and prompt."""
        about = f"{scenario} {options}".strip()
        chosen = self.scenario(scenario).with_options(options)
        state, dice = self.rules.set_up(chosen), SeededDice(SEED, self.random.randrange(10_000))

        def act(seat, action):
            after = self.rules.apply(state, seat, action, SeededDice(SEED, dice.counter)).state
            at = self.position(about, state, dice.counter)
            kind, stored = step(action)
            is_rare = kind != "Orders" and (self.is_new(after, "result") or kind != "Ready")
            key = len(self.counts) if is_rare else shape(stored)[:40] if kind == "Orders" else (about, kind)
            self.attempt(at, seat, [[kind, stored]], key, most=1)
            return self.rules.apply(state, seat, action, dice).state

        sides = list(fleets or [side.name for side in chosen.sides])
        for side in filter((fleets or {}).get, sides):
            state = act(side, AddShips(designs=tuple(self.designs[name] for name in fleets[side])))
        for side in sides:
            self.explore(self.position(about, state, dice.counter), side, state)
        state = act(sides[0], Start(sides=tuple(sides)))
        for _ in range(MOST_DECISIONS):
            if prepare and self.rules.turn(state):
                for text in prepare:
                    state = act(GAME_MASTER, self.action(text))
                prepare = ()
            decision = self.rules.decision(state)
            if not decision or self.rules.turn(state) > turns:
                break
            if not decision.due:
                contact = state.unsettled[0]
                self.explore(self.position(about, state, dice.counter), contact.attacker, state)
                state = act(GAME_MASTER, BookBattle(unit=state.place(contact.at), contact=contact.id))
                continue
            seat = decision.due[0]
            for orders in self.choose(state, seat, seat in random):
                state = act(seat, orders)
            if text := (typed or {}).pop(f"{seat}, {decision.prompt}", None):
                state = act(seat, Orders(text=text))
            at = self.position(about, state, dice.counter)
            is_first = self.has_room((seat, self.stage(at)), 1)
            if (self.is_new(state, "position") or is_first) and self.has_room(about, MOST_EXPLORED):
                self.explore(at, seat, state)
            state = act(seat, Ready())

    def track(self):
        state = TRACKER.state_type()
        for line in self.spellings["script"].splitlines():
            seat, _, text = line.partition(": ")
            at = self.position("tracker", state, self.random.randrange(10_000))
            state = self.attempt(at, seat, [step(self.action(text))], len(self.counts)) or state

    def repeat(self, heard):
        """Each new shape of order, and each state that has something new in it when it is handed in."""
        novel = []
        for game, test, stored, seat, kind, action in heard:
            if game == self.rules.id and len(action) < 4000 and len(stored) < 60_000:
                state = self.rules.load(stored, self.rules.version)
                at = self.position(test, state, self.random.randrange(10_000))
                if kind != "Ready" or self.is_new(state, "handed in"):
                    key = len(self.counts) if kind == "Ready" else (kind, outline(action))
                    self.attempt(at, seat, [[kind, action]], key, most=1)
                if kind == "Ready" and at["decision"] and (new := self.is_new(state, "position")):
                    novel.append((new, at, seat, state))
        for _, at, seat, state in sorted(novel, key=lambda each: -each[0])[:MOST_OVERHEARD]:
            self.explore(at, seat, state)


def record(game, heard):
    recorder = Recorder(TRACKER if game == "tracker" else EVERY_RULESET[game])
    if game == "tracker":
        recorder.track()
    for setting in recorder.spellings.get("games", []):
        recorder.play(**setting)
    recorder.repeat(heard)
    corpus.write(f"{corpus.VERSION}-{game}", list(recorder.positions.values()))
    return recorder


if __name__ == "__main__":
    everything = overheard()
    for name in sys.argv[1:] or [*EVERY_RULESET, "tracker"]:
        record(name, everything)
