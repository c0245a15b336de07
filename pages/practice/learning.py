"""Questions on the kinds of learning."""

from linreg_core.messages import Message
from linreg_ui.i18n import _
from linreg_ui.stage import say
from pages.practice.question import Chosen, Dice, Question

KINDS = (
    (
        Message("Supervised: regression"),
        Message("In regression each example comes with its answer, which is a quantity."),
    ),
    (
        Message("Supervised: classification"),
        Message("In classification each example comes with its answer, one of a few classes."),
    ),
    (
        Message("Unsupervised"),
        Message("In unsupervised learning no answers are given. It looks for structure."),
    ),
)
REGRESSION, CLASSIFICATION, UNSUPERVISED = range(3)

STORIES = (
    (REGRESSION, Message("From a year of past trips, predict how many minutes a bus trip takes.")),
    (UNSUPERVISED, Message("Sort 5,000 songs with no labels into groups that sound alike.")),
    (CLASSIFICATION, Message("From photos marked ripe or unripe, tell if a new mango is ripe.")),
    (UNSUPERVISED, Message("Two microphones record a flute and a drum at once. Pull them apart.")),
    (CLASSIFICATION, Message("From labelled scans, read which digit, 0 to 9, is on an envelope.")),
    (REGRESSION, Message("From past harvests and rainfall, predict a field's tonnes of rice.")),
    (CLASSIFICATION, Message("From past flights, predict whether a flight will be cancelled.")),
    (REGRESSION, Message("From past days' meter readings, predict a school's use of power.")),
    (UNSUPERVISED, Message("Given only what people borrow, find types of library visitor.")),
    (REGRESSION, Message("From trees of known age, estimate a tree's age from its girth.")),
    (CLASSIFICATION, Message("From recordings named by an expert, tell which bird is singing.")),
)

# What a program does, what it learns from, and how it is judged.
PROGRAMS = (
    (
        Message("Forecasting tomorrow's temperature"),
        Message("Ten years of weather records"),
        Message("How many degrees its forecasts are off"),
    ),
    (
        Message("Telling weeds from crops in a photo"),
        Message("Photos that a farmer has labelled"),
        Message("The share of new plants that it names rightly"),
    ),
    (
        Message("Estimating a used bicycle's price"),
        Message("A list of past sales"),
        Message("The average gap between its estimate and the price paid"),
    ),
)
ROLES = (
    (Message("the task T"), Message("The task is what the program does.")),
    (Message("the experience E"), Message("The experience is what it learns from.")),
    (Message("the performance P"), Message("The performance is the number that judges it.")),
)


def kind_of_learning(dice: Dice) -> Question:
    kind, story = dice.in_turn(STORIES)
    return Question(
        [_(story), say("<b>Which kind of learning is this?</b>")],
        Chosen(kind, [(_(name), _(meaning)) for name, meaning in KINDS]),
        [
            _("Ask two things. Do the examples come with answers? Is an answer a quantity?"),
            _(KINDS[kind][1]),
        ],
        "kinds-of-learning",
    )


def task_experience_performance(dice: Dice) -> Question:
    parts, role = dice.in_turn(PROGRAMS), dice.whole(0, 2)
    wrong = [(_(parts[i]), _("That is {role}.", role=ROLES[i][0])) for i in range(3) if i != role]
    return Question(
        [
            say(
                "These describe one program that learns. <b>Which is {role}?</b>",
                role=_(ROLES[role][0]),
            )
        ],
        Chosen.shuffled(dice, _(parts[role]), *wrong),
        [_(meaning) for _name, meaning in ROLES],
        "kinds-of-learning",
    )
