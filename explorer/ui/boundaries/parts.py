"""All that a slider or a gesture changes, as data for the page's components."""

from dataclasses import replace

from htpy import Node, p

from explorer.errors import InputError
from explorer.figures import palette, remarks
from explorer.figures.charts import Figure
from explorer.figures.models import error_table
from explorer.figures.plane import axis_names, legend, plane_figure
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
    settings, trouble = session.lesson.boundaries, None
    truth: list[PlaneClassifier] = (
        [BayesOptimal("truth", plane)] if settings.truth and plane.scene else []
    )
    try:
        fitted = [points.fit(session, plane, key) for key in settings.models]
    except InputError as error:
        fitted, trouble = [], remarks.notice(_(error.message))
    if (step := revealed(session, 2)) is not None:  # the points, then the ellipses
        settings = replace(settings, shading="none", mistakes=False, probe=None, ellipses=step > 0)
        grid = Grid(settings.window or plane.window)
        figure = plane_figure(plane, fitted, fitted, settings, grid, lines=False)
        hidden = markup(session, None, for_browser(session))
        return {"plane-0": _touchable(session, plane, figure), "errors": hidden}
    errors = markup(session, trouble or error_table([*fitted, *truth]), for_browser(session))
    picture = _picture(session, plane, fitted, truth)
    return picture | {"errors": errors} | _panel(session, plane, fitted)


def _picture(
    session: Session, plane: Plane, fitted: list[FittedModel], truth: list[PlaneClassifier]
) -> Parts:
    settings = session.lesson.boundaries
    window = settings.window or plane.window
    if settings.view == "surfaces" and fitted:
        model = fitted[settings.models.index(settings.surface_shown)]
        alt = _("The surfaces p(y)·p(x|y). The boundary is where they cross.")
        return {"surfaces": drawing(surfaces(model, window), alt, interactive=True)}
    grid, apart = Grid(window), settings.view == "apart" and fitted
    panels = [[model] for model in fitted] if apart else [fitted]
    figures = [plane_figure(plane, [*shown, *truth], fitted, settings, grid) for shown in panels]
    return {f"plane-{j}": _touchable(session, plane, figure) for j, figure in enumerate(figures)}


def _touchable(session: Session, plane: Plane, figure: Figure) -> dict[str, object]:
    across, up = axis_names(plane)
    alt = _(
        "Points by {across} and {up}, with each model's boundary. Arrow keys move a cursor, and "
        "Enter uses the tool there.",
        across=across,
        up=up,
    )
    tool = session.lesson.boundaries.tool if plane.scene else "probe"
    return {
        **drawing(figure, alt),
        "tool": tool,
        "legend": str(legend(plane)) if session.lesson.boundaries.view == "overlay" else "",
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


def _panel(session: Session, plane: Plane, fitted: list[FittedModel]) -> Parts:
    panel, scene = session.lesson.boundaries.panel_shown, plane.scene
    notes = points.notes(plane) + [note for model in fitted for note in model.model.notes]
    text = [
        bool(fitted) and _words(session, panel, plane, fitted),
        remarks.notes(dict.fromkeys(notes)),
    ]
    parts = {f"{panel}-panel": markup(session, text)}
    if scene and panel == "why":
        parts["why-sliders"] = sliders.listed(sliders.for_all_classes(scene))
    if scene and panel == "classes":
        chosen = session.lesson.boundaries.class_shown
        parts["classes-sliders"] = sliders.listed(sliders.for_class(scene, chosen))
    return parts


def _words(session: Session, panel: str, plane: Plane, fitted: list[FittedModel]) -> Node:
    settings = session.lesson.boundaries
    match panel:
        case "why":
            return _why(session, plane)
        case "models":
            family = {key: points.fit(session, plane, key) for key in FAMILY}
            return comparison.chooser(family, settings.models)
        case "probe" if settings.probe:
            return comparison.probe(fitted, settings.probe)
        case "probe":
            return p[_("Click anywhere on the plane to see each model's working for that point.")]
    return None


def _why(session: Session, plane: Plane) -> Node:
    if plane.scene and (key := preset_of(plane.scene)):
        sentence = _(PRESETS[key].notice)
    else:
        sentence = comparison.why(*(points.fit(session, plane, k) for k in ("nb", "gda", "qda")))
    settings, keys = session.lesson.boundaries, []
    if settings.ellipses:
        keys.append(_("Thick lines are boundaries; thin ellipses are what each model believes."))
    if settings.shading == "disagreement" and len(settings.models) > 1:
        keys.append(_("They disagree in the shaded area."))
    return [p(".why")[sentence], p(".aside")[" ".join(keys)]]
