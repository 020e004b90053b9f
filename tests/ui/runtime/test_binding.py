from streamlit.testing.v1 import AppTest

SCRIPT = """
import streamlit as st
from explorer.ui.runtime.binding import bind, run_finished
from explorer.ui.shell import arrival

session = arrival.current()
picked = st.session_state.setdefault("picked", ["b"])
st.selectbox("Letter", ["a", "b"], None, **bind(session, "x", picked[-1], picked.append, {}))
if "cut" not in st.session_state:
    st.session_state["cut"] = True
    st.rerun()
run_finished(session)
"""


def started(optional=False):
    return AppTest.from_string(SCRIPT.format(optional), default_timeout=60).run()


def test_a_first_value_is_sent_again_until_a_run_reaches_its_end():
    app = started()
    assert app.selectbox[0].proto.set_value
    assert not app.run().selectbox[0].proto.set_value


def test_a_widget_that_lost_its_value_changes_nothing_and_gets_it_back():
    app = started().selectbox[0].set_value(None).run()
    assert (app.session_state["picked"], app.selectbox[0].value) == (["b"], "b")


def test_an_optional_widget_can_be_cleared():
    app = started(optional=True).selectbox[0].set_value(None).run()
    assert app.session_state["picked"] == ["b", None]
