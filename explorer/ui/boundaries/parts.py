"""Compute the data of every component that a slider or a gesture can change."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from htpy import Node, p

from explorer.errors import InputError
from explorer.figures import palette, remarks
from explorer.figures.actions import act
from explorer.figures.charts import Figure
from explorer.figures.line import line_figure, line_words
from explorer.figures.models import error_table
from explorer.figures.plane import axis_names, legend, plane_figure, shows_disagreement
from explorer.lesson.boundaries import BoundarySettings, Panel
from explorer.lesson.plane import losses_for, models_on
from explorer.locales import _
from explorer.models.classifiers.family import FAMILY
from explorer.models.plane.classifiers import BayesOptimal, FittedModel, PlaneClassifier
from explorer.models.plane.line import Line
from explorer.models.plane.logistic import LogisticRegression
from explorer.models.plane.outcomes import Actions
from explorer.models.plane.plane import Plane
from explorer.models.plane.presets import PRESETS, preset_of
from explorer.models.plane.regions import Grid
from explorer.models.plane.scene import Point, Scene
from explorer.ui.boundaries import points, sliders
from explorer.ui.boundaries.figures import comparison, logistic
from explorer.ui.boundaries.figures.by_hand import by_hand
from explorer.ui.boundaries.figures.surfaces import surfaces
from explorer.ui.controls.losses import unfinished
from explorer.ui.controls.plot import drawing
from explorer.ui.runtime.components import markup
from explorer.ui.runtime.gesture_endpoint import Parts
from explorer.ui.session import Session
from explorer.ui.shell.autosave import for_browser
from explorer.ui.shell.fitting import room_for
from explorer.ui.shell.presenting import revealed


@dataclass(frozen=True)
class Baselines:
    """What is drawn beside the Gaussian models, and what is said of it."""

    classifiers: list[PlaneClassifier]
    words: Node = None


def baselines(session: Session, plane: Plane, fitted: list[FittedModel]) -> Baselines:
    """Return logistic regression and the true boundary, where they are chosen and can be drawn."""
    settings = session.lesson.boundaries
    truth: list[PlaneClassifier] = []
    if settings.truth and plane.scene:
        truth.append(BayesOptimal("truth", plane, losses=fitted[0].losses if fitted else None))
    if not (settings.logistic and fitted) or plane.typed or plane.is_line:
        return Baselines(truth)
    try:
        model = session.remember(LogisticRegression.beside, fitted[0])
    except InputError as error:
        return Baselines(truth, remarks.notice(_(error.message)))
    return Baselines([model, *truth], logistic.summary(model, settings.probe))


def parts_of(session: Session, plane: Plane) -> Parts:
    """Return the data of the plots, the error table, the panel and the sliders, by their keys."""
    settings = session.lesson.boundaries
    fit_error = None
    try:
        fitted = models_on(session.lesson, plane, session.remember)
    except InputError as error:
        fitted = []
        fit_error = remarks.notice(_(error.message))
    actions = fitted[0].actions if fitted else Actions(plane.labels)
    beside = baselines(session, plane, fitted)
    line = Line(fitted[0]) if plane.is_line and fitted else None
    is_probed = settings.probe and settings.panel_on(plane) == "probe"
    results = [
        fit_error or error_table([*fitted, *beside.classifiers]),
        not is_probed and beside.words,  # which the probe's section has among its answers
        line_words(line) if line else None,
        unfinished(losses_for(session.lesson, plane), plane.labels),
    ]
    if (step := revealed(session, 2)) is not None:
        question = _plane_data(
            session, plane, _unrevealed_figure(settings, plane, fitted, step), actions
        )
        return {
            "plane-0": question,
            "errors": markup(session, room_for(results), for_browser(session)),
            **_sliders(settings, plane),
        }
    errors = markup(session, results, for_browser(session))
    figures: list[Figure] = []
    if plane.is_line:
        picture = {
            "plane-0": _plane_data(session, plane, line_figure(plane, line, settings), actions)
        }
    elif settings.view == "surfaces" and fitted:
        picture = _surfaces(session, plane, fitted)
    else:
        figures = _flat_figures(session, plane, fitted, beside.classifiers)
        picture = {
            f"plane-{j}": _plane_data(session, plane, figure, None if j else actions)
            for j, figure in enumerate(figures)
        }
    return picture | {"errors": errors} | _panel(session, plane, fitted, figures)


def _unrevealed_figure(
    settings: BoundarySettings, plane: Plane, fitted: list[FittedModel], step: int
) -> Figure:
    """Draw the figure without its answer: the points, and from step 1 the ellipses or curves."""
    settings = replace(settings, shading="none", mistakes=False, probe=None, ellipses=step > 0)
    if plane.is_line:
        line = Line(fitted[0]) if fitted and step > 0 else None
        return line_figure(plane, line, settings, decided=False)
    grid = Grid(settings.window or plane.window)
    return plane_figure(plane, fitted, fitted, settings, grid, lines=False)


def _surfaces(session: Session, plane: Plane, fitted: list[FittedModel]) -> Parts:
    settings = session.lesson.boundaries
    model = settings.one_of(fitted)
    figure = surfaces(model, settings.window or plane.window)
    alt = _("The surfaces p(y)·p(x|y). The boundary is where they cross.")
    if model.losses:
        alt = _("The surfaces p(y)·p(x|y). Where they cross is the boundary without the losses.")
    return {"surfaces": drawing(figure, alt, interactive=True)}


def _flat_figures(
    session: Session, plane: Plane, fitted: list[FittedModel], beside: list[PlaneClassifier]
) -> list[Figure]:
    """Draw the models on one plane or, side by side, on a plane each."""
    settings = session.lesson.boundaries
    grid = Grid(settings.window or plane.window)
    apart = settings.view == "apart" and fitted
    panels = [[model] for model in fitted] if apart else [fitted]
    return [plane_figure(plane, [*shown, *beside], fitted, settings, grid) for shown in panels]


def _alt_text(plane: Plane) -> str:
    if plane.is_line:
        return _(
            "Each class's curve along {across}. Arrow keys move a cursor, and Enter probes there.",
            across=axis_names(plane)[0],
        )
    across, up = axis_names(plane)
    return _(
        "Points by {across} and {up}, with each model's boundary. Arrow keys move a cursor, and "
        "Enter uses the tool there.",
        across=across,
        up=up,
    )


def _plane_data(
    session: Session, plane: Plane, figure: Figure, in_legend: Actions | None
) -> dict[str, object]:
    """Return the data for plane.js: the figure, with its tool, legend and drag handles."""
    apart = session.lesson.boundaries.view == "apart"
    tool = session.lesson.boundaries.tool if plane.scene else "probe"
    return {
        **drawing(figure, _alt_text(plane)),
        "tool": tool,
        "legend": str(legend(in_legend, below=apart or plane.is_line)) if in_legend else "",
        "probe": session.lesson.boundaries.probe,
        "handles": _handles(plane.scene) if plane.scene and tool == "probe" else [],
        "points": plane.x.tolist() if tool in ("move", "erase") else [],
        "zooms": {"in": _("Zoom in"), "out": _("Zoom out"), "home": _("Reset the view")},
    }


def _handles(scene: Scene) -> list[dict[str, object]]:
    """List each class's two drag handles: its mean, and the tip of its ellipse."""
    return [
        {"verb": verb, "target": k, "at": at, "label": label, "colour": palette.colour(k)}
        for k, cloud in enumerate(scene.clouds)
        for verb, at, label in [
            ("mean", cloud.mean, _("Move class {label}", label=k)),
            ("tip", cloud.tip, _("Stretch and turn class {label}", label=k)),
        ]
    ]


def _panel(
    session: Session, plane: Plane, fitted: list[FittedModel], figures: list[Figure]
) -> Parts:
    """Return the data of the side panel's text and sliders."""
    panel = session.lesson.boundaries.panel_on(plane)
    notes = points.notes(plane, session.lesson.options)
    notes += [note for model in fitted for note in model.model.notes]
    text = [
        bool(fitted) and _panel_text(session, plane, fitted, figures),
        _names_qda(panel, plane, fitted) and p(".aside")[comparison.about_qda()],
        remarks.notes(dict.fromkeys(notes)),
    ]
    return {f"{panel}-panel": markup(session, text), **_sliders(session.lesson.boundaries, plane)}


def _names_qda(panel: Panel, plane: Plane, fitted: list[FittedModel]) -> bool:
    """Return whether a section is one in which a user may first meet the name QDA."""
    is_drawn = any(model.key == "qda" for model in fitted)
    if plane.typed:
        return is_drawn and panel in ("probe", "losses")
    return panel == "models" or (is_drawn and panel == "why")


def _sliders(settings: BoundarySettings, plane: Plane) -> Parts:
    """Return the data of the panel's sliders, which stay visible while an answer is hidden."""
    scene, panel = plane.scene, settings.panel_on(plane)
    if scene and panel == "why":
        return {"why-sliders": sliders.listed(sliders.for_all_classes(scene))}
    if scene and panel == "classes":
        return {"classes-sliders": sliders.listed(sliders.for_class(scene, settings.class_shown))}
    return {}


def _panel_text(
    session: Session, plane: Plane, fitted: list[FittedModel], figures: list[Figure]
) -> Node:
    settings = session.lesson.boundaries
    match settings.panel_on(plane):
        case "why" if not plane.is_line:
            return [
                p(".why")[explanation(session, plane, fitted)],
                p(".aside")[_legend_text(session, figures)],
            ]
        case "classes" if plane.typed and figures and settings.ellipses:
            key = _("Thick lines are boundaries. Ellipses lie two standard deviations out.")
            return p(".aside")[key]
        case "models" if not plane.typed:
            return comparison.chooser(_fits(session, plane, FAMILY), settings.models)
        case "losses" if settings.probe and fitted[0].losses:
            return comparison.risks(fitted, settings.probe, settings.typed_probe)
        case "losses" if fitted[0].losses:
            return p[_("Click on the picture to see each action's expected loss there.")]
        case "probe" if settings.probe:
            return _probe(session, fitted, settings.probe, bells=bool(figures))
        case "probe":
            hint = _("Type a point, or click on the picture, to see the working there.")
            if plane.scene:
                hint = _(
                    "Click on the picture to place a probe: a point that each model classifies."
                )
            return [p[hint], not session.lesson.presenting and by_hand(fitted, settings)]
    return None


def _probe(session: Session, fitted: list[FittedModel], at: Point, bells: bool) -> Node:
    """Work the probe. A projector has room for the answer or the density's steps, not for both."""
    settings = session.lesson.boundaries
    answer = [
        comparison.probe(fitted, at, bells, settings.typed_probe),
        baselines(session, fitted[0].plane, fitted).words,
    ]
    if not session.lesson.presenting:
        return [answer, by_hand(fitted, settings)]
    tick = act(".tick", "density", pressed=settings.presents_density)
    choice = p[tick[_("The Gaussian density, step by step")]]
    if settings.presents_density:
        return [choice, by_hand([settings.one_of(fitted)], settings, is_presented=True)]
    return [choice, answer]


def explanation(session: Session, plane: Plane, fitted: list[FittedModel]) -> str:
    """Explain the boundaries, with the preset's sentence if it applies to the models shown."""
    settings = session.lesson.boundaries
    drawn = [settings.one_of(fitted)] if settings.view == "surfaces" else fitted
    key = plane.scene and preset_of(plane.scene)
    # A preset's sentence is about the boundary without losses.
    keys = [model.key for model in drawn]
    if settings.logistic and settings.view != "surfaces":
        keys.append("logistic")
    if key and not drawn[0].losses and PRESETS[key].is_about(keys):
        return _(PRESETS[key].notice)
    measuring = _fits(session, plane, comparison.MEASURING)
    return comparison.why(drawn, measuring, is_alone=len(keys) == 1)


def _fits(session: Session, plane: Plane, keys: Iterable[str]) -> dict[str, FittedModel]:
    return {key: points.fit(session, plane, key) for key in keys}


def _legend_text(session: Session, figures: list[Figure]) -> str:
    """Explain the ellipses and the shading, if the figures have them."""
    sentences = []
    if figures and session.lesson.boundaries.ellipses:
        sentences.append(_("Thick lines are boundaries; thin ellipses are each model's Gaussians."))
    if any(map(shows_disagreement, figures)):
        sentences.append(_("They disagree in the shaded area."))
    return " ".join(sentences)
