"""The textbooks' networks, as data/networks.toml has them."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from explorer.models.networks.typed import TypedNetwork, TypedNode
from explorer.tables.samples import entries


@dataclass(frozen=True)
class SampleNetwork:
    """The title, the credit and the network are given by language."""

    title: dict[str, str]
    credit: dict[str, str]
    typed: dict[str, TypedNetwork]
    suggested: tuple[int, ...]  # the nodes whose first values, in turn, show explaining away
    asked: int  # the node whose working is shown at first


@cache
def networks() -> dict[str, SampleNetwork]:
    return {key: _sample(entry) for key, entry in entries("networks").items()}


def _sample(entry: dict[str, Any]) -> SampleNetwork:
    keys = list(entry["nodes"])

    def node(fields: dict[str, Any], language: str) -> TypedNode:
        values = tuple(entry["values"][language])
        parents = tuple(map(keys.index, fields.get("parents", ())))
        rows = tuple((p, "") for p in fields["p"])
        return TypedNode(fields["name"][language], values, parents, rows)

    typed = {
        language: TypedNetwork(tuple(node(entry["nodes"][key], language) for key in keys))
        for language in entry["title"]
    }
    suggested = tuple(map(keys.index, entry["suggested"]))
    asked = keys.index(entry["asked"])
    return SampleNetwork(entry["title"], entry["credit"], typed, suggested, asked)
