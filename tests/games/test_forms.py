"""Every game's forms."""

from copy import copy
from random import Random

import pytest

from bot.engine.actions import Orders
from bot.engine.panels import MOST_ENTRIES, Blank, Entry, Field, OrderForm, Press, in_fives
from bot.engine.refusals import Refusal
from bot.games.registry import scenarios
from bot.referee.selfplay.match import Match
from tests.harness import decide_at_random


def entry(order, **more):
    return Entry(order, Press(order), **more)


def test_only_what_was_changed_is_ordered():
    fields = [
        Field("Speed", [entry("speed 1", chosen=True), entry("speed 2")]),
        Field("Fit", [entry("add a", chosen=True, off="drop a"), entry("add b")], several=True),
        Blank("Name", "name", "Ajax"),
    ]
    form = OrderForm("Plan", lambda: fields)
    assert form.orders({"Speed": ["speed 1"], "Fit": ["add a"], "Name": ["Ajax"]}) == []
    assert form.orders({"Speed": [], "Name": [" "]}) == []
    changed = {"Speed": ["speed 2"], "Fit": ["add b"], "Name": ["Hood"]}
    assert form.orders(changed) == ["speed 2", "drop a", "add b", "name Hood"]


def test_a_field_for_each_ship_takes_a_form_for_each_five():
    forms = in_fives("Steer", [lambda n=n: Field(str(n), [entry("x")]) for n in range(11)])
    assert [(form.label, len(form.fields())) for form in forms] == [
        *(("Steer 1-5", 5), ("Steer 6-10", 5), ("Steer 11", 1))
    ]


@pytest.mark.parametrize("name", ["first-contact", "slingshot", "sfb-duel", "misfire", "convoy-attack"])
def test_a_forms_choices_are_accepted_one_by_one(name):
    match, random, tried = Match(scenarios()[name], 1), Random(1), 0
    match.start()
    for _ in range(5):
        seat = match.decision.due[0]
        for form in match.panel(seat).forms()[:1]:
            fields = form.fields()
            assert (
                form.orders({f.label: [e.press.order for e in f.entries if e.chosen] for f in fields}) == []
            )
            whom = {f.label: [random.choice(f.entries).press.order] for f in fields if f.subjects}
            for field in (field for field in fields if not field.subjects):
                choice = random.choice(field.entries[:MOST_ENTRIES])
                for order in form.orders(whom | {field.label: [choice.press.order]}):
                    tried += 1
                    try:
                        copy(match).act(seat, Orders(text=order))
                    except Refusal:
                        copy(match).act(seat, Orders(text=f"{order} confirm"))
        decide_at_random(match, seat, random)
    assert tried


@pytest.mark.parametrize("name", ["first-contact", "misfire", "convoy-attack"])
def test_a_page_has_the_same_controls_without_its_words_and_picture(name):
    def offered(panel):
        return list(panel.presses()), [(form.label, form.fields()) for form in panel.forms()]

    match, random, skipped = Match(scenarios()[name], 2), Random(2), 0
    match.start()
    for _ in range(5):
        view = match.view(seat := match.decision.due[0])
        for page in {"", *(press.page for press in match.panel(seat).presses())}:
            whole, bare = match.rules.panel(view, page), match.rules.controls(view, page)
            assert offered(bare) == offered(whole)
            skipped += bool(whole.picture and not bare.picture)
        decide_at_random(match, seat, random)
    assert skipped
