import json

import pytest

from bot.engine.actions import Ready
from bot.games.registry import scenarios
from bot.referee.selfplay.games import play_game, play_out
from bot.referee.selfplay.match import Match
from tests.games.fullthrust.board import RULES, battle


@pytest.mark.parametrize("scenario", ["first-contact", "spinal-duel"])
@pytest.mark.parametrize("players", [["computer"], ["random"], ["computer", "random"]])
def test_self_play_ends(scenario, players):
    assert all(play_game(scenarios()[scenario], players, seed).turns <= 10 for seed in range(2))


def test_first_contact_by_ready_alone_has_a_shot_in_turn_1_a_bobbler_shot_and_a_result():
    match, asked = Match(scenarios()["first-contact"]), []
    match.start()
    while match.decision:
        asked.append((match.decision.id, match.decision.due))
        match.act(match.decision.due[0], Ready())
    assert asked[2] == ("fire1", ("Red", "Blue"))
    assert "the Bobbler's duration" in {roll.purpose for roll in match.dice.rolls}
    assert match.result.text


@pytest.mark.parametrize("seed", range(4))
def test_every_preset_fights(shared, seed):
    fleets = RULES.read_designs(json.loads((shared / "ships" / "presets-v5.json").read_text("utf-8")))
    designs = [design for fleet in fleets for design in fleet.designs][seed::4]
    match = battle({"Red": designs[::2], "Green": designs[1::2]}, seed, "turns=5, core-systems")
    play_out(match, ["computer"], seed)
    assert "destroyed" in {each.fate for each in match.state.ships}


def test_every_option_at_once_with_four_sides():
    options = "mad-taper, c-plus-wide, ion-screens, ion-heavy, sdc-ftl-check, wave-charging=4, wave-declared, turns=6"
    stock = list(RULES.stock.values())
    match = battle({side: stock[n::4] for n, side in enumerate(["Red", "Blue", "Green", "Gold"])}, 1, options)
    assert play_out(match, ["computer", "random"], 1).turns == 6
