"""What `streamlit run` and Streamlit's hosting start."""

import streamlit as st

from explorer.ui.runtime.server import ROUTES, lifespan, main, on_error

app = st.App(main, routes=ROUTES, lifespan=lifespan, on_script_error=on_error)
