"""A standing order to meet a big seeker with a wild weasel, which saves a stop. The helm has the other answer."""

from bot.games.starfleet.model.orders import BIG_SEEKER_RANGE
from bot.games.starfleet.model.state import Play
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.combat.radar import coming_for
from bot.games.starfleet.rules.energy import shuttles
from bot.games.starfleet.rules.equipment.system import Segment, Stage, System, hindrance
from bot.games.starfleet.rules.kinds.weasels import MOST_SPEED
from bot.games.starfleet.rules.movement.manoeuvres import SAFE_TO_STOP

LAST_MOMENT = 3  # hexes; a weasel silences its ship, so it waits until then


class WeaselAnswer(System):
    segments = (Segment.MOVED,)

    def fitted(self, ship: Ship) -> bool:
        return ship.plan.on_seeker == "weasel"

    def fill(self, ship: Ship, budget: Budget, stage: Stage) -> None:
        """One that is charged, or half charged, is kept so by every form."""
        has_one = ship.stores.weasels + ship.stores.weasels_begun or "weasel" in ship.form.lines
        if stage == "holding" and self.fitted(ship) and not has_one and shuttles(ship):
            budget.top_up("weasel", min(1, int(budget.room())))

    def act(self, play: Play, segment: Segment) -> None:
        battle, hole = play.battle, play.battle.terrain.black_hole
        for ship in filter(self.fitted, battle.active()):
            if not ship.stores.weasels or not shuttles(ship) or ship.weasel is not None or ship.hidden:
                continue
            seeker = coming_for(battle, ship, BIG_SEEKER_RANGE)
            if not seeker or hindrance(battle, ship, "shuttle"):
                continue
            if ship.speed <= MOST_SPEED:
                if ship.at.range_to(seeker.at) <= LAST_MOMENT:
                    ship.plan.weasel_on = battle.impulse
            elif ship.stops_at is None and not (hole and ship.at.range_to(hole) < SAFE_TO_STOP):
                ship.plan.stop_on = battle.impulse
