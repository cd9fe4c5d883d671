"""Orders for scout channels, which stand from turn to turn, and for Aegis."""

from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import counted, listing
from bot.games.starfleet.model.equipment.scouts import Channel, ChannelJob, Duty
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk, enemy, in_sight
from bot.games.starfleet.orders.equipment.subject import Subject
from bot.games.starfleet.play import defaults
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.equipment import aegis, scouts
from bot.games.starfleet.rules.ships.systems import labs

verbs = Verbs()

TERMINALS = r"""
_CHANNEL: /channels?\b/
CHANNEL_LOAN: /ecc?m [0-9]{1,3}|[0-9]{1,3} ecc?m/
CHANNEL_JOB: /(break|attract|control|identify)( locks?| drones?| seekers?)?\b/
CHANNEL_HABIT: /(auto|off)\b/
"""
JOBS: dict[ChannelJob, str] = {
    "break": "break drones' lock-ons",
    "attract": "attract a drone",
    "control": f"control {scouts.MORE_SEEKERS} more seekers",
    "identify": "identify seekers",
}


def duty_text(battle: Battle, duty: Duty | Channel, *, plain: bool = False) -> str:
    if duty.job in JOBS:
        return JOBS[duty.job]
    target = battle.unit(duty.target)
    name = "a ship that is gone" if not target else target.name if plain else target.shown
    if duty.job == "jam":
        return f"jam {name} with {duty.ecm}"
    points = [f"{n} {kind}" for n, kind in ((duty.ecm, "ECM"), (duty.eccm, "ECCM")) if n]
    return f"lend {listing(points) or 'nothing'} to {name}"


def _sensors(ship: Ship) -> int:
    if not (sensors := ship.left(scouts.BOX)):
        raise Illegal(f"{ship.shown} has no working special sensor, so no scout channel (G24.0).")
    return sensors


def _assign(desk: Desk, ship: Ship, duty: Duty, count: int = 1) -> str:
    """It replaces the same job for the same ship. The first order replaces all that were suggested."""
    sensors, kept = _sensors(ship), (d for d in ship.plan.duties or () if d[:2] != duty[:2])
    ship.plan.duties = duties = (*kept, *[duty] * count)
    if len(duties) > sensors:
        raise Illegal(
            f"{ship.shown} has {counted(sensors, 'channel')}, one job each. `channels off` clears them."
        )
    defaults.keep_safe(desk.battle, ship)
    cost = sum(each.cost for each in duties)
    if powered(desk.battle, ship).stores.funds.get(scouts.LINE, 0) < cost:
        raise Illegal(
            f"Those channels need {cost} energy, more than {ship.shown} has left. Lower its speed first."
        )
    jobs = "; ".join(duty_text(desk.battle, each) for each in duties) or "none"
    return f"**{ship.shown}'s channels: {jobs}.** {cost} energy a turn, until you change them."


def _check_points(points: int) -> None:
    if not 1 <= points <= scouts.MOST_LENT:
        raise Illegal(f"A channel carries from 1 to {scouts.MOST_LENT} points of EW, not {points} (G24.21).")


@verbs.unit('_CHANNEL "lend" CHANNEL_LOAN [CHANNEL_LOAN] ["to" PHRASE]', risky=True)
def channel_lend(desk: Desk, ship: Ship, first: str, second: str | None, name: str | None) -> str:
    _sensors(ship)
    friend = ship if name in (None, "self", "itself") else in_sight(desk, name or "")
    loans = [sorted(loan.split()) for loan in (first, second) if loan]
    ecm, eccm = (sum(int(points) for points, kind in loans if kind == wanted) for wanted in ("ecm", "eccm"))
    _check_points(ecm + eccm)
    if friend.side != ship.side or friend.size_class > 6:
        raise Illegal(
            f"A channel lends to a ship or craft of your own side, and {friend.shown} is not one (G24.21)."
        )
    if eccm and friend.id == ship.id:
        raise Illegal("A scout can lend itself only ECM (G24.28). Use `eccm` on its energy form.")
    return _assign(desk, ship, Duty("lend", friend.id, ecm, eccm))


@verbs.unit('_CHANNEL "jam" PHRASE [_WITH NUMBER]', risky=True)
def channel_jam(desk: Desk, ship: Ship, name: str, points: int | None) -> str:
    _sensors(ship)
    _check_points(points := scouts.USUAL_LOAN if points is None else points)
    if not (target := desk.battle.ship(enemy(desk, name).id)):
        raise Illegal("A channel jams an enemy ship (G24.219). For drones, use `channel break`.")
    return _assign(desk, ship, Duty("jam", target.id, points))


@verbs.unit("_CHANNEL CHANNEL_JOB [NUMBER]", risky=True)
def channel_job(desk: Desk, ship: Ship, typed: str, count: int | None) -> str:
    job, count = next(job for job in JOBS if typed.startswith(job)), 1 if count is None else count
    most = min(_sensors(ship), {"control": 1, "identify": labs(ship)}.get(job, _sensors(ship)))
    if not 0 <= count <= most:
        needs = ", and each needs a lab" if job == "identify" else ""
        raise Illegal(f"{ship.shown} can give that job to {counted(most, 'channel')}{needs} (G24.2).")
    return _assign(desk, ship, Duty(job), count)


@verbs.unit("_CHANNEL CHANNEL_HABIT", risky=True)
def channel_habit(desk: Desk, ship: Ship, habit: str) -> str:
    _sensors(ship)
    ship.plan.duties = None if habit == "auto" else ()
    defaults.keep_safe(desk.battle, ship)
    return f"**{ship.shown}'s channels are {'left to me' if habit == 'auto' else 'off'}.**"


@verbs.unit('"aegis" _RANGE NUMBER _OR_LESS?')
def aegis_range(desk: Desk, ship: Ship, hexes: int) -> str:
    if ship.design.aegis != "full":
        raise Illegal(f"{ship.shown} has no full Aegis, which is what identifies seekers (D13.3).")
    if not 0 <= hexes <= aegis.REACH:
        raise Illegal(f"Give a range from 0 to {aegis.REACH} (D13.31).")
    ship.plan.aegis_range = hexes
    return f"**{ship.shown}'s Aegis tries to identify seekers at range {hexes} or less.**"


SUBJECT = Subject(
    verbs,
    form=("channel_lend", "channel_jam", "channel_job", "channel_habit"),
    terminals=TERMINALS,
    before_a_name=("jam",),
)
