"""Followers' scenes. Each is built and compressed once, however many phones ask for it."""

import asyncio
import gzip
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import numpy as np
from cachetools import LRUCache

from linreg_ui.host.classroom.leading import FOLLOWED, Leading, Question, items, show_question
from linreg_ui.host.classroom.projector import anchor
from linreg_ui.i18n import LANGUAGES, _, language
from linreg_ui.lab.beats import NOT_THE_VIEW, OF_THE_ROOM
from linreg_ui.lab.room import Room
from linreg_ui.lab.showing import PAGES, show_at
from linreg_ui.plots.scatter import best_line
from linreg_ui.settings import Address
from linreg_ui.stage import Card, Panel, Scene
from linreg_ui.stage.encode import Show, encode
from linreg_ui.stage.evaluate import Evaluator

MOST_KEPT = 200
OF_THE_LEAD = (NOT_THE_VIEW - OF_THE_ROOM) | {"poll"}  # a follower has no say in these


def _words() -> dict[str, str]:
    return {
        "classBack": _("Back to the class"),
        "classQuestion": _("Back to the class: there is a question"),
        "classSending": _("Sending your answer…"),
        "class waiting": _("You are in. Waiting for the presenter."),
        "class unshared": _("The presenter is showing a table that is not shared."),
        "class closed": _("This question is closed."),
    }


def _with_best_line(show: Show, question: Question) -> Show:
    """A student who is told the best line's J should see that line beside their own."""
    training, truth = question.marker.training, question.marker.truth
    if not (training and truth):
        return show
    best = best_line(training, np.array(truth))
    panels = [
        replace(panel, marks=[best, *(mark for mark in panel.marks if mark.label != best.label)])
        if isinstance(panel, Panel) and panel.key == "line"
        else panel
        for panel in show.scene.panels
    ]
    return replace(show, scene=replace(show.scene, panels=panels))


def _show(room: Room, now: Leading, address: Address, locale: str) -> Show:
    led, joins = now.address, address.query.keys() & {"beat", "poll"}
    if joins and led and led.query.keys() & {"beat", "poll"}:
        if any(address.query.get(name) != led.query.get(name) for name in OF_THE_LEAD):
            address = led.changed({"lang": address.query.get("lang")})
        address = replace(address, page=led.page).changed({"hide": led.query.get("hide")})
        if now.spot:
            show = show_question(room, now.guest, replace(now.spot, address=address), locale)
            return _with_best_line(show, now.question) if now.revealed and now.question else show
        return show_at(room, now.guest, address, locale)  # the recap
    address = address.changed(dict.fromkeys(OF_THE_LEAD))
    if address.page in FOLLOWED or address.page not in PAGES:
        return show_at(room, now.guest, address, locale)
    start = show_at(room, now.guest, replace(address, page=""), locale)
    way = anchor(address.page, _("Open it in the full app"))
    card = Card("full", _("This page is not part of the class."), [way])
    return Show(str(address), Scene("", [card], title=_(PAGES[address.page].title)), start.chrome)


def follower_show(room: Room, now: Leading, address: Address, locale: str) -> Show:
    """The presenter alone decides which beat it is, and whether it is revealed."""
    show = _show(replace(room, dress=lambda _visitor, show: show), now, address, locale)
    chrome: Mapping[str, Any] = show.chrome
    topics = chrome["topics"][0]
    pages = [link for link in topics.items if getattr(link, "address", None) in FOLLOWED]
    around = {
        "words": chrome["words"] | _words(),
        "topics": [replace(topics, items=[*pages, anchor("./", _("The full app"))])],
        "menus": [menu for menu in chrome["menus"] if menu.key == "settings"],
        "banner": items(show, "banner", "turner"),
        "downloads": [],
    }
    return replace(show, chrome={**chrome, **around})


def _words_only(show: Show) -> Show:
    """The question without its picture, which can be twenty times its size."""
    bare = Scene("", title=show.scene.title, settings=Evaluator(show.scene).values)
    return replace(show, scene=bare)


class Scenes:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._built: LRUCache[object, asyncio.Task[bytes]] = LRUCache(MOST_KEPT)
        self._one_at_a_time = asyncio.Lock()

    async def reply(self, now: Leading, addresses: list[str], brief: bool = False) -> bytes:
        """What web/courier.js expects, gzipped. It is named by what was asked for."""
        lead = [now.address.query.get(name) for name in sorted(OF_THE_LEAD)] if now.address else []
        beat = now.spot and now.spot.beat.id
        key = repr((addresses, brief, language.get(), now.edition, lead, beat))
        if key not in self._built:
            self._built[key] = asyncio.create_task(self._build(now, addresses, brief))
        return await asyncio.shield(self._built[key])

    async def _build(self, now: Leading, addresses: list[str], brief: bool) -> bytes:
        # The class's own scene goes ahead of whatever single students have asked for.
        ours = [now.address.changed({"lang": code}) for code in (None, *LANGUAGES) if now.address]
        urgent = len(addresses) == 1 and Address.read(addresses[0]) in ours
        async with nullcontext() if urgent else self._one_at_a_time:
            return await asyncio.to_thread(self._encode, now, addresses, brief, language.get())

    def _encode(self, now: Leading, addresses: list[str], brief: bool, locale: str) -> bytes:
        shows = [follower_show(self._room, now, Address.read(text), locale) for text in addresses]
        shows = [*map(_words_only, shows)] if brief else shows
        rest = {"needs": [], "notices": [], "keep": {}, "everywhere": {}, "new_columns": False}
        ack = " ".join([str(int(brief)), *addresses])
        return gzip.compress(encode(shows, (), False, ack=ack, **rest), 6)
