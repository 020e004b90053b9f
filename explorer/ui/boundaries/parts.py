"""All that a slider or a gesture changes, as data for the page's components."""

from dataclasses import replace

from htpy import Node, p

from explorer.errors import InputError
from explorer.figures import palette, remarks
from explorer.figures.charts import Figure
from explorer.figures.models import error_table
from explorer.figures.plane import axis_names, legend, plane_figure, shows_disagreement
from explorer.locales import _
from explorer.models.classifiers.family import FAMILY
from explorer.models.plane.plane import BayesOptimal, FittedModel, Plane, PlaneClassifier
from explorer.models.plane.presets import PRESETS, preset_of
from explorer.models.plane.regions import Grid
from explorer.models.plane.scene import Scene
from explorer.ui.boundaries import points, sliders
from explorer.ui.boundaries.figures import comparison
from explorer.ui.boundaries.figures.surfaces import surfaces
from explorer.ui.controls.plot import drawing
from explorer.ui.runtime.components import markup
from explorer.ui.runtime.wire import Parts
from explorer.ui.session import Session
from explorer.ui.shell.keeping import for_browser
from explorer.ui.shell.presenting import revealed


def parts_of(session: Session, plane: Plane) -> Parts:
    settings = session.lesson.boundaries
    truth: list[PlaneClassifier] = []
    if settings.truth and plane.scene:
        truth.append(BayesOptimal("truth", plane))
    trouble = None
    try:
        fitted = [points.fit(session, plane, key) for key in settings.models]
    except InputError as error:
        fitted = []
        trouble = remarks.notice(_(error.message))
    if (step := revealed(session, 2)) is not None:  # the points, then the ellipses
        settings = replace(settings, shading="none", mistakes=False, probe=None, ellipses=step > 0)
        grid = Grid(settings.window or plane.window)
        figure = plane_figure(plane, fitted, fitted, settings, grid, lines=False)
        hidden = markup(session, None, for_browser(session))
        return {"plane-0": _touchable(session, plane, figure), "errors": hidden}
    errors = markup(session, trouble or error_table([*fitted, *truth]), for_browser(session))
    figures: list[Figure] = []
    if settings.view == "surfaces" and fitted:
        picture = _surfaces(session, plane, fitted)
    else:
        figures = _flat_figures(session, plane, fitted, truth)
        picture = {
            f"plane-{j}": _touchable(session, plane, figure, with_legend=j == 0)
            for j, figure in enumerate(figures)
        }
    return picture | {"errors": errors} | _panel(session, plane, fitted, figures)


def _surfaces(session: Session, plane: Plane, fitted: list[FittedModel]) -> Parts:
    settings = session.lesson.boundaries
    model = fitted[settings.models.index(settings.surface_shown)]
    figure = surfaces(model, settings.window or plane.window)
    alt = _("The surfaces p(y)·p(x|y). The boundary is where they cross.")
    return {"surfaces": drawing(figure, alt, interactive=True)}


def _flat_figures(
    session: Session, plane: Plane, fitted: list[FittedModel], truth: list[PlaneClassifier]
) -> list[Figure]:
    """Draw the models on one plane or, side by side, on a plane each."""
    settings = session.lesson.boundaries
    grid = Grid(settings.window or plane.window)
    apart = settings.view == "apart" and fitted
    panels = [[model] for model in fitted] if apart else [fitted]
    return [plane_figure(plane, [*shown, *truth], fitted, settings, grid) for shown in panels]


def _touchable(
    session: Session, plane: Plane, figure: Figure, with_legend: bool = True
) -> dict[str, object]:
    across, up = axis_names(plane)
    alt = _(
        "Points by {across} and {up}, with each model's boundary. Arrow keys move a cursor, and "
        "Enter uses the tool there.",
        across=across,
        up=up,
    )
    apart = session.lesson.boundaries.view == "apart"
    tool = session.lesson.boundaries.tool if plane.scene else "probe"
    return {
        **drawing(figure, alt),
        "tool": tool,
        "legend": str(legend(plane, below=apart)) if with_legend else "",
        "probe": session.lesson.boundaries.probe,
        "handles": _handles(plane.scene) if plane.scene and tool == "probe" else [],
        "points": plane.x.tolist() if tool in ("move", "erase") else [],
        "zooms": {"in": _("Zoom in"), "out": _("Zoom out"), "home": _("Reset the view")},
    }


def _handles(scene: Scene) -> list[dict[str, object]]:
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
    panel = session.lesson.boundaries.panel_shown
    scene = plane.scene
    notes = points.notes(plane) + [note for model in fitted for note in model.model.notes]
    text = [
        bool(fitted) and _words(session, plane, fitted, figures),
        remarks.notes(dict.fromkeys(notes)),
    ]
    parts = {f"{panel}-panel": markup(session, text)}
    if scene and panel == "why":
        parts["why-sliders"] = sliders.listed(sliders.for_all_classes(scene))
    if scene and panel == "classes":
        chosen = session.lesson.boundaries.class_shown
        parts["classes-sliders"] = sliders.listed(sliders.for_class(scene, chosen))
    return parts


def _words(
    session: Session, plane: Plane, fitted: list[FittedModel], figures: list[Figure]
) -> Node:
    settings = session.lesson.boundaries
    match settings.panel_shown:
        case "why":
            return [p(".why")[_why(session, plane)], p(".aside")[_key(session, figures)]]
        case "models":
            family = {key: points.fit(session, plane, key) for key in FAMILY}
            return comparison.chooser(family, settings.models)
        case "probe" if settings.probe:
            return comparison.probe(fitted, settings.probe, bells=bool(figures))
        case "probe":
            return p[_("Click anywhere on the plane to see each model's working for that point.")]
    return None


def _why(session: Session, plane: Plane) -> str:
    if plane.scene and (key := preset_of(plane.scene)):
        return _(PRESETS[key].notice)
    naive, gda, qda = (points.fit(session, plane, key) for key in ("nb", "gda", "qda"))
    return comparison.why(naive, gda, qda)


def _key(session: Session, figures: list[Figure]) -> str:
    """Explain only the marks that the flat figures really have."""
    sentences = []
    if figures and session.lesson.boundaries.ellipses:
        sentences.append(
            _("Thick lines are boundaries; thin ellipses are what each model believes.")
        )
    if any(map(shows_disagreement, figures)):
        sentences.append(_("They disagree in the shaded area."))
    return " ".join(sentences)
