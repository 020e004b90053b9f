"""The bundled samples, as data/catalogue.toml describes them."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from explorer.bundled import ROOT
from explorer.tables.dataset import Dataset, Source
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat
from explorer.tables.kinds import BY_THE_SAMPLE, Guess, guess_kind

ENOUGH_ROWS = "penguins"  # a sample from which weighted Naive Bayes can learn


@dataclass(frozen=True)
class Sample:
    title: dict[str, str]  # by language
    credit: dict[str, str]
    licence: str
    target: str
    query: dict[str, str]
    kinds: dict[str, str] = field(default_factory=dict)
    options: dict[str, Any] = field(default_factory=dict)
    classes: list[str] = field(default_factory=list)  # their order, where it is not the alphabet's
    twins: dict[str, str] = field(default_factory=dict)  # its translated samples, by language


@cache
def catalogue() -> dict[str, Sample]:
    return {key: Sample(**entry) for key, entry in entries("catalogue").items()}


def translated(key: str, language: str) -> str:
    """Return the key of a sample's translation into a language, or its own if there is none."""
    return catalogue()[key].twins.get(language, key)


@cache
def load(key: str) -> Dataset:
    sample = catalogue()[key]
    content = (ROOT / "data" / f"{key}.csv").read_bytes()
    file_format = FileFormat(encoding="utf-8", separator=",", decimal=".", header=True)
    table = read(content, file_format).table
    target = replace(table[sample.target], order=tuple(sample.classes))
    table = replace(table, columns={**table.columns, sample.target: target})
    guesses = {name: guess_kind(name, column) for name, column in table.columns.items()}
    for name, kind in sample.kinds.items():
        guesses[name] = Guess(kind, BY_THE_SAMPLE)
    return Dataset(table, sample.target, guesses, Source(sample=key))


def entries(name: str) -> dict[str, Any]:
    """Read one of the TOML files in data/."""
    path = ROOT / "data" / f"{name}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))
