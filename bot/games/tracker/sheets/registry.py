"""The games that the tracker keeps sheets for."""

from typing import Any

from bot.games.tracker.model.state import Ship
from bot.games.tracker.sheets.acta import CallToArmsSheets
from bot.games.tracker.sheets.fullthrust import FullThrustSheets
from bot.games.tracker.sheets.game import Game
from bot.games.tracker.sheets.starfleet import StarFleetSheets

AnyGame = Game[Any]

_GAMES: list[AnyGame] = [StarFleetSheets(), FullThrustSheets(), CallToArmsSheets()]
GAMES = {game.rules.id: game for game in _GAMES}


def game_of(ship: Ship | None) -> AnyGame | None:
    return GAMES[ship.game] if ship and ship.game else None
