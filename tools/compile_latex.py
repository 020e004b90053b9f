"""Compile the LaTeX export of every sample, and of awkward names: `make latex`."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.figures.sections import Section, as_latex
from explorer.lesson import Lesson
from explorer.lesson.chains import current_chain, sequences_in
from explorer.lesson.markov import MarkovSettings
from explorer.lesson.network import NetworkSettings
from explorer.lesson.opening import read_dataset
from explorer.locales import LANGUAGES, language
from explorer.models.classifiers.naive_bayes import fitted
from explorer.models.markov.reading import read as read_chain
from explorer.models.markov.samples import chains as chain_samples
from explorer.models.networks.reading import read as read_network
from explorer.models.networks.samples import networks
from explorer.models.networks.templates import Start
from explorer.tables import samples
from explorer.tables.files.records import FileFormat
from explorer.ui.markov import exports
from explorer.ui.markov.shown import OnShow as ChainOnShow
from explorer.ui.naive_bayes.figures.exports import latex
from explorer.ui.network import eliminating
from explorer.ui.network.source import OnShow as NetworkOnShow

AWKWARD = r"""100% $a_b$,c\d #1 & e^f,~{g} <h> |i|,[类_别]
≤30 θ≥ж😀,1.5,\end{document},>50K & more
≤30 θ≥ж😀,2.5,a_b^c~,>50K & more
50%,3.5,\end{document},#1 <\\>
$5,5.5,#&<,#1 <\\>
"""
FAULT = re.compile(r"^(?:!|Missing character).*", re.MULTILINE)


def lessons() -> Iterator[tuple[str, Lesson]]:
    for key in samples.catalogue():
        lesson = Lesson.opening(key)
        yield key, lesson
        if "text" in lesson.data.kinds.values():
            bernoulli = replace(lesson.options, text_model="bernoulli")
            yield f"{key}, Bernoulli", replace(lesson, options=bernoulli)
    awkward = read_dataset("awkward.csv", AWKWARD.encode(), FileFormat())
    yield "awkward names", Lesson.opening().with_own(awkward)


def chains() -> Iterator[tuple[str, MarkovSettings]]:
    usual = MarkovSettings()
    yield "a counted chain", usual
    yield "awkward characters", replace(usual, source="characters", text=AWKWARD, alpha=0.5)
    for key in chain_samples():
        yield key, usual.taking(key)
    boxes = chain_samples()["boxes"].typed["en"]
    yield "a long trellis", usual.taking(replace(boxes, seen="red white " * 100))
    yield "awkward states", usual.taking(replace(boxes, states=tuple(AWKWARD.split(",")[:3])))


def chain_sections(settings: MarkovSettings) -> list[Section]:
    if settings.source == "hidden":
        return exports.hidden(read_chain(settings.typed))[1]
    lesson = Lesson(markov=settings)
    sequences = None if settings.is_typed else sequences_in(lesson)
    return exports.plain(ChainOnShow(settings, current_chain(lesson).chain, sequences))[1]


def network_sections(key: str) -> list[Section]:
    """Work out the sample's own question, given what it suggests observing."""
    sample = networks()[key]
    typed = sample.typed[language.get()]
    settings = NetworkSettings(key, evidence=tuple((node, 0) for node in sample.suggested))
    shown = NetworkOnShow(settings, Start(typed), read_network(typed))
    working = eliminating.worked(shown)
    assert working
    return eliminating.written(shown, working)[1]


def documents() -> Iterator[tuple[str, str]]:
    """Write each export in the current language."""
    for name, lesson in lessons():
        yield name, latex(fitted(lesson.data, lesson.options).explain(lesson.query))
    for key in networks():
        yield key, as_latex(network_sections(key))
    for name, settings in chains():
        yield name, as_latex(chain_sections(settings))


def faults(source: str) -> list[str]:
    """Return xelatex's errors, and the characters that its fonts lack."""
    with TemporaryDirectory() as folder:
        path = Path(folder) / "working.tex"
        path.write_text(source, encoding="utf-8")
        command = ["xelatex", "-interaction=batchmode", "-halt-on-error", path.name]
        status = subprocess.run(command, cwd=folder, capture_output=True).returncode
        log = path.with_suffix(".log").read_text(encoding="utf-8", errors="replace")
    found = list(dict.fromkeys(FAULT.findall(log)))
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
    for code in LANGUAGES:
        language.set(code)
        for name, source in documents():
            found = faults(source)
            print(f"{'FAILED' if found else 'ok':<7}{name} ({code})", *found, sep="\n    ")
            failures += bool(found)
    if failures:
        sys.exit(f"{failures} of the exports did not compile cleanly.")


if __name__ == "__main__":
    main()
