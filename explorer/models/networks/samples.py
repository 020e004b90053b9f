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

    def node(own: dict[str, Any], language: str) -> TypedNode:
        values = tuple(entry["values"][language])
        parents = tuple(map(keys.index, own.get("parents", ())))
        return TypedNode(own["name"][language], values, parents, tuple((p, "") for p in own["p"]))

    typed = {
        language: TypedNetwork(tuple(node(own, language) for own in entry["nodes"].values()))
        for language in entry["title"]
    }
    suggested = tuple(map(keys.index, entry["suggested"]))
    asked = keys.index(entry["asked"])
    return SampleNetwork(entry["title"], entry["credit"], typed, suggested, asked)
