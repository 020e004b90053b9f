"""What each of the usual slips is called."""

from explorer.locales import _
from explorer.models.core.steps import Slip


def slip_names() -> dict[Slip, str]:
    return {
        "all rows": _("divided by all the rows, not by those of the condition"),
        "reversed": _("took p(y|x) for p(x|y)"),
        "no prior": _("left out the prior"),
        "added": _("added instead of multiplying"),
        "unnormalised": _("did not normalise"),
        "numerator": _("smoothed the numerator alone"),
        "deviation": _("used the variance as the standard deviation"),
        "variance": _("used the standard deviation as the variance"),
    }
