"""Questions on the normal equation, and on a singular XᵀX."""

from linreg_core.messages import Message
from linreg_ui.i18n import _
from linreg_ui.notation import symbols
from linreg_ui.stage import say
from pages.practice.one_feature import small_table
from pages.practice.question import Chosen, Dice, Question, Typed, added, examples, plain, working


def sizes(dice: Dice) -> Question:
    m, n = dice.whole(12, 60), dice.whole(2, 8)
    ones = _("You left out x₀ = 1, which adds a column to X and an entry to θ.")
    rows = _("X and y have one row for each example.")
    entries = _("θ has one entry for each column of X, however many examples there are.")
    inner = _("XᵀX has one row and one column for each column of X.")
    column = _("y is one column, with one answer for each example.")
    name, right, wrong = dice.in_turn(
        [
            ("X", (m, n + 1), [((m, n), ones), ((n + 1, m), rows), ((m + 1, n), rows)]),
            ("θ", (n + 1, 1), [((n, 1), ones), ((m, 1), entries), ((m, n + 1), entries)]),
            ("y", (m, 1), [((n + 1, 1), rows), ((m + 1, 1), rows), ((m, n), column)]),
            ("XᵀX", (n + 1, n + 1), [((n, n), ones), ((m, m), inner), ((m, n + 1), inner)]),
        ]
    )
    shown = "{} × {}".format
    return Question(
        [
            say(
                "There are m = {m} examples and n = {n} features, and X has its column of ones. "
                "<b>What size is {name}, in rows × columns?</b>",
                m=m,
                n=n,
                name=symbols(name),
            )
        ],
        Chosen.shuffled(dice, shown(*right), *((shown(*size), why) for size, why in wrong)),
        [
            _("X has a row for each example, and a column for x₀ and for each feature."),
            working(f"X: {m} × {n + 1}"),
            working(f"y: {m} × 1"),
            working(f"θ: {n + 1} × 1"),
            working(f"XᵀX: {n + 1} × {n + 1}"),
        ],
        "normal-equation?part=idea",
    )


def which_method(dice: Dice) -> Question:
    wide = dice.in_turn([False, True, True, False])
    n = dice.pick([100_000, 200_000, 500_000]) if wide else dice.whole(3, 40)
    m = dice.pick([1_000_000, 2_000_000]) if wide else dice.pick([200, 5000, 80_000])
    few = _("Descent would work, but it needs an α and many steps, and here XᵀX is small.")
    many = _("XᵀX would be far too large to store or to solve.")
    return Question(
        [
            say(
                "There are m = {m} examples and n = {n} features. <b>Which method suits "
                "better?</b>",
                m=f"{m:,}",
                n=f"{n:,}",
            )
        ],
        Chosen(int(wide), [(_("The normal equation"), many), (_("Gradient descent"), few)]),
        [
            _(
                "Solving the normal equation takes about n³ operations: here {work}. It needs no "
                "α and no steps, so it is the easier way until n is about 10,000.",
                work=f"{n**3:,}",
            )
        ],
        f"normal-equation?part=compare&rows={m}",
    )


def solve_by_hand(dice: Dice) -> Question:
    x, y = small_table(dice, 3)
    xx, xy = float(x @ x), float(x @ y)
    slips = [
        (xx / xy, _("That is upside down. Divide Xᵀy by XᵀX.")),
        (xx * xy, _("You left out the inverse. For one number, that means dividing by it.")),
        (y.sum() / x.sum(), _("You divided the plain sums. Multiply each by x first.")),
    ]
    return Question(
        [
            say(
                "Fit h(x) = θ₁x, with no θ₀, so that X is the single column x. <b>What θ₁ does the "
                "normal equation give?</b>"
            ),
            examples("xy", zip(x, y, strict=True)),
        ],
        Typed(xy / xx, slips),
        [
            _("With one column, XᵀX is the sum of x², and Xᵀy is the sum of x × y."),
            working(f"XᵀX = {added(x * x)} = {plain(xx)}"),
            working(f"Xᵀy = {added(x * y)} = {plain(xy)}"),
            working(f"θ₁ = (XᵀX)⁻¹Xᵀy = {plain(xy)}/{plain(xx)} = {plain(xy / xx)}"),
        ],
        "normal-equation?data=three-points&part=idea",
    )


# Each with what to say when it is not the cause.
CAUSES = (
    (
        Message("One feature is a multiple of another"),
        Message("Divide x₂ by x₁: the ratio changes from row to row."),
    ),
    (Message("There are too few examples"), Message("There are more examples than parameters.")),
    (Message("A feature is constant, like x₀"), Message("Both features change from row to row.")),
    (
        Message("The features are not scaled"),
        Message("Scaling changes a column's unit. It cannot make XᵀX singular, or mend it."),
    ),
)
MULTIPLE, TOO_FEW, CONSTANT = range(3)


def why_singular(dice: Dice) -> Question:
    cause, ratio = dice.in_turn([MULTIPLE, TOO_FEW, CONSTANT]), dice.pick([2, 3, 10, 12])
    m = 2 if cause == TOO_FEW else dice.whole(4, 5)
    first = sorted(dice.shuffled(range(1, 10))[:m])
    second = {
        MULTIPLE: [ratio * value for value in first],
        TOO_FEW: sorted(dice.shuffled(range(10, 40))[:m], reverse=True),  # falls as x₁ rises
        CONSTANT: [ratio] * m,
    }[cause]
    y = [dice.whole(5, 40) for _row in range(m)]
    return Question(
        [
            say("X holds a column of ones, x₁ and x₂. <b>Why is XᵀX singular?</b>"),
            examples(["x₁", "x₂", "y"], zip(first, second, y, strict=True)),
        ],
        Chosen(cause, [(_(name), _(why_not)) for name, why_not in CAUSES]),
        [
            _("XᵀX is singular when one column of X can be made from the others."),
            [
                _(
                    "x₂ is always {ratio} times x₁, so it adds nothing. Delete one of the two.",
                    ratio=ratio,
                ),
                _(
                    "Two examples cannot fix three parameters. Add examples, delete a feature "
                    "or regularise."
                ),
                _("x₂ never changes, so it only repeats the column of ones. Delete it."),
            ][cause],
        ],
        f"normal-equation?part={'few' if cause == TOO_FEW else 'twin'}",
    )


def fewest_examples(dice: Dice) -> Question:
    n = dice.whole(3, 30)
    return Question(
        [
            say(
                "A model has n = {n} features, and θ₀. <b>What is the smallest m for which XᵀX can "
                "be invertible?</b>",
                n=n,
            )
        ],
        Typed(n + 1, [(n, _("You left out θ₀. With m = n, XᵀX is still singular."))]),
        [
            _("Each example gives one equation, and there must be one for each parameter."),
            working(f"m ≥ n + 1 = {n + 1}"),
        ],
        "normal-equation?part=few",
    )
