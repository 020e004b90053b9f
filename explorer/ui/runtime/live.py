"""The live part of a page: a Streamlit fragment that reruns without the rest, to save time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import streamlit as st

from explorer.ui.runtime.binding import Binding, widgets_drawn
from explorer.ui.runtime.rerun_queue import queued
from explorer.ui.session import Session

T = TypeVar("T")
KEY = "live"


@dataclass
class Live:
    """A fragment that falls back to a full rerun whenever the rest of the page would be stale."""

    session: Session
    apply_edits: Callable[[Session], None]  # applies what the live part's components have reported
    outside_state: Callable[[Session], object]  # returns the state that the rest of the page shows
    needs_full_rerun: bool = False  # whether the rest also depends on the live part's widgets
    _drawn_outside: object = None

    def show(self, draw: Callable[[], None]) -> None:
        """Draw the live part. A change that reaches beyond the live part reruns the whole page."""
        self._drawn_outside = self._outside_state()

        @st.fragment(key=KEY)
        def part() -> None:
            with self.session.endpoint.lock, queued():
                self.session.activate_language()
                self.apply_edits(self.session)
                if self.session.destination is not None or not self._is_outside_current():
                    st.rerun()
                draw()

        part()

    def only(self, binding: Binding[T]) -> Binding[T]:
        """Return a binding whose widget reruns only the live part.

        The rest of the page must not show the widget's value.
        """

        def change(picked: T) -> None:
            can_rerun_alone = self._is_outside_current() and not (
                self.session.problem or self.needs_full_rerun
            )
            binding.change(picked)
            if can_rerun_alone:
                self._drawn_outside = self._outside_state()
                st.rerun(KEY)

        return replace(binding, change=change)

    def _outside_state(self) -> object:
        return self.outside_state(self.session), widgets_drawn(self.session)

    def _is_outside_current(self) -> bool:
        return self._drawn_outside == self._outside_state()
