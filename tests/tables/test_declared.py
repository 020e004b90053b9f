"""What a file declares follows its columns through a DataFrame, until they change."""

from fractions import Fraction

import pytest

from explorer import AODE, TAN, NaiveBayes, read_table
from explorer.lesson import Lesson
from explorer.lesson.opening import read_dataset
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.core.options import Options
from explorer.storage import lessons
from explorer.tables.declared import declared_column
from explorer.tables.files.records import FileFormat
from explorer.tables.table import Table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

FILE = b"cD#walk,D#legs,C#temp\nyes,2,20\nno,4,21\nyes,2,20\n"
DECLARED = {"walk": "class", "legs": "category", "temp": "number"}


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda frame: frame, DECLARED),
        (lambda frame: frame.iloc[1:, ::-1], DECLARED),
        (lambda frame: frame.drop(columns="walk"), {"legs": "category", "temp": "number"}),
        (lambda frame: frame[["walk"]].rename(columns={"walk": 0}), {"0": None}),
        (lambda frame: frame.assign(legs=frame["legs"] / 3), DECLARED | {"legs": None}),
        (lambda frame: frame.assign(temp=["hot", "cold", "hot"]), DECLARED | {"temp": None}),
        (lambda frame: frame[["walk", "walk"]], {"walk": "class", "walk (2)": None}),
    ],
)
def test_declared_kinds_last_as_long_as_their_columns(change, expected):
    table = Table.of(change(read_table(FILE)))
    assert {name: column.declared for name, column in table.columns.items()} == expected


def arff(rows, values="a,b"):
    return f"@relation r\n@attribute x {{{values}}}\n@attribute y {{p,q}}\n@data\n{rows}".encode()


def opened(content):
    return Lesson().with_own(read_dataset("file", content, FileFormat()))


def chance_of_p(model):
    return model.explain({"x": "a"}).posterior["p"]


WEIGHTED = [
    arff("a,p\na,p\na,q,{9}\nb,q"),
    b"x\ty\tw\nd\td\tc\n\tclass\tweight\na\tp\t1\na\tp\t1\na\tq\t9\nb\tq\t1\n",
]
UNUSED = [
    arff("a,p\na,p\nb,q", "a,b,c"),
    arff("a,p\na,p\nb,q\nc,?", "a,b,c"),
    arff("a,p\na,p\nb,q\nc,q,{0}", "a,b,c"),
    b"x\ty\na b c\td\n\tclass\na\tp\na\tp\nb\tq\n",
]
WITH_C = Fraction(24, 29)  # 2/3 × 3/5 against 1/3 × 1/4
WITHOUT_C = Fraction(9, 11)  # 2/3 × 3/4 against 1/3 × 1/3


@pytest.mark.parametrize("content", WEIGHTED)
def test_a_declared_weight_counts_unless_overridden(content):
    table = read_table(content)
    assert chance_of_p(NaiveBayes.fit(table)) == Fraction(2, 11)
    assert chance_of_p(fitted(opened(content).data, Options())) == Fraction(2, 11)
    assert chance_of_p(NaiveBayes.fit(table, kinds={table.columns[2]: "ignore"})) == Fraction(2, 3)
    assert chance_of_p(NaiveBayes.fit(table.assign(n=[3, 3, 1, 1]), weight="n")) == Fraction(6, 7)


@pytest.mark.parametrize("model", [NaiveBayes, TAN, AODE])
@pytest.mark.parametrize("content", UNUSED)
def test_a_declared_value_counts_in_smoothing(content, model):
    counted = model.fit(read_table(content), alpha=1)
    assert counted.counted["x"].values == ("a", "b", "c")
    if model is not AODE:  # which smooths the class together with a feature
        assert chance_of_p(counted) == WITH_C


@pytest.mark.parametrize("content", UNUSED)
def test_a_declared_value_is_stored_and_can_be_taken_back(content):
    lesson = opened(content)
    linked = lessons.from_link(lessons.to_link(lesson)).lesson
    assert chance_of_p(fitted(linked.data, linked.options)) == WITH_C
    assert chance_of_p(fitted(lesson.data, Options(alpha=1))) == WITHOUT_C


@pytest.mark.parametrize(("count", "is_noted"), [(200, False), (201, True)])
def test_more_declared_values_than_a_lesson_holds_are_noted(count, is_noted):
    lesson = opened(arff("a,p\nb,q", "a,b," + ",".join(f"v{n}" for n in range(count))))
    assert len(lessons.from_state(lessons.to_state(lesson)).lesson.options.declared) == 200
    assert any("At most 200" in n for n in fitted(lesson.data, lesson.options).notes) == is_noted


def test_a_unit_follows_its_column():
    table = read_table(b"mass,y\n1.5 kg,p\n2.5 kg,q\n3.5 kg,p\n")
    assert declared_column("mass", table["mass"]).unit == "kg"
