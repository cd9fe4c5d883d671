"""Firing the weapons of A Call to Arms: Star Fleet."""

from collections.abc import Sequence
from functools import partial

from pydantic import ValidationError

from bot.engine.copies import copied
from bot.engine.dice import Dice, faces_text
from bot.engine.events import Log
from bot.engine.refusals import Illegal, Unreadable
from bot.engine.text import counted, listing, quote
from bot.games.acta.model import units
from bot.games.acta.model.design import Mount
from bot.games.acta.model.house import standard_house
from bot.games.acta.model.orders import Shot
from bot.games.acta.model.state import Battle, Play
from bot.games.acta.orders.firing import weapons_named
from bot.games.acta.rules import aiming, attacks
from bot.games.acta.ruleset import CallToArms
from bot.games.acta.views import reports
from bot.games.tracker.gunnery.volley import Gun, Gunnery, Scored, read_count, why_not
from bot.games.tracker.model.state import Hit, Ship
from bot.games.tracker.sheets.acta import HERE, battle_of, opponent, sheet_of, stand_in


def _mount(typed: str, dice: int) -> Mount | None:
    if typed.removesuffix("s") in ("shuttle", "suicide shuttle"):
        return Mount.model_construct(type="shuttle", dice=dice)
    try:
        return Mount.model_validate({"type": typed}).model_copy(update={"dice": dice})
    except ValidationError:
        return None


class CallToArmsGunnery(Gunnery):
    """A number before a weapon is its Attack Dice."""

    game, mark = CallToArms.id, r"\bacta\b|(?<=[0-9]) ?(?:ad|attack dice)(?: of)?(?= )"
    unit = "hits"

    @staticmethod
    def weapons(ship: Ship | None) -> list[str]:
        if ship is None:
            return [f"acta {kind}" for kind in standard_house().weapons]
        return ["all", *sheet_of(ship).weapon_names(), *(["shuttle"] if sheet_of(ship).shuttles else [])]

    @staticmethod
    def knows(weapon: str) -> bool:
        return _mount(weapon, 1) is not None

    def guns(self, item: str) -> list[Gun]:
        self.options.add("shield")
        count, name = read_count(item)
        mount = _mount(name, count or 1)
        if self.firer.acta and not (mount and mount.type == "shuttle"):
            return self._ready(self.firer.acta, weapons_named(self.firer.acta, name), count)
        if not mount:
            raise Unreadable(
                f"There is no weapon called {quote(name)}. Choose {listing(standard_house().weapons, 'or')}."
            )
        if sheet := self.firer.acta:
            if sheet.shuttles < mount.dice:
                raise Illegal(f"{self.firer.shown} has {counted(sheet.shuttles, 'shuttle')} left.")
            sheet.shuttles -= mount.dice
        return self._ready(stand_in(self.firer.name, mount), [0], None)

    def _ready(self, sheet: units.Ship, named: Sequence[int], count: int | None) -> list[Gun]:
        guns: list[Gun] = []
        reasons, wanted = [], count
        for index in named:
            if reason := self._why_not(sheet, index):
                reasons.append(f"{sheet.weapon_names()[index]} cannot fire: {reason}.")
            elif dice := min(aiming.dice_left(sheet, index), 99 if wanted is None else wanted):
                guns.append(partial(self._fire, copied(sheet), index, dice))
                attacks.spend(battle_of(), sheet, index, dice)
                wanted = wanted and wanted - dice
        if wanted or not guns:
            short = [f"Only {(count or 0) - (wanted or 0)} of those Attack Dice can fire."] if guns else []
            raise Illegal(
                " ".join([*short, why_not(reasons)]).strip() or f"{self.firer.shown} has no weapons."
            )
        return guns

    def _facing(self, sheet: units.Ship, index: int) -> tuple[Battle, units.Ship, units.Ship]:
        """With the firer turned so that the weapon bears, unless the map says how it lies."""
        bearing, mount = self.sight.bearing or 0, sheet.mounts[index]
        ship = opponent(sheet, HERE.step(bearing, self.sight.distance("inches")))
        off_bow = aiming.spans(mount.arc)[0][0] if self.sight.off_bow is None else self.sight.off_bow
        ship.heading = (ship.at.bearing_to(HERE) - off_bow) % 360
        target = (self.target and self.target.acta) or stand_in("the target")
        battle = battle_of(ship, target)
        weapon = aiming.weapon_of(battle, mount)
        self.options |= {"shot_down"} if weapon.seeking else set()
        if self.order.mode == "overload" and weapon.family == "heavy":
            ship.now.action = "overload"
            self.options.add("mode")
        return battle, ship, target

    def _why_not(self, sheet: units.Ship, index: int) -> str | None:
        if len({*sheet.now.dice_fired, index}) > aiming.most_systems(sheet):
            return "a crippled ship fires one weapon system a turn"
        battle, ship, target = self._facing(sheet, index)
        return aiming.why_no_shot(battle, ship, index, target)

    def _fire(self, sheet: units.Ship, index: int, count: int, dice: Dice) -> Scored:
        battle, ship, target = self._facing(sheet, index)
        play, mount = Play(battle, dice, Log()), sheet.mounts[index]
        seeking = aiming.weapon_of(battle, mount).seeking
        arriving = max(0, count - (self.order.shot_down or 0)) if seeking else count
        aimed, hits, stopped = attacks.roll_hits(play, ship, Shot(index, target.id, arriving), target, {})
        parts = [
            f"{sheet.weapon_names()[index]} at {self.sight.range:g}″, {reports.aim_text(aimed.aim)}",
            *(f"{roll.purpose}: {faces_text(roll.faces)}" for roll in play.rolled()),
            *(f"{number} stopped by {how}" for how, number in stopped.items()),
        ]
        skipping = f", of which {hits[1]} skip the shields" if hits[1] else ""
        blows = ((hits[0], "normal"), (hits[1], "internal"))
        hit = Hit(by=self.firer.name, weapon=mount.type, blows=blows, bearing=self.sight.bearing)
        return Scored(sum(hits), f"{'; '.join(parts)} = {sum(hits)}{skipping}.", hit if any(hits) else None)
