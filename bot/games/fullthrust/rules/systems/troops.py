"""Marines and damage control parties, and the weapons that send them across."""

from dataclasses import replace
from math import ceil

from bot.engine.dice import Dice
from bot.engine.text import counted
from bot.games.fullthrust.model.arcs import spans
from bot.games.fullthrust.model.attacks import Attack, Blow, Hit, Shot, Turn
from bot.games.fullthrust.model.boarding_facts import Casualties
from bot.games.fullthrust.model.design import Cost, Frame, Mount, at_rate, crew_factors
from bot.games.fullthrust.model.options import STANDARD, Options
from bot.games.fullthrust.model.units import Party, Ship, System
from bot.games.fullthrust.rules.systems.kind import Kind
from bot.games.fullthrust.rules.weapons import projectiles
from bot.games.fullthrust.rules.weapons.guns import SCALE_A, Gun
from bot.games.fullthrust.rules.weapons.weapon import Picking, Weapon

TORPEDO_MARINES = 2
BERTHS_A_MASS = {"troop": 3, "passenger": 4}


def marines_of(ship: Ship) -> int:
    return max(0, len(ship.fitted(Marines.id)) - ship.marines_gone)


def parties_of(ship: Ship) -> int:
    """Its damage control parties. A crew dot dies with its hull box."""
    alive = sum(dot > ship.damage for dot in ship.design.crew_dots) + len(ship.fitted("repair party"))
    return max(0, alive - ship.parties_gone)


def usual_party(ship: Ship) -> int:
    """Its marines; with none, its damage control parties but one."""
    parties = parties_of(ship)
    return marines_of(ship) or max(min(1, parties), parties - 1)


def embark(ship: Ship, most: int) -> list[Party]:
    """Take up to that many off the ship, marines first."""
    marines = min(most, marines_of(ship))
    parties = min(most - marines, parties_of(ship))
    ship.marines_gone += marines
    ship.parties_gone += parties
    return [Party(side=ship.side, home=ship.id, marine=n < marines) for n in range(marines + parties)]


def take_in(ship: Ship, party: Party) -> None:
    ship.marines_gone -= party.marine
    ship.parties_gone -= not party.marine


def check_troops(turn: Turn, ship: Ship, needs: int) -> None:
    """They roll as systems do at a threshold, but boarders not in the turn that they land."""
    settled = [n for n, party in enumerate(ship.boarders) if party.landed < turn.battle.turn]
    marines = marines_of(ship)
    if ship.fate or not (marines or settled):
        return
    faces = turn.dice.roll(marines + len(settled), "troops at a threshold")
    dead = {n for n, face in zip(settled, faces[marines:], strict=True) if face >= needs}
    lost = sum(face >= needs for face in faces[:marines])
    ship.marines_gone += lost
    ship.boarders = tuple(party for n, party in enumerate(ship.boarders) if n not in dead)
    turn.note(Casualties(ship, needs, faces, lost, len(dead)))


def overcrowding(frame: Frame) -> str:
    """Marines and extra repair parties have a berth for each crew factor, and the places in the ship's holds."""
    troops = frame.count(Marines.id) + frame.count("repair party")
    holds = (mount for mount in frame.mounts if mount.kind == "hold")
    berths = crew_factors(frame.mass, frame.civilian)
    berths += sum(hold.rating * max(BERTHS_A_MASS.get(t, 0) for t in ("", *hold.traits)) for hold in holds)
    if troops <= berths:
        return ""
    wanted = ceil((troops - berths) / BERTHS_A_MASS["troop"])
    return f"need {troops} berths, and it has {berths}: add a `hold {wanted} troop`"


class Marines(Kind):
    id, name, aliases = "marines", "Marines", ("marine",)
    price = Cost(0, 5)
    checked = False

    def misfit(self, mount: Mount, frame: Frame, options: Options) -> str:
        crowded = overcrowding(frame)
        return f"and repair parties {crowded}" if crowded and frame.has("repair party") else crowded


class Transporter(Gun):
    """Each hit lands one unit. Aimed at a system, it sends one marine on a raid."""

    id, name, aliases, scale = "transporter", "Transporter", ("transporter beam",), SCALE_A
    classes, usual_class = tuple(SCALE_A), 1
    harmless = True

    def picks_systems(self, ship: Ship, system: System) -> Picking:
        return "if told"

    def scoring(self, attack: Attack) -> tuple[tuple[int, ...], None]:
        return super().scoring(attack)[0], None

    def dice_text(self, attack: Attack) -> str:
        return f"{super().dice_text(attack)}, {'to raid' if attack.at_system else 'a boarder a hit'}"

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        hit = super().roll(attack, dice)
        return Hit(hit.rolls, troops=hit.damage)

    def unready(self, ship: Ship, system: System, options: Options) -> str:
        return "" if usual_party(ship) else "there is nobody left to send"

    def advised(self, shot: Shot) -> bool:
        """Damage control parties go only by order, and marines stay while their own ship is boarded."""
        return bool(marines_of(shot.ship)) and not shot.ship.boarders


class BoardingMagazine(Kind):
    id, name, aliases = "boarding magazine", "Boarding magazine", ("boarding torpedo magazine",)
    usual_rounds, most_rounds = 2, 99
    repairable = False

    def cost(self, mount: Mount, ship_mass: int = 0, options: Options = STANDARD) -> Cost:
        return at_rate(mount.rounds)


def _rounds(ship: Ship) -> list[System]:
    return [store for store in ship.working(BoardingMagazine.id) if store.left]


class BoardingTorpedo(Weapon):
    """Each round carries marines of its own."""

    id, name = "boarding torpedo", "Boarding torpedo"
    aliases = ("boarding torpedo launcher", "boarding torpedoes")
    price = Cost(2, 6)
    mounts = spans(3)
    most_range = projectiles.REACH

    def dice_text(self, attack: Attack) -> str:
        return f"hits on {projectiles.to_hit(attack)}+, landing {counted(TORPEDO_MARINES, 'marine')}"

    def expected(self, attack: Attack) -> float:
        return self.dice(attack) * projectiles.chance(attack)

    def roll(self, attack: Attack, dice: Dice) -> Hit:
        miss = Hit({"rolled": [dice.d6("a boarding torpedo's roll to hit")]})
        if miss.faces[0] < projectiles.to_hit(attack):
            return miss
        return replace(miss, blows=[Blow(1, "internal")], troops=TORPEDO_MARINES)

    def unready(self, ship: Ship, system: System, options: Options) -> str:
        """The launchers before it have the first call on the rounds, unless they hold their fire."""
        earlier = (s for s in ship.working(self.id) if s.slot < system.slot)
        calls = sum(ship.orders.aims.get(s.slot, True) is not None for s in earlier)
        return "" if sum(store.left for store in _rounds(ship)) > calls else "there is no round left for it"

    def advised(self, shot: Shot) -> bool:
        return shot.range <= 3 * projectiles.BAND

    def spend(self, turn: Turn, shot: Shot) -> None:
        shot.system.used = True
        for store in _rounds(shot.ship)[:1]:
            store.spent += 1
