"""The bundled chains, as data/chains.toml describes them."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from explorer.models.markov.typed import TypedChain
from explorer.tables.samples import entries


@dataclass(frozen=True)
class ChainSample:
    """The title, the credit and the chain are given by language."""

    title: dict[str, str]
    credit: dict[str, str]
    typed: dict[str, TypedChain]
    path: tuple[int, ...]  # the sequence that is worked at first
    starts_in: str | None  # a state, if the sample is about where a run from there ends

    @property
    def is_hidden(self) -> bool:
        return self.typed["en"].is_hidden


@cache
def chains() -> dict[str, ChainSample]:
    return {key: _sample(entry) for key, entry in entries("chains").items()}


def sample_of(typed: TypedChain) -> str | None:
    """Find the sample that has these tables, whatever has been observed."""
    for key, sample in chains().items():
        if any(replace(version, seen=typed.seen) == typed for version in sample.typed.values()):
            return key
    return None


def _sample(entry: dict[str, Any]) -> ChainSample:
    def table(name: str) -> tuple[tuple[str, ...], ...]:
        return tuple(tuple(row.split()) for row in entry[name])

    def typed(language: str) -> TypedChain:
        states = tuple(entry["states"][language])
        if "symbols" not in entry:
            return TypedChain(states, table("rows"))
        symbols, start = tuple(entry["symbols"][language]), tuple(entry["start"].split())
        seen = " ".join(symbols[k] for k in entry["path"])
        return TypedChain(states, table("rows"), start, symbols, table("emissions"), seen)

    by_language = {language: typed(language) for language in entry["title"]}
    path = tuple(entry["path"])
    return ChainSample(entry["title"], entry["credit"], by_language, path, entry.get("starts_in"))
