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
        TypedClass(own["name"], own["prior"], tuple(own["mean"]), tuple(own["covariance"]))
        for own in classes
    )
    return GaussianSample(title, credit, TypedGaussians(typed, **shape))


def sample_of(typed: TypedGaussians) -> str | None:
    return next((key for key, own in gaussian_samples().items() if own.typed == typed), None)
