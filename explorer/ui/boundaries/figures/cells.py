"""The cells of a given model, and those of the probe."""

from collections.abc import Mapping, Sequence

from htpy import Element, Node, b, div, p, span, table, tbody, td, th, thead, tr

from explorer.figures import cells, numbers
from explorer.figures.actions import act
from explorer.figures.palette import chip
from explorer.locales import Message, _
from explorer.models.core.notation import subscript
from explorer.models.core.probability import about
from explorer.models.given.gaussians import MOST_CLASSES, GaussianCell, TypedGaussians

FEW_FAULTS = 3


def gaussian_cells(typed: TypedGaussians) -> Node:
    is_line = typed.dimensions == 1
    spread = _("Variance σ²") if is_line else _("Covariance Σ")
    titles = [th(scope="col")[title] for title in (_("Prior"), _("Mean μ"))]
    head = tr[
        th(scope="col", colspan="2")[_("Class")],
        titles,
        th(scope="col", colspan=str(typed.dimensions))[spread],
        td,
    ]
    bodies = [tbody[_rows(typed, k)] for k in range(len(typed.classes))]
    notes = [about("p(y)", note)] if (note := typed.prior.note) else []
    sharing = _("One variance for all") if is_line else _("One covariance for all")
    return [
        div(".scroll")[table(".gaussians")[thead[head], bodies]],
        cells.faults(list(dict.fromkeys(typed.faults.values()))[:FEW_FAULTS], notes),
        p(".choices")[
            len(typed.classes) < MOST_CLASSES and cells.add(_("Class"), "add"),
            act(".tick", "share", pressed=typed.shared)[sharing],
            act(".tick", "dimensions", pressed=is_line)[_("One dimension")],
        ],
    ]


def _rows(typed: TypedGaussians, k: int) -> list[Element]:
    """Give a class a row for each dimension, so that its covariance looks as it does in print."""
    texts, label = typed.classes[k], typed.labels[k]

    def cell(title: str, text: str, part: str, i: int = 0, j: int = 0, hint: str = "") -> Element:
        place: GaussianCell = (k, part, i + j)
        action = ["write", str(k), part, str(i), str(j)]
        look = ".name" if part == "name" else ""
        wrong = place in typed.faults
        return td[cells.cell(title, text, *action, hint=hint, wrong=wrong, look=look)]

    def covariance(i: int, j: int) -> Element:
        if typed.shared and k:
            return td
        symbol = "σ²" if typed.dimensions == 1 else f"Σ{subscript(11 + 10 * i + j)}"
        title = _("{entry} of class {label}", entry=symbol, label=label)
        return cell(title, texts.covariance[i + j], "covariance", i, j)

    def gaussian(i: int) -> list[Element]:
        title = _("{entry} of class {label}", entry=f"μ{subscript(i + 1)}", label=label)
        entries = [covariance(i, j) for j in range(typed.dimensions)]
        return [cell(title, texts.mean[i], "mean", i), *entries]

    prior = typed.prior.ratios[k]
    filled = numbers.fraction(prior) if prior else ""
    removal = _("Remove class {label}", label=label)
    first = tr[
        td[chip(k, "")],
        cell(_("Name of class {number}", number=k + 1), texts.name, "name"),
        cell(_("Prior of class {label}", label=label), texts.prior, "prior", hint=filled),
        gaussian(0),
        td[
            len(typed.classes) > 2 and cells.remove(removal, "remove", str(k), name=typed.labels[k])
        ],
    ]
    return [first] if typed.dimensions == 1 else [first, tr[td, td, td, gaussian(1), td]]


def probe_cells(names: Sequence[str], texts: Sequence[str], faults: Mapping[int, Message]) -> Node:
    boxes = [
        span(".whole")[b[name], " = ", cells.cell(name, text, "probe", str(j), wrong=j in faults)]
        for j, (name, text) in enumerate(zip(names, texts, strict=True))
    ]
    return [p(".point")[boxes], cells.faults(list(dict.fromkeys(faults.values())))]
