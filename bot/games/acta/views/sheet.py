"""A ship's sheet. Nothing on it is secret."""

from collections.abc import Iterator

from bot.engine.pictures import Section, Sheet, System, Track
from bot.games.acta.model.design import trait_text
from bot.games.acta.model.state import Battle
from bot.games.acta.model.units import Ship
from bot.games.acta.rules import aiming, movement
from bot.games.acta.rules.condition import crew_quality, track_effects
from bot.games.acta.rules.damage import TOP_LEVEL
from bot.games.acta.views import status
from bot.games.acta.views.tables import effect_text


def _weapons(battle: Battle, ship: Ship) -> Iterator[System]:
    for index, (mount, name) in enumerate(zip(ship.mounts, ship.weapon_names(), strict=True)):
        out = ship.has_lost(index) or ship.weapons_locked
        yield System(
            name=name,
            note=f"{mount.dice} AD, {aiming.reach(battle, mount)} in"
            + (", empty" if index in ship.unloaded else ""),
            state="damaged" if out else "spent" if index in ship.unloaded else "working",
            arcs=tuple((centre - width / 2, centre + width / 2) for centre, width in aiming.spans(mount.arc)),
        )


def _traits(ship: Ship) -> Iterator[System]:
    for trait, score in ship.design.traits.items():
        working = ship.trait(trait)
        state = "working" if working else "lost" if ship.has_lost(trait) else "spent"
        yield System.model_validate({"name": trait_text(trait, working or score), "state": state})


def _stock(label: str, full: int, left: int) -> Track:
    return Track(label=label, boxes=max(full, left), lost=max(0, full - left))


def sheet(battle: Battle, ship: Ship) -> Sheet:
    design, limits = ship.design, movement.limits(battle, ship)
    marks = {design.damage - design.crippled_at - 1: "C"}
    tracks = [
        _stock("Shields", design.shields, ship.shields),
        Track(label="Damage", boxes=design.damage, lost=design.damage - ship.hull, marks=marks),
        _stock("Marines", design.marines, ship.marines),
        _stock("Shuttles", design.shuttles, ship.shuttles),
    ]
    facts = [
        ("Move", f"{limits.speed} in; turn {limits.angle}° after each {limits.run} in"),
        ("Crew Quality", str(crew_quality(battle, ship))),
        ("Crippled (C)", f"at Damage {design.crippled_at}"),
    ]
    levels = [Track(label=f"{at.title()} {n}", boxes=TOP_LEVEL, lost=n) for at, n in ship.criticals.items()]
    effects = tuple(
        (f"{at.title()} {level}", effect_text(effect))
        for at in ship.criticals
        for level, effect in enumerate(track_effects(battle, ship, at), 1)
        if effect_text(effect)
    )
    sections = [
        Section(heading="Ship", tracks=tuple(track for track in tracks if track.boxes), rows=tuple(facts)),
        Section(heading="Weapons", systems=tuple(_weapons(battle, ship))),
        Section(heading="Traits", systems=tuple(_traits(ship))),
        Section(heading="Criticals", tracks=tuple(levels), rows=effects),
    ]
    state = ([] if ship.in_play else [ship.status]) + status.conditions(battle, ship)
    left = [f"shields {ship.shields}", f"hull {ship.hull} of {design.damage}", f"Marines {ship.marines}"]
    return Sheet(
        title=ship.name,
        number=ship.id,
        subtitle=" · ".join([f"#{ship.id} {design.name}", f"{design.points} points", ship.side, *state[:2]]),
        alt=f"{ship.name}: {', '.join(left + state)}. Weapons: {', '.join(ship.weapon_names()) or 'none'}.",
        ink=battle.ink(ship.side),
        sections=tuple(section for section in sections if section.tracks or section.systems),
    )
