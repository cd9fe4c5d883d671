"""A side's forecast in words: what handing in its orders now will do."""

from collections import Counter

from bot.engine.events import Seat
from bot.engine.orders.forecast import Forecast
from bot.engine.text import counted, listing, within
from bot.games.starfleet.model.facts import Fired, Reached, WaveHit
from bot.games.starfleet.model.orders import BREAKS
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.play.forecast import forecast
from bot.games.starfleet.rules.weapons.registry import WEAPONS
from bot.games.starfleet.views.equipment.display import DISPLAYS

HARM_ROOM, ROOM = 500, 1300  # the ships have what the harms leave


def outlook(view: Battle, seat: Seat) -> str:
    """The harms are those of the whole turn, since a break that is foreseen may never come."""
    ahead, ships = forecast(view, seat), view.active(seat)
    after, stops = ahead.after, ahead.after.stops > view.stops
    whole_turn = forecast(view, seat, breaks=False) if stops else ahead
    until = f"by impulse {after.impulse}, when play stops for you{_why(view, after, seat)}"
    warnings = within(whole_turn.warnings(view), HARM_ROOM)
    lines = [
        warnings,
        f"If the enemy flies straight on and holds its fire, {until if stops else 'by the end of the turn'}:",
        within((_line(ahead, ship) for ship in ships), ROOM - len(warnings), len(ships)),
    ]
    return "\n".join(filter(None, lines))


def _why(view: Battle, after: Battle, seat: Seat) -> str:
    before, orders = view.sides[seat].orders, after.sides[seat].orders
    met = [orders.wording(kind) for kind in orders.spent if kind in BREAKS and kind not in before.spent]
    return f" ({listing(met)})" if met else ""


def _line(ahead: Forecast[Battle], ship: Ship) -> str:
    end = ahead.after.get(Ship, ship.id) or ship
    parts = [f"is in hex {end.at}" if end.in_play else "is gone"]
    salvoes: dict[str, list[Fired]] = {}
    for fired in (each for each in ahead.of(Fired) if each.ship is end):
        salvoes.setdefault(fired.target.shown, []).append(fired)
    for target, salvo in salvoes.items():
        kinds = Counter(
            WEAPONS[mount.type].label for mount in end.mounts if any(f.mount is mount for f in salvo)
        )
        weapons = listing(counted(count, label) if count > 1 else label for label, count in kinds.items())
        parts.append(f"fires {weapons} at {target} from impulse {salvo[0].impulse}")
    parts += [part for display in DISPLAYS for part in display.outlook(ahead, end)]
    if waves := [str(hit.strength) for hit in ahead.of(WaveHit) if ship.id in hit.turned]:
        parts.append(f"is hit by {'a wave' if len(waves) == 1 else 'waves'} of {listing(waves)}")
    if seekers := [each.seeker.shown for each in ahead.of(Reached) if each.target is end]:
        parts.append(f"can be reached by {listing(seekers, most=3)}")
    return f"- {ship.shown} {'; '.join(parts)}."
