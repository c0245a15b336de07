"""Speed goals, each measured against a baseline in the same run: `make bench`."""
