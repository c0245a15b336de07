"""Which question a set, a topic and a number give."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

from linreg_core.messages import Message
from pages.practice import descending, learning, many_features, one_feature, solving
from pages.practice.question import Chosen, Dice, Question

APART = 0.025  # so that an answer rounded to two places points to one slip only
MOST_DRAWS = 60


@dataclass(frozen=True)
class Subject:
    title: Message
    kinds: tuple[Callable[[Dice], Question], ...]
    many_features: bool = False


SUBJECTS = {
    "kinds": Subject(
        Message("Kinds of learning"),
        (learning.kind_of_learning, learning.task_experience_performance),
    ),
    "notation": Subject(Message("Notation"), (one_feature.count_examples, one_feature.read_a_cell)),
    "hypothesis": Subject(
        Message("The hypothesis"), (one_feature.predict, one_feature.line_through)
    ),
    "cost": Subject(
        Message("The cost function"), (one_feature.cost_through_origin, one_feature.cost_of_line)
    ),
    "descent": Subject(
        Message("Gradient descent"), (descending.follow_the_slope, descending.one_step)
    ),
    "minima": Subject(Message("Local minima"), (descending.which_valley, descending.at_a_minimum)),
    "alpha": Subject(
        Message("The learning rate"), (descending.which_curve, descending.epsilon_test)
    ),
    "features": Subject(
        Message("Many features"),
        (many_features.predict_from_many, many_features.slope_of_one_feature),
        many_features=True,
    ),
    "scaling": Subject(
        Message("Feature scaling"),
        (many_features.scale_a_value, many_features.predict_after_scaling),
    ),
    "polynomial": Subject(
        Message("Polynomial regression"),
        (
            many_features.predict_from_curve,
            many_features.range_of_a_power,
            many_features.product_of_features,
        ),
        many_features=True,
    ),
    "normal": Subject(
        Message("The normal equation"), (solving.sizes, solving.which_method, solving.solve_by_hand)
    ),
    "singular": Subject(Message("Singular XᵀX"), (solving.why_singular, solving.fewest_examples)),
}


@dataclass(frozen=True)
class Place:
    """A question's identity. It is the same whether it is met in the mixed set or in its topic."""

    set: int
    topic: str
    index: int  # within the topic, from 0
    again: int  # how often the student asked for another like it

    @classmethod
    def of(cls, set: int, topic: str | None, number: int, again: int = 0) -> "Place":
        """A mixed set goes round the topics in the lecture's order."""
        if topic:
            return cls(set, topic, number - 1, again)
        index, row = divmod(number - 1, len(SUBJECTS))
        return cls(set, list(SUBJECTS)[row], index, again)

    @property
    def subject(self) -> Subject:
        return SUBJECTS[self.topic]

    @property
    def name(self) -> str:
        return f"{self.topic}/{self.set}.{self.index}.{self.again}"

    def question(self) -> Question:
        lap, kind = divmod(self.index, len(self.subject.kinds))
        dice = Dice(self.name, turn=self.set - 1 + lap + self.again)
        for _draw in range(MOST_DRAWS):
            if _tells_slips_apart(question := self.subject.kinds[kind](dice)):
                break
        return question


def _tells_slips_apart(question: Question) -> bool:
    if isinstance(question.key, Chosen):
        return True
    values = [question.key.value, *(value for value, _remark in question.key.slips)]
    return all(abs(a - b) > APART for a, b in combinations(values, 2))
