import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from explorer.errors import InputError
from explorer.lesson import Lesson
from explorer.lesson.opening import read_dataset
from explorer.models.evaluation.cross_validation import cross_validate
from explorer.models.evaluation.scores import Scores
from explorer.tables.files.records import FileFormat
from explorer.ui.runtime.workers import WORKERS, elsewhere


def test_a_worker_finds_what_this_process_would():
    lesson = Lesson.opening().with_sample("iris")
    evaluation = cross_validate(lesson.data, lesson.options, 0, run=elsewhere)
    assert elsewhere(os.getpid) != os.getpid()
    assert Scores.of(evaluation, "gda").accuracy == pytest.approx(147 / 150)  # as MASS::lda


def test_a_workers_refusal_arrives_as_a_message():
    with pytest.raises(InputError, match="Line 4 has too many cells"):
        elsewhere(read_dataset, "mine.csv", b"a,y\n1,p\n2,q\n3,p,x\n4,q\n", FileFormat())


def test_a_worker_that_dies_is_explained_and_replaced():
    with pytest.raises(InputError, match="lack of memory"):
        elsewhere(os._exit, 1)
    assert elsewhere(abs, -1) == 1


def test_all_reruns_share_a_few_workers():
    def rerun():
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(elsewhere, os.getpid).result()

    assert len({rerun() for _ in range(WORKERS + 1)}) <= WORKERS
