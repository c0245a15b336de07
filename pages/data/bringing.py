"""The ways to bring a table. web/upload.js sends a file, and host/uploads.py reads it."""

from linreg_core.messages import Message
from linreg_ui.i18n import _
from linreg_ui.stage import Action, Button, Item, Widget, wrap

ROUTE = "lab/upload"


def too_large(megabytes: int) -> Message:
    return Message("The file is larger than {limit} MB.", limit=megabytes)


def ways_in(reads_files: bool) -> list[Item]:
    empty = Button("empty", _("Start an empty table"), action=Action("table.empty"))
    if not reads_files:
        why = _(
            "Reading a file needs the installed app. Here you can type in the grid, or paste cells "
            "from a spreadsheet into it."
        )
        return [wrap("muted", why), empty]
    from linreg_tables.limits import MAX_BYTES, MAX_ROWS, MB

    words = {
        "choose": _("Choose a file"),
        "formats": _(
            "Or drop it here: CSV, text, JSON or a workbook, up to {size} MB and {rows} rows. "
            "x and y may be two files.",
            size=MAX_BYTES // MB,
            rows=f"{MAX_ROWS:,}",
        ),
        "paste": _("Paste a table"),
        "pasted": _("Cells copied from a spreadsheet, or typed rows"),
        "use": _("Use this table"),
        "sending": _("Sending…"),
        "reading": _("Reading…"),
        "tooLarge": _(too_large(MAX_BYTES // MB)),
        "tooLargeForProxy": _("A proxy in front of this server refuses files of this size."),
        "failed": _("The file did not arrive. Load it again."),
    }
    return [Widget("upload", "upload", {"route": ROUTE, "most": MAX_BYTES, "words": words}), empty]
