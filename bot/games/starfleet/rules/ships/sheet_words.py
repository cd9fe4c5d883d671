"""The fields and boxes of a paper sheet, turned into a design's own (docs/star-fleet-files.md)."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from rapidfuzz import fuzz, process

from bot.engine.files import MOST_FIELDS, field_name
from bot.engine.refusals import Ambiguous, Refusal, Unreadable
from bot.engine.text import clip, find, fold, listing, quote
from bot.games.starfleet.model.design import (
    BOXES,
    MOST_OTHER_BOXES,
    MOST_WEAPONS,
    TRACKS,
    ShipDesign,
    box_key,
)
from bot.games.starfleet.rules.ships.weapon_words import arc_for, known_type, type_begun, weapon_in
from bot.games.starfleet.rules.weapons.registry import squashed

LONGEST_LINE = 4000


@lru_cache(1024)
def _bare(word: str) -> str:
    return re.sub(r"[^a-z0-9]", "", box_key(word))


def _table(spellings: dict[str, str]) -> dict[str, str]:
    return {_bare(word): name for name, words in spellings.items() for word in (name, *words.split(","))}


_FIELDS = _table(
    dict.fromkeys(ShipDesign.model_fields, "")
    | {
        "name": "ship,ship name",
        "role": "type,class,ship type",
        "bpv": "points,point value,combat bpv,basic point value",
        "year": "yis,year in service,in service,service year",
        "empire": "race",
        "size_class": "size,sc",
        "move_cost": "movement cost,movement,mc",
        "turn_mode": "turn,tm",
        "breakdown": "breakdown rating,bd",
        "explosion": "explosion strength",
        "shields": "shield",
        "sensor": "sensors,sensor track,sensor rating",
        "scanner": "scanners,scanner track,scanner rating",
        "damage_control": "dam con,dc,damage control track,damage control rating",
        "weapons": "weapon,armament",
        "boxes": "systems,internals",
        "crew": "crew quality",
        "crew_units": "crew unit",
        "marines": "boarding parties,boarding party,boarding,bp,bps",
        "cloak": "cloak cost,cloaking cost,cloaking device",
        "stealth": "stealth bonus",
        "uim": "uims",
        "fighters": "fighter,ftr",
        "bays": "shuttle bays",
    }
)
# On a sheet, and settled by the rules or of no account in a battle.
_UNUSED = _table(
    {
        "": "life support,shield cost,fire control,reference,rule,rule number,command rating,docking points,"
        "spare shuttles,deck crews,t-bombs,transporter bombs,dummy bombs,passengers,het cost,em cost,erratic cost,"
        "economic bpv,epv,notes,source"
    }
)
_BOXES = _table(
    dict.fromkeys(BOXES, "")
    | {
        "left_warp": "l warp,l wrp,lw,warp l,warp left,port warp,left warp engine,left engine",
        "centre_warp": "c warp,c wrp,cw,warp c,ctr warp,warp centre,centre warp engine,centre engine",
        "right_warp": "r warp,r wrp,rw,warp r,warp right,starboard warp,right warp engine,right engine",
        "impulse": "imp,impulse engine",
        "apr": "reactor,auxiliary power reactor,auxiliary power",
        "awr": "auxiliary warp reactor,warp reactor",
        "battery": "btty,bty,batt,bat,batteries",
        "bridge": "brdg,brg,br",
        "flag_bridge": "flag,flg",
        "emergency_bridge": "emer,emr,emer bridge,emer brdg",
        "aux_control": "aux,aux con,auxiliary control,auxiliary bridge",
        "security": "scty,sec,security station",
        "lab": "laboratory,laboratories",
        "special_sensor": "sen,spec sen,spec sensor,scout channel,scout sensor,channel",
        "cloak": "cloaking device",
        "transporter": "tran,trn",
        "tractor": "trac,trc,tractor beam,mech link",
        "shuttle": "shtl,shttl,shut,shuttle bay,admin shuttle,shuttlecraft",
        "probe": "prb,probe launcher",
        "repair": "rep",
        "forward_hull": "f hull,fwd hull,fore hull,front hull,hull f,hull forward",
        "centre_hull": "c hull,ctr hull,hull c,hull",
        "aft_hull": "a hull,r hull,rear hull,hull a,hull aft",
        "cargo": "crgo",
        "armour": "armr",
        "excess": "excess damage,ex dam,exc dam,excess dam,xs,ex damage",
    }
)
_WEAPON_KEYS = _table({"type": "weapon,name", "arc": "arcs,firing arc", "count": "number,qty,quantity,no"})


@dataclass
class Reading:
    """A ship's fields under our names. What is at fault is left out of them."""

    fields: dict[str, Any] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what was taken for granted
    at_fault: set[str] = field(default_factory=set)

    def fault(self, name: str, problem: object) -> None:
        self.problems.append(str(problem))
        self.at_fault.add(name)

    def give(self, name: str, value: Any) -> None:
        if self.fields.setdefault(name, value) != value:
            self.fault(name, f"`{name}` is given twice, with different values. Keep one.")


def read_sheet(data: dict[str, Any]) -> Reading:
    reading, unused, strays, shields = Reading(), [], [], {}
    if len(data) > MOST_FIELDS:
        reading.fields = data  # refused as it stands
        return reading
    for key, value in data.items():
        word = _bare(key)
        if word == "hull" and isinstance(value, int):
            strays.append((key, value))
        elif re.fullmatch("shields?[1-6](?:(?:and)?[1-6])?", word):
            shields[key] = value
        elif word in _FIELDS and word:
            _field(reading, _FIELDS[word], value)
        elif word in _UNUSED and word:
            unused.append(f"`{field_name(clip(key, 30)).replace('`', '')}`")
        elif _box(word) and isinstance(value, int):
            strays.append((key, value))
        else:
            reading.fields[key] = value
    if shields:
        _field(reading, "shields", shields)
    weapons = reading.fields.get("weapons", [])
    if isinstance(weapons, str):
        weapons = _items(reading, "weapons", weapons)
    if isinstance(weapons, list | tuple) and len(weapons) <= MOST_WEAPONS:
        read = (_battery(reading, each, number) for number, each in enumerate(weapons, 1))
        reading.fields["weapons"] = [each for each in read if each]
    _boxes(reading, "boxes", strays)
    _boxes(reading, "options", [])
    if unused:
        reading.notes.append(f"I have no use for {listing(unused)}, and left that out.")
    return reading


def _field(reading: Reading, name: str, value: Any) -> None:
    text = fold(value) if isinstance(value, str) else ""
    if name == "crew" and (text.isdecimal() or type(value) is int):
        name = "crew_units"
    elif name == "breakdown" and (lowest := re.fullmatch(r"([1-6]) ?(?:- ?6|\+)", text)):
        value = int(lowest[1])
    elif name == "bpv" and (both := re.fullmatch(r"([0-9]{1,4}) ?/ ?([0-9]{1,4})", text)):
        value = int(both[2])
        reading.notes.append(
            f"Of BPV {both[1]}/{both[2]} I took the second figure, which is the combat value."
        )
    elif name in ("cloak", "breakdown") and (value is False or text in ("no", "none", "-", "n/a", "na")):
        return
    elif name == "cloak" and (value is True or text == "yes"):
        reading.fault(name, "`cloak`: give its cost in energy, such as 12.")
        return
    elif name == "uim" and text in ("yes", "no"):
        value = text == "yes"
    elif name in TRACKS and re.fullmatch(r"[0-9][0-9 ,/-]*", text):
        value = [int(rating) for rating in re.findall("[0-9]", text)]
    elif name == "shields":
        value = _shields(reading, value)
    reading.give(name, value)


def _shields(reading: Reading, value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"(?:[0-9]{1,4}(?:[ ,/-]+|$)){1,12}", fold(value)):
        value = [int(boxes) for boxes in re.findall("[0-9]+", fold(value))]
    if isinstance(value, dict):  # by number, as in `"#2 & #6" = 24`
        numbered = [(number, boxes) for key, boxes in value.items() for number in re.findall("[0-9]", key)]
        if sorted(number for number, _ in numbered) == list("123456"):
            value = [dict(numbered)[number] for number in "123456"]
        else:
            reading.fault("shields", "`shields`: give each of #1 to #6 once.")
            value = [0] * 6
    if type(value) is int:
        reading.notes.append("I gave all six shields that one strength.")
        return [value] * 6
    if isinstance(value, list) and len(value) == 4:
        reading.notes.append("I read the four shields as #1; #2 and #6; #3 and #5; and #4.")
        return [*value, value[2], value[1]]
    return value


def _items(reading: Reading, name: str, text: str) -> list[str]:
    if len(text) > LONGEST_LINE:
        reading.fault(name, f"`{name}` is too long: the limit is {LONGEST_LINE:,} characters.")
        return []
    return [item.strip() for item in re.split(r"[,;\n]", text) if item.strip()]


def _box(word: str) -> str | None:
    return (_BOXES.get(word) or _BOXES.get(word.removesuffix("s"))) if word else None


def _pairs(reading: Reading, name: str, text: str) -> list[tuple[str, Any]]:
    """From `L warp 15, 4 impulse, probe`."""
    pairs = []
    for item in map(fold, _items(reading, name, text)):
        found = re.fullmatch(r"([0-9]{1,6}) ?(?:[x×] )?(\D.*)", item)
        after = re.fullmatch(r"(.*?[^ =:×])(?: [x×] ?|[ =:×]+)([0-9]{1,6})", clip(item, 80))
        pairs.append(
            (found[2], int(found[1])) if found else (after[1], int(after[2])) if after else (item, 1)
        )
    return pairs


def _boxes(reading: Reading, name: str, strays: list[tuple[str, Any]]) -> None:
    given = reading.fields.get(name, {} if strays else None)
    if isinstance(given, str):
        pairs = _pairs(reading, name, given)
    elif isinstance(given, dict) and len(given) <= MOST_FIELDS:
        pairs = list(given.items())
    else:
        return
    boxes: dict[str, Any] = {}
    fighters = 0
    for key, count in (*pairs, *strays):
        word = _bare(key)
        try:
            if name == "boxes" and _FIELDS.get(word) == "fighters" and type(count) is int:
                fighters += count  # a sheet's fighter boxes are shuttle boxes
            elif name == "boxes" and not _box(word) and _misplaced(reading, key, count):
                continue
            elif (box := _box(word) or _unlisted(key, name)) in boxes:
                raise Unreadable(f"`{name}` names one kind of box twice: `{box}`.")
            else:
                boxes[box] = count
        except Refusal as refusal:
            reading.fault(name, refusal)
    if fighters and isinstance(boxes.get("shuttle", 0), int):
        boxes["shuttle"] = boxes.get("shuttle", 0) + fighters
        reading.give("fighters", fighters)
    if len(boxes.keys() - BOXES.keys()) > MOST_OTHER_BOXES:
        reading.fault(
            name, f"`{name}` has too many kinds that I do not know: the limit is {MOST_OTHER_BOXES}."
        )
        boxes = {}
    reading.fields[name] = boxes


def _misplaced(reading: Reading, key: str, count: Any) -> bool:
    """A field that was typed below the `[boxes]` heading, or a weapon that was counted with the boxes."""
    name = _FIELDS.get(_bare(key)) if _bare(key) else None
    if name in TRACKS and isinstance(count, int):
        hint = " Scout channels are `special_sensor`." if name == "sensor" else ""
        raise Unreadable(
            f"`{name}` is a track: give its ratings box by box, as in `[6, 6, 5, 3, 1, 0]`.{hint}"
        )
    if name in ("weapons", "boxes"):
        raise Unreadable(f"`{name}` is below the `[boxes]` heading. Move it above.")
    if name:
        _field(reading, name, count)
        return True
    if _bare(key) in _UNUSED and _bare(key):
        reading.notes.append(f"I have no use for {quote(key)}, and left that out.")
        return True
    if not (known_type(key) or squashed(key) in ("phaser", "ph", "plasma", "torp", "")) or not _bare(key):
        return False
    weapons = reading.fields.get("weapons")
    if isinstance(weapons, list) and (
        found := _battery(reading, {"type": key, "count": count}, len(weapons) + 1)
    ):
        weapons.append(found)
    return True


def _unlisted(key: str, name: str) -> str:
    """The box whose name it begins, or else one of the ship's own. A near miss is taken for a slip."""
    box, known = box_key(key), {each: each for each in BOXES}
    if sorted(box) == sorted("warp") or box in ("wrp", "warp_engine", "warp_engines", "engine", "engines"):
        raise Ambiguous(f"`{name}`: say which warp engines: `L warp`, `C warp` or `R warp`.")
    if name == "options" or any(each.startswith(box) for each in BOXES):
        return find(box, known, f"kind of box in `{name}`")
    if near := process.extractOne(_bare(key), list(_BOXES), scorer=fuzz.ratio, score_cutoff=80):
        raise Unreadable(
            f"There is no kind of box in `{name}` called {quote(key)}. Did you mean {_BOXES[near[0]]}?"
        )
    if not re.fullmatch(r"(?!shield)[a-z][a-z0-9]*(?:_[a-z0-9]+)*", box) or len(box) > 24:
        raise Unreadable(
            f"`{name}`: {quote(key)} cannot name a box. Use up to 24 letters, digits and spaces; "
            "shields go under `shields`."
        )
    return box


def _battery(reading: Reading, given: Any, number: int) -> Any:
    """None if it is at fault. What is not even its shape is passed on, for the design's own checks."""
    where = f"`weapons[{number}]"
    if isinstance(given, str):
        given = weapon_in(given)
    if not isinstance(given, dict):
        return given
    battery = {
        _WEAPON_KEYS.get(_bare(key), field_name(key)) if _bare(key) else key: v for key, v in given.items()
    }
    if isinstance(battery.get("arc"), list):
        battery["arc"] = "+".join(map(str, battery["arc"]))
    typed, arc = battery.get("type"), battery.get("arc", "")
    if (
        not isinstance(typed, str)
        or not isinstance(arc, str | int)
        or len(typed) > 40
        or len(battery) < len(given)
    ):
        return given or {"type": None}
    if "range" in battery and squashed(typed).startswith("d"):
        typed = f"{typed}-{battery.pop('range')}"
    try:
        kind, note = known_type(typed) or (type_begun(typed, where), "")
        reading.notes += [note] if note and note not in reading.notes else []
        return battery | {"type": kind, "arc": arc_for(kind, str(arc), where)}
    except Refusal as refusal:
        reading.fault("weapons", refusal)
        return None
