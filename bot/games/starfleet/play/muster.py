"""Before the start: the scenario's forces, the ships in them and the limits on both."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from bot.engine.battles.muster import Muster
from bot.engine.battles.size import TooLarge, check_size
from bot.engine.battles.state import Unit
from bot.engine.designs import Design
from bot.engine.events import Seat
from bot.engine.files import MOST_SHIPS
from bot.engine.numbers import show
from bot.engine.refusals import Illegal
from bot.engine.text import escape
from bot.games.starfleet.model.equipment.devices import Web
from bot.games.starfleet.model.equipment.mines import Fuse
from bot.games.starfleet.model.hexes import FACINGS, LONGEST_TURN_MODE, off_heading
from bot.games.starfleet.model.scenario import Force, LaidMine, Scenario
from bot.games.starfleet.model.state import Battle, Play, Side
from bot.games.starfleet.model.units import NOWHERE, Berth, Mine, Ship
from bot.games.starfleet.play.campaign import carry_over
from bot.games.starfleet.rules.craft.limits import check_purchase, drone_allowance
from bot.games.starfleet.rules.energy import top_speed
from bot.games.starfleet.rules.equipment.troops.marines import issue_teams
from bot.games.starfleet.rules.ships import outfit
from bot.games.starfleet.rules.ships.files import labelled, read_design, stock_designs
from bot.games.starfleet.rules.terrain.floating import widen


def set_up(scenario: Scenario, left_behind: list[str] | None = None) -> Battle:
    """A ship that the year or its force's limits rule out is left behind, with the reason in that list.

    The options give the handicaps of SG_.71 to SG_.73.
    """
    battle = Battle(
        title=scenario.title,
        options=scenario.options,
        map=scenario.map,
        terrain=(terrain := scenario.ground),
        edges_only=scenario.edges_only or terrain.barrier,
        rocks=list(scenario.terrain.large_asteroids),
        webs=[
            Web(side="", hexes=list(web.hexes), energy=Fraction(web.strength * len(web.hexes)), fixed=True)
            for web in scenario.terrain.webs
        ],
        forces=[],
        sides={},
    )
    defends = [any(force.objective for force in side.forces) for side in scenario.sides]
    defender = defends.index(True) if any(defends) else 0
    options, wanted = scenario.options, []
    for ink, side in enumerate(scenario.sides):
        battle.sides[side.name] = Side(
            name=side.name, ink=ink, exits=() if terrain.barrier else side.exits, forces=[]
        )
        battle.sides[side.name].mines = [_laid(side.name, mine) for mine in side.mines]
        points = options.defender_points if ink == defender else options.attacker_points
        for force in (force for force in side.forces if options.battle in force.battles):
            battle.sides[side.name].forces.append(len(battle.forces))
            wanted += [(side.name, len(battle.forces), ship) for ship in force.ships]
            budget = (not force.base and (points or options.points)) or force.budget
            turn = (force.turn > 1 and options.arrival) or force.turn
            battle.forces.append(force.model_copy(update={"ships": (), "budget": budget, "turn": turn}))
    if options.map == "floating":
        widen(battle)
    shopping = []
    for seat, place, ship in wanted:
        try:
            design = labelled(stock_designs()[ship.design])
            shopping.append((enlisted := _enlist(battle, seat, place, design, ship.name), ship.buy))
            enlisted.rotation = ship.rotation if enlisted.is_base else 0
        except TooLarge:
            raise
        except Illegal as why:
            if left_behind is not None:
                left_behind.append(f"{seat} leaves {escape(ship.name or ship.design)} behind. {why}")
    for enlisted, items in shopping:
        fit_out(battle, enlisted, items)
    check_size(battle)
    battle.ready_made = list(range(len(battle.forces)))
    for place in battle.ready_made:
        _berth(battle, place)
    return battle


def _laid(seat: Seat, mine: LaidMine) -> Mine:
    fuse = Fuse(mine.dummy, tuple(sorted(set(mine.sizes))), mine.passes)
    return Mine(
        id=0, name=mine.type, side=seat, at=mine.at, hidden=True, type=mine.type, armed=True, fuse=fuse
    )


def fit_out(battle: Battle, ship: Ship, items: Mapping[str, int]) -> None:
    """It goes without whatever the year, its allowance or its force's budget rules out."""
    place, year = ship.force or 0, battle.options.year
    for name, count in items.items():
        item, before = outfit.item_named(name), dict(ship.bought)
        try:
            outfit.buy(ship, item, count, year)
            check_purchase(battle, ship, item)
            check_force(battle, battle.forces[place], ships_in(battle, place))
        except Illegal:
            ship.bought = before
            if item in outfit.SPECIAL_DRONES:
                outfit.load_racks(ship)


def ships_in(battle: Battle, place: int) -> list[Ship]:
    return [ship for ship in battle.every(Ship) if ship.force == place]


class Fleets(Muster[Play]):
    """A side's ships go into its forces, and each force has its own ready-made ships to be replaced."""

    def enlist(self, play: Play, seat: Seat, design: Design, name: str | None) -> Ship:
        """Into the first force that can take it."""
        battle, is_base = play.battle, read_design(design.data).is_base
        kind = "bases" if is_base else "ships"
        refusal = Illegal(f"{escape(design.name)} cannot join: {seat} has no {kind} in this scenario.")
        for place in (place for place in battle.sides[seat].forces if battle.forces[place].base == is_base):
            before = dict(battle.units), list(battle.ready_made)
            if place in battle.ready_made:
                battle.ready_made.remove(place)
                super().dismiss(play, ships_in(battle, place))
            try:
                ship = _enlist(battle, seat, place, design, name)
            except Illegal as why:
                (battle.units, battle.ready_made), refusal = before, why
            else:
                _berth(battle, place)
                return ship
        raise refusal

    def changed(self, play: Play, seat: Seat, added: Sequence[Unit]) -> None:
        """Each force was checked as its ships joined it."""

    def dismiss(self, play: Play, ships: Sequence[Unit]) -> None:
        """What is left of their forces is now the player's own choice."""
        battle, numbers = play.battle, {ship.id for ship in ships}
        places = {ship.force for ship in battle.every(Ship) if ship.id in numbers}
        battle.ready_made = [place for place in battle.ready_made if place not in places]
        super().dismiss(play, ships)

    def close(self, play: Play, playing: Sequence[Seat]) -> None:
        battle = play.battle
        for seat in playing:
            places = battle.sides[seat].forces
            empty = [place for place in places if not ships_in(battle, place)]
            if needed := [place for place in empty if battle.forces[place].objective or empty == places]:
                raise Illegal(
                    f"{seat} has nothing in {escape(battle.forces[needed[0]].name)} for Y{battle.options.year}. "
                    f"Add a ship with {battle.how_to_add}."
                )
        super().close(play, playing)
        battle.sides = {seat: side for seat, side in battle.sides.items() if side.playing}
        issue_teams(battle)


def commission(battle: Battle, seat: Seat, design: Design, name: str | None) -> Ship:
    if len(battle.every(Ship)) >= MOST_SHIPS:
        raise TooLarge(f"A battle holds at most {MOST_SHIPS} ships. Use fewer, or split it in two.")
    name = battle.free_name(name or design.name)
    ship = outfit.build(read_design(design.data), battle.new_id(), name, seat, battle.options.year)
    carry_over(ship, design)
    ship.straight, ship.may_slip, ship.last_speeds = LONGEST_TURN_MODE, True, {1: 0}
    return ship


def _enlist(battle: Battle, seat: Seat, place: int, design: Design, name: str | None) -> Ship:
    force = battle.forces[place]
    ship = commission(battle, seat, design, name)
    try:
        outfit.check_year(ship.design, battle.options.year)
    except Illegal as why:
        raise Illegal(f"{ship.shown} cannot join. {why}") from None
    ship.force, ship.hidden = place, force.hidden and ship.design.is_asteroid
    ship.lost_at_start = {box: ship.left(box) for box in force.destroyed if ship.left(box)}
    ship.lost |= {box: ship.design.count(box) for box in ship.lost_at_start}
    outfit.set_weapon_status(ship, force.weapon_status)
    # An entry speed is the previous turn's, for the acceleration limit (ruling).
    ship.speed = 0 if ship.hidden else min(force.speed, top_speed(ship))
    ship.last_speeds = {1: ship.speed}
    check_force(battle, force, [*ships_in(battle, place), ship])
    battle.units[ship.id] = ship
    return ship


def check_force(battle: Battle, force: Force, ships: list[Ship]) -> None:
    name = escape(force.name)
    if len(ships) > force.most_ships:
        raise Illegal(f"{name} may have at most {force.most_ships} ships. Remove one with `/fleet remove`.")
    if large := [ship for ship in ships if ship.size_class < force.largest_size_class]:
        raise Illegal(
            f"{large[0].shown} is size class {large[0].size_class}, and {name} may have nothing larger than "
            f"size class {force.largest_size_class}."
        )
    if sum(ship.size_class == 3 for ship in ships) > force.most_size_class_3:
        raise Illegal(
            f"{name} may have at most {force.most_size_class_3} of size class 3. Add a smaller ship."
        )
    if force.budget and (points := sum(map(outfit.total_points, ships))) > force.budget:
        raise Illegal(
            f"That brings {name} to {show(points)} BPV with refits, drones and options, and its limit is "
            f"{force.budget}. Remove something first."
        )
    if len({ship.id for ship in (*battle.every(Ship), *ships) if ship.hidden}) > len(set(battle.rocks)):
        raise Illegal("There are too few large asteroids for another ship to hide among.")
    for ship in ships:
        most = outfit.combat_points(ship) * force.option_percent / 100
        if (spent := outfit.option_points(ship) - drone_allowance(ship)) > most:
            raise Illegal(
                f"{ship.shown} may spend {force.option_percent}% of its BPV on Commander's Options, which is "
                f"{show(most)}, not {show(spent)} (SG\\_.431)."
            )


def _berth(battle: Battle, place: int) -> None:
    """Side by side in the middle of the entry hexes, facing the enemy as nearly as they may.

    A ship that has its berth is left alone, since its owner may have chosen where it enters.
    """
    force, ships = battle.forces[place], ships_in(battle, place)
    hexes = force.entry_hexes
    free = [hexes[((len(hexes) - len(ships)) // 2 + number) % len(hexes)] for number in range(len(ships))]
    for berth in (ship.berth for ship in ships):
        if berth and berth.at in free:
            free.remove(berth.at)
    enemy = next(battle.forces[s.forces[0]].at for s in battle.sides.values() if place not in s.forces)
    facings = [FACINGS.index(letter) for letter in force.facings]
    for ship, at in zip([ship for ship in ships if not ship.berth], free, strict=False):
        ship.facing = min(facings, key=lambda facing: off_heading(at, facing, enemy))
        ship.at = NOWHERE if ship.hidden else at
        ship.berth = Berth(at=ship.at, facing=ship.facing)
