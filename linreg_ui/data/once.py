"""A property that is computed on first use."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Result = TypeVar("Result")


class once(Generic[Result]):
    """Python 3.11's `cached_property` has one lock for all instances, so one visitor's long table
    would hold up everyone's short ones. This has none."""

    def __init__(self, compute: Callable[[Any], Result]) -> None:
        self._compute = compute

    def __get__(self, instance: object, _kind: type | None = None) -> Result:
        if instance is None:
            return self  # type: ignore[return-value]
        result = vars(instance)[self._compute.__name__] = self._compute(instance)
        return result
