"""The record's copy on disk, from which a restarted server carries on with the same class."""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any

from linreg_ui import __version__
from linreg_ui.host.classroom.record import Record

SAME_CLASS = 30 * 60  # seconds; a server that was down for longer has a new class and a new secret


class Keeper:
    def __init__(self, port: int) -> None:
        home = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
        self.path = Path(home or Path.home() / ".local/state") / f"linreg-lab/class-{port}.json"
        self._warned = False

    def load(self) -> Record:
        try:
            if time.time() - self.path.stat().st_mtime < SAME_CLASS:
                return Record.of(json.loads(self.path.read_bytes())[__version__])
        except (OSError, ValueError, KeyError, TypeError):
            pass  # no copy, or one that this version did not write
        return Record()

    def save(self, plain: dict[str, Any]) -> None:
        """Only this user can read it, and a crash leaves the last copy whole."""
        draft = self.path.with_suffix(".new")
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with open(draft, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(json.dumps({__version__: plain}))
            draft.replace(self.path)
        except OSError as error:
            if not self._warned:
                reason = f"cannot write {self.path} ({error.strerror})"
                print(f"linreg-lab: {reason}; a restart will start a new class", file=sys.stderr)
            self._warned = True
