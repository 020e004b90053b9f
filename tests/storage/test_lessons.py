import base64
import json
import zlib
from dataclasses import replace
from fractions import Fraction as F
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import InputError
from explorer.lesson import Lesson, chains, work
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.graph import GraphSettings
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.priors import PriorSettings
from explorer.models.core.options import Options
from explorer.models.plane.presets import PRESETS
from explorer.storage import lesson_files, lessons
from explorer.storage.lesson_files import to_file
from explorer.tables import edits
from explorer.tables.kinds import KINDS
from explorer.ui.session import Session
from tests.lessons import uploaded

FORMATS = Path(__file__).parents[1] / "formats"


def joint(lesson):
    return Session(lesson, "en").model().explain(lesson.query).joint


def test_a_file_of_version_1_opens_whole():
    content = (FORMATS / "version1.json").read_bytes()
    stored = lessons.from_file(content)
    # Five rows a class; three and two of them have 特征1=2, among three values.
    assert joint(stored.lesson) == {"0": F(1, 2) * F(7, 13), "1": F(1, 2) * F(5, 13)}
    expected = json.loads(content) | {"version": 3}
    expected["reveal"] = {expected["page"]: 2}
    expected["lab"]["panel"], expected["graph"]["section"] = "probe", "copy"  # as it opened them
    expected["practice"]["conventions"] = {}  # the usual ones, whatever the options
    assert expected["chain"].pop("matrix") == "a: 1"
    expected["chain"]["future"] = {"state": expected["chain"]["start"]}
    expected["chain"]["typed"] = {"states": ["a"], "rows": [["1"]]}
    assert json.loads(lesson_files.to_file(stored.lesson, stored.page, stored.language)) == expected


def test_a_file_of_version_2_opens_whole():
    content = (FORMATS / "version2.json").read_bytes()
    stored = lessons.from_file(content)
    # Sun is kept apart, so each class has sun once in two rows, among three values.
    assert joint(stored.lesson) == {"no": F(1, 2) * F(2, 5), "yes": F(1, 2) * F(2, 5)}
    expected = json.loads(content) | {"version": 3}
    # The reader now removes units itself, and the stored table is already without them.
    expected["steps"].remove({"mended": "units_in_cells"})
    expected["lab"]["panel"] = "learning"  # the curves that it showed are now a section
    # Its one start served the future too.
    chain, network = expected["chain"], expected["network"]
    chain["future"] = {"opening": "typed", "typed": [["1", "1/2"]]}
    # What was set aside is now in one list. The network on show was listed as it had been left.
    [aside], [scene] = chain.pop("own"), expected["lab"].pop("own_scenes")
    future = {"opening": "typed", "state": "a", "typed": [["a", "1"]]}
    matrix = aside["question"] | {"source": "matrix", "typed": aside["typed"], "future": future}
    expected["work"] = [{"kind": "scene", "scene": scene}, {"kind": "chain", "chain": matrix}]
    [network["edited"]] = network.pop("own")
    expected["options"]["model"] = expected["evaluation"].pop("model")  # since it opens there
    del network["left"], network["editing"], chain["verbatim"]
    del expected["practice"]["ignores_options"]
    expected["practice"] |= {"conventions": {}, "naive_bayes_only": True}
    saved = json.loads(to_file(stored.lesson, stored.page, stored.language))
    assert all(item.pop("id") for item in saved["work"])
    assert saved == expected


def test_the_probabilities_and_networks_that_version_2_set_aside_keep_their_questions():
    models = [{"classes": [name, "z"], "prior": ["", ""]} for name in "ab"]
    left = [{"node": 0}, {"evidence": [[1, 0]]}]
    network = {"own": network_of(2)["own"] + network_of(3)["own"], "left": left, "editing": True}
    state = {"version": 2, "given": {"own": models}, "network": network}
    lesson = lessons.from_state(state).lesson
    first, second, aside = (item.settings for item in lesson.work)
    assert (first.edited.classes, second.edited.classes) == (("a", "z"), ("b", "z"))
    assert (len(aside.edited.nodes), aside.evidence) == (3, ((1, 0),))
    assert len(lesson.network.edited.nodes) == 2


@pytest.mark.parametrize(
    ("version", "text", "states"),
    [
        (1, "a. b, a. -> b", ["->", "a.", "b"]),  # which split at spaces and commas alone
        (1, "(x)", ["(x)"]),
        (1, "sun, rain, sun", ["rain", "sun"]),
        (2, "a.\tb.\ta", ["a", "b"]),  # which took the punctuation off cells too
    ],
)
def test_an_older_text_gives_the_symbols_that_it_gave(version, text, states):
    lesson = lessons.from_state({"version": version, "chain": {"text": text}}).lesson
    assert sorted(chains.sequences_in(lesson).states) == states


@pytest.mark.parametrize(("shown", "expected"), [("rs", ["rs", "pq"]), ("pq", ["pq"])])
def test_the_gaussians_that_version_2_set_aside_are_still_there(shown, expected):
    def model(names):
        return {"classes": [{"name": name} for name in names]}

    lab = {"given": True, "gaussians": model(shown), "own_gaussians": model("pq")}
    items = work.recorded(lessons.from_state({"version": 2, "lab": lab}).lesson).work
    assert ["".join(item.settings.typed.labels) for item in items] == expected


def test_a_file_of_version_3_opens_whole():
    content = (FORMATS / "version3.json").read_bytes()
    stored = lessons.from_file(content)
    assert joint(stored.lesson) == {"0": F(12, 100), "1": F(2, 100)}
    assert json.loads(to_file(stored.lesson, stored.page, stored.language)) == json.loads(content)


def chain_of(count):
    return {"states": list(map(str, range(count))), "rows": [[""] * count] * count}


def network_of(count, values=2, parents=0):
    def node(i):
        its = list(range(parents)) if i == count - 1 else []
        rows = [[""] * values] * values ** len(its)
        return {
            "name": str(i),
            "values": list(map(str, range(values))),
            "parents": its,
            "rows": rows,
        }

    return {"own": [{"nodes": [node(i) for i in range(count)]}]}


@pytest.mark.parametrize(
    ("part", "within", "past", "words"),
    [
        ("network", network_of(40), network_of(41), "41 nodes, and the limit is 40"),
        (
            "network",
            network_of(1, 24),
            network_of(1, 25),
            "25 values of one node, and the limit is 24",
        ),
        (
            "network",
            network_of(12, 2, 10),
            network_of(12, 2, 11),
            "4,096 cells, and the limit is 4,000",
        ),
        (
            "chain",
            {"typed": chain_of(100)},
            {"typed": chain_of(101)},
            "101 states, and the limit is 100",
        ),
        ("chain", {"probe": "a" * 500}, {"probe": "a" * 501}, "501 characters at chain.probe"),
    ],
    ids=range(5),
)
def test_a_file_past_a_limit_is_told_the_limit(part, within, past, words):
    assert lessons.from_state({"version": 2, part: within}).lesson != Lesson.opening()
    with pytest.raises(InputError, match=words):
        lessons.from_state({"version": 2, part: past})


def test_a_link_of_version_1_opens():
    lesson = lessons.from_link((FORMATS / "version1.link").read_text().strip()).lesson
    assert joint(lesson) == {"0": F(3, 32), "1": F(1, 32)}


texts = st.text(max_size=5) | st.sampled_from(["[\n1,\n2\n]", '"],\n[', "=1+1"])


@st.composite
def any_lesson(draw):
    opening = Lesson.opening()
    own = uploaded("a.csv", b"a,b,y\n1.5,u,p\n2,v,q\n")
    lesson = draw(
        st.sampled_from([opening, opening.with_sample("watermelon"), opening.with_blank(), own])
    )
    data = lesson.data
    for verb in draw(
        st.lists(st.sampled_from(["write", "delete", "add", "rename", "drop", "role"]), max_size=6)
    ):
        names, row = list(data.table.columns), draw(st.integers(0, 12))
        name = draw(st.sampled_from(names))
        column = names.index(name)
        try:
            data = {
                "write": lambda d=data, r=row, j=column: edits.write(d, r, j, [[draw(texts)]]),
                "delete": lambda d=data, r=row: edits.delete_row(d, r),
                "add": lambda d=data: edits.add_column(d),
                "rename": lambda d=data, n=name: edits.rename_column(d, n, draw(texts)),
                "drop": lambda d=data, n=name: edits.drop_column(d, n),
                "role": lambda d=data, n=name: d.with_role(
                    n, draw(st.sampled_from([*KINDS, "class"]))
                ),
            }[verb]()
        except InputError:
            continue
    return replace(
        lesson,
        data=data,
        query=draw(st.dictionaries(st.sampled_from(list(data.table.columns)), texts)),
        options=Options(draw(st.floats(0, 5)), draw(st.booleans())),
        boundaries=BoundarySettings(
            draw(st.sampled_from(list(PRESETS.values()))).scene.with_point(1, (0.1, 2))
        ),
        graph=GraphSettings(edges=draw(st.sampled_from([None, (), (("a", "b"),)]))),
        priors=PriorSettings(rows=draw(st.none() | st.integers(0, 9))),
        markov=MarkovSettings(text=draw(texts)),
    )


def essence(lesson):
    data = lesson.data
    columns = [(name, data.role(name), c.texts.tolist()) for name, c in data.table.columns.items()]
    return columns, replace(lesson, data=None)


@given(any_lesson())
def test_any_state_survives_a_link_and_a_file(lesson):
    assert essence(lessons.from_link(lessons.to_link(lesson)).lesson) == essence(lesson)
    assert essence(
        lessons.from_file(lesson_files.to_file(lesson, "", "en").encode()).lesson
    ) == essence(lesson)


def test_a_sample_with_a_few_changes_is_short_enough_to_scan():
    lesson = Lesson.opening("penguins")
    data = edits.delete_row(edits.write(lesson.data, 3, 2, [["40"]]), 7)
    assert len(lessons.to_link(replace(lesson, data=data))) < 200


def packed(text):
    return base64.urlsafe_b64encode(zlib.compress(text.encode())).decode().rstrip("=")


@pytest.mark.parametrize(
    ("link", "words"),
    [
        (packed('{"version":1}')[:-3], "cut off or altered"),
        (packed('{"version":1}').replace("q", "r", 1) + "é", "cut off or altered"),
        (packed('{"version":99}'), "newer"),
        (packed('{"version":1,"lab":{"panel":"why"}}'), "lab.panel"),
        (packed("[]"), "altered"),
        (packed('{"version":1,"scene":{"size":1000000000}}'), "scene.size"),
        (packed('{"version":1,"lab":{"models":["x"]}}'), "lab"),
        (packed('{"version":1,"table":{"sample":"../x"}}'), "table.sample"),
        (packed('{"version":1,"table":{"columns":["a"],"rows":[["1","2"]]}}'), "table.rows"),
        (packed(" " * 3_000_000), "too long"),
        ("A" * 9000, "too long"),
    ],
    ids=range(11),
)
def test_a_bad_link_gets_a_message(link, words):
    with pytest.raises(InputError, match=words):
        lessons.from_link(link)
