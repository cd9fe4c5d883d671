"""Orders for a whole side: its alliances, and who fights its battles."""

from bot.engine.events import Seat
from bot.engine.orders.desk import Desk
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import find, listing
from bot.games.starmap.model.state import Command, Contact, Galaxy

verbs = Verbs()

COMMANDS: dict[Command, str] = {
    "fight": "You fight your battles yourself.",
    "computer": "The computer fights your battles. If the enemy leaves them too, the quick roll settles them.",
    "roll": "The quick roll settles your battles if the enemy agrees; otherwise you fight them.",
}


def _other_side(desk: Desk[Galaxy], typed: str) -> Seat:
    return find(typed, {name: name for name in desk.battle.playing if name != desk.seat}, "other side")


@verbs.side("_ALLY NAME")
def ally(desk: Desk[Galaxy], typed: str) -> str:
    side, other = desk.edit_side(), _other_side(desk, typed)
    if other in side.allies:
        side.leaving = [name for name in side.leaving if name != other]
        return f"**You stay allied with {other}.**"
    side.offers = list(dict.fromkeys([*side.offers, other]))
    if other in side.suitors:
        return f"**You accept {other}'s alliance.** It begins with the next moves, unless the offer is taken back."
    return f"**You offer {other} an alliance.** It begins with the next moves at which both of you offer it."


@verbs.side("_BREAK NAME")
def break_with(desk: Desk[Galaxy], typed: str) -> str:
    side, other = desk.edit_side(), _other_side(desk, typed)
    if other not in side.allies:
        side.offers = [name for name in side.offers if name != other]
        return f"**You offer {other} no alliance.**"
    side.leaving = list(dict.fromkeys([*side.leaving, other]))
    return f"**You break with {other}** at the end of this turn, when everybody is told."


@verbs.side("_BATTLES COMMAND")
def battles(desk: Desk[Galaxy], command: Command) -> str:
    desk.edit_side().command = command
    return f"**{COMMANDS[command]}** That goes for battles that have not opened yet."


def _battle(desk: Desk[Galaxy], typed: str | None) -> Contact:
    galaxy = desk.battle
    own = [contact for contact in galaxy.unsettled if desk.seat in contact.sides]
    meant = [contact for contact in own if typed is None or contact.at == galaxy.system_named(typed)]
    if len(meant) != 1:
        places = listing(galaxy.places(contact.at for contact in own), "or")
        raise Illegal(f"Name one of your battles: {places}." if own else "You have no battle on.")
    return meant[0]


@verbs.side("_ROLL [NAME]")
def quick_roll(desk: Desk[Galaxy], system: str | None) -> str:
    side, contact = desk.edit_side(), _battle(desk, system)
    side.rolls = list(dict.fromkeys([*side.rolls, contact.id]))
    place, other = desk.battle.place(contact.at), contact.other(desk.seat)
    then = "the damage so far stands, and the dice settle the rest"
    if contact.id in desk.battle.sides[other].rolls:
        return f"**You agree to the quick roll at {place}**: {then}."
    return f"**You offer the quick roll at {place}.** Once {other} does too, {then}."


@verbs.side("_FIGHT_ON [NAME]")
def fight_on(desk: Desk[Galaxy], system: str | None) -> str:
    side, contact = desk.edit_side(), _battle(desk, system)
    side.rolls = [number for number in side.rolls if number != contact.id]
    return f"**You fight on at {desk.battle.place(contact.at)}.**"
