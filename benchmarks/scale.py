"""Fit and score a long table beside scikit-learn. Each run is a process of its own."""

import multiprocessing
import time
import tracemalloc

import numpy as np
import pandas as pd
import pyarrow as pa
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

from benchmarks.measure import report
from explorer import NaiveBayes

# The kind of column, the rows, and the speed-up that we aim for.
CASES = [("numbers", 1_000_000, 2), ("strings", 1_000_000, 8), ("letters", 300_000, 8)]


def table(kind, rows):
    """Twenty features and three classes."""
    random = np.random.default_rng(0)
    y = random.integers(0, 3, rows)
    words = pd.array([f"value {v}" for v in range(10)], dtype="str")
    letters = pd.array(list("abcdefghij"), dtype="str")
    draw = {
        "numbers": lambda: random.normal(y / 4, 1),
        "strings": lambda: words.take(random.integers(0, 8, rows) + y),
        "letters": lambda: letters.take(random.integers(0, 8, rows) + y),
    }[kind]
    return pd.DataFrame({f"x{j}": draw() for j in range(20)}).assign(y=y)


def mixed_csv(rows: int) -> bytes:
    """Ten numbers, ten categories and the class."""
    numbers, strings = table("numbers", rows).round(3), table("strings", rows)
    mixed = pd.concat([numbers.iloc[:, :10], strings.iloc[:, 10:]], axis=1)
    return mixed.to_csv(index=False).encode()


def ours(kind, frame):
    return NaiveBayes.fit(frame, alpha=1, variance="n").predict_proba(frame).to_numpy()


def theirs(kind, frame):
    numbers, strings = GaussianNB(var_smoothing=0), make_pipeline(OrdinalEncoder(), CategoricalNB())
    x = frame.drop(columns="y")
    return (numbers if kind == "numbers" else strings).fit(x, frame["y"]).predict_proba(x)


def run(make, method, kind, rows):
    """Best seconds of two, peak megabytes beyond the table, and some of the posteriors."""
    frame, seconds = make(kind, rows), []
    for _ in range(2):
        start = time.perf_counter()
        sample = method(kind, frame)[::100].copy()
        seconds.append(time.perf_counter() - start)
    arrow = pa.proxy_memory_pool(pa.default_memory_pool())
    pa.set_memory_pool(arrow)
    tracemalloc.start()
    if seconds[0] < 10:  # tracing millions of Python strings would take minutes
        method(kind, frame)
        peak = tracemalloc.get_traced_memory()[1] + arrow.max_memory()
    else:
        method(kind, frame[: rows // 10])
        peak = 10 * (tracemalloc.get_traced_memory()[1] + arrow.max_memory())
    pa.set_memory_pool(pa.system_memory_pool())
    return min(seconds), peak / 1e6, sample


def apart(*arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(run, arguments)


def main():
    for kind, rows, goal in CASES:
        small = apart(table, ours, kind, rows // 10)
        large = apart(table, ours, kind, rows)
        peer = apart(table, theirs, kind, rows)
        np.testing.assert_allclose(large[2], peer[2], atol=1e-9)
        report(f"{kind}: scikit-learn, ours (s)", f"{peer[0]:.2f}, {large[0]:.2f}")
        report(f"{kind}: speed-up", f"{peer[0] / large[0]:.1f}", f"at least {goal}")
        report(
            f"{kind}: peak memory of scikit-learn, ours (MB)",
            f"{peer[1]:.0f}, {large[1]:.0f}",
            "no higher",
        )
        growth = f"{large[0] / small[0]:.1f}, {large[1] / small[1]:.1f}"
        report(f"{kind}: growth of time, memory for 10× the rows", growth, "about 10")
