import numpy as np
import pandas as pd
import pytest

from explorer import NaiveBayes
from explorer.lesson.opening import read_dataset
from explorer.models.classifiers.pitfalls import pitfalls
from explorer.tables import samples
from explorer.tables.files.records import FileFormat
from explorer.tables.report import report
from explorer.tables.steps import carried_over
from tests.lessons import doubts, uploaded


def loaded(**columns):
    content = pd.DataFrame(columns).to_csv(index=False).encode()
    return uploaded("mine.csv", content).data


def found(data):
    return doubts(data, [*report(data), *pitfalls(data)])


@pytest.mark.parametrize("key", samples.catalogue())
def test_a_clean_table_raises_no_doubt(key):
    raised = [name for name in found(samples.load(key)) if not name.startswith("ignored ")]
    if key == "breast_cancer":  # its standard errors have long tails
        assert "shape area error" in raised
        raised = [name for name in raised if not name.startswith("shape ")]
    assert not raised


def test_a_stray_word_and_na_are_made_missing():
    data = loaded(a=[1.5, 2.5, "oops", 3.5, 4.5], b=["u", "NA", "u", "v", "v"], y=list("ppqqq"))
    assert "such as ‘oops’" in found(data)["stray a"].text
    data = found(found(data)["stray a"].fixed())["gap b"].fixed()
    assert (data.missing("a"), data.missing("b"), found(data)) == (1, 1, {})


def test_letter_case_goes_either_way():
    data = loaded(a=["Yes", "yes", "yes", "No"], g=["AA", "Aa", "aa", "Aa"], y=list("ppqq"))
    turned = found(found(data)["merged a"].fixed())["apart g"].fixed()
    assert turned.table["a"].categories.values == ("No", "Yes", "yes")
    assert turned.table["g"].categories.values == ("Aa",)
    assert set(found(turned)) == {"apart a", "merged g"}


def test_another_reading_keeps_the_class_and_the_kinds_that_were_chosen():
    rows = ["1.5,p,3,u", "2.5,q,4,v", "3.5,p,5,u", "4.5,q,6,u", "5.5,p,7,v"]
    content = "\n".join([*rows, "Total,,25,"]).encode()
    data = uploaded("mine.csv", content).data
    data = data.with_role("x2", "class").with_role("x1", "bins").with_role("x4", "ignore")
    data, _ = carried_over(data, read_dataset("mine.csv", content, FileFormat(keep_lines=(6,))))
    assert len(data.table) == 6
    assert [data.role(name) for name in ("x1", "x2", "x4")] == ["bins", "class", "ignore"]


def test_what_will_mislead():
    random, y = np.random.default_rng(0), np.array(["p"] * 100 + ["q"] * 98 + ["r"] * 2)
    data = loaded(
        id=range(200),
        leak=np.char.add(y, "!"),
        income=random.lognormal(0, 1.5, 200),
        height=random.normal(170, 8, 200),
        y=y,
    )
    expected = {"identifier id", "telltale leak", "shape income", "rare y"}
    assert set(found(data.with_role("id", "number"))) == expected
    assert set(found(data.with_role("height", "class"))) == {"measurement height", "ignored id"}


def test_bins_are_counted():
    data = loaded(a=np.arange(10) + 0.5, y=list("pppqpqqqpq")).with_role("a", "bins")
    answer = NaiveBayes.fit(data.table, kinds=data.kinds).explain({"a": 1})
    assert answer.terms[1].given == {"a": "(−∞, 2.5)"}
    assert answer.joint == pytest.approx({"p": 5 / 10 * 2 / 5, "q": 0})


def test_initials_are_merged_with_their_words():
    data = loaded(grade=["A", "B", "Absent", "A", "B"], y=["Yes", "Y", "No", "n", "Yes"])
    assert set(found(data)) == {"initials y"}
    assert found(data)["initials y"].fixed().y.tolist() == [1, 1, 0, 0, 1]


def test_a_dash_may_be_a_gap_but_not_beside_a_plus():
    data = loaded(a=["N/A", "-", "east", "east"], y=list("+-+-"))
    assert set(found(data)) == {"gap a"}
    assert found(data)["gap a"].fixed().missing("a") == 2


def test_a_mostly_empty_class_is_questioned():
    data = loaded(a=list("uvw") * 10, notes=["vip"] * 5 + ["late"] * 5 + [""] * 20)
    data = data.with_role("notes", "class")
    assert "notes: it is empty in 20 of 30 rows" in found(data)["unlabelled notes"].text


@pytest.mark.parametrize("others", [["1.5", "2.5"], ["east", "west"]])
def test_a_subtotal_is_found_far_from_the_end(others):
    b = [*range(6), 15, *range(20)]
    data = loaded(a=[*others * 3, "Subtotal", *others * 10], b=b, y=[*"pq" * 13, "p"])
    assert "Line 8 was left out, as a summary" in found(data)["total_rows"].text
