"""How things stand: for one player, and on the channel's dashboard."""

from collections.abc import Iterator

from bot.engine.events import Seat
from bot.engine.numbers import show
from bot.engine.text import counted, escape, within
from bot.games.tracker.model.state import Ship, Tracked
from bot.games.tracker.sheets.registry import game_of
from bot.games.tracker.weapons import accelerators, bobbles, generators, spinals

SHIPS_ROOM, DUE_ROOM = 1300, 550  # of the dashboard's one message


def facts(tracked: Tracked, ship: Ship) -> list[str]:
    game, ground = game_of(ship), tracked.ground
    known = [
        escape(game.standing(ship)) if game else "destroyed" if ship.destroyed else "",
        f"at {ground.written(ship.place, by_clock=ship.by_clock)}" if ground and ship.place else "",
        f"a prize of <@{ship.prize_of}>" if ship.prize_of else "",
        "weapons locked" if ship.weapons_locked and not ship.acta else "",
        counted(ship.marines, "Marine") if ship.marines or (ship.marines == 0 and not ship.acta) else "",
        f"{ship.crew} crew" if ship.crew != "normal" else "",
        f"MASS {ship.mass}" if ship.mass else "",
        f"class {ship.bobbler_class} Bobbler" if ship.bobbler_class else "",
        bobbles.describe(ship.bobbles) if ship.bobbles else "",
        generators.describe(ship) if ship.mad else "",
        *map(spinals.describe, ship.spinals),
        *(accelerators.describe(mount, gun) for mount, gun in ship.accelerators.items()),
        *(f"round in flight from {shot.mount}, warhead {show(shot.warhead)}" for shot in ship.rounds),
    ]
    return list(filter(None, known))


def status(tracked: Tracked, seat: Seat | None) -> str:
    lines = [f"**Turn {tracked.turn}** in this channel's tracker"]
    for ship in tracked.ships:
        whose = " (nobody's yet)" if ship.owner is None else " (yours)" if ship.owner == seat else ""
        lines += [f"**{ship.shown}**{whose}", *(f"- {fact}" for fact in facts(tracked, ship))]
    if not tracked.ships:
        lines.append("No ships yet. Name one in `/arm`, `/mad charge` or `/bobbler duration`.")
    return "\n".join(lines + _due_lines(tracked, DUE_ROOM * 4))


def dashboard(tracked: Tracked) -> str:
    """From the spectators' view. A ship of which nothing is public has no line, so secret arming changes nothing."""
    known = ((ship, facts(tracked, ship)) for ship in tracked.ships)
    ships = [f"- **{ship.shown}**: {'; '.join(said)}" for ship, said in known if said]
    listed = within(ships, SHIPS_ROOM) or "Nothing is public yet."
    return "\n".join([f"**Tracker: turn {tracked.turn}**", listed, *_due_lines(tracked, DUE_ROOM)])


def _due_lines(tracked: Tracked, room: int) -> list[str]:
    due = sorted(each for ship in tracked.ships if not ship.destroyed for each in _due(tracked.turn, ship))
    rounds = (counter for counter in tracked.counters.values() if counter.round_of)
    lines = [text for _, text in due] + [f"{each.shown} is in flight, {each.flown} flown" for each in rounds]
    return ["**Due next**", within([f"- {line}." for line in lines], room)] if lines else []


def _due(turn: int, ship: Ship) -> Iterator[tuple[int, str]]:
    """Each with the turn in which it falls due."""
    if ship.hits:
        yield 0, f"{ship.shown} has {ship.waiting}"
    if ship.bobbles and all(bobble.turns_left for bobble in ship.bobbles):
        last = turn + sum(bobble.turns_left for bobble in ship.bobbles) - ship.in_stasis
        yield last, f"{ship.shown} is free at the end of {'this turn' if last == turn else f'turn {last}'}"
    if ship.mad and not ship.mad_out and ship.mad_charges != 0 and not ship.bobbles:
        if ship.mad.full:
            yield (
                turn + (not ship.mad.ready),
                f"{ship.shown} may fire its M.A.D. {'now' if ship.mad.ready else 'next turn'}",
            )
        elif ship.mad.total and not ship.mad.used_this_turn:
            yield turn, f"{ship.shown} has not yet charged its M.A.D. in this turn"
    for sweep in ship.sweeps:
        yield turn, f"{ship.shown}'s {sweep.name} sweeps from {sweep.near} to {sweep.far} mu out"
    if ship.acta and ship.acta.criticals and not ship.repaired:
        yield turn, f"{ship.shown} has its End Phase rolls to make: **Damage control** on `/ship`"
