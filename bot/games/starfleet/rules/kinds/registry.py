"""Every kind of unit that has rules, in the order in which they move and act (6A2, FRJD1.32)."""

from typing import Any

from bot.games.starfleet.model.units import Craft, Marker, Mine, Rock, Seeker, Ship, Unit, Weasel
from bot.games.starfleet.rules.kind import KINDS, Kind
from bot.games.starfleet.rules.kinds.craft import SmallCraft
from bot.games.starfleet.rules.kinds.mines import Mines
from bot.games.starfleet.rules.kinds.scenery import Markers, Rocks
from bot.games.starfleet.rules.kinds.seekers import Seekers
from bot.games.starfleet.rules.kinds.ships import Ships
from bot.games.starfleet.rules.kinds.weasels import Weasels

IN_ORDER: dict[type[Unit], Kind[Any]] = {
    Ship: Ships(),
    Craft: SmallCraft(),
    Rock: Rocks(),
    Marker: Markers(),
    Mine: Mines(),
    Seeker: Seekers(),
    Weasel: Weasels(),
}
KINDS.update(IN_ORDER)
