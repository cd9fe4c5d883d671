"""The computer opponent: it scores a few doctrines by playing the turn out in its head."""

from collections.abc import Iterator
from itertools import cycle

from bot.engine.copies import copied
from bot.engine.dice import Dice
from bot.engine.events import Log, Seat
from bot.games.starfleet.computer.doctrine import DOCTRINES, Doctrine
from bot.games.starfleet.computer.equipment.registry import TACTICS
from bot.games.starfleet.model.equipment.bay import SEEKING
from bot.games.starfleet.model.orders import BREAKS
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Seeker, Ship
from bot.games.starfleet.orders.desk import Desk
from bot.games.starfleet.play.defaults import suggest
from bot.games.starfleet.play.sequence import play_on
from bot.games.starfleet.play.victory import points_given, scores
from bot.games.starfleet.rules.combat.radar import coming_for, quarry
from bot.games.starfleet.rules.energy import acceleration_limit, shuttles
from bot.games.starfleet.rules.kinds.weasels import MOST_SPEED as WEASEL_SPEED
from bot.games.starfleet.rules.movement.helm import beaten
from bot.games.starfleet.rules.ships.outfit import combat_points, load_racks, set_weapon_status
from bot.games.starfleet.rules.ships.systems import health
from bot.games.starfleet.rules.weapons.drones import STANDARD
from bot.games.starfleet.rules.weapons.registry import WEAPONS, launcher_of

GUESSED_WARHEAD = 20
# Points for each point of warhead that is this near its target as the turn ends.
THREAT, THREAT_RANGE = 0.4, 5
HUNTED_RANGE = 12
URGENCY = 0.3  # points for each hex between a ship and its target
BASE_ROTATION, BASE_WEASELS = 3, 3
WEASEL_STRIKE = 4  # the doctrine with which a base meets seekers with weasels
PATIENCE = 15  # turns, after which it calls off an attack that has no time limit
WORK = 48  # ship-turns that it may imagine for one decision


def orders(desk: Desk) -> list[str]:
    """With the energy forms it chooses a doctrine; at a break, whether to launch weasels."""
    battle, seat = desk.battle, desk.seat
    ships = battle.active(seat)
    if battle.step == "energy":
        doctrines = DOCTRINES[: max(3, WORK // max(1, len(battle.active())))]
        choices = [[(ship, _all_wishes(battle, ship, each)) for ship in ships] for each in doctrines]
    else:
        choices = [[], *([(ship, list(each.at_break(battle, ship))) for ship in ships] for each in TACTICS)]
        hunted = [ship for ship in ships if _is_hunted(battle, ship)]
        choices.append([(ship, [_decoy(ship)]) for ship in hunted if ship.stores.weasels])
    plans = dict(_adopt(desk, choice) for choice in choices)
    if len(plans) == 1:
        return list(*plans)
    imagined = _imagine(battle, seat)
    return list(max(plans, key=lambda text: _outcome(imagined, seat, plans[text])))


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
        return "weasel" if worn and doctrine.strike == WEASEL_STRIKE else "ask"
    return doctrine.on_seeker if _is_hunted(battle, ship) else "ask"


def _decoy(ship: Ship) -> str:
    """A ship that is too fast for a weasel has to brake first."""
    return "weasel" if ship.speed <= WEASEL_SPEED else "on seeker weasel"


def _adopt(desk: Desk, wishes: list[tuple[Ship, list[str]]]) -> tuple[tuple[str, ...], list[Ship]]:
    """The wishes that are legal, as a message for each ship, and drafts of the ships that have them."""
    messages, drafts = [], []
    for ship, wanted in wishes:
        draft, taken = desk, []
        for order in wanted:
            if trial := draft.tried(order, ship):
                draft = trial
                taken.append(f"{order} confirm")  # it weighs a wave or a lost charge for itself
        if taken:
            messages.append(f"#{ship.id} {'; '.join(taken)}")
            drafts.append(draft.now(ship))
    return tuple(messages), drafts


def _all_wishes(battle: Battle, ship: Ship, doctrine: Doctrine) -> list[str]:
    fittings = (wish for tactic in TACTICS for wish in tactic.wishes(battle, ship, doctrine))
    return [*_wishes(battle, ship, doctrine), *fittings]


def _wishes(battle: Battle, ship: Ship, doctrine: Doctrine) -> Iterator[str]:
    target = quarry(battle, ship)
    # A beaten ship withdraws, unless it is the side's last and leaving would lose the battle on points.
    last = len(battle.active(ship.side)) == 1 and not any(force.objective for force in battle.forces)
    withdraws = beaten(battle, ship) and not (last and _must_press(battle, ship.side))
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


class _EvenDice(Dice):
    """Every face in turn, so that no doctrine is luckier than another."""

    def __init__(self) -> None:
        super().__init__()
        self._faces = cycle((3, 4, 2, 5, 1, 6, 4, 2, 3, 6, 5, 1, 3))

    def _draw(self, count: int, purpose: str, sides: int) -> list[int]:
        return [min(sides, next(self._faces)) for _ in range(count)]


def _imagine(known: Battle, seat: Seat) -> Battle:
    """Its view, with a guess for each secret: the enemy is armed, and follows the default plans."""
    battle = copied(known)
    unseen = {ship.id for ship in battle.every(Ship) if ship.hidden and ship.side != seat}
    battle.units = {n: unit for n, unit in battle.units.items() if n not in unseen}
    for ship in battle.enemies(seat):
        load_racks(ship)
        set_weapon_status(ship, 2)
        for mount in ship.mounts:
            if battle.clock - mount.fired_at < 32:
                WEAPONS[mount.type].empty(mount)
        ship.plan.course = "disengage" if beaten(battle, ship) else "attack"
        if battle.step == "energy":
            suggest(battle, ship)
    for seeker in battle.every(Seeker):
        if seeker.side != seat and seat not in seeker.known_to:
            seeker.target = min(battle.active(seat), key=lambda ship: ship.at.range_to(seeker.at)).id
            seeker.warhead += GUESSED_WARHEAD
            seeker.drone = STANDARD if seeker.kind == "drone" else ""
    for tactic in TACTICS:
        tactic.guess(battle, seat)
    for side in battle.sides.values():
        side.orders.breaks, side.orders.impulse = dict.fromkeys(BREAKS, "off"), None
    battle.options = battle.options.model_copy(update={"turn_limit": battle.turn})
    return battle


def _outcome(imagined: Battle, seat: Seat, drafts: list[Ship]) -> float:
    battle = copied(imagined)
    battle.units |= {ship.id: ship for ship in drafts}
    urgency = URGENCY if _must_press(battle, seat) else 0
    play_on(Play(battle, _EvenDice(), Log()))
    balance = sum(
        _losses(battle, ship) * (-1 if ship.brought_by == seat else 1) for ship in battle.every(Ship)
    )
    balance += sum(_threat(battle, each) * (1 if each.side == seat else -1) for each in battle.every(Seeker))
    balance += sum(tactic.worth(battle, seat) for tactic in TACTICS)
    targets = ((ship, quarry(battle, ship)) for ship in battle.active(seat))
    return balance - urgency * sum(ship.at.range_to(target.at) for ship, target in targets if target)


def _threat(battle: Battle, seeker: Seeker) -> float:
    target = battle.ship(seeker.target)
    near = target and seeker.at.range_to(target.at) <= THREAT_RANGE and not seeker.struggles
    return launcher_of(seeker).strength(seeker) * THREAT if near else 0


def _losses(battle: Battle, ship: Ship) -> float:
    """In points. The scenario's objective counts for several ships."""
    shields = 1 - sum(ship.shields) / max(1, sum(ship.design.shields))
    worn = 1 if ship.status == "destroyed" or ship.troops.prize else 1 - health(ship) + shields / 3
    points = float(combat_points(ship)) * worn + float(points_given(ship)) / 2
    return points * (3 if battle.is_objective(ship) else 1)
