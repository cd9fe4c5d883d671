"""Every command, tried by people who have no right to red's ships or to the game."""

import pytest

from bot.table.inspector import command_faults

# A plausible value for any option that a command may need, aimed at red's side.
VALUES = {
    "ship": "Valiant", "unit": "Valiant", "name": "Valiant", "weapon": "Bobbler", "target": "Tempest",
    "text": "Valiant P1+1", "side": "Red", "design": "Harrier", "scenario": "first-contact", "file": "@ship.json",
    "timezone": "UTC", "at": "10,10", "to": "10,10", "what": "side", "value": "Blue", "user": "@accomplice",
}  # fmt: skip
OPTIONAL_TOO = {"text", "side", "scenario", "to", "user"}
# What a player may do in their own right; it is public, and leaves the other side's ships and orders alone.
OPPONENTS_OWN = {"ready", "game resign", "game pause", "game holiday"}
# These ask for red's consent, and do nothing until it is given.
ASKED = {"game end", "game pace", "game computer", "gm appoint"}


def steps(specs, path=""):
    for spec in specs:
        options, name = spec.get("options") or [], f"{path} {spec['name']}".strip()
        if any(option["type"] <= 2 for option in options):
            yield from steps(options, name)
        else:
            wanted = [
                option for option in options if option.get("required") or option["name"] in OPTIONAL_TOO
            ]
            yield name, " ".join(f"{option['name']}:{value_for(option)}" for option in wanted)


def value_for(option):
    if option.get("choices"):
        return option["choices"][0]["value"]
    return VALUES.get(option["name"], max(1, option.get("min_value") or 1))


@pytest.mark.parametrize("user", ["outsider", "spectator", "blue"])
async def test_no_command_lets_anybody_touch_reds_game(battle, no_pictures, tmp_path, user):
    (tmp_path / "ship.json").write_text("{}")
    await battle.do("red: /orders text:Valiant S2-1\nspectator: /map")
    if user == "outsider":
        await battle.do("channel elsewhere\noutsider: /game new scenario:first-contact\nchannel table")
    commands = list(battle.world.env.backend.commands[None].values())
    assert not list(command_faults(commands))
    before = await battle.sitting()
    for name, options in steps(commands):
        if user == "blue" and name in OPPONENTS_OWN:
            continue
        said = await battle.attempt(f"{user}: /{name} {options}")
        after = await battle.sitting()
        assert "S2-1" not in said.text, name
        assert after.saved == before.saved, name
        asking = {"proposal", "proposals", "reports"} if user == "blue" and name in ASKED else set()
        assert after.game.model_dump(exclude=asking) == before.game.model_dump(exclude=asking), name
        before = after


@pytest.mark.parametrize("label", ["Orders", "Ready", "Agree", "Refuse", "Start", "Join", "Add the computer"])
async def test_no_button_lets_a_spectator_touch_the_game(battle, label):
    await battle.do("red: /game end")
    before = await battle.sitting()
    await battle.refused(f"spectator: click {label}")
    after = await battle.sitting()
    assert (after.game, after.saved) == (before.game, before.saved)
