"""What each release understood is still understood, and leads to the same state. `keep_corpus.py` recorded it."""

import json
import re
import traceback
from functools import cache, partial

import pytest

from bot.engine.actions import Orders
from bot.engine.dice import SeededDice
from bot.engine.panels import Menu
from bot.engine.refusals import Refusal, Unreadable
from bot.games.registry import EVERY_RULESET
from bot.games.tracker.ruleset import TRACKER
from bot.referee.messages.controls import decode
from bot.referee.transaction.actions import read_action
from tests.store import corpus

# Rules and defaults that have changed on purpose since each release: a pattern for a case's name, as a failure prints
# it, and why. Such a case may end differently, but must still be understood.
# ruff: noqa: E501
DELIBERATE = {
    "0.1.0": {
        r"starfleet .*\((misfire|wanderer-caravan; Turn [1-4], ).* Ready": "the helm searches for its way through terrain",
        r"starfleet position (1[2-68]|26) .* Ready": "tactical intelligence shows arming and warheads at close range",
        r"starfleet position (337|368|503) .* Ready": "the helm searches for its way through terrain",
        r"starfleet position (22|28|32|35) .* Ready": "a ship stands off from a cripple, and does not blow it up near by",
        r"starfleet position (98|118|364) .* (Start|AddUnit)": "a prefilled form braces for the coming waves",
        r"fullthrust position (3|15|193|194|266) .*(course|speed) ": "a later move replaces the whole of an earlier one",
        r'fullthrust position (38|48) .*"suggest"': "Suggest orders fills in only what is blank",
        r"fullthrust position (71|164|207) .*(at ahead|fire mad|fire w1)": "a charge fired at nothing needs confirming",
        r"fullthrust position (112|115|184|288) .*fire (wavef|w4|mad|plasma)": "a shot that hits a friend needs confirming",
        r'fullthrust position 94 .*"#4 P2-2"': "a move to where a friend jumps needs confirming",
        r"fullthrust position 115 .* Green: Ready": "suggested fire spares its own fighters",
        r"fullthrust position 144 .* Blue: Ready": "a ship that is out of control may still dump its power core",
        r'fullthrust position 6 .*"Valiant confirm"': "a fire order may be confirmed too",
        r"fullthrust position (104|108|113) .* attack ": "a carrier's interceptors do not stop its other groups attacking",
        r"fullthrust position (100|130|213) .* AddShips ": "a mount with no arcs given has the forward ones",
        r"fullthrust position 70 .* Blue: Ready": "a Wave Gun's charge stops at 6",
        r'fullthrust position 66 .* SetValue .*"Rift","what":"charge"': "no more charge can be set than a weapon holds",
        r'tracker .* RollBobble \{"ship":"(Hood|Renown|Target)"': "a ship that has only been a target is nobody's",
        r'tracker .* Fire .*"weapon":"(nova|EXPL 6|class 1 nova cannon)"': "where its template flies is now kept in public",
        r"tracker .* HitGenerator": "a generator that is hit stays knocked out",
        r'tracker .* Fire .*"overload","reserve":null': "an overload with no reserve takes all it can, as its card says",
        r"acta .* Raider: Resign ": "a raider that resigns withdraws the ships that could still leave",
        r"acta position 205 .* Ready ": "a raider that cannot board safely goes for the escort",
        r"acta position (47|212) .* Ready ": "suggested fire does not blow up a ship beside a friend",
        r'acta position (214 .*"#2 S15"|335 .* Board )': "an order that leaves a ship to be caught needs confirming",
        r'acta .* Orders \{"text":"`[^`]*`"\}': "an order may be pasted with its backticks, as in the other games",
        r"starfleet .* Orders .*breaks on": "the usual breaks share a few stops a turn",
        r"starfleet .* Orders .*hold fire": "it takes back earlier orders to fire",
        r"starfleet position 3 .*discharge phaser-3": "a phaser holds no charge of its own to discharge",
        r"starfleet .* a break .* Orders .*proximity": "the fuse is set with the energy form (E4.31)",
        r"starfleet position (101|108|109|111|130|144|147) .* Ready ": "a base rotates on other impulses (C3.72)",
        r"starfleet .* a break .* Orders .*(speed [0-9]|ecc?m [0-9]|fire control o)": "reserve power buys them in mid-turn",
        r"starfleet .* Board ": "marines can board in Star Fleet Battles",
        r"starfleet position 422 .*5 T-bombs": "a ship's size class limits its T-bombs",
        r"starfleet position 382 .* SetValue ": "a capture scores 200% (S2.21)",
        r"starfleet .* Resign ": "a ship that cannot move is lost, and the rest leave their berths",
        r"starfleet .* Orders .*(speed 4;){20}": "a message may hold as many orders as in the other games",
        r'starfleet .* MoveUnit .*"to":null,"facing":null,"speed":null': "a move that changes nothing is refused",
    },
    "0.2.0": {},
}
FIRST = "0.1.0"  # only its states need the allowances below
# Fields of a unit that 0.1.0 did not keep, or counted otherwise, so that an upgrade can only guess them.
RECOUNTED = {"troops", "lab_tries", "tacs", "weapon_hits", "straight_on", "hatch_uses", "unreplaced"}

CORPORA = corpus.kept_in(corpus.RELEASES, ".json.xz")
BATTLES = [name for name in CORPORA if not name.endswith("tracker")]
MOST_SHOWN = 8
ASIDE = 9000
read = cache(corpus.read)


def rules_of(name):
    game = name.rpartition("-")[2]
    return TRACKER if game == "tracker" else EVERY_RULESET[game]


def release_of(name):
    return re.match(r"[\d.]+", name)[0]


def is_deliberate(name):
    return any(re.search(pattern, name) for pattern in DELIBERATE[release_of(name)])


def is_wording(was, now):
    """A state holds a few sentences, such as why play stopped."""
    return isinstance(was, str) and isinstance(now, str) and " " in was and was.endswith(".") and bool(now)


def without(value, other):
    """Of two dictionaries, only the entries that differ are worth showing."""
    if isinstance(value, dict) and isinstance(other, dict):
        return {key: part for key, part in value.items() if (key, part) not in other.items()}
    return value


def counters_apart(data):
    """Counters had no numbers in 0.1.0, and an upgrade gives them the last ones. Other units close the gaps."""
    units = data.pop("units").values()
    counters = {unit.pop("id"): unit for unit in units if unit["kind"] == "counter"}
    others = [unit for unit in units if unit["kind"] != "counter"]
    for unit in others:
        unit["id"] -= sum(number < unit["id"] for number in counters)
    data |= {
        "counters": list(counters.values()),
        "units": {unit["id"]: unit for unit in others},
        "last_id": None,
    }


def unnamed_apart(data):
    """Nor had ordnance that no order names, so only its sequence is compared."""
    unnamed = [number for number in data.get("units", ()) if number.startswith("-")]
    data["unnamed"] = [data["units"].pop(number) | {"id": None} for number in unnamed]
    return data


def changes_between(release, expected, state, before):
    pair, guessed = [json.loads(each.model_dump_json()) for each in (expected, state)], set()
    if release == FIRST:
        pair, guessed = list(map(unnamed_apart, pair)), RECOUNTED
        units = (unit for each in (before, state) for unit in getattr(each, "units", {}).values())
        for data in pair if any(unit.kind == "counter" for unit in units) else ():
            counters_apart(data)
    found = corpus.differences(*pair)
    for path, was, now in found:
        if not is_wording(was, now) and not guessed.intersection(path):
            old, new = without(was, now), without(now, was)
            yield f"{'.'.join(map(str, path))}: expected {old!s:.200}, got {new!s:.200}"


def counters_aside(state):
    """A Star Fleet seeker is named after its number, so counters, which had none in 0.1.0, must take none."""
    counters = [unit for unit in state.units.values() if unit.kind == "counter"]
    if not counters:
        return state
    units = {number: unit for number, unit in state.units.items() if unit.kind != "counter"}
    units |= {number: unit.model_copy(update={"id": number}) for number, unit in enumerate(counters, ASIDE)}
    last_id = state.last_id - sum(unit.id < ASIDE for unit in counters)
    return state.model_copy(update={"units": units, "last_id": last_id})


def confirming(rules, state, seat, action, dice):
    """An order that wastes a charge or hits its own side now asks for `confirm`, and then does what it did."""
    try:
        return rules.apply(state, seat, action, dice)
    except Refusal as refusal:
        if not re.search("would (discharge|raise a gravity wave|risk blowing up)", str(refusal)):
            raise
        text = refusal.offer.press.order if refusal.offer else re.sub("(?=[;\n])|$", " confirm", action.text)
        return rules.apply(state, seat, Orders(text=text), dice)


def case_faults(rules, position, state, case, name):
    dice, was_refused = SeededDice(bytes.fromhex(position["seed"]), position["counter"]), case.get("refused")
    before, release = state, release_of(name)
    is_first_star_fleet = (release, rules.id) == (FIRST, "starfleet")
    state = counters_aside(state) if is_first_star_fleet else state
    try:
        for kind, stored in case["steps"]:
            apply = partial(confirming, rules) if is_first_star_fleet and not was_refused else rules.apply
            state = apply(state, case["seat"], read_action(kind, stored), dice).state
    except Refusal as refusal:
        if was_refused or (is_deliberate(name) and not isinstance(refusal, Unreadable)):
            return []
        return [f"was accepted, and is now {type(refusal).__name__}: {refusal}"]
    if is_deliberate(name):
        return []
    if was_refused:
        return [f"was {was_refused}, and is now accepted"]
    expected = rules.load(corpus.changed(position["state"], case["changes"]), position["version"])
    if is_first_star_fleet:
        expected, state = counters_aside(expected), counters_aside(state)
    faults = list(changes_between(release, expected, state, before))
    if dice.counter != case["counter"]:
        drawn = [counter - position["counter"] for counter in (case["counter"], dice.counter)]
        faults.insert(0, "dice drawn: expected {}, got {}".format(*drawn))
    return faults


def page_faults(rules, position, state, page, name):
    view = rules.view(state, page["seat"])
    panel = rules.panel(view, page["page"])
    if is_deliberate(name):
        return []
    if not page["is_first"]:
        first = rules.panel(view, "")
        if (panel.text, panel.rows) == (first.text, first.rows):
            return ["it had a page of its own, and now falls back to the first"]
    # Either of a choice's label and its order may be reworded.
    offered = {part for label, press in corpus.choices(panel) for part in (label, press.order) if part}
    lost = [choice for choice in page["choices"] if offered.isdisjoint(choice)]
    if len(lost) * 2 > len(page["choices"]):
        menus = [row.prompt for row in panel.rows if isinstance(row, Menu)]
        return [
            f"most of its choices are gone: {lost}",
            f"it now has the menus {menus} under {panel.text!r:.100}",
        ]
    return []


def decision_faults(rules, position, state, case, name):
    for seat in [None, *position["due"]]:
        rules.view(state, seat)
    decision = rules.decision(state)
    now = [decision.id, list(decision.due)] if decision else [None, []]
    was = [position["decision"], position["due"]]
    return [] if now == was or is_deliberate(name) else [f"expected {was}, got {now}"]


def check(name, faults_of, cases_of):
    """`cases_of` gives a position's cases, each with its input in words."""
    rules, failures, count = rules_of(name), [], 0
    for number, position in enumerate(read(name)):
        cases = list(cases_of(position))
        state = rules.load(position["state"], position["version"]) if cases else None
        for given, case in cases:
            count += 1
            title = f"{name} position {number} ({position['about']}) {given}"
            try:
                faults = faults_of(rules, position, state, case, title)
            except Exception:  # noqa: BLE001 - reported with its case, and the others go on
                faults = traceback.format_exc(-3).splitlines()[-MOST_SHOWN:]
            if faults:
                failures.append("\n    ".join([f"{title:.400}", *faults[:MOST_SHOWN]]))
    assert count
    if failures:
        shown = failures[:: -(-len(failures) // MOST_SHOWN)]
        pytest.fail("\n".join([f"{len(failures)} of {count} cases differ, such as:", *shown]), pytrace=False)


def cases_from(source):
    def cases_of(position):
        for case in position["cases"]:
            if case["source"] == source:
                yield f"{case['seat']}: {', '.join(map(' '.join, case['steps']))}", case

    return cases_of


@pytest.mark.parametrize("name", CORPORA)
def test_an_old_button_or_menu_entry_does_what_it_did(name):
    check(name, case_faults, cases_from("press"))


@pytest.mark.parametrize("name", BATTLES)
def test_a_typed_order_does_what_it_did(name):
    check(name, case_faults, cases_from("typed"))


@pytest.mark.parametrize("name", CORPORA)
def test_a_stored_action_does_what_it_did(name):
    check(name, case_faults, cases_from("action"))


@pytest.mark.parametrize("name", BATTLES)
def test_an_old_page_name_opens_the_same_kind_of_page(name):
    check(name, page_faults, lambda at: ((f"{p['seat']}: page {p['page']!r}", p) for p in at["pages"]))


@pytest.mark.parametrize("name", BATTLES)
def test_a_stored_state_waits_for_the_decision_that_its_buttons_name(name):
    check(name, decision_faults, lambda position: [("decision", None)])


@pytest.mark.parametrize("name", CORPORA)
def test_an_old_control_is_read_as_the_press_that_it_was(name):
    presses = [case["press"] for position in read(name) for case in position["cases"] if "press" in case]
    assert presses
    for old in presses:
        press = decode(old["value"]).press
        assert (press.order, press.page, press.ready) == (old["order"], old["page"], old["ready"])
