from dataclasses import replace

import plotly.graph_objects as go
import pytest

from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.models.classifiers.family import FAMILY
from explorer.models.plane.scene import Cloud, Scene
from tests.lessons import uploaded

PAGE = "boundaries.page"
EVERYTHING = BoundarySettings(models=tuple(FAMILY), truth=True, mistakes=True, probe=(1, 1))


def erased(k):
    return tuple((k, i) for i in range(150))


@pytest.mark.parametrize("view", ["overlay", "apart", "surfaces"])
@pytest.mark.parametrize("shading", ["disagreement", "posterior"])
def test_every_figure_is_valid_plotly(shown, view, shading):
    lab = replace(EVERYTHING, view=view, shading=shading)
    page = shown(
        PAGE, replace(Lesson.opening(), boundaries=replace(lab, scene=Scene().with_classes(3)))
    )
    figures = page.figures
    for shape in (shape for figure in figures for shape in figure["layout"].get("shapes", ())):
        shape.pop("outline", None)  # which figure.js turns into a path
    assert len([go.Figure(figure) for figure in figures]) == (4 if view == "apart" else 1)


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (
            Scene((Cloud((-1, 0), correlation=0.99), Cloud((1, 0), correlation=-0.99))),
            "nearly on a line",
        ),
        (Scene((Cloud((0, 0)), Cloud((0, 0)))), "means coincide"),
        (Scene(size=10).with_share(0, 0.98), "zero variance"),
        (Scene(erased=erased(1)), "points of two classes"),
        (Scene(erased=erased(0) + erased(1)), "points of two classes"),
        (replace(Scene().with_classes(3), erased=erased(0)), "Class 0 has no points"),
    ],
)
@pytest.mark.parametrize("panel", ["Overview", "Probe", "Models"])
def test_an_awkward_scene_gets_a_picture_and_a_note(shown, scene, words, panel):
    lesson = replace(Lesson.opening(), boundaries=replace(EVERYTHING, scene=scene))
    page = shown(PAGE, lesson).choose("Section", panel)
    assert page.figures
    assert words in page.text


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("a,b,y\n1.5,3,p\n2.5,5,p\n3.5,7,q\n5.5,11,q\n", "follow exactly from the others"),
        ("a,b,y\n1.5,0.1,p\n2.5,0.1,p\n3.5,0.1,q\n5.5,0.1,q\n", "“b” is the same in every row"),
        ("a,b,y\n1.5,3,p\n2.5,5,p\n3.5,1,p\n5.5,9,p\n", "only one class"),
        ("a,b,y\n1.5,u,p\n2.5,u,p\n3.5,v,q\n5.5,v,q\n", "This model sees only “a”"),
        ("a,b,y\n1.5,1,p\n2.5,0,p\n3.5,1,q\n5.5,0,q\n", "this table has 1"),
        ("a,b,y\n1.5,,p\n2.5,,p\n,1.5,q\n,2.5,q\n", "No row has both"),
    ],
)
def test_an_awkward_table_is_explained(shown, content, words):
    lesson = uploaded("mine.csv", content.encode())
    assert words in shown(PAGE, replace(lesson, boundaries=replace(EVERYTHING, own_data=True))).text
