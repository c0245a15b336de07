import json

import pytest

from linreg_ui.host import replies
from linreg_ui.lab import answer
from pages import descent

REQUEST = {
    "id": "a",
    "addresses": ["descent?alpha=0.2"],
    "actions": [],
    "held": [],
    "locale": "en",
    "kept": {},
    "given": {},
}


def ask(**changes):
    content = replies.reply("", json.dumps(REQUEST | changes))
    return json.loads(content[4 : 4 + int.from_bytes(content[:4], "little")])


@pytest.mark.parametrize("name", sorted(REQUEST.keys() - {"id"}))
@pytest.mark.parametrize("value", [None, 7, [[]], {"table": "x"}])
def test_a_malformed_request_still_gets_a_scene(name, value):
    reply = ask(**{name: value})
    assert reply["ack"] == "a"
    assert reply["shows"] or reply["needs"]


@pytest.mark.parametrize("text", [None, "", "[]", '{"id": 1}', b"\xff", "[" * 10**5], ids=range(6))
def test_what_is_no_request_gets_no_reply(text):
    assert replies.reply("", text) is None


def fail(*_given):
    raise ZeroDivisionError


def test_a_failed_action_keeps_the_scene_and_every_part_of_a_reply(monkeypatch, caplog):
    monkeypatch.setitem(answer.ACTORS, "table", fail)
    reply = ask(actions=[{"id": "b", "name": "table.undo", "address": "descent", "values": {}}])
    assert reply.keys() == ask().keys()
    assert reply["shows"] == ask()["shows"]
    assert "a fault of its own" in reply["notices"][0]
    assert "ZeroDivisionError" in caplog.text


def test_a_failed_scene_keeps_the_address_and_offers_a_way_out(monkeypatch):
    monkeypatch.setattr(descent, "scene", fail)
    (show,) = ask()["shows"]
    assert show["address"] == "descent?alpha=0.2"
    assert [link["address"] for link in show["scene"]["footer"][0]["items"]] == ["descent?", "?"]
