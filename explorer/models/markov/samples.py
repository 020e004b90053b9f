"""The bundled chains, as data/chains.toml describes them."""

from dataclasses import dataclass
from functools import cache

from explorer.tables.samples import entries


@dataclass(frozen=True)
class ChainSample:
    title: dict[str, str]  # by language
    credit: dict[str, str]
    matrix: str  # as parse_matrix reads it
    probe: str  # the sequence whose probability is shown at first


@cache
def chains() -> dict[str, ChainSample]:
    return {key: ChainSample(**entry) for key, entry in entries("chains").items()}
