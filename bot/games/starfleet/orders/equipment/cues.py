"""What the orders for devices share: the cue that one waits for, and the form that pays for it."""

from bot.engine.copies import copied
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.equipment.devices import Cue
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk, check_range, impulse_to_come
from bot.games.starfleet.play import defaults
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.weapons import devices

CUE = "[when] [cue_range] [CUE_EVENT]"
CUE_TERMINALS = r"""
?cue_range: _RANGE NUMBER _OR_LESS?
CUE_EVENT.3: /after fir(ing|e)\b|on (a )?seekers?(( within| range)? [0-9]{1,4})?\b/
"""


def read_cue(
    desk: Desk, when: int | None, within: int | None = None, event: str | None = None, *, seeker: int = 3
) -> Cue:
    """`seeker` is the range for `on seeker` with no number."""
    if when is not None:
        impulse_to_come(when, max(1, desk.battle.impulse))
    near = None
    if event and "seeker" in event:
        near = int(event.split()[-1]) if event[-1].isdigit() else seeker
    check_range(within)
    check_range(near)
    return Cue(when, within, near, after_firing=bool(event) and near is None)


def cue_text(cue: Cue) -> str:
    """As it is typed, with a space before it."""
    parts = (
        f" from impulse {cue.impulse}" if cue.impulse else "",
        "" if cue.range is None else f" at range {cue.range} or less",
        "" if cue.seeker is None else f" on a seeker within {cue.seeker}",
        " after firing" if cue.after_firing else "",
    )
    return "".join(parts)


def refill(desk: Desk, ship: Ship) -> Ship:
    """A draft of the ship, with a form whose prefilled speed and power allow for the orders that it now has."""
    if desk.battle.step == "energy":
        fresh, form = copied(ship), ship.form
        defaults.suggest(desk.battle, fresh)
        form.least_speed, form.cruise = fresh.form.least_speed, fresh.form.cruise
        form.tends_web, form.eccm = fresh.form.tends_web, fresh.form.eccm
        defaults.keep_safe(desk.battle, ship)
    return powered(desk.battle, ship)


def will_stop(draft: Ship) -> bool:
    return not draft.speed or bool(0 in draft.form.changes.values() or draft.stops_at or draft.plan.stop_on)


def mounts_of(ship: Ship, kind: type[devices.Device], name: str) -> list[int]:
    if not (places := devices.working(ship, kind)):
        raise Illegal(f"{ship.shown} has no {'working ' if devices.carries(ship, kind) else ''}{name}.")
    return places
