import ast
import contextvars
import re
from string import Formatter

import polib
import pytest

from linreg_ui.i18n import _, speak
from pages.topics import TOPICS
from scripts.update_catalogue import CATALOGUES, MARKERS, PACKAGES, ROOT, source_strings
from tests.pages.test_every_scene import VIEWS
from tests.ui.scenes import Reader

SAME_IN_CHINESE = {"temp", "pinv", "scikit", "learn"}


def in_chinese(function):
    return contextvars.copy_context().run(lambda: speak("zh-CN") or function())


def skeleton(text):
    fields = {field[1:] for field in Formatter().parse(text) if field[1]}
    return fields, sorted(re.findall("<[^>]+>", text))


@pytest.mark.parametrize("path", CATALOGUES)
def test_every_string_is_translated_with_its_slots_and_tags(path):
    catalogue = {entry.msgid: entry.msgstr for entry in polib.pofile(path)}
    assert set(catalogue) == set(source_strings()), "run: python -m scripts.update_catalogue"
    for english, translated in catalogue.items():
        assert translated, english
        assert skeleton(translated) == skeleton(english), english


@pytest.mark.parametrize("view", VIEWS)
def test_no_english_word_escapes_gettext(view):
    reader = Reader(f"{view}&lang=zh")
    labels = [
        reader.text(getattr(part, name, "")) for part in reader.parts for name in ("label", "title")
    ]
    said = " ".join([reader.everything_said(), *labels]).replace("&emsp;", "")
    names = SAME_IN_CHINESE | set(reader.page.table.numeric)
    assert set(re.findall(r"\b[a-z]{4,}", said, re.ASCII)) <= names


def test_the_courses_usual_terms():
    titles = in_chinese(lambda: {_(topic.title) for topic in TOPICS.values()})
    assert {
        "假设函数",
        "代价函数",
        "梯度下降",
        "学习率",
        "特征缩放",
        "多项式回归",
        "正规方程",
    } <= titles


def test_babel_finds_every_string():
    """It misses a marker inside the arguments of another, which would then stay in English."""
    calls = [
        node
        for package in PACKAGES
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in MARKERS and node.args
    ]
    texts = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
    assert texts - set(source_strings()) == set()
