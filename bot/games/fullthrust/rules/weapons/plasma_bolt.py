"""Plasma bolts, which hit friend and foe: the Phalons' placed blast, and the expanding one."""

from collections.abc import Callable, Iterable, Sequence

from bot.engine.battles.state import U
from bot.engine.cards import RuleTable
from bot.engine.dice import Dice
from bot.engine.plane import Point
from bot.games.fullthrust.model.arcs import spans
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Shot, Threat, Turn
from bot.games.fullthrust.model.design import Cost, Mount, at_rate
from bot.games.fullthrust.model.facts import CraftLost, Stopped
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.ranges import in_range
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.templates import Template, along_and_across
from bot.games.fullthrust.model.units import MOST_SCREENS, Craft, Marker, Ship, System
from bot.games.fullthrust.rules import hits, protection
from bot.games.fullthrust.rules.weapons.ordnance import STRIDE, Ordnance, Travelling
from bot.games.fullthrust.rules.weapons.weapon import band

RADIUS = 6
DEFENDED_WITHIN = 6


def scored(faces: Sequence[int], attack: Attack) -> int:
    """Screen 1 ignores 6s; screen 2 and shrouds, 5s and 6s (ruling). In Continuum each level takes 1 off a die."""
    if attack.system.continuum:
        return sum(hits.blunted(faces, attack.screen))
    return sum(face for face in faces if face <= 6 - min(MOST_SCREENS, attack.screen))


def burn(strength: int, attack: Attack, dice: Dice) -> Hit:
    """A D6 for each point of strength."""
    faces = dice.roll(strength, "a plasma bolt's damage")
    return Hit({"rolled": faces}, [Blow(scored(faces, attack), "normal")])


def _dies_outright(battle: Battle, craft: Craft) -> bool:
    """Missiles do, and in Continuum gunboats too."""
    return craft.kind == "marker" or (craft.is_gunboats and battle.options.continuum)


def _about(area: Template, units: Iterable[U]) -> list[U]:
    """Those that may be in it or near enough to defend against it: the rest need no exact measure."""
    centre, radius = area.bounds
    return in_range(centre, radius + DEFENDED_WITHIN + 1, list(units))


class _Plasma(Ordnance):
    menace = "bolt"
    indiscriminate = screened = True

    @property
    def hits_small_craft(self) -> bool:
        return True

    def expected(self, attack: Attack) -> float:
        return self.dice(attack) * scored(range(1, 7), attack) / 6

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        return burn(self.dice(attack), attack, dice)

    def burnt(self, battle: Battle, marker: Marker) -> list[Craft]:
        area = self.area(marker)
        inside = (craft for craft in _about(area, battle.small_craft()) if area.covers(craft.at))
        return [craft for craft in inside if not battle.blocker(marker.at, craft.at)]

    def engulf(self, turn: Turn, marker: Marker, threat: Threat, strength: Callable[[Point], int]) -> None:
        """Missiles die; a fighter group loses a D6 for each point of strength."""
        for victim in threat.victims:
            if (left := strength(victim.at)) > 0:
                attack = self.meets(turn.battle, marker, victim)
                turn.strike(marker, self.id, victim, burn(left, attack, protection.spoilt(attack, turn.dice)))
            else:
                turn.note(Stopped(marker, victim))
        for craft in self.burnt(turn.battle, marker):
            if (left := strength(craft.at)) > 0:
                faces = turn.dice.roll(
                    0 if _dies_outright(turn.battle, craft) else left, "plasma among fighters"
                )
                turn.note(CraftLost(craft, craft.lose(sum(faces) or craft.strength), "plasma", faces=faces))


class PlasmaBolt(_Plasma):
    id, name, aliases = "plasma bolt", "Plasma bolt launcher", ("pbl",)
    classes, usual_class = range(1, 9), 1
    ink = "plasma"
    round_name = "plasma bolt"
    mounts = spans(3, 1, 2)
    most_range = 30

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(mount.rating * (2 + len(mount.arcs)))

    def dice(self, attack: Attack) -> int:
        return attack.system.rating

    def unready(self, ship: Ship, system: System, options: Options) -> str:
        return "it fires only every other turn" if system.wait else ""

    def note(self, ship: Ship, system: System, options: Options) -> str:
        return "recharging" if system.wait else ""

    def spend(self, turn: Turn, shot: Shot) -> None:
        shot.system.used, shot.system.wait = True, 2

    def marker(self, shot: Shot) -> Marker:
        return self.placed(shot, strength=shot.system.rating, radius=RADIUS)

    def threat(self, battle: Battle, marker: Marker) -> Threat:
        threat = super().threat(battle, marker)
        threat.interceptors = [g for g in battle.flying() if g.at.range_to(marker.at) <= DEFENDED_WITHIN]
        return threat

    def impact(self, turn: Turn, marker: Marker, threat: Threat) -> None:
        """Each point-defence hit weakens it for every target."""
        strength, marker.strength = marker.strength - threat.killed, 0
        if strength <= 0:
            turn.note(Stopped(marker))
        else:
            self.engulf(turn, marker, threat, lambda _: strength)


MASS = {2: 3, 4: 6, 6: 12, 8: 24}
FADE = 2


def strength_at(marker: Marker, threat: Threat, point: Point) -> int:
    """Point defence counts only from where along the path it was fired."""

    def along(place: Point) -> float:
        return along_and_across(marker.at, marker.bearing, place)[0]

    return marker.strength - sum(kills for place, kills in threat.kills if along(place) <= along(point))


class ExpandingBolt(_Plasma, Travelling):
    """The Expanding Plasma Bolt Launcher: a travelling plasma bolt that point defence can weaken."""

    id, name = "expanding bolt", "Expanding Plasma Bolt Launcher"
    aliases = ("expl", "exp", "epbl", "expanding plasma bolt")
    classes, usual_class = tuple(MASS), 4
    round_name = "expanding bolt"
    range_a_class = STRIDE // FADE

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(MASS[mount.rating])

    def dice(self, attack: Attack) -> int:
        return max(0, attack.system.rating - FADE * band(attack.range, STRIDE))

    def threat(self, battle: Battle, marker: Marker) -> Threat:
        threat, sweep = super().threat(battle, marker), self.area(marker)
        ships, groups = _about(sweep, battle.exposed()), _about(sweep, battle.flying())
        threat.bystanders = [ship for ship in ships if 0 < sweep.gap(ship.at) <= DEFENDED_WITHIN]
        threat.interceptors = [group for group in groups if sweep.gap(group.at) <= DEFENDED_WITHIN]
        return threat

    def impact(self, turn: Turn, marker: Marker, threat: Threat) -> None:
        """From one turn to the next it weakens by 2, and half of what point defence took off, rounded down."""
        self.engulf(turn, marker, threat, lambda point: strength_at(marker, threat, point))
        self.fly_on(turn.battle, marker, FADE + threat.killed // 2)

    def tables(self) -> dict[str, RuleTable]:
        return {"expanding-bolt": self.price_table(MASS)}
