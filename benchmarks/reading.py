"""Read a large CSV file beside pandas. Each run is a process of its own."""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
import psutil
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

from benchmarks.measure import report
from benchmarks.scale import mixed_csv
from explorer import NaiveBayes, read_table

ROWS = 1_000_000
SIDE = 2000  # of the square table
ROUNDS = 3
Method = Callable[[Path], pd.DataFrame]
Run = tuple[float, float, pd.DataFrame]


def our_posteriors(path: Path) -> pd.DataFrame:
    table = read_table(path)
    return NaiveBayes.fit(table, target="y", alpha=1, variance="n").predict_proba(table)


def their_posteriors(path: Path) -> pd.DataFrame:
    """scikit-learn has no model for mixed columns, so two are multiplied, with one prior."""
    table = pd.read_csv(path)
    y = table.pop("y")
    numbers, words = table.select_dtypes("number"), table.select_dtypes(exclude="number")
    gaussian = GaussianNB(var_smoothing=0).fit(numbers, y)
    counted = make_pipeline(OrdinalEncoder(), CategoricalNB(fit_prior=False)).fit(words, y)
    joint = gaussian.predict_proba(numbers) * counted.predict_proba(words)
    return pd.DataFrame(joint / joint.sum(axis=1, keepdims=True))


def numbers_csv(rows: int, columns: int) -> bytes:
    numbers = np.random.default_rng(0).normal(size=(rows, columns)).round(3)
    return pd.DataFrame(numbers).add_prefix("x").to_csv(index=False).encode()


def run(method: Method, path: Path, repeats: int) -> Run:
    """Return the best seconds, the megabytes that the first run added, and some of the rows."""
    before = psutil.Process().memory_info().rss
    seconds, peaks = [], []
    for _ in range(repeats):
        start = time.perf_counter()
        sample = method(path).iloc[::1000].copy()
        seconds.append(time.perf_counter() - start)
        peaks.append(peak_bytes())
    return min(seconds), (peaks[0] - before) / 1e6, sample


def peak_bytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else 1024 * peak


def apart(method: Method, path: Path, repeats: int = 3) -> Run:
    # A process that is started directly would inherit this one's peak.
    with multiprocessing.get_context("forkserver").Pool(1) as pool:
        return pool.apply(run, (method, path, repeats))


def in_turns(path: Path) -> tuple[Run, Run]:
    """Return the best run of pandas and of ours. They take turns, as a machine's speed drifts."""
    rounds = [(apart(pd.read_csv, path), apart(read_table, path)) for _ in range(ROUNDS)]
    theirs, ours = (min(runs, key=itemgetter(0)) for runs in zip(*rounds, strict=True))
    return theirs, ours


def compare_reading(path: Path) -> None:
    (peer_seconds, peer_megabytes, expected), (seconds, megabytes, found) = in_turns(path)
    pd.testing.assert_frame_equal(found, expected)
    report("read_csv, read_table (s)", f"{peer_seconds:.2f}, {seconds:.2f}")
    report("time ÷ read_csv's", f"{seconds / peer_seconds:.2f}", "at most 3, toward 1")
    report("peak memory of read_csv, read_table (MB)", f"{peer_megabytes:.0f}, {megabytes:.0f}")
    report("peak memory ÷ read_csv's", f"{megabytes / peer_megabytes:.2f}", "at most 2")


def compare_posteriors(path: Path) -> None:
    peer_seconds, _, expected = apart(their_posteriors, path, repeats=1)
    seconds, _, found = apart(our_posteriors, path, repeats=1)
    np.testing.assert_allclose(found, expected, atol=1e-9)
    report("file to posteriors: scikit-learn, ours (s)", f"{peer_seconds:.2f}, {seconds:.2f}")
    report("file to posteriors: speed-up", f"{peer_seconds / seconds:.1f}", "over 1")


def compare_shapes(path: Path) -> None:
    path.write_bytes(numbers_csv(SIDE * SIDE // 20, 20))
    tall, _, _ = apart(read_table, path)
    path.write_bytes(numbers_csv(SIDE, SIDE))
    (peer, _, _), (wide, _, _) = in_turns(path)
    report(f"{SIDE:,} columns: time ÷ the same cells' in 20", f"{wide / tall:.1f}", "about 1")
    report(f"{SIDE:,} columns: time ÷ read_csv's", f"{wide / peer:.1f}", "at most 3")


def main() -> None:
    with TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        path.write_bytes(mixed_csv(ROWS))
        compare_reading(path)
        compare_posteriors(path)
        compare_shapes(path)
