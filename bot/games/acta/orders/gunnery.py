"""What each ship will fire at: its orders, or the suggested fire."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from bot.engine.events import Seat
from bot.games.acta.model.orders import Shot
from bot.games.acta.model.state import Battle, Ship
from bot.games.acta.rules import aiming
from bot.games.acta.rules.damage import TO_HIT


def mean_hits(battle: Battle, ship: Ship, shot: Shot) -> float:
    return aiming.aim(battle, ship, shot.weapon, battle.ship(shot.target), shot.dice).mean_hits


def full_shot(ship: Ship, index: int, target: Ship) -> Shot:
    return Shot(index, target.number, aiming.dice_left(ship, index))


def best_systems(battle: Battle, ship: Ship, shots: Iterable[Shot]) -> tuple[Shot, ...]:
    """As many of these whole-system shots as the ship may fire."""
    best = sorted(shots, key=lambda shot: -mean_hits(battle, ship, shot))
    return tuple(sorted(best[: aiming.most_systems(ship)]))


class _Gunner:
    """Shares out one side's fire, remembering what each target has coming."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.coming: defaultdict[int, float] = defaultdict(float)
        self.drone_ships: Counter[int] = Counter()

    def note(self, ship: Ship, shots: tuple[Shot, ...]) -> None:
        for shot in shots:
            self.coming[shot.target] += mean_hits(self.battle, ship, shot)
        self.drone_ships.update({shot.target for shot in shots if ship.mounts[shot.weapon].type == "drone"})

    def _worth(self, ship: Ship, shot: Shot, extra: float) -> float:
        """A raider strips the nearest freighters' shields, then spares them; all else goes for warships."""
        battle, target = self.battle, self.battle.ship(shot.target)
        weapon = aiming.weapon_of(battle, ship.mounts[shot.weapon])
        aim = aiming.aim(battle, ship, shot.weapon, target, shot.dice)
        if weapon.reload and (aim.needs or 0) > TO_HIT and battle.turn < battle.options.turns:
            return 0  # too long a shot to spend a turn's reloading on
        worth = aim.mean_hits
        if weapon.family == "drone":
            if self.drone_ships[target.number] + len(target.now.droned_by) >= aiming.MOST_DRONE_SHIPS:
                return 0
            worth *= 0.05 if target.trait("anti-drone") else 1
        if not target.civilian:
            return worth
        if ship.holder == battle.convoy:
            return worth / 4
        if not target.shields or self.coming[target.number] + extra >= 1.5 * target.shields + 2:
            return 0
        return worth * (1 + 2 / (1 + ship.at.range_to(target.at)) + bool(extra))

    def suggest(self, ship: Ship) -> tuple[Shot, ...]:
        shots: list[Shot] = []
        mine: defaultdict[int, float] = defaultdict(float)
        for index in range(len(ship.mounts)):
            choices = [full_shot(ship, index, target) for target in aiming.targets(self.battle, ship, index)]
            worths = {shot: self._worth(ship, shot, mine[shot.target]) for shot in choices}
            if any(worths.values()):
                shots.append(max(worths, key=worths.__getitem__))
                mine[shots[-1].target] += mean_hits(self.battle, ship, shots[-1])
        return best_systems(self.battle, ship, shots)


def declared(battle: Battle, side: Seat | None) -> dict[int, tuple[Shot, ...]]:
    """The shots of each of a side's ships that has yet to attack, in firing order."""
    ships = sorted(
        (ship for ship in battle.in_play() if ship.holder == side and not ship.now.attacked),
        key=lambda ship: (-battle.orders_of(ship).priority, ship.civilian),
    )
    gunner, shots = _Gunner(battle), {}
    for ship in sorted(ships, key=lambda ship: battle.orders_of(ship).shots is None):
        shots[ship.number] = (
            gunner.suggest(ship) if battle.orders_of(ship).shots is None else ordered(battle, ship)
        )
        gunner.note(ship, shots[ship.number])
    return {ship.number: shots[ship.number] for ship in ships}


def ordered(battle: Battle, ship: Ship) -> tuple[Shot, ...]:
    """A suicide shuttle goes with its special action, which a critical can end."""
    return tuple(shot for shot in battle.orders_of(ship).shots or () if shot.weapon < len(ship.mounts))
