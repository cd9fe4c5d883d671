"""Cloaks, mines, fields and the like: the reports of what they did, the words for their orders, and their choices."""

from collections.abc import Iterator

from bot.engine.dice import faces_text
from bot.engine.events import Event, Fact, decisive, detail, notable, private, working
from bot.engine.orders.pages import Choice
from bot.engine.text import counted, escape
from bot.games.fullthrust.model import facts
from bot.games.fullthrust.model.attacks import Attack
from bot.games.fullthrust.model.state import Battle
from bot.games.fullthrust.model.units import Ship
from bot.games.fullthrust.rules import cloaks, protection
from bot.games.fullthrust.rules.gunnery import mu, place
from bot.games.fullthrust.rules.notation import label
from bot.games.fullthrust.rules.registry import WEAPONS, kind_of, settable
from bot.games.fullthrust.rules.systems.explosives import MINE_REACH

CLOAKINGS = {
    "cloaks": "**{} cloaks.**",
    "vanishes": "**{} vanishes** into its cloaking field, leaving a marker.",
    "appears": "**{} drops its cloak**, at {}.",
}
HANDICAPS = {
    "": "",
    "cloak": "each die shown less 2 for its cloak",
    "aft": "fired aft, so only 6s count",
    "aft, superior sensors": "fired aft, so each die is shown less 1",
}
CLOAK_SPELLS = (1, 2, 3)  # turns, in the menu


def reports(battle: Battle, fact: Fact) -> Iterator[Event]:
    for subject in (_fields, _explosives, _others):
        yield from subject(fact)


def _fields(fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Switched(ship, system, setting):
            text = f"{ship.shown} sets its {escape(label(ship, system))} to {setting}."
            if ship.blip:
                yield private(ship.side, text)
            else:
                yield working(text) if system.kind == "turret" else notable(text)
        case facts.Cloaked(ship, what):
            yield decisive(CLOAKINGS[what].format(ship.shown, place(ship.at)))
        case facts.Reflected(ship, by, face, points, taken, returned):
            back = f", and returns {returned}" if returned else ""
            yield notable(
                f"{ship.shown}'s **reflex field** lets through {taken} of {points} from "
                f"{by.shown or 'ordnance'}{back} (rolled {face})."
            )


def _explosives(fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.MineLaid(ship, mine):
            yield notable(f"{ship.shown} lays a mine at {place(mine.at)}.")
        case facts.MineMet(ship, mine):
            yield working(f"{ship.shown} passes within {MINE_REACH} mu of the mine at {place(mine.at)}.")
        case facts.MineSwept(ship, mine, face, cleared):
            does = "clears" if cleared else "sets off" if face == 1 else "fails to clear"
            yield notable(f"{ship.shown} {does} the mine at {place(mine.at)} (rolled {face}).")
        case facts.Detonated(ship, charges, _, face):
            how = f"'s damaged suicide charge explodes** (rolled {face})"
            how = how if face else f" sets off {counted(charges, 'suicide charge')}**"
            yield decisive(f"**{ship.shown}{how}.")


def _others(fact: Fact) -> Iterator[Event]:
    match fact:
        case facts.Regrown(ship, faces, back):
            text = f"{ship.shown}'s armour grows back {counted(back, 'box', 'boxes')} (rolled {faces_text(faces)})."
            yield notable(text) if back else working(text)
        case facts.Evaded(group):
            yield detail(f"{group.shown} spends 1 endurance to evade ships' fire.", "evasion")
        case facts.Identified(ship, by):
            design, scanner = ship.design, f" by {by.shown}" if by else ""
            yield notable(
                f"**{ship.shown} is identified**{scanner}: {escape(design.name)}, MASS {design.mass}."
            )
        case facts.Scanned(ship, blip, faces, score):
            yield private(
                ship.side,
                f"{ship.shown} scans {blip.shown} (rolled {faces_text(faces)}): {_learnt(blip, score)}.",
            )


def as_met(distance: float, attack: Attack) -> str:
    """A shot's range, and what it meets there."""
    weapon = WEAPONS[attack.system.kind]
    met = {
        mu(distance): True,
        f"counting as {mu(attack.range)}": mu(attack.range) != mu(distance),
        f"screen {attack.screen}": attack.screen and weapon.screened,
        f"advanced screen {attack.advanced}": attack.advanced and not weapon.screened,
        "holofield": attack.holofield,
        "from astern, past armour": attack.from_astern,
        HANDICAPS[attack.handicap]: attack.handicap,
    }
    return ", ".join(text for text, applies in met.items() if applies)


def _learnt(blip: Ship, score: int) -> str:
    mass, screens = f"MASS {blip.design.mass}", len(blip.working("screen"))
    if score < 3:
        return "nothing"
    return mass if score == 3 else f"{mass}, thrust {blip.drive.thrust}, screen {screens}"


def ordered(battle: Battle, ship: Ship) -> list[str]:
    """For its own side."""
    orders, left = ship.orders, ship.orders.standing.cloaked_for
    moves = "in the next movement" if left == 1 else f"after {left} more moves"
    reeling, passive = (
        ship.reeling and battle.step == "move",
        protection.stealth(ship) == protection.MOST_STEALTH,
    )
    notes: dict[str, object] = {
        f"Cloaks for {counted(orders.cloak, 'turn')}.": orders.cloak,
        f"Its cloak drops {moves}.": ship.cloak and left,
        "Scans, which identifies it.": orders.scan,
        "**Sets off its suicide charges!**": orders.detonate,
        "It cannot steer in this turn, after firing its spinal mount.": reeling,
        f"At stealth 2, it has no target beyond {protection.PASSIVE_REACH} mu.": passive,
    }
    for system in settable(ship) if orders.standing.settings else ():
        kind = kind_of(system)
        wanted = kind.wanted(ship, system)
        changing = wanted != kind.setting(system) and wanted != "auto"
        notes[f"{escape(label(ship, system))}: {wanted}."] = not system.out and (
            changing or wanted != next(iter(kind.settings))
        )
    return [note for note, applies in notes.items() if applies]


def choices(battle: Battle, ship: Ship) -> Iterator[Choice]:
    """With the movement orders."""
    for turns in CLOAK_SPELLS if cloaks.best_cloak(ship) else ():
        yield Choice(f"Cloak for {counted(turns, 'turn')}", f"cloak {turns}", "Only you know for how long")
    if ship.blip:
        yield Choice("Scan", "scan", "Identifies enemy blips, and this ship")
    for system in settable(ship):
        kind, name = kind_of(system), label(ship, system)
        for setting, note in kind.choices(system).items():
            if setting != kind.wanted(ship, system):
                yield Choice(f"{name}: {setting}", f"set w{system.slot} {setting}", note)


def last_resorts(ship: Ship) -> Iterator[Choice]:
    if ship.fitted("suicide charge") and not ship.orders.detonate:
        yield Choice("Set off the suicide charges", "detonate")
