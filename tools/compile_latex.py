"""Compile the LaTeX export of every page, for each of its sources: `make latex`."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from explorer.figures.document import Document
from explorer.figures.latex import as_latex
from explorer.lesson import Lesson
from explorer.lesson.boundaries import BoundarySettings
from explorer.lesson.evaluation import EvaluationSettings
from explorer.lesson.first_page import FirstPageSettings
from explorer.lesson.given import GivenSettings
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.network import CHAIN, FROM_TABLE, NetworkSettings
from explorer.lesson.opening import read_dataset
from explorer.lesson.practice import Attempt, PracticeSettings
from explorer.lesson.questions import Question
from explorer.locales import LANGUAGES, language
from explorer.models.classifiers.choice import MODELS, choosing
from explorer.models.given.templates import problems
from explorer.models.markov.samples import chains
from explorer.models.networks.samples import networks
from explorer.models.plane.samples import gaussian_samples
from explorer.tables import samples
from explorer.tables.files.records import FileFormat
from explorer.teaching.exercises import Topic
from explorer.ui.session import Session

AWKWARD = r"""100% $a_b$,c\d #1 & e^f,~{g} <h> |i|,[类_别]
≤30 θ≥ж😀,1.5,\end{document},>50K & more
≤30 θ≥ж😀,2.5,a_b^c~,>50K & more
50%,3.5,\end{document},#1 <\\>
$5,5.5,#&<,#1 <\\>
"""
FAULT = re.compile(r"^(?:!|Missing character|No glyph).*", re.MULTILINE)
# These are in no font, so the export rightly prints their codes.
EXPECTED = {f"No glyph: U+{ord(character):04X}" for character in "ж😀"}
Cases = Iterator[tuple[str, Lesson]]  # each with its name


def awkward() -> Lesson:
    return Lesson.opening().with_own(read_dataset("awkward.csv", AWKWARD.encode(), FileFormat()))


def tables() -> Cases:
    yield "lesson", Lesson.opening()
    yield "penguins", Lesson.opening("penguins")
    yield "awkward names", awkward()


def first_page() -> Cases:
    for key in samples.catalogue():
        lesson = Lesson.opening(key)
        yield key, replace(lesson, first_page=replace(lesson.first_page, pair=("", "")))
        if "text" in lesson.data.kinds.values():
            bernoulli = replace(lesson.options, text_model="bernoulli")
            yield f"{key}, Bernoulli", replace(lesson, options=bernoulli)
    iris = Lesson.opening("iris")
    for model in MODELS:
        yield model, replace(iris, options=choosing(iris.options, model))
    for key in problems():
        yield key, replace(Lesson.opening(), given=GivenSettings().starting(key))
    yield "awkward names", awkward()
    yield "the error rate", Lesson.opening().changed(FirstPageSettings, {"section": "errors"})


def boundaries() -> Cases:
    probed = BoundarySettings(probe=(1, 2), pair=("", ""), truth=True, logistic=True)
    yield "a scene", replace(Lesson.opening(), boundaries=probed)
    for name, lesson in [("iris", Lesson.opening("iris")), ("awkward names", awkward())]:
        yield name, replace(lesson, boundaries=replace(probed, own_data=True))
    for key, sample in gaussian_samples().items():
        given = replace(probed, given=True, gaussians=sample.typed)
        yield key, replace(Lesson.opening(), boundaries=given)


def network() -> Cases:
    for key, sample in networks().items():
        evidence = tuple((node, 0) for node in sample.suggested)
        yield key, replace(Lesson.opening(), network=NetworkSettings(key, evidence=evidence))
    for key in (CHAIN, *FROM_TABLE):
        yield key, replace(Lesson.opening(), network=NetworkSettings(key))
    asked = NetworkSettings(evidence=((4, 0),), node=0, joined=(1,), section="working")
    for question in ("posterior", "evidence", "explanation", "soft"):
        settings = replace(asked, question=question, soft_node=3, soft_cells=("0.3", ""))
        yield question, replace(Lesson.opening(), network=settings)


def markov() -> Cases:
    usual, boxes = MarkovSettings(), chains()["boxes"].typed["en"]
    sources = {
        "a counted chain": usual,
        "a column": replace(usual, source="column"),
        "awkward characters": replace(usual, source="characters", text=AWKWARD, alpha=0.5),
        **{key: usual.with_chain(key) for key in chains()},
        "a long trellis": usual.with_chain(replace(boxes, seen="red white " * 100)),
        "unobserved steps": usual.with_chain(replace(boxes, seen="red ? white ?")),
        "awkward states": usual.with_chain(replace(boxes, states=tuple(AWKWARD.split(",")[:3]))),
    }
    for name, settings in sources.items():
        yield name, replace(Lesson.opening(), markov=settings)


def evaluate() -> Cases:
    yield from tables()
    opened = EvaluationSettings(section="columns", cell=(0, 0))
    yield "a row's working", replace(Lesson.opening("iris"), evaluation=opened)


def practice() -> Cases:
    """Give each topic one right answer, wrong ones for the rest, and every solution."""
    for topic in (*get_args(Topic), "own", "query"):
        lesson = replace(Lesson.opening(), practice=PracticeSettings(topic))
        exercise = Question.of(lesson).exercise(language.get())
        (first, right), *others = exercise.values().items()
        typed = {first: str(right), **{name: "0.123" for name, _value in others}}
        attempt = Attempt(lesson.practice.name_of(exercise), typed, dict.fromkeys(typed, 2))
        yield topic, replace(lesson, practice=replace(lesson.practice, attempts=(attempt,)))


PAGES = {
    "naive_bayes": first_page,
    "boundaries": boundaries,
    "independence": tables,
    "network": network,
    "priors": tables,
    "markov": markov,
    "evaluate": evaluate,
    "practice": practice,
}


def documents(page: str, code: str) -> Iterator[tuple[str, Document]]:
    """Build a page's document for each of its sources, in one language."""
    language.set(code)
    for name, lesson in PAGES[page]():
        yield name, import_module(f"explorer.ui.{page}.export").document(Session(lesson, code))


def faults(source: str) -> list[str]:
    """Return xelatex's errors, and the characters that its fonts lack."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "working.tex"
        path.write_text(source, encoding="utf-8")
        command = ["xelatex", "-interaction=batchmode", "-halt-on-error", "-no-pdf", path.name]
        status = subprocess.run(command, cwd=folder, capture_output=True).returncode
        log = path.with_suffix(".log").read_text(encoding="utf-8", errors="replace")
    found = [fault for fault in dict.fromkeys(FAULT.findall(log)) if fault not in EXPECTED]
    if status and not found:
        return [f"xelatex ended with status {status}"]
    return found


def main() -> None:
    if not shutil.which("xelatex"):
        sys.exit(
            "xelatex is not installed. Install TeX Live with its Chinese support; on Debian or "
            "Ubuntu: apt-get install texlive-xetex texlive-lang-chinese"
        )
    failures = 0
    for page, code in product(sys.argv[1:] or PAGES, LANGUAGES):
        for name, document in documents(page, code):
            found = faults(as_latex(document))
            print(f"{'FAILED' if found else 'ok':<7}{page}: {name} ({code})", *found, sep="\n    ")
            failures += bool(found)
    if failures:
        sys.exit(f"{failures} of the exports did not compile cleanly.")


if __name__ == "__main__":
    main()
