"""What each ship will fire at: its orders, or else the suggested fire."""

import math
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice

from bot.engine.events import Seat
from bot.games.acta.model.orders import Shot
from bot.games.acta.model.state import Battle, in_order
from bot.games.acta.model.units import Ship
from bot.games.acta.play import defaults
from bot.games.acta.rules import aiming, boarding, movement, victory
from bot.games.acta.rules.damage import BLAST_RANGE, TO_HIT

_PRIORITY = 100  # times the worth of a shot at the target that its player named
_STRIPPING_MARGIN = 1.5  # mean hits for each shield: some miss, and a natural 6 skips them


def mean_hits(battle: Battle, ship: Ship, shot: Shot) -> float:
    return aiming.aim(battle, ship, shot.weapon, battle.ship(shot.target), shot.dice).mean_hits


def best_systems(battle: Battle, ship: Ship, shots: Iterable[Shot]) -> tuple[Shot, ...]:
    """The shots of as many weapon systems as the ship may fire, keeping the strongest."""
    shots = sorted(shots)
    if aiming.most_systems(ship) == len(ship.mounts):
        return tuple(shots)
    hits: defaultdict[int, float] = defaultdict(float)
    for shot in shots:
        hits[shot.weapon] += mean_hits(battle, ship, shot)
    best = sorted(hits, key=lambda index: -hits[index])[: aiming.most_systems(ship)]
    return tuple(shot for shot in shots if shot.weapon in best)


def all_at(battle: Battle, ship: Ship, weapons: Iterable[int], target: Ship) -> tuple[Shot, ...]:
    """Every die of those weapons, or of as many as the ship may fire."""
    return best_systems(battle, ship, (Shot(i, target.id, aiming.dice_left(ship, i)) for i in weapons))


def may_destroy(target: Ship, hits: float) -> bool:
    """Whether fire of so many mean hits would, with good dice. Some of it skips the shields."""
    lucky = round(1.5 * hits + 2, 6)  # the same shots, added in any order, give the same answer
    return hits > 0 and max(lucky - target.shielding, lucky / 3) >= target.hull


def in_blast(battle: Battle, target: Ship) -> list[Ship]:
    """The target's enemies that its explosion would catch."""
    return [ship for ship in battle.enemies(target) if ship.range_to(target) <= BLAST_RANGE]


def _wanted_whole(battle: Battle, target: Ship) -> bool:
    """A civilian that may yet be taken off as a prize; or a prize that may be retaken, or cannot get away."""
    boarders = (ship for ship in battle.enemies(target) if boarding.most_marines(ship))
    if target.side == battle.convoy:
        run = battle.turns_left * movement.top_speed(battle, target)
        near = battle.options.prize_warp or battle.margin(target.at) < run
        return battle.turns_left > 1 and near and any(boarders)
    near = any(ship.range_to(target) <= movement.top_speed(battle, ship) for ship in boarders)
    return victory.stranded(battle, target) or (near and not defaults.can_leave_in(battle, target, 1))


class _Gunner:
    """Shares out one side's fire, remembering what each target has coming."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.coming: defaultdict[int, float] = defaultdict(float)
        self.drone_ships: Counter[int] = Counter()
        self.spared = cache(lambda n: battle.ship(n).civilian and _wanted_whole(battle, battle.ship(n)))
        self.beside_friends = cache(lambda n: bool(in_blast(battle, battle.ship(n))))

    def note(self, ship: Ship, shots: tuple[Shot, ...]) -> None:
        for shot in shots:
            self.coming[shot.target] += mean_hits(self.battle, ship, shot)
        self.drone_ships.update({shot.target for shot in shots if ship.mounts[shot.weapon].type == "drone"})

    def _offer(self, ship: Ship, shot: Shot, own_hits: float) -> tuple[float, Shot]:
        """The worth of each die of a shot, and the shot with only the dice that are wanted.

        A ship that is wanted whole has only its shields stripped, and none is blown up beside a friend.
        """
        battle, target = self.battle, self.battle.ship(shot.target)
        weapon = aiming.weapon_of(battle, ship.mounts[shot.weapon])
        aim = aiming.aim(battle, ship, shot.weapon, target, shot.dice)
        worth = each = aim.mean_hits / shot.dice
        if weapon.reload and (aim.needs or 0) > TO_HIT and battle.turns_left:
            worth = 0  # too long a shot to spend a turn's reloading on
        if weapon.family == "drone":
            full = self.drone_ships[target.id] + len(target.now.droned_by) >= aiming.MOST_DRONE_SHIPS
            worth *= 0 if full else 0.05 if target.trait("anti-drone") else 1
        if not worth:
            return 0, shot
        dice, coming = shot.dice, self.coming[target.id] + own_hits
        if self.spared(target.id):
            wanted = _STRIPPING_MARGIN * target.shields - coming
            dice = dice if weapon.reload and wanted > 0 else min(dice, math.ceil(wanted / each))
            worth *= 1 + 2 / (1 + ship.range_to(target)) + bool(own_hits)
        elif target.civilian:
            worth /= 4
        if target.id == ship.orders.target:
            worth *= _PRIORITY
        if self.spared(target.id) or self.beside_friends(target.id):
            while dice > 0 and may_destroy(target, coming + dice * each):
                dice = 0 if weapon.reload else dice - 1
        return (worth, shot._replace(dice=dice)) if dice > 0 else (0, shot)

    def suggest(self, ship: Ship) -> tuple[Shot, ...]:
        """In a crowd, each weapon weighs only its named target and the nearest of each kind that it can hit."""
        shots: list[Shot] = []
        own_hits: defaultdict[int, float] = defaultdict(float)
        enemies = ship.by_range(self.battle.enemies(ship))
        named = [enemy for enemy in enemies if enemy.id == ship.orders.target]
        warships = [enemy for enemy in enemies if not enemy.civilian]
        civilians = [enemy for enemy in enemies if enemy.civilian and not self._stripped(enemy)]
        for index, mount in enumerate(ship.mounts):
            dice, reach = aiming.dice_left(ship, index), float(aiming.reach(self.battle, mount))
            near = (kind[: bisect(kind, reach, key=ship.range_to)] for kind in (named, warships, civilians))
            able = (aiming.targets(self.battle, ship, index, kind) for kind in near)
            targets = sorted({target.id for kind in able for target in islice(kind, defaults.HEEDED)})
            while dice and targets:
                offers = (self._offer(ship, Shot(index, n, dice), own_hits[n]) for n in targets)
                worth, shot = max(offers, key=lambda offer: offer[0])
                if not worth:
                    break
                shots.append(shot)
                own_hits[shot.target] += mean_hits(self.battle, ship, shot)
                targets.remove(shot.target)
                dice -= shot.dice
        return best_systems(self.battle, ship, shots)

    def _stripped(self, target: Ship) -> bool:
        """It is wanted whole, and has enough coming to take its shields down."""
        return self.coming[target.id] >= _STRIPPING_MARGIN * target.shields and self.spared(target.id)


def _shared_out(battle: Battle, side: Seat) -> Iterator[tuple[int, tuple[Shot, ...]]]:
    """Ordered fire comes first, so that the suggested fire can allow for it."""
    gunner = _Gunner(battle)
    ships = in_order(ship for ship in battle.on_table(side) if not ship.now.attacked)
    for ship in sorted(ships, key=lambda ship: ship.orders.shots is None):
        shots = gunner.suggest(ship) if ship.orders.shots is None else ordered(ship)
        gunner.note(ship, shots)
        yield ship.id, shots


def declared(battle: Battle, side: Seat) -> dict[int, tuple[Shot, ...]]:
    """The shots of each of a side's ships that has yet to attack."""
    return dict(_shared_out(battle, side))


def shots_of(battle: Battle, ship: Ship) -> tuple[Shot, ...]:
    if ship.orders.shots is not None:
        return ordered(ship)
    return next((shots for number, shots in _shared_out(battle, ship.side) if number == ship.id), ())


def ordered(ship: Ship) -> tuple[Shot, ...]:
    """A suicide shuttle goes with its special action, which a critical can end."""
    return tuple(shot for shot in ship.orders.shots or () if shot.weapon < len(ship.mounts))
