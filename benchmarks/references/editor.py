"""A bare st.data_editor with the lesson's table, and a line of text that follows it."""

import pandas as pd
import streamlit as st

table = st.data_editor(pd.read_csv("data/lesson.csv"), width=640, hide_index=True)
st.text(f"Sum {table.to_numpy().sum()}")
