"""What a scout channel, or a SWAC's, does to enemy shuttles (G24.22, G24.25)."""

from bot.engine.orders.forecast import by_chance
from bot.games.starfleet.model.equipment.scouts import Channel
from bot.games.starfleet.model.state import Play
from bot.games.starfleet.model.units import Craft, Unit
from bot.games.starfleet.rules.craft.facts import CraftEvent, Probed
from bot.games.starfleet.rules.craft.gunnery import set_adrift


def probe_shuttles(play: Play, unit: Unit, channel: Channel, reach: int, tries: int, succeeds: int) -> None:
    """A broken lock-on stops a seeking shuttle. One that flies on has shown that it is manned."""
    near = (each for each in play.battle.every(Craft) if unit.at.range_to(each.at) <= reach)
    for craft in sorted(near, key=lambda craft: unit.at.range_to(craft.at)):
        if craft.side == unit.side or craft.adrift or craft.frozen or channel.tries >= tries:
            continue
        if craft.is_known_to(unit.side) and (channel.job == "identify" or craft.manned):
            continue
        channel.tries += 1
        with by_chance():
            die = play.dice.d6(f"{unit.name}'s channel")
            stops = die <= succeeds and channel.job == "break" and not craft.manned
            if die <= succeeds and not stops:
                craft.known_to.append(unit.side)
            play.note(Probed(unit, craft, die, die <= succeeds and not stops))
            if stops:
                set_adrift(craft)
                play.note(CraftEvent(craft, "inert"))
