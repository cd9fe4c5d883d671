"""What can happen in a special move, or in terrain. `views/movement.py` has the words for each."""

from collections.abc import Sequence
from typing import Literal

from bot.engine.events import Fact, Seat
from bot.engine.plane import Point
from bot.games.fullthrust.model.movement import Helm
from bot.games.fullthrust.model.terrain import Feature, Terrain
from bot.games.fullthrust.model.units import Marker, Ship


class Charted(Fact):
    terrain: Terrain


class Endangered(Fact):
    """A ship meets terrain that may harm it. This is known before any die is rolled."""

    ship: Ship
    feature: Feature
    would: str  # finishes "Valiant would ..."
    deadly: bool  # rather than only damaging


class Dodge(Fact):
    """The ship's fate says how it went. No die is rolled if it needs 1 or less, or more than 6."""

    ship: Ship
    body: Feature
    needs: int
    face: int = 0


class Crashed(Fact):
    ship: Ship
    body: Feature


class Ricochet(Fact):
    ship: Ship
    body: Feature


class Pulled(Fact):
    ship: Ship
    body: Feature
    strength: int


class Battered(Fact):
    """Damage that is nobody's attack."""

    ship: Ship
    by: str  # Markdown
    faces: Sequence[int]
    points: int
    failed: Sequence[int]  # slots


class Absorbed(Fact):
    marker: Marker
    body: Feature


class Sighting(Fact):
    """A roll to find a target through dust."""

    ship: Ship
    target: Ship
    cloud: Feature
    face: int
    found: bool


class Shattered(Fact):
    ship: Ship
    excess: int
    face: int
    debris: Feature | None


class Strained(Fact):
    """Emergency thrust."""

    ship: Ship
    wanted: Helm
    faces: Sequence[int]
    works: bool
    hits: int


class Rammed(Fact):
    """An attempt, as far as it got: `crew` is 0 if the ship ended too far away."""

    ship: Ship
    target: Ship
    crew: int = 0
    scores: tuple[int, int] | None = None  # D6 + thrust: the rammer's, and the target's


class Scattered(Fact):
    """A ship is no longer in step with its squadron."""

    ship: Ship
    leader: Ship


class Tow(Fact):
    tower: Ship
    towed: Ship
    what: Literal["is begun", "holds", "parts"]


class DroppedIn(Fact):
    """An arrival by FTL."""

    ship: Ship
    aimed_at: Point
    scatter: Sequence[int]  # the distance and the clock point; none with an advanced drive


class Scrolled(Fact):
    by: Point


class Chase(Fact):
    """A roll to disengage, on a table with no edges."""

    side: Seat
    ships: Sequence[Ship]
    score: int
    against: int
