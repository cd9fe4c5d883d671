"""Every system. Those that share a segment act in this order."""

from bot.games.starfleet.rules.combat.nonviolent import NonViolence
from bot.games.starfleet.rules.equipment import erratic, orions, probes, reserve, rotation, uim
from bot.games.starfleet.rules.equipment.aegis import Aegis
from bot.games.starfleet.rules.equipment.answers import WeaselAnswer
from bot.games.starfleet.rules.equipment.devices.cloak import Cloaks
from bot.games.starfleet.rules.equipment.devices.displacement import Displacement
from bot.games.starfleet.rules.equipment.devices.esg import Spheres
from bot.games.starfleet.rules.equipment.devices.stasis import Stasis
from bot.games.starfleet.rules.equipment.devices.web import Webs
from bot.games.starfleet.rules.equipment.mines import Minelaying
from bot.games.starfleet.rules.equipment.reloads import Reloads
from bot.games.starfleet.rules.equipment.scouts import Scouts
from bot.games.starfleet.rules.equipment.shuttles import Gunboats, Shuttles
from bot.games.starfleet.rules.equipment.sublight import Sublight
from bot.games.starfleet.rules.equipment.system import System, register
from bot.games.starfleet.rules.equipment.troops.marines import Marines
from bot.games.starfleet.rules.equipment.troops.transporters import Transporters
from bot.games.starfleet.rules.terrain.registry import Surroundings

IN_ORDER: list[System] = [
    Transporters(),
    Marines(),
    Minelaying(),
    WeaselAnswer(),
    Shuttles(),
    Gunboats(),
    Reloads(),
    reserve.Reserve(),
    reserve.PassiveFireControl(),
    erratic.Erratic(),
    uim.Uim(),
    orions.Orions(),
    probes.Probes(),
    rotation.Rotation(),
    Cloaks(),
    Webs(),
    Scouts(),
    Aegis(),
    Spheres(),
    Stasis(),
    Displacement(),
    Surroundings(),
    NonViolence(),
    Sublight(),
]
register(*IN_ORDER)
