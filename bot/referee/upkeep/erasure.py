"""Erasing a person, so that the others' games go on; and erasing a server."""

from bot.engine.actions import RemoveShip
from bot.engine.events import Seat
from bot.referee.campaigns import enrolment, ledger, lookup
from bot.referee.faults import log_fault
from bot.referee.flow import absences
from bot.referee.flow.settling import finish, settle
from bot.referee.messages.message import Message
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.referee.transaction.playing import play
from bot.referee.transaction.reporting import note
from bot.referee.transaction.transaction import Transaction
from bot.store import campaigns, names, people, players, upkeep
from bot.store.database import Batch
from bot.store.files import StorageError


async def traces_of(referee: Referee, user: int) -> people.Traces:
    async with referee.alone("search"):  # one at a time, as each reads everything
        return await people.traces(referee.db, user)


async def erase_person(referee: Referee, user: int) -> people.Traces:
    """A game at a time. If it is cut short, doing it again finishes it."""
    db, traces = referee.db, await traces_of(referee, user)
    async with referee.alone("search"):
        alias = await people.new_alias(db, batch := Batch())
        await referee.commit(batch, None)
    for game, channel in traces.games:
        await _erase_from_game(referee, game, channel, user, alias)
    for campaign, server in traces.campaigns:
        async with referee.lock("server", server):
            if campaign not in (each.id for each in await campaigns.listed(db, server)):
                continue  # its server has been erased meanwhile
            enrolment.note_erasure(found := await campaigns.by_id(db, campaign), user)
            campaigns.save(batch := Batch(), found)
            people.replace_in_campaign(batch, campaign, user, alias)
            await referee.commit(batch, None)
    async with referee.lock("user", user):
        players.forget(batch := Batch(), user)
        players.forget_explained(batch, user)
        names.forget(batch, {user})
        people.replace_in_posts(batch, user, alias)
        await referee.commit(batch, None)
    await db.clear_log()
    for _, channel in traces.games:
        referee.outbox.wake(channel)
    return traces


async def _erase_from_game(referee: Referee, game: int, channel: int, user: int, alias: int) -> None:
    try:
        async with finding.locked_by_id(referee, game, channel) as transaction:
            if transaction and transaction.game.stage != "tracking":
                await _leave(transaction, user)
                await transaction.commit(None)
    except StorageError:
        raise
    except Exception as error:  # noqa: BLE001 - a broken game must still forget them
        log_fault(f"game {game}", error)
    async with finding.locked_by_id(referee, game, channel) as transaction:
        if transaction is None:
            return
        record, batch = transaction.game, Batch()
        if record.server is None and record.creator == user and record.stage != "tracking":
            upkeep.delete_game(batch, game, channel)  # in a direct message, so nobody else's
        else:
            await people.replace_in_game(referee.db, batch, game, user, alias)
        await referee.commit(batch, None)


async def _leave(transaction: Transaction, user: int) -> None:
    """Nothing is left waiting for them: not a turn, a consent or the end of a holiday."""
    game, seat = transaction.game, transaction.seat_of(user)
    if seat and game.stage == "lobby" and game.campaign:
        for ship in ledger.fielded(await lookup.of_battle(transaction), game.id):
            if ship.owner == user:
                await play(transaction, seat, RemoveShip(ship=ship.name_in_battle))
        await ledger.recall_removed(transaction, seat)
    if game.stage != "over" and (known := game.side_known_to(user)):
        game.erased[game.mark(user)] = known
    for listed in (game.players, game.former_players, game.briefed, game.applicants, game.pace.reminders):
        listed.pop(user, None)
    game.game_master = None if game.game_master == user else game.game_master
    if game.proposal and (seat or str(user) in game.proposal.model_dump_json()):
        game.proposal = None
    if game.stage == "playing":
        await _play_on_without(transaction, user, seat)
    elif game.stage == "lobby" and not game.players:
        await ledger.call_off(transaction)
        finish(transaction, "Its last player has left.")


async def _play_on_without(transaction: Transaction, user: int, seat: Seat | None) -> None:
    game = transaction.game
    await absences.end_holiday(transaction, user)
    for side, vacancy in list(game.vacancies.items()):
        if user in (vacancy.leaver, vacancy.offered_to):
            await absences.fill_seat(transaction, side)
    if seat and not game.players_of(seat) and seat not in game.resigned:
        game.computers.append(seat)
        await absences.fill_seat(transaction, seat)
        text = f"**{seat}'s player has left for good.** The computer plays {seat}."
        transaction.post(Message(text=note(transaction, text), public=True))
    await settle(transaction)


async def erase_server(referee: Referee, server: int) -> int:
    """Returns the number of its games. People's own designs belong to no server, and stay."""
    games = await upkeep.games_on(referee.db, server)
    for game, channel, _ in games:
        async with referee.lock("channel", channel):
            upkeep.delete_game(batch := Batch(), game, channel)
            await referee.commit(batch, None)
    async with referee.lock("server", server):
        upkeep.delete_campaigns(batch := Batch(), server)
        await referee.commit(batch, None)
    names.forget(batch := Batch(), await names.unneeded(referee.db))
    await referee.commit(batch, None)
    await referee.db.clear_log()
    return len(games)
