"""Make a homework and a class's hand-ins to it. The tests and the benchmark share this."""

import io
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

from explorer.lesson import Lesson
from explorer.lesson.course import Course
from explorer.lesson.course_navigation import as_step, fingerprint, set_for
from explorer.lesson.hand_ins import Answers, HandIn
from explorer.lesson.papers import Marker
from explorer.lesson.practice import PracticeSettings
from explorer.lesson.questions import Question
from explorer.models.core.steps import mistakes_in
from explorer.storage import hand_ins

TOPICS = ["counts", "zero", "smoothing", "gaussian", "markov", "network", "hidden", "query"]


def homework(variants=True, topics=TOPICS):
    settings = [{"topic": topic, "variants": variants} for topic in topics]
    lessons = [Lesson.opening().changed(PracticeSettings, chosen) for chosen in settings]
    return Course("Week 3", tuple(as_step("practice", own, True) for own in lessons), "week3")


def answered(course, student):
    """Answer half of the questions rightly, a third with a common mistake, and the rest badly."""
    random, answers = Random(student), []
    for number, step in course.questions.items():
        lesson = set_for(step, student)
        exercise, luck = Question.of(lesson).exercise(), random.random()
        mistake = random.choice(mistakes_in(exercise.steps)) if 1 / 2 < luck < 5 / 6 else None
        typed = {name: f"{float(value):.4g}" for name, value in exercise.values(mistake).items()}
        if luck >= 5 / 6:
            typed |= {name: f"{random.random():.3f}" for name in typed if random.random() < 0.5}
        answers.append(Answers(number + 1, fingerprint(lesson), typed))
    return HandIn(course.id, course.title, student, tuple(answers))


def paper(course, file, handed):
    return Marker(course).paper(file, handed)


def zipped(files, method=ZIP_DEFLATED):
    content = io.BytesIO()
    with ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def moodle_zip(course, count):
    files = {}
    for j in range(count):
        handed = answered(course, f"Student {j}")
        path = f"{handed.student}_{1000 + j}_assignsubmission_file_/week3.hand-in.json"
        files[path] = hand_ins.to_file(handed)
    return zipped(files)
