"""A visitor on the data page, through the same actions that the stage sends."""

import numpy as np

from linreg_ui.data.files import Origin, read_files
from linreg_ui.lab.room import Room, Visitor
from linreg_ui.lab.table_actions import act
from linreg_ui.settings import Address


class Visit:
    def __init__(self, address="data", visitor=None):
        self.room, self.visitor = Room(reads_files=True), visitor or Visitor()
        self.address, self.own, self.notices = Address.read(address), self.visitor.own, []

    def do(self, name, **values):
        outcome = act(self.room, self.visitor, name, values, self.address)
        self.address, self.notices = self.address.changed(outcome.changes), outcome.notices
        return self

    def choose(self, **changes):
        self.address = self.address.changed(changes)
        return self

    def upload(self, text, name="table.csv"):
        self.own.receive(*read_files(Origin(name, {name: text.encode()})))
        return self.do("take") if self.own.arrived else self

    @property
    def cells(self):
        """By column, with None for a gap."""
        return {
            name: [None if cell != cell else cell for cell in column.tolist()]
            for name, column in self.own.table.columns.items()
        }


def long_csv(rows):
    x = np.arange(rows) % 1000
    return "x,y\n" + "".join(f"{a},{2 * a + a % 7}\n" for a in x.tolist())
