"""One weapon system's attack, and the defensive fire that meets seeking weapons."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from bot.engine.dice import Dice
from bot.engine.events import Fact
from bot.games.acta.model.facts import Damage, Rolls
from bot.games.acta.model.house import Weapon
from bot.games.acta.model.orders import Shot
from bot.games.acta.model.state import Battle, Play
from bot.games.acta.model.units import Ship
from bot.games.acta.rules import aiming
from bot.games.acta.rules.condition import crew_roll, rolled
from bot.games.acta.rules.damage import hit_number, roll_to_hit, take_hits
from bot.games.acta.rules.movement import SPEED

Queued = Mapping[int, Sequence[Shot]]  # the attacks that each ship has declared and not yet made


class Aimed(Fact):
    """One weapon system fires. Nothing has been rolled yet."""

    ship: Ship
    weapon: int
    target: Ship
    aim: aiming.Aim


class Volley(Fact):
    aimed: Aimed
    weapon_name: str
    hits: int  # after defensive fire and Multihit
    stopped: Mapping[str, int]  # seekers, by what stopped them
    rolls: Rolls


class Attacked(Fact):
    """All of one ship's fire at another."""

    ship: Ship
    damage: Damage
    volleys: Sequence[Volley]


def attack(play: Play, ship: Ship, shot: Shot, damage: Damage, queued: Queued) -> Volley:
    name, weapon = ship.weapon_names()[shot.weapon], aiming.weapon_of(play.battle, ship.mounts[shot.weapon])
    aimed, hits, stopped = roll_hits(play, ship, shot, damage.ship, queued)
    take_hits(play.battle, damage, weapon, hits, ship.at, play.dice)
    return Volley(aimed, name, sum(hits), stopped, play.rolled())


def roll_hits(
    play: Play, ship: Ship, shot: Shot, target: Ship, queued: Queued
) -> tuple[Aimed, tuple[int, int], dict[str, int]]:
    """The hits that meet the shields and those that skip them, and the seekers that were stopped."""
    battle, dice = play.battle, play.dice
    weapon = aiming.weapon_of(battle, ship.mounts[shot.weapon])
    count = min(shot.dice, aiming.dice_left(ship, shot.weapon))
    aim, stopped = aiming.aim(battle, ship, shot.weapon, target, count), dict[str, int]()
    play.note(aimed := Aimed(ship, shot.weapon, target, aim))
    spend(battle, ship, shot.weapon, count)
    if weapon.family == "drone" and ship.id not in target.now.droned_by:
        target.now.droned_by.append(ship.id)
    hits = (aim.dice, 0) if aim.needs is None else roll_to_hit(aim.dice, aim.needs, dice)
    if weapon.seeking:  # they never skip shields
        salvo = _Salvo(battle, ship, target, weapon, sum(hits), dice)
        salvo.meet_defences(queued)
        hits, stopped = (salvo.left, 0), salvo.stopped
    meeting, skipping = (rolled(aim.multihit, each * aim.times, "Multihit", dice) for each in hits)
    return aimed, (meeting, skipping), stopped


def spend(battle: Battle, ship: Ship, index: int, dice: int) -> None:
    ship.now.dice_fired[index] = ship.now.dice_fired.get(index, 0) + dice
    if aiming.weapon_of(battle, ship.mounts[index]).reload and index not in ship.unloaded:
        ship.unloaded.append(index)


@dataclass
class _Salvo:
    """Seekers on their way in. The defences that cost the target least come first."""

    battle: Battle
    firer: Ship
    target: Ship
    weapon: Weapon
    left: int
    dice: Dice
    stopped: dict[str, int] = field(default_factory=dict)

    def meet_defences(self, queued: Queued) -> None:
        if self.weapon.family == "drone":
            self._anti_drones()
        self._dodge()
        if self.weapon.family != "plasma":
            self._tractors()
        for ship, index, spare in self._defenders(queued):
            self._shoot(ship, index, spare)

    def _stop(self, how: str, count: int) -> None:
        if count := min(count, self.left):
            self.left -= count
            self.stopped[how] = self.stopped.get(how, 0) + count

    def _anti_drones(self) -> None:
        """They stop the whole salvo; any 1 costs a point of the score, once for each weapon system."""
        if self.target.trait("anti-drone"):
            self.target.anti_drones_spent += 1 in self.dice.roll(self.left, "Anti-Drone runs low on a 1")
            self._stop("Anti-Drone", self.left)

    def _dodge(self) -> None:
        now = self.target.now
        if now.action == "evade" or (now.action == "all power" and now.inches > SPEED):
            for _ in range(self.left):
                dodge = crew_roll(self.battle, self.target, "to dodge", self.dice)
                self._stop("evasion", dodge > crew_roll(self.battle, self.firer, "to follow", self.dice))

    def _tractors(self) -> None:
        needs, now = self.battle.house.tractor_defence, self.target.now
        while self.left and now.tractors_used < self.target.trait("tractor beam"):
            now.tractors_used += 1
            self._stop("tractors", self.dice.d6(f"tractor beam on {needs}+") >= needs)

    def _defenders(self, queued: Queued) -> Iterator[tuple[Ship, int, int]]:
        """Each weapon that may defend, with the dice that its ship's standing order frees for it."""
        battle, target = self.battle, self.target
        escorts = [s for s in battle.on_table(target.side) if s.now.action == "intensify" and s is not target]
        for ship in (target, *escorts):
            policy = ship.orders.defence
            for index, mount in enumerate(ship.mounts if policy != "none" else ()):
                near = ship.range_to(target) <= aiming.reach(battle, mount)
                bearing = aiming.bears(mount, ship.pose, (self.firer if ship is target else target).at)
                if near and bearing and not aiming.why_silent(battle, ship, index):
                    kept = sum(shot.dice for shot in queued.get(ship.id, ()) if shot.weapon == index)
                    yield ship, index, aiming.dice_left(ship, index) - (kept if policy == "spare" else 0)

    def _shoot(self, ship: Ship, index: int, spare: int) -> None:
        weapon = aiming.weapon_of(self.battle, ship.mounts[index])
        needs = hit_number(weapon.accurate + aiming.to_hit_modifier(self.battle, ship))
        while self.left and spare > 0:
            if weapon.family == "phaser":
                self._stop("phasers", self.dice.d6(f"defensive phaser on {needs}+") >= needs)
            elif weapon.family == self.weapon.family == "drone":
                self._stop("drones", 1)
            else:
                return
            spend(self.battle, ship, index, 1)
            spare -= 1
