"""Weapons and arcs as a paper sheet prints them, turned into our names (docs/star-fleet-files.md)."""

import re
from functools import lru_cache
from typing import Any

from bot.engine.refusals import Unreadable
from bot.engine.text import clip, find, fold, listing, quote
from bot.games.starfleet.model.accelerator import MODELS
from bot.games.starfleet.model.hexes import ARCS
from bot.games.starfleet.rules.accelerator import LAUNCH_ARCS
from bot.games.starfleet.rules.combat.aiming import SIDE_ARCS
from bot.games.starfleet.rules.weapons.devices import Device
from bot.games.starfleet.rules.weapons.drones import ANTI_DRONE_ROUNDS
from bot.games.starfleet.rules.weapons.registry import LAUNCHERS, WEAPONS, squashed

USUAL_RANGE = 30  # of a disruptor
_TYPES = {squashed(name): name for name in WEAPONS} | {
    squashed(word): name
    for name, words in {
        "photon": "phot,pho",
        "fusion": "fus",
        "hellbore": "hb,hell",
        "phaser-G": "gat",
        "PPD": "plasmatic pulsar device,plasmatic pulsar",
        "ESG": "expanding sphere generator,expanding sphere",
        "ADD": "anti-drone,anti-drone rack,ADD rack",
        "web": "web generator",
        "stasis": "sfg,stasis field generator,stasis generator",
        "displacement": "disdev,disp dev,displacement device",
    }.items()
    for word in words.split(",")
}
_ARC_WORDS = {"ALL": "360", "FAL": "FA L", "FAR": "FA R", "RAL": "RA L", "RAR": "RA R"}


@lru_cache(256)
def known_type(typed: str) -> tuple[str, str] | None:
    """Our name for it, and what was taken for granted."""
    word = squashed(typed.replace(".", ""))
    word = re.sub(r"^(?:phaser|ph)(i{1,3}|iv)$", lambda m: f"phaser{4 if 'v' in m[1] else len(m[1])}", word)
    if word in _TYPES:
        return _TYPES[word], ""
    if found := re.fullmatch(r"(?:disruptor|disr|dsr|dis)(?:bolt)?(?:range|r)?([0-9]*)", word):
        note = f"I took its disruptors' range to be {USUAL_RANGE}. For another, write `DISR-22`."
        name = f"disruptor-{found[1] or USUAL_RANGE}"
        return (name, "" if found[1] else note) if name in WEAPONS else None
    # `squashed` drops a final S, which is a plasma's type.
    spelt = re.sub(r"[ _.-]|type", "", fold(typed))
    plasma = (
        r"(?:plasma|plas|pl)(?:torpedo|torp)?([rsgfd])(?:torpedo|torp|rack)?"
        r"|([rsgfd])(?:plasma)?(?:torpedo|torp|plasma|plasmarack)s?"
    )
    if fold(typed) not in ("plasmas", "plas") and (found := re.fullmatch(plasma, spelt)):
        return f"plasma-{(found[1] or found[2]).upper()}", ""
    if found := re.fullmatch(
        r"(?:(?:drone|drn)(?:rack)?|rack)s?([a-h]?)|([a-h])(?:drone|rack|dronerack)s?", spelt
    ):
        letter = found[1] or found[2]
        return (
            f"rack-{(letter or 'a').upper()}",
            "" if letter else "I took its drone racks to be type A. For another, write `drone-B`.",
        )
    if found := re.fullmatch("add(6|12)", word):
        usual = int(found[1]) == ANTI_DRONE_ROUNDS
        return "ADD", "" if usual else f"An ADD here holds {ANTI_DRONE_ROUNDS} rounds, not {found[1]}."
    return None


def weapon_in(text: str) -> dict[str, Any]:
    """From `2 PH-1 FA+L` or `PH-1 FA x2`. The arc is the longest run of arcs that leaves a weapon's name."""
    line, count = fold(clip(text, 80)), 1
    if found := re.match(r"([0-9]{1,6})(?: ?[x×] |[x×](?!-)| ?× ?| )", line) or re.search(
        r" [x×] ?([0-9]{1,6})\b", line
    ):
        line, count = f"{line[: found.start()]} {line[found.end() :]}", int(found[1])
    words = line.replace("(", " ").replace(")", " ").split()
    splits = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words) + 1)]
    named = [(kind, arc) for kind, arc in splits if known_type(kind)]
    arced = [(kind, arc) for kind, arc in splits if set(_arcs(arc)) <= ARCS.keys()]
    kind, arc = (named[-1:] or arced or [("", "")])[0]
    return {"type": kind, "arc": arc, "count": count}


def _arcs(typed: str) -> list[str]:
    words = re.sub(r"[+,/&°]|DEG(REES)?", " ", fold(typed.replace("º", "")).upper()).split()
    return " ".join(_ARC_WORDS.get(word, word) for word in words).split()


def type_begun(typed: str, where: str) -> str:
    try:
        return find(typed, WEAPONS, f"{where}.type`").name
    except Unreadable as why:
        raise Unreadable(
            f"{why} If I lack that weapon, count it under `boxes`: it can then be hit."
        ) from None


def arc_for(kind: str, typed: str, where: str) -> str:
    weapon = WEAPONS[kind]
    all_round = "360" if kind == "ADD" or kind.startswith("rack-") else ""
    arcs = _arcs(typed or (weapon.usual_arc if isinstance(weapon, Device) else all_round))
    allowed = [*LAUNCH_ARCS, *(() if kind in MODELS else SIDE_ARCS)] if kind in LAUNCHERS else [*ARCS]
    if kind in LAUNCHERS:  # it has one arc, which may have two names
        arcs = ["+".join(sorted(arcs, key=len, reverse=True))]
    if not arcs or not set(arcs) <= set(allowed):
        fault = f"{quote(typed)} is no arc for a {kind}" if typed else f"a {kind} needs an arc"
        raise Unreadable(f"{where}.arc`: {fault}. Use {listing(allowed, 'or', most=len(ARCS))}.")
    return "+".join(arcs)
