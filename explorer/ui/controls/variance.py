"""The choice of a variance's divisor, which the first page and Boundaries share."""

from collections.abc import Callable

from explorer.locales import _
from explorer.models.core.options import Options
from explorer.ui.runtime.binding import bind
from explorer.ui.session import Session


def divisor_picker(session: Session, key: str, widget: Callable[..., object]) -> None:
    """Offer n − 1 and n in a widget that takes a label, the choices and a binding."""
    divisors = {"n-1": _("n − 1 (unbiased, as in R)"), "n": _("n (maximum likelihood)")}
    variance = session.lesson.options.variance
    binding = bind(session, key, variance, lambda new: session.change(Options, variance=new))
    widget(_("Divide a variance by"), divisors, binding)
