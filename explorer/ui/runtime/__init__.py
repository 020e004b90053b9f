"""Everything that leans on Streamlit's insides, and so must be checked when it is upgraded."""
