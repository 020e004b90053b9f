"""Compile the LaTeX export of every sample, and of a table with awkward names: `make latex`."""

import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.lesson import Lesson, read_dataset
from explorer.locales import LANGUAGES, language
from explorer.models.classifiers.naive_bayes import fitted
from explorer.tables import samples
from explorer.tables.files.records import FileFormat
from explorer.ui.naive_bayes.figures.exports import latex

AWKWARD = r"""100% $a_b$,c\d #1 & e^f,~{g} <h> |i|,[类_别]
50%,1.5,\end{document},>50K & more
$5,2.5,a_b^c~,>50K & more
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
    for name, lesson in lessons():
        for code in LANGUAGES:
            language.set(code)
            model = fitted(lesson.data, lesson.options)
            found = faults(latex(model.explain(lesson.query)))
            print(f"{'FAILED' if found else 'ok':<7}{name} ({code})", *found, sep="\n    ")
            failures += bool(found)
    if failures:
        sys.exit(f"{failures} of the exports did not compile cleanly.")


if __name__ == "__main__":
    main()
