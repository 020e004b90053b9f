"""The bundled chains, as data/chains.toml describes them."""

from dataclasses import dataclass
from functools import cache

from explorer.tables.samples import entries


@dataclass(frozen=True)
class ChainSample:
    title: dict[str, str]
    credit: dict[str, str]
    matrix: str
    probe: str


@cache
def chains() -> dict[str, ChainSample]:
    return {key: ChainSample(**entry) for key, entry in entries("chains").items()}
