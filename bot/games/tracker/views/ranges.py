"""`/range`, measured on a map as one player sees it: the tracker's, or a battle's."""

import re

from bot.engine.pictures import Scene, StarField, Table, Token
from bot.engine.refusals import Refusal
from bot.engine.text import escape, find, fold, listing
from bot.games.starfleet.model.hexes import FACINGS, shields_facing
from bot.games.tracker.model.ground import Ground, Place, hex_at
from bot.games.tracker.sheets.registry import GAMES


def measure(scene: Scene, game: str | None, start: str, end: str) -> str:
    """`game` is the one whose arcs apply, if that is known."""
    if isinstance(scene.ground, StarField):
        raise Refusal("A star map has no ranges: a fleet moves one lane a turn. `/map` shows the lanes.")
    ground = Ground.of(scene.ground)
    rules = GAMES[game or ("starfleet" if ground.hexes else "fullthrust")]
    (name, here), (other, there) = _found(scene, ground, start), _found(scene, ground, end)
    distance = ground.range(here.at, there.at)
    hexes = "hex" if distance == 1 else "hexes"
    unit = scene.ground.unit if isinstance(scene.ground, Table) else hexes
    lines = [f"**{distance:g}** {unit} from {name} to {other}."]
    if not distance:
        return lines[0]
    bearing = here.at.bearing_to(there.at)
    along = f", direction {FACINGS[round(bearing / 60) % 6]}" if ground.hexes and not bearing % 60 else ""
    lines.append(f"Bearing {round(bearing) % 360}° from the top of the map{along}.")
    if (off_bow := here.off_bow(there.at)) is not None:
        aside = f"{abs(off_bow):.0f}° to {'starboard' if off_bow > 0 else 'port'}"
        side = {0: "dead ahead", 180: "dead astern"}.get(round(abs(off_bow)), aside)
        lines.append(f"For {name} it is {side}, in arc {listing(rules.arcs(off_bow))}.")
    if (back := there.off_bow(here.at)) is not None and ground.hexes:
        shields = shields_facing(hex_at(there.at), round((there.heading or 0) / 60), hex_at(here.at))
        spine = ", as the line runs along a hex spine" if len(shields) > 1 else ""
        lines.append(f"It faces {other}'s shield {listing((f'#{n}' for n in shields), 'or')}{spine} (D3.40).")
    elif back is not None:
        lines.append(f"For {other}, {name} is in arc {listing(rules.arcs(back))}.")
    return "\n".join(lines)


def _has_number(token: Token, number: int) -> bool:
    """A fighter group has no name, and its note starts with its number."""
    return not token.ghost and (token.number == number or token.note.split()[:1] == [f"#{number}"])


def _found(scene: Scene, ground: Ground, typed: str) -> tuple[str, Place]:
    """A whole name comes before a place, and a place before the start of a name."""
    tokens = {token.name: token for token in scene.tokens if token.name and not token.ghost}
    if fold(typed) not in map(fold, tokens) and (number := re.fullmatch(r"# ?([0-9]{1,9})", typed.strip())):
        if unit := next((each for each in scene.tokens if _has_number(each, int(number[1]))), None):
            return escape(unit.name or f"#{number[1]}"), Place(at=unit.at, heading=unit.heading)
        if not (ground.hexes and len(number[1]) == len("1512")):
            raise Refusal(f"There is no unit #{number[1]} on the map. `/map` shows those that there are.")
    if fold(typed) not in map(fold, tokens) and fold(typed).lstrip("(hex #")[:1].isdigit():
        try:
            place = Place(at=ground.read(typed))
        except Refusal:
            if not any(fold(name).startswith(fold(typed)) for name in tokens):
                raise
        else:
            return ground.written(place), place
    token = find(typed, tokens, "unit on the map")
    return escape(token.name), Place(at=token.at, heading=token.heading)
