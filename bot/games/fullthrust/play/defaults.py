"""The fire that Ready alone gives: what a side has ordered, and the best allocation of the rest."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile
from operator import itemgetter

from bot.engine.events import Seat
from bot.games.fullthrust.model.attacks import Shot
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules import boarding, close_fire, gunnery, protection
from bot.games.fullthrust.rules.gunnery import Sights
from bot.games.fullthrust.rules.registry import WEAPONS

TARGETS_WEIGHED = 3  # for each weapon, besides the priorities
OVERKILL = 1.4  # once this share of what would destroy a ship is aimed at it, more is nearly wasted
PRIORITY = 1000
POINTS_A_BOX = 10  # a typical ship's, so that a worth of 1 is about one point of damage

Choice = tuple[float, Shot]
_by_worth = itemgetter(0)


def has_a_shot(battle: Battle, side: Seat) -> bool:
    """Whether the fire phase offers the side any choice. A Bobbler may choose a bobbled enemy."""
    enemies = battle.enemies(side)
    boats = [g for g in battle.flying() if g.is_gunboats and g.side not in battle.at_peace(side)]
    for ship in battle.fleet(side):
        if boarding.has_a_choice(battle, ship) or close_fire.can_hit_any(battle, ship, boats):
            return True
        sights = Sights(battle, ship, enemies)
        for system in gunnery.weapons_of(ship):
            committed = system.announced and WEAPONS[system.kind].aiming == "none"
            if not committed and any(sights.shots(system)):
                return True
    return False


class FirePlan:
    """Ship by ship, so that later ships do not waste fire on a target that earlier ones should finish."""

    def __init__(self, battle: Battle, side: Seat, before: Ship | None = None) -> None:
        """With `before`, it stops at that ship, so that different orders for it can be tried."""
        self._battle = battle
        self._enemies = [ship for ship in battle.enemies(side) if ship.exposed]
        self._spared = battle.at_peace(side)
        self._prizes = boarding.prizes(battle, side)
        # A priority is fired at through a truce, and though it is about to be captured.
        self._nameable = {ship.id: ship for ship in battle.exposed() if ship.side != side}
        self._aimed: Counter[int] = Counter()
        # A menu asks again for each priority that a ship could be given, which changes neither of these.
        self._nearest: dict[tuple[int, int], list[Shot]] = {}
        self._struck: dict[tuple[object, ...], dict[int, tuple[Ship, float]]] = {}
        self.shots: list[Shot] = []
        for ship in takewhile(lambda ship: ship is not before, battle.fleet(side)):
            for shot in self.choose(ship) if ship.in_command else ():
                self.shots.append(shot)
                if shot.target and not WEAPONS[shot.system.kind].harmless:
                    self._aimed[shot.target.id] += round(10 * gunnery.expected(shot, shot.target))

    def choose(self, ship: Ship) -> list[Shot]:
        """The shots of the next ship."""
        ordered = gunnery.legal_shots(self._battle, ship)
        held = {slot for slot, aim in ship.orders.aims.items() if not aim}
        engaged = close_fire.engaged_guns(self._battle, ship)
        settled = held | {shot.system.slot for shot in ordered} | {gun.slot for gun in engaged}
        free = [system for system in gunnery.weapons_of(ship) if system.slot not in settled]
        alone = any(WEAPONS[shot.system.kind].stance for shot in ordered) or protection.is_reflecting(ship)
        shots = ordered + ([] if alone else self._suggest(ship, free, ordered, bool(engaged)))
        return sorted(shots, key=lambda shot: shot.system.slot)

    def _suggest(self, ship: Ship, free: list[System], ordered: list[Shot], engaged: bool) -> list[Shot]:
        together, alone = [], []
        for system, choices in self._choices(ship, free):
            if WEAPONS[system.kind].stance:
                alone += choices
            elif choices:
                together.append(choices)
        chosen = _share_fire_controls(
            gunnery.fire_controls(ship) - engaged, _one_target_a_turret(together, ordered), ordered
        )
        best = max(alone, key=_by_worth, default=None)
        if best and not ordered and best[0] > sum(map(_by_worth, chosen)):
            return [best[1]]
        return [shot for _, shot in chosen]

    def _choices(self, ship: Ship, free: list[System]) -> Iterator[tuple[System, list[Choice]]]:
        """Each weapon's shots that are worth taking. Weapons that differ only in their slots are weighed once."""
        named = [self._nameable[n] for n in sorted(ship.orders.priorities or ()) if n in self._nameable]
        first, others = Sights(self._battle, ship, named), Sights(self._battle, ship, self._enemies)
        weighed: dict[tuple[object, ...], list[Choice]] = {}
        for system in free:
            if gunnery.unable(self._battle, ship, system):
                continue
            if (make := tuple((vars(system) | {"slot": 0}).values())) in weighed:
                yield system, [(worth, shot._replace(system=system)) for worth, shot in weighed[make]]
                continue
            if (ship.id, system.slot) not in self._nearest:
                self._nearest[ship.id, system.slot] = list(islice(others.shots(system), TARGETS_WEIGHED))
            shots = list(first.shots(system)) if named and WEAPONS[system.kind].aiming != "none" else []
            shots += [shot._replace(ship=ship, system=system) for shot in self._nearest[ship.id, system.slot]]
            weighed[make] = [(worth, shot) for shot in shots if (worth := self._worth(shot)) > 0]
            yield system, weighed[make]

    def struck(self, shot: Shot) -> dict[int, tuple[Ship, float]]:
        """By id, each ship that it attacks and the damage expected."""
        key = shot.ship.id, shot.system.slot, shot.target and shot.target.id, shot.point, shot.at_system
        if key not in self._struck:
            self._struck[key] = {
                ship.id: (ship, gunnery.expected(shot, ship)) for ship in gunnery.victims(shot)
            }
        return self._struck[key]

    def _worth(self, shot: Shot) -> float:
        weapon, priorities = WEAPONS[shot.system.kind], shot.ship.orders.priorities or ()
        struck = self.struck(shot).values()
        victims = [victim for victim, _ in struck]
        if any(u.side in self._spared and u.id not in priorities for u in (*victims, *gunnery.swept(shot))):
            return 0
        if not weapon.harmless and any(v.id in self._prizes and v.id not in priorities for v in victims):
            return 0
        if not weapon.advised(shot):
            return 0
        worth = 0.0 if victims else 1.0  # a template with only fighters or missiles in it
        for victim, damage in struck:
            health, boxes = victim.hull_left / victim.design.hull, victim.hull_left + sum(victim.armour)
            a_box = victim.points / (victim.design.hull + boxes) * 2 / POINTS_A_BOX
            wasted = self._aimed[victim.id] > 10 * OVERKILL * boxes
            weight = health if weapon.harmless else a_box / (10 if wasted else 1)
            if victim.id in priorities:
                weight *= PRIORITY ** (len(priorities) - priorities.index(victim.id))
            worth += weight * damage
        return worth


def _one_target_a_turret(weapons: list[list[Choice]], ordered: list[Shot]) -> list[list[Choice]]:
    """Each keeps to the target that one of its weapons has been given, or else to that of its best shot."""
    housed = sorted((each for choices in weapons for each in choices if each[1].system.turret), key=_by_worth)
    if not housed:
        return weapons
    targets = {
        s.system.turret: s.target for s in (*(shot for _, shot in housed), *ordered) if s.system.turret
    }
    kept = (
        [c for c in choices if c[1].target is targets.get(c[1].system.turret, c[1].target)]
        for choices in weapons
    )
    return list(filter(None, kept))


def _share_fire_controls(controls: int, weapons: list[list[Choice]], ordered: list[Shot]) -> list[Choice]:
    """Add the target that gains most, while there is a fire control for it."""

    def needs(shot: Shot) -> int | None:
        return shot.target.id if shot.target and gunnery.takes_fire_control(shot.system) else None

    def best(targets: set[int | None]) -> list[Choice]:
        usable = ([choice for choice in choices if needs(choice[1]) in targets] for choices in weapons)
        return [max(choices, key=_by_worth) for choices in usable if choices]

    targets = {None, *map(needs, ordered)}
    wanted = dict.fromkeys(needs(shot) for choices in weapons for _, shot in choices)
    others = [target for target in wanted if target not in targets]
    while others and len(targets) <= controls:
        added = max(others, key=lambda other: sum(map(_by_worth, best(targets | {other}))))
        targets.add(added)
        others.remove(added)
    return best(targets)
