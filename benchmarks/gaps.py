"""GDA's posteriors for a wide table, whole and with a tenth of its cells missing."""

from functools import partial
from timeit import repeat

import numpy as np
import pandas as pd

from benchmarks.measure import report
from explorer import GDA

ROWS, COLUMNS = 1000, 149


def main():
    random = np.random.default_rng(0)
    y = random.integers(0, 3, ROWS)
    mixing = np.eye(COLUMNS) + random.normal(size=(COLUMNS, COLUMNS)) / 30
    whole = pd.DataFrame(random.normal(size=(ROWS, COLUMNS)) @ mixing + y[:, None] / 10)
    whole = whole.add_prefix("x")
    model = GDA.fit(whole.assign(y=y), target="y")
    tables = {"no gaps": whole, "a tenth missing": whole.mask(random.random(whole.shape) < 0.1)}
    for name, table in tables.items():
        seconds = min(repeat(partial(model.predict_proba, table), number=1, repeat=3))
        report(f"GDA on {ROWS:,} × {COLUMNS}, {name} (s)", f"{seconds:.3f}")
