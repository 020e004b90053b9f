"""The sum behind each cell of a trellis, written once for the page and for every export."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from explorer.figures import numbers
from explorer.locales import _
from explorer.models.algebra.potential import Potential
from explorer.models.core.notation import subscript
from explorer.models.markov.names import UNOBSERVED, Names
from explorer.models.markov.reading import ChainReading
from explorer.models.markov.trellis import MOST_TIED, NOW, TIME, Sweep, Trellis
from explorer.tables.column import MISSING
from explorer.tables.table import abbreviated_list

LETTERS: dict[Sweep, str] = {"forward": "α", "backward": "β", "viterbi": "δ", "smoothed": "γ"}
LONGEST_PLAIN = 40  # symbols, beyond which a cell is mostly zeros and its logarithm says more


def titles() -> dict[Sweep, str]:
    return {
        "forward": _("Forward"),
        "backward": _("Backward"),
        "viterbi": _("Viterbi"),
        "smoothed": _("Posterior"),
    }


@dataclass(frozen=True)
class Sum:
    name: str
    formula: str
    worked: str
    result: str  # which begins with = or ≈
    note: str = ""


@dataclass(frozen=True, eq=False)
class Sums:
    """Writes one algorithm's sums. Columns count from 0 in code, and from 1 on screen."""

    reading: ChainReading
    sweep: Sweep

    @property
    def trellis(self) -> Trellis:
        return self.reading.trellis

    @property
    def length(self) -> int:
        return len(self.trellis.seen)

    @property
    def order(self) -> range:
        """The columns, in the order in which the algorithm fills them in."""
        return range(self.length)[:: -1 if self.sweep == "backward" else 1]

    @property
    def names(self) -> Sequence[str]:
        return self.reading.typed.names

    @property
    def in_logs(self) -> bool:
        return self.length > LONGEST_PLAIN or not self.trellis.start.is_exact

    @property
    def meaning(self) -> str:
        meanings = {
            "forward": "αₜ(j) = p(o₁…oₜ, xₜ=j)",
            "backward": _("βₜ(i) = p(the symbols after oₜ | xₜ=i)"),
            "viterbi": _("δₜ(j) = p(o₁…oₜ, the likeliest path to xₜ=j)"),
            "smoothed": _("γₜ(j) = p(xₜ=j | all the symbols)"),
        }
        return meanings[self.sweep]

    @property
    def notes(self) -> list[str]:
        notes = []
        if self.trellis.unobserved:
            notes.append(_("? is a step that was not observed. Any symbol fits, so p(? | j) = 1."))
        if Names(self.reading.typed.symbol_names).find(UNOBSERVED) is not None:
            notes.append(_("Here ? is one of the symbols. Rename it to mark unobserved steps."))
        if self.in_logs and self.sweep != "smoothed":
            notes.append(
                _("So long a product is too small to read, so each cell is its natural logarithm.")
            )
        return notes

    def symbol(self, t: int) -> str:
        k = int(self.trellis.seen[t])
        return UNOBSERVED if k == MISSING else self.reading.typed.symbol_names[k]

    def name(self, t: int, j: int, sweep: Sweep | None = None) -> str:
        return f"{LETTERS[sweep or self.sweep]}{subscript(t + 1)}({self.names[j]})"

    def brief(self, t: int, j: int) -> str:
        """Write a cell for the trellis itself, where room is short."""
        cell = self._cell(t, j)
        if self.sweep == "smoothed":
            return numbers.decimal(cell.numbers.item())
        text = self._number(cell)
        return text if self.in_logs or len(text) <= 9 else numbers.decimal(cell.cells.item())

    def of_cell(self, t: int, j: int) -> Sum:
        if self.sweep == "smoothed":
            return self._smoothed(t, j)
        name, result = self._ln(self.name(t, j)), self._result(self._cell(t, j))
        if self.sweep == "backward":
            return self._backward(t, j, name, result)
        emission = f"p({self.symbol(t)} | {self.names[j]})"
        emitted = self._emission(j, t)
        note = self._filtered(t, j) if self.sweep == "forward" else self._pointer(t, j)
        if not t:
            formula = self._ln_of(f"p(x₁={self.names[j]}) · {emission}")
            return Sum(name, formula, self._ln_of(f"{self._start(j)} × {emitted}"), result, note)
        earlier = f"{LETTERS[self.sweep]}{subscript(t)}(i) · p({self.names[j]} | i)"
        ways = [f"{self._factor(t - 1, i)} × {self._step(i, j)}" for i in self._states]
        if self.sweep == "forward":
            formula, worked = f"[Σ {earlier}]", f"({' + '.join(ways)})"
        else:
            formula, worked = f"[max {earlier}]", f"max({', '.join(ways)})"
        formula, worked = f"{formula} · {emission}", f"{worked} × {emitted}"
        return Sum(name, self._ln_of(formula), self._ln_of(worked), result, note)

    def answer(self, most: int | None = None) -> Sum:
        """Write the algorithm's result: p(o), or the first `most` states of the likeliest path."""
        last, trellis = self.length - 1, self.trellis
        if self.sweep == "viterbi":
            path = [self.names[j] for j in trellis.best_path[:most]]
            listed = " → ".join([*path, "…"][: self.length])
            ends = ", ".join(self._number(self._cell(last, j)) for j in self._states)
            name, result = self._ln(_("p(path, o)")), self._final(trellis.best_probability)
            return Sum(name, "", f"max({ends})", result, self._likeliest(listed))
        if self.sweep == "backward":
            formula = f"Σ p(x₁=j) · p({self.symbol(0)} | j) · β₁(j)"
            terms = [
                f"{self._start(j)} × {self._emission(j, 0)} × {self._factor(0, j)}"
                for j in self._states
            ]
        else:
            formula = f"Σ α{subscript(last + 1)}(j)"
            terms = [self._factor(last, j, "forward") for j in self._states]
        worked, result = self._ln_of(" + ".join(terms)), self._final(trellis.probability)
        return Sum(self._ln("p(o)"), self._ln_of(formula), worked, result)

    def prediction(self, t: int) -> tuple[list[Sum], list[Sum]]:
        """Write the distributions of an unobserved step's state, and of its symbol."""
        n = subscript(t + 1)
        shares = self.trellis.smoothed.given({TIME: t}).numbers.tolist()
        states = [
            Sum(f"p(x{n}={name} | o)", "", "", numbers.result(share, limit=numbers.READABLE))
            for name, share in zip(self.names, shares, strict=True)
        ]
        factors = [numbers.exact_or_decimal(share) for share in shares]
        symbols = []
        for k, share in enumerate(self.trellis.predicted_symbol(t).numbers.tolist()):
            name = f"p(o{n}={self.reading.typed.symbol_names[k]} | o)"
            emitted = (row.known[k].written for row in self.reading.emissions)
            worked = " + ".join(f"{x} × {p}" for x, p in zip(factors, emitted, strict=True))
            symbols.append(Sum(name, "", worked, numbers.result(share, limit=numbers.READABLE)))
        return states, symbols

    def _likeliest(self, path: str) -> str:
        count = self.trellis.best_path_count
        if count == 1:
            return _("Likeliest path: {path}", path=path)
        many = f"{count:,}" if count < MOST_TIED else _("at least {count:,}", count=count)
        if self.trellis.start.is_exact:
            return _("A tie: {count} paths are the likeliest. One is {path}", count=many, path=path)
        return _(
            "A tie, to within rounding: {count} paths are the likeliest. One is {path}",
            count=many,
            path=path,
        )

    def _backward(self, t: int, i: int, name: str, result: str) -> Sum:
        if t == self.length - 1:
            return Sum(name, "", "", result, _("No symbol is left to explain after the last."))
        later = f"β{subscript(t + 2)}(j)"
        formula = f"Σ p(j | {self.names[i]}) · p({self.symbol(t + 1)} | j) · {later}"
        ways = (
            f"{self._step(i, j)} × {self._emission(j, t + 1)} × {self._factor(t + 1, j)}"
            for j in self._states
        )
        return Sum(name, self._ln_of(formula), self._ln_of(" + ".join(ways)), result)

    def _smoothed(self, t: int, j: int) -> Sum:
        formula = f"{self.name(t, j, 'forward')} · {self.name(t, j, 'backward')} ÷ p(o)"
        product = f"{self._factor(t, j, 'forward')} × {self._factor(t, j, 'backward')}"
        total = self._multiplicand(self.trellis.probability)
        worked = (
            f"{product} ÷ ({total})" if "/" in total or "×" in total else f"{product} ÷ {total}"
        )
        result = numbers.result(self._cell(t, j).numbers.item())
        return Sum(self.name(t, j), formula, worked, result)

    def _filtered(self, t: int, j: int) -> str:
        if not self.trellis.is_possible:
            return ""
        share = self.trellis.filtered.given({TIME: t, NOW: j}).numbers.item()
        n = subscript(t + 1)
        asked = f"p(x{n}={self.names[j]} | {f'o₁…o{n}' if t else 'o₁'})"
        return _("Its share of the column is {share}.", share=f"{asked} {numbers.result(share)}")

    def _pointer(self, t: int, j: int) -> str:
        best = [self.names[i] for i in self.comes_from(t, j)]
        if len(best) > 1:
            return _("A tie: the best ways here come from {states}.", states=abbreviated_list(best))
        return _("The best way here comes from {state}.", state=best[0]) if best else ""

    def comes_from(self, t: int, j: int) -> list[int]:
        """Follow Viterbi's back-pointers: several on a tie, none if no path reaches the cell."""
        if not t or self._cell(t, j).in_logs().cells == -math.inf:
            return []
        return self.trellis.best_sources(t, j)

    @property
    def _states(self) -> range:
        return range(len(self.names))

    def _cell(self, t: int, j: int, sweep: Sweep | None = None) -> Potential:
        columns: Potential = getattr(self.trellis, sweep or self.sweep)
        return columns.given({TIME: t, NOW: j})

    def _start(self, j: int) -> str:
        return self.reading.start.known[j].written

    def _step(self, i: int, j: int) -> str:
        return self.reading.rows[i].known[j].written

    def _emission(self, j: int, t: int) -> str:
        k = int(self.trellis.seen[t])
        return "1" if k == MISSING else self.reading.emissions[j].known[k].written

    def _factor(self, t: int, j: int, sweep: Sweep | None = None) -> str:
        return self._multiplicand(self._cell(t, j, sweep))

    def _multiplicand(self, cell: Potential) -> str:
        return f"exp({self._number(cell)})" if self.in_logs else self._number(cell)

    def _ln(self, name: str) -> str:
        return f"ln {name}" if self.in_logs else name

    def _ln_of(self, expression: str) -> str:
        return f"ln({expression})" if self.in_logs else expression

    def _number(self, cell: Potential) -> str:
        if self.in_logs:
            return _logarithm(float(cell.in_logs().cells))
        return numbers.intermediate(cell.cells.item(), self.reading.in_fractions)[1]

    def _result(self, cell: Potential) -> str:
        if not self.in_logs:
            return " ".join(numbers.intermediate(cell.cells.item(), self.reading.in_fractions))
        text = self._number(cell)
        return f"{'=' if text in ('0', '−∞') else '≈'} {text}"

    def _final(self, cell: Potential) -> str:
        if self.in_logs:
            return self._result(cell)
        value = cell.cells.item()
        return numbers.result(value, numbers.working_digits(value))


def _logarithm(log: float) -> str:
    if log == -math.inf:
        return "−∞"
    return f"{log:.3f}".replace("-", "−") if log else "0"
