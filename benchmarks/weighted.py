"""Weighted Naive Bayes beside gradient boosting. Each run is a process of its own."""

import pandas as pd
from sklearn.ensemble import HistGradientBoostingClassifier

from benchmarks.measure import report
from benchmarks.scale import apart, table
from explorer import WeightedNaiveBayes

ROWS = 100_000


def mixed(kind, rows):
    """Ten numbers and ten categories, with three classes."""
    numbers, strings = table("numbers", rows), table("strings", rows)
    return pd.concat([numbers.iloc[:, :10], strings.iloc[:, 10:]], axis=1)


def ours(kind, frame):
    return WeightedNaiveBayes.fit(frame, target="y").predict_proba(frame).to_numpy()


def boosting(kind, frame):
    x = frame.drop(columns="y")
    x = x.astype(dict.fromkeys(x.columns[10:], "category"))
    return HistGradientBoostingClassifier(random_state=0).fit(x, frame["y"]).predict_proba(x)


def main():
    peer, small = (apart(mixed, method, "mixed", ROWS) for method in (boosting, ours))
    report("100,000 × 20: boosting, ours (s)", f"{peer[0]:.2f}, {small[0]:.2f}")
    report("our time ÷ boosting's", f"{small[0] / peer[0]:.2f}", "at most 1")
    agreed = (peer[2].argmax(axis=1) == small[2].argmax(axis=1)).mean()
    report("rows on which the two agree", f"{agreed:.1%}")
    large = apart(mixed, ours, "mixed", 10 * ROWS)
    report("1,000,000 × 20: ours (s)", f"{large[0]:.2f}")
    report("peak memory on a tenth, on all (MB)", f"{small[1]:.0f}, {large[1]:.0f}", "at most 10×")
