"""Models from the lectures that are not linear regression."""
