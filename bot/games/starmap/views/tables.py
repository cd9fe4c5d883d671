"""The tables on the star map's rule cards, from the numbers that the rules use."""

from collections.abc import Mapping

from bot.engine.cards import RuleTable
from bot.games.starmap.model.scenario import Options
from bot.games.starmap.rules import battles, contacts, sight, yards


def tables() -> Mapping[str, RuleTable]:
    usual = Options()
    return {
        "contact": RuleTable(
            "When enemies meet",
            ("Stances", "Result"),
            [
                ("fight, fight", "battle"),
                ("fight, stand off", "battle"),
                ("fight, withdraw", f"battle on a {contacts.CAUGHT_ON}"),
                ("stand off, stand off", "nothing"),
                ("withdraw, no fight", "it leaves"),
            ],
        ),
        "quick roll": RuleTable(
            "Damage, in points",
            ("To the", "Of the other's strength"),
            [("winner", f"{battles.WINNERS_DAMAGE}%"), ("loser", f"{battles.LOSERS_DAMAGE}%")],
        ),
        "scouting": RuleTable(
            "A close look, on 2D6",
            ("Lanes", "Needs", "In a nebula"),
            [(lanes, f"{roll}+", f"{roll + sight.NEBULA}+") for lanes, roll in sight.CLOSE_LOOK.items()],
        ),
        "prices": RuleTable(
            "At a base",
            ("Work", "Of the ship's points"),
            [
                ("Whole hull", f"{usual.rebuild}%, pro rata"),
                ("All stores", f"{yards.REARM}%"),
                ("Refit", f"{yards.REFIT}%, and any rise"),
                ("Sale pays", f"{yards.SALE}%, less damage"),
                ("Freighter pays", f"{100 * yards.CARGO}%"),
            ],
        ),
        "decoys": RuleTable(
            f"Decoys, with {usual.points:,} starting points",
            ("Decoy", "Points"),
            [(hull.size, hull.design.points) for hull in yards.decoys(usual)],
        ),
    }
