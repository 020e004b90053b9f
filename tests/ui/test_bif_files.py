"""A BIF file on the Networks page: opening, keeping, drawing and saving it."""

from itertools import combinations
from random import Random

import pytest

from explorer.batch.options import FileOptions
from explorer.cli import _validate_file
from explorer.errors import InputError
from explorer.figures.network_layout import laid_out
from explorer.lesson import Lesson
from explorer.lesson.network import BLANK, NetworkSettings
from explorer.models.networks.bif.reader import read_bif
from explorer.storage import lessons
from explorer.ui.controls.sources import opened_file
from explorer.ui.network import saving, source
from explorer.ui.session import Session
from tests.bif_files import chain_bif
from tests.shown import Shown


def opened(*sizes):
    session = Session(Lesson.opening(), "en")
    for size in sizes:
        session.load(opened_file(session.lesson, f"chain{size}.bif", chain_bif(size)))
    return session


def test_each_file_joins_my_work_under_its_name_and_can_be_undone():
    session = opened(3, 4, 4)
    assert session.destination == "network"
    assert session.lesson.network.is_private
    assert [item.name for item in session.lesson.work] == ["chain4", "chain3"]
    session.undo()
    assert session.lesson.network.edited.names == ["n0", "n1", "n2"]


def test_files_that_are_opened_in_one_millisecond_are_listed_newest_first(monkeypatch):
    monkeypatch.setattr("explorer.lesson.work_item.time", lambda: 5.0)
    assert [item.name for item in opened(3, 4, 5).lesson.work] == ["chain5", "chain4", "chain3"]


def test_80_nodes_survive_a_lesson_file_and_81_are_refused():
    lesson = opened(80, 3).lesson
    back = lessons.from_state(lessons.to_state(lesson)).lesson
    assert (back.network, back.work) == (lesson.network, lesson.work)
    with pytest.raises(InputError, match="81 nodes, and the page shows up to 80"):
        opened(81)


@pytest.mark.parametrize(("size", "has_search"), [(15, False), (16, True)])
def test_only_a_large_network_has_a_search(size, has_search):
    assert ("Find a node" in Shown.of("network", opened(size).lesson).text) == has_search


def test_the_saved_file_holds_the_network_on_show():
    text = saving.file_text(source.on_show(opened(5)).reading)
    assert read_bif(text.encode()).typed == read_bif(chain_bif(5)).typed


def test_an_unfinished_network_is_not_saved_in_part():
    session = opened(3)
    typed = session.lesson.network.edited.with_cell(1, 0, 0, "x")
    session.change(Lesson, network=NetworkSettings(BLANK, edited=typed))
    with pytest.raises(InputError, match="not finished: n1"):
        saving.file_text(source.on_show(session).reading)


def test_the_command_names_a_faulty_line(tmp_path):
    path = tmp_path / "chain.bif"
    path.write_bytes(chain_bif(2).replace(b"0.9", b"0.7"))
    with pytest.raises(InputError, match="Line 4"):
        _validate_file(path, FileOptions(None, None, {}, {}))


@pytest.mark.parametrize("seed", range(5))
def test_in_a_large_graph_edges_run_down_and_no_nodes_overlap(seed):
    random = Random(seed)
    order = random.sample(range(80), 80)
    above = {n: random.sample(order[:k], min(k, random.randint(0, 3))) for k, n in enumerate(order)}
    tops = laid_out([above[node] for node in range(80)], [150] * 80, [60] * 80).tops
    assert all(tops[parent][1] + 60 < tops[child][1] for child in above for parent in above[child])
    assert all(a[1] != b[1] or abs(a[0] - b[0]) > 150 for a, b in combinations(tops, 2))
