"""The kinds of model that a user can make: how each is found in its page's settings."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.given import GivenSettings
from explorer.lesson.markov import FIRST_MATRIX, ChainSource, MarkovSettings
from explorer.lesson.network import NetworkSettings
from explorer.lesson.work_item import ItemKind
from explorer.locales import Message
from explorer.models.given.gaussians import TypedGaussians
from explorer.models.markov.samples import chains
from explorer.models.markov.typed import TypedChain
from explorer.models.plane.presets import preset_of
from explorer.models.plane.samples import sample_of

Settings = TypeVar("Settings")


@dataclass(frozen=True)
class WorkKind(ABC, Generic[Settings]):
    title: Message
    route: str
    field: str  # of the Lesson, which holds that page's settings

    @abstractmethod
    def model(self, settings: Settings) -> object:
        """Return the model that the user has made, or None for an example or a blank."""

    @abstractmethod
    def names(self, settings: Settings) -> Sequence[str]:
        """List the names by which the user will know the model, such as its classes."""

    @abstractmethod
    def is_shown(self, settings: Settings) -> bool:
        """Return whether the page shows this kind now."""

    @abstractmethod
    def saved(self, settings: Settings) -> Settings:
        """Keep only the model, and the question that was asked of it."""

    @abstractmethod
    def restored(self, settings: Settings, saved: Settings) -> Settings:
        """Show a saved model."""

    @abstractmethod
    def cleared(self, settings: Settings) -> Settings:
        """Put the page's first example in the model's place."""


class _Scenes(WorkKind[BoundarySettings]):
    def model(self, settings: BoundarySettings) -> object:
        return None if preset_of(settings.scene) else settings.scene

    def names(self, settings: BoundarySettings) -> Sequence[str]:
        return [f"({cloud.mean[0]:g}, {cloud.mean[1]:g})" for cloud in settings.scene.clouds]

    def is_shown(self, settings: BoundarySettings) -> bool:
        return settings.source == "scene"

    def saved(self, settings: BoundarySettings) -> BoundarySettings:
        return BoundarySettings(scene=settings.scene, scene_losses=settings.scene_losses)

    def restored(self, settings: BoundarySettings, saved: BoundarySettings) -> BoundarySettings:
        shown = settings.with_source("scene")
        return replace(shown, scene=saved.scene, scene_losses=saved.scene_losses)

    def cleared(self, settings: BoundarySettings) -> BoundarySettings:
        return replace(settings, scene=BoundarySettings().scene, scene_losses=None)


class _Gaussians(WorkKind[BoundarySettings]):
    def model(self, settings: BoundarySettings) -> object:
        is_blank = settings.typed == TypedGaussians() and not settings.given_losses
        return None if is_blank or sample_of(settings.typed) else settings.typed

    def names(self, settings: BoundarySettings) -> Sequence[str]:
        return settings.typed.labels

    def is_shown(self, settings: BoundarySettings) -> bool:
        return settings.source == "given"

    def saved(self, settings: BoundarySettings) -> BoundarySettings:
        return BoundarySettings(gaussians=settings.typed, given_losses=settings.given_losses)

    def restored(self, settings: BoundarySettings, saved: BoundarySettings) -> BoundarySettings:
        return replace(settings.with_gaussians(saved.typed), given_losses=saved.given_losses)

    def cleared(self, settings: BoundarySettings) -> BoundarySettings:
        return replace(settings, gaussians=None, given_losses=None)


class _Probabilities(WorkKind[GivenSettings]):
    def model(self, settings: GivenSettings) -> object:
        return settings.edited

    def names(self, settings: GivenSettings) -> Sequence[str]:
        return settings.edited.labels if settings.edited else ()

    def is_shown(self, settings: GivenSettings) -> bool:
        return settings.on

    def saved(self, settings: GivenSettings) -> GivenSettings:
        return GivenSettings(edited=settings.edited)

    def restored(self, settings: GivenSettings, saved: GivenSettings) -> GivenSettings:
        assert saved.edited
        return GivenSettings.showing(saved.edited)

    def cleared(self, settings: GivenSettings) -> GivenSettings:
        return GivenSettings()


class _Networks(WorkKind[NetworkSettings]):
    def model(self, settings: NetworkSettings) -> object:
        return settings.edited

    def names(self, settings: NetworkSettings) -> Sequence[str]:
        return settings.edited.names if settings.edited else ()

    def is_shown(self, settings: NetworkSettings) -> bool:
        return True

    def saved(self, settings: NetworkSettings) -> NetworkSettings:
        return settings.on_show()

    def restored(self, settings: NetworkSettings, saved: NetworkSettings) -> NetworkSettings:
        return saved

    def cleared(self, settings: NetworkSettings) -> NetworkSettings:
        return NetworkSettings()


class _Sequences(WorkKind[MarkovSettings]):
    def model(self, settings: MarkovSettings) -> object:
        is_typed = settings.text.strip() and settings.text != MarkovSettings().text
        return settings.text if is_typed else None

    def names(self, settings: MarkovSettings) -> Sequence[str]:
        return list(dict.fromkeys(settings.text.split()))

    def is_shown(self, settings: MarkovSettings) -> bool:
        return settings.source in ("words", "characters")

    def saved(self, settings: MarkovSettings) -> MarkovSettings:
        return (settings if self.is_shown(settings) else settings.with_source("words")).on_show()

    def restored(self, settings: MarkovSettings, saved: MarkovSettings) -> MarkovSettings:
        shown = settings.with_source(saved.source).asking(saved.question)
        return replace(shown, text=saved.text, by_line=saved.by_line, alpha=saved.alpha)

    def cleared(self, settings: MarkovSettings) -> MarkovSettings:
        probe = "" if self.is_shown(settings) else settings.probe
        return replace(settings, text=MarkovSettings().text, probe=probe)


@dataclass(frozen=True)
class _Chains(WorkKind[MarkovSettings]):
    source: ChainSource

    def model(self, settings: MarkovSettings) -> object:
        chain = settings.hidden if self.source == "hidden" else settings.matrix
        examples = (typed for sample in chains().values() for typed in sample.typed.values())
        given = [FIRST_MATRIX, TypedChain.blank(False), TypedChain.blank(True), *examples]
        return None if isinstance(chain, str) or chain in given else chain

    def names(self, settings: MarkovSettings) -> Sequence[str]:
        return settings.typed.names

    def is_shown(self, settings: MarkovSettings) -> bool:
        return settings.source == self.source

    def saved(self, settings: MarkovSettings) -> MarkovSettings:
        return settings.with_source(self.source).on_show()

    def restored(self, settings: MarkovSettings, saved: MarkovSettings) -> MarkovSettings:
        return settings.with_chain(saved.typed).asking(saved.question)

    def cleared(self, settings: MarkovSettings) -> MarkovSettings:
        example = MarkovSettings().hidden if self.source == "hidden" else FIRST_MATRIX
        return settings.with_chain(example).with_source(settings.source)


KINDS: dict[ItemKind, WorkKind[Any]] = {
    "probabilities": _Probabilities(Message("Probabilities"), "", "given"),
    "scene": _Scenes(Message("Generated points"), "boundaries", "boundaries"),
    "gaussians": _Gaussians(Message("Gaussians"), "boundaries", "boundaries"),
    "network": _Networks(Message("Network"), "network", "network"),
    "sequence": _Sequences(Message("Sequence"), "markov", "markov"),
    "chain": _Chains(Message("Markov chain"), "markov", "markov", "matrix"),
    "hmm": _Chains(Message("HMM"), "markov", "markov", "hidden"),
}
