import pytest

from explorer import InputError
from explorer.tables import edits, samples
from explorer.tables.dataset import Dataset


@pytest.fixture
def data():
    return samples.load("lesson")


def rows(data):
    return data.table.frame().to_numpy().tolist()


def test_an_edit_leaves_the_original_and_the_kinds_alone(data):
    edited = edits.write(data, 0, 1, [["2.5"]])
    assert (rows(edited)[0], rows(data)[0]) == (["1", "2.5", "60", "0"], ["1", "1", "60", "0"])
    assert edited.kinds == data.kinds
    assert edited.original is data


def test_rows_keep_their_labels_when_one_goes(data):
    edited = edits.write(edits.delete_row(data, 0), 9, 2, [["99"]])
    assert rows(edited)[-1] == ["10", "3", "99", "1"]


def test_a_paste_grows_the_table(data):
    edited = edits.write(data, 9, 3, edits.clipboard_block("0\t1,5\r\n1\t2,25\r\n"))
    assert rows(edited)[-2:] == [["10", "3", "80", "0", "1.5"], ["", "", "", "1", "2.25"]]
    assert edited.kinds["x3"] == "number"


def test_typed_codes_are_categories_not_row_numbers():
    data = Dataset.blank()
    for row in range(4):
        data = edits.write(data, row, 0, [[str(row + 1)]])
    assert data.kinds["x1"] == "category"


def test_a_renamed_class_column_stays_the_class(data):
    assert edits.rename_column(data, "类别", "y").target == "y"


@pytest.mark.parametrize(
    "edit",
    [
        lambda d: edits.rename_column(d, "特征1", "特征2"),
        lambda d: edits.rename_column(d, "特征1", " "),
        lambda d: edits.drop_column(d, "类别"),
    ],
)
def test_refused(data, edit):
    with pytest.raises(InputError):
        edit(data)
