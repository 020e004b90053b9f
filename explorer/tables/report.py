"""The one report on a table, which the app, the API and the command line all print."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import partial

from explorer.locales import Message
from explorer.tables import limits
from explorer.tables.cells import DASHES
from explorer.tables.counts import weight_offers
from explorer.tables.dataset import Dataset
from explorer.tables.findings import Finding, merged, quoted
from explorer.tables.kind_findings import kind_findings
from explorer.tables.odd_values import OddValues, odd_values, unread_numbers
from explorer.tables.steps import EmptyStrays, MergeCase, Respell, take
from explorer.tables.targets import CLASS_NAMES

CLASS = "class"
GAP_WORDS = ("NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "n.a.", "N.A.", "n.a", "k.A.")


def report(
    data: Dataset, dismissed: Collection[str] = (), columns: Iterable[str] | None = None
) -> list[Finding]:
    """List what was decided about a table, and what is in doubt. `columns` limits it to some."""
    of_file = standing(data.source.reading.report if data.source.reading else (), dismissed)
    if sideways := [finding for finding in of_file if finding.topic == "sideways"]:
        return sideways  # transposing would make every other finding obsolete
    names = list(data.table.columns if columns is None else columns)
    counts = [found for found in weight_offers(data) if set(found.columns) <= set(names)]
    found = [*_of_class(data), *counts]
    for name in names:
        found += [*kind_findings(data, name), *cell_findings(data, name, dismissed)]
    return [*of_file, *merged(standing(found, dismissed))]


def standing(findings: Iterable[Finding], dismissed: Collection[str]) -> list[Finding]:
    """Keep the findings that the user has not dismissed."""
    return [finding for finding in findings if finding.key not in dismissed]


def _of_class(data: Dataset) -> Iterator[Finding]:
    """Report a class that was guessed, where the table does not settle it."""
    choose = Message("Choose the class")
    if others := [name for name in data.open_candidates if name != data.target]:
        message = Message(
            "The table does not say which column is the class. “{target}” is predicted, but it may "
            "be {others}.",
            target=data.target,
            others=" / ".join(f"“{name}”" for name in others),
        )
        yield Finding(CLASS, message, choose, {"target": ...})
    if data.target not in data.candidates or data.target.casefold() in CLASS_NAMES:
        return
    for name, column in data.table.columns.items():
        is_labels = name.casefold() == "y" and not (column.numbers % 1 > 0).any()
        if is_labels and len(column.categories.values) > limits.CLASSES:
            message = Message(
                "it has over {most} different values, too many for a class, so “{target}” is "
                "predicted instead.",
                most=limits.CLASSES,
                target=data.target,
            )
            yield Finding("passed over", message, choose, {"target": ...}, columns=(name,))


def cell_findings(data: Dataset, name: str, dismissed: Collection[str]) -> Iterator[Finding]:
    """Find the cells of one column that may not mean what they are read as."""
    column, reads = data.table[name], data.reads(name)
    odd = list(odd_values(column, reads))
    yield from (_respelling(name, values) for values in odd)
    if reads == "numbers":
        unread = [_respelling(name, values) for values in unread_numbers(column)]
        yield from standing(unread, dismissed) or _strays(data, name)
    elif reads == "categories":
        yield from _gap_words(data, name, {value for values in odd for value in values.meanings})
        yield from _letter_case(data, name)
        yield from _initials(data, name)


def _respelling(name: str, odd: OddValues) -> Finding:
    return _respelt(odd.topic, name, odd.message, odd.button, odd.meanings)


def _respelt(
    topic: str, name: str, message: Message, button: Message, meanings: Mapping[str, str]
) -> Finding:
    """Make a finding whose button replaces some values by their meanings."""
    change = partial(take, step=Respell(name, tuple(meanings.items())))
    return Finding(topic, message, button, change=change, columns=(name,))


def _strays(data: Dataset, name: str) -> Iterator[Finding]:
    """Report the words in a number column."""
    column = data.table[name]
    if len(strays := column.strays):
        message = Message(
            "words among the numbers count as missing, such as {cells}.",
            cells=quoted([column.text_at(int(strays[0]))]),
        )
        change = partial(take, step=EmptyStrays(name))
        yield Finding("stray", message, Message("Empty them"), change=change, columns=(name,))


def _gap_words(data: Dataset, name: str, named: Collection[str]) -> Iterator[Finding]:
    """Report categories such as NA that may mean a missing value, unless already `named`."""
    values = data.table[name].categories.values
    has_signs = any(value.startswith(("+", "＋", "±")) for value in values)
    words = GAP_WORDS if has_signs else GAP_WORDS + DASHES
    if found := [value for value in values if value in words and value not in named]:
        message = Message(
            "{cells} is counted as a value, but may mean that the cell is missing.",
            cells=quoted(found[:1]),
        )
        yield _respelt("gap", name, message, Message("Make them missing"), dict.fromkeys(found, ""))


def _letter_case(data: Dataset, name: str) -> Iterator[Finding]:
    categories = data.table[name].categories
    if categories.merged:
        yield Finding(
            "merged",
            Message(
                "values that differ only in letter case count as one: {spellings}.",
                spellings=categories.merged_spellings,
            ),
            Message("Keep them apart"),
            change=partial(take, step=MergeCase(name, False)),
            columns=(name,),
            done=Message("letter case merged"),
        )
    folded = Counter(value.casefold() for value in categories.values)
    if alike := [value for value in categories.values if folded[value.casefold()] > 1]:
        message = Message(
            "values that differ only in letter case are kept apart: {cells}. "
            "Do they mean the same?",
            cells=quoted(alike),
        )
        change = partial(take, step=MergeCase(name, True))
        yield Finding("apart", message, Message("Merge them"), change=change, columns=(name,))


def _initials(data: Dataset, name: str) -> Iterator[Finding]:
    if meant := data.table[name].categories.initials:
        pairs = ", ".join(f"{letter} = {word}" for letter, word in list(meant.items())[:8])
        message = Message("do these mean the same? {pairs}.", pairs=pairs)
        yield _respelt("initials", name, message, Message("Merge them"), meant)
