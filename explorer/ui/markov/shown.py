"""What the page adds to the chain on show: its blocks of states, and its words."""

from functools import cached_property

from explorer.lesson.shown_chain import ShownChain
from explorer.locales import _
from explorer.ui.markov.figures.blocks import Blocks


class OnShow(ShownChain):
    @cached_property
    def blocks(self) -> Blocks:
        return Blocks(self.chain.states, self.order, self.settings.blocks)

    @property
    def example_text(self) -> str:
        names = [self.chain.states[state] for state in self.example]
        return (" → " if any(" " in name for name in names) else self.settings.joiner).join(names)

    def about_start(self) -> str | None:
        """Say where the path's p(x₁) comes from, if it is counted or given."""
        opening = self.path_start.opening
        if opening == "given":
            return _("The first state is given, so p(x₁) is 1.")
        if opening != "counted" or not self.sequences:
            return None
        count, smoothed = len(self.sequences.firsts), bool(self.chain.alpha)
        if count > 1 and smoothed:
            return _(
                "p(x₁) is the share of the {count:,} sequences that begin so, smoothed by α.",
                count=count,
            )
        if count > 1:
            return _("p(x₁) is the share of the {count:,} sequences that begin so.", count=count)
        if smoothed:
            return _("p(x₁) is that state's share of the sequence, smoothed by α.")
        return _("p(x₁) is that state's share of the sequence.")
