"""Hit-and-run raids (D7.8), and the guards against them (D7.83)."""

from typing import Literal

from bot.engine.orders.forecast import by_chance
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.equipment.troops import Raider, Squad
from bot.games.starfleet.model.facts import ByChance
from bot.games.starfleet.model.state import Play
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.equipment.uim import has_derfacs, uims
from bot.games.starfleet.rules.ships import complement, systems
from bot.games.starfleet.rules.weapons.disruptors import DERFACS, UIM

Quality = Literal["normal", "commando", "outstanding", "poor"]
Outcome = Literal["success", "both", "lost", "returns", "go on"]

_LETTERS: dict[str, Outcome] = {"S": "success", "B": "both", "L": "lost", "R": "returns", "G": "go on"}


def _chart(rows: dict[Quality, str]) -> dict[Quality, tuple[Outcome, ...]]:
    return {quality: tuple(_LETTERS[letter] for letter in row) for quality, row in rows.items()}


# For a die of 1 to 6.
RAID = _chart({"normal": "SBLLLR", "commando": "SBBLRR", "outstanding": "SSBLRR", "poor": "BLLLRR"})
GUARDED = _chart({"normal": "LLLRRG", "commando": "LLRGGG", "outstanding": "LLRRGG", "poor": "LLLLRG"})
GAP = 8  # impulses between raids on one box
GUARD_DIES = 3  # or less, when its box is destroyed
IMMUNE = ("damage_control", "excess", "armour")


class Raided(ByChance):
    ship: Ship
    target: Ship
    system: str
    who: Raider
    guard_die: int | None
    die: int | None  # None if the guard stopped it
    outcome: Outcome
    crippled: bool  # by this


class GuardRoll(ByChance):
    ship: Ship
    system: str
    die: int


def quality(ship: Ship, who: Raider) -> Quality:
    """A Prime Team raids as outstanding (house rule)."""
    return "outstanding" if who == "Prime Team" else "commando" if who == "commando" else ship.crew


def _fresh(ship: Ship) -> Squad:
    """Those that are neither on guard nor back from a raid this turn."""
    return complement.free_parties(ship).minus(ship.troops.back_from_raids)


def fresh_parties(ship: Ship, who: Raider) -> int:
    fresh = _fresh(ship)
    return {"marines": fresh.marines, "commando": fresh.commandos, "Prime Team": int(fresh.team > 0)}[who]


def party(ship: Ship, who: Raider) -> Squad:
    """One of them, if the ship has a fresh one."""
    fresh = _fresh(ship)
    if who == "Prime Team":
        return Squad(team=fresh.team)
    return Squad(commandos=min(1, fresh.commandos)) if who == "commando" else Squad(min(1, fresh.marines))


def boxes_of(ship: Ship, system: str) -> int:
    if system in (UIM, DERFACS):
        return uims(ship) if system == UIM else not ship.troops.derfacs_wrecked
    mount = ship.mount(system)
    return systems.intact(mount) if mount else ship.left(system)


def check_target(ship: Ship, system: str, year: int) -> None:
    name = systems.system_name(ship, system)
    if system == "armour" and ship.design.is_asteroid:
        raise Illegal("No raid can harm an asteroid ship's armour (RJD1.1B4). Name a weapon or a system.")
    if system in IMMUNE:
        raise Illegal(f"No raid can harm {name} (D7.8). Name a weapon or another system.")
    if not boxes_of(ship, system) or (system == DERFACS and not has_derfacs(ship, year)):
        raise Illegal(f"{ship.shown} has no {name} left. Its sheet shows what it has.")


def is_open_to_raid(ship: Ship, system: str, clock: int) -> bool:
    recent = sum(name == system and clock - then < GAP for name, then in ship.troops.raided)
    return recent < boxes_of(ship, system)


def raid(play: Play, ship: Ship, target: Ship, system: str, who: Raider) -> None:
    battle, troops, sent = play.battle, target.troops, party(ship, who)
    column, purpose = quality(ship, who), f"raid on {target.name}"
    guard_die = play.dice.d6(f"guard of {target.name}") if system in troops.guards else None
    outcome, die = GUARDED[column][guard_die - 1] if guard_die else "go on", None
    if outcome == "go on":
        die = play.dice.d6(purpose)
        outcome = RAID[column][die - 1]
    was_crippled, destroyed = systems.crippled(target), outcome in ("success", "both")
    if destroyed:
        _wreck(target, system, battle.clock)
    else:
        troops.raided = (
            *(each for each in troops.raided if battle.clock - each[1] < GAP),
            (system, battle.clock),
        )
    if outcome in ("both", "lost"):
        complement.take_away(ship, sent)
    else:
        ship.troops.back_from_raids = ship.troops.back_from_raids.plus(sent)
    newly = systems.crippled(target) and not was_crippled
    play.note(fact := Raided(ship, target, system, who, guard_die, die, outcome, newly))
    if destroyed:
        play.alarm(target.side, "internals", fact)
        check_guards(play, target)


def _wreck(ship: Ship, system: str, clock: int) -> None:
    ship.hurt = True
    if mount := ship.mount(system):
        systems.lose_weapon(ship, mount, clock)
    elif system == UIM:
        ship.gear.uims_lost += 1
    elif system == DERFACS:
        ship.troops.derfacs_wrecked = True
    else:
        systems.lose_box(ship, system)


def check_guards(play: Play, ship: Ship) -> None:
    """A guard whose post is gone dies with it, or goes back to the others."""
    for system in [post for post in ship.troops.guards if not boxes_of(ship, post)]:
        ship.troops.guards = tuple(post for post in ship.troops.guards if post != system)
        with by_chance():
            play.note(roll := GuardRoll(ship, system, play.dice.d6(f"guard of {ship.name}")))
            if roll.die <= GUARD_DIES:
                complement.take_away(ship, Squad(1))
