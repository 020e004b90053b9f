import errno
import os
import random
import tempfile
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import pytest

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.opening import read_dataset
from explorer.models.core.work import here
from explorer.models.evaluation.scores import Scores
from explorer.storage.lessons import to_link, unpacked
from explorer.tables.files.records import FileFormat
from explorer.ui.runtime import rerun_queue
from explorer.ui.runtime.pools import WORKERS
from explorer.ui.runtime.worker_transfer import LARGE
from explorer.ui.runtime.workers import for_file, run_long_job, run_short_job
from tests.evaluating import cross_validate
from tests.tables.files.spreadsheets import TABLE, ods


def test_a_worker_finds_what_this_process_would():
    lesson = Lesson.opening().with_sample("iris")
    evaluation = cross_validate(lesson.data, lesson.options, 0, run=run_short_job)
    assert run_short_job(os.getpid) != os.getpid()
    assert Scores.of(evaluation, "gda").accuracy == pytest.approx(147 / 150)  # as MASS::lda


def test_a_workers_refusal_arrives_as_a_message():
    with pytest.raises(InputError, match="Line 4 has too many cells"):
        run_short_job(read_dataset, "mine.csv", b"a,y\n1,p\n2,q\n3,p,x\n4,q\n", FileFormat())


def test_a_worker_that_dies_is_explained_and_replaced():
    with pytest.raises(InputError, match="lack of memory"):
        run_short_job(os._exit, 1)
    assert run_short_job(abs, -1) == 1


def test_a_worker_that_was_killed_while_idle_does_not_fail_the_next_job():
    psutil.Process(run_short_job(os.getpid)).kill()
    time.sleep(0.5)  # so that the pool has noticed
    assert run_short_job(abs, -1) == 1


def note_and_die(log):
    with log.open("a") as file:
        file.write("tried ")
    os._exit(1)


def test_a_job_is_tried_twice_and_no_more(tmp_path):
    with pytest.raises(InputError, match="lack of memory"):
        run_short_job(note_and_die, tmp_path / "log")
    assert (tmp_path / "log").read_text() == "tried tried "


@pytest.mark.parametrize(
    ("code", "cause"), [(errno.ENOSPC, "is full"), (errno.EROFS, "cannot be written to")]
)
def test_a_file_that_cannot_be_written_is_explained(monkeypatch, tmp_path, code, cause):
    def refuse(path, content):
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(Path, "write_bytes", refuse)
    with pytest.raises(InputError, match=f"temporary folder {cause}.*TMPDIR"):
        run_short_job(len, bytes(LARGE))
    assert list(tmp_path.glob("bayes-explorer-*")) == []


def test_a_jobs_own_error_is_not_blamed_on_the_temporary_folder(tmp_path):
    with pytest.raises(FileNotFoundError):
        run_short_job(os.stat, tmp_path / "nothing")


def wait_for(path):
    while not Path(path).exists():
        time.sleep(0.05)


def test_a_short_job_does_not_queue_behind_long_ones(tmp_path):
    with ThreadPoolExecutor(WORKERS + 1) as users:
        long_jobs = [users.submit(run_long_job, wait_for, tmp_path / "go") for _ in range(WORKERS)]
        time.sleep(0.5)  # so that they are first in any queue
        try:
            assert users.submit(run_short_job, abs, -1).result(timeout=60) == 1
            assert not any(job.done() for job in long_jobs)
        finally:
            (tmp_path / "go").touch()


def test_a_user_who_waits_for_a_worker_gives_up_their_turn(monkeypatch, tmp_path):
    monkeypatch.setattr(rerun_queue, "LONGEST_TURN", 120)
    with ThreadPoolExecutor(2) as users:
        users.submit(rerun_queue.queued()(run_short_job), wait_for, tmp_path / "go")
        time.sleep(0.5)
        try:
            assert users.submit(rerun_queue.queued()(abs), -1).result(timeout=60) == 1
        finally:
            (tmp_path / "go").touch()


def test_a_file_goes_to_the_lane_that_suits_its_cost():
    assert for_file(b"a,y\n" * 100) is here
    assert for_file(b"a,y\n" * 100_000) is run_short_job
    assert for_file(b"a,y\n" * 1_000_000) is run_long_job
    assert for_file((b"a," * 500 + b"y\n") * 10) is run_short_job
    assert for_file(ods(TABLE)) is run_short_job


def test_a_link_goes_to_a_worker_for_its_columns_and_not_for_its_rows():
    def content(csv):
        data = read_dataset("mine.csv", csv, FileFormat())
        return unpacked(to_link(Lesson.opening().with_own(data)))

    assert for_file(content(b"a,y\n" + b"u,p\nv,q\n" * 500)) is here
    assert for_file(content(b"a," * 120 + b"y\n" + (b"u," * 120 + b"p\n") * 4)) is run_short_job


@pytest.mark.parametrize("size", [0, 5, 2 * LARGE + 1])
def test_bytes_reach_a_worker_whole(size):
    content = random.Random(0).randbytes(size)
    assert run_short_job(zlib.crc32, content) == zlib.crc32(content)
    assert run_short_job(type, content) is bytes


def test_all_reruns_share_a_few_workers():
    def rerun():
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(run_short_job, os.getpid).result()

    assert len({rerun() for _ in range(WORKERS + 1)}) <= WORKERS


def test_a_large_table_comes_back_whole_and_leaves_no_file(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    rows = LARGE // 2
    content = b"a,y\n" + b"".join(b"%d.5,%s\n" % (i, b"pq"[i % 2 :][:1]) for i in range(rows))
    data = run_short_job(read_dataset, "mine.csv", content, FileFormat())
    np.testing.assert_array_equal(data.table["a"].numbers, np.arange(rows) + 0.5)
    assert data.table["y"].texts.tolist() == ["p", "q"] * (rows // 2)
    assert data.source.reading.content is content  # and no second copy
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []


def test_an_array_from_a_worker_can_be_written_to():
    array = run_short_job(np.ones, LARGE)
    array[0] = 2
    assert array.sum() == LARGE + 1
