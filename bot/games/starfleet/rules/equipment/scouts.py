"""Scout channels (G24.0): each special sensor has one job a turn, and is blinded by its own ship's fire."""

from collections.abc import Iterator

from bot.engine.events import Fact
from bot.engine.orders.forecast import by_chance
from bot.games.starfleet.model.equipment.scouts import Channel, ChannelJob, Duty
from bot.games.starfleet.model.facts import ByChance
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Seeker, Ship, Unit
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.combat.aiming import locked_on
from bot.games.starfleet.rules.craft.facts import CraftEvent, Probed
from bot.games.starfleet.rules.craft.gunnery import set_adrift
from bot.games.starfleet.rules.equipment.system import Segment, Stage, System, hindrance
from bot.games.starfleet.rules.kind import remove
from bot.games.starfleet.rules.ships.systems import labs
from bot.games.starfleet.rules.weapons.registry import LAUNCHERS, WEAPONS

LINE, BOX = "channels", "special_sensor"
REACH, MOST_LENT, MORE_SEEKERS = 15, 6, 6
TRIES: dict[ChannelJob, int] = {"break": 3, "attract": 1, "identify": 4}  # in a turn
SUCCEEDS = 3  # on this die or less
BLINDED = IMPULSES
BLINDING_WAVE = 12  # points for each channel
USUAL_LOAN = 4


class ChannelsSet(Fact):
    ship: Ship


class ChannelRoll(ByChance):
    unit: Unit
    job: ChannelJob
    seeker: Seeker
    die: int


class Attracted(Fact):
    unit: Unit
    seeker: Seeker


class Blinded(Fact):
    ship: Ship
    channels: int


def duties(ship: Ship) -> tuple[Duty, ...]:
    """The player's own, or those suggested with the form."""
    return (ship.form.duties if ship.plan.duties is None else ship.plan.duties)[: ship.left(BOX)]


def live(battle: Battle, ship: Ship) -> list[Channel]:
    """They need active fire control and a lock-on."""
    if ship.status != "active" or not locked_on(ship, REACH) or hindrance(battle, ship, "guide"):
        return []
    return [channel for channel in ship.channels[: ship.left(BOX)] if channel.blind_until <= battle.clock]


def _aimed_at(battle: Battle, unit: Unit, job: ChannelJob) -> Iterator[Channel]:
    scouts = filter(None, map(battle.ship, battle.scouts))
    for scout in {each.id: each for each in scouts for ch in each.channels if ch.target == unit.id}.values():
        if scout.at.range_to(unit.at) <= REACH and (scout.side == unit.side) == (job == "lend"):
            for channel in live(battle, scout):
                if (channel.job, channel.target) == (job, unit.id) and not hindrance(
                    battle, scout, "guide", unit
                ):
                    yield channel


def blind(play: Play, ship: Ship, count: int) -> None:
    """The last on its list go first."""
    clock = play.battle.clock
    lost = [channel for channel in reversed(ship.channels) if channel.blind_until <= clock][:count]
    for channel in lost:
        channel.blind_until = clock + BLINDED
        ship.blinded += (channel.blind_until,)
    if lost:
        play.note(Blinded(ship, len(lost)))


def work(play: Play, unit: Unit, channel: Channel) -> None:
    """One impulse of a job against seekers, the nearest first. Plasma and rounds can only be identified (FRJD1.397)."""
    battle, job = play.battle, channel.job
    if channel.tries >= TRIES.get(job, 0):
        return
    near = (s for s in battle.every(Seeker) if s.side != unit.side and unit.at.range_to(s.at) <= REACH)
    for seeker in sorted(near, key=lambda seeker: unit.at.range_to(seeker.at)):
        is_open = unit.side not in seeker.known_to if job == "identify" else seeker.kind == "drone"
        if channel.tries >= TRIES[job] or not is_open or seeker.frozen:
            continue
        if job == "attract":
            if seeker.drawn_by is None:  # its target is a secret, so it may have been the scout already
                channel.tries += 1
                seeker.target, seeker.decoy, seeker.drawn_by = unit.id, None, unit.id
                play.note(Attracted(unit, seeker))
            continue
        channel.tries += 1
        with by_chance():
            die = play.dice.d6(f"{unit.name}'s channel")
            if die <= SUCCEEDS and job == "identify":
                seeker.known_to.append(unit.side)
            play.note(ChannelRoll(unit, job, seeker, die))
            if die <= SUCCEEDS and job == "break":
                remove(play, seeker, "loses tracking")
    if job != "attract":
        _work_on_shuttles(play, unit, channel)


def _work_on_shuttles(play: Play, unit: Unit, channel: Channel) -> None:
    """A broken lock-on stops a seeking shuttle. One that flies on has shown that it is manned (G24.22)."""
    near = (each for each in play.battle.every(Craft) if unit.at.range_to(each.at) <= REACH)
    for craft in sorted(near, key=lambda craft: unit.at.range_to(craft.at)):
        if craft.side == unit.side or craft.adrift or craft.frozen or channel.tries >= TRIES[channel.job]:
            continue
        if craft.is_known_to(unit.side) and (channel.job == "identify" or craft.manned):
            continue
        channel.tries += 1
        with by_chance():
            die = play.dice.d6(f"{unit.name}'s channel")
            stops = die <= SUCCEEDS and channel.job == "break" and not craft.manned
            if die <= SUCCEEDS and not stops:
                craft.known_to.append(unit.side)
            play.note(Probed(unit, craft, die, die <= SUCCEEDS and not stops))
            if stops:
                set_adrift(craft)
                play.note(CraftEvent(craft, "inert"))


class Scouts(System):
    segments = (Segment.TURN_START, Segment.SCOUTS, Segment.AFTERMATH)

    def fitted(self, ship: Ship) -> bool:
        return ship.design.count(BOX) > 0

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        if segment is Segment.TURN_START:
            for ship in filter(self.fitted, battle.active()):
                _power_up(play, ship)
            battle.scouts = tuple(ship.id for ship in battle.active() if ship.channels)
            return
        for ship in filter(None, map(battle.ship, battle.scouts)):
            if segment is Segment.SCOUTS:
                for channel in live(battle, ship):
                    work(play, ship, channel)
            elif not ship.frozen:
                blind(play, ship, _blinding_shots(battle, ship))

    def suggest(self, battle: Battle, ship: Ship) -> None:
        if ship.left(BOX):
            ship.form.duties = tuple(_usual_duties(battle, ship))

    def fill(self, ship: Ship, budget: Budget, stage: Stage) -> None:
        """What the player has ordered comes before arming and speed."""
        if stage == ("arming" if ship.plan.duties is None else "holding") and (
            ship.form.duties or ship.plan.duties
        ):
            budget.top_up(LINE, min(int(budget.room()), sum(duty.cost for duty in duties(ship))))

    def loans(self, battle: Battle, unit: Unit) -> tuple[int, int]:
        lent = list(_aimed_at(battle, unit, "lend")) if battle.scouts else []
        return sum(channel.ecm for channel in lent), sum(channel.eccm for channel in lent)

    def ecm(self, battle: Battle, target: Unit, firer: Unit | None) -> int:
        """Jamming counts against all of that ship's fire (G24.219)."""
        if not battle.scouts or firer is None:
            return 0
        return min(MOST_LENT, sum(channel.ecm for channel in _aimed_at(battle, firer, "jam")))

    def control(self, battle: Battle, ship: Ship) -> int:
        has = ship.channels and any(channel.job == "control" for channel in live(battle, ship))
        return MORE_SEEKERS if has else 0

    def swept(self, play: Play, ship: Ship, points: int) -> None:
        blind(play, ship, points // BLINDING_WAVE)


def _power_up(play: Play, ship: Ship) -> None:
    """In the order given, while the energy lasts. Blindness falls first on the sensors that have no job."""
    stores, channels = ship.stores, list[Channel]()
    for duty in duties(ship):
        if not stores.use(LINE, 1):
            break
        if duty.job != "identify" or sum(each.job == "identify" for each in channels) < labs(ship):
            ecm, eccm = int(stores.use(LINE, duty.ecm)), int(stores.use(LINE, duty.eccm))
            channels.append(Channel(job=duty.job, target=duty.target, ecm=ecm, eccm=eccm))
    ship.blinded = tuple(sorted((at for at in ship.blinded if at > play.battle.clock), reverse=True))
    idle = ship.left(BOX) - len(channels)
    for channel, until in zip(reversed(channels), ship.blinded[idle:], strict=False):
        channel.blind_until = until
    ship.channels = channels
    if channels:
        play.note(ChannelsSet(ship))


def _blinding_shots(battle: Battle, ship: Ship) -> int:
    fired = (mount for mount in ship.mounts if mount.fired_at == battle.clock and mount.shots)
    return sum(
        mount.type not in ("phaser-3", "phaser-G")
        and WEAPONS[mount.type].family not in ("drone", "anti-drone")
        for mount in fired
    )


def _usual_duties(battle: Battle, ship: Ship) -> Iterator[Duty]:
    """ECM for the best friend in reach, then for itself; then whatever the enemy's launchers call for."""
    launchers = {
        LAUNCHERS[battery.type].family
        for enemy in battle.enemies(ship.side)
        for battery in enemy.design.weapons
        if battery.type in LAUNCHERS
    }
    friends = (f for f in battle.active(ship.side) if f.id != ship.id and ship.at.range_to(f.at) <= REACH)
    if best := max((f for f in friends if f.in_sight), key=lambda friend: friend.design.bpv, default=None):
        yield Duty("lend", best.id, USUAL_LOAN)
    if "drone" in launchers:
        yield Duty("break")
    yield Duty("lend", ship.id, USUAL_LOAN // 2 if best else USUAL_LOAN)
    if launchers:
        yield Duty("identify")
