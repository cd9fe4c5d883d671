"""Hangars, racks and tubes: which groups launch, land and scramble."""

from collections.abc import Iterator

from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.facts import Landed, Scramble
from bot.games.fullthrust.model.orders import Mission
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship, System
from bot.games.fullthrust.rules import gunboats, protection
from bot.games.fullthrust.rules.damage import Wound
from bot.games.fullthrust.rules.systems import troops
from bot.games.fullthrust.rules.systems.carriers import GunboatRack, Gunboats, Hangar, LaunchTube
from bot.games.fullthrust.rules.wings import full_endurance, full_strength

LAUNCHES_WITHIN = 48  # of an enemy ship, unless ordered
CARRIER_HANGARS = 3  # with this many, a ship launches two groups a turn
SCRAMBLED = {4: 1, 5: 1, 6: 2}  # groups, by face
IN_TIME_ON = 5


def berths(ship: Ship) -> Iterator[tuple[System, System]]:
    """Where each group is kept, and the system that says what it is. FTL gunboats need no rack."""
    racks = iter(ship.fitted(GunboatRack.id))
    yield from ((hangar, hangar) for hangar in ship.fitted(Hangar.id) if "empty" not in hangar.traits)
    for squadron in ship.fitted(Gunboats.id):
        yield squadron if "ftl" in squadron.traits else next(racks, squadron), squadron


def mount_of(battle: Battle, group: Group) -> System | None:
    carrier = battle.ship(group.carrier)
    return (
        next((mount for berth, mount in berths(carrier) if berth.slot == group.hangar), None)
        if carrier
        else None
    )


def size_of(battle: Battle, group: Group) -> int:
    mount = mount_of(battle, group)
    return full_strength(mount) if mount else group.strength


def travels_itself(battle: Battle, group: Group) -> bool:
    """It came by its own FTL drive, so it is beside its carrier: gunboats always, and fighters in turn 1."""
    return "ftl" in group.traits and (group.is_gunboats or battle.turn <= 1)


def needs_the_deck(battle: Battle, group: Group) -> bool:
    return not (group.is_gunboats or group.flies_as("rack") or travels_itself(battle, group))


def _able(battle: Battle, ship: Ship) -> list[Group]:
    aboard = (g for g in battle.aboard(ship) if not g.rearming and not g.grounded)
    manned = (g for g in aboard if not g.flies_as("assault") or troops.usual_party(ship))
    return [group for group in manned if not ship.systems[group.hangar].out]


def _wanted(battle: Battle, ship: Ship) -> list[Group]:
    """Left to themselves, groups launch once an enemy is near; assault shuttles, only with marines."""

    def goes_unordered(group: Group) -> bool:
        if group.mission.task != "auto":
            return group.mission.task not in ("stay", "return")
        manned = troops.marines_of(ship) or not group.flies_as("assault")
        return bool(manned) and any(
            ship.at.range_to(foe.at) <= LAUNCHES_WITHIN for foe in battle.each_enemy(ship.side)
        )

    groups = [group for group in _able(battle, ship) if ship.orders.launch or goes_unordered(group)]
    return sorted(groups, key=lambda group: group.mission.task in ("auto", "stay", "return"))


def _launch_rate(battle: Battle, ship: Ship, thrusting: bool) -> int:
    if ship.fitted(LaunchTube.id) or thrusting:
        return sum(not thrusting or "catapult" in tube.traits for tube in ship.working(LaunchTube.id))
    hangars = len(ship.fitted(Hangar.id))
    return hangars if battle.options.continuum else 2 if hangars >= CARRIER_HANGARS else 1


def ready_to_launch(battle: Battle, ship: Ship, *, thrusting: bool = False) -> list[Group]:
    if not (groups := _wanted(battle, ship)):
        return []
    deck = [group for group in groups if needs_the_deck(battle, group)]
    free = (
        g for g in groups if not needs_the_deck(battle, g) and (not thrusting or travels_itself(battle, g))
    )
    return [*deck[: _launch_rate(battle, ship, thrusting)], *free]


def launches_under_thrust(battle: Battle, ship: Ship) -> bool:
    own = battle.aboard(ship)
    return bool(_launch_rate(battle, ship, True)) or any(travels_itself(battle, group) for group in own)


def is_open(ship: Ship) -> bool:
    hidden = ship.cloak or ship.orders.cloak or protection.is_reflecting(ship)
    return ship.in_command and not ship.stance and not hidden


def is_steady(ship: Ship) -> bool:
    """A carrier uses no thrust while it recovers or scrambles."""
    return is_open(ship) and not ship.last_helm.thrust


def take_off(ship: Ship, group: Group) -> None:
    group.flying, group.at, group.heading = True, ship.at, ship.heading
    if group.mission.task in ("stay", "return"):
        group.mission = Mission()
    if group.flies_as("multirole"):
        group.role = group.loadout
    if group.flies_as("assault"):
        group.troops = tuple(troops.embark(ship, min(group.strength, troops.usual_party(ship))))
        group.torpedoes_spent = not group.troops


def can_land(battle: Battle, group: Group) -> bool:
    """A fighter rack takes nothing back, and FTL gunboats land only in a bay."""
    home = battle.ship(group.carrier)
    if not home or not home.on_table or home.side != group.side or home.unidentified:
        return False
    if home.systems[group.hangar].out:
        return False
    if group.is_gunboats and "ftl" in group.traits:
        return gunboats.can_rearm(home, group)
    return not group.flies_as("rack")


def has_room(battle: Battle, ship: Ship, group: Group, launched: int, landed: int) -> bool:
    """Each tube launches or lands one group. Without tubes, Continuum lands half of the hangars' in a turn."""
    if group.is_gunboats:
        return True
    if ship.fitted(LaunchTube.id):
        return launched + landed < len(ship.working(LaunchTube.id))
    return not battle.options.continuum or 2 * landed < len(ship.fitted(Hangar.id))


def recover(turn: Turn, ship: Ship, group: Group) -> None:
    """On a 1 it never flies again; on a 6, next turn; otherwise the turn after."""
    bayless = group.is_gunboats and not gunboats.can_rearm(ship, group)
    face = 0 if bayless else turn.dice.d6("rearming fighters")
    group.flying, group.torpedoes_spent, group.endurance = False, False, full_endurance(group.traits)
    group.grounded, group.rearming = face <= 1, 1 if face == 6 else 2
    for party in group.troops[: group.strength]:
        troops.take_in(ship, party)
    group.troops = group.fired = ()
    turn.note(Landed(group, face))


def scramble(turn: Turn, ship: Ship) -> list[Group]:
    """As fighters attack it. The answer is the groups that are out in time to fight them."""
    ready = [g for g in _able(turn.battle, ship) if not g.is_gunboats and not g.flies_as("assault")]
    if ship.fitted(LaunchTube.id) and not ship.working(LaunchTube.id):
        ready = [group for group in ready if group.flies_as("rack")]
    if not ready or not is_steady(ship):
        return []
    face = turn.dice.d6("a scramble")
    groups = ready[: SCRAMBLED.get(face, 0)]
    turn.note(Scramble(ship, face, groups))
    if face == 1:
        Wound(turn, ship).knock_out(ship.systems[ready[0].hangar])
    for group in groups:
        take_off(ship, group)
    return groups if face >= IN_TIME_ON else []
