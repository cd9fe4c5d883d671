"""Every fitting's tactics."""

from bot.games.starfleet.computer.equipment import arms, devices
from bot.games.starfleet.computer.equipment.marines import Boarding, Mining
from bot.games.starfleet.computer.equipment.shuttles import Shuttles
from bot.games.starfleet.computer.equipment.tactic import Tactic

TACTICS: list[Tactic] = [
    Mining(),
    Boarding(),
    Shuttles(),
    arms.Arms(),
    devices.Cloaking(),
    devices.Spheres(),
    devices.Weaving(),
    devices.Freezing(),
    devices.Displacing(),
    devices.Scouting(),
]
