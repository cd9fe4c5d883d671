"""The tables on the rule cards, built from the data that the rules use."""

from bot.engine.cards import RuleTable
from bot.games.fullthrust.rules import gunboats
from bot.games.fullthrust.rules.damage import fails_on
from bot.games.fullthrust.rules.registry import WEAPONS
from bot.games.fullthrust.rules.systems.carriers import FIGHTER_SURCHARGES, GROUP_POINTS
from bot.games.fullthrust.rules.systems.equipment import PDS_KILLS
from bot.games.fullthrust.rules.weapons import guns


def tables() -> dict[str, RuleTable]:
    thresholds = [(row, f"{fails_on(row)}+") for row in (1, 2, 3)]
    kills = [(menace, *scores[3:]) for menace, scores in PDS_KILLS.items()]
    fighters = [("standard", GROUP_POINTS), *((name, f"{n:+}") for name, n in FIGHTER_SURCHARGES.items())]
    return (
        {
            "ft-thresholds": RuleTable("Threshold checks", ("Row finished", "Fails on"), thresholds),
            "ft-pds": RuleTable("PDS kills by face", ("Against", *"456"), kills),
            "ft-gunboats": gunboats.table(),
            "ft-fighters": RuleTable("A group of six", ("Type", "Points"), fighters),
        }
        | guns.tables()
        | {key: table for weapon in WEAPONS.values() for key, table in weapon.tables().items()}
    )
