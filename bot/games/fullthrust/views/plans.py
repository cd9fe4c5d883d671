"""A side's orders as they stand, with what the forecast says of them, in Markdown."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.engine.events import Fact
from bot.engine.numbers import percent
from bot.engine.orders.forecast import F
from bot.engine.text import counted, escape, listing
from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.attacks import Shot
from bot.games.fullthrust.model.boarding_facts import NoCrossing
from bot.games.fullthrust.model.movement_facts import Endangered, Pulled
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship, System
from bot.games.fullthrust.play.forecast import Future, victims_by_weapon
from bot.games.fullthrust.play.steering import starts_doomed
from bot.games.fullthrust.rules import deployment, gunnery
from bot.games.fullthrust.rules.checks import idle_because
from bot.games.fullthrust.rules.flight_deck import ready_to_launch
from bot.games.fullthrust.rules.movement import flight, ramming, towing
from bot.games.fullthrust.rules.notation import label, title
from bot.games.fullthrust.rules.registry import ORDNANCE, WEAPONS
from bot.games.fullthrust.rules.weapons.weapon import Charged
from bot.games.fullthrust.views import boarding, devices, wings
from bot.games.fullthrust.views.words import CORE_RISK, condition, group_state, motion, steered

SPECIALS = {"jump": "powers up to jump out next turn", "power up": "powers up, to fire its cannon next turn"}


def _weapon_names(shots: Sequence[Shot]) -> str:
    runs = ((name, len(list(run))) for name, run in groupby(sorted(title(shot.system) for shot in shots)))
    return listing((name if count == 1 else f"{count} × {name}" for name, count in runs), most=4)


def _warning(friends: Sequence[Ship]) -> str:
    return f" **Friends in the template: {listing((s.shown for s in friends), most=4)}!**" if friends else ""


def _ordered_shot(shot: Shot, victims: Sequence[Ship]) -> str:
    aim = shot.target.shown if shot.target else gunnery.place(shot.point) if shot.point else ""
    later = " if it bears" if shot.target and gunnery.timing(shot.battle, shot.system) == "direct" else ""
    friends = [ship for ship in victims if ship.side == shot.ship.side]
    return f"Fires {escape(label(shot.ship, shot.system))}{aim and f' at {aim}'}{later}.{_warning(friends)}"


def warnings(ships: Sequence[Ship], future: Future) -> list[str]:
    """What a player must not miss, however large the fleet."""
    harms = [harm.warning(future.after) for harm in future.harms]
    return harms + cautions(ships, future)


def cautions(ships: Sequence[Ship], future: Future) -> list[str]:
    """The warnings that are not harms of the forecast."""
    own = {ship.id for ship in ships}
    dropped = (
        fact for fact in future.of(facts.Dropped) if fact.shot.ship.id in own and _is_certain(fact.shot)
    )
    placed = ships if future.after.step == "deploy" else ()
    return [
        *(
            f"**{s.shown} will be unable to stay on the table.**"
            for s in placed
            if starts_doomed(future.after, s)
        ),
        *(f"**{s.shown}'s power core is hit**: {CORE_RISK}." for s in ships if s.exposed and s.core_is_hit),
        *(_failing(s, air) for s in ships for air in s.fitted("life support") if s.exposed and air.out),
        *(steered(fact) for fact in future.of(facts.Steered) if fact.ship.id in own),
        *(gunnery.cannot_fire(fact.shot, fact.reason) for fact in dropped),
    ]


def _failing(ship: Ship, life_support: System) -> str:
    more = life_support.wait - 1
    when = f"after this turn and {more} more" if more > 0 else "at the end of this turn"
    return f"**{ship.shown}'s life support is hit**: unless it is repaired, the ship is a hulk {when}."


def _is_certain(shot: Shot) -> bool:
    """A shot at a ship may yet bear, wherever that goes."""
    return not shot.target or shot.system.kind in ORDNANCE


def _charges(battle: Battle, ship: Ship, firing: Sequence[Shot]) -> list[str]:
    notes, slots = [], {shot.system.slot for shot in firing}
    powered = not any(WEAPONS[shot.system.kind].stance == "nova" for shot in firing)
    for system in (s for s in gunnery.weapons_of(ship) if s.slot not in slots and not s.out and not s.empty):
        weapon = WEAPONS[system.kind]
        if isinstance(weapon, Charged):
            full = weapon.full_charge(system, ship.frame.ftl_mass, battle.options)
            charging = powered and weapon.is_charging(ship, system)
            when = {"move": "when orders are revealed", "deploy": "from turn 1"}.get(battle.step, "next turn")
            doing = f"charging {when}" if charging else "not charging"
            ready = "ready next turn" if system.used else "**ready**"
            state = ready if system.charge >= full else doing
            notes.append(f"{weapon.name}: total {system.charge} of {full}, {state}.")
        elif weapon.arming and system.charge:
            notes.append(f"{weapon.name}: **powered up**.")
    return notes


def _holds(battle: Battle, ship: Ship) -> list[str]:
    guns = [gun for gun in gunnery.weapons_of(ship) if gunnery.timing(battle, gun) == "direct"]
    held = [escape(label(ship, gun)) for gun in guns if ship.orders.aims.get(gun.slot, True) is None]
    return [f"Holds {'its fire' if len(held) == len(guns) else listing(held, most=4)}."] if held else []


def _other_orders(battle: Battle, ship: Ship) -> list[str]:
    orders, fixed = ship.orders, ship.orders.standing
    covered = battle.ship(fixed.cover)
    mending = ship.systems[fixed.repair or 0]
    notes = {
        "Jettisons its C+ rounds.": orders.jettison,
        "Dumps its power core unless that is repaired.": orders.dump_core,
        f"Point defence {fixed.defence}.": fixed.defence != "standard",
        f"Covers {covered and covered.shown}.": covered and not covered.fate,
        f"Repairs {escape(label(ship, mending))} first.": fixed.repair is not None,
    }
    return (
        [note for note, applies in notes.items() if applies]
        + devices.ordered(battle, ship)
        + [*wings.ordered(battle, ship)]
    )


class Plans:
    """A line for each unit. The forecast is sorted by ship once, so that a line is as quick in any fleet."""

    def __init__(self, battle: Battle, future: Future) -> None:
        self.battle, self.future = battle, future
        self._boardings = boarding.Boardings(battle)
        self._victims = victims_by_weapon(future)
        self._harms = {(harm.unit, harm.kind) for harm in future.harms}
        self._facts: dict[int, list[Fact]] = defaultdict(list)
        for fact in future.facts:
            match fact:
                case facts.Volley(shot):
                    self._facts[shot.ship.id].append(fact)
                case facts.Scrambled(ship) | Endangered(ship) | Pulled(ship) | NoCrossing(ship):
                    self._facts[ship.id].append(fact)
        launchers = {launch.marker.id: launch.shot.ship.id for launch in future.of(facts.Launched)}
        templates = (each for each in future.of(facts.Arrived) if not each.marker.missile)
        self._swept = {
            s.id for each in templates for s in each.victims if launchers.get(each.marker.id) != s.id
        }

    def line(self, unit: Ship | Group) -> str:
        if isinstance(unit, Group):
            return f"**{unit.shown}** (#{unit.id}): {_mission(self.battle, unit)}."
        if idle := idle_because(unit):
            state = f"**{unit.shown}** {f'is {condition(unit)}' if unit.bobbles else idle}."
            if unit.arrival:
                return f"{state} It comes in turn {unit.arrival.turn}, at {gunnery.place(unit.arrival.placing.at)}."
            return " ".join([state, *(_other_orders(self.battle, unit) if unit.exposed else ())])
        describe = {"deploy": self._placing, "move": self._movement}.get(self.battle.step, self._fire)
        firing = (
            [volley.shot for volley in self._of(unit, facts.Volley)] if self.battle.step == "fire" else []
        )
        firing += gunnery.ordered_shots(self.battle, unit)
        notes = [
            *_charges(self.battle, unit, firing),
            *self._boardings.ordered(unit, self._of(unit, NoCrossing)),
        ]
        return " ".join(describe(unit) + notes + _other_orders(self.battle, unit))

    def _after(self, ship: Ship) -> Ship:
        return self.future.after.ship(ship.id) or ship

    def _of(self, ship: Ship, kind: type[F]) -> list[F]:
        return [fact for fact in self._facts[ship.id] if isinstance(fact, kind)]

    def _placing(self, ship: Ship) -> list[str]:
        start = deployment.placing(ship)
        pulsers = f", pulsers {ship.orders.pulsers}" if ship.orders.pulsers else ""
        where = f"at {gunnery.place(start.at)}, course {start.course}, velocity {start.velocity}"
        where = f"arrives by FTL in turn {ship.orders.arrives} {where}" if ship.orders.arrives else where
        return [f"**{ship.shown}** {where}{pulsers}."]

    def _movement(self, ship: Ship) -> list[str]:
        battle, orders, move = self.battle, ship.orders, self._after(ship)
        coasting = "drift" if ship.vector else "straight on"
        helm = move.last_helm if move.last_helm.thrust else coasting if ship.velocity else "stop"
        special = SPECIALS.get(orders.special, "raises its shroud")
        if orders.special == "bobble":
            special = f"bobbles itself for {counted(orders.bobble_turns, 'turn')}"
        targets = [target.shown for target in map(battle.ship, orders.priorities or ()) if target]
        notes = {
            f"**{ship.shown}: {helm}** → {motion(move)}.": True,
            "It is withdrawing.": orders.standing.withdrawing,
            "**It will leave the table!**": (ship.id, "leaves") in self._harms,
            "**It will end in the path of a template!**": ship.id in self._swept,
            "**It will be destroyed!**": move.fate == "destroyed",
            **dict.fromkeys(self._special_moves(ship), True),
            f"It {special}.": orders.special,
            f"Fires at {', then '.join(targets)}.": targets,
            "Launches fighters.": self._of(ship, facts.Scrambled),
            "Its fighters cannot launch under thrust.": move.last_helm.thrust
            and len(ready_to_launch(battle, ship)) > len(ready_to_launch(battle, ship, thrusting=True)),
        }
        ordered = [
            _ordered_shot(shot, self._victims.get((ship.id, shot.system.slot), ()))
            for shot in gunnery.ordered_shots(battle, ship)
        ]
        return [note for note, applies in notes.items() if applies] + ordered + _holds(battle, ship)

    def _special_moves(self, ship: Ship) -> Iterator[str]:
        battle, after = self.battle, self._after(ship)
        perils = () if after.fate else self._of(ship, Endangered)
        yield from (f"**It will {peril.would}!**" for peril in perils)
        pulls = self._of(ship, Pulled)
        yield from (f"That includes {pull.body.shown}'s pull of {pull.strength}." for pull in pulls)
        if after.last_helm.emergency and (dice := flight.strain_dice(ship)):
            works, unharmed = map(percent, flight.strain_odds(dice))
            yield f"**Emergency thrust**: {works} to work, and {unharmed} to spare the drive."
        if target := battle.ship(ship.orders.ram):
            gap, odds = after.at.range_to(target.coasts_to), percent(ramming.chance(ship, target))
            outlook = (
                f"{odds} to strike"
                if gap <= ramming.WITHIN
                else f"it will be {gunnery.mu(gap)} away, too far,"
            )
            yield f"**Rams {target.shown}**: {outlook} if that flies straight on."
        if leader := battle.ship(ship.orders.standing.leader):
            yield f"Follows {leader.shown}."
        if tower := battle.ship(ship.towed_by):
            yield f"In tow of {tower.shown}."
        if towed := battle.ship(ship.orders.standing.tow):
            near = ship.load or towing.is_alongside(after, self._after(towed))
            wait = "" if near else f", once it is within {towing.WITHIN} mu on the same course and velocity"
            yield f"{'Tows' if ship.load else 'Rigs a tow to'} {towed.shown}{wait}."
        elif ship.load:
            yield "Casts off its tow at the end of the turn."

    def _fire(self, ship: Ship) -> list[str]:
        by_target: dict[int, list[facts.Volley]] = {}
        for volley in self._of(ship, facts.Volley):
            shot = volley.shot
            by_target.setdefault(shot.target.id if shot.target else -shot.system.slot, []).append(volley)
        lost = ["**It will be destroyed!**"] if (ship.id, "lost") in self._harms else []
        busy = by_target or lost or ship.orders.engage
        idle = "" if busy else " does not fire."
        return [f"**{ship.shown}**{idle}", *map(_volley, by_target.values()), *lost]


def _volley(volleys: list[facts.Volley]) -> str:
    first = volleys[0].shot
    if first.target:
        whom = f"{first.target.shown} at {gunnery.mu(first.range)}"
    else:
        whom = listing((victim.shown for victim in volleys[0].victims), most=3) or "no ship"
    damage = sum(volley.expected for volley in volleys)
    harmful = (volley for volley in volleys if not WEAPONS[volley.shot.system.kind].harmless)
    friends = [ship for volley in harmful for ship in volley.victims if ship.side == first.ship.side]
    expect = f", expect {damage:.1f}" if damage else ""
    return f"→ {whom}: {_weapon_names([volley.shot for volley in volleys])}{expect}.{_warning(friends)}"


def _mission(battle: Battle, group: Group) -> str:
    task = group.mission
    ship, other = battle.ship(task.target), battle.get(Group, task.target)
    target = (
        ship.shown
        if ship and ship.on_table
        else other.shown
        if other and other.flying and other.strength
        else ""
    )
    is_free = task.task == "auto" or (task.target is not None and not target)  # its target is gone
    goal = f"to {gunnery.place(task.point)}" if task.point else target
    doing = "chooses its own targets" if is_free else f"{task.task} {goal}".strip()
    return f"{doing}{wings.group_orders(battle, group)} ({group_state(group)})"
