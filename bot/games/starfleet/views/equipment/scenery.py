"""Asteroids and the game master's counters as targets: in reports, and on a ship's pages."""

from collections.abc import Iterator

from bot.engine.events import Event, Seat, notable, once
from bot.engine.panels import Panel, Row
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Counter, Ship, Unit
from bot.games.starfleet.rules.kinds import scenery
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.views.equipment.display import Display
from bot.games.starfleet.views.panels.page import Page, page_text
from bot.games.starfleet.views.reports import worded

MOST_TARGETS = 8


@worded
def _scenery(
    fact: scenery.Probed | scenery.Cleared | scenery.CounterHit | scenery.CounterFell, battle: Battle
) -> Iterator[Event]:
    match fact:
        case scenery.Probed(rock):
            yield once(notable(f"The asteroid in {rock.at} is only rock."))
        case scenery.Cleared(ship, at, points):
            yield notable(
                f"{ship.shown} clears a path into {at}: {points} less damage, if it enters next (P3.25)."
            )
        case scenery.CounterHit(counter, points):
            yield notable(f"The counter {counter.shown} takes **{points}**, {counter.damage} in all.")
        case scenery.CounterFell(counter):
            yield notable(f"The counter {counter.shown} falls into the black hole.")


def _targets(battle: Battle, ship: Ship) -> list[tuple[Unit, str]]:
    """The nearest, each with how an order names it. Of a field, only the hexes that the ship may enter next."""
    ahead = [ship.at.step(ship.pose.heading + turn) for turn in (0, -1, 1)]
    rocks = ((battle.rock(at), str(at)) for at in dict.fromkeys([*ahead, *battle.rocks]))
    counters = ((battle.unit(counter.id), f"#{counter.id}") for counter in battle.every(Counter))
    found = [(unit, name) for unit, name in (*rocks, *counters) if unit]
    return sorted(found, key=lambda pair: ship.at.range_to(pair[0].at))[:MOST_TARGETS]


class SceneryDisplay(Display):
    kind, title = "rocks", "Fire at an asteroid or a counter"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return bool(_targets(battle, ship))

    def page(self, page: Page) -> Panel:
        ship = page.unit
        targets = [
            (f"{u.name}, range {ship.at.range_to(u.at)}", name) for u, name in _targets(page.battle, ship)
        ]
        heavy = dict.fromkeys(
            WEAPONS[m.type].label for m in ship.mounts if WEAPONS[m.type].hit_as != "phaser"
        )
        others = [(f"Each {w} at {label}", f"fire {w} at {name}") for label, name in targets for w in heavy]
        rows: list[Row] = [
            page.offer("Fire phasers at…", ((label, f"fire phasers at {name}") for label, name in targets)),
            page.offer("Fire other weapons at…", others[:25]),
            page.offer("Tractor beam on…", ((label, f"tractor {name}") for label, name in targets)),
            page.foot("fire phaser-3 at 1914 range 2"),
        ]
        text = page_text(
            f"**{ship.shown}: asteroids and counters.**",
            "Any damage to a large asteroid, or a tractor beam on it, shows whether it is a ship.",
            "Damage to a hex of a field comes off the collision, if the ship enters that hex next (P3.25).",
        )
        return Panel(text, rows)

    def status(self, battle: Battle, seat: Seat | None) -> Iterator[str]:
        for counter in battle.every(Counter):
            damage = f", {counter.damage} damage" if counter.damage else ""
            yield f"`#{counter.id}` {counter.shown} ({counter.side or 'a counter'}) in {counter.at}{damage}"
