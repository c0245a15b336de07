"""A feature built by multiplying two others."""

from collections.abc import Sequence
from dataclasses import replace

from linreg_ui.data.dataset import Dataset, Training, column_title
from linreg_ui.i18n import _
from linreg_ui.plots.scatter import line_panel, scatter, titled
from linreg_ui.settings import View
from linreg_ui.stage import Answer, Choice, Named, Num, Scene, Task, constant, markup, say


def each_alone(pair: Training) -> list[Training]:
    (first, second, target), (a, b, y) = pair.names, pair.columns
    columns = {first: a, second: b, f"{first} × {second}": a * b, target: y}
    features = [first, second, f"{first} × {second}"]
    return [Training((name, target), columns, pair.usable, pair.units) for name in features]


def product_scene(
    view: View, dataset: Dataset, factors: Sequence[str | None], models: Choice, tasks: list[Task]
) -> Scene:
    names = dataset.candidates(view)
    usual = ["frontage", "depth"] if {"frontage", "depth"} <= set(names) else (names * 2)[:2]
    chosen = [factor or default for factor, default in zip(factors, usual, strict=True)]
    pair = dataset.training(view, chosen)
    titles = [pair.title(0), pair.title(1)]
    titles.append(" × ".join(titles))

    panels = []
    for i, training in enumerate(pair.memo("product", lambda: each_alone(pair))):
        bowl, name = training.summary.bowl(), titled(titles[i], training)
        cost = Answer(Num(bowl.floor), "?") if i == 2 else Num(bowl.floor)
        title = markup("{name}: J = {cost}", name=name, cost=cost)
        figure = scatter(training, x_label=titles[2] if i == 2 else "")
        panel = line_panel(training, constant(bowl.minimum))
        panels.append(replace(panel, key=f"feature{i}", title=title, figure=figure, wide=i == 2))
    numbers = {
        "product_cost": Named(_("J of the product alone"), Num(bowl.floor)),
        "pair_cost": Named(_("J of the two features"), Num(pair.summary.bowl().floor)),
    }
    options = [(name, column_title(dataset.units, name)) for name in dataset.numeric]
    return Scene(
        say(
            "You need not take features as they come. Multiply two, as frontage × depth gives a "
            "lot's area, and the one new feature may fit better than both."
        ),
        panels,
        say(
            "The two as separate features give <b>J = {pair}</b>. Their product alone gives "
            "<b>J = {product}</b>.",
            pair=numbers["pair_cost"].number,
            product=Answer(numbers["product_cost"].number, "?"),
        ),
        side=[
            models,
            Choice("first", _("Multiply"), chosen[0], options, "menu"),
            Choice("second", _("by"), chosen[1], options, "menu"),
        ],
        tasks=tasks,
        notices=pair.notices,
        numbers=numbers,
    )
