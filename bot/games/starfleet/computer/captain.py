"""The computer opponent: it scores a few doctrines by playing the turn out in its head."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain, takewhile

from bot.engine.events import Seat
from bot.engine.orders.desk import MOST_ORDERS
from bot.games.starfleet.computer.doctrine import ASSAULT, CREEP, EVADE, FOLLOW_UPS, OPENERS, USUAL, Doctrine
from bot.games.starfleet.computer.equipment.registry import TACTICS
from bot.games.starfleet.computer.imagination import MOST_SHIPS, as_known, front_line, imagine, outcome
from bot.games.starfleet.model.equipment.bay import SEEKING
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Craft, Ship
from bot.games.starfleet.orders.desk import Desk
from bot.games.starfleet.rules.combat.radar import coming_for, quarry
from bot.games.starfleet.rules.energy import acceleration_limit, shuttles
from bot.games.starfleet.rules.kinds.weasels import MOST_SPEED as WEASEL_SPEED
from bot.games.starfleet.rules.movement.helm import beaten
from bot.games.starfleet.rules.victory import scores
from bot.games.starfleet.rules.weapons.registry import WEAPONS

HUNTED_RANGE = 12
URGENCY = 0.3  # points for each hex between a ship and its target
BASE_ROTATION, BASE_WEASELS = 3, 3
PATIENCE = 15  # turns, after which it calls off an attack that has no time limit
TRIES = {4: 5, 12: 4, MOST_SHIPS: 3}  # the turns that it may imagine for one decision, by the ships in them
NO_DIFFERENCE = 1  # point: if three doctrines come as close as this, the turn does not hang on them

Wishes = Callable[[Ship], Iterable[str]]
Orders = tuple[str, ...]


def orders(desk: Desk) -> list[str]:
    """With the energy forms it chooses a doctrine; at a break, one tactic or none."""
    if not desk.battle.active(desk.seat):
        return []
    council = _Council(desk)
    wishes = _best_doctrine(council) if desk.battle.step == "energy" else _best_tactic(council)
    messages: list[list[str]] = []
    for ship in desk.battle.active(desk.seat):
        if taken := council.adopt(ship, wishes)[0]:
            if not messages or len(messages[-1]) + len(taken) > MOST_ORDERS:
                messages.append([])
            # It weighs a wave or a lost charge for itself.
            messages[-1] += [f"#{ship.id} {order} confirm" for order in taken]
    return ["\n".join(lines) for lines in messages]


class _Council:
    """One decision. The same orders are never entered, or played out, twice."""

    def __init__(self, desk: Desk) -> None:
        self.desk, self.battle = desk, as_known(desk.battle, desk.seat)
        self.must_press = _must_press(desk.battle, desk.seat)
        self._ships = front_line(self.battle, desk.seat)
        self.own = [ship for ship in self._ships if ship.side == desk.seat]
        self._tries = next((tries for most, tries in TRIES.items() if len(self._ships) <= most), 3)
        self._trials: dict[tuple[int, Orders], Desk | None] = {}
        self._scores: dict[tuple[Orders, ...], float] = {}

    @cached_property
    def _imagined(self) -> Battle:
        return imagine(self.battle, self.desk.seat, self._ships)

    @property
    def has_time(self) -> bool:
        return len(self._scores) < self._tries

    @property
    def is_indifferent(self) -> bool:
        scores = self._scores.values()
        return len(scores) >= 3 and max(scores) - min(scores) < NO_DIFFERENCE

    def adopt(self, ship: Ship, wishes: Wishes) -> tuple[Orders, Ship]:
        """The wishes that are legal, and a draft of the ship that has them."""
        draft, taken = self.desk, Orders()
        for order in wishes(ship):
            if (key := (ship.id, (*taken, order))) not in self._trials:
                self._trials[key] = draft.tried(order, ship)
            if trial := self._trials[key]:
                draft, taken = trial, key[1]
        return taken, draft.now(ship)

    def plan(self, wishes: Wishes) -> tuple[Orders, ...]:
        return tuple(self.adopt(ship, wishes)[0] for ship in self.own)

    def score(self, wishes: Wishes) -> float:
        plan, drafts = zip(*(self.adopt(ship, wishes) for ship in self.own), strict=True)
        if plan not in self._scores:
            urgency = URGENCY if self.must_press else 0
            self._scores[plan] = outcome(self._imagined, self.desk.seat, drafts, urgency)
        return self._scores[plan]


def _best_doctrine(council: _Council) -> Wishes:
    """After the openers, it follows up whichever has done best."""
    battle, scores = council.battle, dict[Doctrine, float]()

    def under(doctrine: Doctrine) -> Wishes:
        return lambda ship: [
            *_wishes(battle, ship, doctrine, must_press=council.must_press),
            *(wish for tactic in TACTICS for wish in tactic.wishes(battle, ship, doctrine)),
        ]

    if len({council.plan(under(each)) for each in (*OPENERS, EVADE)}) == 1:  # it is hiding, or withdrawing
        return under(USUAL)
    assault = any(enemy.is_base and battle.is_objective(enemy) for enemy in battle.enemies(council.desk.seat))
    openers = [
        *(ASSAULT if assault else OPENERS),
        *(each for tactic in TACTICS for each in tactic.favours(council.own)),
    ]
    while council.has_time and not council.is_indifferent:
        ranked = sorted(scores, key=lambda each: -scores[each])
        untried = (
            each for each in chain(openers, *map(FOLLOW_UPS.__getitem__, ranked)) if each not in scores
        )
        if not (doctrine := next(untried, None)):
            break
        scores[doctrine] = council.score(under(doctrine))
    return under(max(scores, key=scores.__getitem__))


def _best_tactic(council: _Council) -> Wishes:
    battle = council.battle
    tactics: list[Wishes] = [lambda ship: (), partial(_decoy, battle)]
    tactics += [partial(tactic.at_break, battle) for tactic in TACTICS]
    idle = council.plan(tactics[0])
    choices = [tactics[0], *(each for each in tactics[1:] if council.plan(each) != idle)]
    if len(choices) == 1:
        return choices[0]
    return max(takewhile(lambda each: council.has_time, choices), key=council.score)


def _is_hunted(battle: Battle, ship: Ship) -> bool:
    """Trying a weasel costs a playing of the turn, so it is only for a big seeker, or a shuttle that may be one."""
    shuttles = (each for each in battle.every(Craft) if each.side != ship.side and not each.adrift)
    return bool(coming_for(battle, ship, HUNTED_RANGE)) or any(
        each.role_seen_by(ship.side) in (None, *SEEKING) and ship.at.range_to(each.at) <= HUNTED_RANGE
        for each in shuttles
    )


def _on_seeker(battle: Battle, ship: Ship, doctrine: Doctrine) -> str:
    """A base need not brake for a weasel, and cannot turn away. It keeps firing until a shield has been hit."""
    if ship.is_base:
        worn = sum(ship.shields) < sum(ship.design.shields)
        return "weasel" if worn and doctrine == CREEP else "ask"
    return doctrine.on_seeker if _is_hunted(battle, ship) else "ask"


def _decoy(battle: Battle, ship: Ship) -> Iterator[str]:
    """A ship that is too fast for a weasel has to brake first."""
    if ship.stores.weasels and _is_hunted(battle, ship):
        yield "weasel" if ship.speed <= WEASEL_SPEED else "on seeker weasel"


def _wishes(battle: Battle, ship: Ship, doctrine: Doctrine, *, must_press: bool) -> Iterator[str]:
    target = quarry(battle, ship)
    # A beaten ship withdraws, unless it is the side's last and leaving would lose the battle on points.
    on_points = not any(force.objective for force in battle.forces)
    withdraws = beaten(battle, ship) and not (must_press and on_points and len(battle.active(ship.side)) == 1)
    if withdraws or ship.troops.prize or not target or (ship.form.hide and ship.hidden):
        return
    foe = battle.ship(target.id)
    if (answer := _on_seeker(battle, ship, doctrine)) != ship.plan.on_seeker:
        yield f"on seeker {answer}"
    if ship.is_base:
        yield from (f"rotate {BASE_ROTATION}", f"weasel power {min(BASE_WEASELS, shuttles(ship))}")
    elif battle.turn > PATIENCE and not battle.options.turn_limit and foe and battle.is_objective(foe):
        yield "disengage"
        return
    elif doctrine.course == "evade":
        yield f"evade #{target.id}"
    elif ship.plan.course != "attack":
        yield "attack"
    if doctrine.speed is not None and not ship.is_base:
        speed = max(doctrine.speed, ship.form.least_speed if battle.terrain.black_hole else 0)
        yield f"speed {min(speed, acceleration_limit(ship, False, {}))}"
    weapons = {WEAPONS[mount.type]: mount for mount in ship.mounts if not mount.lost}
    for weapon, mount in weapons.items():
        if doctrine.overload and (energy := weapon.loads(mount).get("overload")) is not None:
            yield f"arm {weapon.label} with {energy}"
    if doctrine.ecm:
        yield f"ecm {min(doctrine.ecm, ship.rating('sensor'))}"
    if doctrine.strike is not None:
        families = ", ".join(sorted({weapon.family for weapon in weapons if not weapon.needs_ammunition}))
        yield from (f"fire {families} range {doctrine.strike}", f"fire {families} range 8 on 32")


def _must_press(battle: Battle, seat: Seat) -> bool:
    """Hanging back wins nothing, unless the battle is on points and the side is ahead."""
    points = scores(battle)
    return any(force.objective for force in battle.forces) or points.pop(seat) <= max(points.values())
