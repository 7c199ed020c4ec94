"""Run the benchmarks and print their results as Markdown tables."""

import argparse
import os
import pkgutil
import subprocess
import sys
from importlib import import_module

import benchmarks

AREAS = [
    module.name
    for module in pkgutil.iter_modules(benchmarks.__path__)
    if not module.ispkg and module.name not in ("__main__", "harness")
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("areas", nargs="*", metavar="AREA", help=f"any of {', '.join(AREAS)}; default: all")
    parser.add_argument("--here", action="store_true", help="measure in this process, with its environment")
    options = parser.parse_args()
    # Where a machine sets these, OpenBLAS is held to a slow kernel, or a peer compiles its imports on every run.
    unfair = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE")
    environment = {key: value for key, value in os.environ.items() if key not in unfair}
    for area in options.areas or AREAS:
        if area not in AREAS:
            parser.error(f"unknown area {area!r}")
        if options.here:
            _report(area)
        else:
            subprocess.run([sys.executable, "-m", "benchmarks", "--here", area], env=environment, check=True)


def _report(area: str) -> None:
    print(f"\n### {area}\n\n| Work | Ours | Peer | Ratio | Target |\n|---|--:|--:|--:|--:|", flush=True)
    for row in import_module(f"benchmarks.{area}").rows():
        print("| " + " | ".join(row.cells()) + " |", flush=True)


main()
