"""Before the start: the ships that players add and remove, and who plays."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic

from bot.engine.actions import AddShips
from bot.engine.battles.size import check_size
from bot.engine.battles.state import SHIP, AnyBattle, PlayT, Unit
from bot.engine.designs import Design
from bot.engine.events import Seat
from bot.engine.refusals import Illegal
from bot.engine.text import fold, listing


class Muster(ABC, Generic[PlayT]):
    @abstractmethod
    def enlist(self, play: PlayT, seat: Seat, design: Design, name: str | None) -> Unit:
        """Put a new ship into the battle's units, or refuse."""

    @abstractmethod
    def changed(self, play: PlayT, seat: Seat, added: Sequence[Unit]) -> None:
        """Check and line up a side's fleet, after ships were added or one was removed."""

    def enlist_all(self, play: PlayT, seat: Seat, designs: Sequence[Design], name: str | None) -> list[Unit]:
        return [self.enlist(play, seat, design, name) for design in designs]

    def dismiss(self, play: PlayT, ships: Sequence[Unit]) -> None:
        for ship in ships:
            del play.battle.units[ship.id]

    def add(self, play: PlayT, seat: Seat, action: AddShips) -> list[Unit]:
        """A side's first ships replace its ready-made ones."""
        battle: AnyBattle = play.battle
        if battle.sides[seat].ready_made:
            battle.sides[seat].ready_made = False
            self.dismiss(play, battle.ships_of(seat))
        name = action.name if len(action.designs) == 1 else None
        battle.secret_fleets |= action.secretly
        # A ship that was renamed for a name in a secret fleet would give that away, so `unveil` does it.
        unseen = [(u, u.name) for u in battle.units.values() if battle.secret_fleets and u.side != seat]
        for unit, _ in unseen:
            unit.name = ""
        if action.names:
            named = zip(action.designs, action.names, strict=True)
            ships = [ship for d, called in named for ship in self.enlist_all(play, seat, [d], called or None)]
        else:
            ships = self.enlist_all(play, seat, action.designs, name)
        for unit, called in unseen:
            unit.name = called
        check_size(battle)
        self.changed(play, seat, ships)
        return ships

    def remove(self, play: PlayT, seat: Seat, name: str) -> Unit:
        ship: Unit = play.battle.own(name, seat)
        if ship.kind != SHIP:
            raise Illegal(f"{ship.shown} is not a ship: it comes and goes with the one that carries it.")
        self.dismiss(play, [ship])
        self.changed(play, seat, [])
        return ship

    def unveil(self, battle: AnyBattle) -> None:
        """Secret fleets meet. Of two units with one name, the later is given a number."""
        seen: set[str] = set()
        for unit in battle.nameable():
            if fold(unit.name) in seen:
                unit.name = battle.free_name(unit.name)
            seen.add(fold(unit.name))
        battle.secret_fleets = False

    def close(self, play: PlayT, playing: Sequence[Seat]) -> None:
        """Settle who plays."""
        battle: AnyBattle = play.battle
        if empty := [seat for seat in playing if not battle.ships_of(seat)]:
            raise Illegal(f"{listing(empty)} must have ships first. Use {battle.how_to_add}.")
        for seat, side in battle.sides.items():
            side.playing = seat in playing
            if not side.playing:
                self.dismiss(play, battle.ships_of(seat))
