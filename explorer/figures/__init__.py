"""What several pages or exports draw, as HTML and Plotly. Nothing here computes a probability."""
