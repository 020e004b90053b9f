"""Beside the plane: why the models differ, the classes' sliders, the four models, or the probe."""

from functools import partial

from htpy import Node, p

from explorer.figures import comparison, remarks
from explorer.figures.actions import Action
from explorer.locales import _
from explorer.models.family import FAMILY
from explorer.models.plane import Fitted, Plane
from explorer.models.presets import PRESETS, preset_of
from explorer.ui.boundaries import gestures, points, sliders
from explorer.ui.components import html
from explorer.ui.session import Session


def show(session: Session, panel: str, plane: Plane, fitted: list[Fitted]) -> None:
    notes = points.notes(plane) + [note for model in fitted for note in model.model.notes]
    text = [_words(session, panel, plane, fitted), remarks.notes(dict.fromkeys(notes))]
    html(session, f"{panel}-panel", text, partial(_act, session))
    if panel == "why" and plane.scene:
        gestures.slidable(session, "scene-sliders", sliders.for_all_classes(plane.scene))
    elif panel == "classes" and plane.scene:
        k = session.bench.class_in(plane.scene)
        gestures.slidable(session, "class-sliders", sliders.for_class(plane.scene, k))


def _words(session: Session, panel: str, plane: Plane, fitted: list[Fitted]) -> Node:
    lab = session.lesson.lab
    if not fitted or panel == "classes":
        return None
    if panel == "models":
        family = {key: points.fit(session, plane, key) for key in FAMILY}
        return comparison.chooser(family, lab.models)
    if panel == "why":
        return _why(session, plane, fitted)
    if lab.probe:
        return comparison.probe(fitted, lab.probe)
    return p[_("Click anywhere on the plane to see each model's working for that point.")]


def _why(session: Session, plane: Plane, fitted: list[Fitted]) -> Node:
    if plane.scene and (key := preset_of(plane.scene)):
        sentence = _(PRESETS[key].notice)
    else:
        sentence = comparison.why(*(points.fit(session, plane, k) for k in ("nb", "gda", "qda")))
    lab, keys = session.lesson.lab, []
    if lab.ellipses:
        keys.append(_("Thick lines are boundaries; thin ellipses are what each model believes."))
    if lab.shading == "disagreement" and len(fitted) > 1:
        keys.append(_("They disagree in the shaded area."))
    return [p(".why")[sentence], p(".aside")[" ".join(keys)]]


def _act(session: Session, action: Action) -> None:
    match action:
        case ["model", str(key)]:
            chosen = set(session.lesson.lab.models) ^ {key} or {key}  # one always stays
            session.change("lab", models=tuple(k for k in FAMILY if k in chosen))
        case ["unprobe"]:
            session.change("lab", probe=None)
            session.bench.panel = "why"
