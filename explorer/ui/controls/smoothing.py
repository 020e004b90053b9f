"""The smoothing controls, which are beside the page's title wherever α matters."""

from explorer.locales import _
from explorer.models.core.options import Options
from explorer.ui.controls import widgets
from explorer.ui.runtime.binding import Binding, bind
from explorer.ui.session import Session

USUAL_ALPHA = 5.0  # where the slider ends, unless more was typed


def slider(alpha: float, binding: Binding[float], disabled: bool = False) -> None:
    most = max(USUAL_ALPHA, alpha)
    widgets.slider(
        _("Smoothing α"), 0.0, most, binding, step=0.1, format="%g", width=250, disabled=disabled
    )


def alpha_slider(session: Session) -> None:
    alpha = float(session.lesson.options.alpha)
    slider(
        alpha, bind(session, "alpha-options", alpha, lambda new: session.change(Options, alpha=new))
    )


def prior_toggle(session: Session) -> None:
    options = session.lesson.options
    binding = bind(
        session,
        "smooth_prior-options",
        options.smooth_prior,
        lambda new: session.change(Options, smooth_prior=new),
    )
    widgets.toggle(
        _("Smooth the prior too"),
        binding,
        help=_("Adds α to the class counts, as Li Hang, Zhou Zhihua and Weka do."),
        disabled=options.prior != "counted",  # a given prior has no counts
    )
