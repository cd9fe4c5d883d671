"""The six 60-degree fire arcs."""

from collections.abc import Sequence

ARCS = ("F", "FS", "AS", "A", "AP", "FP")  # clockwise
WIDTH = 60
FIXED_WIDTH = 30  # a fixed mount has half of the fore arc

Arcs = tuple[str, ...]

FORE: Arcs = ("F",)


def span(first: str, count: int) -> Arcs:
    return ARCS if count == len(ARCS) else tuple(ARCS[(ARCS.index(first) + n) % 6] for n in range(count))


def centre(arc: str) -> int:
    return ARCS.index(arc) * WIDTH


def arcs_at(off_bow: float) -> Arcs:
    """A bearing exactly on a boundary is in both arcs (ruling)."""
    index, rest = divmod(off_bow + WIDTH / 2, WIDTH)
    arc = ARCS[int(index) % 6]
    return (arc,) if rest else (ARCS[int(index - 1) % 6], arc)


def arcs_text(arcs: Sequence[str]) -> str:
    if len(arcs) == len(ARCS):
        return "all"
    for first in arcs if len(arcs) > 1 else ():
        if set(run := span(first, len(arcs))) == set(arcs):
            return f"{run[0]}-{run[-1]}"
    return "/".join(arcs)


def spans(*counts: int) -> list[Arcs]:
    """Every mounting with one of these numbers of adjoining arcs, the forward one first."""
    firsts = {1: "F", 2: "FP", 3: "FP", 4: "AP", 5: "AP", 6: "F"}
    return [span(ARCS[(ARCS.index(firsts[count]) + n) % 6], count) for count in counts for n in range(6)]
