"""Every kind in the registry has a card, and changes how a battle ends.

Each is fought twice, with the system and without it, under self-play's checks. The other tests have the figures.
"""

import re
from contextlib import suppress
from typing import NamedTuple

import pytest

from bot.engine.actions import Orders
from bot.engine.cards import cards_of
from bot.engine.dice import Dice
from bot.engine.refusals import Refusal
from bot.games.fullthrust.rules.notation import read_mounts
from bot.games.fullthrust.rules.registry import FITTABLE, WEAPONS
from bot.referee.selfplay.games import hand_in
from tests.games.fullthrust.board import Board, ship

FC = "fire control"
# One is for ground targets and the other for landings, and no battle has either.
PEACEFUL = {"ortillery", "streamlining"}


class Loaded(Dice):
    def __init__(self, face):
        super().__init__()
        self.face = face

    def _draw(self, count, purpose, sides):
        return [min(self.face, sides)] * count


class Trial(NamedTuple):
    """A has the system, and `beside` it those others. B faces it, and A's consort C is 3 mu to one side."""

    system: str
    beside: tuple = ()
    foe: tuple = ()
    orders: tuple = ()  # Red's, a turn at a time
    foes_orders: tuple = ()
    distance: float = 5
    turns: int = 1
    face: int = 5
    options: str = ""
    ours: dict | None = None  # more of A's fields
    theirs: dict | None = None
    needs: tuple = ()  # what goes when the system does
    instead: tuple = ()  # and what then comes


SMALL = {"mass": 20, "hull": 10}  # with one damage control party
SALVO = {"foe": ("salvo rack",), "distance": 20, "foes_orders": ("B launch salvo rack at A",)}
SALVO_AT_C = SALVO | {"foes_orders": ("B launch salvo rack at C",)}
EDGE_OF_LOCK = SALVO | {"distance": 29.5}
BEAM = {"foe": ("beam 3",), "foes_orders": ("B fire at A",), "distance": 11}


def launched(system, *needs, distance=15, turns=1):
    return Trial(system, orders=("A fire w2 at B",), distance=distance, turns=turns, needs=needs)


# A weapon that is not here is fired by the default, at 5 mu.
TRIALS = {
    "c+ cannon": launched("c+ cannon", "c+ magazine", "ftl", distance=30, turns=2),
    "c+ magazine": Trial(
        "c+ magazine", needs=("c+ cannon", "ftl"), orders=("A fire c+ at B",), distance=30, turns=2
    ),
    "bobbler": Trial("bobbler", orders=("A fire bobbler at B",), theirs=SMALL),
    "emp": Trial("emp 3"),
    "expanding bolt": launched("expanding bolt"),
    "heavy beam weapon": Trial("heavy beam weapon", turns=2),
    "mad": Trial("mad", orders=("A fire mad confirm",), ours={"charge": 12}),
    "nova cannon": Trial("nova cannon", orders=("A fire nova",), distance=15),
    "sdc": Trial("sdc", ("ftl",), orders=("A arm sdc", "A fire sdc at B"), turns=2),
    "wave beam": Trial("wave beam", ours={"charge": 6}),
    "wave gun": Trial("wave gun", ours={"charge": 6}, distance=15),
    "mt missile": launched("mt missile"),
    "plasma bolt": launched("plasma bolt"),
    "salvo launcher": launched("salvo launcher", "magazine"),
    "magazine": Trial("magazine", needs=("salvo launcher",), orders=("A launch salvo at B",), distance=15),
    "salvo rack": launched("salvo rack"),
    "antimatter missile": launched("antimatter missile"),
    "continuum missile": launched("continuum missile"),
    "rocket pod": launched("rocket pod"),
    "gravitic gun": Trial("gravitic gun", distance=12, theirs={"velocity": 6}),
    "transporter": Trial("transporter", ("marines",), distance=10, theirs=SMALL),
    "boarding torpedo": Trial("boarding torpedo", ("boarding magazine",), distance=10),
    "boarding magazine": Trial("boarding magazine", ("boarding torpedo",), distance=10),
    "marines": Trial("marines", ("transporter",), distance=10, theirs=SMALL),
    "adfc": Trial("adfc", ("pds",), **SALVO_AT_C),
    "ads": Trial("ads", **SALVO),
    "grapeshot": Trial("grapeshot", **SALVO),
    "pds": Trial("pds", **SALVO),
    "fire control": Trial(FC, ("beam 1",)),
    "ftl": Trial("ftl", orders=("A jump confirm",), distance=40, turns=2),
    "hold": Trial("hold 3 boat", ("gunboat rack", "gunboats mkp"), distance=18, turns=5),
    "repair party": Trial("repair party", ("beam 1",), distance=40, face=2, ours=SMALL | {"broken": "beam"}),
    "screen": Trial("2 x screen", face=4, **BEAM),
    "shroud": Trial("shroud", orders=("A shroud",), face=4, **BEAM),
    "gunboats": Trial("gunboats beam", ("gunboat rack",), distance=15),
    "gunboat rack": Trial("gunboat rack", needs=("gunboats beam",), distance=15),
    "hangar": Trial("hangar", distance=15),
    "launch tube": Trial("launch tube catapult", ("hangar",), orders=("A +1",), distance=15),
    "minelayer": Trial(
        "minelayer",
        orders=("A lay mines",),
        foes_orders=("B straight on",) * 2,
        distance=12,
        turns=2,
        theirs={"velocity": 5},
    ),
    "minesweeper": Trial(
        "minesweeper",
        foe=("minelayer",),
        orders=("A sweep; A straight on confirm",) * 2,
        foes_orders=("B lay mines",),
        distance=12,
        turns=2,
        ours={"velocity": 5},
    ),
    "suicide charge": Trial("suicide charge", orders=("A detonate confirm",), distance=2),
    "area ecm": Trial("area ecm", orders=("A ecm on",), **EDGE_OF_LOCK),
    "area screen": Trial("area screen", face=4, **BEAM),
    "cloaking device": Trial("cloaking device", orders=("A cloak 1",), **BEAM),
    "cloaking field": Trial("cloaking field", orders=("A cloak 1",), **BEAM),
    "decoy": Trial("decoy", distance=80, options="blips", ours={"mass": 30, "hull": 9}),
    "ecm": Trial("ecm", **EDGE_OF_LOCK),
    "holofield": Trial("holofield", face=4, **BEAM),
    "reflex field": Trial("reflex field", orders=("A reflex",), **BEAM),
    "sensors": Trial("superior sensors", ("beam 2 all",), distance=-10),
    "stealth field": Trial("stealth field", **BEAM),
    "flawed design": Trial("flawed design", ours={"mass": 90, "hull": 10}, **BEAM | {"foe": ("beam 6",)}),
    "regenerative armour": Trial("regenerative armour 3", ours={"armour": [3]}, **BEAM),
    "stealth hull": Trial("stealth hull", **BEAM),
    "turret": Trial("turret all", needs=("beam 3 F in turret 1",), instead=("beam 3 F",), ours={"course": 2}),
}


def trial_of(kind):
    return TRIALS.get(kind.id) or Trial(kind.id)


def fought(trial, *, fitted):
    """Nothing in the answer tells of the system itself, only of what happened."""
    ours = dict(trial.ours or {})
    broken = ours.pop("broken", "")
    systems = [
        *[FC] * (trial.system != FC),
        *([trial.system, *trial.needs] if fitted else trial.instead),
        *trial.beside,
    ]
    foe = ship("B", (100, 100 + trial.distance), FC, *trial.foe, course=6, **trial.theirs or {})
    board = Board([ship("A", (100, 100), *systems, **ours), ship("C", (103, 99))], foe, options=trial.options)
    board.dice = Loaded(trial.face)
    for system in board["A"].fitted(broken):
        system.out = True
    for turn in range(trial.turns):
        for seat, orders in (("Red", trial.orders), ("Blue", trial.foes_orders)):
            for order in orders[turn].split(";") if turn < len(orders) else ():
                with suppress(*[Refusal] * (not fitted)):
                    board.act(seat, Orders(text=order))
        while board.decision and board.state.turn == turn + 1:
            hand_in(board, board.decision.due[0], {"Red": "random", "Blue": "random"}, 0)
    assert board.survives_storage()
    return [
        (
            (each.damage, each.armour, each.fate, each.blip, len(each.bobbles), len(each.boarders)),
            [system.kind for system in each.systems if system.hits],
        )
        for each in board.state.ships
    ]


def test_every_kind_that_is_no_weapon_has_a_trial():
    assert {kind.id for kind in FITTABLE} == TRIALS.keys() | WEAPONS.keys() | PEACEFUL
    assert all(read_mounts(trial.system)[0].kind == kind for kind, trial in TRIALS.items())


@pytest.mark.parametrize(
    "kind", [kind for kind in FITTABLE if kind.id not in PEACEFUL], ids=lambda kind: kind.id
)
def test_a_battle_ends_differently_without_it(kind):
    assert fought(trial_of(kind), fitted=True) != fought(trial_of(kind), fitted=False)


def test_every_kind_is_on_a_card_by_its_name():
    index = " | ".join(name for card in cards_of("fullthrust") for name in (card.title, *card.words)).lower()
    assert [kind.id for kind in FITTABLE if not re.search(rf"\b{re.escape(kind.name.lower())}", index)] == []
