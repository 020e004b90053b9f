"""Random small networks, and their answers by adding up the whole joint table."""

from fractions import Fraction
from itertools import product
from math import prod


def random_network(random, nodes=6, zeros=True, most_parents=3):
    """Return the arguments of BayesianNetwork.given. The nodes are listed in no useful order."""
    names = [f"n{i}" for i in range(nodes)]
    values = {name: "abc"[: random.choice([2, 2, 3])] for name in names}
    parents = {
        name: random.sample(names[:i], random.randint(0, min(i, most_parents)))
        for i, name in enumerate(names)
    }

    def row(name):
        weights = [random.randint(0 if zeros else 1, 3 if zeros else 97) for _ in values[name]]
        weights[0] += not any(weights)
        return {v: Fraction(w, sum(weights)) for v, w in zip(values[name], weights, strict=True)}

    random.shuffle(names)
    tables = {n: {key: row(n) for key in product(*(values[p] for p in parents[n]))} for n in names}
    return tables, parents


def values_of(tables):
    return {name: list(next(iter(rows.values()))) for name, rows in tables.items()}


def enumerated(tables, parents, node, given):
    """Return p(node | given), or None if the evidence is impossible."""
    values = values_of(tables)
    totals = dict.fromkeys(values[node], Fraction(0))
    choices = [[given[name]] if name in given else own for name, own in values.items()]
    for chosen in product(*choices):
        world = dict(zip(values, chosen, strict=True))
        totals[world[node]] += prod(
            tables[name][tuple(world[p] for p in parents[name])][world[name]] for name in world
        )
    evidence = sum(totals.values())
    return {value: total / evidence for value, total in totals.items()} if evidence else None
