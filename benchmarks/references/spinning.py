"""The app, with a long rerun planted: /priors?spin=2 spends 2 s of CPU in pure Python."""

import time

import streamlit as st

from explorer.cli import main
from explorer.ui.priors import page
from explorer.ui.session import Session

show = page.show


def spin_and_show(session: Session) -> None:
    end = time.thread_time() + float(st.query_params.get("spin", 0))
    while time.thread_time() < end:
        sum(n * n for n in range(1000))
    show(session)


if __name__ == "__main__":
    page.show = spin_and_show
    main()
