"""What is done to a game that nobody is playing: a lobby expires, a finished game is packed, a lost one goes."""

from functools import partial

from bot.referee import limits
from bot.referee.campaigns import fronts, ledger
from bot.referee.faults import log_fault
from bot.referee.flow.settling import finish, settle
from bot.referee.referee import Referee
from bot.referee.time.alarm import SLACK
from bot.referee.transaction import finding
from bot.referee.transaction.transaction import Transaction
from bot.referee.upkeep.erasure import erase_server
from bot.store import packs, upkeep
from bot.store.database import Batch
from bot.store.files import StorageError

RETRY = 3600


def start(referee: Referee) -> None:
    """Only once it is known which servers the bot is in."""
    referee.upkeep.start(partial(_do_all, referee), 0)


async def _do_all(referee: Referee, _by: float) -> None:
    clock = referee.clock
    async with referee.alone("chores"):
        try:
            for server, since in (await upkeep.removals(referee.db)).items():
                if (left := since + limits.GONE_KEPT - clock.wall()) > SLACK:
                    referee.upkeep.set(clock.now() + left)
                elif await upkeep.is_removed(referee.db, server):
                    await erase_server(referee, server)
            while (due := await upkeep.first(referee.db)) and due[2] <= clock.now() + SLACK:
                await see_to(referee, *due[:2])
            if due:
                referee.upkeep.set(due[2])
        except StorageError as error:
            log_fault("upkeep", error)
            referee.upkeep.set(clock.now() + RETRY)


async def see_to(referee: Referee, game: int, channel: int) -> None:
    try:
        async with finding.locked_by_id(referee, game, channel) as transaction:
            moment = await upkeep.moment_of(referee.db, game)  # a command may have put it off meanwhile
            if transaction and moment is not None and moment <= referee.clock.now() + SLACK:
                await _chore(transaction)
    except Exception as error:  # noqa: BLE001 - one broken game must not hold up the rest
        log_fault(f"the upkeep of game {game}", error)
        batch = Batch()
        upkeep.schedule(batch, game, referee.clock.now() + RETRY)
        await referee.commit(batch, None)
    referee.outbox.wake(channel)


async def _chore(transaction: Transaction) -> None:
    referee, game, batch = transaction.referee, transaction.game, Batch()
    upkeep.cancel(batch, game.id)
    removed = await upkeep.is_removed(referee.db, game.server)  # its channels then seem deleted too
    if await upkeep.is_deleted(referee.db, game.channel) and (game.lost_at is not None or not removed):
        await _see_to_lost(transaction, batch)
    elif game.lost_at is not None:  # a command has come from it since
        game.lost_at = None
        await referee.pacer.restart(game)
        await settle(transaction)
        await transaction.commit(None)
        return
    elif game.stage == "over":
        await packs.pack(referee.db, batch, game.id, transaction.saved.text)
    elif game.stage == "lobby" and not removed:
        await ledger.call_off(transaction)
        finish(
            transaction,
            f"Nobody started it in {limits.LOBBY_KEPT // limits.DAY} days. `/game new` begins another.",
        )
        await transaction.commit(None)
        return
    await referee.commit(batch, None)


async def _see_to_lost(transaction: Transaction, batch: Batch) -> None:
    """Its channel is deleted. The clock stops and its campaign ships go home, and in the end it is erased."""
    referee, game = transaction.referee, transaction.game
    if game.lost_at is None:
        game.lost_at = referee.clock.now()
        if game.stage in finding.OPEN:
            await ledger.call_off(transaction)
            game.campaign = None
            fronts.note_end(transaction)
        await transaction.commit(None)
    if (end := game.lost_at + limits.GONE_KEPT) > referee.clock.now() + SLACK:
        upkeep.schedule(batch, game.id, end)
    else:
        upkeep.delete_game(batch, game.id, game.channel)
