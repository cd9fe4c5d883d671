"""Each game's own rolls, such as `4 pds` or `2 photons range 8`. Weapons fire as they do in the tracker."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.engine.actions import Fire
from bot.engine.dice import Dice, faces_text
from bot.engine.refusals import Illegal, Refusal, Unreadable
from bot.engine.text import counted, fold, quote
from bot.games.fullthrust.rules.damage import fails_on
from bot.games.fullthrust.rules.registry import WEAPONS
from bot.games.starfleet.model.design import BOXES, Battery, ShipDesign
from bot.games.starfleet.rules.combat.damage import allocate_hits
from bot.games.starfleet.rules.ships.outfit import build
from bot.games.starfleet.rules.weapons import registry
from bot.games.tracker.gunnery.fullthrust import KILLS
from bot.games.tracker.gunnery.registry import maker_of
from bot.games.tracker.gunnery.volley import Gun, Scored, Sight
from bot.games.tracker.model.state import Ship
from bot.games.tracker.sheets.game import scored
from bot.lookups.dice import labels
from bot.lookups.dice.reading import read_expression

MOST_INTERNALS = 100
MOST_SYSTEMS = 60
LAST_CHECKED_ROW = 5  # of a hull of six

EXAMPLES = ("4 pds", "salvo", "threshold row 2", "3 phaser-1 range 4", "2 photons range 8", "12 internals")

NOTATION = re.compile(r"(?<![a-z])d(?:[0-9]|%|f\b)")
_INTERNALS = re.compile(r"(?:([0-9]{1,6}) )?internals?(?: hits?| damage)?")
_THRESHOLD = re.compile(
    r"(?:([0-9]{1,6}) )?thresholds?(?: checks?)?(?: (?:at |for )?row)?(?: ?([0-9]{1,6}))?"
    r"(?:,? ([0-9]) rows at once)?(?:,? (?:for )?([0-9]{1,6}) systems?)?"
)
_CONDITION = re.compile(
    r",? (?:(?:at|vs|against|with) )?(range|r(?=[0-9])|screens?|ecm|eccm|size class|size|shot down)"
    r"[ :=]*([0-9]{1,3}(?:\.[0-9]{1,3})?)(?![.0-9])(?: ?(?:mu|hexes|inches|in|\"))?(?![a-z])"
)
_FIELDS = {"r": "range", "screens": "screen", "size": "target_size", "size class": "target_size"}
_FIELDS |= {"shot down": "shot_down"}
_AT_ANY_RANGE = re.compile(r"\b(?:salvo|sm[lr]|missile|plasma bolt|pbl|drone|type-|shuttle)|c\+")
# Without both a class and a range, these are plain dice, whose number is how many there are.
_PLAIN_DICE = re.compile(r"[0-9 x(]*(?:b|bd|beams?|bobblers?)(?![a-z])")
_CHARGES = re.compile(
    r"(?:m\.?a\.?d|wave ?(?:gun|beam))(?!.*\b(?:range|r[0-9]))"
)  # `/odds` has these by name
_A_BATTERY = re.compile(r"(?:beams?[ -]?[0-9]|class [0-9]+ beams?)\b.*\b(?:range|r(?=[0-9]))")


class Volley(NamedTuple):
    text: str
    unit: str
    guns: Sequence[Gun]


class Internals(NamedTuple):
    hits: int


Named = Volley | Internals


def read_named(typed: str) -> Named | None:
    """None if it is not one of these. A word that is not understood is refused, never taken as a label."""
    text = fold(typed)
    if (
        NOTATION.search(text)
        or _CHARGES.match(text)
        or (_is_plain_dice(text) and not _A_BATTERY.search(text))
    ):
        return None
    if found := _INTERNALS.fullmatch(text):
        if not 1 <= (count := int(found[1] or 1)) <= MOST_INTERNALS:
            raise Illegal(f"Roll 1 to {MOST_INTERNALS} internals, not {count}. `/tracker damage` takes more.")
        return Internals(count)
    if found := _THRESHOLD.fullmatch(text):
        return _threshold(text, int(found[2] or 1), int(found[3] or 1), int(found[1] or found[4] or 1))
    return _weapons(text)


def _is_plain_dice(text: str) -> bool:
    try:
        return bool(_PLAIN_DICE.match(text) or read_expression(text))
    except Refusal:
        return False


def split_label(typed: str) -> tuple[str, str]:
    roll, _, label = typed.partition(" #")
    labels.check_marked(label)
    return roll.strip(" `"), label.strip()


def _threshold(text: str, row: int, at_once: int, systems: int) -> Volley:
    if not (1 <= at_once <= row <= LAST_CHECKED_ROW and 1 <= systems <= MOST_SYSTEMS):
        raise Illegal(
            f"A threshold check is for row 1 to {LAST_CHECKED_ROW} and 1 to {MOST_SYSTEMS} systems, "
            "as in `threshold row 2, 2 rows at once, 8 systems`."
        )
    needs = fails_on(row, at_once)

    def check(dice: Dice) -> Scored:
        face = dice.d6("a threshold check")
        return Scored(
            int(face >= needs),
            f"Die {face}, failing on {needs}+: {'**fails**' if face >= needs else 'holds'}.",
        )

    return Volley(text, "failures", [check] * systems)


def _weapons(text: str) -> Volley | None:
    given = [(_FIELDS.get(word, word), number) for word, number in _CONDITION.findall(text)]
    weapons, *menace = re.split(r" (?:vs\.?|against|at) (?:an? )?", _CONDITION.sub("", text), maxsplit=1)
    if len(weapons) < 3 or not any(map(str.isalpha, weapons)):
        return None
    gunnery, name = maker_of(weapons)
    if not gunnery:
        return None
    values = dict(given)
    if len(values) < len(given) or any("." in number for field, number in given if field != "range"):
        raise Unreadable(f"Give each of the numbers in {quote(text)} once, and only the range as a decimal.")
    distance = values.pop("range", "0" if _AT_ANY_RANGE.search(name) else None)
    numbers = {field: int(number) for field, number in values.items()}
    if not 1 <= numbers.get("target_size", 1) <= 7:
        raise Illegal(f"Size classes run from 1 to 7, not {numbers['target_size']}.")
    where = {"range": distance and Fraction(distance), "target": next(iter(menace), None)}
    order, ship = (
        Fire.model_validate({"ship": "", "weapon": name} | where | numbers),
        Ship(name="The ship", owner=None),
    )
    try:
        volley = gunnery(ship, None, Sight(order, None if distance is None else float(distance))).aim()
    except Refusal as why:
        if distance is None and "`range`" in str(why):
            raise Unreadable(f"Add the range, as in {quote(f'{text} range 8')}.") from None
        raise
    if menace and volley.unit != KILLS:
        raise Unreadable(
            f"I cannot read {quote(menace[0])} as part of the roll. If it is only a label, give it as `label:`."
        )
    if any(WEAPONS[kind].harmless for kind in ship.fired):
        raise Illegal("That weapon does no damage to add up. `/fire` rolls it.")
    return Volley(text, volley.unit, volley.guns)


def boxes_hit(totals: list[int]) -> list[str]:
    """One volley on a ship that has plenty of everything, so that only the chart's starred entries pass a hit on."""
    spare = ("armour", "centre_hull", "module_weapon", "science_module")
    weapons = tuple(Battery(type=kind, arc="360", count=8) for kind in ("phaser-1", "photon", "rack-A"))
    boxes = {box: 2 * MOST_INTERNALS for box in BOXES if box not in spare}
    design = ShipDesign(name="any", bpv=1, size_class=3, shields=(0,) * 6, boxes=boxes, weapons=weapons)
    ship = build(design, 1, "any", "", 1)
    kinds: dict[str, str] = {mount.name: registry.WEAPONS[mount.type].hit_as for mount in ship.mounts}
    return [kinds.get(name or "", name or "") for name in allocate_hits(ship, totals, None, 0)]


def roll_named(named: Named, dice: Dice) -> tuple[str, list[str]]:
    """The answer, and the lines of its working."""
    if isinstance(named, Volley):
        scores = [gun(dice) for gun in named.guns]
        return scored(sum(score.points for score in scores), named.unit), [score.working for score in scores]
    faces = dice.roll(2 * named.hits, "internals")
    totals = [first + second for first, second in zip(faces[::2], faces[1::2], strict=True)]
    boxes = boxes_hit(totals)
    lost = ", ".join(
        f"{boxes.count(box)} {box}" for box in sorted(dict.fromkeys(boxes), key=boxes.count, reverse=True)
    )
    return f"**{lost}** from {counted(named.hits, 'internal')}", [
        f"2D6 each: {faces_text(totals)} (D4.21).",
        "-# Where a ship has no such box, the hit moves along its row. `/tracker damage` does that on a sheet.",
    ]
