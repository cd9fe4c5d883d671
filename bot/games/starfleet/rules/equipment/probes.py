"""Probes (G5.0): for information, or as a weapon of last resort."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction

from bot.engine.events import Fact
from bot.engine.orders.forecast import by_chance
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.equipment.arms import ProbeLoad, Timed
from bot.games.starfleet.model.facts import Bolt, Salvo
from bot.games.starfleet.model.hexes import Hex, relative_bearing
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Seeker, Ship, Unit
from bot.games.starfleet.rules import wanderers
from bot.games.starfleet.rules.budget import Budget, Source
from bot.games.starfleet.rules.combat.aiming import check_line_of_fire
from bot.games.starfleet.rules.combat.radar import Radar, quarry
from bot.games.starfleet.rules.equipment.cues import has_come, waiting
from bot.games.starfleet.rules.equipment.system import Segment, Stage, System, check_free
from bot.games.starfleet.rules.kind import Volley, expose, kind_of, void_weasel
from bot.games.starfleet.rules.ships.outfit import combat_points
from bot.games.starfleet.rules.ships.systems import crippled
from bot.games.starfleet.rules.weapons.photons import PHOTON

LINE = "probe"
EACH_LAUNCHER, TURNS, REACH = 5, 2, 6
ARMING: dict[ProbeLoad, tuple[Fraction, Source]] = {
    "weapon": (Fraction(2), "warp"),
    "information": (Fraction(1), "any"),
}
DAMAGE, RESEARCH = 8, 20
OUTNUMBERED = Fraction(3, 2)
IDENTIFIES = 1  # hexes round the one that it is sent to (house rule)


class Probed(Fact):
    ship: Ship
    at: Hex
    seekers: Sequence[Seeker]  # that it has identified


def stock(ship: Ship) -> int:
    return max(0, EACH_LAUNCHER * ship.design.count("probe") - ship.gear.probes_used)


def check_can_arm(battle: Battle, ship: Ship, load: ProbeLoad) -> None:
    if not ship.left("probe") or not stock(ship):
        raise Illegal(f"{ship.shown} has no probe launcher, or no probe left (G5.1).")
    own, enemy = (
        sum(map(combat_points, ships)) for ships in (battle.active(ship.side), battle.enemies(ship.side))
    )
    if load == "weapon" and not crippled(ship) and enemy < OUTNUMBERED * own:
        raise Illegal(
            f"A probe is a weapon only for a ship that is crippled, or outnumbered by half in BPV (G5.33). "
            f"{ship.shown} can `arm probe` for information."
        )


def is_ready(ship: Ship) -> bool:
    return ship.gear.probe_turns == TURNS and ship.left("probe") > 0


def check_target(target: Unit) -> None:
    kind_of(target).check_target(target, PHOTON)  # it hurts what any heavy weapon does


class Probes(System):
    segments = (Segment.LAUNCH, Segment.TURN_END)

    def fitted(self, ship: Ship) -> bool:
        return ship.plan.probe is not None

    def fill(self, ship: Ship, budget: Budget, stage: Stage) -> None:
        if ship.plan.probe and stage == "holding" and ship.left("probe"):
            budget.afford(LINE, *ARMING[ship.plan.probe])

    def commit(self, ship: Ship, lines: Mapping[str, Fraction]) -> None:
        """Its two turns of arming must be running, and of one kind."""
        gear, load = ship.gear, ship.plan.probe if LINE in lines else None
        if load or gear.probe:
            gear.probe_turns = (gear.probe_turns if gear.probe == load else 0) + bool(load)
            gear.probe = load

    def act(self, play: Play, segment: Segment) -> None:
        for ship in filter(is_ready, play.battle.active()):
            if segment == Segment.TURN_END:  # it cannot be held
                _unload(ship)
            else:
                _launch(play, ship, "information")

    def fire(self, play: Play, radar: Radar) -> list[Volley]:
        ships = play.battle.active()
        return [volley for ship in ships if ship.gear.probe for volley in _launch(play, ship, "weapon")]


def _launch(play: Play, ship: Ship, load: ProbeLoad) -> list[Volley]:
    for order in waiting(ship, "probe") if ship.gear.probe == load else ():
        with suppress(Illegal):  # it waits for a clear shot
            return _try(play, ship, order)
    return []


def _try(play: Play, ship: Ship, order: Timed) -> list[Volley]:
    battle = play.battle
    target = None if order.at else battle.unit(order.value) if order.value else quarry(battle, ship)
    at = target.at if target else order.at
    if at is None or not is_ready(ship) or battle.clock <= ship.silent_until:
        return []
    if (distance := ship.at.range_to(at)) > REACH or not has_come(order, battle.impulse, distance):
        return []
    check_line_of_fire(battle.terrain, ship.at, at)
    if ship.gear.probe == "information":
        check_free(battle, ship, "launch")
        _spend(play, ship, order)
        _survey(play, ship, at)
    elif target and (ship.is_base or not relative_bearing(ship.at, ship.facing, ship.sees(target))):
        check_target(target)
        check_free(battle, ship, "fire", target, PHOTON)
        _spend(play, ship, order)
        with by_chance():
            return _shoot(play, ship, target, distance)
    return []


def _unload(ship: Ship) -> None:
    ship.gear.probe, ship.gear.probe_turns, ship.plan.probe = None, 0, None


def _spend(play: Play, ship: Ship, order: Timed) -> None:
    _unload(ship)
    ship.plan.timed.remove(order)
    ship.gear.probes_used += 1
    expose(play, ship)
    void_weasel(play, ship)


def _shoot(play: Play, ship: Ship, target: Unit, distance: int) -> list[Volley]:
    """It hits on a die of the range or more (G5.32)."""
    die = play.dice.d6(f"{ship.name} fires a probe at {target.name}")
    damage = DAMAGE if die >= distance else 0
    salvo = Salvo(ship, target, distance, distance, [Bolt("probe", "probe", die, 0, damage, None)], damage)
    play.announce(ship, "fire", salvo)
    return kind_of(target).fired_on(play, target, damage, ship, 0)


def _survey(play: Play, ship: Ship, at: Hex) -> None:
    battle = play.battle
    near = (seeker for seeker in battle.every(Seeker) if seeker.at.range_to(at) <= IDENTIFIES)
    found = [seeker for seeker in near if ship.side not in (seeker.side, *seeker.known_to)]
    for seeker in found:
        seeker.known_to.append(ship.side)
    ship.gear.research += RESEARCH
    play.note(Probed(ship, at, found))
    for other in battle.active():
        if other.side != ship.side and other.at.range_to(at) <= wanderers.FOUND_AT_RANGE:
            expose(play, other)
