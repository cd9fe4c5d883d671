"""A star map's battles, from the alarm: opening each in a thread, settling one that stalls, and booking it.

Each step is one transaction and can be taken twice, so a crash between two of them loses nothing.
"""

from dataclasses import dataclass, replace
from functools import partial

from bot.engine.actions import Start
from bot.engine.events import GAME_MASTER, Seat
from bot.engine.refusals import Refusal
from bot.engine.text import escape, listing
from bot.games.registry import RULESETS
from bot.games.starmap.model.actions import BookBattle
from bot.games.starmap.model.state import Contact, Galaxy
from bot.games.starmap.views.status import battle_name
from bot.referee.calls import Call
from bot.referee.campaigns import encounters, fronts
from bot.referee.faults import log_fault
from bot.referee.flow.settling import finish, settle
from bot.referee.limits import DAY
from bot.referee.messages import posts
from bot.referee.messages.message import Message, mention
from bot.referee.messages.threads import NoThread
from bot.referee.referee import Referee
from bot.referee.time.alarm import SLACK
from bot.referee.transaction import finding
from bot.referee.transaction.applying import to_store
from bot.referee.transaction.playing import play
from bot.referee.transaction.reporting import note
from bot.referee.transaction.transaction import Transaction
from bot.store import campaigns, games
from bot.store.records import Front, Game

RETRY = 300
RETRY_THREAD = 3600


@dataclass(frozen=True)
class Wanted:
    """A contact that needs its battle, as the map stood when it was looked at."""

    map: Game
    galaxy: Galaxy
    contact: Contact

    @property
    def offers(self) -> list[Seat]:
        """The sides that would take the quick roll."""
        return [side for side in self.contact.sides if self.contact.id in self.galaxy.sides[side].rolls]

    @property
    def people(self) -> dict[int, Seat]:
        """The computer stands in for a side that asks it to, or that has gone quiet on the map."""
        present = (side for side in self.contact.sides if not self.map.has_gone_quiet(side))
        fighting = [side for side in present if self.galaxy.sides[side].command != "computer"]
        return {user: seat for user, seat in self.map.players.items() if seat in fighting}

    @property
    def is_agreed(self) -> bool:
        """The computer always agrees."""
        return bool(self.offers) and set(self.people.values()) <= set(self.offers)


async def see_to(referee: Referee, channel: int) -> None:
    """Whatever the games in that channel have asked for."""
    for game in await games.with_errands(referee.db, channel, referee.clock.now() + SLACK):
        async with referee.alone("star maps"):
            if game.front:
                await _run(referee, game.front.map, game.front.channel)
            else:
                await _run(referee, game.id, game.channel)
        if game.front and not await games.by_id(referee.db, game.front.map):
            await _close(referee, game, "Its campaign is gone.")


async def _run(referee: Referee, game: int, channel: int) -> None:
    async with finding.locked_by_id(referee, game, channel) as transaction:
        if transaction is None:
            return
        # If this fails part of the way, it is tried again then.
        transaction.game.errand_at = retry = referee.clock.now() + RETRY
        wanted = await _look(transaction)
        await transaction.commit(None)
    star_map = transaction.game
    assert star_map.star_map
    until = star_map.star_map.until
    late = until is not None and until <= referee.clock.now() + SLACK
    threads, unopened = dict[str, int](), dict(wanted)
    for battle in await games.fronts_of(referee.db, star_map):
        assert battle.front
        if (want := unopened.pop(battle.front.key, None)) is None:
            called_off = f"It is called off here. See its star map in <#{channel}>."
            await _close(referee, battle, "" if battle.front.key in star_map.star_map.booked else called_off)
        elif battle.stage == "over" or battle.lost_at is not None or late or want.is_agreed:
            why = "Both sides take the quick roll" if want.is_agreed else "Its time is up"
            await _book(referee, want, await _stop(referee, battle, want, why))
            await _close(referee, battle, "")
        else:
            threads[battle.front.key] = battle.channel
            await _pass_on_offers(referee, battle, want)
    obstacles: list[NoThread] = []
    for key, want in unopened.items():
        if late or want.is_agreed or not want.people:
            await _book(referee, want, _unfought(want))
            continue
        try:
            threads[key] = await _open_in_thread(referee, want)
        except NoThread as why:
            obstacles.append(why)
        except Refusal as error:  # its game will not have these fleets, as when they are too large for it
            log_fault(f"opening a battle of game {game}", error)
            await _book(referee, want, _unfought(want))
    await _report(referee, star_map, wanted, threads, obstacles, retry)


async def _look(transaction: Transaction) -> dict[str, Wanted]:
    """The map's open contacts. Their clock starts when they are first seen, and stands still while it is paused."""
    game, now = transaction.game, transaction.referee.clock.now()
    assert game.star_map
    if game.stage in ("lobby", "playing") and game.lost_at is None:
        await transaction.load()
    else:
        await _end_campaign(transaction)
        game.star_map.until = None
        return {}
    galaxy: Galaxy = transaction.state
    battles = game.star_map
    if not galaxy.unsettled:
        battles.until, battles.threads, battles.told = None, {}, False
    elif battles.until is None or battles.turn != galaxy.turn:
        battles.turn, battles.until, battles.told = galaxy.turn, now + galaxy.options.battle_days * DAY, False
    elif game.pace.paused_at is not None or game.pace.hours is None:
        battles.until = max(battles.until, now + DAY)
    return {fronts.key_of(contact): Wanted(game, galaxy, contact) for contact in galaxy.unsettled}


async def _end_campaign(transaction: Transaction) -> None:
    referee, game = transaction.referee, transaction.game
    assert game.star_map
    await transaction.held.enter_async_context(referee.lock("server", game.server))
    transaction.campaign = await campaigns.by_id(referee.db, game.star_map.campaign)
    transaction.campaign.end()


async def _report(
    referee: Referee,
    star_map: Game,
    wanted: dict[str, Wanted],
    threads: dict[str, int],
    obstacles: list[NoThread],
    retry: float,
) -> None:
    """Show where the battles are, and say when the map next needs looking at."""
    async with finding.locked_by_id(referee, star_map.id, star_map.channel) as transaction:
        if transaction is None:
            return
        game, now = transaction.game, referee.clock.now()
        assert game.star_map
        battles, next_look = game.star_map, game.errand_at
        battles.booked = []
        if next_look == retry:  # nothing has changed the map meanwhile
            waits = [now + (RETRY if why.passing else RETRY_THREAD) for why in obstacles]
            next_look = None if battles.until is None else min([battles.until, *waits])
        if game.stage == "playing" and wanted:
            if (lasting := [why for why in obstacles if not why.passing]) and not battles.told:
                battles.told = True
                text = (
                    f"**I could not open a thread for a battle.** {lasting[0]} Or a player of it can give "
                    "`/campaign fight` in any channel that has no game."
                )
                transaction.post(Message(text=text, public=True))
            battles.threads = threads
            await settle(transaction)
        game.errand_at = next_look
        await transaction.commit(None)
    referee.outbox.wake(star_map.channel)


def _unfought(want: Wanted) -> BookBattle:
    return BookBattle(unit=want.galaxy.place(want.contact.at), contact=want.contact.id)


async def _stop(referee: Referee, battle: Game, want: Wanted, why: str) -> BookBattle:
    """End it if it is still on, and say how it stands."""
    async with finding.locked_by_id(referee, battle.id, battle.channel) as transaction:
        assert transaction
        assert battle.front
        if transaction.game.stage != "over":
            finish(transaction, f"{why}. It is settled from where it stands, in <#{want.map.channel}>.")
            await transaction.commit(None)
        rules, ships, result = RULESETS[battle.ruleset], battle.front.ships, _unfought(want)
        try:
            result = await referee.run_in_thread(
                lambda: encounters.booking(rules, transaction.state, ships, result.contact, result.unit)
            )
        except ValueError as error:  # a battle whose state will not load must not stall its campaign
            log_fault(f"booking game {battle.id}", error)
    referee.outbox.wake(battle.channel)
    return result.model_copy(update={"agreed": want.is_agreed})


async def _book(referee: Referee, want: Wanted, result: BookBattle) -> None:
    async with finding.locked_by_id(referee, want.map.id, want.map.channel) as transaction:
        if transaction is None or transaction.game.stage != "playing":
            return
        await transaction.load()
        if want.contact in transaction.state.unsettled:
            await play(transaction, GAME_MASTER, result)
            assert transaction.game.star_map
            battles, key = transaction.game.star_map, fronts.key_of(want.contact)
            battles.threads.pop(key, None)
            battles.booked = [*battles.booked, key]
            await settle(transaction)
            await transaction.commit(None)
    referee.outbox.wake(want.map.channel)


async def _close(referee: Referee, battle: Game, why: str) -> None:
    async with finding.locked_by_id(referee, battle.id, battle.channel) as transaction:
        if transaction and (front := transaction.game.front):
            front.closed, transaction.game.errand_at = True, None
            if transaction.game.stage != "over":
                finish(transaction, why)
            elif not why:
                transaction.post(
                    Message(text=f"**Booked** on the star map in <#{front.channel}>.", public=True)
                )
            await transaction.commit(None)
    referee.outbox.wake(battle.channel)


async def _pass_on_offers(referee: Referee, battle: Game, want: Wanted) -> None:
    """Once for each side, however often it changes its mind."""
    assert battle.front
    if not (new := [side for side in want.offers if side not in battle.front.offers]):
        return
    async with finding.locked_by_id(referee, battle.id, battle.channel) as transaction:
        if transaction and (front := transaction.game.front):
            front.offers += new
            others = [user for user, seat in transaction.game.players.items() if seat not in new]
            text = (
                f"**{listing(new)} offers to settle this battle by the quick roll**, from where it stands. "
                f"To agree, {listing(map(mention, others), 'or') or 'the other side'} can choose it in `/orders` "
                f"in <#{front.channel}>."
            )
            transaction.post(Message(text=text, public=True, ping=others))
            await transaction.commit(None)
    referee.outbox.wake(battle.channel)


async def _open_in_thread(referee: Referee, want: Wanted) -> int:
    staged = await referee.run_in_thread(partial(encounters.stage, want.galaxy, want.contact))
    async with referee.threads.opened(want.map.channel, staged.scenario.title) as thread:
        place = Call(0, want.map.server, thread, want.map.creator, in_thread=True)
        async with referee.lock("channel", thread):
            transaction = await _begin(referee, place, want, staged)
            await transaction.commit(None)
    referee.outbox.wake(thread)
    return thread


async def _begin(referee: Referee, place: Call, want: Wanted, staged: encounters.Staged) -> Transaction:
    star_map, scenario, people = want.map, staged.scenario, want.people
    rules = RULESETS[scenario.game]
    saved = await referee.run_in_thread(lambda: to_store(rules, staged.state))
    # It is the first of its players' game, as far as the limit on a user's games goes.
    transaction = finding.create(referee, replace(place, user=next(iter(people))), rules.id, "playing", saved)
    game, master = transaction.game, star_map.game_master
    game.title, game.sides, game.fewest_sides = scenario.title, [side.name for side in scenario.sides], 2
    game.players, game.computers = people, [side for side in game.sides if side not in people.values()]
    game.pace.hours = star_map.pace.hours
    game.game_master = master if master and star_map.is_neutral(master) else None
    game.front = Front(
        map=star_map.id,
        channel=star_map.channel,
        key=fronts.key_of(want.contact),
        ships=staged.ships,
        has_rivals=len({*star_map.players.values(), *star_map.former_players.values()}) > 1,
        game_master=game.game_master,
    )
    sides = " against ".join(posts.side(game, seat) for seat in want.contact.sides)
    text = (
        f"**{escape(game.title)}**, of {escape(star_map.title)} in <#{star_map.channel}>: {sides}.\n"
        f"{escape(scenario.briefing)} Damage, losses and prizes go back to the star map.\n"
        f"{posts.dice_promise(game)}"
    )
    transaction.post(Message(text=note(transaction, text), public=True, ping=list(people), silent=True))
    await play(transaction, game.sides[0], Start(sides=tuple(game.sides), computers=tuple(game.computers)))
    await settle(transaction)
    return transaction


async def open_here(referee: Referee, call: Call, star_map: Game, galaxy: Galaxy) -> Message:
    """For a server where the bot may not open threads: the first of the caller's battles that has no place."""
    async with referee.alone("star maps"):
        opened = {battle.front.key for battle in await games.fronts_of(referee.db, star_map) if battle.front}
        waiting = (Wanted(star_map, galaxy, c) for c in galaxy.unsettled if fronts.key_of(c) not in opened)
        want = next((want for want in waiting if call.user in want.people), None)
        if want is None:
            raise Refusal(f"No battle of yours is waiting for a channel. See <#{star_map.channel}>.")
        staged = await referee.run_in_thread(partial(encounters.stage, galaxy, want.contact))
        async with finding.locked_if_open(referee, call.channel, call) as other:
            if other:
                raise Refusal("This channel already has a game. Give `/campaign fight` in one that has none.")
            transaction = await _begin(referee, call, want, staged)
            reply = Message(text=f"**The {battle_name(galaxy, want.contact)} is fought here.**")
            await transaction.commit(call, reply)
        await _run(referee, star_map.id, star_map.channel)
    return reply
