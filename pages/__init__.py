"""One module a topic. Each has `scene(view, table)`; linreg_ui/topics.py lists them."""
