"""The option `blips`: a ship shows only its size until it is near, is scanned, or gives itself away."""

from collections.abc import Iterator

from bot.engine.events import Fact
from bot.engine.orders.forecast import by_chance
from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.attacks import Shot, Turn
from bot.games.fullthrust.model.movement_facts import Endangered, Pulled, Scattered
from bot.games.fullthrust.model.ranges import in_range, nearest
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Blip, Ship, System
from bot.games.fullthrust.rules import gunnery, protection

SEEN_WITHIN = 36
SCAN, ADVANCED_SCAN, LOST_TO_ECM = 54, 72, 6
IDENTIFIES_ON = 5
CALL_SIGNS = (
    *("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot", "Golf", "Hotel", "India", "Juliet", "Kilo"),
    *("Lima", "Mike", "November", "Oscar", "Papa", "Quebec", "Romeo", "Sierra", "Tango", "Uniform", "Victor"),
    *("Whiskey", "Xray", "Yankee", "Zulu"),
)
# Facts that name a ship, and tell the enemy nothing of it.
_DISCREET = (
    *(facts.Moved, facts.Steered, facts.Dropped, facts.Forgone, facts.Switched, facts.Mustered),
    *(facts.Identified, facts.Scanned, Pulled, Endangered, Scattered),
)


def call_sign(battle: Battle) -> str:
    """For a ship that is given no name, as its design's would identify it."""
    return CALL_SIGNS[len(battle.ships) % len(CALL_SIGNS)]


def craft_number(battle: Battle, carrier: Ship, nth: int) -> int:
    """A gap in the ships' numbers would count a blip's hangars. An order can name a number of six digits."""
    return carrier.id * 1000 + nth if carrier.blip and carrier.id < 1000 else battle.new_id()


def size_shown(ship: Ship) -> Blip:
    if decoys := ship.working("decoy"):
        return "capital" if any("capital" in decoy.traits for decoy in decoys) else "cruiser"
    return ship.design.size_class


def identify(turn: Turn, ship: Ship, by: Ship | None = None) -> None:
    if ship.blip and not ship.last_seen:
        ship.blip = ""
        turn.note(facts.Identified(ship, by))


def _named_in(fact: Fact) -> Iterator[Ship]:
    for value in () if isinstance(fact, _DISCREET) else vars(fact).values():
        if isinstance(value, Shot):
            yield value.ship
        elif isinstance(value, Ship):
            yield value


def give_away(turn: Turn) -> None:
    """Whatever a blip does or suffers, other than a move, identifies it (ruling)."""
    for ship in [ship for fact in turn.log.facts for ship in _named_in(fact)]:
        identify(turn, ship)


def scan(turn: Turn) -> None:
    """After movement. A blip scans with its fire controls only if ordered to, as that identifies it."""
    battle = turn.battle
    ships = [ship for ship in battle.ships if ship.on_table and not ship.last_seen]
    others = {side: [ship for ship in ships if ship.side != side] for side in battle.sides}
    for ship in (ship for ship in ships if ship.blip):
        if any(ship.at.range_to(foe.at) <= SEEN_WITHIN for foe in nearest(ship.at, others[ship.side])):
            identify(turn, ship)
    lost = {ship.id: LOST_TO_ECM * protection.ecm(battle, ship) for ship in ships if ship.blip}
    for ship in [ship for ship in ships if lost and ship.in_command and not ship.cloak]:
        active = gunnery.fire_controls(ship) if ship.orders.scan or not ship.blip else 0
        if not active and not ship.working("sensors"):
            continue
        reach = ADVANCED_SCAN if ship.has_advanced("fire control") else SCAN
        near = in_range(ship.at, reach, [o for o in others[ship.side] if o.blip and not o.cloak])
        blips = [blip for blip in near if ship.at.range_to(blip.at) <= reach - lost[blip.id]]
        blips = [blip for blip in blips if not battle.blocker(ship.at, blip.at)]
        blips.sort(key=lambda blip: ship.at.range_to(blip.at))
        for blip in blips[:active]:
            identify(turn, blip, ship)
            identify(turn, ship)
        for sensors, blip in zip(ship.working("sensors"), blips[active:], strict=False):
            with by_chance():
                _listen(turn, ship, sensors, blip)


def _listen(turn: Turn, ship: Ship, sensors: System, blip: Ship) -> None:
    """A D6, 2 more for superior sensors, and a D6 less against ECM."""
    faces = turn.dice.roll(1 + bool(protection.ecm(turn.battle, blip)), "a sensor scan")
    score = faces[0] + 2 * bool(sensors.traits) - sum(faces[1:])
    sensors.used = True
    turn.note(facts.Scanned(ship, blip, faces, score))
    if score >= IDENTIFIES_ON:
        identify(turn, blip)
