"""The server's room, and its visitors."""

from collections import defaultdict

from linreg_ui.lab.room import Room, Visitor

COOKIE = "linreg_visitor"  # the secret that a visitor's work is kept under; no link carries it

room = Room(reads_files=True)
visitors: dict[str, Visitor] = defaultdict(Visitor)
