"""Whose weapon a name is."""

import re
from collections.abc import Iterable

from bot.games.tracker.gunnery.acta import CallToArmsGunnery
from bot.games.tracker.gunnery.fullthrust import FullThrustGunnery
from bot.games.tracker.gunnery.starfleet import StarFleetGunnery
from bot.games.tracker.gunnery.volley import Gunnery, read_count, read_list
from bot.games.tracker.model.state import Ship

# Where nothing else says, a weapon that two of them have is the first one's.
_ALL: list[type[Gunnery]] = [StarFleetGunnery, FullThrustGunnery, CallToArmsGunnery]
GUNNERIES = {gunnery.game: gunnery for gunnery in _ALL}
_MOST_WORDS = 8  # in a weapon's name


def gunnery_of(ship: Ship | None) -> type[Gunnery] | None:
    return GUNNERIES[ship.game] if ship and ship.game else None


def maker_of(typed: str, ships: Iterable[Ship | None] = ()) -> tuple[type[Gunnery] | None, str]:
    """The game that has that weapon, and its name without that game's mark. `ships` break a tie."""
    items = read_list(typed)
    likely = [*filter(None, map(gunnery_of, ships)), *_ALL]
    if marked := next((gunnery for gunnery in _ALL if re.search(gunnery.mark, items[0])), None):
        likely, items = [marked], [" ".join(re.sub(marked.mark, " ", item).split()) for item in items]
    # A name that ends in words that no game reads goes by its start, so that the right game refuses it.
    words = read_count(items[0])[1].split()
    starts = (" ".join(words[:count]) for count in range(min(len(words), _MOST_WORDS), 0, -1))
    makers = (gunnery for start in starts for gunnery in likely if gunnery.knows(start))
    return next(makers, None), ", ".join(items)
