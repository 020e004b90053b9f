"""Find cells that would lose part of their meaning if they were read as plain numbers."""

import re

import numpy as np

from explorer.tables import buffers, cells
from explorer.tables.column import FEW_VERSIONS, Column

HEAD = 2000  # cells that show whether a column has only a few values
_CURRENCY = "[$€£¥￥₹₩₽元]"
_SIGNED = r"^(?:\([0-9]+\)|[0-9]+-)$"
_AMOUNT = f"[0-9][.,][0-9]|{_CURRENCY}"


def is_more_than_numbers(column: Column) -> bool:
    """Return whether a column must stay text, for its kind to be guessed and reported."""
    return bool(mixed_signs(column) or signed_code(column) or versions(column))


def mixed_signs(column: Column) -> tuple[str, ...]:
    """Find two cells that cannot be compared: 12% beside 0.14, or dollars beside euros."""
    if column.holds_numbers or buffers.is_within(buffers.arrow(column.texts), "&", "~"):
        return ()
    texts, is_number = column.texts, ~np.isnan(column.numbers)
    if is_number.mean() < 1 / 2:
        return ()
    priced = cells.distinct(texts[is_number & cells.contain(texts, _CURRENCY)])
    by_sign = {re.findall(_CURRENCY, text)[0].translate(_YUAN): text for text in priced}
    if len(by_sign) > 1:
        return tuple(by_sign.values())[:2]
    in_percent = is_number & cells.contain(texts, "[%％]")
    sizes, bare = np.abs(column.numbers), is_number & ~in_percent & (column.numbers != 0)
    if in_percent.any() and bare.any() and sizes[bare].max() <= 1 < sizes[in_percent].max():
        return column.text_at(int(in_percent.argmax())), column.text_at(int(bare.argmax()))
    return ()


_YUAN = str.maketrans("￥元", "¥¥")


def signed_code(column: Column) -> str | None:
    """Find a cell such as 5- or (1), unless decimals or a currency prove it an amount."""
    if column.holds_numbers:
        return None
    array = buffers.arrow(column.texts)
    if any(re.search(_AMOUNT, text or "") for text in array[:3].to_pylist()):
        return None  # as the first cells of most measurements show, with no search of the rest
    if buffers.is_within(array, ".", "~"):  # which is past the bracket and the minus
        return None
    if cells.contain(column.texts.iloc[:HEAD], _AMOUNT).any():
        return None
    signed = cells.contain(column.texts, _SIGNED)
    return column.text_at(int(signed.argmax())) if signed.any() else None


def versions(column: Column) -> tuple[str, ...]:
    """Find 1.1 beside 1.10 among a few values that repeat."""
    if column.holds_numbers:
        return ()
    array = buffers.arrow(column.texts)
    if len(set(array[: FEW_VERSIONS + 5].to_pylist())) > FEW_VERSIONS:
        return ()
    head = set(array[: cells.SAMPLE].to_pylist())
    is_few = len(head) <= min(FEW_VERSIONS, len(column.cells) / 2)
    return column.versions if is_few and any("." in (text or "") for text in head) else ()
