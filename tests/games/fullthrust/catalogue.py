"""Legal fleets drawn from the whole catalogue, and self-play on them.

python -m tests.games.fullthrust.catalogue [GAMES] [FIRST SEED] plays them: half vector, and with every option in turn.
"""

import sys
import traceback
from random import Random

from bot.engine.refusals import Refusal
from bot.games.fullthrust.model.design import Blueprint, Mount
from bot.games.fullthrust.model.options import Options
from bot.games.fullthrust.rules.design.pricing import as_design, check_design
from bot.games.fullthrust.rules.notation import read_mount, write_mount
from bot.games.fullthrust.rules.registry import FITTABLE
from bot.games.fullthrust.rules.systems.carriers import BOAT_POINTS
from bot.referee.selfplay.games import play_out
from tests.games.fullthrust.board import battle

PLAYERS = (["computer"], ["computer", "random"], ["random"], ["computer", "ready"])
USEFUL_WITH = {
    "gunboats": "gunboat rack",
    "launch tube": "hangar",
    "marines": "3 x marines",
    "transporter": "3 x marines",
    "boarding torpedo": "boarding magazine",
}


def random_system(random, kind, turrets):
    rating = random.choice([*kind.classes[:4], kind.usual_class]) if kind.classes else 0
    rating = turrets + 1 if kind.id == "turret" else rating
    traits = random.sample(list(kind.traits), random.randint(kind.counts_traits, min(2, len(kind.traits))))
    traits += random.choices(list(BOAT_POINTS), k=3) if kind.id == "gunboats" else []
    arcs = () if "fixed" in traits else random.choice(kind.mountings(rating))
    housed = random.randint(0, turrets) if arcs and kind.id != "turret" else 0
    mount = Mount(
        kind=kind.id, rating=rating, arcs=arcs, traits=traits, rounds=kind.usual_rounds, turret=housed
    )
    return write_mount(read_mount(write_mount(mount)))


def random_design(random, name, options):
    """Systems are tried one by one, and kept if the design is still legal."""
    mass = random.choice([30, 60, 90, 140, 200])
    blueprint = Blueprint(
        name=name,
        mass=mass,
        hull=round(mass * random.uniform(0.1, 0.25)),
        armour=random.choice([(), (3,), (3, 2)]),
        thrust=random.randint(2, 5),
        advanced_drive=random.random() < 0.2,
        beta_arcs=random.random() < 0.1,
        systems=("fire control", "beam 1", *["ftl"] * (random.random() < 0.6)),
    )
    for kind in random.choices(FITTABLE, k=24):
        turrets = sum(line.startswith("turret") for line in blueprint.systems)
        added = filter(None, [random_system(random, kind, turrets), kind.companion, USEFUL_WITH.get(kind.id)])
        bigger = blueprint.model_copy(update={"systems": (*blueprint.systems, *added)})
        try:
            check_design(bigger)
            check_design(bigger, options)
        except Refusal:
            continue
        blueprint = bigger
    return as_design(blueprint)


def random_fleets(seed, options, ships=3):
    random = Random(seed)
    return {
        side: [random_design(random, f"{side} {n + 1}", options) for n in range(ships)]
        for side in ("Red", "Blue")
    }


def play(seed, turns=8, ships=3):
    flags = {
        "vector": seed % 2,
        "continuum": seed % 3 == 1,
        "quick-boarding": seed % 13 == 6,
        "blips": seed % 5 == 2,
        "core-systems": seed % 7 == 3,
        "core-blasts": seed % 14 == 3,
        "rear-attacks": seed % 4 == 3,
        "terrain": seed % 9 == 4,
        "scrolling": seed % 11 == 5,
    }
    options = ", ".join([f"turns={turns}", *(name for name, on in flags.items() if on)])
    fleets = random_fleets(seed, Options(continuum=flags["continuum"]), ships)
    return play_out(battle(fleets, seed, options), PLAYERS[seed // 2 % len(PLAYERS)], seed)


def main(games=10, first=0):
    errors = 0
    for seed in range(first, first + games):
        try:
            play(seed)
        except Exception:  # noqa: BLE001 - each is shown, and the rest go on
            errors += 1
            sys.stdout.write(f"seed {seed}: {traceback.format_exc(-4)}\n")
    sys.stdout.write(f"{games} games, {errors} errors\n")
    return errors


if __name__ == "__main__":
    sys.exit(bool(main(*map(int, sys.argv[1:]))))
