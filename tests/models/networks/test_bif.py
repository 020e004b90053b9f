"""BIF files: each form, each fault with its line, pyAgrum in both directions, and mutations."""

import re
import warnings
from fractions import Fraction as F
from itertools import product
from random import Random

import pyagrum
import pytest
from pytest import approx

from explorer import BayesianNetwork
from explorer.errors import InputError
from explorer.models.core.probability import Distribution
from explorer.models.networks.bif.reader import read_bif
from explorer.models.networks.bif.syntax import is_bif
from explorer.models.networks.validation import row_fast_path

ROWS = """\
  (yes, on) 0.99, 0.01;
  (no, on) 0.9, 0.1;
  (yes, off) 0.8, 0.2;
  (no, off) 0.0, 1.0;
"""
TABLE = "  table 0.99 0.8 0.9 0 0.01 0.2 0.1 1;\n"
GRASS = (
    """\
network grass {
}
variable rain { type discrete [ 2 ] { yes, no }; }
variable hose { type discrete [ 2 ] { on, off }; }
variable wet { type discrete [ 2 ] { yes, no }; }
probability ( rain ) { table 0.2, 0.8; }
probability ( hose ) { table 0.5, 0.5; }
probability ( wet | rain, hose ) {
"""
    + ROWS
    + "}\n"
)
ANNOTATED = "// A lawn\n/* over\ntwo lines */" + GRASS.replace(
    "{\n", '{ property "a; b}" ; property url = http://example.org/{x};\n'
).replace("off }; }", "off }; property position = (1, 2); } // the end")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "network.bif"


def read(path, text):
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return BayesianNetwork.read(path)


def cells(network):
    return {name: (t.variables, t.cells.tolist()) for name, t in network.tables.items()}


FORMS = {
    "rows": GRASS,
    "table": GRASS.replace(ROWS, TABLE),
    "default": GRASS.replace("(yes, on)", "default"),
    "comments and properties": ANNOTATED,
    "quotes, no bar": re.sub(r"\b(rain|wet|yes)\b", r'"\1"', GRASS).replace("|", ""),
    "no commas": GRASS.replace(",", ""),
    "no spaces": re.sub(r"\s*([][{}();,|])\s*", r"\1", GRASS),
    "exponents": GRASS.replace("0.01", "1E-2"),
    "tables first": GRASS[GRASS.index("probability") :] + GRASS[: GRASS.index("probability")],
    "Windows": GRASS.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": GRASS.encode("utf-16"),
    "a Latin-1 comment": ("// café\n" + GRASS).encode("latin-1"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_answer_by_hand(path, form):
    # 0.2 × (0.99 + 0.8)/2 = 0.179, against 0.8 × (0.9 + 0)/2 = 0.36
    assert read(path, FORMS[form]).query("rain", given={"wet": "yes"})["yes"] == F(179, 539)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("0.9, 0.1", "0.9, 0.2", 10, r"p\(wet \| rain = no, hose = on\): They sum to 1.1"),
        ("0.9, 0.1", "1.1, -0.1", 10, "between 0 and 1"),
        ("0.9, 0.1", "0.9, O.1", 10, "a number such as 0.25 here, not “O.1”"),
        ("0.9, 0.1", "0.9", 10, "must be 2 here, not 1"),
        ("0.9, 0.1;", "0.9, 0.1", 10, "This row has no end"),
        ("(no, on)", "(no, up)", 10, "“hose” has no value “up”"),
        ("(no, on)", "(no)", 10, "one value for each of its parents"),
        ("(no, on)", "(yes, on)", 10, "already given on line 9"),
        ("  (no, on) 0.9, 0.1;\n", "", 8, "hose = on.: This row is missing"),
        (ROWS, "table 0.5 0.5;", 9, "must be 8 here, not 2"),
        ("rain, hose", "rain, tap", 8, "no node “tap”"),
        ("rain, hose", "rain, rain", 8, "each parent of “wet” once"),
        ("( hose )", "( hose | wet )", 8, "would be a cycle"),
        ("variable hose", "variable rain", 4, "already given on line 3"),
        ("probability ( hose ) { table 0.5, 0.5; }", "", 4, "no probability block"),
        ("on, off", "on, half on, off", 4, r"declares \[2\] but lists 4"),
        ("on, off", "on, on", 4, "repeated name"),
        ("discrete [ 2 ] { on", "continuous [ 2 ] { on", 4, "“discrete” here"),
        ("variable wet", "/* variable wet", 5, "never closed"),
        ("1.0;\n}\n", "1.0;\n\n\n", 12, "The file ends"),
        (GRASS, "", 1, "no variable"),
    ],
)
@pytest.mark.parametrize("above", ["", "/* two\r\nlines */\n"])
def test_a_fault_is_named_with_its_line(path, above, old, new, line, words):
    line += above.count("\n") * (old != GRASS)
    words = re.sub(r"(?<=on line )\d+", lambda n: str(int(n[0]) + above.count("\n")), words)
    with pytest.raises(InputError, match=rf"^Line {line}: .*{words}"):
        read(path, above + GRASS.replace(old, new))


def test_a_name_in_another_encoding_is_refused(path):
    with pytest.raises(InputError, match=r"Line 4: .* UTF-8"):
        read(path, GRASS.replace("off", "fermé").encode("latin-1"))


def test_a_default_cannot_make_a_table_past_the_limit(path):
    names = [f"n{i}" for i in range(30)]
    text = "".join(f"variable {name} {{ type discrete [2] {{a, b}}; }}" for name in names)
    text += "".join(f"probability ({name}) {{ table 0.5 0.5; }}" for name in names[1:])
    with pytest.raises(InputError, match=r"Line 2: .* 1,073,741,824 cells"):
        read(path, text + f"\nprobability ({' '.join(names)}) {{ default 0.5 0.5; }}")


def test_rounded_rows_are_scaled_and_only_a_noticeable_gap_is_told(path):
    with warnings.catch_warnings(action="error"):
        network = read(path, GRASS.replace("0.2, 0.8", "0.3333333, 0.6666666"))
    assert network.query("rain")["yes"] == F(1, 3)
    with pytest.warns(UserWarning, match="rows of rain are taken as rounded"):
        network = read(path, GRASS.replace("0.2, 0.8", "0.333, 0.666"))
    assert network.query("rain")["yes"] == F(1, 3)


def test_the_fast_path_reads_a_row_as_the_grid_does():
    random, taken = Random(0), 0
    for _ in range(2000):
        weights = [random.random() ** 9 for _ in range(random.randint(1, 5))]
        total, places = sum(weights) * random.choice([1, 1, 1 - 1e-7]), random.randint(1, 18)
        style = random.choice("fe")
        row = [f"{weight / total:.{places}{style}}" for weight in weights]
        if shares := row_fast_path(row, F(1, 1000)):
            slow = Distribution.read(row)
            assert slow.is_sound
            assert shares == [ratio.value for ratio in slow.known]
            taken += 1
    assert taken > 500


def pair(name, value):
    rows = {value: {"a": F(1, 3), "b": F(2, 3)}, "other": {"a": 1e-12, "b": 1 - F(1, 10**12)}}
    return BayesianNetwork.given(
        {name: {value: F(1, 7), "other": F(6, 7)}, "child": rows}, parents={"child": name}
    )


@pytest.mark.parametrize(
    "name",
    ["下雨", "very low", "a,b", "(1, 2]", "<5", "a//b", "/*", "table", "property", "a\\", "}"],
)
def test_an_unusual_name_comes_back_unchanged_with_a_warning(path, name):
    network = pair(name, name)
    with pytest.warns(UserWarning, match=re.escape(f"may refuse them: {name}.")):
        network.write(path)
    back = BayesianNetwork.read(path)
    assert (back.values, cells(back)) == (network.values, cells(network))


def test_a_name_that_bif_cannot_hold_leaves_the_file_as_it_was(path):
    path.write_text("earlier")
    with pytest.raises(InputError, match='“5"”'):
        pair("size", '5"').write(path)
    assert path.read_text() == "earlier"


def assert_same_tables(network, peer):
    assert set(network.values) == set(peer.names())
    for name, table in network.tables.items():
        assert network.values[name] == tuple(peer.variable(name).labels())
        assert set(table.variables) == set(peer.cpt(name).names)
        for at in product(*map(range, table.cells.shape)):
            theirs = peer.cpt(name)[dict(zip(table.variables, at, strict=True))]
            assert float(table.cells[at]) == approx(theirs, abs=1e-6)  # it reads single precision


@pytest.mark.parametrize("seed", range(1, 6))
def test_pyagrum_and_we_read_each_other(path, seed):
    pyagrum.initRandom(seed)
    peer = pyagrum.randomBN(n=12, ratio_arc=1.5, domain_size=4)
    pyagrum.saveBN(peer, str(path))
    network = BayesianNetwork.read(path)
    assert_same_tables(network, peer)
    path.unlink()
    with warnings.catch_warnings(action="error"):
        network.write(path)
    assert_same_tables(network, pyagrum.loadBN(str(path)))


def test_pyagrum_orders_a_flat_table_as_we_do(path):
    assert_same_tables(read(path, FORMS["table"]), pyagrum.loadBN(str(path)))


@pytest.mark.parametrize("seed", range(4))
def test_a_mutated_file_is_a_sound_network_or_a_fault_on_one_of_its_lines(seed):
    random, accepted = Random(seed), 0
    strays = [b"/*", b"//", b'"', b"\xff", b"\0", b"1e999", b"1e-999", b"9" * 5000, "²".encode()]
    for _ in range(1000):
        text = random.choice([GRASS, ANNOTATED, FORMS["table"], FORMS["default"]])
        pieces = re.findall(rb"[\w.]+|\W", text.encode())
        for _ in range(random.randint(1, 3)):
            at, new = random.randrange(len(pieces)), random.choice(random.choice([pieces, strays]))
            pieces[at : at + random.choice([0, 1, 1, 5])] = random.choice([[], [new]])
        content = b"".join(pieces)
        try:
            found = read_bif(content)
        except InputError as error:
            line = re.match(r"Line (\d+): ", str(error))
            assert line and 1 <= int(line[1]) <= content.count(b"\n") + 1, content
            continue
        accepted += 1
        assert found.typed.is_well_formed, content
        for table in found.tables.values():
            assert table.cells.astype(float).sum(axis=-1) == approx(1), content
    assert 20 < accepted < 500


def test_bif_is_known_by_its_name_or_its_first_block():
    assert is_bif("grass.txt", ANNOTATED.encode())
    assert is_bif("GRASS.BIF", b"")
    assert not is_bif("hosts.csv", b"network,variable\n{a},b\n")
    assert not is_bif("hosts.csv", b"network type,load\n{a},1\n")
