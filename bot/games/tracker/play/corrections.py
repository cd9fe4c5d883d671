"""Setting up, correcting and clearing the tracker. What everyone can see is corrected in public."""

from fractions import Fraction

from bot.engine.actions import Correction, DamageUnit, RepairUnit, SetValue
from bot.engine.designs import Design
from bot.engine.dice import Dice
from bot.engine.events import Log, Seat
from bot.engine.numbers import show
from bot.engine.refusals import Illegal, Refusal
from bot.engine.text import counted, escape, listing, quote
from bot.games.fullthrust.model.design import GAME as FULL_THRUST
from bot.games.fullthrust.model.options import STANDARD
from bot.games.fullthrust.model.units import Bobble
from bot.games.fullthrust.rules.damage import disable, mend
from bot.games.fullthrust.rules.registry import SPINAL
from bot.games.fullthrust.rules.weapons.ordnance import FIRST_PLACED
from bot.games.fullthrust.rules.weapons.weapon import Charged
from bot.games.tracker.model.actions import Clear, CorrectShip, CorrectWeapon
from bot.games.tracker.model.state import Hit, Ship, Spinal, Tracked
from bot.games.tracker.play import damage
from bot.games.tracker.play.firing import accelerator_named
from bot.games.tracker.sheets.game import SHEET
from bot.games.tracker.sheets.registry import GAMES, AnyGame, game_of
from bot.games.tracker.weapons import accelerators, generators, spinals

MOST_PARTS = 3000  # on all the sheets, as each change stores them all
_SETTINGS = {
    "crew": "{} crew",
    "mass": "MASS {}",
    "bobbler_class": "a class {} Bobbler",
    "bobbled": "turns bobbled {}",
    "mad_total": "M.A.D. total {}",
    "mad_charges": "M.A.D. charges {}",
    "owner": "a new owner",
    "marines": "Marines {}",
}


def correct_weapon(ship: Ship, action: CorrectWeapon, dice: Dice, log: Log) -> None:
    game, is_accelerator = game_of(ship), accelerators.mount_named(action.weapon)
    if spinals.is_named(action.weapon):
        damage.offer(log, ship, FULL_THRUST, [_correct_spinal(ship, action, log)])
    elif spinals.kind_named(action.weapon) is SPINAL["mad"]:
        damage.offer(log, ship, FULL_THRUST, [_correct_generator(ship, action, dice, log)])
    elif game and (action.damaged is not None or not is_accelerator):
        _correct_on_sheet(ship, game, action, dice, log)
    else:
        _correct_accelerator(ship, accelerator_named(action.weapon), action, log)


def _correct_on_sheet(ship: Ship, game: AnyGame, action: CorrectWeapon, dice: Dice, log: Log) -> None:
    given = action.model_dump(exclude={"ship", "weapon"}, exclude_none=True)
    if len(given) != 1 or action.weapon_status is not None or action.cooldown:
        raise Illegal(
            "On a sheet, set one thing at a time: `damaged`, `energy` for its rounds, or `cooldown:False`."
        )
    if action.cooldown is False:
        game.make_ready(ship, action.weapon)
        log.answer(f"**Ready** to fire on {ship.shown}: {escape(action.weapon)}.", public=True)
        return
    ship.check_afloat()
    mark = DamageUnit if action.damaged else RepairUnit
    correction: Correction = mark(unit=SHEET, system=action.weapon)
    if action.energy is not None:
        correction = SetValue(
            unit=SHEET, what=game.ammunition.format(action.weapon), value=str(action.energy)
        )
    log.answer(" ".join(["**Set.**", *game.correct(ship, correction, dice)]), public=action.energy is None)


def _correct_accelerator(ship: Ship, mount: str, action: CorrectWeapon, log: Log) -> None:
    gun = accelerators.mounted(ship, mount)
    if action.damaged:
        if gun.model.boxes == 1:
            raise Illegal(f"An {gun.type} has one box, so a hit destroys it (FRJD1.11). `/tracker clear` it.")
        gun.lose_box()
    elif action.damaged is not None:
        gun.damaged = False
    if action.weapon_status is not None:
        gun.start_at(action.weapon_status)
        gun.charged_this_turn = Fraction(0)
    if action.energy is not None:
        if action.energy > gun.capacity:
            raise Illegal(f"The {mount} holds at most {gun.capacity}, not {show(action.energy)} (FRJD1.21).")
        # Taking back an arming of this turn gives back its share of the charging rate.
        taken_back = max(Fraction(0), gun.energy - action.energy)
        gun.charged_this_turn = max(Fraction(0), gun.charged_this_turn - taken_back)
        gun.energy = action.energy
    if action.cooldown is not None:
        gun.cooldown, gun.fired = int(action.cooldown), False
    log.answer(f"**Set** on {ship.shown}. {accelerators.describe(mount, gun)}.")


def _most_charge(gun: Spinal) -> int:
    weapon = SPINAL[gun.kind]
    if gun.out:
        return 0
    if isinstance(weapon, Charged):
        return weapon.full_charge(gun, 0, STANDARD)
    return int(bool(weapon.arming or weapon.stance))


def _correct_spinal(ship: Ship, action: CorrectWeapon, log: Log) -> Hit | None:
    gun = spinals.mounted(ship, action.weapon)
    if action.weapon_status is not None or action.cooldown:
        raise Illegal(
            f"That is for Accelerators. A {spinals.name(gun)} takes `energy`, `damaged` or `cooldown:False`."
        )
    if action.damaged is False:
        mend(gun)
    if action.cooldown is False:
        if 0 in gun.flights:
            ship.sweeps = [sweep for sweep in ship.sweeps if sweep.near != FIRST_PLACED]
        gun.fired, gun.targets, gun.flights = False, [], [age for age in gun.flights if age]
    if action.energy is not None:
        if action.energy not in range(_most_charge(gun) + 1):
            raise Illegal(
                f"The {spinals.name(gun)} holds a whole charge of at most {_most_charge(gun)} now, "
                f"not {show(action.energy)}."
            )
        gun.charge, gun.used, gun.armed = int(action.energy), False, False
    if not action.damaged:
        log.answer(f"**Set** on {ship.shown}. {spinals.describe(gun)}.")
        return None
    charge = min(gun.charge, _most_charge(gun)) if isinstance(SPINAL[gun.kind], Charged) else 0
    log.answer(_hit(ship, gun), public=True)
    return Hit(by=ship.name, weapon=gun.kind, blows=((charge, "internal"),)) if charge and gun.out else None


def _hit(ship: Ship, gun: Spinal) -> str:
    weapon, whose = SPINAL[gun.kind], f"{ship.shown}'s {spinals.name(gun)}"
    if gun.out:
        raise Illegal(f"{whose} is already knocked out.")
    gun.charge = min(gun.charge, _most_charge(gun))
    disable(gun)
    if not gun.out:
        gun.charge = min(gun.charge, _most_charge(gun))
        return f"**Halved**: {whose} has half its store and dice. A second hit knocks it out ({weapon.name})."
    charge, gun.charge = gun.charge, 0
    if not isinstance(weapon, Charged):
        return f"**Knocked out**: {whose}."
    return f"**{charge}** damage straight to the hull: {whose} is knocked out, holding that charge ({weapon.name})."


def _correct_generator(ship: Ship, action: CorrectWeapon, dice: Dice, log: Log) -> Hit | None:
    others = action.model_dump(exclude={"ship", "weapon", "damaged"}, exclude_none=True)
    if action.damaged is None or others:
        raise Illegal(
            "A M.A.D. Generator takes only `damaged` here. `/tracker ship mad_total:` sets its total."
        )
    if action.damaged:
        return generators.hit(ship, dice, log)
    ship.mad_out = False
    log.answer(f"**Repaired** on {ship.shown}. {generators.describe(ship)}.", public=True)
    return None


def add(tracked: Tracked, seat: Seat, name: str, log: Log) -> None:
    if not (ship := tracked.known(name)):
        ship = tracked.add(name)
        ship.named_by = seat
    log.answer(f"**{ship.shown} is in the tracker.** Give your command again.")


def subject(tracked: Tracked, seat: Seat, action: CorrectShip) -> Ship:
    """Giving the MASS of a target that you have named, for a Bobbler's range, does not make it yours."""
    ship = tracked.known(action.ship)
    only_mass = action.model_dump(exclude_none=True).keys() == {"ship", "mass"}
    if ship and ship.owner is None and ship.named_by == seat and only_mass:
        return ship
    return tracked.own(action.ship, seat, outright=True)


def correct_ship(tracked: Tracked, ship: Ship, action: CorrectShip, log: Log) -> None:
    changes = action.model_dump(exclude={"ship", "design"}, exclude_none=True)
    if not changes and not action.design:
        raise Refusal("Give at least one value to set, such as `design`, `crew` or `mad_total`.")
    words = [_fit(tracked, ship, action.design)] if action.design else []
    words += [_setting(field, value) for field, value in changes.items()]
    if changes.pop("prize", None) is False:
        ship.prize_of, ship.weapons_locked = None, False
    elif action.prize:
        raise Illegal(
            "A prize is taken with `/board`. `prize:False` only gives one back, with its weapons unlocked."
        )
    if (turns := changes.pop("bobbled", None)) is not None:
        # Only the outermost bobble is replaced.
        ship.bobbles[-1:] = [Bobble(turns_left=turns)] if turns else []
        ship.bobbling_itself = False
    if (total := changes.pop("mad_total", None)) is not None:
        charge = generators.generator(ship)
        charge.total, charge.used_this_turn, ship.mad_targets = total, False, []
    for field, value in changes.items():
        setattr(ship, field, value)
    log.answer(f"**Set** on {ship.shown}: {listing(words)}.", public=True)
    if action.design:
        log.reply += "".join(f"\n-# {caveat}" for caveat in action.design.caveats)
        damage.about(log, ship)


def _setting(field: str, value: object) -> str:
    if isinstance(value, bool):
        return ("" if value else "not ") + ("a prize" if field == "prize" else field)
    return _SETTINGS[field].format(value)


def _fit(tracked: Tracked, ship: Ship, design: Design) -> str:
    """Charges stay in the weapons that the design has."""
    replaced = ", on a clean sheet in place of its old one" if ship.game else ""
    ship.fullthrust = ship.starfleet = ship.acta = None
    ship.destroyed, ship.hits, game = False, [], GAMES[design.game]
    game.fit(ship, design)
    sheets = ((other, game_of(other)) for other in tracked.ships)
    if sum(len(rules.parts(other)) for other, rules in sheets if rules) > MOST_PARTS:
        raise Refusal(
            f"A tracker's sheets hold at most {MOST_PARTS:,} systems in all. `/tracker clear` a ship first."
        )
    return f"the design {escape(design.name)} of {game.rules.title} ({design.summary}){replaced}"


def clear(tracked: Tracked, seat: Seat, action: Clear, log: Log) -> None:
    if action.ship is not None and not tracked.known(action.ship):
        raise Refusal(f"The tracker has no ship called {quote(action.ship)}. `/tracker show` lists them.")
    if action.weapon is not None:
        _clear_weapon(tracked, seat, action.ship, action.weapon, log)
        return
    mine = [ship for ship in tracked.ships if seat in (ship.owner, ship.named_by)]
    gone = [tracked.own(action.ship, seat, outright=True)] if action.ship else mine
    if tracked.ships and not gone:
        raise Refusal("None of the tracked ships is yours. A moderator can `/tracker clear everyone:True`.")
    tracked.ships = [ship for ship in tracked.ships if ship not in gone]
    names = [ship.shown for ship in gone]
    for name, counter in list(tracked.counters.items()):
        launcher = tracked.known(counter.round_of)
        if not launcher and (counter.round_of or (counter.placed_by == seat and not action.ship)):
            names.append(tracked.counters.pop(name).shown)
    if not tracked.ships:
        tracked.turn, tracked.ground = 1, tracked.ground if tracked.counters else None
    rest = (
        f"{counted(len(tracked.ships), 'ship')} still tracked"
        if tracked.ships
        else "The tracker is at turn 1"
    )
    log.answer(f"**Cleared** {listing(names) or 'the tracker'}. {rest}.", public=True)


def _clear_weapon(tracked: Tracked, seat: Seat, name: str | None, weapon: str, log: Log) -> None:
    if name is None:
        raise Refusal("Name the `ship` whose weapon is to go.")
    ship = tracked.own(name, seat)
    if ship.game:
        raise Illegal(
            f"{ship.shown}'s weapons are its design's. `/tracker weapon` empties one or knocks it out."
        )
    if spinals.is_named(weapon):
        gun = spinals.mounted(ship, weapon)
        ship.spinals.remove(gun)
        log.answer(f"**Cleared** {ship.shown}'s {spinals.name(gun)}.")
        return
    mount = accelerators.mount_named(weapon)
    if mount is None or mount not in ship.accelerators:
        raise Refusal(f"{ship.shown} has no Accelerator called {quote(weapon)}. `/tracker show` lists them.")
    del ship.accelerators[mount]
    log.answer(f"**Cleared** {ship.shown}'s {mount}.")
