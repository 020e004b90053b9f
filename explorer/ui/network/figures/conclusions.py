"""The last steps of each question, once nothing is left to eliminate."""

from explorer.figures import numbers
from explorer.figures.document import Group
from explorer.locales import _
from explorer.models.algebra.potential import Potential
from explorer.models.core.notation import conditional
from explorer.models.networks.bayesian import Evidence, impossible
from explorer.models.networks.soft_evidence import SoftEvidence
from explorer.models.networks.working import places, sums
from explorer.ui.network.figures.notation import Writer, answer, box


def conclusion(writer: Writer, joint: Potential) -> list[Group]:
    query = writer.working.query
    if query.maximise:
        return _explanation(writer, joint)
    if not query.nodes:
        return [_evidence_probability(writer, joint)]
    last = _jeffrey(writer, joint, query.soft) if query.soft else [_posterior(writer, joint)]
    return [_last_product(writer, joint), *last]


def _impossible(writer: Writer, title: str, evidence: Evidence) -> Group:
    return box(title, "", note=_(impossible(writer.working.network.written(evidence))))


def _last_product(writer: Writer, joint: Potential) -> Group:
    working = writer.working
    more = ", …" if working.evidence else ""
    lines = [
        (
            f"p({writer.members(cell.positions)}{more})",
            writer.sum_of_products(cell.products),
            writer.result(cell.result),
        )
        for cell in sums(working.left, joint, None)
    ]
    members = ", ".join(map(writer.member, [*joint.variables, *working.evidence]))
    formula = f"p({members}) = {writer.product(working.left)}"
    return box(_("Multiply the remaining factors"), formula, lines)


def _posterior(writer: Writer, joint: Potential) -> Group:
    title, posterior = _("Normalise: divide by the sum"), joint.normalised()
    if not posterior:
        return _impossible(writer, title, writer.working.evidence)
    total, seen = joint.total(), writer.seen
    lines = [
        (
            conditional(writer.members(place), seen),
            numbers.division(writer.number(joint.given(place)), writer.number(total)),
            answer(posterior.given(place)),
        )
        for place in places(joint)
    ]
    return box(title, f"p({seen}) {writer.result(total)}" if seen else "", lines)


def _evidence_probability(writer: Writer, joint: Potential) -> Group:
    title, left = _("Probability of the evidence"), writer.working.left
    if not writer.seen:
        hint = _("Nothing is observed, so it is 1. Click a value in the graph to observe it.")
        return box(title, "", note=hint)
    name = f"p({writer.seen})"
    line = name, writer.sum_of_products([left]), answer(joint)
    return box(title, f"{name} = {writer.product(left)}", [line])


def _explanation(writer: Writer, joint: Potential) -> list[Group]:
    working, title = writer.working, _("Most probable explanation (MPE)")
    if joint.is_zero:
        return [_impossible(writer, title, working.evidence)]
    if not working.steps:
        return [box(title, "", note=_("Every node is observed, so none is left to explain."))]
    best = {name: working.explanation[name] for name in working.hidden}
    entries = [table.given(best) for table in working.factors.values()]
    name = f"p(x*, {writer.seen})" if writer.seen else "p(x*)"
    lines = [(name, writer.sum_of_products([entries]), answer(joint))]
    if writer.seen:
        division = numbers.division(
            writer.number(joint), writer.number(working.evidence_probability)
        )
        lines.append((conditional("x*", writer.seen), division, answer(working.posterior_of_best)))
    tie = _("Another explanation is just as probable.") if working.is_tied else ""
    return [_trace(writer), box(title, f"x* = ({writer.members(best)})", lines, tie)]


def _trace(writer: Writer) -> Group:
    working, lines = writer.working, []
    for step in reversed(working.steps):
        name, candidates = step.variable, working.candidates(step)
        values = working.network.values[name]
        listed = (
            f"{value}: {writer.number(candidates.given({name: v}))}"
            for v, value in enumerate(values)
        )
        lines.append(
            (name, f"argmax({', '.join(listed)})", f"= {values[working.explanation[name]]}")
        )
    note = _("From the last step to the first, each node takes the value that gave the maximum.")
    return box(_("Trace back"), "", lines, note)


def _jeffrey(writer: Writer, joint: Potential, soft: SoftEvidence) -> list[Group]:
    working, title = writer.working, _("Jeffrey's rule: weight by the soft evidence")
    if joint.is_zero:
        return [_impossible(writer, title, working.evidence)]
    if (v := soft.impossible_value(joint)) is not None:
        note = _(
            "The tables give {evidence} a probability of 0, so its q must be 0 too.",
            evidence=writer.members({**working.evidence, soft.node: v}),
        )
        return [box(title, "", note=note)]
    nodes = working.query.nodes
    over = None if soft.node in nodes else soft.node
    factors = [soft.conditional(joint), soft.potential]
    lines = [
        (
            conditional(writer.members(cell.positions), writer.seen, "p′"),
            writer.sum_of_products(cell.products),
            answer(cell.result),
        )
        for cell in sums(factors, soft.revised(joint).onto(nodes), over)
    ]
    others = ", ".join(name for name in nodes if name != soft.node)
    terms = [conditional(others, soft.node, "p", writer.seen)] if others else []
    formula = " · ".join([*terms, f"q({soft.node})"])
    summed = f"Σ[{over}] {formula}" if over else formula
    revised = box(title, f"{conditional(', '.join(nodes), writer.seen, 'p′')} = {summed}", lines)
    return [_conditioned(writer, joint, soft), revised] if others else [revised]


def _conditioned(writer: Writer, joint: Potential, soft: SoftEvidence) -> Group:
    totals, shares, lines = joint.onto([soft.node]), soft.conditional(joint), []
    for place in sorted(places(joint), key=lambda place: place[soft.node]):
        total = totals.given(place)
        if total.is_zero:
            continue
        others = writer.members({name: v for name, v in place.items() if name != soft.node})
        condition = writer.members({soft.node: place[soft.node]})
        division = numbers.division(writer.number(joint.given(place)), writer.number(total))
        name = conditional(others, condition, "p", writer.seen)
        lines.append((name, division, writer.result(shares.given(place))))
    return box(_("Normalise for each value of {name}", name=soft.node), "", lines)
