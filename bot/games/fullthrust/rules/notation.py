"""Systems as people write them: `2 x beam 3 FP-FS`, `class 10 bobbler A`, `magazine 3 rounds er`."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from string import ascii_lowercase

from bot.engine.refusals import Ambiguous, Illegal, Unreadable
from bot.engine.text import find, fold, listing, quote
from bot.games.fullthrust.model.arcs import ARCS, FORE, Arcs, arcs_text, span
from bot.games.fullthrust.model.design import MOST_SYSTEMS, Mount
from bot.games.fullthrust.model.units import Ship, System
from bot.games.fullthrust.rules.registry import FITTABLE, KINDS, VARIETIES, kind_of
from bot.games.fullthrust.rules.systems.kind import Kind

_ARC = "(?:fs|fp|as|ap|f|a)"
_ARC_WORDS = {"fore": "f", "forward": "f", "aft": "a", "all": "f-fp"}


def _words(text: str) -> str:
    """Without dots, brackets or the hyphen in `beam-2` and `k-gun`."""
    text = re.sub(r"[()]", " ", fold(text).replace(".", ""))
    text = re.sub(rf"\b({_ARC}) ?- ?({_ARC})\b|(long)[ -](range)|-", _keep_ranges, text)
    return " ".join(re.sub(r"(?<=[a-z])(?=\d)", " ", text).split())


def _keep_ranges(hyphen: re.Match[str]) -> str:
    return "-".join(filter(None, hyphen.groups())) or " "


_SPELLINGS = {_words(name): kind for kind in KINDS.values() for name in (kind.id, kind.name, *kind.aliases)}
_NAME = re.compile(f"({'|'.join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))})s?(?: |$)")
_VARIETY = re.compile(f"({'|'.join(VARIETIES)}) (.+)")


def read_kind(text: str, among: Iterable[Kind] = FITTABLE, what: str = "system") -> tuple[Kind, str]:
    """The kind that `text` begins with, and the rest of its words."""
    words = re.sub(r"^class (\d+) (.*)", r"\2 class \1", _words(text))
    kinds = list(among)
    if not _NAME.match(words) and (variety := _VARIETY.match(words)):
        words = f"{variety[2]} {variety[1]}"
    if (name := _NAME.match(words)) and _SPELLINGS[name[1]] in kinds:
        return _SPELLINGS[name[1]], words[name.end() :]
    begun, rest = re.findall(r"^(.*?)((?: class)? \d.*)?$", words)[0]
    return find(begun, {kind.name: kind for kind in kinds}, what), rest.strip()


def read_count(text: str) -> tuple[int, str]:
    counted = re.fullmatch(r"(\d{1,6}) ?[x×*]? (.*)|(.*) [x×] ?(\d{1,6})", fold(text), re.ASCII)
    count = int(counted[1] or counted[4]) if counted else 1
    if not 1 <= count <= MOST_SYSTEMS:
        raise Illegal(f"{quote(text)}: a ship has 1 to {MOST_SYSTEMS} of a system.")
    return count, (counted[2] or counted[3] or "") if counted else text


def read_details(kind: Kind, words: str) -> Mount:
    """Only what is written; the rest is left at 0 or empty."""
    mount = Mount(kind=kind.id)
    if housed := re.search(r"\bin turret(?: (\d{1,3}))?\b", words, re.ASCII):
        mount.turret, words = int(housed[1] or 1), words.replace(housed[0], " ")
    details = r"(\d{1,6}) (?:rounds?|charges?|salvoe?s?|mines?)\b|(?:class )?(\d{1,6})\b|all arcs|[^ /]+"
    for detail in re.finditer(details, words, re.ASCII):
        word = _ARC_WORDS.get(detail[0].removesuffix(" arcs"), detail[0])
        if detail[1] or detail[2]:
            _set_number(kind, mount, int(detail[1] or detail[2]), rounds=bool(detail[1]) or not kind.classes)
        elif word in kind.traits:
            if kind.counts_traits or word not in mount.traits:
                mount.traits = tuple(sorted((word, *mount.traits), key=kind.traits.index))
        elif re.fullmatch(f"{_ARC}(-{_ARC})?", word):
            first, last = word.upper().split("-")[0], word.upper().split("-")[-1]
            mount.arcs += span(first, (ARCS.index(last) - ARCS.index(first)) % 6 + 1)
        else:
            traits = f", or {listing(kind.traits, 'or')}" if kind.traits else ""
            raise Unreadable(
                f"{kind.name}: I cannot read {quote(word)}. Give a class, arcs such as `FP-FS`{traits}."
            )
    return mount


def _set_number(kind: Kind, mount: Mount, number: int, *, rounds: bool) -> None:
    if mount.rounds if rounds else mount.rating:
        raise Ambiguous(f"{kind.name} is given two numbers. Put a count in front, as in `2 x {kind.id}`.")
    if not rounds:
        if number not in kind.classes:
            classes = kind.classes
            allowed = (
                f"{classes[0]} to {classes[-1]}" if len(classes) > 4 else listing(map(str, classes), "or")
            )
            raise Illegal(f"{kind.name} comes in class {allowed}, not {number}.")
        mount.rating = number
    elif kind.most_rounds <= 1:
        raise Illegal(f"{kind.name} has no classes or rounds. For several, write `{number} x {kind.id}`.")
    elif not 1 <= number <= kind.most_rounds:
        raise Illegal(f"{kind.name} holds 1 to {kind.most_rounds} rounds, not {number}.")
    else:
        mount.rounds = number


def read_mount(text: str, among: Iterable[Kind] = FITTABLE, what: str = "system") -> Mount:
    """One system, with the usual class, arcs and rounds unless others are given."""
    kind, words = read_kind(text, among, what)
    mount = read_details(kind, words)
    mount.rating = mount.rating or kind.usual_class
    mount.rounds = mount.rounds or kind.usual_rounds
    mount.arcs = _mounting(kind, mount)
    return mount


def _mounting(kind: Kind, mount: Mount) -> Arcs:
    allowed = [FORE] if "fixed" in mount.traits else kind.mountings(mount.rating)
    for arcs in allowed:
        if not mount.arcs or set(arcs) == set(mount.arcs):
            return arcs
    if allowed == [()]:
        raise Illegal(f"{kind.name} has no arcs.")
    examples = list(dict.fromkeys(f"`{arcs_text(arcs)}`" for arcs in allowed))
    raise Illegal(
        f"{title(mount)} cannot be mounted `{arcs_text(tuple(dict.fromkeys(mount.arcs)))}`. "
        f"It may be {listing(examples, 'or', 8)}; a range of arcs runs clockwise."
    )


@lru_cache(maxsize=2048)
def read_mounts(text: str) -> tuple[Mount, ...]:
    """One line of a design. The answer is shared: copy a mount before changing it."""
    count, rest = read_count(text)
    return (read_mount(rest),) * count


def write_mount(mount: Mount) -> str:
    rounds = f"{mount.rounds} {'charges' if mount.kind == 'mad' else 'rounds'}"
    parts = [mount.rating or "", rounds if kind_of(mount).most_rounds > 1 else "", *mount.traits]
    housing = f"in turret {mount.turret}" if mount.turret else ""
    return " ".join(map(str, filter(None, [mount.kind, *parts, arcs_text(mount.arcs), housing])))


def write_mounts(mounts: Iterable[Mount]) -> tuple[str, ...]:
    runs = ((line, len(list(run))) for line, run in groupby(map(write_mount, mounts)))
    return tuple(line if count == 1 else f"{count} x {line}" for line, count in runs)


def title(mount: Mount) -> str:
    """Plain text, such as `Beam 2`."""
    kind = kind_of(mount)
    name = mount.traits[0] if mount.kind == "other" else kind.name
    if kind.varieties and mount.traits:
        name = f"{mount.traits[0].capitalize()} {name.lower() if name[1].islower() else name}"
    return f"{name} {mount.rating}" if mount.rating else name


def label(ship: Ship, system: System) -> str:
    """Its title, with a letter if the ship has more like it: `Beam 2b`."""
    name = title(system)
    twins = [s.slot for s in ship.fitted(system.kind) if s is system or title(s) == name]
    if len(twins) == 1:
        return name
    round_, letter = divmod(twins.index(system.slot), len(ascii_lowercase))
    return name + ("" if system.rating else " ") + ascii_lowercase[letter] * (round_ + 1)


def matches(mount: Mount, wanted: Mount) -> bool:
    return (
        mount.kind == wanted.kind
        and wanted.rating in (0, mount.rating)
        and set(wanted.traits) <= set(mount.traits)
        and set(wanted.arcs) in (set(), set(mount.arcs))
        and wanted.turret in (0, mount.turret)
    )


def find_systems(ship: Ship, text: str, among: Sequence[System], what: str) -> list[System]:
    """By slot (`w5`), by label (`Beam 2b`), or all of a kind (`beams`, `beam 2`)."""
    if not among:
        raise Illegal(f"{ship.shown} has no {what}.")
    words = _words(text)
    if named := [system for system in among if words == f"w {system.slot}"]:
        return named
    labels = {label(ship, system): system for system in among}
    if named := [system for name, system in labels.items() if _words(name) == words]:
        return named
    found = _of_kind(text, among)
    if not found and (lettered := re.fullmatch(r"(.*[ \d])([a-z])", words)):
        found = [
            s for s in _of_kind(lettered[1], among) if label(ship, s)[len(title(s)) :].strip() == lettered[2]
        ]
    return found or [find(text, labels, f"{what} on {ship.shown}")]


def _of_kind(text: str, among: Sequence[System]) -> list[System]:
    try:
        wanted = read_details(*read_kind(text, dict.fromkeys(map(kind_of, among))))
    except (Unreadable, Illegal):
        return []
    return [system for system in among if matches(system, wanted)]
