"""The stage's own words, and the terms that explain themselves."""

from linreg_ui.i18n import _
from linreg_ui.notation import symbols


def stage_words() -> dict[str, str]:
    return {
        "play": _("Play"),
        "pause": _("Pause"),
        "reset": _("Reset"),
        "back": _("Step back"),
        "forward": _("Step forward"),
        "speed": _("Speed"),
        "typed": _("Type a value"),
        "notNumber": _("Type a number, such as 0.03 or 1e-7."),
        "overflow": _("too large"),
        "resetView": _("Reset the view"),
        "savePng": _("Save as PNG"),
        "fill": _("Fill the screen"),
        "present": _("Present: larger type, for a projector"),
        "copyLink": _("Copy link"),
        "copyEmbed": _("Copy embed code"),
        "copied": _("Copied"),
        "join": _("Join by QR code"),
        "close": _("Close"),
        "away": _("The server is away. What is dimmed waits for it."),
        "keys": _("Keys"),
        "spaceKey": _("Space"),
        "playKeys": _("Play or pause"),
        "stepKeys": _("One step back or forward"),
        "beatKeys": _("Walk through a lesson"),
        "escapeKey": _("Show everything, or stop presenting"),
        "theme": _("Colours"),
        "system": _("as the system"),
        "light": _("light"),
        "dark": _("dark"),
        "showAll": _("Show everything"),
        "only": _("only"),
        "headline": _("The headline"),
        "refused": _("Not used."),
        "done": _("Done"),
        "toTry": _("To try"),
    }


def glossary() -> dict[str, str]:
    """The stage underlines the first use of each in a sentence."""
    intercept = _("The intercept: the line's height where x is 0.")
    slope = _("The slope: how much the line rises when x grows by 1.")
    return {
        symbols("θ"): _("The parameters: the numbers that learning adjusts."),
        symbols("θ₀"): intercept,
        symbols("θ₁"): slope,
        symbols("h(x)"): _("The hypothesis: what the model predicts for the input x."),
        "J": _("The cost: half the mean of the squared errors. Lower is better."),
        "α": _("Alpha, the learning rate. Each step is α times the slope of J."),
        "m": _("The number of training examples: the rows of the table."),
        "n": _("The number of features: the columns used to predict."),
        "μ": _("Mu: the mean of a feature over the training set."),
        "ε": _("Epsilon: a fall in J so small that the automatic test stops."),
        "λ": _("Lambda: how strongly ridge pulls each θ towards 0."),
        "XᵀX": _("The design matrix X, transposed, times itself. It has n + 1 rows and columns."),
        "pinv": _("The pseudo-inverse. It gives an answer even where there is no inverse."),
        _("contour"): _("A curve through all the θ that have the same J, as on a map."),
        _("gradient"): _("The slopes of J, one for each θ. It points uphill."),
        _("converge"): _("To arrive: predictions within 0.1% of y's spread of the best fit's."),
        _("diverge"): _("To move further from the minimum with every step."),
        _("limit"): _("The α from which descent diverges. It depends on the data and its scaling."),
        _("feature"): _("An input to the prediction, such as a house's size."),
        _("Scaling"): _("Changing each feature to (x − μ) / s, so that all have a similar range."),
        _("z-score"): _("A feature less its mean, divided by its standard deviation."),
        _("tangent"): _("The straight line that touches a curve at a point, with the same slope."),
        _("singular"): _("Having no inverse, so that many θ fit equally well."),
        _("rank"): _("The number of columns that are not combinations of the others."),
        _("held out"): _("Kept out of the fit, to test it on rows that it has not seen."),
    }
