"""Damage to a ship, from the shields inward to the allocation chart (D4.21), and explosions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from bot.engine.orders.forecast import by_chance
from bot.games.starfleet.model import hexes
from bot.games.starfleet.model.design import CONTROL, WARP, box_name
from bot.games.starfleet.model.facts import Cause, Damage, Internals, ShieldHit
from bot.games.starfleet.model.state import Play
from bot.games.starfleet.model.units import Mount, Ship, Unit
from bot.games.starfleet.rules.combat import nonviolent
from bot.games.starfleet.rules.craft import gunboats
from bot.games.starfleet.rules.equipment.system import having
from bot.games.starfleet.rules.kind import Volley, expose, kind_of, remove
from bot.games.starfleet.rules.ships.complement import crew_left
from bot.games.starfleet.rules.ships.systems import crippled, intact, lose_box, lose_weapon
from bot.games.starfleet.rules.wanderers import internals_scored
from bot.games.starfleet.rules.weapons.registry import PRIORITY, WEAPONS

# By the total of two dice. A starred entry is taken once in a volley. After the last comes excess damage.
_ROWS = {
    2: "bridge* flag* sensor* damcon* aft l-warp trans tractor shuttle lab fwd r-warp",
    3: "drone* phaser* impulse l-warp r-warp aft shuttle damcon* c-warp lab battery phaser",
    4: "phaser* trans* r-warp impulse fwd aft l-warp apr lab trans probe c-warp",
    5: "r-warp* aft cargo battery shuttle torpedo* l-warp impulse r-warp tractor probe weapon",
    6: "fwd impulse lab l-warp sensor* tractor shuttle r-warp phaser trans battery weapon",
    7: "cargo fwd battery c-warp shuttle apr lab phaser warp probe aft weapon",
    8: "aft apr shuttle r-warp scanner* tractor lab l-warp phaser trans battery weapon",
    9: "l-warp* fwd cargo battery lab drone* r-warp impulse l-warp tractor probe weapon",
    10: "phaser* tractor* l-warp impulse aft fwd r-warp apr lab trans probe c-warp",
    11: "torpedo* phaser* impulse r-warp l-warp fwd tractor damcon* c-warp lab battery phaser",
    12: "aux* emer* scanner* probe* fwd* r-warp trans shuttle tractor lab aft l-warp",
}
CHART = {total: row.split() for total, row in _ROWS.items()}

# The boxes that take an entry's hits, in the order in which they are given up.
_TAKEN_BY = {
    "flag": ("flag_bridge", "security"),
    "emer": ("emergency_bridge",),
    "aux": ("aux_control",),
    "damcon": ("damage_control",),
    "fwd": ("forward_hull", "centre_hull"),
    "aft": ("aft_hull", "centre_hull"),
    "l-warp": ("left_warp",),
    "c-warp": ("centre_warp",),
    "r-warp": ("right_warp",),
    "warp": WARP,
    "control": tuple(reversed(CONTROL)),
    "trans": ("transporter",),
    "cargo": ("cargo", "repair"),
    "apr": ("apr", "awr"),
    "lab": ("module_weapon", "science_module", "lab", "special_sensor"),
}
_WEAPON_ENTRIES = ("phaser", "torpedo", "drone", "weapon")
GENERAL_COST = 2  # energy for each point of general reinforcement (D3.34)
_ON_RESERVE = ("overload", "overheat", "suicide", "direct overload", "first overload")
WIDE_EXPLOSION = 10  # from this strength it reaches the next hexes (D5.4)


def allocate_hits(ship: Ship, totals: list[int], bearing: float | None, clock: int) -> Iterator[str | None]:
    """Mark one volley, naming each box as it goes. None is the hit that destroys the ship.

    `bearing` is that of the source, from the bow: only a phaser that bears on it can be hit.
    """
    taken: set[tuple[int, int]] = set()
    ship.weapon_hits.pop("phaser", None)  # other weapons' hits are counted for the whole battle (D4.322)
    for total in totals:
        for column, entry in enumerate(CHART[total]):
            if (total, column) not in taken and (name := _hit(ship, entry.rstrip("*"), bearing, clock)):
                if entry.endswith("*"):
                    taken.add((total, column))
                yield name
                break
        else:
            if not ship.left("excess"):
                yield None
                return
            lose_box(ship, "excess")
            yield "excess damage"


def _hit(ship: Ship, entry: str, bearing: float | None, clock: int) -> str | None:
    if entry not in _WEAPON_ENTRIES:
        others = ship.design.other_boxes if entry == "cargo" else ()
        box = next(filter(ship.left, (*_TAKEN_BY.get(entry, (entry,)), *others)), None)
        if box:
            lose_box(ship, box)
        return box and box_name(box)
    mounts = [m for m in ship.mounts if intact(m) and entry in ("weapon", WEAPONS[m.type].hit_as)]
    # A stasis generator loses one box at a time (G16.5).
    mounts = [m for m in mounts if m.type != "stasis" or m.lost_at != clock]
    if entry == "phaser" and bearing is not None:
        mounts = [mount for mount in mounts if hexes.in_arc(mount.arc, bearing)]
    if not mounts:
        return None
    mount = _given_up(ship, entry, mounts)
    lose_weapon(ship, mount, clock)
    return mount.name


def _given_up(ship: Ship, entry: str, mounts: list[Mount]) -> Mount:
    """Every third hit takes the best type (D4.322). Else the owner's list; else the least, last fired."""
    ship.weapon_hits[entry] = hits = ship.weapon_hits.get(entry, 0) + 1
    if hits % 3 == 0:
        best = min(PRIORITY[mount.type] for mount in mounts)
        mounts = [mount for mount in mounts if PRIORITY[mount.type] == best]
    listed = (ship.mounts[place] for place in ship.plan.lose_first if ship.mounts[place] in mounts)
    return next(listed, None) or max(reversed(mounts), key=lambda m: (PRIORITY[m.type], m.fired_at))


@dataclass
class _Wounds:
    """What one step's volleys have done inside a ship."""

    ship: Ship
    was_crippled: bool
    armour: int = 0
    internals: list[Internals] = field(default_factory=list)
    fatal: bool = False


def facing_shield(target: Ship, source: Unit, impulse: int) -> int:
    """On a spine, step the unit that moves next, the target first; then take the stronger (ruling)."""
    seen = target.sees(source)
    shields = hexes.shields_facing(target.at, target.facing, seen)
    if len(shields) > 1 and (target.speed or source.speed):
        if _next_move(source, impulse) < _next_move(target, impulse):
            shields = hexes.shields_hit(target.at, target.facing, seen, source.pose.heading)
        elif target.reverse:  # the same line as if the source stepped the other way
            shields = hexes.shields_hit(target.at, target.facing, seen, target.facing)
        else:
            shields = hexes.shields_hit(target.at, target.facing, seen)
    return max(shields, key=lambda shield: target.shields[shield - 1])


def _next_move(unit: Unit, impulse: int) -> float:
    return hexes.next_move(unit.speed, impulse) if unit.speed else float("inf")


def share_out(ship: Ship, points: int, shields: list[int], source: hexes.Hex) -> list[Volley]:
    """Evenly over several shields, with the odd points on the strongest."""
    each, odd = divmod(points, len(shields))
    strongest = sorted(shields, key=lambda shield: -ship.shields[shield - 1])[:odd]
    return [Volley(ship, shield, each + (shield in strongest), source) for shield in sorted(shields)]


def resolve(play: Play, volleys: list[Volley], *, together: bool = False) -> None:
    """All that strikes one shield in one step is one volley (D4.22). `together`, all that gets through is."""
    if not volleys:
        return
    by_ship: dict[int, dict[tuple[int, bool], Volley]] = {}
    for volley in (volley for volley in volleys if volley.points):
        shields = by_ship.setdefault(volley.ship.id, {})
        so_far = shields.get(key := (volley.shield, volley.gentle))
        shields[key] = replace(so_far, points=so_far.points + volley.points) if so_far else volley
    for first, *others in (list(shields.values()) for shields in by_ship.values()):
        if (ship := first.ship).status == "active" and not ship.frozen:
            expose(play, ship)
            wounds, hits = _Wounds(ship, crippled(ship)), []
            inside = 0
            for volley in (first, *others):
                reinforced, on_shield = _absorb(ship, volley.shield, volley.points)
                if (through := volley.points - reinforced - on_shield) and together:
                    inside += through
                elif through:
                    bearing = hexes.relative_bearing(ship.at, ship.facing, volley.source)
                    _penetrate(play, wounds, through, bearing, gentle=volley.gentle)
                hits.append(
                    ShieldHit(volley.shield, volley.points, reinforced, ship.shields[volley.shield - 1])
                )
            if inside:
                _penetrate(play, wounds, inside, None)
            _conclude(play, wounds, "volleys", sum(hit.points for hit in hits), hits)


def score_internals(play: Play, ship: Ship, points: int, cause: Cause, was_crippled: bool) -> None:
    """One volley that no shield stands in the way of. Nor does armour stop heat (P10.0)."""
    wounds = _Wounds(ship, was_crippled)
    _penetrate(play, wounds, points, None, past_armour=cause == "heat")
    _conclude(play, wounds, cause, points, [])


def _boxes_up(ship: Ship, shield: int) -> int:
    return (
        ship.shields[shield - 1] if ship.shield_level != "off" and shield not in ship.transport.dropped else 0
    )


def strength(ship: Ship, shield: int) -> int:
    """The boxes that stand in the way, and their own reinforcement."""
    boxes, funds = _boxes_up(ship, shield), ship.stores.funds
    if not boxes:
        return 0
    standing = min(boxes, funds.get(f"minimum {shield}", 0)) if ship.shield_level == "minimum" else boxes
    return int(standing + funds.get(f"reinforce {shield}", 0))


def _absorb(ship: Ship, shield: int, points: int) -> tuple[int, int]:
    """General reinforcement, specific reinforcement, the shield's boxes, then batteries (D3.34, H7.3)."""
    stores, boxes = ship.stores, _boxes_up(ship, shield)
    reinforced = int(stores.use("general", points * GENERAL_COST) / GENERAL_COST)
    if boxes:
        reinforced += int(stores.use(f"reinforce {shield}", points - reinforced))
    on_shield = min(boxes, points - reinforced)
    if ship.shield_level == "minimum":
        on_shield = int(stores.use(f"minimum {shield}", on_shield))
    ship.shields[shield - 1] -= on_shield
    promised = any(shot.reserve or shot.mode in _ON_RESERVE for shot in ship.plan.shots)
    promised = promised or any(order.what in ("ECM", "ECCM", "speed") for order in ship.plan.timed)
    if ship.plan.absorb and not promised and not stores.in_nebula:
        cost = 1 if boxes else GENERAL_COST
        saved = min(points - reinforced - on_shield, stores.batteries // cost)
        stores.draw(Fraction(saved * cost))
        reinforced += saved
    return reinforced, on_shield


def _penetrate(
    play: Play,
    wounds: _Wounds,
    points: int,
    bearing: float | None,
    *,
    gentle: bool = False,
    past_armour: bool = False,
) -> None:
    """Armour boxes, then an asteroid ship's rock, from whatever direction (RJD1.1B4), then the chart."""
    ship = wounds.ship
    if armour := 0 if past_armour else min(points, ship.left("armour")):
        ship.lost["armour"] = ship.lost.get("armour", 0) + armour
        wounds.armour += armour
    points -= armour
    if not points or wounds.fatal:
        return
    scored = internals_scored(points) if ship.design.is_asteroid else points
    rock, aimed = points - scored, list[tuple[int, str]]()
    if gentle:
        scored, aimed = _disarm(play, ship, scored, bearing)
        if not scored and not aimed:
            return
    faces: Sequence[int] = ()
    with by_chance():
        faces = play.dice.roll(scored if ship.design.is_gunboat else 2 * scored, f"internals on {ship.name}")
    if ship.design.is_gunboat:
        totals, boxes = list(faces), list(gunboats.allocate_hits(ship, faces, play.battle.clock, play.dice))
    else:
        totals = [faces[at] + faces[at + 1] for at in range(0, len(faces), 2)]
        boxes = list(allocate_hits(ship, totals, bearing, play.battle.clock))
    ship.hurt, wounds.fatal = True, not all(boxes)
    totals, boxes = [*(roll for roll, _ in aimed), *totals], [*(box for _, box in aimed), *boxes]
    wounds.internals.append(Internals(rock + scored + len(aimed), totals, boxes))


def _disarm(
    play: Play, ship: Ship, internals: int, bearing: float | None
) -> tuple[int, list[tuple[int, str]]]:
    """Non-violent fire (D6.4): the hits that are left for the chart, and each aimed one's roll and box."""
    ordinary, lost = 0, []
    with by_chance():
        play.note(sifted := nonviolent.sift(ship, internals, play.dice))
        ordinary = sifted.ordinary
        for roll, entry in sifted.aimed:
            if box := _hit(ship, entry, bearing, play.battle.clock):
                ship.troops.crew_lost += entry == "control" and crew_left(ship) > 1
                lost.append((roll, box))
    return ordinary, lost


def _conclude(play: Play, wounds: _Wounds, cause: Cause, points: int, hits: list[ShieldHit]) -> None:
    ship = wounds.ship
    newly = not wounds.fatal and not wounds.was_crippled and crippled(ship)
    play.note(damage := Damage(ship, cause, points, hits, wounds.armour, wounds.internals, newly))
    if wounds.internals:
        play.alarm(ship.side, "internals", damage)
    for system in having("damaged"):
        system.damaged(play, damage)
    if wounds.fatal:
        explode(play, ship)


def blast_hexes(ship: Ship) -> tuple[hexes.Hex, ...]:
    """Those that its explosion would reach."""
    return (ship.at, *hexes.beside(ship.at)) if ship.design.explosion >= WIDE_EXPLOSION else (ship.at,)


def explode(play: Play, ship: Ship) -> None:
    remove(play, ship, "explodes")
    reached = blast_hexes(ship)
    blast(play, ship, ship.design.explosion, [unit for unit in play.battle.on_map() if unit.at in reached])


def blast(play: Play, source: Unit, strength: int, caught: Sequence[Unit]) -> None:
    resolve(play, [v for unit in caught for v in kind_of(unit).blasted(play, unit, strength, source)])
