#!/usr/bin/env python3
"""Measures `planner` against the best published scheduler:  quality.py 'LOCALITY COMMAND' BASELINES SCENARIO...

BASELINES holds a separate simulator's makespans for the same scenarios (bench/oracle/baselines.json for seed 1).
They count among the rivals, so a weak baseline in the product cannot flatter the planner. Every
planner run is verified.
"""
import json
import shlex
import sys
from pathlib import Path
from statistics import geometric_mean

from model import run
from verify import verify

RIVALS = {"grid": ["rr", "sa", "sil", "wqr", "minmin", "maxmin", "sufferage", "xsufferage"],
          "cluster": ["hadoop", "delay", "minmin", "sufferage"]}


def gain(locality, baselines, path):
    name = Path(path).stem
    rivals = {rival: run(locality, path, rival)["makespan"] for rival in RIVALS[name.split("-")[0]]}
    rivals |= {f"{rival} (separate)": makespan for rival, makespan in baselines[name].items()}
    result = run(locality, path, "planner", "--trace")
    verify(json.loads(Path(path).read_text()), result)
    best = min(rivals, key=rivals.get)
    if result["lowerBound"] > rivals[best] * (1 + 1e-6):
        sys.exit(f"{name}: the lower bound is above the makespan of {best}")
    ratio, gap = rivals[best] / result["makespan"], result["makespan"] / result["lowerBound"]
    print(f"{name:34} {ratio:5.2f}x {best:26} {gap:5.2f} of the bound", flush=True)
    return ratio, gap


def report(locality, baselines, paths):
    """Prints and returns the mean gain, the worst gain, and the mean distance from the bound."""
    gains, gaps = zip(*(gain(locality, baselines, path) for path in paths))
    figures = geometric_mean(gains), min(gains), geometric_mean(gaps)
    print("geometric mean {:.2f}x, worst {:.2f}x, {:.2f} of the bound".format(*figures))
    return figures


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    report(shlex.split(sys.argv[1]), json.loads(Path(sys.argv[2]).read_text()), sys.argv[3:])
