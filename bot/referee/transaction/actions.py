"""The names under which actions are stored. A name that has been released never changes."""

import json

from bot.engine import actions
from bot.engine.actions import Action
from bot.games.starmap.model import actions as starmap
from bot.games.tracker.model import actions as tracker

ACTIONS: dict[str, type[Action]] = {
    "AddShips": actions.AddShips,
    "RemoveShip": actions.RemoveShip,
    "Start": actions.Start,
    "Orders": actions.Orders,
    "Ready": actions.Ready,
    "Resign": actions.Resign,
    "Arm": actions.Arm,
    "Fire": actions.Fire,
    "RollBobble": actions.RollBobble,
    "SelfBobble": actions.SelfBobble,
    "Charge": actions.Charge,
    "Board": actions.Board,
    "NextTurn": actions.NextTurn,
    "MoveUnit": actions.MoveUnit,
    "DamageUnit": actions.DamageUnit,
    "RepairUnit": actions.RepairUnit,
    "AddUnit": actions.AddUnit,
    "RemoveUnit": actions.RemoveUnit,
    "SetValue": actions.SetValue,
    "OrderShip": starmap.OrderShip,
    "BookBattle": starmap.BookBattle,
    "GrantPoints": starmap.GrantPoints,
    "GrantShip": starmap.GrantShip,
    "RemoveSide": starmap.RemoveSide,
    "VoidBattle": starmap.VoidBattle,
    "Impact": tracker.Impact,
    "Discharge": tracker.Discharge,
    "HitGenerator": tracker.HitGenerator,
    "CorrectWeapon": tracker.CorrectWeapon,
    "CorrectShip": tracker.CorrectShip,
    "AddName": tracker.AddName,
    "Damage": tracker.Damage,
    "Dismiss": tracker.Dismiss,
    "Repair": tracker.Repair,
    "DamageControl": tracker.DamageControl,
    "Reload": tracker.Reload,
    "SetMap": tracker.SetMap,
    "Put": tracker.Put,
    "Move": tracker.Move,
    "ChargeAll": tracker.ChargeAll,
    "ArmAgain": tracker.ArmAgain,
    "SetTurn": tracker.SetTurn,
    "Clear": tracker.Clear,
}

NAMES = {kind: name for name, kind in ACTIONS.items()}

# What earlier releases stored: the action that each has become, and the fields that it lacks.
_FORMER: dict[str, tuple[type[Action], dict[str, object]]] = {
    "ChargeMad": (actions.Charge, {"weapon": "M.A.D. Generator"}),
}


def read_action(name: str, stored: str) -> Action:
    if name in _FORMER:
        kind, added = _FORMER[name]
        return kind.model_validate(json.loads(stored) | added)
    return ACTIONS[name].model_validate_json(stored)
