"""Every weapon, and how players name them."""

import re

from bot.engine.refusals import Unreadable
from bot.engine.text import fold, listing, quote
from bot.games.starfleet.model.units import Seeker, Ship
from bot.games.starfleet.rules.weapons import (
    accelerators,
    devices,
    disruptors,
    drones,
    fusions,
    gatlings,
    hellbores,
    phasers,
    photons,
    plasma,
    plasma_racks,
    ppds,
    racks,
)
from bot.games.starfleet.rules.weapons.weapon import Launcher, Weapon

# The best first: this is the damage priority (D4.322, FRJD1.121).
_ALL: tuple[Weapon, ...] = (
    plasma.PLASMA_R,
    accelerators.ACCELERATORS["X-HNA"],
    accelerators.ACCELERATORS["HNA"],
    plasma.PLASMA_S,
    photons.PHOTON,
    plasma.PLASMA_G,
    accelerators.ACCELERATORS["X-MNA"],
    accelerators.ACCELERATORS["MNA"],
    devices.DISPLACEMENT,
    *disruptors.DISRUPTORS,
    fusions.FUSION,
    plasma.PLASMA_F,
    accelerators.ACCELERATORS["X-LNA"],
    accelerators.ACCELERATORS["LNA"],
    plasma_racks.PLASMA_D,
    devices.STASIS,
    *phasers.PHASERS[:2],
    gatlings.PHASER_G,
    *phasers.PHASERS[2:],
    ppds.PPD,
    hellbores.HELLBORE,
    racks.RACK_H,
    racks.RACK_D,
    racks.RACK_G,
    racks.RACK_E,
    devices.CAPACITOR_ESG,
    devices.ESG,
    devices.WEB,
    *drones.RACKS,
    racks.RACK_F,
    drones.ANTI_DRONE,
)
WEAPONS = {weapon.name: weapon for weapon in _ALL}
PRIORITY = {name: place for place, name in enumerate(WEAPONS)}
LAUNCHERS = {weapon.name: weapon for weapon in _ALL if isinstance(weapon, Launcher)}


def launcher_of(seeker: Seeker) -> Launcher:
    return LAUNCHERS[seeker.launcher]


def squashed(name: str) -> str:
    """The form in which `Ph 1`, `phaser-1` and `Phaser-1s` are equal. `plasmas` is not `plasma-S`."""
    letters = re.sub(
        r"[ _#-]|torpedo(es)?|(?<=fusion) ?beams?|^drone(?= ?rack)|(?<=plasma)s\b", "", fold(name)
    )
    letters = re.sub(r"^gatling(phaser)?", "phg", letters)
    return re.sub(r"^ph?(?=\d)|^ph(?=g$)", "phaser", re.sub(r"(?<!^plasma)s$", "", letters))


def mounts_named(ship: Ship, typed: str) -> list[int]:
    """The mounts that a list such as `photons, phaser-1 2` means. `w3` is the third on the sheet."""
    found: list[int] = []
    for part in re.split(r",|\band\b|\+", fold(typed)):
        count, times, label = part.rpartition("×")  # as a panel writes all of a type
        wanted = squashed(label)
        meant = [place for place in range(len(ship.mounts)) if wanted in _names(ship, place)]
        if not meant:
            labels = dict.fromkeys(WEAPONS[mount.type].label for mount in ship.mounts)
            has = f"It has {listing(labels)}." if labels else "It is unarmed."
            raise Unreadable(f"{ship.shown} has no weapon called {quote(part.strip())}. {has}")
        if times:
            meant = [
                place for place in meant if ship.mounts[place].lost < WEAPONS[ship.mounts[place].type].boxes
            ]
            if count.strip() != str(len(meant)) or not meant:
                raise Unreadable(
                    f"{ship.shown} has {len(meant)} of those, not {quote(part.strip())}. Name each."
                )
        found += meant
    return sorted(set(found))


def _names(ship: Ship, place: int) -> set[str]:
    mount = ship.mounts[place]
    weapon = WEAPONS[mount.type]
    names = {f"w{place + 1}", "all", "allthatbear", *_ALIASES[mount.type], squashed(mount.name)}
    return names | ({squashed(f"{weapon.label} 1")} if mount.name == weapon.label else set())


_ALIASES = {
    weapon.name: {squashed(name) for name in (weapon.name, weapon.label, weapon.family, weapon.family + "s")}
    | ({"heavy", "heavyweapon"} if weapon.heavy else set())
    for weapon in _ALL
}
