"""Phase 7: point defence, allocated by each ship's standing orders before any die is rolled."""

from collections import defaultdict
from dataclasses import dataclass, field

from bot.engine.dice import Dice
from bot.engine.events import Seat
from bot.engine.files import MOST_SHIPS
from bot.games.fullthrust.model.attacks import Blow, Hit, Menace, Threat, Turn
from bot.games.fullthrust.model.facts import Defended, Landed, Scrambled
from bot.games.fullthrust.model.ranges import in_range
from bot.games.fullthrust.model.units import Group, Ship, System
from bot.games.fullthrust.rules import gunboats, gunnery, hits, protection, wings
from bot.games.fullthrust.rules.hits import Scores
from bot.games.fullthrust.rules.registry import KINDS, kind_of
from bot.games.fullthrust.rules.systems.equipment import ON_A_SIX

SHOT_LIKELY_WITHIN = 24  # with an enemy ship this near, a weapon's own shot is worth more than a poor chance
LIKELY_SALVO = 4
GUNBOATS = ("gunboats", "heavy gunboats")
HARD_TO_HIT = (*GUNBOATS, "bolt", "missile", "heavy missile")


@dataclass
class _Engagement:
    threat: Threat
    unmet: float  # kills still wanted
    guns: list[tuple[Ship, System, Scores]] = field(default_factory=list)


def _threatens(threat: Threat, side: Seat) -> bool:
    return any(victim.side == side for victim in threat.victims)


def can_defend(ship: Ship) -> bool:
    if ship.cloak or protection.is_reflecting(ship):
        return False
    return ship.in_command and ship.stance in ("", "ftl") and ship.orders.standing.defence != "off"


def _wanted(turn: Turn, ship: Ship, gun: System, engagement: _Engagement) -> bool:
    """A PDS always fires. One-shot weapons, and those that give up their shot, only when needed."""
    dual = kind_of(gun).dual_purpose
    if not dual and not gun.rounds:
        return True
    if engagement.unmet <= 0:
        return False
    if ship.orders.standing.defence == "full":
        return True
    if not _threatens(engagement.threat, ship.side):
        return False
    if dual and engagement.threat.menace in HARD_TO_HIT:
        return all(ship.at.range_to(foe.at) > SHOT_LIKELY_WITHIN for foe in turn.battle.each_enemy(ship.side))
    return True


def _bears(ship: Ship, gun: System, threat: Threat) -> bool:
    """Most point defence covers all round. In Continuum a pulser keeps to its arcs, and a K-gun is blind aft."""
    if threat.menace in GUNBOATS and ship.at.range_to(threat.source.at) > kind_of(gun).covers_within(ship):
        return False
    confined = kind_of(gun).defends_in_arcs or (gun.continuum and gun.kind == "pulser")
    if not confined and not (gun.continuum and gun.kind == "k-gun"):
        return True
    off_bow = ship.off_bow(threat.source.at)
    return gunnery.in_arc(ship, gun, off_bow) if confined else not gunnery.is_astern(off_bow)


def _dice(ship: Ship, gun: System, threat: Threat) -> int:
    """What attacks the ship itself comes close."""
    close = any(victim is ship for victim in threat.victims) and threat.menace not in GUNBOATS
    return kind_of(gun).defence_dice(ship, gun, 0 if close else ship.at.range_to(threat.source.at))


def _assign(turn: Turn, ship: Ship, gun: System, engagements: list[_Engagement]) -> None:
    for engagement in sorted(engagements, key=lambda e: (not _threatens(e.threat, ship.side), -e.unmet)):
        menace = engagement.threat.menace
        scores = kind_of(gun).defence(gun, menace) if menace else None
        if scores and _bears(ship, gun, engagement.threat) and _wanted(turn, ship, gun, engagement):
            engagement.guns.append((ship, gun, scores))
            engagement.unmet -= _dice(ship, gun, engagement.threat) * sum(scores) / 6
            gun.used = True
            gun.spent += gun.rounds > 0
            return


def _free_guns(ship: Ship) -> list[System]:
    unused = (s for s in ship.systems if kind_of(s).kills_by_face and not (s.out or s.used or s.empty))
    guns = [gun for gun in unused if kind_of(gun).defence(gun, "salvo")]
    return sorted(guns, key=lambda gun: (kind_of(gun).dual_purpose, gun.rounds))


def area_controls(turn: Turn, ship: Ship) -> list[System]:
    """In Continuum they are off while fighters launch or land."""
    controls = [] if ship.stance else ship.working("adfc")
    for fact in turn.log.facts if controls and turn.battle.options.continuum else ():
        if (isinstance(fact, Scrambled) and fact.carrier is ship) or (
            isinstance(fact, Landed) and fact.group.carrier == ship.id
        ):
            return []
    return controls


def _cover(turn: Turn, ship: Ship, against: dict[int, list[_Engagement]], passing: list[_Engagement]) -> None:
    """Each ADFC lets the PDS cover one friend within 6 mu, and an advanced one any number. A scattergun needs none."""
    controls = sum(MOST_SHIPS if adfc.traits else 1 for adfc in area_controls(turn, ship))
    if not controls and not any(kind_of(system).covers_friends for system in ship.systems):
        return
    free = ((gun, kind_of(gun)) for gun in _free_guns(ship))
    guns = [gun for gun, kind in free if kind.covers_friends or (controls and kind.defence(gun, "bolt"))]
    if not guns:
        return
    reach = max(kind_of(gun).covers_within(ship) for gun in guns)
    near = in_range(ship.at, reach, turn.battle.fleet(ship.side))
    friends = [friend for friend in near if friend.id in against and friend is not ship]
    friends.sort(key=lambda friend: (friend.id != ship.orders.standing.cover, -friend.points))
    for gun in guns:
        # A scattergun's stray shot does a point, which must not be a friend's last.
        sturdy = [friend for friend in friends if friend.hull_left + sum(friend.armour) > 1]
        covered = sturdy if kind_of(gun).covers_friends else friends[:controls]
        covered = [f for f in covered if ship.at.range_to(f.at) <= kind_of(gun).covers_within(ship)]
        _assign(turn, ship, gun, [e for friend in covered for e in against[friend.id]] + passing)


def point_defence(turn: Turn, threats: list[Threat], engaged: set[int]) -> None:
    """`engaged` are the fighter groups that are busy elsewhere."""
    engagements = [
        _Engagement(threat, LIKELY_SALVO if threat.menace == "salvo" else threat.source.strength)
        for threat in threats
        if threat.menace
    ]
    against: dict[int, list[_Engagement]] = defaultdict(list)  # by ship
    passing: dict[int, list[_Engagement]] = defaultdict(list)
    for engagement in engagements:
        threat = engagement.threat
        for victim in threat.victims:
            against[victim.id].append(engagement)
        for ship in threat.bystanders:
            if ship.side != threat.source.side or _threatens(threat, ship.side):
                passing[ship.id].append(engagement)
    defenders = [ship for ship in turn.battle.ships if engagements and can_defend(ship)]
    for ship in defenders:
        for gun in _free_guns(ship) if ship.id in against else ():
            _assign(turn, ship, gun, against[ship.id])
    for ship in defenders:
        _cover(turn, ship, against, passing[ship.id])
    for engagement in engagements:
        for ship, gun, scores in engagement.guns:
            _shoot(turn, engagement.threat, ship, gun, scores)
    _by_groups(turn, threats, engaged)


def _by_groups(turn: Turn, threats: list[Threat], engaged: set[int]) -> None:
    in_the_open = [threat for threat in threats if threat.interceptors]
    for group in turn.battle.flying():
        if group.id in engaged or not group.endurance:
            continue
        if group.is_gunboats:
            _screen(turn, group, threats)
        else:
            _intercept(turn, group, in_the_open)


def roll_kills(
    gun: System, menace: Menace | None, scores: Scores, dice: Dice, count: int = 1
) -> tuple[list[int], int]:
    """One gun's faces, and what they shoot down."""
    faces = dice.roll(count, "point defence")
    scattered = kind_of(gun).covers_friends and menace in GUNBOATS
    if scattered or (kind_of(gun).rerolls_kills and menace not in HARD_TO_HIT):
        faces += hits.rerolls(faces, dice, "point defence")
    return faces, hits.score(faces, scores)


def _shoot(turn: Turn, threat: Threat, ship: Ship, gun: System, scores: Scores) -> None:
    kind = kind_of(gun)
    faces, kills = roll_kills(gun, threat.menace, scores, turn.dice, _dice(ship, gun, threat))
    threat.kills.append((ship.at, kills))
    turn.note(Defended(ship, gun, threat.source, faces, kills))
    friends = [victim for victim in threat.victims if victim.side == ship.side]
    if kind.covers_friends and faces == [1] and friends and all(friend is not ship for friend in friends):
        turn.strike(ship, "stray fire", friends[0], Hit({"rolled": faces}, [Blow(1, "normal")]))


def _intercept(turn: Turn, group: Group, threats: list[Threat]) -> None:
    """Fighters near an enemy's plasma bolt each weaken it on a 6."""
    hostile = (threat for threat in threats if threat.source.side != group.side)
    near = [threat for threat in hostile if any(each is group for each in threat.interceptors)]
    if threat := max(near, key=lambda threat: _threatens(threat, group.side), default=None):
        group.endurance -= 1
        faces = turn.dice.roll(wings.dice_of(group), "fighters against a plasma bolt")
        kills = hits.score(faces, hits.minus_one(ON_A_SIX) if group.flies_as("turkey") else ON_A_SIX)
        threat.kills.append((group.at, kills))
        turn.note(Defended(group, None, threat.source, faces, kills))


def _screen(turn: Turn, group: Group, threats: list[Threat]) -> None:
    """Gunboats with an ADFC cover a friend against the strongest attack that they can reach."""
    gun = System(kind="pds", continuum=True)
    for threat in sorted(threats, key=lambda threat: threat.killed - threat.source.strength):
        friends = (ship for ship in threat.victims if ship.side == group.side != threat.source.side)
        count = max((gunboats.cover_dice(group, friend) for friend in friends), default=0)
        if count and threat.menace and (scores := KINDS[gun.kind].defence(gun, threat.menace)):
            faces, kills = roll_kills(gun, threat.menace, scores, turn.dice, count)
            threat.kills.append((group.at, kills))
            turn.note(Defended(group, gun, threat.source, faces, kills))
            return
