"""The four panels of /descent as stock Streamlit would draw them, on its default settings."""

from pathlib import Path

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

TABLES = Path(__file__).parents[2] / "linreg_ui" / "data" / "tables"


@st.cache_data
def load(name: str) -> pd.DataFrame:
    return pd.read_csv(TABLES / f"{name}.csv")


table = load(st.sidebar.selectbox("Data", ["houses", "engel"]))
alpha = st.select_slider("Learning rate α", np.geomspace(0.001, 10, 129).round(4), 0.1)
scaling = st.select_slider("Scaling", ["none", "max", "mean", "zscore"], "max")
steps = st.slider("Iteration", 0, 400, 400)

raw, y = table.iloc[:, 0].to_numpy(float), table.iloc[:, -1].to_numpy(float)
shift = raw.mean() if scaling in ("mean", "zscore") else 0
x = (raw - shift) / {"none": 1, "max": raw.max(), "mean": np.ptp(raw), "zscore": raw.std()}[scaling]
X = np.column_stack([np.ones(len(x)), x])
path = np.zeros((steps + 1, 2))
for k in range(steps):
    path[k + 1] = np.clip(path[k] - alpha * X.T @ (X @ path[k] - y) / len(y), -1e12, 1e12)
costs = np.mean((path @ X.T - y) ** 2, axis=1) / 2

best = np.linalg.lstsq(X, y)[0]
first, second = (np.linspace(b - 1.3 * abs(b), b + 1.3 * abs(b), 40) for b in best)
grid = np.mean((np.stack(np.meshgrid(first, second), -1) @ X.T - y) ** 2, axis=-1) / 2
figures = [
    [go.Scatter(x=raw, y=y, mode="markers"), go.Scatter(x=raw, y=X @ path[-1])],
    [go.Contour(x=first, y=second, z=grid), go.Scatter(x=path[:, 0], y=path[:, 1])],
    [go.Scatter(y=costs)],
    [go.Surface(x=first, y=second, z=grid), go.Scatter3d(x=path[:, 0], y=path[:, 1], z=costs)],
]
columns = st.columns(2)
for i, traces in enumerate(figures):
    figure = go.Figure(traces, {"height": 280, "margin": {"t": 10, "b": 10}, "showlegend": False})
    columns[i % 2].plotly_chart(figure, key=f"panel{i}")
