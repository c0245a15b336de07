"""From the name in a link to its table."""

from linreg_core.messages import DataError
from linreg_ui.data.built_in import GENERATED, built_in, generated
from linreg_ui.data.dataset import Dataset
from linreg_ui.data.store import PREFIX, store
from linreg_ui.room import room
from linreg_ui.settings import View
from linreg_ui.topics import Topic


def find_table(visitor: str, view: View, topic: Topic) -> Dataset:
    key = view.data or topic.data
    if key == GENERATED:
        return generated(view)
    table = room.tables.get(key) or built_in().get(key) or store.get(visitor, key)
    if isinstance(table, Dataset):
        return table
    if key.startswith(PREFIX):
        raise DataError(
            "This link names a visitor's own table, which is not here. Only the browser that "
            "loaded it can open it, and it is let go after an hour away, on a restart, or when "
            "memory runs short. Load it again under Your data."
        )
    raise DataError("There is no table called “{name}” here.", name=key[:60])
