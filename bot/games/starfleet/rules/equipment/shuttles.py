"""The shuttle bay in the battle: arming, the craft's parts of an impulse, lent EW and chain reactions."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from bot.engine.events import Fact, Seat
from bot.engine.orders.forecast import Harm
from bot.games.starfleet.model.equipment.bay import Sortie
from bot.games.starfleet.model.equipment.scouts import Channel
from bot.games.starfleet.model.facts import Damage, Gone, WaveHit
from bot.games.starfleet.model.state import Battle, Play
from bot.games.starfleet.model.units import Craft, Seeker, Ship, Unit
from bot.games.starfleet.rules.budget import Budget
from bot.games.starfleet.rules.combat.damage import score_internals
from bot.games.starfleet.rules.combat.radar import Radar
from bot.games.starfleet.rules.craft import bay, flight, gunboats, gunnery, launching
from bot.games.starfleet.rules.craft.facts import ChainReaction, CraftEvent, DeckWork, Disarmed, PacksDropped
from bot.games.starfleet.rules.energy import engine_speed
from bot.games.starfleet.rules.equipment import scouts
from bot.games.starfleet.rules.equipment.system import Segment, Stage, System, hindrance
from bot.games.starfleet.rules.kind import Volley, remove
from bot.games.starfleet.rules.ships.systems import crippled, lose_box

WILD_RANGE = 15  # house value
_OF_CRAFT_IN_FLIGHT = {Segment.SHIPS_MOVED, Segment.LOCK_ON, Segment.SCOUTS, Segment.LAUNCH}
_LOST_TO = {"black hole": "the black hole", "planet": "a planet", "leaves the map": "the edge of the map"}


def suicide_line(number: int) -> str:
    return "suicide" if number == 1 else f"suicide {number}"


class Shuttles(System):
    segments = (
        Segment.FORMS,
        Segment.TURN_START,
        Segment.SHIPS_MOVED,
        Segment.LOCK_ON,
        Segment.SCOUTS,
        Segment.LAUNCH,
        Segment.SHUTTLES,
        Segment.IMPULSE_END,
        Segment.TURN_END,
    )

    def fitted(self, ship: Ship) -> bool:
        held = ship.bay
        return bool(held.stowed or held.launches or held.burning or bay.has_stock(ship))

    def in_battle(self, battle: Battle) -> bool:
        return super().in_battle(battle) or bool(battle.every(Craft))

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        if segment in _OF_CRAFT_IN_FLIGHT and not battle.every(Craft):
            return
        match segment:
            case Segment.FORMS:
                for ship in battle.active():
                    bay.stock(battle, ship)
            case Segment.TURN_START:
                _begin_turn(play)
            case Segment.SHIPS_MOVED:
                flight.move_craft(play)
            case Segment.LOCK_ON:
                gunnery.keep_guidance(play)
                gunnery.lend_ew(play)
            case Segment.SCOUTS:
                gunnery.examine_shuttles(play)
                _work_channels(play)
            case Segment.LAUNCH:
                gunnery.launch_drones(play)
                gunnery.drop_chaff(play)
            case Segment.SHUTTLES:
                flight.drop_packs(play)
                launching.land_step(play)
                launching.launch_step(play)
            case Segment.IMPULSE_END:
                _draw_seekers(play)
                _burn_all(play)
            case _:
                _end_turn(play)

    def suggest(self, battle: Battle, ship: Ship) -> None:
        bay.stock(battle, ship)

    def fill(self, ship: Ship, budget: Budget, stage: Stage) -> None:
        """A suicide shuttle takes 1 to 3 warp, in half points, on three turns; then 1 of any power (J2.221)."""
        if not ship.bay.stowed or stage != "holding":
            return
        for number, craft in enumerate(bay.aboard(ship, "suicide"), 1):
            if craft.turns >= bay.SUICIDE_TURNS:
                budget.afford(suicide_line(number), Fraction(bay.SUICIDE_HOLD))
            elif (energy := min(craft.rate, Fraction(int(2 * budget.room("warp")), 2))) >= 1:
                budget.spend(suicide_line(number), energy, "warp")

    def commit(self, ship: Ship, lines: Mapping[str, Fraction]) -> None:
        for number, craft in enumerate(bay.aboard(ship, "suicide"), 1):
            if not (energy := lines.get(suicide_line(number))):
                bay.unload(ship, craft)
                ship.bay.lapsed += 1
            elif craft.turns < bay.SUICIDE_TURNS:
                craft.energy, craft.turns = craft.energy + energy, craft.turns + 1

    def loans(self, battle: Battle, unit: Unit) -> tuple[int, int]:
        if type(unit) is Craft:
            return gunnery.lent_to(battle, unit)
        mrs = gunnery.mrs_of(battle, unit) if type(unit) is Ship and unit.bay.mrs else None
        return gunnery.LENDERS[mrs.role][1:] if mrs else (0, 0)

    def fire(self, play: Play, radar: Radar) -> list[Volley]:
        return gunnery.fire_phasers(play, radar) if radar.craft else []

    def box_lost(self, ship: Ship, box: str) -> None:
        if box == "shuttle":
            bay.lose_box(ship)

    def damaged(self, play: Play, damage: Damage) -> None:
        if damage.ship.bay.burning and not any(None in volley.boxes for volley in damage.internals):
            _burn(play, damage.ship)

    def quieten(self, battle: Battle, seat: Seat) -> None:
        for craft in (craft for craft in battle.every(Craft) if craft.side != seat):
            craft.sortie = Sortie(at_will=False)

    def harms(self, view: Battle, after: Battle, fact: Fact) -> Iterator[Harm]:
        match fact:
            case Disarmed(ship):
                yield Harm(ship.id, "wasted", "lose the charge of a suicide shuttle")
            case Gone(Craft() as craft, fate) if fate in _LOST_TO:
                yield from _loss(view, craft, _LOST_TO[fate])
            case WaveHit(_, units):
                for unit in units:
                    if type(unit) is Craft and unit.damage >= unit.airframe.rating:
                        yield from _loss(view, unit, "a gravity wave")


def _loss(view: Battle, craft: Craft, cause: str) -> Iterator[Harm]:
    home, what = view.get(Ship, craft.ship), "fighters" if craft.kind == "fighter" else "a shuttle"
    if home and home.side == craft.side and not craft.adrift:
        yield Harm(home.id, "hits friend", f"lose {what} to {cause}")


def _begin_turn(play: Play) -> None:
    for ship in (ship for ship in play.battle.active() if ship.bay.lapsed):
        ship.bay.lapsed = 0
        play.note(Disarmed(ship))
    for craft in play.battle.every(Craft):
        craft.tries = 0
    flight.set_speeds(play.battle)
    launching.launch_patrols(play)


def _end_turn(play: Play) -> None:
    battle = play.battle
    for ship in battle.active():
        ship.bay.launches = []
        loaded = bay.work_on_deck(battle, ship)
        if packs := [craft.drones for craft in loaded if craft.role == "scatter-pack"]:
            play.note(DeckWork(ship, (), packs))
    for craft in battle.every(Craft):
        if not any(ship.in_play for ship in battle.ships_of(craft.side)):
            remove(play, craft, "withdraws")


def _burn_all(play: Play) -> None:
    """A box may have gone to a raid, or a game master."""
    for ship in [ship for ship in play.battle.active() if ship.bay.burning]:
        _burn(play, ship)


def _burn(play: Play, ship: Ship) -> None:
    """Another box of the bay, and one internal. Each is a volley of its own, so rock stops neither (RJD1.1B5)."""
    while ship.bay.burning and ship.status == "active":
        ship.bay.burning, was_crippled = ship.bay.burning - 1, crippled(ship)
        play.note(fact := ChainReaction(ship, bool(ship.left("shuttle"))))
        if fact.box:
            lose_box(ship, "shuttle")
        score_internals(play, ship, 1, "chain reaction", was_crippled)


def _work_channels(play: Play) -> None:
    """A SWAC has one scout channel, which needs no energy (J9.1)."""
    battle = play.battle
    for swac in (each for each in battle.every(Craft) if each.role == "SWAC" and each.sortie.job != "lend"):
        able = not swac.crippled and not swac.wild and battle.clock - swac.launched_at >= flight.FIRE_WAIT
        if able and not hindrance(battle, swac, "guide"):
            scouts.work(play, swac, channel := Channel(job=swac.sortie.job, tries=swac.tries))
            swac.tries, swac.revealed = channel.tries, swac.revealed or channel.tries > 0


def _draw_seekers(play: Play) -> None:
    """A wild SWAC draws every enemy seeker near it, Accelerator rounds too, until it dies (J9.24, FRJD1.397)."""
    battle = play.battle
    for swac in (each for each in battle.every(Craft) if each.role == "SWAC"):
        if swac.sortie.go_wild and not swac.wild and battle.clock - swac.launched_at >= flight.FIRE_WAIT:
            swac.wild = swac.revealed = True
            play.note(CraftEvent(swac, "wild"))
        seekers: list[Seeker | Craft] = [*battle.every(Seeker), *battle.every(Craft)] if swac.wild else []
        for seeker in seekers:
            if seeker.side != swac.side and seeker.target and seeker.at.range_to(swac.at) <= WILD_RANGE:
                seeker.decoy = swac.id


class Gunboats(System):
    """A PF's or interceptor's built-in EW, and dropping its booster packs (6B8)."""

    segments = (Segment.SHUTTLES,)

    def fitted(self, ship: Ship) -> bool:
        return ship.bay.drop_packs

    def act(self, play: Play, segment: Segment) -> None:
        battle = play.battle
        for ship in (ship for ship in battle.active() if ship.bay.drop_packs):
            ship.bay.drop_packs, packs = False, gunboats.packs(ship)
            ship.lost = {box: max(0, count + packs.get(box, 0)) for box, count in ship.lost.items()}
            bay.alter(ship, packs)  # and their lost boxes have gone with them
            most = engine_speed(ship)
            if ship.speed > most:
                ship.speed = ship.speeds[battle.impulse] = most
            ship.form.changes = {impulse: min(most, speed) for impulse, speed in ship.form.changes.items()}
            play.note(PacksDropped([ship]))

    def ecm(self, battle: Battle, target: Unit, firer: Unit | None) -> int:
        return gunboats.ECM if type(target) is Ship and target.design.is_gunboat else 0

    def eccm(self, battle: Battle, firer: Unit) -> int:
        return gunboats.ECCM if type(firer) is Ship and firer.design.is_gunboat else 0
