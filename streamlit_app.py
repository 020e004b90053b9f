"""What `streamlit run` and Streamlit's hosting start."""

import streamlit as st

from explorer.ui.runtime.server import lifespan, main, on_error, routes

app = st.App(main, routes=routes(), lifespan=lifespan, on_script_error=on_error)
