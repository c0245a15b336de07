"""Supervised and unsupervised learning, in four pictures."""

from linreg_ui.data.dataset import Dataset
from linreg_ui.i18n import _
from linreg_ui.parts import kinds_panels as kinds
from linreg_ui.stage import Scene, Slider, Toggle, say, tex, wrap
from linreg_ui.state import View


def scene(view: View, table: Dataset) -> Scene:
    party, sounds = kinds.cocktail_party(view.whiten)
    now = kinds.ROUNDS if view.round is None else min(view.round, kinds.ROUNDS)
    return Scene(
        _("A program learns when experience improves its performance at a task."),
        [kinds.regression(), kinds.classification(), kinds.clustering(), party],
        side=[
            say(
                "<b>Supervised</b> learning is given right answers. <b>Unsupervised</b> learning "
                "finds structure without them."
            ),
            Slider("round", _("Round of k-means"), now, list(range(kinds.ROUNDS + 1)), player=True),
            say(
                "Clustering organises computing clusters, finds market segments and circles in "
                "social networks, and groups objects in astronomy."
            ),
            say(
                "<b>The cocktail party</b> takes the SVD of {formula}.",
                formula=tex(r"\sum_i \|x_i\|^2 x_i x_i^T"),
            ),
            *sounds,
            Toggle("whiten", _("Whiten the recordings first"), view.whiten),
            wrap(
                "muted",
                say(
                    "Tumours: Wisconsin Diagnostic Breast Cancer (Wolberg, Street and Mangasarian "
                    "1995; CC BY 4.0), from scikit-learn. Clusters and sounds are generated."
                ),
            ),
        ],
    )
