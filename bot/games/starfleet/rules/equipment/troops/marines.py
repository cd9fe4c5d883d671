"""Marines in the sequence of play: their missions, the fighting, prizes, and the crew's losses."""

from collections.abc import Iterator
from typing import Literal

from bot.engine.events import Fact
from bot.engine.orders.forecast import Harm, by_chance
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.equipment.troops import Mission, Squad
from bot.games.starfleet.model.facts import Damage
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Ship, Unit
from bot.games.starfleet.rules.equipment.system import Act, Segment, System, all_but
from bot.games.starfleet.rules.equipment.troops import boarding, raids, transporters
from bot.games.starfleet.rules.ships import complement

INTERNALS_A_LOSS = 10  # G9.21
MARINES_FROM, LAST_MARINES = 50, 2  # D7.21


class Beaming(Fact):
    """Before any die is rolled."""

    ship: Ship
    target: Ship
    mission: Mission
    number: int
    impulse: int


class Landed(Fact):
    ship: Ship
    target: Ship
    squad: Squad
    crew: int


class NotBeamed(Fact):
    """An order for the transporters has lapsed."""

    ship: Ship
    what: Literal["board", "raid", "prize crew", "mine"]
    why: str


class Casualties(Fact):
    ship: Ship
    crew: int
    marines: int


class Marines(System):
    segments = (Segment.FORMS, Segment.MARINES, Segment.TURN_END)
    may_forbid = all_but("move")

    def fitted(self, ship: Ship) -> bool:
        troops = ship.troops
        return bool(troops.missions or troops.visitors or troops.destruct or any(troops.back_from_raids))

    def act(self, play: Play, segment: Segment) -> None:
        for ship in play.battle.active():
            if ship.status != "active":
                continue
            if segment is Segment.MARINES and ship.troops.missions:
                left = (_attempt(play, ship, mission) for mission in ship.troops.missions)
                ship.troops.missions = tuple(filter(None, left))
            elif segment is Segment.FORMS and ship.troops.destruct:
                with by_chance():
                    boarding.self_destruct(play, ship)
            elif segment is Segment.TURN_END:
                _end_turn(play, ship)

    def forbids(self, battle: Battle, unit: Unit, act: Act) -> str | None:
        if type(unit) is not Ship or not unit.troops.prize:
            return None
        return "it is a prize, and its captors can only steer it (D7.50)"

    def damaged(self, play: Play, damage: Damage) -> None:
        """The last crew unit and the last two marines are never lost so. Size class 5 is a PF, which loses none."""
        ship, troops = damage.ship, damage.ship.troops
        if not damage.internals or ship.size_class == 5 or not all(all(v.boxes) for v in damage.internals):
            return
        first = troops.internals + 1
        troops.internals += sum(len(volley.totals) for volley in damage.internals)
        tenths = [hit for hit in range(first, troops.internals + 1) if not hit % INTERNALS_A_LOSS]
        home = complement.at_home(ship)
        crew = max(0, min(len(tenths), complement.crew_left(ship) - 1))
        spare = home.marines + home.commandos - LAST_MARINES
        marines = max(0, min(sum(hit >= MARINES_FROM for hit in tenths), spare))
        troops.crew_lost += crew
        complement.take_away(ship, home.first(marines))
        if crew or marines:
            play.note(Casualties(ship, crew, marines))
        raids.check_guards(play, ship)

    def harms(self, view: Battle, after: Battle, fact: Fact) -> Iterator[Harm]:
        match fact:
            case transporters.ShieldSwitched(ship, shield, True, impulse):
                yield Harm(ship.id, "hits itself", f"drop shield #{shield} on impulse {impulse}")
            case boarding.Destructing(ship):
                yield Harm(ship.id, "lost", "try to destroy itself", grave=True)


def _end_turn(play: Play, ship: Ship) -> None:
    """Raids are for the turn. Boarders and prize crews go on until they have all gone."""
    troops = ship.troops
    troops.missions = tuple(each._replace(impulse=0) for each in troops.missions if each.kind != "raid")
    troops.back_from_raids = Squad()
    for side in complement.boarders(ship):
        with by_chance():
            boarding.fight_for(play, ship, side)
    if troops.destruct:
        boarding.reconsider(play, ship)


def to_send(ship: Ship, mission: Mission, most: int) -> Squad:
    """The parties that that many transporters would carry. A Prime Team takes one."""
    free = complement.free_parties(ship)
    if mission.who == "Prime Team":
        return Squad(team=free.team)
    free = Squad(0 if mission.who == "commando" else free.marines, free.commandos)
    return free.first(min(most, mission.number))


def _parties(ship: Ship, target: Ship, mission: Mission) -> int:
    """How many of those that the order asks for there are to send."""
    if mission.kind == "raid":
        return int(any(raids.party(ship, mission.who)) and raids.boxes_of(target, mission.system) > 0)
    if mission.kind == "prize crew":
        spare = complement.crew_left(ship) - 1
        return max(0, min(mission.number, spare, complement.prize_crew_needed(target)))
    squad = to_send(ship, mission, mission.number)
    return squad.marines + squad.commandos + bool(squad.team)


def _attempt(play: Play, ship: Ship, mission: Mission) -> Mission | None:
    """What is left of the order afterwards."""
    battle, target = play.battle, play.battle.ship(mission.target)
    if target is None or (mission.kind != "board" and (target.side == ship.side) == (mission.kind == "raid")):
        play.note(NotBeamed(ship, mission.kind, "its target is gone, or has changed hands"))
        return None
    if not (wanted := _parties(ship, target, mission)):
        play.note(NotBeamed(ship, mission.kind, "there is nobody left to send, or nothing to send them for"))
        return None
    if battle.impulse < mission.impulse:
        return mission
    try:
        if mission.range is not None and ship.at.range_to(target.at) > mission.range:
            raise Illegal(f"it did not come within {mission.range}")
        if mission.kind == "raid" and not raids.is_open_to_raid(target, mission.system, battle.clock):
            raise Illegal(f"that box was raided less than {raids.GAP} impulses ago")
        number = min(wanted, transporters.available(battle, ship, target))
    except Illegal as why:
        if battle.impulse == IMPULSES and mission.kind == "raid":
            play.note(NotBeamed(ship, mission.kind, str(why)))
        return mission
    transporters.energise(play, ship, target, number)
    play.note(Beaming(ship, target, mission, number, battle.impulse))
    with by_chance():
        if not transporters.gets_through(play, ship, target):
            if mission.kind == "board":  # or it would drop its shield again every turn
                play.note(
                    NotBeamed(ship, mission.kind, "the beam did not get through, so that order has ended")
                )
            return None
        _arrive(play, ship, target, mission, number)
    return mission._replace(number=wanted - number) if wanted > number else None


def _arrive(play: Play, ship: Ship, target: Ship, mission: Mission, number: int) -> None:
    if mission.kind == "raid":
        raids.raid(play, ship, target, mission.system, mission.who)
    elif mission.kind == "prize crew":
        ship.troops.crew_sent += number
        target.troops.prize_crew += number
        play.note(Landed(ship, target, Squad(), number))
    else:
        squad = to_send(ship, mission, number)
        complement.take_away(ship, squad)
        complement.set_visitors(target, ship.side, target.troops.visitors.get(ship.side, Squad()).plus(squad))
        play.note(Landed(ship, target, squad, 0))


def issue_teams(battle: Battle) -> None:
    """One to each side that has not placed its own: on its base, or else its largest ship (SG_.433)."""
    for seat in battle.sides if battle.options.prime_teams else ():
        ships = [ship for ship in battle.every(Ship) if ship.side == seat]
        if ships and not any(complement.full_squad(ship).team for ship in ships):
            min(ships, key=lambda ship: (not ship.is_base, ship.size_class)).troops.has_team = True
