import pytest

from bot.engine.dice import EnteredDice, SeededDice
from bot.engine.refusals import Refusal
from bot.lookups.dice.named import EXAMPLES
from bot.lookups.dice.rolling import roll
from bot.lookups.odds.asking import odds


@pytest.mark.parametrize(
    ("typed", "faces", "answer"),
    [
        ("4 pds", (3, 4, 6, 5, 1), "**4** kills"),
        ("2 PDS vs heavy fighters", (4, 5), "**1** kill"),
        ("2 pds against a plasma bolt", (5, 6), "**1** kill"),
        ("salvo", (3, 1, 2, 6), "**9** damage"),
        ("salvo, shot down 2", (3, 4), "**4** damage"),
        ("threshold row 2", (5,), "**1** failure"),
        ("threshold row 1, 3 systems", (5, 6, 1), "**1** failure"),
        ("threshold row 2, 2 rows at once", (4,), "**1** failure"),
        ("3 phaser-1 range 4", (1, 3, 6), "**11** damage"),
        ("ph-1 at range 2 ecm 4 # Hood", (6,), "**2** damage: Hood"),
        ("2 photons range 8", (3, 4), "**8** damage"),
        ("2 overloaded disruptors, 1 phaser-3 range 3", (4, 5, 1), "**11** damage"),
        ("beam 3 range 20 screen 1", (4, 5), "**1** damage"),
        ("4 acta phaser-1 range 5", (1, 2, 3, 4), "**6** hits"),
        ("4 AD phaser-1 range 5", (1, 2, 3, 4), "**6** hits"),
        ("acta phaser-1, 3 acta phaser-1 range 5", (1, 2, 3, 4), "**6** hits"),
        ("phaser-1x2 and 1 photon range 4", (1, 3, 1), "**17** damage"),
        ("2 disruptors OL + phaser-3, range 3", (4, 5, 1), "**11** damage"),
        ("1 attack fighter, 2 fighters", (3, 3, 5), "**2** damage"),
        ("2 fighters vs fighters", (3, 5), "**1** kill"),
        ("pds, beam 1", (4, 5), "**2** kills"),
        ("3 internals", (3, 4, 1, 1, 1, 1), "**1 cargo, 1 bridge, 1 flag bridge** from 3 internals"),
        ("d6; 1 pds", (2, 4), "**2**\nd6 (2)\n**1** kill"),
        ("6 beams range 12", (4,) * 6, "**6** damage: range 12"),
        ("2d6 photon damage", (1, 2), "**3**: photon damage"),
        ("2d6; photon damage", (1, 2), "**3**: photon damage"),
    ],
)
def test_a_games_own_roll(typed, faces, answer):
    dice = EnteredDice(faces)
    assert roll(typed, None, dice).startswith(answer)
    dice.check_spent()


@pytest.mark.parametrize(
    ("typed", "at_least", "answer"),
    [
        ("4 pds", None, "**3.2** kills"),  # each is 4/6, and a sixth of that again: 4/5
        ("6 fighters", None, "**4.8** damage"),
        ("salvo", None, "**12.25** damage"),
        ("threshold row 2", None, "**33.3%**"),
        ("threshold row 3, 2 systems", 2, "**25.0%**"),
        ("3 phaser-1 range 4", None, "**11.5** damage"),
        ("2 photons range 8", 16, "**25.0%**"),
        ("2 photons range 8, at least 16", None, "**25.0%**"),
        ("pulse torpedo range 12", None, "**2.33** damage"),
    ],
)
def test_its_odds(typed, at_least, answer):
    assert odds(typed, at_least)().text.startswith(answer)


def test_d4_21_a_7_is_always_cargo_and_the_bridge_is_hit_once_a_volley():
    text = odds("12 internals", None)().text
    assert "cargo: 2," in text
    assert f"bridge: {1 - (35 / 36) ** 12:.2f}," in text


def test_a_beams_odds_by_its_rule_are_those_of_its_dice():
    by_rule, by_dice = (
        odds(typed, 3)().text[:10] for typed in ("beam 3 range 5 screen 1", "3 beams screen 1")
    )
    assert by_rule == by_dice


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("3 phaser-1", "Add the range"),
        ("3 phaser-1 range 4 twice", "cannot read"),
        ("3 phaser-1 range 4 range 5", "once"),
        ("2 photons range 8 screen 1", "`screen`"),
        ("2 photons at Hood range 8", "label"),
        ("4 pds vs Hood", "no target for point defence"),
        ("salvo screen 3", "level 2"),
        ("threshold row 9", "row 1 to 5"),
        ("999 internals", "1 to 100"),
        ("999 pds", "1 to 40"),
        ("ion pulse range 3", "no damage"),
    ],
)
def test_nothing_in_it_is_dropped(typed, reason):
    with pytest.raises(Refusal, match=reason):
        roll(typed, None, SeededDice(b""))
    with pytest.raises(Refusal, match=reason):
        odds(typed, None)


def test_odds_that_are_too_much_work_are_refused():
    with pytest.raises(Refusal, match="too much work"):
        odds("nova 10 range 10", None)()


async def test_each_example_is_answered_in_one_message(table):
    for typed in (*EXAMPLES, "40 salvo", "; ".join(["40 pds"] * 20)):
        assert len(await table.do(f"red: /roll dice:{typed}")) == 1
    assert (await table.do("red: /odds dice:12 internals")).files


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("beam 2, pds range 3", "Kills and damage do not add up"),
        ("6 attack fighters vs salvo", "against a ship"),
        ("3 phaser-1 range 4 for the Hood", "only its name, such as `phaser-1`"),
        ("beam 2 sideways range 4", "Give a class"),
        ("40 pds, 40 pds, 1 pds", "at most 80"),
    ],
)
def test_a_list_of_weapons_that_cannot_be_rolled_says_why(typed, why):
    with pytest.raises(Refusal, match=why):
        roll(typed, None, SeededDice(b""))


def test_d66_says_that_it_is_not_tens_and_units():
    assert "`d6*10+d6`" in roll("d66", None, EnteredDice([20]))
