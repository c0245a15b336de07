"""Panels that several topics share. They draw, and never fit."""
