"""Everything between the core and the screen."""
