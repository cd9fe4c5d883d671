"""Boarding: its reports, the words for its orders with their odds, and its choices."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from bot.engine.dice import faces_text
from bot.engine.events import Event, Fact, decisive, notable, private, working
from bot.engine.orders.pages import Choice
from bot.engine.text import counted, escape, listing
from bot.games.fullthrust.model import boarding_facts as facts
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.play import intents
from bot.games.fullthrust.play.steering import after_moving
from bot.games.fullthrust.rules import boarding
from bot.games.fullthrust.rules.melee import Odds
from bot.games.fullthrust.rules.notation import label
from bot.games.fullthrust.rules.systems.troops import Transporter, marines_of, parties_of

ASSAULTS = {
    "auto": "One for each defending marine, and the rest for the hull",
    "hull": "All for the hull",
    "marines": "All for the marines, while there are any",
}
REPELS = {
    "all": "Damage control fights, and then repairs nothing",
    "marines": "Damage control keeps repairing",
}
MEANS = {"alongside": "from alongside", "shuttle": "by assault shuttle"}


def troops_text(marines: int, parties: int) -> str:
    units = {counted(marines, "marine"): marines, counted(parties, "crew party", "crew parties"): parties}
    return listing(text for text, count in units.items() if count) or "nobody"


def _crossed(fact: facts.Crossed) -> Event:
    by, target = fact.by.shown, fact.target.shown
    if fact.means == "turned back":
        return notable(f"{target}'s advanced screen turns back {by}.")
    sent, how = troops_text(fact.marines, fact.parties), MEANS.get(fact.means, f"by {fact.means}")
    lost = f"; {fact.lost} lost" if fact.lost else ""
    dice = f" (rolled {faces_text(fact.faces)}{lost})" if fact.faces else ""
    if fact.by.side == fact.target.side or not fact.marines + fact.parties:
        return notable(f"{by} sends {sent} to {target} {how}{dice}.")
    return decisive(f"**{by} boards {target}** with {sent}, {how}{dice}.")


def reports(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Crossed():
            yield _crossed(fact)
        case facts.NoCrossing(ship, target, reason):
            yield private(ship.side, f"{ship.shown} cannot board {target.shown}: {reason}.")
        case facts.Fought(ship, melee, boarders, marines):
            if dice := "; ".join(f"{who} {faces_text(faces)}" for who, faces in melee.rolls.items() if faces):
                yield working(f"Aboard {ship.shown}: {dice} (Boarding).")
            guards = f"; {counted(melee.marines_lost, 'defending marine')} killed ({marines} left)"
            dead = f"{counted(len(melee.dead), 'boarder') if melee.dead else 'no boarder'} killed ({boarders} left)"
            text = f"{dead}{guards if melee.marines_lost else ''}"
            heading = f"Aboard {ship.shown}" if boarders else f"**{ship.shown} repels its boarders**"
            yield notable(f"{heading}: {text}.")
        case facts.Stormed(ship, target, rounds, won):
            for ours, theirs in rounds:
                totals = (
                    f"{len(ours)} factors roll {sum(ours)}, against {len(theirs)} that roll {sum(theirs)}"
                )
                yield working(f"{ship.shown}'s {totals} (Boarding).")
            result = "overwhelm its crew" if won else "are beaten back"
            yield notable(f"{ship.shown}'s parties board {target.shown}, and {result}.")
        case facts.Raided(ship, target, system, faces, wrecked, returned):
            what = f"{target.shown}'s {escape(label(target, system))}"
            does, fate = "wrecks" if wrecked else "fails to reach", "returns" if returned else "dies"
            yield notable(
                f"A marine of {ship.shown}'s {does} {what}, and {fate} (rolled {faces_text(faces)})."
            )
        case facts.Casualties(ship, needs, faces, marines, boarders):
            yield working(
                f"{ship.shown}'s marines, then its boarders, dying on {needs}+: {faces_text(faces)}."
            )
            fallen = {counted(marines, "marine"): marines, counted(boarders, "boarder"): boarders}
            if marines or boarders:
                yield notable(
                    f"The damage to {ship.shown} kills {listing(k for k, n in fallen.items() if n)}."
                )
        case facts.Captured(ship):
            yield decisive(f"**{ship.shown} is captured** by {ship.captor}, and is out of the battle.")


def odds_text(odds: Odds) -> str:
    """To the nearest 5%, since it comes from trial fights."""
    chance = round(odds.capture * 20) * 5
    capture = "under 5%" if not chance else "over 95%" if chance == 100 else f"about {chance}%"
    return f"{capture} to capture" + (f", expect {odds.hull:.1f} hull" if odds.hull else "")


def _prospect(battle: Battle, ship: Ship, target: Ship) -> str:
    """Plain text."""
    sent, quick = boarding.to_send(battle, ship), battle.options.quick_boarding
    marines = min(sent, marines_of(ship))
    who = counted(sent, "factor") if quick else troops_text(marines, sent - marines)
    if target.side == ship.side or target.unidentified:
        return who
    return f"{who}: {odds_text(boarding.odds(battle, ship, target, sent, by_factors=quick))}"


def _by_any_means(battle: Battle, ship: Ship, target: Ship, verb: str) -> str:
    """For a ship that need not come alongside. With movement, the other is taken to fly straight on."""
    table = after_moving(battle, [ship, target]) if battle.step == "move" else battle
    ours, theirs = table.ship(ship.id) or ship, table.ship(target.id) or target
    if not (reason := boarding.not_alongside(table, ours, theirs)):
        return f"**{verb} {target.shown}** with {_prospect(battle, ship, target)}."
    if target.side == ship.side or target.unidentified:
        return f"**{verb} {target.shown}** with up to {_prospect(battle, ship, target)}."
    if not (shots := boarding.carrying(table, ours, theirs)):
        unless = " if that flies straight on" if battle.step == "move" else ""
        return f"**Cannot board {target.shown}**{unless}: {reason}, and no transporter or torpedo bears."
    landed, odds = boarding.odds_across(table, ours, theirs, shots)
    return f"**{verb} {target.shown}**, and should land {landed:.1f} this turn: {odds_text(odds)}."


class Boardings:
    """What is found once for a whole fleet."""

    def __init__(self, battle: Battle) -> None:
        self._battle, self._prizes = battle, cache(partial(boarding.prizes, battle))
        self._boarded = [ship for ship in battle.ships if ship.boarders]

    def ordered(self, ship: Ship, misses: Sequence[facts.NoCrossing]) -> Iterator[str]:
        """For its own side. `misses` are from the forecast."""
        battle, standing = self._battle, ship.orders.standing
        if target := battle.ship(ship.orders.board):
            verb = "Reinforces" if target.side == ship.side else "Boards"
            if misses:
                yield f"**Cannot board {target.shown}** if that flies straight on: {misses[0].reason}."
            elif any(map(ship.working, boarding.CARRIERS)):
                yield _by_any_means(battle, ship, target, verb)
            else:
                yield f"**{verb} {target.shown}** with {_prospect(battle, ship, target)}."
        raids = (ship.orders.aims.get(gun.slot) for gun in ship.working(Transporter.id))
        for aim in dict.fromkeys((aim.target, aim.system) for aim in raids if aim and aim.system is not None):
            if victim := battle.ship(aim[0]):
                system = escape(label(victim, victim.systems[aim[1]]))
                yield f"**Raids {victim.shown}'s {system}**: a marine who gets across wrecks it on 5+."
        boarded = (s for s in self._boarded if s is not target and any(p.home == ship.id for p in s.boarders))
        sent_to = [*filter(None, [target]), *boarded]
        for prize in (each for each in sent_to if each.id not in (ship.orders.priorities or ())):
            if prize.id in self._prizes(ship.side):
                yield f"Suggested fire spares {prize.shown}, to take it as a prize."
        if ship.boarders:
            odds = odds_text(boarding.odds(battle, ship, ship, 0)).replace("to capture", "to be captured")
            crew = troops_text(marines_of(ship), parties_of(ship))
            yield f"**Boarded**: {len(ship.boarders)} against {crew}; {odds}."
        if standing.repel != "all":
            yield "Repel with marines."
        if standing.assault != "auto":
            yield f"Boarders go for the {standing.assault}."


def choices(battle: Battle, ship: Ship) -> Iterator[Choice]:
    """With movement, each comes with the move that brings it alongside."""
    if battle.step == "fire":
        close = battle.exposed_within(ship.at, boarding.WITHIN)
        near = [s for s in close if s.id != ship.id and (s.side != ship.side or s.boarders)]
        targets = [(each, "") for each in near if not boarding.not_alongside(battle, ship, each)]
    else:
        keen = marines_of(ship) or battle.options.quick_boarding
        targets = [(foe, f"{helm}, ") for foe, helm in intents.boardable(battle, ship)] if keen else []
    for target, helm in targets[:4]:
        verb = "Reinforce" if target.side == ship.side else "Board"
        yield Choice(f"{verb} {target.name}", f"{helm}board #{target.id}", _prospect(battle, ship, target))


def standing_choices(battle: Battle, ship: Ship) -> Iterator[Choice]:
    standing = ship.orders.standing
    if ship.boarders:
        others = (each for each in REPELS.items() if each[0] != standing.repel)
        yield from (Choice(f"Repel with {name}", f"repel {name}", note) for name, note in others)
    if ship.orders.board or any(party.home == ship.id for other in battle.ships for party in other.boarders):
        aims = (each for each in ASSAULTS.items() if each[0] != standing.assault)
        yield from (Choice(f"Boarders: {name}", f"boarders {name}", note) for name, note in aims)
