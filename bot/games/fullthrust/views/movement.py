"""Special moves and terrain, as the lines of a report."""

from collections.abc import Iterator

from bot.engine.dice import faces_text
from bot.engine.events import Event, Fact, decisive, detail, notable, private, working
from bot.engine.text import escape, listing
from bot.games.fullthrust.model import movement_facts as facts
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.rules.gunnery import mu, place
from bot.games.fullthrust.rules.movement import ramming
from bot.games.fullthrust.rules.notation import label
from bot.games.fullthrust.rules.registry import ORDNANCE
from bot.games.fullthrust.rules.terrain.sight import FOUND_ON
from bot.games.fullthrust.views.words import motion


def terrain_words(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Charted(terrain):
            pieces = (f"{each.shown} at {place(each.at)}" for each in terrain)
            yield notable(f"Terrain: {listing(pieces, most=8)}. `/rule query:terrain` says what it does.")
        case facts.Dodge(ship, body, needs, face):
            hopeless = "a cloaked ship cannot dodge" if ship.cloak else "too fast to dodge"
            how = f"rolled {face}, needing {needs}+" if face else hopeless if ship.fate else "slow enough"
            if ship.fate:
                yield decisive(f"**{ship.shown} is destroyed** on {body.shown} ({how}).")
            else:
                yield notable(f"{ship.shown} dodges {body.shown} ({how}).")
        case facts.Crashed(ship, body):
            yield decisive(f"**{ship.shown} is destroyed**: it crashes into {body.shown}.")
        case facts.Ricochet(ship, body):
            yield notable(f"{ship.shown} glances off {body.shown}, unharmed in its bobble.")
        case facts.Pulled(ship, body, strength):
            yield detail(f"{body.shown} pulls on {ship.shown}, with strength {strength}.", "pull of gravity")
        case facts.Battered():
            yield from _battering(fact)
        case facts.Absorbed(marker, body):
            firer = battle.units[marker.firer].shown
            yield notable(f"{firer}'s {ORDNANCE[marker.weapon].round_name} is lost against {body.shown}.")
        case facts.Sighting(ship, target, cloud, face, found):
            text = f"{target.shown} through {cloud.shown} (rolled {face}, needing {FOUND_ON}+)."
            yield (
                working(f"{ship.shown} finds {text}")
                if found
                else notable(f"{ship.shown} cannot find {text}")
            )
        case facts.Shattered(ship, excess, face, debris):
            rolled = f"(rolled {face}, with {excess} excess damage)"
            if debris:
                yield notable(
                    f"{ship.shown}'s wreck explodes into a field {2 * debris.radius:g} mu across {rolled}."
                )
            else:
                yield working(f"{ship.shown}'s wreck holds together {rolled}.")


def _battering(fact: facts.Battered) -> list[Event]:
    """In a cloaking field its damage is public, but the terrain and the dice would tell its place and velocity."""
    if not fact.ship.last_seen or fact.ship.fate:
        return [_battered(fact)]
    own = private(fact.ship.side, _battered(fact).text)
    return [own, _battered(fact, "inside its cloaking field")] if fact.points else [own]


def _battered(fact: facts.Battered, cause: str = "") -> Event:
    ship, cause = fact.ship, cause or f"from {fact.by} (rolled {faces_text(fact.faces)})"
    if ship.fate:
        return decisive(f"**{ship.shown} is destroyed**: {fact.points} {cause}.")
    if not fact.points:
        return detail(f"{ship.shown} takes nothing {cause}.", "harmless attack")
    text = (
        f"**{ship.shown}** takes **{fact.points}** damage {cause}: hull {ship.hull_left}/{ship.design.hull}"
    )
    failed = [ship.systems[slot] for slot in dict.fromkeys(fact.failed)]
    names = [escape(label(ship, system)) + ("" if system.out else " (halved)") for system in failed]
    return decisive(f"{text}; loses {listing(names, most=len(names))}.") if names else notable(f"{text}.")


def special_move_words(battle: Battle, fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Strained(ship, wanted, faces, works, hits):
            drive = "knocked out" if ship.systems[0].out else "halved"
            instead = "" if ship.last_seen else f", and it makes `{ship.orders.helm}` for `{wanted}`"
            result = "works" if works else f"fails{instead}"
            text = f"{ship.shown}'s emergency thrust {result} (rolled {faces_text(faces)})"
            yield decisive(f"{text}. **Its Drive is {drive}.**") if hits else notable(f"{text}.")
        case facts.Rammed():
            yield _rammed(fact)
        case facts.Tow(tower, towed, what):
            thrust = f": together they have thrust {tower.drive.thrust}" if what == "holds" else ""
            yield notable(f"{tower.shown}'s tow of {towed.shown} {what}{thrust}.")
        case facts.Scattered(ship, leader):
            yield private(ship.side, f"{ship.shown} is out of step, and no longer follows {leader.shown}.")
        case facts.DroppedIn(ship, aimed_at, scatter):
            yield decisive(f"**{ship.shown} arrives by FTL** at {place(ship.at)}, {motion(ship)}.")
            if scatter:
                off = f"{scatter[0]} mu toward {scatter[1]} o'clock"
                yield working(
                    f"{ship.shown} aimed at {place(aimed_at)}, and scatters {off} (Arriving by FTL)."
                )
        case facts.Scrolled(by):
            size = f"{battle.width} x {battle.height}"
            yield notable(
                f"The table scrolls: every place shifts by x {by.x:+g}, y {by.y:+g}. It is {size} mu."
            )
        case facts.Chase(side, ships, score, against):
            names, rolls = listing(ship.shown for ship in ships), f"({score} against {against})"
            if score >= against:
                yield decisive(f"**{side} disengages {names}** {rolls}.")
            else:
                yield notable(f"{side} cannot shake off the pursuit of {names} {rolls}.")


def _rammed(fact: facts.Rammed) -> Event:
    ship, target = fact.ship, fact.target
    tries = f"{ship.shown} tries to ram {target.shown}"
    if not fact.crew:
        return notable(
            f"{tries}, but ends {mu(ship.at.range_to(target.at))} away; it needs {ramming.WITHIN}."
        )
    if not fact.scores:
        return notable(
            f"{tries}, but its crew refuses (rolled {fact.crew}, needing {ramming.CREW_OBEYS_ON})."
        )
    own, other = fact.scores
    if own > other:
        return decisive(f"**{ship.shown} rams {target.shown}** (D6 + thrust: {own} against {other}).")
    return notable(f"{tries}, which evades (D6 + thrust: {own} against {other}).")
