"""Fit and score generated messages beside CountVectorizer with MultinomialNB."""

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from benchmarks.measure import report
from benchmarks.scale import apart
from explorer import NaiveBayes


def messages(kind, rows):
    """Twenty words each, by Zipf's law over 20,000."""
    random = np.random.default_rng(0)
    y = random.integers(0, 2, rows)
    words = (random.zipf(1.3, (rows, 20)) + y[:, None]) % 20_000
    return pd.DataFrame(
        {"text": [" ".join(f"w{w}" for w in row) for row in words.tolist()], "y": y}
    )


def ours(kind, frame):
    return NaiveBayes.fit(frame, alpha=1).predict_proba(frame).to_numpy()


def theirs(kind, frame):
    pipeline = make_pipeline(CountVectorizer(), MultinomialNB()).fit(frame["text"], frame["y"])
    return pipeline.predict_proba(frame["text"])


def main():
    small, large = (apart(messages, ours, "text", rows) for rows in (10_000, 100_000))
    peer = apart(messages, theirs, "text", 100_000)
    np.testing.assert_allclose(large[2], peer[2], atol=1e-9)
    report("100,000 messages: scikit-learn, ours (s)", f"{peer[0]:.2f}, {large[0]:.2f}")
    report("time ÷ scikit-learn's", f"{large[0] / peer[0]:.2f}", "at most 1.2")
    growth = f"{large[0] / small[0]:.1f}, {large[1] / small[1]:.1f}"
    report("growth of time, memory for 10× the messages", growth, "about 10")
