"""What a seat's orders will do: the phase itself, played on its view. Crew Quality checks are taken to pass."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from bot.engine.battles.state import OVER
from bot.engine.events import Fact, Seat
from bot.engine.orders.forecast import Forecast, Harm, foresee
from bot.engine.text import listing
from bot.games.acta.model import facts
from bot.games.acta.model.state import Battle, Play
from bot.games.acta.model.units import Ship
from bot.games.acta.play import defaults, gunnery, phases
from bot.games.acta.rules import victory
from bot.games.acta.rules.attacks import Aimed

Foreseen = Forecast[Battle]
CAUGHT = "be caught on the table"


def forecast(view: Battle, seat: Seat | None, focus: Ship | None = None) -> Foreseen:
    """In strict alternation, a `focus` that does not go next is shown as if it did."""
    going = view.going(seat)
    if focus and focus.id in view.acting and focus.id not in (ship.id for ship in going):
        return for_ship(view, focus)

    def run(play: Play) -> None:
        if not (seat and going):
            return
        if view.step == "deploy":
            phases.deploy(play, seat)
        elif view.step == "move":
            _move(play, defaults.plots(play.battle, seat))
        else:
            phases.fire(play, [seat], play.battle.going(seat))

    return _foresee(view, None if view.step == "fire" else going, run)


def for_ship(view: Battle, ship: Ship) -> Foreseen:
    """Its move or its fire alone, ahead of the rest of its side."""
    if view.step == "fire":
        return _fire_alone(view, ship)
    later = [] if view.one_ship else [other.id for other in view.to_act(ship.side)]

    def run(play: Play) -> None:
        _move(play, [defaults.plot(play.battle, play.battle.ship(ship.id))], later)

    return _foresee(view, [ship], run)


def _fire_alone(view: Battle, ship: Ship) -> Foreseen:
    shots = gunnery.shots_of(view, ship)
    targets = [view.ship(number) for number in {shot.target for shot in shots}]
    defenders = [enemy for enemy in view.enemies(ship) if enemy.now.action == "intensify"]

    def run(play: Play) -> None:
        phases.attack(play, alone := play.battle.ship(ship.id), shots, {})
        alone.now.attacked = True

    return _foresee(view, [ship, *targets, *defenders], run, _ordered_by_others(view, ship, targets))


def _ordered_by_others(view: Battle, ship: Ship, targets: Sequence[Ship]) -> dict[int, float]:
    """The mean hits on each of those targets: fire that is safe from one ship may not be from several."""
    hits = {target.id: 0.0 for target in targets}
    for other in view.on_table(ship.side):
        for shot in () if other.id == ship.id or other.now.attacked else gunnery.ordered(other):
            if shot.target in hits:
                hits[shot.target] += gunnery.mean_hits(view, other, shot)
    return hits


def _move(play: Play, plots: Sequence[facts.Plot], later: Sequence[int] = ()) -> None:
    phases.move(play, plots, later)
    phases.go_to_warp(play, [plot.ship for plot in plots])


def _foresee(
    view: Battle,
    ships: Sequence[Ship] | None,
    run: Callable[[Play], None],
    coming: dict[int, float] | None = None,
) -> Foreseen:
    """Without dice only `ships` change, and those that they hold by tractor. None stands for all."""
    changing = None if ships is None else [*ships, *(s for s in view.ships if s.held_by is not None)]
    made = foresee(view, changing, lambda *parts: run(Play(*parts)), partial(_harms, view))
    return replace(made, harms=[*made.harms, *_blasts(view, made.of(Aimed), coming or {})])


def _harms(before: Battle, after: Battle, fact: Fact) -> Iterator[Harm]:
    """Only what a player has ordered is grave: the helm takes a risk only to save its ship."""
    match fact:
        case facts.Left(ship, by):
            helm = ship.orders.helm
            unmeant = by == "edge" and helm is not None and helm.aim == "course" and not helm.may_leave
            how = "as a prize" if ship.prize else "for good"
            yield Harm(ship.id, "leaves", f"leave the table {how}", grave=unmeant)
        case facts.Steered(facts.Plot(ship=ship, helm=helm, path=path), asteroids):
            ordered = bool(ship.orders.helm or ship.orders.special)
            if asteroids:
                entered = any(not piece.holds(path.points[0]) for piece in asteroids)
                grave = ordered and helm.aim == "course" and entered
                yield Harm(ship.id, "hits itself", "cross an asteroid field", grave)
            if victory.stranded(after, ship):
                tried = helm.aim == "run" and not ship.orders.special
                grave = ordered and not tried and not victory.stranded(before, before.ship(ship.id))
                yield Harm(ship.id, "lost", CAUGHT, grave)


def _blasts(battle: Battle, shots: Sequence[Aimed], coming: dict[int, float]) -> Iterator[Harm]:
    at: defaultdict[int, list[Aimed]] = defaultdict(list)
    for shot in shots:
        at[shot.target.id].append(shot)
    for number, these in at.items():
        target, firer = battle.ship(number), these[-1].ship.id
        hits = coming.get(number, 0) + sum(shot.aim.mean_hits for shot in these)
        if gunnery.may_destroy(target, hits) and (near := gunnery.in_blast(battle, target)):
            beside = listing("itself" if ship.id == firer else ship.shown for ship in near)
            yield Harm(firer, "hits friend", f"risk blowing up {target.shown} beside {beside}", grave=True)


def doomed(battle: Battle) -> list[Harm]:
    stranded = (ship for ship in battle.ships if battle.step != OVER and victory.stranded(battle, ship))
    return [Harm(ship.id, "lost", CAUGHT) for ship in stranded]
