"""Orders for the lesser fittings: tractor bids and rotation, probes, the UIM and an Orion's engines."""

from bot.engine.numbers import show
from bot.engine.orders.verbs import Verbs
from bot.engine.refusals import Illegal
from bot.engine.text import listing
from bot.games.starfleet.model.design import WARP, box_name
from bot.games.starfleet.model.units import Ship
from bot.games.starfleet.orders.desk import Desk, each_once, enemy, hex_in
from bot.games.starfleet.orders.equipment.midturn import Term, put, timed, timed_text
from bot.games.starfleet.orders.equipment.subject import Subject
from bot.games.starfleet.orders.weapons import to_hold
from bot.games.starfleet.orders.wording import ITS_TARGET
from bot.games.starfleet.play import defaults
from bot.games.starfleet.play.drafts import powered
from bot.games.starfleet.rules.combat import tractors
from bot.games.starfleet.rules.equipment import orions, probes, rotation, uim
from bot.games.starfleet.rules.ships import outfit
from bot.games.starfleet.rules.weapons.racks import RACK_G, TO_A_SPACE

verbs = Verbs()

MOST_BID = 99

_TERMINALS = r"""
bid_term: _WITH _UP_TO? NUMBER -> bid_most
    | timing -> bid_timing
_UP_TO: /up to\b|at most\b/
_RESIST.3: /(resist( tractors?)?|negative tractor)( with)?( up to)?\b/
_ROTATE_HELD.3: /(tractor )?rotate( it)?(?= (closer|away|off|to [0-9]+|[a-f])$)/
ROTATION: /closer|away|off|to [0-9]+|[a-f]\b/
_ARM_PROBE.3: /(arm|load) (a )?probe\b/
PROBE_LOAD: /(as (a )?)?weapon|(for )?information|off/
_LAUNCH_PROBE.3: /(fire|launch) (a )?probe\b/
_ANTI_DRONES.3: /anti-?drones\b/
_UIM.3: /uim\b/
_DOUBLE.3: /double\b/
ENGINES: /(all )?engines|all|off|none|impulse( engines?)?|warp( engines?)?|(left|right|cent(re|er))( warp)?( engine)?/
"""


@verbs.unit('"tractor" PHRASE (_COMMA? bid_term)+')
def bid(desk: Desk, ship: Ship, name: str, *terms: Term) -> str:
    """The most energy that it will put into the hold in a turn, and when it is to begin."""
    battle, held = desk.battle, to_hold(desk, ship, name.rstrip(","))
    ship.plan.bid = most = each_once(terms).get("bid")
    _check_bid(most)
    limit = "" if most is None else f" It bids up to {most} energy a turn (G7.42)."
    if not (timing := [term for term in terms if term[0] != "bid"]):
        ship.plan.tractor = held.id
        return f"**{ship.shown} will hold {held.shown}** once it is within {tractors.REACH}.{limit}"
    put(ship, order := timed("tractor", held.id, timing, max(1, battle.impulse)))
    return f"**{ship.shown}: {timed_text(battle, order)}.**{limit}"


def _check_bid(most: int | None) -> None:
    if not 0 <= (most or 0) <= MOST_BID:
        raise Illegal(f"A bid is a whole number from 0 to {MOST_BID}.")


@verbs.unit("_RESIST (NUMBER | AUTO)")
def resist(desk: Desk, ship: Ship, most: int | None) -> str:
    _check_bid(most)
    ship.plan.resist = most
    if most is None:
        return f"**{ship.shown} resists a tractor beam with its unused `tractor power` alone.**"
    return (
        f"**{ship.shown} resists a tractor beam with up to {most} energy a turn**, from its `tractor power` "
        "and then its batteries (G7.42)."
    )


@verbs.unit("_ROTATE_HELD ROTATION")
def rotate_held(desk: Desk, ship: Ship, typed: str) -> str:
    battle = desk.battle
    if typed == "off":
        ship.plan.rotate = None
        return f"**{ship.shown} rotates nothing.**"
    if not (unit := battle.unit(ship.gear.held)) or ship.plan.tractor != unit.id:
        raise Illegal(
            f"{ship.shown} can rotate only a unit that it held as last turn ended, and keeps (G7.7)."
        )
    ways, now = rotation.ways(battle, ship, unit), ship.at.range_to(unit.at)
    meant = {
        "closer": [way for way, at in ways.items() if ship.at.range_to(at) < now],
        "away": [way for way, at in ways.items() if ship.at.range_to(at) > now],
    }.get(typed, [way for way, at in ways.items() if typed in (way.lower(), f"to {at}")])
    if not meant:
        open_ = listing((f"{at} ({way})" for way, at in ways.items()), "or") or "no hex"
        raise Illegal(f"{unit.shown} can be rotated to {open_} (G7.7).")
    ship.plan.rotate = meant[0]
    return (
        f"**{ship.shown} rotates {unit.shown} to {ways[meant[0]]}** before impulse 1, if it keeps its hold."
    )


@verbs.unit("_ARM_PROBE [PROBE_LOAD]", risky=True)
def arm_probe(desk: Desk, ship: Ship, typed: str | None) -> str:
    """It stands until the probe is launched, or its second turn ends."""
    battle, plan = desk.battle, ship.plan
    plan.probe = None if typed == "off" else "weapon" if "weapon" in (typed or "") else "information"
    if plan.probe:
        probes.check_can_arm(battle, ship, plan.probe)
    defaults.keep_safe(battle, ship)
    if not plan.probe:
        return f"**{ship.shown} arms no probe.**"
    energy, turns = show(probes.ARMING[plan.probe][0]), powered(battle, ship).gear.probe_turns
    if not turns:
        raise Illegal(
            f"{ship.shown} has not {energy} energy to spare for a probe. Lower its speed or another line."
        )
    ready = "this turn" if turns == probes.TURNS else "next turn"
    use = "as a weapon" if plan.probe == "weapon" else "for information"
    return f"**{ship.shown} arms a probe {use}**, with {energy} energy a turn. It can be launched {ready}."


@verbs.unit("_LAUNCH_PROBE [_AT PHRASE] (_COMMA? timing)*")
def launch_probe(desk: Desk, ship: Ship, name: str | None, *terms: Term) -> str:
    battle, draft = desk.battle, powered(desk.battle, ship)
    if not probes.is_ready(draft):
        raise Illegal(
            f"{ship.shown} has no probe ready. `arm probe` takes the forms of two turns running (G5.2)."
        )
    places = [term for term in terms if term[0] == "impulse" and hex_in(term[1])]
    at = hex_in(places[0][1]) if places else None
    target = enemy(desk, name.rstrip(",")) if name and name.rstrip(",") != ITS_TARGET else None
    if at and (target or draft.gear.probe == "weapon" or battle.map.edge_crossed(at)):
        raise Illegal("A probe goes to one enemy unit or, for information, to one hex of the map.")
    if target and draft.gear.probe == "weapon":
        probes.check_target(target)
    timing = [term for term in terms if term not in places[:1]]
    order = timed("probe", target.id if target else 0, timing, max(1, battle.impulse))._replace(at=at)
    ship.plan.timed = [each for each in ship.plan.timed if each.what != "probe"]
    put(ship, order)
    ahead = " and dead ahead" if draft.gear.probe == "weapon" and not ship.is_base else ""
    return f"**{ship.shown}: {timed_text(battle, order)}**, once that is within {probes.REACH}{ahead}."


@verbs.unit("_UIM (SWITCH | AUTO)")
def use_uim(desk: Desk, ship: Ship, on: bool | None) -> str:
    if not uim.uims(ship):
        raise Illegal(
            f"{ship.shown} has no working UIM (D6.5). One is bought before the start, with `buy UIM`."
        )
    ship.plan.uim = on
    return f"**{ship.shown} uses its UIM {uim_text(ship)}.**"


def uim_text(ship: Ship) -> str:
    return {None: "for overloads", True: "for any shot that it helps", False: "for no shot"}[ship.plan.uim]


@verbs.unit('_DOUBLE ENGINES ((_COMMA | "and") ENGINES)*', risky=True)
def double(desk: Desk, ship: Ship, *typed: str) -> str:
    if ship.design.empire != "orion" or ship.is_base:
        raise Illegal(f"Only an Orion ship doubles its engines (G15.2), and {ship.shown} is not one.")
    groups = {"all": orions.ENGINES, "engines": orions.ENGINES, "warp": WARP, "impulse": ("impulse",)}
    words = [each.split()[0].replace("center", "centre") for each in typed]
    named = {engine for word in words for engine in groups.get(word, (f"{word}_warp",))}
    ship.form.doubled = doubled = tuple(each for each in orions.ENGINES if each in named and ship.left(each))
    if not doubled and not {"off", "none"} & set(words):
        raise Illegal(f"{ship.shown} has no such engine left to double.")
    defaults.keep_safe(desk.battle, ship)
    if not doubled:
        return f"**{ship.shown} doubles no engine.**"
    lost = listing(map(box_name, orions.burnt(ship, doubled)))
    return (
        f"**{ship.shown} doubles its {listing(map(box_name, doubled))}**, for {ship.left(*doubled)} more power. "
        f"As the turn ends it loses a box of {lost} (G15.2)."
    )


@verbs.unit("_ANTI_DRONES NUMBER")
def mix_racks(desk: Desk, ship: Ship, count: int) -> str:
    """For each type-G rack. Drones fill the rest."""
    mounts = [mount for mount in ship.mounts if mount.type == RACK_G.name and not mount.lost]
    if not mounts:
        raise Illegal(f"{ship.shown} has no type-G rack (FD3.7).")
    if count % TO_A_SPACE or not 0 <= count <= RACK_G.spaces * TO_A_SPACE:
        raise Illegal(
            f"A type-G rack takes an even number of anti-drones, from 0 to {RACK_G.spaces * TO_A_SPACE}."
        )
    for mount in mounts:
        mount.anti_drones = mount.most_anti_drones = count
    outfit.load_racks(ship)
    return f"**{ship.shown}: each type-G rack has {count} anti-drones**, and {RACK_G.room(mounts[0])} spaces of drones."


SUBJECT = Subject(
    verbs,
    form=("rotate_held", "arm_probe", "double"),
    lobby=("mix_racks",),
    terminals=_TERMINALS,
    types={"bid_most": lambda most: ("bid", most), "bid_timing": lambda term: term},
)
