#!/usr/bin/env python3
"""Checks a run against the rules of docs/engine.md, with none of the engine's code:  verify.py SCENARIO RESULT

RESULT is the output of `locality run --json --trace`. SCENARIO lists everything explicitly, in plain
numbers, and has no jobs, failures, load, latency, disk or storage limits.
"""
import json
import sys
from collections import defaultdict

from model import Tree

SLACK = 1e-6


class Violation(Exception):
    pass


def require(holds, message):
    if not holds:
        raise Violation(message)


def close(a, b):
    return abs(a - b) <= SLACK * max(1, abs(a), abs(b))


def fair_rates(routes, tree):
    """Max-min fair rates by progressive filling."""
    users = defaultdict(set)
    for flow, route in routes.items():
        for link in route:
            users[link].add(flow)
    left = {link: tree.node[link[0]]["bandwidth"] for link in users}
    rates = {}
    while users:
        tight = min(users, key=lambda link: left[link] / len(users[link]))
        share = left[tight] / len(users[tight])
        for flow in list(users[tight]):
            rates[flow] = share
            for link in routes[flow]:
                left[link] -= share
                users[link].discard(flow)
                if not users[link]:
                    del users[link]
    return rates


def check_network(transfers, size, tree):
    """Each finished transfer carried its object's size, at fair rates, between its start and its end."""
    events = sorted((t[edge], edge == "end", i) for i, t in enumerate(transfers) for edge in ("start", "end"))
    active, carried, now = {}, defaultdict(float), 0
    for time, ends, i in events:
        if time > now:
            for flow, rate in fair_rates(active, tree).items():
                carried[flow] += rate * (time - now)
            now = time
        t = transfers[i]
        if not ends:
            active[i] = tree.route(t["from"], t["to"])
        elif active.pop(i) and t["outcome"] == "done":
            require(abs(carried[i] - size[t["data"]]) <= 1 + 1e-5 * size[t["data"]],
                    f"{t}: fair sharing carries {carried[i]:.0f} of {size[t['data']]} bytes in that time")


def check_data(scenario, result, tree):
    """Transfers leave from a place that has the object; attempts compute only once their inputs have arrived."""
    stored = defaultdict(dict)
    for d in scenario["data"]:
        stored[d["id"]] = dict.fromkeys(d["at"], 0)
    reads = defaultdict(list)
    for t in sorted(result["transfers"], key=lambda t: t["end"]):
        require(stored[t["data"]].get(t["from"], float("inf")) <= t["start"] + SLACK, f"{t}: the source has no copy")
        if t["outcome"] == "done" and (tree.node[t["to"]]["kind"] == "site" or t.get("prefetch")):
            stored[t["data"]].setdefault(t["to"], t["end"])
        elif t["outcome"] == "done":
            reads[t["data"], t["to"]].append(t)
    inputs = {t["id"]: t.get("inputs", []) for t in scenario["tasks"]}
    for a in result["attempts"]:
        for d in inputs[a["task"]] if a["outcome"] == "done" else ():
            at_hand = any(since <= a["ready"] + SLACK and not tree.route(place, a["host"])
                          for place, since in stored[d].items())
            read = any(a["start"] <= t["end"] + SLACK and t["end"] <= a["ready"] + SLACK for t in reads[d, a["host"]])
            require(at_hand or read, f"{a}: computes without {d}")


def check_attempts(scenario, result, tree):
    tasks = {t["id"]: t for t in scenario["tasks"]}
    done = [a for a in result["attempts"] if a["outcome"] == "done"]
    require(sorted(a["task"] for a in done) == sorted(tasks), "not every task is done exactly once")
    for a in done:
        task = tasks[a["task"]]
        require(result["scheduler"] != "fixed" or a["host"] == task["host"], f"{a}: the task is pinned elsewhere")
        require(0 <= a["start"] <= a["ready"], f"{a}: ready before it starts")
        require(close(a["end"], a["ready"] + task["work"] / tree.node[a["host"]].get("speed", 1)), f"{a}: wrong length")
    busy = defaultdict(int)
    for _, change, host in sorted((a[edge], change, a["host"]) for a in result["attempts"] if a["end"] > a["start"]
                                  for edge, change in (("start", 1), ("end", -1))):
        busy[host] += change
        require(busy[host] <= tree.node[host].get("slots", 1), f"{host} runs more attempts than it has slots")
    require(result["complete"] and close(result["makespan"], max(a["end"] for a in done)), "wrong makespan")
    require(result["lowerBound"] <= result["makespan"] * (1 + SLACK), "the lower bound is above the makespan")


def verify(scenario, result):
    tree = Tree(scenario)
    check_attempts(scenario, result, tree)
    check_data(scenario, result, tree)
    check_network(result["transfers"], {d["id"]: d["size"] for d in scenario["data"]}, tree)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    try:
        verify(*(json.load(open(path)) for path in sys.argv[1:]))
    except Violation as violation:
        sys.exit(f"invalid: {violation}")
    print("valid")
