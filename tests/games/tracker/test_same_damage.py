"""Each weapon is fired in a real battle, and then in the tracker with the dice that the battle rolled."""

import pytest

from bot.engine.actions import Fire
from bot.engine.dice import EnteredDice, SeededDice
from bot.engine.events import Log
from bot.engine.plane import Point
from bot.games.acta.model.facts import Damage as Harm
from bot.games.acta.model.house import standard_house
from bot.games.acta.model.orders import Shot
from bot.games.acta.model.state import Play
from bot.games.acta.rules import attacks
from bot.games.fullthrust.rules import registry as fullthrust
from bot.games.fullthrust.rules.boarding import CARRIERS
from bot.games.registry import RULESETS
from bot.games.starfleet.rules.weapons import registry as starfleet
from bot.games.starfleet.rules.weapons.devices import Device
from bot.games.tracker.model.actions import CorrectShip, CorrectWeapon, Damage
from bot.games.tracker.model.state import Tracked
from bot.games.tracker.ruleset import TRACKER
from tests.games.acta import board as acta_board
from tests.games.fullthrust import board as fullthrust_board
from tests.games.starfleet import board as starfleet_board

SEEDS = range(6)
# What a battle also rolls for, beside the shot and its damage.
ASIDE = ("damage control", "lock-out", "charge", "lab")


class Noted(SeededDice):
    """It notes the faces of the shot and its damage. Whatever else is rolled for shows `otherwise`."""

    def __init__(self, seed, otherwise):
        super().__init__(bytes([seed]))
        self.faces, self.otherwise = [], otherwise

    def _draw(self, count, purpose, sides):
        if any(word in purpose for word in ASIDE) or ("lock-on" in purpose and "salvo" not in purpose):
            return [self.otherwise] * count
        self.faces += (faces := super()._draw(count, purpose, sides))
        return faces


def tracked(firer, target, prepare, shot, faces):
    """The target, after the shot has been fired and applied with exactly those dice."""
    state, dice = Tracked(), EnteredDice(faces)
    fitting = [CorrectShip(ship="Gun", design=firer), CorrectShip(ship="Mark", design=target), *prepare]
    for action in [*fitting, Fire(ship="Gun", target="Mark", **shot)]:
        state = TRACKER.apply(state, "red", action, dice).state
    if state.known("Mark").hits:
        state = TRACKER.apply(state, "red", Damage(ship="Mark"), dice).state
    dice.check_spent()
    return state.known("Mark")


def fullthrust_design(ship):
    [fleet] = RULESETS["fullthrust"].read_designs({"game": "fullthrust", "ships": [ship["design"]]})
    return fleet.designs[0]


def marks(ship):
    return ship.damage, ship.armour, ship.fate, [(system.hits, system.needled) for system in ship.systems]


# The fight aboard is left to the players, so what boarders do is not compared.
@pytest.mark.parametrize("kind", [kind for kind in fullthrust.WEAPONS if kind not in CARRIERS])
def test_full_thrust(kind):
    weapon, harmed = fullthrust.WEAPONS[kind], False
    distance = 10 if weapon.aiming in ("line", "place") else 5
    systems = [kind, "fire control", "ftl", *filter(None, [weapon.companion])]
    gun = fullthrust_board.ship("Gun", (50, 50), *systems, charge=99)
    mark = fullthrust_board.ship(
        "Mark", (50, 50 + distance), "screen", "4 x fire control", "ftl", mass=60, hull=28, armour=[2, 2]
    )
    for seed in SEEDS:
        board = fullthrust_board.Board(gun, mark)
        charge = board.system("Gun", kind).charge = board.system("Gun", kind).charge or int(kind == "sdc")
        shot = {"weapon": kind, "range": distance}
        if kind == "gravitic gun":
            board["Mark"].at, board["Mark"].velocity, shot["velocity"] = Point(50, 38 + distance), 12, 12
        board.dice = dice = Noted(seed, 6)
        board.red(f"Gun fire {kind}" + ("" if weapon.aiming == "none" else " at Mark"))
        while board.decision and board.state.turn == 1:
            board.act(board.decision.due[0], fullthrust_board.Ready())
        prepare = [CorrectWeapon(ship="Gun", weapon=kind, energy=charge)] if charge else []
        prepare = [CorrectShip(ship="Gun", mad_total=charge)] if kind == "mad" else prepare
        designs = map(fullthrust_design, (gun, mark))
        ship = tracked(*designs, prepare, shot, dice.faces)
        assert marks(ship.fullthrust) == marks(board["Mark"])
        assert [b.turns_left for b in ship.bobbles] == [b.turns_left for b in board["Mark"].bobbles]
        harmed |= bool(ship.bobbles) or marks(ship.fullthrust) != marks(
            fullthrust_board.Board(gun, mark)["Mark"]
        )
    assert harmed


AT_SHIPS = [
    (name, None) for name, each in starfleet.WEAPONS.items() if name != "ADD" and not isinstance(each, Device)
]


@pytest.mark.parametrize(
    ("name", "mode"),
    [
        *AT_SHIPS,
        ("photon", "overload"),
        ("disruptor-30", "overload"),
        ("fusion", "overload"),
        ("hellbore", "overload"),
    ],
)
def test_star_fleet_battles(name, mode):
    weapon, harmed = starfleet.WEAPONS[name], False
    mounted = f"{name} {'FA' if weapon.family == 'accelerator' else '360'}"
    fields = {"hull": "base", "size_class": 2, "empire": ""} if name == "phaser-4" else {}
    target = {"shields": [1] * 6, "boxes": {"forward_hull": 4, "aft_hull": 4, "lab": 2}}
    distance = 4 if name == "PPD" else 3
    if name == "PPD":  # a battle rolls internals between its pulses, so it is to score none
        target["shields"] = [16] * 6
    for seed in SEEDS[:3]:
        board = (
            starfleet_board.Board()
            .red(mounted, at=f"10{10 + distance}", **fields)
            .blue("photon FA 2", "phaser-1 FA 2", **target)
        )
        board.dice = dice = Noted(seed, 1)
        board.order("speed 0", "Blue")
        board.order(f"speed 0; fire all {mode or ''}".removeprefix("speed 0; " if fields else ""))
        blue = board.to(20)["Blue"]
        prepare = (
            [CorrectWeapon(ship="Gun", weapon=name, weapon_status=3)]
            if weapon.family == "accelerator"
            else []
        )
        designs = (
            starfleet_board.design(mounted, **fields),
            starfleet_board.design("photon FA 2", "phaser-1 FA 2", **target),
        )
        sheet = tracked(
            *designs, prepare, {"weapon": weapon.label, "range": distance, "mode": mode}, dice.faces
        ).starfleet
        assert (sheet.shields, sheet.lost, sheet.status) == (blue.shields, blue.lost, blue.status)
        assert [mount.lost for mount in sheet.mounts] == [mount.lost for mount in blue.mounts]
        harmed |= not sheet.shields[0]
    assert harmed


@pytest.mark.parametrize(
    ("distance", "face", "hit"), [(1, 2, True), (1, 3, False), (3, 4, True), (3, 5, False)]
)
def test_e5_an_anti_drone_which_cannot_hurt_a_ship_kills_a_drone(distance, face, hit):
    reply = TRACKER.apply(
        Tracked(), "red", Fire(ship="Gun", weapon="ADD", range=distance), EnteredDice([face])
    ).reply
    assert reply.startswith("**0**") != hit


@pytest.mark.parametrize("kind", standard_house().weapons)
def test_a_call_to_arms(kind):
    harmed = False
    for seed in SEEDS:
        board, dice = acta_board.Board(), Noted(seed, 1)
        weapons = [] if kind == "shuttle" else [acta_board.gun(kind, 4)]
        gun = board.add("Raider", "Gun", (36, 10), weapons=weapons, shuttles=1)
        traits = ["Front Shields", "Tractor Beam 1", "Stealth 6", "Agile"]
        mark = board.add("Convoy", "Mark", (36, 13), 180, shields=1, damage=14, traits=traits)
        gun.now.action = "shuttle" if kind == "shuttle" else None
        attacks.attack(Play(board.battle, dice, Log()), gun, Shot(0, mark.id, 4), Harm(mark), {})
        designs = gun.design.labelled(), mark.design.labelled()
        sheet = tracked(*designs, [], {"weapon": kind, "range": 3}, dice.faces).acta
        fields = {"shields", "hull", "criticals", "losses", "status"}
        assert sheet.model_dump(include=fields) == mark.model_dump(include=fields)
        harmed |= mark.hull < 14
    assert harmed
