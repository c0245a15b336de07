"""Lessons: their file format, what a beat asks, and the built-in lecture as one such file."""

from linreg_ui.lessons.lesson import Ask, Beat, Lesson
from linreg_ui.lessons.reading import lecture, read_lesson
from linreg_ui.lessons.writing import write_lesson

__all__ = ["Ask", "Beat", "Lesson", "lecture", "read_lesson", "write_lesson"]
