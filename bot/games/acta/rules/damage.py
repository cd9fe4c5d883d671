"""What hits do: shields, the attack table, criticals, crippling and explosions."""

import math

from bot.engine.dice import Dice
from bot.engine.plane import Point, off_bow
from bot.games.acta.model.design import Trait
from bot.games.acta.model.facts import Damage
from bot.games.acta.model.house import Effect, Location, Weapon
from bot.games.acta.model.state import Battle, Debris
from bot.games.acta.model.units import Loss, Ship
from bot.games.acta.rules.condition import crew_check, most_shields, rolled, stealth
from bot.games.acta.rules.specials import let_go

TO_HIT = 4
SKIPS_SHIELDS = 6
BULKHEAD, CRITICAL = 1, 6  # on the attack table; what lies between is a solid hit
LOCATION_TABLE: tuple[Location, ...] = ("impulse", "impulse", "dilithium", "weapons", "crew", "shields")
TOP_LEVEL = 6
BLAST_DOORS = 5
CRIPPLED_LOSES_TRAIT = 4
BLAST_RANGE = 4

_BLAST = Weapon(family="heavy", range=BLAST_RANGE)
_ASTEROIDS = Weapon(family="heavy", range=0, accurate=2, multihit="D6")


def hit_number(modifier: int) -> int:
    """A natural 1 always misses, and a natural 6 always hits (ruling)."""
    return max(2, min(6, TO_HIT - modifier))


def roll_to_hit(count: int, needs: int, dice: Dice) -> tuple[int, int]:
    """The hits that meet the shields, and those that skip them."""
    faces = dice.roll(count, f"to hit on {needs}+")
    return sum(needs <= face < SKIPS_SHIELDS for face in faces), faces.count(SKIPS_SHIELDS)


def take_hits(
    battle: Battle, damage: Damage, weapon: Weapon, hits: tuple[int, int], source: Point | None, dice: Dice
) -> None:
    """One weapon system's hits, after Multihit: those that meet the shields, and those that skip them."""
    ship, (meeting, skipping) = damage.ship, hits
    if save := stealth(battle, ship):
        meeting, skipping = (sum(face < save for face in dice.roll(n, f"Stealth {save}+")) for n in hits)
    ahead = source and abs(off_bow(ship.at.bearing_to(source), ship.heading)) <= 45
    if ahead and ship.shielding and ship.trait("front shields"):  # they halve what comes through the F arc
        meeting = math.ceil(meeting / 2)
    absorbed = min(meeting, ship.shielding)
    ship.shields -= absorbed
    damage.shields += absorbed
    faces = dice.roll(meeting - absorbed + skipping, "attack table +1" if weapon.precise else "attack table")
    results = [face + weapon.precise for face in faces]
    lose_hull(damage, sum(result > BULKHEAD for result in results), dice)
    if ship.hull > 0:
        criticals = sum(result >= CRITICAL for result in results)
        random_criticals(battle, damage, criticals, dice, weapon.devastating)
    settle(battle, damage, dice)


def lose_hull(damage: Damage, points: int, dice: Dice) -> None:
    ship = damage.ship
    if ship.now.action == "blast doors":
        points = sum(face < BLAST_DOORS for face in dice.roll(points, f"blast doors {BLAST_DOORS}+"))
    whole = not ship.crippled
    ship.hull -= points
    damage.hull += points
    if whole and ship.crippled and ship.hull > 0:
        damage.crippled = True
        traits = _losable_traits(ship)
        faces = dice.roll(len(traits), f"crippled: each trait is lost on {CRIPPLED_LOSES_TRAIT}+")
        lost = [trait for trait, face in zip(traits, faces, strict=True) if face >= CRIPPLED_LOSES_TRAIT]
        ship.losses += [Loss(trait, "crippled") for trait in lost]
        damage.lost += lost


def random_criticals(battle: Battle, damage: Damage, count: int, dice: Dice, devastating: int = 0) -> None:
    for face in dice.roll(count, "critical location"):
        worsen(battle, damage, LOCATION_TABLE[face - 1], 1 + devastating, dice)


def worsen(battle: Battle, damage: Damage, location: Location, levels: int, dice: Dice) -> None:
    """Raise a track, suffering each level on the way. At the top, only the extra damage comes again."""
    ship = damage.ship
    before = ship.criticals.get(location, 0)
    for level in range(before + 1, min(TOP_LEVEL, before + levels) + 1) or [TOP_LEVEL]:
        ship.criticals[location] = damage.criticals[location] = level
        if level > before:
            _suffer(damage, battle.house.criticals[location][level - 1], location, level, dice)
        extra = rolled(battle.house.extra_damage[level - 1], 1, f"extra damage at level {level}", dice)
        lose_hull(damage, extra, dice)
    if location == "shields":
        ship.shields = min(ship.shields, most_shields(battle, ship))


def mend(ship: Ship, location: Location, levels: int) -> None:
    level = max(0, ship.criticals.pop(location, 0) - levels)
    if level:
        ship.criticals[location] = level
    ship.losses = [loss for loss in ship.losses if loss.cause != location or loss.level <= level]


def _losable_traits(ship: Ship) -> list[Trait]:
    kept = ("slow", "immobile", "front shields")
    return [trait for trait in ship.design.traits if trait not in kept and not ship.has_lost(trait)]


def _suffer(damage: Damage, effect: Effect, location: Location, level: int, dice: Dice) -> None:
    ship = damage.ship
    damage.exploded |= effect.explodes
    if effect.bars == "actions":
        ship.now.action = ship.now.drain = None
    if effect.loses == "marine" and ship.marines:
        ship.marines -= 1
        damage.marines += 1
    choices: list[Trait | int] = []
    if effect.loses == "trait":
        choices += _losable_traits(ship)
    elif effect.loses == "weapon":
        choices += [index for index in range(len(ship.design.weapons)) if not ship.has_lost(index)]
    if choices:
        face = dice.roll(1, f"which {effect.loses} is lost", len(choices))[0] if len(choices) > 1 else 1
        ship.losses.append(Loss(choices[face - 1], location, level))
        damage.lost.append(choices[face - 1])


def settle(battle: Battle, damage: Damage, dice: Dice) -> None:
    """A ship at 0 Damage is destroyed, and may explode."""
    ship, blast = damage.ship, battle.house.blast
    if not ship.on_table or (ship.hull > 0 and not damage.exploded):
        return
    excess = -ship.hull
    if not damage.exploded:
        purpose = f"explodes on {blast.explodes_on}+ (D6 + {excess} excess damage)"
        damage.exploded = dice.d6(purpose) + excess >= blast.explodes_on
    ship.status, ship.hull, damage.destroyed = "destroyed", 0, True
    let_go(battle, ship)
    for other in battle.ships if damage.exploded else ():
        if other.on_table and ship.range_to(other) <= BLAST_RANGE:
            damage.blast.append(Damage(other))
            hits = roll_to_hit(min(blast.most_dice, ship.design.damage // 2), TO_HIT, dice)
            take_hits(battle, damage.blast[-1], _BLAST, hits, ship.at, dice)


def brave_asteroids(battle: Battle, ship: Ship, piece: Debris, dice: Dice) -> Damage | None:
    """A failed check against the field's density brings an Attack Die for each inch of speed."""
    if crew_check(battle, ship, piece.density, "asteroids", dice):
        return None
    hits = roll_to_hit(math.ceil(ship.now.inches), hit_number(_ASTEROIDS.accurate), dice)
    meeting, skipping = (rolled(_ASTEROIDS.multihit, each, "Multihit", dice) for each in hits)
    damage = Damage(ship)
    take_hits(battle, damage, _ASTEROIDS, (meeting, skipping), None, dice)
    return damage
