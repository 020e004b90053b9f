"""The working to take away: LaTeX, Markdown and a script. Users' text stays text in each."""

import re
from collections import Counter
from collections.abc import Callable, Mapping

import numpy as np

from explorer.figures import numbers
from explorer.figures.working import equals, probability, verdict_sentence
from explorer.locales import _
from explorer.models.answer import Answer
from explorer.models.naive_bayes import NaiveBayes
from explorer.models.network import Variable
from explorer.models.options import Options
from explorer.models.tally import Tally
from explorer.tables.cells import category_key
from explorer.tables.table import Table

_TEX = {
    **{mark: f"\\{mark}" for mark in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "-": "{-}",
    "×": r"$\times$",
    "÷": r"$\div$",
    "−": "$-$",
    "α": r"$\alpha$",
    "∞": r"$\infty$",
    **{
        mark: f"\\textsuperscript{{{plain}}}"
        for mark, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", [*"0123456789", "$-$"], strict=True)
    },
}


def _sections(answer: Answer) -> list[tuple[str, list[str]]]:
    total, sections = numbers.product(answer.evidence, answer.log_evidence), []
    for k, label in enumerate(answer.joint):
        each = (
            part
            for term in answer.terms
            for part in [*term.parts, term]
            if part.given or part is term
        )
        lines = [f"{probability(term, label)} = {numbers.factor(term, k)}" for term in each]
        joint = numbers.product(answer.joint[label], answer.log_joint[label])
        lines.append(
            f"p(x, y) = {' × '.join(numbers.factor(term, k) for term in answer.terms)} = {joint}"
        )
        if answer.posterior:
            exact = numbers.exact(answer.posterior[label])
            results = filter(
                None,
                [
                    f"{joint} ÷ ({total})" if "/" in total else f"{joint} ÷ {total}",
                    exact,
                    numbers.posterior(answer, label),
                ],
            )
            lines.append(f"p(y | x) = {' = '.join(results)}")
        sections.append((_("Class {label}", label=label), lines))
    asked = [equals(name, value) for term in answer.terms for name, value in term.given.items()]
    ratios = [
        ratio
        for term in answer.terms
        for part in [term, *term.parts]
        for ratio in part.ratios or ()
    ]
    alpha = numbers.count(max(ratio.alpha for ratio in ratios))
    return [
        (_("Naive Bayes"), [*asked, f"α = {alpha}"]),
        *sections,
        (_("Posterior"), [verdict_sentence(answer), *map(_, answer.notes)]),
    ]


def _document(
    answer: Answer, escape: Callable[[str], str], heading: str, item: str, end: str
) -> str:
    return "".join(
        heading % escape(title) + "".join(item % escape(line) for line in lines) + end
        for title, lines in _sections(answer)
    )


def markdown(answer: Answer) -> str:
    def escape(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>#$&~!:@]", r"\\\g<0>", text)

    return _document(answer, escape, "## %s\n\n", "- %s\n", "\n")


def latex(answer: Answer) -> str:
    def escape(text: str) -> str:
        return "".join(_TEX.get(mark, mark) for mark in text if mark.isprintable())

    body = _document(
        answer, escape, "\\subsection*{%s}\n\\begin{itemize}\n", "\\item{} %s\n", "\\end{itemize}\n"
    )
    kind = "ctexart" if re.search("[\u3000-\u9fff]", body) else "article"
    opening = f"% Compile with xelatex.\n\\documentclass{{{kind}}}\n\\begin{{document}}\n"
    return f"{opening}{body}\\end{{document}}\n"


def script(model: NaiveBayes, table: Table, query: Mapping[str, str], options: Options) -> str:
    """Values are written as the page counted them, since bins and case are choices of the page."""
    columns, kinds, asked = {}, {}, {}
    for factor in model.factors:
        [name] = factor.columns
        columns[name], kinds[name] = table[name].texts.tolist(), model.kinds[name]
        asked[name] = query.get(name, "")
        if isinstance(factor, Tally):
            spelt = np.array([*_apart(factor.values), ""], object)
            columns[name], kinds[name] = spelt[Variable.of(factor, table).x].tolist(), "category"
            asked[name] = spelt[factor.position(asked[name])]
    columns[model.target] = np.array([*_apart(model.classes), ""], object)[
        table[model.target].categories.codes
    ].tolist()
    cells = "".join(f"    {name!r}: {texts!r},\n" for name, texts in columns.items())
    return (
        "import pandas as pd\nfrom explorer import NaiveBayes\n\n"
        f"table = pd.DataFrame({{\n{cells}}})\n"
        f"model = NaiveBayes.fit(\n    table,\n    target={model.target!r},\n    kinds={kinds!r},\n"
        f"    alpha={float(model.alpha)!r},\n    "
        f"smooth_prior={model.smooth_prior},\n    variance={options.variance!r},\n"
        f"    text_model={options.text_model!r},\n)\n"
        f"answer = model.explain({asked!r})\n"
        "print(answer.joint)\nprint(answer.posterior)\n"
    )


def _apart(values: tuple[str, ...]) -> list[str]:
    """Values that were kept apart get primes, or the API would merge them by their case."""
    keys = [category_key(value) for value in values]
    seen: Counter[str | float] = Counter()
    spelt = []
    for value, key in zip(values, keys, strict=True):
        spelt.append(value + "′" * seen[key])
        seen[key] += 1
    return spelt
