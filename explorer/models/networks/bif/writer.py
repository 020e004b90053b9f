"""Write a Bayesian network as BIF. No name is ever changed."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, product

from explorer.errors import InputError
from explorer.locales import Message
from explorer.models.algebra.potential import Potential
from explorer.models.networks.bif.syntax import WORD
from explorer.models.networks.validation import Values
from explorer.tables.table import abbreviated_list

KEYWORDS = (
    "network",
    "variable",
    "probability",
    "property",
    "type",
    "discrete",
    "default",
    "table",
)
_IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
_INTEGER = re.compile(r"0|[1-9][0-9]*")


def bif_text(values: Values, tables: Mapping[str, Potential]) -> str:
    """Return the file's text, or raise InputError for a name that BIF cannot hold."""
    lines = ["network unknown {", "}"]
    for name, choices in values.items():
        lines.append(f"variable {_written(name)} {{")
        lines.append(f"  type discrete [ {len(choices)} ] {{ {_listed(choices)} }};")
        lines.append("}")
    for name in values:
        lines.extend(_probability_block(tables[name], values))
    return "\n".join(lines) + "\n"


def portability_note(values: Values) -> Message | None:
    """Name the nodes and values that a stricter reader of BIF may refuse, if there are any."""
    labels = (value for value in chain(*values.values()) if not _INTEGER.fullmatch(value))
    names = dict.fromkeys(chain(values, labels))
    unusual = [name for name in names if name in KEYWORDS or not _IDENTIFIER.fullmatch(name)]
    if not unusual:
        return None
    return Message(
        "These names are saved as they are, but other programs may refuse them: {names}. "
        "To be safe, use only A–Z, digits and _, start with a letter, and avoid BIF's keywords.",
        names=abbreviated_list(unusual),
    )


def _probability_block(table: Potential, values: Values) -> Iterator[str]:
    *parents, name = table.variables
    family = f"{_written(name)} | {_listed(parents)}" if parents else _written(name)
    yield f"probability ( {family} ) {{"
    conditions = product(*(map(_written, values[parent]) for parent in parents))
    rows = table.numbers.astype(float).reshape(-1, len(values[name])).tolist()
    for condition, row in zip(conditions, rows, strict=True):
        key = f"({', '.join(condition)})" if parents else "table"
        yield f"  {key} {', '.join(map(repr, row))};"
    yield "}"


def _listed(names: Iterable[str]) -> str:
    return ", ".join(map(_written, names))


def _written(name: str) -> str:
    """Write a name, in quotes if it has a space or any of BIF's punctuation."""
    if '"' in name:
        raise InputError(
            Message(
                "BIF cannot hold the name “{name}”, which has a double quote. Rename it.", name=name
            )
        )
    return name if re.fullmatch(WORD, name) else f'"{name}"'
