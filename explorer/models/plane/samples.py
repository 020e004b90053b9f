"""The bundled problems with given Gaussians, as data/gaussians.toml describes them."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from explorer.models.given.gaussians import TypedClass, TypedGaussians
from explorer.tables.samples import entries


@dataclass(frozen=True)
class GaussianSample:
    title: dict[str, str]  # by language
    credit: dict[str, str]
    typed: TypedGaussians


@cache
def gaussian_samples() -> dict[str, GaussianSample]:
    return {key: _sample(**entry) for key, entry in entries("gaussians").items()}


def _sample(
    title: dict[str, str], credit: dict[str, str], classes: list[dict[str, Any]], **shape: Any
) -> GaussianSample:
    typed = tuple(
        TypedClass(entry["name"], entry["prior"], tuple(entry["mean"]), tuple(entry["covariance"]))
        for entry in classes
    )
    return GaussianSample(title, credit, TypedGaussians(typed, **shape))


def sample_of(typed: TypedGaussians) -> str | None:
    return next((key for key, sample in gaussian_samples().items() if sample.typed == typed), None)
