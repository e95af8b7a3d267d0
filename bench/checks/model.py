"""The parts of the scenario model (docs/scenarios.md) that the checks share. Plain numbers only, no units."""
import json
import subprocess


class Tree:
    def __init__(self, scenario):
        self.node = {n["id"]: n for n in scenario["nodes"]}

    def ancestry(self, node):
        """The node, then its ancestors."""
        chain = []
        while node:
            chain.append(node)
            node = self.node[node].get("parent")
        return chain

    def site(self, node):
        return next((n for n in self.ancestry(node) if self.node[n]["kind"] == "site"), None)

    def route(self, source, target):
        """The limited links from source to target, each as (node, direction)."""
        up, down = self.ancestry(source), self.ancestry(target)
        links = [(n, "up") for n in up if n not in down] + [(n, "down") for n in down if n not in up]
        return [link for link in links if "bandwidth" in self.node[link[0]]]


def run(locality, path, scheduler, *flags):
    """The result of `locality run`; locality is a command as a list of words."""
    done = subprocess.run([*locality, "run", str(path), "--scheduler", scheduler, "--json", *flags],
                          capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{scheduler} on {path}: exit {done.returncode}: {done.stderr.strip()[-160:]}")
    return json.loads(done.stdout)
