"""Many classes are scored a block at a time, within a cap on memory, with the same answers."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from explorer.models.core.options import Options
from explorer.models.evaluation import blocks
from explorer.models.evaluation.compared import fit
from explorer.models.evaluation.folds import CURVES
from explorer.models.evaluation.predictions import predict
from explorer.models.evaluation.scores import Scores
from explorer.tables.dataset import Dataset, Source
from explorer.tables.table import Table
from tests.evaluating import cross_validate

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
import numpy as np, pandas as pd
from explorer import InputError
from explorer.models.core.options import Options
from explorer.models.evaluation.compared import fit
from tests.evaluating import cross_validate
from explorer.models.evaluation.predictions import predict
from explorer.tables.dataset import Dataset, Source
from explorer.tables.table import Table
rows, columns = int(sys.argv[1]), int(sys.argv[2])
frame = pd.DataFrame(np.random.default_rng(0).normal(size=(rows, columns))).add_prefix("x")
data = Dataset.guessed(Table.of(frame.assign(y=np.arange(rows) % 200)), Source()).edited(target="y")
try:
    print(eval(sys.argv[3]))
except InputError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize(
    ("rows", "columns", "work", "words"),
    [
        # Four models' posteriors for every class would alone take 960 MB.
        (150_000, 1, "cross_validate(data, Options(), 0).fold_count, 'folds'", "5, 'folds'"),
        (600, 101, "fit('qda', data, Options())", "at most 100 number columns"),
        (
            1_000_000,
            1,
            "predict(fit('nb', data, Options()), data.table, data.table, np.arange(rows), 'p')",
            "at most 250,000 rows",
        ),
    ],
)
@pytest.mark.slow
def test_200_classes_under_a_cap(monkeypatch, rows, columns, work, words):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # each thread's buffer counts against the cap
    command = [sys.executable, "-c", CAPPED, str(rows), str(columns), work]
    assert words in subprocess.run(command, capture_output=True, text=True).stdout


def test_blocks_give_scikit_learns_answers(monkeypatch):
    monkeypatch.setattr(blocks, "SCORES", 500)
    y = np.arange(600) % 20
    x = np.random.default_rng(0).normal(y, 2)[:, None]
    data = Dataset.guessed(Table.of(pd.DataFrame({"x": x[:, 0], "y": y})), Source())
    options = Options(variance="n")
    oracle = GaussianNB(var_smoothing=0)
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    expected = cross_val_predict(oracle, x, y, cv=folds, method="predict_proba")
    accuracy = (expected.argmax(axis=1) == y).mean()

    scores = Scores.of(cross_validate(data, options, 0), "nb")
    assert scores.confidence == pytest.approx((expected.max(axis=1).mean(), accuracy))
    assert scores.evaluation.accuracy_alone == pytest.approx({"x": accuracy})
    last = CURVES - 1
    assert scores.roc(last)[1] == pytest.approx(roc_auc_score(y == last, expected[:, last]))
    assert scores.roc(CURVES) is None

    found = predict(fit("nb", data, options), data.table, data.table, np.arange(600), "prediction")
    assert_allclose(found.table.frame().iloc[:, 3:], oracle.fit(x, y).predict_proba(x), atol=1e-6)
