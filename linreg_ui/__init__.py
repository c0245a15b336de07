"""Everything between the core and the screen."""

__version__ = "0.1.0"
