"""Scenes that each show one idea. tests/models/plane/test_presets.py checks every sentence."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from explorer.locales import Message
from explorer.models.plane.scene import Cloud, Scene


@dataclass(frozen=True)
class Preset:
    title: Message
    notice: Message
    scene: Scene
    models: tuple[str, ...] = ("nb", "gda")
    truth: bool = False  # whether the true boundary is shown
    logistic: bool = False  # whether logistic regression is drawn
    names_models: bool = True  # whether the notice speaks of those models, and not of any

    def is_about(self, drawn: Collection[str]) -> bool:
        """Return whether the notice speaks of the models that are drawn."""
        named = {"logistic"} if self.logistic else set()
        ignored = {"logistic"} - named
        return not self.names_models or set(drawn) - ignored == set(self.models) | named


OUTLIERS = [(3.9, 2.6), (4.3, 2.0), (4.7, 2.7), (4.1, 3.0), (4.6, 2.2), (4.4, 2.5)]

PRESETS = {
    "correlated": Preset(
        Message("Correlated features"),
        Message(
            "The features rise together. GDA tilts its ellipses to follow them, so its line tilts "
            "too; Naive Bayes must keep its ellipses upright. Given endless data, Naive Bayes errs "
            "15.9% of the time and GDA 4.8%."
        ),
        Scene(seed=23),  # a sample whose errors are close to the theory's
    ),
    "three": Preset(
        Message("Three classes"),
        Message(
            "GDA separates each pair of classes with a straight line, and the three lines meet at "
            "one point. Naive Bayes ignores the correlation, so it errs more often."
        ),
        Scene(
            tuple(
                Cloud(mean, correlation=0.8, share=0.333)
                for mean in [(-2, -1.5), (1, -0.5), (0.5, 1.5)]
            )
        ),
    ),
    "independent": Preset(
        Message("Independent features"),
        Message(
            "With no correlation and equal variances, both models' assumptions hold, so they agree "
            "but for the luck of the sample."
        ),
        Scene((Cloud((-1, -0.7)), Cloud((1, 0.7)))),
    ),
    "harmless": Preset(
        Message("Correlated, but harmless"),
        Message(
            "Naive Bayes has the wrong ellipses, but the means lie along the tilt, so the two "
            "boundaries coincide where the points are."
        ),
        Scene((Cloud((-1, -1), correlation=0.8), Cloud((1, 1), correlation=0.8)), size=600),
    ),
    "spreads": Preset(
        Message("Unequal variances"),
        Message(
            "One class surrounds the other, and no line can part them. GDA shares one covariance "
            "and so draws a line; Naive Bayes gives each class its own variance and draws a ring."
        ),
        Scene((Cloud((-0.3, 0), (0.5, 0.5)), Cloud((0.3, 0), (1.6, 1.6)))),
    ),
    "crossed": Preset(
        Message("Same means, opposite correlations"),
        Message(
            "Only the tilt tells the classes apart. Naive Bayes has no tilt and GDA has one for "
            "both, so they do no better than a coin; only QDA can."
        ),
        Scene((Cloud((0, 0), (1.3, 1.3), 0.9), Cloud((0, 0), (1.3, 1.3), -0.9))),
        models=("nb", "gda", "qda"),
    ),
    "priors": Preset(
        Message("Unequal priors"),
        Message(
            "Class 0 is nine times as common, so the true boundary leaves the midpoint and moves "
            "past the rare class's mean, to x₁ = 1.1."
        ),
        Scene((Cloud((-1, 0), share=0.9), Cloud((1, 0), share=0.1)), size=600),
        truth=True,
        names_models=False,
    ),
    "few": Preset(
        Message("Very few points"),
        Message(
            "Ten points tend to flatter a model. On average QDA, with the most parameters, fits "
            "them best and does worst on fresh ones. Try a few new samples."
        ),
        Scene((Cloud((-1, 0)), Cloud((1, 0))), size=10, seed=4),
        models=("nb", "gda", "qda"),
        truth=True,
    ),
    "outliers": Preset(
        Message("Outliers: GDA and logistic regression"),
        Message(
            "Six points of class 1 lie far out on its own side. They pull its mean and the "
            "covariance, so GDA's line turns and errs more. Logistic regression is already sure "
            "of them, so its line stays. “Restore the points” takes them away."
        ),
        Scene(
            (Cloud((-3.2, -1), (0.6, 0.9)), Cloud((-1.2, -1), (0.6, 0.9))),
            size=80,
            seed=4,
            added=tuple((1, x1, x2) for x1, x2 in OUTLIERS),
        ),
        models=("gda",),
        logistic=True,
    ),
    "bananas": Preset(
        Message("Not Gaussian at all"),
        Message(
            "No ellipse fits a banana, so every model errs over five times as often as the true "
            "boundary does, and more points will not help."
        ),
        Scene((Cloud((0, -1.5), (1.5, 0.3), bend=2.5), Cloud((0, -0.3), (1.5, 0.3), bend=2.5))),
        models=("nb", "gda", "qda"),
        truth=True,
        names_models=False,
    ),
}


def preset_of(scene: Scene) -> str | None:
    """Find the preset whose sentence still holds: it differs from the scene in its seed at most."""
    for key, preset in PRESETS.items():
        if replace(preset.scene, seed=scene.seed) == scene:
            return key
    return None
