from functools import partial
from types import SimpleNamespace

from explorer.lesson import Lesson
from explorer.lesson.opening import read_dataset
from explorer.tables.files.records import FileFormat


def uploaded(name, content):
    return Lesson.opening().with_own(read_dataset(name, content, FileFormat()))


def doubts(data, findings):
    """Each finding by its key, with `fixed()`, which presses its button."""
    return {
        found.key: SimpleNamespace(
            key=found.key, text=found.text, fixed=partial(found.change or id, data)
        )
        for found in findings
    }
