"""What `streamlit run` and Streamlit's hosting start."""

import streamlit as st

from explorer.ui.app import main
from explorer.ui.plot import PLOTLY_ROUTE

app = st.App(main, routes=[PLOTLY_ROUTE])
