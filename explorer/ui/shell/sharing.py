"""The address bar, and the Share dialog."""

import ipaddress
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlencode, urlsplit

import streamlit as st
from htpy import Node, img, p

from explorer.lesson import Lesson
from explorer.locales import _
from explorer.storage import lesson_files, lessons
from explorer.tables.dataset import Dataset
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import html
from explorer.ui.runtime.downloads import save_button
from explorer.ui.session import Session
from explorer.ui.shell import tour
from explorer.ui.shell.tour import TourView

SCANNABLE = 300  # characters; a denser code cannot be read from the back of a room
WRAPPED = 600  # characters; a longer link is shown on one line


@dataclass(frozen=True)
class Link:
    lesson: Lesson
    private: bool  # whether its table is an upload that must stay out
    state: str
    whole: bool


@dataclass
class SharingView:
    allowed: str | None = None  # the token of an upload that may enter a link
    saved: Dataset | None = None  # as the last lesson file had it
    link: Link | None = None


def _link(session: Session, lesson: Lesson) -> Link:
    last, source = session.view(SharingView).link, lesson.data.source
    private = bool(source.file_name) and session.view(SharingView).allowed != source.token
    if last and last.lesson == lesson and last.private == private:
        return last
    whole = None if private else lessons.to_link(lesson)
    state = lessons.to_link(lessons.without_table(lesson)) if whole is None else whole
    link = Link(lesson, private, state or "", whole is not None)
    session.view(SharingView).link = link
    return link


def address(session: Session) -> str:
    """For a reload: the user's own lesson, and their place in the tour."""
    return _query(session, _link(session, tour.own_lesson(session)).state, tour.is_on(session))


def shared(session: Session) -> str:
    """For others: what is on the screen."""
    if tour.is_on(session) and session.lesson is session.view(TourView).step_as_given:
        return _query(session, "", touring=True)
    return _query(session, _link(session, session.lesson).state, touring=False)


def _query(session: Session, state: str, touring: bool) -> str:
    parts = {
        "lang": session.language,
        "s": state,
        "tour": touring and session.view(TourView).step + 1,
    }
    return "?" + urlencode({name: value for name, value in parts.items() if value})


def unsaved(session: Session) -> bool:
    """Whether a reload would lose something."""
    lesson = tour.own_lesson(session)
    return not (_link(session, lesson).whole or session.view(SharingView).saved is lesson.data)


def keep_address(session: Session) -> None:
    warning = _(
        "This table or text is not in the link, so a reload will lose it. "
        "Share saves it as a lesson file."
    )
    if tour.is_on(session):
        warning = _("Your own table waits outside the link, so a reload will lose it.")
    html(session, "address", unsaved(session) and p(".note")[warning], address=address(session))


def button(session: Session) -> None:
    if st.button(_("Share"), icon=":material/share:", width="stretch", key="share"):
        st.dialog(_("Share"), width="medium", on_dismiss="rerun")(_dialog)(session)


def _dialog(session: Session) -> None:
    with session.wire.lock:  # a dialog reruns by itself
        session.speak()
        _offer(session)


def _offer(session: Session) -> None:
    source, sharing = session.lesson.data.source, session.view(SharingView)

    def allow(allowed: bool) -> None:
        sharing.allowed = source.token if allowed else None

    if source.file_name:
        binding = bind(session, "include", sharing.allowed == source.token, allow)
        st.checkbox(_("Put my table in the link. Anyone with the link can read it."), **binding)
    packed = _link(session, session.lesson)
    if not (packed.whole or packed.private):
        st.warning(
            _("This is too large for a link, which holds 8,000 characters. Save it as a file.")
        )
    origin = st.context.url or ""
    link = origin + shared(session)
    st.code(link, language=None, wrap_lines=len(link) < WRAPPED)
    html(session, "qr", len(link) <= SCANNABLE and _qr_code(link), address=address(session))
    if _is_local(urlsplit(origin).hostname or ""):
        st.info(
            _(
                "This address works on this computer only. To serve a class, start the app with "
                "`--host 0.0.0.0`, and open it by this computer's network address."
            )
        )
    name = f"{session.lesson.data.source.stem}.lesson.json"
    save_button(_("Save as a lesson file"), "save-lesson", name, partial(_file, session))


def _qr_code(link: str) -> Node:
    import segno

    code = segno.make(link, error="l", micro=False).svg_data_uri(light="white", omitsize=True)
    return img(".qr", src=code, alt=_("The link as a QR code"))


def _file(session: Session) -> str:
    session.view(SharingView).saved = session.lesson.data
    return lesson_files.to_file(session.lesson, session.route, session.language)


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback or host == "0.0.0.0"
    except ValueError:
        return host == "localhost"
