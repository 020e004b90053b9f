"""Results as HTML and Plotly figures. Nothing here computes a probability."""
