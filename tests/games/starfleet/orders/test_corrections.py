"""The game master's corrections."""

from contextlib import suppress
from copy import copy
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.actions import AddUnit, DamageUnit, MoveUnit, Ready, RemoveUnit, RepairUnit, SetValue
from bot.engine.events import GAME_MASTER
from bot.engine.refusals import Refusal
from tests.games.starfleet.board import STOCK, Board, duel, refusal


def test_each_correction_is_announced():
    board = duel("MNA FA", "photon FA", "rack-A", status=0)
    for action, says in [
        (MoveUnit(unit="red", to="505", facing="c", speed=7), "now in 0505, facing C, at speed 7"),
        (DamageUnit(unit="Red", system="Shield #2", points=9), "loses 9 boxes: shield 2"),
        (RepairUnit(unit="Red", system="shield 2", points=50), "regains 9 boxes: shield 2"),
        (SetValue(unit="Red", what="MNA", value="2 1/2"), "mna set to 2.5"),
        (SetValue(unit="Red", what="photon", value="2"), "photon set to 2"),
        (SetValue(unit="Red", what="rack", value="1"), "rack set to 1"),
        (AddUnit(unit="*Mine*", at="0707"), r"\*Mine\*** is placed in 0707"),
        (RemoveUnit(unit="*mine*"), "is removed"),
        (AddUnit(unit="Late", at="0909", side="blue", design=STOCK["Sickle"]), "Late joins Blue in 0909"),
    ]:
        assert says in board.correct(action).reports[-1].events[0].text
    assert "MNA charged to 5.5 of 6; photon armed; rack loaded with 1 type-I" in board.panel("Red").text


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (MoveUnit(unit="Red", to="5050"), "off the map"),
        (MoveUnit(unit="Red", speed=32), "0 to 31"),
        (DamageUnit(unit="Red", points=10**6), "1 to 500"),
        (DamageUnit(unit="Red", system="lab"), "no lab box left"),
        (RepairUnit(unit="Red", system="MNA"), "lost no MNA box"),
        (SetValue(unit="Red", what="MNA", value="7"), "0 to 6"),
        (SetValue(unit="Red", what="side", value="Green"), "no side"),
    ],
)
def test_a_correction_that_would_be_invalid_is_refused(action, why):
    assert why in refusal(duel("MNA FA").correct, action)


def test_a_form_that_no_longer_adds_up_is_filled_in_again_and_only_its_owner_is_told():
    board = duel(speed=20)
    board.order("speed 30")
    board.correct(DamageUnit(unit="Red", system="left warp", points=20))
    assert (board["Red"].form.speed, "prefilled" in board.said("Red"), "prefilled" in board.said()) == (
        None,
        True,
        False,
    )


def test_a_delay_holds_a_round_as_a_web_would():
    board = duel("MNA FA")
    board.order("fire MNA")
    board.to(3).correct(SetValue(unit="#3", what="delay", value="4"))
    assert board.to(9).seekers[0].flown == 8 - 4


@pytest.mark.parametrize("name", ["wanderer-caravan", "misfire"])
def test_no_run_of_corrections_leaves_a_dead_end(name):
    board, random = Board.of(name), Random(3)
    board.start()
    made = 0
    while not board.result and made < 30:
        unit = random.choice([unit.name for unit in board.state.on_map()])
        system = random.choice(
            [None, "left warp", "impulse", "battery", "shield 1", "all", "sensor", "shuttle"]
        )
        at, side = (
            f"{random.randint(1, 42)}{random.randint(1, 30):02}",
            random.choice(list(board.state.sides)),
        )
        with suppress(Refusal):
            board.order(f"{unit} speed 10; fire all range 5; right", side)
        with suppress(Refusal):
            board.correct(
                random.choice(
                    [
                        MoveUnit(unit=unit, to=at, speed=random.choice([None, 0, 31])),
                        DamageUnit(unit=unit, system=system, points=random.randint(1, 20)),
                        RepairUnit(unit=unit, system=system),
                        SetValue(unit=unit, what="side", value=side),
                        AddUnit(unit="New", at=at, side=side, design=STOCK["Whippet"]),
                    ]
                )
            )
            made += 1
        assert board.result or board.decision.due
        if not board.result and random.random() < 0.5:
            board.act(board.decision.due[0], Ready())
    assert made > 10


WORDS = [
    "delay",
    "warhead",
    "ecm",
    "side",
    "battery",
    "all",
    "heavy",
    "w1",
    "w9",
    "MNA",
    "plasma",
    "rack",
    "ADD",
]
ANY_TEXT = st.one_of(
    st.sampled_from([*WORDS, "photon", "M.A.D.", "c+", "(", "×", "2 × MNA", ",", " "]), st.text(max_size=8)
)
AMOUNTS = st.sampled_from(["0", "1", "2", "3", "1/3", "1/0", "-1", "9" * 40, "1e9", "Blue"])


@settings(max_examples=300)
@given(st.sampled_from(["Red", "#3", "#4"]), ANY_TEXT, st.one_of(AMOUNTS, ANY_TEXT))
def test_any_setting_is_made_or_refused(unit, what, value):
    board = copy(in_flight())
    try:
        told = board.act(GAME_MASTER, SetValue(unit=unit, what=what, value=value)).reports[0].events
    except Refusal as why:
        told = str(why)
    assert told
    assert board.panel("Red").text


@cache
def in_flight():
    board = duel("MNA FA", "rack-A", "ADD", "photon FA", "plasma-S FA", "disruptor FA", "phaser-1")
    board.order("fire MNA, rack")
    return board.to(2)


@pytest.mark.parametrize("what", ["M.A.D.", "charge?", "c+"])
def test_an_unknown_setting_is_refused_with_those_that_there_are(what):
    said = refusal(duel("MNA FA").correct, SetValue(unit="Red", what=what, value="x"))
    assert "Set `side`, `delay`, `batteries`, `capacitor`, `shock`, `ecm`" in said
    assert "or name a weapon" in said
