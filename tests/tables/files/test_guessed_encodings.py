"""Files in the usual encodings of several languages read rightly."""

import pytest

from explorer import InputError
from explorer.storage.readings import file_format
from explorer.tables.files.reading import read
from explorer.tables.files.records import FileFormat

RUSSIAN = "красный,да\nсиний,нет\nзелёный,да\n"
POLISH = "Łódź,tak\nKraków,nie\nGdańsk,być może\nŚwinoujście,tak\n"
JAPANESE = "晴れ,はい\n曇り,いいえ\n雨,はい\n"


@pytest.mark.parametrize(("plain_rows", "copies"), [(0, 1), (60_000, 10)])
@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        (RUSSIAN, "cp1251", "en"),
        (RUSSIAN, "koi8-r", "en"),
        (RUSSIAN, "utf-8", "en"),
        (RUSSIAN, "utf-16", "zh"),
        (POLISH, "cp1250", "en"),
        (POLISH, "iso8859-2", "en"),
        ("맑음,예\n흐림,아니오\n비,예\n", "cp949", "en"),
        (JAPANESE, "cp932", "en"),
        (JAPANESE, "euc_jp", "en"),
        ("男,1\n女,0\n", "gbk", "zh"),
        ("已婚,1\n未婚,0\n" * 50, "gbk", "zh"),
        ("晴天,打球\n陰天,在家\n下雨,讀書\n", "big5", "zh"),
        ("+AGE-,1\n~{ab~},0\n", "ascii", "en"),
    ],
)
def test_the_cells_come_back(text, encoding, language, plain_rows, copies):
    text *= copies
    data = ("x,y\n" + "abc,1\n" * plain_rows + text).encode(encoding)
    table = read(data, FileFormat(language=language, header=True)).table
    assert table.rows()[plain_rows:] == [line.split(",") for line in text.splitlines()]


def test_chinese_candidates_refuse_another_language_with_the_fix():
    with pytest.raises(InputError, match="save it as CSV UTF-8"):
        read(RUSSIAN.encode("cp1251"), FileFormat(language="zh"))


def test_the_language_outlasts_a_change_and_a_reload():
    assert file_format({"language": "zh"}).changed({"header": True}).language == "zh"
