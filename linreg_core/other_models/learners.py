"""Classification, clustering and the cocktail party, each in a few lines."""

import numpy as np

from linreg_core.descent import descend
from linreg_core.model import design_matrix
from linreg_core.support.inputs import Floats

RATE = 8000  # samples a second
ROOM = np.array([[0.6, 0.35], [0.4, 0.65]])  # how loud each source (row) is at each microphone


def classify(X: Floats, labels: Floats) -> Floats:
    """Logistic regression. θ₀ + θ₁x₁ + … > 0 predicts label 1."""
    mean, spread = X.mean(axis=0), X.std(axis=0)
    design = design_matrix((X - mean) / spread)

    def gradient(theta: Floats) -> Floats:
        return np.asarray((1 / (1 + np.exp(-design @ theta)) - labels) @ design / len(X))

    theta = descend(gradient, np.zeros(design.shape[1]), 1.0, 1000)[-1]
    return np.append(theta[0] - theta[1:] @ (mean / spread), theta[1:] / spread)


def accuracy(theta: Floats, X: Floats, labels: Floats) -> float:
    return float(np.mean((theta[0] + X @ theta[1:] > 0) == labels))


def blobs() -> Floats:
    centres = np.repeat([[2, 2], [7, 3], [4.5, 7]], 40, axis=0)
    return np.asarray(np.random.default_rng(3).normal(centres, 0.9))


def k_means(points: Floats, centres: Floats, rounds: int) -> tuple[Floats, np.ndarray, Floats]:
    """At each round: the centres, each point's cluster, and the mean squared distance."""
    history = []
    for _ in range(rounds + 1):
        distances = np.sum((points[:, None] - centres) ** 2, axis=-1)
        cluster = distances.argmin(axis=1)
        history.append((centres, cluster, distances.min(axis=1).mean()))
        centres = np.array([points[cluster == k].mean(axis=0) for k in range(len(centres))])
    every_centre, every_cluster, spreads = map(np.array, zip(*history, strict=True))
    return every_centre, every_cluster, spreads


def sounds() -> Floats:
    """Two seconds of a tune and a drum, as columns. They differ in kurtosis, as they must."""
    t = np.arange(2 * RATE) / RATE
    pitch = np.array([262, 330, 392, 523, 440, 392, 330, 262])[(t * 4).astype(int)]
    tune = 0.5 * np.sin(2 * np.pi * np.cumsum(pitch) / RATE) * (1 - 2 * (t % 0.25))
    drum = np.random.default_rng(0).uniform(-1, 1, len(t)) * np.exp(-22 * (t % 0.4))
    both = np.column_stack([tune, drum])
    return np.asarray(both - both.mean(axis=0))


def unmixer(x: Floats, whiten: bool) -> Floats:
    """W such that x·W separates centred recordings: the SVD of Σ ‖x‖² x xᵀ."""
    variances, axes = np.linalg.eigh(np.cov(x.T))
    sphere = axes / np.sqrt(variances) if whiten else np.eye(2)
    z = x @ sphere
    W = sphere @ np.linalg.svd((z * np.sum(z**2, axis=1, keepdims=True)).T @ z)[0][:, ::-1]
    return np.asarray(0.8 * W / np.abs(x @ W).max(axis=0))  # loud, but not clipped


def likeness(sources: Floats, separated: Floats) -> float:
    """The correlation of the worse-recovered source with its best match."""
    return float(np.abs(np.corrcoef(sources.T, separated.T)[:2, 2:]).max(axis=1).min())
