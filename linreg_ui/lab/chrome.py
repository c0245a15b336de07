"""What surrounds every scene: the stage's own words, notices and the lecture's beat."""

from collections.abc import Sequence

from linreg_ui.i18n import _, language


def chrome(notices: Sequence[str], present: bool, **online: object) -> dict[str, object]:
    words = {
        "play": _("Play"),
        "pause": _("Pause"),
        "reset": _("Reset"),
        "back": _("Step back"),
        "forward": _("Step forward"),
        "speed": _("Speed"),
        "typed": _("Type a value"),
        "notNumber": _("Type a number, such as 0.03 or 1e-7."),
        "overflow": _("too large"),
        "resetView": _("Reset the view"),
        "savePng": _("Save as PNG"),
        "fill": _("Fill the screen"),
        "noWebGL": _("The 3D view needs WebGL, which this browser has turned off."),
        "present": _("Present"),
        "leave": _("Stop presenting"),
        "copyLink": _("Copy link"),
        "download": _("Download"),
        "copied": _("Copied"),
        "join": _("Join by QR code"),
        "close": _("Close"),
        "away": _("The server is away. Sliders and play still work."),
        "keys": _("Keys"),
        "spaceKey": _("Space"),
        "playKeys": _("Play or pause"),
        "stepKeys": _("One step back or forward"),
        "beatKeys": _("Walk the guided lecture"),
        "escapeKey": _("Leave a filled screen, or stop presenting"),
        "lecture": _("Guided lecture"),
        "previous": _("Back"),
        "next": _("Next"),
        "reveal": _("Show the answer"),
        "endLecture": _("Leave the lecture"),
    }
    return {
        "words": words,
        "language": language.get(),
        "present": present,
        "notices": list(dict.fromkeys(notices)),
        **online,
    }
