"""What a seat may not know."""

from bot.engine.events import Seat
from bot.games.starfleet.accelerator.arming import NONE, Accelerator
from bot.games.starfleet.plans import Form, Plan, Standing
from bot.games.starfleet.ships.outfit import LEFT_TO_GAME_MASTER
from bot.games.starfleet.state import Battle
from bot.games.starfleet.units import NOWHERE, Seeker, Ship, Stores


def hide(battle: Battle, seat: Seat | None) -> None:
    for name, side in battle.sides.items():
        if name != seat:
            side.orders = Standing()
    for ship in battle.ships.values():
        if ship.side != seat:
            _hide_ship(ship)
    for seeker in battle.seekers.values():
        if seeker.side != seat:
            _hide_seeker(seeker, seat in seeker.known_to)
    for wave in battle.waves:
        wave.gaps = {}  # they would place a hidden ship


def take_orders(battle: Battle, known: Battle, seat: Seat) -> None:
    """Orders are entered on the seat's own view, so no refusal can leak. This copies them back."""
    battle.sides[seat] = known.sides[seat]
    battle.ships |= {number: ship for number, ship in known.ships.items() if ship.side == seat}
    battle.seekers |= {number: seeker for number, seeker in known.seekers.items() if seeker.side == seat}


def _hide_ship(ship: Ship) -> None:
    ship.stores, ship.form, ship.plan = Stores(), Form(), Plan()
    ship.bought = {item: count for item, count in ship.bought.items() if item in LEFT_TO_GAME_MASTER}
    for mount in ship.mounts:
        if mount.energy or mount.turns or mount.ammunition:
            mount.energy, mount.turns, mount.ammunition = NONE, 0, ()
        if gun := mount.accelerator:
            mount.accelerator = Accelerator(type=gun.type, damaged=gun.damaged, repaired_as=gun.repaired_as)
    if ship.berth:
        ship.at, ship.facing, ship.rotation = ship.berth.at, ship.berth.facing, 0
    if ship.hidden:
        ship.at, ship.facing, ship.trail, ship.entered_by, ship.moved_at = NOWHERE, 0, [], 0, 0
        ship.shield_level, ship.fire_control, ship.ecm, ship.eccm = "full", "on", 0, 0


def _hide_seeker(seeker: Seeker, identified: bool) -> None:
    """Only a lab reveals the warhead and the target (FRJD1.313), and nothing reveals a pseudo-torpedo."""
    seeker.pseudo, seeker.guide, seeker.released, seeker.decoy = False, None, False, None
    if not identified:
        seeker.target, seeker.warhead, seeker.drone = None, NONE, ""
        if not seeker.flown:
            seeker.entered_by = seeker.facing  # until it moves, this points at the target
