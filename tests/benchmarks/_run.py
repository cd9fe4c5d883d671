"""`python -m tests.benchmarks._run [NAME ...]`: each file's `ratios()`, with its bound. The last line is JSON."""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

# A figure that is not here is only for information.
BOUNDS = {
    "map": 0.25,
    "rule search": 3,
    "autocomplete": 3,
    "action": 3,
    "growth": 12,
    "growth: fleets of one design": 20,  # on a table as crowded, ten times the bolts make 100 times the hits
    "history": 1.2,
    "games": 1.2,
    "map: KiB": 400,
    "memory, MB": 200,
    "slowest acknowledgement, s": 3,
    "a star map's turn of 12 x 60 ships / of 2 x 36": 15,
    "star map: the worst job with 12 x 60 ships / 12 x 6": 10,
    "impulses": 20,
    "crowded: slowest acknowledgement, s": 1,
    "crowded: slowest report, s": 3,
    "crowded: longest hold of the event loop, ms": 50,
    "crowded: memory, MB": 256,
    "disk: first-contact, KB": 248 / 3,
    "disk: misfire, KB": 716 / 3,
}


def measure(name):
    return import_module(f"tests.benchmarks.{name}").ratios()


def main(names):
    figures = {}
    for name in names or sorted(file.stem for file in Path(__file__).parent.glob("[!_]*.py")):
        # A process each, so that none inherits another's caches or garbage.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            figures |= (measured := process.submit(measure, name).result())
        for key, figure in measured.items():
            verdict = (
                f"{'at most' if figure <= BOUNDS[key] else 'OVER'} {BOUNDS[key]:.3g}" if key in BOUNDS else ""
            )
            print(f"{key:60} {figure:8.2f}  {verdict}", flush=True)
    print(json.dumps({key: round(figure, 3) for key, figure in figures.items()}))
    return any(figure > BOUNDS[key] for key, figure in figures.items() if key in BOUNDS)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
