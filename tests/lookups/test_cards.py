import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.engine.cards import Card, RuleTable, Ruling, cards_of
from bot.engine.refusals import Refusal
from bot.games.registry import EVERY_RULESET
from bot.lookups.rules import asking
from bot.lookups.rules.display import WIDEST_TABLE, card_text, table_text
from bot.lookups.rules.library import Entry, library
from bot.lookups.rules.search import Index, index
from bot.referee.messages.message import LONGEST

CARDS = [(ruleset, card) for ruleset in EVERY_RULESET.values() for card in cards_of(ruleset.id)]


def test_no_reference_leads_nowhere():
    ids = [card.id for _, card in CARDS]
    tables = {ruleset.id: ruleset.tables() for ruleset in EVERY_RULESET.values()}
    assert len(ids) == len(set(ids))
    assert not [
        (card.id, other)
        for _, card in CARDS
        for other in card.related
        if other not in ids or other == card.id
    ]
    assert not [(card.id, key) for game, card in CARDS for key in card.tables if key not in tables[game.id]]


def test_every_card_fits_one_message():
    assert not [key for key, entry in library().items() if len(card_text(entry)) >= LONGEST]


def test_a_card_says_what_is_left_to_the_players():
    assert not [card.id for _, card in CARDS if card.enforced == "partly" and not card.left_to_players]


def test_every_card_is_found_by_its_name_and_by_each_of_its_numbers():
    for entry in library().values():
        assert asking.rule(entry.name, public=True).text == card_text(entry)
        for number in entry.card.numbers:
            assert entry in index().numbered(number)


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("bobler", "Bobbler"),
        ("BOBBLER RANGE", "Bobbler range"),
        ("how does self bobbling work?", "Self-bobbling"),
        ("MAD", "M.A.D. Generator"),
        ("m.a.d.", "M.A.D. Generator"),
        ("armor", "armour"),
        ("sfb armour", "Asteroid ships: armour"),
        ("full thrust movement", "Full Thrust: movement"),
        ("acta movement", "A Call to Arms: movement"),
        ("acelerator", "The Accelerator"),
        ("AMC", "AMC"),
        ("annex 7s", "shock"),
        ("(FRJD1.333)", "roll to hit"),
        ("FRJD1.64", "overheating"),
        ("XEJD1.12", "X-Accelerators"),
        ("XFRJD1.2", "X-Accelerators"),
        ("FRJD1.529", "overloads"),
        ("c+", "C+ Cannon"),
        ("wavegun", "Wave Gun"),
        ("nova canon", "Nova Cannon"),
        ("spacial discontinuity", "Spatial Discontinuity Cannon"),
        ("treshold", "threshold"),
    ],
)
def test_a_query_finds_its_card(query, title):
    assert title.lower() in asking.rule(query, public=True).text.splitlines()[0].lower()


def test_a_word_that_two_games_use_shows_both_cards():
    text = asking.rule("armor", public=True).text
    assert "RJD1.1B2" in text
    assert "Full Thrust: armour" in text


def test_every_numbered_rule_of_the_source_texts_has_a_card(shared):
    texts = "\n".join(path.read_text("utf-8") for path in (shared / "sources").glob("*.txt"))
    numbers = set(re.findall(r"^\(((?:X?F?RJD|XEJD|SG_|OS)\d*\.\d\w*)\)", texts, re.MULTILINE))
    assert len(numbers) > 140
    assert not [number for number in numbers if not index().numbered(number)]


def entry(key, *numbers, **fields):
    return Entry(
        Card(id=key, title=key, credit="An author", text="Words.", numbers=numbers, **fields), "A Game", ()
    )


DECK = Index(
    [entry("overload", "FRJD1.5", "FRJD1.52"), entry("waves", "SG_.453"), entry("armour", "RJD1.1B2")]
)


@pytest.mark.parametrize(
    ("card", "spellings"),
    {
        "overload": [
            "FRJD1.52",
            "frjd 1.52",
            "(FRJD1.52)",
            "FRJD-1,52",
            "frjd152",
            "1.52",
            "see rule frjd1.52 please",
        ],
        "waves": ["SG_.453", "sg.453", "SG 453", r"SG\_.453", ".453"],
        "armour": ["rjd1.1b2", "RJD 1.1 B2", "1.1B2"],
    }.items(),
)
def test_a_number_in_any_spelling(card, spellings):
    assert {typed: [found.card.id for found in DECK.numbered(typed)] for typed in spellings} == {
        typed: [card] for typed in spellings
    }


def test_a_number_is_never_taken_for_its_neighbour():
    assert not DECK.numbered("FRJD1.53")
    assert not DECK.numbered("RJD1.52")


def test_a_card_marks_our_rulings_and_credits_its_author():
    rulings = (Ruling(text="One."), Ruling(kind="house", text="Two."))
    text = card_text(entry("x", "A1.1", rulings=rulings, enforced="players", left_to_players="All of it."))
    for part in (
        "A1.1",
        "Our ruling:* One.",
        "Our house rule:* Two.",
        "All of it.",
        "An author",
        "does not enforce",
    ):
        assert part in text


def test_a_wide_table_becomes_a_list():
    assert (
        table_text(RuleTable("T", ("Die", "Result"), [(1, "lost")]))
        == "__T__\n```\nDie  Result\n1    lost\n```"
    )
    wide = "x" * WIDEST_TABLE
    assert table_text(RuleTable("T", ("Die", "Result"), [(1, wide)])) == f"__T__ (Die: Result)\n- 1: {wide}"


def test_nonsense_is_refused():
    for query in ("zzzzqq", "FRJD1.99", "SP_.452", "hello", "?!"):
        with pytest.raises(Refusal, match="No "):
            asking.rule(query, public=True)


@given(st.text(max_size=100))
def test_whatever_autocomplete_offers_leads_to_a_card(typed):
    choices = asking.completions(typed)
    assert len(choices) <= 25
    for _, value in choices[:3]:
        assert re.match(r"\*\*", asking.rule(value, public=True).text)


def first_title(query):
    return asking.rule(query, public=True).text.split("**")[1]


def subject(entry):
    return entry.card.title.rpartition(": ")[2]


def claimants(query, names):
    """The titles of the cards that have it among their names, in the singular or the plural."""

    def stem(name):
        return re.sub(r"^the |\W", "", name.lower()).removesuffix("s")

    return {e.card.title for e in library().values() if stem(query) in map(stem, names(e))}


def test_every_card_comes_first_for_its_title():
    assert not [e.card.title for e in library().values() if first_title(e.card.title) != e.card.title]


def test_a_card_about_a_subject_beats_one_that_lists_it_and_that_beats_one_that_mentions_it():
    wrong = {}
    for query in {name for e in library().values() for name in (subject(e), *e.card.words)}:
        about = claimants(query, lambda e: [subject(e)])
        if first_title(query) not in (about or claimants(query, lambda e: e.card.words)):
            wrong[query] = first_title(query)
    assert not wrong


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("turn mode", "Star Fleet Battles: movement"),
        ("Turn Modes", "Star Fleet Battles: movement"),
        ("what is a turn mode?", "Star Fleet Battles: movement"),
        ("sfb turn mode", "Star Fleet Battles: movement"),
        ("accelerator turn mode", "Accelerator: the round in flight"),
        ("wild weasel", "Star Fleet Battles: wild weasels"),
        ("accelerator wild weasel", "Accelerator: wild weasels"),
        ("gravity waves", "Star Fleet Battles: gravity waves"),
        ("misfire gravity waves", "Misfire: gravity waves"),
        ("phases", "Full Thrust: the turn"),
    ],
)
def test_the_general_rule_comes_before_a_special_case_that_was_not_asked_for(query, title):
    assert first_title(query) == title
