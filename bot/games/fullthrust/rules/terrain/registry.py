"""Every kind of terrain."""

from bot.games.fullthrust.rules.terrain.asteroid import Asteroid
from bot.games.fullthrust.rules.terrain.cloud import Dust, Nebula
from bot.games.fullthrust.rules.terrain.field import Field
from bot.games.fullthrust.rules.terrain.kind import TerrainKind
from bot.games.fullthrust.rules.terrain.planet import Planet, Star

TERRAIN: dict[str, TerrainKind] = {
    kind.id: kind for kind in (Asteroid(), Field(), Planet(), Star(), Dust(), Nebula())
}
