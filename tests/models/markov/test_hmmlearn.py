import numpy as np
import pytest

from explorer import HiddenMarkov

hmm = pytest.importorskip("hmmlearn.hmm", reason="it has no wheel for Python 3.14")


@pytest.mark.parametrize(
    ("states", "length"), [(2, 1), (3, 12), (3, 103), (2, 2501), (5, 12_000), (12, 1100)]
)
def test_against_hmmlearn(states, length):
    random = np.random.default_rng(length)
    peer = hmm.CategoricalHMM(states, n_features=4)
    peer.startprob_ = random.dirichlet(np.ones(states))
    peer.transmat_ = random.dirichlet(np.ones(states), states)
    peer.emissionprob_ = random.dirichlet(np.ones(4), states)
    model = HiddenMarkov.given(
        dict(enumerate(peer.startprob_)),
        transitions={i: dict(enumerate(row)) for i, row in enumerate(peer.transmat_)},
        emissions={i: dict(enumerate(row)) for i, row in enumerate(peer.emissionprob_)},
    )
    seen = random.integers(4, size=length)
    column = seen[:, None]

    assert model.log_probability(seen) == pytest.approx(peer.score(column))
    smoothed = np.array([list(step.values()) for step in model.smooth(seen)], float)
    assert np.allclose(smoothed, peer.predict_proba(column))
    half = length // 2
    filtered = [float(p) for p in model.filter(seen)[half].values()]
    assert np.allclose(filtered, peer.predict_proba(column[: half + 1])[-1])

    # Paths may tie, so ours is scored by the peer's tables.
    best, _ = peer.decode(column)
    path = np.array(model.viterbi(seen)[0], int)
    factors = [
        peer.startprob_[path[:1]],
        peer.transmat_[path[:-1], path[1:]],
        peer.emissionprob_[path, seen],
    ]
    assert np.log(np.concatenate(factors)).sum() == pytest.approx(best, rel=1e-10)
    assert model.log_probability(seen, best=True) == pytest.approx(best)
