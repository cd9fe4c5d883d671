"""The designs that a player keeps. None is overwritten or deleted without a Confirm."""

from collections.abc import Collection, Sequence

from bot.engine.designs import Design
from bot.engine.refusals import Refusal
from bot.engine.text import checked_name, counted, escape, find, find_exactly, fold, listing, unused_name
from bot.games.registry import RULESETS
from bot.referee import limits
from bot.referee.calls import Call
from bot.referee.messages.message import Message, Route, confirmation, token
from bot.referee.referee import Referee
from bot.referee.transaction import finding
from bot.store import players
from bot.store.database import Batch
from bot.store.players import Spare

REFITTED = [rules.id for rules in RULESETS.values() if rules.refits]
CHANGED = "That button is old: your designs have changed since. `/fleet list` shows them."
HOW_TO_BRING = "`/fleet add` brings it to a game."


async def owned(referee: Referee, user: int) -> list[Design]:
    """The user's designs, at today's prices."""
    stored = await players.designs(referee.db, user)
    return (
        await referee.run_in_thread(lambda: [RULESETS[d.game].repriced(d) for d in stored]) if stored else []
    )


async def design_named(referee: Referee, user: int, name: str, *games: str) -> Design:
    """One of ours or one of the user's, for those games. The user's own wins a tie."""
    stock = [design for game in games for design in RULESETS[game].stock.values()]
    designs = {fold(d.name): d for d in [*stock, *await owned(referee, user)] if d.game in games}
    return find(name, {design.name: design for design in designs.values()}, "design")


async def own_names(referee: Referee, call: Call, games: Collection[str] = RULESETS) -> list[str]:
    return [name for game, name in await players.design_names(referee.db, call.user) if game in games]


async def names_for(referee: Referee, call: Call, games: Collection[str]) -> list[str]:
    return await own_names(referee, call, games) + [name for game in games for name in RULESETS[game].stock]


async def names_here(referee: Referee, call: Call) -> list[str]:
    """For this channel's battle."""
    loaded = await finding.open_battle(referee, call.channel)
    return await names_for(referee, call, [loaded.game.design_game] if loaded else RULESETS)


def caveats(design: Design) -> list[str]:
    return [f"  - {caveat}" for caveat in design.caveats]


def _key(design: Design) -> tuple[str, str]:
    return design.game, fold(design.name)


def _called(design: Design, name: str) -> Design:
    return Design(**{field: getattr(design, field) for field in Design.model_fields} | {"name": name})


def _same(one: Design, other: Design) -> bool:
    """Whatever was remarked on their files."""
    return one.name == other.name and one.data | {"name": ""} == other.data | {"name": ""}


def _offer(pairs: Sequence[tuple[Design, Design]]) -> str:
    """For each old design and the new one that would replace it."""
    return token(sorted((old.model_dump_json(), new.model_dump_json()) for old, new in pairs))


async def keep(referee: Referee, batch: Batch, user: int, designs: Sequence[Design]) -> Message | None:
    """Store designs. One whose name is taken is kept beside the old one, and the message asks which is to stay."""
    kept = {_key(design): design for design in await players.designs(referee.db, user)}
    clashes = [(kept[_key(new)], new) for new in designs if not _same(kept.get(_key(new), new), new)]
    stored: list[Design] = [design for design in designs if _key(design) not in kept]
    taken, offer, spares = [d.name for d in [*kept.values(), *designs]], _offer(clashes), []
    for old, new in clashes:
        # The same file twice leaves one spare.
        twins = (d.name for d in kept.values() if d is not old and _called(d, new.name) == new)
        name = next(twins, None) or unused_name(new.name, taken)
        taken.append(name)
        spares.append(Spare(**dict(_called(new, name)), replaces=new.name, offer=offer))
    stored += spares
    if len(kept.keys() | set(map(_key, stored))) > limits.DESIGNS_A_USER:
        raise Refusal(
            f"You can keep {limits.DESIGNS_A_USER} designs, and have {len(kept)}. `/fleet forget` some."
        )
    players.keep_designs(batch, user, stored)
    if not clashes:
        return None
    olds = listing((f"{escape(old.name)} ({old.summary})" for old, _ in clashes), most=6)
    warning = (
        f"You already have {olds}, so the new is kept as **{listing(escape(d.name) for d in spares)}**. "
        "Confirm replaces the earlier with the new, and that cannot be undone."
    )
    return confirmation(warning, Route.REPLACE, offer)


def with_question(lines: Sequence[str], question: Message | None) -> Message:
    if question is None:
        return Message(text="\n".join(lines))
    return Message(text="\n".join([*lines, question.text]), rows=question.rows)


async def replace(referee: Referee, call: Call, offer: str) -> Message:
    async with referee.lock("user", call.user, call):
        kept = {_key(design): design for design in await players.designs(referee.db, call.user)}
        spares = await players.spares(referee.db, call.user, offer)
        new = [_called(spare, spare.replaces) for spare in spares]
        if not new or _offer([(kept.get(_key(design), design), design) for design in new]) != offer:
            raise Refusal(CHANGED)
        batch = Batch()
        for spare in spares:
            players.delete_design(batch, call.user, spare)
        players.keep_designs(batch, call.user, new)
        await referee.commit(batch, call)
    return Message(text=f"**Replaced** your earlier {listing(escape(d.name) for d in new)}.", in_place=True)


async def refit(
    referee: Referee, call: Call, design: str, *, add: str, remove: str, mass: int | None, name: str | None
) -> Message:
    async with referee.lock("user", call.user, call):
        # A design of another game is found only by its whole name, to be told how that game changes it.
        elsewhere = fold(design) in map(fold, await names_for(referee, call, RULESETS.keys() - REFITTED))
        here = fold(design) in map(fold, await names_for(referee, call, REFITTED))
        old = await design_named(
            referee, call.user, design, *(RULESETS if elsewhere and not here else REFITTED)
        )

        def refitted(called: str | None) -> Design:
            return RULESETS[old.game].refit(old, add=add, remove=remove, mass=mass, name=called)

        new = await referee.run_in_thread(lambda: refitted(name and checked_name(name)))
        if not name:
            # The original is kept.
            unused = unused_name(new.name, [old.name, *await own_names(referee, call)])
            new = await referee.run_in_thread(lambda: refitted(unused))
        batch = Batch()
        question = await keep(referee, batch, call.user, [new])
        await referee.commit(batch, call)
    lines = [f"**{escape(new.name)}**: {new.summary}", *caveats(new)]
    return with_question(lines if question else [*lines, HOW_TO_BRING], question)


async def forget(referee: Referee, call: Call, name: str | None) -> Message:
    own = await players.designs(referee.db, call.user)
    if not name:
        kept = f"{counted(len(own), 'design')}, your drafts, your saved fleets and your quiet hours"
        warning = f"**Delete** your {kept}? This cannot be undone."
        return confirmation(warning, Route.FORGET)
    design = find_exactly(name, {each.name: each for each in own}, "design of yours")
    warning = f"**Delete** your design {escape(design.name)} ({design.summary})? This cannot be undone."
    return confirmation(warning, Route.DELETE, token(design.model_dump_json()))


async def delete(referee: Referee, call: Call, which: str) -> Message:
    async with referee.lock("user", call.user, call):
        own, batch = await players.designs(referee.db, call.user), Batch()
        gone = next((design for design in own if token(design.model_dump_json()) == which), None)
        if gone is None:
            raise Refusal(CHANGED)
        players.delete_design(batch, call.user, gone)
        await referee.commit(batch, call)
    text = f"**Deleted** your design {escape(gone.name)}. Ships already in a game stay there."
    return Message(text=text, in_place=True)


async def delete_all(referee: Referee, call: Call) -> Message:
    async with referee.lock("user", call.user, call):
        own, batch = await own_names(referee, call), Batch()
        players.forget(batch, call.user)
        await referee.commit(batch, call)
    return Message(
        text=f"**Deleted** your {counted(len(own), 'design')}, your drafts, your saved fleets and your quiet hours.",
        in_place=True,
    )
