"""Orders for shields, transporters and marines."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from bot.engine.actions import Board
from bot.engine.battles.state import LOBBY
from bot.engine.numbers import percent
from bot.engine.orders.forecast import Harm
from bot.engine.orders.verbs import Clause, Verbs
from bot.engine.refusals import Ambiguous, Illegal, Refusal, Unreadable
from bot.engine.text import counted, find, listing, quote
from bot.games.starfleet.model.design import BOXES, TRACKS, box_key
from bot.games.starfleet.model.equipment.troops import Mission, Raider, Squad
from bot.games.starfleet.model.hexes import IMPULSES
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk, each_once, impulse_to_come, in_sight, not_own
from bot.games.starfleet.orders.energy import line
from bot.games.starfleet.orders.equipment.subject import Subject
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.combat.aiming import shift_against
from bot.games.starfleet.rules.combat.damage import blast_hexes
from bot.games.starfleet.rules.equipment.intelligence import knows
from bot.games.starfleet.rules.equipment.troops import boarding, marines, raids, transporters
from bot.games.starfleet.rules.ships import complement, systems
from bot.games.starfleet.rules.terrain.feature import check_works
from bot.games.starfleet.rules.weapons.disruptors import DERFACS, UIM
from bot.games.starfleet.rules.weapons.registry import mounts_named

verbs = Verbs()

TURNS_FORESEEN = 6

_STOP = r"(?!(with|at|on|from|within|range|impulse|confirm)\b)"
_TERMINALS = rf"""
mission_term: _RANGE NUMBER _OR_LESS? -> mission_range
    | when -> mission_impulse
    | _WITH NUMBER [RAIDER] -> mission_party
    | _WITH RAIDER -> mission_who
WHOM: /{_STOP}\S+( {_STOP}\S+)*/
RAIDER: /(an? |the )?(marines?|boarding part(y|ies)|bps?|commandos?|prime team|crew( units?)?)\b/
_BOARD.3: /board\b/
_RAID.3: /(raid|hit[ -]and[ -]run)\b/
_PRIZE_CREW.3: /(send )?prize crew( to)?\b/
_GUARD.3: /guards?\b/
_CANCEL_MARINES.3: /cancel (marines|raids?|boarding)\b/
SWITCH_SHIELD.3: /(drop|lower|raise) shield/
_BLOCK.3: /block( transporters)?\b/
_LOSSES.3: /losses\b/
LOSS: /marines|boxes/
_DESTRUCT.3: /self[ -]?destruct\b/
_TRANSPORTER_POWER.3: /transporter power\b/
"""


def _who(typed: str | None) -> Raider:
    return (
        "Prime Team" if "prime" in (typed or "") else "commando" if "commando" in (typed or "") else "marines"
    )


@verbs.unit("SWITCH_SHIELD SHIELD [when]")
def switch_shield(desk: Desk, ship: Ship, typed: str, shield: int, when: int | None) -> str:
    battle, transport = desk.battle, ship.transport
    now, rested = max(1, battle.impulse), transport.switched.get(shield, -transporters.GAP) + transporters.GAP
    impulse = impulse_to_come(when, now)
    if not typed.startswith("raise"):
        if shield in transport.dropped:
            transport.raise_at.pop(shield, None)
            return f"**{ship.shown}'s shield #{shield} stays dropped** until `raise shield {shield}`."
        transport.drop_on[shield] = impulse_to_come(
            max(impulse, min(rested - battle.clock_on(0), IMPULSES)), now
        )
        return (
            f"**{ship.shown} drops shield #{shield} on impulse {transport.drop_on[shield]}.** It stops nothing "
            f"until you order `raise shield {shield}`, {transporters.GAP} impulses later at the soonest (D3.5)."
        )
    if shield in transport.drop_on and (when is None or when <= transport.drop_on[shield]):
        del transport.drop_on[shield]
        transport.raise_at.pop(shield, None)
        return f"**{ship.shown} keeps shield #{shield} up.**"
    if shield in transport.drop_on:
        rested = battle.clock_on(transport.drop_on[shield]) + transporters.GAP
    elif shield not in transport.dropped:
        raise Illegal(f"{ship.shown} has not dropped shield #{shield}.")
    transport.raise_at[shield] = clock = max(battle.clock_on(impulse), rested)
    return f"**{ship.shown} raises shield #{shield} {clock_text(battle, clock)}** (D3.5)."


def clock_text(battle: Battle, clock: int) -> str:
    later, impulse = divmod(max(1, clock - battle.clock_on(0)) - 1, IMPULSES)
    return f"on impulse {impulse + 1}{' of the next turn' if later else ''}"


def _ship(desk: Desk, ship: Ship, name: str) -> Ship:
    target = in_sight(desk, name.rstrip(","))
    if not isinstance(target, Ship) or target.id == ship.id:
        rule = " (FRJD1.44)" if target.kind == "round" else ""
        raise Illegal(f"Marines and crews can be beamed only to another ship{rule}, not to {target.shown}.")
    return target


def _mission(desk: Desk, ship: Ship, mission: Mission, terms: Sequence[dict[str, Any]]) -> Mission:
    transporters.check_has_one(ship)
    check_works(desk.battle.terrain, "transport")
    mission = mission._replace(**each_once([pair for term in terms for pair in term.items()]))
    if any("impulse" in term for term in terms):
        impulse_to_come(mission.impulse, max(1, desk.battle.impulse))
    if not 0 <= (mission.range or 0) <= transporters.REACH:
        raise Illegal(
            f"A transporter reaches {transporters.REACH} hexes, so give a range from 0 to that (G8.14)."
        )
    return mission


def _enter(ship: Ship, mission: Mission) -> None:
    """It replaces an order for the same thing. With a number of 0 it only takes that back."""

    def aim(each: Mission) -> object:
        return each.kind, each.target, each.system, each.who

    others = (each for each in ship.troops.missions if aim(each) != aim(mission))
    ship.troops.missions = (*others, *([mission] if mission.number else []))


def mission_text(battle: Battle, mission: Mission) -> str:
    target = battle.ship(mission.target)
    name = target.shown if target else "a ship that is gone"
    who = (
        "the Prime Team" if mission.who == "Prime Team" else counted(mission.number, mission.who.rstrip("s"))
    )
    deed = {
        "board": f"board {name} with {who}",
        "raid": f"raid {name} {systems.system_name(target, mission.system) if target else ''} with {who}",
        "prize crew": f"send prize crew to {name} with {counted(mission.number, 'crew unit')}",
    }[mission.kind]
    terms = {
        f"at range {mission.range} or less": mission.range is not None,
        f"from impulse {mission.impulse}": mission.impulse,
    }
    return ", ".join([deed, *(term for term in terms if terms[term])])


def _how(battle: Battle, ship: Ship, target: Ship) -> str:
    """When the transporters will work, and what may yet stop them. It is said for the first party only."""
    if sum(mission.target == target.id for mission in ship.troops.missions) > 1:
        return ""
    draft = powered(battle, ship)
    try:
        transporters.available(battle, draft, target)
        when = "It can beam from here"
    except Illegal as why:
        when = f"It cannot beam yet: {why}. It will as soon as it can"
    told = f"{when}, dropping its own facing shield for {transporters.GAP} impulses."
    if target.side == ship.side:
        return told
    shift = shift_against(battle, draft, target)
    jammed = f", and so does ECM, {percent(Fraction(min(6, shift), 6))} of the time" if shift else ""
    return f"{told} General reinforcement, even from batteries, blocks a try{jammed} (G8.2)."


def boarding_odds(ship: Ship, target: Ship, mission: Mission) -> str:
    """Against the marines that can be known of. Those that do not fit in the transporters follow, turn by turn."""
    sent, load = marines.to_send(ship, mission, mission.number), max(1, ship.left("transporter"))
    waves = [sent] if sent.team else []
    while not sent.team and any(sent):
        waves.append(sent.first(load))
        sent = sent.minus(waves[-1])
    there = target.troops.visitors.get(ship.side, Squad())
    return fight_odds(boarding.Fight.on(target, there.plus(waves[0] if waves else Squad())), waves[1:])


def fight_odds(fight: boarding.Fight, waves: Sequence[Squad] = ()) -> str:
    chances = boarding.capture_chances(fight, TURNS_FORESEEN, waves)
    attackers, defenders = fight.attackers.strength, fight.defenders.strength
    turns = sorted({min(3, len(chances)), len(chances)} - {1})
    later = "".join(f", {percent(chances[turn - 1])} within {turn} turns" for turn in turns)
    return (
        f"Capture: **{percent(chances[0])}** as this turn ends{later}. {attackers} against {defenders} inflict "
        f"{boarding.mean_casualties(attackers):.1f} casualties on average, and suffer "
        f"{boarding.mean_casualties(defenders, fight.bonus):.1f} (D7.4)."
    )


@verbs.unit("_BOARD WHOM (mission_term _COMMA?)*")
def board(desk: Desk, ship: Ship, name: str, *terms: dict[str, Any]) -> str:
    """By default, one for each transporter. A friend is reinforced."""
    battle, target, free = desk.battle, _ship(desk, ship, name), complement.free_parties(ship)
    mission = _mission(desk, ship, Mission("board", target.id, ship.left("transporter")), terms)
    has = {
        "marines": free.marines + free.commandos,
        "commando": free.commandos,
        "Prime Team": int(free.team > 0),
    }
    most = has[mission.who]
    if not most:
        raise Illegal(f"{ship.shown} has no {mission.who} to send. Guards stay at their posts.")
    if not any("number" in term for term in terms):
        mission = mission._replace(number=min(mission.number, most))
    if not 0 <= mission.number <= most:
        raise Illegal(f"{ship.shown} can send from 1 to {most}, not {mission.number}.")
    _enter(ship, mission)
    if not mission.number:
        return f"**{ship.shown} will not board {target.shown}.**"
    order = f"**{ship.shown} will {mission_text(battle, mission)}.**"
    if desk.is_trial:
        return order
    if target.side == ship.side:
        odds = ""
    elif knows(battle, ship.side, target, "I"):
        odds = f"{boarding_odds(ship, target, mission)} That is if they land, and it has bought no more.\n"
    else:
        odds = "There are no odds until you see its marines, at intelligence level I (D17.0).\n"
    return f"{odds}{order} {_how(battle, ship, target)}".rstrip()


def system_on(ship: Ship, name: str, passed_over: Sequence[str] = ()) -> str:
    """A kind of box, or a weapon: of several, the first that is whole and is not to be passed over."""
    if re.fullmatch(r"(shield|#) ?#?[1-6]?s?", name):
        raise Illegal("Marines cannot get at a shield (D7.8). Name a weapon or a system.")
    if name.upper() in (UIM, DERFACS):
        return name.upper()
    key = box_key(name)
    boxes = {box: box for box in BOXES | TRACKS if ship.design.count(box) or box in (key, key.rstrip("s"))}
    if like := [
        box for box in boxes if box.startswith(key) or box == key.rstrip("s") or box.endswith(f"_{key}")
    ]:
        whole = [box for box in like if ship.left(box)] or like
        return key if key in like else find(whole[0], boxes, "system")
    mounts = [ship.mounts[place] for place in mounts_named(ship, name)]
    return min(mounts, key=lambda mount: (not systems.intact(mount), mount.name in passed_over)).name


def _ship_and_system(desk: Desk, ship: Ship, typed: str) -> tuple[Ship, str]:
    words = re.sub("'s |[,:] ", " ", typed.rstrip(",")).split()
    refusal: Refusal = Unreadable(
        f"Name the ship and then the box, as in `raid #2 photon`, not {quote(typed)}."
    )
    for cut in range(len(words) - 1, 0, -1):
        try:
            target = _ship(desk, ship, " ".join(words[:cut]))
        except Unreadable as why:
            refusal = why if cut == 1 and not words[0].startswith("#") else refusal
            continue
        if not knows(desk.battle, ship.side, target, "I"):
            raise Illegal(
                f"A raid needs {target.shown}'s sheet, which you see at intelligence level I (D17.0). "
                "Get nearer, and order it at a break."
            )
        raided = [each.system for each in ship.troops.missions if each.target == target.id]
        return target, system_on(target, " ".join(words[cut:]), raided)
    raise refusal


@verbs.unit("_RAID WHOM (mission_term _COMMA?)*")
def raid(desk: Desk, ship: Ship, typed: str, *terms: dict[str, Any]) -> str:
    """`raid Reaver photon` a second time is for the next photon."""
    battle, (target, system) = desk.battle, _ship_and_system(desk, ship, typed)
    not_own(desk, target)
    mission = _mission(desk, ship, Mission("raid", target.id, system=system), terms)
    raids.check_target(target, system, battle.options.year)
    if mission.number != 1:
        raise Illegal("A raid is one boarding party against one box (D7.8). Order each raid by itself.")
    if not any(raids.party(ship, mission.who)):
        raise Illegal(f"{ship.shown} has no {mission.who} free for a raid this turn (D7.8).")
    _enter(ship, mission)
    ordered = [each.who for each in ship.troops.missions if each.kind == "raid"]
    if ordered.count(mission.who) > raids.fresh_parties(ship, mission.who):
        raise Illegal(
            f"{ship.shown} has no other {mission.who} free, and a party raids once a turn (D7.8). "
            "`cancel raids` takes back its earlier raids."
        )
    if len(ordered) > ship.left("transporter"):
        has = counted(ship.left("transporter"), "transporter")
        raise Illegal(
            f"{ship.shown} has {has}, and each makes one raid a turn. `cancel raids` takes them back."
        )
    column = raids.RAID[raids.quality(ship, mission.who)]
    wrecks, dies = (Fraction(column.count(each) + column.count("both"), 6) for each in ("success", "lost"))
    return (
        f"**{ship.shown} will {mission_text(battle, mission)}.** Unless it is guarded: **{percent(wrecks)}** to "
        f"destroy it, {percent(dies)} to lose the party (D7.81). {'' if desk.is_trial else _how(battle, ship, target)}"
    ).rstrip()


@verbs.unit("_PRIZE_CREW WHOM (mission_term _COMMA?)*")
def prize_crew(desk: Desk, ship: Ship, name: str, *terms: dict[str, Any]) -> str:
    target = _ship(desk, ship, name)
    if target.side != ship.side or not (needed := complement.prize_crew_needed(target)):
        raise Illegal(f"{target.shown} is not a prize of yours that needs a crew (D7.50).")
    mission = _mission(desk, ship, Mission("prize crew", target.id, needed), terms)
    if not 1 <= mission.number <= (most := min(needed, complement.crew_left(ship) - 1)):
        raise Illegal(f"{target.shown} needs {needed}, and {ship.shown} can send at most {max(0, most)}.")
    _enter(ship, mission._replace(who="marines"))
    return f"**{ship.shown} will {mission_text(desk.battle, mission)}.** {_how(desk.battle, ship, target)}".rstrip()


@verbs.unit("_CANCEL_MARINES")
def cancel_marines(desk: Desk, ship: Ship) -> str:
    ship.troops.missions = ()
    return f"**{ship.shown} will send no raid, boarders or prize crew.**"


@verbs.unit("_GUARD WHOM")
def guard(desk: Desk, ship: Ship, typed: str) -> str:
    """They stand from turn to turn."""
    troops = ship.troops
    if desk.battle.step not in (LOBBY, "energy"):
        raise Illegal(
            "Guards are posted as a turn begins (D7.83). Give that order with the next energy form."
        )
    if typed in ("off", "none"):
        troops.guards = ()
        return f"**{ship.shown} posts no guards.**"
    for name in re.split(r" ?(?:,|\band\b) ?", typed):
        raids.check_target(ship, system := system_on(ship, name, troops.guards), desk.battle.options.year)
        troops.guards = tuple(dict.fromkeys([*troops.guards, system]))
    if len(troops.guards) > (most := complement.at_home(ship).marines):
        raise Illegal(f"{ship.shown} has {counted(most, 'marine')}, one to a post. `guards off` frees them.")
    posts = listing(systems.system_name(ship, system) for system in troops.guards)
    left = complement.defenders(ship).strength
    return f"**{ship.shown} guards {posts}.** That leaves {left} to fight boarders (D7.83)."


@verbs.unit("_BLOCK SWITCH")
def block(desk: Desk, ship: Ship, on: bool) -> str:
    ship.transport.block = on
    return f"**{ship.shown}: spending 2 from the batteries to block enemy transporters is {'on' if on else 'off'}.**"


@verbs.unit('_LOSSES LOSS "first"?')
def losses(desk: Desk, ship: Ship, first: str) -> str:
    ship.troops.boxes_first = first == "boxes"
    order = (
        "control boxes, all but the last, and then marines"
        if first == "boxes"
        else "marines, then control boxes"
    )
    return f"**To boarders, {ship.shown} gives up {order}** (D7.4)."


@verbs.unit("_TRANSPORTER_POWER (energy | AUTO)")
def transporter_power(desk: Desk, ship: Ship, energy: Fraction | None) -> str:
    return line(desk, ship, transporters.LINE, energy)


@verbs.unit("_DESTRUCT [SWITCH]", risky=True)
def self_destruct(desk: Desk, ship: Ship, on: bool | None) -> str:
    ship.troops.destruct = on is not False
    if on is False:
        return f"**{ship.shown} will not destroy itself.**"
    boarding.check_may_destruct(desk.battle, ship)
    doubt = (
        " Its boarders stop that on a die of 1, and delay it on 2 or 3 (D7.7)."
        if complement.boarders(ship)
        else ""
    )
    return f"**{ship.shown} will destroy itself as the turn begins**, unless you order `self-destruct off`.{doubt}"


def _harms(desk: Desk, ship: Ship) -> Sequence[Harm]:
    """A page offers it, and the press asks for `confirm`."""
    if desk.is_trial or not ship.troops.destruct:
        return ()
    near = (s for s in desk.battle.active(ship.side) if s.at in blast_hexes(ship))
    friends = listing(other.shown for other in near if other.id != ship.id)
    return [Harm(ship.id, "lost", "destroy itself" + (f", and hit {friends}" if friends else ""), grave=True)]


def board_command(desk: Desk, action: Board) -> None:
    """`/board`. A ship or target that is left out is the nearest, unless several are as near."""
    battle, seat = desk.battle, desk.seat
    if battle.step == LOBBY:
        raise Illegal("There is nothing to board before the start.")
    able = [ship for ship in battle.active(seat) if ship.left("transporter") and not ship.troops.prize]
    own = [battle.own(action.ship, seat)] if action.ship else able or battle.active(seat)
    targets = [in_sight(desk, action.target)] if action.target else battle.enemies(seat)
    pairs = [(ship, target) for ship in own for target in targets if ship.id != target.id]
    if not pairs:
        raise Illegal("There is no other ship in sight to board.")
    least = min(ship.at.range_to(target.at) for ship, target in pairs)
    (ship, target), *others = [pair for pair in pairs if pair[0].at.range_to(pair[1].at) == least]
    if others:
        choices = listing((f"{s.shown} can board {t.shown}" for s, t in [(ship, target), *others]), most=6)
        raise Ambiguous(f"{choices}. Say which with `ship:` and `target:`.")
    desk.give([ship], Clause("board", (f"#{target.id}", {"number": action.marines})))


SUBJECT = Subject(
    verbs,
    form=("self_destruct", "transporter_power"),
    always=("guard", "block", "losses"),
    terminals=_TERMINALS,
    types={
        "mission_range": lambda hexes: {"range": hexes},
        "mission_impulse": lambda impulse: {"impulse": impulse},
        "mission_party": lambda number, who: {"number": number, "who": _who(who)},
        "mission_who": lambda who: {"who": _who(who)},
    },
    before_a_name=("board", "raid", "prize crew"),
    harms=_harms,
)
