"""Reserve EW and speed, fire control and erratic manoeuvres: their page, and their lines in reports."""

from collections.abc import Iterable, Iterator

from bot.engine.events import Event, notable
from bot.engine.numbers import show
from bot.engine.orders.forecast import Forecast
from bot.engine.panels import Panel, Row
from bot.engine.text import within
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.equipment.answers import OVERLOAD_RANGE
from bot.games.starfleet.orders.equipment.midturn import timed_text
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.equipment import erratic, reserve
from bot.games.starfleet.views.equipment.display import Display
from bot.games.starfleet.views.panels.page import Page, page_text
from bot.games.starfleet.views.reports import worded

NEAR = OVERLOAD_RANGE  # that the buttons wait for
GAINS = (1, 2, 4, 6, 8, 10)
STARTS = (9, 17, 25)

_Change = reserve.NewEw | reserve.Accelerates | reserve.FireControlSwitched | erratic.Swerves


class MidTurn(Display):
    kind, title = "reserve", "Reserve power and erratic manoeuvres"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return True

    def page(self, page: Page) -> Panel:
        battle, ship = page.battle, page.unit
        draft = powered(battle, ship)
        text = page_text(
            f"**{ship.shown}: in mid-turn.** Batteries {show(draft.stores.batteries)}, "
            f"{show(draft.stores.reserve_warp)} of it warp. ECM {draft.ecm}, ECCM {draft.eccm}; "
            f"fire control {draft.fire_control}.",
            within((f"- {timed_text(battle, order)}" for order in ship.plan.timed), 700)
            or "No order is waiting.",
            "A typed order can wait for any impulse (`at 12`) or range (`range 5`).",
        )
        soon = f" range {NEAR}" if battle.step == "energy" else ""
        when = f" at range {NEAR}" if soon else " now"
        levels = {"ECM": draft.ecm, "ECCM": draft.eccm}
        more = range(1, int(draft.stores.batteries) + 1)[:6]
        warfare = [
            (f"{k} {n + add}{when}", f"{k} {n + add}{soon}") for k, n in levels.items() for add in more
        ]
        rows: list[Row] = [
            page.offer("Raise EW from the batteries", warfare),
            page.offer("Speed up on reserve warp", _faster(battle, draft)),
            page.offer("Erratic manoeuvres, and fire control", _switches(battle, ship)),
            page.foot(
                "eccm 3 at 12", *([page.button("Cancel these", "cancel timed")] if ship.plan.timed else [])
            ),
        ]
        return Panel(text, rows)

    def notes(self, battle: Battle, ship: Ship) -> Iterable[str]:
        notes = {"erratic": ship.gear.erratic, "passive fire control": ship.fire_control == "off"}
        return [note for note, applies in notes.items() if applies]

    def rows(self, battle: Battle, ship: Ship, own: bool) -> Iterable[tuple[str, str]]:
        free = {
            "erratic": erratic.ECM if ship.gear.erratic else 0,
            "passive": reserve.passive_ecm(battle, ship),
        }
        return [(name, f"{ecm} ECM") for name, ecm in free.items() if ecm]

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> Iterable[str]:
        for fact in ahead.facts:
            match fact:
                case reserve.Accelerates(who, speed) if who is ship:
                    yield f"speeds up to {speed}"
                case erratic.Swerves(who, starts) if who is ship:
                    yield f"{'starts' if starts else 'stops'} erratic manoeuvres"
        if any(fact.ship is ship for fact in ahead.of(reserve.NewEw)):
            yield f"goes to ECM {ship.ecm} and ECCM {ship.eccm}"
        if any(fact.ship is ship for fact in ahead.of(reserve.FireControlSwitched)):
            yield f"ends with fire control {ship.fire_control}"


def _faster(battle: Battle, draft: Ship) -> Iterator[tuple[str, str]]:
    first = battle.next_move + 1
    for impulse in [
        *([first] if battle.step != "energy" else []),
        *(each for each in STARTS if each > first),
    ][:3]:
        for speed in (draft.speed + gain for gain in GAINS):
            yield f"Speed {speed} from impulse {impulse}", f"accelerate to {speed} at {impulse}"


def _switches(battle: Battle, ship: Ship) -> Iterator[tuple[str, str]]:
    yield f"Start erratic manoeuvres ({show(erratic.cost(ship))} warp)", "erratic"
    if battle.step != "energy" or erratic.LINE in ship.form.lines:
        yield "No more erratic manoeuvres", "erratic off"
    yield f"Stop them at range {NEAR + 2}", f"erratic off range {NEAR + 2}"
    yield "Passive fire control", "fire control off"
    yield "Active fire control", "fire control on"
    yield f"Active fire control at range {NEAR + 4}", f"fire control on range {NEAR + 4}"


@worded
def _change(fact: _Change, battle: Battle) -> Iterator[Event]:
    match fact:
        case reserve.NewEw(ship):
            yield notable(f"{ship.shown} goes to ECM {ship.ecm} and ECCM {ship.eccm}.")
        case reserve.Accelerates(ship, speed):
            yield notable(f"{ship.shown} announces speed {speed} for the next impulse.")
        case erratic.Swerves(ship, starts):
            yield notable(
                f"{ship.shown} {'starts' if starts else 'stops'} erratic manoeuvres as this impulse ends."
            )
        case reserve.FireControlSwitched(ship) if ship.gear.active_at is not None:
            yield notable(f"{ship.shown}'s fire control will be active in {reserve.WARM_UP} impulses.")
        case reserve.FireControlSwitched(ship):
            yield notable(
                f"{ship.shown}'s fire control is {'passive' if ship.fire_control == 'off' else 'active'}."
            )
