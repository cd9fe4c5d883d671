from bot.engine.actions import Resign
from bot.engine.events import decisive, detail
from bot.games.registry import RULESETS

LOSSES = [
    f"Frigate {number} is destroyed. " + "Nothing is left of her. " * 3 + "None survive."
    for number in range(50)
]
MOVES = [f"Shuttle {number} moves. " + "It holds its course. " * 3 + "All is well." for number in range(50)]


def report_on_resigning(monkeypatch):
    def act(state, seat, action, dice, log):
        assert isinstance(action, Resign)
        log.add(*(detail(move, "move") for move in MOVES), *map(decisive, LOSSES))
        log.report("Losses")

    monkeypatch.setattr(RULESETS["fullthrust"], "act", act)


async def test_a_long_report_takes_more_messages_and_ends_with_its_map_and_working(battle, monkeypatch):
    report_on_resigning(monkeypatch)
    *earlier, last = (await battle.do("red: /game resign")).public
    lines = [line for message in [*earlier, last] for line in message.text.splitlines()]
    assert lines[:-2] == ["**Losses**", *LOSSES, "-# Under **Working**: 50 moves."]
    assert [len(message.files) for message in [*earlier, last]] == [0, 0, 1]
    assert MOVES[-1] in (await battle.do("blue: click Working")).text
