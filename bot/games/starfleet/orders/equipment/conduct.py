"""How a ship fights, and how it gives up: non-violent combat, and dropping the warp engines."""

from collections.abc import Sequence

from bot.engine.orders.forecast import Harm
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.games.starfleet.model.state import Battle
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders import helm
from bot.games.starfleet.orders.desk import Desk
from bot.games.starfleet.orders.equipment.subject import Subject
from bot.games.starfleet.rules.equipment import sublight

verbs = Verbs()


def may_choose_conduct(battle: Battle, ship: Ship) -> bool:
    return ship.berth is not None or (battle.turn, battle.step) == (1, "energy")


@verbs.unit("_NON_VIOLENT [SWITCH]")
def non_violent(desk: Desk, ship: Ship, on: bool | None) -> str:
    if not may_choose_conduct(desk.battle, ship):
        raise Illegal(
            "Non-violent combat is chosen for the whole battle, by a ship's first energy form (D6.4)."
        )
    ship.plan.nonviolent = on is not False
    if not ship.plan.nonviolent:
        return f"**{ship.shown} fights in the ordinary way.**"
    rounds = " Its Accelerators cannot (FRJD1.43)." if any(mount.accelerator for mount in ship.mounts) else ""
    return (
        f"**{ship.shown} fights non-violently** for the whole battle: only its direct weapons fire at ships, "
        f"and most of their internals miss (D6.4).{rounds}"
    )


@verbs.unit("_DROP_WARP", risky=True)
def drop_warp(desk: Desk, ship: Ship) -> str:
    if why := sublight.why_not(desk.battle, ship):
        raise Illegal(f"{ship.shown} cannot evade at sublight: {why}.")
    ship.plan.drop_warp = bool(ship.warp)
    helm.course(desk, ship, "disengage")
    enemies, friends = sublight.modifiers(desk.battle, ship)
    needed = sublight.ESCAPES_ON - enemies + friends
    odds = f"a die of {min(6, needed)} or less would do it" if needed > 0 else "no die would do it"
    what = "drops its warp engines as the turn ends, and tries" if ship.warp else "tries"
    return (
        f"**{ship.shown} {what} to slip away at sublight.** As things stand, {odds} (C7.3). "
        "Until then its course is `disengage`, so it may get away sooner."
    )


@verbs.unit("_KEEP_WARP")
def keep_warp(desk: Desk, ship: Ship) -> str:
    if ship.engines_dropped:
        raise Illegal(f"{ship.shown}'s warp engines are gone.")
    ship.plan.drop_warp = False
    return f"**{ship.shown} keeps its warp engines.**"


def _harms(desk: Desk, ship: Ship) -> Sequence[Harm]:
    return (
        [Harm(ship.id, "wasted", "lose its warp engines for good", grave=True)] if ship.plan.drop_warp else []
    )


SUBJECT = Subject(
    verbs,
    always=("non_violent",),
    terminals=r"""
_NON_VIOLENT.3: /(non[ -]?violent( combat)?|nvc)\b/
_DROP_WARP.4: /(drop (warp( engines)?|engines)|(disengage (by |at )?)?sublight( evasion)?)$/
_KEEP_WARP.3: /keep (warp( engines)?|engines)\b/
""",
    harms=_harms,
)
