"""The state of the battle and the list of its fleets, in Markdown."""

from bot.engine.battles.state import LOBBY
from bot.engine.events import Seat
from bot.engine.numbers import show
from bot.engine.text import escape, listing, within
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Seeker, Ship
from bot.games.starfleet.orders.wording import findings, situation, whereabouts
from bot.games.starfleet.play import muster
from bot.games.starfleet.rules import victory
from bot.games.starfleet.rules.equipment.intelligence import knows
from bot.games.starfleet.rules.ships import outfit
from bot.games.starfleet.rules.terrain.waves import strength_of
from bot.games.starfleet.views.equipment.display import DISPLAYS, notes_on
from bot.games.starfleet.views.scene import moment

ROOM = 560  # for each list of ships or seekers
SET_UP_HELP = (
    "Before the start, `/orders text:` fits a ship out: `NAME buy 2 T-bombs` (also NSM, marines, commandos, "
    "Prime Team, MRS shuttle, SWAC, fighters, interceptors and PFs), `buy 2 type-IV`, "
    "`drones slow`, `refit none`, `enter 3530 facing A`, `rotate 2 left`."
)


def prompt(battle: Battle) -> str:
    if battle.step == "energy":
        return f"{battle.this_turn}: energy and plans"
    before = "movement" if battle.step == "move" else "fire"
    return f"{battle.this_turn}, impulse {battle.impulse}: a break before {before}"


def status(battle: Battle, seat: Seat | None) -> str:
    lines = [f"Year {battle.options.year}, {moment(battle)}."]
    on_points = not any(force.objective for force in battle.forces)
    for name, points in victory.scores(battle).items():
        lines.append(f"**{name}**" + (f": {points} victory points" if on_points else ""))
        ships = [ship for ship in battle.every(Ship) if ship.side == name]
        conditions = (f"`#{ship.id}` {ship.shown}: {condition_seen(battle, seat, ship)}" for ship in ships)
        lines.append(within(conditions, ROOM, len(ships)))
    lines.append(seekers_text(battle, seat, ROOM))
    lines.append(within((line for each in DISPLAYS for line in each.status(battle, seat)), ROOM))
    if battle.waves:
        waves = (f"strength {strength_of(battle, wave)} at radius {wave.radius}" for wave in battle.waves)
        lines.append(f"Gravity waves: {listing(waves)}.")
    return "\n".join(filter(None, lines))


def condition(battle: Battle, ship: Ship) -> str:
    return ", ".join([situation(battle, ship), *notes_on(battle, ship)])


def condition_seen(battle: Battle, seat: Seat | None, ship: Ship) -> str:
    if knows(battle, seat, ship, "I"):
        return condition(battle, ship)
    return ", ".join([whereabouts(battle, ship), *notes_on(battle, ship)])


def seekers_text(battle: Battle, seat: Seat | None, room: int) -> str:
    seekers = battle.every(Seeker)
    lines = (
        f"{seeker.shown} ({seeker.side}) in {seeker.at}"
        + (f": {findings(battle, seeker)}" if seat in (seeker.side, *seeker.known_to) else "")
        for seeker in seekers
    )
    return within(lines, room, len(seekers))


def roster(battle: Battle, seat: Seat | None = None) -> str:
    lines = []
    for name, side in battle.sides.items():
        for place in side.forces:
            force, ships = battle.forces[place], muster.ships_in(battle, place)
            readiness = ("0", "I", "II", "III")[force.weapon_status]
            arrival = f", turn {force.turn}" if force.turn > 1 else ""
            lines.append(f"**{name}**, {spending(battle, place)}, weapon status {readiness}{arrival}")
            entries = (_entry(s) if knows(battle, seat, s, "H") else f"`#{s.id}` {s.shown}" for s in ships)
            lines.append(within(entries, ROOM, len(ships)) or "No ships yet.")
    return "\n".join([*lines, SET_UP_HELP] if battle.step == LOBBY else lines)


def spending(battle: Battle, place: int) -> str:
    force, points = battle.forces[place], show(sum(map(outfit.total_points, muster.ships_in(battle, place))))
    return f"{escape(force.name)}: {points}{f' of {force.budget}' if force.budget else ''} BPV"


def _entry(ship: Ship) -> str:
    extras = [f"{count} {item}" for item, count in ship.bought.items()]
    if outfit.racks(ship):
        extras.insert(0, f"{ship.drone_speed} drones")
    if ship.refit != "none" and any(mount.accelerator for mount in ship.mounts):
        extras.insert(0, f"{ship.refit} refit")
    design = escape(f"{ship.design.name} {ship.design.role}")
    cost = f"{show(outfit.total_points(ship))} BPV"
    return f"`#{ship.id}` {ship.shown}: {', '.join([design, cost, *extras])}"
