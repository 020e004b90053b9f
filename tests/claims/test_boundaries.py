import re
from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from scipy.stats import t, ttest_rel

from explorer.lesson.boundaries import BoundarySettings
from explorer.models.classifiers.family import FAMILY
from explorer.models.given.losses import TypedLosses
from explorer.models.plane import learning
from explorer.models.plane.learning import Curves, learning_curves
from explorer.models.plane.plane import Plane
from explorer.models.plane.presets import PRESETS
from explorer.models.plane.scene import Cloud, Scene
from explorer.storage import lessons
from explorer.ui.boundaries.figures.learning import who_wins
from tests.claims.pages import claims, opening, said, table

PAGE = "boundaries.page"
WHY = {
    "tilted": "calls for tilted ellipses",
    "unequal": "times the standard deviation",
    "harmless": "hardly changes an answer",
    "alike": "ellipses are much alike",
    "qda": "tilt differently",
    "tied": "Every point is a tie",
    "one mean": "The classes have the same mean",
    "ties": "A tie counts as an error",
}


def cloud(label, x=0, y=0, spread=1, shear=0):
    """Make a 5 × 5 grid, whose features are uncorrelated until it is sheared."""
    steps = product([-2, -1, 0, 1, 2], repeat=2)
    return [(x + 0.5 + spread * u, y + 0.5 + spread * (v + shear * u), label) for u, v in steps]


def on_table(rows, header="a,b,y", **settings):
    lesson = table(header, rows)
    axes = tuple(header.split(",")[:2])
    return replace(lesson, boundaries=BoundarySettings(own_data=True, axes=axes, **settings))


def on_scene(**settings):
    return opening(boundaries=BoundarySettings(**settings))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (cloud("p") + cloud("q", 2.5), {"alike"}),
        (cloud("p", shear=2) + cloud("q", 2.5, shear=2), {"tilted"}),
        (cloud("p", shear=1) + cloud("q", 50, 50, shear=1), {"tilted", "harmless"}),
        (cloud("p") + cloud("q", 1, spread=4.4), {"unequal"}),
        ([*cloud("p"), *cloud("q", 1, spread=4.4), ("", 1.5, "p")], {"unequal"}),
        (cloud("p", shear=1) + cloud("q", 50, shear=-1), {"qda"}),
        ([*cloud("p", shear=1), *cloud("q", 50, shear=-1), ("", 1.5, "p")], {"qda"}),
        (cloud("p") + cloud("q", 50, spread=0), set()),  # the second spread is only a floor
        (cloud("p") + cloud("q"), {"tied", "one mean", "ties"}),
    ],
)
def test_why_the_models_differ(shown, rows, expected):
    assert claims(shown(PAGE, on_table(rows)).text, WHY) == expected


CHOICES = [keys for count in (1, 2, 3, 4) for keys in combinations(FAMILY, count)]
AWKWARD = cloud("p", shear=3) + cloud("q", 1, spread=2, shear=-0.2)


def why(page):
    return re.search('<p class="why">(.*?)</p>', page.components["why-panel"]["html"])[1]


def named(text):
    names = {member.name: key for key, member in FAMILY.items()}
    return {names[name] for name in re.findall("Diagonal GDA|Naive Bayes|GDA|QDA", text)}


@pytest.mark.parametrize("models", CHOICES)
def test_why_names_the_models_that_are_drawn_and_no_other(shown, models):
    awkward = on_table(AWKWARD, models=models)
    cases = [
        awkward,
        replace(awkward, losses=TypedLosses.zero_one(["p", "q"])),
        on_table(cloud("p") + cloud("q"), models=models),
        on_scene(models=models),
        on_scene(models=models, scene=PRESETS["crossed"].scene),
    ]
    for lesson in cases:
        assert named(why(shown(PAGE, lesson))) == set(models)


def test_why_names_the_one_model_whose_surfaces_are_drawn(shown):
    assert named(why(shown(PAGE, on_scene(view="surfaces", surface="gda")))) == {"gda"}


def test_each_shape_is_put_down_to_the_covariance_that_can_follow_it(shown):
    text = why(shown(PAGE, on_table(AWKWARD, models=tuple(FAMILY))))
    assert "ellipses. GDA and QDA can follow that, but Naive Bayes and Diagonal GDA cannot." in text
    assert "boundary. Naive Bayes and QDA can follow that, but GDA and Diagonal GDA cannot." in text
    assert "each. QDA can follow that, but Naive Bayes, GDA and Diagonal GDA cannot." in text


def test_the_share_is_that_of_the_drawn_models(shown):
    from sklearn.discriminant_analysis import (
        LinearDiscriminantAnalysis,
        QuadraticDiscriminantAnalysis,
    )
    from sklearn.naive_bayes import GaussianNB

    rows = (cloud(0, shear=3) + cloud(1, 1, spread=2, shear=-0.2)) * 40
    x, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    peers = GaussianNB(), LinearDiscriminantAnalysis(), QuadraticDiscriminantAnalysis()
    naive, gda, qda = (peer.fit(x, y).predict(x) for peer in peers)
    for models, differs in [
        (("gda", "qda"), gda != qda),
        (("nb", "gda", "qda"), (gda != qda) | (naive != qda)),
    ]:
        assert f"disagree on {differs.mean():.1%}" in why(
            shown(PAGE, on_table(rows, models=models))
        )


def test_an_empty_cell_does_not_hide_the_ratio_of_spreads(shown):
    rows = [*cloud("p"), *cloud("q", 1, spread=4.4), ("", 1.5, "p")]
    assert "4.4 times the standard deviation" in shown(PAGE, on_table(rows)).text


def test_penguins_islands_are_unequally_spread(shown, sample):
    axes = tuple(name for name in sample("penguins") if "bill" in name)
    deviations = sample("penguins").groupby("island")[list(axes)].std()
    ratio = (deviations.max() / deviations.min()).max()
    lesson = opening("penguins", boundaries=BoundarySettings(own_data=True, axes=axes))
    text = shown(PAGE, replace(lesson, data=lesson.data.with_role("island", "class"))).text
    assert f"{ratio:.2g} times the standard deviation" in text
    assert "alike" not in claims(text, WHY)


def test_xor_as_numbers_says_why_every_point_is_an_error(shown):
    lesson = opening("xor", boundaries=BoundarySettings(own_data=True))
    page = shown(PAGE, replace(lesson, data=lesson.data.with_roles(["x1", "x2"], "number")))
    assert claims(page.text, WHY) == {"tied", "one mean", "ties", "qda"}
    assert "shaded area" not in page.text


def test_disagreement_is_counted_on_rows_that_are_not_drawn_too(shown):
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.naive_bayes import GaussianNB

    rows = (cloud(0, shear=2) + cloud(1, 2.5, shear=2)) * 40
    x, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    naive, gda = (m.fit(x, y).predict(x) for m in (GaussianNB(), LinearDiscriminantAnalysis()))
    text = shown(PAGE, on_table(rows)).text
    assert f"disagree on {np.mean(naive != gda):.1%}" in text
    assert "a sample of 1,000 is drawn" in text
    assert "is drawn" not in shown(PAGE, on_table(rows[:1000])).text


MARKS = {
    "ellipses": "thin ellipses",
    "shaded": "in the shaded area",
    "bells": "heights of the bells",
    "line": "Line between",
    "no line": "have the same mean",
}


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, {"ellipses", "shaded"}),
        ({"ellipses": False}, {"shaded"}),
        ({"models": ("nb",)}, {"ellipses"}),
        ({"shading": "none"}, {"ellipses"}),
        ({"view": "surfaces"}, set()),
        ({"panel": "probe", "probe": (1, 1)}, {"bells", "line"}),
        ({"panel": "probe", "probe": (1, 1), "view": "surfaces"}, {"line"}),
    ],
)
def test_only_marks_that_are_drawn_are_explained(shown, settings, expected):
    assert claims(shown(PAGE, on_scene(**settings)).text, MARKS) == expected


def test_equal_means_have_no_line(shown):
    lesson = on_table(cloud("p") + cloud("q"), panel="probe", probe=(1, 1))
    assert claims(shown(PAGE, lesson).text, MARKS) == {"bells", "no line"}


NOTES = {
    "preset": "The features rise together",
    "coincide": "means coincide",
    "line": "nearly on a line",
    "empty": "has no points",
}


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (Scene(seed=5), {"preset"}),
        (Scene(size=50), set()),
        (Scene((Cloud((0, 0)), Cloud((0, 0)))), {"coincide"}),
        (Scene((Cloud((0, 0), correlation=0.99), Cloud((1, 0)))), {"line"}),
        (Scene((Cloud((0, 0), correlation=0.99, bend=2.5), Cloud((1, 0)))), set()),
        (Scene(erased=tuple((0, i) for i in range(150))), {"empty"}),
    ],
)
def test_notes_on_a_scene(shown, scene, expected):
    assert claims(shown(PAGE, on_scene(scene=scene)).text, NOTES) == expected


@pytest.mark.parametrize("seed", range(5))
def test_a_presets_sentence_survives_a_new_sample(seed):
    def errors(key):
        plane = Plane.generated(replace(PRESETS[key].scene, seed=seed))
        return [plane.fit(model).fresh_error for model in FAMILY]

    assert min(errors("bananas")) > 5 * 0.02275  # the true boundary errs Φ(−2) of the time
    assert errors("crossed")[:2] == pytest.approx([0.5, 0.5], abs=0.08)


def test_side_by_side_has_a_legend(shown):
    legends = shown(PAGE, on_scene(view="apart")).sent("legend")
    assert ["y=1" in legend for legend in legends] == [True, False]


def test_3d_axis_titles_have_neither_entities_nor_tags(shown):
    lesson = on_table(cloud("p") + cloud("q", 2), "R&D % $ >1,<b>x,y", view="surfaces")
    scene = shown(PAGE, lesson).figures[0]["layout"]["scene"]
    assert scene["xaxis"]["title"]["text"] == "R&D % $ >1"
    assert scene["yaxis"]["title"]["text"] == "<\u200bb>x"


def curves(wobble=0.001, **means):
    """Make curves whose repeats swing about these means, each model's against the last one's."""
    swing = wobble * np.tile([1, -1], 10)
    errors = {
        key: np.array(mean)[:, None] + (-1) ** j * swing
        for j, (key, mean) in enumerate(means.items())
    }
    return Curves((10, 20, 40), errors)


@pytest.mark.parametrize(
    ("drawn", "clauses"),
    [
        (curves(nb=[0.1] * 3, gda=[0.2] * 3), "Naive Bayes wins at 10–40 points"),
        (curves(0, nb=[0.1] * 3, gda=[0.1002] * 3), "none clearly wins at 10–40 points"),
        (curves(0.1, nb=[0.2] * 3, gda=[0.224] * 3), "none clearly wins at 10–40 points"),
        (
            curves(nb=[0.3, 0.2, 0.1], gda=[0.276, 0.25, 0.1], logistic=[0.01] * 3),
            "GDA wins at 10 points; Naive Bayes wins at 20 points; none clearly wins at 40 points",
        ),
        (
            curves(nb=[0.1] * 3, gda=[0.1] * 3, qda=[0.3] * 3),
            "Naive Bayes and GDA share the lead at 10–40 points",
        ),
    ],
)
def test_each_real_winner_is_named_and_no_other(drawn, clauses):
    assert who_wins(drawn) == f"Of the chosen models, {clauses}."


def test_a_lone_model_wins_nothing():
    assert "Only one model" in who_wins(curves(nb=[0.1] * 3, logistic=[0.2] * 3))


def test_a_win_is_scipys_paired_t_test():
    assert pytest.approx(t.ppf(0.995, learning.REPEATS - 1), abs=1e-3) == learning.CRITICAL_T
    random = np.random.default_rng(0)
    naive = random.uniform(0.2, 0.4, (50, learning.REPEATS))
    gda = naive + random.normal(0.03, 0.05, naive.shape)
    drawn = Curves(tuple(range(50)), {"nb": naive, "gda": gda})
    expected = ttest_rel(gda, naive, axis=1, alternative="greater").pvalue < 0.005
    assert [drawn.beats("nb", "gda", row) for row in range(50)] == expected.tolist()
    assert 0 < expected.sum() < 50


def table_curves(rows, dimensions=2):
    plane = Plane.of(table("a,b,y", rows).data, ("a", "b"))
    return learning_curves(plane, ["nb", "qda"], dimensions)


@pytest.mark.slow
def test_a_tables_curve_is_tested_on_rows_that_it_did_not_learn():
    # The classes are unrelated to the points. With 50 features, QDA learns 40 rows by heart.
    points = np.random.default_rng(0).normal(size=(60, 2))
    drawn = table_curves([(*point, "pq"[i % 2]) for i, point in enumerate(points)], 50)
    assert drawn.sizes == (10, 20, 40)
    assert drawn.mean("qda")[-1] == pytest.approx(0.5, abs=0.12)


def test_a_tables_curve_learns_its_rows_though_samples_lack_a_class_or_any_spread():
    rows = [(i % 5 / 10 + 100 * (i % 2), 0.5, "pq"[i % 2]) for i in range(59)]
    drawn = table_curves([*rows, (50.5, 7.5, "rare")])
    assert drawn.mean("nb")[-1] <= 1 / 20  # only the rare row can be missed


def opened(page):
    return page.choose("Section", "Learning curves")


@pytest.mark.parametrize(("count", "too_few"), [(29, True), (30, False)])
def test_a_short_table_is_told_so(shown, count, too_few):
    page = opened(shown(PAGE, on_table((cloud("p") + cloud("q", 2))[:count])))
    assert ("needs 30 rows" in page.text) == too_few
    assert ("on 10 other rows" in said(page)) != too_few


def test_a_link_redraws_a_tables_curves_until_a_cell_differs(shown, monkeypatch):
    monkeypatch.setattr(
        "explorer.ui.boundaries.learning.run_short_job", lambda f, *given: f(*given)
    )
    rows = cloud("p")[:15] + cloud("q", 2)[:15]
    page = opened(shown(PAGE, on_table(rows)))
    next(b for b in page.app.button if "learning curves" in b.label).click()
    drawn = page.run().components["curves"]
    assert "earlier settings" not in said(page)

    lesson = page.session.lesson
    state = lessons.to_state(lesson)
    assert shown(PAGE, lessons.from_state(state).lesson).components["curves"] == drawn
    other = table("a,b,y", [(9.5, 9.5, "p"), *rows[1:]]).data
    assert "curves" not in opened(shown(PAGE, replace(lesson, data=other))).components

    page.session.change(BoundarySettings, table_dimensions=3)
    assert "earlier settings" in said(opened(page))
    page.session.change(BoundarySettings, own_data=False)
    assert "curves" not in opened(page).components


NOISE = {"none": "No noise is added", "38": "in the picture: 38.", "3": "in the picture: 3."}


@pytest.mark.parametrize(
    ("lesson", "asked", "count"),
    [
        (on_scene(), None, 38),
        (on_scene(), 0, 0),
        (on_table(AWKWARD), None, 0),
        (on_table(AWKWARD), 3, 3),
    ],
)
def test_the_curves_add_the_noise_that_they_announce(shown, monkeypatch, lesson, asked, count):
    trained_on = []

    def record(_plane, _models, dimensions, *_rest):
        trained_on.append(dimensions)
        return curves(nb=[0.1] * 3, gda=[0.2] * 3)

    monkeypatch.setattr("explorer.ui.boundaries.learning.learning_curves", record)
    page = opened(shown(PAGE, lesson))
    if asked is not None:
        page.app.slider[0].set_value(asked)
    assert claims(said(page.run()), NOISE) == {str(count or "none")}
    next(b for b in page.app.button if "learning curves" in b.label).click()
    page.run()
    assert trained_on == [2 + count]


@pytest.mark.parametrize(
    ("lab", "panel", "noise"),
    [
        ({"own_data": True}, "why", 0),
        ({"own_data": True, "curves_for": 1}, "learning", 38),
        ({"dimensions": 12, "curves_for": 1}, "learning", 10),
        ({"pair": ["0", "1"], "panel": "models"}, "equation", 38),
        ({"pair": ["0", "1"], "panel": "probe", "probe": [0, 0]}, "probe", 38),
    ],
)
def test_a_released_link_opens_on_the_section_that_it_showed(lab, panel, noise):
    settings = lessons.from_state({"version": 2, "lab": lab}).lesson.boundaries
    assert (settings.panel, settings.noise_features) == (panel, noise)


@pytest.mark.parametrize(
    ("settings", "is_explained"),
    [({}, False), ({"models": ("nb", "qda")}, True), ({"panel": "models"}, True)],
)
def test_qda_is_explained_where_it_is_named(shown, settings, is_explained):
    text = shown(PAGE, on_scene(**settings)).text
    assert ("QDA" in text) == ("quadratic discriminant analysis" in text) == is_explained


@pytest.mark.parametrize(
    "lesson",
    [on_scene(), on_scene(given=True), on_table(AWKWARD, "x1,x2,y"), on_table(AWKWARD, "x¹,x²,y")],
)
def test_the_axes_the_working_and_the_equation_write_an_index_below(shown, lesson):
    page = shown(PAGE, lesson.changed(BoundarySettings, {"probe": (1, 1), "surface": "nb"}))
    layout = page.figures[0]["layout"]
    assert [layout[axis]["title"]["text"] for axis in ("xaxis", "yaxis")] == ["x₁", "x₂"]
    for section, written in [("Probe", "x₂"), ("Equation", "x₁²")]:
        text = page.choose("Section", section).text
        assert written in text
        assert not re.search("x[12¹²]", text)


def test_a_column_of_true_squares_keeps_its_name(shown):
    lesson = on_table(AWKWARD, "x,x²,y", panel="equation", surface="nb")
    assert "[x²]²" in shown(PAGE, lesson).text
