"""What a star map and its battles note in their own transactions, for `flow/errands.py` to see to afterwards.

No command holds the locks of two games, so each only says that the other needs attention.
"""

import zlib

from bot.engine.refusals import Refusal
from bot.games.starmap.model.state import Contact
from bot.referee.messages.message import mention, token
from bot.referee.transaction.transaction import Transaction


def key_of(contact: Contact) -> str:
    """An undo can give a contact's id to another."""
    return token(contact.id, contact.at, contact.sides, [ship.id for ship in contact.ships])


def note_change(transaction: Transaction) -> None:
    """After any change to a game that is being played."""
    game = transaction.game
    if game.star_map:
        game.sides = game.seated  # the rest were only on offer
        game.resigned = [side for side in game.sides if side not in transaction.state.playing]
        seen, game.star_map.seen = game.star_map.seen, zlib.crc32(transaction.saved.text.encode())
        if seen != game.star_map.seen and (game.star_map.until is not None or transaction.state.unsettled):
            game.errand_at = transaction.referee.clock.now()


def note_end(transaction: Transaction) -> None:
    """It has finished, or its channel is gone."""
    game = transaction.game
    if game.star_map or (game.front and not game.front.closed):
        game.errand_at = transaction.referee.clock.now()


def check_may_change(transaction: Transaction, user: int) -> None:
    """Before an undo or a correction. The computer agrees to anything, and the other members cannot object."""
    game, front = transaction.game, transaction.game.front
    if front and game.stage == "over":
        raise Refusal(f"That result is on the star map in <#{front.channel}>. Its umpire can void it there.")
    if front and front.has_rivals and len(set(game.players.values())) < 2:
        judges = [each for each in (game.umpire, front.game_master) if each and not game.side_known_to(each)]
        if user in judges:
            return
        who = f"Only {mention(judges[0])}, for the campaign, can" if judges else "Nobody can"
        raise Refusal(
            f"No rival is in this battle to agree to that, and others share its campaign. {who} do it."
        )
