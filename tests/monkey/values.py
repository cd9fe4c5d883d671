"""What the monkey types: plausible values for an option, and awkward ones."""

import re
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
GUIDES = {"fullthrust": "full-thrust", "starfleet": "star-fleet", "acta": "call-to-arms"}
GUIDES |= {"map": "star-map", "designer": "designer"}

_NUMBERS = "0 -1 1.5 1/0 1e9 nan inf 999999999999999999999 ² ٣ ½ #0 #1 #2 #99 #-1 0000 9999 0,0 -5,900 1,2,3"
_SIGNS = "# @everyone <@1> * ` `` \\ ; , . - _ \" ' ( { %s İ ß 🚀 \u200b \u202e *Hood* ||x||"
_WORDS = "all auto confirm None M.A.D. w0 w99"
AWKWARD = [
    *f"{_NUMBERS} {_SIGNS} {_WORDS}".split(),
    "[x](http://a.example)",
    "a; b",
    "Kra’Vak",
    "x" * 41,
    "*_" * 50,
    "word " * 300,
]

# By the option's name. Any other gets words from the guides and from the screen.
PLAUSIBLE = {
    name: values.split("|")
    for names, values in {
        "dice": "3d6|6,6,4|4|1 1|4d6kh3|6 beams screen 1|bobbler|2#1d20+4|d6!|mad|3 marines|HNA vs size 7",
        "weapon": "HNA|MNA 2|LNA|X-HNA|wave gun|M.A.D.|bobbler|nova|all|phasers|photon|beam|drone",
        "energy reserve range value": "0|1|2|4|7.25|1 1/4|12|30|yes|no",
        "to at from firer": "24,36|30,20|1,1|71,47|1512|0101|2215|4230",
        "facing": "A|D|3|12|90|north",
        "name ship target": "Hood|Valiant|Far Horizon|All|Kestrel|#1|#2|#3|1512",
        "system what": "hull|shields|drive|ftl|impulse|side|marines|crew|warp|bridge|shield 1|locked|loaded",
        "order": "P2+4|S1|-3|-",
        "add remove": "wave gun|beam 2|screen|bobbler|nova",
        "timezone": "London|America/New_York|UTC",
    }.items()
    for name in names.split()
}

AWKWARD_FILES = {
    "empty.toml": b"",
    "list.json": b"[1, [], null]",
    "bare.json": b'{"ships": [{}], "game": "acta"}',
    "bare.toml": b'game = "starfleet"\ntitle = "x"\n[[sides]]\nname = "a"',
    "picture.png": b"\x89PNG\r\n\x1a\n\xff\xfe\x00",
}


def quoted(text):
    """What stands in backticks: in a guide or a reply, mostly things to type."""
    return [words for words in re.findall(r"`([^`\n]{1,80})`", text) if not words.startswith("/")]


def advised(said):
    """What a refusal says to type instead: the names after "Choose", and its examples."""
    text = " ".join(seen.text for seen in said if seen.text.startswith("⚠️"))
    names = re.search(r"Choose ([^`]*)\.$", text)
    return (re.split(", | or ", names[1].replace("\\", "")) if names else []) + quoted(text)


@cache
def guide_words(game):
    pages = sorted((ROOT / "docs").glob(f"{GUIDES[game]}*.md"))
    assert pages
    return [words for page in pages for words in quoted(page.read_text("utf-8"))]


@cache
def shipped_files():
    folders = ("assets/scenarios", "assets/ships", "tests/transcripts")
    return sorted(
        path.relative_to(ROOT).as_posix() for name in folders for path in (ROOT / name).rglob("*.toml")
    )
