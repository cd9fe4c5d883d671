"""A release's buttons, menus and forms, used on its database through the real cogs. `keep_controls.py` kept them."""

from functools import cache

import pytest

from bot.table.table import open_table
from tests.harness import CheckedTable
from tests.store import corpus
from tests.store.keep_controls import KEPT, outcome, parts, repeat
from tests.store.test_corpus import changes_between, is_deliberate

VERSIONS = corpus.kept_in(KEPT, ".json.xz")


@cache
def kept(version):
    return corpus.read(f"controls/{version}")


@pytest.mark.parametrize(("version", "channel"), [(v, name) for v in VERSIONS for name in kept(v)["scenes"]])
async def test_an_old_control_or_an_undo_does_what_it_did(version, channel, tmp_path, no_pictures):
    async with open_table(corpus.unpack(f"controls/{version}", tmp_path / "old.db"), seed=1) as opened:
        table = CheckedTable(opened)
        await table.do(f"channel {channel}")
        for step, (_, words) in zip(kept(version)["scenes"][channel], parts(channel)[1], strict=False):
            said = await repeat(table, step)
            place = step.get("channel", channel)
            told = f"{version} scene {channel}: {step['text']} ({step.get('id')} {step.get('value', '')})\n{said.text}"
            assert await outcome(table, place, said) == step["outcome"], told
            assert words in said.text, told
            assert not step["file"] or said[0].files, told
            if (old := step.get("state")) and not is_deliberate(told):
                sitting = await table.sitting(place)
                expected = sitting.rules.load(old["text"], old["version"])
                assert not list(changes_between(version, expected, sitting.state, expected)), told


@pytest.mark.parametrize("version", VERSIONS)
async def test_every_old_rule_card_and_page_of_help_still_opens(version, table):
    shown = set()
    for step in kept(version)["look-ups"]:
        said = await repeat(table, step)
        assert "⚠️" not in said.text, step.get("value", step["id"])
        assert said.text not in shown, step.get("value", step["id"])
        shown.add(said.text)
