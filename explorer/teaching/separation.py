"""Exercises on d-separation: judge each path between two nodes, and then their independence."""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from random import Random

from explorer.locales import Message
from explorer.models.core.mistakes import Mistake
from explorer.models.core.steps import Rule, Values, WorkedStep, always
from explorer.models.networks.separation import Junction, Parents, Path, separation
from explorer.teaching.exercise import Exercise, below, some_of

OPEN, BLOCKED = Fraction(0), Fraction(1)  # the positions of the choices
NODES = "ABCDEF"
EDGES = 6


def independence(parents: Parents, a: str, b: str, given: Sequence[str]) -> Exercise:
    """Make the exercise that asks whether the graph makes two nodes independent."""
    found = separation(parents, a, b, given)
    positions = {name: i for i, name in enumerate(parents)}
    # The open paths are found first, and that order would give the answers away.
    paths = sorted(found.paths, key=lambda path: [len(path.nodes), *map(positions.get, path.nodes)])
    claim = f"{a} ⊥ {b}" + (f" | {', '.join(given)}" if given else "")
    steps = [] if found.has_more else [_path_step(path, claim, given) for path in paths]
    names = [step.name for step in steps]

    def judged(by: Callable[[list[bool]], bool]) -> Rule:
        def rule(values: Values) -> Fraction:
            return Fraction(by([values[name] == BLOCKED for name in names]))

        return rule if steps else always(Fraction(found.independent))

    verdict = WorkedStep(
        claim,
        Message("They are d-separated only if every path between them is blocked."),
        judged(all),
        {"one path": judged(any)},
        tuple(names),
        title=Message("d-separated?"),
        choices=(Message("No"), Message("Yes")),
    )
    if not given:
        task = Message("Are {a} and {b} d-separated, with no node given?", a=a, b=b)
    else:
        task = Message(
            "Are {a} and {b} d-separated, given {given}?", a=a, b=b, given=", ".join(given)
        )
    how = [Message("First say whether each path between them is open or blocked.")] if steps else []
    return Exercise(task, [*steps, verdict], conventions=how, parents=parents, observed=given)


def _path_step(path: Path, claim: str, given: Collection[str]) -> WorkedStep:
    def judged(blocks: Callable[[Junction], bool]) -> Rule:
        return always(BLOCKED if any(map(blocks, path.junctions)) else OPEN)

    def is_collider(junction: Junction) -> bool:
        return junction.shape == "collider"

    mistakes: dict[Mistake, Rule] = {
        "collider as chain": judged(lambda j: j.node in given),
        "chain as collider": judged(lambda j: j.blocks if is_collider(j) else not j.blocks),
        "descendant": judged(lambda j: j.node not in given if is_collider(j) else j.blocks),
        "given ignored": judged(is_collider),
    }
    hint = Message(
        "A given node blocks a path, unless two of the path's arrows meet there. Such a collider "
        "blocks it only if neither it nor any of its descendants is given."
    )
    return WorkedStep(
        f"{path.written} in {claim}",
        hint,
        judged(lambda junction: junction.blocks),
        mistakes,
        title=path.written,
        choices=(Message("open"), Message("blocked")),
    )


def random_graph(random: Random) -> Exercise:
    """Draw a graph with several paths and a collider. Half of the answers are yes."""
    is_separated = bool(below(random, 2))
    needs_descendant = not is_separated and bool(below(random, 2))  # to open a collider
    pairs = [(parent, child) for i, parent in enumerate(NODES) for child in NODES[i + 1 :]]
    while True:  # links rely on the order of these draws
        edges = some_of(random, pairs, EDGES)
        a, b, *given = some_of(random, NODES, 3 + below(random, 2))
        if {node for edge in edges for node in edge} != set(NODES):
            continue
        parents = {node: sorted(p for p, child in edges if child == node) for node in NODES}
        found = separation(parents, a, b, given)
        colliders = [j for path in found.paths for j in path.junctions if j.shape == "collider"]
        if needs_descendant:
            colliders = [j for j in colliders if j.opened_by not in (None, j.node)]
        is_indirect = len(found.paths) > 1 and all(path.junctions for path in found.paths)
        if found.independent == is_separated and colliders and is_indirect:
            return independence(parents, a, b, sorted(given))
