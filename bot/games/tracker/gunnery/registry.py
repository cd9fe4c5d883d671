"""Whose weapon a name is."""

from collections.abc import Iterable

from bot.engine.text import fold
from bot.games.tracker.gunnery.acta import CallToArmsGunnery
from bot.games.tracker.gunnery.fullthrust import FullThrustGunnery
from bot.games.tracker.gunnery.starfleet import StarFleetGunnery
from bot.games.tracker.gunnery.volley import Gunnery, read_count
from bot.games.tracker.model.state import Ship

# Where nothing else says, a weapon that two of them have is the first one's.
_ALL: list[type[Gunnery]] = [StarFleetGunnery, FullThrustGunnery, CallToArmsGunnery]
GUNNERIES = {gunnery.game: gunnery for gunnery in _ALL}


def gunnery_of(ship: Ship | None) -> type[Gunnery] | None:
    return GUNNERIES[ship.game] if ship and ship.game else None


def maker_of(typed: str, ships: Iterable[Ship | None] = ()) -> tuple[type[Gunnery] | None, str]:
    """The game that has that weapon, and its name without that game's mark. `ships` break a tie."""
    first, comma, rest = fold(typed).partition(",")
    words = first.split()
    named = [game for game in _ALL if game.mark in words[:3]]
    first = " ".join(word for word in words if not named or word != named[0].mark)
    likely = named or [*filter(None, map(gunnery_of, ships)), *_ALL]
    return next((game for game in likely if game.knows(read_count(first)[1])), None), first + comma + rest
