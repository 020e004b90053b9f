from explorer.lesson import Lesson
from explorer.lesson.opening import read_dataset
from explorer.tables.files.records import FileFormat


def uploaded(name, content):
    return Lesson.opening().with_own(read_dataset(name, content, FileFormat()))
