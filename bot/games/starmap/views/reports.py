"""Facts as lines of the news. Only owners, bases, battles and alliances are public."""

from collections.abc import Iterator

from bot.engine.dice import faces_text
from bot.engine.events import Event, Fact, decisive, notable, private, working
from bot.engine.text import escape, listing, within
from bot.games.starmap.model import facts
from bot.games.starmap.model.state import Contact, Galaxy
from bot.games.starmap.model.units import Fleet
from bot.games.starmap.rules import battles, contacts, sight
from bot.games.starmap.views import status

_WHY_ROLLED = {"odds": "at these odds", "consent": "by consent", "unfinished": "from where it stood"}
_WHY_FOILED: dict[facts.Foil, str] = {
    "met the enemy": "it met an enemy where it was",
    "no warship": "it has no warship",
    "no enemy's": "that is no longer an enemy's",
    "battle": "a battle on that lane stopped the trade",
    "raided": "another fleet is raiding it",
}


def words(galaxy: Galaxy, fact: Fact) -> Iterator[Event]:
    for subject in (_of_moves, _of_battles, _of_ships, _of_realms, _of_orders):
        yield from subject(galaxy, fact)


def _of_moves(galaxy: Galaxy, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Intercepted(fleet, by):
            yield private(
                fleet.side,
                f"{fleet.shown} was met at {galaxy.place(fleet.at)} by {by}, coming the other way.",
            )
        case facts.Evaded(side, at, roll, False):
            why = f"were caught, on a {roll}" if roll == contacts.CAUGHT_ON else "had nowhere to go"
            yield private(side, f"Your ships could not withdraw from {galaxy.place(at)}: they {why}.")
        case facts.Evaded(side, at, roll) if roll:
            yield working(f"Withdrawing from {galaxy.place(at)}: {roll}, and only a 6 is caught.", side)
        case facts.FellBack(fleet, at):
            yield private(
                fleet.side, f"{fleet.shown} fell back from {galaxy.place(at)} to {galaxy.place(fleet.at)}."
            )
        case facts.StoodOff(at, sides):
            yield from (
                private(side, f"A stand-off at {galaxy.place(at)}: nobody attacked.") for side in sides
            )
        case facts.RaidFoiled(fleet, foil):
            place = galaxy.place(fleet.target)
            yield private(fleet.side, f"{fleet.shown} could not raid {place}: {_WHY_FOILED[foil]}.")
        case facts.Scouted(fleet, faces, closely):
            place, needs = galaxy.place(fleet.target), sight.close_look_needs(galaxy, fleet.at, fleet.target)
            found = "; ".join(map(status.force_text, galaxy.sides[fleet.side].sightings[fleet.target].forces))
            how = "had a close look at" if closely else "counted the ships at"
            yield private(fleet.side, f"{fleet.shown} {how} {place}: {found or 'no fleet'}.")
            yield working(f"Scouting {place}: {faces_text(faces)}; a close look needs {needs}.", fleet.side)


def _line_up(galaxy: Galaxy, contact: Contact) -> Iterator[str]:
    sizes = battles.strengths(galaxy, contact)
    for side in contact.sides:
        ships = (s for s in contact.ships if s.side == side)
        names = [f"{ship.shown} ({escape(galaxy.hull(ship).design.name)})" for ship in ships]
        if side == contact.defender and contact.freighters:
            names.append(f"{len(contact.freighters)} freighters")
        yield f"- {side}, strength {sizes[side]}: {listing(names, most=21) or 'no escort'}"


def _of_battles(galaxy: Galaxy, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Met(contact):
            verb = "raids the trade of" if contact.is_raid else "attacks"
            yield decisive(
                f"**{status.battle_name(galaxy, contact)}**: {contact.attacker} {verb} {contact.defender}."
            )
            yield from map(notable, _line_up(galaxy, contact))
        case facts.Rolled(contact, why, sizes, faces, damage):
            rolls = (
                f"{side} `{faces[side]}` × {size} = {faces[side] * size}" for side, size in sizes.items()
            )
            harm = listing(f"{side} {points}" for side, points in damage.items())
            yield notable(
                f"Quick roll at {galaxy.place(contact.at)}, {_WHY_ROLLED[why]}: {', '.join(rolls)}. "
                f"Damage in points: {harm}."
            )
        case facts.Settled(contact) if contact.is_raid:
            outcome = "succeeds" if contact.winner == contact.attacker else "is beaten off"
            yield decisive(f"**{contact.attacker}'s raid on {galaxy.place(contact.at)} {outcome}.**")
        case facts.Settled(contact):
            yield decisive(
                f"**{contact.winner} wins at {galaxy.place(contact.at)}**, against {contact.other(contact.winner)}."
            )
        case facts.Plundered(contact, points):
            yield notable(f"{contact.attacker} plunders {points} points of {contact.defender}'s income.")


def _of_ships(galaxy: Galaxy, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Lost(ship, "battle"):
            yield decisive(f"{ship.side}'s **{ship.shown} is destroyed**.")
        case facts.Lost(ship, "cut off"):
            why = "has no way out of" if ship.fleet else "falls with"
            yield decisive(f"{ship.side}'s **{ship.shown} is lost**: it {why} {galaxy.place(ship.at)}.")
        case facts.Lost(ship, "unmasked"):
            yield private(
                ship.side,
                f"**{ship.shown} is lost**: it met the enemy unescorted at {galaxy.place(ship.at)}.",
            )
        case facts.Overran(ship, sides):
            found = f"{ship.side}'s {escape(galaxy.hull(ship).design.name)} alone at {galaxy.place(ship.at)}"
            yield from (private(side, f"You found {found}, and destroyed it.") for side in sides)
        case facts.Gained(ship, "prize", former):
            # Not by name: one that its captor has had to change would tell of a hidden ship.
            yield decisive(
                f"**{ship.side} takes a prize** from {former}: a {escape(galaxy.hull(ship).design.name)}."
            )
        case facts.Gained(ship, "built") if ship.fleet is None and galaxy.turn:
            yield notable(f"{ship.side} builds a base at {galaxy.place(ship.at)}.")
        case facts.Undone(side, name, why):
            yield private(
                side, f"The order for {escape(name)} was dropped, unpaid: {status.WHY_UNDONE[why]}."
            )
        case facts.Serviced(ship, done):
            yield working(f"{ship.shown}: {listing(done) or 'no work needed'}.", ship.side)


def _of_realms(galaxy: Galaxy, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Claimed(at, side, former):
            yield decisive(f"{side} takes **{galaxy.place(at)}**" + (f" from {former}." if former else "."))
        case facts.Courted(side, by):
            yield private(side, f"**{by} offers you an alliance.** Accept it under Diplomacy.")
        case facts.Allied(sides):
            yield decisive(f"**{listing(sides)} are allies.**")
        case facts.Parted(side, former):
            yield decisive(f"**{side} ends its alliance with {former}.**")
        case facts.Fell(side):
            yield decisive(f"**{side} is out of the campaign.**")
        case facts.Standings():
            yield notable(status.standings(galaxy))
        case facts.Briefed(side, accounts, moved, built):
            if moved:
                yield working(
                    listing((f"{f.shown} reached {galaxy.place(f.at)}" for f in moved), most=20) + ".", side
                )
            sums = ", ".join(f"{account} {points:+}" for account, points in accounts.items())
            launched = f" Launched: {listing(ship.shown for ship in built)}." if built else ""
            yield private(
                side, f"Treasury {galaxy.sides[side].treasury}{f' ({sums})' if sums else ''}.{launched}"
            )
            if seen := status.sightings(galaxy, side, fresh_only=True):
                yield working(f"In sight:\n{within(seen, 900)}", side)


def _of_orders(galaxy: Galaxy, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.UnitOrdered(number) if (unit := galaxy.units[number]).name:
            line = (
                status.fleet_line(galaxy, unit) if isinstance(unit, Fleet) else status.ship_line(galaxy, unit)
            )
            yield private(unit.side, line)
        case facts.BuildsOrdered(side):
            yield private(side, f"**{status.builds_text(galaxy, side)}**")
