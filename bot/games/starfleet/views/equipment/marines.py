"""Transporters and marines in reports, on the sheet and on a ship's pages."""

from collections.abc import Iterator

from bot.engine.cards import RuleTable
from bot.engine.dice import faces_text
from bot.engine.events import Event, Seat, decisive, detail, notable, once, private, working
from bot.engine.orders.forecast import Forecast
from bot.engine.panels import Panel, Row
from bot.engine.text import counted, listing, within
from bot.games.starfleet.model.equipment.troops import Squad
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.equipment.marines import clock_text, fight_odds, mission_text
from bot.games.starfleet.rules.equipment.troops import boarding, marines, raids, transporters
from bot.games.starfleet.rules.ships import complement, systems
from bot.games.starfleet.rules.weapons.registry import PRIORITY
from bot.games.starfleet.views.equipment.display import Display
from bot.games.starfleet.views.panels.page import Page, page_text
from bot.games.starfleet.views.reports import worded

MOST_SHIPS, MOST_POSTS = 5, 12
_WORTH_A_RAID = ("cloak", "tractor", "transporter", "bridge", "sensor", "scanner", "battery", "impulse")
_RAIDS = {
    "success": "**destroys it**, and returns",
    "both": "**destroys it**, and is lost",
    "lost": "fails, and is lost",
    "returns": "fails, and returns",
}


def squad_text(squad: Squad) -> str:
    parts = {
        counted(squad.marines, "marine"): squad.marines,
        counted(squad.commandos, "commando"): squad.commandos,
        "a Prime Team": squad.team,
    }
    return listing(part for part in parts if parts[part]) or "no marines"


@worded
def _beamed(
    fact: transporters.ShieldSwitched
    | transporters.Blocked
    | transporters.Jammed
    | marines.Landed
    | marines.NotBeamed,
    battle: Battle,
) -> Iterator[Event]:
    ship = fact.ship.shown
    match fact:
        case transporters.ShieldSwitched(_, shield, dropped):
            text = f"{ship} {'drops' if dropped else 'raises'} shield #{shield}."
            yield notable(text) if dropped else detail(text, "raised shield")
        case transporters.Blocked(_, target):
            yield once(notable(f"{target.shown}'s general reinforcement blocks {ship}'s transporters."))
        case transporters.Jammed(_, target, die, shift):
            yield working(f"{ship}'s transporters: die {die} + shift {shift}, working on 6 or less (D6.372).")
            if fact.failed:
                yield once(notable(f"{target.shown}'s ECM foils {ship}'s transporters."))
        case marines.Landed(_, target, squad, crew):
            sent = counted(crew, "crew unit") if crew else squad_text(squad)
            text = f"{ship} beams **{sent}** aboard {target.shown}."
            yield notable(text) if target.side == fact.ship.side else decisive(text)
        case marines.NotBeamed(_, what, why):
            deed = {"mine": "lay its mine", "prize crew": "send its prize crew"}.get(what, what)
            yield once(private(fact.ship.side, f"{ship} could not {deed}: {why}."))


@worded
def _raided(raid: raids.Raided, battle: Battle) -> Iterator[Event]:
    post = f"{raid.target.shown}'s {systems.system_name(raid.target, raid.system)}"
    dice = {f"guard's die {raid.guard_die}": raid.guard_die, f"die {raid.die}": raid.die}
    rolled = ", ".join(each for each in dice if dice[each])
    yield working(f"Raid on {post}, {raids.quality(raid.ship, raid.who)} column: {rolled} (D7.8).")
    who = {"marines": "A party", "commando": "A commando", "Prime Team": "The Prime Team"}[raid.who]
    guarded = "meets a guard, " if raid.guard_die else ""
    crippled = f" {raid.target.shown} is **crippled**." if raid.crippled else ""
    text = f"{who} from {raid.ship.shown} raids {post}: it {guarded}{_RAIDS[raid.outcome]}.{crippled}"
    yield decisive(text) if raid.outcome in ("success", "both") else notable(text)


@worded
def _fought(fought: boarding.Fought, battle: Battle) -> Iterator[Event]:
    ship, before, after = fought.ship.shown, fought.before, fought.after
    attackers, defenders = before.attackers.strength, before.defenders.strength
    hits, bonus = boarding.casualties(attackers, fought.attack), f" + {before.bonus}" if before.bonus else ""
    yield working(
        f"Aboard {ship}: {attackers} boarders roll {faces_text(fought.attack)} for "
        f"{counted(hits, 'casualty', 'casualties')}; {defenders} "
        f"defenders roll {faces_text(fought.defence) or 'nothing'}{bonus} for "
        f"{boarding.casualties(defenders, fought.defence, before.bonus)} (D7.4)."
    )
    boxes = before.control + before.security - after.control - after.security
    held = after.control + after.security
    end = f" The boarders take {boxes} of the control stations, and the ship holds {held}." if boxes else ""
    if after.won or not any(after.attackers):
        end = "" if after.won else " **The boarders are wiped out.**"
    yield decisive(
        f"Fighting aboard {ship} leaves **{after.attackers.strength}** of {counted(attackers, 'boarder')} and "
        f"**{after.defenders.strength}** of {counted(defenders, 'defender')}.{end}"
    )


@worded
def _reprieved(fact: boarding.Reprieved, battle: Battle) -> Iterator[Event]:
    yield private(
        fact.ship.side, f"{fact.ship.shown}'s boarders are beaten back, so it will not destroy itself."
    )


@worded
def _fate(
    fact: boarding.Captured | boarding.Destruct | marines.Casualties | raids.GuardRoll, battle: Battle
) -> Iterator[Event]:
    ship = fact.ship
    match fact:
        case boarding.Captured():
            yield decisive(
                f"**{ship.shown} is {'captured' if ship.troops.prize else 'taken back'} by {ship.side}.**"
            )
            if needed := complement.prize_crew_needed(ship):
                yield private(
                    ship.side,
                    f"{ship.shown} cannot fire, and moves only with {counted(needed, 'crew unit')} aboard. "
                    f"Give a ship near it the order `prize crew to #{ship.id}`.",
                )
        case boarding.Destruct(_, die, outcome):
            if die:
                yield working(f"{ship.shown}, self-destruction with boarders aboard: die {die} (D7.7).")
            yield decisive(
                {
                    "explodes": f"{ship.shown} destroys itself.",
                    "delayed": f"{ship.shown} tries to destroy itself, and its boarders put that off for a turn.",
                    "prevented": f"{ship.shown} tries to destroy itself, and its boarders disarm the charges.",
                }[outcome]
            )
        case marines.Casualties(_, crew, dead):
            lost = {counted(crew, "crew unit"): crew, counted(dead, "marine"): dead}
            yield working(
                f"{ship.shown} loses {listing(each for each in lost if lost[each])} (G9.21, D7.21)."
            )
        case raids.GuardRoll(_, system, die):
            fate = "dies with it" if die <= raids.GUARD_DIES else "survives"
            yield working(
                f"{ship.shown}'s guard on {systems.system_name(ship, system)}: die {die}, {fate} (D7.83)."
            )


def posts(ship: Ship) -> list[str]:
    """What is worth raiding or guarding, the best first."""
    mounts = sorted(filter(systems.intact, ship.mounts), key=lambda mount: PRIORITY[mount.type])
    boxes = [systems.system_name(ship, box) for box in _WORTH_A_RAID if ship.left(box)]
    return [*[mount.name for mount in mounts][: MOST_POSTS - len(boxes)], *boxes]


def _sendings(page: Page, near: list[Ship]) -> Iterator[tuple[str, str]]:
    ship = page.unit
    free = complement.free_parties(ship)
    for other in near:
        if other.side != ship.side or complement.boarders(other):
            verb, most = "Board" if other.side != ship.side else "Reinforce", free.marines + free.commandos
            for number in dict.fromkeys((min(ship.left("transporter"), most), most)):
                yield f"{verb} {other.name} with {number}", f"board #{other.id} with {number}"
            yield f"{verb} {other.name} with the Prime Team", f"board #{other.id} with prime team"
        if other.side == ship.side and complement.prize_crew_needed(other):
            yield f"Prize crew to {other.name}", f"prize crew to #{other.id}"


def _defences(ship: Ship) -> Iterator[tuple[str, str]]:
    for shield in range(1, 7):
        down = shield in ship.transport.dropped or shield in ship.transport.drop_on
        yield (
            f"{'Raise' if down else 'Drop'} shield #{shield}",
            f"{'raise' if down else 'drop'} shield {shield}",
        )
    guarded = [systems.system_name(ship, post) for post in ship.troops.guards]
    yield from ((f"Guard {post}", f"guard {post}") for post in posts(ship) if post not in guarded)
    if guarded:
        yield "No guards", "guards off"


class MarinesDisplay(Display):
    kind, title = "marines", "Marines, transporters and shields"

    def offered(self, battle: Battle, ship: Ship) -> bool:
        return True

    def page(self, page: Page) -> Panel:
        battle, ship, troops, transport = page.battle, page.unit, page.unit.troops, page.unit.transport
        guards = listing(systems.system_name(ship, post) for post in troops.guards) or "none"
        orders = [mission_text(battle, mission) for mission in troops.missions]
        orders += [f"drop shield {n} on impulse {impulse}" for n, impulse in transport.drop_on.items()]
        orders += [f"raise shield {n} {clock_text(battle, clock)}" for n, clock in transport.raise_at.items()]
        fights = [
            f"Aboard {other.shown}. {fight_odds(boarding.Fight.on(other, squad))}"
            for other in battle.active()
            for side, squad in complement.boarders(other).items()
            if ship.side == side or other.id == ship.id
        ]
        text = page_text(
            f"**{ship.shown}: {squad_text(complement.defenders(ship))}**, and "
            f"{counted(transporters.idle(battle, ship), 'transporter')} free. Guards: {guards}.",
            within((f"- {order}" for order in orders), 450),
            "**It will destroy itself.**" if troops.destruct else "",
            within(fights[:2], 450),
            "Beaming needs range 5 and the enemy's facing shield down. Yours is dropped for you, for 8 impulses.",
        )
        others = (other for other in battle.active() if other.in_sight and other.id != ship.id)
        near = sorted(others, key=lambda other: ship.at.range_to(other.at))
        foes = [other for other in near if other.side != ship.side]
        friends = [o for o in near if o.side == ship.side and (o.troops.prize or complement.boarders(o))]
        targets = ((foe, post) for foe in foes[:2] for post in posts(foe))
        boxes = troops.boxes_first
        rows: list[Row] = [
            page.offer("Board…", _sendings(page, [*friends[:2], *foes[:MOST_SHIPS]])),
            page.offer("Raid…", ((f"{foe.name}: {post}", f"raid #{foe.id} {post}") for foe, post in targets)),
            page.offer("Shields and guards…", _defences(ship)),
            [
                page.button("Send nobody", "cancel marines"),
                page.button(
                    "Do not block" if transport.block else "Block",
                    f"block {'off' if transport.block else 'on'}",
                ),
                page.button(
                    f"Lose {'marines' if boxes else 'boxes'} first",
                    f"losses {'marines' if boxes else 'boxes'}",
                ),
                page.button("Do not self-destruct", "self-destruct off")
                if troops.destruct
                else page.button("Self-destruct", "self-destruct", "danger"),
            ],
            page.foot("board #2 with 3 range 2"),
        ]
        return Panel(text, rows)

    def notes(self, battle: Battle, ship: Ship) -> Iterator[str]:
        if ship.transport.dropped:
            yield f"{listing(f'#{shield}' for shield in ship.transport.dropped)} dropped"
        if ship.troops.prize:
            yield "prize, no crew" if complement.prize_crew_needed(ship) else "prize"
        if complement.boarders(ship):
            yield "boarded"

    def rows(self, battle: Battle, ship: Ship, own: bool) -> Iterator[tuple[str, str]]:
        squad = complement.at_home(ship).plus(ship.troops.visitors.get(ship.side, Squad()))
        yield "aboard", f"{squad_text(squad)}, {complement.crew_left(ship)} crew"
        if own and ship.troops.guards:
            yield "guards", listing((systems.system_name(ship, post) for post in ship.troops.guards), most=4)
        for side, boarders in complement.boarders(ship).items():
            yield "boarders", f"{squad_text(boarders)} ({side})"

    def status(self, battle: Battle, seat: Seat | None) -> Iterator[str]:
        for ship in battle.active():
            for side, squad in complement.boarders(ship).items():
                fight = boarding.Fight.on(ship, squad)
                held = counted(fight.control + fight.security, "control station")
                yield f"Aboard {ship.shown}: {squad_text(squad)} of {side}, with {held} to take."

    def outlook(self, ahead: Forecast[Battle], ship: Ship) -> Iterator[str]:
        for each in ahead.of(marines.Beaming):
            if each.ship.id == ship.id:
                deed = {"board": "boards", "raid": "raids", "prize crew": "sends crew to"}[each.mission.kind]
                who = "the Prime Team" if each.mission.who == "Prime Team" else each.number
                yield f"{deed} {each.target.shown} with {who} on impulse {each.impulse}"


def _raid_table(caption: str, chart: dict[raids.Quality, tuple[raids.Outcome, ...]]) -> RuleTable:
    marks = {"success": "S", "both": "B", "lost": "L", "returns": "R", "go on": "G"}
    rows = [(quality, *(marks[outcome] for outcome in row)) for quality, row in chart.items()]
    return RuleTable(caption, ("", *"123456"), rows)


def tables() -> dict[str, RuleTable]:
    casualties = [(size, *(row[size - 1] for row in boarding.CASUALTIES.values())) for size in range(1, 11)]
    sizes = [(size, count, complement.CREW_UNITS[size]) for size, count in complement.MARINES.items()]
    return {
        "raids": _raid_table("A raid, by the die", raids.RAID),
        "guards": _raid_table("Against a guard, first", raids.GUARDED),
        "boarding": RuleTable("Casualties, by the die", ("Parties", *"123456"), casualties),
        "complements": RuleTable("Unless its file says otherwise", ("Size class", "Marines", "Crew"), sizes),
    }
