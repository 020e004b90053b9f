"""How long BayesianNetwork.read takes, as a generated BIF file grows."""

import time
import warnings
from itertools import product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from explorer import BayesianNetwork

VALUES = "abcd"
PARENTS = 4
SIZES = [(105, 4), (420, 4), (205, 17)]  # nodes, and decimal places


def generated(nodes: int, places: int) -> str:
    """Write a network of random rows, which miss a sum of 1 by rounding."""
    random = Random(0)
    lines = []
    for i in range(nodes):
        parents = [f"n{j}" for j in range(max(0, i - PARENTS), i)]
        lines.append(f"variable n{i} {{ type discrete [4] {{ {', '.join(VALUES)} }}; }}")
        lines.append(f"probability (n{i} | {', '.join(parents)}) {{")
        for condition in product(VALUES, repeat=len(parents)):
            weights = [random.random() for _ in VALUES]
            row = ", ".join(f"{weight / sum(weights):.{places}f}" for weight in weights)
            lines.append(f"  ({', '.join(condition)}) {row};")
        lines.append("}")
    return "\n".join(lines)


def main() -> None:
    with TemporaryDirectory() as folder, warnings.catch_warnings(action="ignore"):
        path = Path(folder, "generated.bif")
        path.write_text(generated(2, 4))
        BayesianNetwork.read(path)  # which imports NetworkX
        for nodes, places in SIZES:
            megabytes = path.write_text(generated(nodes, places)) / 1e6
            start = time.process_time()
            network = BayesianNetwork.read(path)
            seconds = time.process_time() - start
            cells = sum(table.cells.size for table in network.tables.values())
            print(f"{megabytes:.1f} MB, {cells:,} cells of {places} places: {seconds:.1f} s")
