"""The turn: secret orders, moves, contacts, battles, retreats, income, yards and news."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.engine.battles.state import OVER
from bot.engine.copies import copied
from bot.engine.events import Log, Seat
from bot.engine.orders.forecast import Forecast, NoDice
from bot.games.starmap.model import facts
from bot.games.starmap.model.scenario import MapScenario
from bot.games.starmap.model.state import BATTLES, MUSTER, ORDERS, Frame, Galaxy, Play, Side, Trace
from bot.games.starmap.model.units import Ship
from bot.games.starmap.rules import battles, charts, contacts, forces, moves, realms, sight, yards


def set_up(scenario: MapScenario) -> Galaxy:
    galaxy = Galaxy(
        title=scenario.title,
        sides={side.name: Side(name=side.name, ink=ink) for ink, side in enumerate(scenario.sides)},
        options=scenario.options,
        fought_in=scenario.fought_in,
        hulls={hull.design.name: hull for hull in (*scenario.hulls, *yards.decoys(scenario.options))},
    )
    if scenario.chart:
        galaxy.chart = scenario.chart.title
        charts.lay_out(galaxy, scenario.chart)
    return galaxy


def seat_sides(galaxy: Galaxy, playing: Sequence[Seat]) -> None:
    galaxy.sides = {name: side for name, side in galaxy.sides.items() if name in playing}


def start(play: Play) -> None:
    """Each side has a home with a base. Fewer sides than homes are spread evenly among them."""
    galaxy = play.battle
    if not galaxy.systems:
        charts.lay_out(galaxy, charts.random_chart(len(galaxy.sides), play.dice))
    count = len(galaxy.sides)
    galaxy.homes = [galaxy.homes[place * len(galaxy.homes) // count] for place in range(count)]
    base = next(key for key, hull in galaxy.hulls.items() if hull.role == "base")
    for name, home in zip(galaxy.sides, galaxy.homes, strict=True):
        galaxy.systems[home].owner = name
        forces.pay(play, name, galaxy.options.points, "income")
        forces.launch(play, Ship(id=0, name="", side=name, at=home, hull=base), "built")
    galaxy.step, galaxy.due = MUSTER, galaxy.playing
    play.note(facts.Standings())
    play.log.report("The map")


def play_on(play: Play) -> None:
    galaxy = play.battle
    realms.make_alliances(play)
    if galaxy.step == MUSTER:
        _muster(play)
        _close_turn(play, "The fleets are ready")
        return
    moves.move(play)
    sight.look(galaxy)
    contacts.find_contacts(play)
    for contact in galaxy.contacts:
        if why := battles.needs_no_battle(galaxy, contact):
            battles.quick_roll(play, contact, why)
    forces.clear_empty_fleets(galaxy)
    if galaxy.unsettled:
        galaxy.step = BATTLES
        sight.look(galaxy)
        play.log.report(f"{galaxy.this_turn}: contact")
    else:
        _end_turn(play)


def _muster(play: Play) -> None:
    """A side that has bought nothing is given the suggested fleet."""
    galaxy = play.battle
    for name in galaxy.playing:
        side = galaxy.sides[name]
        if not side.builds and (bases := galaxy.bases_of(name)):
            side.builds = yards.suggested_builds(galaxy, name, bases[0], side.treasury)
    yards.build(play)


def _end_turn(play: Play) -> None:
    battles.retreat(play)
    contacts.overrun(play)
    _run_realms(play)
    realms.remove_fallen(play)
    _close_turn(play, f"{play.battle.this_turn}: the news")


def _run_realms(play: Play) -> None:
    realms.claim_systems(play)
    yards.collect(play)
    yards.service(play)
    yards.build(play)
    forces.clear_empty_fleets(play.battle)


def _close_turn(play: Play, title: str) -> None:
    galaxy = play.battle
    realms.end_alliances(play)
    sight.look(galaxy)
    sight.scout(play)
    _brief(play)
    _record(galaxy)
    play.note(facts.Standings())
    if realms.is_decided(galaxy):
        _finish(play, title)
        return
    for side in galaxy.sides.values():
        side.rolls = []
    play.log.report(title)
    galaxy.turn += 1
    galaxy.step, galaxy.due = ORDERS, galaxy.playing


def _brief(play: Play) -> None:
    accounts: dict[Seat, Counter[facts.Account]] = defaultdict(Counter)
    built: dict[Seat, list[Ship]] = defaultdict(list)
    for fact in play.log.facts:
        if isinstance(fact, facts.Paid):
            accounts[fact.side][fact.account] += fact.points
        elif isinstance(fact, facts.Gained) and fact.how == "built":
            built[fact.ship.side].append(fact.ship)
    moved = [fleet for fleet in play.battle.fleets() if fleet.came_from is not None]
    for side in play.battle.playing:
        play.note(facts.Briefed(side, accounts[side], [f for f in moved if f.side == side], built[side]))


def _record(galaxy: Galaxy) -> None:
    ships = forces.members(galaxy)
    frame = Frame(
        galaxy.turn,
        owners=tuple(system.owner for system in galaxy.systems),
        bases=tuple(galaxy.bases),
        battles=tuple(contact.at for contact in galaxy.contacts),
        fleets=tuple(Trace(f.side, f.name, f.at, f.came_from, len(ships[f.id])) for f in galaxy.fleets()),
    )
    galaxy.history.append(frame)


def _finish(play: Play, title: str) -> None:
    galaxy = play.battle
    galaxy.step, galaxy.due, galaxy.winners = OVER, [], realms.leaders(galaxy)
    play.log.report(title)


def withdraw(play: Play, seat: Seat) -> None:
    """Its battles go to its enemies, unfought."""
    realms.disband(play, seat)
    play.note(facts.Fell(seat))
    for contact in play.battle.unsettled:
        if seat in contact.sides:
            battles.settle(play, contact, contact.other(seat))


def carry_on(play: Play, title: str) -> None:
    """After a battle, a resignation or a correction."""
    galaxy = play.battle
    forces.clear_empty_fleets(galaxy)
    if len(galaxy.playing) < 2:
        _finish(play, title)
    elif galaxy.step == BATTLES and not galaxy.unsettled:
        _end_turn(play)
    else:
        play.log.report(title)
        if galaxy.step != BATTLES and not galaxy.due:
            play_on(play)


def forecast(view: Galaxy, side: Seat) -> Forecast[Galaxy]:
    """The side's turn, if it meets nobody."""
    play = Play(copied(view), NoDice(), Log())
    after = play.battle
    for other in after.sides.values():
        other.playing = other.name == side
    if after.step == MUSTER:
        _muster(play)
    elif after.step == ORDERS:
        after.contacts = []
        moves.move(play)
        _run_realms(play)
    return Forecast(after, play.log.facts, ())
