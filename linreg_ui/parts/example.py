"""The training example that the student has picked, in the table or on the plot."""

from linreg_ui.data.dataset import Training
from linreg_ui.stage import (
    Live,
    Mark,
    Num,
    Picker,
    Text,
    grid,
    markup,
    say,
    scrolling,
    setting,
    stack,
    table,
)

ROW = setting("row")


class Example:
    def __init__(self, training: Training, theta: Live) -> None:
        self.training, self.theta = training, theta
        self.points = table(training.drawn)
        self.i = Num(table(training.drawn_rows + 1)[ROW], style="count")

    def picker(self, row: int) -> Picker:
        return Picker("row", min(row, len(self.training.drawn) - 1), self.points)

    def mark(self) -> Mark:
        label = markup("i = {i}", i=self.i)
        return Mark("points", self.points[ROW], "residual", symbol="ring", width=8, label=label)

    def table(self) -> Text:
        rows = [
            (str(i + 1), f"{x:.10g}", f"{y:.10g}")
            for i, (x, y) in zip(self.training.drawn_rows, self.training.drawn, strict=True)
        ]
        return scrolling(grid(["i", "x⁽ⁱ⁾", "y⁽ⁱ⁾"], rows, picks="row"))

    def error(self) -> Text:
        x, y = self.points[ROW].part(0), self.points[ROW].part(1)
        h = self.theta @ stack(1, x)
        return say(
            "Example {i}: h({x}) − y = {h} − {y} = {error}",
            i=self.i,
            x=Num(x, 10),
            h=h,
            y=Num(y, 10, "factor"),
            error=h - y,
        )
