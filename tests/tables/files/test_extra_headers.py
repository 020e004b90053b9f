"""Orange's and survey tools' headers are understood, and rows that resemble them are kept."""

import pytest

from explorer.errors import InputError
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat

ROWS = "Ann,1,20,light rain,yes\nBo,2,21,sun,no\nCy,1,20,sun,yes\n"
NAMES = "name,legs,temp,sky,walk\n"
QUESTIONS = 'Name,"How many legs,\nin all?",How warm?,What sky?,Did you go?\n'
CODES = ",".join(f'"{{""ImportId"":""QID{n}""}}"' for n in range(5)) + "\n"


def reading(text, **asked):
    return read(text.encode(), FileFormat(**asked))


def put_back(found):
    return [list(finding.arguments["keep_lines"]) for finding in found.report]


@pytest.mark.parametrize("separator", ["\t", ","])
@pytest.mark.parametrize(
    ("header", "declared", "skipped"),
    [
        (
            NAMES + "string,d,c,sun light\\ rain,d\nmeta,class,,,\n",
            ["ignore", "class", "number", "category", "category"],
            [2, 3],
        ),
        (
            NAMES + "s,discrete,continuous,,d\n,i,unit=C,c\n",
            ["ignore", "ignore", "number", "class", "category"],
            [2, 3],
        ),
        (NAMES + "s,d,c,d,d\n\n", ["ignore", "category", "number", "category", "category"], [2]),
        (NAMES + ",,,,\nmeta,,,class,\n", ["ignore", None, None, "class", None], [3]),
        (
            "mS#name,cD#legs,C#temp,sky,c#walk\n",
            ["ignore", "class", "number", None, "ignore"],
            [],
        ),
    ],
)
def test_orange(header, declared, skipped, separator):
    found = reading((header + ROWS).replace(",", separator))
    assert list(found.table.columns) == ["name", "legs", "temp", "sky", "walk"]
    assert [column.declared for column in found.table.columns.values()] == declared
    assert found.table["name"].texts.tolist() == ["Ann", "Bo", "Cy"]
    assert found.lines[0] > max(skipped, default=1)
    assert [finding.topic for finding in found.report] == ([] if skipped else ["flags"])


@pytest.mark.parametrize(
    ("extra", "skipped"), [(QUESTIONS + CODES, [2, 4]), (CODES, [2]), (QUESTIONS, [2])]
)
def test_a_survey(extra, skipped):
    found = reading(NAMES + extra + ROWS)
    assert found.table["name"].texts.tolist() == ["Ann", "Bo", "Cy"]
    assert found.as_written()["name"].texts.tolist() == ["Ann", "Bo", "Cy"]
    assert put_back(found) == [skipped]


def test_options_name_the_columns_of_one_question():
    found = reading("ID,Go?,Pets?,,Age\n,Response,cat,dog,Response\n1,yes,cat,,20\n2,no,,dog,30\n")
    assert list(found.table.columns) == ["ID", "Go?", "Pets? cat", "Pets? dog", "Age"]
    assert len(found.table) == 2


def test_names_spelt_out_again():
    found = reading(
        "StartDate,EndDate,Q1\nStart Date,End Date,Your pet\nMon,Tue,cat\nMon,Mon,dog\n"
    )
    assert put_back(found) == [[2]]


@pytest.mark.parametrize(
    "text",
    [
        "cap,stem,ring\nd,c,s\nc,m,c\nd,c,s\nx,c,d\n",
        "one,two\nd,d\na,b\nb,a\n",
        "time,speed\ns,m per s\nlong,low\nshort,high\n",
        "first,second,same\nWhy so?,How so?,yes\nWho?,When?,no\n",
        "week 1,week 2\nResponse,Response\nNone,Response\n",
        "C#skill,job\nhigh,yes\nlow,no\n",
    ],
)
def test_lookalikes_are_left_alone(text):
    table = reading(text, header=True).table
    assert len(table) == text.count("\n") - 1
    assert ",".join(table.columns) == text.partition("\n")[0]
    assert not any(column.declared for column in table.columns.values())


@pytest.mark.parametrize("header", ["C#4,D#4,y", "c#dev,age,y", "C#major,D#minor,c#1", "C#a,c#b,y"])
def test_a_sharp_sign_alone_makes_no_flag(header):
    found = reading(header + "\n1,2,p\n3,4,q\n1,4,p\n")
    assert ",".join(found.table.columns) == header
    assert "flags" not in [finding.topic for finding in found.report]


@pytest.mark.parametrize("gap", ["~", ".", "NA", "nan"])
def test_the_gaps_of_orange_are_missing_only_in_its_files(gap):
    rows = f"sun,1,p\n{gap},{gap},q\nfog,2,p\n"
    table = reading("sky,n,y\nd,c,d\n" + rows).table
    assert table.rows()[1] == ["", "", "q"]
    assert reading("sky,n,y\n" + rows).table.rows()[1] == [gap, gap, "q"]


def test_only_a_row_of_orange_may_leave_off_its_last_empty_cells():
    rows = (ROWS + "Di,2,22\n" + ROWS * 20 + "Ed,1,19,sun\n").replace(",", "\t")
    header = (NAMES + "s,d,c,d,d\nmeta,,,,class\n").replace(",", "\t")
    table = reading(header + rows).table.frame()
    assert table.iloc[3].tolist() == ["Di", "2", "22", "", ""]
    assert table.iloc[-1].tolist() == ["Ed", "1", "19", "sun", ""]
    with pytest.raises(InputError, match="Line 5 has too few cells"):
        reading(NAMES.replace(",", "\t") + rows)
