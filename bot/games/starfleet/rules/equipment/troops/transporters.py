"""Transporters (G8.0), and the shields that are dropped for them (D3.5)."""

from fractions import Fraction

from bot.engine.events import Fact
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.accelerator import NONE
from bot.games.starfleet.model.facts import ByChance
from bot.games.starfleet.model.hexes import shields_facing
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.combat import aiming
from bot.games.starfleet.rules.combat.damage import GENERAL_COST
from bot.games.starfleet.rules.equipment.system import Segment, Stage, System, check_free
from bot.games.starfleet.rules.kind import expose, void_weasel

LINE = "transporters"
REACH = 5
COST = Fraction(1, 5)
GAP = 8  # impulses between two changes of a shield


class ShieldSwitched(Fact):
    ship: Ship
    shield: int
    dropped: bool
    impulse: int


class Blocked(Fact):
    ship: Ship
    target: Ship


class Jammed(ByChance):
    """The roll against the target's ECM (D6.372)."""

    ship: Ship
    target: Ship
    die: int
    shift: int

    @property
    def failed(self) -> bool:
        return self.die + self.shift > 6


class Transporters(System):
    segments = (Segment.MARINES, Segment.TURN_END)

    def fitted(self, ship: Ship) -> bool:
        transport = ship.transport
        return bool(transport.drop_on or transport.raise_at or ship.troops.missions or ship.mines.orders)

    def act(self, play: Play, segment: Segment) -> None:
        """Shields change before anything is beamed (6B7)."""
        battle = play.battle
        for ship in battle.active():
            transport = ship.transport
            if segment is Segment.TURN_END:
                transport.drop_on = {}
                continue
            for shield, impulse in list(transport.drop_on.items()):
                if impulse <= battle.impulse and may_switch(ship, shield, battle.clock):
                    del transport.drop_on[shield]
                    _switch(play, ship, shield, dropped=True)
            for shield, clock in list(transport.raise_at.items()):
                if clock <= battle.clock and may_switch(ship, shield, battle.clock):
                    del transport.raise_at[shield]
                    _switch(play, ship, shield, dropped=False)

    def limit(self, ship: Ship, line: str) -> tuple[Fraction | int, str] | None:
        return (ship.left("transporter") * COST, "each takes 1/5 (G8.13)") if line == LINE else None

    def fill(self, ship: Ship, budget: Budget, stage: Stage) -> None:
        if stage == "spare" and (ship.troops.missions or ship.mines.orders) and LINE not in ship.form.lines:
            wanted = sum(each.number for each in ship.troops.missions)
            wanted += sum(each.to is not None for each in ship.mines.orders)
            budget.top_up(LINE, min(wanted, ship.left("transporter")) * COST)


def may_switch(ship: Ship, shield: int, clock: int) -> bool:
    return clock - ship.transport.switched.get(shield, -GAP) >= GAP


def _switch(play: Play, ship: Ship, shield: int, *, dropped: bool) -> None:
    transport, battle = ship.transport, play.battle
    if dropped == (shield in transport.dropped):
        return
    expose(play, ship)
    transport.dropped = tuple(sorted({*transport.dropped} ^ {shield}))
    transport.switched[shield] = battle.clock
    play.note(ShieldSwitched(ship, shield, dropped, battle.impulse))


def is_open(ship: Ship, shield: int) -> bool:
    """Down, dropped or unpowered."""
    if ship.shield_level == "off" or not ship.shields[shield - 1] or shield in ship.transport.dropped:
        return True
    return ship.stores.funds.get(f"minimum {shield}", 1) <= 0


def facing(ship: Ship, other: Unit) -> int:
    """On a spine the beam takes whichever shield is open (ruling)."""
    shields = shields_facing(ship.at, ship.facing, ship.sees(other))
    return min(shields, key=lambda shield: not is_open(ship, shield))


def check_has_one(ship: Ship) -> None:
    if not ship.left("transporter"):
        raise Illegal(f"{ship.shown} has no transporter (G8.0).")
    if ship.troops.prize:
        raise Illegal(f"{ship.shown} is a prize, and its captors can only steer it (D7.50).")


def idle(battle: Battle, ship: Ship) -> int:
    """Each works once a turn, and 8 impulses after its last use."""
    return max(0, ship.left("transporter") - len(battle.recent(ship.transport.used)))


def available(battle: Battle, ship: Ship, target: Unit) -> int:
    """How many can beam there now. If none, an Illegal whose text finishes "It cannot beam now: ..."."""
    distance = ship.at.range_to(target.at)
    if distance > REACH:
        raise Illegal(f"the range is {distance}, and a transporter reaches {REACH}")
    check_free(battle, ship, "transport", target)
    if not aiming.locked_on(ship, distance):
        raise Illegal("it needs fire control and a lock-on")
    other = battle.get(Ship, target.id)
    if other and other.side != ship.side and not is_open(other, shield := facing(other, ship)):
        raise Illegal(f"{other.shown}'s facing shield, #{shield}, is up")
    for one, toward in _own_ends(battle, ship, target):
        shield = facing(one, toward)
        if not is_open(one, shield) and not may_switch(one, shield, battle.clock):
            raise Illegal(f"{one.shown}'s shield #{shield} was raised less than {GAP} impulses ago")
    if not (count := idle(battle, ship)):
        raise Illegal("it has no transporter that is not used this turn, or in the last 8 impulses")
    if not (powered := ship.stores.available(LINE) // COST):
        raise Illegal("it has no energy left for a transporter")
    return min(count, powered)


def _own_ends(battle: Battle, ship: Ship, target: Unit) -> list[tuple[Ship, Unit]]:
    friend = battle.get(Ship, target.id)
    return [(ship, target), *([(friend, ship)] if friend and friend.side == ship.side else [])]


def energise(play: Play, ship: Ship, target: Unit, count: int) -> None:
    """The side's own shields that are in the way are dropped, and go up again as soon as they may."""
    battle = play.battle
    expose(play, ship)
    for one, toward in _own_ends(battle, ship, target):
        if not is_open(one, shield := facing(one, toward)):
            _switch(play, one, shield, dropped=True)
            one.transport.raise_at[shield] = battle.clock + GAP
    void_weasel(play, ship)
    ship.transport.used = (*battle.recent(ship.transport.used), *[battle.clock] * count)
    ship.stores.pay(LINE, count * COST)


def gets_through(play: Play, ship: Ship, target: Ship) -> bool:
    """One point of general reinforcement stops it, even if it is bought afterwards. Only the try is lost."""
    if target.side == ship.side:
        return True
    stores = target.stores
    short = GENERAL_COST - stores.funds.get("general", NONE)
    if 0 < short <= stores.batteries and target.transport.block:
        stores.draw(short)
        stores.funds["general"] = Fraction(GENERAL_COST)
    if stores.funds.get("general", NONE) >= GENERAL_COST:
        play.note(Blocked(ship, target))
        return False
    if not (shift := aiming.shift_against(play.battle, ship, target)):
        return True
    play.note(roll := Jammed(ship, target, play.dice.d6(f"transporters of {ship.name}"), shift))
    return not roll.failed
