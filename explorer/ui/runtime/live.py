"""The part of a page that is redrawn by itself. Every other element costs both ends time."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

import streamlit as st

from explorer.ui.runtime.binding import Binding, widgets_drawn
from explorer.ui.runtime.rerun_queue import in_turn
from explorer.ui.session import Session

T = TypeVar("T")
KEY = "live"


@dataclass
class Live:
    session: Session
    take: Callable[[Session], None]  # applies what the live part's components have reported
    around: Callable[[Session], object]  # what the rest of the page shows
    echoed: bool = False  # whether the rest shows what follows from the widgets, too
    _drawn: object = None

    def show(self, draw: Callable[[], None]) -> None:
        """Draw the live part. A change that reaches beyond the live part reruns the whole page."""
        self._drawn = self._surroundings()

        @st.fragment(key=KEY)
        def part() -> None:
            with self.session.endpoint.lock, in_turn():
                self.session.activate_language()
                self.take(self.session)
                if self.session.destination is not None or not self._current():
                    st.rerun()
                draw()

        part()

    def only(self, binding: Binding[T]) -> Binding[T]:
        """Make a widget rerun the live part alone. Nothing else around may show its value."""

        def change(picked: T) -> None:
            current = self._current() and not (self.session.problem or self.echoed)
            binding.change(picked)
            if current:
                self._drawn = self._surroundings()
                st.rerun(KEY)

        return replace(binding, change=change)

    def _surroundings(self) -> object:
        return self.around(self.session), widgets_drawn(self.session)

    def _current(self) -> bool:
        return self._drawn == self._surroundings()
