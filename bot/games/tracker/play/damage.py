"""Damage and repairs on a sheet. Hits wait until a player applies them, and then each turn's land together."""

from collections.abc import Sequence
from itertools import groupby

from bot.engine.actions import DamageUnit, RepairUnit
from bot.engine.copies import copied
from bot.engine.dice import Dice
from bot.engine.events import Log, Seat
from bot.engine.refusals import Illegal, Refusal
from bot.engine.text import escape, listing, quote
from bot.games.tracker.model.actions import Damage, DamageControl, Dismiss, Reload, Repair
from bot.games.tracker.model.state import Hit, Ship, Tracked
from bot.games.tracker.play.placing import bearing_of
from bot.games.tracker.sheets.game import SHEET, scored, told
from bot.games.tracker.sheets.registry import AnyGame, game_of

MOST_WAITING = 200


def about(log: Log, *ships: Ship) -> None:
    """The reply gets the buttons of these ships' sheets. A page is their names, one to a line."""
    log.page = "\n".join(dict.fromkeys([*log.page.splitlines(), *(ship.name for ship in ships)]))


def offer(log: Log, target: Ship | None, game: str, hits: Sequence[Hit | None]) -> None:
    """Only a sheet of the weapon's own game can take its hits."""
    landed = [hit for hit in hits if hit]
    if not (target and landed and (own := game_of(target))) or target.destroyed:
        return
    if target.game != game:
        log.reply += f"\n-# Nothing waits on {target.shown}: its sheet is of another game, {own.rules.title}."
        return
    if len(target.hits) + len(landed) > MOST_WAITING:
        raise Illegal(
            f"Too many hits are waiting for {target.shown}. Apply them with `/tracker damage` first."
        )
    target.hits += landed
    log.reply += f"\n-# {target.shown} has {target.waiting}. **Apply** marks all of it on the sheet."
    about(log, target)


def _sheeted(tracked: Tracked, name: str) -> tuple[Ship, AnyGame]:
    if not (ship := tracked.known(name)):
        near = tracked.near_miss(name)
        hint = f"Did you mean {near.shown}?" if near else "`/tracker ship design:` adds one with a sheet."
        raise Refusal(f"The tracker has no ship called {quote(name)}. {hint}")
    if not (game := game_of(ship)):
        raise Illegal(f"{ship.shown} has no sheet. Its owner gives it one with `/tracker ship design:`.")
    return ship, game


def _answer(log: Log, ship: Ship, game: AnyGame, headline: str, lines: Sequence[str]) -> None:
    rest = [f"-# {ship.shown} has {ship.waiting}."] if ship.hits else []
    log.answer("\n".join([f"{headline}: {escape(game.standing(ship))}.", *lines, *rest]), public=True)
    about(log, ship)


def damage(tracked: Tracked, seat: Seat, action: Damage, dice: Dice, log: Log) -> None:
    """Any player may, as whoever holds the pencil does at a table."""
    ship, game = _sheeted(tracked, action.ship)
    tracked.check_playing(seat, "mark damage")
    ship.check_afloat()
    if action.system:
        if action.shield or action.kind:
            raise Illegal("With a `system`, its boxes are simply crossed off. Leave `shield` and `kind` out.")
        lines = game.correct(
            ship, DamageUnit(unit=SHEET, points=action.points or 1, system=action.system), dice
        )
        _answer(log, ship, game, f"**Crossed off** on {ship.shown}", lines)
        return
    if action.shield and not game.has_sides:
        raise Illegal(f"In {game.rules.title} it does not matter which side is hit. Leave `shield` out.")
    hits = [_by_hand(ship, game, action)] if action.points else _take_waiting(ship, action)
    lines = []
    for _, of_a_turn in groupby(hits, lambda hit: hit.age):
        if not ship.destroyed:
            with game.staged(ship, dice) as play:
                game.land(play, ship, list(of_a_turn))
            lines += told(play.log)
    ship.hits = [] if ship.destroyed else ship.hits
    aimless = (blow for hit in hits if hit.bearing is None for blow in hit.blows)
    unsaid = any(points and kind == "normal" for points, kind in aimless)
    if unsaid and game.side_matters(ship):
        lines.append("-# No `shield` was given, so it came from ahead.")
    _answer(log, ship, game, f"{scored(sum(hit.points for hit in hits), game.unit)} to {ship.shown}", lines)


def _by_hand(ship: Ship, game: AnyGame, action: Damage) -> Hit:
    kind = action.kind or "normal"
    if kind not in game.blows:
        raise Illegal(f"Damage in {game.rules.title} is {listing(game.blows, 'or')}, not {kind}.")
    if ship.in_stasis:
        raise Illegal(f"{ship.shown} is bobbled, and takes no damage (Bobbler).")
    return Hit(by="", blows=((action.points or 0, kind),), bearing=bearing_of(action.shield))


def _take_waiting(ship: Ship, action: Damage) -> list[Hit]:
    if not ship.hits or action.kind:
        nothing = "" if ship.hits else f"No hit is waiting for {ship.shown}. "
        raise Illegal(f"{nothing}Give the `points` of damage.")
    hits, ship.hits = ship.hits, []
    if not action.shield:
        return hits
    # It answers for the hits whose side is not known. Where all are known, it corrects them.
    side, all_known = {"bearing": bearing_of(action.shield)}, all(hit.bearing is not None for hit in hits)
    return [hit.model_copy(update=side) if all_known or hit.bearing is None else hit for hit in hits]


def dismiss(tracked: Tracked, seat: Seat, action: Dismiss, log: Log) -> None:
    ship, _ = _sheeted(tracked, action.ship)
    tracked.check_playing(seat, "dismiss a hit")
    if not ship.hits:
        raise Illegal(f"No hit is waiting for {ship.shown}. `/ship` shows its sheet.")
    if action.seen not in (None, ship.waiting_points):
        raise Illegal(
            f"That button was for other hits. Now {ship.shown} has {ship.waiting}: "
            "use the newest **Dismiss**, or `/ship`."
        )
    log.answer(f"**Not applied**: {ship.shown} had {ship.waiting}.", public=True)
    ship.hits = []


def repair(tracked: Tracked, seat: Seat, action: Repair, dice: Dice, log: Log) -> None:
    ship, game = _sheeted(tracked, action.ship)
    tracked.own(ship.name, seat)
    ship.check_afloat()
    before = copied(ship)
    lines = game.correct(ship, RepairUnit(unit=SHEET, points=action.points, system=action.system), dice)
    if ship == before:
        raise Illegal(f"{ship.shown} has no damage to repair there. `/ship` shows what it has lost.")
    _answer(log, ship, game, f"**Repaired** on {ship.shown}", lines)


def control(tracked: Tracked, seat: Seat, action: DamageControl, dice: Dice, log: Log) -> None:
    ship, game = _sheeted(tracked, action.ship)
    tracked.own(ship.name, seat).check_can_act()
    if ship.repaired:
        raise Illegal(f"{ship.shown}'s damage control has had its roll in this turn. `/turn next` first.")
    with game.staged(ship, dice) as play:
        game.damage_control(play, ship)
    ship.repaired = True
    _answer(log, ship, game, f"**Damage control** on {ship.shown}", told(play.log))


def reload(tracked: Tracked, seat: Seat, action: Reload, log: Log) -> None:
    ship, game = _sheeted(tracked, action.ship)
    tracked.own(ship.name, seat).check_can_act()
    game.reload(ship)
    _answer(log, ship, game, f"**Reloading** on {ship.shown}, for next turn", [])
