"""From an address to its scene. Every host asks here, so all show the same."""
