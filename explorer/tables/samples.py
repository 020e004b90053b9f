"""The bundled samples, as data/catalogue.toml describes them."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from explorer.bundled import ROOT
from explorer.locales import Message
from explorer.tables.dataset import Dataset, Source
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat
from explorer.tables.kinds import Guess, guess_kind


@dataclass(frozen=True)
class Sample:
    title: dict[str, str]  # by language
    credit: dict[str, str]
    licence: str
    target: str
    query: dict[str, str]
    kinds: dict[str, str] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)


@cache
def catalogue() -> dict[str, Sample]:
    return {key: Sample(**entry) for key, entry in entries("catalogue").items()}


@cache
def load(key: str) -> Dataset:
    sample = catalogue()[key]
    known = FileFormat(encoding="utf-8", separator=",", decimal=".")
    table = read((ROOT / "data" / f"{key}.csv").read_bytes(), known).table
    guesses = {name: guess_kind(name, column) for name, column in table.columns.items()}
    guesses |= {
        name: Guess(kind, Message("set by the sample")) for name, kind in sample.kinds.items()
    }
    return Dataset(table, sample.target, guesses, Source(sample=key))


def entries(name: str) -> dict[str, Any]:
    return tomllib.loads((ROOT / "data" / f"{name}.toml").read_text(encoding="utf-8"))
