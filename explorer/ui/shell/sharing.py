"""The Share dialog."""

import streamlit as st
from htpy import Node, img, p

from explorer.lesson import Lesson
from explorer.locales import Message, _
from explorer.ui.controls import dialogs
from explorer.ui.controls.address import warn_if_local
from explorer.ui.controls.widgets import checkbox
from explorer.ui.runtime.binding import bind
from explorer.ui.runtime.components import component, html
from explorer.ui.session import Session
from explorer.ui.shell import embedding
from explorer.ui.shell.autosave import for_browser
from explorer.ui.shell.links import Link, link_to

SCANNABLE = 300  # characters; a denser code cannot be read from the back of a room


def _offer(session: Session) -> None:
    link, origin = link_to(session), st.context.url or ""
    _contents(session, link)
    address = origin + link.query
    _copyable("link", address, _("The link"), _("Copy the link"))
    html(session, "qr", _qr_code(address, link.private), state=for_browser(session))
    warn_if_local()
    st.subheader(_("Embed this view in another page"), anchor=False)
    _copyable("frame", embedding.code(address), _("The frame's HTML"), _("Copy the code"))
    st.caption(_("It shows this view alone, with no menu, while this app is running."))


def _contents(session: Session, link: Link) -> None:
    if link.private:
        allowed = session.lesson.shares_table
        binding = bind(
            session, "include", allowed, lambda new: session.change(Lesson, shares_table=new)
        )
        checkbox(_("Put my data in the link. Anyone with the link can read it."), binding)
    if link.left_out:
        st.warning(_left_out(link))
    if session.lesson.to_predict and session.route == "evaluate":
        st.warning(_("The file to predict is not in the link, nor in a lesson file."))


def _copyable(key: str, text: str, label: str, verb: str) -> None:
    data = {"text": text, "label": label, "copy": verb, "copied": _("Copied")}
    component("copy")(key=key, data=data)


def _left_out(link: Link) -> str:
    if link.left_out == "private":
        return _("Your table is not in this link. Whoever opens it sees a sample, and is told so.")
    return _(
        "Your table or text is too large for a link, which holds 8,000 characters. Whoever opens "
        "this one sees a sample. Send them a lesson file instead, from “Save and export”."
    )


def _qr_code(link: str, shows_upload: bool) -> Node:
    if len(link) > SCANNABLE:
        why = _(
            "There is no QR code: this link has {count:,} characters, and a code of over {most} "
            "cannot be read across a room.",
            count=len(link),
            most=SCANNABLE,
        )
        fix = _("Send the link, or start the app on a lesson file.")
        if shows_upload:
            fix = _(
                "Send the link, or start the app on your table's file, as in "
                "“bayes-explorer mine.csv”. Links then need not hold the table."
            )
        return p(".note")[why, " ", fix]
    import segno

    code = segno.make(link, error="l", micro=False).svg_data_uri(light="white", omitsize=True)
    return img(".qr", src=code, alt=_("The link as a QR code"))


DIALOG = dialogs.Dialog(Message("Share"), _offer)
