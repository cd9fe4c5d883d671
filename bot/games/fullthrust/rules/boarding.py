"""Boarding: who crosses in the fire phase, the fight aboard, and capture."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from bot.engine.events import Seat
from bot.engine.orders.forecast import by_chance
from bot.engine.plane import off_bow
from bot.games.fullthrust.model import boarding_facts as facts
from bot.games.fullthrust.model.attacks import BOARDERS, Blow, Hit, Shot, Strike, Turn
from bot.games.fullthrust.model.movement import POINT
from bot.games.fullthrust.model.orders import Aim, Assault
from bot.games.fullthrust.model.ranges import in_range
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Group, Party, Ship
from bot.games.fullthrust.rules import gunnery, melee, protection
from bot.games.fullthrust.rules.systems import troops
from bot.games.fullthrust.rules.systems.troops import marines_of, parties_of

WITHIN = 6  # mu; and 1 of velocity, and 1 point of course
BOXES_A_FACTOR, MERCHANTS_BOXES = 4, 10
RAIDER_RETURNS_ON = 4
SHUTTLE_LANDS_ON = {True: 2, False: 3}  # with a marine, or a damage control party
PRIZE_TURNS, PRIZE_ODDS = 2, 0.5  # see `prizes`
CARRIERS = (troops.Transporter.id, troops.BoardingTorpedo.id)


def factors(ship: Ship, *, defending: bool = False) -> int:
    """More Thrust's boarding parties. Marines are one more each (house rule)."""
    boxes = MERCHANTS_BOXES if defending and ship.design.civilian else BOXES_A_FACTOR
    return max(0, ship.hull_left // boxes + marines_of(ship) - ship.factors_lost)


def most_to_send(battle: Battle, ship: Ship) -> int:
    return factors(ship) if battle.options.quick_boarding else marines_of(ship) + parties_of(ship)


def to_send(battle: Battle, ship: Ship) -> int:
    """From alongside, under its order."""
    most = most_to_send(battle, ship)
    usual = most if battle.options.quick_boarding else troops.usual_party(ship)
    return min(most, ship.orders.boarders or usual)


def not_alongside(battle: Battle, ship: Ship, target: Ship) -> str:
    if not ship.in_command or ship.cloak or ship.stance or protection.is_reflecting(ship):
        return "it cannot send anyone in this turn"
    if not target.exposed or target.cloak:
        return f"{target.shown} cannot be reached"
    if (distance := ship.at.range_to(target.at)) > WITHIN:
        return f"{target.shown} is at {gunnery.mu(distance)}, and boarders cross {WITHIN} mu"
    if abs(ship.velocity - target.velocity) > 1:
        return f"their velocities are {ship.velocity} and {target.velocity}, and must be within 1"
    if ship.velocity and target.velocity and abs(off_bow(ship.track, target.track)) > POINT + 1e-6:
        return "their courses must be within 1 point"
    return f"{target.shown} is behind {body.shown}" if (body := battle.blocker(ship.at, target.at)) else ""


def alongside(battle: Battle, ship: Ship) -> list[Ship]:
    near = in_range(ship.at, WITHIN, battle.enemies(ship.side))
    return [foe for foe in near if not not_alongside(battle, ship, foe)]


def has_a_choice(battle: Battle, ship: Ship) -> bool:
    """A ship with only its crew to send is not worth a wait: it boards by an order given with movement."""
    troops_ready = factors(ship) if battle.options.quick_boarding else marines_of(ship)
    return bool(troops_ready and alongside(battle, ship))


def beams_to(battle: Battle, ship: Ship, friend: Ship) -> list[Shot]:
    shots = (Shot(battle, ship, gun, friend, friend.at) for gun in ship.working(troops.Transporter.id))
    return [s for s in shots if not (gunnery.unable(battle, ship, s.system) or gunnery.out_of_line(s))]


def _assault(battle: Battle, parties: Sequence[Party]) -> Assault:
    """The ship that sent the first of them directs them all."""
    home = battle.ship(parties[0].home) if parties else None
    return home.orders.standing.assault if home else "auto"


def odds(
    battle: Battle, ship: Ship, target: Ship, sent: int, *, by_factors: bool = False, turns: int = 0
) -> melee.Odds:
    """If that many join those who are aboard, and the whole crew resists: by the turn limit, or in `turns`."""
    left = battle.options.turns - battle.turn + 1
    if by_factors:
        return melee.storm_odds(sent, factors(target, defending=True))
    return melee.melee_odds(
        sent + len(target.boarders),
        _assault(battle, target.boarders) if target.boarders else ship.orders.standing.assault,
        marines_of(target),
        tuple(dot - target.damage for dot in target.design.crew_dots if dot > target.damage),
        len(target.fitted("repair party")) - target.parties_gone,
        target.hull_left,
        min(left, turns or left),
    )


def carrying(battle: Battle, ship: Ship, target: Ship) -> list[Shot]:
    """The shots of its transporters and boarding torpedoes that are ordered at that ship, and bear."""
    guns = (gun for kind in CARRIERS for gun in ship.working(kind))
    aimed = (gun for gun in guns if ship.orders.aims.get(gun.slot) == Aim(target=target.id))
    shots = (Shot(battle, ship, gun, target, target.at) for gun in aimed)
    return [s for s in shots if not (gunnery.unable(battle, ship, s.system) or gunnery.out_of_line(s))]


def odds_across(battle: Battle, ship: Ship, target: Ship, shots: Sequence[Shot]) -> tuple[float, melee.Odds]:
    """How many those shots should land, and the odds with the misses counted."""
    dice, landings = melee.TrialDice(), Counter[int]()
    attacks = [gunnery.attack_on(shot, target) for shot in shots]
    allowed = ship.orders.boarders or troops.usual_party(ship)
    for _ in range(melee.TRIALS):
        landed = Counter[str]()
        for attack in attacks:
            landed[attack.system.kind] += gunnery.roll(attack, dice).troops
        landings[min(allowed, landed[troops.Transporter.id]) + landed[troops.BoardingTorpedo.id]] += 1
    outcomes = [
        (count / melee.TRIALS, sent, odds(battle, ship, target, sent)) for sent, count in landings.items()
    ]
    return sum(share * sent for share, sent, _ in outcomes), melee.Odds(
        sum(share * each.capture for share, _, each in outcomes),
        sum(share * each.hull for share, _, each in outcomes),
    )


def prizes(battle: Battle, side: Seat) -> set[int]:
    """The enemies that the side's troops should soon take, and that its suggested fire spares (house rule)."""
    attempts = [(foe, foe, 0) for foe in battle.ships if foe.boarders and foe.boarders[0].side == side]
    for ship in battle.ships:
        foe = battle.ship(ship.orders.board) if ship.side == side and not ship.fate else None
        if foe and foe.side != side and not foe.unidentified and not not_alongside(battle, ship, foe):
            attempts.append((ship, foe, to_send(battle, ship)))
    quick = battle.options.quick_boarding
    chances = (
        (foe.id, odds(battle, ship, foe, sent, by_factors=quick and sent > 0, turns=PRIZE_TURNS).capture)
        for ship, foe, sent in attempts
    )
    return {foe for foe, capture in chances if capture > PRIZE_ODDS}


def _land(turn: Turn, target: Ship, parties: Sequence[Party]) -> tuple[int, int]:
    """The marines and damage control parties that are now aboard."""
    for party in parties:
        if party.side == target.side:
            troops.take_in(target, party)
        else:
            target.boarders += (party.model_copy(update={"landed": turn.battle.turn}),)
    marines = sum(party.marine for party in parties)
    return marines, len(parties) - marines


def land_shuttles(turn: Turn, group: Group, target: Ship) -> None:
    """Each assault shuttle that point defence has left carries one unit. An advanced screen turns them back."""
    group.troops = group.troops[: group.strength]
    group.torpedoes_spent = True
    if protection.screens(turn.battle, target, group.at).advanced:
        turn.note(facts.Crossed(group, target, "turned back", 0, 0))
        return
    faces = turn.dice.roll(len(group.troops), "assault shuttles")
    across = [p for p, face in zip(group.troops, faces, strict=True) if face >= SHUTTLE_LANDS_ON[p.marine]]
    group.troops = ()
    marines, parties = _land(turn, target, across)
    turn.note(facts.Crossed(group, target, "shuttle", marines, parties, len(faces) - len(across), faces))


def _raid(turn: Turn, ship: Ship, target: Ship, slot: int) -> bool:
    faces = [turn.dice.d6("a raid")]
    faces += turn.dice.roll(int(faces[0] == 4), "a raider's return")
    returned = faces[0] in (1, 6) or (faces[0] == 4 and faces[1] >= RAIDER_RETURNS_ON)
    ship.marines_gone += not returned
    turn.note(facts.Raided(ship, target, target.systems[slot], faces, faces[0] >= 5, returned))
    return faces[0] >= 5


def _deliver(turn: Turn, ship: Ship, strikes: Sequence[Strike], allowed: int) -> int:
    """A ship's transporters and boarding torpedoes. The answer is how many more it may send."""
    raiders = marines_of(ship)  # one that returns does not go again
    for strike in strikes:
        target, count, slot = strike.target, strike.hit.troops, strike.shot and strike.shot.at_system
        if strike.means == troops.BoardingTorpedo.id:
            sent = [Party(side=ship.side, home=ship.id, marine=True, hired=True)] * count
        elif slot is None:
            sent = troops.embark(ship, min(count, allowed))
            allowed -= len(sent)
        else:
            if count and min(raiders, marines_of(ship)) > 0:
                raiders -= 1
                if _raid(turn, ship, target, slot):
                    turn.strikes.append(replace(strike, hit=Hit({}, needles=True)))
            continue
        if sent:
            turn.note(facts.Crossed(ship, target, strike.means, *_land(turn, target, sent)))
    return allowed


def _storm(turn: Turn, ship: Ship, target: Ship) -> None:
    sent, defenders = to_send(turn.battle, ship), factors(target, defending=True)
    won, left, rounds = melee.storm(sent, defenders, turn.dice)
    turn.note(facts.Stormed(ship, target, rounds, won))
    if won:
        ship.factors_lost += sum(sum(ours) < sum(theirs) for ours, theirs in rounds)
        target.fate, target.captor = "captured", ship.side
        turn.note(facts.Captured(target))
    else:
        ship.factors_lost += sent // 2
        target.factors_lost += defenders - left


def _cross(turn: Turn, ship: Ship, target: Ship, allowed: int) -> None:
    """From alongside; or to a friend, by transporter."""
    battle, means = turn.battle, "alongside"
    if reason := not_alongside(battle, ship, target):
        if target.side != ship.side or not target.exposed or not (beams := beams_to(battle, ship, target)):
            if not any(ship.systems[slot].kind in CARRIERS for slot, aim in ship.orders.aims.items() if aim):
                turn.note(facts.NoCrossing(ship, target, reason))
            return
        hits = [gunnery.roll(gunnery.attack_on(shot, target), turn.dice) for shot in beams]
        means, allowed = troops.Transporter.id, min(allowed, sum(hit.troops for hit in hits))
    elif battle.options.quick_boarding and target.side != ship.side:
        _storm(turn, ship, target)
        return
    if (sent := troops.embark(ship, allowed)) or means != "alongside":
        turn.note(facts.Crossed(ship, target, means, *_land(turn, target, sent)))


def _fight(turn: Turn, ship: Ship) -> None:
    """One turn of it."""
    before = ship.boarders
    parties = parties_of(ship) if ship.orders.standing.repel == "all" else 0
    result = melee.melee(len(before), _assault(turn.battle, before), marines_of(ship), parties, turn.dice)
    ship.boarders = tuple(party for n, party in enumerate(before) if n not in result.dead)
    ship.marines_gone += result.marines_lost
    ship.parties_busy = result.parties_used
    turn.note(facts.Fought(ship, result, len(ship.boarders), marines_of(ship)))
    if result.hull and ship.fate:
        ship.damage = min(ship.design.hull, ship.damage + result.hull)
    elif result.hull and (home := turn.battle.ship(ship.boarders[0].home)):
        hit = Hit({}, [Blow(result.hull, "internal")])
        turn.strikes.append(Strike(home, ship.at, BOARDERS, ship, hit))


def is_pending(battle: Battle) -> bool:
    return any(s.orders.board or s.boarders for s in battle.ships if not s.fate and not s.bobbles)


def resolve(turn: Turn) -> None:
    """After the ships' fire is rolled, and before it lands. What boarders do to a hull lands with it."""
    battle = turn.battle
    carried = [strike for strike in turn.strikes if strike.means in CARRIERS]
    turn.strikes[:] = [strike for strike in turn.strikes if strike.means != troops.Transporter.id]
    for ship in battle.ships:
        own = [strike for strike in carried if strike.by is ship and not strike.target.fate]
        target = None if ship.fate else battle.ship(ship.orders.board)
        if not own and not target:
            continue
        with by_chance():
            allowed = _deliver(turn, ship, own, ship.orders.boarders or troops.usual_party(ship))
            if target:
                _cross(turn, ship, target, allowed)
    for ship in battle.ships:
        if ship.boarders and not ship.fate and not ship.bobbles:
            with by_chance():
                _fight(turn, ship)


def tidy(turn: Turn) -> None:
    """At the end of a turn. Aboard a ship that has left, the fight is settled at once (ruling)."""
    battle = turn.battle
    for ship in battle.ships:
        ship.parties_busy = 0
        if not ship.boarders:
            continue
        ship.boarders = tuple(
            party
            for party in ship.boarders
            if party.side != ship.side and not battle.sides[party.side].resigned and battle.ship(party.home)
        )
        while ship.boarders and ship.fate in ("withdrew", "jumped", "abandoned"):
            if ship.fate != "abandoned":
                _fight(turn, ship)
            if ship.boarders and (ship.fate == "abandoned" or not ship.hull_left):
                ship.fate, ship.captor = "captured", ship.boarders[0].side
                turn.note(facts.Captured(ship))
        if ship.fate:
            for party in ship.boarders if ship.fate == "captured" else ():
                if not party.hired and (home := battle.ship(party.home)):
                    troops.take_in(home, party)
            ship.boarders = ()
