"""The least that Streamlit can do: a slider and a line of text."""

import streamlit as st

st.text(f"Correlation {st.slider('Correlation', -0.99, 0.99, 0.8, 0.01)}")
