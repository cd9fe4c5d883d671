"""Reading dice with their modifiers, such as `4d6r1kh3`, as Avrae and Dice Maiden write them."""

import re
from dataclasses import replace
from typing import Any

from bot.engine.refusals import Ambiguous, Illegal
from bot.engine.text import counted, quote
from bot.games.fullthrust.rules.hits import BEAM_SCORES
from bot.lookups.dice.terms import (
    NO_FACES,
    Beams,
    Bobbles,
    Explosions,
    Number,
    Operation,
    Pool,
    Term,
    overlap,
)

MOST_DICE = 1000
MOST_SIDES = 1_000_000

SIGN = "(?:[<>]=?|==?)"
_IN_WORDS = r" (keep|drop) (?:the )?(highest|lowest|best|worst)(?: (\d+)\b)?"
_TARGET = r" (\d+)\+(?! ?(?:[\d(.]|d[\d%f]))"  # as wargamers write it: `6d6 4+`
_MODIFIER = (
    rf" ?(?:(?:kh|kl|km|ph|pl|dh|dl|ds|mi|ma|tl|irg|rg|d|t)\d+|(?:rr|ro|ra|ir|ie|r|e|k|p|f){SIGN}?\d+)"
    r"|(?:kh|kl|dh|dl|ds|ie|e)(?![a-z])| (?:kh|kl|dl|ds|ie|e)(?![a-z.']|-[a-z][a-z])"
    r"|!(?![!=]|p(?![hl\d]))(?:(?:[<>]=?)?\d+)?| !(?:[<>]=?\d+|(?= ?[-+*\/)]|$))"
    rf"|{_IN_WORDS}|{_TARGET}"
)
POOL = rf"(?:\d+ ?)?d(?:\d+|%|f)(?:{_MODIFIER})*(?: ?{SIGN} ?\d+(?![\d.]| ?d[\d%f])(?:{_MODIFIER})*)?"
_SCREEN = r",? ?(?:(?:vs\.?|against) )?(?:screens?(?: level)?|s)[ :=-]?(\d+)"
_BEAM_DICE = (
    r" ?(?:beam dic?e|beams?|bd|db|b(?!ob))|d6 beam dic?e"
    r"|d6(?: beams?)?(?=,? (?:vs\.? |against )?screens?(?: level)? ?\d)"  # not `2d6 beam damage`
)
BEAMS = rf"(?:(\d+)(?:{_BEAM_DICE})|beams?(?: dic?e)?(?: ?(\d+))?)(?:{_SCREEN})?"
BOBBLES = r"(?:(\d+) ?)?bobbler?s?(?: dic?e| duration)?"

_NAMED_DICE = {"%": range(1, 101), "f": range(-1, 2)}
# What a bare number means where it is not that face alone. These are Dice Maiden's.
_IMPLIED_SIGNS = dict.fromkeys(("r", "ir", "f", "tl"), "<=") | dict.fromkeys(
    ("rg", "irg", "ie", "eo", "t"), ">="
)
_WORD = r"(?=.)(i?rg|km|ds|tl|[kpd][hl]|r[roa]|i[re]|m[ia]|[a-z!]|)"
_FAR = 10 * MOST_SIDES


def checked_count(typed: str | None) -> int:
    count = int(typed or 1)
    if count > MOST_DICE:
        raise Illegal(f"That is too many dice: the limit is {MOST_DICE:,} for one expression.")
    return count


def has_screen(beams: str) -> bool:
    return bool(re.findall(BEAMS, beams)[0][-1])


def read_beams(text: str, otherwise: int) -> Beams:
    before, after, level = re.findall(BEAMS, text)[0]
    screen = int(level or otherwise)
    if screen >= len(BEAM_SCORES):
        raise Illegal(f"Screens go up to level {len(BEAM_SCORES) - 1}, not {screen}. Try `6 beams screen 2`.")
    return Beams(checked_count(before or after), screen)


def read_bobbles(text: str) -> Bobbles:
    return Bobbles(checked_count(re.findall(BOBBLES, text)[0]))


def read_pool(text: str) -> Term:
    """A comparison counts the dice that meet it; if no single die could, it is about their total."""
    text = re.sub(_IN_WORDS, _in_letters, text)
    count, sides, modifiers = re.findall(r"^(\d*) ?d(\d+|%|f)(.*)", text)[0]
    dice, modifiers = f"{count}d{sides}", re.sub(rf"(?:(?<![a-z!]) )?({SIGN}) ?", r"\1", modifiers)
    pool, given = Pool(dice + modifiers, checked_count(count), _faces(sides)), set[str]()
    total = None
    for found in re.finditer(rf"{_TARGET}| ?{_WORD}({SIGN}?)(\d*)", modifiers):
        target, word, sign, number = found.groups("")
        sign, number = (">=", target) if target else (sign.replace("==", "="), number)
        # Avrae writes `3d6e6`, which chains, and Dice Maiden `3d6 e6`, which does not.
        once = word == "e" and not sign and " " in modifiers[: found.end()]
        changes = _changes(pool, "eo" if once else word, sign, number)
        if given & (changes.keys() - {"ranks"}):
            raise Ambiguous(
                f"{quote(pool.text)} has two modifiers of one kind. Leave out {quote(found[0])}, or cover both "
                "with one, such as `rr<3`, `e>4` or `t7 ds10`."
            )
        given |= changes.keys()
        if not word and _beyond_one_die(pool, changes["successes"], int(number)):
            total = sign, Number(int(number), number)
            changes = {"text": dice + modifiers[: found.start()] + modifiers[found.end() :]}
        pool = replace(pool, **changes)
    return Operation(_checked(pool), *total) if total else _checked(pool)


def _in_letters(words: re.Match[str]) -> str:
    return f" {words[1][0]}{'h' if words[2] in ('highest', 'best') else 'l'}{words[3] or 1}"


def _faces(sides: str) -> range:
    if sides in _NAMED_DICE:
        return _NAMED_DICE[sides]
    if not 1 <= int(sides) <= MOST_SIDES:
        raise Illegal(f"A die has at least 1 side, and the limit is {MOST_SIDES:,}. Try `3d6`.")
    return range(1, int(sides) + 1)


def _beyond_one_die(pool: Pool, chosen: range, target: int) -> bool:
    return target > pool.faces[-1] or not overlap(pool.faces, chosen)


def _meeting(sign: str, number: int) -> range:
    number = min(number, _FAR)
    start = {">": number + 1, ">=": number, "=": number}.get(sign, -_FAR)
    return range(start, {"<": number, "<=": number + 1, "=": number + 1}.get(sign, _FAR))


def _changes(pool: Pool, word: str, sign: str, typed: str) -> dict[str, Any]:
    """The fields of the pool that one modifier sets."""
    number = int(typed or 1)
    chosen = _meeting(sign or _IMPLIED_SIGNS.get(word, "="), number if typed else pool.faces[-1])
    highest = slice(-number, None) if number else slice(0)
    ranks = {"kh": highest, "kl": slice(number)} | ({} if sign else {"k": highest})
    ranks |= dict.fromkeys(("d", "dl", "pl"), slice(number, None))
    ranks |= dict.fromkeys(("dh", "ph"), slice(-number or None))
    if word in ranks:
        return {"ranks": (*pool.ranks, ranks[word])}
    if word == "km":
        return {"ranks": (*pool.ranks, _middle(pool, number))}
    if word == "ds":
        return {"doubles": _doubles(pool, typed)}
    if word in ("r", "ro", "rr", "ir", "rg", "irg"):
        return {"rerolled": overlap(pool.faces, chosen), "rerolls_chain": word in ("rr", "ir", "irg")}
    if word in ("e", "ie", "!", "eo", "ra"):
        how = {"eo": Explosions.ONCE_EACH, "ra": Explosions.ONE_IN_ALL}.get(word, Explosions.CHAIN)
        return {"exploding": overlap(pool.faces, chosen), "explosions": how}
    if word in ("mi", "ma"):
        return {"least" if word == "mi" else "most": min(number, MOST_SIDES)}
    return {{"k": "kept_faces", "p": "dropped_faces", "f": "failures"}.get(word, "successes"): chosen}


def _middle(pool: Pool, number: int) -> slice:
    spare = max(0, len(pool.kept(range(pool.count))) - number)
    if spare % 2:
        raise Ambiguous(
            f"`km{number}` leaves an odd number of dice to drop. Say which go, as in `5d6dl1dh2` or `5d6dl2dh1`."
        )
    return slice(spare // 2, spare // 2 + number)


def _doubles(pool: Pool, typed: str) -> range:
    """From that face on, in the direction of the target; with no face, every success."""
    if pool.successes is None:
        raise Illegal("`ds` doubles successes, so it comes after a target, as in `6d10 t7 ds10`.")
    sign = "<=" if pool.successes.start == -_FAR else ">="
    return overlap(pool.successes, _meeting(sign, int(typed))) if typed else pool.successes


def readings(pool: Pool) -> list[str]:
    """How we took the modifiers that another roller would take otherwise."""
    notes = []
    if pool.explosions is Explosions.ONCE_EACH:
        notes.append("`e` after a space explodes once, as in Dice Maiden. `ie` and `!` chain.")
    if re.search(r"[<>]\d", pool.text):
        notes.append("`>` and `<` leave out the number itself. `>=` and `<=` include it.")
    if len(pool.faces) == 66:
        notes.append("`d66` is one die of 66 sides. For tens and units, write `d6*10+d6`.")
    return notes


def _checked(pool: Pool) -> Pool:
    text = quote(pool.text)
    barred = pool.rerolled if pool.rerolls_chain else NO_FACES
    if len(barred) == len(pool.faces):
        raise Illegal(f"{text} re-rolls every face, so it would never stop. Leave one face that stands.")
    stopping = len(pool.faces) - len(barred) - len(pool.exploding) + len(overlap(barred, pool.exploding))
    if pool.explosions_chain and not stopping:
        raise Illegal(f"{text} explodes on every face, so it would never stop. Try `d6!` or `d6!>4`.")
    if pool.exploding and "km" in pool.text:
        raise Illegal(
            f"{text} adds dice, so `km` has no fixed middle. Drop from both ends, as in `4d6!dl1dh1`."
        )
    if pool.count and not pool.kept(range(pool.count)):
        raise Illegal(
            f"{text} keeps none of its {counted(pool.count, 'die', 'dice')}. Keep at least one, "
            "or put `;` between two rolls."
        )
    if overlap(pool.faces, pool.failures) and pool.successes is None:
        raise Illegal(f"{text} counts failures but no successes. Give both, as in `6d10t7f1`.")
    return pool
