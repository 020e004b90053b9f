"""The address bar, the Share dialog, and opening a link or a lesson file."""

import ipaddress
from functools import partial
from urllib.parse import urlencode, urlsplit

import streamlit as st
from htpy import img, p

from explorer.locales import _
from explorer.storage import lessons
from explorer.ui.components import html, save_button
from explorer.ui.session import Session, current
from explorer.ui.widgets import bind

SCANNABLE = 300  # characters; a denser code cannot be read from the back of a room


def _packed(session: Session) -> tuple[str, bool]:
    """The state for a link, and whether it is all there."""
    lesson = session.set_aside[0] if session.set_aside else session.lesson
    private = bool(lesson.data.source.file_name) and session.shared != lesson.data.source.token
    if session.packed is None or session.packed[0] is not lesson or session.packed[1] != private:
        whole = None if private else lessons.to_link(lesson)
        rest = lessons.to_link(lessons.without_table(lesson)) if whole is None else whole
        session.packed = lesson, private, rest or "", whole is not None
    return session.packed[2:]


def address(session: Session) -> str:
    parts = {"lang": session.language, "s": _packed(session)[0]}
    parts["tour"] = str(session.tour_step + 1) if session.set_aside else ""
    return "?" + urlencode({name: value for name, value in parts.items() if value})


def keep_address(session: Session) -> None:
    """Also says what a reload would lose."""
    unsaved = (
        not _packed(session)[1]
        and session.saved is not session.lesson.data
        and not session.set_aside
    )
    warning = _(
        "This table or text is not in the link, so a reload will lose it. "
        "Share saves it as a lesson file."
    )
    html(
        session,
        "address",
        unsaved and p(".note")[warning],
        address=address(session),
    )


def share_button(session: Session) -> None:
    if st.button(_("Share"), icon=":material/share:", width="stretch", key="share"):
        st.dialog(_("Share"), width="medium", on_dismiss="rerun")(_dialog)()


def _dialog() -> None:
    session = current()
    source = session.lesson.data.source
    if source.file_name:
        include = lambda yes: setattr(session, "shared", source.token if yes else None)  # noqa: E731
        binding = bind(session, "include", session.shared == source.token, include)
        st.checkbox(_("Put my table in the link. Anyone with the link can read it."), **binding)
    if not _packed(session)[1] and (session.shared == source.token or not source.file_name):
        st.warning(
            _("This is too large for a link, which holds 8,000 characters. Save it as a file.")
        )
    origin = urlsplit(st.context.url or "")
    link = f"{st.context.url or ''}{address(session)}"
    st.code(link, language=None, wrap_lines=len(link) < 600)
    picture = None
    if len(link) <= SCANNABLE:
        import segno

        code = segno.make(link, error="l", micro=False).svg_data_uri(light="white", omitsize=True)
        picture = img(".qr", src=code, alt=_("The link as a QR code"))
    html(session, "qr", picture, address=address(session))
    if _is_local(origin.hostname or ""):
        st.info(
            _(
                "This address works on this computer only. To serve a class, start the app with "
                "`--host 0.0.0.0`, and open it by this computer's network address."
            )
        )
    save_button(
        _("Save as a lesson file"),
        "save-lesson",
        f"{source.stem}.lesson.json",
        partial(_file, session),
    )


def _file(session: Session) -> str:
    session.saved = session.lesson.data
    return lessons.to_file(session.lesson, session.route, session.language)


def _is_local(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback or host == "0.0.0.0"
    except ValueError:
        return host == "localhost"
