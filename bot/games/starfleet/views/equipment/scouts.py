"""Scout channels and Aegis: their pages, and their facts in words."""

from collections.abc import Iterator

from bot.engine.events import Event, Seat, detail, notable, private, working
from bot.engine.panels import Panel, Row
from bot.engine.text import counted
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Seeker, Ship, Unit
from bot.games.starfleet.orders.equipment.scouts import JOBS, duty_text
from bot.games.starfleet.orders.wording import findings
from bot.games.starfleet.rules.equipment import aegis, scouts
from bot.games.starfleet.views.equipment.display import Display
from bot.games.starfleet.views.panels.page import Page, page_text
from bot.games.starfleet.views.reports import worded

MOST_FRIENDS = 6


def _jobs(battle: Battle, ship: Ship, *, plain: bool = False) -> list[str]:
    return [
        duty_text(battle, channel, plain=plain) + (" (blinded)" if channel.blind_until > battle.clock else "")
        for channel in ship.channels[: ship.left(scouts.BOX)]
    ]


class ChannelDisplay(Display):
    kind, title = "channels", "Scout channels"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return ship.left(scouts.BOX) > 0

    def page(self, page: Page) -> Panel:
        battle, ship = page.battle, page.unit
        planned = battle.step == "energy"
        jobs = [duty_text(battle, duty) for duty in scouts.duties(ship)] if planned else _jobs(battle, ship)
        text = page_text(
            f"**{ship.shown}: {counted(ship.left(scouts.BOX), 'scout channel')}**"
            + (", left to me." if ship.plan.duties is None else "."),
            *(f"- {job}" for job in jobs),
            f"Jobs are set with the energy form, and reach {scouts.REACH} hexes. Each shot of a weapon larger than "
            "a phaser-3 blinds a channel.",
        )
        friends = page.nearest(battle.active(ship.side), MOST_FRIENDS)
        loans = (
            (f"{loan} to {friend.name}", f"channel lend {loan} to #{friend.id}")
            for friend in friends
            for loan in ("ECM 2", "ECM 6", "ECCM 4", "ECM 3 ECCM 3")
        )
        jams = (
            (f"{u.name}, with {n}", f"channel jam #{u.id} with {n}")
            for u in page.nearest_enemies()
            for n in (4, 6)
        )
        rows: list[Row] = [
            page.offer("Lend…", loans),
            page.offer("Jam…", jams),
            page.offer(
                "Against seekers…", ((text.capitalize(), f"channel {job}") for job, text in JOBS.items())
            ),
            [page.button("Leave them to me", "channels auto"), page.button("All off", "channels off")],
            page.foot("channel lend ecm 4 to #2; channel break"),
        ]
        return Panel(text, rows)

    def rows(self, battle: Battle, ship: Ship, own: bool) -> list[tuple[str, str]]:
        return [("channel", job) for job in _jobs(battle, ship, plain=True)]

    def status(self, battle: Battle, seat: Seat | None) -> Iterator[str]:
        for ship in filter(None, map(battle.ship, battle.scouts)):
            yield f"{ship.shown}'s channels: {'; '.join(_jobs(battle, ship)) or 'none'}."


class AegisDisplay(Display):
    kind, title = "aegis", "Aegis"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return ship.design.aegis == "full"

    def page(self, page: Page) -> Panel:
        ship = page.unit
        text = page_text(
            f"**{ship.shown}: Aegis.** With `defend` on, it fires {aegis.FIRINGS['full']} times an impulse.",
            f"It tries to identify them at range **{ship.plan.aegis_range}** or less, {aegis.TRIES} times a turn.",
        )
        ranges = (
            (f"Range {n}: {aegis.IDENTIFIES[n]} in 6", f"aegis range {n}") for n in range(3, aegis.REACH + 1)
        )
        return Panel(text, [page.offer("Identify at…", ranges), page.foot("aegis range 5")])

    def rows(self, battle: Battle, ship: Ship, own: bool) -> list[tuple[str, str]]:
        return [("Aegis", ship.design.aegis)] if ship.design.aegis else []


def _identified(battle: Battle, by: Unit, seeker: Seeker) -> Event:
    return private(by.side, f"{by.shown}: {seeker.shown} has {findings(battle, seeker)}.")


@worded
def _channel(
    fact: scouts.ChannelsSet | scouts.ChannelRoll | scouts.Attracted | scouts.Blinded, battle: Battle
) -> Iterator[Event]:
    match fact:
        case scouts.ChannelsSet(ship):
            yield detail(f"{ship.shown}'s channels: {'; '.join(_jobs(battle, ship))}.", "scout's list")
        case scouts.ChannelRoll(unit, job, seeker, die):
            yield working(
                f"{unit.shown}'s channel tries to {job} {seeker.shown}: die {die}, needing 1 to 3 (G24.2)."
            )
            if die <= scouts.SUCCEEDS and job == "identify":
                yield _identified(battle, unit, seeker)
            elif die <= scouts.SUCCEEDS:
                yield notable(f"{unit.shown} breaks the lock-on of {seeker.shown}.")
        case scouts.Attracted(unit, seeker):
            yield notable(f"{unit.shown} draws {seeker.shown} onto itself.")
        case scouts.Blinded(ship, count):
            yield detail(f"{ship.shown} has {counted(count, 'channel')} blinded for a turn.", "blinding")


@worded
def _aegis(roll: aegis.AegisRoll, battle: Battle) -> Iterator[Event]:
    die, found = (
        f", die {roll.die}" if roll.die else "",
        "identified" if roll.identified else "not identified",
    )
    yield working(
        f"{roll.ship.shown}'s Aegis, range {roll.range}{die}: {roll.seeker.shown} {found} (D13.31)."
    )
    if roll.identified:
        yield _identified(battle, roll.ship, roll.seeker)
