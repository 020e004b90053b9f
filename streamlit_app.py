"""What `streamlit run` and Streamlit's hosting start."""

import streamlit as st
from threadpoolctl import threadpool_limits

from explorer.ui.app import main, on_error
from explorer.ui.plot import PLOTLY_ROUTE

# Users run side by side already, and idle BLAS threads spin on the cores that they need.
threadpool_limits(1)

app = st.App(main, routes=[PLOTLY_ROUTE], on_script_error=on_error)
