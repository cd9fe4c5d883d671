"""Non-violent combat, sublight evasion and tactical intelligence: in reports, on the sheet and as buttons."""

from collections.abc import Iterator

from bot.engine.dice import faces_text
from bot.engine.events import Event, Seat, decisive, notable, working
from bot.engine.numbers import show
from bot.engine.panels import Panel, Row
from bot.engine.text import counted, escape, listing
from bot.games.starfleet.model.equipment.intelligence import LEVELS, UNSEEN, Arming
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.equipment.conduct import may_choose_conduct
from bot.games.starfleet.rules.combat.nonviolent import Sifted
from bot.games.starfleet.rules.equipment import sublight
from bot.games.starfleet.views.equipment.display import Display
from bot.games.starfleet.views.panels.page import Page, page_text
from bot.games.starfleet.views.reports import worded


@worded
def _conduct(
    fact: Sifted | sublight.EnginesDropped | sublight.EvasionRoll, battle: Battle
) -> Iterator[Event]:
    match fact:
        case Sifted(ship, faces, aimed):
            yield working(
                f"Non-violent fire on {ship.shown}, dice {faces_text(faces)}: {fact.ordinary} ordinary, "
                f"{len(aimed)} aimed (D6.4)."
            )
            if missed := len(faces) - fact.ordinary - len(aimed):
                yield notable(
                    f"Non-violent fire spares {ship.shown} {missed} of {counted(len(faces), 'internal')}."
                )
        case sublight.EnginesDropped(ship):
            yield decisive(f"**{ship.shown} drops its warp engines.**")
        case sublight.EvasionRoll(ship, die, enemies, friends):
            yield working(
                f"{ship.shown}, sublight evasion: die {die} + {enemies} for enemies - {friends} for friends, "
                f"escaping on {sublight.ESCAPES_ON} or less (C7.3)."
            )
            if not fact.escapes:
                yield notable(f"{ship.shown} fails to slip away at sublight.")


class Conduct(Display):
    kind, title = "conduct", "Non-violent combat, sublight evasion"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return may_choose_conduct(battle, ship) or not sublight.why_not(battle, ship)

    def page(self, page: Page) -> Panel:
        ship, why = page.unit, sublight.why_not(page.battle, page.unit)
        text = page_text(
            f"**{ship.shown} fights {'non-violently' if ship.plan.nonviolent else 'in the ordinary way'}.** "
            "Non-violent fire aims at weapons and power, and mostly misses. It is chosen for the whole battle.",
            f"It cannot evade at sublight: {why}."
            if why
            else "With no warp engines, a disengaging ship rolls to slip away as each turn ends.",
            "It will drop its engines as this turn ends." if ship.plan.drop_warp else "",
        )
        rows: list[Row] = [
            [page.button("Non-violent", "non-violent on"), page.button("Ordinary fire", "non-violent off")],
            [page.button("Drop warp engines", "drop warp"), page.button("Keep them", "keep warp")],
            page.foot("non-violent on; drop warp"),
        ]
        return Panel(text, rows)

    def notes(self, battle: Battle, ship: Ship) -> Iterator[str]:
        if ship.engines_dropped:
            yield "warp engines dropped"

    def rows(self, battle: Battle, ship: Ship, own: bool) -> Iterator[tuple[str, str]]:
        if own and ship.plan.nonviolent:
            yield "combat", "non-violent"


def arming_text(arming: Arming) -> str:
    if arming.energy:
        return f"holds {show(arming.energy)}"
    return "armed" if arming.armed else "unarmed"


def arming_seen(battle: Battle, seat: Seat | None, ship: Ship) -> dict[str, str]:
    """By mount."""
    side = battle.sides.get(seat or "")
    reading = side.intelligence.get(ship.id) if side else None
    return {each.mount: arming_text(each) for each in reading.arming} if reading else {}


class Intelligence(Display):
    def status(self, battle: Battle, seat: Seat | None) -> Iterator[str]:
        side = battle.sides.get(seat or "")
        for number, reading in side.intelligence.items() if side else ():
            unit = battle.unit(number)
            found = [f"{escape(each.mount)} {arming_text(each)}" for each in reading.arming]
            found += [] if reading.warhead is None else [f"warhead {reading.warhead}"]
            if (
                unit
                and reading.now > UNSEEN
                and (found or (battle.options.intelligence and unit.kind == "ship"))
            ):
                yield f"Intelligence on {unit.shown}, level {LEVELS[reading.now]}" + (
                    f": {listing(found)}." if found else "."
                )
