"""The tracker's buttons, and what they do. A press has a verb as its page, and a ship's name as its order."""

from bot.engine.actions import Action, NextTurn, Orders
from bot.engine.copies import copied
from bot.engine.events import Seat
from bot.engine.panels import Button, Entry, Menu, Panel, Press, Row
from bot.engine.refusals import Refusal
from bot.engine.text import clip, escape, find
from bot.games.tracker.model import actions
from bot.games.tracker.model.state import Ship, Tracked
from bot.games.tracker.sheets.game import Part
from bot.games.tracker.sheets.registry import game_of
from bot.games.tracker.views import status
from bot.games.tracker.views.scene import ink_of
from bot.games.tracker.weapons import bobbles

# Pages that only show something.
SHEET, MAP, WHOLE_MAP, LOG, DASHBOARD = "sheet", "map", "whole map", "log", "dashboard"
ARM_AGAIN = "again"  # the referee knows from its history what that is
OF_A_TURN = ("", "next", "charge", "control", ARM_AGAIN)  # the rest do not go out of date
MOST_OFFERED = 25


def usual_rows(tracked: Tracked, *, on_dashboard: bool) -> list[Row]:
    acts = [
        Button("Charge", Press(page="charge")),
        Button("Arm again", Press(page=ARM_AGAIN)),
        Button("Next turn", Press(page="next"), "primary"),
    ]
    looks = [Button("Map", Press(page=MAP))] if tracked.ground else []
    looks += [Button("Log", Press(page=LOG))] + (
        [] if on_dashboard else [Button("Dashboard", Press(page=DASHBOARD))]
    )
    sheets = [Entry(ship.name, Press(ship.name, SHEET)) for ship in tracked.ships if ship.game]
    hit = [Entry(ship.name, Press(ship.name, "apply")) for ship in tracked.ships if ship.hits]
    return [
        acts,
        looks,
        Menu("Open a sheet", sheets[:MOST_OFFERED]),
        Menu("Apply the hits on", hit[:MOST_OFFERED]),
    ]


def reply_rows(tracked: Tracked, page: str) -> list[Row]:
    """For the ships that a reply is about. One row is left for Undo."""
    ships = list(filter(None, map(tracked.known, page.splitlines())))[:2]
    return [row for ship in ships for row in _hit_rows(ship, [Button("Sheet", Press(ship.name, SHEET))])]


def _hit_rows(ship: Ship, more: list[Button]) -> list[Row]:
    if not ship.hits:
        return [more]
    buttons = [
        Button(f"Apply to {ship.name}", Press(ship.name, "apply"), "danger"),
        Button("Dismiss", Press(ship.name, f"dismiss:{ship.waiting_points}")),
    ]
    game = game_of(ship)
    unsure = game and game.side_matters(ship) and any(hit.bearing is None for hit in ship.hits)
    sides = [Entry(f"Shield {n}", Press(ship.name, f"apply:{n}")) for n in range(2, 7) if unsure]
    return [buttons + more, Menu("Apply it to another side than the front", sides)]


def ship_named(tracked: Tracked, typed: str) -> Ship:
    if not tracked.ships:
        raise Refusal("This channel's tracker has no ships. `/tracker ship design:` adds one with a sheet.")
    return find(typed, {ship.name: ship for ship in tracked.ships}, "tracked ship")


def sheet_panel(tracked: Tracked, seat: Seat | None, ship: Ship) -> Panel:
    """Its owner gets the buttons that mend it."""
    facts = clip(", ".join(status.facts(tracked, ship)), status.SHIPS_ROOM)
    if not (game := game_of(ship)):
        return Panel(
            f"**{ship.shown}** has no sheet{f': {facts}' if facts else ''}. `/tracker ship design:` gives it one."
        )
    own, parts = seat == ship.owner, [part for part in game.parts(ship) if part.whole]
    rows: list[Row] = []
    if ship.answers_to(seat) and not ship.destroyed:
        rows = [
            Menu("Repair one", [_entry(ship, "mend", part) for part in parts if part.left < part.whole]),
            Menu("Cross off one", [_entry(ship, "lose", part) for part in parts if part.left]),
        ]
        buttons = [Button("Damage control", Press(ship.name, "control"))] if game.has_repairs(ship) else []
        buttons += [Button("Reload", Press(ship.name, "reload"))] if ship.acta and ship.acta.unloaded else []
        rows += _hit_rows(ship, buttons)
    text = f"**{ship.shown}**: {escape(game.standing(ship))}."
    text += f" It is {bobbles.describe(ship.bobbles)}." if ship.bobbles else ""
    text += f"\n-# {ship.shown} has {ship.waiting}." if ship.hits else ""
    return Panel(
        text, rows, game.draw(copied(ship), own=own).model_copy(update={"ink": ink_of(tracked, ship)})
    )


def _entry(ship: Ship, verb: str, part: Part) -> Entry:
    label = part.label[0].upper() + part.label[1:]
    return Entry(label, Press(ship.name, f"{verb}:{part.typed}"), f"{part.left} of {part.whole} left")


def action_of(press: Press) -> Action:
    ship, (verb, _, detail) = press.order, press.page.partition(":")
    shield = int(detail) if detail in tuple("123456") else None
    known: dict[str, Action] = {
        "": Orders(text=ship),  # the confirmation of a M.A.D. shot on the move
        "add": actions.AddName(ship=ship),
        "apply": actions.Damage(ship=ship, shield=shield),
        "dismiss": actions.Dismiss(ship=ship, seen=int(detail) if detail.isdecimal() else None),
        "mend": actions.Repair(ship=ship, system=detail),
        "lose": actions.Damage(ship=ship, system=detail),
        "control": actions.DamageControl(ship=ship),
        "reload": actions.Reload(ship=ship),
        "charge": actions.ChargeAll(),
        "next": NextTurn(),
    }
    if verb not in known:
        raise Refusal("That button is too old. Give the command again.")
    return known[verb]
