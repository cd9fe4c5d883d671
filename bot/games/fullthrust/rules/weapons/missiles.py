"""Missiles that are placed (salvoes, and Continuum's heavy and antimatter missiles), rockets, and the MT missile."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.engine.dice import Dice
from bot.engine.plane import off_bow
from bot.games.fullthrust.model.arcs import WIDTH, arcs_at, spans
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Shot, Threat, Turn
from bot.games.fullthrust.model.design import Cost, Mount, at_rate
from bot.games.fullthrust.model.facts import Backlash, CraftLost, Stopped
from bot.games.fullthrust.model.movement import POINT
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.ranges import nearest
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.templates import Disc, Template
from bot.games.fullthrust.model.units import Craft, Marker, Ship, System
from bot.games.fullthrust.rules import hits, protection
from bot.games.fullthrust.rules.hits import MEAN_D6
from bot.games.fullthrust.rules.systems.kind import Kind
from bot.games.fullthrust.rules.weapons.ordnance import Ordnance
from bot.games.fullthrust.rules.weapons.weapon import Picking, band, caught

REACH, EXTENDED_REACH = 24, 36
LEAST_STAGE = 16  # each stage of a two-stage missile flies from this far to `REACH`
SEEKS_WITHIN = protection.LOCK
MISSILES = 6
VARIETIES = ("er", "twostage")


def salvo_reach(store: Mount) -> int:
    return EXTENDED_REACH if "er" in store.traits else REACH


def least_reach(store: Mount) -> int:
    return LEAST_STAGE if "twostage" in store.traits else 0


def _load_mass(store: Mount) -> int:
    return 4 if "twostage" in store.traits else 3 if "er" in store.traits else 2


def locked_on(battle: Battle, marker: Marker, first: int | None = None) -> Iterator[Ship]:
    """The enemy ships that it is near enough to attack, the `first` of them and then the nearest."""
    at, spared = marker.at, (marker.side, *marker.spares)
    enemies = (ship for ship in battle.exposed_within(at, SEEKS_WITHIN) if ship.side not in spared)
    for ship in sorted(enemies, key=lambda ship: (ship.id != first, at.range_to(ship.at))):
        if not battle.blocker(at, ship.at) and at.range_to(ship.at) <= protection.lock(
            battle, ship, missile=True
        ):
            yield ship


class Magazine(Kind):
    id, name, aliases = "magazine", "Magazine", ("salvo magazine",)
    traits = one_of = VARIETIES
    usual_rounds, most_rounds = 3, 99
    repairable = False

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(mount.rounds * _load_mass(mount))


class _Placed(Ordnance):
    """It is placed within its reach, and attacks the nearest enemy ship that it can lock on to."""

    mounts = spans(3)
    missiles = 1

    def reach(self, mount: Mount, target_mass: int = 1) -> float:
        return salvo_reach(mount)

    def stores(self, shot: Shot) -> list[System]:
        """What it could fire from, the plainest first."""
        return [shot.system]

    def store(self, shot: Shot) -> System:
        stores = self.stores(shot)
        fitting = (store for store in stores if least_reach(store) <= shot.range <= self.reach(store))
        return next(fitting, stores[0])

    def reach_of(self, shot: Shot) -> float:
        return max(map(self.reach, self.stores(shot)))

    def least_reach_of(self, shot: Shot) -> float:
        return min(map(least_reach, self.stores(shot)))

    def flies_on(self, shot: Shot) -> float:
        return REACH if self.least_reach_of(shot) else 0

    def unready(self, ship: Ship, system: System, options: Options) -> str:
        if not ship.working("fire control") or protection.is_jamming(ship):
            return "it needs a fire control"
        return super().unready(ship, system, options)

    def marker(self, shot: Shot) -> Marker:
        marker = self.placed(shot, strength=self.missiles, radius=SEEKS_WITHIN, missile=True)
        if least_reach(self.store(shot)):
            marker.traits, marker.bearing = ("twostage",), round(marker.bearing / POINT) % 12 * POINT
        return marker

    def fly(self, battle: Battle, marker: Marker) -> None:
        """A second stage goes as near as its front arc allows to where an enemy is heading (house rule)."""
        if not marker.age:
            return
        start, heading = marker.at, marker.bearing
        tries = [(0.0, heading, start.step(heading, REACH))]
        for goal in (ship.coasts_to for ship in battle.enemies(marker.side) if ship.exposed):
            bearing = heading + max(-WIDTH / 2, min(WIDTH / 2, off_bow(start.bearing_to(goal), heading)))
            end = start.step(bearing, max(LEAST_STAGE, min(REACH, start.range_to(goal))))
            tries.append((end.range_to(goal), bearing % 360, end))
        _, marker.bearing, marker.at = min(tries[1:] or tries)

    def _has_a_stage(self, marker: Marker) -> bool:
        return "twostage" in marker.traits and not marker.age

    def threat(self, battle: Battle, marker: Marker) -> Threat:
        """Between its stages, fighters and ships with an ADFC may shoot at it."""
        threat = Threat(marker, self.menace, list(islice(locked_on(battle, marker), 1)))
        if not threat.victims and self._has_a_stage(marker):
            threat.bystanders = caught(battle, self.area(marker))
            threat.interceptors = [group for group in battle.flying() if self.area(marker).covers(group.at)]
        return threat

    def impact(self, turn: Turn, marker: Marker, threat: Threat) -> None:
        for victim in threat.victims:
            self.explode(turn, marker, victim, threat.killed + self.missiles - marker.strength)
        flies_on = not threat.victims and self._has_a_stage(marker) and turn.battle.holds(marker.at)
        marker.strength = max(0, marker.strength - threat.killed) if flies_on else 0
        marker.age += flies_on

    def explode(self, turn: Turn, marker: Marker, victim: Ship, killed: int) -> None:
        if killed:
            turn.note(Stopped(marker))
        else:
            turn.strike(
                marker, self.id, victim, self.roll(self.meets(turn.battle, marker, victim), turn.dice)
            )


class _Salvo(_Placed):
    round_name = "salvo"
    menace = "salvo"
    missiles = MISSILES
    table_text = "D6 missiles of 1D6"

    def expected(self, attack: Attack) -> float:
        return MEAN_D6 * hits.mean_blunted(attack.advanced)

    def explode(self, turn: Turn, marker: Marker, victim: Ship, killed: int) -> None:
        locked = turn.dice.d6("a salvo's lock-on")
        faces = turn.dice.roll(max(0, locked - killed), "a salvo's damage")
        rolls = {"locked on": [locked], "shot down": [killed], "rolled": faces}
        points = hits.blunted(faces, self.meets(turn.battle, marker, victim).advanced)
        turn.strike(marker, self.id, victim, Hit({**rolls}, [Blow(p, "half-penetrating") for p in points]))


class SalvoRack(_Salvo):
    id, name, aliases = "salvo rack", "Salvo rack", ("smr", "rack", "salvo missile rack")
    traits = one_of = VARIETIES
    usual_rounds = most_rounds = 1
    repairable = False

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(2 + _load_mass(mount))


class SalvoLauncher(_Salvo):
    id, name = "salvo launcher", "Salvo launcher"
    aliases = ("sml", "salvo", "salvoes", "launcher", "salvo missile launcher", "salvo missiles")
    price = Cost(3, 9)
    companion = Magazine.id

    def stores(self, shot: Shot) -> list[System]:
        """It draws on any working magazine (house rule), standard salvoes first."""
        return sorted(self.loaded(shot.ship), key=_load_mass) or [shot.system]

    def unready(self, ship: Ship, system: System, options: Options) -> str:
        if not self.has_a_round(ship, system):
            return "there is no salvo left for it"
        return super().unready(ship, system, options)

    def spend(self, turn: Turn, shot: Shot) -> None:
        shot.system.used = True
        self.store(shot).spent += 1


class ContinuumMissile(_Placed):
    """Continuum's heavy missile."""

    id, name = "continuum missile", "Continuum missile"
    traits = one_of = VARIETIES
    usual_rounds = most_rounds = 1
    repairable, blunted = False, True
    penetration = "half-penetrating"
    round_name, warhead, menace = "heavy missile", 3, "heavy missile"

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(_load_mass(mount))


class AntimatterMissile(_Placed):
    """3, 2 and 1 dice on everything within 1, 2 and 3 mu. Each point-defence hit takes a die and a mu away."""

    id, name, aliases = "antimatter missile", "Antimatter missile", ("amt", "antimatter torpedo")
    price = Cost(2, 10)
    usual_rounds = most_rounds = 1
    repairable = False
    indiscriminate = screened = True
    round_name, warhead, menace = "antimatter missile", 3, "heavy missile"
    missiles = burst = 3
    ink = "plasma"

    @property
    def hits_small_craft(self) -> bool:
        return True

    def reach(self, mount: Mount, target_mass: int = 1) -> float:
        return 18

    def expected(self, attack: Attack) -> float:
        return self.warhead * hits.mean_blunted(attack.screen)

    def threat(self, battle: Battle, marker: Marker) -> Threat:
        """It closes on the ship that it locks on to. With none, it goes off where it lies (ruling)."""
        marker.at = next((ship.at for ship in locked_on(battle, marker)), marker.at)
        marker.radius = marker.strength
        return Ordnance.threat(self, battle, marker)

    def burnt(self, battle: Battle, marker: Marker) -> list[Craft]:
        return [
            craft
            for craft in battle.small_craft()
            if craft is not marker and self.area(marker).covers(craft.at)
        ]

    def impact(self, turn: Turn, marker: Marker, threat: Threat) -> None:
        power, marker.strength = marker.strength - threat.killed, 0
        for victim in threat.victims:
            attack = self.meets(turn.battle, marker, victim)
            if (count := power - band(marker.at.range_to(victim.at), 1)) <= 0:
                turn.note(Stopped(marker, victim))
                continue
            faces = protection.spoilt(attack, turn.dice).roll(count, "an antimatter missile")
            points = sum(hits.blunted(faces, attack.screen))
            turn.strike(marker, self.id, victim, Hit({"rolled": faces}, [Blow(points, "normal")]))
        for craft in self.burnt(turn.battle, marker):
            if faces := turn.dice.roll(max(0, power - band(marker.at.range_to(craft.at), 1)), "antimatter"):
                turn.note(CraftLost(craft, craft.lose(sum(faces)), "antimatter"))

    def knocked_out(self, turn: Turn, ship: Ship, system: System) -> int:
        """Its warhead goes off in the rack: a D6 to its own hull, and to each ship within 1 mu."""
        if system.empty:
            return 0
        system.spent, own = system.rounds, turn.dice.d6("an antimatter warhead")
        turn.note(Backlash(ship, system, 1, [own]))
        for other in caught(turn.battle, Disc(centre=ship.at, radius=1)):
            if other is not ship:
                face = turn.dice.d6("an antimatter warhead")
                turn.strike(ship, "explosion", other, Hit({"rolled": [face]}, [Blow(face, "normal")]))
        return own


ROCKETS, ROCKET_BAND = 2, 6


class RocketPod(Ordnance):
    """Its range is taken at launch, and its rockets follow the ship wherever it goes, whatever its ECM."""

    id, name, aliases = "rocket pod", "Rocket pod", ("rockets", "rocket")
    price = Cost(1, 3)
    usual_rounds = most_rounds = 1
    repairable = leads = False
    aiming = "ship"
    round_name, menace = "rocket salvo", "salvo"
    mounts = spans(3)
    most_range = 3 * ROCKET_BAND

    def dice(self, attack: Attack) -> int:
        return ROCKETS if attack.range <= self.most_range else 0

    def dice_text(self, attack: Attack) -> str:
        return f"{ROCKETS} rockets of D3"

    def expected(self, attack: Attack) -> float:
        return self.dice(attack) * (5 - band(attack.range, ROCKET_BAND)) / 6 * 2

    def marker(self, shot: Shot) -> Marker:
        target = shot.target
        distance = (
            protection.meet(shot.battle, self, shot.system, shot.ship.at, target).range if target else 0
        )
        needs = 2 + band(distance, ROCKET_BAND)
        return self.placed(shot, at=shot.ship.at, strength=ROCKETS, target=target and target.id, needs=needs)

    def threat(self, battle: Battle, marker: Marker) -> Threat:
        target = battle.ship(marker.target)
        return Threat(marker, self.menace, [target] if target and target.exposed and not target.cloak else [])

    def impact(self, turn: Turn, marker: Marker, threat: Threat) -> None:
        for victim in threat.victims:
            aimed = turn.dice.roll(ROCKETS, "rockets' rolls to hit")
            count = max(0, sum(face >= marker.needs for face in aimed) - threat.killed)
            faces = turn.dice.roll(count, "rockets' damage")
            rolls = {f"needing {marker.needs}+, rolled": aimed, "shot down": [threat.killed], "damage": faces}
            blows = [Blow((face + 1) // 2, "half-penetrating") for face in faces]
            turn.strike(marker, self.id, victim, Hit({**rolls}, blows))
        marker.strength = 0


MISSILE_SPEED = 18
MISSILE_TURNS = 3
MOST_PIVOT = 60  # degrees, at mid-move
ATTACKS_WITHIN = 6
EMP_CHECKS = {3: 5, 4: 5, 5: 4, 6: 4}  # by its die less the screen: what systems fail on
NEEDLES_ON = 4


class MtMissile(Ordnance):
    """The long-range missile of More Thrust. It steers itself at the ship named at launch (house rule)."""

    id, name, aliases = "mt missile", "MT missile", ("missile", "heavy missile")
    price = Cost(2, 6)
    traits = one_of = ("emp", "needle")
    usual_rounds = most_rounds = 1
    repairable, blunted = False, True
    aiming = "ship"
    round_name, warhead = "missile", 2
    menace = "missile"
    mounts = spans(3)
    most_range = MISSILE_SPEED * MISSILE_TURNS

    def marker(self, shot: Shot) -> Marker:
        target = shot.target and shot.target.id
        warhead = {"traits": shot.system.traits, "mark": shot.at_system}
        return self.placed(
            shot, at=shot.ship.at, radius=ATTACKS_WITHIN, target=target, missile=True, **warhead
        )

    def picks_systems(self, ship: Ship, system: System) -> Picking:
        return "always" if "needle" in system.traits else ""

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return {"emp": "EMP warhead", "needle": "needle warhead"}.get("".join(system.traits), "")

    def dice(self, attack: Attack) -> int:
        return 1 if attack.system.traits else self.warhead

    def dice_text(self, attack: Attack) -> str:
        return "an EMP warhead" if "emp" in attack.system.traits else super().dice_text(attack)

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        if "emp" in attack.system.traits:
            face = dice.d6("an EMP warhead")
            return Hit({"rolled": [face]}, check_at=EMP_CHECKS.get(face - attack.screen, 0))
        hit = super().roll(attack, dice)
        needles = "needle" in attack.system.traits and hit.faces[0] >= NEEDLES_ON and not attack.blurred
        return replace(hit, needles=needles)

    def template(self, shot: Shot) -> Template:
        marker = self.marker(shot)
        self.fly(shot.battle, marker)
        return self.area(marker)

    def fly(self, battle: Battle, marker: Marker) -> None:
        """Up to 18 mu with one pivot, to just short of where its target is heading."""
        target = battle.ship(marker.target)
        if not target or not target.exposed:
            enemies = [ship for ship in battle.enemies(marker.side) if ship.exposed]
            target = next(iter(nearest(marker.at, enemies)), None)
        goal = target.coasts_to if target else marker.at.step(marker.bearing, 2 * MISSILE_SPEED)
        half = min(MISSILE_SPEED, max(0, marker.at.range_to(goal) - ATTACKS_WITHIN / 2)) / 2
        middle = marker.at.step(marker.bearing, half)
        pivot = max(-MOST_PIVOT, min(MOST_PIVOT, off_bow(middle.bearing_to(goal), marker.bearing)))
        marker.bearing = (marker.bearing + pivot) % 360
        marker.at = middle.step(marker.bearing, half)

    def threat(self, battle: Battle, marker: Marker) -> Threat:
        """Its own target if it can, else the nearest enemy; never one in its rear arc."""
        enemies = (
            ship
            for ship in locked_on(battle, marker, first=marker.target)
            if arcs_at(off_bow(marker.at.bearing_to(ship.at), marker.bearing)) != ("A",)
        )
        return Threat(marker, self.menace, list(islice(enemies, 1)))

    def impact(self, turn: Turn, marker: Marker, threat: Threat) -> None:
        marker.age += 1
        if threat.killed:
            turn.note(Stopped(marker))
        for victim in () if threat.killed else threat.victims:
            hit = self.roll(self.meets(turn.battle, marker, victim), turn.dice)
            # On another ship than its own target, a needle warhead goes for the drive (ruling).
            mark = (marker.mark if victim.id == marker.target else 0) if hit.needles else None
            turn.strike(marker, self.id, victim, replace(hit, mark=mark))
        if threat.victims or marker.age == MISSILE_TURNS or not turn.battle.holds(marker.at):
            marker.strength = 0
