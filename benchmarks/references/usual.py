"""The usual app: scikit-learn, and a 200 × 200 contour for each boundary."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

r = st.slider("Correlation", -0.99, 0.99, 0.8, 0.01)
y = np.repeat([0, 1], 150)
x = np.random.default_rng(1).standard_normal((300, 2)) @ np.linalg.cholesky([[1, r], [r, 1]]).T
x[:, 0] += 2 * y - 1

axis = np.linspace(-5, 5, 200)
grid = np.column_stack([part.ravel() for part in np.meshgrid(axis, axis)])
figure = go.Figure([go.Scatter(x=x[y == k, 0], y=x[y == k, 1], mode="markers") for k in (0, 1)])
for model in GaussianNB(), LinearDiscriminantAnalysis():
    z = model.fit(x, y).predict_proba(grid)[:, 1].reshape(200, 200)
    half = {"start": 0.5, "end": 0.5, "coloring": "lines"}
    figure.add_contour(x=axis, y=axis, z=z, contours=half, showscale=False)
st.plotly_chart(figure)
