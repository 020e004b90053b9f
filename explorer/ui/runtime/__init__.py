"""All code that depends on Streamlit's internals, and so must be checked when it is upgraded."""
