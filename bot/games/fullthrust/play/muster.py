"""Building the fleets, before the start."""

from collections import Counter
from collections.abc import Sequence
from typing import Self

from pydantic import model_validator

from bot.engine.battles.muster import Muster
from bot.engine.battles.size import Intake
from bot.engine.battles.state import Unit
from bot.engine.designs import Design
from bot.engine.events import Seat
from bot.engine.files import MOST_SHIPS
from bot.engine.refusals import Illegal, Refusal
from bot.engine.text import LONGEST_NAME, clip
from bot.games.fullthrust.model.attacks import Turn
from bot.games.fullthrust.model.design import Blueprint, Mount
from bot.games.fullthrust.model.movement import POINT
from bot.games.fullthrust.model.orders import Arrival, Placing
from bot.games.fullthrust.model.scenario import ReadyMade, Scenario
from bot.games.fullthrust.model.state import Battle, Side
from bot.games.fullthrust.model.terrain import clear_of_bodies
from bot.games.fullthrust.model.units import Group, Ship, System
from bot.games.fullthrust.play import campaign
from bot.games.fullthrust.rules import blips, deployment, protection
from bot.games.fullthrust.rules.design.pricing import blueprint_of, check_design, mounts_of, price
from bot.games.fullthrust.rules.flight_deck import berths
from bot.games.fullthrust.rules.registry import kind_of
from bot.games.fullthrust.rules.systems.carriers import BOAT_POINTS, Gunboats
from bot.games.fullthrust.rules.systems.equipment import CORE_SYSTEMS
from bot.games.fullthrust.rules.terrain.laying import lay_out
from bot.games.fullthrust.rules.weapons.weapon import Charged
from bot.games.fullthrust.rules.wings import full_endurance, full_strength


class PlayableScenario(Scenario):
    @model_validator(mode="after")
    def _has_legal_designs(self) -> Self:
        try:
            lay_out(self)
            for ship in (ship for side in self.sides for ship in side.ships):
                check_design(ship.design, self.options)
        except Refusal as refusal:
            raise ValueError(str(refusal)) from None
        return self


def _installed(battle: Battle, slot: int, mount: Mount) -> System:
    """Under `continuum`, the Builder's plain missile is the heavy missile (ruling)."""
    system = System(slot=slot, **mount.model_dump() | {"continuum": battle.options.continuum})
    if system.continuum and system.kind == "mt missile" and not system.traits:
        system.kind = "continuum missile"
    return system


def commission(
    battle: Battle, side: Seat, blueprint: Blueprint, name: str | None = None, intake: Intake | None = None
) -> Ship:
    """A new ship of that design, with its fighters aboard."""
    check_design(blueprint, battle.options)
    return build(battle, side, blueprint, name, intake)


def build(
    battle: Battle, side: Seat, blueprint: Blueprint, name: str | None = None, intake: Intake | None = None
) -> Ship:
    """Legal or not, as the designer draws its drafts."""
    intake = intake or Intake(battle)
    mounts = [
        Mount(kind="drive"),
        *mounts_of(blueprint),
        *(Mount(kind="other", traits=(other,)) for other in blueprint.others),
        *(Mount(kind=core.id) for core in CORE_SYSTEMS if battle.options.core_systems),
    ]
    ship = Ship(
        id=battle.new_id(),
        name=intake.name(name or blueprint.name),
        side=side,
        brought_by=side,
        design=blueprint,
        points=price(blueprint, battle.options).total,
        systems=[_installed(battle, slot, mount) for slot, mount in enumerate(mounts)],
        armour=list(blueprint.armour),
        vector=battle.options.vector,
    )
    ship.blip = blips.size_shown(ship) if battle.options.blips else ""
    if any(mount.kind in protection.COVER_OTHERS for mount in mounts):
        battle.area_defenders += (ship.id,)
    intake.add(ship)
    numbers = Counter[str]()
    for berth, mount in berths(ship):
        boats = tuple(trait for trait in mount.traits if trait in BOAT_POINTS and mount.kind == Gunboats.id)
        noun = "boats" if boats else "wing"
        numbers[noun] += 1
        group = Group(
            id=blips.craft_number(battle, ship, numbers.total()),
            name=intake.name(f"{clip(ship.name, LONGEST_NAME - 5 - len(noun))} {noun} {numbers[noun]}"),
            side=side,
            carrier=ship.id,
            hangar=berth.slot,
            traits=(Gunboats.id, *(t for t in mount.traits if t not in boats)) if boats else mount.traits,
            boats=boats,
            strength=full_strength(mount),
            endurance=full_endurance(mount.traits),
        )
        intake.add(group)
    return ship


def set_up(scenario: Scenario) -> Battle:
    sides = {
        side.name: Side(
            name=side.name,
            station=side.at
            and Placing(at=scenario.centred(side.at), course=side.course, velocity=side.velocity),
            ready_made=bool(side.ships),
        )
        for side in scenario.sides
    }
    width, height = scenario.size
    table = {"width": width, "height": height, "deploys": scenario.deploy, "terrain": lay_out(scenario)}
    battle = Battle.model_validate(
        {"title": scenario.title, "options": scenario.options, "sides": sides} | table
    )
    intake = Intake(battle)
    for side in scenario.sides:
        ships = [commission(battle, side.name, ready.design, ready.name, intake) for ready in side.ships]
        deployment.line_up(battle, side.name, ships)
        for ship, ready in zip(ships, side.ships, strict=True):
            ship.at = scenario.centred(ready.at) if ready.at else ship.at
            _prepare(battle, ship, ready)
    return battle


def _prepare(battle: Battle, ship: Ship, ready: ReadyMade) -> None:
    ship.at, ship.course = clear_of_bodies(battle.terrain, ship.at), ready.course or ship.course
    ship.velocity = ship.velocity if ready.velocity is None else ready.velocity
    ship.jumped_in = ready.jumped_in
    ship.vector = ship.vector if ready.vector is None else ready.vector
    ship.drift = ready.drift % 12 * POINT if ship.vector and ready.drift else None
    if ready.arrives:
        ship.arrival, ship.outside = Arrival(turn=ready.arrives, placing=deployment.placing(ship)), True
    for system in ship.systems:
        if ready.charge is not None and isinstance(kind := kind_of(system), Charged):
            system.charge = min(ready.charge, kind.full_charge(system, ship.frame.ftl_mass, battle.options))
            ship.orders.standing.charging[system.slot] = True


def fleet_points(battle: Battle, side: Seat) -> int:
    return sum(ship.points for ship in battle.fleet(side))


def _check_points(battle: Battle, side: Seat) -> None:
    points, limit = fleet_points(battle, side), battle.options.points
    if 0 < limit < points:
        raise Illegal(
            f"That gives {side} {points} points, and this battle's limit is {limit}. "
            "Choose a smaller fleet, or use `/fleet remove`."
        )


class Fleets(Muster[Turn]):
    def enlist(
        self, play: Turn, seat: Seat, design: Design, name: str | None, intake: Intake | None = None
    ) -> Ship:
        if len(play.battle.fleet(seat)) >= MOST_SHIPS:
            raise Illegal(f"A side has at most {MOST_SHIPS} ships.")
        if play.battle.options.blips and not name and not play.battle.secret_fleets:
            name = blips.call_sign(play.battle)  # a campaign's ships keep the names on its roster
        ship = commission(play.battle, seat, blueprint_of(design), name, intake)
        campaign.carry_over(play.battle, ship, design)
        return ship

    def enlist_all(self, play: Turn, seat: Seat, designs: Sequence[Design], name: str | None) -> list[Unit]:
        intake = Intake(play.battle)
        return [self.enlist(play, seat, design, name, intake) for design in designs]

    def changed(self, play: Turn, seat: Seat, added: Sequence[Unit]) -> None:
        if added:
            _check_points(play.battle, seat)
        if not play.battle.sides[seat].ready_made:
            deployment.line_up(play.battle, seat, play.battle.fleet(seat))

    def dismiss(self, play: Turn, ships: Sequence[Unit]) -> None:
        gone = {ship.id for ship in ships}
        super().dismiss(play, [*ships, *(group for group in play.battle.groups if group.carrier in gone)])

    def close(self, play: Turn, playing: Sequence[Seat]) -> None:
        """Each side that plays is given its edge."""
        super().close(play, playing)
        battle = play.battle
        for seat in playing:
            _check_points(battle, seat)
            if battle.deploys or not battle.sides[seat].ready_made:
                deployment.line_up(battle, seat, battle.fleet(seat))
