"""An umpire's voiding of a battle, with all that followed from it."""

from bot.engine.battles.state import NOBODY
from bot.games.starmap.model.state import Contact, Galaxy, Play
from bot.games.starmap.model.units import NO_WORK, Ship
from bot.games.starmap.rules import forces, moves, sight


def void(play: Play, contact: Contact) -> None:
    """Both sides are where and as they went in. The turn's income stands, and a side that is out stays out."""
    galaxy, system, winner = play.battle, play.battle.systems[contact.at], contact.winner
    contact.settled, contact.void, contact.winner = True, True, NOBODY
    for prize in filter(None, (galaxy.get(Ship, number) for number in contact.prizes)):
        forces.lose(play, prize, "the umpire")
    if winner and system.owner == winner and not (system.base or contact.is_raid):
        system.owner = contact.holder if contact.holder in galaxy.playing else NOBODY
    left = _bring_back(galaxy, contact)
    for was in {ship.id: ship for ship in (*contact.cut_off, *contact.ships)}.values():
        _restore(play, was)
    if contact.plunder and all(galaxy.sides[side].in_play for side in contact.sides):
        points = min(contact.plunder, galaxy.sides[contact.attacker].treasury)
        forces.pay(play, contact.attacker, -points, "plunder")
        forces.pay(play, contact.defender, points, "plunder")
    sight.look_again(galaxy, {*left, *(ship.at for ship in contact.ships)})


def _bring_back(galaxy: Galaxy, contact: Contact) -> set[int]:
    """The ships that retreated, in whatever fleets they are by now. It gives the systems that they leave."""
    left = set()
    members = forces.members(galaxy)
    for fleet in galaxy.fleets():
        if not (ships := [ship for ship in members[fleet.id] if ship.id in contact.retreated]):
            continue
        left.add(fleet.at)
        whole = len(ships) == len(members[fleet.id])
        back = fleet if whole else forces.new_fleet(galaxy, galaxy.sides[fleet.side], fleet.at)
        back.mission, back.came_from, back.stance = "hold", None, fleet.stance
        for ship in ships:
            ship.fleet, ship.work = back.id, NO_WORK
        moves.put(back, ships, contact.at)
    return left


def _restore(play: Play, was: Ship) -> None:
    galaxy = play.battle
    side, system = galaxy.sides[was.side], galaxy.systems[was.at]
    if ship := galaxy.get(Ship, was.id):
        ship.wear, ship.battles, ship.work = was.wear, was.battles, NO_WORK
    elif side.in_play and (was.fleet or (system.owner == was.side and not system.base)):
        side.losses = [loss for loss in side.losses if not loss.startswith(f"{was.name}, ")]
        forces.launch(play, was.model_copy(update={"work": NO_WORK}), "the umpire")
