"""Results that the referee books, and an umpire's changes. Each is told in public, and none tells a secret."""

from collections.abc import Collection

from bot.engine.actions import AddUnit, Correction, DamageUnit, MoveUnit, RemoveUnit, RepairUnit, SetValue
from bot.engine.battles.corrections import whole_number
from bot.engine.battles.state import NOBODY, SHIP
from bot.engine.designs import Design
from bot.engine.events import decisive
from bot.engine.refusals import Illegal, Missed, Unreadable
from bot.engine.text import checked_name, counted, escape, find, fold, quote
from bot.engine.theatre import Wear
from bot.games.starmap.model.actions import BookBattle, GrantPoints, GrantShip, RemoveSide, VoidBattle
from bot.games.starmap.model.state import Galaxy, Play
from bot.games.starmap.model.units import FLEET, NO_WORK, Fleet, Ship
from bot.games.starmap.play import sequence
from bot.games.starmap.rules import battles, forces, moves, voiding, yards

MOST_POINTS = 99_999
MOST_BOXES = 500


def correct(play: Play, action: Correction) -> None:
    if isinstance(action, BookBattle):
        _book(play, action)
    else:
        play.log.add(decisive(_change(play, action)))
        sequence.carry_on(play, "The umpire's correction")


def _book(play: Play, action: BookBattle) -> None:
    galaxy = play.battle
    contact = next((contact for contact in galaxy.unsettled if contact.id == action.contact), None)
    if contact is None:
        raise Illegal(f"No battle is being fought at {quote(action.unit)}.")
    battles.book(play, contact, action.fates)
    if action.finished:
        battles.settle(
            play, contact, contact.attacker if action.winner == contact.attacker else contact.defender
        )
    else:
        battles.quick_roll(play, contact, "consent" if action.agreed else "unfinished")
    sequence.carry_on(play, f"{galaxy.this_turn}: the battle of {galaxy.place(contact.at)}")


def _change(play: Play, action: Correction) -> str:
    galaxy = play.battle
    match action:
        case GrantPoints():
            return _grant(play, action.unit, action.points)
        case SetValue() if fold(action.what) == "points":
            points = whole_number(action.value.lstrip("+-"), "points to add", MOST_POINTS)
            return _grant(play, action.unit, -points if action.value.startswith("-") else points)
        case SetValue() if fold(action.what) in ("owner", "side"):
            return _hand_over(galaxy, action)
        case GrantShip():
            return _grant_ship(play, action)
        case AddUnit(unit=name, at=place, side=str(side), design=Design(name=design)):
            return _grant_ship(play, GrantShip(unit=name, side=side, design=design, at=place))
        case RemoveSide():
            side = galaxy.side_named(action.unit)
            galaxy.sides[side].resigned = True
            sequence.withdraw(play, side)
            return f"**{side} is removed** from the campaign."
        case VoidBattle():
            at = galaxy.system_named(action.unit)
            contact = next((each for each in galaxy.contacts if each.at == at and not each.void), None)
            if contact is None:
                raise Illegal(f"No battle has been fought at {galaxy.place(at)} since the last moves.")
            voiding.void(play, contact)
            return f"**The battle of {galaxy.place(at)} is void.** Its ships are where and as they went in."
        case MoveUnit(to=str(to)):
            return _move(galaxy, action.unit, to)
        case DamageUnit() | RepairUnit():
            return _damage(galaxy, action)
        case RemoveUnit():
            return _remove(play, action.unit)
    raise Illegal(
        "On a star map you can set a side's `points` (to add) or a system's `owner`; move a fleet; and damage, "
        "repair or remove a ship, named as in `Aquila: Valiant`."
    )


def _grant(play: Play, name: str, points: int) -> str:
    side = play.battle.side_named(name)
    whole_number(abs(points), "points", MOST_POINTS, 1)
    forces.pay(play, side, max(points, -play.battle.sides[side].treasury), "the umpire")
    return f"**{side} is {'given' if points > 0 else 'fined up to'} {counted(abs(points), 'point')}.**"


def _hand_over(galaxy: Galaxy, action: SetValue) -> str:
    system = galaxy.systems[galaxy.system_named(action.unit)]
    if system.base:
        raise Illegal(f"{system.name} has a base. Remove that first: `{system.owner}: {system.name} Base`.")
    system.owner = NOBODY if fold(action.value) in ("nobody", "none") else galaxy.side_named(action.value)
    return f"**{system.name}** now belongs to {system.owner or 'nobody'}."


def _grant_ship(play: Play, action: GrantShip) -> str:
    galaxy, side = play.battle, play.battle.side_named(action.side)
    if isinstance(action.design, str):
        key = find(action.design, {key: key for key in galaxy.hulls}, "design")
    else:
        key = yards.learn(galaxy, galaxy.sides[side], action.design)
    places = [galaxy.system_named(action.at)] if action.at else galaxy.bases_of(side) or galaxy.held_by(side)
    hull = galaxy.hulls_of(side)[key]
    if not places or (hull.role == "base" and not yards.can_build(galaxy, side, hull, places[0])):
        raise Illegal(f"Name the system for it. A base needs one of {side}'s that has none.")
    name = checked_name(action.unit)
    forces.launch(play, Ship(id=0, name=name, side=side, at=places[0], hull=key), "the umpire")
    return f"**{side} is given {escape(name)}**, of the {escape(hull.design.name)} class."


def _unit_named(galaxy: Galaxy, typed: str, kinds: Collection[str]) -> Ship | Fleet:
    """Only by its whole name, and with one refusal for every miss: the umpire may be playing."""
    side, colon, name = typed.partition(":")
    if not colon:
        raise Unreadable("On a star map, give the side and the whole name, as in `Aquila: Valiant`.")
    side = galaxy.side_named(side)
    fighting = {number for c in galaxy.unsettled for ship in c.ships for number in (ship.id, ship.fleet)}
    for unit in galaxy.nameable():
        if (
            (unit.side, fold(unit.name)) == (side, fold(name))
            and unit.kind in kinds
            and unit.id not in fighting
        ):
            return unit
    raise Missed(
        f"{side} has no {' or '.join(kinds)} called {quote(name.strip())} outside a battle. "
        "Its player can tell you the whole name."
    )


def _remove(play: Play, typed: str) -> str:
    unit = _unit_named(play.battle, typed, (SHIP, FLEET))
    for ship in play.battle.ships_in(unit):
        forces.lose(play, ship, "the umpire")
    return f"**{unit.side}'s {unit.shown} is removed.**"


def _move(galaxy: Galaxy, typed: str, system: str) -> str:
    to = galaxy.system_named(system)
    fleet = galaxy.fleet(_unit_named(galaxy, typed, (FLEET,)).id)
    fleet.mission, fleet.came_from = "hold", None
    moves.put(fleet, galaxy.ships_in(fleet), to)
    return f"**{fleet.side}'s {fleet.shown}** is moved to {galaxy.place(to)}."


def _damage(galaxy: Galaxy, action: DamageUnit | RepairUnit) -> str:
    """Never its last box. A ship that is mended in full has its systems and stores back too."""
    boxes, mends = whole_number(action.points, "points", MOST_BOXES, 1), isinstance(action, RepairUnit)
    ship = _unit_named(galaxy, action.unit, (SHIP,))
    assert isinstance(ship, Ship)
    lost = min(ship.wear.hull + (-boxes if mends else boxes), galaxy.hull(ship).boxes - 1)
    ship.wear = Wear() if mends and lost <= 0 else ship.wear.model_copy(update={"hull": lost})
    ship.work = NO_WORK
    done = "repaired" if mends else "damaged"
    return f"**{ship.side}'s {ship.shown}** is {done} by up to {counted(boxes, 'box', 'boxes')}."
