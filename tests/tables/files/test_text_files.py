"""Text as other programs write it, and as people paste it."""

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

from explorer import InputError, NaiveBayes, read_table
from explorer.tables.files import splitting
from explorer.tables.files.reading import decoded_words, read
from explorer.tables.files.records import SEPARATORS, FileFormat

CLEAN = "sky,temp,walk\nsun,21.5,yes\nrain,12.25,no\nsun,-3.5,yes\nrain,8,no\n"
TABLE = pd.DataFrame(
    {"sky": ["sun", "rain"] * 2, "temp": [21.5, 12.25, -3.5, 8], "walk": ["yes", "no"] * 2}
)
ROWS = [line.split(",") for line in CLEAN.split()]


def written(form, rows=ROWS):
    return "".join(form.format(*row) + "\n" for row in rows)


def rows_of(text, **asked):
    table = read(text.encode(), FileFormat(**asked)).table
    return [list(table.columns), *table.frame().to_numpy().tolist()]


FORMS = {
    "spaces": "{} {} {}",
    "aligned": "  {:<8}{:>7}   {} ",
    "runs of tabs": "{}\t\t{}\t\t\t{}",
    "full-width spaces": "{}\u3000{}\u3000{}",
    "quotes and spaces": '"{}" {} "{}"',
    "chinese commas": "{}，{}，{}",
    "single quotes": "'{}','{}','{}'",
    "single quotes and spaces": "'{}', {}, '{}'",
    "comma and space": "{}, {}, {}",
    "quotes after spaces": '"{}", {}, "{}"',
    "quotes and tabs": '"{}"\t{}\t"{}"',
    "trailing separator": "{};{};{};",
    "bars": "{}|{}|{}",
}
TEXTS = {name: written(form) for name, form in FORMS.items()} | {
    "tabs and spaces": CLEAN.replace("sun,", "sun ").replace(",", "\t"),
    "both commas": CLEAN.replace("sun,", "sun，"),
    "uneven tabs": CLEAN.replace("sun,", "sun\t\t").replace(",", "\t"),
    "markdown": written("| {} | {} | {} |").replace("\n", "\n|:--|--:|-|\n", 1),
    "bare markdown": written("{} | {} | {}").replace("\n", "\n--- | --- | ---\n", 1),
    "markdown in prose": "My walks:\n\n"
    + written("|{}|{}|{}|").replace("\n", "\n|-|-|-|\n", 1)
    + "\nThat is all.",
    "boxed": "+--+--+--+\n" + written("| {} | {} | {} |\n+--+--+--+"),
    "underlined": written("{:6}{:6}{}").replace("\n", "\n----- ----- ----\n", 1),
    "savetxt": "# " + written("{} {} {}"),
    "spaces and decimal commas": written("{} {} {}").replace(".", ","),
    "title over spaces": "My walks in early March\n" + written("{} {} {}"),
    "note under spaces": written("{} {} {}") + "\nAll of it was measured at noon\n",
    "comments": "# walks, by day, in March, at noon\n# a, b\n" + CLEAN + "# end, of, the, file\n",
    "scattered notes": "Some,,\nwords,,here\nand,more,\n" + CLEAN + "Some,,\n,more words,\n,,too\n",
    "note after a gap": CLEAN + ",,\nCelsius,,\n",
    "sentence below": CLEAN + "All readings were taken at noon,,\n",
}


@pytest.mark.filterwarnings("ignore:The table was found", "ignore:Lines? .* a note under")
@pytest.mark.parametrize("name", TEXTS)
def test_as_programs_write_it(name):
    data = TEXTS[name].encode()
    assert_frame_equal(read_table(data), TABLE)
    reading = read(data, FileFormat())
    assert reading.file_format.separator in SEPARATORS
    assert {finding.topic for finding in reading.report} <= {"titles", "notes"}
    assert_frame_equal(read(data, reading.file_format).table.frame(), reading.table.frame())
    assert len(reading.as_written()) == 4


@pytest.mark.parametrize("gap", [",", ", ", " ", "，", "\t"])
@pytest.mark.parametrize(
    "rows", ["sky walk / sun yes / rain no", "X1 X2 Y / 1 S -1 / 2 M 1", "a b / 1 2 / 3 4 / 5 6"]
)
def test_a_short_paste(rows, gap):
    rows = [row.split() for row in rows.split("/")]
    assert rows_of("\n".join(map(gap.join, rows))) == rows


@pytest.mark.parametrize(
    "text",
    [
        "name\nAnn Lee\nBob Ray\nCy Young",
        "message\nsee you at the lab\nwin a prize\ncall me when you are home",
        "评论\n很好，喜欢\n不好，退货\n一般",
    ],
)
def test_one_column_stays_whole(text):
    assert rows_of(text, header=True) == [[line] for line in text.split("\n")]


@pytest.mark.parametrize("gap", [",", "\t", "\t\t", "   "])
def test_spaces_within_cells(gap):
    rows = [["home town", "n"], ["New York", "5"], ["Oslo", "6"], ["Rio de Janeiro", "7"]]
    assert rows_of("\n".join(map(gap.join, rows))) == rows


@pytest.mark.parametrize("names", [["1", "2", "3", "4"], ["9", "4", "17", "2"], list("wxyz")])
@pytest.mark.parametrize("form", ['"{}" "{}" {} "{}"', "{}\t{}\t{}\t{}", "{},{},{},{}"])
def test_the_short_header_of_r(names, form):
    body = written(form, [[name, *row] for name, row in zip(names, ROWS[1:], strict=True)])
    header = form.format("", *ROWS[0]).removeprefix('""')[1:]
    assert rows_of(f"{header}\n{body}")[0] == ["(1)", "sky", "temp", "walk"]
    assert_frame_equal(read_table(f"{header}\n{body}".encode()).iloc[:, 1:], TABLE)


def test_lined_up_numbers_and_one_tab():
    text = '18.5   8   307.0\t"big car"\n24.0   4   97.00\t"small car"\n'
    expected = [["18.5", "8", "307.0", "big car"], ["24.0", "4", "97.00", "small car"]]
    assert rows_of(text)[1:] == expected


def test_quotes_that_are_only_characters():
    messages = ['"see you', 'a 5" disk', 'so he said"', '"Hi" he said', '"Bye"']
    rows = [["message", "kind"], *([text, "ham"] for text in messages)]
    assert rows_of(written("{}\t{}", rows), header=True) == rows
    assert len(rows_of(written("{}\t{}", rows[:4]), header=True)) == 4


def test_a_spreadsheet_quotes_a_cell_of_two_lines():
    assert rows_of('n\tnote\n1\t"two\nlines"\n2\t"a ""b"""')[1:] == [
        ["1", "two lines"],
        ["2", 'a "b"'],
    ]


def test_single_quotes_and_apostrophes():
    assert rows_of("n,y\n1,'a, b'\n2,'it\\'s'\n3,c")[1:] == [
        ["1", "a, b"],
        ["2", "it's"],
        ["3", "c"],
    ]
    assert rows_of("n,y\n1,'tis\n2,the dogs'\n3,'90s")[1:] == [
        ["1", "'tis"],
        ["2", "the dogs'"],
        ["3", "'90s"],
    ]


@pytest.mark.parametrize(
    "text",
    [
        written("{},{},{},,").replace("8,no,,", "8,no,,ask again"),
        written("{},{},{},").replace("8,no,", "8,no,ask again"),
        written("{},{},{},,").replace("walk,,", "walk,,ask again"),
        written("{},{},{},,") + ",,,,ask again\n",
        written(",,{},{},{}").replace(",,rain,8", "ask again,,rain,8"),
        CLEAN.replace("8,no", "8,no,,ask again"),
    ],
)
def test_a_note_beside_the_table(text):
    with pytest.warns(UserWarning, match="left out: ‘ask again’"):
        assert_frame_equal(read_table(text.encode()), TABLE)


@pytest.mark.parametrize("last", ["sun,,", "hail,,", ",3.5,", "sun,7,"])
def test_a_half_filled_last_row_is_data(last):
    assert len(read_table(f"{CLEAN}{last}\n".encode())) == 5


def test_ticked_boxes_are_not_decimals():
    data = b'boxes,y\n"1,3",p\n2,q\n"2,4",p\n'
    with pytest.warns(UserWarning, match="boxes: ‘1,3’ may be a list of codes"):
        assert read_table(data)["boxes"].tolist() == ["1,3", "2", "2,4"]
    assert read_table(data, decimal=",")["boxes"].tolist() == [1.3, 2, 2.4]
    assert read_table(b"boxes;y\n1,3;p\n2;q\n1,2,4;p\n")["boxes"].tolist() == ["1,3", "2", "1,2,4"]
    assert read_table(b'size,y\n"1,3",p\n"7,25",q\n')["size"].tolist() == [1.3, 7.25]


def test_a_percent_sign_outlasts_a_decimal_comma():
    assert rows_of("rate;y\n12,5%;p\n7 %;q")[1:] == [["12.5%", "p"], ["7%", "q"]]


def test_full_width_letters_are_the_same_category():
    table = pd.DataFrame({"n": ["２", "2", "3"], "w": ["ＡＢＣ", "abc", "d"], "y": list("ppq")})
    model = NaiveBayes.fit(table, target="y", kinds={"n": "category", "w": "category"})
    assert model.explain({"n": "2", "w": "ABC"}).joint["p"] * 3 == 2


@pytest.mark.parametrize("rows", [4, 300])
@pytest.mark.parametrize(
    ("encoding", "language", "words"),
    [
        *[("gbk", "zh", words) for words in ("男 女", "是 否", "已婚 未婚")],
        *[("cp1252", "en", words) for words in ("café thé", "grün süß")],
    ],
)
def test_a_few_letters_among_many_digits(encoding, language, words, rows):
    values = words.split() * (rows // 2)
    text = "group,income\n" + "".join(f"{value},{37.5 * i}\n" for i, value in enumerate(values))
    reading = read(text.encode(encoding), FileFormat(language=language))
    assert reading.table["group"].cells.tolist() == values


@pytest.mark.parametrize(("encoding", "word"), [("gbk", "男"), ("big5", "晴"), ("cp1252", "5°C")])
def test_a_guess_from_one_letter_is_reported_and_can_be_overruled(encoding, word):
    content = f"group,n\n{word},1\nx,2\n".encode(encoding)
    with pytest.warns(UserWarning, match="encoding="):
        read_table(content)
    assert read_table(content, encoding=encoding)["group"].tolist() == [word, "x"]


@pytest.mark.parametrize(
    ("encoding", "words"),
    [("cp1252", ("Müller", "Köln")), ("gbk", ("男", "女")), ("big5", ("晴天", "陰天"))],
)
def test_a_few_decoded_words_show_the_encoding(encoding, words):
    data = "name,n\n{},1\nMeier,2\n{},3\n".format(*words).encode(encoding)
    assert decoded_words(read(data, FileFormat()).table) == words


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_the_line_ends_of_an_old_mac_hide_no_letters(encoding):
    text = "group,n\r" + "x,1\r" * 70_000 + "男,2\r女,3\r" * 20
    reading = read(text.encode(encoding), FileFormat(language="zh"))
    assert reading.table["group"].cells.tolist()[-2:] == ["男", "女"]


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr("explorer.tables.files.records.SNIFFED", 500)
    for name in ("PIECE", "SMALLEST_PIECE", "PIECE_PER_COLUMN"):
        monkeypatch.setattr(splitting, name, 500)


@pytest.mark.usefixtures("small_pieces")
@pytest.mark.parametrize("name", FORMS)
def test_a_long_file_is_read_as_a_short_one(name):
    half = written(FORMS[name], ROWS[1:] * 100)
    text = written(FORMS[name], ROWS[:1]) + half + "\n" + half + "\nSource: me\n"
    reading = read(text.encode(), FileFormat())
    assert reading.table.frame().to_numpy().tolist() == ROWS[1:] * 200
    assert [finding.arguments for finding in reading.report] == [{"keep_lines": [804]}]
    assert reading.written_positions().tolist() == [*range(400), *range(401, 801)]


@pytest.mark.usefixtures("small_pieces")
@pytest.mark.parametrize("line", range(300, 380, 13))
@pytest.mark.parametrize(
    ("fault", "words"),
    [("sun,1", "has too few"), ("sun,1,5,no", "has too many"), ('sun,1,"no', "opens a quote")],
)
def test_a_fault_far_down_keeps_its_line_number(line, fault, words):
    lines = ["sky,temp,walk", *["sun,21.5,yes"] * 800]
    lines[150:152] = ['sun,2,"two', 'lines"']
    lines[line - 1] = fault
    with pytest.raises(InputError, match=f"Line {line} {words}"):
        read_table("\r\n".join(lines).encode())


@pytest.mark.usefixtures("small_pieces")
@pytest.mark.parametrize("before", range(100, 160, 7))
def test_a_cell_may_span_several_pieces(before):
    letter = "\n".join(["dear,sir"] * 200)
    text = "note,walk\n" + "short,yes\n" * before + f'"{letter}",no\n' + "brief,yes\n" * 400
    notes = read(text.encode(), FileFormat()).table["note"].texts.tolist()
    assert notes == ["short"] * before + [letter.replace("\n", " ")] + ["brief"] * 400


@pytest.mark.usefixtures("small_pieces")
def test_a_long_file_reports_its_progress():
    shares = []
    read((CLEAN + "sun,21.5,yes\n" * 5000).encode(), FileFormat(), shares.append)
    assert shares == sorted(shares)
    assert shares[0] < 0.2
    assert shares[-1] == 1
