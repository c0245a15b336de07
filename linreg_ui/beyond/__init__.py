"""Maths from the lectures that is not linear regression, kept apart from the core."""
