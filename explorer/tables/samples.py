"""The bundled samples, as data/catalogue.toml describes them."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from explorer.bundled import ROOT
from explorer.locales import Message
from explorer.tables.dataset import Dataset, Source
from explorer.tables.kinds import Guess, Kind, guess_kind
from explorer.tables.reading import read
from explorer.tables.records import Form


@dataclass(frozen=True)
class Sample:
    title: dict[str, str]  # by language
    credit: dict[str, str]
    licence: str
    target: str
    query: dict[str, str]
    kinds: dict[str, Kind] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)


@cache
def catalogue() -> dict[str, Sample]:
    return {key: Sample(**entry) for key, entry in entries("catalogue").items()}


@cache
def load(key: str) -> Dataset:
    sample = catalogue()[key]
    known = Form(encoding="utf-8", separator=",", decimal=".")
    table = read((ROOT / "data" / f"{key}.csv").read_bytes(), known).table
    guesses = {name: guess_kind(name, column) for name, column in table.columns.items()}
    guesses |= {
        name: Guess(kind, Message("set by the sample")) for name, kind in sample.kinds.items()
    }
    return Dataset(table, sample.target, guesses, Source(sample=key))


@dataclass(frozen=True)
class ChainSample:
    title: dict[str, str]
    credit: dict[str, str]
    matrix: str
    probe: str


@cache
def chains() -> dict[str, ChainSample]:
    return {key: ChainSample(**entry) for key, entry in entries("chains").items()}


def entries(name: str) -> dict[str, Any]:
    return tomllib.loads((ROOT / "data" / f"{name}.toml").read_text(encoding="utf-8"))
