"""Every kind of system that the bot referees."""

from bot.games.fullthrust.model.design import Mount
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules.systems import carriers, equipment, explosives, fields, hulls, troops
from bot.games.fullthrust.rules.systems.kind import Kind
from bot.games.fullthrust.rules.weapons import (
    beam,
    bobbler,
    c_plus,
    guns,
    heavy_beam_weapon,
    ion_pulse,
    mad,
    missiles,
    nova,
    plasma_bolt,
    projectiles,
    sdc,
    strips,
    wave_gun,
    wavefront,
)
from bot.games.fullthrust.rules.weapons.ordnance import Ordnance
from bot.games.fullthrust.rules.weapons.weapon import Weapon

# What a design may list.
FITTABLE: tuple[Kind, ...] = (
    beam.Beam(),
    bobbler.Bobbler(),
    c_plus.CPlusCannon(),
    c_plus.CPlusMagazine(),
    beam.EnhancedBeam(),
    plasma_bolt.ExpandingBolt(),
    beam.HeavyBeamBattery(),
    heavy_beam_weapon.HeavyBeamWeapon(),
    ion_pulse.IonPulse(),
    projectiles.KGun(),
    mad.MadGenerator(),
    projectiles.Mkp(),
    missiles.MtMissile(),
    beam.Needle(),
    nova.Nova(),
    plasma_bolt.PlasmaBolt(),
    projectiles.PulseTorpedo(),
    beam.Pulser(),
    missiles.Magazine(),
    missiles.SalvoLauncher(),
    missiles.SalvoRack(),
    projectiles.Scattergun(),
    sdc.Sdc(),
    projectiles.Submunition(),
    wave_gun.WaveBeam(),
    wave_gun.WaveGun(),
    wavefront.Wavefront(),
    *guns.GUNS,
    guns.Fusion(),
    strips.SpinalBeam(),
    strips.SpinalPlasma(),
    strips.SpinalSingularity(),
    missiles.AntimatterMissile(),
    missiles.ContinuumMissile(),
    missiles.RocketPod(),
    equipment.Adfc(),
    equipment.Ads(),
    equipment.FireControl(),
    equipment.Ftl(),
    equipment.Grapeshot(),
    equipment.Hold(),
    equipment.Ortillery(),
    equipment.Pds(),
    equipment.RepairParty(),
    equipment.Screen(),
    equipment.Shroud(),
    carriers.Gunboats(),
    carriers.GunboatRack(),
    carriers.Hangar(),
    carriers.LaunchTube(),
    explosives.MineLayer(),
    explosives.MineSweeper(),
    explosives.SuicideCharge(),
    fields.AreaEcm(),
    fields.AreaScreen(),
    fields.CloakDevice(),
    fields.CloakField(),
    fields.Decoy(),
    fields.Ecm(),
    fields.Holofield(),
    fields.Reflex(),
    fields.Sensors(),
    fields.StealthField(),
    hulls.Flaw(),
    hulls.RegenerativeArmour(),
    hulls.StealthHull(),
    hulls.Streamlining(),
    hulls.Turret(),
    troops.BoardingMagazine(),
    troops.BoardingTorpedo(),
    troops.Marines(),
    troops.Transporter(),
)

KINDS = {
    kind.id: kind for kind in (*FITTABLE, *equipment.CORE_SYSTEMS, equipment.MainDrive(), equipment.Other())
}
WEAPONS = {kind.id: kind for kind in FITTABLE if isinstance(kind, Weapon)}
ORDNANCE = {kind.id: kind for kind in FITTABLE if isinstance(kind, Ordnance)}
SPINAL = {weapon.id: weapon for weapon in WEAPONS.values() if weapon.spinal}
VARIETIES = sorted({variety for kind in FITTABLE for variety in kind.varieties})


def kind_of(mount: Mount) -> Kind:
    return KINDS[mount.kind]


def settable(ship: Ship) -> list[System]:
    return [system for system in ship.systems if kind_of(system).choices(system)]
