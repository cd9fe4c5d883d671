"""The End Phase, in its order: damage control, compulsory movement, escalation."""

from bot.engine.dice import Dice
from bot.games.acta.model.facts import Damage
from bot.games.acta.model.house import LOCATIONS, Location
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.rules.condition import barred, crew_check, crew_roll, most_shields, track_effects
from bot.games.acta.rules.damage import TOP_LEVEL, mend, settle, worsen
from bot.games.acta.rules.specials import let_go

REPAIRS_OVER = 8
ALL_HANDS_BONUS = 2
CRITICAL_TEST = 9
ESCALATES_ON = 4


def escalating(battle: Battle, ship: Ship, location: Location) -> bool:
    return any(effect.escalates for effect in track_effects(battle, ship, location))


def worsening(battle: Battle, ship: Ship) -> bool:
    return any(escalating(battle, ship, location) for location in ship.criticals)


def repair_order(battle: Battle, ship: Ship) -> list[Location]:
    """The tracks that can be repaired: the player's choice, then any that escalate, then the highest."""
    chosen = ship.orders.repair
    return sorted(
        (location for location in LOCATIONS if 0 < ship.criticals.get(location, 0) < TOP_LEVEL),
        key=lambda at: (at != chosen, not escalating(battle, ship, at), -ship.criticals[at]),
    )


def damage_control(battle: Battle, ship: Ship, dice: Dice) -> list[Location]:
    """One track falls by 1 for each point over 8. Returns those that fell."""
    if barred(battle, ship, "repairs"):
        return []
    all_hands = ship.now.action == "all hands"
    bonus = ALL_HANDS_BONUS if all_hands else 0
    repaired = []
    for location in repair_order(battle, ship)[: None if all_hands else 1]:
        purpose = f"{location.title()} repair{f' +{bonus}' if bonus else ''}, over {REPAIRS_OVER}"
        if (levels := crew_roll(battle, ship, purpose, dice) + bonus - REPAIRS_OVER) > 0:
            mend(ship, location, levels)
            repaired.append(location)
    return repaired


def stand_down(battle: Battle, ship: Ship) -> None:
    """Lowered shields return, a boost above the maximum goes, and reloading is finished."""
    ship.now.shields_lowered = False
    ship.shields = min(ship.shields, most_shields(battle, ship))
    if ship.now.action == "reload":
        ship.unloaded = [index for index in ship.unloaded if index in ship.now.dice_fired]


def withdraw(battle: Battle, ship: Ship) -> None:
    ship.status = "left"
    let_go(battle, ship)


def escalate(battle: Battle, ship: Ship, dice: Dice) -> Damage:
    damage = Damage(ship)
    tested = [at for at in LOCATIONS if any(effect.tested for effect in track_effects(battle, ship, at))]
    for location in tested:
        if not crew_check(battle, ship, CRITICAL_TEST, f"{location.title()} test", dice):
            worsen(battle, damage, "dilithium", 1, dice)
    for location in [at for at in LOCATIONS if escalating(battle, ship, at)]:
        if dice.d6(f"{location.title()} escalates on {ESCALATES_ON}+") >= ESCALATES_ON:
            worsen(battle, damage, location, 1, dice)
    settle(battle, damage, dice)
    return damage
