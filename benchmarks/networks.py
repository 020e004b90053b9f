"""Every marginal of a Bayesian network, beside pyAgrum's LazyPropagation.

NETWORKS names a folder of BIF files. Without it, seeded networks are generated. Each network is
asked with nothing observed, and with three leaves observed. Neither side keeps its junction tree.
"""

import os
import statistics
import tempfile
import time
import warnings
from pathlib import Path

import numpy as np
import pyagrum

from benchmarks.measure import report
from explorer import BayesianNetwork

GENERATED = [(20, 25, 5), (40, 50, 4), (70, 100, 3), (200, 260, 2)]  # nodes, edges, most values
REPEATS = 5


def generate(folder):
    pyagrum.initRandom(1)
    for nodes, edges, values in GENERATED:
        network = pyagrum.randomBN(n=nodes, ratio_arc=edges / nodes, domain_size=values)
        pyagrum.saveBN(network, str(folder / f"random{nodes}.bif"))


def theirs(peer, given):
    engine = pyagrum.LazyPropagation(peer)
    engine.setEvidence(given)
    engine.makeInference()
    return {name: engine.posterior(name).tolist() for name in peer.names()}


def likely_leaves(peer):
    """Three leaves, each at its likeliest value given those before, so that they are possible."""
    given = {}
    for leaf in sorted(name for name in peer.names() if not peer.children(name))[:3]:
        posterior = pyagrum.getPosterior(peer, evs=given, target=leaf)
        given[leaf] = peer.variable(leaf).label(int(posterior.toarray().argmax()))
    return given


def timed(function, *arguments, **keywords):
    """The milliseconds of each call, and the result."""
    laps = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        result = function(*arguments, **keywords)
        laps.append(1000 * (time.perf_counter() - start))
    return laps, result


def compare(path):
    """Yield our time ÷ pyAgrum's: at best, and on the first call after loading."""
    try:
        peer = pyagrum.loadBN(str(path))
    except pyagrum.GumException:
        report(f"{path.stem}: left out, since pyAgrum cannot read it", "")
        return
    for given in ({}, likely_leaves(peer)):
        with warnings.catch_warnings(action="ignore"):  # of rounded rows
            network = BayesianNetwork.read(path)
        our_laps, found = timed(network.marginals, given=given)
        their_laps, expected = timed(theirs, peer, given)
        for name, marginal in found.items():
            np.testing.assert_allclose([*map(float, marginal.values())], expected[name], atol=1e-4)
        figures = f"{min(their_laps):.1f}, {min(our_laps):.1f}"
        report(f"{path.stem}, {len(given)} observed: pyAgrum, ours (ms)", figures)
        yield min(our_laps) / min(their_laps), our_laps[0] / their_laps[0]


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(os.environ.get("NETWORKS", scratch))
        if "NETWORKS" not in os.environ:
            generate(folder)
        ratios = [pair for path in sorted(folder.glob("*.bif")) for pair in compare(path)]
    if not ratios:
        raise SystemExit(f"{folder} has no BIF file that pyAgrum can read.")
    best, first = map(statistics.geometric_mean, zip(*ratios, strict=True))
    report("our time ÷ pyAgrum's, geometric mean", f"{best:.2f}", "at most 1.5")
    report("the same on the first call after loading", f"{first:.2f}")
