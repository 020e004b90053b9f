"""TAN and AODE beside pyAgrum and logistic regression. Each run is a process of its own."""

import time

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from benchmarks.measure import report
from benchmarks.scale import apart, table
from explorer import AODE, TAN

SMALL, LARGE = 20_000, 1_000_000


def tan(kind, frame):
    return TAN.fit(frame).predict_proba(frame).to_numpy()


def aode(kind, frame):
    return AODE.fit(frame).predict_proba(frame).to_numpy()


def logistic(kind, frame):
    x = frame.drop(columns="y")
    return make_pipeline(OneHotEncoder(), LogisticRegression()).fit(x, frame["y"]).predict_proba(x)


def pyagrum_seconds(frame):
    from pyagrum import skbn

    x, start = frame.drop(columns="y").astype(object), time.perf_counter()
    peer = skbn.createBNClassifier(learningMethod="TAN", prior="Smoothing", priorWeight=1)
    peer.fit(x, frame["y"])
    peer.predict_proba(x)
    return time.perf_counter() - start


def largest_difference(frame, rows=200):
    """Let pyAgrum count the tables of our tree, and compare the posteriors of some rows."""
    import pyagrum

    ours, frame = TAN.fit(frame, smooth_prior=True), frame.astype(str).astype(object)
    learner = pyagrum.BNLearner(frame)
    learner.useSmoothingPrior(1)
    graph, node = pyagrum.DAG(), learner.idFromName
    for name in frame:
        graph.addNodeWithId(node(name))
    for child, parents in ours.parents.items():
        for parent in ["y", *parents]:
            graph.addArc(node(parent), node(child))
    network, asked = learner.learnParameters(graph), frame.drop(columns="y")[:rows]
    theirs = [
        pyagrum.getPosterior(network, evs=row, target="y").topandas()["y"][list(ours.classes)]
        for row in asked.to_dict("records")
    ]
    return abs(ours.predict_proba(asked).to_numpy() - np.array(theirs)).max()


def main():
    frame = table("strings", SMALL)
    ours, peer = apart(table, tan, "strings", SMALL)[0], pyagrum_seconds(frame)
    report("TAN on 20,000 × 20: pyAgrum, ours (s)", f"{peer:.2f}, {ours:.3f}")
    report("TAN: speed-up", f"{peer / ours:.0f}", "at least 30")
    difference = largest_difference(frame)
    report("TAN: largest difference from pyAgrum's posteriors", f"{difference:.0e}")
    assert difference < 1e-9
    peer = apart(table, logistic, "strings", LARGE)[0]
    for name, method in {"TAN": tan, "AODE": aode}.items():
        small, large = (apart(table, method, "strings", rows) for rows in (LARGE // 10, LARGE))
        report(f"{name} on 1,000,000 × 20: logistic, ours (s)", f"{peer:.2f}, {large[0]:.2f}")
        report(f"{name}: speed-up", f"{peer / large[0]:.1f}", "over 1")
        memory = f"{small[1]:.0f}, {large[1]:.0f}"
        report(f"{name}: peak memory on a tenth, on all (MB)", memory, "at most 10×")
