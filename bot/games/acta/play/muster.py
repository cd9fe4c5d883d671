"""Before the start: ready-made fleets, and the ships that players add and remove."""

from collections.abc import Sequence

from bot.engine.battles.muster import Muster
from bot.engine.battles.state import Unit
from bot.engine.designs import Design
from bot.engine.events import Seat
from bot.engine.refusals import Illegal
from bot.engine.text import listing
from bot.games.acta.model.design import ShipDesign, stock_designs, unlabelled
from bot.games.acta.model.facts import ConvoyOutdated
from bot.games.acta.model.scenario import MOST_SHIPS_A_SIDE, ConvoyScenario
from bot.games.acta.model.state import Battle, Play, Side
from bot.games.acta.model.units import Ship
from bot.games.acta.play import campaign
from bot.games.acta.rules import fleets

_RULE = "(Convoy Attack!, Fleets)"


def designs(battle: Battle, side: Seat) -> list[ShipDesign]:
    return [ship.design for ship in battle.fleet_of(side)]


def commission(battle: Battle, side: Seat, design: ShipDesign, name: str | None) -> Ship:
    if len(battle.fleet_of(side)) >= MOST_SHIPS_A_SIDE:
        raise Illegal(f"A side has at most {MOST_SHIPS_A_SIDE} ships. Remove one first.")
    ship = Ship(
        id=battle.new_id(),
        name=battle.free_name(name or design.name),
        side=side,
        brought_by=side,
        design=design,
        crew=battle.options.civilian_crew if design.civilian else battle.house.crew,
        hull=design.damage,
        shields=design.shields,
        marines=design.marines,
        shuttles=design.shuttles,
    )
    battle.units[ship.id] = ship
    return ship


def enlist(battle: Battle, side: Seat, design: Design, name: str | None) -> Ship:
    """With any scars and experience from a campaign."""
    ship = commission(battle, side, unlabelled(design), name)
    campaign.carry_over(battle, ship, design)
    return ship


def _dismiss(battle: Battle, ships: Sequence[Unit]) -> None:
    """No order names a ship yet, so its number is free again."""
    for ship in ships:
        del battle.units[ship.id]
    battle.last_id = max(battle.units, default=0)


def _replace(battle: Battle, side: Seat, ships: Sequence[ShipDesign]) -> None:
    _dismiss(battle, battle.fleet_of(side))
    for design in ships:
        commission(battle, side, design, None)


def _convoy_fault(battle: Battle) -> str | None:
    sides = (battle.options, designs(battle, battle.raider), designs(battle, battle.convoy))
    return fleets.convoy_fault(*sides) or fleets.shortfall(*sides)


def _refit_convoy(battle: Battle) -> None:
    _replace(battle, battle.convoy, fleets.suggested_convoy(battle.options, designs(battle, battle.raider)))


def set_up(scenario: ConvoyScenario) -> Battle:
    """A ready-made fleet that the options make illegal gives way to one that fits."""
    roles = {side.role: side.name for side in scenario.sides}
    battle = Battle(
        title=scenario.title,
        sides={name: Side(name=name, ready_made=True) for name in roles.values()},
        raider=roles["raider"],
        convoy=roles["convoy"],
        options=scenario.options,
        house=scenario.house,
    )
    for side in scenario.sides:
        for entry in side.standard if scenario.options.fleets == "standard" else side.squadron:
            commission(battle, side.name, stock_designs()[entry.design], entry.name)
    raiders = designs(battle, battle.raider)
    if not raiders or fleets.raider_fault(battle.options, raiders):
        _replace(battle, battle.raider, fleets.suggested_raiders(battle.options))
    if _convoy_fault(battle):
        _refit_convoy(battle)
    return battle


class Fleets(Muster[Play]):
    def enlist(self, play: Play, seat: Seat, design: Design, name: str | None) -> Ship:
        return enlist(play.battle, seat, design, name)

    def dismiss(self, play: Play, ships: Sequence[Unit]) -> None:
        _dismiss(play.battle, ships)

    def changed(self, play: Play, seat: Seat, added: Sequence[Unit]) -> None:
        battle = play.battle
        battle.sides[seat].ready_made = False
        if added and (fault := _fault_so_far(battle, seat)):
            raise Illegal(f"{listing(ship.shown for ship in added)} cannot join: {fault} {_RULE}.")
        if sets_convoy(battle, seat):
            if battle.sides[battle.convoy].ready_made:
                _refit_convoy(battle)
            elif fault := _convoy_fault(battle):
                play.note(ConvoyOutdated(fault))

    def close(self, play: Play, playing: Sequence[Seat]) -> None:
        """Both sides always play. Check their fleets, and number the ships from 1."""
        battle, raiders = play.battle, designs(play.battle, play.battle.raider)
        faults = {
            battle.raider: fleets.raider_fault(battle.options, raiders) if raiders else "it has no ships",
            battle.convoy: _convoy_fault(battle),
        }
        for side, fault in faults.items():
            if fault:
                why = "it breaks the limits that its `/fleet list` shows" if battle.secret_fleets else fault
                raise Illegal(
                    f"The {side}'s fleet is not legal: {why} {_RULE}. "
                    f"Use {battle.how_to_add} and `/fleet remove`."
                )
        ships = [ship for side in battle.sides for ship in battle.fleet_of(side)]
        _dismiss(battle, ships)
        for ship in ships:
            ship.id = battle.new_id()
            battle.units[ship.id] = ship


def sets_convoy(battle: Battle, seat: Seat) -> bool:
    """A raider squadron's points decide what the convoy may have."""
    return seat == battle.raider and battle.options.fleets == "squadron" and bool(battle.fleet_of(seat))


def _fault_so_far(battle: Battle, seat: Seat) -> str | None:
    raiders = designs(battle, battle.raider)
    if seat == battle.raider:
        return fleets.raider_fault(battle.options, raiders)
    if raiders or battle.options.fleets != "squadron":
        return fleets.convoy_fault(battle.options, raiders, designs(battle, seat))
    return "the raiders choose first, as their points set the convoy's"
