"""Only the user's own pick reaches the lesson, whatever else a browser reports."""

import pytest
from streamlit.testing.v1 import AppTest

SCRIPT = """
import streamlit as st
from explorer.ui.controls import widgets
from explorer.ui.runtime.binding import bind
from explorer.ui.shell import arrival

values = st.session_state["values"]
titles = st.session_state.get("titles", {{"a": "A", "b": "B", "c": "C"}})
binding = bind(arrival.current(), "x", values[-1], values.append)
if "hidden" not in st.session_state:
    widgets.{}
"""
MENU = "menu('x', titles, binding)"


def started(widget, value):
    app = AppTest.from_string(SCRIPT.format(widget), default_timeout=60)
    app.session_state["values"] = [value]
    return app.run()


@pytest.mark.parametrize(
    ("widget", "kind", "values", "defaults"),
    [
        (MENU, "selectbox", "bc", [1, 2]),
        ("search_menu('x', titles, binding)", "selectbox", "bc", [1, 2]),
        ("radio('x', titles, binding)", "radio", "bc", [1, 2]),
        ("switch('x', titles, binding)", "button_group", "bc", [[1], [2]]),
        ("switch('x', titles, binding, required=False)", "button_group", "bc", [[1], [2]]),
        ("multiselect('x', list(titles), binding, 2)", "multiselect", [["b"], ["c"]], [[1], [2]]),
        ("slider('x', 0, 9, binding)", "slider", [3, 4], [[3], [4]]),
        ("seed(binding)", "number_input", [23, 24], [23, 24]),
        ("text_box('x', binding)", "text_input", ["45", "46"], ["45", "46"]),
        ("checkbox('x', binding)", "checkbox", [True, False], [True, False]),
        ("toggle('x', binding)", "toggle", [True, False], [True, False]),
    ],
)
def test_a_widgets_default_is_the_value_in_every_run(widget, kind, values, defaults):
    app = started(widget, values[0])
    assert app.get(kind)[0].proto.default == defaults[0]
    assert app.run().get(kind)[0].proto.default == defaults[0]
    first = app.get(kind)[0].id
    [after] = app.get(kind)[0].set_value(values[1]).run().get(kind)
    assert (after.proto.default, after.id) == (defaults[1], first)  # so it keeps the focus
    assert app.session_state["values"] == list(values)


def test_a_value_that_is_still_on_its_way_does_not_undo_a_change_by_another_way():
    app = started(MENU, "b")
    before = app._tree.get_widget_states()
    app.session_state["values"].append("c")
    app.run()
    app._run(before)
    assert (app.session_state["values"], app.selectbox[0].value) == (["b", "c"], "c")


def test_a_title_that_comes_to_name_another_option_does_not_choose_it():
    app = started(MENU, "b")
    before = app._tree.get_widget_states()
    app.session_state["titles"] = {"a": "B", "b": "A"}
    app.run()
    app._run(before)
    assert (app.session_state["values"], app.selectbox[0].value) == (["b"], "b")


@pytest.mark.parametrize("widget", [MENU, "expander('x', binding)"])
def test_a_widget_that_was_out_of_sight_comes_back_as_it_was(widget):
    value = "b" if widget == MENU else True
    app = started(widget, value)
    app.session_state["hidden"] = True
    del app.run().session_state["hidden"]
    assert app.run().run().session_state["values"] == [value]


def test_a_list_that_lost_its_value_changes_nothing():
    assert started(MENU, "b").selectbox[0].set_value(None).run().session_state["values"] == ["b"]


def test_a_section_can_be_closed():
    app = started("switch('x', titles, binding, required=False)", "b")
    assert app.get("button_group")[0].set_value(None).run().session_state["values"] == ["b", None]
