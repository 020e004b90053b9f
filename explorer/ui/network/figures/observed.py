"""What the evidence did, in words."""

from collections.abc import Sequence

from htpy import Node, b, div, p

from explorer.figures import numbers, remarks
from explorer.figures.actions import act
from explorer.locales import _
from explorer.models.networks import beliefs
from explorer.models.networks.bayesian import BayesianNetwork, Evidence, impossible
from explorer.models.networks.beliefs import Beliefs, Shift


def observations(network: BayesianNetwork, evidence: Evidence, names: Sequence[str]) -> Node:
    """List what is observed. Each is a button that takes it back."""
    if not evidence:
        return p[_("Nothing is observed yet, so the bars show prior probabilities.")]
    buttons = []
    for name, v in evidence.items():
        written = network.written({name: v})
        label = _("Remove the observation {observation}", observation=written)
        action = "value", str(names.index(name)), str(v)
        buttons.append(act(".pill", *action, aria_label=label)[f"{written} ×"])
    clear = len(evidence) > 1 and act(".link", "clear")[_("Clear all")]
    return p(".pills")[_("Evidence:"), buttons, clear]


def invitation(network: BayesianNetwork, evidence: Evidence, suggested: Sequence[int]) -> Node:
    """Offer the next of the observations that show explaining away, while the user follows them."""
    names, done = list(network.values), len(evidence)
    if done >= len(suggested) or evidence != {names[i]: 0 for i in suggested[:done]}:
        return None
    written = network.written({names[suggested[done]]: 0})
    words = (
        _("Now observe {observation}", observation=written)
        if done
        else _("Observe {observation}", observation=written)
    )
    return p(".invitation")[act(".fix", "value", str(suggested[done]), "0")[words]]


def effect(known: Beliefs, evidence: Evidence) -> Node:
    network = known.network
    if known.given(evidence) is None:
        culprits = network.written(beliefs.conflict(known, evidence))
        return remarks.notice(_(impossible(culprits)))
    if not evidence or len(evidence) == len(network.values):
        return None
    if case := beliefs.explaining_away(known, evidence):
        told = _(
            "{effects} raised the probability of {rival} from {at_first} to {raised}. But {cause} "
            "accounts for it too, so it falls to {lowered}.",
            effects=network.written({name: evidence[name] for name in case.effects}),
            rival=network.written({case.rival: case.value}),
            cause=network.written({case.cause: evidence[case.cause]}),
            at_first=numbers.percent(case.at_first),
            raised=numbers.percent(case.raised),
            lowered=numbers.percent(case.lowered),
        )
        return div(".working.told")[p[b[_("Explaining away")]], p[told]]
    *_earlier, last = evidence
    return div(".working.told")[
        _moved(
            network, network.written({last: evidence[last]}), beliefs.largest_shift(known, evidence)
        )
    ]


def _moved(network: BayesianNetwork, observation: str, shift: Shift | None) -> str:
    if not shift:
        return _(
            "Observing “{observation}” changed no node that is still unobserved.",
            observation=observation,
        )
    before, after = numbers.told_apart(shift.before, shift.after)
    return _(
        "After observing “{observation}”, the largest change is in the probability of "
        "“{moved}”: from {before} to {after}.",
        observation=observation,
        moved=network.written({shift.node: shift.value}),
        before=before,
        after=after,
    )
