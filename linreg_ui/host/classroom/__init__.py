"""A presenter, and a class that follows and answers on its phones."""

from linreg_ui.host.classroom.routes import ROUTES, open_class

__all__ = ["ROUTES", "open_class"]
