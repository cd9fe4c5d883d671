"""Each game's ships go from a star map into a battle, and come back, as they are."""

from typing import get_args

import pytest

from bot.engine.actions import Orders, Ready, RemoveUnit
from bot.engine.events import GAME_MASTER
from bot.engine.refusals import Refusal
from bot.engine.theatre import Terrain, Wear
from bot.games.registry import RULESETS, THEATRES
from bot.games.starmap.model.state import Contact
from bot.games.starmap.model.units import Ship
from bot.games.starmap.rules import yards
from bot.referee.campaigns import encounters
from bot.referee.selfplay import campaigns
from bot.referee.selfplay.games import Mistrust, decide_by_computer
from bot.referee.selfplay.match import Match


def staged(galaxy, ships, terrain="open", **more):
    galaxy.systems[0].terrain = terrain
    contact = Contact(id=1, at=0, attacker="Bootes", defender="Aquila", ships=ships, **more)
    stage = encounters.stage(galaxy, contact)
    match = Match(stage.scenario)
    match.state = stage.state
    match.start()
    return match, stage.ships


def fates(match, ids):
    return {fate.ship: fate for fate in encounters.booking(match.rules, match.state, ids, 1, "").fates}


@pytest.mark.parametrize("game", RULESETS)
def test_every_design_fights_with_the_damage_that_it_has_on_the_map(game):
    galaxy = campaigns.Campaign(game, 2).galaxy
    armed = {key: hull for key, hull in galaxy.hulls.items() if hull.role in ("warship", "base")}
    first = next(iter(armed))
    for key, hull in armed.items():
        for lost in (0, 1, hull.boxes // 2, hull.boxes - 1):
            fleet = None if hull.role == "base" else 9
            ships = [
                Ship(
                    id=1,
                    name="Twin",
                    side="Aquila",
                    at=0,
                    hull=key,
                    fleet=fleet,
                    wear=Wear(hull=lost),
                    battles=3,
                ),
                Ship(id=2, name="Twin", side="Bootes", at=0, hull=first, fleet=8),
            ]
            contact = Contact(id=1, at=0, attacker="Bootes", defender="Aquila", ships=ships)
            stage = encounters.stage(galaxy, contact)
            booked = encounters.booking(RULESETS[game], stage.state, stage.ships, 1, "").fates
            assert {f.ship: (f.held_by, f.wear.hull, f.wear.systems, f.wear.stores) for f in booked} == {
                1: ("Aquila", lost, 0, 0),
                2: ("Bootes", 0, 0, 0),
            }, key


@pytest.mark.parametrize("terrain", get_args(Terrain))
@pytest.mark.parametrize("game", RULESETS)
def test_a_base_defends_its_system_alone_in_any_terrain(game, terrain):
    galaxy = campaigns.Campaign(game, 2).galaxy
    raider = next(key for key, hull in galaxy.hulls.items() if hull.role == "warship")
    ships = [galaxy.ships("Aquila")[0], Ship(id=2, name="Raider", side="Bootes", at=0, hull=raider, fleet=8)]
    match, ids = staged(galaxy, ships, terrain)
    for _ in range(2):
        decide_by_computer(match, match.decision.due[0])
    assert set(fates(match, ids)) == {ships[0].id, 2}


@pytest.mark.parametrize(
    ("game", "design", "scars"),
    [
        ("fullthrust", "Fletcher", {"hull": 4, "armour": [], "out": [2], "halved": [], "spent": {"5": 1}}),
        (
            "starfleet",
            "Harrow",
            {"boxes": {"left_warp": 4, "sensor": 1}, "weapons": {}, "drones": {"Drone 1": 2}},
        ),
        ("acta", "Reaver Cruiser", {"hull": 4, "marines": 2}),
    ],
)
def test_what_a_yard_mends_is_gone_from_the_next_battle_and_the_rest_is_kept(game, design, scars):
    theatre, design = THEATRES[game], RULESETS[game].stock[design]

    def read(data):
        return theatre.wear(
            design.model_copy(update={"scars": encounters.Scars(summary="", repair_cost=0, data=data)})
        )

    wear = read(scars)
    assert (wear.hull, bool(wear.stores)) == (4, True)
    for mended in ({}, {"hull": 1}, {"systems": 0}, {"stores": 0}, {"hull": 9}):
        after = wear.model_copy(update=mended)
        again = read(theatre.scars(design, after))
        assert (again.hull, again.systems, again.stores) == (after.hull, after.systems, after.stores)


def test_self_play_finishes_a_campaign_with_real_battles():
    counts = campaigns.play_campaign("acta", ["computer", "random"], 1, "turns=3")
    assert counts["finished"]
    assert counts["battles"]


def test_self_play_notices_points_or_a_ship_that_come_from_nowhere(monkeypatch):
    def generous(play):
        play.battle.sides["Aquila"].treasury += 1

    def careless(play):
        del play.battle.units[play.battle.ships("Aquila")[-1].id]

    for fault, why in ((generous, "treasury"), (careless, "came or went")):
        monkeypatch.setattr("bot.games.starmap.rules.yards.service", fault)
        with pytest.raises(Mistrust, match=why):
            campaigns.play_campaign("acta", ["ready"], 0)


def battle_for(galaxy, design, wear):
    """Started, with the ship `Own` and one enemy."""
    key = yards.learn(galaxy, galaxy.sides["Aquila"], THEATRES[galaxy.fought_in].hull(design))
    enemy = next(key for key, hull in galaxy.hulls.items() if hull.role == "warship")
    own = Ship(id=1, name="Own", side="Aquila", at=0, hull=key, fleet=9, wear=wear)
    return staged(galaxy, [own, Ship(id=2, name="Foe", side="Bootes", at=0, hull=enemy, fleet=8)])


def carrier():
    design = RULESETS["starfleet"].stock["Lodestar"]
    return design.model_copy(update={"data": design.data | {"name": "Carrier", "fighters": 2}})


@pytest.mark.parametrize(
    ("game", "design", "orders", "shot_down", "spent"),
    [
        ("fullthrust", "Caltrop", "Own lay mines", None, "spent"),
        ("fullthrust", "Rookery", "Own launch fighters", "Own wing 1", "fighters"),
        ("starfleet", "Lodestar", "Own buy 2 T-bombs; Own drop mine", None, "T-bomb"),
        ("starfleet", "Lodestar", "Own launch shuttle", "#3", "shuttle"),
        ("starfleet", None, "Own launch 1 fighter at Foe", "#3", "fighter"),
    ],
)
def test_mines_and_craft_that_a_battle_spends_stay_spent_until_the_ship_rearms(
    game, design, orders, shot_down, spent
):
    galaxy = campaigns.Campaign(game, 2).galaxy
    design = RULESETS[game].stock[design] if design else carrier()
    match, ids = battle_for(galaxy, design, Wear())

    def everybody_is_ready():
        for side in match.decision.due:
            match.act(side, Ready())

    if game == "fullthrust":
        everybody_is_ready()  # deployment
    match.act("Aquila", Orders(text=orders))
    everybody_is_ready()
    if shot_down:
        match.act(GAME_MASTER, RemoveUnit(unit=shot_down))
    wear = fates(match, ids)[1].wear
    assert wear.stores
    assert (wear.detail | wear.detail.get("stores", {}))[spent]
    assert fates(*battle_for(galaxy, design, wear))[1].wear.stores == wear.stores
    rearmed = wear.model_copy(update={"stores": 0, "hull": 1})
    assert not fates(*battle_for(galaxy, design, rearmed))[1].wear.stores


def test_a_star_fleet_ship_buys_mines_with_its_first_form_and_none_that_it_has_not_replaced():
    galaxy, design = campaigns.Campaign("starfleet", 2).galaxy, RULESETS["starfleet"].stock["Lodestar"]
    match, _ = battle_for(galaxy, design, Wear(stores=3, detail={"drones": {}, "stores": {"T-bomb": 3}}))
    for order, why in (("buy 2 T-bombs", "0 to 1 of T-bomb"), ("buy 2 fighters", "can buy only")):
        with pytest.raises(Refusal, match=why):
            match.act("Aquila", Orders(text=f"Own {order}"))
    match.act("Aquila", Orders(text="Own buy 1 T-bomb"))
    match.state.turn = 2
    with pytest.raises(Refusal, match="first turn"):
        match.act("Aquila", Orders(text="Own buy 0 T-bombs"))
