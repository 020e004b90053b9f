"""An HMM's algorithms on a long sequence beside hmmlearn's, and the probability of a long path."""

import timeit
from functools import partial

import numpy as np
from hmmlearn.hmm import CategoricalHMM

from benchmarks.measure import report
from explorer import HiddenMarkov, MarkovChain

LENGTH, SYMBOLS = 100_000, 6


def seconds(run):
    return min(timeit.repeat(run, number=1, repeat=3))


def models(states, random):
    """The same random HMM, as ours and as hmmlearn's."""
    peer = CategoricalHMM(states, n_features=SYMBOLS)
    peer.startprob_ = random.dirichlet(np.ones(states))
    peer.transmat_ = random.dirichlet(np.ones(states), states)
    peer.emissionprob_ = random.dirichlet(np.ones(SYMBOLS), states)
    transitions, emissions = (
        {i: dict(enumerate(row)) for i, row in enumerate(table.tolist())}
        for table in (peer.transmat_, peer.emissionprob_)
    )
    start = dict(enumerate(peer.startprob_.tolist()))
    return HiddenMarkov.given(start, transitions=transitions, emissions=emissions), peer


def main():
    random = np.random.default_rng(0)
    codes = random.integers(SYMBOLS, size=(LENGTH, 1))
    seen = codes.ravel().tolist()
    for states in (2, 4, 8, 12, 30):
        model, peer = models(states, random)
        pairs = {
            "forward": (model.log_probability, peer.score),
            "Viterbi": (model.viterbi, peer.decode),
        }
        for name, (ours, theirs) in pairs.items():
            our_time, their_time = seconds(partial(ours, seen)), seconds(partial(theirs, codes))
            report(
                f"{name}, {states} states: hmmlearn, ours (ms)",
                f"{1000 * their_time:.0f}, {1000 * our_time:.0f}",
                f"{our_time / their_time:.1f}×; at most 20×",
            )
    chain = MarkovChain.fit(seen)
    for method in (chain.probability, chain.log_probability):
        short, long = (seconds(partial(method, seen[:n])) for n in (LENGTH // 10, LENGTH))
        what = f"{method.__name__}: a path of 10,000, of 100,000 (ms)"
        report(what, f"{1000 * short:.0f}, {1000 * long:.0f}")
