"""Every fitting's display, in the order of the Systems menu."""

from bot.games.starfleet.views.equipment import fittings, midturn
from bot.games.starfleet.views.equipment.answers import Answers
from bot.games.starfleet.views.equipment.cloak import CloakDisplay
from bot.games.starfleet.views.equipment.conduct import Conduct, Intelligence
from bot.games.starfleet.views.equipment.display import DISPLAYS, Display
from bot.games.starfleet.views.equipment.fields import EsgDisplay, WebDisplay
from bot.games.starfleet.views.equipment.marines import MarinesDisplay
from bot.games.starfleet.views.equipment.mines import MinesDisplay
from bot.games.starfleet.views.equipment.scenery import SceneryDisplay
from bot.games.starfleet.views.equipment.scouts import AegisDisplay, ChannelDisplay
from bot.games.starfleet.views.equipment.shuttles import ShuttleBay
from bot.games.starfleet.views.equipment.stasis import DisplacementDisplay, StasisDisplay
from bot.games.starfleet.views.terrain import TerrainDisplay

IN_ORDER: list[Display] = [
    Answers(),
    MinesDisplay(),
    MarinesDisplay(),
    SceneryDisplay(),
    ShuttleBay(),
    midturn.MidTurn(),
    fittings.Engines(),
    fittings.Uim(),
    fittings.Probes(),
    fittings.Auctions(),
    CloakDisplay(),
    EsgDisplay(),
    WebDisplay(),
    StasisDisplay(),
    DisplacementDisplay(),
    ChannelDisplay(),
    AegisDisplay(),
    Conduct(),
    Intelligence(),
    TerrainDisplay(),
]
DISPLAYS.extend(IN_ORDER)
