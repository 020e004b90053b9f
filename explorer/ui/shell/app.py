"""The frame of every page: navigation, the sidebar, and the bar above the page."""

import json
from functools import partial
from importlib import import_module
from pathlib import Path

import streamlit as st

from explorer.lesson import Lesson, course_navigation
from explorer.lesson.pages import PAGES
from explorer.locales import _
from explorer.storage.lesson_files import to_file
from explorer.ui.controls import dialogs
from explorer.ui.runtime.components import rerun_on_reconnecting
from explorer.ui.runtime.rerun_queue import move_to_slow_queue, queued
from explorer.ui.session import Session
from explorer.ui.shell import (
    arrival,
    autosave,
    embedding,
    help_dialog,
    new,
    pictures,
    presenting,
    sidebar,
    switching,
    tour,
)
from explorer.ui.shell.autosave import Autosave


def warm_up() -> None:
    """Do what the first visitor would otherwise wait for."""
    import_module("explorer.ui.naive_bayes.page")
    Lesson.opening()


def main() -> None:
    is_arriving = arrival.is_new()
    session = arrival.current()
    with session.endpoint.lock, queued():
        if is_arriving:  # a whole class opens its link at once
            move_to_slow_queue()
            embedding.arrive(session)
        _draw(session)


def _draw(session: Session) -> None:
    pages = {route: _page(session, route) for route in PAGES}
    is_alone = embedding.is_alone(session)
    page = st.navigation(list(pages.values()), position="hidden" if is_alone else "top")
    switching.follow(session, page.url_path, pages)
    title, icon = f"{page.title} · {_('Bayes Explorer')}", Path(__file__).with_name("icon.svg")
    st.set_page_config(title, icon, layout="wide", initial_sidebar_state=230)
    _translate_uploader()
    if is_alone:
        _draw_alone(session, page)
    else:
        _draw_whole(session, page)


def _draw_alone(session: Session, page: st.Page) -> None:
    with st.container(gap=None, key="top"):
        switching.ask_to_confirm(session)
        embedding.frame(session)
        pictures.offer(session)
        rerun_on_reconnecting()
    page.run()


def _draw_whole(session: Session, page: st.Page) -> None:
    st.logo(_wordmark(_("Bayes Explorer")))
    examples_place = sidebar.start(session)
    top = st.container(gap=None, key="top")  # always there, so that the page keeps its place
    with top:
        switching.ask_to_confirm(session)
        _header_buttons(session)
        _bar(session)
    if not session.view(Autosave).awaited:
        page.run()
        presenting.page_drawn(session)
    sidebar.finish(session, examples_place)
    with top:
        autosave.mount(session)
        pictures.offer(session)
        rerun_on_reconnecting()
        new.focus_first_cell(session)
        dialogs.draw(session)


def _wordmark(name: str) -> str:
    return Path(__file__).with_name("wordmark.svg").read_text(encoding="utf-8").format(name=name)


def _header_buttons(session: Session) -> None:
    """Draw Help beside Undo, and New too for when the sidebar is closed."""
    with st.container(horizontal=True, wrap=False, gap=None, width="content", key="header-buttons"):
        dialogs.button(session, new.DIALOG, "add", "header-new", _("New"))
        dialogs.button(session, help_dialog.DIALOG, "help", "header-help")


def _page(session: Session, route: str) -> st.Page:
    page = PAGES[route]

    def show() -> None:
        import_module(f"{page.package}.page").show(session)

    return st.Page(show, title=_(page.title), url_path=route or None, default=not route)


def _bar(session: Session) -> None:
    """Draw the controls of a course and of presenting in one row, to save a projector's space."""
    if session.lesson.tour or session.lesson.presenting:
        with st.container(horizontal=True, vertical_alignment="center", gap="small", key="bar"):
            tour.text(session)
            presenting.controls(session)
            tour.controls(session)  # last, so that Continue stays under the pointer


def _translate_uploader() -> None:
    # Streamlit's uploader has English of its own, which the style sheet replaces with this.
    browse = json.dumps(_("Open a file"), ensure_ascii=False)
    st.html(f"<style>:root{{--browse:{browse}}}</style>")


def apologise() -> None:
    """Offer a calm word and the user's work, in place of the traceback that has been logged."""
    session = arrival.current()
    st.warning(
        _(
            "Something went wrong on this page, and it has been logged. Your work is safe: save "
            "it here, undo your last change, or go to another page."
        )
    )
    saved = partial(to_file, course_navigation.own_lesson(session.lesson), "", session.language)
    name = "rescued.lesson.json"
    with st.container(horizontal=True):
        st.download_button(_("Save as a lesson file"), saved, name, on_click="ignore")
        st.button(_("Undo"), on_click=session.undo, disabled=not session.history.past, key="rescue")
        st.button(_("Try again"))
