"""What a campaign carries over."""

from bot.engine.actions import AddShips, DamageUnit, Orders, RemoveUnit, Resign, SetValue
from bot.engine.designs import Scars
from tests.games.starfleet.board import STOCK, Board


def test_damage_spent_drones_prizes_and_experience_carry_over():
    board = Board().red("HNA FA", "rack-A").red(name="Lost").blue()
    board.order("Red fire rack")
    board.to(2).correct(DamageUnit(unit="Red", system="HNA")).correct(DamageUnit(unit="Red", points=3))
    board.correct(RemoveUnit(unit="Lost")).correct(SetValue(unit="Blue", what="side", value="Red"))
    red, lost, prize = board.rules.veterans(board.state)
    assert [(v.side, v.held_by) for v in (red, lost, prize)] == [
        ("Red", "Red"),
        ("Red", None),
        ("Blue", "Red"),
    ]
    assert (red.design.scars.summary, prize.design.scars) == ("4 boxes, 1 drone", None)

    sequel = Board.of("sfb-duel")
    sequel.act("Patrol", AddShips(designs=(red.design.model_copy(update={"battles": 3}),), name="Again"))
    ship = sequel["Again"]
    assert (ship.lost, ship.crew, ship.hurt) == ({"cargo": 3}, "outstanding", False)
    assert (sequel.gun("Again", "HNA").capacity, len(sequel.mount("Again", "rack").ammunition)) == (6, 3)


def base_after_misfire(design, *damage):
    board = Board.of("misfire")
    board.act("Base", AddShips(designs=(design,), name="Home"))
    board.start()
    for system in damage:
        board.correct(DamageUnit(unit="Home", system=system))
    assert not board["Home"].left("science_module")
    return next(veteran.design for veteran in board.rules.veterans(board.state) if veteran.name == "Home")


def test_sg_472_a_base_is_not_billed_for_the_scenario_s_own_damage():
    assert base_after_misfire(STOCK["Bastion"]).scars is None
    assert base_after_misfire(STOCK["Bastion"], "bridge").scars.data["boxes"] == {"bridge": 1}


def test_sg_472_nor_does_the_scenario_mend_what_the_base_had_lost_before():
    data = {"boxes": {"science_module": 1}, "weapons": {}, "drones": {}}
    scarred = STOCK["Bastion"].model_copy(update={"scars": Scars(summary="1 box", repair_cost=1, data=data)})
    assert base_after_misfire(scarred).scars.data == data


def test_resigning_loses_the_ships_that_cannot_move_and_says_so_first():
    board = Board().red().red(name="Hulk", at="1220").red(name="Limping", at="1420")
    board.red(name="Fort", at="1620", hull="base").blue()
    for name, systems in {
        "Hulk": ("left warp", "right warp", "impulse"),
        "Limping": ("left warp", "right warp"),
    }.items():
        for system in systems:
            board.correct(DamageUnit(unit=name, system=system, points=20))
    assert [lost.name for lost in board.rules.cost_of_resigning(board.view("Red"))] == ["Hulk", "Fort"]
    board.act("Red", Resign())
    assert [veteran.held_by for veteran in board.rules.veterans(board.state)] == [
        "Red",
        None,
        "Red",
        None,
        "Blue",
    ]
    assert "**Hulk cannot move, and is lost.**" in board.said()


def test_shopping_does_not_refill_the_racks_that_an_earlier_battle_emptied():
    board = Board().red("rack-A").blue()
    board.order("Red fire rack")
    veteran = board.to(2).rules.veterans(board.state)[0].design
    sequel = Board.of("sfb-duel")
    sequel.act("Patrol", AddShips(designs=(veteran,), name="Again"))
    sequel.act("Patrol", Orders(text="Again buy 0 type-IV"))
    assert len(sequel.mount("Again", "rack").ammunition) == 3
