"""One module or folder a topic, with its `Settings` and `scene(view, table)`. See topics.py."""
