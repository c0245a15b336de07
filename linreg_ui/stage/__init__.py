"""The stage: Python describes a scene, and the browser looks it up and draws it."""

from linreg_ui.stage.controls import Button, Choice, Field, Slider, Sound, Tick, Toggle
from linreg_ui.stage.live import POINTER, Live, glide, pick, position, setting, stack, table
from linreg_ui.stage.scene import Card, Fold, Handle, Item, Mark, Panel, Picker, Row, Scene
from linreg_ui.stage.text import Either, Num, Text, Words, grid, markup, say, scrolling, tex, wrap

__all__ = [
    "POINTER",
    "Button",
    "Card",
    "Choice",
    "Either",
    "Field",
    "Fold",
    "Handle",
    "Item",
    "Live",
    "Mark",
    "Num",
    "Panel",
    "Picker",
    "Row",
    "Scene",
    "Slider",
    "Sound",
    "Text",
    "Tick",
    "Toggle",
    "Words",
    "glide",
    "grid",
    "markup",
    "pick",
    "position",
    "say",
    "scrolling",
    "setting",
    "stack",
    "table",
    "tex",
    "wrap",
]
