"""The figures on a page, as the pins of released behaviour hold them."""

import html
import re

NUMBER = re.compile(r"−?\d+(?:[.,/]\d+)*(?:%|×10[⁻⁰¹²³⁴-⁹]+)?")


def figures_in(page, key):
    """Every number that one component of the page shows, in order."""
    text = re.sub("<[^>]+>", " ", page.components[key]["html"])
    return NUMBER.findall(html.unescape(text))


def figures_on(page):
    """Every number that the whole page shows, in order, however it is divided into components."""
    keys = [key for key, data in page.components.items() if data.get("html")]
    return [figure for key in keys for figure in figures_in(page, key)]


def first_missing(pinned, shown):
    """The first pinned figure that is not shown in its place. A page may show more than it did."""
    rest = iter(shown)
    return next((figure for figure in pinned if figure not in rest), None)
