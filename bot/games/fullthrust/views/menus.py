"""A ship's choices, as menus. Each entry is tried as an order first, so only legal ones are offered."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from bot.engine.orders.pages import Choice, Page, page_of
from bot.engine.panels import Entry, Menu, Press
from bot.engine.plane import Point
from bot.engine.text import counted, listing
from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.arcs import arcs_text
from bot.games.fullthrust.model.attacks import Shot
from bot.games.fullthrust.model.movement import Helm, helm, turned
from bot.games.fullthrust.model.ranges import nearest
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Ship, System
from bot.games.fullthrust.play.defaults import FirePlan
from bot.games.fullthrust.play.forecast import (
    Future,
    forecast_near,
    harms_of_orders,
    menacing,
    victims_by_weapon,
)
from bot.games.fullthrust.play.intents import brake
from bot.games.fullthrust.play.steering import after_moving
from bot.games.fullthrust.rules import deployment, gunnery
from bot.games.fullthrust.rules.flight_deck import launches_under_thrust
from bot.games.fullthrust.rules.gunnery import Sights, place
from bot.games.fullthrust.rules.notation import label
from bot.games.fullthrust.rules.registry import WEAPONS, kind_of
from bot.games.fullthrust.rules.repairs import repairs_wanted
from bot.games.fullthrust.rules.weapons.beam import PULSER_SETTINGS
from bot.games.fullthrust.rules.weapons.bobbler import LONGEST_SELF_BOBBLE
from bot.games.fullthrust.rules.weapons.weapon import Charged
from bot.games.fullthrust.views import boarding, devices, helm_menus, wings

MOST_TARGETS = 24
CROWDED, MOST_FORESEEN = 60, 8  # with more units than that, a menu whose entries need a forecast is shorter
MISSIONS = {"auto": "Choose its own targets", "return": "Return to its carrier", "stay": "Stay where it is"}
DEFENCES = {
    "standard": "Small guns help against fighters and salvoes",
    "full": "Every gun that can, whatever it gives up",
    "off": "Nothing fires",
}


class ShipMenus(Page[Battle, Ship]):
    def _future(self, order: str) -> Future | None:
        """Of the ship with that order entered and confirmed; None if it would be refused."""
        trial = self.desk.tried(f"{order} confirm", self.unit)
        if not trial:
            return None
        menaces = menacing(trial.battle, self.unit.side)
        return forecast_near(trial.battle, trial.now(self.unit), menaces, for_odds=True)

    def _offered(self, choices: Iterable[Choice], to: str | None = None) -> list[Entry]:
        """One that would hit a friend or waste a charge says so, and choosing it is the confirmation."""
        entries = []
        for name, order, note, chosen in choices:
            if self.desk.accepts(order, self.unit):
                entries.append(Entry(name, self.press(order, to), note, chosen))
            elif trial := self.desk.tried(f"{order} confirm", self.unit):
                ship = trial.now(self.unit)
                if harms := harms_of_orders(trial.battle, ship, menacing(trial.battle, ship.side)):
                    # A note is plain text.
                    warning = re.sub(r"\\(.)", r"\1", f"It will {listing((h.would for h in harms), most=2)}")
                    if ship.orders.standing.withdrawing <= self.unit.orders.standing.withdrawing:
                        entries.append(Entry(f"Confirm: {name}", self.press(f"{order} confirm", to), warning))
        return entries

    def deployment(self) -> list[Menu]:
        start, setting = deployment.placing(self.unit), self.unit.orders.pulsers
        low, high, facing = deployment.zone_of(self.battle, self.unit.side)
        if facing % 6:
            places = [Point(start.at.x, low.y + (high.y - low.y) * n / 12) for n in range(13)]
        else:
            places = [Point(low.x + (high.x - low.x) * n / 12, start.at.y) for n in range(13)]
        spots = [Choice(f"At {place(p)}", f"at {place(p)}", "", p == start.at) for p in places]
        if self.unit.orders.arrives:
            spots = []
        courses = (Choice(f"Course {n}", f"course {n}", "", n == start.course) for n in range(1, 13))
        velocities = range(deployment.MOST_VELOCITY + 1)
        speeds = (Choice(f"Velocity {n}", f"speed {n}", "", n == start.velocity) for n in velocities)
        pulsers = (
            Choice(f"Pulsers {name}", f"pulsers {name}", f"{dice} dice to {reach} mu", name == setting)
            for name, (reach, dice) in PULSER_SETTINGS.items()
        )
        spots += helm_menus.arrival_choices(self.battle, self.unit)
        menus = {
            "Place, or arrive by FTL": spots,
            "Course": courses,
            "Velocity": speeds,
            "Pulser range": pulsers,
        }
        return [self.menu(prompt, choices) for prompt, choices in menus.items()]

    def _helm_choice(self, name: str, order: Helm) -> Choice:
        future = self._future(str(order))
        leaves = future and any(h.unit == self.unit.id and h.kind == "leaves" for h in future.harms)
        safely = "safe" if self.battle.terrain else "on the table"
        made = future and future.after.ship(self.unit.id)
        changed = made and made.last_helm != order and f"{order}: made {made.last_helm}, to stay {safely}"
        note = f"{order}: leaves the table" if leaves else changed or str(order)
        return Choice(name, str(order), note, order == self.unit.orders.helm)

    def _vector_helm(self) -> list[Menu]:
        battle, ship = self.battle, self.unit
        # Entries of one menu may not give the same order.
        intents = {c.order: c for c in helm_menus.intent_choices(battle, ship)}
        intents |= {c.order: c for c in helm_menus.facing_choices(battle, ship) if c.order not in intents}
        wishes = [choice._replace(chosen=False) for choice in intents.values()]
        burns = helm_menus.burn_choices(battle, ship)
        return [self.menu("Close, brake, match or face…", wishes), self.menu("Burn…", burns)]

    def helm(self) -> list[Menu]:
        if self.unit.vector:
            return self._vector_helm()
        ship, drive, now = self.unit, self.unit.drive, self.unit.orders.helm
        turns, speeds, spare = [], [], drive.thrust - now.turning
        for turn in range(-drive.most_turn, drive.most_turn + 1):
            way = f"{'Port' if turn < 0 else 'Starboard'} {abs(turn)}" if turn else "No turn"
            order = drive.trimmed(helm(turn, now.change).but(roll=now.roll))
            turns.append(self._helm_choice(f"{way}: course {turned(ship.course, turn)}", order))
        for change in range(spare, -min(spare, ship.velocity) - 1, -1):
            order = now.but(change=change, emergency=False)
            speeds.append(self._helm_choice(f"Velocity {ship.velocity + change} ({change:+})", order))
        menus = [self.menu("Turn", turns), self.menu("Velocity", speeds)]
        return [menu for menu in menus if len(menu.entries) > 1]

    def _charging(self) -> Iterator[Choice]:
        for system in gunnery.weapons_of(self.unit):
            weapon, name = WEAPONS[system.kind], label(self.unit, system)
            if isinstance(weapon, Charged) and weapon.is_charging(self.unit, system):
                yield Choice(f"Stop charging the {name}", f"disarm w{system.slot}")
            elif isinstance(weapon, Charged):
                yield Choice(f"Charge the {name}", f"arm w{system.slot}", "Every turn, until it is full")
            elif weapon.arming:
                yield Choice(f"Power up the {name}", f"arm w{system.slot}", "Coast now; fire next turn")

    def _specials(self) -> Iterator[Choice]:
        ship = self.unit
        for system in gunnery.weapons_of(ship):
            if gunnery.timing(self.battle, system) == "announced" and WEAPONS[system.kind].aiming == "none":
                stop, name = Helm(turns=ship.orders.helm.turns, change=-ship.velocity), label(ship, system)
                stop = stop if stop.thrust <= ship.drive.thrust else helm(change=-ship.velocity)
                stop = brake(self.battle, ship) if ship.vector else stop
                if ship.orders.aims.get(system.slot):
                    yield Choice(f"Do not fire the {name}", f"hold w{system.slot}")
                else:
                    yield Choice(f"Stop and fire the {name}", f"{stop}, fire w{system.slot}")
        yield from self._charging()
        yield from devices.choices(self.battle, ship)
        for turns in range(1, LONGEST_SELF_BOBBLE + 1):
            yield Choice(f"Bobble itself for {counted(turns, 'turn')}", f"bobble {turns}", "Safe, but idle")
        if launches_under_thrust(self.battle, ship):
            yield Choice("Launch fighters under thrust", "launch fighters", "Those that can")
        yield Choice("Launch fighters", "-, launch fighters", "Flies straight on")
        yield Choice("Raise the shroud", f"clear, {ship.orders.helm}, shroud", "Screen 2; fires nothing")
        yield Choice("Jettison the C+ rounds", "jettison")
        yield from helm_menus.special_moves(self.battle, ship)
        yield from boarding.choices(self.battle, ship)
        yield from devices.last_resorts(ship)
        yield Choice("Withdraw", "withdraw", "Leaves the table, and the battle, by the quickest way")
        yield Choice("Jump out by FTL", "jump", "Leaves the battle for good, next turn")

    def weapons(self) -> list[Entry]:
        """Those that have a target to choose in this phase."""
        return [
            Entry(
                f"Aim the {label(self.unit, system)}",
                Press(page=page_of("s", self.unit, system.slot)),
                f"Arcs {arcs_text(gunnery.arcs_of(self.unit, system))}",
            )
            for system in gunnery.weapons_of(self.unit)
            if self._is_aimed_now(system) and any(self._shots(system))
        ]

    def _is_aimed_now(self, system: System) -> bool:
        direct, aimed = gunnery.timing(self.battle, system) == "direct", WEAPONS[system.kind].aiming != "none"
        return direct or aimed if self.battle.step == "fire" else aimed and not direct

    def actions(self) -> Menu:
        return Menu("Weapons and special orders", [*self.weapons(), *self._offered(self._specials())])

    def single_weapons(self) -> Menu:
        boardings = self._offered(boarding.choices(self.battle, self.unit))
        craft = self._offered(wings.fire_choices(self.battle, self.unit))
        entries = [*boardings, *craft, *self.weapons(), *self._offered(devices.last_resorts(self.unit))]
        return Menu("Board, or one weapon…" if boardings else "One weapon…", entries)

    def standing(self) -> Menu:
        ship, fixed = self.unit, self.unit.orders.standing
        choices = [
            Choice(f"Repair the {label(ship, s)} first", f"repair w{s.slot}") for s in repairs_wanted(ship)
        ]
        choices = choices if len(choices) > 1 else []
        choices += boarding.standing_choices(self.battle, ship)
        choices += wings.standing_choices(self.battle, ship)
        if any(kind_of(system).defence(system, "salvo") for system in ship.systems):
            others = ((name, note) for name, note in DEFENCES.items() if name != fixed.defence)
            choices += [Choice(f"Point defence: {name}", f"defence {name}", note) for name, note in others]
        if ship.working("adfc"):
            friends = nearest(ship.at, self.battle.fleet(ship.side), 6)
            choices += [Choice(f"Cover {friend.name}", f"cover #{friend.id}") for friend in friends]
        if self.battle.step == "move":
            choices += helm_menus.company_choices(self.battle, ship)
            foes = nearest(ship.at, self.battle.enemies(ship.side), 6)
            choices += [
                Choice(f"Fire first at {f.name}", f"fire at #{f.id}", "You are not asked again this turn")
                for f in foes
            ]
        return self.menu("Priorities and standing orders", choices)

    def _shots(self, system: System, most: int = MOST_TARGETS) -> Iterator[Shot]:
        everyone = WEAPONS[system.kind].takes_any_ship
        # What is announced with movement is measured after it.
        later = self.battle.step == "move" and gunnery.timing(self.battle, system) == "announced"
        table = after_moving(self.battle) if later else self.battle
        others = table.ships if everyone else table.enemies(self.unit.side)
        return islice(Sights(table, table.ship(self.unit.id) or self.unit, others).shots(system), most)

    def volleys(self) -> tuple[Menu, str]:
        """Each enemy that something can hit, with the order's shots on it; and how to type one that is left out."""
        ship, sighted, further = self.unit, {}, set()
        for system in gunnery.weapons_of(ship):
            for n, shot in enumerate(self._shots(system, MOST_TARGETS + 1) if not system.announced else ()):
                if shot.target and shot.target.side != ship.side and shot.target.exposed:
                    if n < MOST_TARGETS:
                        sighted[shot.target.id] = shot
                    else:
                        further.add(shot.target.id)
        plan, entries = FirePlan(self.battle, ship.side, before=ship), []
        for target, sight in sorted(sighted.items(), key=lambda item: item[1].range):
            if trial := self.desk.tried(order := f"fire at #{target}", ship):
                shots = [s for s in plan.choose(trial.now(ship)) if target in plan.struck(s)]
                damage, chosen = sum(map(gunnery.expected_damage, shots)), ship.orders.priorities == (target,)
                note = f"{counted(len(shots), 'weapon')}, expect {damage:.1f} damage"
                entries.append(Entry(_sighting(sight), self.press(order), note, chosen))
        typed = _how_to_type(MOST_TARGETS, ship, "fire at") if further - sighted.keys() else ""
        return Menu("Fire everything at…", entries), typed

    def _odds(self, shot: Shot, order: str) -> str:
        weapon, target = WEAPONS[shot.system.kind], shot.target
        if self.battle.step == "fire" or not target:
            notes = [
                weapon.dice_text(gunnery.attack_on(shot, target)) if target else "",
                "" if weapon.harmless else f"expect {gunnery.expected_damage(shot):.1f} damage",
            ]
            return ", ".join(filter(None, notes))
        future = self._future(order)
        hit = victims_by_weapon(future).get((self.unit.id, shot.system.slot), ()) if future else ()
        if not future or not (victim := next((ship for ship in hit if ship.id == target.id), None)):
            return "It does not reach that ship in this turn"
        # Ordnance strikes in this turn at its first strength. The rest is measured after the move.
        own = (v.shot for v in future.of(facts.Volley) if v.shot.ship.id == self.unit.id)
        fired = (each for each in own if each.system.slot == shot.system.slot)
        attack = next(
            (gunnery.attack_on(each, victim) for each in fired),
            gunnery.attack_on(shot, victim)._replace(range=0),
        )
        return f"{weapon.dice_text(attack)}, if it flies straight on"

    def targets(self, system: System) -> tuple[list[Menu], str]:
        """The menus; and if they leave out a target, how to type it."""
        weapon, aim = WEAPONS[system.kind], self.unit.orders.aims.get(system.slot)
        # A weapon that must fire alone takes the place of the ship's other orders.
        fire = ("hold, " if weapon.stance == "wave" else "") + f"fire w{system.slot}"
        is_dear = len(self.battle.units) > CROWDED and (self.battle.step == "move" or weapon.aiming != "ship")
        most = MOST_FORESEEN if is_dear else MOST_TARGETS
        shots = list(self._shots(system, most + 1))
        choices = [
            Choice(
                _sighting(shot),
                order := f"{fire} at #{shot.target.id}" if shot.target else fire,
                self._odds(shot, order),
                bool(aim and aim.target == (shot.target and shot.target.id)),
            )
            for shot in shots[:most]
        ]
        if weapon.aiming == "line":
            choices.append(Choice("Dead ahead", f"{fire} at ahead"))
        choices.append(Choice("Hold its fire", f"hold w{system.slot}"))
        picks = weapon.picks_systems(self.unit, system)
        here = page_of("s", self.unit, system.slot) if picks else None
        menus = [Menu("Target", self._offered(choices, here))]
        if picks and aim and (target := self.battle.ship(aim.target)):
            order = f"{fire} at #{target.id} aim"
            marks = (
                Choice(label(target, mark), f"{order} w{mark.slot}", "", aim.system == mark.slot)
                for mark in gunnery.needle_marks(target)
            )
            menus.append(self.menu("System to aim at", marks))
        return menus, _how_to_type(most, self.unit, f"{fire} at") if len(shots) > most else ""


def _how_to_type(most: int, unit: Ship | Group, *orders: str) -> str:
    typed = listing((f"`#{unit.id} {order} NAME`" for order in orders), "or")
    return f"The nearest {most} are listed. For another, type {typed}."


def _sighting(shot: Shot) -> str:
    if not shot.target:
        return "Fire"
    friend = " (yours)" if shot.target.side == shot.ship.side else ""
    return f"{shot.target.name}{friend}: {gunnery.mu(shot.range)}"


def group_menus(page: Page[Battle, Group]) -> tuple[list[Menu], str]:
    """The menus; and if they leave out a target, how to type it."""
    battle, group = page.battle, page.unit
    carrier = battle.ship(group.carrier)
    at = group.at if group.flying or not carrier else carrier.at

    def entry(name: str, task: str, target: Ship | Group | None = None) -> Choice:
        order = f"{task} #{target.id}" if target else task
        chosen = (group.mission.task, group.mission.target) == (task, target and target.id)
        return Choice(name, order, gunnery.mu(at.range_to(target.at)) if target else "", chosen)

    hostile: list[Ship | Group] = [
        *battle.enemies(group.side),
        *(g for g in battle.flying() if g.side != group.side),
    ]
    own = [ship for ship in battle.fleet(group.side) if ship.on_table]
    foes, friends = nearest(at, hostile, MOST_TARGETS), nearest(at, own, MOST_TARGETS)
    cut = [task for task, count in (("attack", len(hostile)), ("escort", len(own))) if count > MOST_TARGETS]
    menus = [
        page.menu("Attack…", [entry(foe.name, "attack", foe) for foe in foes], ""),
        page.menu("Escort…", [entry(friend.name, "escort", friend) for friend in friends], ""),
        page.menu("Other missions", [entry(name, task) for task, name in MISSIONS.items()], ""),
        page.menu("Arms and aim", list(wings.group_choices(battle, group))),
    ]
    return menus, _how_to_type(MOST_TARGETS, group, *cut) if cut else ""
