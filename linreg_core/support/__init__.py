"""Checks of input, and the way in which numbers are written."""
