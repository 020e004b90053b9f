"""Where the table comes from: a sample, a file or nothing, and which column is its class."""

import streamlit as st

from explorer.locales import _
from explorer.tables import samples
from explorer.ui.session import Session
from explorer.ui.widgets import bind, plain

OWN, BLANK = "own", "blank"


def table_source(session: Session) -> None:
    sample_picker(session)
    uploader(session)
    target_picker(session)


def sample_picker(session: Session) -> None:
    source, catalogue = session.lesson.data.source, samples.catalogue()
    titles = {key: sample.title[session.language] for key, sample in catalogue.items()}
    if not source.sample:
        titles = {OWN: source.file_name or _("My table")} | titles
    titles[BLANK] = _("Blank table")

    def picked(key: str) -> None:
        if key != OWN:
            lesson = session.lesson
            session.set(lesson.with_blank() if key == BLANK else lesson.with_sample(key))

    name = "sample" if source.sample else f"sample-{source.token}"
    binding = bind(session, name, source.sample or OWN, picked)
    st.selectbox(
        _("Table"), list(titles), format_func=titles.__getitem__, filter_mode=None, **binding
    )
    if source.sample:
        st.caption(plain(catalogue[source.sample].credit[session.language]))


def uploader(session: Session) -> None:
    key = f"upload-{session.uploads}"

    def uploaded() -> None:
        if file := st.session_state[key]:
            session.uploads += 1  # a new, empty uploader, so that the same file can come again
            session.attempt(
                lambda: session.set(session.lesson.with_file(file.name, file.getvalue()))
            )

    st.file_uploader(_("Upload CSV or Excel"), key=key, on_change=uploaded)


def target_picker(session: Session) -> None:
    def picked(name: str) -> None:
        session.update(data=session.lesson.data.edited(target=name))

    data = session.lesson.data
    binding = bind(session, "target", data.target, picked)
    st.selectbox(_("Column to predict (y)"), list(data.table.columns), **binding)
